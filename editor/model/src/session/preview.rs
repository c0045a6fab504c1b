//! The playhead, and the pose that it shows. Nothing here dirties the document.

use std::collections::BTreeMap;

use lissom::{Library, Motion, Name, Parameters, Pose, Root, Target, Time, Value, World};

use super::{Rooting, Session};
use crate::edits::tween_ending_at;
use crate::keys::{self, KeyState};
use crate::transport::{Direction, Transport};

pub(super) struct Preview {
    pose: Pose,
    world: World,
    /// What the user set, which outlives the library that `parameters` belongs to.
    dialled: BTreeMap<Name, f32>,
    parameters: Parameters,
    sound_end: Time,
    /// The open blend's phase, and the time that it was last shown at.
    phase: Option<(f64, Time)>,
    pub rooting: Rooting,
    pub root: Option<Root>,
}

impl Preview {
    pub fn new(library: &Library) -> Self {
        Self {
            pose: library.rest_pose(),
            world: World::default(),
            dialled: BTreeMap::new(),
            parameters: library.parameters(),
            sound_end: Time::ZERO,
            phase: None,
            rooting: Rooting::default(),
            root: None,
        }
    }
}

impl Session {
    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    /// The playhead.
    pub fn time(&self) -> Time {
        self.transport.time()
    }

    /// The open animation's length.
    pub fn duration(&self) -> Time {
        self.animation().map_or(Time::ZERO, |animation| animation.duration_with(self.parameters()))
    }

    /// Where playback ends: with the animation, or with a sound that outlasts it.
    pub fn end(&self) -> Time {
        self.duration().max(self.preview.sound_end)
    }

    /// Says when the open animation's last sound ends, which only whoever reads the sound files can know.
    pub fn set_sound_end(&mut self, time: Time) {
        self.preview.sound_end = time;
    }

    /// The open animation at the playhead, with the changes pending there.
    pub fn pose(&self) -> &Pose {
        &self.preview.pose
    }

    /// [`pose`](Self::pose) in world space, less its root motion while it plays in place.
    pub fn world(&self) -> &World {
        &self.preview.world
    }

    /// What `target` shows now.
    pub fn value(&self, target: &Target) -> Option<Value> {
        self.library.rig().channel(target.clone()).ok().map(|channel| self.pose().get(channel))
    }

    /// Whether `target` shows a change that is not keyed.
    pub fn is_pending(&self, target: &Target) -> bool {
        let mut shown = self.pending().at(self.selection().animation.as_ref(), self.time());
        shown.any(|change| change.target.overlaps(target))
    }

    /// Whether a value can be keyed in what is open.
    pub fn can_key(&self) -> bool {
        matches!(self.motion(), Some(Motion::Clip(_) | Motion::Timeline(_)))
    }

    /// Whether `target` is animated, and keyed at the playhead.
    pub fn key_state(&self, target: &Target) -> KeyState {
        if let Some((_, clip)) = self.clip() {
            return keys::key_state(clip, target, self.clip_time());
        }
        if tween_ending_at(&self.plan, target, self.time()).is_some() {
            return KeyState::Keyed;
        }
        let channel = self.library.rig().channel(target.clone()).ok();
        let is_driven = self.animation().zip(channel).is_some_and(|(open, channel)| open.drives(channel));
        if is_driven { KeyState::Animated } else { KeyState::Still }
    }

    /// Samples the open animation at another time, as for ghosts and paths, into a pose of this library.
    pub fn sample(&self, time: Time, pose: &mut Pose) {
        if let Some(animation) = self.animation() {
            animation.sample_with(time, self.parameters(), pose);
        }
        self.pinned_root().inspect(|root| pose.pin(root));
    }

    /// The root whose motion the stage leaves out.
    pub fn pinned_root(&self) -> Option<Root> {
        self.root().filter(|_| self.rooting().in_place)
    }

    /// How far through the open blend the playhead is, from 0 to 1.
    pub fn phase(&self) -> f64 {
        self.preview.phase.map_or(0.0, |(phase, _)| phase)
    }

    /// The blend parameters that the preview uses.
    pub fn parameters(&self) -> &Parameters {
        &self.preview.parameters
    }

    /// Sets a blend parameter for the preview, or with `None` gives it its default. The playhead keeps its phase.
    pub fn set_parameter(&mut self, name: &Name, value: Option<f32>) {
        match value {
            Some(value) => self.preview.dialled.insert(name.clone(), value),
            None => self.preview.dialled.remove(name),
        };
        self.refresh_parameters();
        self.refresh_pose();
    }

    /// Changes the transport, and shows the pose where that leaves it.
    pub fn steer(&mut self, change: impl FnOnce(&mut Transport)) {
        let time = self.time();
        change(&mut self.transport);
        if self.time() != time {
            self.refresh_pose();
        }
    }

    pub fn seek(&mut self, time: Time) {
        self.steer(|transport| transport.seek(time));
    }

    pub fn play(&mut self, direction: Direction) {
        let end = self.end();
        self.steer(|transport| transport.play(direction, end));
    }

    /// Stops on a frame, so that what is keyed next lies on the grid.
    pub fn pause(&mut self) {
        let (start, end) = self.transport.span(self.end());
        if self.transport.playing().is_some() {
            self.transport.pause();
            self.seek(self.frame_rate().snap(self.time()).clamp(start, end));
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f64) {
        let end = self.end();
        self.steer(|transport| transport.advance(seconds, end));
    }

    /// Pauses and moves by whole frames. From between two frames, the first step reaches the nearer in its way.
    pub fn step_frames(&mut self, count: i64) {
        let rate = self.frame_rate();
        let frame = rate.frame(self.time());
        let is_between = rate.time(frame) != self.time();
        self.transport.pause();
        self.seek(rate.time(frame + count + i64::from(is_between && count < 0)));
    }

    pub(super) fn enter_animation(&mut self) {
        self.transport.set_range(None);
        (self.preview.sound_end, self.preview.phase) = (Time::ZERO, None);
        if self.time() > self.duration() {
            self.transport.seek(Time::ZERO);
        }
    }

    pub(super) fn refresh_parameters(&mut self) {
        let Preview { dialled, parameters, .. } = &mut self.preview;
        *parameters = self.library.parameters();
        dialled.retain(|name, value| parameters.set(name, *value).is_ok());
        self.find_root();
    }

    pub(super) fn refresh_pose(&mut self) {
        self.keep_phase();
        let mut pose = self.library.rest_pose();
        self.animation().inspect(|open| open.sample_with(self.time(), self.parameters(), &mut pose));
        for change in self.pending().at(self.selection().animation.as_ref(), self.time()) {
            if let Ok(channel) = self.library.rig().channel(change.target.clone()) {
                pose.set(channel, &change.value);
            }
        }
        // The pose keeps its travel, so that the values which are shown and keyed are the true ones.
        self.preview.pose.clone_from(&pose);
        self.pinned_root().inspect(|root| pose.pin(root));
        self.preview.world.update(&pose);
    }

    /// Moving the playhead sets a blend's phase. Any other change, to its length or pace, moves the playhead.
    fn keep_phase(&mut self) {
        let Some(blend) = self.animation().filter(|_| matches!(self.motion(), Some(Motion::Blend(_)))) else {
            self.preview.phase = None;
            return;
        };
        let (now, parameters) = (self.time(), self.parameters());
        let shown = blend.phase_at(now, parameters);
        let phase = self.preview.phase.filter(|(_, time)| *time == now).map_or(shown, |(phase, _)| phase);
        let time = if phase == shown { now } else { blend.time_at(phase, parameters) };
        self.transport.seek(time);
        self.preview.phase = Some((phase, time));
    }
}
