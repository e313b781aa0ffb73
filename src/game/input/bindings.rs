//! The keys and buttons that the player may change.
//!
//! A binding is stored as text: `key KeyW W` is a place on the keyboard and the name to show for
//! it, `letter Z` is a character wherever the layout has it, and `pad South` is a gamepad button.

use std::collections::BTreeMap;

use super::{Action, Device, Press};
use crate::{rules::Direction, store::Settings};

pub struct Bindable {
    pub action: Action,
    /// Its name in the settings file.
    id: &'static str,
    pub label: &'static str,
    defaults: &'static [&'static str],
}

const fn bindable(
    action: Action,
    (id, label): (&'static str, &'static str),
    defaults: &'static [&'static str],
) -> Bindable {
    Bindable { action, id, label, defaults }
}

/// Movement goes by place and the rest by letter. On AZERTY the place of W has the letter Z, so
/// a place wins over a letter, and undo has other keys too.
#[rustfmt::skip]
pub const BINDABLE: [Bindable; 12] = [
    bindable(Action::Move(Direction::Up), ("up", "Up"), &["key ArrowUp ↑", "key KeyW W", "pad DPadUp"]),
    bindable(Action::Move(Direction::Down), ("down", "Down"), &["key ArrowDown ↓", "key KeyS S", "pad DPadDown"]),
    bindable(Action::Move(Direction::Left), ("left", "Left"), &["key ArrowLeft ←", "key KeyA A", "pad DPadLeft"]),
    bindable(Action::Move(Direction::Right), ("right", "Right"), &["key ArrowRight →", "key KeyD D", "pad DPadRight"]),
    bindable(Action::Undo, ("undo", "Undo"), &["letter U", "letter Z", "key Backspace Backspace", "pad East"]),
    bindable(Action::Redo, ("redo", "Redo"), &["letter Y", "pad RightTrigger"]),
    bindable(Action::Restart, ("restart", "Restart"), &["letter R", "pad LeftTrigger"]),
    bindable(Action::Hint, ("hint", "Hint"), &["letter H", "pad West"]),
    bindable(Action::Leave, ("leave", "Leave"), &["letter L", "pad North"]),
    bindable(Action::Overview, ("overview", "Overview"), &["letter M", "pad Select"]),
    bindable(Action::ZoomIn, ("zoom_in", "Zoom in"), &["letter +", "letter =", "pad RightTrigger2"]),
    bindable(Action::ZoomOut, ("zoom_out", "Zoom out"), &["letter -", "pad LeftTrigger2"]),
];

#[derive(Clone, Copy, PartialEq)]
enum Binding<'a> {
    Key { place: &'a str, name: &'a str },
    Letter(&'a str),
    Pad(&'a str),
}

impl<'a> Binding<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        match text.split_once(' ')? {
            ("key", key) => key.split_once(' ').map(|(place, name)| Self::Key { place, name }),
            ("letter", letter) => Some(Self::Letter(letter)),
            ("pad", button) => Some(Self::Pad(button)),
            _ => None,
        }
    }

    fn text_of(press: &Press) -> String {
        match press {
            Press::Pad(button) => format!("pad {button:?}"),
            Press::Key(key) => {
                let place = key.place();
                let name =
                    key.glyph().map_or(place.clone(), |glyph| glyph.to_uppercase().collect());
                format!("key {place} {name}")
            }
        }
    }

    fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Gamepad } else { Device::Keyboard }
    }

    fn name(self) -> &'a str {
        match self {
            Self::Key { name, .. } | Self::Letter(name) => name,
            Self::Pad(button) => match button {
                "South" => "A",
                "East" => "B",
                "West" => "X",
                "North" => "Y",
                "LeftTrigger" => "LB",
                "RightTrigger" => "RB",
                "LeftTrigger2" => "LT",
                "RightTrigger2" => "RT",
                "DPadUp" => "↑",
                "DPadDown" => "↓",
                "DPadLeft" => "←",
                "DPadRight" => "→",
                other => other,
            },
        }
    }

    fn matches(self, press: &Press) -> bool {
        match (self, press) {
            (Self::Key { place, .. }, Press::Key(key)) => key.place() == place,
            (Self::Letter(letter), Press::Key(key)) => letter.chars().eq(key.mnemonic()),
            (Self::Pad(name), Press::Pad(button)) => format!("{button:?}") == name,
            _ => false,
        }
    }

    fn collides_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Key { place, .. }, Self::Key { place: other, .. }) => place == other,
            _ => self.device() == other.device() && self.name() == other.name(),
        }
    }
}

/// The defaults, under whatever the player has changed.
pub struct Bindings<'a>(&'a BTreeMap<String, Vec<String>>);

impl<'a> Bindings<'a> {
    pub fn of(settings: &'a Settings) -> Self {
        Self(&settings.bindings)
    }

    pub(super) fn action(&self, press: &Press) -> Option<Action> {
        let all = BINDABLE.iter().flat_map(|row| self.inputs(row).map(|input| (row.action, input)));
        let hits = all.filter(|(_, input)| input.matches(press));
        hits.min_by_key(|(_, input)| matches!(input, Binding::Letter(_))).map(|(action, _)| action)
    }

    pub fn names(&self, row: &Bindable, device: Device) -> Vec<&'a str> {
        self.on_device(row, device).map(Binding::name).collect()
    }

    /// What to print on an action's button.
    pub fn keycap(&self, action: Action, device: Device) -> &'a str {
        match (BINDABLE.iter().find(|row| row.action == action), action, device) {
            (Some(row), ..) => self.names(row, device).first().copied().unwrap_or_default(),
            (_, Action::Confirm, Device::Keyboard) => "Enter",
            (_, Action::Confirm, Device::Gamepad) => "A",
            (_, Action::Back, Device::Keyboard) => "Esc",
            (_, Action::Back, Device::Gamepad) => "Start",
            (_, Action::SwitchMode, Device::Keyboard) => "F5",
            _ => "",
        }
    }

    /// Another action that shares one of this one's keys or buttons.
    pub fn conflict(&self, row: &Bindable, device: Device) -> Option<&'static str> {
        let collides = |other: &&Bindable| {
            let mut own = self.on_device(row, device);
            other.id != row.id && own.any(|own| self.inputs(other).any(|it| it.collides_with(own)))
        };
        BINDABLE.iter().find(collides).map(|other| other.label)
    }

    /// Makes this the action's one key, or its one gamepad button.
    pub fn rebind(settings: &mut Settings, row: &Bindable, press: &Press) {
        let on_other_device =
            |text: &&str| Binding::parse(text).is_some_and(|old| old.device() != press.device());
        let kept = Bindings::of(settings).texts(row).into_iter().filter(on_other_device);
        let inputs = kept.map(str::to_owned).chain([Binding::text_of(press)]).collect();
        settings.bindings.insert(row.id.to_owned(), inputs);
    }

    fn texts(&self, row: &Bindable) -> Vec<&'a str> {
        match self.0.get(row.id) {
            Some(chosen) => chosen.iter().map(String::as_str).collect(),
            None => row.defaults.to_vec(),
        }
    }

    fn inputs(&self, row: &Bindable) -> impl Iterator<Item = Binding<'a>> + use<'a> {
        self.texts(row).into_iter().filter_map(Binding::parse)
    }

    fn on_device(
        &self,
        row: &Bindable,
        device: Device,
    ) -> impl Iterator<Item = Binding<'a>> + use<'a> {
        self.inputs(row).filter(move |input| input.device() == device)
    }
}
