//! `keyheist solve`: the best haul, par and a route.

use std::{
    path::PathBuf,
    process,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Failure, Status, load, output, route, time_limit::TimeLimit};
use crate::{
    coach,
    level::{
        Level,
        wording::{self, counted},
    },
    rules::{Board, Route, State, Step},
    session::Session,
    solver::{Allowance, Budget, Cancel, Plan, Solution},
};

#[derive(Debug, clap::Args)]
pub struct SolveArgs {
    /// The level
    file: PathBuf,
    /// Solve from where these moves lead, written with U, D, L and R
    #[arg(long, value_name = "ROUTE")]
    after: Option<String>,
    #[command(flatten)]
    limit: TimeLimit,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SolveJson<'a> {
    solvable: Option<bool>,
    loot: Option<u32>,
    total_loot: u32,
    haul_proven: bool,
    moves: Option<u32>,
    proven: bool,
    lower_bound: u32,
    route: Option<&'a Route>,
    seconds: f64,
}

pub fn run(args: &SolveArgs) -> Result<Status, Failure> {
    let budget = args.limit.budget();
    stop_on_ctrl_c(budget.cancel.clone());

    let (began, allowance) = (Instant::now(), Allowance::new(&budget));
    let level = load::level(&args.file)?;
    let after = route::parse(args.after.as_deref().unwrap_or_default())?;
    let session = route::play(level.clone(), &after, &allowance.share(2))?;
    let solution = search(&session, &allowance.share(1));
    let seconds = began.elapsed().as_secs_f64();

    let solvable = solution.haul().reaches(level.quota());
    if args.json {
        let plan = solution.plan.as_ref();
        output::json(&SolveJson {
            solvable,
            loot: plan.map(|plan| plan.loot),
            total_loot: level.board().total_loot(),
            haul_proven: solution.haul().proven(),
            moves: plan.map(Plan::moves),
            proven: solution.proven(),
            lower_bound: solution.lower_bound,
            route: plan.map(|plan| &plan.route),
            seconds,
        })?;
    } else {
        output::line(describe(&level, session.heist().state(), &solution).join("\n"))?;
    }
    Ok(Status::of_verdict(solvable))
}

/// The first Ctrl+C ends the search, which prints what it has. A second ends the program.
fn stop_on_ctrl_c(cancel: Cancel) {
    /// What a shell reports for any tool that Ctrl+C has stopped.
    const INTERRUPTED: i32 = 130;
    let handler = move || {
        if cancel.is_cancelled() {
            process::exit(INTERRUPTED);
        }
        cancel.cancel();
    };
    // Without a handler Ctrl+C still ends the program, so a failure here is no reason to stop.
    ctrlc::set_handler(handler).ok();
}

/// Solves, with a line of progress if standard error is a terminal.
fn search(session: &Session, budget: &Budget) -> Solution {
    let line = ProgressBar::new_spinner().with_message("looking for a route");
    if line.is_hidden() {
        return session.solve(budget, &mut |_| {});
    }
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    line.set_style(style.expect("the template is valid"));
    line.enable_steady_tick(Duration::from_millis(100));
    let level = session.level();
    let solution = session.solve(budget, &mut |best| {
        if let Some(plan) = &best.plan {
            let (loot, bound) = (wording::loot(plan.loot, level.board().goal()), best.lower_bound);
            let moves = counted(plan.moves(), "move");
            line.set_message(format!("{loot} in {moves}, at least {bound}; Ctrl+C stops here"));
        }
    });
    line.finish_and_clear();
    solution
}

fn describe(level: &Level, state: &State, solution: &Solution) -> Vec<String> {
    let board = level.board();
    let from_start = *state == board.start_state();
    let verdict = match solution.haul().reaches(level.quota()) {
        Some(true) => "solvable",
        Some(false) if from_start => "not solvable (`keyheist check` says why)",
        Some(false) => "not solvable from here",
        None => "undecided in the time given",
    };
    let mut lines = vec![format!("{}: {verdict}", level.name())];
    let Some(plan) = &solution.plan else {
        lines.push(
            if solution.proven() { "No route can leave." } else { "No route was found." }.into(),
        );
        return lines;
    };

    if board.total_loot() > 0 {
        let haul = wording::haul(plan.loot, board, solution.haul().proven());
        lines.push(format!("Best haul: {haul}{}", route::shortfall(level, plan.loot)));
    }
    let proof = match solution.proven() {
        true => "proven".into(),
        false if solution.haul().proven() => {
            format!("best known; at least {}", solution.lower_bound)
        }
        false => "best known".into(),
    };
    let label = if from_start { "Par" } else { "Still to go" };
    lines.push(format!("{label}: {} ({proof})", counted(plan.moves(), "move")));
    if !plan.route.is_empty() {
        lines.extend(stop_table(board, &board.steps_of(state, &plan.route)));
        lines.push(format!("\nRoute: {}", plan.route));
    }
    lines
}

fn stop_table(board: &Board, steps: &[Step]) -> Vec<String> {
    let mut lines = vec!["\n  Move   Walk   Row  Column  Stop".into()];
    let mut previous = 0;
    for stop in coach::stops(board, steps) {
        let (pos, walk) = (board.pos(stop.cell), stop.moves - previous);
        let (moves, row, column, name) =
            (stop.moves, pos.y + 1, pos.x + 1, wording::tile(board.tile(stop.cell)));
        lines.push(format!("{moves:>6} {walk:>6} {row:>5} {column:>7}  {name}"));
        previous = moves;
    }
    lines
}
