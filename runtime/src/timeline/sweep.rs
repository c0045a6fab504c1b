//! Goes through a timeline in the order of time, so that starts and values are each known when the other needs them.
//!
//! When a spring comes up, all that starts before it has been laid, wherever that stands in the file. So it can be
//! measured, and what follows it joins the queue. One pass is enough unless a negative wait then reaches back past
//! where the sweep has got to. In that case it is repeated with the lengths found, until they stay the same.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use super::agenda::Agenda;
use super::builder::Builder;
use super::drivers::Resolved;
use super::lanes::partition;
use super::laying::Laying;
use crate::inputs::Inputs;
use crate::{Cause, Error, Time};

const MOST_PASSES: usize = 16;

/// Gives every step of `agenda` its times, and returns their spans.
pub(super) fn sweep<'r>(agenda: &mut Agenda<'_>, inputs: &mut Inputs<'r>) -> Result<Builder<'r>, Error> {
    let work = 4 * agenda.schedule.steps.len() as u64;
    inputs.spend(work)?;
    let Resolved { drivers, footprints, routes, .. } = Resolved::new(agenda, inputs)?;
    let (lanes, parts) = partition(&footprints);
    let (mut routes, mut unsettled) = (routes.all, 0);
    for _ in 0..MOST_PASSES {
        let (mut builder, mut queue) = (Builder::new(inputs.rig, &lanes), BinaryHeap::new());
        let (mut reached, mut is_settled) = ((Time::ZERO, 0), true);
        builder.tables.routes = routes;
        agenda.restart();
        loop {
            agenda
                .run(|step, start| queue.extend(drivers[step].is_some().then_some(Reverse((start, step)))))?;
            let Some(Reverse((start, step))) = queue.pop() else { break };
            is_settled &= (start, step) >= reached;
            reached = reached.max((start, step));
            let Some(driver) = &drivers[step] else { continue };
            let laying = Laying { builder: &mut builder, inputs, parts: &parts, step, start: reached.0 };
            let length = laying.lay(driver).map_err(|error| agenda.schedule.locate(step, error))?;
            if !length.map_or(Ok(true), |length| agenda.measure(step, length))? {
                (is_settled, unsettled) = (false, step);
            }
        }
        if is_settled {
            return Ok(builder);
        }
        inputs.spend(work)?;
        routes = builder.tables.routes;
    }
    let cause =
        "its length depends on a step whose start depends on its length; shorten the negative wait after it";
    Err(agenda.schedule.locate(unsettled, Cause::Invalid(cause.into())))
}
