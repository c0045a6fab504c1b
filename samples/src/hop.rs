//! Steer a hopping ball so that it lands on coins. The animation's `thud` event says when it lands.

use lissom::{Animation, Error, Library, Looping, Parameters, Playhead, Pose};

use crate::STEP;

/// Where the coins appear in turn, along x.
const COINS: [f32; 6] = [2.0, -1.5, 3.0, 0.0, -3.0, 1.0];
const COIN_REACH: f32 = 0.55;
const HALF_FIELD: f32 = 3.5;
const TOP_SPEED: f32 = 3.0;

/// The whole state of a game. A copy is a save, and assigning it back is a rollback.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Where the ball is.
    pub x: f32,
    /// The coins collected.
    pub score: usize,
    speed: f32,
    playhead: Playhead,
}

impl State {
    /// Where the coin is.
    pub fn coin(&self) -> f32 {
        COINS[self.score % COINS.len()]
    }
}

/// The game, with no window.
pub struct Game {
    /// Everything that changes.
    pub state: State,
    hop: Animation,
}

impl Game {
    /// Starts a game with the library's animation `hop`.
    pub fn new(library: &Library) -> Result<Self, Error> {
        let state = State { x: 0.0, score: 0, speed: 0.0, playhead: Playhead::new(Looping::Loop) };
        Ok(Self { state, hop: library.animation("hop")?.clone() })
    }

    /// Moves on by one [`STEP`], steering from −1 for left to 1 for right.
    pub fn step(&mut self, steer: f32) {
        let (state, seconds) = (&mut self.state, STEP.seconds() as f32);
        state.speed += (steer * TOP_SPEED - state.speed) * 8.0 * seconds;
        state.x = (state.x + state.speed * seconds).clamp(-HALF_FIELD, HALF_FIELD);
        let has_landed = state.playhead.advance(&self.hop, STEP).any(|event| event.name == "thud");
        if has_landed && (state.x - state.coin()).abs() < COIN_REACH {
            state.score += 1;
            state.playhead.rate = (state.playhead.rate + 0.05).min(2.0);
        }
    }

    /// Writes the ball's pose, as if it were at x = 0.
    pub fn sample(&self, pose: &mut Pose) {
        self.state.playhead.sample(&self.hop, Parameters::DEFAULTS, pose);
    }
}
