//! The commands, through the real binary.

mod check;
mod contests;
#[cfg(unix)]
mod ctrl_c;
mod solve;
#[cfg(unix)]
mod writing;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// Par 5, by the route LRRRR.
const GOOD: &str = r#"(map: ["a@A$!"])"#;
const UNSOLVABLE: &str = r#"(map: ["$@Bb$"])"#;

/// A scratch folder in which commands run.
struct Folder(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keyheist"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Some fields of the one JSON object printed, as an array.
    fn fields(&self, names: &[&str]) -> Value {
        let object: Value = serde_json::from_str(&self.out).unwrap();
        names.iter().map(|&name| object.get(name).expect(name).clone()).collect()
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::with(&[("good.ron", GOOD), ("bad.ron", UNSOLVABLE), ("maze", "@a")]);
    for arguments in
        ["check bad.ron", "solve good.ron --json", "judge keymaze maze", "completions zsh"]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let run = Run::of(folder.command(arguments).stdout(Stdio::from(writer)));
        assert_eq!((run.status, run.err.as_str()), (141, ""), "{arguments}");
    }
}

#[test]
fn control_characters_in_a_level_never_reach_the_terminal() {
    let steering = "\u{1b}]0;x\u{7}\u{9b}2J\u{7f}\r\u{202e}";
    let folder = Folder::with(&[
        ("named.ron", &format!("(name: \"{steering}\", allow: [\"{steering}\"], map: [\"@$\"])")),
        ("map.ron", &format!("(map: [\"@{steering}\"])")),
        ("case", &format!("1{steering}")),
    ]);
    for arguments in
        ["check .", "check . --json", "solve named.ron", "solve map.ron", "judge boj9328 case"]
    {
        let run =
            Run::of(folder.command(arguments).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"));
        let printed = run.out + &run.err;
        assert!(printed.len() > 20, "{arguments}");
        for forbidden in ["\u{1b}]", "\u{7}", "\u{9b}", "\u{7f}", "\r", "\u{202e}"] {
            assert!(!printed.contains(forbidden), "{arguments} printed {printed:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_s_name_is_printed_with_escapes() {
    let (name, shown) = ("a\nb\u{1b}]\u{202e}", r"a\nb\u{1b}]\u{202e}");
    let folder = Folder::with(&[
        (&format!("{name}.ron"), GOOD),
        (&format!("{name}/bad.ron"), "(map: ["),
        (&format!("{name}.empty/notes"), ""),
        (&format!("{name}.maze"), "@a"),
        (&format!("{name}-1.ron"), GOOD),
    ]);
    for arguments in [
        "check NAME.ron",
        "check NAME",
        "check NAME.empty",
        "play NAME.empty",
        "solve NAME",
        "solve NAME/bad.ron",
        "solve one.ron NAME.ron",
        "render NAME.ron -o NAME.txt",
        "judge keymaze NAME.ron",
        "import keymaze NAME.maze --out NAME.new",
        "import keymaze NAME.maze --out .",
    ] {
        let run = folder.run(&arguments.replace("NAME", name));
        let printed = run.out + &run.err;
        assert!(printed.contains(shown) && !printed.contains("a\nb"), "{arguments}: {printed:?}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    let folder = Folder::with(&[("good.ron", GOOD)]);
    for arguments in
        ["solve", "solve good.ron --time-limit NaN", "check good.ron --time-limit=-1", "judge boj"]
    {
        assert_eq!(folder.run(arguments).status, 2, "{arguments}");
    }
    assert_eq!(folder.run("solve good.ron --time-limit 1e300").status, 0);
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = Folder::with(&[]).run(&format!("completions {shell}"));
        assert!(run.status == 0 && run.out.contains("judge") && run.out.contains("deny-warnings"));
    }
}

#[test]
fn the_window_does_not_open_on_a_path_with_nothing_to_read() {
    let folder = Folder::with(&[("empty/notes.txt", "")]);
    for (arguments, message) in [
        ("play none.ron", "cannot read none.ron"),
        ("play empty", "cannot play empty: it has no .ron files"),
        ("edit empty", "cannot read empty"),
    ] {
        let run = folder.run(arguments);
        assert!(run.status == 2 && run.err.contains(message), "{arguments}: {}", run.err);
    }
}

/// `scripts/test` runs this module in such a build too.
#[cfg(not(feature = "game"))]
#[test]
fn a_build_without_the_game_says_so_where_the_window_would_open() {
    let folder = Folder::with(&[("bad.ron", "(map: ["), ("uneven.ron", r#"(map: ["@", ".."])"#)]);
    for arguments in
        ["edit", "edit new.ron", "edit bad.ron", "edit uneven.ron", "play bad.ron", "play ."]
    {
        let run = folder.run(arguments);
        assert!(run.status == 2 && run.err.contains("has no window"), "{arguments}: {}", run.err);
    }
}
