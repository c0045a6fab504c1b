//! Writes BVH: one animation, sampled on every frame.
//!
//! BVH has no scale, so scale is folded into the positions, which keeps every joint where it is in the world.

use std::collections::BTreeSet;
use std::fmt::Write;

use glam::{DQuat, DVec3, EulerRot, Mat4, Quat, Vec3};
use lissom::{Animation, Name, NodeId, Pose, Property, Rig, Time, World};

use crate::export::Export;
use crate::import::unique_names;
use crate::{Decimal, Error, Progress, Warning};

/// Deeper joints are not indented further, or a long chain would be mostly tabs.
const MOST_INDENT: usize = 40;

/// A node as it is written.
struct Joint {
    node: NodeId,
    depth: usize,
    offset: DVec3,
    has_position: bool,
    has_rotation: bool,
    /// The sum over the frames of how much nearer it is to zero than to its offset.
    nearer_to_zero_by: f64,
    degrees: DVec3,
}

/// Poses the nodes with no scale.
struct Rigid<'a> {
    animation: Option<&'a Animation>,
    pose: Pose,
    world: World,
    turns: Vec<DQuat>,
}

impl Rigid<'_> {
    fn sample(&mut self, time: Time) {
        self.animation.inspect(|animation| animation.sample(time, &mut self.pose));
        self.world.update(&self.pose);
    }

    /// A node's place in its parent, which must have been asked for since the last sample.
    fn local(&mut self, node: NodeId) -> (DVec3, DQuat) {
        let rotation = Quat::from_array(self.pose.rotation(node)).as_dquat().normalize();
        let mut position = Vec3::from(self.pose.translation(node)).as_dvec3();
        self.turns[node.index()] = rotation;
        if let Some(parent) = self.pose.rig().parent(node) {
            let (above, matrix) =
                (self.turns[parent.index()], Mat4::from_cols_array_2d(&self.world.matrix(parent).0));
            let scaled = above.inverse() * matrix.as_dmat4().transform_vector3(position);
            // Without scale the two differ only by rounding, which would make a fixed joint seem to move.
            if !is_same_place(scaled, position) {
                position = scaled;
            }
            self.turns[node.index()] = above * rotation;
        }
        (position, rotation)
    }
}

fn is_same_place(a: DVec3, b: DVec3) -> bool {
    a.distance(b) <= 2e-5 * b.length()
}

pub fn write(export: &mut Export) -> Result<Vec<u8>, Error> {
    let (rig, animation) = (export.library.rig(), export.animations.first());
    if let [first, _, ..] = export.animations {
        export
            .warnings
            .push(Warning::new(format!("BVH holds one animation, so only `{}` is written", first.name())));
    }
    if let Some(lost) = animation.map(left_out).filter(|lost| !lost.is_empty()) {
        export
            .warnings
            .push(Warning::new(format!("BVH has no place for {}", Vec::from_iter(lost).join(", "))));
    }
    let frames =
        animation.map_or(Ok(vec![Time::ZERO]), |animation| export.frames(animation, 6 * rig.len()))?;
    let (pose, turns) = (export.library.rest_pose(), vec![DQuat::IDENTITY; rig.len()]);
    let mut rigid = Rigid { animation, pose, world: World::default(), turns };
    let mut joints = plan(rig, &mut rigid, &frames, &export.progress.part(0.0, 0.3))?;

    let safe =
        |name: &Name| name.replace(|letter: char| letter.is_whitespace() || "{}".contains(letter), "_");
    let wanted: Vec<_> = rig.nodes().map(|node| safe(rig.name(node))).chain(["root".into()]).collect();
    let names = unique_names(wanted.iter().map(|name| Some(name.as_str())), "joint");
    // Few readers take a second root, so several go under a new one.
    let has_new_root = joints.iter().filter(|joint| joint.depth == 0).count() != 1;
    let mut text = hierarchy(&joints, &names, has_new_root);
    let period = export.document.frame_rate.per_second().recip();
    _ = writeln!(text, "MOTION\nFrames: {}\nFrame Time: {period:.9}", frames.len());
    let progress = export.progress.part(0.3, 1.0);
    for (index, time) in frames.iter().enumerate() {
        progress.step(index, frames.len())?;
        rigid.sample(*time);
        let mut row = if has_new_root { vec![DVec3::ZERO; 2] } else { Vec::new() };
        for joint in &mut joints {
            let (position, rotation) = rigid.local(joint.node);
            joint.degrees = degrees_near(rotation, joint.degrees);
            row.extend(joint.has_position.then_some(position));
            row.extend(joint.has_rotation.then_some(joint.degrees));
        }
        row.into_iter().for_each(|vector| write_vector(vector, &mut text));
        text.pop();
        text.push('\n');
    }
    Ok(text.into_bytes())
}

fn left_out(animation: &Animation) -> BTreeSet<String> {
    let (rig, kept) = (animation.rig(), [Property::Translation, Property::Rotation, Property::Angles]);
    let driven =
        rig.nodes().flat_map(|node| rig.properties(node)).filter(|(_, channel)| animation.drives(*channel));
    let events = animation.events(-Time::TICK, animation.duration()).next().map(|_| "events".into());
    driven.filter(|(own, _)| !kept.contains(own)).map(|(own, _)| format!("`{own}`")).chain(events).collect()
}

/// The joints, depth first, with the channels that each needs.
fn plan(rig: &Rig, rigid: &mut Rigid, frames: &[Time], progress: &Progress) -> Result<Vec<Joint>, Error> {
    let (mut children, mut pending, mut joints) = (vec![Vec::new(); rig.len()], Vec::new(), Vec::new());
    for node in rig.nodes().rev() {
        match rig.parent(node) {
            Some(parent) => children[parent.index()].push(node),
            None => pending.push((node, 0)),
        }
    }
    let is_one_tree = pending.len() == 1;
    rigid.world.update(&rigid.pose);
    while let Some((node, depth)) = pending.pop() {
        pending.extend(children[node.index()].iter().map(|child| (*child, depth + 1)));
        let is_end_site = depth > 0 && children[node.index()].is_empty() && rig.name(node).ends_with("_end");
        let (offset, has_position, has_rotation) = (rigid.local(node).0, depth == 0, !is_end_site);
        joints.push(Joint {
            node,
            depth,
            offset,
            has_position,
            has_rotation,
            nearer_to_zero_by: 0.0,
            degrees: DVec3::ZERO,
        });
    }
    for (index, time) in frames.iter().enumerate() {
        progress.step(index, frames.len())?;
        rigid.sample(*time);
        for joint in &mut joints {
            let (position, rotation) = rigid.local(joint.node);
            joint.has_position |= !is_same_place(position, joint.offset);
            joint.has_rotation |= joint.has_position || rotation.xyz() != DVec3::ZERO;
            joint.nearer_to_zero_by += position.distance(joint.offset) - position.length();
        }
    }
    // Readers disagree on whether positions add to the offset, and agree where that is zero.
    let is_root = |joint: &Joint| joint.depth == 0 && is_one_tree;
    let is_in_doubt =
        |joint: &&mut Joint| joint.has_position && (is_root(joint) || joint.nearer_to_zero_by > 0.0);
    joints.iter_mut().filter(is_in_doubt).for_each(|joint| joint.offset = DVec3::ZERO);
    Ok(joints)
}

fn hierarchy(joints: &[Joint], names: &[Name], has_new_root: bool) -> String {
    let mut text = String::from("HIERARCHY\n");
    let tabs = |depth: usize| "\t".repeat(depth.min(MOST_INDENT));
    let open = |text: &mut String, depth, name: Option<&Name>, offset, has_position| {
        let (outer, inner, keyword) =
            (tabs(depth), tabs(depth + 1), if depth == 0 { "ROOT" } else { "JOINT" });
        let title = name.map_or("End Site".into(), |name| format!("{keyword} {name}"));
        _ = write!(text, "{outer}{title}\n{outer}{{\n{inner}OFFSET ");
        write_vector(offset, text);
        text.pop();
        let position = if has_position { "6 Xposition Yposition Zposition" } else { "3" };
        text.extend(name.map(|_| format!("\n{inner}CHANNELS {position} Zrotation Xrotation Yrotation")));
        text.push('\n');
    };
    let shift = usize::from(has_new_root);
    let new_root = has_new_root.then_some((0, names.last(), DVec3::ZERO, true));
    let own = joints.iter().map(|joint| {
        (
            joint.depth + shift,
            joint.has_rotation.then(|| &names[joint.node.index()]),
            joint.offset,
            joint.has_position,
        )
    });
    let mut all = new_root.into_iter().chain(own).peekable();
    while let Some((mut depth, name, offset, has_position)) = all.next() {
        open(&mut text, depth, name, offset, has_position);
        let next = all.peek().map_or(0, |(depth, ..)| *depth);
        if next <= depth && name.is_some() {
            depth += 1;
            open(&mut text, depth, None, DVec3::ZERO, false);
        }
        (next..=depth).rev().for_each(|depth| _ = writeln!(text, "{}}}", tabs(depth)));
    }
    text
}

/// Writes three numbers, each with a space after it.
fn write_vector(vector: DVec3, text: &mut String) {
    // Some readers take no exponents, and nothing this small is more than rounding.
    let plain = |number: f64| if number.abs() < 1e-5 { 0.0 } else { number as f32 };
    vector.to_array().into_iter().for_each(|number| _ = write!(text, "{} ", Decimal(plain(number))));
}

/// Turns about z, x and y that make `rotation`, as near to `before` as can be, since many tools interpolate them.
fn degrees_near(rotation: DQuat, before: DVec3) -> DVec3 {
    let first = DVec3::from(rotation.to_euler(EulerRot::ZXY)).map(f64::to_degrees);
    let [first, second] = [first, DVec3::new(first.x + 180.0, 180.0 - first.y, first.z + 180.0)]
        .map(|degrees| degrees + ((before - degrees) / 360.0).round() * 360.0);
    if first.distance(before) <= second.distance(before) { first } else { second }
}
