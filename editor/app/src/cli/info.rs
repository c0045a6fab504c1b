//! `lissom info`

use std::io::{self, Write};
use std::path::PathBuf;

use lissom::Animation;
use lissom_formats::{Decimal, Document, Loaded};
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
    let Loaded { document, library, .. } = input::open(&arguments.file)?;
    if arguments.json {
        writeln!(out, "{:#}", as_json(&document, library.animations()))?;
    } else {
        write_table(&document, library.animations(), out)?;
    }
    Ok(())
}

fn as_json(document: &Document, animations: &[Animation]) -> Value {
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
    let nodes = document
        .scene
        .nodes
        .iter()
        .map(|node| json!({"name": &*node.name, "parent": node.parent.as_deref()}));
    json!({
        "animations": animations.iter().map(describe).collect::<Value>(),
        "frame_rate": document.frame_rate.ratio(),
        "models": document.models.iter().map(|model| &*model.file).collect::<Value>(),
        "nodes": nodes.collect::<Value>(),
    })
}

fn write_table(document: &Document, animations: &[Animation], out: &mut impl Write) -> io::Result<()> {
    let (frames, seconds) = document.frame_rate.ratio();
    let ratio = if seconds == 1 { String::new() } else { format!("/{seconds}") };
    writeln!(out, "Nodes:       {}", document.scene.nodes.len())?;
    writeln!(out, "Frame rate:  {frames}{ratio}")?;
    document.models.iter().try_for_each(|model| writeln!(out, "Model:       {}", model.file))?;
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
