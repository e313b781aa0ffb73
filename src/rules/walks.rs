//! Walks from the thief to other tiles, for the mouse, the coach and the design report.

use std::sync::Arc;

use super::{
    Blocked, Board, Cell, Chase, Crossing, Effect, Route, State, Step,
    round_trips::RoundTrips,
    search::{Next, WalkSearch, WalkTree},
};

/// Enough for every way to spend two keys of different letters.
const MOST_WALKS_PER_TILE: usize = 4;

/// The walks from one position to every tile. Making it searches the map, and asking it costs only
/// the length of the walk, so keep it for as long as the thief stands still.
///
/// A walk uses the keys and switches that lie on its way, but does not go to fetch a key, flip a
/// switch or lure a dog: that is the puzzle.
#[derive(Clone, Debug)]
pub struct Walks {
    board: Arc<Board>,
    state: State,
    shortest: WalkTree,
    /// The walks with no mark, and what that was judged by. Absent if every step is reversible.
    safe: Option<(WalkTree, RoundTrips)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    pub steps: Vec<Step>,
    /// Where it does what cannot be undone on foot: it spends a key, takes one that can hurt,
    /// cracks glass, flips a switch, sets a dog moving, leaves a shutter that has shut on the thief,
    /// or enters a turnstile with no way back round. Only [`Walks::new`] looks for such a way.
    pub marks: Vec<Cell>,
}

/// The walks to one tile that are worth offering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices {
    pub shortest: Walk,
    /// If the shortest has marks, the shortest that has none. It is always longer.
    pub safe: Option<Walk>,
}

impl Walks {
    /// Given the loot that ends the heist, no walk goes on past a tile where it would end.
    pub fn new(board: &Arc<Board>, state: &State, ending_haul: Option<u32>) -> Self {
        let search =
            WalkSearch { board, state, ending_haul, most_walks_per_tile: MOST_WALKS_PER_TILE };
        let mut all_reversible = true;
        let shortest = search.run(|step| {
            all_reversible &= step.reversible;
            Next::GoOn
        });
        let safe = (!all_reversible).then(|| {
            let trips = RoundTrips::of(board, state);
            let judge = |step: Step| {
                let is_safe = step.chase == Chase::NONE && can_be_undone(board, step, Some(&trips));
                if is_safe { Next::GoOn } else { Next::Skip }
            };
            (search.run(judge), trips)
        });
        Self { board: board.clone(), state: state.clone(), shortest, safe }
    }

    /// The walks on which nothing is taken, spent or flipped before the last step.
    pub fn direct(board: &Arc<Board>, state: &State) -> Self {
        let shortest = first_come(board, state).run(until_effect);
        Self { board: board.clone(), state: state.clone(), shortest, safe: None }
    }

    /// One [direct](Self::direct) walk, with no search beyond it.
    pub fn direct_to(board: &Board, state: &State, target: Cell) -> Option<Route> {
        if state.at() == target {
            return Some(Route::default());
        }
        let judge = |step: Step| if step.to == target { Next::Finish } else { until_effect(step) };
        first_come(board, state).run(judge).route_to(target)
    }

    /// The fewest moves to any wanted cell, whatever they take, spend or pass.
    pub fn nearest(board: &Board, state: &State, wanted: impl Fn(Cell) -> bool) -> Option<Walk> {
        let mut found = Some(state.at()).filter(|&cell| wanted(cell));
        let tree = first_come(board, state).run(|step| {
            found = found.or(Some(step.to).filter(|&cell| wanted(cell)));
            if found.is_some() { Next::Finish } else { Next::GoOn }
        });
        Walk::along(&tree, found?, board, state, None)
    }

    /// The shortest walk, if any leads there. The walk to where the thief stands has no steps.
    pub fn to(&self, target: Cell) -> Option<Walk> {
        Some(self.choices(target)?.shortest)
    }

    pub fn choices(&self, target: Cell) -> Option<Choices> {
        let trips = self.safe.as_ref().map(|(_, trips)| trips);
        let along = |tree| Walk::along(tree, target, &self.board, &self.state, trips);
        let safe = self.safe.as_ref().and_then(|(tree, _)| along(tree));
        let safe = safe.filter(|walk| walk.marks.is_empty());
        match (along(&self.shortest), safe) {
            (Some(shortest), Some(safe)) if shortest.steps.len() < safe.steps.len() => {
                let safe = (!shortest.marks.is_empty()).then_some(safe);
                Some(Choices { shortest, safe })
            }
            (shortest, safe) => Some(Choices { shortest: safe.or(shortest)?, safe: None }),
        }
    }
}

impl Walk {
    fn along(
        tree: &WalkTree,
        target: Cell,
        board: &Board,
        state: &State,
        trips: Option<&RoundTrips>,
    ) -> Option<Self> {
        let steps = board.steps_of(state, &tree.route_to(target)?);
        let mut is_chased = false;
        let is_marked = |step: &&Step| {
            let was_chased = std::mem::replace(&mut is_chased, step.chase != Chase::NONE);
            is_chased && !was_chased || !can_be_undone(board, **step, trips)
        };
        let shutter = steps.first().map(|step| step.from);
        let shutter = shutter.filter(|&cell| board.enter(state, cell) == Err(Blocked::Shutter));
        let entered = steps.iter().filter(is_marked).map(|step| step.to);
        Some(Self { marks: shutter.into_iter().chain(entered).collect(), steps })
    }
}

/// The search in which each tile keeps only the first walk that comes to it.
fn first_come<'a>(board: &'a Board, state: &'a State) -> WalkSearch<'a> {
    WalkSearch { board, state, ending_haul: None, most_walks_per_tile: 1 }
}

fn until_effect(step: Step) -> Next {
    if step.effect.is_some_and(Effect::is_stop) { Next::Halt } else { Next::GoOn }
}

/// This judges the tile that is entered, and not the dogs.
fn can_be_undone(board: &Board, step: Step, trips: Option<&RoundTrips>) -> bool {
    let has_way_round = || trips.is_some_and(|trips| trips.join(step.from, step.to));
    match step.effect {
        None => step.crossing != Some(Crossing::Turnstile) || has_way_round(),
        Some(Effect::TookDocument) => true,
        Some(Effect::TookKey(letter)) => !board.key_can_hurt(letter),
        Some(Effect::SpentKey(_) | Effect::CrackedGlass | Effect::FlippedSwitch) => false,
    }
}
