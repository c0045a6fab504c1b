//! Conversions to and from `glam` and `mint`, whose vectors and quaternions already convert with plain arrays.

/// Lets a key, tween or pose take and give another crate's vectors and quaternions.
macro_rules! values {
    ($($kind:ty: $width:literal = $from_array:expr),*) => {$(
        impl From<$kind> for crate::Value {
            fn from(value: $kind) -> Self {
                <[f32; $width]>::from(value).into()
            }
        }

        /// Missing numbers are zero.
        impl From<crate::Value> for $kind {
            fn from(value: crate::Value) -> Self {
                $from_array(value.to_array::<$width>())
            }
        }
    )*};
}

#[cfg(feature = "glam")]
mod with_glam {
    use glam::{Affine3A, Mat4, Quat, Vec2, Vec3, Vec4};

    use crate::Matrix;

    values!(Vec2: 2 = Vec2::from, Vec3: 3 = Vec3::from, Vec4: 4 = Vec4::from, Quat: 4 = Quat::from_array);

    impl From<Matrix> for Mat4 {
        fn from(matrix: Matrix) -> Self {
            Self::from_cols_array_2d(&matrix.0)
        }
    }

    impl From<Mat4> for Matrix {
        fn from(matrix: Mat4) -> Self {
            Self(matrix.to_cols_array_2d())
        }
    }

    impl From<Matrix> for Affine3A {
        fn from(matrix: Matrix) -> Self {
            Self::from_mat4(matrix.into())
        }
    }

    impl From<Affine3A> for Matrix {
        fn from(affine: Affine3A) -> Self {
            Mat4::from(affine).into()
        }
    }
}

#[cfg(feature = "mint")]
mod with_mint {
    use mint::{ColumnMatrix4, Quaternion, Vector2, Vector3, Vector4};

    use crate::Matrix;

    values!(
        Vector2<f32>: 2 = Vector2::from,
        Vector3<f32>: 3 = Vector3::from,
        Vector4<f32>: 4 = Vector4::from,
        Quaternion<f32>: 4 = Quaternion::from
    );

    impl From<Matrix> for ColumnMatrix4<f32> {
        fn from(matrix: Matrix) -> Self {
            matrix.0.into()
        }
    }

    impl From<ColumnMatrix4<f32>> for Matrix {
        fn from(matrix: ColumnMatrix4<f32>) -> Self {
            Self(matrix.into())
        }
    }
}
