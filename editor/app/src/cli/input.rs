//! What commands share: opening a file, choosing an animation in it, and reading numbers.

use std::path::{Path, PathBuf};

use lissom::{Animation, Library, Name, Parameters, Time};
use lissom_formats::{Document, Error, Loaded, did_you_mean};

use super::report;

/// Reads a file, and prints its warnings.
pub fn open(file: &Path) -> Result<Loaded, Error> {
    lissom_formats::load_with_warnings(file).inspect(|loaded| report::warnings(&loaded.warnings))
}

/// The same for commands that only play a file, which may then be a baked one, with no document.
pub fn open_to_play(file: &Path) -> Result<(Library, Option<Document>), Error> {
    if lissom_formats::is_baked(file) {
        return Ok((lissom_formats::load_library(file)?, None));
    }
    open(file).map(|loaded| (loaded.library, Some(loaded.document)))
}

/// A file and one of its animations.
#[derive(clap::Args)]
pub struct Subject {
    /// A file in any format that Lissom reads
    pub file: PathBuf,
    /// The animation's name, or else its index from 0 [default: the first]
    #[arg(long, value_name = "A")]
    pub animation: Option<String>,
    /// Give a blend's parameter a value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, f32)>,
}

impl Subject {
    /// The chosen animation, and the parameters to sample it with.
    pub fn choose<'a>(&self, library: &'a Library) -> Result<(&'a Animation, Parameters), Error> {
        let choose = || {
            let animation = find_animation(library, self.animation.as_deref())?;
            let mut parameters = library.parameters();
            for (name, value) in &self.set {
                let known = animation.parameters().iter().map(|parameter| &parameter.name);
                if !known.clone().any(|own| **own == *name) {
                    let place = format!("animation `{}`", animation.name());
                    return Err(unknown("parameter", name, known).within(place));
                }
                parameters.set(name, *value)?;
            }
            Ok((animation, parameters))
        };
        choose().map_err(|error| error.in_file(&self.file))
    }
}

pub fn find_animation<'a>(library: &'a Library, wanted: Option<&str>) -> Result<&'a Animation, Error> {
    let all = library.animations();
    let Some(wanted) = wanted else {
        return all.first().ok_or_else(|| Error::new("there are no animations"));
    };
    let found = library.animation(wanted).ok().or_else(|| all.get(wanted.parse::<usize>().ok()?));
    found.ok_or_else(|| unknown("animation", wanted, all.iter().map(Animation::name)))
}

pub fn unknown<'a>(what: &str, name: &str, known: impl ExactSizeIterator<Item = &'a Name> + Clone) -> Error {
    const LISTED: usize = 12;
    let listed: Vec<_> = known.clone().take(LISTED).map(|name| format!("`{name}`")).collect();
    let hint = did_you_mean(name, known.clone()).unwrap_or_else(|| match known.len() {
        0 => "it has none".into(),
        1..=LISTED => format!("it has {}", listed.join(", ")),
        count => format!("it has {} and {} more", listed.join(", "), count - LISTED),
    });
    Error::new(format!("there is no {what} `{name}`; {hint}"))
}

/// Parses an argument that is any finite number.
pub fn finite(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| "expected a finite number".into())
}

/// The nearest tick. Animations hold their ends, so a time past the last tick is as good as that tick.
pub fn time(seconds: f64) -> Time {
    lissom_formats::time_from_seconds(seconds).unwrap_or_else(|| Time::from_seconds(seconds))
}

fn setting(text: &str) -> Result<(String, f32), String> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE")?;
    let largest = f64::from(lissom::limits::VALUE);
    Ok((name.into(), finite(value)?.clamp(-largest, largest) as f32))
}

/// Refuses to write what was read from `input` over a model that it draws from, unless that is `input` itself.
pub fn spare_sources(document: &Document, input: &Path, output: &Path) -> Result<(), Error> {
    if document.uses(output) && input.canonicalize().ok() != output.canonicalize().ok() {
        let cause = format!("{} uses that file, so it is not replaced; choose another name", input.display());
        return Err(Error::new(cause).in_file(output));
    }
    Ok(())
}
