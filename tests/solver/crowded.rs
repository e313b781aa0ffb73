//! Levels full of single-use doors, loot or ties. Work stands in for time: see [`SECOND`].

use keyheist::{
    rules::{Board, Direction, Goal, Letter, Lock, Setup, State, Tile},
    solver::{Budget, Method, Solution, Solver, best_haul, solve},
};

use rand::{RngExt, seq::IndexedRandom};

use crate::{
    dense::{Tower, blocks, cavern, closets, forks},
    layouts::Rubble,
    replayed,
    support::{rng, setup, wander},
};

/// About the work of one second.
const SECOND: u64 = 3_000_000;

const TOWER: Tower = Tower { rooms_across: 7, documents: 80, doors: 0.9, keys: 1.0 };

fn solved(setup: &Setup, work: u64) -> Solution {
    let board = Board::new(setup).unwrap();
    let solution = solve(&board, &board.start_state(), &Budget::of_work(work));
    replayed(&board, &board.start_state(), &solution).expect("a route");
    solution
}

fn moves(solution: &Solution) -> u32 {
    solution.plan.as_ref().unwrap().moves()
}

#[test]
fn closets_with_too_few_keys_are_proven_at_once() {
    for (count, keys, deepest) in [(20, 10, 1), (60, 30, 1), (60, 10, 1), (60, 25, 3)] {
        let setup = closets(count, keys, deepest, 5);
        let middle = setup.map.height() as i32 / 2;
        let documents = setup.map.iter().filter(|&(_, &tile)| tile == Tile::Document);
        let mut trips: Vec<_> = documents.map(|(pos, _)| 2 * pos.y.abs_diff(middle)).collect();
        trips.sort_unstable();
        let solution = solved(&setup, SECOND / 10);
        assert!(solution.proven(), "{count} closets, {keys} keys");
        assert_eq!(solution.haul_bound, Some(keys));
        assert_eq!(moves(&solution), count as u32 + trips[..keys as usize].iter().sum::<u32>());
    }
}

#[test]
fn thousands_of_closets_give_up_their_best_haul_at_once() {
    let band = ["#$", "#A", "..", "#A", "#$", "##"].map(|row| format!(".{}", row.repeat(200)));
    let mut rows = vec![band; 10].concat();
    rows[0].replace_range(..1, "@");
    let mut setup = setup(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    (setup.locks[Letter::A], setup.pocket[Letter::A]) = (Lock::SingleUse, 2500);
    assert_eq!(solved(&setup, SECOND / 10).haul().best(), Some(2500));
}

#[test]
fn forks_in_series_are_proven_at_once() {
    let solution = solved(&forks(40), SECOND / 10);
    assert!(solution.proven());
    assert_eq!((solution.haul_bound, moves(&solution)), (Some(40), 8 * 40 + 1));
}

#[test]
fn a_short_way_out_is_proven_among_hundreds_of_doors() {
    let field = "AaAaAaAaAaAaAaAaAaAa";
    let rows: Vec<_> =
        ["!.A@aAaAaAaAaAaAaAaA", "####aAaAaAaAaAaAaAaA"].into_iter().chain([field; 20]).collect();
    let mut setup = setup(&rows);
    setup.locks[Letter::A] = Lock::SingleUse;
    let solution = solved(&setup, SECOND / 10);
    assert!(solution.proven());
    assert_eq!(moves(&solution), 5);
}

#[test]
fn all_the_loot_of_a_cavern_is_found_to_be_in_reach() {
    for seed in 0..3 {
        let board = Board::new(&cavern(31, 16, seed)).unwrap();
        assert_eq!(
            best_haul(&board, &board.start_state(), &Budget::of_work(SECOND)).best(),
            Some(16)
        );
    }
}

#[test]
fn an_unfinished_search_reports_soon_and_goes_on_improving() {
    let scarce = Tower { keys: 0.6, ..TOWER };
    let mut street = Rubble { side: 50, walls: 500, doors: 300, documents: 0 }.build(1);
    street.goal = Goal::Keys;
    for setup in [TOWER.build(4), scarce.build(4), cavern(31, 16, 4), blocks(40, 70, 4), street] {
        let [early, late] = [SECOND / 10, SECOND].map(|work| solved(&setup, work));
        assert!(early.lower_bound > 0 && early != late);
        assert_eq!(late.clone().merged(early), late);
    }
}

#[test]
fn the_local_search_finds_the_par_of_towers_small_enough_to_prove() {
    let alone = Method { most_stops: 0, frontier: false, best_first: false, ..Method::default() };
    for seed in 0..8 {
        let board = Board::new(
            &Tower { rooms_across: 4, documents: 12, doors: 0.6, keys: 0.8 }.build(seed),
        )
        .unwrap();
        let state = wander(&board, seed, seed as usize % 2 * 200);
        let best = solve(&board, &state, &Budget::of_work(20 * SECOND));
        assert!(best.proven(), "seed {seed}");
        let found = Solver::with_method(board.clone().into(), alone).solve(
            &state,
            &Budget::of_work(SECOND / 10),
            &mut |_| {},
        );
        assert_eq!(
            replayed(&board, &state, &found),
            replayed(&board, &state, &best),
            "seed {seed}"
        );
    }
}

#[test]
fn without_doors_the_bound_comes_within_three_percent() {
    let everywhere = Rubble { side: 100, walls: 0, doors: 0, documents: 10_000 }.build(0);
    for setup in [blocks(40, 70, 5), everywhere] {
        let solution = solved(&setup, 2 * SECOND);
        assert!(
            moves(&solution) * 100 <= solution.lower_bound * 103,
            "{} against {}",
            moves(&solution),
            solution.lower_bound
        );
    }
}

#[test]
fn a_long_walk_is_shortened_a_part_at_a_time() {
    let mut setup = Rubble { side: 80, walls: 1200, doors: 30, documents: 1000 }.build(0);
    let floor: Vec<_> =
        setup.map.positions().filter(|&pos| setup.map[pos] == Tile::Floor).collect();
    for (&pos, way) in floor.iter().step_by(100).zip(Direction::ALL.into_iter().cycle()) {
        setup.map[pos] = Tile::Turnstile(way);
    }
    (setup.locks[Letter::A], setup.pocket[Letter::A]) = (Lock::SingleUse, 2);
    let (board, mut first) = (Board::new(&setup).unwrap(), None);
    let state = board.start_state();
    let solution =
        Solver::new(board.clone().into()).solve(&state, &Budget::of_work(SECOND), &mut |early| {
            first = first.or(early.plan.as_ref().map(|plan| plan.moves()));
        });
    let (_, moves) = replayed(&board, &state, &solution).unwrap();
    assert!(moves * 100 <= first.unwrap() * 85, "{moves} against {first:?}");
}

#[test]
fn a_thousand_documents_come_within_two_percent_of_their_bound() {
    let rubble = Rubble { side: 100, walls: 2000, doors: 0, documents: 1000 };
    let solution = solved(&rubble.build(3), SECOND);
    let (moves, bound) = (moves(&solution), solution.lower_bound);
    assert!(moves * 100 <= bound * 102, "{moves} against {bound}");
}

/// Enough loot between one new door and the next for reordering, among every kind of gate.
fn crowded_rubble(seed: u64) -> Setup {
    let rng = &mut rng(seed);
    let side = if seed.is_multiple_of(20) { 70 } else { 12 };
    let rubble =
        Rubble { side, walls: side * side / 4, doors: side / 4, documents: side * side / 3 };
    let mut setup = rubble.build(seed);
    let floor: Vec<_> =
        setup.map.positions().filter(|&pos| setup.map[pos] == Tile::Floor).collect();
    for &pos in floor.sample(rng, 4) {
        let glyph = *['>', '^', 'A', 'a', 'b', '.'].choose(rng).unwrap();
        setup.map[pos] = Tile::from_glyph(glyph).unwrap();
    }
    for letter in Letter::all() {
        setup.locks[letter] = *[Lock::AnyKey, Lock::AllKeys, Lock::SingleUse].choose(rng).unwrap();
    }
    setup.pocket[Letter::A] = rng.random_range(0..2);
    setup
}

#[test]
fn reordering_keeps_to_the_rules_and_finds_par() {
    let alone = Method { most_stops: 0, frontier: false, best_first: false, ..Method::default() };
    let (mut proven, mut missed) = (0, 0);
    for seed in 0..60 {
        let board = Board::new(&crowded_rubble(seed)).unwrap();
        let (state, budget) =
            (wander(&board, seed, seed as usize % 3 * 20), Budget::of_work(SECOND / 10));
        let best = solve(&board, &state, &budget);
        let found =
            Solver::with_method(board.clone().into(), alone).solve(&state, &budget, &mut |_| {});
        let [par, found] = [&best, &found].map(|solution| replayed(&board, &state, solution));
        proven += u32::from(best.proven());
        missed += u32::from(best.proven() && found != par);
    }
    assert!(proven >= 30 && missed <= 1, "{missed} of {proven}");
}

#[test]
fn threads_do_not_change_a_route_that_the_local_search_finds() {
    let board = Board::new(&blocks(40, 70, 7)).unwrap();
    let [alone, together] = [1, 2].map(|threads| {
        let (budget, mut reports) = (Budget { threads, ..Budget::of_work(SECOND / 2) }, Vec::new());
        Solver::new(board.clone().into()).solve(&board.start_state(), &budget, &mut |report| {
            reports.push(report.clone());
        });
        reports
    });
    // The work may run out at another point of the last turn.
    let shared = alone.len().min(together.len()) - 3;
    assert!(shared > 5);
    assert_eq!(alone[..shared], together[..shared]);
}

/// Steps off a route, by a move that can be taken back.
fn stray(board: &Board, state: &State, next: Direction) -> Option<State> {
    Direction::ALL.into_iter().filter(|&direction| direction != next).find_map(|direction| {
        let mut state = state.clone();
        board.step(&mut state, direction).ok().filter(|step| step.reversible).map(|_| state)
    })
}

#[test]
fn a_hint_off_a_learned_route_is_never_worse_than_going_back_to_it() {
    for setup in [TOWER.build(6), cavern(31, 16, 6), blocks(40, 70, 6)] {
        let (board, lesson) = (Board::new(&setup).unwrap(), solved(&setup, SECOND));
        let (plan, mut state) = (lesson.plan.clone().unwrap(), board.start_state());
        let mut solver = Solver::new(board.clone().into());
        solver.learn(&state, &lesson);
        for (played, &direction) in (0..).zip(plan.route.iter()) {
            if let Some(astray) = stray(&board, &state, direction).filter(|_| played % 20 == 0) {
                let hint = solver.solve(&astray, &Budget::of_work(SECOND / 20), &mut |_| {});
                let (loot, moves) = replayed(&board, &astray, &hint).unwrap();
                assert_eq!(loot, plan.loot, "after {played} moves");
                assert!(moves <= 1 + plan.moves() - played, "after {played} moves");
            }
            board.step(&mut state, direction).unwrap();
        }
        let again = solver.solve(&board.start_state(), &Budget::of_work(0), &mut |_| {});
        assert!(!plan.beats(&again.plan.unwrap()));
    }
}
