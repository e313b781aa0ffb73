//! True game states in a few words each, and the steps between them.
//!
//! Most steps move the thief and the dogs and nothing else. So all the rest of a state, its
//! *layout*, is kept once and has a number. A document does not change how anything moves, so the
//! first 64 stay out of the layout, and a search can compare states that differ only in those.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{pockets, tour::Tours};
use crate::{
    rules::{Board, Cell, Chase, Direction, Dogs, Effect, State, Step},
    solver::Reach,
};

/// All that decides which moves are legal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    pub thief: Cell,
    dogs: u32,
    layout: u32,
}

#[derive(Clone, Copy)]
pub struct CompactState {
    pub placement: Placement,
    pub loot: u32,
    /// The keys and loot taken since the root.
    pub items: u32,
    pub prospects: Prospects,
}

/// The loot that may yet be taken: all that can be, and perhaps more.
#[derive(Clone, Copy)]
pub struct Prospects {
    /// A bit for each of [`Space::listed`].
    pub listed: u64,
    unlisted: u32,
}

impl Prospects {
    pub fn count(self) -> u32 {
        self.listed.count_ones() + self.unlisted
    }
}

impl CompactState {
    /// Whether each way on from the same placement ends with at least as much loot from this node.
    #[inline]
    pub fn is_as_rich_as(&self, other: &Self) -> bool {
        self.loot >= other.loot + (other.prospects.listed & !self.prospects.listed).count_ones()
    }
}

pub struct Space<'a> {
    pub board: &'a Board,
    pub tours: Tours,
    /// `None` if there is no way out.
    pub root: Option<CompactState>,
    /// Up to 64 cells of loot, the targets of the tours first.
    listed: Vec<Cell>,
    /// For each cell, its place in that list, or a number past it.
    places: Vec<u8>,
    seeks_pockets: bool,
    layouts: IndexSet<State, FxBuildHasher>,
    packs: IndexSet<Dogs, FxBuildHasher>,
    /// What a flood finds from a cell in a layout; `None` if it finds no way out.
    floods: FxHashMap<(u32, Cell), Option<Prospects>>,
    /// The last layout that was stepped in, with its number.
    stage: (u32, State),
    /// Work that has not been charged to a meter yet.
    pub ticks: usize,
}

impl<'a> Space<'a> {
    pub fn new(board: &'a Board, state: &State) -> Self {
        let reach = Reach::of(board, state);
        let is_left =
            |&cell: &Cell| board.is_loot(cell) && !state.has_used(cell) && reach.contains(cell);
        let loot: Vec<Cell> = board.tiles().map(|(cell, _)| cell).filter(is_left).collect();
        let tours = Tours::new(board, &reach, &loot);
        let others = loot.iter().filter(|cell| !tours.targets.contains(cell));
        let listed: Vec<Cell> = tours.targets.iter().chain(others).take(64).copied().collect();
        let mut places = vec![u8::MAX; board.cell_count()];
        (0..).zip(&listed).for_each(|(place, cell)| places[cell.index()] = place);
        let mut space = Self {
            board,
            root: None,
            listed,
            places,
            seeks_pockets: pockets::are_worth_finding(board),
            ticks: board.cell_count() * (tours.targets.len() + 1),
            tours,
            layouts: IndexSet::default(),
            packs: IndexSet::from_iter([*state.dogs()]),
            floods: FxHashMap::default(),
            stage: (0, state.clone()),
        };
        let placement =
            Placement { thief: state.at(), dogs: 0, layout: space.number(state.clone()) };
        space.root = space.flood(placement).map(|prospects| CompactState {
            placement,
            loot: state.loot(),
            items: 0,
            prospects,
        });
        space
    }

    /// The node after each of the four moves, unless the move is blocked or loses the way out.
    #[inline]
    pub fn successors(&mut self, node: &CompactState) -> [Option<CompactState>; 4] {
        let Placement { thief, dogs, layout } = node.placement;
        if self.stage.0 != layout {
            self.stage = (layout, self.layouts[layout as usize].clone());
            self.ticks += self.board.cell_count() / 256;
        }
        self.stage.1.place(thief, self.packs[dogs as usize]);
        Direction::ALL.map(|way| self.after(node, self.board.preview(&self.stage.1, way).ok()?))
    }

    #[inline]
    fn after(&mut self, node: &CompactState, mut step: Step) -> Option<CompactState> {
        let (board, mut next) = (self.board, *node);
        next.placement.thief = step.to;
        // Layouts never note that a listed document is gone, so the rules offer it again and again,
        // and the node's own bit says whether it is there.
        if step.effect.is_some() {
            let bit = bit(&self.places, step.to);
            let is_unlisted = bit == 0 && board.is_loot(step.to);
            let gains = is_unlisted || next.prospects.listed & bit != 0;
            next.loot += u32::from(gains);
            next.items += u32::from(gains || matches!(step.effect, Some(Effect::TookKey(_))));
            next.prospects.listed &= !bit;
            step.effect.take_if(|effect| *effect == Effect::TookDocument && !is_unlisted);
        }
        let dogs = self.stage.1.dogs();
        if step.chase != Chase::NONE {
            next.placement.dogs =
                self.packs.insert_full(board.dogs_after(dogs, step.chase)).0 as u32;
        }
        if board.changes_map(dogs, step) {
            let mut state = self.stage.1.clone();
            board.retake(&mut state, step);
            next.placement.layout = self.number(state);
        } else if !board.tile(step.from).is_gate() {
            return Some(next);
        }
        let found = self.flood(next.placement)?;
        next.prospects = Prospects { listed: found.listed & next.prospects.listed, ..found };
        Some(next)
    }

    /// The number of a state's layout.
    fn number(&mut self, mut state: State) -> u32 {
        self.ticks += 32 + self.board.cell_count() / 64;
        state.place(self.board.start(), Dogs::NONE);
        self.layouts.insert_full(state).0 as u32
    }

    fn flood(&mut self, Placement { thief, dogs, layout }: Placement) -> Option<Prospects> {
        *self.floods.entry((layout, thief)).or_insert_with(|| {
            self.ticks += 128 + self.board.cell_count() / 4;
            let mut state = self.layouts[layout as usize].clone();
            state.place(thief, self.packs[dogs as usize]);
            let reach = Reach::of(self.board, &state);
            let is_left = |&cell: &Cell| reach.contains(cell) && !state.has_used(cell);
            let mut listed =
                self.listed.iter().rev().fold(0, |bits, cell| bits << 1 | u64::from(is_left(cell)));
            let unlisted = reach.loot() - state.loot() - listed.count_ones();
            if self.seeks_pockets && reach.can_leave() {
                self.ticks += 2 * self.board.cell_count();
                listed &=
                    !pockets::pocketed(self.board, &reach, thief, |cell| bit(&self.places, cell));
            }
            reach.can_leave().then_some(Prospects { listed, unlisted })
        })
    }

    pub fn bytes(&self) -> usize {
        const INDEX: usize = 24;
        self.layouts.capacity() * (size_of::<State>() + INDEX)
            + self.layouts.len() * self.board.cell_count().div_ceil(8).max(INDEX)
            + self.packs.capacity() * (size_of::<Dogs>() + INDEX)
            + self.floods.capacity() * size_of::<((u32, Cell), Option<Prospects>)>()
            + self.tours.bytes()
    }
}

/// A cell's bit in [`Prospects::listed`], or none.
#[inline]
fn bit(places: &[u8], cell: Cell) -> u64 {
    1_u64.unbounded_shl(places[cell.index()].into())
}
