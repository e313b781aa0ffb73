//! Making the most of routes that are already on hand, with no solver.

use crate::{
    rules::{Board, Direction, Route, State, Step, Walks},
    solver::{Plan, Solution},
};

/// Makes `moves` the plan from `state` if, with their waste cut out, they beat the one there is.
/// Returns whether they did.
pub fn offer(
    known: &mut Solution,
    board: &Board,
    state: &State,
    moves: impl IntoIterator<Item = Direction>,
) -> bool {
    if known.proven() {
        return false;
    }
    let plan = best_plan(board, state, moves);
    let wins =
        plan.as_ref().is_some_and(|new| known.plan.as_ref().is_none_or(|old| new.beats(old)));
    if wins {
        known.plan = plan;
    }
    wins
}

/// Follows `moves` while they are legal, leaves where they have the most loot, and takes the
/// shortest walk between each two stops.
pub fn best_plan(
    board: &Board,
    state: &State,
    moves: impl IntoIterator<Item = Direction>,
) -> Option<Plan> {
    let mut steps = Vec::new();
    let (loot, length) = board.richest_getaway(state, moves, |step| steps.push(step))?;
    Some(Plan { route: straightened(board, state.clone(), &steps[..length]), loot })
}

fn straightened(board: &Board, mut state: State, steps: &[Step]) -> Route {
    let mut route = Vec::new();
    for leg in steps.split_inclusive(|step| step.effect.is_some()) {
        let stop = leg[leg.len() - 1].to;
        let is_straight = leg.len() as u32 == board.pos(state.at()).distance(board.pos(stop));
        let shorter = if is_straight { None } else { Walks::direct_to(board, &state, stop) };
        let before = board.has_security().then(|| state.clone());
        leg.iter().for_each(|&step| board.retake(&mut state, step));
        // The way round may be what led a dog aside, or flipped a switch again.
        let ends_alike = |walk: &Route| {
            before.is_none_or(|mut other| board.play(&mut other, walk).is_ok() && other == state)
        };
        match shorter.filter(|walk| walk.len() < leg.len()).filter(ends_alike) {
            Some(walk) => route.extend(walk.0),
            None => route.extend(leg.iter().map(|step| step.direction)),
        }
    }
    Route(route)
}

/// What a solution still says after these steps. It has a plan only if they kept to its route.
pub fn rest_of(known: &Solution, steps: &[Step]) -> Solution {
    if known.plan.as_ref().is_some_and(|plan| moves_along(plan, steps) == steps.len()) {
        known.after(steps.len())
    } else {
        Solution { plan: None, haul_bound: known.haul_bound, lower_bound: 0 }
    }
}

/// The moves that retrace these steps to where they left a solution's route, and go on along it.
/// The rules may well block them.
pub fn way_back(known: &Solution, steps: &[Step]) -> Vec<Direction> {
    let Some(plan) = &known.plan else { return Vec::new() };
    let fork = moves_along(plan, steps);
    let back = steps[fork..].iter().rev().map(|step| step.direction.opposite());
    back.chain(plan.route[fork..].iter().copied()).collect()
}

/// The moves that make these steps, and then follow a solution for where they end.
pub fn way_on(steps: &[Step], later: &Solution) -> Vec<Direction> {
    let rest = later.plan.iter().flat_map(|plan| plan.route.iter().copied());
    steps.iter().map(|step| step.direction).chain(rest).collect()
}

fn moves_along(plan: &Plan, steps: &[Step]) -> usize {
    plan.route.iter().zip(steps).take_while(|&(&way, step)| way == step.direction).count()
}
