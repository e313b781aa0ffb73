//! One budget shared among several searches.

use std::time::{Duration, Instant};

use super::Budget;

pub struct Allowance<'a> {
    whole: &'a Budget,
    began: Instant,
}

impl<'a> Allowance<'a> {
    pub fn new(whole: &'a Budget) -> Self {
        Self { whole, began: Instant::now() }
    }

    /// A budget with one of `parts` equal parts of the time that is left.
    pub fn share(&self, parts: u32) -> Budget {
        Budget { time: self.time_left().map(|time| time / parts), ..self.whole.clone() }
    }

    pub fn is_spent(&self) -> bool {
        self.whole.cancel.is_cancelled() || self.time_left().is_some_and(|time| time.is_zero())
    }

    fn time_left(&self) -> Option<Duration> {
        self.whole.time.map(|time| time.saturating_sub(self.began.elapsed()))
    }
}
