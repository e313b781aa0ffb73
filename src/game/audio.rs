//! Asking for a sound. Playing it is up to the platform.

use bevy::prelude::*;

use crate::sound::Sound;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>();
}

#[derive(Message, Clone, Copy)]
pub(super) struct Cue(pub Sound);
