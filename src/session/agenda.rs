//! Which of a session's questions are to be put, and which answers it still wants.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    Par,
    /// Why the level cannot be solved.
    Faults,
    Setback,
    Hint,
    Review,
}

/// There is one question on a topic at a time.
#[derive(Clone, Default)]
pub struct Agenda(BTreeMap<Topic, QuestionStatus>);

#[derive(Clone, Copy, PartialEq)]
enum QuestionStatus {
    Due,
    Put,
    /// Put, and due again as soon as it has an answer.
    Outdated,
    /// A better answer may follow.
    Answered,
}

impl Agenda {
    /// Asks afresh. No answer to an earlier question on the topic is wanted.
    pub fn raise(&mut self, topic: Topic) {
        self.0.insert(topic, QuestionStatus::Due);
    }

    /// Asks afresh, but lets a first answer come, or a run of news would keep any from coming.
    pub fn renew(&mut self, topic: Topic) {
        let status = match self.0.get(&topic) {
            Some(QuestionStatus::Put | QuestionStatus::Outdated) => QuestionStatus::Outdated,
            Some(QuestionStatus::Due | QuestionStatus::Answered) | None => QuestionStatus::Due,
        };
        self.0.insert(topic, status);
    }

    pub fn next_due(&self) -> Option<Topic> {
        self.0.iter().find(|&(_, &status)| status == QuestionStatus::Due).map(|(&topic, _)| topic)
    }

    pub fn put(&mut self, topic: Topic) {
        self.0.insert(topic, QuestionStatus::Put);
    }

    pub fn note_answer(&mut self, topic: Topic) {
        self.0.entry(topic).and_modify(|status| {
            *status = match status {
                QuestionStatus::Due | QuestionStatus::Outdated => QuestionStatus::Due,
                QuestionStatus::Put | QuestionStatus::Answered => QuestionStatus::Answered,
            }
        });
    }

    pub fn close(&mut self, topic: Topic) {
        self.0.remove(&topic);
    }

    pub fn awaits(&self, topic: Topic) -> bool {
        self.0.contains_key(&topic)
    }

    pub fn hears(&self, topic: Topic) -> bool {
        self.0.get(&topic).is_some_and(|&status| status != QuestionStatus::Due)
    }
}
