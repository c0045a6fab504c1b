//! The document: a scene, and the files that it refers to.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use lissom::{FrameRate, Library, Motion, Name, Scene, Shape, Step, StepKind};

use crate::comments::{Comments, Files};
use crate::sources::{Import, Model};

/// Everything that a Lissom file holds. Cloning is cheap, because the scene shares its structure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The nodes and animations.
    pub scene: Scene,
    /// The grid that editors show and snap to. Sampling does not use it.
    pub frame_rate: FrameRate,
    /// The files that imported nodes are drawn from; [`lissom::Origin::model`] indexes this list.
    pub models: Vec<Model>,
    /// What the editor has imported, so that it can import a revised file again. Nothing else reads it.
    pub imports: Vec<Import>,
    /// What people wrote in the file beside the data.
    pub comments: Comments,
    /// What the paths of models, sounds, pictures and fonts are relative to. It is never saved.
    pub folder: Option<PathBuf>,
}

impl From<Scene> for Document {
    fn from(scene: Scene) -> Self {
        Self { scene, ..Self::default() }
    }
}

impl Document {
    /// A scene imported from the model at `path`.
    #[cfg(feature = "gltf")]
    pub(crate) fn of_model(scene: Scene, frame_rate: FrameRate, path: &Path) -> Self {
        let folder = real_path(path.parent().unwrap_or(path));
        let models = vec![Model::new(reference(path, Some(&folder)))];
        Self { scene, frame_rate, models, folder: Some(folder), ..Self::default() }
    }

    /// Compiles the scene into what a game samples.
    pub fn compile(&self) -> Result<Library, lissom::Error> {
        self.scene.compile()
    }

    /// Moves the comments to where their subjects are now. Saving does this too, but the fewer changes there have
    /// been since, the surer it is.
    pub fn follow_comments(&mut self) {
        let files = self.listed_files();
        self.comments.follow_all(&self.scene, &files);
    }

    pub(crate) fn listed_files(&self) -> Files {
        Files { models: self.models.clone(), imports: self.imports.clone(), folder: self.folder.clone() }
    }

    /// Where the file that a model or a sound names is.
    pub fn resolve(&self, file: &str) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new("")).join(file)
    }

    /// How a model or a sound should name the file at `path`: the inverse of [`resolve`](Self::resolve).
    pub fn reference(&self, path: &Path) -> Name {
        reference(path, self.folder.as_deref())
    }

    /// The same document with its paths relative to `folder`, naming the same files.
    #[must_use]
    pub fn rebased(&self, folder: &Path) -> Self {
        let folder = real_path(folder);
        let mut moved = Self { folder: Some(folder.clone()), ..self.clone() };
        if self.folder.as_deref().is_some_and(|own| real_path(own) == folder) {
            return moved;
        }
        // Comments must know which folder their paths were from.
        moved.comments.follow_all(&self.scene, &self.listed_files());
        let mut rebase = |file: &mut Name| {
            // With a folder, an absolute path is the author's choice. Without one it was the only choice, and
            // there is no telling what a relative path is relative to.
            if Path::new(&**file).is_absolute() == self.folder.is_none() {
                *file = reference(&self.resolve(file), Some(&folder));
            }
        };
        moved.change_files(&mut rebase);
        moved.imports.iter_mut().for_each(|import| rebase(&mut import.file));
        moved
    }

    /// Every model, picture, font and sound that the document names.
    pub fn files(&self) -> BTreeSet<Name> {
        let mut files = BTreeSet::new();
        self.clone().change_files(&mut |file| _ = files.insert(file.clone()));
        files
    }

    /// The canonical paths of those [`files`](Self::files) that exist. Nothing made from the document may replace them.
    pub fn sources(&self) -> BTreeSet<PathBuf> {
        self.files().iter().flat_map(|file| self.resolve(file).canonicalize()).collect()
    }

    /// Whether `path` leads to one of its [`sources`](Self::sources).
    pub fn uses(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.sources().contains(&path))
    }

    /// Lets `change` rewrite each path that [`files`](Self::files) lists, wherever it is named.
    pub fn change_files(&mut self, change: &mut impl FnMut(&mut Name)) {
        for model in &mut self.models {
            change(&mut model.file);
            model.textures.iter_mut().for_each(|(_, file)| change(file));
        }
        let shapes = Arc::make_mut(&mut self.scene.nodes).iter_mut().filter_map(|node| node.shape.as_mut());
        shapes.filter_map(Shape::file_mut).for_each(&mut *change);
        for animation in &mut self.scene.animations {
            if let Motion::Timeline(timeline) = &mut animation.motion {
                change_sound_files(&mut Arc::make_mut(timeline).steps, change);
            }
        }
    }
}

fn change_sound_files(steps: &mut [Step], change: &mut impl FnMut(&mut Name)) {
    for step in steps {
        match step.kind_mut() {
            StepKind::Sound(sound) => change(&mut sound.file),
            other => other.children_mut().into_iter().for_each(|steps| change_sound_files(steps, change)),
        }
    }
}

fn reference(path: &Path, folder: Option<&Path>) -> Name {
    // A link to a file keeps its own name; only the folders on the way are followed.
    let path = path.parent().zip(path.file_name()).map_or(path.into(), |(up, name)| real_path(up).join(name));
    let shares_root = |folder: &PathBuf| folder.components().next() == path.components().next();
    let relative = folder.map(real_path).filter(shares_root).map(|folder| {
        let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b).count();
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        up.chain(path.components().skip(shared)).collect()
    });
    relative.unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into()
}

/// The absolute path without links, as far as it exists; `..` past a link would lead elsewhere.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    dunce::canonicalize(path).unwrap_or_else(|_| match path.parent().zip(path.file_name()) {
        Some((parent, name)) => real_path(parent).join(name),
        None => path.into(),
    })
}
