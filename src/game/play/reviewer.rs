//! Has each finished heist reviewed, for the review screen and for `play --json`.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{Opening, Session, getaway::Getaway};
use crate::{
    coach::Review,
    game::{
        Phase,
        jobs::{Job, Workers},
    },
    json,
    rules::IllegalMove,
};

const REVIEW_TIME: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reviews>()
        .add_observer(ask)
        .add_systems(Update, listen.in_set(Phase::Think));
}

/// Each review goes to standard output as a line of JSON.
#[derive(Resource, Default)]
pub struct PrintReviews;

#[derive(Resource, Default)]
pub struct Reviews {
    /// Of the heist that finished last, once it is ready.
    pub latest: Option<Review>,
    /// Oldest first.
    pending: VecDeque<Job<Result<Review, IllegalMove>>>,
}

fn ask(
    _: On<Getaway>,
    (session, opening): (Res<Session>, Res<Opening>),
    workers: Res<Workers>,
    printing: Option<Res<PrintReviews>>,
    mut reviews: ResMut<Reviews>,
) {
    if printing.is_none() {
        reviews.pending.clear();
    }
    let route = session.heist.route();
    let job = opening.ask(&workers, REVIEW_TIME, move |coach, budget| coach.review(&route, budget));
    reviews.latest = None;
    reviews.pending.push_back(job);
}

fn listen(mut reviews: ResMut<Reviews>, printing: Option<Res<PrintReviews>>) {
    while let Some(review) = reviews.pending.front().and_then(Job::answer) {
        reviews.pending.pop_front();
        if let (Ok(review), Some(_)) = (&review, &printing) {
            // A reader that has gone away is no reason to stop the game.
            json::print(review).ok();
        }
        reviews.latest = review.ok().filter(|_| reviews.pending.is_empty());
    }
}
