//! The curves on screen, each with what is kept about it from frame to frame.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use egui::{Color32, Pos2, pos2};
use lissom::Time;
use lissom_model::Session;
use lissom_model::keys::{CurveId, Lens, Rotations};

use super::super::drag::Units;
use super::super::list;
use super::source::{Extent, Origin, Source};
use super::trace::Trace;
use crate::axis::Scale;
use crate::channels::{self, Channel};
use crate::key_view::KeyView;

/// More curves than this are a blur, and slow.
pub const MOST_CURVES: usize = 200;
/// Up to this many can each be followed by eye.
pub const FEW_CURVES: usize = 12;

pub struct Plot {
    pub channel: Channel,
    /// Its place in the list's channels.
    pub place: usize,
    pub color: Color32,
    pub source: Source,
    pub trace: Trace,
    /// The curve as it was before the last edit, if that changed it.
    pub ghost: Option<(Source, Trace)>,
    /// Between its first and last key. It stands still during a drag, so that a normalised view does too.
    pub extent: Extent,
    pub units: Units,
    /// Whether a drag has changed it since `extent` and its angles were found.
    is_dragged: bool,
}

/// Where times and heights fall on screen.
#[derive(Clone, Copy)]
pub struct Frame {
    pub time: Scale,
    pub heights: Scale,
}

impl Frame {
    #[inline]
    pub fn place(&self, plot: &Plot, time: Time, value: f32) -> Pos2 {
        pos2(self.time.x(time), self.heights.point(plot.units.height(value)))
    }

    pub fn value(&self, plot: &Plot, y: f32) -> f64 {
        plot.units.value(self.heights.number(y))
    }
}

#[derive(Default)]
pub struct Plots {
    pub all: Vec<Plot>,
    /// How many visible curves are left out.
    pub left_out: usize,
    /// What the curves belong to: the document, the animation and the way rotations are shown.
    subject: Option<(u64, Option<lissom::Name>, Rotations)>,
    revision: u64,
}

impl Plots {
    pub fn get(&self, curve: &CurveId) -> Option<&Plot> {
        self.all.iter().find(|plot| plot.channel.id == *curve)
    }

    /// Whether a drag that changed some of them has ended since they were rebuilt.
    pub fn are_unsettled(&self, session: &Session) -> bool {
        session.before_drag().is_none() && self.all.iter().any(|plot| plot.is_dragged)
    }

    /// Makes a plot of each visible channel, keeping what was measured of those that have not changed.
    pub fn rebuild(&mut self, session: &Session, view: &KeyView, opened: u64, listed: &[Channel]) {
        let open = session.clip().map(|(name, _)| name).or(session.selection().animation.as_ref());
        let subject = Some((opened, open.cloned(), view.rotations()));
        let mut old: HashMap<_, _> = self.all.drain(..).map(|plot| (plot.channel.id.clone(), plot)).collect();
        if std::mem::replace(&mut self.subject, subject.clone()) != subject {
            old.clear();
        }
        let is_edited = std::mem::replace(&mut self.revision, session.revision()) != session.revision();
        let mut visible: Vec<_> =
            listed.iter().enumerate().filter(|(_, channel)| channel.is_visible).collect();
        // Those in focus are drawn last, and are the last to be left out.
        visible.sort_by_key(|(_, channel)| !channel.is_focused);
        self.left_out = visible.len().saturating_sub(MOST_CURVES);
        visible.truncate(MOST_CURVES);
        visible.sort_by_key(|(_, channel)| channel.is_focused);
        for (place, channel) in visible {
            let sibling = self.all.last().filter(|plot| plot.channel.id.target == channel.id.target);
            let plot = renewed(session, view, channel, old.remove(&channel.id), sibling, is_edited);
            self.all.extend(plot.map(|plot| Plot { channel: channel.clone(), place, ..plot }));
        }
    }

    /// Traces the curves that are drawn: those in focus or `wanted`, and as a backdrop the dimmed ones that are about
    /// the size of the view. Of many dimmed ones, only those of the nodes in focus count.
    pub fn measure(&mut self, frame: Frame, with_ghosts: bool, wanted: impl Fn(&Plot) -> bool) {
        let focused: Vec<_> = self
            .all
            .iter()
            .filter(|plot| plot.channel.is_focused)
            .map(|plot| plot.channel.id.target.node.clone())
            .collect();
        let has_few_dimmed = self.all.len() - focused.len() <= FEW_CURVES;
        // The more curves there are, the less any one's fine detail shows.
        let points = (focused.len() as f32 / 16.0).clamp(1.5, 5.0);
        for plot in &mut self.all {
            let height = plot.units.height(plot.extent.1) - plot.units.height(plot.extent.0);
            let is_backdrop = || {
                height <= 4.0 * frame.heights.axis.span()
                    && (has_few_dimmed || focused.contains(&plot.channel.id.target.node))
            };
            if !(plot.channel.is_focused || wanted(plot) || is_backdrop()) {
                (plot.trace, plot.ghost) = Default::default();
                continue;
            }
            plot.trace.cover(&plot.source, frame.time, points);
            if let Some((source, trace)) = plot.ghost.as_mut().filter(|_| with_ghosts) {
                trace.cover(source, frame.time, points);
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

fn renewed(
    session: &Session,
    view: &KeyView,
    channel: &Channel,
    old: Option<Plot>,
    sibling: Option<&Plot>,
    is_edited: bool,
) -> Option<Plot> {
    let (track, is_dragging) = (channels::track(session, channel), session.before_drag().is_some());
    let is_same =
        |old: &Plot| old.source.track().zip(track).is_some_and(|((own, _), track)| Arc::ptr_eq(own, track));
    let old = match old {
        Some(old) if is_same(&old) && (is_dragging || !old.is_dragged) => {
            let keeps_ghost = !is_edited || old.is_dragged;
            return Some(Plot { ghost: old.ghost.filter(|_| keeps_ghost), ..old });
        }
        other => other,
    };
    let held = old.as_ref().filter(|_| is_dragging);
    let origin = match (sibling, track) {
        (Some(sibling), _) => sibling.source.origin.clone(),
        (None, Some(track)) => {
            let curve = session.compiler().curve(session.clip()?.0, &channel.id.target)?;
            let lens = held.and_then(|old| old.source.track()).map(|(_, lens)| lens.clone());
            let lens = lens.unwrap_or_else(|| Lens::new(&channel.id.target, track, view.rotations()));
            Origin::Track { track: track.clone(), curve: Rc::new(curve.clone()), lens }
        }
        (None, None) => Origin::Result {
            animation: session.animation()?.clone(),
            channel: session.library().rig().channel(channel.id.target.clone()).ok()?,
            parameters: session.parameters().clone(),
        },
    };
    let source = Source { origin, part: channel.id.part };
    let extent = held.map_or_else(|| source.extent(source.span().0, source.span().1, 512), |old| old.extent);
    let ghost = old.filter(|_| track.is_some()).and_then(|old| match old.is_dragged {
        true => old.ghost,
        false => Some((old.source, old.trace)),
    });
    // A cancelled drag leaves the curve as its own ghost.
    let ghost = ghost
        .filter(|(ghost, _)| ghost.track().zip(track).is_some_and(|((own, _), now)| !Arc::ptr_eq(own, now)));
    let (color, trace, units) = (list::color(channel), Trace::default(), Units::PLAIN);
    Some(Plot {
        channel: channel.clone(),
        place: 0,
        color,
        source,
        trace,
        ghost,
        extent,
        units,
        is_dragged: is_dragging,
    })
}
