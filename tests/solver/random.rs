//! Thousands of small random positions against the plain search.

use keyheist::{
    rules::{Board, State},
    solver::{Budget, Reach, best_haul, solve},
};

use crate::{
    replayed,
    support::{describe, oracle, small_setup, wander},
};

/// Runs a check on the start or a later position of each level, with the plain search's answer.
fn for_each_position(
    seeds: std::ops::Range<u64>,
    check: impl Fn(&Board, &State, Option<(u32, u32)>, &str),
) {
    for seed in seeds {
        let setup = small_setup(seed);
        let board = Board::new(&setup).unwrap();
        let state = wander(&board, seed, [0, 0, 20][seed as usize % 3]);
        let context = format!("seed {seed} at {:?}\n{}", board.pos(state.at()), describe(&setup));
        check(&board, &state, oracle(&board, &state), &context);
    }
}

#[test]
fn par_is_that_of_the_plain_search() {
    for_each_position(0..6000, |board, state, best, context| {
        let solution = solve(board, state, &Budget::default());
        assert_eq!(replayed(board, state, &solution), best, "{context}");
        assert!(solution.proven(), "{context}");
    });
}

#[test]
fn the_best_haul_is_that_of_the_plain_search() {
    for_each_position(10_000..13_000, |board, state, best, context| {
        let (haul, loot) =
            (best_haul(board, state, &Budget::default()), best.map(|(loot, _)| loot));
        assert_eq!((haul.found, haul.bound), (loot, loot), "{context}");
        let reach = Reach::of(board, state);
        assert!(reach.can_leave().then(|| reach.loot()) >= loot, "{context}");
    });
}
