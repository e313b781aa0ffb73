//! A finished heist in words.

use super::Session;
use crate::{
    level::wording::{self, counted},
    store::{PersonalBest, Store},
};

impl Session {
    pub fn headline(&self) -> &'static str {
        let score = self.score();
        match (self.is_completed(), score.stars) {
            (false, _) if self.solvable() == Some(false) => "This job cannot be done",
            (false, _) if self.setback.is_some() => "The job fell through",
            (false, _) => "You left too soon",
            (true, 3) if !score.provisional => "Perfect heist",
            (true, 2 | 3) => "Clean getaway",
            (true, _) => "You got away",
        }
    }

    /// What the next star takes, and what else there is to say about the result.
    pub fn remarks(&self, store: &Store) -> Vec<String> {
        let provisional = "Par is not proven, so the score is provisional.";
        let provisional = self.score().provisional.then(|| provisional.into());
        let aided = self.is_aided().then(|| "Reached with hints.".into());
        [Some(self.next_star()), provisional, aided, self.record(store)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The result beside par.
    pub fn summary(&self) -> String {
        let moves = counted(self.moves(), "move");
        let Some(par) = self.par() else { return format!("You took {moves}.") };
        let name = if par.proven { "Par" } else { "The best known" };
        if self.loot() >= par.loot {
            return format!("You took {moves}. {name} is {}.", par.moves);
        }
        let (loot, best) = (self.loot(), self.loot_in_words(par.loot));
        format!("You left with {loot} of {best}, after {moves}. {name} is {} with all.", par.moves)
    }

    fn next_star(&self) -> String {
        let Some(par) = self.par().filter(|_| self.is_completed()) else {
            return format!("This job needs {}.", self.loot_in_words(self.level().quota()));
        };
        match self.score().stars {
            0 => format!("A star takes {}.", self.loot_in_words(par.loot)),
            1 => format!("Two stars take {} or fewer.", counted(par.two_star_moves(), "move")),
            2 if par.proven => format!("{} over par.", counted(self.moves() - par.moves, "move")),
            2 => format!("{} over the best known.", counted(self.moves() - par.moves, "move")),
            _ if par.proven => "No route is shorter.".into(),
            _ => "No better route is known.".into(),
        }
    }

    /// The player's best on this level, if this was not it or had hints.
    fn record(&self, store: &Store) -> Option<String> {
        let (standing, route) = (store.standing(self.id()?, self.level()), self.heist.route());
        let is_other =
            |best: &PersonalBest| best.route != route && best.loot >= self.level().quota();
        let best = standing.unaided.filter(is_other).or(standing.best.filter(is_other))?;
        let whose = if best.hints { "Your best, with hints" } else { "Your best without hints" };
        let result = wording::result(best.loot, best.moves(), self.level().board());
        Some(format!("{whose}: {result}."))
    }

    fn loot_in_words(&self, count: u32) -> String {
        wording::loot(count, self.level().board().goal())
    }
}
