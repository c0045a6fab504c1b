//! Samplers: each becomes a track with the same keys.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use lissom::{FrameRate, Interpolation, Key, Keys, Tangent, Time, Track};

use super::Gltf;
use super::json::{Sampler, find};
use crate::Error;
use crate::import::{Grid, make_signs_continuous};

pub struct Samplers<'a> {
    gltf: &'a Gltf,
    /// By accessor. A fault is reported if a channel needs them.
    inputs: BTreeMap<usize, Result<Arc<Input>, Error>>,
    grid: Grid,
}

/// Key times, which most channels have in common.
struct Input {
    seconds: Vec<f32>,
    /// On the grid, for keys that are not stepped and for those that are.
    snapped: [OnceLock<Option<Snapped>>; 2],
}

struct Snapped {
    times: Vec<Time>,
    /// Keys with no values, whose times each track shares.
    blank: Keys,
}

impl<'a> Samplers<'a> {
    /// Reads the times of those that will be asked for.
    pub fn new<'b>(gltf: &'a Gltf, wanted: impl Iterator<Item = &'b Sampler>) -> Self {
        let (mut inputs, mut latest_by_count) = (BTreeMap::new(), HashMap::<usize, Arc<Input>>::new());
        // Many exporters write the same times again for each channel.
        let mut share = |seconds: Vec<f32>| match latest_by_count.get(&seconds.len()) {
            Some(latest) if latest.seconds == seconds => latest.clone(),
            _ => {
                let input = Arc::new(Input { seconds, snapped: Default::default() });
                latest_by_count.insert(input.seconds.len(), input.clone());
                input
            }
        };
        for index in wanted.map(|sampler| sampler.input.0) {
            inputs.entry(index).or_insert_with(|| read_times(gltf, index).map(&mut share));
        }
        let grid = Grid::fitting(inputs.values().flatten().flat_map(|input| input.seconds.iter().copied()));
        Self { gltf, inputs, grid }
    }

    pub fn frame_rate(&self) -> FrameRate {
        self.grid.rate()
    }

    pub fn track(&self, sampler: &Sampler, width: usize, is_rotation: bool) -> Result<Track, Error> {
        self.gltf.root.check_readable(&sampler.extensions)?;
        let (interpolation, parts) = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::Hermite, 3),
            Some(other) => return Err(Error::new(format!("there is no interpolation called {other}"))),
        };
        let input = self.inputs[&sampler.input.0].as_ref().map_err(Clone::clone)?;
        let (count, output) = (input.seconds.len(), sampler.output.0);
        let (expected, found) = (count * width * parts, self.gltf.number_count(output)?);
        if expected != found {
            return Err(Error::new(format!(
                "{count} keys need {expected} numbers, but accessor {output} has {found}"
            )));
        }
        let mut numbers = self.gltf.floats(output)?.numbers;
        if is_rotation && interpolation != Interpolation::Hermite {
            make_signs_continuous(&mut numbers);
        }
        let Snapped { times, blank } = self.snapped(input, interpolation == Interpolation::Step)?;
        if interpolation != Interpolation::Hermite {
            return Ok(Track {
                keys: Keys::plain(times, numbers, interpolation, Some(blank)),
                ..Track::default()
            });
        }
        let key = |(time, numbers): (_, &[f32])| {
            let [arriving, value, leaving] = [0, 1, 2].map(|part| &numbers[part * width..][..width]);
            Key::new(time, value).tangent(match arriving == leaving {
                true => Tangent::Slope(leaving.into()),
                false => Tangent::Broken(arriving.into(), leaving.into()),
            })
        };
        Ok(Track::new(times.iter().copied().zip(numbers.chunks(width * parts)).map(key)))
    }

    fn snapped<'b>(&self, input: &'b Input, is_stepped: bool) -> Result<&'b Snapped, Error> {
        let snap = || {
            let times = self.grid.snap(&input.seconds, is_stepped)?;
            Some(Snapped { blank: Keys::plain(&times, [], Interpolation::Linear, None), times })
        };
        (input.snapped[usize::from(is_stepped)].get_or_init(snap).as_ref())
            .ok_or_else(|| Error::new("a key's time is NaN, infinite or too large"))
    }
}

fn read_times(gltf: &Gltf, index: usize) -> Result<Vec<f32>, Error> {
    let accessor = find(&gltf.root.accessors, index, "accessor")?;
    if accessor.buffer_view.is_none() && accessor.sparse.is_none() && accessor.count.0 > 1 {
        let cause = "it holds no key times; they may be in an extension that is not supported";
        return Err(Error::new(cause).within(format!("accessor {index}")));
    }
    Ok(gltf.floats(index)?.numbers)
}
