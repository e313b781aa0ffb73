//! Thousands of small random positions against the plain search.

use keyheist::{
    rules::{Board, State},
    solver::{Budget, Method, Reach, Solver, best_haul, solve},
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

fn proves_par(seeds: std::ops::Range<u64>, method: Method) {
    for_each_position(seeds, |board, state, best, context| {
        let mut solver = Solver::with_method(board.clone().into(), method);
        let solution = solver.solve(state, &Budget::of_work(1_000_000), &mut |early| {
            assert!(early.lower_bound <= best.map_or(0, |(_, par)| par), "{context}");
        });
        assert_eq!(replayed(board, state, &solution), best, "{context}");
        assert!(solution.proven(), "{context}");
    });
}

fn unreduced() -> Method {
    Method { fold_dead_ends: false, skip_unavoidable: false, ..Method::default() }
}

#[test]
fn trying_every_state_needs_no_reduction() {
    proves_par(20_000..22_000, Method { widest_layer: 100_000, ..unreduced() });
}

#[test]
fn folding_dead_ends_keeps_par() {
    proves_par(30_000..32_000, Method { fold_dead_ends: true, ..unreduced() });
}

#[test]
fn skipping_unavoidable_loot_keeps_par() {
    proves_par(40_000..42_000, Method { skip_unavoidable: true, ..unreduced() });
}

#[test]
fn relaxing_and_refining_proves_par() {
    proves_par(50_000..53_000, Method { widest_layer: 0, ..Method::default() });
}

#[test]
fn relaxing_and_refining_proves_par_without_help_from_good_routes() {
    proves_par(60_000..64_000, Method { widest_layer: 0, improve_routes: false, ..unreduced() });
}

#[test]
fn searching_backward_proves_par() {
    proves_par(70_000..73_000, Method { fewest_locks_for_backward: 0, ..Method::default() });
}

#[test]
fn a_crowd_gets_the_best_haul_and_an_honest_bound() {
    for_each_position(80_000..84_000, |board, state, best, context| {
        let method = Method { most_stops: 0, ..Method::default() };
        let mut lengths = Vec::new();
        let solution = Solver::with_method(board.clone().into(), method).solve(
            state,
            &Budget::default(),
            &mut |early| {
                lengths.extend(early.plan.as_ref().map(|plan| plan.moves()));
            },
        );
        let found = replayed(board, state, &solution);
        assert_eq!(found.map(|(loot, _)| loot), best.map(|(loot, _)| loot), "{context}");
        assert!(solution.lower_bound <= best.map_or(0, |(_, par)| par), "{context}");
        assert!(lengths.is_sorted_by(|earlier, later| earlier >= later), "{context}");
    });
}
