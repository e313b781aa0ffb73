//! Small changes to a map that leave it looking built: gates stay in doorways, and exits in walls.

use crate::rules::{Direction, Grid, Pos, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileEdit {
    /// Two tiles change places, so that a piece or an opening moves.
    Swap(Pos, Pos),
    Set(Pos, Tile),
}

/// Where each kind of tile may stand in a building.
pub struct Sites {
    /// The floor of the rooms, for items, dogs, switches and the start.
    pub spots: Vec<Pos>,
    /// The tiles of wall between two rooms, for openings and gates.
    pub doorways: Vec<DoorSite>,
    /// The tiles of wall between a room and the outside, for exits.
    pub entrances: Vec<Pos>,
}

#[derive(Clone, Copy)]
pub struct DoorSite {
    pub at: Pos,
    /// One of the two ways through it.
    pub through: Direction,
}

impl TileEdit {
    pub fn apply(self, map: &mut Grid<Tile>) {
        match self {
            Self::Swap(one, other) => (map[one], map[other]) = (map[other], map[one]),
            Self::Set(at, tile) => map[at] = tile,
        }
    }
}

impl Sites {
    /// From a plan of closed rooms, with no doorway cut yet.
    pub fn of(plan: &Grid<Tile>) -> Self {
        let is = |tile, at: Pos| plan.get(at) == Some(&tile);
        let walls = || plan.positions().filter(|&at| is(Tile::Wall, at));
        let doorway = |at: Pos, through: Direction, along: Direction| {
            let on_both_sides = |tile, way: Direction| {
                is(tile, at.toward(way)) && is(tile, at.toward(way.opposite()))
            };
            let fits = on_both_sides(Tile::Floor, through) && on_both_sides(Tile::Wall, along);
            fits.then_some(DoorSite { at, through })
        };
        let doorway = |at| {
            doorway(at, Direction::Down, Direction::Right)
                .or_else(|| doorway(at, Direction::Right, Direction::Down))
        };
        let is_entrance = |at: &Pos| {
            let leads_in = |way: Direction| {
                is(Tile::Floor, at.toward(way)) && plan.get(at.toward(way.opposite())).is_none()
            };
            Direction::ALL.into_iter().any(leads_in)
        };
        Self {
            spots: plan.positions().filter(|&at| is(Tile::Floor, at)).collect(),
            doorways: walls().filter_map(doorway).collect(),
            entrances: walls().filter(is_entrance).collect(),
        }
    }

    /// Every way to put `piece` on a free site of its kind. A turnstile may point either way.
    pub fn additions(&self, map: &Grid<Tile>, piece: Tile) -> Vec<TileEdit> {
        if !piece.is_gate() {
            let free = self.spots.iter().filter(|&&at| map[at] == Tile::Floor);
            return free.map(|&at| TileEdit::Set(at, piece)).collect();
        }
        let is_free = |doorway: &&DoorSite| match map[doorway.at] {
            Tile::Wall => doorway.has_jambs(map, None),
            tile => tile == Tile::Floor,
        };
        let fitted = |doorway: &DoorSite| {
            let at = doorway.at;
            doorway.fittings(piece).map(move |tile| TileEdit::Set(at, tile))
        };
        self.doorways.iter().filter(is_free).flat_map(fitted).collect()
    }

    /// Every way to move what stands at `from` to another site of its kind.
    pub fn moves(&self, map: &Grid<Tile>, from: Pos) -> Vec<TileEdit> {
        let targets: Vec<Pos> = if let Some(own) = self.doorways.iter().find(|it| it.at == from) {
            // A turnstile keeps its direction, so it only fits a wall that runs the same way.
            let fits = |tile: Tile, doorway: &DoorSite| doorway.fittings(tile).any(|it| it == tile);
            let suits = |other: &&DoorSite| {
                other.has_jambs(map, Some(from).filter(|_| map[other.at] == Tile::Wall))
                    && fits(map[from], other)
                    && fits(map[other.at], own)
            };
            self.doorways.iter().filter(suits).map(|doorway| doorway.at).collect()
        } else if self.entrances.contains(&from) {
            self.entrances.clone()
        } else {
            self.spots.clone()
        };
        let differs = |to: &Pos| map[*to] != map[from];
        targets.into_iter().filter(differs).map(|to| TileEdit::Swap(from, to)).collect()
    }

    /// Every way to take away the piece at `at`.
    pub fn removals(&self, map: &Grid<Tile>, at: Pos) -> Vec<TileEdit> {
        let walled_up = map[at].is_gate().then_some(Tile::Wall);
        walled_up.into_iter().chain([Tile::Floor]).map(|tile| TileEdit::Set(at, tile)).collect()
    }

    /// Every way to cut a doorway.
    pub fn openings(&self, map: &Grid<Tile>) -> Vec<TileEdit> {
        let uncut =
            self.doorways.iter().filter(|it| map[it.at] == Tile::Wall && it.has_jambs(map, None));
        uncut.map(|doorway| TileEdit::Set(doorway.at, Tile::Floor)).collect()
    }

    /// Every way to wall up an empty doorway.
    pub fn closings(&self, map: &Grid<Tile>) -> Vec<TileEdit> {
        let empty = self.doorways.iter().filter(|doorway| map[doorway.at] == Tile::Floor);
        empty.map(|doorway| TileEdit::Set(doorway.at, Tile::Wall)).collect()
    }

    /// The sites that have something to move: a piece, the start or an opening.
    pub fn occupied(&self, map: &Grid<Tile>) -> Vec<Pos> {
        let in_walls = self.doorways.iter().map(|doorway| &doorway.at).chain(&self.entrances);
        let in_rooms = self.spots.iter().filter(|&&at| map[at] != Tile::Floor);
        in_walls.filter(|&&at| map[at] != Tile::Wall).chain(in_rooms).copied().collect()
    }
}

impl DoorSite {
    /// The forms that a tile can take here.
    fn fittings(self, tile: Tile) -> impl Iterator<Item = Tile> {
        let forms = match tile {
            Tile::Turnstile(_) => {
                [self.through, self.through.opposite()].map(|way| Some(Tile::Turnstile(way)))
            }
            tile => [Some(tile), None],
        };
        forms.into_iter().flatten()
    }

    /// Whether there are two tiles of wall on each side of it, or will be once `walled_up` is. With
    /// openings any closer, a wall looks like rubble.
    fn has_jambs(self, map: &Grid<Tile>, walled_up: Option<Pos>) -> bool {
        let is_along = |way: &Direction| ![self.through, self.through.opposite()].contains(way);
        Direction::ALL.into_iter().filter(is_along).all(|way| {
            let [jamb, next] = [self.at.toward(way), self.at.toward(way).toward(way)];
            let is_solid =
                |at| Some(at) == walled_up || map.get(at).is_none_or(|&it| it == Tile::Wall);
            // A wall across the end of this one braces the jamb as well.
            let is_braced = [self.through, self.through.opposite()]
                .into_iter()
                .any(|side| is_solid(jamb.toward(side)));
            is_solid(jamb) && (is_solid(next) || is_braced)
        })
    }
}
