//! Scores, hints, setbacks and reviews, on examples and against a plain search.

mod advice;
mod command;
mod review;
mod score;
#[path = "../support/security.rs"]
mod secure;
mod security;
#[path = "../support/mod.rs"]
mod support;

use keyheist::{
    coach::Coach,
    level::{Draft, Level},
    rules::{Direction, Heist, Route},
    solver::Budget,
};
use rand::seq::IndexedRandom;
use support::oracle;

/// Rows are separated by slashes. `fields` are RON, each with its comma.
fn level(fields: &str, rows: &str) -> Level {
    Level::parse(&format!("({fields} map: {:?})", rows.split('/').collect::<Vec<_>>())).unwrap()
}

const SINGLE_USE: &str = "locks: {'A': SingleUse},";

fn unlimited() -> Budget {
    Budget { time: None, ..Budget::default() }
}

fn coach(level: &Level) -> Coach {
    hasty_coach(level, &unlimited())
}

fn hasty_coach(level: &Level, budget: &Budget) -> Coach {
    let mut coach = Coach::new(level.clone());
    let best = coach.solve(&heist(level, &[]), budget, &mut |_| {});
    coach.learn(best);
    coach
}

fn route(moves: &str) -> Route {
    moves.parse().unwrap()
}

fn heist(level: &Level, moves: &[Direction]) -> Heist {
    let mut heist = Heist::new(level.board().clone());
    for &direction in moves {
        heist.step(direction).unwrap();
    }
    heist
}

/// A heist of random moves that stops short of the getaway.
struct Ramble {
    level: Level,
    heist: Heist,
    /// The best loot and total moves after each number of its moves, from none to all.
    truth: Vec<Option<(u32, u32)>>,
}

/// `count` levels without security, and as many with.
fn rambles(count: u64) -> impl Iterator<Item = (u64, Ramble)> {
    let plain = (0..count).map(|seed| (seed, support::small_setup(seed)));
    let secure = (count..2 * count).map(|seed| (seed, secure::small(seed)));
    plain.chain(secure).filter_map(|(seed, setup)| {
        let level = Level::new(Draft::new(setup)).unwrap();
        let mut heist = Heist::new(level.board().clone());
        let (best, par) = oracle(level.board(), heist.state())?;
        let haul = Some(best.saturating_sub(seed as u32 % 2));
        let level = Level::new(Draft { haul, ..level.draft().clone() }).unwrap();
        let (mut truth, rng) = (vec![Some((best, par))], &mut support::rng(seed));
        for _ in 0..30 {
            if heist.step(*Direction::ALL.choose(rng).unwrap()).is_err() {
                continue;
            }
            if level.board().ends_heist(heist.state(), best) {
                heist.undo();
                continue;
            }
            let played = heist.steps().len() as u32;
            truth.push(
                oracle(level.board(), heist.state()).map(|(loot, rest)| (loot, played + rest)),
            );
        }
        Some((seed, Ramble { level, heist, truth }))
    })
}
