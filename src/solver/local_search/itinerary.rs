//! A walk on the skeleton that is changed on trial, and then kept or put back as it was.

use crate::solver::map::{Dijkstra, Heading, Role, Skeleton};

/// One time that the walk comes to a vertex. Its index in the walk is its *time*.
#[derive(Clone, Copy, Default)]
pub struct Pass {
    pub vertex: u32,
    /// How it came here.
    pub approach: IncomingEdge,
    /// A bit for each letter whose lasting doors were open here at the last audit.
    pub open: u32,
    /// It took a key that was of use, at the last audit.
    pub takes_key: bool,
}

#[derive(Clone, Copy, Default)]
pub struct IncomingEdge {
    pub moves: u32,
    /// Set if this is no edge, but a stretch outside the [focus](super::focus) that has to stay.
    pub frozen: Option<u32>,
}

pub struct Itinerary<'a> {
    skeleton: &'a Skeleton<'a>,
    pub passes: Vec<Pass>,
    pub moves: u32,
    pub loot: u32,
    /// How often it passes each vertex, frozen stretches included.
    counts: Vec<u32>,
    /// The passes and moves as last kept, and the changes to the counts since.
    pub kept: Vec<Pass>,
    kept_moves: u32,
    changes: Vec<(u32, i32)>,
}

impl<'a> Itinerary<'a> {
    pub fn new(skeleton: &'a Skeleton) -> Self {
        Self {
            skeleton,
            passes: Vec::new(),
            moves: 0,
            loot: 0,
            counts: vec![0; skeleton.vertices.len()],
            kept: Vec::new(),
            kept_moves: 0,
            changes: Vec::new(),
        }
    }

    /// Starts over with other passes, none of them frozen.
    pub fn load(&mut self, passes: &[Pass]) {
        self.counts.fill(0);
        self.passes.clear();
        (self.moves, self.loot) = (0, 0);
        passes.iter().for_each(|&pass| self.push(pass));
        self.keep();
    }

    pub fn keep(&mut self) {
        self.kept.clone_from(&self.passes);
        self.kept_moves = self.moves;
        self.changes.clear();
    }

    pub fn revert(&mut self) {
        while let Some((vertex, change)) = self.changes.pop() {
            self.count(vertex, -change);
        }
        self.passes.clone_from(&self.kept);
        self.moves = self.kept_moves;
    }

    #[inline]
    pub fn visits(&self, vertex: u32) -> bool {
        self.counts[vertex as usize] > 0
    }

    /// Whether the walk would lose something by going round this pass.
    #[inline]
    pub fn is_stop(&self, time: usize) -> bool {
        let pass = &self.passes[time];
        pass.takes_key
            || self.counts[pass.vertex as usize] == 1 && self.skeleton.vertex(pass.vertex).has_loot
            || time == 0
            || pass.approach.frozen.is_some()
            || self.passes.get(time + 1).is_none_or(|next| next.approach.frozen.is_some())
    }

    pub fn last(&self) -> Pass {
        self.passes[self.passes.len() - 1]
    }

    #[inline]
    pub fn push(&mut self, pass: Pass) {
        self.record(pass, 1);
        self.passes.push(pass);
    }

    /// Takes a pass off the totals. It is for the caller to leave it out of the passes.
    #[inline]
    pub fn forget(&mut self, pass: Pass) {
        self.record(pass, -1);
    }

    /// Searches from `centre` as far as the nearest `count` vertices that the walk visits. Says
    /// whether it came by a turnstile.
    #[inline]
    pub fn search_around(
        &self,
        search: &mut Dijkstra,
        centre: u32,
        heading: Heading,
        mut count: usize,
        toll: impl FnMut(u32, Role) -> Option<u32>,
    ) -> bool {
        let mut meets_turnstile = false;
        search.run(self.skeleton, [centre], heading, toll, |vertex, _| {
            meets_turnstile |= self.skeleton.vertex(vertex).is_by_turnstile;
            count -= usize::from(self.visits(vertex));
            count == 0
        });
        meets_turnstile
    }

    /// Goes on to a vertex by the way that a forward search from the last one found.
    pub fn follow(&mut self, search: &Dijkstra, to: u32, open: u32) {
        let first = self.passes.len();
        search.trace(to).for_each(|(vertex, _, moves)| self.push(Pass::new(vertex, moves, open)));
        self.passes[first..].reverse();
    }

    /// Puts a detour in the place of the passes after `leave`, up to and including `rejoin`.
    pub fn divert(&mut self, leave: usize, rejoin: usize, detour: &[Pass]) {
        (leave + 1..=rejoin).for_each(|time| self.forget(self.passes[time]));
        detour.iter().for_each(|&pass| self.record(pass, 1));
        self.passes.splice(leave + 1..rejoin + 1, detour.iter().copied());
    }

    #[inline]
    fn record(&mut self, pass: Pass, change: i32) {
        self.moves = self.moves.wrapping_add_signed(change * pass.approach.moves as i32);
        self.changes.push((pass.vertex, change));
        self.count(pass.vertex, change);
    }

    #[inline]
    fn count(&mut self, vertex: u32, change: i32) {
        let (count, has_loot) =
            (&mut self.counts[vertex as usize], self.skeleton.vertex(vertex).has_loot);
        self.loot -= u32::from(has_loot && *count > 0);
        *count = count.wrapping_add_signed(change);
        self.loot += u32::from(has_loot && *count > 0);
    }
}

impl Pass {
    #[inline]
    pub fn new(vertex: u32, moves: u32, open: u32) -> Self {
        Self { vertex, approach: IncomingEdge { moves, frozen: None }, open, takes_key: false }
    }
}
