//! Small maps whose findings can be worked out on paper.

use keyheist::{
    design::{DesignReport, Grade, Naive},
    level::Level,
    rules::{Pos, Walks},
    solver::{self, Budget},
};
use serde_json::{Value, json};

use crate::{design_report, stdout};

fn level(fields: &str, rows: &[&str]) -> Level {
    Level::parse(&format!("({fields} map: {rows:?})")).unwrap()
}

fn report(fields: &str, rows: &[&str]) -> DesignReport {
    let report = design_report(&level(fields, rows)).unwrap();
    assert!(report.is_complete());
    report
}

#[test]
fn the_naive_player_gets_the_better_of_two_habits() {
    let finishes = |moves| Naive::Finishes { moves };
    let cases = [
        // Loot first ignores the useless key.
        ("", "b@..$", 3, finishes(3)),
        // Nearest item fetches the key before the long walk to the door.
        ("", "a@...$A$", 8, finishes(8)),
        // Both habits take the near document and have to come back past it.
        ("", "$..@.$!", 9, finishes(13)),
        // With all of the loot, it still needs a key for the way out.
        ("", "a..@$A!", 9, finishes(11)),
        ("", "$...@>$", 10, Naive::Fails),
        ("locks: {'A': SingleUse}, pocket: \"a\",", "$aA..@A$", 12, Naive::Fails),
    ];
    for (fields, row, par, naive) in cases {
        let report = report(fields, &[row]);
        assert_eq!((report.par, report.naive), (par, naive), "{row}");
    }
}

#[test]
fn fifteen_percent_over_par_is_beaten_and_less_is_not() {
    let is_beaten = |naive: Naive| naive.is_beaten_by(Naive::MARGIN, 200);
    assert!(is_beaten(Naive::Finishes { moves: 230 }) && is_beaten(Naive::Fails));
    assert!(!is_beaten(Naive::Finishes { moves: 229 }) && !is_beaten(Naive::Undecided));
}

#[test]
fn a_decision_needs_a_detour_that_is_both_tempting_and_wrong() {
    let decisions = |row| {
        let found = report("", &[row]).decisions.found;
        found.iter().map(|it| (it.after, it.to.at.x, it.cost)).collect::<Vec<_>>()
    };
    assert_eq!(decisions("$..@.$!"), [(0, 5, Some(4))]);
    assert_eq!(decisions("$...@>$"), [(0, 6, None)]);
    assert_eq!(decisions("$@....$!"), [], "too far to tempt");
    assert_eq!(decisions("$.@.$"), [], "either way is right");
}

#[test]
fn the_next_best_plan_is_the_cheapest_detour_tempting_or_not() {
    let next_best = |row| {
        let found = report("", &[row]).next_best.found;
        (found.detour.and_then(|detour| detour.cost), found.ties)
    };
    assert_eq!(next_best("$@....$!"), (Some(10), 0));
    assert_eq!(next_best("$.@.$"), (None, 1));
    assert_eq!(next_best("@.$.$"), (None, 0));
}

#[test]
fn the_next_best_plan_is_what_solving_every_detour_gives() {
    let budget = Budget::default();
    for job in keyheist::library::campaign::levels() {
        let (board, mut state) = (job.level.board(), job.level.board().start_state());
        let best = solver::solve(board, &state, &budget).plan.unwrap();
        let steps = board.play(&mut state.clone(), &best.route).unwrap();
        let (mut played, mut costs) = (0, Vec::new());
        for leg in steps.split_inclusive(|step| step.effect.is_some()) {
            let walks = Walks::direct(board, &state);
            for walk in board.tiles().filter_map(|(cell, _)| walks.to(cell)) {
                let stop = walk.steps.last().filter(|stop| stop.effect.is_some());
                if stop.is_some_and(|stop| stop.to != leg.last().unwrap().to) {
                    let mut there = state.clone();
                    walk.steps.iter().for_each(|&step| board.retake(&mut there, step));
                    let rest = solver::solve(board, &there, &budget).plan;
                    let arrival = (played + walk.steps.len()) as u32;
                    let rest = rest.filter(|rest| rest.loot == best.loot);
                    costs.extend(rest.map(|rest| arrival + rest.moves() - best.moves()));
                }
            }
            leg.iter().for_each(|&step| board.retake(&mut state, step));
            played += leg.len();
        }
        let ties = costs.iter().filter(|&&cost| cost == 0).count() as u32;
        let cheapest = costs.into_iter().filter(|&cost| cost > 0).min();

        let solution = solver::solve(board, &board.start_state(), &budget);
        let on_threads = Budget { threads: 2, ..budget.clone() };
        let found =
            DesignReport::given(&job.level, &solution, &on_threads).unwrap().next_best.found;
        assert_eq!(
            (found.detour.and_then(|it| it.cost), found.ties),
            (cheapest, ties),
            "{}",
            job.id
        );
    }
}

#[test]
fn a_door_is_bypassed_if_the_far_side_can_be_had_without_it() {
    let bypasses = |rows: &[&str]| {
        let found = report("", rows).bypasses.found;
        found.iter().map(|it| (it.door.tile.glyph(), it.cost)).collect::<Vec<_>>()
    };
    assert_eq!(bypasses(&["@aA$", "#.#.", "#..."]), [('A', 4)]);
    assert_eq!(bypasses(&["@aA$"]), []);
    assert_eq!(bypasses(&[".Aa@$"]), [], "it guards nothing, but there is no way round");
}

#[test]
fn idle_pieces_are_those_that_change_neither_haul_nor_par() {
    let idle =
        |row| report("", &[row]).idle.found.iter().map(|it| it.tile.glyph()).collect::<String>();
    assert_eq!(idle("ba@>A$"), "b>");
    assert_eq!(idle("@aA$"), "A", "its key is on the way");
    assert_eq!(idle("$..@>$.."), "");
    let full_set = report("locks: {'A': AllKeys},", &["a.@aA$"]).idle.found;
    assert_eq!(full_set.iter().map(|it| it.at.x).collect::<Vec<_>>(), [3], "par needs the far key");
}

#[test]
fn idle_pieces_are_put_in_words() {
    let words = |row| report("", &[row]).lines().pop().unwrap().value;
    assert_eq!(words("@c>>>C$"), "3 turnstiles, door C");
    assert_eq!(words("xy@>$"), "a turnstile, 2 keys");
    assert_eq!(words("@$"), "none");
}

#[test]
fn an_empty_walk_ends_at_anything_met_for_the_first_time() {
    let walk = report("", &["!a@.A..$"]).longest_empty_walk;
    assert_eq!(walk, (0..7).rev().map(|x| Pos::new(x, 0)).collect::<Vec<_>>());
}

#[test]
fn a_level_that_is_over_at_once_has_a_report_and_an_unsolvable_one_has_none() {
    assert_eq!(report("", &["@"]).grade, Some(Grade::Gentle));
    assert_eq!(design_report(&level("", &["@A$"])), None);
}

#[test]
fn a_short_budget_leaves_findings_out_but_never_changes_them() {
    let level = &keyheist::library::campaign::levels().last().unwrap().level;
    let solution = solver::solve(level.board(), &level.board().start_state(), &Budget::default());
    let whole = DesignReport::given(level, &solution, &Budget::default()).unwrap();
    let (mut cut_short, mut graded) = (0, 0);
    for work in (0..10).map(|power| 1 << (2 * power)) {
        let report = DesignReport::given(level, &solution, &Budget::of_work(work)).unwrap();
        assert!(report.idle.found.iter().all(|piece| whole.idle.found.contains(piece)));
        assert!(report.bypasses.found.iter().all(|door| whole.bypasses.found.contains(door)));
        if report.grade.is_some() {
            graded += 1;
            assert_eq!((report.grade, &report.decisions), (whole.grade, &whole.decisions));
        }
        if !report.is_complete() {
            cut_short += 1;
            let admits =
                |value: &str| ["undecided", "maybe", "at "].iter().any(|it| value.contains(it));
            assert!(report.lines().iter().any(|line| admits(&line.value)));
        }
    }
    assert!(cut_short > 0 && graded > 0);
}

#[test]
fn a_cancelled_report_claims_nothing() {
    let (level, budget) = (level("", &["b$..@.$!"]), Budget::default());
    let solution = solver::solve(level.board(), &level.board().start_state(), &budget);
    budget.cancel.cancel();
    let report = DesignReport::given(&level, &solution, &budget).unwrap();
    let undecided = report.lines().into_iter().filter(|line| line.value == "undecided");
    assert_eq!(
        undecided.map(|line| line.label).collect::<Vec<_>>(),
        ["Grade (heuristic)", "Naive player", "Real decisions", "Next best plan", "Idle pieces"]
    );
}

#[test]
fn check_prints_the_report_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.ron");
    std::fs::write(&path, r#"(map: ["$..@.$!"])"#).unwrap();
    let path = path.to_str().unwrap();

    let text = stdout(&["check", "--design", path]);
    assert!(text.contains("13 moves, +44%"), "{text}");
    assert!(text.contains("at the start, heading for a document (row 1, column 6) loses 4 moves"));
    assert!(!stdout(&["check", path]).contains("Naive"));

    let file: Value =
        serde_json::from_str(&stdout(&["check", "--design", "--json", path])).unwrap();
    assert_eq!(file["design"]["naive"], json!({"outcome": "finishes", "moves": 13}));
    let to = json!({"glyph": "$", "at": {"x": 5, "y": 0}});
    let decision = json!({"after": 0, "to": to, "straight": false, "cost": 4});
    assert_eq!(file["design"]["decisions"], json!({"found": [decision], "complete": true}));
}
