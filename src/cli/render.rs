//! `keyheist render`: a picture of a level.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{Failure, Status, load, status::aside, time_limit::TimeLimit};
use crate::{
    disk,
    level::{Level, escaped},
    picture::{Ink, Picture, Placed, stops, tracks, trail},
    solver::{self, Budget},
};

const TILE_SIDE: u32 = 64;
/// Larger levels get smaller tiles, to stay within this many pixels each way.
const LARGEST: (u32, u32) = (4200, 4200);

#[derive(Debug, clap::Args)]
pub struct RenderArgs {
    /// The level
    file: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Draw the best route, with its stops numbered and the dogs' tracks
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &RenderArgs) -> Result<Status, Failure> {
    let level = load::level(&args.file)?;
    let unwritable = |error| Failure::file("write", &args.output, error);
    require_png(args).map_err(unwritable)?;
    let (marks, status) =
        if args.route { route(&level, &args.limit.budget()) } else { (Vec::new(), Status::Yes) };
    let side = Picture::tile_side_within(&level, LARGEST).min(TILE_SIDE);
    let png = Picture::new(side).draw(&level, marks).to_png();
    png.and_then(|png| disk::write(&args.output, &png)).map_err(unwritable)?;
    Ok(status)
}

/// A slip of the hand must not turn a level, or anything else that is no picture, into one.
fn require_png(args: &RenderArgs) -> io::Result<()> {
    let is_png = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
    let destination = disk::destination(&args.output)?;
    let objection = if !is_png(&args.output) {
        "a picture's name must end in .png".into()
    } else if !is_png(&destination) {
        format!("it is a link to {}, whose name does not end in .png", escaped(destination))
    } else if destination.exists()
        && destination.canonicalize().ok() == args.file.canonicalize().ok()
    {
        "it is the level itself".into()
    } else {
        return Ok(());
    };
    Err(io::Error::other(objection))
}

/// The marks of the best route that was found. Its status is that of `solve`.
fn route(level: &Level, budget: &Budget) -> (Vec<Placed>, Status) {
    let board = level.board();
    let solution = solver::solve(board, &board.start_state(), budget);
    let solvable = solution.haul().reaches(level.quota());
    let caveat = match (solvable, &solution.plan) {
        (_, None) => Some("no way out was found, so the picture has no route"),
        (Some(false), _) => Some("the level is unsolvable; the route takes what it can"),
        _ => {
            (!solution.proven()).then_some("the route is the best known, but is not proven optimal")
        }
    };
    if let Some(caveat) = caveat {
        aside(&format!("note: {caveat}\n"));
    }
    let route = solution.plan.map(|plan| plan.route).unwrap_or_default();
    let steps = board.steps_of(&board.start_state(), &route);
    let marks = tracks(board, board.dogs(), &steps)
        .chain(trail(board, &steps, Ink::Advice))
        .chain(stops(board, &steps, Ink::Advice));
    (marks.collect(), Status::of_verdict(solvable))
}
