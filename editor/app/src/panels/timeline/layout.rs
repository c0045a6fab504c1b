//! Which row each step is drawn in.
//!
//! Steps that follow one another share a row for each node that they move. A group has a row of its own, with its
//! steps' rows under it. Labels, events and sounds are lifted out of their groups, since they take no time there.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lissom::{Name, Placed, StepId, StepKind, Time};
use lissom_model::edits::Group;
use lissom_model::{Plan, Session, is_gap, is_mark};

use super::pack::{Frame, pack};
use super::row::Row;
use super::words::{group_detail, subject};
use crate::theme;

const OPEN_GROUP_HEIGHT: f32 = 20.0;
const FOLDED_CASCADE_HEIGHT: f32 = 42.0;
const SOUND_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub(super) struct Layout {
    pub plan: Arc<Plan>,
    /// It stays under the ruler.
    pub labels: Row,
    pub rows: Vec<Row>,
    pub height: f32,
    /// The groups whose steps have rows.
    pub open: HashSet<usize>,
    /// Whether rows are shared, and if so which the open groups take.
    pub frames: Option<Vec<Frame>>,
}

impl Layout {
    /// `toggled` holds the groups that are folded otherwise than by default. With `extent`, which tells where a
    /// bar ends, the rows are packed.
    pub fn new(
        session: &Session,
        toggled: &HashSet<StepId>,
        extent: Option<impl Fn(&Placed) -> Time>,
    ) -> Self {
        let plan = session.plan().clone();
        let mut builder =
            Builder { session, plan: &plan, toggled, rows: Vec::new(), subjects: HashMap::new() };
        builder.sequence(None, 0);
        let mut labels = builder.marks();
        let (mut rows, mut height) = (builder.rows, 0.0);
        let open = rows.iter().filter_map(|row| row.group.filter(|_| row.is_open == Some(true))).collect();
        let frames = extent.map(|extent| {
            let (tracks, frames) = pack(&plan, &rows, extent);
            rows = tracks;
            frames
        });
        for row in &mut rows {
            row.top = height;
            height += row.height;
            row.index(&plan);
        }
        labels.index(&plan);
        Self { plan, labels, rows, height, open, frames }
    }

    /// The first row that reaches below `y`.
    pub fn row_at(&self, y: f32) -> usize {
        self.rows.partition_point(|row| row.top + row.height <= y)
    }

    /// The row that shows a step, or the folded group that hides it.
    pub fn row_of(&self, position: usize) -> Option<usize> {
        let holds = |row: &Row, own| row.group == Some(own) || row.bars.contains(&own);
        self.plan.lineage(position).find_map(|own| self.rows.iter().position(|row| holds(row, own)))
    }

    /// What moves when a step is dragged: itself, or the unseen group that holds labels and sounds to it.
    pub fn carrier(&self, position: usize) -> usize {
        let parent = self.plan.steps[position].parent;
        parent.filter(|group| sole_member(&self.plan, *group) == Some(position)).unwrap_or(position)
    }
}

/// The one step of a parallel group whose others are all pins. Such a group is not shown.
fn sole_member(plan: &Plan, group: usize) -> Option<usize> {
    let StepKind::Parallel(steps) = &*plan.steps[group].step.kind else { return None };
    let mut members = plan.children(Some(group)).filter(|own| !Group::is_pin(plan, *own));
    members.next().filter(|_| steps.len() > 1 && members.next().is_none())
}

struct Builder<'a> {
    session: &'a Session,
    plan: &'a Plan,
    toggled: &'a HashSet<StepId>,
    rows: Vec<Row>,
    /// What each played animation moves.
    subjects: HashMap<Name, Name>,
}

impl Builder<'_> {
    fn push(&mut self, title: Name, depth: usize, bars: Vec<usize>) -> usize {
        self.rows.push(Row { title, depth, height: theme::ROW, bars, ..Row::default() });
        self.rows.len() - 1
    }

    fn subject(&mut self, position: usize) -> Name {
        subject(self.session, &self.plan.steps[position], &mut self.subjects)
    }

    /// A wait goes in the row of the step that it holds back.
    fn sequence(&mut self, group: Option<usize>, depth: usize) {
        let (plan, mut lanes, mut waits, mut last) = (self.plan, HashMap::new(), Vec::new(), None);
        for position in plan.children(group) {
            let position = sole_member(plan, position).unwrap_or(position);
            let row = match &*plan.steps[position].step.kind {
                kind if is_mark(kind) => continue,
                kind if is_gap(kind) => {
                    waits.push(position);
                    continue;
                }
                kind if kind.children().is_some() => self.group(position, depth),
                _ => {
                    let lane = lanes.entry(self.subject(position));
                    let row = *lane.or_insert_with_key(|title| self.push(title.clone(), depth, Vec::new()));
                    self.rows[row].bars.push(position);
                    row
                }
            };
            self.rows[row].bars.append(&mut waits);
            last = Some(row);
        }
        if !waits.is_empty() {
            let row = last.unwrap_or_else(|| self.push("Waits".into(), depth, Vec::new()));
            self.rows[row].bars.append(&mut waits);
        }
    }

    /// Returns the group's own row.
    fn group(&mut self, position: usize, depth: usize) -> usize {
        let (plan, placed) = (self.plan, &self.plan.steps[position]);
        let is_cascade = matches!(*placed.step.kind, StepKind::Cascade(_));
        let is_open = is_cascade == self.toggled.contains(&placed.step.id);
        let title = Group::of(&placed.step.kind).map(|group| format!("{group:?}")).unwrap_or_default();
        let row = self.push(title.into(), depth, vec![position]);
        let own = &mut self.rows[row];
        (own.group, own.is_open, own.detail) =
            (Some(position), Some(is_open), group_detail(&placed.step.kind));
        own.height = match (is_open, is_cascade) {
            (true, _) => OPEN_GROUP_HEIGHT,
            (false, true) => FOLDED_CASCADE_HEIGHT,
            (false, false) => theme::ROW,
        };
        match &*placed.step.kind {
            _ if !is_open => {}
            StepKind::Sequence(_) => self.sequence(Some(position), depth + 1),
            StepKind::Cascade(cascade) if !cascade.nodes.is_empty() => {
                let members: Vec<_> = plan.children(Some(position)).collect();
                for (node, steps) in cascade.nodes.iter().zip(members.chunks(cascade.steps.len().max(1))) {
                    let bars = steps.iter().copied().filter(|own| !is_mark(&plan.steps[*own].step.kind));
                    self.push(node.clone(), depth + 1, bars.collect());
                }
            }
            _ => plan.children(Some(position)).for_each(|member| self.member(member, depth + 1)),
        }
        row
    }

    /// One of the steps that a parallel group or a cascade starts.
    fn member(&mut self, position: usize, depth: usize) {
        let (plan, kind) = (self.plan, &*self.plan.steps[position].step.kind);
        if is_mark(kind) || Group::is_pin(plan, position) {
            return;
        }
        if kind.children().is_none() {
            let title = self.subject(position);
            self.push(title, depth, vec![position]);
        } else if let Some(title) = self.only_subject(position) {
            let bars = plan.children(Some(position)).filter(|own| !is_mark(&plan.steps[*own].step.kind));
            let row = self.push(title, depth, bars.collect());
            self.rows[row].group = Some(position);
        } else {
            self.group(position, depth);
        }
    }

    /// What a sequence moves, if that is one thing and it holds no group. It then fits in one row.
    fn only_subject(&mut self, position: usize) -> Option<Name> {
        let plan = self.plan;
        let StepKind::Sequence(steps) = &*plan.steps[position].step.kind else { return None };
        if steps.iter().any(|step| step.kind.children().is_some()) {
            return None;
        }
        let moves =
            |own: &usize| !is_mark(&plan.steps[*own].step.kind) && !is_gap(&plan.steps[*own].step.kind);
        let mut subjects = plan.children(Some(position)).filter(moves).map(|own| self.subject(own));
        subjects.next().filter(|first| subjects.all(|other| other == *first))
    }

    /// Adds a row for the events and one for each sound file, and returns the labels'.
    fn marks(&mut self) -> Row {
        let mut labels = Row { title: "Labels".into(), height: theme::ROW, ..Row::default() };
        let mut lanes = HashMap::new();
        for (position, placed) in self.plan.steps.iter().enumerate() {
            match &*placed.step.kind {
                StepKind::Label(_) => labels.bars.push(position),
                kind if is_mark(kind) => {
                    let lane = lanes.entry(self.subject(position));
                    let row = *lane.or_insert_with_key(|title| self.push(title.clone(), 0, Vec::new()));
                    self.rows[row].bars.push(position);
                    if matches!(kind, StepKind::Sound(_)) {
                        self.rows[row].height = SOUND_HEIGHT;
                    }
                }
                _ => {}
            }
        }
        labels
    }
}
