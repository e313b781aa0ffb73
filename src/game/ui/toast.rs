//! A short message that goes away by itself.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Type,
    layout::{column, full_window, panel},
    palette,
};
use crate::game::{Phase, jobs::Workers, motion::ExpiresAt, saves::Saves};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show).add_systems(Startup, spawn_tray);
    app.add_systems(Update, report_problems.in_set(Phase::Direct));
}

#[derive(Event, Clone, PartialEq)]
pub enum Toast {
    Note(String),
    Problem(String),
}

#[derive(Component)]
struct Tray;

#[derive(Component)]
struct Posted(Toast);

fn spawn_tray(mut commands: Commands) {
    let node = Node { align_items: AlignItems::Center, padding: px(70).top(), ..column(6) };
    commands.spawn((Tray, full_window(node), GlobalZIndex(10), Pickable::IGNORE));
}

fn show(
    toast: On<Toast>,
    mut commands: Commands,
    tray: Single<Entity, With<Tray>>,
    shown: Query<(Entity, &Posted)>,
    time: Res<Time<Real>>,
) {
    let (text, color, seconds) = match &*toast {
        Toast::Note(text) => (text, palette::TEXT, 2),
        Toast::Problem(text) => (text, palette::FAULT, 4 + text.len() as u64 / 25),
    };
    // A note is old news once another comes, and a problem is shown once.
    for (old, Posted(posted)) in shown {
        if matches!(posted, Toast::Note(_)) || *posted == *toast {
            commands.entity(old).try_despawn();
        }
    }
    let until = time.elapsed() + Duration::from_secs(seconds.min(15));
    commands.spawn((
        panel(Node { max_width: px(720), ..default() }, 12),
        (ChildOf(*tray), Posted(toast.clone()), ExpiresAt(until), Pickable::IGNORE),
        children![Type::BODY.colored(color).text(text)],
    ));
}

fn report_problems(mut commands: Commands, saves: Res<Saves>, workers: Res<Workers>) {
    for problem in saves.take_problems() {
        commands.trigger(Toast::Problem(problem.to_string()));
    }
    if workers.take_failure() {
        let news = "A bug in Keyheist stopped some work in the background. You can carry on.";
        commands.trigger(Toast::Problem(news.into()));
    }
}
