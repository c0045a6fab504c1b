//! Baked files: a library that loads with no parsing and no work on its keys.
//!
//! A file is a signature, a version, a checksum of the rest, the nodes and the animations. Clips are stored packed;
//! everything else is stored as its `source`. Whatever the bytes, loading gives an error or a library that does not
//! panic: the checksum catches damage, and every index is checked besides.

mod source;

use alloc::sync::Arc;
use alloc::vec::Vec;

use xxhash_rust::xxh64::xxh64;

use crate::clip::{self, PackedClip};
use crate::codec::{Codec, Damaged, Reader, codec_enums, ensure};
use crate::error::Within;
use crate::link::link;
use crate::{
    Animation, AnimationSource, Blend, Cause, Clip, Error, Library, Motion, Name, Node, Packing, Rig, Scene,
    Spot, Timeline, constraints,
};

const SIGNATURE: &[u8; 8] = b"LISSOM\x1a\n";
const VERSION: u32 = 1;

enum Baked {
    Clip(PackedClip),
    Timeline(Arc<Timeline>),
    Blend(Arc<Blend>),
}

codec_enums! {
    Baked { 0 => Clip(clip), 1 => Timeline(timeline), 2 => Blend(blend) }
}

impl From<Damaged> for Error {
    fn from(_: Damaged) -> Self {
        Cause::Damaged.into()
    }
}

impl Scene {
    /// The bytes of a baked file, which [`Library::from_baked`] loads to the bits of
    /// [`compile_with`](Self::compile_with). The same scene gives the same bytes everywhere.
    ///
    /// ```
    /// use lissom::{Clip, Library, Packing, Scene, Time};
    /// let bytes = Scene::default().with("pause", Clip::new().length(2.0)).bake(Packing::Exact)?;
    /// assert_eq!(Library::from_baked(&bytes)?.animation("pause")?.duration(), Time::SECOND * 2);
    /// assert!(Library::from_baked(&bytes[..bytes.len() - 1]).is_err());
    /// # Ok::<(), lissom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it does not compile.
    pub fn bake(&self, packing: Packing) -> Result<Vec<u8>, Error> {
        let mut clips = alloc::vec![Vec::new(); self.animations.len()];
        link(self, Arc::new(constraints::rig(&self.nodes)?), |index, clip, rig| {
            let packed = clip::packed(rig, clip, packing)?;
            packed.write(&mut clips[index]);
            Ok(packed)
        })?;
        let mut content = Vec::new();
        self.nodes.write(&mut content);
        self.animations.len().write(&mut content);
        for (source, clip) in self.animations.iter().zip(clips) {
            source.name.write(&mut content);
            match &source.motion {
                Motion::Clip(_) => content.extend([0].into_iter().chain(clip)),
                Motion::Timeline(timeline) => Baked::Timeline(timeline.clone()).write(&mut content),
                Motion::Blend(blend) => Baked::Blend(blend.clone()).write(&mut content),
            }
        }
        let mut file = SIGNATURE.to_vec();
        (VERSION, xxh64(&content, 0)).write(&mut file);
        file.extend(content);
        Ok(file)
    }
}

impl Library {
    /// Loads what [`Scene::bake`] made.
    ///
    /// # Errors
    /// If the bytes are not a baked file, come from a newer Lissom, or are damaged in any way.
    pub fn from_baked(bytes: &[u8]) -> Result<Self, Error> {
        let (nodes, animations) = open(bytes)?;
        let rig = Arc::new(constraints::rig(&nodes)?);
        let (mut scene, mut clips, placeholder) = (Scene::new(nodes), Vec::new(), Motion::from(Clip::new()));
        for (name, baked) in animations {
            let (motion, clip) = match baked {
                Baked::Clip(clip) => (placeholder.clone(), Some(clip)),
                Baked::Timeline(timeline) => (Motion::Timeline(timeline), None),
                Baked::Blend(blend) => (Motion::Blend(blend), None),
            };
            scene.animations.push(AnimationSource { name, motion });
            clips.push(clip);
        }
        link(&scene, rig, |index, _, rig| {
            Ok(clips[index].take().filter(|clip| clip.fits(rig)).ok_or(Damaged)?)
        })
    }

    /// The same for a file of clips alone. A program that calls only this leaves out the code that compiles timelines
    /// and blends, which matters on the web; [`Pose::blend`](crate::Pose::blend) and crossfades still work.
    ///
    /// # Errors
    /// Also if the file has a timeline or a blend.
    pub fn from_baked_clips(bytes: &[u8]) -> Result<Self, Error> {
        let (nodes, animations) = open(bytes)?;
        let rig = Arc::new(constraints::rig(&nodes)?);
        let load = |(index, (name, baked)): (usize, (Name, Baked))| {
            load_clip(&name, baked, &rig).within(|| Spot::Animation(index, name))
        };
        Self::new(rig.clone(), animations.into_iter().enumerate().map(load).collect::<Result<_, _>>()?)
    }
}

fn load_clip(name: &Name, baked: Baked, rig: &Arc<Rig>) -> Result<Animation, Error> {
    let Baked::Clip(clip) = baked else {
        return Err(Cause::Invalid("only clips can be loaded this way".into()).into());
    };
    ensure(clip.fits(rig))?;
    clip.into_animation(name, rig)
}

type Content = (Vec<Node>, Vec<(Name, Baked)>);

fn open(bytes: &[u8]) -> Result<Content, Error> {
    let rest = bytes
        .strip_prefix(SIGNATURE)
        .ok_or_else(|| Cause::Invalid("this is not a baked Lissom file".into()))?;
    let (header, content) = rest.split_at_checked(size_of::<u32>() + size_of::<u64>()).ok_or(Damaged)?;
    let (version, checksum): (u32, u64) = Reader::new(header).read()?;
    if version > VERSION {
        return Err(Cause::NewerVersion(version, VERSION).into());
    }
    ensure(version == VERSION && checksum == xxh64(content, 0))?;
    let mut input = Reader::new(content);
    let content = input.read()?;
    ensure(input.is_at_end())?;
    Ok(content)
}
