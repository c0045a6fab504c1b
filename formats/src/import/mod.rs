//! What every importer needs: unique names, a frame grid, and rotation keys that keep their sign.

#[cfg(feature = "gltf")]
mod grid;
mod names;

#[cfg(feature = "gltf")]
pub use grid::Grid;
pub use names::unique_names;

/// Flips each quaternion in `numbers` into the hemisphere of the one before.
pub fn make_signs_continuous(numbers: &mut [f32]) {
    let mut previous = [0.0; 4];
    for rotation in numbers.as_chunks_mut::<4>().0 {
        // In f64, since the sign of a half turn's product is easily lost.
        if rotation.iter().zip(previous).map(|(a, b)| f64::from(*a) * f64::from(b)).sum::<f64>() < 0.0 {
            *rotation = rotation.map(|number| 0.0 - number);
        }
        previous = *rotation;
    }
}
