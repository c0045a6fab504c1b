//! Compiles a track into a curve, reusing the parts whose keys have not changed.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use super::quick::Quick;
use super::summary::Summary;
use super::window::{Form, Seam, Window, turn_between};
use super::{Curve, Outside, Part, capture, segments};
use crate::source::Chunk;
use crate::{Error, Extrapolation, Time, Track, Value, check};

impl Curve {
    /// Compiles a track of numbers or vectors.
    ///
    /// # Errors
    /// If it has no keys, or they are out of order, before 0, not finite, or of differing widths.
    pub fn new(track: &Track) -> Result<Self, Error> {
        let curve = Self::whole(track, Form::of(track, false), true, None)?;
        let quick = curve.as_plain_spline().filter(|spline| spline.width == 1).map(Quick::new).map(Arc::new);
        Ok(Self { quick, ..curve })
    }

    /// Compiles a track of quaternions, which are brought into one hemisphere and normalised when sampled.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if a key is not four numbers or is all zeros.
    pub fn rotation(track: &Track) -> Result<Self, Error> {
        Self::whole(track, Form::ROTATION, true, None)
    }

    /// A curve of one part. It shares the knots of a `neighbour` that has the same.
    pub(crate) fn whole(
        track: &Track,
        form: Form,
        summarise: bool,
        neighbour: Option<&Self>,
    ) -> Result<Self, Error> {
        let builder = Builder::new(track, form, summarise, neighbour)?;
        builder.finish(alloc::vec![builder.part(0, 0..track.keys.len(), false)?])
    }

    /// A curve with one part for each chunk of keys. `before` is an earlier state of the track, with its curve.
    pub(crate) fn in_parts(
        track: &Track,
        form: Form,
        before: Option<(&Track, &Self)>,
        neighbour: Option<&Self>,
    ) -> Result<Self, Error> {
        let builder = Builder::new(track, form, true, neighbour)?;
        let before = before
            .filter(|(old, curve)| (old.before, old.after, curve.form) == (track.before, track.after, form));
        let (old_chunks, old_parts): (Vec<_>, _) =
            before.map_or((Vec::new(), &[][..]), |(old, curve)| (old.keys.chunks().collect(), &curve.parts));
        let chunks: Vec<_> = track.keys.chunks().collect();
        let mut parts: Vec<Part> = Vec::with_capacity(chunks.len());
        for (index, (keys, _)) in chunks.iter().enumerate() {
            let flipped = parts.last().is_some_and(|part| part.flips[1]);
            let is_at_seam = builder.seam.is_closed() && (index == 0 || keys.end + 1 >= track.keys.len());
            // An edit leaves the chunks before it at the same index, and those after it as far from the end.
            let unchanged = [Some(index), (index + old_chunks.len()).checked_sub(chunks.len())]
                .into_iter()
                .flatten()
                .filter(|&old| !is_at_seam && gives_the_same_part((&old_chunks, old), (&chunks, index)))
                .map(|old| &old_parts[old])
                .find(|part| part.flips[0] == flipped);
            parts.push(match unchanged {
                Some(part) => part.clone(),
                None => builder.part(index, keys.start..track.keys.len().min(keys.end + 1), flipped)?,
            });
        }
        builder.finish(parts)
    }

    /// Spans of time outside which this curve is the same as `other`. They are short where both are a
    /// [`Compiler`](crate::Compiler)'s curves of one track, with a small edit between them.
    pub fn differences(&self, other: &Self) -> Vec<RangeInclusive<Time>> {
        let repeats = |curve: &Self| {
            curve.outside.iter().any(|side| !matches!(side.mode, Extrapolation::Hold | Extrapolation::Linear))
        };
        let modes = |curve: &Self| curve.outside.each_ref().map(|side| side.mode);
        let mut spans: Vec<_> = self.unshared(other).chain(other.unshared(self)).collect();
        if modes(self) != modes(other) {
            return alloc::vec![Time::MIN..=Time::MAX];
        }
        if repeats(self) && !spans.is_empty() {
            spans.extend([Time::MIN..=self.first, self.last..=Time::MAX]);
        }
        spans
    }

    /// The times of the parts that `other` lacks. The first and the last stand for all that lies beyond them.
    fn unshared(&self, other: &Self) -> impl Iterator<Item = RangeInclusive<Time>> {
        let mut theirs = other.parts.iter().peekable();
        self.parts.iter().enumerate().filter_map(move |(index, part)| {
            while theirs.next_if(|their| their.start < part.start).is_some() {}
            let is_shared = theirs.peek().is_some_and(|their| Arc::ptr_eq(&their.content, &part.content));
            let end = self.parts.get(index + 1).map_or(Time::MAX, |next| next.start);
            (!is_shared).then_some(if index == 0 { Time::MIN } else { part.start }..=end)
        })
    }
}

/// A track's chunks, and the place of one of them.
type Among<'a> = (&'a [(Range<usize>, &'a Arc<Chunk>)], usize);

/// Whether all the keys that a part depends on are the same: its own, one before them, and two after.
fn gives_the_same_part(a: Among<'_>, b: Among<'_>) -> bool {
    let near = |(chunks, index): Among<'_>, offset: usize| {
        chunks.get((index + offset).checked_sub(1)?).map(|(_, chunk)| Arc::as_ptr(chunk))
    };
    let margins = |(chunks, index): Among<'_>| {
        let before = chunks[..index].last().map(|(keys, chunk)| chunk.key(keys.len() - 1));
        let later = chunks[index + 1..].iter();
        let mut after = later.flat_map(|(keys, chunk)| (0..keys.len()).map(|offset| chunk.key(offset)));
        [before, after.next(), after.next()]
    };
    // A drag makes the chunk that its key left anew on every frame, with the same keys.
    (near(a, 1) == near(b, 1) || a.0.get(a.1) == b.0.get(b.1))
        && ([0, 2, 3].into_iter().all(|offset| near(a, offset) == near(b, offset))
            || margins(a) == margins(b))
}

struct Builder<'a> {
    track: &'a Track,
    form: Form,
    seam: Seam,
    summarise: bool,
    neighbour: Option<&'a Curve>,
}

impl<'a> Builder<'a> {
    fn new(
        track: &'a Track,
        form: Form,
        summarise: bool,
        neighbour: Option<&'a Curve>,
    ) -> Result<Self, Error> {
        check::require(!track.keys.is_empty(), "a track needs at least one key")?;
        Ok(Self { track, form, seam: Seam::new(track, form)?, summarise, neighbour })
    }

    fn part(&self, index: usize, keys: Range<usize>, flipped: bool) -> Result<Part, Error> {
        let Self { track, form, .. } = *self;
        let neighbour = self.neighbour.and_then(|curve| curve.parts.get(index)).map(|part| &*part.content);
        let short_cut = if flipped { None } else { capture::content(track, form, keys.clone(), neighbour) };
        let (mut content, ends_flipped) = match short_cut {
            Some(content) => (content, false),
            None => {
                let window = Window::new(track, form, keys.clone(), flipped)?;
                let knots = neighbour.map(|other| &other.spline.knots);
                let spline = segments::spline(&window, form, keys.clone(), &self.seam, knots)?;
                (spline.into(), window.is_flipped(keys.end - 1))
            }
        };
        if self.summarise {
            content.summaries = Summary::of_each(&content.spline, form.is_rotation);
        }
        let start = content.spline.knots.index.first();
        Ok(Part { start, flips: [flipped, ends_flipped], content: Arc::new(content) })
    }

    fn finish(&self, parts: Vec<Part>) -> Result<Curve, Error> {
        let (end, last_part) = (self.track.keys.len() - 1, &parts[parts.len() - 1]);
        let head = Window::new(self.track, self.form, 0..1, false)?;
        let tail = Window::new(self.track, self.form, end..end + 1, last_part.flips[1])?;
        let (first, last) = (head.key(0), tail.key(end));
        let outside = |mode, window: &Window, index, is_last| {
            let each = |number: &dyn Fn(usize) -> f32| (0..self.form.width).map(number).collect::<Value>();
            let change = match mode {
                Extrapolation::Linear => {
                    each(&|c| window.outward_slope(index, is_last, c, &self.seam) as f32)
                }
                _ if first.time == last.time => {
                    return Outside { mode: Extrapolation::Hold, change: Value::default() };
                }
                Extrapolation::Offset if self.form.is_rotation => {
                    turn_between(&first.value, &last.value).into()
                }
                Extrapolation::Offset => each(&|c| last.value[c] - first.value[c]),
                _ => Value::default(),
            };
            Outside { mode, change }
        };
        let outside =
            [outside(self.track.before, &head, 0, false), outside(self.track.after, &tail, end, true)];
        Ok(Curve { parts, form: self.form, first: first.time, last: last.time, outside, quick: None })
    }
}
