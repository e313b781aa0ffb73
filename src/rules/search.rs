//! The one search over legal steps: breadth first, from the thief outward.
//!
//! It gives a tree of walks, none of which comes to a tile twice. So a key that lies on a walk
//! opens the doors further along it, but no walk goes to fetch one.
//!
//! The first walk to a tile is not always the one to go on with. With one single-use key in hand,
//! only the longer way to the middle of this map gets any further:
//!
//! ```text
//! @A.A$
//! ...##
//! ```
//!
//! So a later walk is kept too, if it has paid less than each one before it.

use std::{collections::VecDeque, iter::successors, num::NonZeroU32, rc::Rc};

use super::{Board, Cell, Direction, Effect, Route, State, Step, state::Used};

pub(super) struct WalkSearch<'a> {
    pub board: &'a Board,
    pub state: &'a State,
    /// No walk goes on from a tile where this much loot would end the heist.
    pub ending_haul: Option<u32>,
    /// This bounds the work, as the ways to pay can be exponentially many.
    pub most_walks_per_tile: usize,
}

/// What to do about a legal step.
pub(super) enum Next {
    Skip,
    /// Take it, but go no further that way.
    Halt,
    GoOn,
    /// Take it, and end the search.
    Finish,
}

#[derive(Clone, Debug)]
pub(super) struct WalkTree {
    ends: Vec<WalkEnd>,
    /// For each cell, the last walk that came to it. Pages are made as they are needed, so that a
    /// short search of a large map is quick.
    latest: Vec<Option<Box<[Option<WalkId>; PAGE]>>>,
}

const PAGE: usize = 512;

/// An index into [`WalkTree::ends`], counted from 1.
type WalkId = NonZeroU32;

#[derive(Clone, Copy, Debug)]
struct WalkEnd {
    /// The walk that is one step shorter, and that step.
    from: Option<(WalkId, Direction)>,
    /// The walk that came to the same tile before this one.
    rival: Option<WalkId>,
    paid: Paid,
}

/// What a walk has done that may stop it further on, cut down to what is quick to compare.
#[derive(Clone, Copy, Debug, Default)]
struct Paid {
    /// One bit for each letter of which it spent a key.
    letters: u32,
    keys: u16,
    /// The switches, harmful keys and steps of dogs that it set off.
    upsets: u16,
    has_ending_haul: bool,
}

impl Paid {
    fn add(&mut self, board: &Board, step: Step) {
        let is_upset = match step.effect {
            Some(Effect::SpentKey(letter)) => {
                self.letters |= 1 << letter.index();
                self.keys = self.keys.saturating_add(1);
                false
            }
            Some(Effect::TookKey(letter)) => board.key_can_hurt(letter),
            Some(Effect::FlippedSwitch) => true,
            Some(Effect::TookDocument | Effect::CrackedGlass) | None => false,
        };
        let upsets = u16::from(is_upset) + step.chase.steps().count() as u16;
        self.upsets = self.upsets.saturating_add(upsets);
    }

    fn is_at_most(self, other: Self) -> bool {
        self.letters & !other.letters == 0
            && self.keys <= other.keys
            && self.upsets <= other.upsets
            && self.has_ending_haul <= other.has_ending_haul
    }
}

impl WalkSearch<'_> {
    /// Offers steps to `judge` in order of the walk's length, and then of [`Direction::ALL`]. The
    /// level that a seed gives depends on that order, through the naive player.
    pub fn run(&self, mut judge: impl FnMut(Step) -> Next) -> WalkTree {
        let Self { board, state, .. } = self;
        let latest = vec![None; board.cell_count().div_ceil(PAGE)];
        let mut tree = WalkTree { ends: Vec::new(), latest };
        // No walk meets a tile that it has used, unless dogs do. So only then is a copy kept.
        let own_used = (!state.dogs().is_empty()).then(|| Rc::new(state.used.clone()));
        let root = tree.add(state.at(), None, Paid::default());
        let mut queue = VecDeque::from([(root, state.actors, own_used)]);
        while let Some((walk, before, own_used)) = queue.pop_front() {
            let paid_before = tree.end(walk).paid;
            let used: &Used = own_used.as_deref().unwrap_or(&state.used);
            for direction in Direction::ALL {
                let to = board.passage(before.at, direction);
                if !to.is_some_and(|to| self.keeps(&tree, to, paid_before)) {
                    continue;
                }
                let Ok(step) = board.foresee(&before, used, direction) else { continue };
                let (mut actors, mut paid) = (before, paid_before);
                board.advance(&mut actors, step);
                paid.add(board, step);
                paid.has_ending_haul = self.ending_haul.is_some_and(|haul| actors.loot >= haul);
                if !self.keeps(&tree, step.to, paid) {
                    continue;
                }
                let ends_heist = paid.has_ending_haul && board.may_leave_from(step.to);
                let mut add = || tree.add(step.to, Some((walk, direction)), paid);
                match judge(step) {
                    Next::Skip => {}
                    Next::GoOn if !ends_heist => {
                        let mut own_used = own_used.clone();
                        if let Some(used) = &mut own_used
                            && board.changes_map(&before.dogs, step)
                        {
                            board.wear(Rc::make_mut(used), &before, step);
                        }
                        queue.push_back((add(), actors, own_used));
                    }
                    Next::GoOn | Next::Halt => _ = add(),
                    Next::Finish => {
                        add();
                        return tree;
                    }
                }
            }
        }
        tree
    }

    #[inline]
    fn keeps(&self, tree: &WalkTree, cell: Cell, paid: Paid) -> bool {
        (1..)
            .zip(tree.ends_at(cell))
            .all(|(count, rival)| count < self.most_walks_per_tile && !rival.paid.is_at_most(paid))
    }
}

impl WalkTree {
    /// The moves of the shortest walk to a cell.
    pub fn route_to(&self, cell: Cell) -> Option<Route> {
        let first = self.ends_at(cell).last()?;
        let backward = successors(first.from, |&(walk, _)| self.end(walk).from);
        let mut route: Route = backward.map(|(_, direction)| direction).collect();
        route.0.reverse();
        Some(route)
    }

    fn end(&self, walk: WalkId) -> &WalkEnd {
        &self.ends[walk.get() as usize - 1]
    }

    /// The longest walk comes first.
    fn ends_at(&self, cell: Cell) -> impl Iterator<Item = &WalkEnd> {
        let end = |walk: Option<WalkId>| walk.map(|walk| self.end(walk));
        let page = self.latest[cell.index() / PAGE].as_ref();
        successors(end(page.and_then(|page| page[cell.index() % PAGE])), move |later| {
            end(later.rival)
        })
    }

    fn add(&mut self, cell: Cell, from: Option<(WalkId, Direction)>, paid: Paid) -> WalkId {
        let walk = WalkId::MIN.saturating_add(self.ends.len() as u32);
        let page = self.latest[cell.index() / PAGE].get_or_insert_with(|| Box::new([None; PAGE]));
        self.ends.push(WalkEnd { from, rival: page[cell.index() % PAGE].replace(walk), paid });
        walk
    }
}
