//! Kills the real window at random moments, while `xdotool` edits and saves in it. It needs `Xvfb` too.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use lissom_model::recovery::Abandoned;

use super::drafts;

/// What the editor remembers of a user who has given "Empty node" a shortcut.
const PREFERENCES: &str = r#"{"view": "(shortcuts: {\"node.add\": \"Ctrl+J\"})"}"#;
const ADD: &str = "ctrl+j";
const SAVE: &str = "ctrl+s";

/// The file after so many edits, to the byte. It has a layout of its own, so that saving takes its longest way.
fn text(edits: usize) -> String {
    let name = |edit| if edit == 1 { "node".into() } else { format!("node{edit}") };
    let nodes: String = (1..=edits).map(|edit| format!("\n  (name: \"{}\"),", name(edit))).collect();
    let keys: String =
        (0..300).map(|at| format!("  (time: {at}, value: {}), // Key {at}.\n", at % 7)).collect();
    let clip = format!("Clip(tracks: {{\"a/translation.x\": (keys: [\n{keys}])}})");
    format!("(version: 1, nodes: [\n  (name: \"a\"),{nodes}\n], animations: {{\"it\": {clip}}})\n")
}

/// Is killed when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Display {
    name: String,
    _server: Process,
}

impl Display {
    fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24"]).stdout(Stdio::piped());
        let mut server = Process(command.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("xdotool");
        command.args(arguments).env("DISPLAY", &self.name).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn press(&self, key: &str) {
        assert!(self.xdotool(&["key", key]).status().unwrap().success());
    }

    /// Gives the keyboard to the window with this title, if there is one.
    fn focus(&self, title: &str) -> bool {
        let search = ["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"];
        self.xdotool(&search).status().expect("xdotool is installed").success()
    }

    fn start(&self, path: &Path, data: &Path) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lissom"));
        command.arg(path).env("DISPLAY", &self.name).env("XDG_DATA_HOME", data).env_remove("WAYLAND_DISPLAY");
        let editor = Process(command.env("XDG_RUNTIME_DIR", data).spawn().unwrap());
        wait_until("a window", || self.focus("^work.ron - Lissom"));
        editor
    }
}

#[track_caller]
fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < give_up, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// How many edits the running editor has autosaved.
fn autosaved(slots: &Path) -> Option<usize> {
    let mut slots = slots.read_dir().ok()?.flatten();
    let text = slots.find_map(|slot| fs::read_to_string(slot.path().join("unsaved.ron")).ok())?;
    Some(edits_in(&text))
}

fn edits_in(text: &str) -> usize {
    text.matches("(name: \"node").count()
}

#[derive(Debug, Default)]
struct Tally {
    old_file: usize,
    new_file: usize,
    while_writing: usize,
    recovered_in_the_next_window: usize,
    recovered_with_a_question: usize,
}

#[test]
#[ignore = "it takes minutes; LISSOM_KILLS sets how many kills"]
fn the_file_is_whole_and_the_next_window_recovers_the_rest() {
    let kills = std::env::var("LISSOM_KILLS").map_or(200, |count| count.parse().unwrap());
    let ([folder, data], display) = ([(); 2].map(|()| tempfile::tempdir().unwrap()), Display::new());
    let (path, slots) = (folder.path().join("work.ron"), data.path().join("lissom/recovery"));
    fs::create_dir_all(&slots).unwrap();
    fs::write(slots.with_file_name("app.ron"), PREFERENCES).unwrap();
    fs::write(&path, text(0)).unwrap();
    let (mut random, mut tally) = (fastrand::Rng::with_seed(10), Tally::default());
    let (mut on_disk, mut to_recover) = (0, None);
    for kill in 0..=kills {
        let editor = display.start(&path, data.path());
        if to_recover.is_some() {
            // Enter takes the offer, and means nothing before that.
            wait_until("the recovered work", || {
                display.press("Return");
                display.focus(r"^work.ron\* - Lissom")
            });
            tally.recovered_in_the_next_window += 1;
        }
        if kill == kills {
            break;
        }
        // One more edit, which is known to be safe, shows that the window has all the earlier ones.
        let safe = to_recover.unwrap_or(on_disk) + 1;
        display.press(ADD);
        wait_until("the autosave", || autosaved(&slots) == Some(safe));

        let keys = [SAVE, ADD, ADD, SAVE, ADD];
        let mut typist = Process(display.xdotool(&["key", "--delay", "60"]).args(keys).spawn().unwrap());
        let (due, known) = (Instant::now() + Duration::from_millis(random.u64(..700)), drafts(folder.path()));
        let is_new = |draft: &fs::DirEntry| known.iter().all(|own| own.file_name() != draft.file_name());
        // The disk is written for a small part of the time, so every other kill lies in wait for that.
        while Instant::now() < due && (kill % 2 == 0 || !drafts(folder.path()).iter().any(is_new)) {
            std::thread::sleep(Duration::from_micros(100));
        }
        drop(editor);
        // Killing it too could leave a key down.
        typist.0.wait().unwrap();

        let saved = fs::read_to_string(&path).unwrap();
        let before = std::mem::replace(&mut on_disk, edits_in(&saved));
        assert_eq!(saved, text(on_disk));
        assert!(on_disk == before || (safe..=safe + 3).contains(&on_disk), "{on_disk} after {before}");
        *(if on_disk == before { &mut tally.old_file } else { &mut tally.new_file }) += 1;
        tally.while_writing += usize::from(drafts(folder.path()).iter().any(is_new));

        let (mut left, mut latest) = (Abandoned::list(&slots), on_disk);
        assert!(left.len() <= 1);
        to_recover = None;
        if let Some(work) = left.pop() {
            let session = work.recover().unwrap();
            let edits = session.scene().nodes.len() - 1;
            assert_eq!(*session.scene(), lissom_formats::from_ron(&text(edits)).unwrap().scene);
            latest = latest.max(edits);
            // The file is newer than the work knows, so a window would go on to ask which to keep.
            if session.is_changed_on_disk() {
                tally.recovered_with_a_question += 1;
                work.discard();
            } else {
                to_recover = Some(edits);
            }
        }
        assert!(latest >= safe, "edit {safe} was autosaved, and only {latest} are left");
    }
    println!("{kills} kills: {tally:?}");
}
