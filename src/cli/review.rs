//! `keyheist review`: a route's score, and where it lost moves.

use std::path::PathBuf;

use serde::Serialize;

use super::{Failure, Status, load, output, route, time_limit::TimeLimit};
use crate::{
    coach::{Mistake, Review},
    level::{Level, wording},
    rules::Route,
    session::Topic,
    solver::{Allowance, Budget},
};

/// The part of the time in which par may be proven. The rest is for finding the mistakes.
const TIME_FOR_PAR: f64 = 0.75;

#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// The level
    file: PathBuf,
    /// The moves that were played, written with U, D, L and R
    route: String,
    /// Also print the route that makes par
    #[arg(long)]
    best_route: bool,
    #[command(flatten)]
    limit: TimeLimit,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    #[serde(flatten)]
    review: &'a Review,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_route: Option<&'a Route>,
}

pub fn run(args: &ReviewArgs) -> Result<Status, Failure> {
    let budget = args.limit.budget();
    let allowance = Allowance::new(&budget);
    let level = load::level(&args.file)?;
    let route = route::parse(&args.route)?;
    // An illegal route is refused before the long search for par.
    let mut session = route::play(level, &route, &allowance.share(8))?;
    let time = allowance.share(1).time.map(|time| time.mul_f64(TIME_FOR_PAR));
    session.consult(Topic::Par, &Budget { time, ..budget.clone() });
    session.consult(Topic::Review, &allowance.share(1));
    // Those searches may have proven that the heist ended earlier.
    session.check(&route).map_err(route::illegal)?;
    let review = session.review().expect("a review is always answered");

    let solvable = session.solvable();
    let best_route = session.par_route().filter(|_| args.best_route);
    if args.json {
        output::json(&ReviewJson { review, best_route })?;
    } else {
        let mut lines = summary(session.level(), review);
        if solvable == Some(false) {
            lines.push("The level is not solvable (`keyheist check` says why).".into());
        }
        lines.extend(mistakes(&review.mistakes));
        lines.extend(best_route.map(|route| format!("\nBest route: {route}")));
        output::line(lines.join("\n"))?;
    }
    Ok(Status::of_verdict(solvable))
}

fn summary(level: &Level, review: &Review) -> Vec<String> {
    let result = wording::result(review.loot, review.moves, level.board());
    let ending = if review.finished {
        route::shortfall(level, review.loot)
    } else {
        "; the route does not end at an exit".into()
    };
    let mut lines = vec![format!("{}: {result}{ending}", level.name())];
    let (proof, doubt) =
        if review.proven { ("proven", "") } else { ("best known", ", provisional") };
    if let Some((haul, par)) = review.best_haul.zip(review.par) {
        lines.push(format!("Par: {} ({proof})", wording::result(haul, par, level.board())));
    } else if !review.proven {
        lines.push("Par: undecided in the time given".into());
    }
    if let Some((score, stars)) = review.score.zip(review.stars) {
        lines.push(format!("Score: {score}, {stars} of 3 stars{doubt}"));
    }
    lines
}

fn mistakes(mistakes: &[Mistake]) -> Option<String> {
    let lines: String = mistakes.iter().map(|mistake| format!("\n{mistake}")).collect();
    (!lines.is_empty()).then_some(lines)
}
