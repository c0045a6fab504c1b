//! Every colour, font and shared measure: quiet greys, one accent, and x, y and z as red, green and blue.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    TextStyle, Theme, vec2,
};
use lissom::{Motion, Property};

#[expect(clippy::disallowed_methods, reason = "every colour is made here")]
const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// Behind curves and steps.
pub const BACKGROUND: Color32 = rgb(0x121317);
/// A canvas outside the animation's length.
pub const OUTSIDE: Color32 = rgb(0x0c0d10);
pub const PANEL: Color32 = rgb(0x1a1c22);
/// Menus and dialogs.
pub const RAISED: Color32 = rgb(0x20232b);
pub const FIELD: Color32 = rgb(0x262932);
pub const HOVER: Color32 = rgb(0x30343f);
pub const LINE: Color32 = rgb(0x2b2e38);
pub const GRID: Color32 = rgb(0x21232b);
pub const SHADOW: Color32 = rgb(0x000000);
/// Shows a picture in its own colours.
pub const UNTINTED: Color32 = rgb(0xffffff);

pub const TEXT: Color32 = rgb(0xe4e7ef);
pub const TEXT_WEAK: Color32 = rgb(0x959bab);
pub const TEXT_FAINT: Color32 = rgb(0x646a79);

pub const ACCENT: Color32 = rgb(0xffb547);
/// Behind a selected row.
pub const ACCENT_FILL: Color32 = rgb(0x403526);
pub const ON_ACCENT: Color32 = rgb(0x1b1405);

/// x, y, z and w.
pub const AXES: [Color32; 4] = [rgb(0xff6b6b), rgb(0x7ee07a), rgb(0x5aa9ff), rgb(0xd9c76a)];
pub const CLIP: Color32 = rgb(0x3dd6c4);
pub const TIMELINE: Color32 = rgb(0xa78bfa);
pub const BLEND: Color32 = rgb(0x5aa9ff);

/// From the top of the stage to its bottom.
pub const STAGE_SKY: [Color32; 2] = [rgb(0x2b303e), rgb(0x181a21)];
pub const STAGE_GRID: Color32 = rgb(0x78819b);
pub const BONE: Color32 = rgb(0xb9c2dd);
/// Ghosts from before the playhead.
pub const PAST: Color32 = rgb(0xff6b7d);
pub const FUTURE: Color32 = rgb(0x6fdc8c);
pub const VELOCITY: Color32 = rgb(0x5fd7f0);
pub const ACCELERATION: Color32 = rgb(0xc49bff);

/// Auto-key.
pub const RECORD: Color32 = rgb(0xff6b6b);
/// A change that is not keyed yet.
pub const PENDING: Color32 = rgb(0xf58ad8);
pub const WARNING: Color32 = rgb(0xf5d565);
pub const ERROR: Color32 = rgb(0xff7b72);

pub const RADIUS: f32 = 5.0;
/// The height of a list row or a field.
pub const ROW: f32 = 24.0;
/// The space between a panel's edge and its contents.
pub const PAD: f32 = 14.0;

const STRONG: &str = "strong";
const ICONS: &str = "icons";

/// The colour of a kind of animation.
pub fn motion_color(motion: &Motion) -> Color32 {
    match motion {
        Motion::Clip(_) => CLIP,
        Motion::Timeline(_) => TIMELINE,
        Motion::Blend(_) => BLEND,
    }
}

/// The colour of a curve: red, green and blue for x, y and z, in a shade for each property.
pub fn curve_color(property: &Property, component: Option<u16>) -> Color32 {
    let Some(place) = component.map(|own| usize::from(own) % AXES.len()) else {
        return if *property == Property::Opacity { TIMELINE } else { CLIP };
    };
    match property {
        Property::Scale => AXES[place].lerp_to_gamma(TEXT, 0.35),
        Property::Angles | Property::Rotation => {
            AXES[place].lerp_to_gamma([PENDING, CLIP, TIMELINE, AXES[3]][place], 0.6)
        }
        _ => AXES[place],
    }
}

/// A colour from the document, which is in sRGB from 0 to 1.
pub fn document_color(color: [f32; 3]) -> Color32 {
    let [red, green, blue] = color.map(|part| (part.clamp(0.0, 1.0) * 255.0).round() as u32);
    rgb(red << 16 | green << 8 | blue)
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn strong() -> FontId {
    strong_sized(13.0)
}

pub fn strong_sized(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

/// For the characters of `widgets::Icon`.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

pub(crate) fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, small()),
            (TextStyle::Body, body()),
            (TextStyle::Button, body()),
            (TextStyle::Heading, strong_sized(15.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.resize_grab_radius_side = 4.0;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 6.0);
        spacing.button_padding = vec2(10.0, 3.0);
        spacing.interact_size = vec2(ROW, ROW);
        spacing.menu_margin = Margin::same(6);
        spacing.window_margin = Margin::same(18);
        spacing.combo_height = 420.0;
        paint(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(&str, FontFamily, &[u8]); 3] = [
        ("regular", FontFamily::Proportional, lissom_stage::REGULAR_FONT),
        (STRONG, FontFamily::Name(STRONG.into()), lissom_stage::BOLD_FONT),
        (ICONS, FontFamily::Name(ICONS.into()), lucide_icons::LUCIDE_FONT_BYTES),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn paint(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = RAISED;
    visuals.window_stroke = Stroke::new(1.0, HOVER);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: SHADOW.gamma_multiply(0.45) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.extreme_bg_color = BACKGROUND;
    visuals.faint_bg_color = RAISED;
    visuals.weak_text_color = Some(TEXT_WEAK);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = ACCENT.gamma_multiply(0.3);
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, LINE)),
        (&mut widgets.inactive, FIELD, Stroke::NONE),
        (&mut widgets.hovered, HOVER, Stroke::NONE),
        (&mut widgets.active, HOVER, Stroke::NONE),
        (&mut widgets.open, HOVER, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        widget.fg_stroke = Stroke::new(1.0, TEXT);
        widget.corner_radius = RADIUS.into();
        widget.expansion = 0.0;
    }
}
