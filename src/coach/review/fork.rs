//! Puts into words where the player and the best route parted: what each of them did.

use crate::{
    coach::{Stop, StopKind, ahead::Ahead},
    level::wording::counted,
    rules::{Cell, Effect, Step, Tile},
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
    pub way: Way,
    /// Where the best route went at the previous fork. The reason for that is not given twice.
    pub explained: Option<Cell>,
}

/// How much of the cost lay in the way taken to the player's next stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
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
            (&[step], _) if !step.reversible => self.commitment(step),
            (_, Some(stop)) => self.choice(stop),
            (_, None) => {
                let target = self.target().map(|target| self.best.name(target.cell));
                let done = target.map(|target| format!("Straying from the way to {target}"));
                (done.unwrap_or("Walking on".to_owned()), None)
            }
        };
        match instead {
            Some(instead) => format!("{done} {price}; {} {instead}", self.best.title),
            None => format!("{done} {price}"),
        }
    }

    fn target(&self) -> Option<Stop> {
        self.best.targets_after(0).next()
    }

    fn best_visits(&self, cell: Cell) -> bool {
        self.best.steps.iter().any(|step| step.to == cell)
    }

    /// A single step that cannot be walked back.
    fn commitment(&self, step: Step) -> (String, Option<String>) {
        let name = self.best.name(step.to);
        let done = match step.effect {
            Some(Effect::SpentKey(letter)) => format!("Spending key {} on {name}", letter.key()),
            _ => format!("Going through {name}"),
        };
        let done = if self.best_visits(step.to) { format!("{done} too soon") } else { done };
        (done, Some(self.instead_of(step.to)))
    }

    fn choice(&self, stop: Stop) -> (String, Option<String>) {
        let (board, name) = (self.best.level.board(), self.best.name(stop.cell));
        let is_target = self.target().is_some_and(|target| {
            target.cell == stop.cell
                || [target.cell, stop.cell].map(|cell| board.tile(cell)) == [Tile::Street; 2]
        });
        let (done, instead) = if is_target || self.way == Way::Detour {
            let way = self.target().filter(|_| is_target).map(|target| self.shorter_way(target));
            (format!("A detour on the way to {name}"), way)
        } else if let Some(key) = self.skipped_key() {
            let done = format!("Heading for {name} without {}", self.best.name(key.cell));
            (done, Some(format!("fetches that key{}", self.because(key))))
        } else {
            let loot_left = self.best.stops.iter().any(|best| board.is_loot(best.cell));
            let done = match (stop.kind, self.best_visits(stop.cell)) {
                (StopKind::Exit, _) if loot_left => "Heading out with loot still to take".into(),
                (StopKind::Exit, _) => format!("Leaving by {name}"),
                (StopKind::SpentKey(_), true) => format!("Opening {name} too soon"),
                (StopKind::SpentKey(_), false) => format!("Heading for {name}"),
                (_, true) => format!("Taking {name} too soon"),
                (_, false) => format!("Going out of the way for {name}"),
            };
            (done, Some(self.instead_of(stop.cell)))
        };
        match self.way {
            Way::Overrun => (format!("{done}, and what followed,"), instead),
            Way::Winding if !is_target => (format!("{done}, with a detour,"), instead),
            _ => (done, instead),
        }
    }

    /// A key that the best route uses, and that the fork gave up: either it is no longer worth
    /// fetching, or it was the next target and the player never came back for it.
    fn skipped_key(&self) -> Option<Stop> {
        self.best.targets_after(0).enumerate().find_map(|(index, stop)| {
            let StopKind::Key(letter) = stop.kind else { return None };
            let lack = |steps: &[Step]| {
                steps.iter().all(|step| step.effect != Some(Effect::TookKey(letter)))
            };
            let dropped = [self.strayed, self.leg(), self.recovery].into_iter().all(lack);
            (dropped || index == 0 && lack(self.onward)).then_some(stop)
        })
    }

    /// The player's steps as far as their next stop.
    fn leg(&self) -> &[Step] {
        let mut legs = self.onward.split_inclusive(|step| step.effect.is_some());
        legs.next().unwrap_or_default()
    }

    /// How the best route gets to the player's own target.
    fn shorter_way(&self, target: Stop) -> String {
        let board = self.best.level.board();
        let on_street = |step: &Step| board.tile(step.to) == Tile::Street;
        let mut path = self.best.steps[..target.moves as usize - 1].iter();
        let landmark = path.find(|step| match board.tile(step.to) {
            Tile::Street => !self.leg().iter().any(on_street),
            Tile::Door(_) | Tile::Turnstile(_) => self.leg().iter().all(|own| own.to != step.to),
            _ => false,
        });
        match landmark {
            Some(step) => format!("goes by way of {}", self.best.name(step.to)),
            None => format!("gets there in {}", counted(target.moves, "move")),
        }
    }

    /// What the best route does in place of going to `chosen`.
    fn instead_of(&self, chosen: Cell) -> String {
        let Some(target) = self.target() else { return "ends here".to_owned() };
        let (board, later) = (self.best.level.board(), self.best_visits(chosen));
        let tile = board.tile(chosen);
        let twin = self.best.targets_after(0).find(|stop| board.tile(stop.cell) == tile);
        let name = self.best.name(target.cell);
        match (tile, twin) {
            (Tile::Door(_), Some(twin)) if !later => {
                format!("spends the key on {}{}", self.best.name(twin.cell), self.because(twin))
            }
            (Tile::Key(_), Some(twin)) if !later => {
                format!("takes {} instead", self.best.name(twin.cell))
            }
            _ if target.kind == StopKind::Exit => format!("makes for {name}"),
            (Tile::Exit | Tile::Street, _) => format!("goes on to {name}"),
            _ if self.is_last_loot(chosen) => format!("saves it for last and goes first to {name}"),
            _ if later => format!("goes first to {name}{}", self.because(target)),
            (Tile::Turnstile(_), _) => format!("avoids it and goes to {name}"),
            _ => format!("does without it and goes to {name}"),
        }
    }

    /// Whether the best route takes this loot after some other, and none after it.
    fn is_last_loot(&self, cell: Cell) -> bool {
        let board = self.best.level.board();
        let mut loot = self.best.stops.iter().filter(|stop| board.is_loot(stop.cell));
        loot.next_back().is_some_and(|last| last.cell == cell) && loot.next().is_some()
    }

    fn because(&self, stop: Stop) -> String {
        if self.explained == Some(stop.cell) {
            return String::new();
        }
        self.best.merit(stop).map(|merit| format!(", which {merit}")).unwrap_or_default()
    }
}
