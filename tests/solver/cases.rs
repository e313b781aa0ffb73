//! Small maps with answers that can be counted by eye.

use keyheist::{
    rules::{Board, Goal, Letter, Lock, Setup},
    solver::{Budget, solve},
};

use crate::{
    replayed,
    support::{oracle, setup},
};

/// The best haul and par, on which the solver and the plain search must agree.
fn best(setup: &Setup) -> Option<(u32, u32)> {
    let board = Board::new(setup).unwrap();
    let state = board.start_state();
    let solution = solve(&board, &state, &Budget::default());
    assert!(solution.proven());
    assert_eq!(replayed(&board, &state, &solution), oracle(&board, &state));
    replayed(&board, &state, &solution)
}

fn locked(rows: &[&str], lock: Lock) -> Setup {
    let mut setup = setup(rows);
    setup.locks[Letter::A] = lock;
    setup
}

#[test]
fn a_door_with_no_key_anywhere_stays_shut() {
    for lock in Lock::ALL {
        assert_eq!(best(&locked(&["$@A$"], lock)), Some((1, 1)), "{lock:?}");
    }
}

#[test]
fn a_late_key_opens_an_early_door_three_deep() {
    let rows = [
        "$C...@..Ab", //
        "###B#.####", //
        "###c#...a#",
    ];
    assert_eq!(best(&setup(&rows)), Some((1, 5 + 9 + 8 + 5)));
}

#[test]
fn several_doors_share_a_letter() {
    assert_eq!(best(&setup(&["$A@aA$A$"])), Some((3, 1 + 3 + 7)));
}

#[test]
fn the_shortest_way_changes_with_the_keys_held() {
    let mut rows = [
        "a@$A$", //
        "##.#.", //
        "##.#.", //
        "##...",
    ];
    assert_eq!(best(&setup(&rows)), Some((2, 1 + 4)));
    rows[0] = ".@$A$";
    assert_eq!(best(&setup(&rows)), Some((2, 1 + 8)));
}

#[test]
fn a_single_use_key_opens_the_nearer_of_two_equal_prizes() {
    assert_eq!(best(&locked(&["$A@aA$"], Lock::SingleUse)), Some((1, 3)));
    assert_eq!(best(&locked(&["$A@aA$"], Lock::AnyKey)), Some((2, 8)));
}

#[test]
fn loot_beyond_a_turnstile_is_left_if_there_is_no_way_back() {
    assert_eq!(best(&setup(&["!$@>$$"])), Some((1, 2)));
    assert_eq!(best(&setup(&["$@>$$"])), Some((3, 5)));
}

#[test]
fn a_heist_may_be_over_at_once_or_never() {
    assert_eq!(best(&setup(&["@.#$"])), Some((0, 0)));
    assert_eq!(best(&setup(&["@$#!"])), None);
}

#[test]
fn the_heist_may_end_in_the_alley_where_a_key_was_fetched() {
    let mut setup = setup(&["c.........a.@Ab"]);
    setup.goal = Goal::Keys;
    assert_eq!(best(&setup), Some((3, 2 + 4 + 14)));
}
