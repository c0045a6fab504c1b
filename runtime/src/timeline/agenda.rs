//! Works out when each step starts. This is the whole of rippling: no step stores its start.
//!
//! Starts spread through the tree as far as lengths are known. A spring's length, and some throws', depends on the
//! values that it inherits, so what follows one waits until it has been [measured](Agenda::measure).

use alloc::vec::Vec;

use super::pacing::Pacing;
use super::schedule::{Placed, Schedule};
use crate::error::Within;
use crate::inputs::{self, Find};
use crate::{Cascade, Cause, Error, Name, Spot, Step, StepKind, Time, Timeline, check, limits};

pub(super) struct Agenda<'a> {
    /// Its times are good once [`run`](Self::run) has reached every step.
    pub schedule: Schedule,
    /// One for each step of the schedule.
    rules: Vec<Rule<'a>>,
    /// Steps whose starts have become known, the next one last.
    ready: Vec<(usize, Time)>,
}

struct Rule<'a> {
    kind: &'a StepKind,
    /// From its group's start. Without one, it starts when the step before it ends.
    offset: Option<Time>,
    length: Length,
    /// The place after its last descendant.
    after: usize,
    /// How many of a group's steps have yet to end.
    open: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Fixed(Time),
    Until(Time),
    Group,
    /// As last measured.
    Measured(Option<Time>),
}

/// Where a list of steps stands in the tree.
#[derive(Clone, Copy, Default)]
struct Setting<'a> {
    parent: Option<usize>,
    /// What `*` stands for, and its place in its cascade.
    member: Option<(usize, &'a Name)>,
}

impl<'a> Agenda<'a> {
    pub fn new(timeline: &'a Timeline, find: Find<'_>) -> Result<Self, Error> {
        let mut agenda = Self { schedule: Schedule::default(), rules: Vec::new(), ready: Vec::new() };
        agenda.list(&timeline.steps, Setting::default(), [Time::ZERO], find)?;
        Ok(agenda)
    }

    pub fn kind(&self, index: usize) -> &'a StepKind {
        self.rules[index].kind
    }

    pub fn needs_values(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.length, Length::Measured(_)))
    }

    /// Steps for which there are no `offsets` follow on.
    fn list(
        &mut self,
        steps: &'a [Step],
        setting: Setting<'a>,
        offsets: impl IntoIterator<Item = Time>,
        find: Find<'_>,
    ) -> Result<(), Error> {
        let mut offsets = offsets.into_iter();
        steps.iter().enumerate().try_for_each(|(index, step)| {
            self.add(step, index, setting, offsets.next(), find).within(|| Spot::Step(index))
        })
    }

    fn add(
        &mut self,
        step: &'a Step,
        index: usize,
        Setting { parent, member }: Setting<'a>,
        offset: Option<Time>,
        find: Find<'_>,
    ) -> Result<(), Error> {
        let (own, group) = (self.rules.len(), parent.map(|parent| &self.schedule.steps[parent]));
        let (depth, is_muted) =
            group.map_or((0, step.muted), |group| (group.depth + 1, group.is_muted || step.muted));
        check::limit(own + 1, limits::STEPS, "steps")?;
        check::limit(depth, limits::STEP_DEPTH, "levels of steps within steps")?;
        self.schedule.steps.push(Placed {
            step: step.clone(),
            parent,
            index,
            depth,
            start: Time::ZERO,
            end: Time::ZERO,
            node: member.map(|(_, node)| node.clone()),
            member: member.map_or(0, |(place, _)| place),
            is_muted,
        });
        self.rules.push(Rule {
            kind: &step.kind,
            offset,
            length: length(&step.kind, find)?,
            after: 0,
            open: 0,
        });
        let inside = Setting { parent: Some(own), member };
        match &*step.kind {
            StepKind::Sequence(steps) => self.list(steps, inside, [Time::ZERO], find)?,
            StepKind::Parallel(steps) => self.list(steps, inside, core::iter::repeat(Time::ZERO), find)?,
            StepKind::Cascade(cascade) => self.cascade(cascade, inside, find)?,
            _ => {}
        }
        self.rules[own].after = self.rules.len();
        Ok(())
    }

    fn cascade(&mut self, cascade: &'a Cascade, inside: Setting<'a>, find: Find<'_>) -> Result<(), Error> {
        check::time(cascade.every.abs()).field("every")?;
        check::ease(cascade.ease).field("ease")?;
        if cascade.steps.is_empty() {
            return Ok(());
        }
        if cascade.nodes.is_empty() {
            return self.list(&cascade.steps, inside, cascade.offsets(), find);
        }
        cascade.nodes.iter().enumerate().zip(cascade.offsets()).try_for_each(|(member, offset)| {
            self.list(&cascade.steps, Setting { member: Some(member), ..inside }, [offset], find)
        })
    }

    /// Begins again from time 0, keeping the lengths that were measured.
    pub fn restart(&mut self) {
        self.schedule.length = Time::ZERO;
        self.ready.extend((!self.rules.is_empty()).then_some((0, Time::ZERO)));
    }

    /// Places every step that can be, and tells `started` of each.
    pub fn run(&mut self, mut started: impl FnMut(usize, Time)) -> Result<(), Error> {
        while let Some((index, start)) = self.ready.pop() {
            if start < Time::ZERO {
                return Err(self.schedule.locate(index, Cause::StartsBeforeZero(start)));
            }
            let placed = &mut self.schedule.steps[index];
            (placed.start, placed.end) = (start, start);
            started(index, start);
            match self.rules[index].length {
                Length::Fixed(length) | Length::Measured(Some(length)) => self.end(index, start + length)?,
                Length::Until(time) => self.end(index, start.max(time))?,
                Length::Group if self.rules[index].after == index + 1 => self.end(index, start)?,
                Length::Group => self.open(index, start),
                Length::Measured(None) => {}
            }
        }
        Ok(())
    }

    /// Gives a step that has started the length that its values come to. Returns whether the schedule agrees.
    pub fn measure(&mut self, index: usize, length: Time) -> Result<bool, Error> {
        let Length::Measured(assumed) = &mut self.rules[index].length else { return Ok(true) };
        match assumed.replace(length) {
            Some(assumed) => Ok(assumed == length),
            None => self.end(index, self.schedule.steps[index].start + length).map(|()| true),
        }
    }

    fn open(&mut self, group: usize, start: Time) {
        let (first, mut child) = (self.ready.len(), group + 1);
        while child < self.rules[group].after {
            self.ready.extend(self.rules[child].offset.map(|offset| (child, start + offset)));
            self.rules[group].open += 1;
            child = self.rules[child].after;
        }
        self.ready[first..].reverse();
    }

    /// Ends a step, and each group around it that was only waiting for that.
    fn end(&mut self, mut index: usize, mut end: Time) -> Result<(), Error> {
        loop {
            check::time(end.max(Time::ZERO)).map_err(|cause| self.schedule.locate(index, cause))?;
            let (steps, next) = (&mut self.schedule.steps, self.rules[index].after);
            steps[index].end = end;
            let parent = steps[index].parent;
            if steps.get(next).is_some_and(|next| next.parent == parent) && self.rules[next].offset.is_none()
            {
                self.ready.push((next, end));
            }
            let Some(group) = parent else {
                self.schedule.length = self.schedule.length.max(end);
                return Ok(());
            };
            steps[group].end = steps[group].end.max(end);
            self.rules[group].open -= 1;
            if self.rules[group].open > 0 {
                return Ok(());
            }
            (index, end) = (group, steps[group].end);
        }
    }
}

fn length(kind: &StepKind, find: Find<'_>) -> Result<Length, Error> {
    let stated = |over: Time| check::time(over).map(|()| Length::Fixed(over)).field("over");
    Ok(match kind {
        StepKind::Label(_) | StepKind::Event(_) | StepKind::Sound(_) => Length::Fixed(Time::ZERO),
        StepKind::Wait(length) => check::time(length.abs()).map(|()| Length::Fixed(*length))?,
        StepKind::Until(time) => check::time(*time).map(|()| Length::Until(*time))?,
        StepKind::Tween(tween) => stated(tween.over)?,
        StepKind::Wiggle(wiggle) => stated(wiggle.over)?,
        StepKind::Follow(follow) => stated(follow.over)?,
        StepKind::Throw(throw) => throw.stated_length().map_or(Ok(Length::Measured(None)), stated)?,
        StepKind::Spring(_) | StepKind::Float(_) => Length::Measured(None),
        StepKind::Play(play) => {
            let animation = inputs::animation(find, &play.animation).field("animation")?;
            Length::Fixed(Pacing::new(play, &animation)?.length.max(play.fade))
        }
        StepKind::Sequence(_) | StepKind::Parallel(_) | StepKind::Cascade(_) => Length::Group,
    })
}
