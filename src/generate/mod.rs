//! New levels from a seed.
//!
//! Draw a floor plan, furnish it with locks and loot, and keep it if the solver proves it a good
//! puzzle; otherwise draw again. All arithmetic is in integers and the solver always runs to a
//! proof, so a recipe gives the same level on every machine.
//!
//! ```
//! use keyheist::generate::{Difficulty, Recipe, generate};
//!
//! let recipe = Recipe::new(7, Difficulty::Easy);
//! assert_eq!(generate(&recipe).setup.map.width(), recipe.size.width());
//! ```

mod dice;
mod floor_plan;
mod furnish;
mod recipe;
mod story;
mod vet;

pub use recipe::{Difficulty, Recipe, Rule, Size, fresh_seed, today};

use crate::level::Draft;
use dice::Dice;
use floor_plan::FloorPlan;

/// A level whose par is proven, with all of its loot to be had.
pub fn generate(recipe: &Recipe) -> Draft {
    let mut dice = Dice::new(recipe.seed, recipe.difficulty as u64);
    let rules = recipe.rules_in_use(&mut dice);
    loop {
        let plan = FloorPlan::draw(recipe.size, rules.contains(&Rule::Street), &mut dice);
        if let Some(setup) = furnish::furnish(&plan, recipe.difficulty, &rules, &mut dice)
            && vet::is_good_puzzle(&setup, recipe.difficulty)
        {
            let (name, briefing) = story::tell(&rules, &mut dice);
            return Draft { name, briefing, ..Draft::new(setup) };
        }
    }
}
