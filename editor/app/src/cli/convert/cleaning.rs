//! What `convert` does to each clip on the way, with the same steps as the editor's commands.

use std::sync::Arc;

use lissom::{Animation, Clip, FrameRate, Library, Motion, NodeId, Scene, Time};
use lissom_formats::reduce::{Reduction, Stray};
use lissom_formats::{Document, Error, Progress};
use lissom_model::blends::likely_root;
use lissom_model::{capture, keys};

use super::{input, report};

#[derive(clap::Args)]
#[command(next_help_heading = "Changes to each clip, made in this order")]
pub struct Cleaning {
    /// Trim off what comes before this time, in seconds
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    from: Option<Time>,
    /// Trim off what comes after this time
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    to: Option<Time>,
    /// Trim further, to the stretch that loops best
    #[arg(long)]
    find_loop: bool,
    /// Smooth every track this many times
    #[arg(long, value_name = "PASSES", value_parser = clap::value_parser!(u32).range(0..=100))]
    smooth: Option<u32>,
    /// Reduce keys, so that nothing strays by more than this distance in the world, in the file's units
    #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_negative_numbers = true)]
    tolerance: Option<f32>,
    /// How far from each joint the tolerance must hold, which bounds its turning [default: 100 tolerances]
    #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_negative_numbers = true, requires = "tolerance")]
    skin: Option<f32>,
    /// Make it end as it starts
    #[arg(long = "loop", value_name = "HOW")]
    looping: Option<Looping>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Looping {
    /// On the same spot
    InPlace,
    /// With its root motion kept
    Travelling,
}

fn seconds(text: &str) -> Result<Time, &'static str> {
    input::finite(text)
        .ok()
        .filter(|time| *time >= 0.0)
        .map(input::time)
        .ok_or("it must be a number, zero or more")
}

fn distance(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|distance: &f32| *distance > 0.0 && distance.is_finite())
        .ok_or("it must be a number above zero")
}

impl Cleaning {
    /// Changes every clip, or `only` if that names one. `library` is the document compiled.
    pub fn apply(&self, document: &mut Document, library: &Library, only: Option<&str>) -> Result<(), Error> {
        let (scene, rate) = (document.scene.clone(), document.frame_rate);
        let only = only.filter(|name| matches!(scene.motion(name), Some(Motion::Clip(_))));
        for (source, animation) in document.scene.animations.iter_mut().zip(library.animations()) {
            if let Motion::Clip(clip) = &mut source.motion
                && only.is_none_or(|only| *source.name == *only)
            {
                let cleaned = self.clean(Arc::make_mut(clip), &scene, library, animation, rate);
                cleaned.map_err(|error| error.within(format!("animation `{}`", source.name)))?;
            }
        }
        Ok(())
    }

    fn clean(
        &self,
        clip: &mut Clip,
        scene: &Scene,
        library: &Library,
        animation: &Animation,
        rate: FrameRate,
    ) -> Result<(), Error> {
        let root = || likely_root(scene, animation, &library.parameters());
        if self.from.is_some() || self.to.is_some() || self.find_loop {
            let (from, to) = self.span(library, animation, root(), rate)?;
            keys::trim(clip, from, to);
            report::say(format_args!(
                "{}: trimmed to {:.3}–{:.3} s",
                animation.name(),
                from.seconds(),
                to.seconds()
            ));
        }
        if let Some(passes) = self.smooth {
            capture::smooth(clip, passes);
        }
        if let Some(tolerance) = self.tolerance {
            let reduction = Reduction { skin: self.skin, ..Reduction::new(tolerance) };
            let reduced = reduction.apply(scene, clip, &Progress::default())?;
            let worst = reduced.worst.map_or(String::new(), |Stray { distance, node, time }| {
                format!("; the worst error is {distance}, at {node}, {:.3} s", time.seconds())
            });
            let (name, before, after) = (animation.name(), reduced.keys_before, reduced.keys_after);
            report::say(format_args!("{name}: {after} of {before} keys{worst}"));
            *clip = reduced.clip;
        }
        if let Some(looping) = self.looping {
            capture::close_loop(clip, scene, root().filter(|_| looping == Looping::Travelling))?;
        }
        Ok(())
    }

    /// What trimming keeps.
    fn span(
        &self,
        library: &Library,
        animation: &Animation,
        root: Option<NodeId>,
        rate: FrameRate,
    ) -> Result<(Time, Time), Error> {
        let length = animation.duration();
        let (from, to) = (self.from.unwrap_or_default(), self.to.map_or(length, |to| to.min(length)));
        if from > to {
            return Err(Error::new(format!("nothing is left from {from} s to {to} s; it lasts {length} s")));
        }
        Ok(if self.find_loop {
            capture::find_cycle(animation, library, root, rate, (from, to))
        } else {
            (from, to)
        })
    }
}
