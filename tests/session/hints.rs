//! What a hint shows, and for how long.

use keyheist::{rules::Pos, session::Tip};

use super::*;

fn steps_ahead(session: &Session) -> Option<usize> {
    match session.tip()? {
        Tip::Go { ahead, .. } => Some(ahead.len()),
        tip => panic!("{tip:?}"),
    }
}

#[test]
fn each_press_gives_more_and_a_hint_stays_while_it_is_followed() {
    let mut session = solved("", "a..@.A$");
    for ahead in [Some(3), Some(3), Some(9), None, Some(3)] {
        session.ask_for_hint();
        think(&mut session);
        assert_eq!(steps_ahead(&session), ahead);
    }
    walk(&mut session, "L");
    assert_eq!(steps_ahead(&session), Some(2));
    walk(&mut session, "R");
    assert_eq!(steps_ahead(&session), None);
}

#[test]
fn an_answer_about_an_earlier_position_is_not_heard() {
    let mut session = solved("", "a..@.A$");
    session.ask_for_hint();
    let stale = session.next_question().unwrap();
    walk(&mut session, "R");
    session.ask_for_hint();
    stale.answer(&Budget::default(), &mut |answer| session.hear(Topic::Hint, answer));
    assert_eq!(session.tip(), Some(Tip::Thinking));
    think(&mut session);
    assert_eq!(steps_ahead(&session), Some(4));
}

#[test]
fn a_hint_on_a_lost_heist_says_what_was_lost_and_why() {
    let spent = "Spending key a on the east door A on move 2 was the mistake";
    for (fields, rows, why) in [
        ("", "$.@.>.$!", "Going through the turnstile on move 2 was the mistake"),
        ("locks: {'A': SingleUse},", "$aA@aA$", spent),
    ] {
        let mut session = solved(fields, rows);
        walk(&mut session, "RRR");
        session.ask_for_hint();
        think(&mut session);
        let Some(Tip::Lost(setback)) = session.tip() else { panic!("{:?}", session.tip()) };
        assert_eq!(setback.to_string(), "You can no longer reach the loot that this job needs");
        assert_eq!((setback.why.to_string(), setback.rewind_to), (why.into(), 1));
        let cut_off = setback.cut_off.iter().map(|&cell| session.level().board().pos(cell));
        assert_eq!(cut_off.collect::<Vec<_>>(), [Pos::new(0, 0)]);
        assert!(!session.is_aided());

        session.carry_on(1);
        think(&mut session);
        assert_eq!((session.setback(), session.tip()), (None, None));
    }
}
