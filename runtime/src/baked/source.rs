//! Nodes, timelines and blends as bytes. They are small, so they are stored as authored and compiled on loading.

use alloc::vec::Vec;

use crate::codec::{Codec, Damaged, Reader, codec_enums, codec_structs, codec_via, ensure, write_list};
use crate::source::*;
use crate::{Ease, EaseShape};

codec_structs! {
    Node {
        name, parent, translation, rotation, angles, scale, color, opacity, weights, shape, properties, reach, aim,
        blend_from_rest, origin,
    }
    Reach { target, pole, weight }
    Aim { target, forward, up, weight }
    Origin { model, node }
    Target { node, property, component }
    Timeline { steps }
    Step { id, muted, kind }
    Tween { target, from, goal, over, ease }
    Sound { file, from, to, gain, fade_in, fade_out }
    Play { animation, on, speed, repeat, ping_pong, from, to, skip, over, fade, set, tweens }
    ParameterTween { parameter, to, at, over, ease }
    Cascade { every, order, ease, nodes, steps }
    Throw { node, launch, gravity, drag, bounces, restitution, friction }
    Spring { target, to, frequency, damping }
    Float { node, level, frequency, damping }
    Wiggle { target, amount, over, frequency, octaves, seed, fade_in, fade_out }
    Follow { node, path, over, ease, from, to, face, up }
    MixInput { animation, weight }
    SpacePoint { animation, at }
    Layer { animation, weight, mask, mode }
}

codec_enums! {
    StepKind {
        0 => Tween(tween), 1 => Wait(length), 2 => Until(time), 3 => Label(name), 4 => Event(name), 5 => Sound(sound),
        6 => Play(play), 7 => Sequence(steps), 8 => Parallel(steps), 9 => Cascade(cascade), 10 => Throw(throw),
        11 => Spring(spring), 12 => Float(float), 13 => Wiggle(wiggle), 14 => Follow(follow),
    }
    Launch { 0 => Velocity { velocity, over, floor }, 1 => Timed { to, over }, 2 => Peaked { to, peak } }
    Goal { 0 => To(value), 1 => By(value) }
    Order { 0 => Forward, 1 => Backward, 2 => Center, 3 => Shuffle(seed) }
    Ease { 0 => Linear, 1 => Hermite(a, b), 2 => Bezier(a, b, c, d), 3 => In(shape), 4 => Out(shape), 5 => InOut(shape) }
    EaseShape {
        0 => Sine, 1 => Quad, 2 => Cubic, 3 => Quart, 4 => Quint, 5 => Expo, 6 => Circ, 7 => Back, 8 => Elastic,
        9 => Bounce,
    }
    Blend { 0 => Mix(inputs), 1 => Space { axes, points }, 2 => Layers { base, layers } }
    LayerMode { 0 => Override, 1 => Add, 2 => AddFrom(name) }
}

codec_via!(Property as Name, |property| property.name().into(), |name| Ok(Self::from(&*name)));
// An editor's ids mean nothing in a file, and would make equal scenes bake to different bytes.
codec_via!(StepId as [u8; 0], |_id| [], |_nothing| Ok(Self::default()));

/// By name, so that shapes can gain fields and kinds without a new version of the format.
impl Codec for Shape {
    fn write(&self, out: &mut Vec<u8>) {
        let fields = self.fields();
        (Name::from(self.name()), fields.len()).write(out);
        for (name, field) in fields {
            Name::from(name).write(out);
            match field {
                Field::Numbers(numbers) => write_list(numbers, out),
                Field::Points(points) => write_list(points, out),
                Field::Text(text) => text.write(out),
                Field::Flag(flag) => flag.write(out),
                Field::Choice(choice) => Name::from(choice).write(out),
            }
        }
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let (name, count): (Name, usize) = input.read()?;
        let mut shape = Self::all().into_iter().find(|shape| *shape.name() == *name).ok_or(Damaged)?;
        for _ in 0..count {
            match shape.field_mut(&input.read::<Name>()?).ok_or(Damaged)? {
                FieldMut::Numbers(numbers) => {
                    let stored: Vec<f32> = input.read()?;
                    ensure(stored.len() == numbers.len())?;
                    numbers.copy_from_slice(&stored);
                }
                FieldMut::Points(points) => *points = input.read()?,
                FieldMut::Text(text) => *text = input.read()?,
                FieldMut::Flag(flag) => *flag = input.read()?,
                FieldMut::Choice(choice) => {
                    let name: Name = input.read()?;
                    choice
                        .choose(choice.options().iter().position(|option| **option == *name).ok_or(Damaged)?);
                }
            }
        }
        Ok(shape)
    }
}
