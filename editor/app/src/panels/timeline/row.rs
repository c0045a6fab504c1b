//! One row of bars.

use lissom::{Name, Placed, StepKind, Time};
use lissom_model::Plan;

#[derive(Default)]
pub(super) struct Row {
    pub title: Name,
    pub detail: String,
    pub depth: usize,
    pub top: f32,
    pub height: f32,
    /// The group that the row stands for.
    pub group: Option<usize>,
    /// Whether that group's steps have rows of their own, if they can.
    pub is_open: Option<bool>,
    /// Positions in the plan, by start.
    pub bars: Vec<usize>,
    /// For each bar, the latest end up to it, so that those in view can be found by bisection.
    pub reach: Vec<Time>,
}

impl Row {
    /// Sorts the bars, once they are all there.
    pub fn index(&mut self, plan: &Plan) {
        self.bars.sort_by_key(|own| span(&plan.steps[*own]).0);
        let ends = self.bars.iter().map(|own| match &*plan.steps[*own].step.kind {
            // Only its file knows where it ends.
            StepKind::Sound(_) => Time::MAX,
            _ => span(&plan.steps[*own]).1,
        });
        for end in ends {
            self.reach.push(self.reach.last().map_or(end, |latest| end.max(*latest)));
        }
    }
}

/// A step's earlier and later end.
pub(super) fn span(placed: &Placed) -> (Time, Time) {
    (placed.start.min(placed.end), placed.start.max(placed.end))
}
