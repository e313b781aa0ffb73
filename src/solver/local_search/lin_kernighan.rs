//! Chained Lin-Kernighan: a short path through some nodes, from the first to the last.
//!
//! A *chain* breaks an edge and makes 2-opt moves from its loose end, each toward a near node, for
//! as long as the edges broken outweigh those made. Where no chain gains, a double-bridge *kick*
//! changes four nearby edges at once, and chains start again from their ends.

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

/// How many moves a chain tries at each of its first steps. After those it tries one.
const BREADTHS: [usize; 2] = [3, 2];
const LONGEST_CHAIN: usize = 6;
/// The edges of a kick are up to this many steps apart, from one near node to another.
const WIDEST_KICK: usize = 10;

/// Symmetric distances between nodes.
pub trait Metric {
    /// The distance, if it is at most `limit`.
    fn within(&mut self, from: usize, to: usize, limit: i32) -> Option<i32>;

    /// Whether two nodes have to stay next to each other.
    fn is_fixed(&self, from: usize, to: usize) -> bool;

    /// The work done since this was last asked.
    fn take_ticks(&mut self) -> usize;
}

/// For each node some others with their distances, the nearest first.
pub type Candidates = Vec<Vec<(usize, i32)>>;

#[derive(Default)]
struct Sequence {
    nodes: Vec<u16>,
    /// Each node's index in that list.
    ranks: Vec<u16>,
}

pub struct LinKernighan<M> {
    pub metric: M,
    candidates: Candidates,
    path: Sequence,
    /// The path before the kick in hand.
    kept: Sequence,
    /// The nodes from which a chain may gain.
    active: Vec<usize>,
    /// The edges that the chain in hand has made.
    made: Vec<[usize; 2]>,
    ticks: usize,
}

impl<M: Metric> LinKernighan<M> {
    /// The path starts out in the order of the nodes' numbers.
    pub fn new(metric: M, candidates: Candidates) -> Self {
        let nodes: Vec<u16> = (0..candidates.len() as u16).collect();
        Self {
            metric,
            active: (0..candidates.len()).collect(),
            candidates,
            path: Sequence { ranks: nodes.clone(), nodes },
            kept: Sequence::default(),
            made: Vec::new(),
            ticks: 0,
        }
    }

    pub fn order(&self) -> Vec<usize> {
        self.path.nodes.iter().map(|&node| node.into()).collect()
    }

    /// The work done since this was last asked.
    pub fn take_ticks(&mut self) -> usize {
        std::mem::take(&mut self.ticks) + self.metric.take_ticks()
    }

    /// Follows the chains from one node, and returns their gain. `None` at a local optimum.
    pub fn descend(&mut self) -> Option<i32> {
        let base = self.active.pop()?;
        Some([1, -1].into_iter().find_map(|side| self.start_chain(base, side)).unwrap_or(0))
    }

    /// Kicks and descends, and goes back if the path is then longer by more than `tolerance`.
    /// Returns the gain.
    pub fn kick(&mut self, tolerance: i32, rng: &mut ChaCha8Rng) -> i32 {
        self.ticks += 100 + self.path.nodes.len() / 8;
        let Some(cuts) = self.choose_cuts(rng) else { return 0 };
        let [a, b, c, d] = cuts.map(|rank| [rank, rank + 1].map(|rank| self.path.node(rank)));
        let broken: i32 = [a, b, c, d].map(|[from, to]| self.length(from, to)).iter().sum();
        let bridges = [(a, c), (c, a), (b, d), (d, b)];
        let made: i32 = bridges.map(|([from, _], [_, to])| self.length(from, to)).iter().sum();

        self.kept.copy(&self.path);
        self.path.reverse(cuts[0] + 1, cuts[3]);
        for (before, after) in [(a, b), (b, c), (c, d)] {
            self.path.reverse(self.path.rank(after[0]), self.path.rank(before[1]));
        }
        self.active.extend([a, b, c, d].as_flattened());
        let gain = broken - made + std::iter::from_fn(|| self.descend()).sum::<i32>();
        if gain + tolerance < 0 {
            self.path.copy(&self.kept);
            return 0;
        }
        gain
    }

    /// The ranks after which a kick cuts, in order.
    fn choose_cuts(&mut self, rng: &mut ChaCha8Rng) -> Option<[usize; 4]> {
        let mut node = rng.random_range(0..self.candidates.len());
        let steps = rng.random_range(1..=WIDEST_KICK);
        let mut cuts = [0; 4];
        for index in 0..cuts.len() {
            let can_cut = |node: usize| {
                let next = self.path.beside(node, 1);
                next.is_some_and(|next| !self.metric.is_fixed(node, next))
                    && !cuts[..index].contains(&self.path.rank(node))
            };
            let walk = std::iter::successors(Some(node), |&node| {
                self.candidates[node].choose(rng).map(|&(near, _)| near)
            });
            node = walk.skip(steps).take(3 * WIDEST_KICK).find(|&node| can_cut(node))?;
            cuts[index] = self.path.rank(node);
            self.ticks += 4 * steps;
        }
        cuts.sort_unstable();
        Some(cuts)
    }

    fn start_chain(&mut self, base: usize, side: isize) -> Option<i32> {
        let end = self.path.beside(base, side).filter(|&end| !self.metric.is_fixed(base, end))?;
        let credit = self.length(base, end);
        self.made.clear();
        self.extend_chain(base, end, credit)
    }

    /// Makes moves from the loose `end`, which is beside `base`, and keeps them if they gain. The
    /// edges broken so far outweigh those made by `credit`.
    fn extend_chain(&mut self, base: usize, end: usize, credit: i32) -> Option<i32> {
        let side = self.path.rank(base) as isize - self.path.rank(end) as isize;
        // The credit after each of the best moves, the near node, and the loose end that it leaves.
        let mut moves = [(0, 0, 0); BREADTHS[0]];
        let breadth = BREADTHS.get(self.made.len()).copied().unwrap_or(1);
        self.ticks += 12;
        for index in 0..self.candidates[end].len() {
            let (near, distance) = self.candidates[end][index];
            if distance >= credit {
                break;
            }
            self.ticks += 3;
            let can_break = |&freed: &usize| {
                let edge = [near.min(freed), near.max(freed)];
                freed != end && !self.metric.is_fixed(near, freed) && !self.made.contains(&edge)
            };
            if let Some(freed) = self.path.beside(near, side).filter(can_break)
                && near != base
            {
                let mut next = (credit - distance + self.length(near, freed), near, freed);
                for known in &mut moves[..breadth] {
                    if next.0 > known.0 {
                        std::mem::swap(known, &mut next);
                    }
                }
            }
        }

        for (credit, near, freed) in moves.into_iter().take_while(|&(credit, ..)| credit > 0) {
            let closing = self.metric.within(base, freed, credit - 1);
            if closing.is_none() && self.made.len() + 1 == LONGEST_CHAIN {
                continue;
            }
            let [first, last] = self.flip([base, end], [freed, near]);
            self.made.push([end.min(near), end.max(near)]);
            let gain = closing.map(|closing| credit - closing);
            if let Some(gain) = gain.or_else(|| self.extend_chain(base, freed, credit)) {
                for node in [base, end, near, freed] {
                    if !self.active.contains(&node) {
                        self.active.push(node);
                    }
                }
                return Some(gain);
            }
            self.made.pop();
            self.path.reverse(first, last);
        }
        None
    }

    /// Reverses what lies between two edges, and returns its first and last rank.
    fn flip(&mut self, one: [usize; 2], other: [usize; 2]) -> [usize; 2] {
        let [one, other] = [one, other].map(|[a, b]| self.path.rank(a).min(self.path.rank(b)));
        let (first, last) = (one.min(other) + 1, one.max(other));
        self.path.reverse(first, last);
        self.ticks += 10 + (last - first) / 4;
        [first, last]
    }

    #[inline]
    fn length(&mut self, from: usize, to: usize) -> i32 {
        self.metric.within(from, to, i32::MAX).expect("all nodes are connected")
    }
}

impl Sequence {
    #[inline]
    fn node(&self, rank: usize) -> usize {
        self.nodes[rank].into()
    }

    #[inline]
    fn rank(&self, node: usize) -> usize {
        self.ranks[node].into()
    }

    #[inline]
    fn beside(&self, node: usize, side: isize) -> Option<usize> {
        self.nodes.get(self.rank(node).wrapping_add_signed(side)).map(|&node| node.into())
    }

    #[inline]
    fn reverse(&mut self, first: usize, last: usize) {
        let part = &mut self.nodes[first..=last];
        part.reverse();
        for (rank, &node) in (first as u16..).zip(&*part) {
            self.ranks[usize::from(node)] = rank;
        }
    }

    fn copy(&mut self, other: &Self) {
        self.nodes.clone_from(&other.nodes);
        self.ranks.clone_from(&other.ranks);
    }
}
