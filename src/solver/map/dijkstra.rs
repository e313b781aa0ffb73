//! Dijkstra's search on the [`Skeleton`], with a toll for entering each door.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Role, Skeleton};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    /// Find the ways from the sources.
    Forward,
    /// Find the ways to them.
    Backward,
}

/// The cheapest way known between a vertex and the sources.
#[derive(Clone, Copy, Default)]
pub struct Label {
    /// Its moves and tolls.
    pub cost: u32,
    pub moves: u32,
    /// A bit for each letter whose lasting doors it passes.
    pub doors: u32,
    /// The next vertex toward the source. A source has itself.
    parent: u32,
    search: u32,
}

/// Buffers that last from one search to the next, so that each costs only the vertices it reaches.
#[derive(Default)]
pub struct Dijkstra {
    labels: Vec<Label>,
    search: u32,
    queue: BucketQueue,
    /// The work done since this was last taken.
    pub ticks: usize,
}

impl Dijkstra {
    pub fn new(skeleton: &Skeleton) -> Self {
        let labels = vec![Label::default(); skeleton.vertices.len()];
        Self { labels, ..Self::default() }
    }

    /// Settles vertices by rising cost until one `is_last`, and returns that one. A door that has
    /// no `toll` is shut. Ties between ways fall differently from one search to the next.
    #[inline]
    pub fn run(
        &mut self,
        skeleton: &Skeleton,
        sources: impl IntoIterator<Item = u32>,
        heading: Heading,
        toll: impl FnMut(u32, Role) -> Option<u32>,
        is_last: impl FnMut(u32, &Label) -> bool,
    ) -> Option<u32> {
        self.run_guided(skeleton, sources, heading, toll, |_| 0, is_last)
    }

    /// Says whether it found a way to one vertex, by A*, before the ways grew past `most_moves`.
    #[inline]
    pub fn connect(
        &mut self,
        skeleton: &Skeleton,
        [from, to]: [u32; 2],
        most_moves: u32,
        toll: impl FnMut(u32, Role) -> Option<u32>,
    ) -> bool {
        let to_come = |vertex| skeleton.least_moves(vertex, to);
        let is_last =
            |vertex, label: &Label| vertex == to || label.moves + to_come(vertex) > most_moves;
        self.run_guided(skeleton, [from], Heading::Forward, toll, to_come, is_last) == Some(to)
    }

    #[inline]
    fn run_guided(
        &mut self,
        skeleton: &Skeleton,
        sources: impl IntoIterator<Item = u32>,
        heading: Heading,
        mut toll: impl FnMut(u32, Role) -> Option<u32>,
        to_come: impl Fn(u32) -> u32,
        mut is_last: impl FnMut(u32, &Label) -> bool,
    ) -> Option<u32> {
        if self.search == u32::MAX {
            self.labels.fill(Label::default());
            self.search = 0;
        }
        self.search += 1;
        self.queue.clear();
        let (search, labels) = (self.search, &mut self.labels[..]);
        for source in sources {
            if labels[source as usize].search != search {
                labels[source as usize] = Label { parent: source, search, ..Label::default() };
                self.queue.push(to_come(source), source);
            }
        }
        // The top bit of a multiplicative hash is a coin that needs no generator.
        let later_wins_ties = search.wrapping_mul(0x9e37_79b9) >> 31;
        while let Some((rank, vertex)) = self.queue.pop() {
            let label @ Label { cost, .. } = labels[vertex as usize];
            if cost + to_come(vertex) != rank {
                continue;
            }
            if is_last(vertex, &label) {
                return Some(vertex);
            }
            let edges = skeleton.edges(vertex);
            self.ticks += 4 + 2 * edges.len();
            for edge in edges {
                let known = &mut labels[edge.to as usize];
                let to_beat =
                    if known.search == search { known.cost + later_wins_ties } else { u32::MAX };
                let can_walk = if heading == Heading::Forward { edge.outward } else { edge.inward };
                if cost + edge.length >= to_beat || !can_walk {
                    continue;
                }
                let (toll, door) = match skeleton.vertex(edge.to).role {
                    Role::Plain | Role::Key(_) => (Some(0), 0),
                    role @ (Role::Turnstile | Role::SingleUseDoor(_)) => (toll(edge.to, role), 0),
                    role @ Role::LastingDoor(letter) => (toll(edge.to, role), 1 << letter.index()),
                };
                let Some(cost) =
                    toll.map(|toll| cost + edge.length + toll).filter(|&cost| cost < to_beat)
                else {
                    continue;
                };
                let (moves, doors) = (label.moves + edge.length, label.doors | door);
                if known.search != search || cost < known.cost {
                    *known = Label { cost, moves, doors, parent: vertex, search };
                    self.queue.push(cost + to_come(edge.to), edge.to);
                } else if (moves, doors) == (known.moves, known.doors) {
                    known.parent = vertex;
                }
            }
        }
        None
    }

    /// A way that the last search found. It is the cheapest if the search settled the vertex.
    #[inline]
    pub fn label(&self, vertex: u32) -> Option<&Label> {
        Some(&self.labels[vertex as usize]).filter(|label| label.search == self.search)
    }

    /// The edges from a labelled vertex to the source: the end nearer the vertex, the other end,
    /// and the length.
    #[inline]
    pub fn trace(&self, mut vertex: u32) -> impl Iterator<Item = (u32, u32, u32)> {
        std::iter::from_fn(move || {
            let Label { parent, moves, .. } = self.labels[vertex as usize];
            let from = std::mem::replace(&mut vertex, parent);
            (from != parent).then(|| (from, parent, moves - self.labels[parent as usize].moves))
        })
    }
}

/// Dial's priority queue: a ring of buckets for the next few costs, and a heap for the others.
#[derive(Default)]
struct BucketQueue {
    /// The cost that was last popped.
    now: u32,
    /// A bit for each bucket that has a vertex.
    filled: u64,
    buckets: Vec<Vec<u32>>,
    distant: BinaryHeap<Reverse<(u32, u32)>>,
}

impl BucketQueue {
    #[inline]
    fn clear(&mut self) {
        while self.filled != 0 {
            self.buckets[self.filled.trailing_zeros() as usize].clear();
            self.filled &= self.filled - 1;
        }
        self.buckets.resize_with(64, Vec::new);
        self.distant.clear();
        self.now = 0;
    }

    #[inline]
    fn push(&mut self, cost: u32, vertex: u32) {
        if cost - self.now < 64 {
            self.buckets[cost as usize % 64].push(vertex);
            self.filled |= 1 << (cost % 64);
        } else {
            self.distant.push(Reverse((cost, vertex)));
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<(u32, u32)> {
        let soonest = self.now + self.filled.rotate_right(self.now).trailing_zeros();
        if self.filled == 0 || self.distant.peek().is_some_and(|first| first.0.0 < soonest) {
            let Reverse((cost, vertex)) = self.distant.pop()?;
            self.now = cost;
            return Some((cost, vertex));
        }
        self.now = soonest;
        let bucket = &mut self.buckets[soonest as usize % 64];
        let vertex = bucket.pop()?;
        self.filled ^= u64::from(bucket.is_empty()) << (soonest % 64);
        Some((soonest, vertex))
    }
}
