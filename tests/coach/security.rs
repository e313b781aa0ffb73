//! What the coach says about dogs, switches, glass and detectors.

use keyheist::rules::{Pos, Tile};

use super::*;

/// Rows are parted by bars, since a slash is a switch.
fn guarded(fields: &str, rows: &str) -> Level {
    Level::parse(&format!("({fields} map: {:?})", rows.split('|').collect::<Vec<_>>())).unwrap()
}

#[test]
fn a_hint_gives_its_reason_in_the_terms_of_the_piece() {
    let one_key = "locks: {'A': SingleUse}, pocket: \"a\",";
    let wall = "Lead the dog behind the wall (row 3, column 1) first: \
        that clears the way to the south document";
    let exit = "Lead the dog (row 2, column 5) aside first: \
        that clears the way to the south document";
    let switch = "Lead the dog onto the switch: that opens the shutter on the way to the document";
    let glass = "Lead the dog onto the glass (row 1, column 5): no dog can cross it afterwards";
    for (fields, rows, moves, why) in [
        ("", "..&./#.|.!@.:=.|#../.=$|:...$A.", 4, wall),
        ("", "...&.#|...#&.|.#$A#!|...$..|.bB#@.", 2, exit),
        ("", "$=@..|#####|..&./", 2, switch),
        ("", ".&~.~@a|#.~..~.|A!B##.b", 2, glass),
        ("", "$%.a@|##...", 6, "Leave key a alone: the detector is ahead"),
        ("", "$%@aA$", 2, "Leave key a for now: the detector is ahead"),
        ("", "$..@a..A&", 3, "Leave key a alone: its door holds the dog"),
        (one_key, "A@%$", 1, "Spend key a on this door: the detector is ahead"),
        ("", "/@=$", 1, "This switch opens the shutter on the way to the document"),
        (
            "",
            "/..:.|=....|.&:@.|$..#!|$.../",
            3,
            "This switch shuts the central shutter on the dog",
        ),
        ("", "@/.:$", 1, "Step on this switch twice: that leaves the shutters as they are"),
        ("", "@/./:$", 1, "Cross this switch: the central switch flips the shutters back"),
        (
            "",
            "@>/>.:$|.###.##|.....##",
            10,
            "Keep off the switch on the way to the document: the shutters are right as they stand",
        ),
        ("", "@~$|.#.|.>.|!##", 6, "Save the glass for later: it bears only one step"),
        ("", "$.@~$", 2, "This document is out of reach once the next glass has cracked"),
    ] {
        let level = guarded(fields, rows);
        let hint = coach(&level).advise(&heist(&level, &[]), &unlimited()).hint.unwrap();
        assert_eq!((hint.why.to_string(), hint.to_target), (why.into(), moves), "{rows}");
    }
}

#[test]
fn hints_explain_how_a_dog_is_shut_in() {
    let early = "Flip this switch now, so that the flip after it shuts the shutter on the dog";
    let lure = "Lead the dog behind the wall (row 1, column 2) first: \
        then the switch shuts the shutter on the dog";
    for (rows, why) in
        [("#$=.&.|..$#.#|..#.#.|!./@..", early), (".#$:.$|.@#&.!|/.....|......", lure)]
    {
        let level = guarded("", rows);
        let advice = coach(&level).advise(&heist(&level, &[]), &unlimited());
        assert_eq!(advice.hint.unwrap().why.to_string(), why);
    }
}

#[test]
fn the_review_names_the_mistake_and_the_ploy_that_was_missed() {
    let lost = "lost the loot that this job needs; the best route";
    for (rows, played, said) in [
        ("$%@aA$", "R", format!("Arming the detector with key a too soon {lost} leaves key a for now")),
        ("$..@a..A&", "R", format!("Letting the dog out with key a {lost} leaves key a alone")),
        ("$...|.@#&|....", "U", format!("Setting the dog moving with a step up {lost} steps left on its way to the document")),
        ("$:@..|#####|..&./", "RR", "Leading the dog onto the switch cost 6 moves".into()),
        ("$=@..|#####|..&./", "RL", "Setting the dog moving with a step left cost 2 moves; the best route leads the dog onto the switch".into()),
    ] {
        let level = guarded("", rows);
        let review = coach(&level).review(&heist(&level, &route(played)), &unlimited());
        let found: Vec<_> = review.mistakes.iter().map(|it| it.explanation.to_string()).collect();
        assert_eq!(found, [said], "{rows}");
    }
}

#[test]
fn no_piece_is_blamed_that_has_nothing_to_do_with_the_mistake() {
    for (fields, rows, played, untrue) in [
        ("", "@.%.a|###.#|###$#", "RLRRRDD", "key a"),
        (SINGLE_USE, "&A.@.$|###a#%", "LRRR", "key a"),
        ("", "%a@.$", "LRRR", "detector"),
        ("", "A~..a#$|~...%~~|!~~.#@.", "URU", "key a"),
        ("", "~~:~|!=$~|/~~&|/@!a", "R", "route leads the dog onto the glass (row 3, column 3)"),
    ] {
        let level = guarded(fields, rows);
        let review = coach(&level).review(&heist(&level, &route(played)), &unlimited());
        let said: String = review.mistakes.iter().map(ToString::to_string).collect();
        assert!(!said.is_empty() && !said.contains(untrue), "{rows}: {said}");
    }
}

#[test]
fn a_dog_is_pinned_where_it_stands() {
    let level = guarded("", "$=@..|#####|..&./");
    let why = coach(&level).advise(&heist(&level, &route("R")), &unlimited()).hint.unwrap().why;
    let first = (level.board().pos(why.pieces[0]), why.tiles[0]);
    assert_eq!(first, (Pos::new(3, 2), Tile::Dog), "{why}");
}

#[test]
fn a_lost_heist_names_the_step_that_lost_it() {
    for (rows, played, deed) in [
        ("$.@~$", "RR", "Cracking the glass on move 1"),
        ("$%@.aA$", "RRR", "Arming the detector with key a on move 2"),
        ("$#.|.~.|#@#", "UR", "Stepping right off the glass on move 2"),
    ] {
        let level = guarded("", rows);
        let setback = coach(&level).setback(&heist(&level, &route(played)), &unlimited()).unwrap();
        assert_eq!(setback.why.to_string(), format!("{deed} was the mistake"));
    }
}
