//! Fitting a good puzzle with dogs, shutters, glass and detectors.
//!
//! A few pieces at a time are tried in random places, until the level needs all that it has.

use super::{
    Rule,
    floor_plan::{FloorPlan, Room},
    vet,
};
use crate::{
    design::{DoorSite, Sites},
    dice::Dice,
    rules::{Setup, Tile},
};

/// After this many places for the same pieces, another building is more promising.
const MOST_TRIES: usize = 24;

/// `None` if the building has no good place for a piece that the rules call for.
pub fn install(
    mut setup: Setup,
    plan: &FloorPlan,
    rules: &[Rule],
    naive_margin: u32,
    dice: &mut Dice,
) -> Option<Setup> {
    let doorways = plan.links.iter().map(|link| DoorSite { at: link.at, through: link.direction });
    let sites = Sites {
        spots: plan.rooms.iter().flat_map(Room::spots).collect(),
        doorways: doorways.collect(),
        entrances: Vec::new(),
    };
    let mut fitted = |setup: &Setup, pieces: &[Tile]| {
        (0..MOST_TRIES).find_map(|_| {
            let mut secured = setup.clone();
            for &piece in pieces {
                dice.pick(&sites.additions(&secured.map, piece))?.apply(&mut secured.map);
            }
            vet::is_well_secured(&secured, naive_margin).then_some(secured)
        })
    };
    for rule in rules {
        setup = match rule {
            Rule::Detectors => fitted(&setup, &[Tile::Detector])?,
            Rule::Glass => fitted(&setup, &[Tile::Glass])?,
            Rule::Shutters => {
                let setup = fitted(&setup, &[Tile::Switch, Tile::Shutter { shut: true }])?;
                // With one that closes as the other opens, a switch is more than a key.
                fitted(&setup, &[Tile::Shutter { shut: false }]).unwrap_or(setup)
            }
            Rule::Dogs => fitted(&setup, &[Tile::Dog])?,
            Rule::Keys | Rule::Street | Rule::FullSets | Rule::Turnstiles | Rule::SingleUse => {
                setup
            }
        };
    }
    Some(setup)
}
