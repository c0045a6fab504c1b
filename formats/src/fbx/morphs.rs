//! Blend shapes. A channel may pass through several shapes on its way, and each is a morph target.

use ufbx::{BlendChannel, Mesh, Node};

pub fn channels(mesh: &Mesh) -> impl Iterator<Item = &BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

/// The weight of each morph target of the node's mesh, given that of each channel.
pub fn weights(node: &Node, weight_of: impl Fn(&BlendChannel) -> f64) -> Vec<f32> {
    let of_channel = |channel: &BlendChannel| {
        shares(
            &channel.keyframes.iter().map(|shape| shape.target_weight).collect::<Vec<_>>(),
            weight_of(channel),
        )
    };
    node.mesh.as_deref().into_iter().flat_map(channels).flat_map(of_channel).collect()
}

/// How much of each shape shows at `weight`, where each is whole at its own stop and none shows at zero.
fn shares(stops: &[f64], weight: f64) -> Vec<f32> {
    let mut all: Vec<_> = stops.iter().copied().zip(0..).chain([(0.0, usize::MAX)]).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut shares = vec![0.0; stops.len()];
    let around = all.windows(2).find(|pair| weight <= pair[1].0).or(all.windows(2).next_back());
    if let Some(&[(from, below), (to, above)]) = around.filter(|pair| pair[0].0 < pair[1].0) {
        let share = ((weight - from) / (to - from)) as f32;
        for (shape, share) in [(below, 1.0 - share), (above, share)] {
            shares.get_mut(shape).into_iter().for_each(|own| *own = share);
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_channel_passes_through_its_shapes_and_carries_on() {
        let at = |weight| super::shares(&[0.5, 1.0], weight);
        assert_eq!([-0.25, 0.25, 0.75, 1.5].map(at), [[-0.5, 0.0], [0.5, 0.0], [0.5, 0.5], [-1.0, 2.0]]);
    }
}
