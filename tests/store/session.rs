//! The heist in progress, settings and drafts, and saves from released versions.

use std::fs;

use keyheist::store::{Fingerprint, Recovery, Resume, Settings};
use tempfile::tempdir;

use super::*;

fn resume(level: LevelId, route: &str) -> Resume {
    Resume { level, route: route.parse().unwrap(), hints: true, walks: Vec::new() }
}

fn draft(id: u64, text: &str) -> Recovery {
    let on_disk = Some(Fingerprint::of_bytes(*b"a"));
    Recovery { id, path: Some("mine.ron".into()), on_disk, text: text.into() }
}

fn settings() -> Settings {
    let bindings = [("undo".to_owned(), vec!["KeyU".to_owned(), "West".to_owned()])].into();
    Settings { volume: 0.25, ui_scale: 1.5, fullscreen: true, reduced_motion: true, bindings }
}

#[test]
fn a_heist_resumes_on_every_kind_of_level() {
    let folder = tempdir().unwrap();
    let generated = LevelId::Generated { seed: u64::MAX, difficulty: "hard".into() };
    for level in [id("vault"), LevelId::file(Path::new("열쇠 \"1\".ron")), generated] {
        open(&folder).set_resume(resume(level.clone(), "LRR"));
        assert_eq!(open(&folder).resume(), Some(&resume(level, "LRR")));
    }
    open(&folder).clear_resume();
    assert_eq!(open(&folder).resume(), None);
}

#[test]
fn a_heist_on_a_changed_level_resumes_before_the_first_blocked_move() {
    let resume = resume(id("vault"), "LRRL");
    assert_eq!(resume.heist(&vault()).route(), resume.route);
    assert_eq!(resume.heist(&level(r#"(map: ["b@A$!"])"#)).route().to_string(), "LR");
}

#[test]
fn finishing_in_one_copy_leaves_the_heist_of_another() {
    let folder = tempdir().unwrap();
    let mut first = open(&folder);
    first.set_resume(resume(id("one"), "L"));
    first.flush();
    open(&folder).set_resume(resume(id("two"), "R"));
    first.clear_resume();
    drop(first);
    assert_eq!(open(&folder).resume().unwrap().level, id("two"));
}

#[test]
fn settings_come_back_within_their_limits() {
    let folder = tempdir().unwrap();
    open(&folder).set_settings(settings());
    assert_eq!(open(&folder).settings(), settings());
    open(&folder).set_settings(Settings { volume: 70.0, ui_scale: f32::NAN, ..settings() });
    assert_eq!(open(&folder).settings(), Settings { volume: 1.0, ui_scale: 1.0, ..settings() });
}

#[test]
fn each_editor_keeps_its_own_draft() {
    let folder = tempdir().unwrap();
    let (mut one, mut two) = (open(&folder), open(&folder));
    one.keep_draft(draft(1, "old"));
    one.keep_draft(draft(1, "new"));
    drop(one);
    two.keep_draft(draft(2, "other"));
    drop(two);
    assert_eq!(open(&folder).drafts(), [draft(1, "new"), draft(2, "other")]);
    open(&folder).drop_draft(1);
    assert_eq!(open(&folder).drafts(), [draft(2, "other")]);
}

#[cfg(unix)]
#[test]
fn a_path_that_is_not_unicode_does_not_stop_a_save() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let (folder, path) = (tempdir().unwrap(), Path::new(OsStr::from_bytes(b"caf\xe9.ron")));
    let mut store = open(&folder);
    store.record(&LevelId::file(path), &vault(), unaided(BEST));
    store.keep_draft(Recovery { path: Some(path.into()), ..draft(1, "text") });
    assert!(store.flush());
    assert_eq!(best_route(&open(&folder)).unwrap(), BEST);
    assert_eq!(open(&folder).drafts()[0].text, "text");
}

#[test]
fn the_saves_of_version_1_load_however_an_editor_stored_them() {
    for encode in encodings::ENCODINGS {
        let form = |text: &str| encode(&text.replace('\n', "\r\n"));
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("progress.ron"), form(include_str!("v1/progress.ron")))
            .unwrap();
        fs::write(folder.path().join("drafts.ron"), form(include_str!("v1/drafts.ron"))).unwrap();
        let store = open(&folder);
        assert_eq!(store.take_problems(), []);
        // Under another name, so that only the fingerprint can find it.
        let standing = store.standing(&id("renamed"), &vault());
        assert_eq!((standing.score().unwrap().stars, standing.best.unwrap().hints), (3, true));
        assert_eq!(standing.unaided.unwrap().route.to_string(), SLOW);
        let generated = LevelId::Generated { seed: 7, difficulty: "hard".into() };
        assert_eq!(store.resume(), Some(&resume(generated, "LRR")));
        assert_eq!(store.settings(), settings());
        assert_eq!(store.drafts(), [draft(1, r#"(map: ["@$"])"#)]);
    }
}

#[test]
fn progress_of_version_2_loads() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("progress.ron"), include_str!("v2/progress.ron")).unwrap();
    let store = open(&folder);
    let standing = store.standing(&id("vault"), &vault());
    assert_eq!((standing.par, standing.par_route), (Some(PAR), BEST.parse().ok()));
    let mut heist = store.resume().unwrap().heist(&vault());
    heist.undo();
    assert_eq!(heist.route().to_string(), "L");
}
