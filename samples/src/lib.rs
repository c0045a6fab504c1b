//! Sample Lissom documents, embedded as text, and the logic of four small games that play them.
//!
//! The games' windows are the examples `hop`, `stroll`, `drummer` and `cards`:
//! `cargo run --release -p lissom-samples --example hop`.

pub mod cards;
pub mod drummer;
pub mod hop;
pub mod stroll;

use lissom::Time;

/// A document that ships with Lissom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// A title for menus.
    pub name: &'static str,
    /// The RON text, for [`lissom_formats::from_ron`].
    pub text: &'static str,
}

/// Every sample. The first is the one that the editor opens on.
pub const SAMPLES: &[Sample] = &[
    Sample { name: "Tour", text: include_str!("../tour.ron") },
    Sample { name: "Bouncing ball", text: include_str!("../ball.ron") },
    Sample { name: "Figure", text: include_str!("../figure.ron") },
    Sample { name: "Explainer", text: include_str!("../explainer.ron") },
    Sample { name: "Reward popup", text: include_str!("../popup.ron") },
    Sample { name: "Throws", text: include_str!("../motion/throws.ron") },
    Sample { name: "Springs", text: include_str!("../motion/springs.ron") },
    Sample { name: "Float and wiggle", text: include_str!("../motion/splash.ron") },
    Sample { name: "Follow a path", text: include_str!("../motion/coaster.ron") },
    Sample { name: "Contacts", text: include_str!("../motion/contacts.ron") },
    Sample { name: "Blobs", text: include_str!("../motion/blobs.ron") },
];

macro_rules! sounds {
    ($($name:literal),*) => {
        &[$((concat!("tour-sounds/", $name, ".wav"), include_bytes!(concat!("../tour-sounds/", $name, ".wav")))),*]
    };
}

/// The sound files that the samples name, each with its path as they spell it.
pub const SOUNDS: &[(&str, &[u8])] =
    sounds!["chime", "kick", "pad", "pop", "step", "whoosh", "note1", "note2", "note3", "note4", "note5"];

/// The games' fixed step, which makes a run depend on its input alone.
pub const STEP: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 120);

/// Runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/runtime.md")]
#[doc = include_str!("../../docs/motion.md")]
#[doc = include_str!("../../docs/sound.md")]
struct Manual;
