use glam::{Mat4, Vec4};

/// Flips each quaternion in `numbers` into the hemisphere of the one before.
pub fn make_signs_continuous(numbers: &mut [f32]) {
    let (rotations, mut at) = (numbers.as_chunks_mut::<4>().0, 0);
    while at + 1 < rotations.len() {
        if rotations[at..].first_chunk().is_some_and(surely_keep_their_sign) {
            at += 4;
            continue;
        }
        let (previous, rotation) = (rotations[at], &mut rotations[at + 1]);
        // In f64, since the sign of a half turn's product is easily lost.
        if rotation.iter().zip(previous).map(|(a, b)| f64::from(*a) * f64::from(b)).sum::<f64>() < 0.0 {
            *rotation = rotation.map(|number| 0.0 - number);
        }
        at += 1;
    }
}

/// Four pairs at once. Negative products count double, which is a margin that no rounding crosses.
#[inline]
fn surely_keep_their_sign(rotations: &[[f32; 4]; 5]) -> bool {
    let products = |at: usize| {
        let products = Vec4::from(rotations[at]) * Vec4::from(rotations[at + 1]);
        products.min(products + products)
    };
    let rows = Mat4::from_cols(products(0), products(1), products(2), products(3)).transpose();
    ((rows.x_axis + rows.y_axis) + (rows.z_axis + rows.w_axis)).cmpgt(Vec4::splat(f32::MIN_POSITIVE)).all()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_flip_is_undone_wherever_it_falls() {
        let turn = |step: u8| glam::Quat::from_rotation_y(f32::from(step) * 0.9).to_array();
        let smooth: Vec<_> = (0..14).map(turn).collect();
        for (from, to) in (1..14).flat_map(|from| (from..=14).map(move |to| (from, to))) {
            let mut flipped = smooth.clone();
            flipped[from..to].as_flattened_mut().iter_mut().for_each(|number| *number = -*number);
            super::make_signs_continuous(flipped.as_flattened_mut());
            assert_eq!(flipped, smooth);
        }
    }
}
