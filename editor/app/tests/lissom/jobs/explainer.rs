//! `docs/tutorials/explainer.md`

use std::path::Path;
use std::process::Command;

use egui::PointerButton;
use lissom::{Scene, Time};

use crate::window::Window;

const RATE: u32 = 8000;

/// Each sentence is a tone, with 0.4 s of silence after it.
fn record(path: &Path, sentences: &[f32]) -> String {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut file = hound::WavWriter::create(path, format).unwrap();
    for length in sentences {
        for time in (0..(length * RATE as f32).round() as u32).map(|index| index as f32 / RATE as f32) {
            file.write_sample(if time < length - 0.4 { 0.5 * (time * 2000.0).sin() } else { 0.0 }).unwrap();
        }
    }
    file.finalize().unwrap();
    path.to_str().unwrap().into()
}

fn cues(window: &Window) -> Vec<Time> {
    window.session().animation().unwrap().labels().iter().map(|(_, time)| *time).collect()
}

fn height_at(window: &mut Window, time: Time) -> f32 {
    window.editor().session.seek(time);
    window.session().value(&"text/translation.y".into()).unwrap()[0]
}

/// Clicks the narration at a time, and leaves the pointer there.
fn click_voice(window: &mut Window, seconds: f64) {
    use egui_kittest::kittest::Queryable;
    let row = window.harness.get_all_by_label_contains("Step: ").find(|step| step.rect().height() > 25.0);
    let (y, canvas) = (row.unwrap().rect().center().y, window.rect("Steps"));
    let x = window.editor().view.time.axis.across(canvas.x_range()).point(seconds);
    window.clicks_at(egui::pos2(x, y), PointerButton::Primary, 1);
}

/// In tenths of a second: when each sentence of a video starts, and then when the video ends.
fn sentence_starts(video: &Path) -> Vec<usize> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(video).args("-ac 1 -ar 8000 -f s8 -".split(' '));
    let samples = ffmpeg.output().unwrap().stdout;
    // The edges of each tenth are left out, where the codec smears.
    let is_loud = |tenth: &[u8; 800]| tenth[300..500].iter().any(|sample| sample.cast_signed() > 12);
    let loud: Vec<_> = samples.as_chunks().0.iter().map(is_loud).collect();
    (0..loud.len()).filter(|at| loud[*at] && (*at == 0 || !loud[at - 1])).chain([loud.len()]).collect()
}

#[test]
fn a_longer_sentence_moves_all_later_cues_by_exactly_the_difference_and_the_video_has_it() {
    let (folder, window) = (tempfile::tempdir().unwrap(), &mut Window::new(Scene::default()));
    window.press("Ctrl+N");
    window.run("sound.add");
    window.enter(&record(&folder.path().join("voice.wav"), &[1.0; 4]));
    window.wait_until(|window| window.session().end() == Time::SECOND * 4);
    assert!(window.editor().view.time.axis.contains(4.0), "the narration is all in view");
    assert_eq!(window.session().scene().animations.len(), 1);

    window.press("Space");
    for second in 1..=3 {
        while window.session().time() < Time::SECOND * second {
            window.harness.step();
        }
        window.press("M");
    }
    window.press("Space");
    let tapped = cues(window);
    assert!(tapped.iter().map(|time| (time.seconds() * 5.0) as i32).eq([5, 10, 15]), "{tapped:?}");

    window.run("node.add.Text");
    window.enter("Hermite");
    assert!(lissom_formats::to_ron(window.session().document()).contains(r#"Text(text: "Hermite")"#));
    window.press("Home");
    for height in ["1", "2", "3"] {
        window.press("PageDown");
        window.fill("Translation y", height);
    }
    assert_eq!(cues(window), tapped);

    for seconds in ["1", "2"] {
        window.fill("Time", seconds);
        click_voice(window, 2.5);
        window.press("S");
    }
    click_voice(window, 1.5);
    window.click("Replace…");
    window.enter(&record(&folder.path().join("retake.wav"), &[3.4]));
    let longer = Time::from_frames(24, 10);
    let moved = [tapped[0], tapped[1] + longer, tapped[2] + longer];
    assert_eq!(cues(window), moved);
    assert_eq!(moved.map(|cue| height_at(window, cue)), [1.0, 2.0, 3.0]);
    assert_eq!(height_at(window, moved[1] - Time::SECOND), 1.0, "the tween still arrives on its cue");
    window.press("Ctrl+Z");
    assert_eq!(cues(window), tapped);
    window.press("Ctrl+Shift+Z");
    assert_eq!(cues(window), moved);

    if !lissom_stage::export::has_ffmpeg() || lissom_stage::Gpu::headless().is_err() {
        assert!(
            std::env::var_os("LISSOM_REQUIRE_GPU").is_none(),
            "exporting needs ffmpeg and a graphics driver"
        );
        return eprintln!("skipped the export: it needs ffmpeg and a graphics driver");
    }
    let video = folder.path().join("explainer.mp4");
    window.press("Ctrl+E");
    for (field, text) in [("Width", "64"), ("Height", "36"), ("Frames a second", "5")] {
        window.fill(field, text);
    }
    window.click("Export…");
    window.enter(video.to_str().unwrap());
    window.wait_until(|window| {
        window.editor().notice.as_ref().is_some_and(|own| own.text.starts_with("Exported"))
    });
    assert_eq!(sentence_starts(&video), [0, 10, 44, 54, 64]);
}
