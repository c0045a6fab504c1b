//! A material whose base colour is animated hands that colour to the nodes that wear it, as `color` and `opacity`.

use crate::srgb;
use std::collections::BTreeSet;

use lissom::{Interpolation, Key, Node, Property, Tangent, Target, Time, Track, Value};

use super::Gltf;

impl Gltf {
    /// The nodes whose `color` and `opacity` stand for their material's base colour factor, each with the
    /// material's index. Whoever draws them should take that factor as white.
    pub fn tinted_nodes(&self) -> Vec<(usize, usize)> {
        let channels = self.root.animations.iter().flat_map(|animation| &animation.channels);
        let animated: BTreeSet<_> = channels.filter_map(|channel| channel.target.material()).collect();
        let sole_material = |mesh: &super::json::Mesh| {
            let first = mesh.primitives.first()?.material?;
            let is_sole = mesh.primitives.iter().all(|primitive| primitive.material == Some(first));
            (is_sole && animated.contains(&first.0) && first.0 < self.root.materials.len()).then_some(first.0)
        };
        let materials: Vec<_> = self.root.meshes.iter().map(sole_material).collect();
        let nodes = self.root.nodes.iter().enumerate();
        nodes.filter_map(|(index, node)| Some((index, (*materials.get(node.mesh?.0)?)?))).collect()
    }

    fn shows_alpha(&self, material: usize) -> bool {
        self.root.materials[material].alpha_mode.as_ref().is_some_and(|mode| mode != "OPAQUE")
    }
}

pub fn set_rest_colors(gltf: &Gltf, nodes: &mut [Node]) {
    for (node, material) in gltf.tinted_nodes() {
        let factor = gltf.root.materials[material].pbr_metallic_roughness.base_color_factor;
        let [red, green, blue, alpha] = factor.unwrap_or([1.0; 4]);
        nodes[node].color = [red, green, blue].map(srgb::from_linear);
        nodes[node].opacity = if gltf.shows_alpha(material) { alpha } else { 1.0 };
    }
}

/// The tracks on `node` that show `rgba`, a track of linear colours.
pub fn tracks(gltf: &Gltf, material: usize, node: &Node, rgba: &Track) -> Vec<(Target, Track)> {
    let target = |property| Target::new(node.name.clone(), property);
    let mut tracks = vec![(target(Property::Color), color_track(rgba))];
    if gltf.shows_alpha(material) {
        let alpha = |key| convert(key, 3..4, |alpha| alpha, |_| 1.0);
        tracks.push((target(Property::Opacity), Track::new(rgba.keys.iter().map(alpha))));
    }
    tracks
}

fn color_track(rgba: &Track) -> Track {
    let (mut keys, mut rest) = (Vec::new(), rgba.keys.iter().peekable());
    while let Some(key) = rest.next() {
        keys.push(key.clone());
        if let Some(next) = rest.peek().filter(|_| key.interpolation == Interpolation::Linear) {
            split_until_straight(&key, next, 6, &mut keys);
        }
    }
    let rate = |linear: f32| (srgb::from_linear(linear + 1e-3) - srgb::from_linear(linear)) / 1e-3;
    Track::new(keys.into_iter().map(|key| convert(key, 0..3, srgb::from_linear, rate)))
}

/// Adds keys between two, until straight lines in sRGB are within a level of 255 of the line in linear light.
fn split_until_straight(from: &Key, to: &Key, depth: u32, keys: &mut Vec<Key>) {
    let ends = || from.value.iter().zip(to.value.iter());
    let is_bent = |(a, b): (&f32, &f32)| {
        (srgb::from_linear(a.midpoint(*b)) - srgb::from_linear(*a).midpoint(srgb::from_linear(*b))).abs()
            > 0.003
    };
    if depth > 0 && ends().take(3).any(is_bent) {
        let time = Time::from_ticks(from.time.ticks().midpoint(to.time.ticks()));
        let middle = Key { time, value: ends().map(|(a, b)| a.midpoint(*b)).collect(), ..from.clone() };
        split_until_straight(from, &middle, depth - 1, keys);
        keys.push(middle.clone());
        split_until_straight(&middle, to, depth - 1, keys);
    }
}

/// Part of a key through a function, whose derivative is `rate`.
fn convert(key: Key, part: std::ops::Range<usize>, function: fn(f32) -> f32, rate: fn(f32) -> f32) -> Key {
    let slope = |slope: &Value| part.clone().map(|index| slope[index] * rate(key.value[index])).collect();
    let tangent =
        key.tangent.written().map(|(arriving, leaving)| Tangent::Broken(slope(arriving), slope(leaving)));
    let value = key.value[part.clone()].iter().copied().map(function).collect();
    Key { value, tangent: tangent.unwrap_or_default(), ..key }
}
