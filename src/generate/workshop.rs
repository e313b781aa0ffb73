//! The pieces that some rules call for in a small building, and random edits that keep to them.

use std::ops::RangeInclusive;

use super::Rule;
use crate::{
    design::{Sites, TileEdit},
    dice::Dice,
    rules::{Direction, Grid, Letter, Pos, Setup, Tile},
};

/// Most gates matter only on a loop, so a building starts with this many doorways at least.
const FIRST_DOORWAYS: usize = 4;

/// A kind of piece, and how many of it a level may have.
type Stock = (Tile, RangeInclusive<usize>);

pub struct Workshop {
    sites: Sites,
    stock: Vec<Stock>,
}

impl Workshop {
    /// Also gives a level to start from: the rooms joined, and the fewest pieces anywhere. `None`
    /// if the plan has no room for them.
    pub fn new(plan: Grid<Tile>, rules: &[Rule], dice: &mut Dice) -> Option<(Self, Setup)> {
        let sites = Sites::of(&plan);
        let mut setup = Setup { street: rules.contains(&Rule::Street), ..Setup::new(plan) };
        let mut stock = vec![(Tile::Document, 2..=4)];
        let mut letters = Letter::all().peekable();
        for &rule in rules {
            stock.extend(stock_for(rule, *letters.peek()?, rules.len()));
            if let Some(lock) = rule.lock() {
                setup.locks[letters.next()?] = lock;
            }
        }

        let (map, mut doorways) = (&mut setup.map, 0);
        while doorways < FIRST_DOORWAYS || !is_one_building(map) {
            dice.pick(&sites.openings(map))?.apply(map);
            doorways += 1;
        }
        let entrance = dice.pick(&sites.entrances)?;
        if setup.street {
            map[entrance] = Tile::Floor;
            map[dice.pick(&sites.entrances)?] = Tile::Start;
        } else {
            map[entrance] = Tile::Exit;
            dice.pick(&sites.additions(map, Tile::Start))?.apply(map);
        }
        for (piece, counts) in &stock {
            for _ in 0..*counts.start() {
                dice.pick(&sites.additions(map, *piece))?.apply(map);
            }
        }
        Some((Self { sites, stock }, setup))
    }

    /// The level after one edit, which half of the time is to a piece that is `blamed`.
    pub fn edited(&self, setup: &Setup, blamed: &[Pos], dice: &mut Dice) -> Option<Setup> {
        let mut next = setup.clone();
        self.any_edit(&setup.map, blamed, dice)?.apply(&mut next.map);
        is_one_building(&next.map).then_some(next)
    }

    fn any_edit(&self, map: &Grid<Tile>, blamed: &[Pos], dice: &mut Dice) -> Option<TileEdit> {
        let is_aimed = !blamed.is_empty() && dice.one_in(2);
        let at = if is_aimed {
            dice.pick(&suspects(map, blamed))
        } else {
            dice.pick(&self.sites.occupied(map))
        }?;
        let (piece, counts) = &self.stock[dice.below(self.stock.len())];
        let edits = match dice.below(10) {
            0 | 1 if self.can_spare(map, map[at]) => self.sites.removals(map, at),
            _ if is_aimed => self.sites.moves(map, at),
            2 if count(map, *piece) < *counts.end() => self.sites.additions(map, *piece),
            3 => self.sites.openings(map),
            4 => self.sites.closings(map),
            _ => self.sites.moves(map, at),
        };
        dice.pick(&edits)
    }

    fn can_spare(&self, map: &Grid<Tile>, tile: Tile) -> bool {
        let mut kinds = self.stock.iter().filter(|(piece, _)| is_same_kind(*piece, tile));
        kinds.any(|(_, counts)| count(map, tile) > *counts.start())
    }
}

fn stock_for(rule: Rule, letter: Letter, rules_in_all: usize) -> Vec<Stock> {
    let (key, door) = (Tile::Key(letter), Tile::Door(letter));
    let [shut, open] = [true, false].map(|shut| Tile::Shutter { shut });
    match rule {
        Rule::Street => Vec::new(),
        Rule::Keys => vec![(key, 1..=1), (door, 1..=2)],
        Rule::FullSets => vec![(key, 2..=2), (door, 1..=2)],
        Rule::SingleUse => vec![(key, 1..=3), (door, 2..=4)],
        Rule::Turnstiles => vec![(Tile::Turnstile(Direction::Up), 1..=4)],
        Rule::Detectors => vec![(Tile::Detector, 1..=2)],
        Rule::Glass => vec![(Tile::Glass, 1..=4)],
        Rule::Shutters => vec![(Tile::Switch, 1..=2), (shut, 1..=2), (open, 0..=2)],
        // Among many rules, a second dog makes each step of the search too slow.
        Rule::Dogs if rules_in_all > 2 => vec![(Tile::Dog, 1..=1)],
        Rule::Dogs => vec![(Tile::Dog, 1..=2)],
    }
}

/// The blamed pieces, and those that work them: a gate may be idle for where its key or switch is.
fn suspects(map: &Grid<Tile>, blamed: &[Pos]) -> Vec<Pos> {
    let works = |tile, gate| {
        matches!(
            (tile, gate),
            (Tile::Key(_), Tile::Door(_) | Tile::Detector) | (Tile::Switch, Tile::Shutter { .. })
        )
    };
    let workers =
        map.positions().filter(|&at| blamed.iter().any(|&gate| works(map[at], map[gate])));
    workers.chain(blamed.iter().copied()).collect()
}

fn count(map: &Grid<Tile>, piece: Tile) -> usize {
    map.rows().flatten().filter(|&&tile| is_same_kind(tile, piece)).count()
}

fn is_same_kind(one: Tile, other: Tile) -> bool {
    one == other || matches!((one, other), (Tile::Turnstile(_), Tile::Turnstile(_)))
}

/// Whether every room would be in reach if all gates were open.
fn is_one_building(map: &Grid<Tile>) -> bool {
    let regions = Grid::from_fn(map.width(), map.height(), |at| map[at] == Tile::Wall).regions();
    let mut open = regions.iter().filter(|&(at, _)| map[at] != Tile::Wall).map(|(_, it)| it);
    open.next().is_some_and(|first| open.all(|region| region == first))
}
