//! The table of actions as the player has rebound it, and what it answers.

use std::cmp::Reverse;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Action, Context, Control, Device, Press,
    binding::Binding,
    table::{CANCELS_REBINDING, table},
};
use crate::{
    game::{Menu, Phase, Screen, saves::LiveSettings},
    rules::Direction,
    store::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Bindings::new(app.world().resource::<LiveSettings>()));
    app.add_systems(
        Update,
        read_settings.run_if(resource_changed::<LiveSettings>).in_set(Phase::Think),
    );
}

#[derive(Resource, Deref)]
pub struct Bindings(Vec<Control>);

fn read_settings(settings: Res<LiveSettings>, mut bindings: ResMut<Bindings>) {
    *bindings = Bindings::new(&settings);
}

impl Bindings {
    fn new(settings: &Settings) -> Self {
        let mut controls = table();
        for control in &mut controls {
            if let Some(stored) = control.saved_as.and_then(|name| settings.bindings.get(name)) {
                let chosen = stored.iter().filter_map(|text| Binding::from_stored(text));
                control.bindings = control.rebound(chosen.collect());
            }
        }
        Self(controls)
    }

    /// The action that a press asks for, and whether it repeats. Of several, Ctrl+Shift+Z wins
    /// over Ctrl+Z; then the player's own keys in play, and the fixed ones elsewhere; then a place
    /// over a letter; then the first in the table.
    pub(super) fn meaning(&self, press: &Press, context: Context) -> Option<(Action, bool)> {
        let matching = self.all_in(context).filter(|(_, binding, _)| binding.matches(press));
        let best = matching.min_by_key(|(control, binding, _)| {
            let gives_way = control.saved_as.is_some() != (context == Context::Play);
            (Reverse(binding.modifiers()), gives_way, matches!(binding, Binding::Letter(_)))
        });
        best.map(|(control, _, action)| (action, control.repeats))
    }

    /// Another rebindable action that shares one of this one's keys or buttons.
    pub fn conflict(&self, control: &Control, device: Device) -> Option<&'static str> {
        let is_taken = |binding| control.on(device).any(|own| own.collides_with(binding));
        let mut others =
            self.iter().filter(|it| it.saved_as.is_some() && it.saved_as != control.saved_as);
        others.find(|other| other.on(device).any(is_taken)).map(|other| other.label)
    }

    fn all_in(&self, context: Context) -> impl Iterator<Item = (&Control, &Binding, Action)> {
        self.iter().filter(move |control| control.contexts.contains(&context)).flat_map(|control| {
            control.bindings.iter().map(move |(binding, action)| (control, binding, *action))
        })
    }
}

impl Control {
    /// What to call its keys or its buttons.
    pub fn names(&self, device: Device) -> Vec<String> {
        match &self.family {
            Some(keys) if device == Device::Keyboard => vec![keys.clone()],
            _ => self.on(device).map(Binding::to_string).collect(),
        }
    }

    /// Makes this its one key, or its one gamepad button, unless it is the press that cancels.
    pub fn rebind(&self, press: &Press, settings: &mut Settings) {
        let cancels = CANCELS_REBINDING.iter().any(|binding| binding.matches(press));
        if let Some(name) = self.saved_as.filter(|_| !cancels) {
            let bindings = self.rebound(vec![Binding::of(press)]);
            let stored = bindings.iter().filter_map(|(binding, _)| binding.to_stored());
            settings.bindings.insert(name.into(), stored.collect());
        }
    }

    /// A device for which nothing is chosen keeps what it has.
    fn rebound(&self, chosen: Vec<Binding>) -> Vec<(Binding, Action)> {
        let (_, action) = self.bindings[0];
        let is_kept = |old: &Binding| chosen.iter().all(|new| new.device() != old.device());
        let kept = self.bindings.iter().filter(|(old, _)| is_kept(old)).cloned();
        kept.chain(chosen.iter().map(|new| (new.clone(), action))).collect()
    }

    fn on(&self, device: Device) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().map(|(binding, _)| binding).filter(move |it| it.device() == device)
    }
}

/// The words for actions, on the present screen and for the device in the player's hands.
#[derive(SystemParam)]
pub struct ActionNames<'w> {
    bindings: Res<'w, Bindings>,
    device: Res<'w, Device>,
    screen: Res<'w, State<Screen>>,
}

impl ActionNames<'_> {
    pub fn label(&self, action: Action) -> &'static str {
        self.bindings_of(action).next().map_or("", |(control, _)| control.label)
    }

    /// Its first key or button, or nothing. A chord is too wide for a button, so only help has it.
    pub fn key(&self, action: Action) -> String {
        self.keys(action).next().unwrap_or_default()
    }

    /// Each whole set of keys that moves, such as `↑ ← ↓ →, W A S D`.
    pub fn movement(&self) -> String {
        let ways = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
        let nth_set = |nth| -> Option<Vec<_>> {
            ways.iter().map(|&way| self.keys(Action::Move(way)).nth(nth)).collect()
        };
        let sets: Vec<_> = (0..).map_while(nth_set).map(|keys| keys.join(" ")).collect();
        sets.join(", ")
    }

    fn keys(&self, action: Action) -> impl Iterator<Item = String> {
        let bindings = self.bindings_of(action).map(|(_, binding)| binding);
        let plain = bindings.filter(|it| it.device() == *self.device && it.modifiers() == 0);
        plain.map(Binding::to_string)
    }

    fn bindings_of(&self, action: Action) -> impl Iterator<Item = (&Control, &Binding)> {
        let all = self.bindings.all_in(Context::of(**self.screen, Menu::None));
        all.filter(move |&(.., it)| it == action).map(|(control, binding, _)| (control, binding))
    }
}
