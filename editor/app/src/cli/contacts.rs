//! `lissom contacts`

use std::io::Write;
use std::path::PathBuf;

use lissom::{Name, StepKind};
use lissom_formats::Error;
use lissom_model::contacts::{self, Marking, Query};
use lissom_model::{Refusal, Session};

use super::input::{self, Subject};
use super::json;
use super::report::{self, Failure};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("change").args(["mark", "sound", "bounce"]).multiple(true))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Only this node and the shapes under it, against the others; may be repeated
    #[arg(long, value_name = "NAME")]
    node: Vec<Name>,
    /// A gap that still counts as touching
    #[arg(long, value_name = "DISTANCE", default_value_t = 0.0, value_parser = distance)]
    margin: f32,
    /// Find when feet land, from their heights: those of --node, or else the nodes named like feet
    #[arg(long, conflicts_with_all = ["margin", "bounce", "partings"])]
    footfalls: bool,
    /// First make the timeline's throws, or those of --node, bounce off the shapes
    #[arg(long, requires = "output")]
    bounce: bool,
    /// Write an event at each touch
    #[arg(long, requires = "output")]
    mark: bool,
    /// With --mark, write one at each parting too
    #[arg(long, requires = "mark")]
    partings: bool,
    /// Write a cue for this sound file at each touch
    #[arg(long, value_name = "FILE", requires = "output")]
    sound: Option<PathBuf>,
    /// Where to save the changed document, which may be FILE
    #[arg(long, short, value_name = "OUT", requires = "change")]
    output: Option<PathBuf>,
}

fn distance(text: &str) -> Result<f32, String> {
    let number = input::finite(text)?;
    (0.0..=1e9)
        .contains(&number)
        .then_some(number as f32)
        .ok_or_else(|| "expected a distance of 0 or more".into())
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let Arguments { subject, node, margin, .. } = arguments;
    let loaded = input::open(&subject.file)?;
    if let Some(output) = &arguments.output {
        input::spare_sources(&loaded.document, &subject.file, output)?;
    }
    let (animation, parameters) = subject.choose(&loaded.library)?;
    let name = animation.name();
    let nodes = loaded.document.scene.nodes.iter().map(|own| &own.name);
    if let Some(missing) = node.iter().find(|own| loaded.library.rig().node(own).is_err()) {
        return Err(input::unknown("node", missing, nodes).in_file(&subject.file).into());
    }
    let work = || {
        let mut session = Session::new(loaded.document.clone())?;
        session.select(|selection| selection.open(Some(name.clone())));
        if arguments.bounce {
            bounce(&mut session, node)?;
        }
        let (library, query) = (session.library(), Query { subjects: node.clone(), margin: *margin });
        let animation = library.animation(name)?;
        let found = match arguments.footfalls {
            true => contacts::footfalls(library, animation, &parameters, node)?,
            false => contacts::find((session.scene(), library), animation, &parameters, &query)?,
        };
        let events =
            arguments.mark.then_some(if arguments.partings { Marking::Both } else { Marking::Touches });
        let sounds = arguments.sound.as_ref().map(|path| Marking::Sound(session.document().reference(path)));
        for marking in events.into_iter().chain(sounds) {
            session.edit("Mark contacts", |draft| {
                contacts::mark(draft.motion_mut()?, &found, &marking).map(drop)
            })?;
        }
        Ok::<_, Refusal>((session, found))
    };
    let place = format!("animation `{name}`");
    let (session, found) =
        work().map_err(|why| Error::new(why.to_string()).within(place).in_file(&subject.file))?;
    if let Some(output) = &arguments.output {
        report::warnings(&lissom_formats::export(session.document(), None, output)?);
    }
    json::list(out, 0, found.iter(), |out, contact| {
        let [own, other] = contact.nodes.each_ref().map(|name| json::text(name));
        let kind = if contact.is_touch { "touch" } else { "part" };
        write!(out, r#"{{"time": {}, "kind": "{kind}", "nodes": [{own}, {other}]}}"#, contact.time)
    })?;
    Ok(writeln!(out)?)
}

fn bounce(session: &mut Session, nodes: &[Name]) -> Result<(), Refusal> {
    let is_wanted = |kind: &StepKind| matches!(kind, StepKind::Throw(own) if nodes.is_empty() || nodes.contains(&own.node));
    let plan = session.plan().clone();
    let mut throws: Vec<_> =
        plan.steps.iter().filter(|own| is_wanted(&own.step.kind) && !own.is_muted).collect();
    if throws.is_empty() {
        return Err(Refusal::new("There is no throw to bounce"));
    }
    throws.sort_by_key(|own| own.start);
    throws.into_iter().try_for_each(|own| {
        session.select(|selection| selection.steps = [own.step.id].into());
        session.edit("Bounce", contacts::bounce_off_shapes)
    })
}
