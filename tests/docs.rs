//! Runs every level and command that the README and the pages in `docs/` show.
//!
//! | Fence | What is done with it |
//! |---|---|
//! | `ron` | It must pass `check --deny-warnings`. A first line `// NAME.ron` saves it for the page. |
//! | `ron,faulty` | The same, but it must not pass. |
//! | `text,file=NAME` | It is saved for the page. |
//! | `sh` | Each `keyheist` line must succeed. `> FILE` and `< FILE` work. |
//! | `console` | Each `$ keyheist` line must print the lines below it, where `...` matches anything. |
//!
//! A page's commands run in a folder of their own, with a copy of `levels/`. Those that would open
//! the window are only parsed.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use clap::{CommandFactory, Parser};
use keyheist::{check, cli::Cli, level::Code, level::find_levels, solver::Budget};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn page(name: &str) -> String {
    fs::read_to_string(root().join("docs").join(name)).unwrap()
}

/// The label and the text of each fenced block.
fn blocks(markdown: &str) -> Vec<(&str, String)> {
    let (mut lines, mut blocks) = (markdown.lines(), Vec::new());
    while let Some(line) = lines.next() {
        if let Some(label) = line.trim_start().strip_prefix("```") {
            let indent = &line[..line.len() - line.trim_start().len()];
            let body = lines.by_ref().take_while(|line| line.trim() != "```");
            let body = body.map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line)));
            blocks.push((label, body.collect()));
        }
    }
    blocks
}

/// Whether a text is like a pattern in which `...` stands for anything.
fn is_like(text: &str, pattern: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once("...") else { return text == pattern };
    let Some(rest) = text.strip_prefix(start) else { return false };
    (0..=rest.len()).any(|skipped| rest.get(skipped..).is_some_and(|rest| is_like(rest, pattern)))
}

/// Runs a command line, and gives its status and all that it printed.
fn run(folder: &Path, line: &str) -> Option<(i32, String)> {
    let line = line.split(" #").next().unwrap();
    let quoted_or_not = line.split(['"', '\'']).enumerate();
    let words: Vec<&str> = quoted_or_not
        .flat_map(
            |(index, part)| {
                if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            },
        )
        .collect();
    if matches!(words[..], [_] | [_, "play" | "edit", ..]) {
        Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{line}\n{error}"));
        return None;
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyheist"));
    let mut words = words[1..].iter();
    while let Some(&word) = words.next() {
        match word {
            ">" => command.stdout(File::create(folder.join(words.next().unwrap())).expect(line)),
            "<" => command.stdin(File::open(folder.join(words.next().unwrap())).expect(line)),
            _ => command.arg(word),
        };
    }
    let output = command.current_dir(folder).env("NO_COLOR", "1").output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Some((output.status.code().unwrap(), printed.replace(std::path::MAIN_SEPARATOR, "/")))
}

fn is_command(line: &str) -> bool {
    line.split_whitespace().next() == Some("keyheist")
}

/// Returns how many levels and commands the page shows.
fn run_page(page: &Path) -> usize {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for level in find_levels(&root().join("levels")).levels {
        let copy = folder.join(level.strip_prefix(root()).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(level, copy).unwrap();
    }

    let (markdown, page, mut shown) = (fs::read_to_string(page).unwrap(), page.display(), 0);
    for (label, text) in blocks(&markdown) {
        if let Some(name) = label.strip_prefix("text,file=") {
            fs::write(folder.join(name), text).unwrap();
        } else if label.starts_with("ron") {
            let report = check::text(&text, &Budget::default());
            let passes = report.solvable() == Some(true) && report.diagnostics.is_empty();
            assert_eq!(passes, label == "ron", "{page}:\n{text}{:#?}", report.diagnostics);
            let name = text.lines().next().and_then(|line| line.strip_prefix("// "));
            if let Some(name) = name.filter(|name| name.ends_with(".ron")) {
                fs::write(folder.join(name), &text).unwrap();
            }
            shown += 1;
        } else if label == "sh" {
            for line in text.lines().filter(|line| is_command(line)) {
                let (status, printed) = run(folder, line).unwrap_or_default();
                assert_eq!(status, 0, "{page}: {line}\n{printed}");
                shown += 1;
            }
        } else if label == "console" {
            let session = format!("\n{text}");
            for exchange in session.split("\n$ ").filter(|exchange| is_command(exchange)) {
                let (line, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
                if let Some((status, printed)) = run(folder, line) {
                    let as_shown = is_like(printed.trim_end(), expected.trim_end());
                    assert!(status != 2 && as_shown, "{page}: {line}\n{printed}");
                }
                shown += 1;
            }
        }
    }
    shown
}

#[test]
fn every_level_and_command_in_the_manual_works() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let pages: Vec<PathBuf> = pages.chain([root().join("README.md")]).collect();
    let shown: usize = pages.iter().map(|page| run_page(page)).sum();
    assert!(shown >= 20, "only {shown} examples were found");
}

#[test]
fn every_diagnostic_is_in_the_manual() {
    let page = page("diagnostics.md");
    for code in Code::ALL.iter().map(|code| code.name()) {
        assert!(page.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn each_example_of_a_diagnostic_gives_its_code_under_some_lock() {
    let mut examples = 0;
    for line in page("diagnostics.md").lines() {
        let [_, code, _, map, _] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            continue;
        };
        let Some(map) = map.strip_prefix('`').and_then(|map| map.strip_suffix('`')) else {
            continue;
        };
        let gives_it = |lock| {
            let text = format!("(locks: {{'A': {lock}}}, map: [{map:?}])");
            let report = check::text(&text, &Budget::default());
            report.errors().any(|error| error.code.name() == code.trim_matches('`'))
        };
        assert!(["AnyKey", "AllKeys", "SingleUse"].into_iter().any(gives_it), "{line}");
        examples += 1;
    }
    assert!(examples >= 13, "{examples}");
}

#[test]
fn every_command_and_option_is_in_the_manual() {
    let page = page("command-line.md");
    for command in Cli::command().get_subcommands() {
        assert!(page.contains(&format!("`keyheist {command}")), "{command}");
        for option in command.get_arguments().filter_map(clap::Arg::get_long) {
            assert!(page.contains(&format!("--{option}")), "{command} --{option}");
        }
    }
}
