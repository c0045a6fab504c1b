//! The CPU time of one frame of the whole window, tessellation included, with few keys open and with many.
//!
//! Run it with `cargo bench -p lissom-editor --bench frames`. It needs no display and draws no stage.

use std::hint::black_box;

use cpu_time::ThreadTime;
use eframe::App as _;
use egui::{
    Context, Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Rect, TouchPhase, pos2,
    vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use lissom::{Clip, Key, Node, Scene, Time, Track};
use lissom_editor::view::Region;
use lissom_editor::{App, theme};
use lissom_model::Session;
use lissom_model::keys::{CurveId, KeySelection, OpenTrack};

const SIZE: egui::Vec2 = vec2(1440.0, 900.0);
const FRAMES: u32 = 240;

/// So many tracks of so many keys.
type Size = (u32, u32);
const CASES: [(&str, Size, Size); 5] = [
    ("translation.y", (1, 1000), (1, 1_000_000)),
    ("rotation", (1, 1000), (1, 1_000_000)),
    ("translation.y", (100, 10), (100, 10_000)),
    ("translation.y", (250, 4), (250, 4000)),
    ("translation.y", (1, 1000), (1000, 1000)),
];

/// Tracks of smooth motion with a little noise, keyed on every frame as a capture is.
fn session(property: &str, tracks: u32, keys: u32) -> Session {
    let mut random = fastrand::Rng::with_seed(1);
    let clip = (0..tracks).fold(Clip::new(), |clip, track| {
        let key = |frame: u32| {
            let value = (frame as f32 * 0.05 + track as f32).sin() + random.f32() * 0.05;
            let time = Time::from_frames(frame.into(), 60);
            match property {
                "rotation" => Key::new(time, glam::Quat::from_rotation_x(value).to_array()),
                _ => Key::new(time, value),
            }
        };
        clip.track(format!("node {track}/{property}"), Track::new((0..keys).map(key)))
    });
    let nodes = (0..tracks).map(|track| Node::new(format!("node {track}")));
    Session::new(Scene::new(nodes).with("take", clip).into()).expect("the scene compiles")
}

/// Where the canvas lies. Asking takes the accessibility tree, which the measured window does not build.
fn canvas() -> Rect {
    let mut harness = Harness::builder()
        .with_size(SIZE)
        .build_eframe(|context| App::new(context, session("opacity", 1, 2)));
    harness.run_steps(4);
    harness.get_by_label("Curve graph").rect()
}

struct Window {
    context: Context,
    app: App,
    canvas: Rect,
    frames: u32,
}

impl Window {
    fn new(session: Session, tab: Region, canvas: Rect) -> Self {
        let context = Context::default();
        let mut app = App::new(&eframe::CreationContext::_new_kittest(context.clone()), session);
        app.editor.view.tab = tab;
        let mut window = Self { context, app, canvas, frames: 0 };
        (0..8).for_each(|_| window.frame(None));
        window
    }

    fn frame(&mut self, event: Option<Event>) {
        self.frames += 1;
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, SIZE)),
            time: Some(f64::from(self.frames) / 60.0),
            events: event.into_iter().collect(),
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
        output.textures_delta.clear();
        black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
    }

    /// The mean milliseconds of frames that each bring one event.
    fn measure(&mut self, event: impl Fn(u32) -> Event) -> f64 {
        let start = ThreadTime::now();
        (0..FRAMES).for_each(|frame| self.frame(Some(event(frame))));
        start.elapsed().as_secs_f64() * 1e3 / f64::from(FRAMES)
    }

    fn drag(&mut self, pos: Pos2, by: egui::Vec2) -> f64 {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(Some(Event::PointerMoved(pos)));
        self.frame(Some(button(true)));
        let cost = self.measure(|frame| Event::PointerMoved(pos + by * (0.1 + frame as f32 / FRAMES as f32)));
        self.frame(Some(button(false)));
        cost
    }

    fn scrub(&mut self) -> f64 {
        let cost = self.drag(self.canvas.left_top() + vec2(100.0, -12.0), vec2(800.0, 0.0));
        assert!(self.app.editor.session.time() > Time::ZERO, "the ruler was missed");
        cost
    }

    /// A notch a frame: twenty in and twenty out, again and again.
    fn zoom(&mut self) -> f64 {
        self.frame(Some(Event::PointerMoved(self.canvas.center())));
        self.measure(|frame| Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: vec2(0.0, if frame / 20 % 2 == 0 { 1.0 } else { -1.0 }),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Wheel,
            modifiers: Modifiers::COMMAND,
        })
    }

    fn drag_key(&mut self) -> f64 {
        let editor = &mut self.app.editor;
        let (clip, view) = (editor.session.clip().expect("the clip is open").1, &editor.view);
        let open = OpenTrack::new(clip, &clip.tracks[0].0, view.keys.rotations()).expect("it has the track");
        let index = open.track.keys.len() / 2;
        let (time, value) = open.track.keys.time(index).zip(open.value(index)).expect("it has the key");
        let y = match view.tab {
            Region::Curves => view.keys.values.upwards(self.canvas.y_range()).point(value[0].into()),
            _ => self.canvas.top() + 3.5 * theme::ROW,
        };
        let place = pos2(view.time.axis.across(self.canvas.x_range()).x(time), y);
        editor.session.select(|selection| {
            selection.keys = KeySelection::of(&CurveId::new(open.target, 0), index..index + 1)
        });
        let cost = self.drag(place, vec2(200.0, if y < self.canvas.center().y { 60.0 } else { -60.0 }));
        assert_eq!(self.app.editor.session.history().undo_name(), Some("Move keys"), "the key was missed");
        cost
    }
}

fn main() {
    let canvas = canvas();
    println!(
        "| Panel | Tracks × keys | Work | 1,000 keys, ms | 1,000,000 keys, ms | Ratio |\n|---|---|---|---|---|---|"
    );
    let mut history = Vec::new();
    for tab in [Region::Curves, Region::DopeSheet] {
        for (property, few, many) in CASES {
            let shape = format!("{property}, {} × {} and {} × {}", few.0, few.1, many.0, many.1);
            let [(few, _), (many, bytes)] = [few, many].map(|(tracks, keys)| {
                let mut window = Window::new(session(property, tracks, keys), tab, canvas);
                (
                    [window.scrub(), window.zoom(), window.drag_key()],
                    window.app.editor.session.history().bytes(),
                )
            });
            for (work, (few, many)) in ["scrub", "zoom", "drag"].into_iter().zip(few.into_iter().zip(many)) {
                println!("| {} | {shape} | {work} | {few:.2} | {many:.2} | {:.2} |", tab.title(), many / few);
            }
            history.push(format!(
                "{}, {shape}: the drag added {} KB to history",
                tab.title(),
                bytes.div_ceil(1000)
            ));
        }
    }
    println!("\n{}", history.join("\n"));
}
