//! What a press means on each screen. The keys named here cannot be changed, so no choice of
//! bindings can lock the player out of the menus.

use bevy::{input::keyboard::Key, prelude::*};

use super::{Action, Bindings, Press, capture::pad_button, press::KeyPress};
use crate::{
    game::{Menu, Screen},
    rules::{Direction, Tile},
    workbench::Tool,
};

pub fn meaning(press: &Press, screen: Screen, menu: Menu, bindings: &Bindings) -> Option<Action> {
    match (screen, menu, press) {
        (.., Press::Key(key)) if key.command => with_command(key),
        (Screen::Play | Screen::Editor, Menu::None, Press::Key(key))
            if key.shift && arrow(key).is_some() =>
        {
            arrow(key).map(Action::Pan)
        }
        (Screen::Play, Menu::None, _) => bindings
            .action(press)
            .or(anywhere(press).filter(|action| !matches!(action, Action::Move(_)))),
        (Screen::Editor, Menu::None, Press::Key(key)) => anywhere(press).or(in_editor(key)),
        _ => anywhere(press).or(bindings.action(press)),
    }
}

/// A text field keeps every other key for itself.
pub fn leaves_a_field(press: &Press) -> bool {
    let Press::Key(key) = press else { return true };
    matches!(key.key, Key::ArrowUp | Key::ArrowDown | Key::Tab | Key::Enter | Key::Escape)
        || (key.command && with_command(key) == Some(Action::Save))
}

fn arrow(key: &KeyPress) -> Option<Direction> {
    match key.key {
        Key::ArrowUp => Some(Direction::Up),
        Key::ArrowDown => Some(Direction::Down),
        Key::ArrowLeft => Some(Direction::Left),
        Key::ArrowRight => Some(Direction::Right),
        _ => None,
    }
}

fn anywhere(press: &Press) -> Option<Action> {
    match press {
        Press::Key(key) => match key.key {
            Key::Enter | Key::Space => Some(Action::Confirm),
            Key::Escape => Some(Action::Back),
            Key::Tab => Some(Action::Cycle(if key.shift { -1 } else { 1 })),
            Key::F1 => Some(Action::Help),
            Key::F5 => Some(Action::SwitchMode),
            _ => arrow(key).map(Action::Move),
        },
        Press::Pad(GamepadButton::South) => Some(Action::Confirm),
        Press::Pad(GamepadButton::East | GamepadButton::Start) => Some(Action::Back),
        Press::Pad(button) => {
            Direction::ALL.into_iter().find(|&way| pad_button(way) == *button).map(Action::Move)
        }
    }
}

fn with_command(key: &KeyPress) -> Option<Action> {
    if let Some(side) = arrow(key) {
        return Some(Action::Resize(side, if key.shift { -1 } else { 1 }));
    }
    match (key.mnemonic()?, key.shift) {
        ('Z', false) => Some(Action::Undo),
        ('Z', true) | ('Y', _) => Some(Action::Redo),
        ('C', _) => Some(Action::CopyRoute),
        ('V', _) => Some(Action::PasteRoute),
        ('N', _) => Some(Action::New),
        ('O', _) => Some(Action::Open),
        ('S', false) => Some(Action::Save),
        ('S', true) => Some(Action::SaveAs),
        _ => None,
    }
}

/// A tile's own glyph chooses it, so the tools are on the digits.
fn in_editor(key: &KeyPress) -> Option<Action> {
    if let Some(tile) = key.glyph().and_then(Tile::from_glyph) {
        return Some(Action::Brush(tile));
    }
    let digit = key.place().strip_prefix("Digit").and_then(|digit| digit.parse::<usize>().ok());
    if let Some(&tool) = digit.and_then(|digit| Tool::ALL.get(digit.checked_sub(1)?)) {
        return Some(Action::Tool(tool));
    }
    match (&key.key, key.glyph()) {
        (Key::Delete | Key::Backspace, _) => Some(Action::Erase),
        (Key::F2, _) => Some(Action::Details),
        (Key::F3, _) => Some(Action::ToggleRoute),
        (Key::F4, _) => Some(Action::Overview),
        (_, Some('+' | '=')) => Some(Action::ZoomIn),
        (_, Some('-')) => Some(Action::ZoomOut),
        _ => None,
    }
}
