//! Puts into words where the player and the best route parted: what each of them did.

use crate::{
    coach::{
        Stop,
        ahead::Ahead,
        deed::{deed, way},
        ploy::Ploy,
    },
    level::wording::counted,
    rules::{Cell, Crossing, Effect, Step, Tile},
};

pub struct Fork<'a> {
    pub best: Ahead<'a>,
    /// The costly moves.
    pub strayed: &'a [Step],
    /// All of the player's steps from the fork on.
    pub onward: &'a [Step],
    /// The first stop among them.
    pub stop: Option<Stop>,
    /// The best way to go on after the costly moves.
    pub recovery: &'a [Step],
    pub approach: Approach,
}

/// How much of the cost lay in the way taken to the player's next stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Approach {
    /// None of it.
    Direct,
    /// Some of it.
    Winding,
    /// All of it: the stop was a good one.
    Detour,
    /// The costly moves go on past the stop.
    Overrun,
}

impl Fork<'_> {
    /// `price` is "cost 4 moves" or "lost the way out".
    pub fn sentence(&self, price: &str) -> String {
        let (done, instead) = match (self.strayed, self.stop) {
            (&[step], _) if !step.reversible => self.misstep(step),
            _ if let Some(done) = self.misled_dog() => (done, None),
            (_, Some(stop)) => self.choice(stop),
            (_, None) => {
                let target = self.target().map(|target| self.best.name(target.cell));
                let done = target.map(|target| format!("Straying from the way to {target}"));
                (done.unwrap_or("Walking on".to_owned()), None)
            }
        };
        let own = if self.leg().len() > self.strayed.len() { self.leg() } else { self.strayed };
        let ploy = Ploy::first(&self.best).filter(|ploy| ploy.is_missed_by(own));
        match ploy.map(|ploy| ploy.as_told()).or(instead) {
            Some(instead) => format!("{done} {price}; {} {instead}", self.best.title),
            None => format!("{done} {price}"),
        }
    }

    /// One step that cannot be walked back.
    fn misstep(&self, step: Step) -> (String, Option<String>) {
        let done = deed(self.best.level.board(), self.best.names, self.best.state, step);
        if step.effect.is_none() && step.crossing != Some(Crossing::Turnstile) {
            let instead = self.best.steps.first().zip(self.target()).map(|(first, target)| {
                format!(
                    "steps {} on its way to {}",
                    way(first.direction),
                    self.best.name(target.cell)
                )
            });
            return (done, instead);
        }
        let when = if self.best_visits(step.to) { " too soon" } else { "" };
        (done + when, Some(self.instead_of(step.to, step.effect)))
    }

    /// The first of the costly moves on which a dog flipped a switch or cracked glass, if nothing
    /// was taken before it.
    fn misled_dog(&self) -> Option<String> {
        let plain = self.strayed.split(|step| step.effect.is_some()).next()?;
        let mut trots = self.best.level.board().trots_along(self.best.state.dogs(), plain);
        let trot = trots.find(|trot| trot.effect.is_some())?;
        Some(format!("Leading {} onto {}", self.best.dog(trot.dog), self.best.name(trot.to)))
    }

    fn target(&self) -> Option<Stop> {
        self.best.targets_after(0).next()
    }

    fn best_visits(&self, cell: Cell) -> bool {
        self.best.steps.iter().any(|step| step.to == cell)
    }

    fn is_street(&self, cell: Cell) -> bool {
        self.best.level.board().tile(cell) == Tile::Street
    }

    fn choice(&self, stop: Stop) -> (String, Option<String>) {
        let (board, name) = (self.best.level.board(), self.best.name(stop.cell));
        let same_target = self.target().filter(|target| {
            target.cell == stop.cell || self.is_street(target.cell) && self.is_street(stop.cell)
        });
        if same_target.is_some() || self.approach == Approach::Detour {
            let instead = same_target.map(|target| self.shorter_way(target));
            return (self.with_sequel(format!("A detour on the way to {name}")), instead);
        }
        if let Some(key) = self.skipped_key() {
            let done = format!("Skipping {}", self.best.name(key.cell));
            return (
                self.with_sequel(done),
                Some(format!("fetches that key{}", self.because(key))),
            );
        }
        let loot_left = self.best.stops.iter().any(|best| board.is_loot(best.cell));
        let done = match (stop.effect, self.best_visits(stop.cell)) {
            (None, _) if loot_left => "Heading out with loot still to take".into(),
            (None, _) => format!("Leaving by {name}"),
            (Some(Effect::SpentKey(_)), true) => format!("Opening {name} too soon"),
            (Some(Effect::SpentKey(_)), false)
            | (Some(Effect::CrackedGlass | Effect::FlippedSwitch), _) => {
                format!("Heading for {name}")
            }
            (Some(Effect::TookKey(_) | Effect::TookDocument), true) => {
                format!("Taking {name} too soon")
            }
            (Some(Effect::TookKey(_) | Effect::TookDocument), false) => {
                format!("Going out of the way for {name}")
            }
        };
        let winding = if self.approach == Approach::Winding { ", with a detour," } else { "" };
        (self.with_sequel(done) + winding, Some(self.instead_of(stop.cell, stop.effect)))
    }

    fn with_sequel(&self, done: String) -> String {
        if self.approach == Approach::Overrun { done + ", and what followed," } else { done }
    }

    /// A key that the best route uses, and that the fork gave up: either it is no longer worth
    /// fetching, or it was the next target and the player never came back for it.
    fn skipped_key(&self) -> Option<Stop> {
        self.best.targets_after(0).enumerate().find_map(|(index, stop)| {
            let Some(Effect::TookKey(_)) = stop.effect else { return None };
            let lack = |steps: &[Step]| steps.iter().all(|step| step.effect != stop.effect);
            let dropped = [self.strayed, self.leg(), self.recovery].into_iter().all(lack);
            (dropped || index == 0 && lack(self.onward)).then_some(stop)
        })
    }

    /// The player's steps as far as their next stop.
    fn leg(&self) -> &[Step] {
        let mut legs = self.onward.split_inclusive(|step| step.effect.is_some_and(Effect::is_stop));
        legs.next().unwrap_or_default()
    }

    /// How the best route gets to the player's own target.
    fn shorter_way(&self, target: Stop) -> String {
        let is_landmark = |step: &&Step| match step.crossing {
            Some(_) => self.leg().iter().all(|own| own.to != step.to),
            None => self.is_street(step.to) && !self.leg().iter().any(|own| self.is_street(own.to)),
        };
        match self.best.steps[..target.moves as usize - 1].iter().find(is_landmark) {
            Some(step) => format!("goes by way of {}", self.best.name(step.to)),
            None => format!("gets there in {}", counted(target.moves, "move")),
        }
    }

    /// What the best route does in place of going to `chosen`, which had this effect.
    fn instead_of(&self, chosen: Cell, effect: Option<Effect>) -> String {
        let Some(target) = self.target() else { return "ends here".to_owned() };
        let later = self.best_visits(chosen);
        let twin = self.best.targets_after(0).find(|stop| stop.effect == effect && !later);
        let name = self.best.name(target.cell);
        match (effect, twin) {
            (Some(Effect::SpentKey(_)), Some(twin)) => {
                format!("spends the key on {}{}", self.best.name(twin.cell), self.because(twin))
            }
            (Some(Effect::TookKey(_)), Some(twin)) => {
                format!("takes {} instead", self.best.name(twin.cell))
            }
            _ if target.effect.is_none() => format!("makes for {name}"),
            _ if self.best.level.board().tile(chosen).is_exit() => format!("goes on to {name}"),
            _ if self.is_last_loot(chosen) => format!("saves it for last and goes first to {name}"),
            _ if later => format!("goes first to {name}{}", self.because(target)),
            (None, _) => format!("avoids it and goes to {name}"),
            (Some(_), _) => format!("does without it and goes to {name}"),
        }
    }

    /// Whether the best route takes this loot after some other, and none after it.
    fn is_last_loot(&self, cell: Cell) -> bool {
        let board = self.best.level.board();
        let mut loot = self.best.stops.iter().filter(|stop| board.is_loot(stop.cell));
        loot.next_back().is_some_and(|last| last.cell == cell) && loot.next().is_some()
    }

    fn because(&self, stop: Stop) -> String {
        self.best.merit(stop).map(|merit| format!(", which {merit}")).unwrap_or_default()
    }
}
