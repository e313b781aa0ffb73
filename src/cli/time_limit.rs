//! The `--time-limit` option, and the solver's budget on the command line.

use std::{num::NonZero, thread, time::Duration};

use crate::solver::Budget;

/// A year: as good as no limit, and safe to add to any clock.
const LONGEST: f64 = 365.0 * 24.0 * 3600.0;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TimeLimit {
    /// How long the solver may search
    #[arg(long = "time-limit", value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time: Duration,
}

impl TimeLimit {
    pub fn budget(self) -> Budget {
        budget(Some(self.time))
    }
}

/// A budget that uses every core.
pub fn budget(time: Option<Duration>) -> Budget {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    Budget { time, threads, ..Budget::default() }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::from_secs_f64(seconds.abs().min(LONGEST)))
}
