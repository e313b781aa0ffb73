//! What the solver for monotone levels can say about one with security. It suits a level that is
//! too large to search state by state.
//!
//! With floor in place of its security, a level allows every route that it did before, and so gives
//! bounds. With wall, it gives routes that keep clear of trouble. Either route is of use for as far
//! as the true rules let it go.

use crate::{
    rules::Cell,
    solver::{Solution, budget::Meter, family::Family, incumbent::Incumbent, pipeline::Instance},
};

/// No solve goes on from where the last stopped, so each has all the turns so far, up to a second.
const LONGEST_SOLVE: usize = 1 << 27;

#[derive(Default)]
pub struct Unguarded {
    /// The best so far with floor, and with wall.
    opened: Option<Solution>,
    walled: Option<Solution>,
    saved_ticks: usize,
    last_ticks: usize,
}

impl Unguarded {
    /// Takes a turn, and returns whether another could find more.
    pub fn run(
        &mut self,
        incumbent: &mut Incumbent,
        ticks: usize,
        bytes: usize,
        meter: &Meter,
    ) -> bool {
        let (board, state) = (incumbent.board, incumbent.state);
        self.saved_ticks += ticks;
        if self.saved_ticks >= 2 * self.last_ticks && self.has_more() {
            let ticks = std::mem::take(&mut self.saved_ticks);
            self.last_ticks = ticks;
            let is_trouble =
                |cell: Cell| cell != state.at() && board.enter(state, cell) != Ok(None);
            improve(&mut self.opened, &|_| false, incumbent, ticks, bytes, meter);
            improve(&mut self.walled, &is_trouble, incumbent, ticks, bytes, meter);
        }
        if let Some(opened) = &self.opened {
            incumbent.limit_haul(opened.haul_bound);
            if opened.haul().proven() && opened.haul() == incumbent.solution().haul() {
                incumbent.raise(opened.lower_bound);
            }
        }
        self.has_more()
    }

    fn has_more(&self) -> bool {
        let is_open = |known: &Option<Solution>| !known.as_ref().is_some_and(Solution::proven);
        self.last_ticks < LONGEST_SOLVE && (is_open(&self.opened) || is_open(&self.walled))
    }
}

fn improve(
    known: &mut Option<Solution>,
    is_wall: &dyn Fn(Cell) -> bool,
    incumbent: &mut Incumbent,
    ticks: usize,
    bytes: usize,
    meter: &Meter,
) {
    if known.as_ref().is_some_and(Solution::proven) {
        return;
    }
    let (board, state) =
        (incumbent.board.without_security(is_wall), incumbent.state.without_dogs());
    let Family::Monotone(level) = Family::of(&board) else { unreachable!("it has no security") };
    let instance = Instance { known: known.take(), ..Instance::new(level, &state) };
    let solution = meter.lend(ticks, bytes, |budget| instance.solve(budget, &mut |_| {}));
    if let Some(plan) = &solution.plan
        && let Some((_, moves)) =
            incumbent.board.richest_getaway(incumbent.state, plan.route.iter().copied(), |_| {})
    {
        incumbent.offer(plan.route[..moves].to_vec());
    }
    *known = Some(solution);
}
