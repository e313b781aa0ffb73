//! Messages that mean something only in the frame that they were written in.

use bevy::prelude::*;

pub(super) trait AddFrameMessage {
    /// Bevy keeps a message for a second frame. A system that a menu held back would then read,
    /// as the menu closed, the very press that was meant for the menu.
    fn add_frame_message<M: Message>(&mut self) -> &mut Self;
}

impl AddFrameMessage for App {
    fn add_frame_message<M: Message>(&mut self) -> &mut Self {
        self.add_message::<M>()
            .add_systems(Last, |mut messages: ResMut<Messages<M>>| messages.clear())
    }
}

/// A run condition: this very message has been written.
pub(super) fn upon<M: Message + PartialEq>(wanted: M) -> impl Fn(MessageReader<M>) -> bool {
    move |mut messages| messages.read().any(|message| *message == wanted)
}
