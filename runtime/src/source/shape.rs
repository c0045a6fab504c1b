use alloc::vec::Vec;

/// Declares [`Shape`] and its table of animatable parameters from one list.
macro_rules! shapes {
    ($(
        $(#[$doc:meta])*
        $shape:ident { $($(#[$parameter_doc:meta])* $parameter:ident: $kind:ty = $default:expr,)* }
    )*) => {
        /// What a node looks like on the stage. Each parameter is a property of the node, such as `ball/radius`.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Shape {
            $($(#[$doc])* $shape { $($(#[$parameter_doc])* $parameter: $kind,)* },)*
        }

        impl Shape {
            /// One of each shape, with its default parameters.
            pub fn all() -> Vec<Self> {
                alloc::vec![$(Self::$shape { $($parameter: $default,)* },)*]
            }

            /// The variant's name, as files spell it.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$shape { .. } => stringify!($shape),)*
                }
            }

            /// The name and rest value of each parameter.
            pub fn parameters(&self) -> Vec<(&'static str, &[f32])> {
                match self {
                    $(Self::$shape { $($parameter,)* } => {
                        alloc::vec![$((stringify!($parameter), $parameter.numbers()),)*]
                    })*
                }
            }

            /// The rest value of the parameter called `name`.
            pub fn parameter_mut(&mut self, name: &str) -> Option<&mut [f32]> {
                match self {
                    $($(Self::$shape { $parameter, .. } if name == stringify!($parameter) => {
                        Some($parameter.numbers_mut())
                    })*)*
                    _ => None,
                }
            }
        }
    };
}

shapes! {
    /// A box about the node's origin.
    Box {
        /// Its extent along x, y and z.
        size: [f32; 3] = [1.0; 3],
    }
    /// A ball about the node's origin.
    Sphere {
        /// Half its width.
        radius: f32 = 0.5,
    }
    /// A cylinder along y with a half sphere on each end.
    Capsule {
        /// Half its width.
        radius: f32 = 0.25,
        /// The distance between the centres of the half spheres.
        height: f32 = 1.0,
    }
    /// A cylinder along y.
    Cylinder {
        /// Half its width.
        radius: f32 = 0.5,
        /// Its extent along y.
        height: f32 = 1.0,
    }
    /// A flat rectangle that faces up.
    Plane {
        /// Its extent along x and z.
        size: [f32; 2] = [1.0; 2],
    }
}

trait Numbers {
    fn numbers(&self) -> &[f32];
    fn numbers_mut(&mut self) -> &mut [f32];
}

impl Numbers for f32 {
    fn numbers(&self) -> &[f32] {
        core::slice::from_ref(self)
    }
    fn numbers_mut(&mut self) -> &mut [f32] {
        core::slice::from_mut(self)
    }
}

impl<const N: usize> Numbers for [f32; N] {
    fn numbers(&self) -> &[f32] {
        self
    }
    fn numbers_mut(&mut self) -> &mut [f32] {
        self
    }
}
