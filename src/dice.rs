//! Chance that falls the same way on every machine and in every release.
//!
//! Only the stream of bits comes from a library. `rand`'s ranges and shuffles may change with its
//! version and its features, and every seed's level would change with them.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Each stream of a seed is a sequence of its own.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut source = ChaCha8Rng::seed_from_u64(seed);
        source.set_stream(stream);
        Self(source)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.roll(limit as u32) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| options[self.below(options.len())])
    }

    /// Fisher and Yates's shuffle, from the front. One roll settles as many swaps as fit in it.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let (mut roll, mut outcomes) = (0, 1_u32);
        for choices in 2..=items.len() as u32 {
            if outcomes == 1 {
                let mut factors = choices..;
                while let Some(product) = factors.next().and_then(|it| outcomes.checked_mul(it)) {
                    outcomes = product;
                }
                roll = self.roll(outcomes);
            }
            items.swap(choices as usize - 1, (roll % choices) as usize);
            (roll, outcomes) = (roll / choices, outcomes / choices);
        }
    }

    /// Canon's method: the whole part of a random fraction of `limit`. The fraction gets 32 more
    /// bits only where they could carry into that.
    fn roll(&mut self, limit: u32) -> u32 {
        let mut scaled = || u64::from(self.0.next_u32()) * u64::from(limit);
        let coarse = scaled();
        let may_carry = coarse as u32 > limit.wrapping_neg();
        let fine = if may_carry { scaled() >> 32 } else { 0 };
        ((coarse + fine) >> 32) as u32
    }
}
