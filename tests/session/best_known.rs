//! One best known result, which every route on hand feeds.

use keyheist::session::Tip;

use super::*;

const HALL: &str = "@.$../...../....$";
/// Takes both documents in 10 moves, where 6 will do.
const ROUNDABOUT: &str = "DDRRRRUULL";

#[test]
fn pacing_earns_no_stars_for_want_of_a_proof() {
    let mut session = Session::new(level("", HALL));
    give_up_on_par(&mut session, Some((2, ROUNDABOUT)));
    walk(&mut session, "RLRRRRDD");
    assert_eq!(par(&session), Some((6, false)));
    let score = session.score();
    assert_eq!((score.points, score.stars, score.provisional), (75, 2, true));
}

#[test]
fn a_route_short_of_the_quota_is_no_par_while_more_may_be_had() {
    let (saves, level) = (Saves::new(), level("", HALL));
    let mut session = saves.open(&level);
    give_up_on_par(&mut session, Some((1, "RR")));
    walk(&mut session, "RR");
    session.leave();
    assert_eq!((par(&session), session.solvable()), (None, None));
    assert_eq!((session.score().points, session.score().stars), (50, 0));
    saves.keep(&mut session);
    assert_eq!(saves.store().standing(&id(), &level).score(), None);
}

#[test]
fn a_route_found_for_a_hint_lowers_the_best_known() {
    let mut session = Session::new(level("", HALL));
    give_up_on_par(&mut session, Some((2, ROUNDABOUT)));
    walk(&mut session, "R");
    session.ask_for_hint();
    think(&mut session);
    assert_eq!(par(&session), Some((6, false)));
    let Some(Tip::Go { pace, .. }) = session.tip() else { panic!("there is no hint") };
    assert_eq!(pace.to_string(), "The best known result is still on: 6");
}

#[test]
fn a_stored_route_gives_the_best_known_and_hints_with_no_search() {
    let (saves, level) = (Saves::new(), level("", HALL));
    let mut session = saves.open(&level);
    walk(&mut session, ROUNDABOUT);
    saves.keep(&mut session);

    let mut session = saves.open(&level);
    give_up_on_par(&mut session, None);
    assert_eq!(par(&session), Some((10, false)));
    for (moves, best) in [("", 10), ("R", 11)] {
        walk(&mut session, moves);
        session.ask_for_hint();
        session.ask_for_hint();
        session.ask_for_hint();
        think_within(&mut session, &Budget::of_work(0));
        let Some(Tip::Go { ahead, .. }) = session.tip() else { panic!("there is no hint") };
        assert!((1..=best).contains(&ahead.len()));
        session.ask_for_hint();
    }
}

#[test]
fn the_next_sitting_and_the_choice_of_levels_know_the_same_best() {
    let (saves, level) = (Saves::new(), level("", HALL));
    let mut session = saves.open(&level);
    give_up_on_par(&mut session, Some((2, "RRRRDD")));
    walk(&mut session, ROUNDABOUT);
    saves.keep(&mut session);
    assert_eq!(par(&saves.open(&level)), Some((6, false)));
    assert_eq!(saves.store().standing(&id(), &level).par, session.par());
}

#[test]
fn a_review_is_made_again_when_par_changes() {
    let mut session = Session::new(level("", HALL));
    let search = session.next_question().unwrap();
    walk(&mut session, ROUNDABOUT);
    think_within(&mut session, &Budget::of_time(std::time::Duration::ZERO));
    search.answer(&Budget::default(), &mut |answer| session.hear(Topic::Par, answer));
    think(&mut session);
    let review = session.review().unwrap();
    assert_eq!((review.par, review.proven, review.stars), (Some(6), true, Some(1)));
}

#[test]
fn a_hint_that_par_overtakes_is_shown_and_then_sought_again() {
    let mut session = Session::new(level("", HALL));
    let search = session.next_question().unwrap();
    session.ask_for_hint();
    let early = session.next_question().unwrap();
    search.answer(&Budget::default(), &mut |answer| session.hear(Topic::Par, answer));
    early.answer(&Budget::of_work(0), &mut |answer| session.hear(Topic::Hint, answer));
    assert_ne!(session.tip(), Some(Tip::Thinking));
    think(&mut session);
    let Some(Tip::Go { pace, .. }) = session.tip() else { panic!("there is no hint") };
    assert_eq!(pace.to_string(), "Par is still on: 6");
}

#[test]
fn an_unproven_best_outlasts_quitting_and_a_new_briefing_before_any_result() {
    let (saves, hall) = (Saves::new(), level("", HALL));
    let mut session = saves.open(&hall);
    give_up_on_par(&mut session, Some((2, "RRRRDD")));
    let briefed = session.reloaded(id(), level("briefing: \"Go.\",", HALL), &saves.store());
    saves.keep(&mut session);
    assert_eq!([par(&briefed), par(&saves.open(&hall))], [Some((6, false)); 2]);
}
