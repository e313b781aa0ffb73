use serde_json::{Value, json};

use crate::{Folder, GOOD, UNSOLVABLE};

fn folder() -> Folder {
    // Each document is two single-use doors deep, so only a search can tell that the keys are too few.
    let [doors, floor, documents] =
        ["A#", ".#", "$#"].map(|tiles| format!("#{}", tiles.repeat(60)));
    let rows = [&format!("@{}", "..".repeat(60)), &doors, &floor, &doors, &documents];
    let pocket = "a".repeat(16);
    let doors = format!("(locks: {{'A': SingleUse}}, haul: 9, pocket: {pocket:?}, map: {rows:?})");
    Folder::with(&[
        ("pack/10.ron", UNSOLVABLE),
        ("pack/9.ron", GOOD),
        ("odd.ron", r#"(map: ["a@$"])"#),
        ("hard.ron", &doors),
        ("empty/notes.txt", ""),
    ])
}

#[test]
fn the_worst_status_wins() {
    let folder = folder();
    for (arguments, status) in [
        ("pack/9.ron odd.ron", 0),
        ("pack/9.ron odd.ron --deny-warnings", 1),
        ("pack/9.ron hard.ron --time-limit 0", 3),
        ("pack hard.ron --time-limit 0", 1),
        ("none.ron pack hard.ron --time-limit 0", 2),
        ("empty", 2),
    ] {
        assert_eq!(folder.run(&format!("check {arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn a_folder_is_reported_in_order_with_a_summary() {
    let report = r#"pack/9.ron: solvable, best haul 1 of 1 document, par 5
error[key-behind-own-door]: key b is behind door B, which needs it
 --> pack/10.ron:1:12
  |
1 | (map: ["$@Bb$"])
  |           -^
  |
  = help: move the key to the near side of the door; or set `haul: 1` if the other loot is a decoy

pack/10.ron: not solvable, best haul 1 of 2 documents
Checked 2 files: 1 passed, 1 failed
"#;
    assert_eq!(folder().run("check pack").out.replace('\\', "/"), report);
}

#[test]
fn a_level_that_fails_for_its_warnings_says_so() {
    let out = folder().run("check odd.ron --deny-warnings").out;
    assert!(out.contains("par 1; fails for its warnings\n"), "{out}");
}

#[test]
fn a_file_that_is_named_twice_is_checked_once() {
    assert!(folder().run("check pack pack/9.ron").out.contains("Checked 2 files"));
}

#[test]
fn json_has_one_line_for_each_file() {
    let folder = folder();
    for (arguments, answer) in [
        ("pack/9.ron", json!([true, true, 5, true])),
        ("pack/9.ron --no-par", json!([true, true, null, false])),
        ("odd.ron --deny-warnings", json!([false, true, 1, true])),
        ("pack/10.ron", json!([false, false, null, true])),
        ("hard.ron --time-limit 0", json!([false, null, null, false])),
    ] {
        let run = folder.run(&format!("check {arguments} --json"));
        assert_eq!(run.fields(&["ok", "solvable", "par", "proven"]), answer, "{arguments}");
    }

    let out = folder.run("check odd.ron none.ron --json").out;
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let warning = json!([{
        "severity": "warning",
        "code": "key-without-door",
        "message": "key a has no door",
        "suggestion": "add door A, or remove the key",
        "line": 1,
        "column": 9,
    }]);
    assert_eq!((lines.len(), &lines[0]["diagnostics"]), (2, &warning));
    assert_eq!(lines[1]["diagnostics"][0]["code"], "unreadable");
}
