//! The sound of Lissom animations, through [kira].
//!
//! Like its picture, an animation's sound is a pure function of time. A [`Score`] is that function: the animation's
//! cues, each with its [`Recording`] from a [`Bank`]. A [`Mixer`] reads a score into a buffer, and a
//! [`Player`] plays it live, through a [`Speaker`] or a kira manager of your own.
//!
//! ```
//! use lissom::{Scene, Time, Timeline};
//! use lissom_sound::{Mixer, Recording, Score};
//!
//! let library = Scene::default().with("intro", Timeline::new().wait(0.5).sound("click.wav")).compile()?;
//! let click = Recording::mono(48_000, vec![1.0]);
//! let score = Score::new(library.animation("intro")?, &library.parameters(), |_| click.clone().into());
//!
//! let mut second = vec![[0.0; 2]; 48_000];
//! Mixer::new(score, Time::ZERO, 48_000).fill(&mut second);
//! assert_eq!(second[24_000], [1.0, 1.0]);
//! # Ok::<(), lissom::Error>(())
//! ```

#![warn(missing_docs)]

mod bank;
mod clock;
mod decode;
mod mixer;
mod output;
mod peaks;
mod player;
mod recording;
mod score;
mod voice;

pub use bank::{Bank, Status};
pub use clock::Clock;
pub use decode::{EXTENSIONS, is_sound_file};
pub use kira;
pub use mixer::Mixer;
pub use output::{Device, Offline, Speaker};
pub use player::{Course, Head, Player};
pub use recording::Recording;
pub use score::Score;
pub use voice::Voice;
