//! `lissom info`

use std::io::{self, Write};
use std::path::PathBuf;

use lissom::{Animation, Library};
use lissom_formats::{Decimal, Document};
use serde_json::{Value, json};

use super::input;
use super::report::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file in any format that Lissom reads
    file: PathBuf,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (library, document) = input::open_to_play(&arguments.file)?;
    if arguments.json {
        writeln!(out, "{:#}", as_json(&library, document.as_ref()))?;
    } else {
        write_table(&library, document.as_ref(), out)?;
    }
    Ok(())
}

fn as_json(library: &Library, document: Option<&Document>) -> Value {
    let describe = |animation: &Animation| {
        let short = |number| Decimal(number).to_string().parse::<f64>().ok();
        let parameters = animation.parameters().iter().map(|each| {
            json!({"name": &*each.name, "default": short(each.default), "min": short(each.min), "max": short(each.max)})
        });
        let labels =
            animation.labels().iter().map(|(name, time)| json!({"name": &**name, "time": time.seconds()}));
        json!({
            "name": &**animation.name(),
            "kind": animation.kind_name(),
            "duration": animation.duration().seconds(),
            "keys": animation.key_count(),
            "bytes": animation.bytes(),
            "parameters": parameters.collect::<Value>(),
            "labels": labels.collect::<Value>(),
        })
    };
    let (rig, name) = (library.rig(), |node| &**library.rig().name(node));
    let nodes = rig.nodes().map(|node| json!({"name": name(node), "parent": rig.parent(node).map(name)}));
    json!({
        "animations": library.animations().iter().map(describe).collect::<Value>(),
        "frame_rate": document.map(|document| document.frame_rate.ratio()),
        "models": document.iter().flat_map(|document| &document.models).map(|model| &*model.file).collect::<Value>(),
        "nodes": nodes.collect::<Value>(),
    })
}

fn write_table(library: &Library, document: Option<&Document>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Nodes:       {}", library.rig().len())?;
    if let Some(document) = document {
        let (frames, seconds) = document.frame_rate.ratio();
        let ratio = if seconds == 1 { String::new() } else { format!("/{seconds}") };
        writeln!(out, "Frame rate:  {frames}{ratio}")?;
        document.models.iter().try_for_each(|model| writeln!(out, "Model:       {}", model.file))?;
    }
    let animations = library.animations();
    writeln!(out, "Animations:  {}", animations.len())?;
    let Some(longest) = animations.iter().map(|animation| animation.name().chars().count()).max() else {
        return Ok(());
    };
    let width = longest.clamp("Name".len(), 60);
    writeln!(out, "\n  #  {:width$}  Kind         Seconds       Keys       Bytes", "Name")?;
    for (index, animation) in animations.iter().enumerate() {
        let (name, kind, seconds) = (animation.name(), animation.kind_name(), animation.duration().seconds());
        let (keys, bytes) = (animation.key_count(), animation.bytes());
        write!(out, "{index:3}  {name:width$}  {kind:8}  {seconds:10.3}  {keys:9}  {bytes:10}")?;
        let parameters: Vec<_> = animation.parameters().iter().map(|parameter| &*parameter.name).collect();
        if !parameters.is_empty() {
            write!(out, "  set by {}", parameters.join(", "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
