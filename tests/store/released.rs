//! A data folder as 0.1.0 wrote it, with par made on every level that it has a result for.

use std::fs;

use keyheist::{library, store::Fingerprint};
use tempfile::{TempDir, tempdir};

use super::*;

const PROGRESS: &str = include_str!("0.1.0/progress.ron");
const OWN_LEVEL: &str = include_str!("0.1.0/levels/back-office.ron");

fn released_folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("progress.ron"), PROGRESS).unwrap();
    fs::write(folder.path().join("drafts.ron"), include_str!("0.1.0/drafts.ron")).unwrap();
    folder
}

/// Asked under another name, so that only the level's fingerprint can find the result.
fn stars(store: &Store, level: &Level) -> Option<u32> {
    Some(store.standing(&id("renamed"), level).score()?.stars)
}

#[test]
fn the_44_campaign_levels_keep_their_ids_fingerprints_and_results() {
    let folder = released_folder();
    let store = open(&folder);
    let records = PROGRESS.split_once("records:").unwrap().1.split("BuiltIn(\"").skip(1);
    let names: Vec<_> = records.map(|record| record.split_once('"').unwrap().0).collect();
    assert_eq!(names.len(), 44);
    for name in names {
        assert_eq!(stars(&store, &library::load(&id(name)).unwrap()), Some(3), "{name}");
    }
}

#[test]
fn everything_else_opens_whole() {
    let folder = released_folder();
    let store = open(&folder);
    assert_eq!(store.take_problems(), []);

    let seed = LevelId::Generated { seed: 7, difficulty: "easy".into() };
    let standing = store.standing(&seed, &library::load(&seed).unwrap());
    let results = [standing.best, standing.unaided].map(|best| best.unwrap().route.len());
    assert_eq!(results, [59, 61]);
    assert_eq!(stars(&store, &level(OWN_LEVEL)), Some(3));

    let resume = store.resume().unwrap();
    assert_eq!((&resume.level, resume.hints), (&id("brittle"), true));
    assert_eq!(resume.route.to_string(), "URRRRR");

    let settings = store.settings();
    assert_eq!((settings.volume, settings.ui_scale, settings.reduced_motion), (0.4, 1.25, true));
    assert_eq!(settings.bindings.len(), 4);
    assert_eq!(settings.bindings["undo"], ["pad East", "key KeyQ Q"]);

    let [draft] = store.drafts() else { panic!("there is one draft") };
    assert!(draft.text.contains("Not saved yet."));
    assert!(draft.path.as_ref().unwrap().ends_with("levels/back-office.ron"));
    assert_eq!(draft.on_disk, Some(Fingerprint::of_bytes(OWN_LEVEL.bytes())));
}
