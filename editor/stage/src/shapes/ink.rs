//! Triangles for filled and stroked lines.

use glam::{Quat, Vec2, Vec3};
use lissom::Cap;
use lissom_formats::mesh::{Mesh, Vertex};
use lyon_tessellation::path::Path;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers, math,
};

use super::line::Measured;
use crate::Bounds;

/// How far a rounded cap or join may be from true, as a share of the stroke's thickness.
const ROUNDNESS: f32 = 0.004;

/// How a line is inked. The fields are those of [`lissom::Shape::Arrow`].
#[derive(Clone, Copy)]
pub struct Pen {
    pub thickness: f32,
    pub cap: Cap,
    pub dash: [f32; 2],
    pub draw: f32,
    pub erase: f32,
    pub head: f32,
}

/// The plane that a line is inked in. Lines are scaled to about one unit, where the tessellator is at its best,
/// and keep their distance from the plane as an attribute.
struct Sheet {
    rotation: Quat,
    center: Vec3,
    scale: f32,
}

/// Whether `line` leaves every plane of one z, so that its stroke turns to face the viewer.
pub fn is_spatial(line: &[Vec3]) -> bool {
    line.iter().any(|point| point.z != line[0].z)
}

impl Sheet {
    fn new(line: &[Vec3], normal: Vec3, thickness: f32) -> Option<Self> {
        let bounds: Bounds = line.iter().copied().collect();
        let scale = bounds.size().length().max(thickness);
        let normal = if is_spatial(line) { normal.normalize_or(Vec3::Z) } else { Vec3::Z };
        let sheet =
            Self { rotation: Quat::from_rotation_arc(Vec3::Z, normal), center: bounds.center(), scale };
        (scale.is_normal() && line.iter().all(|point| point.is_finite())).then_some(sheet)
    }

    fn path(&self, lines: &[Vec<Vec3>]) -> Path {
        let mut builder = Path::builder_with_attributes(1);
        for line in lines {
            let closed = line.len() > 3 && line.first() == line.last();
            for (index, point) in line[..line.len() - usize::from(closed)].iter().enumerate() {
                let Vec3 { x, y, z } = self.rotation.inverse() * (point - self.center) / self.scale;
                let at = math::point(x, y);
                if index == 0 {
                    builder.begin(at, &[z])
                } else {
                    builder.line_to(at, &[z])
                };
            }
            builder.end(closed);
        }
        builder.build()
    }

    fn vertex(&self, at: math::Point, attributes: &[f32]) -> Vertex {
        let offset = self.rotation * Vec2::from(at.to_array()).extend(attributes[0]);
        Vertex::new(self.center + offset * self.scale, Vec3::Z)
    }
}

fn mesh(VertexBuffers { vertices, indices }: VertexBuffers<Vertex, u32>) -> Mesh {
    Mesh { vertices, indices, morphs: Vec::new() }
}

/// Fills a path by the non-zero rule. A path that the tessellator refuses draws nothing.
pub fn fill_path(path: &Path, tolerance: f32, vertex: impl Fn(math::Point, &[f32]) -> Vertex) -> Mesh {
    let mut buffers = VertexBuffers::new();
    let options = FillOptions::tolerance(tolerance).with_fill_rule(FillRule::NonZero);
    let vertex = |mut corner: FillVertex| vertex(corner.position(), corner.interpolated_attributes());
    let filled = FillTessellator::new().tessellate_path(
        path,
        &options,
        &mut BuffersBuilder::new(&mut buffers, vertex),
    );
    filled.map_or_else(|_| Mesh::default(), |()| mesh(buffers))
}

/// The inside of a closed line.
pub fn fill(line: &[Vec3]) -> Mesh {
    let area = line.windows(2).map(|pair| pair[0].cross(pair[1])).sum();
    let Some(sheet) = Sheet::new(line, area, 0.0) else { return Mesh::default() };
    fill_path(&sheet.path(&[line.to_vec()]), 1e-5, |at, attributes| sheet.vertex(at, attributes))
}

/// The stroke of a line. `facing` points at the viewer.
pub fn stroke(line: &[Vec3], pen: Pen, facing: Vec3) -> Mesh {
    let (Some(measured), Some(sheet)) = (Measured::new(line), Sheet::new(line, facing, pen.thickness)) else {
        return Mesh::default();
    };
    let [from, to] = [pen.erase, pen.draw].map(|share| share.clamp(0.0, 1.0) * measured.length());
    let head = pen.head.min(to - from).max(0.0);
    // An arrow that is shorter than its head shrinks as a whole.
    let width = pen.thickness / sheet.scale * if pen.head > 0.0 { head / pen.head } else { 1.0 };
    let (cap, join) = match pen.cap {
        Cap::Round => (LineCap::Round, LineJoin::Round),
        Cap::Butt => (LineCap::Butt, LineJoin::Miter),
        Cap::Square => (LineCap::Square, LineJoin::Miter),
    };
    let mut buffers = VertexBuffers::new();
    if width > 1e-7 {
        let options = StrokeOptions::tolerance(width * ROUNDNESS).with_line_width(width);
        let options = options.with_line_cap(cap).with_line_join(join);
        let options =
            if head > 0.0 && pen.dash[1] <= 0.0 { options.with_end_cap(LineCap::Butt) } else { options };
        let path = sheet.path(&measured.dashes(from, to - head, pen.dash));
        let vertex =
            |mut corner: StrokeVertex| sheet.vertex(corner.position(), corner.interpolated_attributes());
        let mut output = BuffersBuilder::new(&mut buffers, vertex);
        if StrokeTessellator::new().tessellate_path(&path, &options, &mut output).is_err() {
            return Mesh::default();
        }
    }
    if head > 0.0 {
        let (base, tip, normal) = (measured.at(to - head), measured.at(to), sheet.rotation * Vec3::Z);
        let side = normal.cross(tip - base).normalize_or_zero() * (head * 0.45).max(width * sheet.scale);
        buffers.indices.extend([0, 1, 2].map(|corner| buffers.vertices.len() as u32 + corner));
        buffers.vertices.extend([base - side, tip, base + side].map(|corner| Vertex::new(corner, Vec3::Z)));
    }
    mesh(buffers)
}
