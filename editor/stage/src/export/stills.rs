//! PNG sequences and sprite sheets.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::frames::Frames;
use crate::color::straight_bytes;

fn start(path: &Path, [width, height]: [u32; 2]) -> io::Result<png::Writer<File>> {
    let mut encoder = png::Encoder::new(File::create(path)?, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::Fast);
    Ok(encoder.write_header()?)
}

fn straighten(pixels: &mut [[u8; 4]]) {
    for pixel in pixels {
        if let 1..=254 = pixel[3] {
            *pixel = straight_bytes(*pixel);
        }
    }
}

/// Writes each frame to the next of `paths`.
pub fn write_sequence(
    frames: impl Frames,
    size: [u32; 2],
    paths: impl Iterator<Item = PathBuf>,
) -> io::Result<()> {
    for (mut pixels, path) in frames.zip(paths) {
        straighten(&mut pixels);
        let mut writer = start(&path, size)?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
    }
    Ok(())
}

/// Holds only one row of frames at a time. Cells past the last frame are clear.
pub fn write_sheet(
    mut frames: impl Frames,
    [width, height]: [u32; 2],
    [columns, rows]: [u32; 2],
    path: &Path,
) -> io::Result<()> {
    let mut writer = start(path, [width * columns, height * rows])?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let (width, clear) = (width as usize, vec![0; 4 * width as usize]);
    for _ in 0..rows {
        let mut row: Vec<_> = frames.by_ref().take(columns as usize).collect();
        if row.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        row.iter_mut().for_each(|pixels| straighten(pixels));
        for line in 0..height as usize {
            for cell in 0..columns as usize {
                stream.write_all(
                    row.get(cell).map_or(&clear, |pixels| pixels[line * width..][..width].as_flattened()),
                )?;
            }
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
