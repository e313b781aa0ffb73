//! Switches that hand a small level to the stages meant for large ones.

/// How to solve. The default is right for every level; the rest is for tests and measurements,
/// since a stage that only large levels reach could not be checked against a plain search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    /// Fold dead ends into side trips.
    pub fold_dead_ends: bool,
    /// Forget loot that every route passes.
    pub skip_unavoidable: bool,
    /// Try every state while no layer holds more than this many.
    pub widest_layer: usize,
    /// Search backward over the grid, if the required stops are few, from this many doors and
    /// optional keys up.
    pub fewest_locks_for_backward: usize,
    /// Search for the best order of up to this many stops. More are left to the portfolio.
    pub most_stops: usize,
    /// Spend time on good routes. Without them, bounds have to do all the work.
    pub improve_routes: bool,
    /// Bound the haul by the count of single-use keys from the first, not only when it proves hard.
    pub count_keys_at_once: bool,
    /// Bound par by dynamic programming along a narrow map.
    pub frontier: bool,
    /// Search true states, the most promising first.
    pub best_first: bool,
    /// On a level with security, give the helpers of the exact search a turn before it has one.
    pub assist_at_once: bool,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            fold_dead_ends: true,
            skip_unavoidable: true,
            widest_layer: 300,
            fewest_locks_for_backward: 100,
            most_stops: 250,
            improve_routes: true,
            count_keys_at_once: false,
            frontier: true,
            best_first: true,
            assist_at_once: false,
        }
    }
}
