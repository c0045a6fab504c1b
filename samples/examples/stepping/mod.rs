//! Time and input for the games that move in fixed steps.

use lissom::Time;
use lissom_samples::STEP;
use macroquad::prelude::*;

/// Turns the time between frames into whole steps.
#[derive(Default)]
pub struct Stepper(Time);

impl Stepper {
    pub fn steps(&mut self) -> i64 {
        self.0 += Time::from_seconds(f64::from(get_frame_time()).min(0.25));
        let steps = self.0.ticks() / STEP.ticks();
        self.0 -= STEP * steps;
        steps
    }
}

/// 1 while the first key is held, and −1 while the second is.
pub fn axis(more: KeyCode, less: KeyCode) -> f32 {
    f32::from(is_key_down(more)) - f32::from(is_key_down(less))
}
