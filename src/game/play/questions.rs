//! Answers the session's questions on other threads.

use bevy::platform::collections::HashMap;

use super::InPlay;
use crate::game::prelude::*;
use crate::session::{Answer, Topic};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<QuestionJobs>();
    app.add_systems(OnExit(Screen::Play), |mut jobs: ResMut<QuestionJobs>| jobs.clear());
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct QuestionJobs(HashMap<Topic, Job<Answer>>);

pub(super) fn run_questions(
    mut session: ResMut<InPlay>,
    mut jobs: ResMut<QuestionJobs>,
    workers: Res<Workers>,
) {
    // Until a question is put afresh, the session does not hear answers to the old one.
    for (&topic, job) in jobs.iter() {
        let last_word = job.has_failed().then_some(Answer::Done);
        for answer in job.answers().chain(last_word) {
            session.hear(topic, answer);
        }
    }
    jobs.retain(|&topic, _| session.awaits(topic));
    while let Some(question) = session.bypass_change_detection().next_question() {
        let topic = question.topic;
        let job = workers.start(move |reporter| {
            question.answer(&reporter.budget(topic.time()), &mut |answer| reporter.send(answer));
        });
        jobs.insert(topic, job);
    }
}
