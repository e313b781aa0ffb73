//! Small levels that are hard to finish at all, found by local search.
//!
//! The walls are drawn first and stay, since a search that may move them builds rubble. It moves
//! the doorways and pieces, and adds and removes them, until the level has no flaw. Every figure is
//! a hurdle and none is maximised, since a search games any figure that it is paid for.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{Rule, Size, suite, workshop::Workshop};
use crate::{
    design::{Climb, Flaws, Measured},
    dice::Dice,
    rules::{Grid, Mechanic, Pos, Setup, Tile},
};

const CLIMB: Climb = Climb { most_steps: 600, patience: 200, slack: 4 };

const PAR: RangeInclusive<u32> = 20..=60;
/// How much longer par is than with plain locks, and floor for every other mechanic.
const LEAST_MOVES_ADDED: u32 = 6;
/// Well under a tenth, because this is an estimate.
const MOST_CARELESS_PERCENT: u32 = 3;

// What each flaw adds to the penalty.
/// For any rooms that could be walled up. This alone is put up with, if the search cannot mend it.
const SPARE_ROOMS: u32 = 1;
const IDLE_PIECE: u32 = 2;
/// And a point more for each so many percent.
const TOO_EASY: u32 = 2;
const CARELESS_PERCENT_PER_POINT: u32 = 5;
/// And a point more for each move. It stands in for all the above, which are dear to measure.
const WRONG_LENGTH: u32 = 30;
const UNSOLVABLE: u32 = 100;

/// `None` if the search gets stuck in the building that it drew.
pub fn search(size: Size, rules: &[Rule], dice: &mut Dice) -> Option<Setup> {
    let plan = suite::draw(size, dice);
    let rooms = rooms(&plan);
    let (workshop, start) = Workshop::new(plan, rules, dice)?;
    let (setup, penalty) = CLIMB.run(
        start,
        dice,
        |setup, blamed, dice| workshop.edited(setup, blamed, dice),
        |setup, most| flaws(setup, &rooms, most),
    );
    (penalty <= SPARE_ROOMS).then_some(setup)
}

/// `None` once the penalty is past `most`.
fn flaws(setup: &Setup, rooms: &[Vec<Pos>], most: u32) -> Option<Flaws<Pos>> {
    let mut flaws = Flaws { penalty: 0, blamed: Vec::new() };
    let mut add = |penalty, blamed: Option<Pos>| {
        flaws.penalty += penalty;
        flaws.blamed.extend(blamed);
        (flaws.penalty <= most).then_some(())
    };
    let Some(level) = Measured::of(setup) else { return add(UNSOLVABLE, None).map(|()| flaws) };
    let plain_par = level.par_without(&Mechanic::ALL).unwrap_or(level.par);
    let least_par = (plain_par + LEAST_MOVES_ADDED).max(*PAR.start());
    let moves_off = least_par.saturating_sub(level.par) + level.par.saturating_sub(*PAR.end());
    if moves_off > 0 {
        return add(WRONG_LENGTH + moves_off, None).map(|()| flaws);
    }

    for (at, &tile) in setup.map.iter().filter(|(_, tile)| tile.is_piece() && !tile.is_exit()) {
        // A single-use door that the best route never opens is still a way to waste a key.
        let is_bait = tile.letter().is_some_and(|letter| setup.locks[letter].spends_key());
        let mut stand_ins = level.stand_ins(at).filter(|&it| !(is_bait && it == Tile::Wall));
        stand_ins.try_for_each(|_| add(IDLE_PIECE, Some(at)))?;
    }
    for lock in [Mechanic::FullSets, Mechanic::SingleUse] {
        if level.uses(lock) && level.par_without(&[lock]) == Some(level.par) {
            add(IDLE_PIECE, None)?;
        }
    }
    let mut bare = rooms.iter().filter(|room| room.iter().all(|&at| setup.map[at] == Tile::Floor));
    if bare.any(|room| !level.differs_with(room, Tile::Wall)) {
        add(SPARE_ROOMS, None)?;
    }
    let wins = level.careless_percent();
    if wins > MOST_CARELESS_PERCENT {
        add(TOO_EASY + wins / CARELESS_PERCENT_PER_POINT, None)?;
    }
    Some(flaws)
}

/// The tiles of each room of a plan with no doorways.
fn rooms(plan: &Grid<Tile>) -> Vec<Vec<Pos>> {
    let mut rooms = BTreeMap::<usize, Vec<Pos>>::new();
    for (at, &region) in plan.regions().iter().filter(|&(at, _)| plan[at] == Tile::Floor) {
        rooms.entry(region).or_default().push(at);
    }
    rooms.into_values().collect()
}
