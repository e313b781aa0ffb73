//! A local search that knows nothing of levels: threshold accepting, for a fixed number of steps.

use crate::dice::Dice;

/// How far a search goes. All are counts, so its result is the same on every machine.
#[derive(Clone, Copy)]
pub struct Climb {
    pub most_steps: usize,
    /// It gives up after this many steps without a new best.
    pub patience: usize,
    /// A step may raise the penalty by less than this, to get off a ledge.
    pub slack: usize,
}

/// How far a candidate is from what is sought.
pub struct Flaws<B> {
    pub penalty: u32,
    /// The parts of it that are at fault, which are the most promising to change.
    pub blamed: Vec<B>,
}

impl Climb {
    /// The candidate with the lowest penalty that it met, and that penalty. It stops at 0.
    ///
    /// `assess` is also told the highest penalty that would be accepted, and gives `None` as soon
    /// as it is past that.
    pub fn run<T: Clone, B>(
        self,
        start: T,
        dice: &mut Dice,
        mut neighbour: impl FnMut(&T, &[B], &mut Dice) -> Option<T>,
        mut assess: impl FnMut(&T, u32) -> Option<Flaws<B>>,
    ) -> (T, u32) {
        let mut flaws = assess(&start, u32::MAX).expect("no penalty is past the highest");
        let (mut current, mut best, mut idle_steps) = (start.clone(), (start, flaws.penalty), 0);
        for _ in 0..self.most_steps {
            if best.1 == 0 || idle_steps == self.patience {
                break;
            }
            idle_steps += 1;
            let Some(next) = neighbour(&current, &flaws.blamed, dice) else { continue };
            let most = flaws.penalty + dice.below(self.slack) as u32;
            if let Some(next_flaws) = assess(&next, most) {
                (current, flaws) = (next, next_flaws);
                if flaws.penalty < best.1 {
                    (best, idle_steps) = ((current.clone(), flaws.penalty), 0);
                }
            }
        }
        best
    }
}
