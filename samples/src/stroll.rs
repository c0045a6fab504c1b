//! Steer the figure. A blend picks its gait and mood, root motion moves it, and footfall events leave prints.

use std::collections::VecDeque;

use lissom::{Crossfader, Error, Library, Matrix, NodeId, Parameters, Pose, Root, RootMotion, World};

use crate::STEP;

const FOOTPRINTS: usize = 40;
/// In radians a second.
const TURN_RATE: f32 = 2.2;

/// What the player asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// In metres a second: 1.1 is a walk and 3 is a run.
    pub speed: f32,
    /// From −1 for right to 1 for left.
    pub turn: f32,
    /// From −1 to 1.
    pub happiness: f32,
    /// From 0 to 1.
    pub energy: f32,
    /// Whether to wave, whatever the legs are doing.
    pub wave: bool,
    /// Whether to drop everything and cheer.
    pub cheer: bool,
}

/// The game, with no window.
pub struct Game {
    /// Where the figure stands and faces.
    pub place: RootMotion,
    /// Its pose, on the spot.
    pub pose: Pose,
    /// Where heels came down, oldest first.
    pub footprints: VecDeque<RootMotion>,
    library: Library,
    parameters: Parameters,
    fader: Crossfader,
    root: Root,
    heels: [(&'static str, NodeId); 2],
    world: World,
}

impl Game {
    /// Starts a game with the library of `figure.ron`, or one with the same names.
    pub fn new(library: Library) -> Result<Self, Error> {
        let rig = library.rig();
        let mut game = Self {
            place: RootMotion::default(),
            pose: library.rest_pose(),
            footprints: VecDeque::new(),
            parameters: library.parameters(),
            fader: Crossfader::new(),
            root: Root::new(rig.node("figure")?),
            heels: [("left foot", rig.node("heel.l")?), ("right foot", rig.node("heel.r")?)],
            world: World::default(),
            library,
        };
        game.step(Input::default())?;
        Ok(game)
    }

    /// Moves on by one [`STEP`].
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        let seconds = STEP.seconds() as f32;
        // Each parameter closes on its goal at its own pace; the playhead keeps the phase meanwhile.
        for (name, goal, pace) in [
            ("speed", input.speed, 5.0),
            ("happiness", input.happiness, 4.0),
            ("energy", input.energy, 4.0),
            ("wave", f32::from(input.wave), 9.0),
        ] {
            let now = self.parameters.get(name).unwrap_or(0.0);
            self.parameters.set(name, now + (goal - now) * pace * seconds)?;
        }
        self.fader.play(self.library.animation(if input.cheer { "cheer" } else { "hero" })?, 0.25);

        let passed = self.fader.advance(&self.library, &self.parameters, STEP);
        let steering = RootMotion { travel: [0.0; 3], turn: input.turn * TURN_RATE * seconds };
        self.place = self.place.then(passed.root_motion(&self.root)).then(steering);
        self.fader.sample(&self.library, &self.parameters, &mut self.pose);
        self.pose.pin(&self.root);
        self.world.update(&self.pose);

        for event in passed {
            let heel = self.heels.iter().filter(|(footfall, _)| *footfall == event.name);
            let print =
                |(_, heel): &(_, NodeId)| RootMotion { travel: self.world.position(*heel), turn: 0.0 };
            self.footprints.extend(heel.map(print).map(|print| self.place.then(print)));
        }
        self.footprints.drain(..self.footprints.len().saturating_sub(FOOTPRINTS));
        Ok(())
    }

    /// Where a node is in the game's world.
    pub fn position(&self, node: NodeId) -> [f32; 3] {
        matrix(self.place).transform_point(self.world.position(node))
    }
}

/// A place and heading as a transform.
pub fn matrix(place: RootMotion) -> Matrix {
    Matrix::from_parts(place.travel, place.rotation(), [1.0; 3])
}
