//! Lets keys through one at a time wherever a text field may be listening.
//!
//! A field reads the keyboard for itself, a whole frame's worth at once. Typed quickly, letters
//! would overtake the Tab or Enter before them, which waits in the queue, and would lose their Ctrl.

use std::collections::VecDeque;

use bevy::{
    ecs::message::MessageCursor,
    input::{InputSystems, keyboard::KeyboardInput},
    prelude::*,
};

use super::{Context, InputQueue};
use crate::game::{Menu, Screen, motion::Redraws};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pass_keys_singly.before(InputSystems));
}

fn pass_keys_singly(
    mut messages: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (queue, next_menu): (Res<InputQueue>, Res<NextState<Menu>>),
    mut redraws: ResMut<Redraws>,
) {
    waiting.extend(cursor.read(&messages).cloned());
    if waiting.is_empty() {
        return;
    }
    redraws.request();
    let is_caught_up = queue.0.is_empty() && matches!(*next_menu, NextState::Unchanged);
    let first_press = waiting.iter().position(|key| key.state.is_pressed());
    let count = match first_press {
        Some(press) if Context::of(**screen, **menu) != Context::Play => {
            press + usize::from(is_caught_up)
        }
        _ => waiting.len(),
    };
    messages.clear();
    messages.write_batch(waiting.drain(..count));
    cursor.clear(&messages);
}
