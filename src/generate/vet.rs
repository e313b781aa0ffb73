//! Whether a candidate is worth playing.
//!
//! The verdict rests on what is [`Measured`], so a better solver leaves every seed's level as it
//! was. The naive player must fail, or be a margin of so many percent over par.

use crate::{
    design::Measured,
    rules::{Mechanic, Setup},
};

/// For a level without security.
pub fn is_good_puzzle(setup: &Setup, naive_margin: u32) -> bool {
    Measured::of(setup).is_some_and(|level| {
        is_brisk(&level)
            && level.naive().is_beaten_by(naive_margin, level.par)
            && needs_its_locks(&level)
    })
}

/// For a good puzzle that has had security added.
pub fn is_well_secured(setup: &Setup, naive_margin: u32) -> bool {
    let mut security = setup.map.iter().filter(|(_, tile)| tile.is_security());
    Measured::of(setup).is_some_and(|level| {
        level.naive().is_beaten_by(naive_margin, level.par)
            && security.all(|(at, _)| level.stand_ins(at).next().is_none())
            && needs_its_locks(&level)
    })
}

/// Whether the mean walk from one item to the next is under a third of the map's width plus height.
fn is_brisk(Measured { board, par, .. }: &Measured) -> bool {
    let walks = board.tiles().filter(|(_, tile)| tile.is_item()).count() + 1;
    3 * (*par as usize) < walks * (board.width() + board.height())
}

/// Whether full sets, turnstiles and single-use locks each make par longer, where they are used.
fn needs_its_locks(level: &Measured) -> bool {
    let mechanics = [Mechanic::FullSets, Mechanic::Turnstiles, Mechanic::SingleUse];
    let mut used = mechanics.into_iter().filter(|&mechanic| level.uses(mechanic));
    used.all(|mechanic| level.par_without(&[mechanic]).is_some_and(|par| par < level.par))
}
