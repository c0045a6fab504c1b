//! `docs/tutorials/popup.md`

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Modifiers, PointerButton, vec2};
use lissom::{Scene, Time};
use lissom_samples::SOUNDS;
use lissom_samples::cards::Game;
use lissom_sound::Player;

use crate::shell::pick;
use crate::window::Window;

fn add_rectangle(window: &mut Window, name: &str, color: &str) {
    window.run("node.add.Rectangle");
    window.fill("Node name", name);
    window.click("Colour");
    window.fill("Hex colour", color);
}

fn select_cards(window: &mut Window) {
    pick(window, "card1");
    window.hold(Modifiers::SHIFT);
    pick(window, "card5");
    window.hold(Modifiers::NONE);
}

/// Leaves the pointer there, for the timeline's shortcuts.
fn deselect_steps(window: &mut Window) {
    window.clicks_at(window.rect("Steps").center_bottom() - vec2(0.0, 10.0), PointerButton::Primary, 1);
}

fn add_scale_tween(window: &mut Window, node: &str, [x, y]: [&str; 2]) {
    pick(window, node);
    deselect_steps(window);
    window.press("T");
    window.fill("Property to move", "scale");
    window.fill("To x", x);
    window.fill("To y", y);
}

fn add_sound(window: &mut Window, folder: &Path, name: &str) {
    let (file, bytes) = SOUNDS.iter().find(|(file, _)| file.ends_with(name)).unwrap();
    std::fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    std::fs::write(folder.join(file), bytes).unwrap();
    window.run("sound.add");
    window.enter(folder.join(file).to_str().unwrap());
}

/// In milliseconds.
fn sound_starts(window: &Window) -> Vec<i64> {
    let popup = window.session().animation().unwrap();
    popup.sounds(-Time::TICK, Time::MAX).map(|cue| (cue.time.seconds() * 1e3).round() as i64).collect()
}

#[track_caller]
fn assert_game_shows_what_the_editor_does(game: &mut Game, window: &mut Window) {
    let began = Instant::now();
    game.restart(began);
    for milliseconds in (0..2000).step_by(13) {
        game.update(began + Duration::from_millis(milliseconds));
        let session = &mut window.editor().session;
        session.seek(game.time);
        assert!(game.pose.bits().eq(session.pose().bits()), "at {milliseconds} ms");
    }
    assert!(game.fault.is_none() && game.time >= window.session().duration());
}

#[test]
fn five_cards_cascade_with_sounds_that_follow_an_anticipation_and_the_game_follows_each_save() {
    let (folder, window) = (tempfile::tempdir().unwrap(), &mut Window::new(Scene::default()));
    window.press("Ctrl+N");
    pick(window, "Rest pose");
    add_rectangle(window, "chest", "#ffb547");
    window.fill("Translation y", "-2");
    add_rectangle(window, "card1", "a78bfa");
    window.fill("Size x", "1.4");
    window.fill("Size y", "2");
    window.fill("Translation x", "-3.4");
    for x in ["-1.7", "0", "1.7", "3.4"] {
        window.press("Ctrl+D");
        window.fill("Translation x", x);
    }
    select_cards(window);
    window.fill("Scale x", "0");
    window.fill("Scale y", "0");

    window.run("animation.add_timeline");
    window.run("animation.rename");
    window.enter("popup");
    add_scale_tween(window, "card1", ["1", "1"]);
    window.click("Overshoot");
    window.move_to(window.rect("Steps").center());
    window.press("C");
    select_cards(window);
    window.click("Use selected");
    window.click("Order");
    window.click("From the centre");
    add_sound(window, folder.path(), "pop.wav");
    deselect_steps(window);
    window.fill("Time", "0.7");
    add_sound(window, folder.path(), "chime.wav");
    assert_eq!(sound_starts(window), [0, 100, 100, 200, 200, 700]);

    let (path, player) = (folder.path().join("cards.ron"), Player::default());
    window.press("Ctrl+S");
    window.enter(path.to_str().unwrap());
    let mut game = Game::new(&path, &player, Instant::now()).unwrap();
    assert_game_shows_what_the_editor_does(&mut game, window);

    window.press("Home");
    add_scale_tween(window, "chest", ["1.2", "0.7"]);
    for (saves, length, delay) in [(1, "0.4", 400), (2, "0.3", 300)] {
        window.fill("Length", length);
        assert_eq!(sound_starts(window), [0, 100, 100, 200, 200, 700].map(|start| start + delay));
        window.press("Ctrl+S");
        window.wait_until(|_| {
            game.update(Instant::now());
            game.reloads == saves
        });
        assert_game_shows_what_the_editor_does(&mut game, window);
    }
    let sample = lissom_formats::from_ron(include_str!("../../../../../samples/cards.ron")).unwrap();
    assert_eq!(lissom_formats::load(&path).unwrap().scene, sample.scene);
}
