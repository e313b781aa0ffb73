//! A name and a briefing for a generated level.

use super::Rule;
use crate::dice::Dice;

const DISTRICTS: &[&str] = &[
    "Harbour",
    "Old Town",
    "Riverside",
    "Northgate",
    "Canal",
    "Hilltop",
    "Market",
    "Imperial",
    "Municipal",
    "Merchants'",
    "Provincial",
    "Maritime",
    "Grand",
    "Eastside",
    "Crescent",
    "Royal",
];

const PLACES: &[&str] = &[
    "Bank",
    "Archive",
    "Consulate",
    "Registry",
    "Exchange",
    "Library",
    "Ministry",
    "Mint",
    "Museum",
    "Courthouse",
    "Observatory",
    "Hotel",
    "Institute",
    "Treasury",
    "Gallery",
    "Club",
];

const BRIBED_DOG: &str = "The guard dog has been bribed.";

const OPENINGS: &[&str] = &[
    "The watchman is at the opera.",
    "The staff party is across town.",
    "The auditors come at dawn.",
    "The alarm is away for repair.",
    BRIBED_DOG,
    "The shredder arrives tomorrow.",
    "The porter sleeps soundly.",
    "Our client is in a hurry.",
];

/// The briefing warns of the last rule, which is the harshest.
pub fn tell(rules: &[Rule], dice: &mut Dice) -> (String, String) {
    let [district, place, opening] =
        [DISTRICTS, PLACES, OPENINGS].map(|words| words[dice.below(words.len())]);
    let has_dogs = rules.contains(&Rule::Dogs);
    let opening =
        if has_dogs && opening == BRIBED_DOG { "The bribe was refused." } else { opening };
    let warning = match rules.last() {
        Some(Rule::Dogs) => "A guard dog takes two steps to your one.",
        Some(Rule::Shutters) => "A switch flips every shutter.",
        Some(Rule::Glass) => "Glass bears your weight only once.",
        Some(Rule::Detectors) => "No key gets past a metal detector.",
        Some(Rule::SingleUse) => "Some keys work only once.",
        Some(Rule::Turnstiles) => "Mind which way the turnstiles turn.",
        Some(Rule::FullSets) => "Some locks want the whole set.",
        Some(Rule::Street) => "There is more than one way in.",
        Some(Rule::Keys) | None => "Take every document.",
    };
    (format!("The {district} {place}"), format!("{opening} {warning}"))
}
