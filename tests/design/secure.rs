//! The report on levels with dogs, shutters, glass and detectors.

use std::collections::{BTreeMap, HashSet, VecDeque};

use keyheist::{
    design::{DesignReport, Grade, Naive},
    level::{Draft, Level},
    rules::{Board, Cell, Direction, Effect, Pos, State, Step, Tile},
    solver::{self, Budget},
};

use crate::{
    design_report, security, stdout,
    support::{describe, oracle, setup},
};

/// The glass is the only way out, and the straight way in.
const ONE_WAY_OUT: [&str; 2] = ["!@~$", "#.>."];

fn report(rows: &[&str]) -> DesignReport {
    let report = design_report(&Level::new(Draft::new(setup(rows))).unwrap()).unwrap();
    assert!(report.is_complete());
    report
}

#[test]
fn the_naive_player_tries_a_switch_as_a_last_resort_and_saves_no_glass() {
    assert_eq!(report(&["/.@=$"]).naive, Naive::Finishes { moves: 6 });
    assert_eq!(report(&ONE_WAY_OUT).naive, Naive::Fails);
}

#[test]
fn the_straight_way_to_the_right_stop_can_be_the_wrong_choice() {
    let report = report(&ONE_WAY_OUT);
    let [decision] = report.decisions.found[..] else { panic!("{:?}", report.decisions) };
    assert_eq!((decision.to.at, decision.straight, decision.cost), (Pos::new(3, 0), true, None));
    assert_eq!((report.par, report.next_best.found.ties), (7, 0));
    assert_eq!((report.careless_percent, report.grade), (Some(0), Some(Grade::Medium)));
}

#[test]
fn glass_is_no_stop_so_two_ways_across_it_are_no_tie() {
    let report = report(&["@~", "~$"]);
    assert_eq!((report.next_best.found.ties, report.careless_percent), (0, Some(100)));
    assert_eq!(report.lines().pop().unwrap().value, "2 tiles of glass");
}

#[test]
fn the_careless_player_wins_about_half_of_an_even_choice() {
    let percent = report(&["$.@.~$"]).careless_percent.unwrap();
    assert!((25..=75).contains(&percent), "{percent}");
    assert_eq!(report(&["$.@.>$"]).careless_percent, None, "it has no security");
}

#[test]
fn a_walk_is_not_empty_while_a_dog_follows_it() {
    let length = |pen| report(&["@.....$", "#######", pen]).longest_empty_walk.len();
    assert_eq!((length("&######"), length("&......")), (5, 0));
}

#[test]
fn check_says_when_it_is_the_straight_way_that_loses() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glass.ron");
    std::fs::write(&path, format!("(map: {ONE_WAY_OUT:?})")).unwrap();
    let text = stdout(&["check", "--design", path.to_str().unwrap()]);
    assert!(text.contains("heading straight for a document (row 1, column 4) loses the best haul"));
    assert!(text.contains("a careless player wins about 0% of the time"), "{text}");
}

fn is_stop(step: &Step) -> bool {
    !matches!(step.effect, None | Some(Effect::CrackedGlass))
}

/// For each stop that can come first, the fewest moves that then leave with `haul`.
fn finishes_by_first_stop(board: &Board, start: &State, haul: u32) -> BTreeMap<Cell, u32> {
    let (mut finishes, mut seen) = (BTreeMap::new(), HashSet::new());
    let mut queue = VecDeque::from([(start.clone(), None, 0)]);
    while let Some((here, first, moves)) = queue.pop_front() {
        if board.ends_heist(&here, haul) {
            first.into_iter().for_each(|first| _ = finishes.entry(first).or_insert(moves));
            continue;
        }
        for direction in Direction::ALL {
            let mut there = here.clone();
            let Ok(step) = board.step(&mut there, direction) else { continue };
            let first = first.or(is_stop(&step).then_some(step.to));
            if seen.insert((there.clone(), first)) {
                queue.push_back((there, first, moves + 1));
            }
        }
    }
    finishes
}

#[test]
fn on_random_levels_the_findings_are_those_of_a_plain_search() {
    let (mut ties_seen, mut idle_seen, mut bypasses_seen) = (0, 0, 0);
    for seed in 0..1500 {
        let setup = security::small(seed);
        let level = Level::new(Draft { haul: Some(0), ..Draft::new(setup.clone()) }).unwrap();
        let (board, budget, text) = (level.board(), Budget::default(), describe(&setup));
        let solution = solver::solve(board, &board.start_state(), &budget);
        let Some(report) = DesignReport::given(&level, &solution, &budget) else { continue };
        assert!(report.is_complete(), "{text}");

        let (best, mut state) = (solution.plan.unwrap(), board.start_state());
        let (mut rest, mut costs) = (best.moves(), Vec::new());
        for leg in board.steps_of(&state, &best.route).split_inclusive(is_stop) {
            let mut finishes = finishes_by_first_stop(board, &state, best.loot);
            finishes.remove(&leg[leg.len() - 1].to);
            costs.extend(finishes.values().map(|moves| moves - rest));
            leg.iter().for_each(|&step| board.retake(&mut state, step));
            rest -= leg.len() as u32;
        }
        let ties = costs.iter().filter(|&&cost| cost == 0).count() as u32;
        let cheapest = costs.into_iter().filter(|&cost| cost > 0).min();
        let found = report.next_best.found;
        if board.has_security() {
            assert_eq!(
                (found.detour.and_then(|it| it.cost), found.ties),
                (cheapest, ties),
                "{text}"
            );
        }

        let answer_with = |at: Pos, tile| {
            let mut changed = setup.clone();
            changed.map[at] = tile;
            let board = Board::new(&changed).unwrap();
            oracle(&board, &board.start_state())
        };
        let may_be_idle = |tile: Tile| tile.is_piece() && !tile.is_exit() && tile != Tile::Document;
        let pieces = setup.map.iter().filter(|&(_, &tile)| may_be_idle(tile)).map(|(at, _)| at);
        let idle =
            pieces.filter(|&at| answer_with(at, Tile::Floor) == Some((best.loot, best.moves())));
        assert!(idle.eq(report.idle.found.iter().map(|piece| piece.at)), "{text}");
        for bypass in &report.bypasses.found {
            let walled = answer_with(bypass.door.at, Tile::Wall);
            assert_eq!(walled, Some((best.loot, best.moves() + bypass.cost)), "{text}");
        }
        if let Naive::Finishes { moves } = report.naive {
            assert!(moves >= best.moves(), "{text}");
        }
        ties_seen += ties;
        idle_seen += report.idle.found.len();
        bypasses_seen += report.bypasses.found.len();
    }
    assert!(ties_seen > 50 && idle_seen > 50 && bypasses_seen > 50);
}
