//! Lines over the picture: cameras, the frames of selected flat shapes, and the output frame.

use egui::{Painter, Pos2, Rect, Shape, Stroke, StrokeKind};
use glam::Vec2;
use lissom::NodeId;
use lissom_stage::{Lens, Picture, Scenery};

use super::screen::to_egui;
use super::sight::Sight;
use crate::theme;

/// The depth of a perspective camera's pyramid on the screen.
const CAMERA_SIZE: f32 = 46.0;

/// The lines that stand for each camera that is not being looked through.
pub fn cameras(sight: &Sight, scenery: &Scenery, pixels: [u32; 2]) -> Vec<(NodeId, Vec<Pos2>)> {
    let size = glam::UVec2::from(pixels).as_vec2();
    let cameras = scenery.cameras(sight.posed, size).filter(|_| sight.output.is_none());
    let lines = cameras.filter_map(|(node, camera)| {
        let view = camera.view;
        let depth = CAMERA_SIZE * sight.screen.view.unit_at(view.eye);
        let [a, b, c, d] =
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| view.unproject(corner * size, depth));
        let line = match view.lens {
            Lens::Perspective { .. } => vec![a, b, c, d, a, view.eye, b, view.eye, c, view.eye, d],
            Lens::Orthographic { .. } => vec![a, b, c, d, a],
        };
        Some((node, sight.screen.places(line)?))
    });
    lines.collect()
}

pub fn paint(painter: &Painter, sight: &Sight, picture: &Picture, cameras: &[(NodeId, Vec<Pos2>)]) {
    if let Some((camera, _)) = sight.output {
        let (all, frame) = (
            sight.screen.rect,
            Rect::from_center_size(sight.screen.rect.center(), to_egui(camera.view.size)),
        );
        let outside = [
            all.with_max_y(frame.top()),
            all.with_min_y(frame.bottom()),
            frame.with_min_x(all.left()).with_max_x(frame.left()),
            frame.with_max_x(all.right()).with_min_x(frame.right()),
        ];
        painter
            .extend(outside.map(|part| Shape::rect_filled(part, 0.0, theme::OUTSIDE.gamma_multiply(0.72))));
        painter.rect_stroke(frame, 0.0, Stroke::new(1.0, theme::HOVER), StrokeKind::Outside);
    }
    for (node, line) in cameras {
        let stroke =
            Stroke::new(1.0, if sight.selected.contains(node) { theme::ACCENT } else { theme::TEXT_FAINT });
        painter.extend(line.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], stroke)));
    }
    let selected: std::collections::HashSet<_> = sight.selected.iter().map(|node| node.index()).collect();
    let frames = picture.flat_frames(|node| selected.contains(&node)).into_iter();
    let stroke = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6));
    painter
        .extend(frames.filter_map(|corners| Some(Shape::closed_line(sight.screen.places(corners)?, stroke))));
}
