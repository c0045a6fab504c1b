//! From bytes in memory to a library.

use std::hint::black_box;

use lissom::{Library, Packing};
use lissom_formats::{Document, from_ron, to_ron};

use crate::Result;
use crate::clip::BenchClip;
use crate::race::{race, runner};
use crate::report::Row;

pub fn measure(clip: &BenchClip) -> Result<Vec<Row>> {
    let models = lissom_formats::load(&clip.path)?.models;
    let document = Document { scene: clip.copies(1), models, ..Document::default() };
    let (text, baked) = (to_ron(&document), document.scene.bake(Packing::Exact)?);
    from_ron(&text)?;
    Library::from_baked(&baked)?;
    // Reading RON compiles it once, to check it.
    let runners = vec![
        runner(|_| drop(black_box(Library::from_baked(&baked)))),
        runner(|_| drop(black_box(from_ron(&text)))),
    ];
    let times = race(runners, false);
    Ok(vec![Row::new(&clip.name, "load baked", "own RON", times[0], times[1])])
}
