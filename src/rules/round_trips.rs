//! Between which tiles the thief can walk there and back for nothing.
//!
//! These are the strongly connected components of the free steps, by Kosaraju's algorithm. A door
//! counts as it stands: a key that is not yet in hand opens no way back.

use super::{Board, Cell, Direction, Effect, State};

#[derive(Clone, Debug)]
pub(super) struct RoundTrips {
    /// For each cell, the one that stands for its component.
    components: Vec<Option<Cell>>,
}

impl RoundTrips {
    pub fn of(board: &Board, state: &State) -> Self {
        let is_free = |&cell: &Cell| match board.enter(state, cell) {
            Ok(None | Some(Effect::TookDocument)) => true,
            Ok(Some(Effect::TookKey(letter))) => !board.key_can_hurt(letter),
            Ok(Some(Effect::SpentKey(_) | Effect::CrackedGlass | Effect::FlippedSwitch))
            | Err(_) => false,
        };
        let mut unseen: Vec<bool> = board.tiles().map(|(cell, _)| is_free(&cell)).collect();
        let (mut finished, mut path) = (Vec::new(), Vec::new());
        for (root, _) in board.tiles() {
            let mut visit = |cell: &Cell| std::mem::take(&mut unseen[cell.index()]);
            path.extend(Some(root).filter(&mut visit));
            while let Some(&cell) = path.last() {
                let ways = Direction::ALL.into_iter();
                match ways.filter_map(|way| board.passage(cell, way)).find(&mut visit) {
                    Some(next) => path.push(next),
                    None => finished.extend(path.pop()),
                }
            }
        }

        let mut components = vec![None; board.cell_count()];
        for root in finished.into_iter().rev() {
            let mut members = vec![root];
            while let Some(cell) = members.pop() {
                if components[cell.index()].is_none() {
                    components[cell.index()] = Some(root);
                    let behind = Direction::ALL.into_iter().filter_map(|way| {
                        let from = board.beside(cell, way.opposite());
                        board.passage(from, way).map(|_| from)
                    });
                    members.extend(behind.filter(is_free));
                }
            }
        }
        Self { components }
    }

    pub fn join(&self, one: Cell, other: Cell) -> bool {
        let component = |cell: Cell| self.components[cell.index()];
        component(one).is_some() && component(one) == component(other)
    }
}
