//! Times the game in a real window. It needs a display, and reads `/proc`, so it is for Linux.
//!
//! A process can open only one event loop, so each scenario runs in a child of its own. Name
//! scenarios as arguments to run only those.

mod bare;
mod remote;
mod scenarios;

use std::{env, error::Error, process::Command};

const SCENARIOS: [(&str, fn()); 9] = [
    ("bare", bare::run),
    ("frames", || scenarios::frames("100 x 100", &scenarios::office(100, 200, 1))),
    ("huge", || scenarios::frames("512 x 512", &scenarios::office(512, 5242, 1))),
    ("documents", || scenarios::frames("512 x 512 documents", &scenarios::archive())),
    ("launch", scenarios::launch_and_idle),
    ("solver", scenarios::solver),
    ("changes", scenarios::level_changes),
    ("reload", scenarios::reload),
    ("editor", scenarios::editor),
];

fn main() -> Result<(), Box<dyn Error>> {
    let named: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted =
        SCENARIOS.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|it| it == name));
    for (name, scenario) in wanted {
        if named.len() == 1 {
            scenario();
        } else if !Command::new(env::current_exe()?).arg(name).status()?.success() {
            return Err(format!("the scenario {name} failed").into());
        }
    }
    Ok(())
}
