//! The file itself: its JSON, and the buffers and views that accessors point into.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use super::bytes::{Bytes, GLB_SIGNATURE};
use super::json::{Root, Versioned, Whole, find};
use super::{meshopt, uri};
use crate::{Error, Position, disk};

type Lazy = OnceLock<Result<Vec<u8>, Error>>;

/// An open `.gltf` or `.glb` file. Buffers are read when they are first needed.
pub struct Gltf {
    pub(super) root: Root,
    pub(super) folder: PathBuf,
    pub(super) bytes: Bytes,
    json: Range<usize>,
    binary: Option<Range<usize>>,
    buffers: Vec<Lazy>,
    decompressed_views: Vec<Lazy>,
}

impl Gltf {
    /// Opens a file of either kind, whatever its extension.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let open = || Self::new(Bytes::open(path)?, path.parent().unwrap_or(path));
        open().map_err(|error| error.in_file(path))
    }

    /// Opens a file's bytes. Its references are relative to `folder`.
    pub fn from_bytes(bytes: Vec<u8>, folder: &Path) -> Result<Self, Error> {
        Self::new(Bytes::Held(bytes), folder)
    }

    fn new(bytes: Bytes, folder: &Path) -> Result<Self, Error> {
        let is_glb = bytes.word(0) == Some(*GLB_SIGNATURE);
        let (json, binary) = if is_glb { chunks(&bytes)? } else { (0..bytes.len(), None) };
        let text = bytes.get(json.clone())?;
        let root = parse::<Root>(&text).or_else(|error| {
            // Another version's JSON has other shapes, and the version is the better thing to report.
            parse::<Versioned>(&text).map_or(Ok(()), |file| check_version(&file.asset.version))?;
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
        parse(&self.bytes.get(self.json.clone())?)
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

    /// Where a buffer view is in this file, if it is there whole and needs no decoding.
    pub(super) fn plain_view(&self, index: usize) -> Option<Range<usize>> {
        let (view, binary) = (self.root.buffer_views.get(index)?, self.binary.as_ref()?);
        let start = binary.start.checked_add(view.byte_offset.0)?;
        let end = start.checked_add(view.byte_length.0).filter(|end| *end <= binary.end)?;
        let is_inside = view.buffer.0 == 0 && self.root.buffers.first()?.uri.is_none();
        (is_inside && view.extensions.meshopt.is_none() && view.extensions.others.is_empty())
            .then_some(start..end)
    }

    fn span(&self, Whole(index): Whole, Whole(offset): Whole, Whole(length): Whole) -> Result<&[u8], Error> {
        let buffer = match (&find(&self.root.buffers, index, "buffer")?.uri, &self.binary) {
            (Some(uri), _) => force(&self.buffers[index], || self.resource(uri))?,
            (None, Some(binary)) if index == 0 => match &self.bytes {
                Bytes::Held(bytes) => &bytes[binary.clone()],
                on_disk => force(&self.buffers[0], || Ok(on_disk.get(binary.clone())?.into_owned()))?,
            },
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
fn chunks(bytes: &Bytes) -> Result<(Range<usize>, Option<Range<usize>>), Error> {
    /// The two that matter come first, and each of the others costs a look at the disk.
    const MOST_CHUNKS: usize = 100;
    let cut_short = || Error::new(format!("the file is cut short at {} bytes", bytes.len()));
    let number =
        |at: usize| bytes.word(at).map(|word| u32::from_le_bytes(word) as usize).ok_or_else(cut_short);
    let within = |end: usize| if end <= bytes.len() { Ok(end) } else { Err(cut_short()) };
    check_version(&number(4)?.to_string())?;
    let end = within(number(8)?)?;
    let (mut at, mut json, mut binary) = (12, None, None);
    for _ in 0..MOST_CHUNKS {
        if at + 8 > end {
            break;
        }
        let data = at + 8..within((at + 8).saturating_add(number(at)?))?;
        match &bytes.word(at + 4).ok_or_else(cut_short)? {
            b"JSON" => json = json.or(Some(data.clone())),
            b"BIN\0" => binary = binary.or(Some(data.clone())),
            _ => {}
        }
        at = data.end;
    }
    Ok((json.ok_or_else(|| Error::new("the GLB has no JSON chunk"))?, binary))
}
