//! `keyheist generate`: a new level on standard output.

use super::{Failure, Status, output};
use crate::generate::{Difficulty, Recipe, Rule, Size, fresh_seed, generate, today};

#[derive(Debug, clap::Args)]
pub struct GenerateArgs {
    /// The same seed and options give the same level on every machine [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use today's seed, as the daily heist does
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// How large the level is, and how badly a naive player must do; `expert` is small and hard to
    /// finish
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    difficulty: Difficulty,
    /// The map's size, from 15x9 to 60x40, or to 25x15 with security; not for `expert` [default: by
    /// difficulty]
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    size: Option<Size>,
    /// The rules to use, separated by commas [default: picked by the seed]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    rules: Vec<Rule>,
}

pub fn run(args: &GenerateArgs) -> Result<Status, Failure> {
    let daily = args.daily.then(|| Recipe::daily(today()).seed);
    let usual = Recipe::new(args.seed.or(daily).unwrap_or_else(fresh_seed), args.difficulty);
    let recipe =
        Recipe { size: args.size.unwrap_or(usual.size), rules: args.rules.clone(), ..usual };
    recipe.check().map_err(Failure::unable)?;
    output::raw(format!("// {}\n{}", command(&recipe), generate(&recipe).to_ron()).as_bytes())?;
    Ok(Status::Yes)
}

/// The command that makes this level again.
fn command(Recipe { seed, difficulty, size, rules }: &Recipe) -> String {
    let mut command = format!("keyheist generate --seed {seed} --difficulty {difficulty}");
    if *difficulty != Difficulty::Expert {
        command += &format!(" --size {size}");
    }
    let names: Vec<_> = rules.iter().map(|rule| rule.name()).collect();
    if names.is_empty() { command } else { format!("{command} --rules {}", names.join(",")) }
}
