//! One press of a key or a gamepad button.

use bevy::{input::keyboard::Key, prelude::*};

/// What the player last touched, which decides the names that the HUD shows.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Press {
    Key(KeyPress),
    Pad(GamepadButton),
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyPress {
    /// Where the key is.
    pub code: KeyCode,
    /// What the layout makes of it.
    pub key: Key,
    /// Ctrl, or Command on a Mac.
    pub command: bool,
    pub shift: bool,
}

impl Press {
    pub fn device(&self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Pad(_) => Device::Gamepad,
        }
    }
}

impl KeyPress {
    /// The character as it was typed.
    pub fn glyph(&self) -> Option<char> {
        match &self.key {
            Key::Character(text) => text.chars().next(),
            _ => None,
        }
    }

    /// The character for shortcuts, in upper case. A layout with no Latin letters gets those of
    /// the US layout.
    pub fn mnemonic(&self) -> Option<char> {
        match self.glyph()? {
            glyph if glyph.is_ascii() => Some(glyph.to_ascii_uppercase()),
            _ => format!("{:?}", self.code).strip_prefix("Key")?.chars().next(),
        }
    }
}
