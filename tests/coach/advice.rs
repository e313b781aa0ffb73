//! Hints and warnings.

use keyheist::coach::{Loss, Pace};

use super::*;

#[test]
fn a_hint_names_the_next_target_and_why() {
    let all_keys = "locks: {'A': AllKeys},";
    let spend = "Spend key a on this door: the best route goes through it to the document";
    let saving = "This document comes first: the best route saves the east document for last";
    let leaving = "This document comes before the east document: \
        the best route does not come back this way";
    for (fields, rows, played, length, why) in [
        ("", "c.@C$$", "", 2, "Key c opens the way to two documents"),
        ("", "c@C!", "", 1, "Key c opens the way out"),
        ("goal: Keys,", "c@Cd", "", 1, "Key c opens the way to key d"),
        ("", "@aA$/.##./....", "", 1, "Key a opens door A on the way to the document"),
        (all_keys, "aa@A$", "", 1, "Key a helps to open the way to a document"),
        ("", "@z$$", "", 2, "This document lies on the way to the east document"),
        ("", "@..bB$/#$####", "", 2, "This document lies just off the way to key b"),
        ("", "$..@>.$", "", 3, "This document is out of reach after the next turnstile"),
        ("", "$....@.$!", "", 5, saving),
        ("", "$...@......$", "", 4, leaving),
        ("pocket: \"a\",", "@aA$", "", 3, "This document is the last loot to take"),
        ("goal: Keys,", "@.z", "", 2, "Key z is the last loot to take"),
        ("", "@$!", "", 1, "This document is the last loot before the getaway"),
        (SINGLE_USE, "a@A$", "L", 2, spend),
        ("", "!.@$", "R", 3, "Head for this exit: the best route takes nothing more"),
        ("haul: 0,", "$@>.", "RR", 0, "Leave now: the best route ends here"),
    ] {
        let level = level(fields, rows);
        let advice = coach(&level).advise(&heist(&level, &route(played)), &unlimited());
        let hint = advice.hint.unwrap();
        assert_eq!((hint.why.to_string(), hint.to_target), (why.into(), length), "{rows}");
    }
}

#[test]
fn the_pace_is_put_in_words() {
    let level = level("", ".<$@.$>!");
    for (played, words) in [
        ("L", "Par is still on: 6"),
        ("R", "Par is gone; best from here: 8"),
        ("RRR", "The best haul is gone; best from here: a haul of 1 in 4 moves"),
        ("LL", "There is no way out from here"),
    ] {
        let mut coach = coach(&level);
        let advice = coach.advise(&heist(&level, &route(played)), &unlimited());
        assert_eq!(coach.pace(&advice).to_string(), words);
    }
}

#[test]
fn advice_is_right_from_any_position() {
    for (seed, Ramble { level, mut heist, truth }) in rambles(400) {
        let mut coach = coach(&level);
        let advice = coach.advise(&heist, &unlimited());
        let ((best, par), proven) = (truth[0].unwrap(), true);
        let pace = match *truth.last().unwrap() {
            None => Pace::NoWayOut { proven },
            Some((loot, moves)) if loot < best => Pace::ShortHaul { loot, moves, proven },
            Some((_, moves)) if moves > par => Pace::ParGone { moves, proven },
            Some((_, moves)) => Pace::OnPar { moves, proven },
        };
        assert_eq!(coach.pace(&advice), pace, "seed {seed}");
        let can_win = truth.last().unwrap().is_some_and(|(loot, _)| loot >= level.quota());
        assert_eq!(advice.hint.is_some(), can_win, "seed {seed}");
        let Some(hint) = advice.hint else { continue };
        for step in hint.route {
            assert_eq!(heist.step(step.direction), Ok(step), "seed {seed}");
        }
        let finish = (heist.state().loot(), heist.steps().len() as u32);
        assert_eq!(Some(finish), *truth.last().unwrap(), "seed {seed}");
    }
}

#[test]
fn a_setback_rewinds_to_the_last_move_that_could_win() {
    let mut seen = Vec::new();
    for (seed, Ramble { level, heist, truth }) in rambles(1200) {
        let loot: Vec<_> = truth.iter().map(|finish| finish.map(|(loot, _)| loot)).collect();
        let lost = match *loot.last().unwrap() {
            None => Some((Loss::WayOut, Some(level.quota()))),
            Some(left) if left < level.quota() => Some((Loss::Quota, Some(level.quota()))),
            left => (left < loot[0]).then_some((Loss::BestHaul, loot[0])),
        };
        let wanted =
            lost.map(|(loss, aim)| (loss, loot.iter().rposition(|&loot| loot >= aim).unwrap()));
        let coach = coach(&level);
        let find = |budget| coach.setback(&heist, &budget).map(|it| (it.loss, it.rewind_to));
        assert_eq!(find(unlimited()), wanted, "seed {seed}");
        seen.extend(wanted.map(|(loss, _)| loss));

        // A short budget may miss a loss or rewind too far, but never says what is false.
        if let Some(hasty) = find(Budget::of_work(seed % 8)) {
            let wanted = wanted.expect("only a real loss is claimed");
            assert!(hasty.0 <= wanted.0 && hasty.1 <= wanted.1, "seed {seed}");
        }
    }
    assert!([Loss::BestHaul, Loss::Quota, Loss::WayOut].iter().all(|loss| seen.contains(loss)));
}
