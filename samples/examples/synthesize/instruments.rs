//! Sounds as functions of time in seconds. Pitches are MIDI notes.

use std::f64::consts::{PI, TAU};

use libm::{exp, exp2, sin};

fn hertz(note: f64) -> f64 {
    440.0 * exp2((note - 69.0) / 12.0)
}

fn tone(hertz: f64, time: f64) -> f64 {
    sin(TAU * hertz * time)
}

/// Rises within two milliseconds of time 0, and then dies away by a factor of e every `decay` seconds.
fn struck(decay: f64, time: f64) -> f64 {
    if time > 0.0 { (time / 0.002).min(1.0) * exp(-time / decay) } else { 0.0 }
}

/// A tone whose pitch slides from one frequency to another, most of the way within `glide` seconds.
fn slide(from: f64, to: f64, glide: f64, time: f64) -> f64 {
    sin(TAU * (to * time + (from - to) * glide * (1.0 - exp(-time / glide))))
}

/// Hiss between two frequencies, as many tones that the golden ratio scatters. `cycles` is time, at a steady pitch.
fn hiss(low: f64, high: f64, cycles: f64) -> f64 {
    let partial = |index: f64| tone(low + (high - low) * (index * index * 0.618_034 % 1.0), cycles + index);
    (1..=96).map(|index| partial(index.into())).sum::<f64>() / 12.0
}

/// A tuned bar, whose first overtone lies two octaves up.
pub fn marimba(note: f64, time: f64) -> f64 {
    let partials = [(1.0, 1.0, 0.17), (0.5, 0.3, 0.09), (2.0, 0.12, 0.07), (3.98, 0.3, 0.03)];
    partials
        .map(|(ratio, level, decay)| level * tone(hertz(note) * ratio, time) * struck(decay, time))
        .iter()
        .sum()
}

/// A C major ninth, rolled on small bells, with two echoes.
pub fn chime(time: f64) -> f64 {
    let bell = |note: f64, time: f64| {
        tone(hertz(note), time) * struck(0.42, time)
            + 0.2 * tone(hertz(note) * 2.76, time) * struck(0.08, time)
    };
    let notes = [
        (84.0, 0.0, 1.0),
        (60.0, 0.0, 0.6),
        (88.0, 0.07, 0.6),
        (91.0, 0.14, 0.5),
        (95.0, 0.21, 0.35),
        (98.0, 0.28, 0.25),
    ];
    let roll = |time: f64| notes.map(|(note, at, level)| level * bell(note, time - at)).iter().sum::<f64>();
    roll(time) + 0.25 * roll(time - 0.35) + 0.08 * roll(time - 0.7)
}

pub fn pop(time: f64) -> f64 {
    slide(260.0, 900.0, 0.035, time) * struck(0.022, time)
}

pub fn step(time: f64) -> f64 {
    slide(220.0, 110.0, 0.012, time) * struck(0.02, time)
        + 0.35 * hiss(500.0, 2400.0, time) * struck(0.012, time)
}

pub fn kick(time: f64) -> f64 {
    slide(420.0, 120.0, 0.018, time) * struck(0.045, time)
        + 0.5 * hiss(700.0, 3600.0, time) * struck(0.008, time)
}

/// Air that swells and rises in pitch.
pub fn whoosh(time: f64) -> f64 {
    let swell = sin(PI * (time / 0.9).sqrt());
    hiss(300.0, 1300.0, time + 0.9 * time * time) * swell * swell
}

/// Soft chords that change with the tour's scenes, and come home to C as the ball lands.
pub fn pad(time: f64) -> f64 {
    let chords = [
        (0.0, 3.0, [48.0, 55.0, 62.0, 64.0]),
        (3.0, 4.8, [45.0, 55.0, 60.0, 64.0]),
        (4.8, 5.9, [41.0, 57.0, 60.0, 67.0]),
        (5.9, 7.0, [43.0, 55.0, 62.0, 65.0]),
        (7.0, 9.2, [48.0, 55.0, 64.0, 71.0]),
    ];
    // Two slightly detuned copies beat against each other.
    let voice = |note: f64| {
        let pitch = hertz(note);
        tone(pitch, time)
            + 0.5 * tone(pitch * 1.004, time)
            + 0.3 * tone(pitch * 1.998, time)
            + 0.08 * tone(pitch * 3.0, time)
    };
    let chord = |(start, end, notes): (f64, f64, [f64; 4])| {
        let level = ((time - start) / 0.25).clamp(0.0, 1.0) * exp(-(time - end).max(0.0) / 0.2);
        level * notes.map(voice).iter().sum::<f64>()
    };
    chords.map(chord).iter().sum()
}
