//! A player's state once its file has loaded, and how the game's requests change it.

use lissom::{Crossfader, Library, Name, Parameters, Playhead, Pose, Root, RootMotion, Time};

use crate::asset::LissomLibrary;
use crate::events::Problem;
use crate::outbox::{News, Outbox};

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub fade: Time,
    pub playhead: Playhead,
}

/// What the game has asked for.
#[derive(Clone, Debug, Default)]
pub struct Requests {
    pub animation: Option<Name>,
    /// How to start `animation`, until it has started.
    start: Option<Request>,
    pub seek: Option<Time>,
    settings: Vec<Setting>,
}

#[derive(Clone, Debug)]
struct Setting {
    parameter: Name,
    /// The last one that was taken, for a reload to take again.
    value: Option<f32>,
    wanted: Option<f32>,
}

impl Requests {
    pub fn play(&mut self, animation: &str, request: Request) {
        if self.animation.as_deref() != Some(animation) {
            (self.animation, self.seek) = (Some(animation.into()), None);
        }
        self.start = Some(request);
    }

    pub fn settle_on(&mut self, animation: Option<Name>) {
        (self.animation, self.start, self.seek) = (animation, None, None);
    }

    pub fn set(&mut self, parameter: &str, value: f32) {
        match self.settings.iter_mut().find(|setting| *setting.parameter == *parameter) {
            Some(setting) => setting.wanted = Some(value),
            None => {
                self.settings.push(Setting { parameter: parameter.into(), value: None, wanted: Some(value) })
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Playback {
    pub asset: LissomLibrary,
    pub fader: Crossfader,
    parameters: Parameters,
    /// Always of `asset`'s rig.
    pub pose: Option<Pose>,
}

impl Playback {
    /// Takes over from the playback of an earlier version of the file, if there was one.
    pub fn new(
        asset: &LissomLibrary,
        earlier: Option<Self>,
        requests: &mut Requests,
        outbox: &mut Outbox,
    ) -> Self {
        let library = asset.library();
        outbox.forget_warnings();
        for setting in &mut requests.settings {
            setting.wanted = setting.wanted.or(setting.value);
        }
        if let Some(lost) = requests.animation.as_ref().filter(|name| library.animation(name).is_err()) {
            outbox.warn(Problem::MissingAnimation(lost.clone()), library);
        }
        let fader = earlier.map_or_else(Crossfader::new, |earlier| earlier.fader);
        Self { asset: asset.clone(), fader, parameters: library.parameters(), pose: None }
    }

    fn library(&self) -> &Library {
        self.asset.library()
    }

    /// The animation being played or faded to.
    pub fn current(&self) -> Option<&Name> {
        self.fader.animation(self.library()).map(|animation| animation.name())
    }

    /// The same, if it is at the end that it runs towards at this speed.
    pub fn finished(&self, speed: f64) -> Option<&Name> {
        let mut playhead =
            *self.fader.playhead().filter(|playhead| playhead.looping == lissom::Looping::Once)?;
        playhead.rate *= speed.signum();
        let animation = self.fader.animation(self.library())?;
        playhead.has_finished(animation, &self.parameters).then(|| animation.name())
    }

    /// Carries out the requests, moves on by `elapsed` at `speed`, and samples.
    pub fn advance(
        &mut self,
        requests: &mut Requests,
        (elapsed, speed): (Time, f64),
        root: Option<&Root>,
        outbox: &mut Outbox,
    ) -> RootMotion {
        self.take_settings(requests, outbox);
        let has_begun = self.start(requests, outbox);
        let has_jumped = self.seek(requests);
        if self.fader.playhead().is_none() {
            return RootMotion::default();
        }
        let was_finished = !has_begun && !has_jumped && self.finished(speed).is_some();

        let library = self.asset.library();
        let passed = self.fader.advance(library, &self.parameters, elapsed.scaled(speed));
        let motion = root.map(|root| passed.root_motion(root)).unwrap_or_default();
        outbox.news.extend(passed.sounds().map(|cue| News::Sound(cue.sound.clone())));
        outbox.news.extend(passed.map(|event| News::Event(event.name.into(), event.time)));
        outbox.news.extend(self.finished(speed).filter(|_| !was_finished).cloned().map(News::Finished));

        let pose = self.pose.get_or_insert_with(|| library.rest_pose());
        self.fader.sample(library, &self.parameters, pose);
        root.into_iter().for_each(|root| pose.pin(root));
        motion
    }

    fn take_settings(&mut self, requests: &mut Requests, outbox: &mut Outbox) {
        for setting in &mut requests.settings {
            let Some(wanted) = setting.wanted.take() else { continue };
            let (name, library) = (&setting.parameter, self.asset.library());
            match self.parameters.set(name, wanted).map_err(|error| error.cause) {
                Ok(()) => setting.value = Some(wanted),
                Err(lissom::Cause::UnknownParameter(_)) => {
                    setting.value = Some(wanted);
                    outbox.warn(Problem::MissingParameter(name.clone()), library);
                }
                Err(_) => outbox.warn(Problem::BadValue(name.clone()), library),
            }
        }
    }

    /// Whether the animation asked for has only now become the current one.
    fn start(&mut self, requests: &mut Requests, outbox: &mut Outbox) -> bool {
        let (Some(name), Some(Request { fade, playhead })) = (&requests.animation, requests.start) else {
            return false;
        };
        let library = self.asset.library();
        let Ok(animation) = library.animation(name) else {
            outbox.warn(Problem::MissingAnimation(name.clone()), library);
            return false;
        };
        let is_change = self.current() != Some(name);
        self.fader.play_from(animation, fade, playhead);
        // With every slot taken, the request waits.
        let has_started = self.current() == Some(name);
        if let Some(own) = self.fader.playhead_mut().filter(|_| has_started) {
            // One that ended and is still fading out would otherwise come back stuck on its last frame.
            if is_change && own.has_finished(animation, &self.parameters) {
                *own = playhead;
            }
            (own.looping, own.rate) = (playhead.looping, playhead.rate);
            requests.start = None;
        }
        is_change && has_started
    }

    fn seek(&mut self, requests: &mut Requests) -> bool {
        let Some(own) = self.fader.playhead_mut().filter(|_| requests.start.is_none()) else { return false };
        let Some(time) = requests.seek.take() else { return false };
        // A new playhead, so that an event at that very time fires, as it does when an animation starts.
        let mut playhead = Playhead::new(own.looping);
        playhead.rate = own.rate;
        playhead.seek(time);
        *own = playhead;
        true
    }
}
