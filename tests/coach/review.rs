//! Where a route lost moves.

use std::time::Duration;

use keyheist::{
    rules::IllegalMove,
    solver::{Plan, Solution, Solver},
};

use super::*;

#[test]
fn each_costly_decision_is_one_sentence() {
    let cases: [(&str, &str, &str, &[&str]); _] = [
        ("", "a.@A$", "LLRRRR", &[]),
        (
            "",
            "...@.$",
            "LLLRRRRR",
            &["Moves 1-3: A detour on the way to the document cost 6 moves; the best route \
                 gets there in 2 moves"],
        ),
        (
            "",
            "b..@.aA$",
            "LLLRRRRRRR",
            &["Moves 1-3: Going out of the way for key b cost 6 moves; the best route does \
                 without it and goes to key a"],
        ),
        (
            "",
            "a@..bBA$",
            "RRRLLLLRRRRRRR",
            &["Moves 1-3: Taking key b too soon cost 6 moves; the best route goes first to \
                 key a, which opens the way to a document"],
        ),
        (
            "",
            "c.b@.$",
            "LLLRRRRR",
            &["Moves 1-3: Going out of the way for key b, and what followed, cost 6 moves; \
                 the best route does without it and goes to the document"],
        ),
        (
            "",
            ".@..........$",
            "LRRRRRRRRRRLRRR",
            &[
                "Move 1: A detour on the way to the document cost 2 moves; the best route gets \
                 there in 11 moves",
                "Move 12: A detour on the way to the document cost 2 moves; the best route gets \
                 there in 2 moves",
            ],
        ),
        (
            "",
            "$@.$!",
            "RRLLLRRRR",
            &["Moves 1-2: Taking the east document too soon cost 4 moves; the best route \
                 saves it for last and goes first to the west document"],
        ),
        (
            "",
            "a@$A$",
            "RLLRRRR",
            &["Move 1: Taking the central document too soon cost 2 moves; the best route goes \
                 first to key a, which opens the way to a document"],
        ),
        (
            "",
            "!$@....!",
            "LRRRRRR",
            &["Moves 2-4: Leaving by the east exit cost 5 moves; the best route makes for the \
                 west exit"],
        ),
        (
            "",
            "$.@.!",
            "RR",
            &["Moves 1-2: Heading out with loot still to take cost 4 moves; the best route \
                 goes on to the document"],
        ),
        ("", "..@.$", "LL", &["Moves 1-2: Straying from the way to the document cost 4 moves"]),
        (
            "",
            ".<@$!",
            "LL",
            &["Move 1: Going through the turnstile lost the way out; the best route avoids it \
                 and goes to the document"],
        ),
        (
            "",
            "$.@>$!",
            "RRR",
            &["Move 1: Going through the turnstile too soon lost the loot that this job \
                 needs; the best route goes first to the west document, which is out of reach \
                 after the next turnstile"],
        ),
        (
            "locks: {'A': SingleUse}, haul: 1,",
            "$Aa@A$$",
            "LLL",
            &["Move 2: Spending key a on the west door A lost the best haul; the best route \
                 spends the key on the central door A, which leads to the left-hand east \
                 document"],
        ),
        (
            "",
            "b@B$/#.#./#.#./#...",
            "DDDRRUUU",
            &["Moves 1-2: Heading for the document without key b cost 4 moves; the best route \
                 fetches that key, which opens door B on the way to the document"],
        ),
        (
            "",
            "@a.A$/##.#./##...",
            "RRDDRRUU",
            &["Moves 3-4: A detour on the way to the document cost 4 moves; the best route \
                 goes by way of door A"],
        ),
        (
            "",
            "a...@.a.A$",
            "LLLLRRRRRRRRR",
            &["Moves 1-4: Going out of the way for the west key a cost 8 moves; the best \
                 route takes the central key a instead"],
        ),
    ];
    for (fields, rows, played, wanted) in cases {
        let review = coach(&level(fields, rows)).review(&route(played), &unlimited()).unwrap();
        let told: Vec<_> = review.mistakes.iter().map(ToString::to_string).collect();
        assert_eq!(told, wanted, "{rows}");
    }
}

#[test]
fn neighbours_of_one_kind_have_different_names() {
    for (rows, played, name) in [
        ("zz.#####/##.#####/..@....$", "UUL", "the right-hand north-west key z"),
        ("z#/z#/.#/.#/@$/##", "UUU", "the lower north-west key z"),
        ("zzz######/#.#######/.@......$", "UU", "the middle north-west key z"),
        ("zzzz########/#.##########/.@.........$", "UU", "the key z at row 1, column 2"),
    ] {
        let review = coach(&level("", rows)).review(&route(played), &unlimited()).unwrap();
        let told = &review.mistakes[0].explanation;
        assert!(told.starts_with(&format!("Going out of the way for {name} cost")), "{told}");
    }
}

#[test]
fn an_illegal_route_is_refused_with_its_move() {
    let mut coach = coach(&level("", "@$."));
    let mut refusal = |moves| coach.review(&route(moves), &unlimited()).unwrap_err();
    assert_eq!(refusal("RR"), IllegalMove::AfterEnd { number: 2 });
    assert!(matches!(refusal("L"), IllegalMove::Blocked { number: 1, .. }));
}

#[test]
fn decisions_cover_exactly_the_costly_moves() {
    for (seed, Ramble { level, heist, truth }) in rambles(500) {
        let review = coach(&level).review(&heist.route(), &unlimited()).unwrap();
        assert_eq!(review.best_haul.zip(review.par), truth[0], "seed {seed}");
        let mut covered = 0;
        for mistake in &review.mistakes {
            let (first, last) = (mistake.first_move, mistake.last_move);
            assert!(covered < first && truth[covered] == truth[first - 1], "seed {seed}");
            assert!(
                truth[first - 1] != truth[first] && truth[last - 1] != truth[last],
                "seed {seed}"
            );
            let (loot, moves) = truth[first - 1].unwrap();
            let cost = truth[last].filter(|after| after.0 == loot).map(|after| after.1 - moves);
            assert_eq!(mistake.cost, cost, "seed {seed}");
            assert!(cost.is_some() || first == last, "seed {seed}");
            covered = last;
        }
        assert_eq!(truth[covered], *truth.last().unwrap(), "seed {seed}");
    }
}

#[test]
fn costs_add_up_and_no_loss_is_invented_however_short_the_budget() {
    let mut finished = 0;
    for (seed, Ramble { level, mut heist, truth }) in rambles(400) {
        if truth.last().unwrap().map(|(loot, _)| loot) != truth[0].map(|(loot, _)| loot) {
            continue;
        }
        for step in coach(&level).advise(&heist, &unlimited()).route {
            heist.step(step.direction).unwrap();
        }
        for budget in [Budget::of_work(seed % 40), Budget::of_time(Duration::ZERO)] {
            let review = Coach::solve(&level, &budget).review(&heist.route(), &budget).unwrap();
            let lost: Option<u32> = review.mistakes.iter().map(|mistake| mistake.cost).sum();
            assert_eq!(lost, Some(review.moves - review.par.unwrap()), "seed {seed}");
            assert!(!review.proven || review.best_haul.zip(review.par) == truth[0], "seed {seed}");
            let best = super::heist(&level, &review.best_route.unwrap());
            assert_eq!(Some(best.state().loot()), review.best_haul, "seed {seed}");
        }
        finished += 1;
    }
    assert!(finished > 100);
}

#[test]
fn a_route_that_beats_an_unproven_par_replaces_it() {
    let level = level("", ".@.$");
    let plan = Some(Plan { route: route("LRRR"), loot: 1 });
    let opening = Solution { plan, haul_bound: Some(1), lower_bound: 1 };
    let mut coach = Coach::new(&level, Solver::new(level.board().clone()), opening);
    let review = coach.review(&route("RR"), &unlimited()).unwrap();
    assert_eq!((review.par, review.proven, review.stars), (Some(2), false, Some(3)));
    assert_eq!(coach.opening().plan.as_ref().unwrap().route, route("RR"));
}
