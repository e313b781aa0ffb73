//! Which results are kept, and for which level they count.

use std::fs;

use tempfile::tempdir;

use super::*;

#[test]
fn the_best_result_comes_back_with_its_stars() {
    let folder = tempdir().unwrap();
    for route in [SLOW, BEST, SLOW] {
        win(&mut open(&folder), route);
    }
    let standing = open(&folder).standing(&id("vault"), &vault());
    assert_eq!(standing.score().map(|score| (score.points, score.stars)), Some((100, 3)));
    assert_eq!(standing.best, standing.unaided);
    assert!(standing.completed);
}

#[test]
fn a_result_with_hints_does_not_replace_the_unaided_one() {
    let folder = tempdir().unwrap();
    let mut store = open(&folder);
    win(&mut store, SLOW);
    store.record(&id("vault"), &vault(), Attempt { hints: true, ..unaided(BEST) });
    drop(store);

    let mut store = open(&folder);
    let standing = store.standing(&id("vault"), &vault());
    assert_eq!(standing.best.map(|best| (best.moves(), best.hints)), Some((5, true)));
    assert_eq!(standing.unaided.map(|best| best.moves()), Some(7));
    win(&mut store, BEST);
    assert!(!store.standing(&id("vault"), &vault()).best.unwrap().hints);
}

#[test]
fn a_renamed_and_moved_level_keeps_its_result() {
    let folder = tempdir().unwrap();
    win(&mut open(&folder), BEST);
    let renamed = level(r#"Level(name: "Other", map: ["a@A$!"]) // Moved"#);
    let standing = open(&folder).standing(&LevelId::file(Path::new("other.ron")), &renamed);
    assert_eq!(standing.score().unwrap().stars, 3);
}

#[test]
fn a_changed_level_loses_the_score_until_it_is_changed_back() {
    let folder = tempdir().unwrap();
    win(&mut open(&folder), BEST);
    for changed in [r#"(map: ["b@A$!"])"#, r#"(map: ["a@A$.!"])"#] {
        let standing = open(&folder).standing(&id("vault"), &level(changed));
        assert_eq!((standing.best, standing.par, standing.completed), (None, None, false));
    }
    open(&folder).record(&id("vault"), &level(r#"(map: ["a@A$.!"])"#), unaided("LRRRRR"));
    assert_eq!(best_route(&open(&folder)).unwrap(), BEST);
}

#[test]
fn a_route_that_still_works_is_scored_against_the_new_par() {
    let folder = tempdir().unwrap();
    win(&mut open(&folder), BEST);
    for easier in [r#"(map: ["a@.$!"])"#, r#"(pocket: "a", map: ["a@A$!"])"#] {
        let (easier, mut store) = (level(easier), open(&folder));
        let standing = store.standing(&id("vault"), &easier);
        assert_eq!((standing.completed, standing.score()), (true, None));
        store.learn_par(&id("vault"), &easier, Par { moves: 3, ..PAR }, &"RRR".parse().unwrap());
        drop(store);
        assert_eq!(open(&folder).standing(&id("vault"), &easier).score().unwrap().points, 60);
    }
}

#[test]
fn a_false_route_in_the_file_neither_counts_nor_hides_a_true_one() {
    let folder = tempdir().unwrap();
    win(&mut open(&folder), BEST);
    let path = folder.path().join("progress.ron");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(BEST, "RRR")).unwrap();
    assert_eq!(best_route(&open(&folder)), None);
    win(&mut open(&folder), SLOW);
    assert_eq!(best_route(&open(&folder)).unwrap(), SLOW);
}

#[test]
fn a_provisional_score_follows_the_best_known_par() {
    let folder = tempdir().unwrap();
    let mut store = open(&folder);
    let guess = Par { moves: 9, proven: false, ..PAR };
    store.record(&id("vault"), &vault(), unaided(SLOW));
    learn(&mut store, guess, "LRLRLRRRR");
    assert_eq!(store.standing(&id("vault"), &vault()).par, Some(Par { moves: 7, ..guess }));
    learn(&mut store, PAR, BEST);
    learn(&mut store, guess, "LRLRLRRRR");
    let score = store.standing(&id("vault"), &vault()).score().unwrap();
    assert_eq!((score.points, score.provisional), (71, false));
}

#[test]
fn a_route_that_went_on_past_a_haul_proven_later_counts_up_to_its_getaway() {
    let folder = tempdir().unwrap();
    let mut store = open(&folder);
    store.record(&id("vault"), &vault(), unaided("LRRRRLR"));
    learn(&mut store, PAR, BEST);
    assert_eq!(best_route(&store).unwrap(), BEST);
}

#[test]
fn two_running_copies_keep_both_their_results() {
    let folder = tempdir().unwrap();
    let corridor = |length: usize| level(&format!(r#"(map: ["@{}$"])"#, ".".repeat(length - 1)));
    std::thread::scope(|scope| {
        for (first, mut store) in [(1, open(&folder)), (2, open(&folder))] {
            scope.spawn(move || {
                for length in (first..=20).step_by(2) {
                    let attempt = unaided(&"R".repeat(length));
                    store.record(&id(&length.to_string()), &corridor(length), attempt);
                    assert!(store.flush());
                }
            });
        }
    });
    let store = open(&folder);
    assert!((1..=20).all(|length| store.standing(&id(""), &corridor(length)).completed));
}

#[test]
fn a_worse_result_from_another_copy_does_not_replace_a_better_one() {
    let folder = tempdir().unwrap();
    let mut late = open(&folder);
    win(&mut open(&folder), BEST);
    win(&mut late, SLOW);
    drop(late);
    assert_eq!(best_route(&open(&folder)).unwrap(), BEST);
}

#[test]
fn an_unproven_par_of_version_1_gives_way_to_any_route_and_is_no_par_below_the_quota() {
    let folder = tempdir().unwrap();
    let unproven = include_str!("v1/progress.ron").replace("proven: true", "proven: false");
    let write = |text: String| fs::write(folder.path().join("progress.ron"), text).unwrap();
    write(unproven.replace("loot: 1", "loot: 0"));
    assert_eq!(open(&folder).standing(&id("vault"), &vault()).par, None);
    write(unproven.replace("moves: 5", "moves: 3"));
    learn(&mut open(&folder), Par { proven: false, ..PAR }, BEST);
    assert_eq!(open(&folder).standing(&id("vault"), &vault()).score().unwrap().stars, 3);
}
