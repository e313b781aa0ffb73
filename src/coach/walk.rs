//! Walking to a tile that the player points at.
//!
//! One search from the thief gives a tree of paths, so pointing at a tile costs only the length
//! of its path. A key that lies on a path opens the doors further along it, but no path goes out
//! of its way for a key: that is the player's puzzle.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    sync::Arc,
};

use super::steps_of;
use crate::rules::{Board, Cell, Direction, Effect, State, Step, Tile};

/// Prices in moves. A turnstile outweighs any path's length, and a key any number of turnstiles.
const TURNSTILE_TOLL: u64 = 1 << 20;
const SPENT_KEY_TOLL: u64 = 1 << 40;

/// The paths from one position to every tile. Keep it for as long as the thief stands still.
#[derive(Clone, Debug)]
pub struct Walks {
    board: Arc<Board>,
    state: State,
    /// For each cell, the last move of the path to it.
    arrivals: Vec<Option<Direction>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    pub steps: Vec<Step>,
    /// The turnstiles that it enters and the doors on which it spends a key.
    pub marks: Vec<Cell>,
}

/// The end of a path. The cheapest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tip {
    price: u64,
    cell: Cell,
    loot: u32,
    /// Which of the search's sets of keys is in hand.
    keyring: usize,
}

impl Walks {
    /// Paths that spend the fewest keys, then pass the fewest turnstiles, then are shortest.
    /// Given the proven best haul, none goes on past a tile where the heist would end.
    pub fn new(board: &Arc<Board>, state: &State, best_haul: Option<u32>) -> Self {
        let toll = |cell, effect, loot| match (board.tile(cell), effect) {
            _ if best_haul.is_some_and(|best| loot >= best) && board.may_leave_from(cell) => None,
            (_, Some(Effect::SpentKey(_))) => Some(SPENT_KEY_TOLL),
            (Tile::Turnstile(_), _) => Some(TURNSTILE_TOLL),
            _ => Some(0),
        };
        Self::search(board, state, toll, |_| false).0
    }

    /// The shortest paths on which nothing is taken or spent before the last step.
    pub fn direct(board: &Arc<Board>, state: &State) -> Self {
        Self::search(board, state, |_, effect, _| effect.is_none().then_some(0), |_| false).0
    }

    /// The length of one [direct](Self::direct) path, with no search beyond it.
    pub(super) fn distance(board: &Arc<Board>, state: &State, target: Cell) -> Option<usize> {
        let toll = |cell, effect: Option<_>, _| (effect.is_none() || cell == target).then_some(0);
        let (walks, _) = Self::search(board, state, toll, |cell| cell == target);
        Some(walks.to(target)?.steps.len())
    }

    /// The fewest moves to any wanted cell, whatever they take, spend or pass.
    pub fn nearest(
        board: &Arc<Board>,
        state: &State,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Walk> {
        let (walks, found) = Self::search(board, state, |_, _, _| Some(0), wanted);
        walks.to(found?)
    }

    /// `None` if no path leads there. The walk to where the thief stands has no steps.
    pub fn to(&self, target: Cell) -> Option<Walk> {
        let (mut cell, mut moves) = (target, Vec::new());
        while cell != self.state.at() {
            let direction = self.arrivals[cell.index()]?;
            moves.push(direction);
            cell = self.board.beside(cell, direction.opposite());
        }
        moves.reverse();
        let steps = steps_of(&self.board, &self.state, &moves);
        let commitments = steps.iter().filter(|step| !step.reversible);
        Some(Walk { marks: commitments.map(|step| step.to).collect(), steps })
    }

    /// `toll` prices a cell from its effect and the loot held on it; `None` ends the path there.
    /// The search stops at the first goal, and returns it.
    ///
    /// This is Dijkstra's search. Free steps come up in order of price by themselves, so they wait
    /// in a plain queue and only those with a toll need the heap.
    fn search(
        board: &Arc<Board>,
        state: &State,
        toll: impl Fn(Cell, Option<Effect>, u32) -> Option<u64>,
        is_goal: impl Fn(Cell) -> bool,
    ) -> (Self, Option<Cell>) {
        let mut arrivals = vec![None; board.cell_count()];
        let mut keyrings = vec![*state.keys()];
        let start = Tip { price: 0, cell: state.at(), loot: state.loot(), keyring: 0 };
        let (mut free, mut tolled) = (VecDeque::from([start]), BinaryHeap::new());
        let goal = loop {
            let cheapest = match tolled.peek() {
                Some(Reverse(tip)) if free.front().is_none_or(|front| tip < front) => {
                    tolled.pop().map(|Reverse(tip)| tip)
                }
                _ => free.pop_front(),
            };
            let Some(from) = cheapest else { break None };
            if is_goal(from.cell) {
                break Some(from.cell);
            }
            for direction in Direction::ALL {
                let Some(cell) = board.passage(from.cell, direction) else { continue };
                if arrivals[cell.index()].is_some() || cell == start.cell {
                    continue;
                }
                let Ok(effect) = board.enter_holding(state, &keyrings[from.keyring], cell) else {
                    continue;
                };
                arrivals[cell.index()] = Some(direction);
                let loot = from.loot + u32::from(effect.is_some() && board.is_loot(cell));
                let Some(toll) = toll(cell, effect, loot) else { continue };
                let mut tip = Tip { price: from.price + 1 + toll, cell, loot, ..from };
                if let Some((letter, change)) = effect.and_then(Effect::key_change) {
                    let mut keys = keyrings[from.keyring];
                    keys[letter] = keys[letter].strict_add_signed(change);
                    tip.keyring = keyrings.len();
                    keyrings.push(keys);
                }
                if toll == 0 { free.push_back(tip) } else { tolled.push(Reverse(tip)) }
            }
        };
        (Self { board: board.clone(), state: state.clone(), arrivals }, goal)
    }
}
