//! `lissom render`: its arguments, messages and exit statuses. The stage's own tests look at the pictures.

use std::path::Path;
use std::process::Command;

/// Renders the ball sample with no display and nothing on the PATH. Gives the exit status and the messages.
fn render(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lissom"));
    command.current_dir(folder).env("PATH", folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/ball.ron");
    let output = command.args(["render", file]).args(arguments.split(' ')).output().unwrap();
    assert_eq!(output.stdout, b"");
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn frames_go_into_a_new_folder_under_their_own_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let (status, messages) =
        render(folder.path(), "out/%04d.png --animation 0 --from 1 --to 1.07 --fps 29.97 --size 32x18");
    if messages.contains("no graphics driver") && std::env::var_os("LISSOM_REQUIRE_GPU").is_none() {
        return eprintln!("skipped: {messages}");
    }
    assert!(status == Some(0) && messages.contains("3 frames of 32x18 at 29.97 a second"), "{messages}");
    assert!((30..33).all(|frame| folder.path().join(format!("out/00{frame}.png")).is_file()));
}

#[test]
fn a_video_lasts_until_its_last_sound_stops_and_pictures_until_the_last_step() {
    if !lissom_stage::export::has_ffmpeg() {
        return eprintln!("skipped: ffmpeg is not on the PATH");
    }
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, line: &str| {
        let output = Command::new(program).current_dir(folder.path()).args(line.split(' ')).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(run("ffmpeg", "-v error -f lavfi -i sine=duration=1.25 voice.wav"), "");
    let text = r#"(version: 1, animations: {"go": Timeline([Wait(0.5), Sound("voice.wav"), Wait(0.5)])})"#;
    std::fs::write(folder.path().join("a.ron"), text).unwrap();
    for (output, frames) in [("a.mp4", 4), ("a.gif", 2)] {
        let messages =
            run(env!("CARGO_BIN_EXE_lissom"), &format!("render a.ron {output} --fps 2 --size 16x16"));
        if messages.contains("no graphics driver") && std::env::var_os("LISSOM_REQUIRE_GPU").is_none() {
            return eprintln!("skipped: {messages}");
        }
        assert!(messages.contains(&format!("{output}: {frames} frames")), "{messages}");
    }
}

#[test]
fn refusals_say_why_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, expected, words) in [
        ("out.mp4", 1, "apt install ffmpeg"),
        ("out.avi", 1, "out.avi: the name must be"),
        ("out.gif --animation bonce", 1, "bounce"),
        ("out.gif --size 99999x99999", 1, "8192"),
        ("out.gif --size 640", 2, "such as 1920x1080"),
        ("out.gif --fps 0", 2, "above 0"),
    ] {
        let (status, messages) = render(folder.path(), arguments);
        assert!(status == Some(expected) && messages.contains(words), "{arguments}: {status:?}, {messages}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
