use std::fs::File;

use serde_json::json;

use crate::{Folder, Run};

#[test]
fn judge_prints_what_the_contest_expects() {
    for (format, input, answers) in [
        // The way in is round the outside; `0` is no key; a late key opens an early door.
        (
            "boj9328",
            "3\n3 3\n***\n*$.\n***\n0\n3 3\n*A*\n*$*\n***\n0\n3 6\n******\nB$*bA.\n******\na\n",
            "1\n0\n1\n",
        ),
        // Every key is needed, and a door with none stays shut.
        ("poj2157", "1 5\naSaAG\n1 5\naSAaG\n1 3\nSBG\n0 0\n", "YES\nNO\nNO\n"),
        ("keymaze", "b.A.@.a\n", "8\n"),
        ("keymaze", "@Aa\n", "-1\n"),
        ("keymaze", "@..\n", "0\n"),
    ] {
        let folder = Folder::with(&[("cases", input)]);
        let run = folder.run(&format!("judge {format} cases"));
        assert_eq!((run.status, run.out.as_str()), (0, answers), "{input}");
        let stdin = File::open(folder.path("cases")).unwrap();
        assert_eq!(Run::of(folder.command(&format!("judge {format}")).stdin(stdin)).out, answers);
    }
}

#[test]
fn malformed_input_stops_judge_and_keeps_import_from_writing() {
    let folder = Folder::with(&[("cases", "2\n1 1\n$\n0\n1 2\n$\n0\n")]);
    let run = folder.run("judge boj9328 cases");
    assert_eq!((run.status, run.out.as_str()), (2, "1\n"));
    assert_eq!(run.err, "error: cases, line 6: the row has 1 tile, but should have 2\n");
    assert_eq!(folder.run("import boj9328 cases --out levels").status, 2);
    assert!(!folder.path("levels").exists());
}

#[test]
fn imported_levels_sort_in_order_and_ask_for_what_can_be_had() {
    let input = format!("10\n{}3 4\n$***\n**$*\n****\n0\n", "1 1\n$\n0\n".repeat(9));
    let folder = Folder::with(&[("set.txt", &input)]);
    assert_eq!(folder.run("import boj9328 set.txt --out a/b").out, "Wrote 10 levels to a/b\n");
    assert!(!folder.read("a/b/set-01.ron").contains("haul"));
    let run = folder.run("solve a/b/set-10.ron --json");
    assert_eq!(run.fields(&["solvable", "loot", "total_loot"]), json!([true, 1, 2]));
}

#[test]
fn import_overwrites_only_when_asked() {
    let folder = Folder::with(&[("set", "1 2\nSG\n1 2\nGS\n"), ("out/set-2.ron", "mine")]);
    let run = folder.run("import poj2157 set --out out");
    assert!(run.status == 2 && run.err.contains("--force"), "{}", run.err);
    assert_eq!(folder.read("out/set-2.ron"), "mine");
    assert!(!folder.path("out/set-1.ron").exists());
    assert_eq!(folder.run("import poj2157 set --out out --force").status, 0);
    assert!(folder.read("out/set-2.ron").contains("\"!@\""));
}
