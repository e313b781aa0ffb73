//! From keys and gamepad buttons to [`Action`]s, with none lost, doubled or reordered.
//!
//! Presses wait in one queue. Each gets its meaning from the [`table`] only as it leaves, because
//! the press before it may have opened a menu or a level.

mod action;
mod binding;
mod bindings;
mod capture;
mod press;
mod table;
mod typing;

use std::collections::VecDeque;

pub(super) use action::Action;
use bevy::{input_focus::InputFocus, prelude::*, text::EditableText};
pub(super) use bindings::{ActionNames, Bindings};
pub(super) use capture::Held;
pub(super) use press::{Device, Press};
pub(super) use table::{CANCELS_REBINDING, Context, Control, SAFE_CLICK, SAFE_CLICK_KEYS};

use super::{Menu, Phase, Screen, frame_messages::AddFrameMessage, motion::Redraws};

pub(super) fn plugin(app: &mut App) {
    app.add_frame_message::<Action>().add_frame_message::<Press>().init_resource::<InputQueue>();
    app.add_plugins((bindings::plugin, capture::plugin, typing::plugin));
    app.add_systems(Update, release_presses.in_set(ReleasePresses).in_set(Phase::Input));
}

/// Give this set a run condition to keep presses waiting in the queue while it is false.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ReleasePresses;

/// What the player has done that the game has yet to see.
#[derive(Resource, Default)]
pub(super) struct InputQueue(VecDeque<Input>);

enum Input {
    Pressed(Press),
    /// From a key that is being held down.
    Repeated(Press),
    /// From a button on screen.
    Chosen(Action),
}

impl InputQueue {
    pub fn choose(&mut self, action: Action) {
        self.0.push_back(Input::Chosen(action));
    }
}

/// Lets out a run of steps in one frame, but anything else alone, so that all that it changes has
/// changed before the next press is read.
fn release_presses(
    mut queue: ResMut<InputQueue>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (focus, fields): (Res<InputFocus>, Query<(), With<EditableText>>),
    bindings: Res<Bindings>,
    mut actions: MessageWriter<Action>,
    mut raw: MessageWriter<Press>,
    mut redraws: ResMut<Redraws>,
) {
    // A menu that has just opened has no layout and no focus until the end of this frame.
    if menu.is_changed() {
        return redraws.request();
    }
    let typing = focus.get().is_some_and(|focused| fields.contains(focused));
    let context = if typing { Context::Field } else { Context::of(**screen, **menu) };
    let mut stepping = false;
    while let Some(input) = queue.0.front() {
        redraws.request();
        let action = match input {
            Input::Pressed(press) if **menu == Menu::Rebind => {
                raw.write(press.clone());
                queue.0.pop_front();
                return;
            }
            Input::Pressed(press) => bindings.meaning(press, context).map(|(action, _)| action),
            Input::Repeated(press) => bindings
                .meaning(press, context)
                .and_then(|(action, repeats)| repeats.then_some(action)),
            Input::Chosen(action) => Some(*action),
        };
        let is_step = context == Context::Play && matches!(action, Some(Action::Move(_)));
        if stepping && !is_step {
            return;
        }
        queue.0.pop_front();
        if let Some(action) = action {
            actions.write(action);
            if !is_step {
                return;
            }
            stepping = true;
        }
    }
}
