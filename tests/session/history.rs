//! Undo, and the heist in progress.

use keyheist::rules::Direction;

use super::*;

#[test]
fn a_click_is_one_undo_after_quitting_too() {
    let (saves, level) = (Saves::new(), level("", "@........$"));
    let mut session = saves.open(&level);
    for length in [1, 3, 4] {
        session.step(Direction::Right);
        (1..length).for_each(|_| session.walk_on(Direction::Right));
    }
    session.carry_on(6);
    saves.keep(&mut session);

    let mut session = saves.open(&level);
    for moves in [6, 4, 1, 0] {
        assert_eq!(session.moves(), moves);
        session.undo();
    }
}

#[test]
fn old_moves_that_would_win_a_changed_level_are_set_aside() {
    let (saves, before) = (Saves::new(), level("", "@...$"));
    let mut session = saves.open(&before);
    walk(&mut session, "RRR");
    let session = session.reloaded(id(), level("", "@.$.."), &saves.store());
    assert_eq!((session.moves(), session.is_over()), (0, false));
}

#[test]
fn a_finished_heist_is_no_longer_in_progress() {
    let saves = Saves::new();
    let mut session = saves.open(&level("", "@.$"));
    for in_progress in [true, false] {
        walk(&mut session, "R");
        saves.keep(&mut session);
        assert_eq!(saves.store().resume().is_some(), in_progress);
    }
}
