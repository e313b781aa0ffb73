//! The policy of a sitting, with no window.

mod aid;
mod best_known;
mod ending;
mod hints;
mod history;

use keyheist::{
    level::Level,
    rules::Route,
    session::{Answer, Session, Topic},
    solver::{Budget, Plan, Solution},
    store::{LevelId, Store},
};
use tempfile::TempDir;

/// Rows are separated by slashes. `fields` are RON, each with its comma.
fn level(fields: &str, rows: &str) -> Level {
    Level::parse(&format!("({fields} map: {:?})", rows.split('/').collect::<Vec<_>>())).unwrap()
}

fn route(moves: &str) -> Route {
    moves.parse().unwrap()
}

fn walk(session: &mut Session, moves: &str) {
    route(moves).iter().for_each(|&direction| session.step(direction));
}

fn played(session: &Session) -> String {
    session.heist().route().to_string()
}

/// Answers every question that is due, as the window's jobs do.
fn think_within(session: &mut Session, budget: &Budget) {
    while let Some(question) = session.next_question() {
        let topic = question.topic;
        question.answer(budget, &mut |answer| session.hear(topic, answer));
    }
}

fn think(session: &mut Session) {
    think_within(session, &Budget { time: None, ..Budget::default() });
}

fn solved(fields: &str, rows: &str) -> Session {
    let mut session = Session::new(level(fields, rows));
    think(&mut session);
    session
}

/// Ends the search for par with this route, or none, and no proof.
fn give_up_on_par(session: &mut Session, found: Option<(u32, &str)>) {
    while session.next_question().is_some() {}
    let plan = found.map(|(loot, moves)| Plan { route: route(moves), loot });
    let haul_bound = Some(session.level().board().total_loot());
    session.hear(Topic::Par, Answer::Best(Solution { plan, haul_bound, lower_bound: 0 }));
    session.hear(Topic::Par, Answer::Done);
}

fn par(session: &Session) -> Option<(u32, bool)> {
    session.par().map(|par| (par.moves, par.proven))
}

/// A data folder, which is opened afresh for each use.
struct Saves(TempDir);

impl Saves {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn store(&self) -> Store {
        Store::open(self.0.path(), || {})
    }

    fn open(&self, level: &Level) -> Session {
        Session::open(id(), level.clone(), &self.store())
    }

    fn keep(&self, session: &mut Session) {
        session.save(&mut self.store());
    }
}

fn id() -> LevelId {
    LevelId::BuiltIn("hall".into())
}
