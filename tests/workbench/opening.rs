//! Which document the bench holds, as files change and break under it.

use std::{fs, path::PathBuf};

use keyheist::{
    level::Level,
    store::{Recovery, Store},
    workbench::{
        FieldValue, OpenError, Overwrite, SaveError, Surprise, Wanted, Workbench, draft_name,
        typed_path,
    },
};
use tempfile::{TempDir, tempdir};

use super::*;

const HALL: &str = "// Mine\n(map: [\"@..\", \"..$\"])";
const BROKEN: &str = "(map: [\"@..\"";

/// A designer with one level file.
struct Desk {
    bench: Workbench,
    store: Store,
    file: PathBuf,
    folder: TempDir,
}

impl Desk {
    fn with(text: &str) -> Self {
        let folder = tempdir().unwrap();
        let file = folder.path().join("hall.ron");
        fs::write(&file, text).unwrap();
        let store = Store::open(&folder.path().join("data"), || {});
        Self { bench: Workbench::default(), store, file, folder }
    }

    fn editing(text: &str) -> Self {
        let mut desk = Self::with(text);
        assert_eq!(desk.open_file().unwrap(), None);
        desk
    }

    fn open(&mut self, wanted: Wanted) -> Result<Option<Surprise>, OpenError> {
        self.bench.open(&wanted, &mut self.store)
    }

    fn open_file(&mut self) -> Result<Option<Surprise>, OpenError> {
        self.open(Wanted::File(self.file.clone()))
    }

    fn save(&mut self) -> Result<(), SaveError> {
        self.bench.save_as(&self.file, Overwrite::No, &mut self.store)
    }

    fn rows(&self) -> String {
        rows(&self.bench.document)
    }
}

#[test]
fn unsaved_work_comes_back_with_its_file_and_is_forgotten_once_saved() {
    let mut desk = Desk::editing(HALL);
    desk.bench.tap();
    desk.open(Wanted::New).unwrap();
    assert_eq!(desk.open_file().unwrap(), Some(Surprise::Recovered));
    assert_eq!((&*desk.rows(), desk.store.drafts().len()), ("@../.#$", 1));
    desk.save().unwrap();
    assert_eq!(desk.store.drafts(), []);
}

#[test]
fn a_newer_file_comes_before_its_draft_which_is_kept() {
    let mut desk = Desk::editing(HALL);
    desk.bench.tap();
    fs::write(&desk.file, r#"(map: ["@$"])"#).unwrap();
    assert_eq!(desk.open_file().unwrap(), Some(Surprise::FileIsNewer));
    assert_eq!(desk.rows(), "@$");
    desk.open(Wanted::Draft(desk.store.drafts()[0].clone())).unwrap();
    assert_eq!(desk.rows(), "@../.#$");
}

#[test]
fn only_an_unused_bench_takes_up_the_latest_draft() {
    let mut desk = Desk::with(HALL);
    desk.bench.tap();
    assert_eq!(desk.open(Wanted::Latest).unwrap(), None);
    desk.bench = Workbench::default();
    assert_eq!(desk.open(Wanted::Latest).unwrap(), Some(Surprise::Recovered));
}

#[test]
fn the_bench_follows_its_file_unless_that_breaks_or_would_lose_work() {
    let mut desk = Desk::editing(HALL);
    desk.bench.choose_brush(Tile::Exit);
    fs::write(&desk.file, BROKEN).unwrap();
    let Ok(Some(Surprise::FileIsBroken(reason))) = desk.open(Wanted::Current) else { panic!() };
    assert!(reason.starts_with("line 1: "), "{reason}");
    assert_eq!(desk.rows(), "@../..$");
    assert!(matches!(desk.save(), Err(SaveError::ChangedOnDisk(_))));

    fs::write(&desk.file, r#"(map: ["@.$"])"#).unwrap();
    assert_eq!(desk.bench.follow_file(), None);
    desk.bench.tap();
    fs::write(&desk.file, HALL).unwrap();
    assert_eq!((desk.bench.follow_file(), &*desk.rows()), (None, "@!$"));
}

#[test]
fn a_level_in_play_stands_in_for_its_broken_or_missing_file() {
    let mut desk = Desk::with(BROKEN);
    for file in [desk.folder.path().join("gone.ron"), desk.file.clone()] {
        let played = Wanted::Played(file.clone(), Level::parse(HALL).unwrap());
        assert!(matches!(desk.open(played), Ok(Some(Surprise::FileIsBroken(_)))));
        assert_eq!((&*desk.rows(), desk.bench.document.path()), ("@../..$", Some(&*file)));
    }
    assert!(matches!(desk.save(), Err(SaveError::ChangedOnDisk(_))));

    desk.bench.tap();
    desk.open(Wanted::Played(desk.file.clone(), Level::parse(HALL).unwrap())).unwrap();
    assert_eq!(desk.rows(), "@../.#$");
}

#[test]
fn a_broken_file_is_left_alone_and_only_uneven_rows_can_be_padded() {
    for (text, can_pad) in [
        (BROKEN, false),
        (r#"(map: ["@.$", "."])"#, true),
        (r#"(map: ["@.$", "?"])"#, false),
        (r#"(nmae: "A", map: ["@.$", "."])"#, false),
    ] {
        let mut desk = Desk::with(text);
        let Err(OpenError::Broken(broken)) = desk.open_file() else { panic!("{text} opened") };
        assert_eq!((broken.can_pad, desk.bench.document.path()), (can_pad, None), "{text}");
    }
}

#[test]
fn padding_opens_no_new_way_keeps_the_comments_and_waits_for_a_save() {
    for (street, filler) in [(false, "##"), (true, "..")] {
        let text = format!("(street: {street}, map: [\n\"@\", // Short\n\"..$\",\n\"!\"])");
        let mut desk = Desk::with(&text);
        desk.open(Wanted::Padded(desk.file.clone())).unwrap();
        assert!(desk.bench.document.is_modified());
        assert_eq!(fs::read_to_string(&desk.file).unwrap(), text);
        desk.save().unwrap();
        let even = text.replace('@', &format!("@{filler}")).replace('!', &format!("!{filler}"));
        assert_eq!(fs::read_to_string(&desk.file).unwrap(), even);
    }
}

#[test]
fn work_that_the_store_cannot_write_is_not_secure_until_it_is_saved() {
    let mut desk = Desk::editing(HALL);
    desk.bench.tap();
    assert!(desk.bench.secure_drafts(&mut desk.store));

    // A data folder cannot be made below a file.
    desk.store = Store::open(&desk.file.join("data"), || {});
    desk.open(Wanted::New).unwrap();
    assert!(!desk.bench.secure_drafts(&mut desk.store));
    desk.open_file().unwrap();
    desk.save().unwrap();
    assert!(desk.bench.secure_drafts(&mut desk.store));
}

#[test]
fn words_are_no_part_of_the_puzzle() {
    let mut document = document("@.$");
    let puzzle = document.puzzle();
    for words in [FieldValue::Name, FieldValue::Author, FieldValue::Briefing] {
        document.set(words("Hall".into()));
    }
    assert_eq!(document.puzzle(), puzzle);
    document.set(FieldValue::Haul(Some(0)));
    assert_ne!(document.puzzle(), puzzle);
}

#[test]
fn a_draft_is_listed_on_one_line_and_by_its_file_if_its_name_is_blank() {
    let listed = |name: &str| {
        let text = format!(r#"(name: "{name}", map: ["@"])"#);
        draft_name(&Recovery { id: 0, path: Some("night-shift.ron".into()), on_disk: None, text })
    };
    assert_eq!(listed(r"Two\nlines\u{202e}"), "Two lines\u{fffd}");
    assert_eq!(listed(" "), "Night Shift");
}

#[test]
fn a_typed_path_starts_from_the_folder_and_implies_its_ending() {
    let desk = Desk::with(HALL);
    let folder = desk.folder.path();
    fs::write(folder.join("plain.txt"), HALL).unwrap();
    for (typed, meant) in [(" a ", "a.ron"), ("v1.2", "v1.2.ron"), ("plain.txt", "plain.txt")] {
        assert_eq!(typed_path(typed, folder), Some(folder.join(meant)));
    }
    assert_eq!(typed_path(" ", folder), None);
}
