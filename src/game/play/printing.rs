//! Prints each finished heist's review, for `keyheist play --json`.

use std::collections::VecDeque;

use super::{Happened, InPlay};
use crate::game::prelude::*;
use crate::{
    json,
    session::{Session, SessionEvent, Topic},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (start_reviews.in_set(Phase::Direct.on(Screen::Play)), print_reviews.in_set(Phase::Direct))
            .run_if(resource_exists::<PrintedReviews>),
    );
}

/// Oldest first. They are jobs of their own, since the player may move on before one is ready.
#[derive(Resource, Default)]
pub struct PrintedReviews(VecDeque<Job<Session>>);

fn start_reviews(
    mut happened: MessageReader<Happened>,
    (session, workers): (Res<InPlay>, Res<Workers>),
    mut reviews: ResMut<PrintedReviews>,
) {
    for _ in happened.read().filter(|it| it.0 == SessionEvent::GotAway) {
        let mut session = session.0.clone();
        reviews.0.push_back(workers.start(move |reporter| {
            for topic in [Topic::Par, Topic::Review] {
                if session.awaits(topic) {
                    session.consult(topic, &reporter.budget(topic.time()));
                }
            }
            reporter.send(session);
        }));
    }
}

fn print_reviews(mut reviews: ResMut<PrintedReviews>, mut in_play: Option<ResMut<InPlay>>) {
    reviews.0.retain(|job| !job.has_failed());
    while let Some(reviewed) = reviews.0.front().and_then(Job::answer) {
        reviews.0.pop_front();
        // A reader that has gone away is no reason to stop the game.
        json::print(&reviewed.review()).ok();
        if let Some((session, route)) = in_play.as_mut().zip(reviewed.par_route())
            && session.level() == reviewed.level()
        {
            session.offer(route);
        }
    }
}
