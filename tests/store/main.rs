//! Progress is never lost, and never false.

#[path = "../support/encodings.rs"]
mod encodings;
mod faults;
mod released;
mod results;
mod session;

use std::path::Path;

use keyheist::{
    coach::Par,
    level::Level,
    store::{Attempt, LevelId, Store},
};

const PAR: Par = Par { loot: 1, moves: 5, proven: true };
const BEST: &str = "LRRRR";
const SLOW: &str = "LRLRRRR";

fn level(text: &str) -> Level {
    Level::parse(text).unwrap()
}

fn vault() -> Level {
    level(r#"(map: ["a@A$!"])"#)
}

fn id(name: &str) -> LevelId {
    LevelId::BuiltIn(name.into())
}

fn open(folder: impl AsRef<Path>) -> Store {
    Store::open(folder.as_ref(), || {})
}

fn unaided(route: &str) -> Attempt {
    Attempt { route: route.parse().unwrap(), hints: false }
}

fn win(store: &mut Store, route: &str) {
    store.record(&id("vault"), &vault(), unaided(route));
    learn(store, PAR, BEST);
}

fn learn(store: &mut Store, par: Par, route: &str) {
    store.learn_par(&id("vault"), &vault(), par, &route.parse().unwrap());
}

fn best_route(store: &Store) -> Option<String> {
    store.standing(&id("vault"), &vault()).best.map(|best| best.route.to_string())
}
