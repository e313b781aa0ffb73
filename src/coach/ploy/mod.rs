//! What a route does about the security before its next target, where that is not simply to walk
//! there. `leg` finds it, and this puts it into words.

mod leg;

use super::{Stop, ahead::Ahead};
use crate::rules::{Cell, Effect, Step, Tile};

pub struct Ploy<'a> {
    ahead: &'a Ahead<'a>,
    target: Stop,
    /// The moves that it takes.
    pub moves: usize,
    kind: PloyKind,
}

#[derive(Clone, Copy)]
enum PloyKind {
    /// A dog is led onto a switch or glass.
    Trip {
        dog: usize,
        onto: Cell,
    },
    /// A dog is led to where something holds it.
    Lure {
        dog: usize,
        trap: Trap,
    },
    /// The short way is a dog's.
    Dodge {
        dog: usize,
    },
    LeaveKey {
        key: Cell,
        harm: Harm,
    },
    /// Glass or a switch is walked round.
    Spare(Cell),
}

#[derive(Clone, Copy)]
enum Trap {
    Behind(Cell),
    BehindDog(usize),
    /// A turnstile that it stands in.
    Inside(Cell),
}

#[derive(Clone, Copy)]
enum Harm {
    ArmsDetector(Cell),
    FreesDog(usize),
}

impl Ploy<'_> {
    /// "Leave key a for now: the detector is ahead".
    pub fn as_advice(&self) -> String {
        let ((order, _), rest) = self.words();
        match self.reason() {
            Some(reason) => format!("{order} {rest}: {reason}"),
            None => format!("{order} {rest}"),
        }
    }

    /// "leaves key a for now".
    pub fn as_told(&self) -> String {
        let ((_, told), rest) = self.words();
        format!("{told} {rest}")
    }

    /// Whether it is what sets the route apart from these steps, made from the same position.
    pub fn is_missed_by(&self, steps: &[Step]) -> bool {
        let mut trots = self.ahead.level.board().trots_along(self.ahead.state.dogs(), steps);
        match self.kind {
            PloyKind::Trip { onto, .. } => trots.all(|trot| trot.to != onto),
            PloyKind::Lure { .. } | PloyKind::Dodge { .. } => true,
            PloyKind::LeaveKey { key: cell, .. } | PloyKind::Spare(cell) => {
                steps.iter().any(|step| step.to == cell)
            }
        }
    }

    /// The verb, as an order and as said of a route, and what follows it.
    fn words(&self) -> ((&'static str, &'static str), String) {
        let (ahead, lead, keep) = (self.ahead, ("Lead", "leads"), ("Keep", "keeps"));
        match self.kind {
            PloyKind::Trip { dog, onto } => {
                (lead, format!("{} onto {}", ahead.dog(dog), ahead.name(onto)))
            }
            PloyKind::Lure { dog, trap } => {
                (lead, format!("{} {} first", ahead.dog(dog), self.place(trap)))
            }
            PloyKind::Dodge { dog } => {
                (keep, format!("clear of {} {}", ahead.dog(dog), self.way()))
            }
            PloyKind::LeaveKey { key, .. } => {
                let when = if self.comes_to(key) { "for now" } else { "alone" };
                (("Leave", "leaves"), format!("{} {when}", ahead.name(key)))
            }
            PloyKind::Spare(cell) if self.is_saved_glass(cell) => {
                (("Save", "saves"), format!("{} for later", ahead.name(cell)))
            }
            PloyKind::Spare(cell) => (keep, format!("off {} {}", ahead.name(cell), self.way())),
        }
    }

    fn reason(&self) -> Option<String> {
        let (ahead, board) = (self.ahead, self.ahead.level.board());
        Some(match self.kind {
            PloyKind::Trip { onto, .. } if board.tile(onto) == Tile::Glass => {
                "no dog can cross it afterwards".into()
            }
            PloyKind::Trip { .. } => format!("that {}", ahead.gain_by_flip(self.moves)?),
            PloyKind::Lure { .. }
                if self.target.effect == Some(Effect::FlippedSwitch)
                    && let Some(merit) = ahead.merit(self.target) =>
            {
                format!("then {} {merit}", ahead.name(self.target.cell))
            }
            PloyKind::Lure { .. } => {
                format!("that clears the way to {}", ahead.name(self.target.cell))
            }
            PloyKind::Dodge { .. } => "it would catch you on the short way".into(),
            PloyKind::LeaveKey { harm: Harm::ArmsDetector(detector), .. } => {
                format!("{} is ahead", ahead.name(detector))
            }
            PloyKind::LeaveKey { harm: Harm::FreesDog(dog), .. } => {
                format!("its door holds {}", ahead.dog(dog))
            }
            PloyKind::Spare(cell) if self.is_saved_glass(cell) => "it bears only one step".into(),
            PloyKind::Spare(cell) if board.tile(cell) == Tile::Glass => return None,
            PloyKind::Spare(_) if self.target.effect == Some(Effect::FlippedSwitch) => {
                "two flips would cancel out".into()
            }
            PloyKind::Spare(_) => "the shutters are right as they stand".into(),
        })
    }

    fn place(&self, trap: Trap) -> String {
        let (ahead, board) = (self.ahead, self.ahead.level.board());
        match trap {
            Trap::Behind(cell) if board.tile(cell).is_exit() => "aside".into(),
            Trap::Behind(cell) if board.tile(cell) == Tile::Wall => {
                format!("behind {}", ahead.names.placed(Tile::Wall, cell))
            }
            Trap::Behind(cell) => format!("behind {}", ahead.name(cell)),
            Trap::BehindDog(dog) => format!("behind {}", ahead.dog(dog)),
            Trap::Inside(cell) => format!("into {}", ahead.name(cell)),
        }
    }

    fn way(&self) -> String {
        format!("on the way to {}", self.ahead.name(self.target.cell))
    }

    fn comes_to(&self, cell: Cell) -> bool {
        self.ahead.steps.iter().any(|step| step.to == cell)
    }

    fn is_saved_glass(&self, cell: Cell) -> bool {
        self.ahead.level.board().tile(cell) == Tile::Glass && self.comes_to(cell)
    }
}
