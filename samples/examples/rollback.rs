//! Rollback netcode in small: `cargo run -p lissom-samples --example rollback`.
//!
//! Another player's input arrives eight ticks late, so this side guesses it. When a guess proves wrong, it goes back
//! eight ticks and plays them again. All that a character remembers is `Copy`, so saving and rewinding are
//! assignments, and a pose is never saved at all. It ends with the same bits as the side that never had to guess.

use std::collections::VecDeque;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};

use lissom::{Crossfader, Library, Parameters, Pose, Root, RootMotion, Time};

const DELAY: usize = 8;
const TICKS: usize = 600;

#[derive(Clone, Copy, Default, PartialEq)]
struct Input {
    speed: f32,
    cheer: bool,
}

/// What the other player does at each tick.
fn input_at(tick: usize) -> Input {
    Input { speed: [0.0, 1.1, 3.0, 2.0][tick / 47 % 4], cheer: tick % 170 > 150 }
}

/// All that is rolled back.
#[derive(Clone, Copy, Default)]
struct Character {
    fader: Crossfader,
    speed: f32,
    place: RootMotion,
    footfalls: usize,
}

/// What never changes, and working space.
struct Rules {
    library: Library,
    root: Root,
    parameters: Parameters,
    pose: Pose,
}

impl Rules {
    fn new() -> Result<Self, Box<dyn Error>> {
        let library = lissom_formats::from_ron(include_str!("../figure.ron"))?.compile()?;
        let root = Root::new(library.rig().node("figure")?);
        Ok(Self { root, parameters: library.parameters(), pose: library.rest_pose(), library })
    }

    fn tick(&mut self, mut character: Character, input: Input) -> Result<Character, lissom::Error> {
        character.speed += (input.speed - character.speed) * 0.1;
        self.parameters.set("speed", character.speed)?;
        character.fader.play(self.library.animation(if input.cheer { "cheer" } else { "hero" })?, 0.25);
        let passed = character.fader.advance(&self.library, &self.parameters, Time::from_frames(1, 60));
        character.place = character.place.then(passed.root_motion(&self.root));
        character.footfalls += passed.count();
        Ok(character)
    }

    /// Of the character's pose, place and events.
    fn hash(&mut self, character: &Character) -> Result<u64, lissom::Error> {
        self.parameters.set("speed", character.speed)?;
        character.fader.sample(&self.library, &self.parameters, &mut self.pose);
        let mut hasher = DefaultHasher::new();
        self.pose
            .bits()
            .chain(character.place.travel.map(f32::to_bits))
            .for_each(|bits| bits.hash(&mut hasher));
        character.footfalls.hash(&mut hasher);
        Ok(hasher.finish())
    }

    /// The side that knows every input at once.
    fn play(&mut self, ticks: usize) -> Result<Character, lissom::Error> {
        (0..ticks).try_fold(Character::default(), |character, tick| self.tick(character, input_at(tick)))
    }

    /// The side that guesses, and how often it rewound.
    fn play_late(&mut self, ticks: usize) -> Result<(Character, usize), lissom::Error> {
        let (mut character, mut guess, mut rewinds) = (Character::default(), Input::default(), 0);
        // The character before each tick whose input has yet to arrive.
        let mut saved = VecDeque::new();
        for now in 0..ticks + DELAY {
            if let Some(arrived) = now.checked_sub(DELAY).map(input_at) {
                if arrived != guess {
                    (character, guess, rewinds) = (saved[0], arrived, rewinds + 1);
                    for before in &mut saved {
                        (*before, character) = (character, self.tick(character, guess)?);
                    }
                }
                saved.pop_front();
            }
            if now < ticks {
                saved.push_back(character);
                character = self.tick(character, guess)?;
            }
        }
        Ok((character, rewinds))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rules = Rules::new()?;
    let (prompt, (late, rewinds)) = (rules.play(TICKS)?, rules.play_late(TICKS)?);
    let hashes = [rules.hash(&prompt)?, rules.hash(&late)?];
    println!("{TICKS} ticks, {} footfalls, {:.2} m", prompt.footfalls, prompt.place.travel[2]);
    println!("{:016x} with no delay", hashes[0]);
    println!("{:016x} after {rewinds} rewinds of {DELAY} ticks", hashes[1]);
    if hashes[0] == hashes[1] { Ok(()) } else { Err("the two sides have drifted apart".into()) }
}

#[test]
fn rewinding_eight_ticks_arrives_at_the_same_hash() -> Result<(), Box<dyn Error>> {
    let (mut rules, mut hashes) = (Rules::new()?, std::collections::HashSet::new());
    // Among these are ends in the middle of a fade, and just after a wrong guess.
    for ticks in [48, 100, 155, 175, TICKS] {
        let (prompt, (late, rewinds)) = (rules.play(ticks)?, rules.play_late(ticks)?);
        assert!(rewinds > 0);
        assert_eq!(rules.hash(&late)?, rules.hash(&prompt)?, "after {ticks} ticks");
        assert!(hashes.insert(rules.hash(&late)?), "the hash does not tell ticks apart");
    }
    Ok(())
}
