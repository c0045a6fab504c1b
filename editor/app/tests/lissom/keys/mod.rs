//! The curve editor and the dope sheet, gesture by gesture.

mod channels;
mod crowd;
mod graph;
mod navigation;
mod random;
mod sheet;
mod tools;
mod transform;

use egui::{Modifiers, PointerButton, Pos2, pos2, vec2};
use lissom::{Clip, Key, Node, Scene, Time, Track};
use lissom_editor::axis::Axis;
use lissom_model::keys::CurveId;

use crate::window::Window;

const Y: &str = "ball/translation.y";
const X: &str = "ball/translation.x";
const HOP: [(f64, f32); 4] = [(0.0, 0.0), (1.0, 2.0), (2.0, 0.5), (3.0, 1.0)];

fn track(points: &[(f64, f32)]) -> Track {
    Track::new(points.iter().map(|(time, value)| Key::new(*time, *value)))
}

fn open(clip: Clip) -> Window {
    open_scene(Scene::new([Node::new("ball"), Node::new("box")]).with("hop", clip))
}

/// A window that shows a little more than 0 to 4 s and −1 to 3, with the pointer in the graph.
fn open_scene(scene: Scene) -> Window {
    let mut window = Window::new(scene);
    let view = &mut window.editor().view;
    view.time.axis = Axis { from: -0.5, to: 4.5 };
    (view.keys.values, view.keys.fits_values) = (Axis { from: -1.5, to: 3.5 }, false);
    window.move_to(window.at(4.0, 3.0));
    window
}

fn hop() -> Window {
    open(Clip::new().track(Y, track(&HOP)))
}

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_points(actual: Vec<(f64, f32)>, expected: &[(f64, f32)]) {
    let is_near = |(a, b): (&(f64, f32), &(f64, f32))| a.0 == b.0 && (a.1 - b.1).abs() < 1e-3;
    assert!(
        actual.len() == expected.len() && actual.iter().zip(expected).all(is_near),
        "{actual:?} is not {expected:?}"
    );
}

impl Window {
    fn view(&self) -> &lissom_editor::view::View {
        &self.harness.state().editor.view
    }

    /// Where a time and a height fall in the graph.
    fn at(&self, time: f64, height: f64) -> Pos2 {
        let rect = self.rect("Curve graph");
        pos2(
            self.view().time.axis.across(rect.x_range()).point(time),
            self.view().keys.values.upwards(rect.y_range()).point(height),
        )
    }

    fn edited_clip(&self) -> &Clip {
        self.session().clip().unwrap().1
    }

    fn key(&self, target: &str, index: usize) -> Key {
        self.edited_clip().find(&target.into()).unwrap().keys.get(index).unwrap()
    }

    fn points(&self, target: &str) -> Vec<(f64, f32)> {
        let keys = self.edited_clip().find(&target.into()).unwrap().keys.iter();
        keys.map(|key| (key.time.seconds(), key.value[0])).collect()
    }

    fn curve(&self, target: &str) -> lissom::Curve {
        self.session().compiler().curve("hop", &target.into()).unwrap().clone()
    }

    fn selected(&self, target: &str) -> Vec<usize> {
        self.session()
            .selection()
            .keys
            .curve(&CurveId::new(target, 0))
            .map_or(Vec::new(), |own| own.iter().collect())
    }

    fn tap(&mut self, place: Pos2) {
        self.clicks_at(place, PointerButton::Primary, 1);
    }

    fn tap_key(&mut self, index: usize) {
        self.tap(self.at(HOP[index].0, HOP[index].1.into()));
    }

    fn drag_holding(&mut self, modifiers: Modifiers, from: Pos2, to: Pos2) {
        self.hold(modifiers);
        self.drag(from, to);
        self.hold(Modifiers::NONE);
    }

    /// Selects the keys of the hop at 1 s and 2 s.
    fn select_middle_keys(&mut self) {
        self.drag(self.at(0.7, 3.0), self.at(2.3, -1.0));
    }

    fn said(&self) -> &str {
        self.harness.state().editor.notice.as_ref().map_or("", |notice| &notice.text)
    }
}
