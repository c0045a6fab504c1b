//! Shortcuts as text, such as `Ctrl+Shift+Z`, and as input events. `Ctrl` is Command on a Mac.

use std::fmt;

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    ctrl: bool,
    alt: bool,
    shift: bool,
    key: Key,
}

impl Shortcut {
    /// Keys have egui's names.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.rsplit('+');
        let mut shortcut = Self::new(Modifiers::NONE, Key::from_name(parts.next()?)?);
        for part in parts {
            match part {
                "Ctrl" => shortcut.ctrl = true,
                "Alt" => shortcut.alt = true,
                "Shift" => shortcut.shift = true,
                _ => return None,
            }
        }
        Some(shortcut)
    }

    /// The shortcut that an event presses, while `held` is down.
    pub fn pressed(event: &Event, held: Modifiers) -> Option<Self> {
        // The window turns these three into clipboard events.
        let clipboard = |key| Self { ctrl: true, ..Self::new(held, key) };
        match event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                let is_modifier =
                    ["Shift", "Control", "Alt", "Super"].map(|name| key.name().starts_with(name));
                (!is_modifier.contains(&true)).then(|| Self::new(*modifiers, *key))
            }
            Event::Copy => Some(clipboard(Key::C)),
            Event::Cut => Some(clipboard(Key::X)),
            Event::Paste(_) => Some(clipboard(Key::V)),
            _ => None,
        }
    }

    fn new(modifiers: Modifiers, key: Key) -> Self {
        // Which symbols need Shift depends on the keyboard.
        let is_symbol = matches!(key, Key::Plus | Key::Questionmark | Key::Colon | Key::Pipe | Key::Equals);
        let ctrl = modifiers.command || modifiers.ctrl;
        Self { ctrl, alt: modifiers.alt, shift: modifiers.shift && !is_symbol, key }
    }

    /// The same in egui's terms.
    pub fn to_egui(self) -> KeyboardShortcut {
        let modifiers = Modifiers { command: self.ctrl, alt: self.alt, shift: self.shift, ..Modifiers::NONE };
        KeyboardShortcut::new(modifiers, self.key)
    }

    /// Whether it keeps its meaning while text is being typed.
    pub fn works_while_typing(self) -> bool {
        self.ctrl && matches!(self.key, Key::S | Key::O | Key::N | Key::Q | Key::K | Key::P)
    }

    /// As menus show it on this platform.
    pub fn label(self, context: &Context) -> String {
        let key = match self.key {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            key => key.symbol_or_name(),
        };
        self.spell(if context.os().is_mac() { "Cmd" } else { "Ctrl" }, key)
    }

    fn spell(self, ctrl: &str, key: &str) -> String {
        let parts = [(self.ctrl, ctrl), (self.alt, "Alt"), (self.shift, "Shift"), (true, key)];
        parts.into_iter().filter_map(|(is_down, name)| is_down.then_some(name)).collect::<Vec<_>>().join("+")
    }
}

/// As [`parse`](Self::parse) reads it.
impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell("Ctrl", self.key.name()))
    }
}
