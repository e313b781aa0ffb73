//! The longest that a session takes over its first answer to each question, from positions off the
//! best route. Level files given after `--` take the place of the usual levels.

#[allow(dead_code, reason = "only some of its levels are used here")]
#[path = "../tests/support/dense.rs"]
mod dense;

use std::{
    collections::BTreeMap,
    env, fs,
    time::{Duration, Instant},
};

use keyheist::{
    generate::{Difficulty, Recipe, generate},
    level::{Draft, Level},
    library::campaign,
    rules::Direction,
    session::{Session, Tip, Topic},
    solver::Budget,
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

const POSITIONS_A_LEVEL: u64 = 12;
/// For par, where there is no proof.
const PAR_TIME: Duration = Duration::from_millis(500);

type Waits = BTreeMap<Topic, Vec<Duration>>;

fn main() {
    let files: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if !files.is_empty() {
        let read = |file| Level::parse(&fs::read_to_string(file).expect("the file can be read"));
        return report("files", files.iter().map(|file| read(file).expect("it is a level")));
    }
    let level = |draft| Level::new(draft).expect("the level has a start");
    report("campaign", campaign::levels().map(|built_in| built_in.level.clone()));
    report("expert", (0..20).map(|seed| level(generate(&Recipe::new(seed, Difficulty::Expert)))));
    let tower = dense::Tower { rooms_across: 8, documents: 120, doors: 0.9, keys: 1.0 };
    let setups = [tower.build(1), dense::cavern(31, 16, 1), dense::blocks(40, 70, 1)];
    report("dense", setups.into_iter().map(Draft::new).map(level));
}

fn report(name: &str, levels: impl Iterator<Item = Level>) {
    let mut waits = Waits::new();
    for level in levels {
        let (began, mut session) = (Instant::now(), Session::new(level));
        session.consult(Topic::Par, &Budget::of_time(PAR_TIME));
        waits.entry(Topic::Par).or_default().push(began.elapsed());
        (0..POSITIONS_A_LEVEL).for_each(|seed| ask_astray(session.clone(), seed, &mut waits));
    }
    for (topic, mut waits) in waits {
        waits.sort();
        let (count, median, longest) =
            (waits.len(), waits[waits.len() / 2], waits[waits.len() - 1]);
        println!("{name}, {topic:?}: median {median:.2?}, longest {longest:.2?} of {count}");
    }
}

/// Goes some way along the best route and a few steps at random, and then asks everything.
fn ask_astray(mut session: Session, seed: u64, waits: &mut Waits) {
    let (rng, best) = (&mut ChaCha8Rng::seed_from_u64(seed), session.par_route().cloned());
    let best = best.unwrap_or_default();
    best[..rng.random_range(0..best.len().max(1))].iter().for_each(|&way| session.step(way));
    (0..6).for_each(|_| session.step(*Direction::ALL.choose(rng).expect("there are four")));
    session.ask_for_hint();
    answer_all(&mut session, waits);
    // The hint's route ends the heist, and that raises the question of a review.
    session.ask_for_hint();
    session.ask_for_hint();
    if let Some(Tip::Go { ahead, .. }) = session.tip() {
        let rest: Vec<_> = ahead.iter().map(|step| step.direction).collect();
        rest.into_iter().for_each(|way| session.step(way));
        session.leave();
        answer_all(&mut session, waits);
    }
}

/// Each question is dropped at its first answer.
fn answer_all(session: &mut Session, waits: &mut Waits) {
    while let Some(question) = session.next_question() {
        let (topic, began) = (question.topic, Instant::now());
        let (budget, mut wait) = (Budget::of_time(topic.time()), None);
        question.answer(&budget, &mut |answer| {
            wait.get_or_insert(began.elapsed());
            budget.cancel.cancel();
            session.hear(topic, answer);
        });
        waits.entry(topic).or_default().extend(wait);
    }
}
