//! Mirroring a track from one side of a figure to the other, across the plane x = 0.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use lissom::{Node, Property, Scene, Target, Track, Value};

use super::numbers::{map_key, numbers, vector};
use super::rotation::{from_angles, quaternion};

/// The node on the other side, such as `arm.right` for `arm.left` or `hand_R` for `hand_L`; otherwise the node itself.
pub fn counterpart<'a>(scene: &'a Scene, node: &'a Node) -> &'a Node {
    let swapped = swap_sides(&node.name);
    if swapped == *node.name {
        return node;
    }
    // Exporters often number the joints, so that the two sides differ in more than the side.
    let stem = |name: &'_ str| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
    let like =
        |name: &str| scene.nodes.iter().filter(|own| stem(&own.name) == stem(name)).collect::<Vec<_>>();
    let place = like(&node.name).iter().position(|own| own.name == node.name);
    scene.node(&swapped).or_else(|| like(&swapped).get(place?).copied()).unwrap_or(node)
}

fn swap_sides(name: &str) -> String {
    for (left, right) in [("Left", "Right"), ("left", "right"), ("LEFT", "RIGHT")] {
        if name.contains(left) || name.contains(right) {
            return name.split(left).map(|rest| rest.replace(right, left)).collect::<Vec<_>>().join(right);
        }
    }
    let is_break = |letter: char| !letter.is_alphanumeric();
    let swap = |word: &str| {
        let other = match word.trim_end_matches(is_break) {
            "L" => "R",
            "R" => "L",
            "l" => "r",
            "r" => "l",
            _ => return word.to_owned(),
        };
        format!("{other}{}", &word[1..])
    };
    name.split_inclusive(is_break).map(swap).collect()
}

fn reflected(turn: DQuat) -> DQuat {
    DQuat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w)
}

/// What turns the reflection of a node's axes into its counterpart's at rest. Rigs differ in how they mirror joints.
fn correction(scene: &Scene, node: Option<&Node>) -> DQuat {
    let in_world = |node: &Node| {
        let chain = std::iter::successors(Some(node), |node| scene.node(node.parent.as_ref()?));
        let local = |node: &Node| quaternion(&node.rotation) * from_angles(vector(&node.angles).truncate());
        chain.take(scene.nodes.len()).fold(DQuat::IDENTITY, |below, node| local(node) * below)
    };
    let correct = |node| reflected(in_world(node)).conjugate() * in_world(counterpart(scene, node));
    node.map_or(DQuat::IDENTITY, correct)
}

/// The track that moves the counterpart of the target's node as the mirror image of this one, about their rest poses.
pub(super) fn mirrored(scene: &Scene, target: &Target, track: &Arc<Track>) -> (Target, Arc<Track>) {
    let Some(node) = scene.node(&target.node) else { return (target.clone(), track.clone()) };
    let other = counterpart(scene, node);
    let parent = correction(scene, node.parent.as_ref().and_then(|name| scene.node(name))).conjugate();
    let own = correction(scene, Some(node));
    let axis = target.component.map(usize::from);
    let signs = |signs: [f32; 3], value: &Value| -> Value {
        value.iter().zip(&signs[axis.unwrap_or(0)..]).map(|(number, sign)| number * sign + 0.0).collect()
    };
    let reflect = |value: &Value| match (&target.property, axis) {
        (Property::Rotation, _) => numbers(parent * reflected(DQuat::from_vec4(vector(value))) * own),
        (Property::Translation, None) => {
            numbers(parent * (vector(value).truncate() * DVec3::new(-1.0, 1.0, 1.0)))
        }
        (Property::Translation, Some(_)) => signs([-1.0, 1.0, 1.0], value),
        (Property::Angles, _) => signs([1.0, -1.0, -1.0], value),
        _ => value.clone(),
    };
    let rest = |node: &Node| {
        let whole = if target.property == Property::Angles { node.angles } else { node.translation };
        axis.map_or(whole.into(), |axis| Value::from(whole[axis]))
    };
    let keys = track.keys.iter().map(|mut key| {
        map_key(&mut key, reflect);
        if matches!(target.property, Property::Translation | Property::Angles) {
            let (from, to) = (reflect(&rest(node)), rest(other));
            key.value
                .iter_mut()
                .zip(to.iter().zip(from.iter()))
                .for_each(|(own, (to, from))| *own += to - from);
        }
        key
    });
    (Target { node: other.name.clone(), ..target.clone() }, Arc::new(Track::new(keys)))
}
