//! Checksums that tell whether something is still as it was imported.

use lissom::{Motion, Node, Scene};
use lissom_formats::Imported;

/// FNV-1a. Digests are saved, so the standard hasher, which may change between releases, will not do.
struct Sum(u32);

impl Sum {
    const START: Self = Self(0x811c_9dc5);

    fn update(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |sum, byte| (sum ^ u32::from(*byte)).wrapping_mul(0x0100_0193));
    }

    fn add(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.update(&(number + 0.0).to_le_bytes()));
    }
}

/// Of a node's rest transform.
pub(super) fn of_node(node: &Node) -> Imported {
    let mut sum = Sum::START;
    [&node.translation[..], &node.rotation, &node.angles, &node.scale]
        .into_iter()
        .for_each(|own| sum.add(own));
    Imported { name: node.name.clone(), renamed: None, digest: sum.0 }
}

/// Of a clip it leaves out the events, which are the user's, and the nodes' names, which may change.
pub(super) fn of_motion(motion: &Motion) -> u32 {
    let mut sum = Sum::START;
    let Motion::Clip(clip) = motion else {
        sum.update(lissom_formats::to_ron(&Scene::default().with("", motion.clone()).into()).as_bytes());
        return sum.0;
    };
    sum.update(&clip.duration().ticks().to_le_bytes());
    for (target, track) in &clip.tracks {
        sum.update(target.property.name().as_bytes());
        sum.update(&[
            target.component.map_or(0, |own| (own % 255) as u8 + 1),
            track.before as u8,
            track.after as u8,
        ]);
        for key in track.keys.iter() {
            let is = |tangent| u8::from(key.tangent == tangent);
            sum.update(&key.time.ticks().to_le_bytes());
            sum.update(&[key.interpolation as u8, is(lissom::Tangent::Smooth), is(lissom::Tangent::Flat)]);
            let slopes =
                key.tangent.written().into_iter().flat_map(|(arriving, leaving)| [&arriving[..], leaving]);
            [&key.value[..], &key.weights].into_iter().chain(slopes).for_each(|own| sum.add(own));
        }
    }
    sum.0
}
