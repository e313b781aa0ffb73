//! Reads the keyboard and gamepads into the queue, and repeats what is held.

use std::time::Duration;

use bevy::{
    input::{
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};

use super::{Action, Device, Input, InputQueue, Press, ReleasePresses, press::KeyPress};
use crate::{
    game::{Menu, Phase, motion::Redraws},
    rules::Direction,
};

/// Every move counts against par, so a slow tap must not become two.
const REPEAT_DELAY: Duration = Duration::from_millis(260);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Held>().init_resource::<Device>().add_systems(
        Update,
        (stop_repeating.run_if(state_changed::<Menu>), read_keyboard, read_gamepads, repeat_held)
            .chain()
            .before(ReleasePresses)
            .in_set(Phase::Input),
    );
}

/// The last press, while it is still down, and when it next repeats.
#[derive(Resource, Default)]
pub struct Held(Option<(Press, Duration)>);

impl Held {
    /// The key does nothing more until it is pressed anew.
    pub fn stop(&mut self) {
        self.0 = None;
    }

    fn begin(&mut self, press: Press, now: Duration, queue: &mut InputQueue) {
        self.0 = Some((press.clone(), now + REPEAT_DELAY));
        queue.0.push_back(Input::Pressed(press));
    }
}

fn stop_repeating(mut held: ResMut<Held>) {
    held.stop();
}

fn read_keyboard(
    mut events: MessageReader<KeyboardInput>,
    mut modifiers: Local<Vec<(KeyCode, Key)>>,
    (mut queue, mut held, mut device): (ResMut<InputQueue>, ResMut<Held>, ResMut<Device>),
    time: Res<Time<Real>>,
) {
    for event in events.read().filter(|event| !event.repeat) {
        let (code, key) = (event.key_code, event.logical_key.clone());
        modifiers.retain(|(down, _)| *down != code);
        if !event.state.is_pressed() {
            held.0.take_if(|(press, _)| matches!(press, Press::Key(down) if down.code == code));
        } else if matches!(key, Key::Control | Key::Super | Key::Shift | Key::Alt) {
            modifiers.push((code, key));
        } else {
            let is_down = |wanted: Key| modifiers.iter().any(|(_, key)| *key == wanted);
            let (command, shift) =
                (is_down(Key::Control) || is_down(Key::Super), is_down(Key::Shift));
            held.begin(
                Press::Key(KeyPress { code, key, command, shift }),
                time.elapsed(),
                &mut queue,
            );
            device.set_if_neq(Device::Keyboard);
        }
    }
}

/// The left stick counts as the direction pad, and the right one pans.
fn read_gamepads(
    mut events: MessageReader<GamepadButtonStateChangedEvent>,
    gamepads: Query<&Gamepad>,
    mut sticks: Local<[Option<Direction>; 2]>,
    (mut queue, mut held, mut device): (ResMut<InputQueue>, ResMut<Held>, ResMut<Device>),
    time: Res<Time<Real>>,
) {
    let mut changes: Vec<_> =
        events.read().map(|event| (event.button, event.state.is_pressed())).collect();
    let [was_left, was_right] = *sticks;
    let left = lean(gamepads.iter().map(Gamepad::left_stick).sum(), was_left);
    let right = lean(gamepads.iter().map(Gamepad::right_stick).sum(), was_right);
    *sticks = [left, right];
    if left != was_left {
        changes.extend(was_left.map(|way| (pad_button(way), false)));
        changes.extend(left.map(|way| (pad_button(way), true)));
    }
    if let Some(way) = right.filter(|_| right != was_right) {
        queue.choose(Action::Pan(way));
    }
    for (button, pressed) in changes {
        if pressed {
            held.begin(Press::Pad(button), time.elapsed(), &mut queue);
            device.set_if_neq(Device::Gamepad);
        } else {
            held.0.take_if(|(press, _)| *press == Press::Pad(button));
        }
    }
}

/// A stick has to lean further to take a direction than to keep it, so that it cannot chatter.
fn lean(stick: Vec2, before: Option<Direction>) -> Option<Direction> {
    let toward =
        |way: Direction| (stick * Vec2::new(1.0, -1.0)).dot(IVec2::from(way.offset()).as_vec2());
    let kept = before.filter(|&way| toward(way) > 0.4);
    kept.or(Direction::ALL.into_iter().find(|&way| toward(way) > 0.72))
}

pub fn pad_button(way: Direction) -> GamepadButton {
    match way {
        Direction::Up => GamepadButton::DPadUp,
        Direction::Down => GamepadButton::DPadDown,
        Direction::Left => GamepadButton::DPadLeft,
        Direction::Right => GamepadButton::DPadRight,
    }
}

fn repeat_held(
    mut held: ResMut<Held>,
    mut queue: ResMut<InputQueue>,
    time: Res<Time<Real>>,
    mut redraws: ResMut<Redraws>,
) {
    let Some((press, due)) = &mut held.0 else { return };
    redraws.request();
    if time.elapsed() >= *due && queue.0.is_empty() {
        *due = (*due + REPEAT_INTERVAL).max(time.elapsed());
        queue.0.push_back(Input::Repeated(press.clone()));
    }
}
