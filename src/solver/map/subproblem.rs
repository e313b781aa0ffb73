//! From a map and the loot to be taken, the fewest stops that still decide par.
//!
//! What cannot be reached goes, and so do doors that nothing lies behind and keys that open
//! nothing. A key is *vital* if some loot or the way out is lost without it. Items in dead ends
//! are then [folded](super::fold) into side trips, and loot that [cannot be missed](super::cut) is
//! forgotten.

use std::sync::OnceLock;

use super::{Corridors, FAR, Floor, TourStop, Zones, cut, fold::Branches};
use crate::{
    rules::{Cell, Direction, Lock, PerLetter, State, Tile},
    solver::{
        Method,
        budget::{Meter, Spent},
    },
};

/// Among more keys of a letter than this, hardly ever is one alone of use.
const MOST_KEYS_WORTH_A_LOOK: usize = 8;
/// Forgetting loot does not repay the search for it where the stops outnumber it by this factor.
const MOST_STOPS_PER_LOOT: usize = 20;

/// One choice of loot, on a floor reduced for it. A walk on that floor has a *length*, which
/// differs from the moves of the real route by a fixed amount.
pub struct Subproblem<'a> {
    pub floor: Floor<'a>,
    /// Made when first asked for, since the backward search has no use for them.
    corridors: OnceLock<Corridors>,
    /// The keys in hand.
    pub pocket: PerLetter<u32>,
    pub stops: Vec<TourStop>,
    /// Each item that belongs to one of the stops, and that stop's index.
    pub items: Vec<(Cell, usize)>,
    /// Where ending the heist saves moves, and how many.
    endings: Vec<(Cell, u32)>,
    /// The most that an ending saves. Leaving anywhere else costs a walk this much instead, which
    /// keeps lengths from being negative.
    pub leaving: u32,
    /// The remainder that the moves of every route leave when halved, if they share one.
    parity: Option<u32>,
    branches: Branches,
}

impl<'a> Subproblem<'a> {
    /// The subproblem of taking all the loot in the `wanted` zones.
    pub fn new(
        mut floor: Floor<'a>,
        zones: &Zones,
        state: &State,
        wanted: &[bool],
        method: Method,
        meter: &Meter,
    ) -> Result<Self, Spent> {
        let mut pending = Vec::new();
        let mut stops = choose_stops(&mut floor, zones, state, wanted, &mut pending, meter)?;
        let origins: Vec<Cell> = stops.iter().map(|stop| stop.cell).collect();
        let mut branches = Branches::new(&floor);
        let homes = branches.fold(&mut floor, &mut stops, pending, method.fold_dead_ends);

        let is_live = |index: &usize| homes[*index] == Some(*index);
        let mut live: Vec<usize> = (0..stops.len()).filter(is_live).collect();
        let endings = live.iter().map(|&index| (stops[index].cell, stops[index].saving));
        let endings: Vec<_> = endings.filter(|&(_, saving)| saving > 0).collect();
        let corridors = OnceLock::new();
        let mere_loot = live.iter().filter(|&&index| stops[index].letters == 0).count();
        if method.skip_unavoidable && live.len() < MOST_STOPS_PER_LOOT * mere_loot {
            let cells = live.iter().map(|&index| stops[index].cell);
            let corridors = corridors.get_or_init(|| Corridors::new(&floor, cells));
            let required = live.iter().map(|&index| stops[index]).filter(|stop| stop.required);
            let passed = cut::unavoidable(&floor, corridors, required.map(|stop| stop.cell));
            live.retain(|&index| {
                stops[index].letters != 0 || !passed[corridors.at(stops[index].cell)]
            });
        }
        let items = origins.into_iter().zip(&homes);
        meter.spend(4 * floor.board.cell_count())?;
        Ok(Self {
            parity: parity(&floor, live.iter().map(|&index| stops[index].cell)),
            floor,
            corridors,
            pocket: *state.keys(),
            items: items
                .filter_map(|(cell, home)| Some((cell, live.binary_search(&(*home)?).ok()?)))
                .collect(),
            stops: live.into_iter().map(|index| stops[index]).collect(),
            leaving: endings.iter().map(|&(_, saving)| saving).max().unwrap_or(0),
            endings,
            branches,
        })
    }

    pub fn corridors(&self) -> &Corridors {
        let cells = self.stops.iter().map(|stop| stop.cell);
        self.corridors.get_or_init(|| Corridors::new(&self.floor, cells))
    }

    /// The exits and endings, with what leaving there adds to a walk's length.
    pub fn ways_out(&self) -> impl Iterator<Item = (Cell, u32)> {
        let exits = self.floor.landmarks().filter(|(_, tile)| tile.is_exit());
        let endings = self.endings.iter().map(|&(cell, saving)| (cell, self.leaving - saving));
        exits.map(|(cell, _)| (cell, 0)).chain(endings)
    }

    /// What leaving adds to a walk's length at each junction, or [`FAR`] where that is not allowed.
    pub fn leaving_costs(&self) -> Vec<u32> {
        let elsewhere = if self.floor.board.has_exit() { FAR } else { self.leaving };
        let mut costs = vec![elsewhere; self.corridors().junctions.len()];
        self.ways_out().for_each(|(cell, cost)| costs[self.corridors().at(cell)] = cost);
        costs
    }

    /// The fewest moves of a route whose walk has at least this length.
    pub fn moves_at_least(&self, length: u32) -> u32 {
        let moves = (length + self.branches.moves()).saturating_sub(self.leaving);
        moves + self.parity.map_or(0, |parity| (moves + parity) % 2)
    }

    /// The greatest length of a walk whose route has fewer than this many moves.
    pub fn longest_below(&self, moves: u32) -> Option<u32> {
        let fewer =
            moves.checked_sub(1 + self.parity.map_or(0, |parity| (moves + 1 + parity) % 2))?;
        (fewer + self.leaving).checked_sub(self.branches.moves())
    }

    /// Turns a walk on the reduced floor into one on the real map.
    pub fn unfold(&self, walk: &[Direction]) -> Vec<Direction> {
        self.branches.unfold(&self.floor, walk)
    }
}

/// Each move changes the colour of the thief's tile on a chessboard. So if all exits at which a
/// shortest route might end have one colour, all such routes are even or all are odd.
fn parity(floor: &Floor, stops: impl Iterator<Item = Cell>) -> Option<u32> {
    let is_exit = |cell: &Cell| floor.tile(*cell).is_exit();
    let exits = floor.landmarks().map(|(cell, _)| cell).filter(is_exit);
    let entered =
        exits.filter(|&exit| !floor.around(exit, floor.sides(exit)).all(|cell| is_exit(&cell)));
    let start = floor.board.pos(floor.start);
    let mut colours = entered
        .chain(stops.chain([floor.start]).filter(is_exit))
        .map(|exit| floor.board.pos(exit).distance(start) % 2);
    colours.next().filter(|&first| colours.all(|colour| colour == first))
}

/// Lifts the items off the floor, and returns a stop for each one that matters.
fn choose_stops(
    floor: &mut Floor,
    zones: &Zones,
    state: &State,
    wanted: &[bool],
    pending: &mut Vec<Cell>,
    meter: &Meter,
) -> Result<Vec<TourStop>, Spent> {
    let board = floor.board;
    let untouched = vec![false; zones.all.len()];
    let prospect = |shut| zones.prospect(0, *state.keys(), &untouched, shut);
    let reached = prospect(None).reached;
    let is_in = |set: &[bool], cell| zones.of(cell).is_some_and(|zone| set[zone]);

    let (mut keys, mut doors) = <(PerLetter<Vec<Cell>>, PerLetter<u32>)>::default();
    let mut stops = Vec::new();
    let loot = |cell| {
        let required = board.is_loot(cell) && is_in(wanted, cell);
        TourStop { cell, letters: 0, required, vital: false, saving: 0 }
    };
    for (cell, tile) in floor.landmarks().collect::<Vec<_>>() {
        match tile {
            _ if !is_in(&reached, cell) => floor.remove(cell, pending),
            Tile::Door(letter) => doors[letter] += 1,
            Tile::Key(letter) => keys[letter].push(cell),
            Tile::Document => stops.push(loot(cell)),
            _ => {}
        }
    }
    for (letter, cells) in keys.iter().filter(|(_, cells)| !cells.is_empty()) {
        let lock = board.lock(letter);
        if doors[letter] == 0 {
            stops.extend(cells.iter().map(|&cell| loot(cell)));
            continue;
        }
        let opener = |cell| TourStop { letters: 1 << letter.index(), ..loot(cell) };
        if lock == Lock::SingleUse || lock == Lock::AnyKey && cells.len() > MOST_KEYS_WORTH_A_LOOK {
            stops.extend(cells.iter().map(|&cell| opener(cell)));
            continue;
        }
        // A key that is only reached through a door of its own letter opens nothing new.
        meter.spend(4 * zones.all.len())?;
        let without = prospect(Some(letter));
        let opens = |cell| lock != Lock::AnyKey || is_in(&without.reached, cell);
        let lost = |(zone, &wanted): (usize, &bool)| wanted && !without.reached[zone];
        let vital = (!without.can_leave || wanted.iter().enumerate().any(lost))
            && (lock == Lock::AllKeys || cells.iter().filter(|&&cell| opens(cell)).count() == 1);
        stops.extend(cells.iter().map(|&cell| match opens(cell) {
            true if vital => TourStop { required: true, vital, ..opener(cell) },
            true => opener(cell),
            false => loot(cell),
        }));
    }
    for stop in &stops {
        floor.clear(stop.cell);
        pending.push(stop.cell);
    }
    stops.retain(|stop| stop.required || stop.letters != 0);
    Ok(stops)
}
