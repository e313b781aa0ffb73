//! `keyheist import`: one level file for each case of a contest's input.

use std::{
    fs::{self, File},
    io::Seek,
    path::PathBuf,
};

use super::{
    Failure, Status,
    judge::{board_and_reach, malformed},
    output,
};
use crate::{
    disk,
    level::{
        Draft,
        contest::{Cases, Format},
        escaped,
        wording::counted,
    },
};

#[derive(Debug, clap::Args)]
pub struct ImportArgs {
    format: Format,
    /// The contest's input
    file: PathBuf,
    /// The folder for the levels, made if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace level files that are already there
    #[arg(long)]
    force: bool,
}

pub fn run(args: &ImportArgs) -> Result<Status, Failure> {
    let unreadable = |error| Failure::file("read", &args.file, error);
    let mut input = File::open(&args.file).map_err(unreadable)?;

    // A first pass, so that nothing is written unless all of it can be.
    let count = Cases::new(args.format, &input).try_fold(0, |count, case| case.map(|_| count + 1));
    let count: usize = count.map_err(|error| malformed(&args.file, error))?;
    let paths = (1..=count).map(|number| {
        let mut name = args.file.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:0digits$}.ron", digits = count.to_string().len()));
        args.out.join(name)
    });
    if !args.force
        && let Some(taken) = paths.clone().find(|path| path.symlink_metadata().is_ok())
    {
        let message = format!("{} is already there; pass --force to replace it", escaped(taken));
        return Err(Failure::unable(message));
    }

    input.rewind().map_err(|error| Failure::file("read a second time", &args.file, error))?;
    fs::create_dir_all(&args.out).map_err(|error| Failure::file("make", &args.out, error))?;
    for (path, case) in paths.zip(Cases::new(args.format, input)) {
        let mut draft = Draft::new(case.map_err(|error| malformed(&args.file, error))?);
        if args.format == Format::Boj9328 {
            let (board, reach) = board_and_reach(&draft.setup);
            draft.haul = Some(reach.loot()).filter(|&loot| loot < board.total_loot());
        }
        disk::write(&path, draft.to_ron().as_bytes())
            .map_err(|error| Failure::file("write", &path, error))?;
    }
    output::line(format!("Wrote {} to {}", counted(count, "level"), escaped(&args.out)))?;
    Ok(Status::Yes)
}
