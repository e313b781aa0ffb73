//! Working on one part of the map, so that a step costs no more on a long walk than on a short one.
//!
//! Each stretch of the walk outside the focus is *frozen* into one approach, which a step may move
//! or turn round but not cut. Passes whose order matters stay in sight.

use super::itinerary::{IncomingEdge, Pass};
use crate::{
    rules::PerLetter,
    solver::map::{Role, Skeleton},
};

#[derive(Default)]
pub struct Focus {
    /// The walk as it was frozen.
    whole: Vec<Pass>,
    /// The first and last time of each frozen stretch.
    stretches: Vec<(usize, usize)>,
}

impl Focus {
    /// Freezes the edges that have no end `inside`.
    pub fn freeze(
        skeleton: &Skeleton,
        passes: &mut Vec<Pass>,
        inside: impl Fn(u32) -> bool,
    ) -> Self {
        let (whole, mut stretches) = (std::mem::take(passes), Vec::new());
        let is_loose = |time: usize| inside(whole[time - 1].vertex) || inside(whole[time].vertex);
        let in_sight = in_sight(skeleton, &whole, is_loose);
        passes.push(whole[0]);
        let (mut first, mut moves) = (0, 0);
        for (time, &pass) in whole.iter().enumerate().skip(1) {
            moves += pass.approach.moves;
            if is_loose(time) {
                passes.push(pass);
            } else if in_sight[time] || time + 1 == whole.len() || is_loose(time + 1) {
                let frozen = Some(stretches.len() as u32);
                passes.push(Pass { approach: IncomingEdge { moves, frozen }, ..pass });
                stretches.push((first, time));
            } else {
                continue;
            }
            (first, moves) = (time, 0);
        }
        Self { whole, stretches }
    }

    /// The whole of a walk that was made within this focus.
    pub fn thaw(&self, passes: &[Pass]) -> Vec<Pass> {
        let mut thawed = Vec::with_capacity(self.whole.len().max(passes.len()));
        for &pass in passes {
            let Some(stretch) = pass.approach.frozen else {
                thawed.push(pass);
                continue;
            };
            let (first, last) = self.stretches[stretch as usize];
            let stretch = &self.whole[first..=last];
            if self.whole[last].vertex == pass.vertex {
                thawed.extend(&stretch[1..]);
            } else {
                thawed.extend(backward(stretch));
            }
        }
        thawed
    }
}

/// Marks the turnstiles, single-use doors and useful keys. Between two loose edges, of the lasting
/// doors of a letter only the first and the last can be the one that finds a key lacking.
fn in_sight(skeleton: &Skeleton, passes: &[Pass], is_loose: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut in_sight = vec![false; passes.len()];
    // For each letter, the latest of its doors since the last loose edge, unless that is the first.
    let mut latest = PerLetter::<Option<Option<usize>>>::default();
    for (time, pass) in passes.iter().enumerate().skip(1) {
        if is_loose(time) {
            latest = PerLetter::default();
        }
        in_sight[time] = match skeleton.vertex(pass.vertex).role {
            Role::Plain => false,
            Role::Key(_) => pass.takes_key,
            Role::Turnstile | Role::SingleUseDoor(_) => true,
            Role::LastingDoor(letter) => {
                let previous = latest[letter];
                previous.flatten().into_iter().for_each(|between| in_sight[between] = false);
                latest[letter] = Some(previous.map(|_| time));
                true
            }
        };
    }
    in_sight
}

/// The passes that lead from the end of a stretch back to its beginning.
pub fn backward(stretch: &[Pass]) -> impl Iterator<Item = Pass> {
    stretch.windows(2).rev().map(|pair| Pass { approach: pair[1].approach, ..pair[0] })
}
