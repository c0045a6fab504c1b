//! Rows of results.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::race::median;

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub clip: String,
    pub work: String,
    pub peer: String,
    /// The peer's figure over Lissom's, so more is better.
    pub ratio: f64,
    /// Nanoseconds, unless the work is `bytes`.
    pub lissom: f64,
    pub theirs: f64,
}

impl Row {
    pub fn new(clip: &str, work: impl Into<String>, peer: &str, lissom: f64, theirs: f64) -> Self {
        Self {
            clip: clip.into(),
            work: work.into(),
            peer: peer.into(),
            ratio: theirs / lissom,
            lissom,
            theirs,
        }
    }
}

/// Every run has the same rows in the same order.
pub fn medians(runs: &[Vec<Row>]) -> Vec<Row> {
    let of = |index: usize, figure: fn(&Row) -> f64| {
        median(runs.iter().map(|rows| figure(&rows[index])).collect())
    };
    let row = |(index, first): (usize, &Row)| Row {
        ratio: of(index, |row| row.ratio),
        lissom: of(index, |row| row.lissom),
        theirs: of(index, |row| row.theirs),
        ..first.clone()
    };
    runs[0].iter().enumerate().map(row).collect()
}

pub fn table(rows: &[Row]) -> String {
    let mut text = format!(
        "{:<14} {:<36} {:<22} {:>12} {:>12} {:>8}",
        "clip", "work", "peer", "Lissom", "peer's", "ratio"
    );
    for Row { clip, work, peer, ratio, lissom, theirs } in rows {
        let _ =
            write!(text, "\n{clip:<14} {work:<36} {peer:<22} {lissom:>12.1} {theirs:>12.1} {ratio:>7.2}×");
    }
    text + "\n\nFigures are nanoseconds or bytes. A ratio is the peer's figure over Lissom's, so more is better."
}
