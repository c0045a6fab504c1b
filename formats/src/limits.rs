//! How much a file may hold. Past any of these, reading and saving refuse.

/// The size of a file, or of a buffer that it refers to.
pub const FILE_BYTES: u64 = 2 << 30;
/// The keys in one document.
pub const KEYS: usize = 32_000_000;
/// The numbers that an importer decodes for one document, or from one accessor.
pub const NUMBERS: usize = 256_000_000;
/// The items in any list but a track's keys: nodes, animations, tracks, events, steps and so on.
pub const ITEMS: usize = lissom::limits::STEPS;
/// Groups of steps inside one another. It is a little above the limit of compiling, which has the last word.
pub const NESTING: usize = lissom::limits::STEP_DEPTH + 2;
/// The warnings that are listed for one file. One more says that the rest are left out.
pub const WARNINGS: usize = 1000;
