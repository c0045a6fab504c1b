//! Which frames are exported, and what is left on disk.

use std::sync::atomic::Ordering;

use image::GenericImageView;
use lissom::{FrameRate, Time};
use lissom_formats::Document;
use lissom_stage::export::{Error, Plan, Progress, Settings};

use crate::support::{document, has_gpu, listing, open, run, settings};

/// A ball and a line that change for one second, with no camera.
fn moving() -> Document {
    document(
        r#"(name: "ball", translation: (0.0, 1.0, 0.0), color: (1.0, 0.5, 0.2), shape: Sphere()), (name: "line", shape: Path())"#,
        r#"animations: {"go": Timeline([Parallel([
            Tween(target: "ball/translation.x", to: 4.0, over: 1.0, ease: Linear),
            Tween(target: "line/point1", to: (0.0, 2.0, 1.0), over: 1.0),
        ])])}"#,
    )
}

#[test]
fn a_frame_is_the_same_alone_as_in_a_run() {
    if !has_gpu() {
        return;
    }
    let (document, folder) = (moving(), tempfile::tempdir().unwrap());
    let whole = settings(&document, &folder.path().join("whole/%04d.png"));
    run(&document, &whole, &Progress::default()).unwrap();
    let part = Settings {
        output: folder.path().join("part/%04d.png"),
        from: 0.65.into(),
        to: Some(0.8.into()),
        ..whole
    };
    run(&document, &part, &Progress::default()).unwrap();
    assert_eq!(
        listing(&folder.path().join("whole")),
        (0..10).map(|frame| format!("{frame:04}.png")).collect::<Vec<_>>()
    );
    assert_eq!(listing(&folder.path().join("part")), ["0007.png"]);
    let bytes = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    assert!(
        bytes("part/0007.png") == bytes("whole/0007.png")
            && bytes("whole/0007.png") != bytes("whole/0006.png")
    );
}

#[test]
fn any_split_of_a_range_gives_each_frame_once() {
    let (document, mut random) = (moving(), fastrand::Rng::with_seed(3));
    let library = document.scene.compile().unwrap();
    let all =
        Settings { rate: FrameRate::new(30_000, 1001).unwrap(), ..settings(&document, "%d.png".as_ref()) };
    for _ in 0..200 {
        let cut = if random.bool() {
            all.rate.time(random.i64(1..29))
        } else {
            Time::from_seconds(0.01 + random.f64() * 0.9)
        };
        let frames =
            |from, to| Plan::new(&Settings { from, to, ..all.clone() }, &library, Time::ZERO).unwrap().frames;
        assert!(frames(Time::ZERO, Some(cut)).chain(frames(cut, None)).eq(0..30));
    }
}

#[test]
fn a_sheet_and_a_gif_hold_the_frames_of_the_sequence() {
    if !has_gpu() {
        return;
    }
    let (document, folder) = (moving(), tempfile::tempdir().unwrap());
    for name in ["%d.png", "sheet.PNG", "all.gif"] {
        let settings = Settings {
            rate: FrameRate::new(7, 1).unwrap(),
            ..settings(&document, &folder.path().join(name))
        };
        run(&document, &settings, &Progress::default()).unwrap();
    }
    let sheet = open(&folder.path().join("sheet.PNG"));
    assert_eq!(sheet.dimensions(), (300, 300));
    assert!(sheet.view(100, 200, 200, 100).pixels().all(|(.., pixel)| pixel[3] == 0));

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let gif = options.read_info(std::fs::File::open(folder.path().join("all.gif")).unwrap()).unwrap();
    let (mut shown, mut delays) = (image::RgbaImage::new(100, 100), Vec::new());
    for (index, patch) in (0..).zip(gif.into_iter().map(Result::unwrap)) {
        let frame = open(&folder.path().join(format!("{index}.png")));
        assert!(sheet.view(index % 3 * 100, index / 3 * 100, 100, 100).to_image() == frame, "cell {index}");
        let pixels =
            image::RgbaImage::from_raw(patch.width.into(), patch.height.into(), patch.buffer.into()).unwrap();
        image::imageops::overlay(&mut shown, &pixels, patch.left.into(), patch.top.into());
        let solid = frame.pixels().zip(shown.pixels()).filter(|(exact, _)| exact[3] == 255);
        let worst = solid
            .flat_map(|(exact, seen)| (0..3).map(|channel| exact[channel].abs_diff(seen[channel])))
            .max();
        assert!(worst.is_some_and(|worst| worst < 32), "frame {index} is off by {worst:?}");
        delays.push(patch.delay);
    }
    assert_eq!(delays, [14, 15, 14, 14, 14, 15, 14]);
}

#[test]
fn a_cancelled_export_leaves_nothing_new_and_harms_nothing_old() {
    let (document, folder) = (moving(), tempfile::tempdir().unwrap());
    let old = ["0000.png", "old.gif", "old.mp4"];
    old.iter().for_each(|name| std::fs::write(folder.path().join(name), name).unwrap());
    let outputs = ["%04d.png", "old.gif", "new/deeper/%04d.png", "old.mp4"].into_iter();
    for output in
        outputs.filter(|output| has_gpu() && (!output.ends_with("mp4") || crate::video::has_ffmpeg()))
    {
        let settings =
            Settings { to: Some(1000.0.into()), ..settings(&document, &folder.path().join(output)) };
        let progress = Progress::default();
        let outcome = std::thread::scope(|scope| {
            let job = scope.spawn(|| run(&document, &settings, &progress));
            while progress.frames.load(Ordering::Relaxed) < 3 && !job.is_finished() {
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            progress.cancel.store(true, Ordering::Relaxed);
            job.join().unwrap()
        });
        assert!(matches!(outcome, Err(Error::Cancelled)), "{output}");
        assert_eq!(listing(folder.path()), old, "{output}");
        assert!(old.iter().all(|name| std::fs::read(folder.path().join(name)).unwrap() == name.as_bytes()));
    }
}

#[test]
fn impossible_exports_are_refused_before_any_work() {
    let (document, folder) = (moving(), tempfile::tempdir().unwrap());
    let plain = settings(&document, &folder.path().join("new/%d.png"));
    let cases = [
        (Settings { output: folder.path().join("out.avi"), ..plain.clone() }, "must be a .mp4"),
        (Settings { size: [100_000, 100_000], ..plain.clone() }, "100000x100000"),
        (Settings { size: [8192, 8192], ..plain.clone() }, "pixels in all"),
        (Settings { from: 2.0.into(), ..plain.clone() }, "no frame lies from 2.0 s up to 1.0 s"),
        (Settings { from: (-1.0).into(), ..plain.clone() }, "before 0"),
        (Settings { to: Some(Time::MAX), ..plain.clone() }, "too many"),
        (
            Settings { output: folder.path().join("sheet.png"), to: Some(9000.0.into()), ..plain.clone() },
            "a sheet of 90000",
        ),
        (Settings { animation: Some("gone".into()), ..plain.clone() }, "gone"),
    ];
    for (settings, words) in cases {
        let message = run(&document, &settings, &Progress::default()).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(listing(folder.path()), [""; 0]);
}

#[test]
fn nothing_is_written_where_a_source_a_read_only_file_or_a_folder_is_in_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let mut document = document(r#"(name: "logo", shape: Image(file: "logo.png"))"#, "");
    document.folder = Some(folder.path().into());
    let old = ["0.png", "kept.gif", "logo.png"];
    old.iter().for_each(|name| std::fs::write(folder.path().join(name), name).unwrap());
    std::fs::create_dir(folder.path().join("1.png")).unwrap();
    let mut permissions = std::fs::metadata(folder.path().join("kept.gif")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path().join("kept.gif"), permissions).unwrap();
    for (output, words) in
        [("logo.png", "itself uses"), ("kept.gif", "read-only"), ("%d.png", "1.png, which")]
    {
        let settings = Settings { to: Some(0.3.into()), ..settings(&document, &folder.path().join(output)) };
        let message = run(&document, &settings, &Progress::default()).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(old.iter().all(|name| std::fs::read(folder.path().join(name)).unwrap() == name.as_bytes()));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let (document, folder) = (moving(), tempfile::tempdir().unwrap());
    let path = folder.path().join("private.png");
    std::fs::write(&path, "old").unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
    if has_gpu() {
        run(
            &document,
            &Settings { to: Some(Time::ZERO), ..settings(&document, &path) },
            &Progress::default(),
        )
        .unwrap();
        assert_eq!(
            (open(&path).width(), path.metadata().unwrap().permissions().mode() & 0o777),
            (100, 0o600)
        );
    }
}
