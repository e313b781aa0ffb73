//! From keys and gamepad buttons to [`Action`]s, with none lost, doubled or reordered.
//!
//! Presses wait in one queue. Each gets its meaning only as it leaves, because the press before
//! it may have opened a menu or a level.

mod action;
mod bindings;
mod capture;
mod meter;
mod press;
mod shortcuts;

use std::collections::VecDeque;

pub(super) use action::Action;
use bevy::{input::InputSystems, input_focus::InputFocus, prelude::*, text::EditableText};
pub(super) use bindings::{BINDABLE, Bindings};
pub(super) use capture::Held;
pub(super) use press::{Device, Press};

use super::{
    Menu, Phase, Screen, frame_messages::AddFrameMessage, motion::Liveliness, play::Loading,
    saves::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_frame_message::<Action>().init_resource::<Inputs>().init_resource::<Device>();
    app.init_resource::<Held>().add_frame_message::<Press>();
    app.add_systems(PreUpdate, meter::meter_keys.before(InputSystems));
    app.add_systems(
        Update,
        (
            capture::stop_repeating.run_if(state_changed::<Menu>),
            capture::read_keyboard,
            capture::read_gamepads,
            capture::repeat_held,
            release.run_if(not(resource_exists::<Loading>)),
        )
            .chain()
            .in_set(Phase::Input),
    );
}

/// What the player has done that the game has yet to see.
#[derive(Resource, Default)]
pub(super) struct Inputs(VecDeque<Input>);

enum Input {
    Pressed(Press),
    /// From a key that is being held down.
    Repeated(Press),
    /// From a button on screen.
    Chosen(Action),
}

impl Inputs {
    pub fn choose(&mut self, action: Action) {
        self.0.push_back(Input::Chosen(action));
    }
}

/// Lets out a run of steps in one frame, but anything else alone, so that all that it changes has
/// changed before the next press is read.
fn release(
    mut inputs: ResMut<Inputs>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (focus, fields): (Res<InputFocus>, Query<(), With<EditableText>>),
    settings: Res<Settings>,
    mut actions: MessageWriter<Action>,
    mut raw: MessageWriter<Press>,
    mut liveliness: ResMut<Liveliness>,
) {
    // A menu that has just opened has no buttons until the end of this frame.
    if menu.is_changed() {
        return liveliness.stir();
    }
    let typing = focus.get().is_some_and(|focused| fields.contains(focused));
    let bindings = Bindings::of(&settings);
    let meaning = |press: &Press| {
        let is_for_game = !typing || shortcuts::leaves_a_field(press);
        shortcuts::meaning(press, **screen, **menu, &bindings).filter(|_| is_for_game)
    };
    let playing = (**screen, **menu) == (Screen::Play, Menu::None);
    let mut stepping = false;
    while let Some(input) = inputs.0.front() {
        liveliness.stir();
        let action = match input {
            Input::Pressed(press) if **menu == Menu::Rebind => {
                raw.write(press.clone());
                inputs.0.pop_front();
                return;
            }
            Input::Pressed(press) => meaning(press),
            Input::Repeated(press) => meaning(press).filter(|action| action.repeats()),
            Input::Chosen(action) => Some(*action),
        };
        let is_step = playing && matches!(action, Some(Action::Move(_)));
        if stepping && !is_step {
            return;
        }
        inputs.0.pop_front();
        if let Some(action) = action {
            actions.write(action);
            if !is_step {
                return;
            }
            stepping = true;
        }
    }
}
