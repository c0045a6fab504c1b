//! The player component: what the game asks of it, and what it can read back.
//!
//! Requests are only noted here, so that they can be made before the file has loaded. `playback` carries them out.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use lissom::{Crossfader, Looping, Name, Playhead, Pose, Time};

use crate::asset::LissomLibrary;
use crate::outbox::Outbox;
use crate::playback::{Playback, Request, Requests};

/// Plays a library's animations on the entities under this one that are named like its nodes.
///
/// Whatever is asked of it takes effect in the next `PostUpdate`, or once the file has loaded.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct LissomPlayer {
    /// What it plays from. On a change, as on a reload, it carries on with the animations of the same names.
    pub library: Handle<LissomLibrary>,
    /// How fast time runs for it, fades included: 0 pauses, and negative is backwards.
    pub speed: f64,
    pub(crate) requests: Requests,
    pub(crate) playback: Option<Playback>,
    pub(crate) outbox: Outbox,
}

impl LissomPlayer {
    /// A player with nothing playing yet.
    pub fn new(library: Handle<LissomLibrary>) -> Self {
        Self { library, speed: 1.0, requests: Requests::default(), playback: None, outbox: Outbox::default() }
    }

    /// The same player, looping `animation` from the start.
    #[must_use]
    pub fn playing(mut self, animation: &str) -> Self {
        self.play(animation, Time::ZERO);
        self
    }

    /// Fades to `animation`, looping, over `fade` seconds. It may be called every frame, and during another fade.
    pub fn play(&mut self, animation: &str, fade: impl Into<Time>) -> &mut Self {
        self.play_from(animation, fade, Playhead::new(Looping::Loop))
    }

    /// The same, but it stops at its end and sends [`LissomFinished`](crate::LissomFinished). To play it a second
    /// time in a row, [`seek`](Self::seek) to 0.
    pub fn play_once(&mut self, animation: &str, fade: impl Into<Time>) -> &mut Self {
        self.play_from(animation, fade, Playhead::new(Looping::Once))
    }

    /// The same with any start, rate and way of looping. An animation that is still playing keeps its time.
    pub fn play_from(&mut self, animation: &str, fade: impl Into<Time>, playhead: Playhead) -> &mut Self {
        self.requests.play(animation, Request { fade: fade.into(), playhead });
        self
    }

    /// Jumps to `time` in the animation last asked for, passing no events on the way.
    pub fn seek(&mut self, time: impl Into<Time>) -> &mut Self {
        self.requests.seek = Some(time.into());
        self
    }

    /// Sets a parameter of the library's blends. It lasts through reloads.
    pub fn set(&mut self, parameter: &str, value: f32) -> &mut Self {
        self.requests.set(parameter, value);
        self
    }

    /// The animation last asked for.
    pub fn animation(&self) -> Option<&Name> {
        self.requests.animation.as_ref()
    }

    /// Where it is in the animation being played or faded to.
    pub fn time(&self) -> Time {
        self.crossfader().and_then(Crossfader::playhead).map_or(Time::ZERO, Playhead::time)
    }

    /// Whether the animation last asked for plays once and has reached its end.
    pub fn has_finished(&self) -> bool {
        let finished = self.playback.as_ref().and_then(|playback| playback.finished(self.speed));
        self.requests.seek.is_none() && finished.is_some() && finished == self.animation()
    }

    /// The pose that was last written, once something plays.
    #[inline]
    pub fn pose(&self) -> Option<&Pose> {
        self.playback.as_ref()?.pose.as_ref()
    }

    /// Every playhead and weight, once the file has loaded. To roll back, keep a copy and [`restore`](Self::restore) it.
    pub fn crossfader(&self) -> Option<&Crossfader> {
        self.playback.as_ref().map(|playback| &playback.fader)
    }

    /// Goes back to a copy of the [`crossfader`](Self::crossfader), in place of any request to play or seek.
    pub fn restore(&mut self, crossfader: Crossfader) {
        if let Some(playback) = &mut self.playback {
            playback.fader = crossfader;
            self.requests.settle_on(playback.current().cloned());
        }
    }
}
