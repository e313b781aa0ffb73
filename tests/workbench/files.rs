//! Opening, saving and recovering, without losing anyone's work.

use std::{fs, path::PathBuf};

use keyheist::{
    store::Store,
    workbench::{FieldValue, Overwrite, SaveError},
};
use tempfile::{TempDir, tempdir};

use super::{
    encodings::{ENCODINGS, utf_16_le},
    *,
};

const TEXT: &str = "// Mine\r\nLevel(map:[\r\n\t\"*@ $*\", // The hall\r\n])";

fn file(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("hall.ron");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn edited(path: &std::path::Path) -> Document {
    let mut document = Document::open(path).unwrap();
    document.paint(at(2, 0), Tile::Exit);
    document
}

/// Saves to the document's own file.
fn save(document: &mut Document, overwrite: Overwrite) -> Result<(), SaveError> {
    let path = document.path().unwrap().to_owned();
    document.save_as(&path, overwrite)
}

#[test]
fn a_save_changes_only_what_was_edited_in_every_encoding() {
    for encode in ENCODINGS {
        let (_folder, path) = file(encode(TEXT));
        let mut document = edited(&path);
        assert!(document.is_modified());
        save(&mut document, Overwrite::No).unwrap();
        assert!(!document.is_modified());
        assert_eq!(fs::read(&path).unwrap(), encode(&TEXT.replace("@ ", "@!")));

        document.undo();
        assert!(document.is_modified());
        save(&mut document, Overwrite::No).unwrap();
        assert_eq!(fs::read(&path).unwrap(), encode(TEXT));
    }
}

#[test]
fn a_missing_or_empty_file_is_a_new_level_and_a_broken_one_is_refused() {
    let (folder, empty) = file("\n");
    for path in [folder.path().join("not/yet/there.ron"), empty] {
        let mut document = Document::open(&path).unwrap();
        assert_eq!(document.draft(), Document::default().draft());
        save(&mut document, Overwrite::No).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), Document::default().text());
    }
    assert!(Document::open(&file("Level(map: [").1).is_err());
    assert!(Document::open(folder.path()).is_err());
}

#[test]
fn an_unfinished_level_can_be_saved_and_opened_again() {
    let (_folder, path) = file(TEXT);
    let mut document = Document::open(&path).unwrap();
    assert_eq!(document.level().unwrap().name(), "Hall");
    document.paint(at(1, 0), Tile::Floor);
    document.set(FieldValue::Haul(Some(9)));
    assert!(document.level().is_err());
    save(&mut document, Overwrite::No).unwrap();
    assert_eq!(Document::open(&path).unwrap().draft(), document.draft());
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_when_asked() {
    for theirs in [TEXT.replace("Mine", "Ours").as_bytes(), b"\xff broken"] {
        let (_folder, path) = file(TEXT);
        let mut document = edited(&path);
        fs::write(&path, theirs).unwrap();
        assert!(matches!(save(&mut document, Overwrite::No), Err(SaveError::ChangedOnDisk(_))));
        assert!(fs::read(&path).unwrap() == theirs && document.is_modified());
        save(&mut document, Overwrite::Yes).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), document.text());
    }
}

#[test]
fn a_file_that_appeared_since_opening_is_not_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("new.ron");
    let mut document = edited(&path);
    fs::write(&path, TEXT).unwrap();
    assert!(matches!(save(&mut document, Overwrite::No), Err(SaveError::ChangedOnDisk(_))));
}

#[test]
fn save_as_asks_before_replacing_another_file_and_then_follows_it() {
    let (_folder, path) = file("(map: [\"@\"])");
    let mut document = Document::copy_of(TEXT).unwrap();
    assert_eq!(document.path(), None);
    assert!(matches!(document.save_as(&path, Overwrite::No), Err(SaveError::Exists(_))));
    assert_eq!(document.path(), None);
    document.save_as(&path, Overwrite::Yes).unwrap();
    assert_eq!((document.path(), &*fs::read_to_string(&path).unwrap()), (Some(&*path), TEXT));
}

#[test]
fn a_save_that_cannot_be_made_leaves_the_file_and_the_work() {
    let (_folder, path) = file(TEXT);
    let mut document = edited(&path);
    document.set(FieldValue::Briefing("x".repeat(5 << 20)));
    assert!(matches!(save(&mut document, Overwrite::Yes), Err(SaveError::TooLarge(_))));
    document.undo();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(matches!(save(&mut document, Overwrite::Yes), Err(SaveError::Io { .. })));
    assert!(fs::read_to_string(&path).unwrap() == TEXT && document.is_modified());
}

#[cfg(unix)]
#[test]
fn a_link_is_saved_through() {
    let (folder, path) = file(TEXT);
    let link = folder.path().join("link.ron");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    save(&mut edited(&link), Overwrite::No).unwrap();
    assert!(link.is_symlink() && fs::read_to_string(path).unwrap().contains("@!"));
}

#[test]
fn a_name_makes_a_file_inside_the_folder() {
    let (folder, _) = file(TEXT);
    let mut document = Document::default();
    for (name, file) in [
        ("", "untitled.ron"),
        ("Hall", "hall-2.ron"),
        ("../A Thief's/Café", "a-thiefs-café.ron"),
        ("??", "level.ron"),
    ] {
        document.set(FieldValue::Name(name.into()));
        assert_eq!(document.free_path(folder.path()), folder.path().join(file));
    }
}

fn after_a_restart(document: &Document) -> Document {
    let data = tempdir().unwrap();
    Store::open(data.path(), || {}).keep_draft(document.to_recovery());
    let recovered = Document::recover(&Store::open(data.path(), || {}).drafts()[0]).unwrap();
    assert_eq!(recovered.path(), document.path());
    assert_eq!(recovered.text(), document.text());
    assert!(recovered.is_modified());
    recovered
}

#[test]
fn unsaved_work_is_recovered_with_its_comments_and_encoding() {
    let (_folder, path) = file(utf_16_le(TEXT));
    let mut recovered = after_a_restart(&edited(&path));
    save(&mut recovered, Overwrite::No).unwrap();
    assert_eq!(fs::read(&path).unwrap(), utf_16_le(&TEXT.replace("@ ", "@!")));
    assert!(recovered.undo() && recovered.text() == TEXT);

    let mut nameless = Document::default();
    nameless.paint(at(0, 0), Tile::Floor);
    after_a_restart(&nameless);
}

#[test]
fn recovered_work_does_not_replace_a_file_that_changed_meanwhile() {
    let (_folder, path) = file(TEXT);
    let document = edited(&path);
    fs::write(&path, TEXT.replace("Mine", "Ours")).unwrap();
    let result = save(&mut after_a_restart(&document), Overwrite::No);
    assert!(matches!(result, Err(SaveError::ChangedOnDisk(_))));
}

#[test]
fn lines_that_end_with_a_carriage_return_keep_doing_so() {
    let (_folder, path) = file(b"// Old\r(\r  map: [\"@$\"],\r)\r");
    let mut document = Document::open(&path).unwrap();
    document.set(FieldValue::Haul(Some(1)));
    document.save_as(&path, Overwrite::No).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"// Old\r(\r  haul: 1,\r  map: [\"@$\"],\r)\r");
}
