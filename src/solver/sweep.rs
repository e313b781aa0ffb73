//! First routes for any level, in time near linear in the map.

use super::{
    budget::{Meter, Spent},
    haul::Raid,
    map::{Flood, Floor, Visit, Zones},
};
use crate::rules::{Cell, Direction, Letter, Lock, PerLetter, State, Tile};

struct Walker<'a> {
    floor: &'a Floor<'a>,
    flood: &'a mut Flood,
    meter: &'a Meter<'a>,
    state: State,
    moves: Vec<Direction>,
    /// A door has opened since the area was last worked out.
    unlocked: bool,
}

/// Always walks to the nearest thing worth having, and makes the raid's next commitment only when
/// nothing else is left.
pub fn sweep(
    floor: &Floor,
    zones: &Zones,
    state: &State,
    raid: &Raid,
    flood: &mut Flood,
    meter: &Meter,
) -> Result<Vec<Direction>, Spent> {
    let board = floor.board;
    let worth_having = worth_having(floor, zones.all.iter().filter_map(|zone| zone.door));
    let mut walker =
        Walker { floor, flood, meter, state: state.clone(), moves: Vec::new(), unlocked: true };
    let (mut commitments, mut area) = (raid.commitments.iter(), Vec::new());
    let mut may_be_done = true;
    loop {
        if std::mem::take(&mut walker.unlocked) {
            let at = zones.of(walker.state.at()).expect("the thief stays within the zones");
            area = zones.round_trips(at, |zone| floor.is_free(&walker.state, zones.all[zone].cell));
            may_be_done = true;
            meter.spend(area.len())?;
        }
        if walker.state.loot() >= raid.loot
            && std::mem::take(&mut may_be_done)
            && walker.go(|_, cell| board.may_leave_from(cell), |_| true)?
        {
            return Ok(walker.moves);
        }
        let in_area = |cell| zones.of(cell).is_some_and(|zone| area[zone]);
        if !walker.go(|state, cell| worth_having(state, cell) && in_area(cell), in_area)? {
            let next = commitments.next().copied();
            let went = walker.go(|_, cell| zones.of(cell) == next, in_area)?;
            assert!(went && next.is_some(), "a raid can be followed to its end");
            walker.unlocked = true;
        }
    }
}

/// As [`sweep`], with no need for zones: it makes no commitment, and heads for the way out with
/// what it has when it holds `haul`, when nothing is left or when the meter is spent.
pub fn forage(
    floor: &Floor,
    state: &State,
    haul: u32,
    flood: &mut Flood,
    meter: &Meter,
) -> Option<Vec<Direction>> {
    let doors = floor.landmarks().filter(|(_, tile)| matches!(tile, Tile::Door(_)));
    let worth_having = worth_having(floor, doors.filter_map(|(_, tile)| tile.letter()));
    let is_two_way = |cell| !matches!(floor.tile(cell), Tile::Turnstile(_));
    let mut walker =
        Walker { floor, flood, meter, state: state.clone(), moves: Vec::new(), unlocked: true };
    while walker.state.loot() < haul && walker.go(&worth_having, is_two_way) == Ok(true) {}
    let has_left = walker.walk(|_, cell| floor.board.may_leave_from(cell), |_| true);
    has_left.then_some(walker.moves)
}

/// As [`forage`], but it also opens the nearest single-use door that has an item just beyond. With
/// thousands of such doors, a search for the haul could not afford even one raid to its end.
pub fn plunder(
    floor: &Floor,
    zones: &Zones,
    state: &State,
    flood: &mut Flood,
    meter: &Meter,
) -> Option<Vec<Direction>> {
    let worth_having = worth_having(floor, zones.all.iter().filter_map(|zone| zone.door));
    let is_two_way = |cell| !matches!(floor.tile(cell), Tile::Turnstile(_));
    let mut is_untouched: Vec<_> =
        zones.all.iter().map(|zone| zone.loot > 0 || !zone.keys.is_empty()).collect();
    let mut walker =
        Walker { floor, flood, meter, state: state.clone(), moves: Vec::new(), unlocked: true };
    while let Some(here) = zones.of(walker.state.at()) {
        is_untouched[here] = false;
        if zones.single_use_door(here).is_some() {
            zones.all[here].next.iter().for_each(|&beyond| is_untouched[beyond] = false);
        }
        let is_worth_a_key = |state: &State, cell| {
            let door = zones.of(cell).filter(|&zone| zones.single_use_door(zone).is_some());
            door.is_some_and(|door| zones.all[door].next.iter().any(|&beyond| is_untouched[beyond]))
                && matches!(floor.board.enter(state, cell), Ok(Some(_)))
        };
        let is_goal =
            |state: &State, cell| worth_having(state, cell) || is_worth_a_key(state, cell);
        if walker.go(is_goal, is_two_way) != Ok(true) {
            break;
        }
    }
    let has_left = walker.walk(|_, cell| floor.board.may_leave_from(cell), |_| true);
    has_left.then_some(walker.moves)
}

/// Tells the loot that is still there, and the keys that one of these doors still asks for.
fn worth_having(
    floor: &Floor,
    doors: impl Iterator<Item = Letter>,
) -> impl Fn(&State, Cell) -> bool {
    let (board, mut has_door) = (floor.board, PerLetter::<bool>::default());
    doors.for_each(|letter| has_door[letter] = true);
    move |state, cell| match floor.tile(cell) {
        tile if !tile.is_item() || state.has_used(cell) => false,
        Tile::Key(letter) if !board.is_loot(cell) => {
            let short = state.keys()[letter] < board.keys_needed(letter);
            has_door[letter] && (short || board.lock(letter) == Lock::SingleUse)
        }
        _ => board.is_loot(cell),
    }
}

/// Does what a route from another position did at some cells, as far as that is still possible and
/// not done already, and leaves. Gives the moves if they bring out at least `haul`.
pub fn imitate(
    floor: &Floor,
    state: &State,
    (events, haul): (&[Cell], u32),
    flood: &mut Flood,
    meter: &Meter,
) -> Result<Option<Vec<Direction>>, Spent> {
    let board = floor.board;
    let mut walker =
        Walker { floor, flood, meter, state: state.clone(), moves: Vec::new(), unlocked: true };
    for &event in events.iter().filter(|&&event| floor.tile(event) != Tile::Wall) {
        if matches!(board.enter(&walker.state, event), Ok(Some(_))) {
            walker.go(|_, cell| cell == event, |_| true)?;
        }
    }
    let has_left =
        walker.state.loot() >= haul && walker.go(|_, cell| board.may_leave_from(cell), |_| true)?;
    Ok(has_left.then_some(walker.moves))
}

impl Walker<'_> {
    /// As [`Self::walk`], on the meter.
    fn go(
        &mut self,
        is_goal: impl Fn(&State, Cell) -> bool,
        allowed: impl Fn(Cell) -> bool,
    ) -> Result<bool, Spent> {
        let has_arrived = self.walk(is_goal, allowed);
        self.meter.spend(8 + self.flood.reached())?;
        Ok(has_arrived)
    }

    /// Walks to the nearest goal, if one can be reached through free cells that are `allowed`.
    fn walk(
        &mut self,
        is_goal: impl Fn(&State, Cell) -> bool,
        allowed: impl Fn(Cell) -> bool,
    ) -> bool {
        let (floor, state) = (self.floor, &self.state);
        let goal = self.flood.run(floor, state.at(), |cell, _| {
            if is_goal(state, cell) {
                Visit::Found
            } else if allowed(cell) && floor.is_free(state, cell) {
                Visit::Pass
            } else {
                Visit::Block
            }
        });
        let Some(goal) = goal else { return false };
        let first = self.moves.len();
        self.flood.trace(floor, goal, &mut self.moves);
        for &direction in &self.moves[first..] {
            let step = floor.board.step(&mut self.state, direction).expect("the way is free");
            self.unlocked |= step.unlocked.is_some();
        }
        true
    }
}
