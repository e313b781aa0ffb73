//! A heist in progress, with undo and redo.

use std::{ops::Range, sync::Arc};

use super::{Blocked, Board, Direction, Route, State, Step};

/// One thing that undo takes back: the steps that it removed from the end of the route, or added.
#[derive(Clone, Debug)]
enum Change {
    Walked(Route),
    Rewound(Route),
}

/// The state of play and the moves that led to it.
#[derive(Clone, Debug)]
pub struct Heist {
    board: Arc<Board>,
    state: State,
    steps: Vec<Step>,
    done: Vec<Change>,
    undone: Vec<Change>,
}

impl Heist {
    pub fn new(board: Arc<Board>) -> Self {
        let state = board.start_state();
        Self { board, state, steps: Vec::new(), done: Vec::new(), undone: Vec::new() }
    }

    /// A copy with nothing to undo or redo, which is much quicker to make.
    pub fn snapshot(&self) -> Self {
        Self {
            state: self.state.clone(),
            steps: self.steps.clone(),
            ..Self::new(self.board.clone())
        }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The steps that count: none that was undone, and none from before a restart.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn route(&self) -> Route {
        directions(&self.steps)
    }

    pub fn step(&mut self, direction: Direction) -> Result<Step, Blocked> {
        let step = self.advance(direction)?;
        self.record(Change::Walked(Route(vec![direction])));
        Ok(step)
    }

    /// Makes the last step part of the walk before it, so that one undo takes back both.
    pub fn join_last_step(&mut self) {
        if let [.., Change::Walked(walk), Change::Walked(last)] = &mut self.done[..] {
            walk.0.append(&mut last.0);
            self.done.pop();
        }
    }

    /// The runs of several steps that were joined, by their places in the route.
    pub fn walks(&self) -> Vec<Range<usize>> {
        let (mut ends, mut moves) = (vec![0], 0);
        for change in &self.done {
            match change {
                Change::Walked(walk) => moves += walk.len(),
                Change::Rewound(removed) => {
                    moves -= removed.len();
                    ends.retain(|&end| end < moves);
                }
            }
            ends.push(moves);
        }
        ends.array_windows().map(|&[from, to]| from..to).filter(|walk| walk.len() > 1).collect()
    }

    /// Whether the next undo would bring back an attempt that was restarted or rewound.
    pub fn follows_a_rewind(&self) -> bool {
        matches!(self.done.last(), Some(Change::Rewound(_)))
    }

    /// Goes back to the start, as one change that can be undone.
    pub fn restart(&mut self) -> bool {
        self.rewind_to(0)
    }

    /// Keeps only the first `moves` moves, as one change that can be undone. Returns whether
    /// there was anything to take back.
    pub fn rewind_to(&mut self, moves: usize) -> bool {
        let removed = directions(self.steps.get(moves..).unwrap_or_default());
        if removed.is_empty() {
            return false;
        }
        self.retreat(removed.len());
        self.record(Change::Rewound(removed));
        true
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(change) = self.done.pop() else { return false };
        match &change {
            Change::Walked(moves) => self.retreat(moves.len()),
            Change::Rewound(moves) => self.repeat(moves),
        }
        self.undone.push(change);
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(change) = self.undone.pop() else { return false };
        match &change {
            Change::Walked(moves) => self.repeat(moves),
            Change::Rewound(moves) => self.retreat(moves.len()),
        }
        self.done.push(change);
        true
    }

    fn record(&mut self, change: Change) {
        self.done.push(change);
        self.undone.clear();
    }

    fn advance(&mut self, direction: Direction) -> Result<Step, Blocked> {
        let step = self.board.step(&mut self.state, direction)?;
        self.steps.push(step);
        Ok(step)
    }

    fn repeat(&mut self, moves: &[Direction]) {
        for &direction in moves {
            self.advance(direction).expect("the move was legal in this state before");
        }
    }

    fn retreat(&mut self, moves: usize) {
        for step in self.steps.drain(self.steps.len() - moves..).rev() {
            self.board.unstep(&mut self.state, step);
        }
    }
}

fn directions(steps: &[Step]) -> Route {
    steps.iter().map(|step| step.direction).collect()
}
