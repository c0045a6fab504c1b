//! The stage: the pose at the playhead, drawn by `lissom-stage`, with handles and marks painted over it.

mod arc;
mod canvas;
mod gizmo;
mod hand;
mod job;
mod marks;
mod paths;
mod points;
mod screen;
mod sight;
mod tools;
mod viewpoint;

use egui::accesskit::Role;
use egui::emath::GuiRounding;
use egui::{Event, Sense, Ui, WidgetInfo};
use lissom_model::edits;
use lissom_stage::{Lens, Scenery};

use self::canvas::Canvas;
use self::hand::{Hand, Reachable};
use self::job::Job;
use self::paths::Paths;
use self::sight::Sight;
use self::viewpoint::Viewpoint;
use crate::menus;
use crate::panel::{Cx, Panel};
use crate::theme;
use crate::view::Region;

const CONTEXT_MENU: &[&str] = &[
    "stage.frame",
    "stage.frame_all",
    "stage.place_camera",
    "-",
    "key.nodes",
    "node.duplicate",
    "node.delete",
    "-",
    "stage.grid",
];

pub struct Stage {
    scenery: Scenery,
    viewpoint: Viewpoint,
    canvas: Canvas,
    paths: Paths,
    hand: Hand,
    job: Option<Job>,
    /// The document that the scenery was made for.
    opened: u64,
}

impl Stage {
    pub fn new(context: &eframe::CreationContext) -> Self {
        Self {
            scenery: Scenery::impatient(),
            viewpoint: Viewpoint::default(),
            canvas: Canvas::new(context.wgpu_render_state.clone()),
            paths: Paths::default(),
            hand: Hand::default(),
            job: None,
            opened: 0,
        }
    }

    fn follow_document(&mut self, ui: &Ui, cx: &Cx) {
        if std::mem::replace(&mut self.opened, cx.view.opened) != cx.view.opened {
            self.scenery = Scenery::impatient();
        }
        // Models and images are changed in other programs, so coming back is the time to look.
        if ui.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.scenery.look_for_changed_files();
        }
        if self.scenery.bind(cx.session.document(), cx.session.library()) {
            self.canvas.invalidate();
        }
    }

    fn show_notes(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if let Some(settings) = cx.view.export.request.take() {
            self.job = Some(Job::start(cx, settings));
        }
        self.job.take_if(|job| !job.show(ui, cx));
        cx.view.export.is_running = self.job.is_some();
        tools::show_files(ui, cx, &self.scenery);
    }

    /// Makes the render's camera, or a new one, see what the stage does.
    fn place_camera(&self, cx: &mut Cx, sight: &Sight) {
        let view = sight.screen.view;
        let node = self
            .scenery
            .camera(sight.posed, view.size)
            .map(|(node, _)| sight.posed.pose.rig().name(node).clone());
        let lens = match view.lens {
            Lens::Perspective { spread, .. } => {
                edits::CameraLens::Fov((2.0 * (spread / 2.0).atan()).to_degrees().round())
            }
            Lens::Orthographic { height } => edits::CameraLens::Height(height),
        };
        cx.edit("Place camera", move |draft| edits::place_camera(draft, node, view.eye, view.rotation, lens));
        cx.view.stage.output = true;
    }
}

impl Panel for Stage {
    fn region(&self) -> Region {
        Region::Stage
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        // The tools float over the stage, but must not hide any of the output frame.
        let (panel, top) = (ui.max_rect(), if cx.view.stage.output { tools::HEIGHT } else { 0.0 });
        let rect = panel.with_min_y(panel.top() + top).round_to_pixels(ui.pixels_per_point());
        if rect.width() < 1.0 || rect.height() < 1.0 {
            return;
        }
        ui.painter().rect_filled(panel.with_max_y(rect.top()), 0.0, theme::PANEL);
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, Region::Stage.title()));
        self.follow_document(ui, cx);
        self.viewpoint.steer(ui, cx, &mut self.scenery, &response, self.hand.is_holding());
        let sight = self.viewpoint.sight(cx, &mut self.scenery, rect);

        self.canvas.paint(ui.painter(), &sight, &mut self.scenery, self.viewpoint.focus());
        let (scenery, picture) = (&self.scenery, &self.canvas.picture);
        let cameras = marks::cameras(&sight, scenery, cx.view.export.size);
        marks::paint(ui.painter(), &sight, picture, &cameras);
        self.paths.update(&sight);
        self.hand.show(
            ui,
            cx,
            &response,
            &Reachable { sight: &sight, scenery, picture, paths: &self.paths, cameras: &cameras },
        );
        if sight.options.arrows {
            paths::paint_arrows(ui.painter(), &sight);
        }

        if cx.asked("stage.place_camera") {
            self.place_camera(cx, &sight);
        }
        tools::show(ui, cx, panel);
        self.show_notes(&mut tools::notes(ui, rect), cx);
        menus::context_menu(&response, |ui| cx.menu_items(ui, CONTEXT_MENU));
    }
}
