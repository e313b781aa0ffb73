//! A name and a briefing for a generated level.

use super::{Rule, dice::Dice};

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

const OPENINGS: &[&str] = &[
    "The watchman is at the opera.",
    "The staff party is across town.",
    "The auditors come at dawn.",
    "The alarm is away for repair.",
    "The guard dog has been bribed.",
    "The shredder arrives tomorrow.",
    "The porter sleeps soundly.",
    "Our client is in a hurry.",
];

/// The briefing warns of the last rule, which is the harshest.
pub fn tell(rules: &[Rule], dice: &mut Dice) -> (String, String) {
    let [district, place, opening] =
        [DISTRICTS, PLACES, OPENINGS].map(|words| words[dice.below(words.len())]);
    let warning = match rules.last() {
        Some(Rule::SingleUse) => "Some keys work only once.",
        Some(Rule::Turnstiles) => "Mind which way the turnstiles turn.",
        Some(Rule::FullSets) => "Some locks want the whole set.",
        Some(Rule::Street) => "There is more than one way in.",
        Some(Rule::Keys) | None => "Take every document.",
    };
    (format!("The {district} {place}"), format!("{opening} {warning}"))
}
