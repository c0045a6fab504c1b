//! Decoding, mixing and playing, all through the offline backend.

mod bank;
mod decoding;
mod mixing;
mod playing;
mod support;
