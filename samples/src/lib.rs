//! Sample Lissom documents, embedded as text.

/// A document that ships with Lissom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// A title for menus.
    pub name: &'static str,
    /// The RON text, for [`lissom_formats::from_ron`].
    pub text: &'static str,
}

/// Every sample. The first is the one that the editor opens on.
pub const SAMPLES: &[Sample] = &[Sample { name: "Bouncing ball", text: include_str!("../ball.ron") }];
