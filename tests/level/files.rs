use std::{fs, path::Path};

use keyheist::{
    level::{Level, find_levels, name_from_path},
    library::{Pack, Packs},
    store::{LevelId, Store},
};

#[test]
fn levels_are_found_in_the_order_that_people_count() {
    let folder = tempfile::tempdir().unwrap();
    let levels =
        ["2.ron", "010.RON", "a.ron", "a-2.ron", "B 9/z.ron", "b 10/a.ron", "old.ron/c.ron"];
    for name in levels.iter().chain(&["notes.txt", ".#a.ron", ".trash/a.ron"]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    assert_eq!(find_levels(folder.path()).levels, levels.map(|name| folder.path().join(name)));
}

#[test]
fn a_level_without_a_name_takes_its_file_s() {
    for (path, name) in [
        ("pack/03-night_shift.ron", "Night Shift"),
        ("case-007.ron", "Case 007"),
        ("12.ron", "12"),
        ("été.ron", "Été"),
        ("-.ron", "Untitled"),
    ] {
        assert_eq!(name_from_path(Path::new(path)), name);
    }
    let name =
        |text| Level::parse(text).unwrap().or_named_after(Path::new("vault.ron")).name().to_owned();
    assert_eq!(name(r#"(map: ["@"])"#), "Vault");
    assert_eq!(name(r#"(name: "Mine", map: ["@"])"#), "Mine");
    assert_eq!(name(r#"(name: "Two\nlines\u{1b}", map: ["@"])"#), "Two lines�");
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let folder = tempfile::tempdir().unwrap();
    let (pack, shared) = (folder.path().join("pack"), folder.path().join("shared"));
    for folder in [&pack, &shared] {
        std::fs::create_dir(folder).unwrap();
    }
    std::fs::write(shared.join("1.ron"), "").unwrap();
    // Emacs marks a file that is being edited with a hidden link to nowhere.
    for (name, target) in
        [("more", "../shared"), ("again", "."), ("lost.ron", "x"), (".#1.ron", "x")]
    {
        std::os::unix::fs::symlink(target, pack.join(name)).unwrap();
    }
    assert_eq!(find_levels(&pack).levels, [pack.join("lost.ron"), pack.join("more/1.ron")]);
}

/// No path can name a folder this deep, so not even an administrator can search it.
#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_searched_does_not_hide_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("deep")).unwrap();
    for _ in 0..25 {
        fs::create_dir(path("outer")).unwrap();
        fs::rename(path("deep"), path("outer").join("d".repeat(200))).unwrap();
        fs::rename(path("outer"), path("deep")).unwrap();
    }
    let levels = ["a.ron", "z.ron"].map(path);
    levels.iter().for_each(|level| fs::write(level, "").unwrap());

    let found = find_levels(folder.path());
    assert_eq!(found.levels, levels);
    let [unreadable] = &found.unreadable[..] else { panic!("{found:?}") };
    assert!(unreadable.to_string().contains("deep/ddd"));
}

#[test]
fn a_pack_s_folder_is_shown_with_escapes() {
    let levels = vec![LevelId::File("a\nb/one.ron".into())];
    let opened = Pack { folder: "a\nb".into(), levels, ..Pack::default() };
    let data = tempfile::tempdir().unwrap();
    let shelves = Packs { opened, ..Packs::default() }.shelves(&Store::open(data.path(), || {}));
    let shelf = shelves.last().unwrap();
    assert_eq!([&shelf.title, &shelf.blurb], [r"a\nb"; 2]);
}
