//! Where each number of a pose lies.
//!
//! A pose is a list of rows, each one component of sixteen nodes. The rows of one property form a plane, so that
//! a property which nothing drives is never touched. A *slot* is one number's index, counted through all rows.

use core::ops::{BitOr, BitOrAssign, Range};

use crate::simd::{LANES, Row, Slots};

/// A node of a [`Rig`](crate::Rig), by its place in the scene's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The node's place in the scene's list.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A property or one of its components, resolved to its place in the poses of one [`Rig`](crate::Rig).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Channel {
    pub(crate) first: u32,
    pub(crate) width: u16,
    pub(crate) plane: Plane,
}

impl Channel {
    /// How many numbers it has.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// Whether it is a node's `rotation`.
    #[inline]
    pub fn is_rotation(self) -> bool {
        self.plane == Plane::Rotation
    }

    #[inline]
    pub(crate) fn slot(self, component: usize) -> u32 {
        self.first + (component * self.stride()) as u32
    }

    pub(crate) fn component_of(self, slot: u32) -> usize {
        (slot - self.first) as usize / self.stride()
    }

    #[inline]
    fn stride(self) -> usize {
        if self.plane == Plane::Other { 1 } else { LANES }
    }

    #[inline]
    pub(crate) fn slots(self) -> impl Iterator<Item = u32> + Clone {
        (0..self.width()).map(move |component| self.slot(component))
    }

    /// The slots that are driven apart from each other. A rotation is driven whole, and goes by its first.
    pub(crate) fn lanes(self) -> impl Iterator<Item = u32> + Clone {
        self.slots().take(if self.is_rotation() { 1 } else { usize::MAX })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Plane {
    Translation,
    Rotation,
    Scale,
    Angles,
    Color,
    Opacity,
    /// Weights and named properties, packed one after another.
    Other,
}

impl Plane {
    pub const ALL: [Self; 7] = [
        Self::Translation,
        Self::Rotation,
        Self::Scale,
        Self::Angles,
        Self::Color,
        Self::Opacity,
        Self::Other,
    ];

    /// How many rows each block of nodes has before each plane.
    const STARTS: [usize; 8] = [0, 3, 7, 10, 13, 16, 17, 18];

    /// Rows for each block of nodes.
    #[inline(always)]
    pub fn width(self) -> usize {
        Self::STARTS[self as usize + 1] - Self::STARTS[self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Planes(pub u8);

impl Planes {
    pub const ALL: Self = Self((1 << Plane::ALL.len()) - 1);

    #[inline(always)]
    pub fn has(self, plane: Plane) -> bool {
        self.0 & Self::from(plane).0 != 0
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Plane> {
        core::iter::from_fn(move || {
            let plane = *Plane::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(plane)
        })
    }
}

impl From<Plane> for Planes {
    #[inline(always)]
    fn from(plane: Plane) -> Self {
        Self(1 << plane as u8)
    }
}

impl BitOr for Planes {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Planes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// Blocks of sixteen nodes.
    pub blocks: usize,
    /// Rows in all.
    pub rows: usize,
}

impl Layout {
    pub fn new(nodes: usize, other_numbers: usize) -> Self {
        let blocks = nodes.div_ceil(LANES);
        Self { blocks, rows: blocks * Plane::STARTS[Plane::Other as usize] + other_numbers.div_ceil(LANES) }
    }

    #[inline(always)]
    pub fn rows_of(self, plane: Plane) -> Range<usize> {
        let start = self.blocks * Plane::STARTS[plane as usize];
        start..if plane == Plane::Other { self.rows } else { start + self.blocks * plane.width() }
    }

    /// Any plane but `Other`.
    #[inline(always)]
    pub fn channel(self, node: NodeId, plane: Plane) -> Channel {
        let row = self.rows_of(plane).start + node.index() / LANES * plane.width();
        Channel { first: (row * LANES + node.index() % LANES) as u32, width: plane.width() as u16, plane }
    }

    #[inline]
    pub fn plane_of(self, slot: u32) -> Plane {
        let row = slot as usize / LANES;
        Plane::ALL[Plane::STARTS[1..7].iter().filter(|start| *start * self.blocks <= row).count()]
    }

    #[inline(always)]
    pub fn is_rotation(self, slot: u32) -> bool {
        self.rows_of(Plane::Rotation).contains(&(slot as usize / LANES))
    }

    /// The rotation that starts at a slot, or else its number four times.
    #[inline]
    pub fn read(self, rows: &[Row], slot: u32) -> [f32; 4] {
        if self.is_rotation(slot) { rows.quaternion(slot) } else { [rows.number(slot); 4] }
    }

    /// The inverse of [`read`](Self::read).
    #[inline]
    pub fn write(self, rows: &mut [Row], slot: u32, value: [f32; 4]) {
        if self.is_rotation(slot) {
            rows.set_quaternion(slot, value)
        } else {
            rows.set_number(slot, value[0])
        }
    }

    /// The planes that some slots lie in.
    pub fn planes_of(self, slots: &[u32]) -> Planes {
        slots.iter().fold(Planes::default(), |planes, slot| planes | self.plane_of(*slot).into())
    }
}
