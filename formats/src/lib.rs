//! Reads, checks and writes Lissom documents.
//!
//! A [`Document`] is saved as RON, and imported from other formats behind the features of their names. Whatever
//! is read has passed the compiler's checks, so a fault is reported here, with its file and line.
//!
//! ```
//! let document = lissom_formats::from_ron(
//!     r#"(
//!         version: 1,
//!         nodes: [(name: "ball")],
//!         animations: {
//!             "rise": Clip(tracks: {"ball/translation.y": (keys: [(time: 0, value: 0), (time: 2, value: 4)])}),
//!         },
//!     )"#,
//! )?;
//! let library = document.compile()?;
//! let mut pose = library.rest_pose();
//! library.animation("rise")?.sample(lissom::Time::SECOND, &mut pose);
//! assert_eq!(pose.translation(library.rig().node("ball")?), [0.0, 2.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

#[cfg(feature = "gltf")]
mod baking;
#[cfg(feature = "bvh")]
mod bvh;
mod check;
mod comments;
mod decimal;
mod disk;
mod document;
mod draft;
mod error;
mod export;
#[cfg(feature = "fbx")]
mod fbx;
pub mod fit;
#[cfg(feature = "gltf")]
pub mod gltf;
#[cfg(any(feature = "gltf", feature = "bvh"))]
mod import;
pub mod limits;
mod load;
mod matching;
#[cfg(feature = "gltf")]
pub mod mesh;
mod paths;
mod progress;
#[cfg(feature = "reduce")]
pub mod reduce;
mod ron;
mod save;
mod sources;
#[cfg(feature = "gltf")]
pub mod srgb;
mod suggest;
mod timing;
#[cfg(feature = "watch")]
mod watch;

pub use check::Loaded;
pub use comments::Comments;
pub use decimal::Decimal;
pub use disk::{folder_of, read as read_file};
pub use document::Document;
pub use draft::{DraftFile, replace as replace_file};
pub use error::{Error, Position, Warning};
#[cfg(feature = "gltf")]
pub use load::load_gltf;
pub use load::{
    READABLE_EXTENSIONS, from_ron, is_baked, load, load_bytes, load_library, load_library_bytes,
    load_watched, load_with_warnings,
};
pub use progress::Progress;
pub use ron::{VERSION, to_ron};
pub use save::{WRITABLE_EXTENSIONS, draft_like, export, export_watched, save, save_baked, save_like};
pub use sources::{Import, Imported, Model};
pub use suggest::{did_you_mean, did_you_mean_file};
pub use timing::{rate_from_decimal, time_from_seconds};
#[cfg(feature = "watch")]
pub use watch::{Watch, Watcher};
