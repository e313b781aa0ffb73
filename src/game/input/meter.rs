//! Lets keys through one at a time wherever a text field may be listening.
//!
//! A field reads the keyboard for itself, a whole frame's worth at once. Typed quickly, letters
//! would overtake the Tab or Enter before them, which waits in the queue, and would lose their Ctrl.

use std::collections::VecDeque;

use bevy::{ecs::message::MessageCursor, input::keyboard::KeyboardInput, prelude::*};

use super::Inputs;
use crate::game::{Menu, Screen, motion::Liveliness};

pub fn meter_keys(
    mut messages: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (inputs, next_menu): (Res<Inputs>, Res<NextState<Menu>>),
    mut liveliness: ResMut<Liveliness>,
) {
    waiting.extend(cursor.read(&messages).cloned());
    if waiting.is_empty() {
        return;
    }
    liveliness.stir();
    let is_caught_up = inputs.0.is_empty() && matches!(*next_menu, NextState::Unchanged);
    let first_press = waiting.iter().position(|key| key.state.is_pressed());
    let count = match first_press {
        Some(press) if (**screen, **menu) != (Screen::Play, Menu::None) => {
            press + usize::from(is_caught_up)
        }
        _ => waiting.len(),
    };
    messages.clear();
    messages.write_batch(waiting.drain(..count));
    cursor.clear(&messages);
}
