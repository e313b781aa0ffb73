//! Interrupting `solve`.

use std::{
    io::Write,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

/// A `solve` that has begun to read a level whose par is beyond proof, and waits for its end.
fn solving() -> Child {
    let tile = |index: usize| if (index * index % 97).is_multiple_of(5) { '$' } else { '.' };
    let row = |y: usize| (0..99).map(|x| tile(99 * y + x)).collect::<String>();
    let level = format!("(street: true, map: {:?})", (0..99).map(row).collect::<Vec<_>>());

    let mut command = Command::new(env!("CARGO_BIN_EXE_keyheist"));
    command.args(["solve", "/dev/stdin", "--json", "--time-limit", "60"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the handler is in place by the time it is written.
    let padded = level + &" ".repeat(2 << 20);
    child.stdin.as_mut().unwrap().write_all(padded.as_bytes()).unwrap();
    child
}

fn interrupt(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn the_first_ends_the_search_with_what_it_has() {
    let child = solving();
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(matches!(output.status.code(), Some(0 | 3)));
    assert_eq!(answer["proven"], false);
    assert!(answer["seconds"].as_f64().unwrap() < 60.0, "it ran to its time limit");
}

#[test]
fn the_second_ends_the_program() {
    let mut child = solving();
    // Two signals in quick succession may arrive as one.
    let status = (0..1000).find_map(|_| {
        interrupt(&child);
        child.try_wait().unwrap()
    });
    child.wait().unwrap();
    assert_eq!(status.and_then(|status| status.code()), Some(130));
}
