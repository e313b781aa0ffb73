use serde_json::json;

use crate::{Folder, GOOD, UNSOLVABLE};

const FIELDS: &[&str] =
    &["solvable", "loot", "total_loot", "moves", "proven", "lower_bound", "route"];

#[test]
fn the_answer_and_the_status_speak_of_the_position() {
    let folder = Folder::with(&[
        ("good.ron", GOOD),
        ("short.ron", UNSOLVABLE),
        ("trap.ron", r#"(map: ["!$@>."])"#),
    ]);
    for (arguments, status, answer) in [
        ("good.ron", 0, json!([true, 1, 1, 5, true, 5, "LRRRR"])),
        ("good.ron --after lr", 0, json!([true, 1, 1, 3, true, 3, "RRR"])),
        ("good.ron --after LRRRR", 0, json!([true, 1, 1, 0, true, 0, ""])),
        ("short.ron", 1, json!([false, 1, 2, 1, true, 1, "L"])),
        ("trap.ron --after R", 1, json!([false, null, 1, null, true, 0, null])),
    ] {
        let run = folder.run(&format!("solve {arguments} --json"));
        assert_eq!((run.status, run.fields(FIELDS)), (status, answer), "{arguments}");
    }
}

#[test]
fn the_plan_lists_the_stops() {
    let plan = "\
Back Door: solvable
Best haul: 1 of 1 document
Par: 5 moves (proven)

  Move   Walk   Row  Column  Stop
     1      1     1       1  key a
     4      3     1       4  a document
     5      1     1       5  the exit

Route: LRRRR
";
    assert_eq!(Folder::with(&[("back-door.ron", GOOD)]).run("solve back-door.ron").out, plan);
}

#[test]
fn what_cannot_be_solved_is_named() {
    let folder = Folder::with(&[("good.ron", GOOD), ("bad.ron", "(\nmap: [\"@?\"])")]);
    for (arguments, status, message) in [
        ("good.ron --after LRRL,", 1, "move 5 is ','"),
        ("good.ron --after R", 1, "move 1 is blocked: door A needs key a"),
        ("good.ron --after LRRRRL", 1, "move 6 comes after the heist has ended"),
        ("bad.ron", 1, "bad.ron:2:9"),
        ("none.ron", 2, "cannot read none.ron"),
        (".", 2, "cannot read ."),
    ] {
        let run = folder.run(&format!("solve {arguments}"));
        assert!(run.status == status && run.err.contains(message), "{arguments}: {}", run.err);
    }
}
