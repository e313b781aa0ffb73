//! Which results count as reached with hints.

use super::*;

fn leave_early(session: &mut Session) {
    walk(session, "R");
    session.leave();
    think(session);
}

fn hint(session: &mut Session) {
    session.ask_for_hint();
    think(session);
}

#[test]
fn help_of_any_kind_marks_every_later_result_of_the_sitting() {
    type Help = fn(&mut Session);
    let cases: [(&str, Help, bool); _] = [
        ("none", |_| {}, false),
        ("a hint that never came", |session| session.ask_for_hint(), false),
        ("a hint", hint, true),
        ("a pasted route", |session| session.begin_replay(&route("L")).unwrap(), true),
        (
            "a hint, then another attempt",
            |session| {
                hint(session);
                leave_early(session);
                session.try_again();
            },
            true,
        ),
        (
            "a review, then another attempt",
            |session| {
                leave_early(session);
                session.show_review();
                session.try_again();
            },
            false,
        ),
        (
            "a review, then going back in",
            |session| {
                leave_early(session);
                session.show_review();
                session.carry_on(0);
            },
            true,
        ),
        (
            "the best route, then two more attempts",
            |session| {
                leave_early(session);
                session.show_best_route();
                session.try_again();
                leave_early(session);
                session.try_again();
            },
            true,
        ),
    ];
    for (help, receive, is_aided) in cases {
        let (saves, level) = (Saves::new(), level("", "$@!"));
        let mut session = saves.open(&level);
        receive(&mut session);
        walk(&mut session, "LRR");
        think(&mut session);
        saves.keep(&mut session);
        let best = saves.store().standing(&id(), &level).best.unwrap();
        assert_eq!((best.loot, best.hints, session.is_aided()), (1, is_aided, is_aided), "{help}");
    }
}

#[test]
fn seeing_the_best_route_afterwards_does_not_mark_the_result() {
    let mut session = solved("", "$@!");
    walk(&mut session, "LRR");
    session.show_best_route();
    assert!(!session.is_aided());
}

#[test]
fn the_mark_outlasts_a_restart_of_the_game_and_a_reload() {
    let (saves, level) = (Saves::new(), level("", "$@!"));
    let mut session = saves.open(&level);
    hint(&mut session);
    saves.keep(&mut session);
    let mut session = saves.open(&level);
    walk(&mut session, "LRR");
    assert!(session.is_aided());
    assert!(session.reloaded(id(), super::level("", "$@.!"), &saves.store()).is_aided());
}

#[test]
fn the_mark_is_kept_until_the_level_is_completed() {
    let (saves, level) = (Saves::new(), level("", "$@!"));
    let mut session = saves.open(&level);
    leave_early(&mut session);
    session.show_best_route();
    saves.keep(&mut session);
    for is_aided in [true, false] {
        let mut session = saves.open(&level);
        walk(&mut session, "LRR");
        assert_eq!((session.moves(), session.is_aided()), (3, is_aided));
        saves.keep(&mut session);
    }
}
