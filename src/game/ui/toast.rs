//! A short message that goes away by itself.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Type,
    layout::{column, full_window, panel},
    palette,
};
use crate::game::Phase;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show).add_systems(Startup, spawn_tray);
    app.add_systems(Update, expire.in_set(Phase::Direct));
}

#[derive(Event, Clone, PartialEq)]
pub enum Toast {
    Note(String),
    Problem(String),
}

#[derive(Component)]
struct Tray;

#[derive(Component)]
struct Shown {
    toast: Toast,
    until: Duration,
}

fn spawn_tray(mut commands: Commands) {
    let node = Node { align_items: AlignItems::Center, padding: px(70).top(), ..column(6) };
    commands.spawn((Tray, full_window(node), GlobalZIndex(10), Pickable::IGNORE));
}

fn show(
    toast: On<Toast>,
    mut commands: Commands,
    tray: Single<Entity, With<Tray>>,
    shown: Query<(Entity, &Shown)>,
    time: Res<Time<Real>>,
) {
    let (text, color, seconds) = match &*toast {
        Toast::Note(text) => (text, palette::TEXT, 2),
        Toast::Problem(text) => (text, palette::FAULT, 4 + text.len() as u64 / 25),
    };
    // A note is old news once another comes, and a problem is shown once.
    for (old, shown) in shown {
        if matches!(shown.toast, Toast::Note(_)) || shown.toast == *toast {
            commands.entity(old).try_despawn();
        }
    }
    let until = time.elapsed() + Duration::from_secs(seconds.min(15));
    commands.spawn((
        panel(Node { max_width: px(720), ..default() }, 12),
        (ChildOf(*tray), Shown { toast: toast.clone(), until }, Pickable::IGNORE),
        children![Type::BODY.colored(color).text(text)],
    ));
}

fn expire(mut commands: Commands, toasts: Query<(Entity, &Shown)>, time: Res<Time<Real>>) {
    for (toast, _) in toasts.iter().filter(|(_, shown)| shown.until < time.elapsed()) {
        commands.entity(toast).try_despawn();
    }
}
