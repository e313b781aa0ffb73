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

#[derive(Event, Clone)]
pub enum Toast {
    Note(String),
    Problem(String),
}

#[derive(Component)]
struct Tray;

#[derive(Component)]
struct Until(Duration);

fn spawn_tray(mut commands: Commands) {
    let node = Node { align_items: AlignItems::Center, padding: px(70).top(), ..column(6) };
    commands.spawn((Tray, full_window(node), GlobalZIndex(10), Pickable::IGNORE));
}

fn show(
    toast: On<Toast>,
    mut commands: Commands,
    tray: Single<(Entity, Option<&Children>), With<Tray>>,
    time: Res<Time<Real>>,
) {
    const MOST: usize = 3;
    let (text, color, seconds) = match &*toast {
        Toast::Note(text) => (text, palette::TEXT, 2),
        Toast::Problem(text) => (text, palette::FAULT, 10),
    };
    let (tray, shown) = *tray;
    for old in shown.into_iter().flat_map(|shown| shown.iter().rev().skip(MOST - 1)) {
        commands.entity(old).try_despawn();
    }
    commands.spawn((
        panel(Node { max_width: px(720), ..default() }, 12),
        (ChildOf(tray), Until(time.elapsed() + Duration::from_secs(seconds)), Pickable::IGNORE),
        children![Type::BODY.colored(color).text(text)],
    ));
}

fn expire(mut commands: Commands, toasts: Query<(Entity, &Until)>, time: Res<Time<Real>>) {
    for (toast, _) in toasts.iter().filter(|(_, until)| until.0 < time.elapsed()) {
        commands.entity(toast).try_despawn();
    }
}
