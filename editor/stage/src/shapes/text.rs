//! Text as triangles, so that it is sharp at any size.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use lissom::Align;
use lissom_formats::mesh::{Mesh, Vertex};
use lyon_tessellation::math::point;
use lyon_tessellation::path::Path;
use lyon_tessellation::path::builder::WithSvg;
use lyon_tessellation::path::path::BuilderImpl;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::ink;

/// In font sizes.
const LINE_HEIGHT: f32 = 1.3;
/// No more of one text are drawn, so that it fits in a GPU buffer.
const MAX_GLYPHS: usize = 20_000;

/// A typeface, and the glyphs of it that have been used.
pub struct Font {
    bytes: Arc<Vec<u8>>,
    shaper: harfrust::Font,
    units_per_em: f32,
    cap_height: f32,
    /// In font units.
    glyphs: HashMap<u32, Mesh>,
}

impl Font {
    /// `None` unless `bytes` are a TrueType or OpenType file.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let bytes = Arc::new(bytes);
        let metrics = FontRef::from_index(&bytes, 0).ok()?.metrics(Size::unscaled(), LocationRef::default());
        let units_per_em = f32::from(metrics.units_per_em.max(1));
        let cap_height = metrics.cap_height.map_or(0.7, |height| height / units_per_em);
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        let shaper = harfrust::Font::new(harfrust::font::Blob::from(shared), 0)?;
        Some(Self { bytes, shaper, units_per_em, cap_height, glyphs: HashMap::new() })
    }

    /// `text` at a font size of 1, with the share `typed` of its glyphs. Those shown stay where they will be.
    pub fn mesh(&mut self, text: &str, align: Align, typed: f32) -> Mesh {
        let lines: Vec<_> = text.lines().map(|line| self.lay_out(line, align)).collect();
        let count: usize = lines.iter().map(Vec::len).sum();
        let top = ((lines.len() as f32 - 1.0) * LINE_HEIGHT - self.cap_height) / 2.0;
        let placed = lines.into_iter().enumerate().flat_map(|(row, line)| {
            line.into_iter().map(move |(glyph, at)| (glyph, at + Vec2::Y * (top - row as f32 * LINE_HEIGHT)))
        });
        let mut mesh = Mesh::default();
        for (glyph, at) in placed.take((typed * count as f32).round() as usize).take(MAX_GLYPHS) {
            let (em, first) = (self.units_per_em, mesh.vertices.len() as u32);
            let glyph = self.glyphs.entry(glyph).or_insert_with(|| glyph_mesh(&self.bytes, glyph, em));
            mesh.indices.extend(glyph.indices.iter().map(|index| first + index));
            let place =
                |vertex: &Vertex| Vertex::new(Vec3::from(vertex.position) / em + at.extend(0.0), Vec3::Z);
            mesh.vertices.extend(glyph.vertices.iter().map(place));
        }
        mesh
    }

    /// The letters of `text` that it cannot draw, each once.
    pub fn lacks(&self, text: &str) -> BTreeSet<char> {
        let letters = FontRef::from_index(&self.bytes, 0).map(|font| font.charmap()).unwrap_or_default();
        let mut lacking: BTreeSet<_> =
            text.chars().filter(|letter| !letter.is_control() && letters.map(*letter).is_none()).collect();
        // Shaping puts some together from parts, and hides others.
        let is_stand_in = |(glyph, _): &(u32, Vec2)| *glyph == GlyphId::NOTDEF.to_u32();
        lacking.retain(|letter| self.lay_out(&letter.to_string(), Align::Left).iter().any(is_stand_in));
        lacking
    }

    /// Each glyph of one line and where it goes, with kerning and ligatures.
    fn lay_out(&self, line: &str, align: Align) -> Vec<(u32, Vec2)> {
        let mut buffer = harfrust::Buffer::new();
        buffer.push_str(&line.replace('\t', "    "));
        buffer.guess_segment_properties();
        let shaper = harfrust::ShaperFont::new(&self.shaper);
        if harfrust::shape(&shaper, &mut buffer, harfrust::ShapeOptions::new()).is_err() {
            return Vec::new();
        }
        let width: f32 = buffer.glyph_positions().iter().map(|position| position.x_advance as f32).sum();
        let mut pen = match align {
            Align::Left => 0.0,
            Align::Center => -width / 2.0,
            Align::Right => -width,
        };
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
            let at = Vec2::new(pen + position.x_offset as f32, position.y_offset as f32);
            pen += position.x_advance as f32;
            (info.glyph_id, at / self.units_per_em)
        });
        glyphs.collect()
    }
}

/// Empty for a glyph with no outline, such as a space.
fn glyph_mesh(font: &[u8], glyph: u32, units_per_em: f32) -> Mesh {
    let mut pen = GlyphPen(Path::svg_builder());
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    let outline =
        FontRef::from_index(font, 0).ok().and_then(|font| font.outline_glyphs().get(GlyphId::new(glyph)));
    if outline.and_then(|outline| outline.draw(settings, &mut pen).ok()).is_none() {
        return Mesh::default();
    }
    ink::fill_path(&pen.0.build(), units_per_em / 1500.0, |at, _| Vertex::new([at.x, at.y, 0.0], Vec3::Z))
}

struct GlyphPen(WithSvg<BuilderImpl>);

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(point(x, y));
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(point(x, y));
    }
    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quadratic_bezier_to(point(cx, cy), point(x, y));
    }
    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.cubic_bezier_to(point(ax, ay), point(bx, by), point(x, y));
    }
    fn close(&mut self) {
        self.0.close();
    }
}
