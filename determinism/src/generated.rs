//! A frozen scene too large to write out: a skeleton of several SIMD blocks, clips with keys on a shared grid and
//! off it, which compile to different layouts, and every named ease.

use lissom::{Blend, Clip, Ease, Interpolation, Key, Node, Scene, Time, Timeline, Track, Tween, Value};

const JOINTS: usize = 37;

/// A generator of its own, since a library's sequence may change with its version.
struct Dice(u32);

impl Dice {
    /// From −1 to 1, exactly representable.
    fn number(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 / (1 << 23) as f32 - 1.0
    }

    fn numbers<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| self.number())
    }

    /// A random walk over about two seconds. `jitter` is in frames.
    fn track<const N: usize>(&mut self, interpolation: Interpolation, jitter: f64) -> Track {
        let mut value = self.numbers::<N>();
        Track::new((0..20).map(|frame| {
            value = value.map(|number| number + 0.3 * self.number());
            let frame = f64::from(frame) + jitter * f64::from(self.number().abs());
            Key::new(Time::from_seconds(frame / 10.0), Value::from(value)).interpolation(interpolation)
        }))
    }

    fn clip(&mut self, interpolation: Interpolation, jitter: f64) -> Clip {
        (0..JOINTS).fold(Clip::new(), |clip, joint| {
            let clip = clip.track(format!("j{joint}/rotation"), self.track::<4>(interpolation, jitter));
            match joint % 5 {
                0 => clip.track(format!("j{joint}/translation"), self.track::<3>(interpolation, jitter)),
                3 => clip.track(format!("j{joint}/scale.y"), self.track::<1>(interpolation, jitter)),
                _ => clip,
            }
        })
    }
}

pub fn scene() -> Scene {
    let mut dice = Dice(1);
    let joint = |index: usize| Node {
        parent: index.checked_sub(1).map(|before| format!("j{}", before * 2 / 3).into()),
        translation: dice.numbers(),
        rotation: dice.numbers(),
        blend_from_rest: index % 7 == 3,
        ..Node::new(format!("j{index}"))
    };
    let nodes: Vec<_> = (0..JOINTS).map(joint).collect();
    let tween = |(ease, index): (Ease, usize)| {
        Tween::by(format!("j{}/translation", index % JOINTS), [1.0, -2.0, 0.3], 1.3).ease(ease)
    };
    let eases = Ease::all_named().zip(0..).map(tween).fold(Timeline::new(), Timeline::then);
    Scene::new(nodes)
        .with("dense", dice.clip(Interpolation::Linear, 0.0))
        .with("cubic", dice.clip(Interpolation::Hermite, 0.0))
        .with("jittered", dice.clip(Interpolation::Linear, 0.9))
        .with("jittered cubic", dice.clip(Interpolation::Hermite, 0.9))
        .with("mix", Blend::mix([("dense", 0.2), ("cubic", 0.5), ("jittered", 0.2), ("jittered cubic", 0.1)]))
        .with("eases", Timeline::new().parallel(eases))
}
