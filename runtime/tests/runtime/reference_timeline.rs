//! The rules for timelines, followed literally: every question walks the whole tree again.

use glam::DVec4;
use lissom::*;

pub struct Reference<'a> {
    pub scene: &'a Scene,
    /// Only its clips and rest pose are used.
    pub library: &'a Library,
}

impl Reference<'_> {
    fn steps(&self, name: &str) -> Option<&[Step]> {
        if let Motion::Timeline(timeline) = self.scene.motion(name)? { Some(&timeline.steps) } else { None }
    }

    pub fn length(&self, name: &str) -> Time {
        self.steps(name).map_or_else(
            || self.library.animation(name).unwrap().duration(),
            |steps| self.run(steps, Time::ZERO, None, &mut Vec::new()),
        )
    }

    /// Lists the steps that are not muted with their starts. With `every` they cascade; without, they follow on.
    fn run(&self, steps: &[Step], start: Time, every: Option<Time>, all: &mut Vec<(Time, StepKind)>) -> Time {
        let (mut next, mut latest) = (start, start);
        for (index, step) in steps.iter().enumerate() {
            let at = every.map_or(next, |every| start + every * index as i64);
            let mut own = vec![(at, (*step.kind).clone())];
            next = match &*step.kind {
                StepKind::Tween(tween) => at + tween.over,
                StepKind::Wait(length) => at + *length,
                StepKind::Until(time) => at.max(*time),
                StepKind::Play(play) => {
                    at + (self.lap(play).1 * play.repeat.into()).scaled(1.0 / play.speed.abs()).max(play.fade)
                }
                StepKind::Sequence(steps) => self.run(steps, at, None, &mut own),
                StepKind::Parallel(steps) => self.run(steps, at, Some(Time::ZERO), &mut own),
                StepKind::Cascade(cascade) => self.run(&cascade.steps, at, Some(cascade.every), &mut own),
                _ => at,
            };
            latest = latest.max(next);
            all.extend(own.into_iter().filter(|_| !step.muted));
        }
        latest
    }

    fn flat(&self, name: &str) -> Option<Vec<(Time, StepKind)>> {
        let mut all = Vec::new();
        self.run(self.steps(name)?, Time::ZERO, None, &mut all);
        Some(all)
    }

    fn lap(&self, play: &Play) -> (Time, Time) {
        let length = self.length(&play.animation);
        (play.from.min(length), play.to.unwrap_or(length).min(length) - play.from.min(length))
    }

    fn is_backwards(play: &Play, lap: i64) -> bool {
        (play.speed < 0.0) != (play.ping_pong && lap % 2 == 1)
    }

    /// The steps that drive `target`, which is one number or a rotation, in the order that they take over.
    fn drivers(&self, name: &str, target: &Target) -> Option<Vec<(Time, StepKind)>> {
        let drives = |name: &str| match self.drivers(name, target) {
            Some(drivers) => !drivers.is_empty(),
            None => self.library.animation(name).unwrap().drives(self.library.rig().channel(target).unwrap()),
        };
        let mut all = self.flat(name)?;
        all.retain(|(_, kind)| match kind {
            StepKind::Tween(tween) => tween.target.overlaps(target),
            StepKind::Play(play) => drives(&play.animation),
            _ => false,
        });
        all.sort_by_key(|(start, _)| *start);
        Some(all)
    }

    pub fn value(&self, name: &str, target: &Target, time: Time) -> DVec4 {
        match self.drivers(name, target) {
            Some(drivers) => self.shown(&drivers, target, time.clamp(Time::ZERO, self.length(name))),
            None => widen(
                &self
                    .library
                    .animation(name)
                    .unwrap()
                    .value(self.library.rig().channel(target).unwrap(), time),
            ),
        }
    }

    fn shown(&self, drivers: &[(Time, StepKind)], target: &Target, time: Time) -> DVec4 {
        let Some(index) = drivers.iter().rposition(|(start, _)| *start <= time) else {
            return widen(&self.library.rest_pose().get(self.library.rig().channel(target).unwrap()));
        };
        let ((start, kind), earlier) = (&drivers[index], &drivers[..index]);
        let is_rotation = target.property == Property::Rotation;
        let mix = |from: DVec4, to: DVec4, share: f64| match is_rotation {
            true => from.lerp(to * from.dot(to).signum(), share).normalize(),
            false => from.lerp(to, share),
        };
        let share = |length: Time| {
            if time >= *start + length { 1.0 } else { (time - *start).seconds() / length.seconds() }
        };
        match kind {
            StepKind::Tween(tween) => {
                let own = |value: &Value| match target.component.filter(|_| tween.target.component.is_none())
                {
                    Some(component) => widen(&value[usize::from(component)].into()),
                    None => widen(value),
                };
                let from = tween.from.as_ref().map_or_else(|| self.shown(earlier, target, *start), own);
                let to = match &tween.goal {
                    Goal::To(to) => own(to),
                    Goal::By(by) if is_rotation => {
                        (glam::DQuat::from_vec4(from) * glam::DQuat::from_vec4(own(by))).into()
                    }
                    Goal::By(by) => from + own(by),
                };
                mix(from, to, tween.ease.at(share(tween.over) as f32).into())
            }
            StepKind::Play(play) => {
                let (from, lap) = self.lap(play);
                let run = (time - *start).scaled(play.speed.abs()).min(lap * play.repeat.into());
                let count = run.ticks().checked_div(lap.ticks()).unwrap_or(0).min(i64::from(play.repeat) - 1);
                let along = run - lap * count;
                let own = self.value(
                    &play.animation,
                    target,
                    from + if Self::is_backwards(play, count) { lap - along } else { along },
                );
                if share(play.fade) < 1.0 {
                    mix(self.shown(earlier, target, time), own, share(play.fade))
                } else {
                    own
                }
            }
            _ => unreachable!(),
        }
    }

    /// Every event, in the order of playing forwards.
    pub fn events(&self, name: &str) -> Vec<(Time, String)> {
        let mut events = Vec::new();
        if let Some(Motion::Clip(clip)) = self.scene.motion(name) {
            events.extend(clip.events.iter().map(|event| (event.time, event.name.to_string())));
        }
        for (start, kind) in self.flat(name).unwrap_or_default() {
            match kind {
                StepKind::Event(name) => events.push((start, name.to_string())),
                StepKind::Play(play) => {
                    let (from, lap) = self.lap(&play);
                    for count in 0..if lap == Time::ZERO { 1 } else { play.repeat.into() } {
                        let mut own = self.events(&play.animation);
                        own.retain(|(time, _)| (from..=from + lap).contains(time));
                        own.iter_mut().for_each(|(time, _)| *time -= from);
                        if Self::is_backwards(&play, count) {
                            own = own.into_iter().rev().map(|(time, name)| (lap - time, name)).collect();
                        }
                        own.retain(|(along, _)| !(play.ping_pong && count > 0 && *along == Time::ZERO));
                        events.extend(own.into_iter().map(|(along, name)| {
                            (start + (lap * count + along).scaled(1.0 / play.speed.abs()), name)
                        }));
                    }
                }
                _ => {}
            }
        }
        events.sort_by_key(|(time, _)| *time);
        events
    }
}

pub fn widen(value: &Value) -> DVec4 {
    glam::Vec4::from(value.to_array::<4>()).into()
}
