//! Lets the window sleep while nothing happens.

use std::time::Duration;

use bevy::{
    time::TimeReceiver,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

use crate::game::motion::Redraws;
use crate::game::prelude::*;

/// Nothing but a frame notices a gamepad: a press on one, or that one has been plugged in.
const GAMEPAD_POLL: Duration = Duration::from_millis(25);
const NAP: Duration = Duration::from_millis(2500);

pub(super) fn plugin(app: &mut App) {
    // Bevy would date each frame from the end of the one before, which may be a nap ago. A key
    // that was just pressed would then seem to have been held for seconds.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.add_systems(Last, (choose_update_mode, request_redraws));
}

fn choose_update_mode(gamepads: Query<(), With<Gamepad>>, mut settings: ResMut<WinitSettings>) {
    let wait = if gamepads.is_empty() { NAP } else { GAMEPAD_POLL };
    settings.focused_mode = UpdateMode::reactive_low_power(wait);
    settings.unfocused_mode = UpdateMode::reactive_low_power(NAP);
}

fn request_redraws(
    mut events: MessageReader<WindowEvent>,
    workers: Res<Workers>,
    mut redraws: ResMut<Redraws>,
    mut clock: ResMut<Time<Virtual>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Raw mouse motion arrives even when the pointer is over another window.
    let touched =
        events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count();
    if workers.take_news() || touched > 0 {
        redraws.request();
    }
    let is_awake = redraws.count_frame();
    if is_awake {
        redraw.write(RequestRedraw);
    }
    // Time spent asleep must not count towards the animation that ends the sleep.
    clock.set_max_delta(Duration::from_millis(if is_awake { 100 } else { 16 }));
}
