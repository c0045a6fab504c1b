//! The files that a document refers to. Each is read once, and one that cannot be read is stood in for.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use image::RgbaImage;
use lissom::{Name, Shape};
use lissom_formats::{Document, Error, did_you_mean_file};

use crate::model::{Model, ModelImage, decode};
use crate::shapes::{Files, Font};

/// Inter, the typeface of text shapes that name no other.
pub const REGULAR_FONT: &[u8] = include_bytes!("../fonts/Inter-Regular.otf");
/// Its heavier weight.
pub const BOLD_FONT: &[u8] = include_bytes!("../fonts/Inter-SemiBold.otf");

/// In a warning of those that a font lacks.
const MOST_LETTERS: usize = 20;

/// Marks where an image is missing.
static CHECKS: LazyLock<Arc<RgbaImage>> = LazyLock::new(|| {
    let check = |x: u32, y: u32| {
        if (x / 16 + y / 16).is_multiple_of(2) { [200, 200, 208, 255] } else { [190, 110, 180, 255] }
    };
    Arc::new(RgbaImage::from_fn(128, 128, |x, y| check(x, y).into()))
});

/// A file that is not there or cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Missing {
    pub link: Link,
    pub path: PathBuf,
    pub cause: String,
}

/// How a document refers to a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    /// An index into the document's models.
    Model(usize),
    /// An image that a model names.
    Texture { model: usize, name: Name },
    /// The `file` of image shapes.
    Image(Name),
    /// The `file` of text shapes.
    Font(Name),
}

impl Link {
    /// The extensions of the files that can be read for it, in lower case.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Model(_) => &["glb", "gltf", "fbx"],
            Self::Texture { .. } | Self::Image(_) => &["png", "jpg", "jpeg"],
            Self::Font(_) => &["ttf", "otf", "ttc"],
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Model(_) => "model",
            Self::Texture { .. } => "texture",
            Self::Image(_) => "image",
            Self::Font(_) => "font",
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: the {} is not drawn: {}", self.path.display(), self.link.noun(), self.cause)
    }
}

/// What came of reading each file, and when that file had last changed.
#[derive(Clone)]
struct Shelf<T>(HashMap<PathBuf, (Option<SystemTime>, Result<T, String>)>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    lissom_formats::read_file(path).map_err(|error| error.cause)
}

impl<T> Shelf<T> {
    fn get(
        &mut self,
        path: PathBuf,
        load: impl FnOnce(&Path) -> Result<T, String>,
    ) -> Result<&mut T, Missed> {
        let absent = |path: &Path| Error::new("there is no such file").hinting(did_you_mean_file(path)).cause;
        let load =
            |path: &PathBuf| (modified(path), if path.is_file() { load(path) } else { Err(absent(path)) });
        let (_, loaded) = self.0.entry(path.clone()).or_insert_with_key(load);
        loaded.as_mut().map_err(|cause| Missed(path, cause.clone()))
    }

    fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path) || !path.is_file()
    }

    fn drop_changed(&mut self) -> bool {
        self.0.extract_if(|path, (then, _)| modified(path) != *then).count() > 0
    }
}

struct Missed(PathBuf, String);

/// A model with the image for each of its textures.
pub(crate) struct Dressed {
    pub model: Arc<Model>,
    pub images: Vec<Arc<RgbaImage>>,
}

#[derive(Default)]
pub(crate) struct Assets {
    /// Resolves paths.
    document: Document,
    models: Shelf<Arc<Model>>,
    textures: Shelf<Arc<RgbaImage>>,
    /// With premultiplied alpha, so that filtering leaves no dark fringe.
    images: Shelf<Arc<RgbaImage>>,
    fonts: Shelf<Font>,
    built_in: [Option<Font>; 2],
    pub missing: Vec<Missing>,
    pub warnings: Vec<String>,
    /// Whether models are read on another thread, and left out meanwhile.
    pub is_impatient: bool,
    /// Gives back the shelves of models and textures, filled.
    reader: Option<JoinHandle<Shelves>>,
}

type Shelves = (Shelf<Arc<Model>>, Shelf<Arc<RgbaImage>>);

impl Assets {
    /// Reads every file that `document` needs, and notes those that are missing. Gives each of its models.
    pub fn open(&mut self, document: &Document) -> Vec<Option<Dressed>> {
        self.document = document.clone();
        (self.missing, self.warnings) = Default::default();
        for node in document.scene.nodes.iter() {
            match &node.shape {
                Some(Shape::Image { file, .. }) => drop(self.image(file)),
                Some(Shape::Text { text, file, bold, .. }) => {
                    let lacking: String =
                        self.font(file, *bold).lacks(text).into_iter().take(MOST_LETTERS).collect();
                    self.warnings.extend((!lacking.is_empty()).then(|| {
                        format!(
                            "text `{}`: its font cannot draw `{lacking}`; give it a font file that can",
                            node.name
                        )
                    }));
                }
                _ => {}
            }
        }
        self.models()
    }

    pub fn is_reading(&self) -> bool {
        self.reader.is_some()
    }

    /// Takes what the other thread has read, and tells whether it has finished.
    pub fn take_arrivals(&mut self) -> bool {
        let Some(reader) = self.reader.take_if(|reader| reader.is_finished()) else { return false };
        (self.models, self.textures) = reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        true
    }

    /// Starts reading the document's models and their textures, unless some are being read already.
    fn read_elsewhere<T>(&mut self) -> Option<T> {
        self.reader.get_or_insert_with(|| {
            let (document, models, textures) =
                (self.document.clone(), self.models.clone(), self.textures.clone());
            thread::spawn(move || {
                let mut assets = Self { document, models, textures, ..Self::default() };
                assets.models();
                (assets.models, assets.textures)
            })
        });
        None
    }

    fn models(&mut self) -> Vec<Option<Dressed>> {
        let document = self.document.clone();
        let used = |index: usize| {
            document
                .scene
                .nodes
                .iter()
                .any(|node| node.origin.is_some_and(|origin| origin.model as usize == index))
        };
        (0..document.models.len()).map(|index| used(index).then(|| self.model(index)).flatten()).collect()
    }

    /// Forgets the files that have changed since they were read, and tells whether there were any.
    pub fn drop_changed(&mut self) -> bool {
        self.models.drop_changed()
            | self.textures.drop_changed()
            | self.images.drop_changed()
            | self.fonts.drop_changed()
    }

    fn model(&mut self, index: usize) -> Option<Dressed> {
        let source = &self.document.models[index];
        let path = self.document.resolve(&source.file);
        if self.is_impatient && !self.models.has(&path) {
            return self.read_elsewhere();
        }
        let model = self.models.get(path.clone(), |path| Model::load(path).map(Arc::new));
        let model = note(&mut self.missing, model, || Link::Model(index))?.clone();
        self.warnings.extend(model.warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
        let mut lacks_textures = false;
        let images = model.images.iter().map(|image| match image {
            ModelImage::Decoded(image) => image.clone(),
            ModelImage::File(file) => {
                let name: Name = file.to_string_lossy().into();
                let relinked = source.textures.iter().find(|(own, _)| *own == name);
                let path = relinked
                    .map_or_else(|| path.with_file_name("").join(file), |(_, to)| self.document.resolve(to));
                if self.is_impatient && !self.textures.has(&path) {
                    lacks_textures = true;
                    return None;
                }
                let image = self.textures.get(path, |path| decode(&read(path)?).map(Arc::new));
                note(&mut self.missing, image, || Link::Texture { model: index, name }).cloned()
            }
        });
        let images = images.map(|image| image.unwrap_or_else(|| CHECKS.clone())).collect();
        if lacks_textures { self.read_elsewhere() } else { Some(Dressed { model, images }) }
    }
}

fn note<T>(missing: &mut Vec<Missing>, result: Result<T, Missed>, link: impl FnOnce() -> Link) -> Option<T> {
    let report = |Missed(path, cause)| {
        let new = Missing { link: link(), path, cause };
        if !missing.contains(&new) {
            missing.push(new);
        }
    };
    result.map_err(report).ok()
}

impl Files for Assets {
    fn font(&mut self, file: &str, bold: bool) -> &mut Font {
        let load = |path: &Path| {
            Font::new(read(path)?).ok_or_else(|| "it is not a TrueType or OpenType file".into())
        };
        let own = (!file.is_empty()).then(|| self.fonts.get(self.document.resolve(file), load));
        own.and_then(|font| note(&mut self.missing, font, || Link::Font(file.into()))).unwrap_or_else(|| {
            let bytes = if bold { BOLD_FONT } else { REGULAR_FONT };
            self.built_in[usize::from(bold)]
                .get_or_insert_with(|| Font::new(bytes.into()).expect("the built-in fonts are valid"))
        })
    }

    fn image(&mut self, file: &str) -> Arc<RgbaImage> {
        let load = |path: &Path| {
            let mut image = decode(&read(path)?)?;
            for pixel in image.pixels_mut().filter(|pixel| pixel[3] < 255) {
                pixel.0 = crate::color::premultiplied_bytes(pixel.0);
            }
            Ok(Arc::new(image))
        };
        let own = (!file.is_empty()).then(|| self.images.get(self.document.resolve(file), load));
        let image = own.and_then(|image| note(&mut self.missing, image, || Link::Image(file.into())));
        image.map_or_else(|| CHECKS.clone(), |image| image.clone())
    }
}
