//! The table of actions: the one place that says which key, button or gesture does what.

use bevy::{
    input::{gamepad::GamepadButton::*, keyboard::Key},
    prelude::KeyCode,
};

use super::{
    Action,
    binding::Binding::{self, *},
    capture::pad_button,
};
use crate::{
    game::{Menu, Screen},
    rules::{self, Direction, Tile},
    workbench::Tool,
};

/// Where a press is made, which decides what it means.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Play,
    Editor,
    Menu,
    /// A text field, which keeps every key that has no meaning here.
    Field,
}

impl Context {
    pub fn of(screen: Screen, menu: Menu) -> Self {
        match (screen, menu) {
            (Screen::Play, Menu::None) => Self::Play,
            (Screen::Editor, Menu::None) => Self::Editor,
            _ => Self::Menu,
        }
    }
}

/// A row of the table: an action, or a family of them such as one for each arrow.
#[derive(Default)]
pub struct Control {
    pub label: &'static str,
    pub contexts: &'static [Context],
    pub bindings: Vec<(Binding, Action)>,
    /// Its name in the settings file, if the player may rebind it.
    pub saved_as: Option<&'static str>,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
    /// What help shows in place of a family's many keys.
    pub family: Option<String>,
    /// How the mouse does the same.
    pub gesture: Option<&'static str>,
}

const PLAY: &[Context] = &[Context::Play];
const EDITOR: &[Context] = &[Context::Editor];
const MAP: &[Context] = &[Context::Play, Context::Editor];
const MENUS: &[Context] = &[Context::Menu, Context::Field];
/// These also work in the menus that lie over their screen.
const OVER_PLAY: &[Context] = &[Context::Play, Context::Menu];
const OVER_EDITOR: &[Context] = &[Context::Editor, Context::Menu];
const SAVING: &[Context] = &[Context::Editor, Context::Menu, Context::Field];

/// Movement goes by place and the rest by letter. On AZERTY the place of W has the letter Z, so
/// a place wins over a letter, and undo has other keys too.
///
/// The menus' keys are fixed, so that no choice of bindings can lock the player out of them.
#[rustfmt::skip]
pub fn table() -> Vec<Control> {
    use {Action as A, Direction::*, KeyCode as C};
    let place = |code, name: &str| Place(code, name.into());
    let ctrl = |binding| Ctrl(Box::new(binding));
    let shift = |binding| Shift(Box::new(binding));
    let ctrl_shift = |binding| ctrl(shift(binding));
    vec![
        gesture("Walk to a tile", PLAY, "Click"),
        gesture("Walk there the safe way", PLAY, SAFE_CLICK),
        rebindable("up", "Up", A::Move(Up), [place(C::ArrowUp, "↑"), place(C::KeyW, "W"), Pad(DPadUp)]).repeating(),
        rebindable("down", "Down", A::Move(Down), [place(C::ArrowDown, "↓"), place(C::KeyS, "S"), Pad(DPadDown)]).repeating(),
        rebindable("left", "Left", A::Move(Left), [place(C::ArrowLeft, "←"), place(C::KeyA, "A"), Pad(DPadLeft)]).repeating(),
        rebindable("right", "Right", A::Move(Right), [place(C::ArrowRight, "→"), place(C::KeyD, "D"), Pad(DPadRight)]).repeating(),
        rebindable("undo", "Undo", A::Undo, [Letter('U'), Letter('Z'), place(C::Backspace, "Backspace"), Pad(East)]).repeating(),
        rebindable("redo", "Redo", A::Redo, [Letter('Y'), Pad(RightTrigger)]).repeating(),
        rebindable("restart", "Restart", A::Restart, [Letter('R'), Pad(LeftTrigger)]),
        rebindable("hint", "Hint", A::Hint, [Letter('H'), Pad(West)]),
        rebindable("leave", "Leave", A::Leave, [Letter('L'), Pad(North)]),
        rebindable("overview", "Overview", A::Overview, [Letter('M'), Pad(Select)]),
        rebindable("zoom_in", "Zoom in", A::ZoomIn, [Letter('+'), Letter('='), Pad(RightTrigger2)]).repeating().or_by("Wheel"),
        rebindable("zoom_out", "Zoom out", A::ZoomOut, [Letter('-'), Pad(LeftTrigger2)]).repeating().or_by("Wheel"),
        fixed("Rewind a lost heist", PLAY, A::Confirm, [Named(Key::Enter), Named(Key::Space), Pad(South)]),
        fixed("Copy route", OVER_PLAY, A::CopyRoute, [ctrl(Letter('C'))]),
        fixed("Paste and replay route", OVER_PLAY, A::PasteRoute, [ctrl(Letter('V'))]),
        fixed("Edit this level", OVER_PLAY, A::SwitchMode, [Named(Key::F5)]),
        arrows("Pan", PLAY, shift, A::Pan).or_by("Right-drag"),

        fixed("Use the tool", EDITOR, A::Confirm, [Named(Key::Space), Named(Key::Enter), Pad(South)]).or_by("Click"),
        fixed("Erase", EDITOR, A::Erase, [Named(Key::Delete), Named(Key::Backspace)]).or_by("Right-click"),
        arrows("Move the cursor", EDITOR, |arrow| arrow, A::Move).and(direction_pad()),
        // A tile's own glyph chooses it, and wins over the digit that shares its key.
        tiles("Choose a tile"),
        tools("Choose a tool"),
        fixed("Change the letter's lock", EDITOR, A::Cycle(1), [Named(Key::Tab)]).and([(shift(Named(Key::Tab)), A::Cycle(-1))]),
        arrows("Grow that side", EDITOR, ctrl, |side| A::Resize(side, 1)),
        arrows("Shrink that side", EDITOR, ctrl_shift, |side| A::Resize(side, -1)),
        fixed("Undo", MAP, A::Undo, [ctrl(Letter('Z'))]).repeating(),
        fixed("Redo", MAP, A::Redo, [ctrl(Letter('Y')), ctrl_shift(Letter('Z'))]).repeating(),
        fixed("Redo", EDITOR, A::Redo, [Pad(RightTrigger)]).repeating(),
        fixed("New", OVER_EDITOR, A::New, [ctrl(Letter('N'))]),
        fixed("Open", OVER_EDITOR, A::Open, [ctrl(Letter('O'))]),
        fixed("Save", SAVING, A::Save, [ctrl(Letter('S'))]),
        fixed("Save as", SAVING, A::SaveAs, [ctrl_shift(Letter('S'))]),
        fixed("Details", EDITOR, A::Details, [Named(Key::F2)]),
        fixed("Route", EDITOR, A::ToggleRoute, [Named(Key::F3)]),
        fixed("Overview", EDITOR, A::Overview, [Named(Key::F4), Pad(Select)]),
        fixed("Playtest", EDITOR, A::SwitchMode, [Named(Key::F5)]),
        fixed("Zoom in", EDITOR, A::ZoomIn, [Glyph('+'), Pad(RightTrigger2)]).repeating().or_by("Wheel"),
        fixed("Zoom out", EDITOR, A::ZoomOut, [Glyph('-'), Pad(LeftTrigger2)]).repeating().or_by("Wheel"),
        arrows("Pan", EDITOR, shift, A::Pan).or_by("Middle-drag"),

        fixed("Help", &[Context::Play, Context::Editor, Context::Menu], A::Help, [Named(Key::F1)]),
        fixed("Menu", MAP, A::Back, [Named(Key::Escape), Pad(Start)]),
        fixed("Menu", EDITOR, A::Back, [Pad(East)]),
        fixed("Back", MENUS, A::Back, [Named(Key::Escape), Pad(East), Pad(Start)]),
        fixed("Choose", MENUS, A::Confirm, [Named(Key::Enter), Pad(South)]),
        fixed("Choose", &[Context::Menu], A::Confirm, [Named(Key::Space)]),
        fixed("Next", MENUS, A::Cycle(1), [Named(Key::Tab)]).and([(shift(Named(Key::Tab)), A::Cycle(-1))]),
        arrows("Move", &[Context::Menu], |arrow| arrow, A::Move).and(direction_pad()),
        fixed("Move", &[Context::Field], A::Move(Up), [Named(Key::ArrowUp)])
            .and([(Named(Key::ArrowDown), A::Move(Down))]).and(direction_pad()).repeating(),
    ]
}

/// What keeps the old binding when the game waits for a new one.
pub const CANCELS_REBINDING: [Binding; 2] = [Named(Key::Escape), Pad(Start)];

/// The click that walks the safe way, and the keys of which one is held for it.
pub const SAFE_CLICK: &str = "Shift+click";
pub const SAFE_CLICK_KEYS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

impl Control {
    fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    fn or_by(self, gesture: &'static str) -> Self {
        Self { gesture: Some(gesture), ..self }
    }

    fn and(mut self, bindings: impl IntoIterator<Item = (Binding, Action)>) -> Self {
        self.bindings.extend(bindings);
        self
    }
}

fn fixed(
    label: &'static str,
    contexts: &'static [Context],
    action: Action,
    bindings: impl IntoIterator<Item = Binding>,
) -> Control {
    let bindings = bindings.into_iter().map(|binding| (binding, action)).collect();
    Control { label, contexts, bindings, ..Control::default() }
}

fn rebindable(
    saved_as: &'static str,
    label: &'static str,
    action: Action,
    defaults: impl IntoIterator<Item = Binding>,
) -> Control {
    Control { saved_as: Some(saved_as), ..fixed(label, OVER_PLAY, action, defaults) }
}

fn gesture(label: &'static str, contexts: &'static [Context], gesture: &'static str) -> Control {
    Control { label, contexts, ..Control::default() }.or_by(gesture)
}

fn family(label: &'static str, contexts: &'static [Context], keys: String) -> Control {
    Control { label, contexts, family: Some(keys), ..Control::default() }
}

fn arrows(
    label: &'static str,
    contexts: &'static [Context],
    modified: impl Fn(Binding) -> Binding,
    action: fn(Direction) -> Action,
) -> Control {
    let arrows = [
        (Key::ArrowUp, Direction::Up),
        (Key::ArrowDown, Direction::Down),
        (Key::ArrowLeft, Direction::Left),
        (Key::ArrowRight, Direction::Right),
    ];
    let keys = modified(Place(KeyCode::ArrowUp, "Arrow".into())).to_string();
    let bindings = arrows.map(|(key, way)| (modified(Named(key)), action(way)));
    family(label, contexts, keys).and(bindings).repeating()
}

fn direction_pad() -> [(Binding, Action); 4] {
    Direction::ALL.map(|way| (Pad(pad_button(way)), Action::Move(way)))
}

fn tiles(label: &'static str) -> Control {
    let brush = |glyph| Some((Glyph(glyph), Action::Brush(Tile::from_glyph(glyph)?)));
    let glyphs = Tile::all(rules::Letter::nth(0)).map(|tile| tile.glyph().to_string());
    family(label, EDITOR, glyphs.collect::<Vec<_>>().join(" ")).and(('!'..='~').filter_map(brush))
}

fn tools(label: &'static str) -> Control {
    use KeyCode::*;
    let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    let keys = (1..).zip(digits).map(|(number, digit)| Place(digit, format!("{number}")));
    family(label, EDITOR, format!("1 to {}", Tool::ALL.len()))
        .and(keys.zip(Tool::ALL.map(Action::Tool)))
}
