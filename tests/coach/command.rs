//! `keyheist review`, run as a program.

use std::{fs, process::Command};

use serde_json::{Value, json};

/// The exit status, and all that was printed.
fn review(map: &str, arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.ron");
    fs::write(&path, format!("(map: [{map:?}])")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyheist"));
    let output = command.arg("review").arg(path).args(arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn it_prints_the_score_and_the_mistakes() {
    let wanted = "Hall: 1 document in 7 moves\n\
        Par: 1 document in 3 moves (proven)\n\
        Score: 42, 1 of 3 stars\n\n\
        Moves 1-2: Going out of the way for key b cost 4 moves; \
        the best route does without it and goes to the document\n";
    assert_eq!(review("b.@.$!", &["ll rrrrr"]), (0, wanted.into()));
    assert!(review("@.!", &["RR"]).1.starts_with("Hall: 2 moves\nPar: 2 moves (proven)\n"));
    assert!(review("b.@.$!", &["LL", "--best-route"]).1.ends_with("Best route: RRR\n"));
}

#[test]
fn its_json_has_no_score_for_an_unfinished_route_and_no_spoiler() {
    let (status, output) = review(".<@$!", &["LL", "--json"]);
    let explanation = "Going through the turnstile lost the way out; \
        the best route avoids it and goes to the document";
    let wanted = json!({
        "finished": false, "loot": 0, "moves": 2, "par": 2, "proven": true, "score": null,
        "stars": null, "completed": false, "best_haul": 1,
        "mistakes": [{"move": 1, "cost": null, "last_move": 1, "explanation": explanation, "analysed": true}],
    });
    assert_eq!((status, serde_json::from_str::<Value>(&output).unwrap()), (0, wanted));
}

#[test]
fn an_illegal_route_or_an_unsolvable_level_fails() {
    for (map, route, words) in [
        ("@.$.", "RU", "move 2 is blocked"),
        ("@.$.", "RRR", "move 3 comes after"),
        ("@.$.", "RX", "move 2 is 'X'"),
        ("@.#$", "RLR", "not solvable"),
    ] {
        let (status, output) = review(map, &[route]);
        assert!(status == 1 && output.contains(words), "{route}: {status}, {output}");
    }
}
