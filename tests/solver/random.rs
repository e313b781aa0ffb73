//! Thousands of small random positions against the plain search.

use std::cell::Cell;

use keyheist::{
    rules::{Board, Letter, Lock, Setup, State, Tile},
    solver::{Budget, Method, Reach, Solution, Solver, best_haul, solve},
};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    replayed,
    support::{describe, oracle, rng, small_setup, wander},
};

/// A small level with more doors than keys to spend on them.
fn scarce_setup(seed: u64) -> Setup {
    let (mut setup, rng) = (small_setup(seed), &mut rng(seed));
    let floor: Vec<_> =
        setup.map.positions().filter(|&pos| setup.map[pos] == Tile::Floor).collect();
    for &pos in floor.sample(rng, 8) {
        setup.map[pos] =
            Tile::from_glyph(*['A', 'A', 'A', 'B', 'B', '$'].choose(rng).unwrap()).unwrap();
    }
    for letter in Letter::all().take(2) {
        (setup.locks[letter], setup.pocket[letter]) = (Lock::SingleUse, rng.random_range(0..3));
    }
    setup
}

/// Runs a check on the start or a later position of each level, with the plain search's answer.
fn for_each_position(
    seeds: std::ops::Range<u64>,
    check: impl Fn(&Board, &State, Option<(u32, u32)>, &str),
) {
    for seed in seeds {
        let setup = if seed % 4 == 0 { scarce_setup(seed) } else { small_setup(seed) };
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

/// Solves, and holds every report on the way against the best haul and par.
pub fn solve_honestly(
    board: &Board,
    state: &State,
    (method, work): (Method, u64),
    best: Option<(u32, u32)>,
    context: &str,
) -> Solution {
    let mut last: Option<Solution> = None;
    let mut check = |report: &Solution| {
        assert!(report.haul_bound >= best.map(|(loot, _)| loot), "{context}");
        assert!(report.lower_bound <= best.map_or(0, |(_, par)| par), "{context}");
        let earlier = last.replace(report.clone());
        assert!(
            earlier.is_none_or(|earlier| report.clone().merged(earlier) == *report),
            "{context}"
        );
    };
    let solution = Solver::with_method(board.clone().into(), method).solve(
        state,
        &Budget::of_work(work),
        &mut check,
    );
    assert_eq!(last.as_ref(), Some(&solution), "{context}");
    solution
}

fn proves_par(seeds: std::ops::Range<u64>, method: Method) {
    for_each_position(seeds, |board, state, best, context| {
        let solution = solve_honestly(board, state, (method, 50_000_000), best, context);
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
fn counting_keys_keeps_the_best_haul() {
    proves_par(80_000..84_000, Method { count_keys_at_once: true, ..Method::default() });
}

/// No exact engine, and no bound but Held and Karp's. The first route stays, so that a bound which
/// is too high cannot hide behind the best one.
fn bare() -> Method {
    Method {
        most_stops: 0,
        improve_routes: false,
        frontier: false,
        best_first: false,
        ..Method::default()
    }
}

#[test]
fn the_best_first_search_proves_par() {
    proves_par(90_000..94_000, Method { best_first: true, ..bare() });
}

#[test]
fn the_held_karp_bound_is_true_and_mostly_par() {
    let tight = Cell::new(0);
    for_each_position(100_000..104_000, |board, state, best, context| {
        let solution = solve_honestly(board, state, (bare(), 70_000), best, context);
        tight.set(tight.get() + u32::from(best.is_none_or(|(_, par)| solution.lower_bound == par)));
    });
    assert!(tight.get() > 2400, "{tight:?} of 4000");
}

#[test]
fn the_frontier_bound_is_true_and_without_doors_or_turnstiles_is_par() {
    let method = Method { frontier: true, ..bare() };
    for_each_position(110_000..112_000, |board, state, best, context| {
        solve_honestly(board, state, (method, 200_000), best, context);
    });
    for mut setup in (114_000..115_000).map(small_setup).filter(|setup| !setup.street) {
        let gates: Vec<_> = setup.map.positions().filter(|&pos| setup.map[pos].is_gate()).collect();
        gates.into_iter().for_each(|pos| setup.map[pos] = Tile::Document);
        let board = Board::new(&setup).unwrap();
        let (state, context) = (board.start_state(), describe(&setup));
        let best = oracle(&board, &state);
        let solution = solve_honestly(&board, &state, (method, 20_000_000), best, &context);
        assert_eq!(solution.lower_bound, best.map_or(0, |(_, par)| par), "{context}");
    }
}

#[test]
fn the_local_search_finds_par_under_every_rule() {
    let (method, missed) = (Method { improve_routes: true, ..bare() }, Cell::new(0));
    for_each_position(120_000..122_000, |board, state, best, context| {
        let found =
            replayed(board, state, &solve_honestly(board, state, (method, 10_000), best, context));
        assert_eq!(found.map(|(loot, _)| loot), best.map(|(loot, _)| loot), "{context}");
        missed.set(missed.get() + u32::from(found != best));
    });
    assert!(missed.get() <= 4, "{missed:?} of 2000");
}
