//! Hints, each giving away more than the last: the next target, the path to it, the whole route.

use std::time::Duration;

use bevy::prelude::*;

use super::{Begin, Ghost, Opening, Playing, Session, getaway::Getaway, opening::Listen};
use crate::{
    coach::Advice,
    game::{
        Screen,
        audio::Cue,
        input::Action,
        jobs::{Job, Workers},
        stage::{Marks, View},
    },
    picture::{Ink, Piece, Placed, trail},
    rules::Step,
    sound::Sound,
};

const HINT_TIME: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hints>().add_systems(OnEnter(Screen::Play), spawn_overlay);
    app.add_observer(|_: On<Begin>, mut hints: ResMut<Hints>| *hints = default());
    app.add_observer(|_: On<Getaway>, mut hints: ResMut<Hints>| *hints = default());
    app.add_systems(Update, ask.in_set(Playing::Act));
    let moved = resource_exists_and_changed::<Session>;
    app.add_systems(
        Update,
        (keep_up.run_if(moved), ask_again, listen).chain().in_set(Playing::Think).after(Listen),
    );
    app.add_systems(Update, show.run_if(resource_changed::<Hints>).in_set(Playing::Direct));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    None,
    Target,
    Path,
    Route,
}

#[derive(Resource, Default)]
pub struct Hints {
    pub depth: Depth,
    /// `None` while the coach is thinking.
    pub advice: Option<Advice>,
    /// The steps that had been made when the hint was asked for.
    asked_after: Vec<Step>,
    /// How many steps of the advice the player has followed since.
    followed: usize,
    /// It was asked for while par was still being sought.
    was_early: bool,
    job: Option<Job<Advice>>,
}

#[derive(Component)]
struct Overlay;

impl Hints {
    fn ask(depth: Depth, session: &Session, opening: &Opening, workers: &Workers) -> Self {
        let heist = session.heist.clone();
        let asked_after = heist.steps().to_vec();
        let job =
            opening.ask(workers, HINT_TIME, move |coach, budget| coach.advise(&heist, budget));
        Self { depth, asked_after, was_early: opening.is_searching(), job: Some(job), ..default() }
    }

    /// What is left of the advised steps.
    pub fn ahead(&self) -> &[Step] {
        &self.advised()[self.followed..]
    }

    /// As far as this depth goes.
    fn advised(&self) -> &[Step] {
        match (&self.advice, self.depth) {
            (Some(advice), Depth::Route) => &advice.route,
            (Some(Advice { hint: Some(hint), .. }), _) => &hint.path,
            _ => &[],
        }
    }
}

fn spawn_overlay(mut commands: Commands) {
    commands.spawn((Overlay, Marks::default(), DespawnOnExit(Screen::Play)));
}

fn ask(
    mut actions: MessageReader<Action>,
    (session, opening): (Res<Session>, Res<Opening>),
    workers: Res<Workers>,
    mut hints: ResMut<Hints>,
) {
    for _ in actions.read().filter(|action| **action == Action::Hint) {
        match hints.depth {
            Depth::None => *hints = Hints::ask(Depth::Target, &session, &opening, &workers),
            Depth::Target => hints.depth = Depth::Path,
            Depth::Path => hints.depth = Depth::Route,
            Depth::Route => *hints = default(),
        }
    }
}

/// A hint stays while the player follows it, and goes when they arrive or stray.
fn keep_up(session: Res<Session>, mut hints: ResMut<Hints>) {
    if hints.depth == Depth::None {
        return;
    }
    let advised = hints.advised();
    let on_course =
        |since: &&[Step]| since.is_empty() || (advised.starts_with(since) && advised != *since);
    match session.heist.steps().strip_prefix(&hints.asked_after[..]).filter(on_course) {
        Some(since) if since.len() == hints.followed => {}
        Some(since) => hints.followed = since.len(),
        None => *hints = default(),
    }
}

/// An early hint may rest on a route that the search has since beaten.
fn ask_again(
    (session, opening): (Res<Session>, Res<Opening>),
    workers: Res<Workers>,
    mut hints: ResMut<Hints>,
) {
    if hints.was_early && !opening.is_searching() {
        *hints = Hints::ask(hints.depth, &session, &opening, &workers);
    }
}

fn listen(mut hints: ResMut<Hints>, mut session: ResMut<Session>, mut cues: MessageWriter<Cue>) {
    if let Some(advice) = hints.job.as_ref().and_then(Job::answer) {
        session.assisted |= advice.hint.is_some();
        hints.advice = Some(advice);
        cues.write(Cue(Sound::Hint));
    }
}

fn show(
    (hints, session): (Res<Hints>, Res<Session>),
    mut overlay: Single<&mut Marks, With<Overlay>>,
    (mut ghost, mut view): (Single<&mut Ghost>, ResMut<View>),
) {
    let (board, ahead) = (session.level.board(), hints.ahead());
    let target = ahead.last().map(|step| board.pos(step.to));
    let brackets = target.map(|pos| Placed::at(pos, Piece::Target(Ink::Advice)));
    **overlay = match hints.depth {
        Depth::None => default(),
        Depth::Target => brackets.into_iter().collect(),
        Depth::Path => brackets.into_iter().chain(trail(board, ahead, Ink::Advice)).collect(),
        Depth::Route => Marks::of_route(board, ahead, Ink::Advice),
    };
    **ghost = match (hints.depth, hints.followed) {
        (Depth::Route, 0) => Ghost::walking(board, ahead),
        _ => default(),
    };
    match (hints.depth, hints.followed, target) {
        (Depth::Target, 0, Some(target)) => view.keep_in_sight(target),
        _ => view.keep_in_sight(board.pos(session.heist.state().at())),
    }
}
