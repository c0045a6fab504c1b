//! What the curve editor and the dope sheet show, and the settings of their tools.

use std::collections::BTreeSet;

use lissom::{Clip, FrameRate, Name, Target, Time};
use lissom_model::keys::{self, CurveId, Grab, KeySelection, Rotations};
use lissom_model::{Draft, Edited};
use serde::{Deserialize, Serialize};

use crate::axis::Axis;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct KeyView {
    /// The curve editor's vertical axis.
    pub values: Axis,
    /// Whether that axis follows the curves, as it does until the user moves it.
    pub fits_values: bool,
    /// What the time axis was showing when `values` was set.
    pub subject: String,
    /// Whether each curve is stretched to run from −1 to 1.
    pub normalises: bool,
    /// Velocity, acceleration and jolt.
    pub overlays: [bool; 3],
    pub marks_extrema: bool,
    pub marks_breaks: bool,
    pub shows_ghosts: bool,
    /// Whether rotations are shown as angles rather than as quaternions.
    pub shows_angles: bool,
    /// Whether selecting nodes narrows the list to them.
    pub follows_nodes: bool,
    /// Whether dragging any handle changes its reach too.
    pub weighs_handles: bool,
    /// Whether an edit of one end of a closed loop is made at the other too.
    pub links_ends: bool,
    /// Whether moving keys draws those within `falloff` frames along.
    pub is_soft: bool,
    pub falloff: u32,
    /// The frames that inserting time, removing time, staggering and resampling go by.
    pub frames: u32,
    /// How far converting a rotation may stray, in degrees.
    pub tolerance: f32,
    #[serde(skip)]
    pub curves: CurveFlags,
}

/// What the user has set in the channel list. Curves go by [`CurveId::of_property`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CurveFlags {
    pub filter: String,
    /// The curves being worked on, in the order picked. The others are dimmed; with none, all are in focus.
    pub picked: Vec<CurveId>,
    pub hidden: BTreeSet<CurveId>,
    pub solo: BTreeSet<CurveId>,
    /// Whole tracks, since a vector's curves share their keys.
    pub locked: BTreeSet<Target>,
    pub folded: BTreeSet<Name>,
}

impl Default for KeyView {
    fn default() -> Self {
        Self {
            values: Axis { from: -1.0, to: 1.0 },
            fits_values: true,
            subject: String::new(),
            normalises: false,
            overlays: [false; 3],
            marks_extrema: false,
            marks_breaks: false,
            shows_ghosts: true,
            shows_angles: true,
            follows_nodes: true,
            weighs_handles: false,
            links_ends: false,
            is_soft: false,
            falloff: 20,
            frames: 4,
            tolerance: 0.1,
            curves: CurveFlags::default(),
        }
    }
}

impl KeyView {
    pub fn rotations(&self) -> Rotations {
        if self.shows_angles { Rotations::Angles } else { Rotations::Quaternions }
    }

    /// How far a move reaches beyond the selected keys.
    pub fn reach(&self, rate: FrameRate) -> Time {
        if self.is_soft { rate.time(self.falloff.into()) } else { Time::ZERO }
    }

    /// Takes hold of `selection` for a move.
    pub fn grab(&self, clip: &Clip, selection: &KeySelection, rate: FrameRate) -> Grab {
        Grab::new(clip, selection, self.rotations(), self.reach(rate))
    }

    /// The same edit, and while loop ends are linked, what it does to one end of a closed track at the other too.
    pub fn linked<F: FnOnce(&mut Draft) -> Edited>(
        &self,
        edit: F,
    ) -> impl FnOnce(&mut Draft) -> Edited + use<F> {
        let links_ends = self.links_ends;
        move |draft| {
            let open = |draft: &Draft| {
                draft.selection.clip(draft.scene()).map(|(name, clip)| (name.clone(), clip.clone()))
            };
            let before = links_ends.then(|| open(draft)).flatten();
            edit(draft)?;
            if let Some((_, before)) =
                before.filter(|(name, _)| open(draft).is_some_and(|(now, _)| now == *name))
            {
                keys::follow_ends(&before, draft.clip_mut()?);
            }
            Ok(())
        }
    }
}

/// Makes an edit from a change of the open clip and its selected keys.
pub fn key_edit(change: impl FnOnce(&mut Clip, &mut KeySelection)) -> impl FnOnce(&mut Draft) -> Edited {
    move |draft| {
        let (clip, selection) = draft.clip_and_selection()?;
        change(clip, &mut selection.keys);
        Ok(())
    }
}
