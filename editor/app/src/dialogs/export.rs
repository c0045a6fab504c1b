//! The choices before an export. The stage runs it.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui};
use lissom::{FrameRate, Time};
use lissom_model::Session;
use lissom_stage::export::{Error, MAX_SIDE, Plan, Settings, default_end, has_ffmpeg};

use super::buttons;
use crate::editor::{Choice, Editor};
use crate::panel::Cx;
use crate::stage_options::ExportKind;
use crate::widgets::Number;
use crate::{theme, widgets};

const KINDS: [(ExportKind, &str); 5] = [
    (ExportKind::Mp4, "MP4"),
    (ExportKind::WebM, "WebM"),
    (ExportKind::Gif, "GIF"),
    (ExportKind::Frames, "PNG frames"),
    (ExportKind::Sheet, "Sprite sheet"),
];
const SIZES: [(&str, [u32; 2]); 4] =
    [("360p", [640, 360]), ("720p", [1280, 720]), ("1080p", [1920, 1080]), ("4K", [3840, 2160])];
const FIELD: f32 = 76.0;

pub(super) struct Export {
    from: Time,
    /// Until it is set, the end of all that the format holds.
    to: Option<Time>,
    has_ffmpeg: bool,
}

fn extension(kind: ExportKind) -> &'static [&'static str] {
    match kind {
        ExportKind::Mp4 => &["mp4"],
        ExportKind::WebM => &["webm"],
        ExportKind::Gif => &["gif"],
        ExportKind::Frames | ExportKind::Sheet => &["png"],
    }
}

fn is_video(kind: ExportKind) -> bool {
    matches!(kind, ExportKind::Mp4 | ExportKind::WebM)
}

/// Frames are numbered after the name that was chosen.
fn output(kind: ExportKind, chosen: &Path) -> PathBuf {
    let stem = chosen.file_stem().unwrap_or_default().display();
    if kind == ExportKind::Frames { chosen.with_file_name(format!("{stem}-%04d.png")) } else { chosen.into() }
}

impl Export {
    /// The range starts as the one that playback loops over.
    pub fn new(session: &Session) -> Self {
        let (from, to) = session.transport().range().unzip();
        Self { from: from.unwrap_or_default(), to, has_ffmpeg: has_ffmpeg() }
    }

    fn end(&self, cx: &Cx) -> Time {
        self.to.unwrap_or(default_end(is_video(cx.view.export.kind), cx.session.duration(), cx.session.end()))
    }

    pub fn show(mut self, ui: &mut Ui, cx: &mut Cx) -> Option<Self> {
        let (animation, is_entered) = (cx.session.selection().animation.clone(), buttons::is_entered(ui));
        ui.heading(format!("Export {}", animation.as_deref().unwrap_or("the rest pose")));
        ui.add_space(8.0);
        let rate = self.show_choices(ui, cx);
        let (kind, size) = (cx.view.export.kind, cx.view.export.size);
        let stem = animation.as_deref().unwrap_or("pose").replace(['/', '\\', '%'], "-");
        let name = format!("{stem}.{}", extension(kind)[0]);
        let to = Some(self.end(cx).max(Time::TICK));
        let parameters = cx.session.parameters().clone();
        let settings = Settings {
            output: output(kind, name.as_ref()),
            animation,
            parameters,
            from: self.from,
            to,
            rate,
            size,
        };
        let lacks_ffmpeg = is_video(kind) && !self.has_ffmpeg;
        let plan = if lacks_ffmpeg {
            Err(Error::NoFfmpeg)
        } else {
            Plan::new(&settings, cx.session.library(), cx.session.end())
        };
        ui.add_space(6.0);
        ui.label(match &plan {
            Ok(plan) => RichText::new(plan.to_string()).color(theme::TEXT_WEAK),
            Err(error) => RichText::new(error.to_string()).color(theme::WARNING),
        });
        ui.add_space(8.0);
        let (goes, stops) = buttons::row(ui, |ui| {
            (buttons::primary(ui, "Export…", plan.is_ok()), buttons::plain(ui, "Cancel"))
        });
        let goes = goes || (is_entered && plan.is_ok());
        if goes {
            cx.act(move |editor| {
                editor.choose_file("Export", extension(kind), Some(name), move |editor, chosen| {
                    request(editor, Settings { output: output(kind, &chosen), ..settings });
                });
            });
        }
        (!goes && !stops).then_some(self)
    }

    /// Gives the chosen frame rate.
    fn show_choices(&mut self, ui: &mut Ui, cx: &mut Cx) -> FrameRate {
        let (end, options) = (self.end(cx), &mut cx.view.export);
        widgets::property_row(ui, "Format", |ui| {
            for (kind, label) in KINDS {
                if widgets::chip(ui, label, options.kind == kind).clicked() {
                    options.kind = kind;
                }
            }
        });
        widgets::property_row(ui, "Size", |ui| {
            for (side, name) in options.size.iter_mut().zip(["Width", "Height"]) {
                let number = Number::new(name, *side).decimals(0).speed(2.0).range(1.0..=MAX_SIDE.into());
                *side = number.show_sized(ui, FIELD).map_or(*side, |change| change.value.round() as u32);
            }
            for (label, size) in SIZES {
                if widgets::chip(ui, label, options.size == size).clicked() {
                    options.size = size;
                }
            }
        });
        widgets::property_row(ui, "Range", |ui| {
            let mut field =
                |name, time| Some(Number::seconds(name, time).show_sized(ui, FIELD)?.value.into());
            self.from = field("From", self.from).unwrap_or(self.from);
            self.to = field("To", end).or(self.to);
        });
        let rate = options.rate.unwrap_or(cx.session.frame_rate());
        widgets::property_row(ui, "Rate", |ui| {
            let decimals = if rate.ratio().1 == 1 { 0 } else { 2 };
            let number = Number::new("Frames a second", rate.per_second())
                .decimals(decimals)
                .speed(0.2)
                .suffix(" fps");
            if let Some(change) = number.range(1.0..=240.0).show_sized(ui, FIELD) {
                options.rate = lissom_formats::rate_from_decimal(if change.is_drag {
                    change.value.round()
                } else {
                    change.value
                });
            }
        });
        rate
    }
}

/// The file dialog has asked about replacing a single file, but knows nothing of numbered frames.
fn request(editor: &mut Editor, settings: Settings) {
    let plan = Plan::new(&settings, editor.session.library(), editor.session.end());
    let first = plan.ok().and_then(|plan| plan.frame_paths(&settings.output).find(|path| path.exists()));
    let start = move |editor: &mut Editor| editor.view.export.request = Some(settings);
    match first {
        Some(path) => editor.question(
            "Replace the frames?",
            format!("{} already exists.", path.display()),
            vec![Choice::new("Replace", start)],
        ),
        None => start(editor),
    }
}
