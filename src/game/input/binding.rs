//! A key or a gamepad button that asks for an action.
//!
//! The player's own are stored as text: `key KeyW W` is a place on the keyboard and the name to
//! show for it, `letter Z` is a character wherever the layout has it, and `pad South` is a button.

use std::fmt;

use bevy::{
    input::keyboard::Key,
    prelude::*,
    reflect::{GetTypeRegistration, TypeRegistry, serde::TypedReflectDeserializer},
};

use super::{Device, Press};

#[derive(Clone, PartialEq)]
pub enum Binding {
    /// A place on the keyboard, and the name to show for it.
    Place(KeyCode, String),
    /// A character in either case, wherever the layout has it.
    Letter(char),
    /// A character exactly as it is typed.
    Glyph(char),
    /// A key that types no character, of which a keyboard may have several.
    Named(Key),
    Pad(GamepadButton),
    /// With Ctrl, or Command on a Mac.
    Ctrl(Box<Self>),
    Shift(Box<Self>),
}

impl Binding {
    /// The place or the button that was pressed.
    pub fn of(press: &Press) -> Self {
        match press {
            Press::Pad(button) => Self::Pad(*button),
            Press::Key(key) => {
                let glyph = key.glyph().map(|glyph| glyph.to_uppercase().collect());
                Self::Place(key.code, glyph.unwrap_or_else(|| format!("{:?}", key.code)))
            }
        }
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        match text.split_once(' ')? {
            ("key", key) => {
                let (place, name) = key.split_once(' ')?;
                Some(Self::Place(variant(place)?, name.into()))
            }
            ("letter", letter) => letter.parse().ok().map(Self::Letter),
            ("pad", button) => variant(button).map(Self::Pad),
            _ => None,
        }
    }

    /// `None` for the kinds that only fixed shortcuts use.
    pub fn to_stored(&self) -> Option<String> {
        match self {
            Self::Place(place, name) => Some(format!("key {place:?} {name}")),
            Self::Letter(letter) => Some(format!("letter {letter}")),
            Self::Pad(button) => Some(format!("pad {button:?}")),
            Self::Glyph(_) | Self::Named(_) | Self::Ctrl(_) | Self::Shift(_) => None,
        }
    }

    pub fn device(&self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Gamepad } else { Device::Keyboard }
    }

    /// Ctrl has to be as the binding says. A Shift too many is allowed, as it may be what types
    /// the character.
    pub fn matches(&self, press: &Press) -> bool {
        let is_ctrl_down = matches!(press, Press::Key(key) if key.command);
        is_ctrl_down == matches!(self, Self::Ctrl(_)) && self.is_down_in(press)
    }

    fn is_down_in(&self, press: &Press) -> bool {
        let key = match press {
            Press::Key(key) => key,
            Press::Pad(button) => return *self == Self::Pad(*button),
        };
        match self {
            Self::Place(place, _) => key.code == *place,
            Self::Letter(letter) => key.mnemonic() == Some(*letter),
            Self::Glyph(glyph) => key.glyph() == Some(*glyph),
            Self::Named(name) => key.key == *name,
            Self::Pad(_) => false,
            Self::Ctrl(rest) => rest.is_down_in(press),
            Self::Shift(rest) => key.shift && rest.is_down_in(press),
        }
    }

    pub fn modifiers(&self) -> usize {
        match self {
            Self::Ctrl(rest) | Self::Shift(rest) => 1 + rest.modifiers(),
            _ => 0,
        }
    }

    pub fn collides_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Place(place, _), Self::Place(other, _)) => place == other,
            _ => self.device() == other.device() && self.to_string() == other.to_string(),
        }
    }
}

/// The name on a key cap.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use GamepadButton::*;
        f.write_str(match self {
            Self::Place(_, name) => name,
            Self::Named(Key::ArrowUp) | Self::Pad(DPadUp) => "↑",
            Self::Named(Key::ArrowDown) | Self::Pad(DPadDown) => "↓",
            Self::Named(Key::ArrowLeft) | Self::Pad(DPadLeft) => "←",
            Self::Named(Key::ArrowRight) | Self::Pad(DPadRight) => "→",
            Self::Named(Key::Escape) => "Esc",
            Self::Named(Key::Delete) => "Del",
            Self::Pad(South) => "A",
            Self::Pad(East) => "B",
            Self::Pad(West) => "X",
            Self::Pad(North) => "Y",
            Self::Pad(LeftTrigger) => "LB",
            Self::Pad(RightTrigger) => "RB",
            Self::Pad(LeftTrigger2) => "LT",
            Self::Pad(RightTrigger2) => "RT",
            Self::Pad(button) => return write!(f, "{button:?}"),
            Self::Named(key) => return write!(f, "{key:?}"),
            Self::Letter(glyph) | Self::Glyph(glyph) => return write!(f, "{glyph}"),
            Self::Ctrl(rest) => return write!(f, "Ctrl+{rest}"),
            Self::Shift(rest) => return write!(f, "Shift+{rest}"),
        })
    }
}

/// Reads a variant of one of Bevy's enums, whose `Debug` form is also its RON.
fn variant<T: FromReflect + GetTypeRegistration + TypePath>(text: &str) -> Option<T> {
    let mut types = TypeRegistry::empty();
    types.register::<T>();
    let reader = TypedReflectDeserializer::of::<T>(&types);
    T::from_reflect(&*ron::Options::default().from_str_seed(text, reader).ok()?)
}
