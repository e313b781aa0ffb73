//! The walk in hand, what it costs, and the step that changes it.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    focus::Focus,
    itinerary::{Itinerary, Pass},
    ledger::{Debt, Ledger},
};
use crate::{
    rules::PerLetter,
    solver::{
        budget::{Meter, Spent},
        map::{Demand, Dijkstra, Heading, Role, Skeleton},
    },
};

/// The fine for lacking loot or a lasting door's key. No saving in moves makes up for it.
const PROHIBITIVE: f64 = 1e9;
/// The first fine grows with the items. Too low, it leaves a crowded level with no lawful walk for
/// a fifth of a second. Too high, it keeps the search of a small one from trying doors out.
const FIRST_FINES: Range<f64> = 20.0..50.0;
const FIRST_FINE_PER_ITEM: f64 = 0.3;
/// A fine may rise to this, or to the length of the walk.
const HIGHEST_FINE: f64 = 500.0;
/// The share by which one step changes a fine, at most.
const FINE_RATE: f64 = 0.005;
/// Fines settle where the walk is short of single-use keys for this share of the steps.
const SHARE_IN_DEBT: f64 = 0.6;
/// How often a step tries out the doors of a letter whose keys the walk may not have fetched.
const GAMBLE: f64 = 0.03;

pub struct WalkAnnealer<'a> {
    pub skeleton: &'a Skeleton<'a>,
    pub demand: Demand,
    /// All keys and loot, those within the focus, and those of them that a route may take or leave.
    items: Vec<u32>,
    pub in_focus: Vec<u32>,
    pub extras: Vec<u32>,
    /// All keys, in focus or not.
    pub keys: PerLetter<Vec<u32>>,
    pub walk: Itinerary<'a>,
    pub ledger: Ledger<'a>,
    /// What the walk as last kept is short of. With none, the rules allow it.
    pub debts: Vec<Debt>,
    /// The times at which that walk arrives by an edge that may be cut.
    pub loose: Vec<usize>,
    /// For each lacking key.
    fines: PerLetter<f64>,
    pub tolls: Tolls,
    /// The ways to an item, and from it.
    pub inward: Dijkstra,
    pub outward: Dijkstra,
    pub rng: ChaCha8Rng,
    /// The passes at which the step in hand has cut out an item.
    pub lost: Vec<Pass>,
    /// The work that the meter has yet to be charged for, and what it has been.
    pub ticks: usize,
    pub spent: usize,
}

/// What the searches of one step pay for doors.
#[derive(Default)]
pub struct Tolls {
    /// For a single-use door that the walk does not open anyway.
    pub unopened: PerLetter<u32>,
    /// A bit for each letter whose lasting doors are taken to be open at any time.
    pub gamble: u32,
}

impl Tolls {
    /// The toll of each door while the lasting doors of some letters are `open`.
    #[inline]
    pub fn with<'t>(
        &'t self,
        walk: &'t Itinerary,
        open: u32,
    ) -> impl Fn(u32, Role) -> Option<u32> + 't {
        move |vertex, role| match role {
            Role::SingleUseDoor(letter) if !walk.visits(vertex) => Some(self.unopened[letter]),
            Role::LastingDoor(letter) if (open | self.gamble) >> letter.index() & 1 == 0 => None,
            _ => Some(0),
        }
    }
}

impl<'a> WalkAnnealer<'a> {
    pub fn new(skeleton: &'a Skeleton, seed: u64) -> Self {
        let board = skeleton.floor.board;
        let items: Vec<_> =
            skeleton.all(|vertex| vertex.has_loot || vertex.key().is_some()).collect();
        let fine =
            (FIRST_FINE_PER_ITEM * items.len() as f64).clamp(FIRST_FINES.start, FIRST_FINES.end);
        let first_fine = |letter| if board.lock(letter).spends_key() { fine } else { PROHIBITIVE };
        let mut keys = PerLetter::<Vec<u32>>::default();
        for (number, vertex) in (0..).zip(&skeleton.vertices) {
            vertex.key().into_iter().for_each(|letter| keys[letter].push(number));
        }
        Self {
            skeleton,
            demand: skeleton.demand(0),
            items,
            in_focus: Vec::new(),
            extras: Vec::new(),
            keys,
            walk: Itinerary::new(skeleton),
            ledger: Ledger::new(skeleton),
            debts: Vec::new(),
            loose: Vec::new(),
            fines: PerLetter::from_fn(first_fine),
            tolls: Tolls::default(),
            inward: Dijkstra::new(skeleton),
            outward: Dijkstra::new(skeleton),
            rng: ChaCha8Rng::seed_from_u64(seed),
            lost: Vec::new(),
            ticks: 0,
            spent: 0,
        }
    }

    /// From now on a walk is to leave with this much loot.
    pub fn aim_at(&mut self, haul: u32) {
        if haul.saturating_sub(self.skeleton.state.loot()) != self.demand.loot {
            self.demand = self.skeleton.demand(haul);
            self.ticks += 2 * self.skeleton.vertices.len();
        }
        self.extras.clone_from(&self.in_focus);
        self.extras.retain(|&item| !self.demand.required[item as usize]);
        self.ticks += self.in_focus.len();
    }

    /// As [`Self::aim_at`], with the whole map in focus.
    pub fn widen(&mut self, haul: u32) {
        self.in_focus.clone_from(&self.items);
        self.aim_at(haul);
    }

    /// Freezes all of the walk but some of its vertices that are near one another.
    pub fn narrow(&mut self, sizes: Range<usize>) -> Focus {
        let passes = &self.walk.passes;
        let centre = passes[self.rng.random_range(0..passes.len() - 1)].vertex;
        let size = self.rng.random_range(sizes);
        self.label_neighbourhood(centre, Heading::Forward, size);
        let Self { skeleton, walk, inward, .. } = self;
        let is_inside = |vertex| inward.label(vertex).is_some();
        self.in_focus.retain(|&item| is_inside(item));
        self.extras.retain(|&item| is_inside(item));
        self.ticks += 4 * walk.passes.len();
        let focus = Focus::freeze(skeleton, &mut walk.passes, is_inside);
        self.adopt();
        focus
    }

    /// Leaves `inward` with labels on the vertices near `centre`. Every door counts as open.
    pub fn label_neighbourhood(&mut self, centre: u32, heading: Heading, count: usize) {
        self.walk.search_around(&mut self.inward, centre, heading, count, |_, _| Some(0));
    }

    /// Makes the walk as it stands the one that steps start from.
    pub fn adopt(&mut self) {
        self.audit();
        self.keep();
    }

    pub fn audit(&mut self) {
        self.ledger.audit(&mut self.walk.passes);
        self.ticks += self.walk.passes.len();
    }

    fn keep(&mut self) {
        self.walk.keep();
        self.debts.clear();
        self.debts.extend(self.ledger.debts());
        let passes = &self.walk.passes;
        self.loose.clear();
        self.loose.extend((1..passes.len()).filter(|&time| passes[time].approach.frozen.is_none()));
        self.ticks += passes.len() / 4;
    }

    /// Whether the walk as last kept has its keys and its loot.
    pub fn is_lawful(&self) -> bool {
        self.debts.is_empty() && self.walk.loot >= self.demand.loot
    }

    /// The moves and fines of the walk as last audited.
    pub fn cost(&self) -> f64 {
        self.cost_with(self.ledger.debts())
    }

    fn cost_with(&self, debts: impl Iterator<Item = Debt>) -> f64 {
        let fines = debts.map(|debt| self.fines[debt.letter] * debt.shortage);
        let lacking_loot = self.demand.loot.saturating_sub(self.walk.loot);
        f64::from(self.walk.moves) + fines.sum::<f64>() + PROHIBITIVE * f64::from(lacking_loot)
    }

    /// One ruin and recreate, which is kept if it costs no more than about `heat` more.
    pub fn step(&mut self, heat: f64) {
        if self.loose.is_empty() {
            return;
        }
        self.adapt_fines();
        self.draw_tolls();
        let cost = self.cost_with(self.debts.iter().copied());
        // The threshold is drawn first, so that a step can give up as soon as it is past it.
        let limit = cost + heat * exponential(&mut self.rng);
        let most_moves = limit as u32;
        if self.ruin(most_moves) && self.recreate(most_moves) && self.cost() <= limit {
            self.keep();
        } else {
            self.walk.revert();
        }
        self.ticks += 200 + self.walk.passes.len() / 4;
    }

    fn adapt_fines(&mut self) {
        let (board, letters) = (self.skeleton.floor.board, &self.skeleton.letters);
        let single_use = letters.iter().filter(|&&letter| board.lock(letter).spends_key());
        let share = SHARE_IN_DEBT / single_use.clone().count() as f64;
        let highest = HIGHEST_FINE.max(self.walk.moves.into());
        for &letter in single_use {
            let is_short = self.debts.iter().any(|debt| debt.letter == letter);
            let factor = 1.0 + FINE_RATE * (f64::from(is_short) - share);
            self.fines[letter] = (self.fines[letter] * factor).clamp(1.0, highest);
        }
    }

    /// A toll is its letter's fine with much noise, so that some steps spare keys and some moves.
    pub fn draw_tolls(&mut self) {
        let luck = self.rng.random::<f64>();
        let noise = 0.08 + 1.2 * luck * luck;
        self.tolls.gamble = 0;
        for &letter in &self.skeleton.letters {
            if self.fines[letter] < PROHIBITIVE {
                self.tolls.unopened[letter] =
                    (self.fines[letter] * noise).min(HIGHEST_FINE / 2.0) as u32;
            } else if self.rng.random_bool(GAMBLE) {
                self.tolls.gamble |= 1 << letter.index();
            }
        }
    }

    /// How many stops the walk has that a step can cut out.
    pub fn stops(&self) -> usize {
        self.loose.iter().filter(|&&time| self.walk.is_stop(time)).count()
    }

    /// Charges the meter for the work done since this was last called.
    pub fn spend(&mut self, meter: &Meter) -> Result<(), Spent> {
        let counts = [&mut self.ticks, &mut self.inward.ticks, &mut self.outward.ticks];
        let ticks = 1 + counts.into_iter().map(std::mem::take).sum::<usize>();
        self.spent += ticks;
        meter.spend(ticks)
    }
}

/// About an exponential variate of mean 1. A logarithm would round differently on some machines.
pub fn exponential(rng: &mut ChaCha8Rng) -> f64 {
    (f64::from(rng.random::<u32>().leading_zeros()) + rng.random::<f64>()) / 1.5
}
