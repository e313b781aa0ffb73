//! What one step does, what forbids it, and taking it back.

use keyheist::rules::{Blocked, Crossing, Direction, Effect, IllegalMove, Letter, Step};
use rand::seq::IndexedRandom;

use super::*;

const A: Letter = Letter::A;

fn last_step(fields: &str, rows: &str, moves: &str) -> Step {
    let board = board(fields, rows);
    *board.play(&mut board.start_state(), &route(moves)).unwrap().last().unwrap()
}

#[test]
fn a_step_reports_what_it_took_spent_and_crossed() {
    for (fields, rows, moves, effect, crossing, reversible) in [
        ("", "@.", "R", None, None, true),
        ("", "@$", "R", Some(Effect::TookDocument), None, true),
        ("", "@$", "RLR", None, None, true),
        ("", "@a", "R", Some(Effect::TookKey(A)), None, true),
        ("", "@!", "R", None, Some(Crossing::Exit), true),
        ("street: true,", "@", "R", None, None, true),
        ("", "@aA", "RR", None, Some(Crossing::Door(A)), true),
        (ALL_KEYS, "@aaA", "RRR", None, Some(Crossing::Door(A)), true),
        (SINGLE_USE, "@aA", "RR", Some(Effect::SpentKey(A)), Some(Crossing::PaidDoor(A)), false),
        (SINGLE_USE, "@aA", "RRLR", None, Some(Crossing::PaidDoor(A)), true),
        ("", "@>.", "R", None, Some(Crossing::Turnstile), false),
        ("", "@>.", "RR", None, None, true),
        ("", "@>>", "RR", None, Some(Crossing::Turnstile), false),
    ] {
        let step = last_step(fields, rows, moves);
        let found = (step.effect, step.crossing, step.reversible);
        assert_eq!(found, (effect, crossing, reversible), "{moves} in {rows}");
    }
}

#[test]
fn a_key_unlocks_only_if_it_opens_doors_that_were_shut() {
    for (fields, rows, moves, unlocked) in [
        ("", "@aA", "R", Some(A)),
        ("", "@aB", "R", None),
        ("", "@aaA", "RR", None),
        ("pocket: \"a\",", "@aA", "R", None),
        (ALL_KEYS, "@aaA", "R", None),
        (ALL_KEYS, "@aaA", "RR", Some(A)),
        (SINGLE_USE, "@aA", "R", None),
    ] {
        assert_eq!(last_step(fields, rows, moves).unlocked, unlocked, "{fields} {moves} in {rows}");
    }
}

#[test]
fn a_blocked_step_says_why_and_changes_nothing() {
    let locked = |held, needed| Blocked::Locked { letter: A, held, needed };
    for (fields, rows, moves, reason) in [
        ("", "@#", "R", Blocked::Wall),
        ("", "@", "U", Blocked::Wall),
        ("street: true,", "@", "UU", Blocked::Wall),
        ("", "@<", "R", Blocked::Turnstile),
        ("", "@^", "R", Blocked::Turnstile),
        ("", "@>", "RL", Blocked::Turnstile),
        ("", "@>/.A", "RD", Blocked::Turnstile),
        ("", "@>/.#", "RD", Blocked::Wall),
        ("", "@Aa", "R", locked(0, 1)),
        (ALL_KEYS, "@A", "R", locked(0, 1)),
        (ALL_KEYS, "@aAa", "RR", locked(1, 2)),
        (ONE_KEY_TO_SPEND, "@AA", "RR", locked(0, 1)),
    ] {
        let board = board(fields, rows);
        let (mut state, number) = (board.start_state(), moves.len());
        let refusal = board.play(&mut state, &route(moves));
        assert_eq!(refusal, Err(IllegalMove::Blocked { number, reason }), "{moves} in {rows}");
        assert_eq!(state, after(&board, &moves[..number - 1]), "{moves} in {rows}");
    }
}

#[test]
fn loot_is_what_the_goal_counts() {
    let spend_keys = "goal: Keys, locks: {'A': SingleUse}, pocket: \"a\",";
    for (fields, loot, keys) in [("", 1, "ab"), ("goal: Keys,", 2, "ab"), (spend_keys, 2, "ab")] {
        let state = after(&board(fields, "@a$Ab"), "RRRRLLLL");
        assert_eq!((state.loot(), state.keys().spelled()), (loot, keys.into()), "{fields}");
    }
}

#[test]
fn no_move_follows_the_one_that_ends_the_heist() {
    for (rows, moves, outcome) in [
        ("@$.", "R", Ok(1)),
        ("@$.", "RR", Err(IllegalMove::AfterEnd { number: 2 })),
        ("@!$", "RRL", Ok(3)),
        ("@!$", "RRLL", Err(IllegalMove::AfterEnd { number: 4 })),
    ] {
        let board = board("", rows);
        let steps = board.play_to_end(&mut board.start_state(), &route(moves), Some(1));
        assert_eq!(steps.map(|steps| steps.len()), outcome, "{moves} in {rows}");
    }
}

#[test]
fn every_step_can_be_taken_back_and_taken_again() {
    for seed in 0..300 {
        let (board, rng) = (support::small_board(seed), &mut support::rng(seed));
        let (mut state, mut history) = (board.start_state(), Vec::new());
        for _ in 0..100 {
            let before = state.clone();
            if let Ok(step) = board.step(&mut state, *Direction::ALL.choose(rng).unwrap()) {
                history.push((before, step, state.clone()));
            }
        }
        for (before, step, _) in history.iter().rev() {
            board.unstep(&mut state, *step);
            assert_eq!(&state, before, "seed {seed}");
        }
        for (_, step, after) in history {
            board.retake(&mut state, step);
            assert_eq!(state, after, "seed {seed}");
        }
    }
}

#[test]
fn a_step_does_what_its_preview_says() {
    for seed in 0..1000 {
        let board = support::small_board(seed);
        let state = support::wander(&board, seed, 10);
        for direction in Direction::ALL {
            assert_eq!(board.step(&mut state.clone(), direction), board.preview(&state, direction));
        }
    }
}

#[test]
fn a_reversible_step_loses_no_loot() {
    let best_haul = |board: &Board, state: &State| support::oracle(board, state).map(|best| best.0);
    for seed in 0..300 {
        let board = support::small_board(seed);
        let before = support::wander(&board, seed, 10);
        for direction in Direction::ALL {
            let mut state = before.clone();
            if board.step(&mut state, direction).is_ok_and(|step| step.reversible) {
                assert_eq!(best_haul(&board, &state), best_haul(&board, &before), "seed {seed}");
            }
        }
    }
}
