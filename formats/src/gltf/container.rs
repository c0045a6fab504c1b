//! The file itself: its JSON, and the buffers and views that accessors point into.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use super::json::{Root, Versioned, Whole, find};
use super::{meshopt, uri};
use crate::{Error, Position, disk};

type Lazy = OnceLock<Result<Vec<u8>, Error>>;

/// An open `.gltf` or `.glb` file. Buffers are read when they are first needed.
pub struct Gltf {
    pub(super) root: Root,
    pub(super) folder: PathBuf,
    bytes: Vec<u8>,
    json: Range<usize>,
    binary: Option<Range<usize>>,
    buffers: Vec<Lazy>,
    decompressed_views: Vec<Lazy>,
}

impl Gltf {
    /// Opens a file of either kind, whatever its extension.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let open = || Self::from_bytes(disk::read(path)?, path.parent().unwrap_or(path));
        open().map_err(|error| error.in_file(path))
    }

    /// Opens a file's bytes. Its references are relative to `folder`.
    pub fn from_bytes(bytes: Vec<u8>, folder: &Path) -> Result<Self, Error> {
        let (json, binary) =
            if bytes.starts_with(b"glTF") { chunks(&bytes)? } else { (0..bytes.len(), None) };
        let root = parse::<Root>(&bytes[json.clone()]).or_else(|error| {
            // Another version's JSON has other shapes, and the version is the better thing to report.
            parse::<Versioned>(&bytes[json.clone()])
                .map_or(Ok(()), |file| check_version(&file.asset.version))?;
            Err(error)
        })?;
        check_version(
            &root.asset.as_ref().ok_or_else(|| Error::new("it is not glTF: it has no `asset`"))?.version,
        )?;
        meshopt::check_size(&root.buffer_views)?;
        let lazy = |count| std::iter::repeat_with(OnceLock::new).take(count).collect();
        let (buffers, decompressed_views) = (lazy(root.buffers.len()), lazy(root.buffer_views.len()));
        Ok(Self { root, folder: folder.into(), bytes, json, binary, buffers, decompressed_views })
    }

    /// The file's JSON as any type, such as `serde_json::Value` or a struct of the parts that are wanted.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        parse(&self.bytes[self.json.clone()])
    }

    /// The bytes that a buffer's or an image's `uri` names: inline data, or a local file.
    pub fn resource(&self, uri: &str) -> Result<Vec<u8>, Error> {
        uri::read(uri, &self.folder)
    }

    /// Each buffer that is a file of its own: its index, and its path from this file's folder.
    pub fn buffer_files(&self) -> Vec<(usize, String)> {
        let buffers = self.root.buffers.iter().enumerate();
        buffers.filter_map(|(index, buffer)| Some((index, uri::local_path(buffer.uri.as_ref()?)?))).collect()
    }

    /// Gives one of the [`buffer_files`](Self::buffer_files), or the reason it is missing, in place of the disk.
    pub fn supply_buffer(&mut self, index: usize, bytes: Result<Vec<u8>, Error>) {
        self.buffers[index] = bytes.into();
    }

    /// The bytes of a buffer view, decompressed.
    pub fn view(&self, index: usize) -> Result<&[u8], Error> {
        let view = find(&self.root.buffer_views, index, "buffer view")?;
        let bytes = || {
            self.root.check_readable(&view.extensions.others)?;
            let Some(packed) = &view.extensions.meshopt else {
                return self.span(view.buffer, view.byte_offset, view.byte_length);
            };
            force(&self.decompressed_views[index], || {
                meshopt::decode(packed, self.span(packed.buffer, packed.byte_offset, packed.byte_length)?)
            })
        };
        bytes().map_err(|error| error.within(format!("buffer view {index}")))
    }

    fn span(&self, Whole(index): Whole, Whole(offset): Whole, Whole(length): Whole) -> Result<&[u8], Error> {
        let buffer = match (&find(&self.root.buffers, index, "buffer")?.uri, &self.binary) {
            (Some(uri), _) => force(&self.buffers[index], || self.resource(uri))?,
            (None, Some(binary)) if index == 0 => &self.bytes[binary.clone()],
            (None, _) => return Err(Error::new(format!("buffer {index} has no data"))),
        };
        buffer.get(offset..offset.saturating_add(length)).ok_or_else(|| {
            Error::new(format!(
                "it reaches past the {} bytes of buffer {index}; is that cut short?",
                buffer.len()
            ))
        })
    }
}

fn force(lazy: &Lazy, read: impl FnOnce() -> Result<Vec<u8>, Error>) -> Result<&[u8], Error> {
    lazy.get_or_init(read).as_deref().map_err(Clone::clone)
}

fn check_version(version: &str) -> Result<(), Error> {
    match version.split('.').next() {
        Some("2") => Ok(()),
        _ => Err(Error::new(format!("it is glTF version {version}, and only version 2 is read"))),
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    // Some exporters pad a GLB's JSON with zeros instead of spaces.
    serde_json::from_str(disk::text(json)?.trim_end_matches('\0')).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
        Error {
            position: Some(Position { line, column: column.max(1) }),
            ..Error::new(format!("bad JSON: {cause}"))
        }
    })
}

/// Where a GLB's JSON and binary chunks are.
fn chunks(bytes: &[u8]) -> Result<(Range<usize>, Option<Range<usize>>), Error> {
    let cut_short = || Error::new(format!("the file is cut short at {} bytes", bytes.len()));
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, Error>(u32::from_le_bytes(*word) as usize)
    };
    check_version(&word(4)?.to_string())?;
    let end = Some(word(8)?).filter(|end| *end <= bytes.len()).ok_or_else(cut_short)?;
    let (mut at, mut json, mut binary) = (12, None, None);
    while at + 8 <= end {
        let data = at + 8..(at + 8).saturating_add(word(at)?);
        bytes.get(data.clone()).ok_or_else(cut_short)?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(data.clone())),
            b"BIN\0" => binary = binary.or(Some(data.clone())),
            _ => {}
        }
        at = data.end;
    }
    Ok((json.ok_or_else(|| Error::new("the GLB has no JSON chunk"))?, binary))
}
