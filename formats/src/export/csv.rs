//! Sampled channels as CSV: a row for each frame of each animation, and a column for each number that moves.

use std::fmt::Write;

use lissom::{Animation, Channel, NodeId, Property, Target, Time};

use crate::export::{Export, constrained_nodes};
use crate::{Decimal, Error, Warning};

pub fn write(export: &mut Export) -> Result<Vec<u8>, Error> {
    let (rig, constrained) = (export.library.rig(), constrained_nodes(export.document, export.library));
    let is_driven = |channel| export.animations.iter().any(|animation| animation.drives(channel));
    let (mut text, mut columns) = (String::from("animation,frame,time"), Vec::<(NodeId, Channel)>::new());
    for node in rig.nodes() {
        let is_turned =
            constrained[node.index()] || rig.property(node, &Property::Angles).is_some_and(is_driven);
        for (property, channel) in rig.properties(node) {
            if is_driven(channel) || channel.is_rotation() && is_turned {
                let whole = Target::new(rig.name(node).clone(), property);
                for component in 0..channel.width() as u16 {
                    let target =
                        Target { component: (channel.width() > 1).then_some(component), ..whole.clone() };
                    text.extend([",", &cell(&target.to_string())]);
                }
                columns.push((node, channel));
            }
        }
    }
    let (mut pose, width) =
        (export.library.rest_pose(), columns.iter().map(|(_, channel)| channel.width()).sum());
    for (index, animation) in export.animations.iter().enumerate() {
        let (name, frames) = (cell(animation.name()), export.frames(animation, width)?);
        let progress = export.progress.step(index, export.animations.len())?;
        for (frame, &time) in frames.iter().enumerate() {
            progress.step(frame, frames.len())?;
            animation.sample(time, &mut pose);
            _ = write!(text, "\r\n{name},{frame},{time}");
            for (node, channel) in &columns {
                let value =
                    if channel.is_rotation() { pose.rotation(*node).into() } else { pose.get(*channel) };
                value.iter().for_each(|number| _ = write!(text, ",{}", Decimal(*number)));
            }
        }
    }
    let has_events =
        |animation: &Animation| animation.events(-Time::TICK, animation.duration()).next().is_some();
    if export.animations.iter().any(has_events) {
        export.warnings.push(Warning::new("events are left out"));
    }
    Ok((text + "\r\n").into_bytes())
}

/// Text that a spreadsheet will not take for a formula.
fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let text = if is_formula { format!("'{text}") } else { text.into() };
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
