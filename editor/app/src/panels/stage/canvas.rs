//! The rendered picture. It is drawn again only when something in it has changed.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;
use egui::{Align2, Painter, Rect, TextureId, pos2};
use glam::{Vec3, Vec4};
use lissom::{NodeId, Pose, Time, World};
use lissom_stage::{Gpu, Grid, Picture, Posed, Renderer, Scenery, Setting, View};

use super::screen::tint;
use super::sight::{self, Played, Sight};
use crate::stage_options::StageOptions;
use crate::theme;

/// Ghosts on each side of the playhead, and the seconds between them.
const GHOSTS: i32 = 3;
const GHOST_STEP: f64 = 1.0 / 15.0;

pub struct Canvas {
    state: Option<RenderState>,
    renderer: Option<Renderer>,
    shown: Option<(wgpu::TextureView, TextureId)>,
    drawn: Option<(Drawn, Pose)>,
    /// What is on show, for picking.
    pub picture: Picture,
}

/// All that the picture depends on, besides the pose.
#[derive(PartialEq)]
struct Drawn {
    played: Played,
    /// Only ghosts depend on it.
    time: Option<Time>,
    selected: Vec<NodeId>,
    options: StageOptions,
    view: View,
    setting: Setting,
    pixels: [u32; 2],
}

impl Canvas {
    pub fn new(state: Option<RenderState>) -> Self {
        Self { state, renderer: None, shown: None, drawn: None, picture: Picture::default() }
    }

    /// Makes the next frame draw afresh.
    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    /// `focus` is where the grid is clearest.
    pub fn paint(&mut self, painter: &Painter, sight: &Sight, scenery: &mut Scenery, focus: Vec3) {
        let (session, rect) = (sight.session, sight.screen.rect);
        let now = Drawn {
            played: Played::of(session),
            time: sight.options.ghosts.then(|| session.time()),
            selected: sight.selected.clone(),
            options: sight.options,
            view: sight.screen.view,
            setting: setting(sight, focus),
            pixels: [rect.width(), rect.height()]
                .map(|side| (side * painter.pixels_per_point()).round() as u32),
        };
        if self.drawn.as_ref().is_none_or(|(drawn, pose)| *drawn != now || pose != sight.posed.pose) {
            self.picture = compose(sight, scenery);
            self.render(&now);
            self.drawn = Some((now, sight.posed.pose.clone()));
        }
        match self.shown {
            Some((_, id)) => {
                _ = painter.image(
                    id,
                    rect,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    theme::UNTINTED,
                )
            }
            None => {
                painter.rect_filled(rect, 0.0, theme::BACKGROUND);
                let notice = "The stage needs a graphics driver, and none could be started";
                painter.text(rect.center(), Align2::CENTER_CENTER, notice, theme::body(), theme::TEXT_FAINT);
            }
        }
    }

    fn render(&mut self, drawn: &Drawn) {
        let Some(RenderState { device, queue, renderer: window, .. }) = &self.state else { return };
        let renderer = self
            .renderer
            .get_or_insert_with(|| Renderer::new(&Gpu { device: device.clone(), queue: queue.clone() }));
        let texture = renderer.draw(&self.picture, &drawn.view, &drawn.setting, drawn.pixels);
        let filter = wgpu::FilterMode::Linear;
        match &mut self.shown {
            Some((shown, _)) if shown == texture => {}
            Some((shown, id)) => {
                window.write().update_egui_texture_from_wgpu_texture(device, texture, filter, *id);
                *shown = texture.clone();
            }
            None => {
                self.shown =
                    Some((texture.clone(), window.write().register_native_texture(device, texture, filter)))
            }
        }
    }
}

fn setting(sight: &Sight, focus: Vec3) -> Setting {
    let Sight { ground, options, .. } = *sight;
    if let Some((camera, _)) = sight.output {
        return Setting {
            sky: [camera.background.with_w(1.0); 2],
            grid: None,
            ground,
            shadow: camera.shadow,
        };
    }
    let upright = sight.screen.view.forward() == Vec3::NEG_Z;
    let grid =
        Grid { color: tint(theme::STAGE_GRID).with_w(if upright { 0.2 } else { 0.34 }), focus, upright };
    Setting { sky: theme::STAGE_SKY.map(tint), grid: options.grid.then_some(grid), ground, shadow: 1.0 }
}

fn compose(sight: &Sight, scenery: &mut Scenery) -> Picture {
    let (posed, facing) = (sight.posed, -sight.screen.view.forward());
    let mut picture = scenery.picture(posed, facing, |_| true);
    let mut is_selected = vec![false; posed.pose.rig().len()];
    sight.selected.iter().for_each(|node| is_selected[node.index()] = true);
    picture.outline(|node| is_selected[node], tint(theme::ACCENT).truncate(), 1.7);
    let bone_color = |node: NodeId| match is_selected[node.index()] {
        true => Some(theme::ACCENT),
        false => (sight.options.bones || scenery.is_bare()).then_some(theme::BONE),
    };
    scenery.skeleton().draw(&mut picture, posed, true, |node| Some(tint(bone_color(node)?).truncate()));
    if sight.options.ghosts {
        picture.add_ghosts(ghosts(sight, scenery, facing));
    }
    picture
}

/// Of the selection and all that it moves, or of everything when nothing is selected. Faintest first.
fn ghosts(sight: &Sight, scenery: &mut Scenery, facing: Vec3) -> Vec<(Picture, Vec4)> {
    let session = sight.session;
    let mut wanted = sight::carried_by(sight.posed.pose, &sight.selected);
    for (mesh, mut joints) in scenery.meshes() {
        wanted[mesh.index()] |= joints.any(|joint| wanted[joint.index()]);
    }
    let wanted = |node: NodeId| sight.selected.is_empty() || wanted[node.index()];
    let (mut pose, mut world) = (session.library().rest_pose(), World::default());
    let ghost = |step: i32| {
        let time = session.time() + Time::from_seconds(GHOST_STEP * f64::from(step));
        (Time::ZERO..=session.duration()).contains(&time).then(|| {
            session.sample(time, &mut pose);
            let posed = Posed::update(&pose, &mut world);
            let mut picture = scenery.picture(posed, facing, wanted);
            if scenery.is_bare() {
                scenery.skeleton().draw(&mut picture, posed, false, |node| wanted(node).then_some(Vec3::ONE));
            }
            let color = if step < 0 { theme::PAST } else { theme::FUTURE };
            (picture, tint(color).with_w(0.42 - 0.1 * step.abs() as f32))
        })
    };
    (1..=GHOSTS).rev().flat_map(|step| [-step, step]).filter_map(ghost).collect()
}
