//! When a heist is over.

use keyheist::{rules::IllegalMove, session::SessionEvent};

use super::*;

#[test]
fn the_getaway_ends_the_heist_once_and_nothing_moves_after_it() {
    let mut session = Session::new(level("", "@$."));
    walk(&mut session, "RR");
    session.undo();
    session.restart();
    session.leave();
    assert_eq!((played(&session), session.is_over()), ("R".into(), true));
    assert!(matches!(session.take_events()[..], [SessionEvent::Stepped(_), SessionEvent::GotAway]));
}

#[test]
fn a_late_proof_of_the_haul_ends_the_heist_where_it_was_won() {
    let level = level("locks: {'A': SingleUse}, pocket: \"a\", haul: 1,", "$A@A$");
    for has_left in [false, true] {
        let mut session = Session::new(level.clone());
        walk(&mut session, "RRLL");
        assert!(!session.is_over());
        if has_left {
            session.leave();
        }
        think(&mut session);
        assert_eq!((played(&session), session.is_over()), ("RR".into(), true));
        assert_eq!((session.score().stars, session.review().unwrap().moves), (3, 2));
    }
}

#[test]
fn a_route_is_illegal_if_it_is_blocked_or_goes_on_past_the_end() {
    let mut session = solved("", "@$.");
    assert_eq!(session.play(&route("RR")), Err(IllegalMove::AfterEnd { number: 2 }));
    assert!(matches!(session.play(&route("L")), Err(IllegalMove::Blocked { number: 1, .. })));
    assert_eq!(played(&session), "");
}

#[test]
fn a_level_with_no_loot_in_reach_is_walked_until_the_player_leaves() {
    let mut session = solved("", "@..#$");
    assert_eq!(session.faults()[0].message, "a document is walled in");
    session.play(&route("RR")).unwrap();
    assert!(!session.is_over());
    session.leave();
    assert!(session.is_over());
}

#[test]
fn leaving_needs_an_exit_and_can_be_taken_back() {
    let mut session = solved("", "$@!");
    session.leave();
    assert_eq!(session.take_events(), [SessionEvent::CannotLeave]);
    walk(&mut session, "R");
    session.leave();
    session.carry_on(1);
    walk(&mut session, "LLRR");
    assert_eq!((session.moves(), session.is_over(), session.is_aided()), (5, true, false));
    session.carry_on(5);
    assert_eq!((played(&session), session.is_over()), ("RLLR".into(), false));
}
