//! Keeps rows' marks from one frame to the next, since a summary's are gathered from every track beneath it.

use std::sync::Arc;

use lissom::Track;
use lissom_model::keys::Indices;

use super::marks::{Cells, Mark};

struct Gathered {
    tracks: Vec<(Arc<Track>, Indices)>,
    cells: Cells,
    marks: Vec<Mark>,
}

#[derive(Default)]
pub struct Memo {
    earlier: Vec<Gathered>,
    current: Vec<Gathered>,
}

impl Memo {
    /// Forgets what the last frame did not ask for.
    pub fn start_frame(&mut self) {
        self.earlier = std::mem::take(&mut self.current);
    }

    /// As [`Cells::marks`] gives them.
    pub fn marks(&mut self, cells: Cells, tracks: Vec<(&Arc<Track>, Indices)>) -> Vec<Mark> {
        let is_same = |own: &Gathered| {
            let mut pairs = own.tracks.iter().zip(&tracks);
            own.tracks.len() == tracks.len() && pairs.all(|(a, b)| Arc::ptr_eq(&a.0, b.0) && a.1 == b.1)
        };
        let known = self.earlier.iter().position(is_same).map(|place| self.earlier.swap_remove(place));
        // What is asked for twice is gathered with room to zoom and pan; what a drag keeps changing is not.
        let wanted = if known.is_some() { cells.with_margins() } else { cells };
        let gathered = known.filter(|own| own.cells.contains(cells)).unwrap_or_else(|| Gathered {
            marks: wanted.marks(tracks.iter().map(|(track, selected)| (&***track, selected))),
            tracks: tracks.into_iter().map(|(track, selected)| (track.clone(), selected)).collect(),
            cells: wanted,
        });
        let marks = cells.among(gathered.cells, &gathered.marks);
        self.current.push(gathered);
        marks
    }
}

#[cfg(test)]
mod tests {
    use egui::Rangef;
    use lissom::Key;

    use super::*;
    use crate::axis::Axis;

    #[test]
    fn marks_lie_in_just_the_cells_that_a_scan_finds_keys_in_as_the_view_moves() {
        let (mut random, mut memo) = (fastrand::Rng::with_seed(1), Memo::default());
        let tracks = [(30, 1.0), (20_000, 0.001), (300, 0.1)].map(|(count, gap)| {
            let times =
                (0..count).scan(0.0, |time, _| Some(std::mem::replace(time, *time + gap * random.f64())));
            Arc::new(Track::new(times.map(|time| Key::new(time, 0.0))))
        });
        for step in 0..60 {
            let from = random.f64() * 3.0 + f64::from(step / 20) * 5.0;
            let view = Axis { from, to: from + 0.95_f64.powi(step) * 20.0 }.across(Rangef::new(0.0, 600.0));
            let cells = Cells::new(view);
            memo.start_frame();
            let marks = memo.marks(cells, tracks.iter().map(|track| (track, Indices::default())).collect());
            let has_key = |cell: &usize| {
                let (from, to) = cells.span(*cell);
                tracks.iter().any(|track| !track.keys.between(from, to).is_empty())
            };
            let in_view = |cell: &usize| cells.span(*cell).0 <= view.times().1;
            let found = marks.iter().map(|mark| mark.cell).take_while(in_view);
            assert!(found.eq((0..).take_while(in_view).filter(has_key)), "step {step}");
        }
    }
}
