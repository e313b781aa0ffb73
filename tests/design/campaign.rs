//! What every built-in level promises.

use std::collections::HashSet;

use keyheist::{
    check,
    coach::Score,
    design::{DesignReport, Naive},
    library::campaign::{self, BuiltIn},
    rules::{Board, Mechanic, Setup, Tile},
    session::{Session, Topic},
    solver::{self, Budget},
};

/// The only warnings that are allowed, each in a level that is about it.
const INTENDED: [(&str, &str); 2] =
    [("lost-property", "door-without-key"), ("one-short", "door-without-key")];

fn report(job: &BuiltIn) -> DesignReport {
    crate::design_report(&job.level).filter(DesignReport::is_complete).expect(job.id)
}

/// Every level but those that open a chapter.
fn puzzles() -> impl Iterator<Item = &'static BuiltIn> {
    campaign::chapters().iter().flat_map(|chapter| &chapter.levels[1..])
}

fn haul_and_par(setup: &Setup) -> Option<(u32, u32)> {
    let board = Board::new(setup).unwrap();
    let solution = solver::solve(&board, &board.start_state(), &Budget::default());
    assert!(solution.proven());
    solution.plan.map(|plan| (plan.loot, plan.moves()))
}

#[test]
fn six_chapters_of_seven_or_more_open_with_a_tiny_level() {
    assert_eq!(campaign::chapters().len(), 6);
    for chapter in campaign::chapters() {
        assert!(chapter.levels.len() >= 7 && !chapter.blurb.is_empty(), "{}", chapter.title);
        let pars: Vec<_> = chapter.levels.iter().map(|job| report(job).par).collect();
        assert!(pars[0] < 50 && pars.iter().min() == pars.first(), "{}: {pars:?}", chapter.title);
    }
}

#[test]
fn every_level_has_its_own_id_and_name_and_a_one_line_briefing() {
    let (mut ids, mut names) = (HashSet::new(), HashSet::new());
    for job in campaign::levels() {
        let draft = job.level.draft();
        assert!(ids.insert(job.id) && names.insert(&draft.name), "{}", job.id);
        assert!(!draft.name.is_empty() && (1..=90).contains(&draft.briefing.len()), "{}", job.id);
    }
}

#[test]
fn every_level_fits_the_window() {
    let finale = campaign::levels().last().unwrap().id;
    for BuiltIn { id, level, .. } in campaign::levels() {
        let (width, height) = if *id == finale { (34, 19) } else { (26, 15) };
        let (board, street) = (level.board(), 2 * usize::from(level.board().has_street()));
        assert!(board.width() + street <= width && board.height() + street <= height, "{id}");
    }
}

#[test]
fn every_level_passes_the_checker_with_only_its_intended_warning() {
    let budget = Budget::default();
    for job in campaign::levels() {
        let report = check::text(job.text, &budget);
        assert_eq!((report.solvable(), report.diagnostics), (Some(true), vec![]), "{}", job.id);

        let mut strict = job.level.draft().clone();
        strict.allow.clear();
        let warnings = check::draft(&strict, None, &budget).diagnostics;
        let found: Vec<_> = warnings.iter().map(|warning| (job.id, warning.code.name())).collect();
        let intended: Vec<_> = INTENDED.into_iter().filter(|&(id, _)| id == job.id).collect();
        assert_eq!(found, intended);
    }
}

#[test]
fn the_proven_best_route_of_every_level_earns_three_stars() {
    for job in campaign::levels() {
        let mut session = Session::new(job.level.clone());
        session.consult(Topic::Par, &Budget::default());
        session.play(&session.best().plan.clone().unwrap().route).unwrap();
        let Score { stars, provisional, .. } = session.score();
        assert_eq!(
            (session.loot(), stars, provisional),
            (job.level.quota(), 3, false),
            "{}",
            job.id
        );
    }
}

#[test]
fn seven_levels_in_ten_beat_the_naive_player() {
    let beats_naive = |report: &DesignReport| report.naive.is_beaten_by(Naive::MARGIN, report.par);
    let count = campaign::levels().map(report).filter(beats_naive).count();
    assert!(10 * count >= 7 * campaign::levels().count(), "only {count}");
}

#[test]
fn every_puzzle_has_a_real_decision() {
    for job in puzzles() {
        assert!(!report(job).decisions.found.is_empty(), "{}", job.id);
    }
}

#[test]
fn a_rule_that_a_puzzle_uses_changes_its_best_plan() {
    for mechanic in [Mechanic::FullSets, Mechanic::Turnstiles, Mechanic::SingleUse] {
        let with_plainer =
            |job: &'static BuiltIn| Some((job, mechanic.removed_from(job.level.setup())?));
        let users: Vec<_> = puzzles().filter_map(with_plainer).collect();
        assert!(users.len() >= 6, "{mechanic:?} has a chapter");
        for (job, plainer) in users {
            let original = haul_and_par(job.level.setup());
            assert_ne!(haul_and_par(&plainer), original, "{mechanic:?} in {}", job.id);
        }
    }
}

#[test]
fn no_floor_is_sealed_off() {
    for job in campaign::levels() {
        let setup = job.level.setup();
        let mut open = Setup { street: setup.street, ..Setup::new(setup.map.clone()) };
        for (pos, _) in setup.map.iter().filter(|(_, tile)| matches!(tile, Tile::Door(_))) {
            open.map[pos] = Tile::Floor;
        }
        let board = Board::new(&open).unwrap();
        let reach = solver::Reach::of(&board, &board.start_state());
        let sealed =
            board.tiles().find(|&(cell, tile)| tile != Tile::Wall && !reach.contains(cell));
        assert_eq!(sealed.map(|(cell, _)| board.pos(cell)), None, "{}", job.id);
    }
}

#[test]
fn tuesday_is_monday_with_one_key_moved() {
    let [monday, tuesday] =
        ["monday", "tuesday"].map(|id| &campaign::find(id).unwrap().level.setup().map);
    let changed = monday.iter().filter(|&(pos, &tile)| tuesday[pos] != tile);
    let changes: Vec<_> = changed.map(|(pos, tile)| (tile.glyph(), tuesday[pos].glyph())).collect();
    assert_eq!(changes, [('.', 'b'), ('b', '.')]);
}
