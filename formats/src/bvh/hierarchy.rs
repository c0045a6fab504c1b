//! The `HIERARCHY` section.

use super::words::Words;
use crate::Error;

#[derive(Default)]
pub struct Skeleton {
    /// Each after its parent.
    pub joints: Vec<Joint>,
    /// Each end site's joint and offset.
    pub ends: Vec<(usize, [f32; 3])>,
    /// The numbers in a frame.
    pub columns: usize,
}

#[derive(Default)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub offset: [f32; 3],
    /// The column for each axis that has one.
    pub position: [Option<usize>; 3],
    pub scale: [Option<usize>; 3],
    /// Each axis and its column, outermost turn first.
    pub rotation: Vec<(usize, usize)>,
}

impl Skeleton {
    /// The keys that a frame comes to.
    pub fn track_count(&self) -> usize {
        let has = |own: &Joint| [own.position != [None; 3], !own.rotation.is_empty(), own.scale != [None; 3]];
        self.joints.iter().flat_map(has).filter(|has| *has).count()
    }
}

/// Reads up to and including the word `MOTION`.
pub fn read(words: &mut Words) -> Result<Skeleton, Error> {
    words.expect("HIERARCHY")?;
    let (mut skeleton, mut open) = (Skeleton::default(), None::<usize>);
    loop {
        match (words.next().to_ascii_uppercase().as_str(), open) {
            ("ROOT", None) | ("JOINT", Some(_)) if skeleton.joints.len() >= lissom::limits::NODES => {
                return Err(words.error(format!("it is past the limit of {} joints", lissom::limits::NODES)));
            }
            ("ROOT", None) | ("JOINT", Some(_)) => {
                let name = words.rest_of_line().into();
                skeleton.joints.push(Joint { name, parent: open, ..Joint::default() });
                open = Some(skeleton.joints.len() - 1);
                words.expect("{")?;
            }
            ("OFFSET", Some(joint)) => skeleton.joints[joint].offset = vector(words)?,
            ("CHANNELS", Some(joint)) => {
                for _ in 0..words.count()? {
                    read_channel(words, &mut skeleton.joints[joint], skeleton.columns)?;
                    skeleton.columns += 1;
                }
            }
            ("END" | "ENDSITE", Some(joint)) => {
                words.rest_of_line();
                words.expect("{").and_then(|()| words.expect("OFFSET"))?;
                skeleton.ends.push((joint, vector(words)?));
                words.expect("}")?;
            }
            ("}", Some(joint)) => open = skeleton.joints[joint].parent,
            ("MOTION", None) if !skeleton.joints.is_empty() => return Ok(skeleton),
            (_, Some(_)) => return Err(words.expected("`OFFSET`, `CHANNELS`, `JOINT`, `End Site` or `}`")),
            (_, None) if skeleton.joints.is_empty() => return Err(words.expected("`ROOT`")),
            (_, None) => return Err(words.expected("`ROOT` or `MOTION`")),
        }
    }
}

fn vector(words: &mut Words) -> Result<[f32; 3], Error> {
    // Adding zero turns −0 into 0, so that defaults are seen to be defaults.
    Ok([words.number()? + 0.0, words.number()? + 0.0, words.number()? + 0.0])
}

fn read_channel(words: &mut Words, joint: &mut Joint, column: usize) -> Result<(), Error> {
    let word = words.next().to_ascii_lowercase();
    let channel = word.split_at_checked(1).and_then(|(axis, kind)| Some(("xyz".find(axis)?, kind)));
    let is_new = match channel {
        Some((axis, "position")) => joint.position[axis].replace(column).is_none(),
        Some((axis, "scale")) => joint.scale[axis].replace(column).is_none(),
        Some((axis, "rotation")) => {
            // An axis may come twice, as in Z, X, Z.
            joint.rotation.push((axis, column));
            joint.rotation.len() <= 3
        }
        _ => return Err(words.expected("a channel such as `Xposition` or `Zrotation`")),
    };
    if is_new { Ok(()) } else { Err(words.error(format!("joint `{}` has this channel already", joint.name))) }
}
