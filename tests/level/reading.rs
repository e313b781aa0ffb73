use keyheist::{
    check,
    level::{Draft, Level, Source, rewrite, wording::printable},
    solver::Budget,
};
use proptest::prelude::*;

use crate::{MUSEUM, damaged, drafts, seeded};

/// Each fault as "code line:column".
fn faults(text: &str) -> Vec<String> {
    let faults = Level::parse(text).expect_err(text).0.into_iter();
    faults
        .map(|fault| {
            let place = fault.place().expect("a fault in a text has a place");
            format!("{} {}:{}", fault.code.name(), place.line, place.column)
        })
        .collect()
}

#[test]
fn every_way_of_typing_a_level_reads_the_same() {
    let clean = Draft::parse(MUSEUM).unwrap();
    for (old, new) in [
        ("\n", "\r\n"),
        ("    ", "\t"),
        (",\n", " /* , */ , // \"x\"\n\n"),
        ("Level(", "("),
        ("Level(", "#![enable(implicit_some)]\nLevel ("),
        ("haul: 1", "haul: Some(1)"),
        ("haul: 1", "haul: 1, author: None, street: Some( false ), allow: []"),
        ("\"Museum\"", "Some(r#\"Museum\"#)"),
        ("#", "*"),
        ("e.@", "e @"),
        ("e.@", "e\\x2e@"),
        ("'E'", "'e'"),
        ("'E'", "\"E\""),
        ("'E'", "E"),
        ("AllKeys", "allkeys"),
        ("AllKeys", "\"ALLKEYS\", 'b': AnyKey,"),
        ("\"d\"", "\" D, \""),
    ] {
        assert!(MUSEUM.contains(old));
        assert_eq!(Draft::parse(&MUSEUM.replace(old, new)).as_ref(), Ok(&clean), "{new:?}");
    }
}

#[test]
fn a_line_break_in_a_briefing_is_the_same_under_crlf() {
    let draft = Draft::parse("(briefing: \"In.\r\nOut.\", map: [\"@\"])").unwrap();
    assert_eq!(draft.briefing, "In.\nOut.");
}

#[test]
fn a_fault_is_reported_at_its_place() {
    for (old, new, expected) in [
        ("pocket", "poket", "unknown-field 4:5"),
        ("map", "Map", "unknown-field 7:5"),
        ("haul: 1,", "haul: 1, haul: 2,", "duplicate 6:14"),
        ("AllKeys", "AllKeys, 'e': AnyKey", "duplicate 5:27"),
        ("AllKeys", "Every", "bad-value 5:18"),
        ("'E'", "'EE'", "syntax 5:15"),
        ("'E'", "'3'", "bad-value 5:13"),
        ("haul: 1", "haul: -1", "bad-value 6:11"),
        ("haul: 1", "haul: \"1\"", "bad-value 6:11"),
        ("haul: 1", "street: yes", "bad-value 6:13"),
        ("\"d\"", "\"d2\"", "bad-value 4:13"),
        ("\"d\"", "[\"d\"]", "bad-value 4:13"),
        ("\"d\"", "“d”", "syntax 4:13"),
        ("haul: 1,", "haul: 1", "syntax 7:5"),
        ("haul: 1,", "haul = 1,", "syntax 6:10"),
        ("\"#E#e###\",", "\"#E#e###,", "syntax 11:9"),
        ("\"#E#e###\"", "7", "bad-value 11:9"),
        ("#E#e###", "#E#e##", "uneven-row 11:9"),
        ("\"#######\"", "\"########\"", "uneven-row 8:9"),
        ("#E#e###", "#E#é###", "unknown-glyph 11:13"),
        ("#E#e###", "#E#@###", "several-starts 9:13"),
        ("@", ".", "no-start 7:5"),
        ("    ],\n)", "    ],\n", "syntax 13:7"),
        ("    ],\n)", "    ],\n))", "syntax 14:2"),
    ] {
        assert_eq!(faults(&MUSEUM.replace(old, new)), [expected], "{new:?}");
    }
    assert_eq!(faults(""), ["no-map 1:1"]);
    assert_eq!(faults("// Job\r(map: [\"@\"])\n"), ["bad-encoding 1:20"]);

    assert_eq!(faults("Level()"), ["no-map 1:7"]);
    assert_eq!(faults("(map: [])"), ["no-map 1:2"]);
    assert_eq!(faults("(map: \"@.\n.$\")"), ["bad-value 1:2"]);
    assert_eq!(faults("###\n#@#"), ["syntax 1:1"]);
}

#[test]
fn a_syntax_error_names_its_cause() {
    for (text, message) in [
        ("(map:\u{a0}[])", "the invisible character U+00A0 is out of place"),
        ("(name: “x”)", "curly quotes cannot be used here"),
        ("(name: \"x,\nmap: [\"@\"])", "a closing quote is missing"),
        ("(haul: 1 map: [])", "a comma is missing before `map: [])`"),
        ("(goal: Keys map: [])", "a comma is missing before `map: [])`"),
        ("(name: My Level)", "`name` must be text in double quotes"),
        ("(name: \"The \"big\" job\")", "a quote ends this text early"),
        ("(allow: [unused-lock])", "`allow` must be a list of codes in double quotes"),
        ("(map: [###])", "`map` must be a list of rows in double quotes"),
        ("(map: [\"@\" # hall\n])", "`#` does not start a comment"),
        ("(map: [\"@\",,])", "there is one comma too many"),
        ("(map: [\"@\",)", "`)` does not match the last open bracket"),
        ("(haul: 1, 2)", "expected the name of a field, but found `2`"),
        ("(locks: ['A': AllKeys])", "`locks` must be door letters with their rules"),
        ("{\"map\": []}", "the file does not start with `Level(`"),
    ] {
        assert_eq!(Level::parse(text).unwrap_err().to_string(), format!("line 1: {message}"));
    }
}

#[test]
fn one_run_reports_every_fault() {
    let text = MUSEUM
        .replace("name", "nmae")
        .replace("AllKeys", "AllKey")
        .replace("#E#e###", "#E#@?#")
        .replace("haul: 1", "haul: all");
    assert_eq!(
        faults(&text),
        [
            "unknown-field 3:5",
            "bad-value 5:18",
            "bad-value 6:11",
            "several-starts 9:13",
            "uneven-row 11:9",
            "unknown-glyph 11:14"
        ]
    );
}

#[test]
fn a_slip_gets_the_name_that_was_meant() {
    for (old, new) in [("pocket", "pokcet"), ("locks", "LOCK"), ("AllKeys", "all_keys")] {
        let fault = &Draft::parse(&MUSEUM.replace(old, new)).unwrap_err().0[0];
        assert_eq!(fault.suggestion, format!("did you mean `{old}`?"));
    }
}

#[test]
fn the_limits_are_exact() {
    let level = |width: usize, height| {
        format!("(street: true, map: [{}])", format!("\"{}\",", ".".repeat(width)).repeat(height))
    };
    assert!(Level::parse(&level(512, 512)).is_ok());
    assert_eq!(faults(&level(513, 1)), ["map-too-large 1:535"]);
    assert_eq!(faults(&level(1, 513)), ["map-too-large 1:16"]);
    assert_eq!(faults(&level(1, 9999)), ["map-too-large 1:16"]);

    let allowing = |codes| format!("(allow: [{}], map: [\"@\"])", "\"a\",".repeat(codes));
    assert!(Level::parse(&allowing(1000)).is_ok());
    assert_eq!(faults(&allowing(1001)), ["bad-value 1:2"]);
    assert!(
        Level::parse(&format!("(briefing: \"{}\", map: [\"@\"])", "Go, ".repeat(2000))).is_ok()
    );

    assert!(Source::decode(&vec![b' '; 4 << 20]).is_ok());
    let refusal = Source::decode(&vec![b' '; (4 << 20) + 1]).unwrap_err();
    assert_eq!(refusal.0[0].code.name(), "file-too-large");
}

#[test]
fn each_encoding_is_read_and_written_back() {
    for bytes in [
        &b"\xc3\xa9\n"[..],
        b"\xc3\xa9\r",
        b"\xef\xbb\xbf\xc3\xa9\n",
        b"\xff\xfe\xe9\0\n\0",
        b"\xfe\xff\0\xe9\0\n",
    ] {
        let source = Source::decode(bytes).unwrap();
        assert_eq!(source.text, "é\n");
        assert_eq!(source.encode(), bytes);
    }
    let refusal = Source::decode(b"(\nname: \"Caf\xe9\"").unwrap_err();
    assert_eq!(refusal.to_string(), "line 2: the file has bytes that are not UTF-8 text");
}

#[test]
fn a_written_level_has_only_what_it_needs() {
    let draft = Draft::parse(r#"(map: ["*@ $"], street: false, name: "Zoë's \"job\"")"#).unwrap();
    let tidy =
        "Level(\n    name: \"Zoë's \\\"job\\\"\",\n    map: [\n        \"#@.$\",\n    ],\n)\n";
    assert_eq!(draft.to_ron(), tidy);
}

const RON_PIECES: &[&str] = &[
    "",
    "",
    "\"",
    "'",
    ",",
    ":",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "//",
    "/*",
    "*/",
    "\n",
    "\r",
    "\\",
    "r#",
    "b\"",
    "..",
    "0",
    "Some(",
    "None",
    "map: ",
    "allow: [\"é\"],",
    "goal: r#x,",
    "#![",
    "@",
    "<",
    "迷",
    "\u{1b}",
    "\0",
    "\u{200e}",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_makes_the_reader_panic(text in damaged(MUSEUM, RON_PIECES)) {
        let report = check::text(&text, &Budget::default());
        prop_assert_eq!(report.level.is_some(), Level::parse(&text).is_ok());
        prop_assert_eq!(report.solvable() == Some(false), report.errors().next().is_some());
        for diagnostic in &report.diagnostics {
            prop_assert!(diagnostic.place().is_some());
            prop_assert!(diagnostic.spans.iter().all(|span| text.get(span.bytes.clone()).is_some()));
            prop_assert_eq!(&printable(&diagnostic.message), &diagnostic.message);
        }
        if let Some(draft) = &report.draft {
            prop_assert_eq!(rewrite(&text, draft), text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn writing_then_reading_changes_nothing(draft in drafts()) {
        prop_assert_eq!(Draft::parse(&draft.to_ron()), Ok(draft));
    }
}
