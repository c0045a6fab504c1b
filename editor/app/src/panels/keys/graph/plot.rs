//! The curves on screen, each with what is kept about it from frame to frame.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::{Color32, Pos2, pos2};
use lissom::{Clip, Name, Time, Track};
use lissom_model::Session;
use lissom_model::keys::{CurveId, Lens, Rotations};

use super::super::drag::Units;
use super::angles::AngleTable;
use super::extent::Extent;
use super::source::{Origin, Source};
use super::trace::Trace;
use crate::axis::Scale;
use crate::channels::Channel;
use crate::key_view::KeyView;

/// Up to this many can each be followed by eye. More are a crowd, which is drawn as one picture.
pub const FEW_CURVES: usize = 12;
/// The least width of a trace's columns, in points.
const COLUMN: f32 = 1.5;

pub struct Plot {
    pub channel: Channel,
    /// Its place in the list's channels.
    pub place: usize,
    pub color: Color32,
    pub source: Source,
    /// Differs whenever `source` does.
    pub stamp: u64,
    /// Empty unless it is drawn by itself.
    pub trace: Trace,
    /// The curve as it was before the last edit, if that changed it.
    pub ghost: Option<(Source, Trace)>,
    /// Between its first and last key. It stands still during a drag, so that a normalised view does too.
    pub extent: Extent,
    pub units: Units,
    /// Whether a drag has changed it since `extent` and its angles were found.
    pub is_dragged: bool,
}

/// Where times and heights fall on screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub time: Scale,
    pub heights: Scale,
}

impl Frame {
    #[inline]
    pub fn place(&self, plot: &Plot, time: Time, value: f32) -> Pos2 {
        self.place_in(plot.units, time, value)
    }

    #[inline]
    pub fn place_in(&self, units: Units, time: Time, value: f32) -> Pos2 {
        pos2(self.time.x(time), self.heights.point(units.height(value)))
    }

    pub fn value(&self, plot: &Plot, y: f32) -> f64 {
        plot.units.value(self.heights.number(y))
    }
}

#[derive(Default)]
pub struct Plots {
    pub all: Vec<Plot>,
    /// Whether more than a few are in focus.
    pub is_crowd: bool,
    /// What the curves belong to: the document, the animation and the way rotations are shown.
    subject: Option<(u64, Option<Name>, Rotations)>,
    revision: u64,
}

impl Plots {
    pub fn get(&self, curve: &CurveId) -> Option<&Plot> {
        self.all.iter().find(|plot| plot.channel.id == *curve)
    }

    /// Whether the document has changed, or a drag that changed some of them has ended, since they were renewed.
    pub fn are_stale(&self, session: &Session) -> bool {
        self.revision != session.revision()
            || session.before_drag().is_none() && self.all.iter().any(|plot| plot.is_dragged)
    }

    /// Makes a plot of each visible channel, keeping what was measured of those that have not changed.
    pub fn rebuild(&mut self, session: &Session, view: &KeyView, opened: u64, listed: &[Channel]) {
        let open = session.clip().map(|(name, _)| name).or(session.selection().animation.as_ref());
        let subject = Some((opened, open.cloned(), view.rotations()));
        let mut old: HashMap<_, _> = self.all.drain(..).map(|plot| (plot.channel.id.clone(), plot)).collect();
        if std::mem::replace(&mut self.subject, subject.clone()) != subject {
            old.clear();
        }
        let mut visible: Vec<_> =
            listed.iter().enumerate().filter(|(_, channel)| channel.is_visible).collect();
        // Those in focus are drawn last.
        visible.sort_by_key(|(_, channel)| channel.is_focused);
        self.is_crowd = visible.iter().filter(|(_, channel)| channel.is_focused).count() > FEW_CURVES;
        let renewal = self.renewal(session, view, visible.len());
        for (place, channel) in visible {
            let plot = match old.remove(&channel.id) {
                Some(old) => {
                    let mut plot = Plot { channel: channel.clone(), ..old };
                    renewal.renew(&mut plot, self.all.last());
                    Some(plot)
                }
                None => renewal.plot(channel, None, self.all.last()),
            };
            self.all.extend(plot.map(|plot| Plot { place, ..plot }));
        }
    }

    /// Brings the plots up to date with their curves, when the channels are the same.
    pub fn renew(&mut self, session: &Session, view: &KeyView) {
        let renewal = self.renewal(session, view, self.all.len());
        for place in 0..self.all.len() {
            let (before, rest) = self.all.split_at_mut(place);
            renewal.renew(&mut rest[0], before.last());
        }
    }

    fn renewal<'a>(&mut self, session: &'a Session, view: &KeyView, count: usize) -> Renewal<'a> {
        Renewal {
            session,
            clip: session.clip(),
            rotations: view.rotations(),
            is_edited: std::mem::replace(&mut self.revision, session.revision()) != session.revision(),
            samples: (8192 / count.max(1) as u32).clamp(32, 512),
        }
    }

    /// Traces the curves that are drawn by themselves: the `wanted` ones, and outside a crowd those in focus and as a
    /// backdrop the dimmed ones that are about the size of the view. Of many dimmed ones, only those of the nodes in
    /// focus count.
    pub fn measure(&mut self, frame: Frame, with_ghosts: bool, wanted: impl Fn(usize, &Plot) -> bool) {
        let is_crowd = self.is_crowd;
        let focused = self.all.iter().filter(|plot| !is_crowd && plot.channel.is_focused);
        let focused: Vec<_> = focused.map(|plot| plot.channel.id.target.node.clone()).collect();
        let has_few_dimmed = self.all.len() - focused.len() <= FEW_CURVES;
        for (place, plot) in self.all.iter_mut().enumerate() {
            let is_backdrop = || {
                let height = plot.units.height(plot.extent.1) - plot.units.height(plot.extent.0);
                height <= 4.0 * frame.heights.axis.span()
                    && (has_few_dimmed || focused.contains(&plot.channel.id.target.node))
            };
            if wanted(place, plot) || !is_crowd && (plot.channel.is_focused || is_backdrop()) {
                plot.trace.cover(&plot.source, frame.time, COLUMN);
                if let Some((source, trace)) = plot.ghost.as_mut().filter(|_| with_ghosts) {
                    trace.cover(source, frame.time, COLUMN);
                }
            } else if plot.is_traced() || plot.ghost.is_some() {
                (plot.trace, plot.ghost) = Default::default();
            }
        }
    }

    pub fn set_units(&mut self, normalises: bool) {
        for plot in &mut self.all {
            let (low, high) = (f64::from(plot.extent.0), f64::from(plot.extent.1));
            // Rounding noise on a level curve is not worth magnifying.
            let half = if high - low > 1e-5 * high.abs().max(1.0) { 0.5 * (high - low) } else { 1.0 };
            plot.units = if normalises { Units { middle: 0.5 * (low + high), half } } else { Units::PLAIN };
        }
    }
}

impl Plot {
    /// Whether it is drawn by itself.
    pub fn is_traced(&self) -> bool {
        !self.trace.tiles.is_empty()
    }
}

/// What all the plots are renewed from in one frame.
struct Renewal<'a> {
    session: &'a Session,
    clip: Option<(&'a Name, &'a Clip)>,
    rotations: Rotations,
    is_edited: bool,
    /// How finely each is measured where that takes sampling.
    samples: u32,
}

impl Renewal<'_> {
    fn track(&self, channel: &Channel) -> Option<&Arc<Track>> {
        self.clip?.1.tracks.get(channel.track?).map(|(_, track)| track)
    }

    fn renew(&self, plot: &mut Plot, previous: Option<&Plot>) {
        let track = self.track(&plot.channel);
        let shows =
            |source: &Source| source.track().zip(track).is_some_and(|((own, _), now)| Arc::ptr_eq(own, now));
        if shows(&plot.source) && (!plot.is_dragged || self.session.before_drag().is_some()) {
            plot.ghost.take_if(|_| self.is_edited && !plot.is_dragged);
        } else if let Some(new) = self.plot(&plot.channel, Some(plot), previous) {
            let old = std::mem::replace(plot, Plot { place: plot.place, ..new });
            let ghost = if old.is_dragged { old.ghost } else { Some((old.source, old.trace)) };
            // A cancelled drag leaves the curve as its own ghost.
            plot.ghost = ghost.filter(|(ghost, _)| track.is_some() && !shows(ghost));
        }
    }

    /// `previous` is the plot before it in the list, which may be of the same track.
    fn plot(&self, channel: &Channel, old: Option<&Plot>, previous: Option<&Plot>) -> Option<Plot> {
        static STAMPS: AtomicU64 = AtomicU64::new(0);
        let is_dragged = self.session.before_drag().is_some();
        let held = old.filter(|_| is_dragged);
        let origin = match previous.filter(|plot| plot.channel.id.target == channel.id.target) {
            Some(sibling) => sibling.source.origin.clone(),
            None => self.origin(channel, held)?,
        };
        let source = Source { origin, part: channel.id.part };
        let (first, last) = source.span();
        let kept = held
            .and_then(|old| Some(old.trace.apart_from(&source.curve()?.differences(old.source.curve()?))));
        Some(Plot {
            channel: channel.clone(),
            place: 0,
            color: channel.color(),
            extent: held.map_or_else(|| source.extent(first, last, self.samples), |old| old.extent),
            source,
            stamp: STAMPS.fetch_add(1, Ordering::Relaxed),
            trace: kept.unwrap_or_default(),
            ghost: None,
            units: Units::PLAIN,
            is_dragged,
        })
    }

    fn origin(&self, channel: &Channel, held: Option<&Plot>) -> Option<Origin> {
        let (session, target) = (self.session, &channel.id.target);
        let Some(track) = self.track(channel) else {
            return Some(Origin::Result {
                animation: session.animation()?.clone(),
                channel: session.library().rig().channel(target.clone()).ok()?,
                parameters: session.parameters().clone(),
            });
        };
        let curve = session.compiler().curve_at(self.clip?.0, channel.track?)?.clone();
        let lens = held.and_then(|old| old.source.track()).map(|(_, lens)| lens.clone());
        let lens = lens.unwrap_or_else(|| Lens::new(target, track, self.rotations));
        let has_table = held.is_none() && matches!(lens, Lens::Angles(_));
        let angles = has_table.then(|| Arc::new(AngleTable::new(track, &lens)));
        Some(Origin::Track { track: track.clone(), curve, lens, angles })
    }
}
