//! Where a route lost moves.

use std::time::Duration;

use keyheist::{
    coach::{Review, stops},
    library::campaign::{self, BuiltIn},
    rules::{Cell, Pos, Step, Walks},
};

use super::*;

fn review(level: &Level, played: &str) -> Review {
    coach(level).review(&heist(level, &route(played)), &unlimited())
}

#[test]
fn each_mistake_is_one_sentence() {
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
                 spends the key on the central door A, which leads to the document (row 1, \
                 column 6)"],
        ),
        (
            "",
            "b@B$/#.#./#.#./#...",
            "DDDRRUUU",
            &["Moves 1-2: Skipping key b cost 4 moves; the best route \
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
        let review = review(&level(fields, rows), played);
        let told: Vec<_> = review.mistakes.iter().map(ToString::to_string).collect();
        assert_eq!(told, wanted, "{rows}");
    }
}

#[test]
fn a_sentence_knows_its_pieces_and_pins_those_that_have_no_plain_name() {
    let level = level("", "zz.#####/##.#####/..@....$");
    let (board, told) = (level.board(), review(&level, "UUL").mistakes.remove(0).explanation);
    assert!(told.to_string().starts_with("Going out of the way for key z (row 1, column 2) cost"));
    assert!(told.pinned(board).starts_with("Going out of the way for key z (pin 1) cost"));
    let pieces: Vec<_> = told.pieces.iter().map(|&cell| board.pos(cell)).collect();
    assert_eq!(pieces, [Pos::new(1, 0), Pos::new(7, 2)]);
}

/// The best route's stops, with one of them put off until after the next `delay`.
fn put_off(level: &Level, best: &Route, index: usize, delay: usize) -> Option<(Heist, Cell)> {
    let mut order = stops(level.board(), heist(level, best).steps());
    order.get_mut(index..=index + delay)?.rotate_left(1);
    let mut slip = heist(level, &[]);
    for stop in &order {
        for &direction in Walks::direct_to(level.board(), slip.state(), stop.cell)?.iter() {
            slip.step(direction).unwrap();
        }
    }
    let is_won = level.board().ends_heist(slip.state(), level.quota());
    is_won.then_some((slip, order[index + delay].cell))
}

#[test]
fn going_back_for_what_was_put_off_is_no_second_mistake() {
    let mut tally = [0; 8];
    for BuiltIn { id, level, .. } in campaign::levels() {
        let mut coach = coach(level);
        let best = coach.best().plan.clone().unwrap().route;
        for (index, delay) in (0..6).flat_map(|index| (1..3).map(move |delay| (index, delay))) {
            let Some((slip, late)) = put_off(level, &best, index, delay) else { continue };
            let mistakes = coach.review(&slip, &unlimited()).mistakes;
            tally[mistakes.len()] += 1;
            if let [first, second, ..] = &mistakes[..]
                && first.instead.last().is_some_and(|step| step.to == late)
            {
                assert_ne!(
                    second.explanation.pieces.first(),
                    Some(&late),
                    "{id}: {first}, then {second}"
                );
            }
        }
    }
    assert!(tally[1] > 100 && tally[1] > 3 * tally[2..].iter().sum::<u32>(), "{tally:?}");
}

#[test]
fn mistakes_cover_exactly_the_costly_moves() {
    for (seed, Ramble { level, heist, truth }) in rambles(500) {
        let review = coach(&level).review(&heist, &unlimited());
        assert_eq!(review.best_haul.zip(review.par), truth[0], "seed {seed}");
        let mut covered = 0;
        for mistake in &review.mistakes {
            let (first, last) = (mistake.first_move, mistake.last_move);
            // The walk to a fatal step is part of that mistake.
            let is_next = truth[covered] == truth[first - 1] || mistake.cost.is_none();
            assert!(covered < first && is_next && mistake.analysed, "seed {seed}");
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
        for step in coach(&level).advise(&heist, &unlimited()).hint.unwrap().route {
            heist.step(step.direction).unwrap();
        }
        for budget in [Budget::of_work(seed % 40), Budget::of_time(Duration::ZERO)] {
            let mut coach = hasty_coach(&level, &budget);
            let review = coach.review(&heist, &budget);
            let lost: Option<u32> = review.mistakes.iter().map(|mistake| mistake.cost).sum();
            assert_eq!(lost, Some(review.moves - review.par.unwrap()), "seed {seed}");
            assert!(!review.proven || review.best_haul.zip(review.par) == truth[0], "seed {seed}");
            let best = super::heist(&level, &coach.best().plan.as_ref().unwrap().route);
            assert_eq!(Some(best.state().loot()), review.best_haul, "seed {seed}");
        }
        finished += 1;
    }
    assert!(finished > 100);
}

#[test]
fn a_route_is_held_against_itself_with_its_waste_cut_out() {
    let level = level("", "@.$../...../....$");
    let (mut coach, played) = (Coach::new(level.clone()), heist(&level, &route("DURRRRDLDR")));
    let review = coach.review(&played, &Budget::of_work(0));
    assert_eq!((review.par, review.proven, review.stars), (Some(6), false, Some(1)));
    let told: Vec<_> = review.mistakes.iter().map(|it| (it.first_move, it.cost)).collect();
    assert_eq!(told, [(1, Some(2)), (8, Some(2))]);
}

#[test]
fn moves_that_there_was_no_time_for_are_called_so() {
    let level = level("", "@.$../...../....$");
    let played = heist(&level, &route("DURRRRDLDR"));
    let review = coach(&level).review(&played, &Budget::of_time(Duration::ZERO));
    let told: Vec<_> = review.mistakes.iter().map(|it| (it.analysed, it.to_string())).collect();
    let words = "Moves 1-10: These moves were not analysed in the time given; \
        together they cost 4 moves";
    assert_eq!(told, [(false, words.into())]);
}

#[test]
fn a_starved_search_never_blames_a_step_that_can_be_walked_back_for_more_than_two_moves() {
    let mut blamed = 0;
    for (seed, Ramble { level, heist, .. }) in rambles(400) {
        for mistake in coach(&level).review(&heist, &Budget::of_work(seed % 4)).mistakes {
            let steps = &heist.steps()[mistake.first_move - 1..mistake.last_move];
            let on_foot = |step: &Step| {
                step.reversible
                    && heist.board().passage(step.to, step.direction.opposite()).is_some()
            };
            if steps.iter().all(on_foot) {
                assert!(mistake.cost.unwrap() as usize <= 2 * steps.len(), "seed {seed}");
                blamed += 1;
            }
        }
    }
    assert!(blamed > 100);
}
