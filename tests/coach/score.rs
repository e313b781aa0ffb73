//! Points and stars.

use keyheist::coach::{Par, Score};

#[test]
fn points_and_stars_follow_the_formula() {
    for (haul, par, loot, moves, points, stars) in [
        (2, 27, 2, 27, 100, 3),
        (2, 27, 2, 28, 96, 2),
        (2, 27, 2, 33, 81, 2),
        (2, 27, 2, 34, 79, 1),
        (2, 25, 2, 31, 80, 1),
        (3, 27, 2, 10, 66, 0),
        (3, 29, 1, 100, 9, 0),
        (3, 27, 0, 0, 0, 0),
        (0, 0, 0, 0, 100, 3),
        (0, 0, 0, 2, 0, 1),
        (262_143, u32::MAX - 1, 262_143, u32::MAX, 99, 2),
    ] {
        let score = Par { loot: haul, moves: par, proven: true }.score(loot, moves);
        assert_eq!(score, Score { points, stars, provisional: false }, "{loot} in {moves}");
    }
}

#[test]
fn a_player_who_beats_an_unproven_par_becomes_the_best_known() {
    let par = Par { loot: 2, moves: 30, proven: false };
    for (loot, moves) in [(2, 28), (3, 50)] {
        assert_eq!(par.after(loot, moves), Par { loot, moves, proven: false });
        assert_eq!(par.score(loot, moves), Score { points: 100, stars: 3, provisional: true });
    }
    assert_eq!(par.after(1, 5), par);
}
