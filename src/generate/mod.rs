//! New levels from a seed.
//!
//! Draw a floor plan, furnish it with locks and loot, install any security, and keep it if the
//! solver proves it a good puzzle; otherwise draw again. An `expert` level is searched for instead.
//! All arithmetic is in integers and the solver always runs to a proof, so a recipe gives the same
//! level on every machine.
//!
//! ```
//! use keyheist::generate::{Difficulty, Recipe, generate};
//!
//! let recipe = Recipe::new(7, Difficulty::Easy);
//! assert_eq!(generate(&recipe).setup.map.width(), recipe.size.width());
//! ```

mod expert;
mod floor_plan;
mod furnish;
mod recipe;
mod security;
mod story;
mod suite;
mod vet;
mod workshop;

pub use recipe::{Difficulty, Recipe, Rule, Size, fresh_seed, today};

use crate::{dice::Dice, level::Draft, rules::Setup};
use floor_plan::FloorPlan;

/// Some rules cannot make a level hard to finish, or only seldom. With a dog, all can.
const MOST_SEARCHES_WITHOUT_DOGS: usize = 5;

/// A level whose par is proven, with all of its loot to be had.
///
/// # Panics
/// If the recipe fails its [check](Recipe::check).
pub fn generate(recipe: &Recipe) -> Draft {
    recipe.check().expect("the recipe can be followed");
    let mut dice = Dice::new(recipe.seed, recipe.difficulty as u64);
    let (setup, rules) = match recipe.difficulty.naive_margin() {
        Some(naive_margin) => drawn(recipe, naive_margin, &mut dice),
        None => searched(recipe, &mut dice),
    };
    let (name, briefing) = story::tell(&rules, &mut dice);
    Draft { name, briefing, ..Draft::new(setup) }
}

fn drawn(recipe: &Recipe, naive_margin: u32, dice: &mut Dice) -> (Setup, Vec<Rule>) {
    let rules = recipe.rules_in_use(dice);
    loop {
        let plan = FloorPlan::draw(recipe.size, rules.contains(&Rule::Street), dice);
        if let Some(setup) = furnish::furnish(&plan, recipe.difficulty, &rules, dice)
            && vet::is_good_puzzle(&setup, naive_margin)
            && let Some(setup) = security::install(setup, &plan, &rules, naive_margin, dice)
        {
            return (setup, rules);
        }
    }
}

/// Rules that the seed picks are picked afresh for each search, so no unlucky pick holds it up.
fn searched(recipe: &Recipe, dice: &mut Dice) -> (Setup, Vec<Rule>) {
    let mut failures = 0;
    loop {
        let mut rules = recipe.rules_in_use(dice);
        if failures >= MOST_SEARCHES_WITHOUT_DOGS && !rules.contains(&Rule::Dogs) {
            rules.push(Rule::Dogs);
        }
        match expert::search(recipe.size, &rules, dice) {
            Some(setup) => return (setup, rules),
            None => failures += 1,
        }
    }
}
