//! GIF. Each frame holds only the pixels that changed, in a palette of its own.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use color_quant::NeuQuant;
use lissom::FrameRate;

use super::frames::Frames;

/// The commonest colours are kept exactly, so that backgrounds and flat shapes neither flicker nor leave trails.
const EXACT_COLORS: usize = 63;
const LEARNT_COLORS: usize = 192;
/// Stands for a pixel that has not changed.
const UNCHANGED: u8 = 255;

pub fn write(frames: impl Frames, [width, height]: [u32; 2], rate: FrameRate, path: &Path) -> io::Result<()> {
    let file = BufWriter::new(File::create(path)?);
    let mut encoder = gif::Encoder::new(file, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut last = vec![[0; 4]; (width * height) as usize];
    // Delays are whole hundredths of a second. Rounding each frame's start keeps the total true.
    let start = |frame| (rate.time(frame).seconds() * 100.0).round();
    for (index, pixels) in (0..).zip(frames) {
        let delay = (start(index + 1) - start(index)) as u16;
        encoder
            .write_frame(&gif::Frame { delay, ..difference(&last, &pixels, width as usize) })
            .map_err(io::Error::other)?;
        last = pixels;
    }
    encoder.into_inner().map_err(io::Error::other)?.flush()
}

fn difference(last: &[[u8; 4]], next: &[[u8; 4]], width: usize) -> gif::Frame<'static> {
    let rows = last.chunks(width).zip(next.chunks(width)).enumerate().filter(|(_, (old, new))| old != new);
    let changed = rows
        .flat_map(|(y, (old, new))| (0..width).filter(|&x| old[x] != new[x]).map(move |x| (x, y, new[x])));
    let changed: Vec<_> = changed.collect();
    let span = |of: fn(&(usize, usize, [u8; 4])) -> usize| {
        let first = changed.iter().map(of).min().unwrap_or(0);
        (first, changed.iter().map(of).max().unwrap_or(0) + 1 - first)
    };
    let ((left, width), (top, height)) = (span(|pixel| pixel.0), span(|pixel| pixel.1));
    let (palette, indices) = palette(changed.iter().map(|pixel| pixel.2));
    let mut buffer = vec![UNCHANGED; width * height];
    for (x, y, color) in changed {
        buffer[(y - top) * width + x - left] = indices[&color];
    }
    let [left, top, width, height] = [left, top, width, height].map(|length| length as u16);
    let (palette, transparent) = (Some(palette), Some(UNCHANGED));
    gif::Frame {
        left,
        top,
        width,
        height,
        palette,
        transparent,
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// 256 colours as red, green and blue, and the index to use for each of `pixels`.
fn palette(pixels: impl Iterator<Item = [u8; 4]>) -> (Vec<u8>, HashMap<[u8; 4], u8>) {
    let mut counts = HashMap::<_, usize>::new();
    pixels.for_each(|color| *counts.entry(color).or_default() += 1);
    let mut colors: Vec<_> = counts.into_iter().collect();
    colors.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));
    let (exact, rest) =
        colors.split_at(if colors.len() > usize::from(UNCHANGED) { EXACT_COLORS } else { colors.len() });
    let mut palette: Vec<_> = exact.iter().flat_map(|(color, _)| &color[..3]).copied().collect();
    let mut indices: HashMap<_, _> =
        exact.iter().zip(0..).map(|((color, _), index)| (*color, index)).collect();
    if !rest.is_empty() {
        // The network needs some thousands of samples to settle, however few pixels changed.
        let weighted = rest.iter().flat_map(|&(color, count)| std::iter::repeat_n(color, count.isqrt()));
        let samples: Vec<_> = weighted.clone().cycle().take(weighted.count().max(8000)).collect();
        let network =
            NeuQuant::new((samples.len() / 16000).clamp(1, 30) as i32, LEARNT_COLORS, samples.as_flattened());
        palette.extend(network.color_map_rgb());
        indices
            .extend(rest.iter().map(|(color, _)| (*color, (EXACT_COLORS + network.index_of(color)) as u8)));
    }
    palette.resize(3 * 256, 0);
    (palette, indices)
}
