//! What a route does about the security before its next target, where that is not simply to walk
//! there: it leads a dog somewhere, leaves a key, or keeps off glass or a switch.

use super::{Stop, ahead::Ahead};
use crate::rules::{Blocked, Cell, Crossing, Effect, State, Step, Tile, Walks};

pub struct Ploy {
    /// The moves that it takes.
    pub moves: usize,
    /// As an order, and as said of a route.
    verb: [&'static str; 2],
    rest: String,
    reason: Option<String>,
}

const LEAD: [&str; 2] = ["Lead", "leads"];
const LEAVE: [&str; 2] = ["Leave", "leaves"];
const KEEP: [&str; 2] = ["Keep", "keeps"];
const SAVE: [&str; 2] = ["Save", "saves"];

impl Ploy {
    pub fn first(ahead: &Ahead) -> Option<Self> {
        let target =
            ahead.targets_after(0).next().filter(|_| ahead.level.board().has_security())?;
        let plain = plain_walk(ahead, ahead.state, target.cell);
        let leg = Leg { ahead, target, steps: &ahead.steps[..target.moves as usize], plain };
        leg.use_of_a_dog().or_else(|| leg.key_to_leave()).or_else(|| leg.way_round())
    }

    /// "Leave key a for now: the detector is ahead".
    pub fn as_advice(&self) -> String {
        let reason = self.reason.as_ref().map(|reason| format!(": {reason}"));
        format!("{} {}{}", self.verb[0], self.rest, reason.unwrap_or_default())
    }

    /// "leaves key a for now".
    pub fn as_told(&self) -> String {
        format!("{} {}", self.verb[1], self.rest)
    }
}

/// The shortest walk if there were no dogs, and all else stayed as it stands.
fn plain_walk(ahead: &Ahead, state: &State, target: Cell) -> Option<Vec<Step>> {
    let board = ahead.level.board();
    let still =
        board.without_security(|cell| cell != state.at() && board.enter(state, cell).is_err());
    Some(Walks::nearest(&still, &state.without_dogs(), |cell| cell == target)?.steps)
}

/// The route as far as its next target.
struct Leg<'a> {
    ahead: &'a Ahead<'a>,
    target: Stop,
    steps: &'a [Step],
    plain: Option<Vec<Step>>,
}

impl Leg<'_> {
    /// A dog flips a switch or cracks glass, and the route gains by it.
    fn use_of_a_dog(&self) -> Option<Ploy> {
        let (ahead, board, mut replay) =
            (self.ahead, self.ahead.level.board(), self.ahead.replay());
        (1..).zip(self.steps).find_map(|(moves, step)| {
            let before = replay.after(moves - 1);
            let (was_flipped, mut trots) =
                (before.is_flipped(), board.trots(before.dogs(), step.chase));
            let flips = replay.after(moves).is_flipped()
                ^ was_flipped
                ^ (step.effect == Some(Effect::FlippedSwitch));
            let (trot, reason) = trots.find_map(|trot| match trot.effect? {
                Effect::FlippedSwitch if flips => {
                    Some((trot, format!("that {}", ahead.gain_by_flip(moves)?)))
                }
                Effect::CrackedGlass => {
                    ahead.first_hold(moves, |_, holder| holder == trot.to)?;
                    Some((trot, "no dog can cross it afterwards".to_owned()))
                }
                _ => None,
            })?;
            let rest = format!("{} onto {}", ahead.dog(trot.dog), ahead.name(trot.to));
            Some(Ploy { moves, verb: LEAD, rest, reason: Some(reason) })
        })
    }

    /// A key that is no further than the target, and that would do harm if it were taken now.
    fn key_to_leave(&self) -> Option<Ploy> {
        let (ahead, board) = (self.ahead, self.ahead.level.board());
        let taken_after = |key| ahead.steps.iter().position(|step| step.to == key);
        let is_tempting = |cell| {
            matches!(board.enter(ahead.state, cell), Ok(Some(Effect::TookKey(letter))) if board.key_can_hurt(letter))
                && taken_after(cell).is_none_or(|moves| moves >= self.steps.len())
        };
        let walk = Walks::nearest(board, &ahead.state.without_dogs(), is_tempting)?.steps;
        let key = walk.last().filter(|_| walk.len() <= self.steps.len())?.to;
        let until = taken_after(key).unwrap_or(ahead.steps.len());
        let is_detector = |step: &&Step| step.crossing == Some(Crossing::Detector);
        let reason = match ahead.steps[..until].iter().find(is_detector) {
            Some(detector) => format!("{} is ahead", ahead.name(detector.to)),
            None => {
                let door = Tile::Door(board.tile(key).letter()?);
                let hold = ahead.first_hold(0, |_, holder| board.tile(holder) == door)?;
                (hold.moves <= until).then(|| format!("its door holds {}", ahead.dog(hold.dog)))?
            }
        };
        let when = if until < ahead.steps.len() { "for now" } else { "alone" };
        Some(self.on_the_way(LEAVE, format!("{} {when}", ahead.name(key)), Some(reason)))
    }

    /// Why the leg is longer than the plain walk.
    fn way_round(&self) -> Option<Ploy> {
        if self.is_straight_from(0, &self.plain) {
            return None;
        }
        let (ahead, mut state) = (self.ahead, self.ahead.state.clone());
        let mut snag = None;
        for plain in self.plain.iter().flatten() {
            let dog = match ahead.level.board().step(&mut state, plain.direction) {
                Err(Blocked::Caught { dog, .. }) => dog,
                Err(Blocked::Dog) => state.dogs().iter().position(|&cell| cell == plain.to)?,
                Err(_) => break,
                Ok(step) => {
                    snag = snag.or_else(|| self.tile_to_spare(step));
                    continue;
                }
            };
            let rest = || {
                format!(
                    "clear of {} on the way to {}",
                    ahead.dog(dog),
                    ahead.name(self.target.cell)
                )
            };
            let reason = Some("it would catch you on the short way".to_owned());
            return self.lure().or_else(|| Some(self.on_the_way(KEEP, rest(), reason)));
        }
        snag.or_else(|| self.lure())
    }

    /// The glass or switch of a step that the leg does not take.
    fn tile_to_spare(&self, step: Step) -> Option<Ploy> {
        let (ahead, is_on) =
            (self.ahead, |steps: &[Step]| steps.iter().any(|own| own.to == step.to));
        let name = || ahead.name(step.to);
        match step.effect.filter(|_| !is_on(self.steps))? {
            Effect::CrackedGlass if is_on(ahead.steps) => Some(self.on_the_way(
                SAVE,
                format!("{} for later", name()),
                Some("it bears only one step".into()),
            )),
            Effect::CrackedGlass => Some(self.on_the_way(KEEP, format!("off {}", name()), None)),
            Effect::FlippedSwitch => {
                let reason = Some("the shutters are right as they stand".into());
                Some(self.on_the_way(KEEP, format!("off {}", name()), reason))
            }
            Effect::TookDocument | Effect::TookKey(_) | Effect::SpentKey(_) => None,
        }
    }

    /// The leg goes out of its way, a dog follows, and something then holds that dog.
    fn lure(&self) -> Option<Ploy> {
        let (ahead, board, mut replay) =
            (self.ahead, self.ahead.level.board(), self.ahead.replay());
        let places: Vec<usize> = (0..self.steps.len()).collect();
        let turn = places.partition_point(|&moves| {
            !self.is_straight_from(moves, &plain_walk(ahead, replay.after(moves), self.target.cell))
        });
        let has_followed = |dog| {
            self.steps[..turn].iter().any(|step| step.chase.steps().any(|(own, _)| own == dog))
        };
        let hold = ahead.first_hold(turn, |dog, _| has_followed(dog))?;
        let dogs = replay.after(hold.moves).dogs();
        let place = match dogs.iter().position(|&cell| cell == hold.holder) {
            Some(dog) if dog == hold.dog => format!("into {}", ahead.name(hold.holder)),
            Some(dog) => format!("behind {}", ahead.dog(dog)),
            None if board.tile(hold.holder) == Tile::Wall => {
                format!("behind {}", ahead.names.placed("the wall", hold.holder))
            }
            None => format!("behind {}", ahead.name(hold.holder)),
        };
        let reason = Some(format!("that clears the way to {}", ahead.name(self.target.cell)));
        Some(Ploy {
            moves: turn,
            verb: LEAD,
            rest: format!("{} {place} first", ahead.dog(hold.dog)),
            reason,
        })
    }

    /// Whether the leg, after so many moves, is as short as this walk. To flip the switch underfoot
    /// takes two moves.
    fn is_straight_from(&self, moves: usize, plain: &Option<Vec<Step>>) -> bool {
        let shortest = plain.as_ref().map(|plain| if plain.is_empty() { 2 } else { plain.len() });
        shortest >= Some(self.steps.len() - moves)
    }

    fn on_the_way(&self, verb: [&'static str; 2], rest: String, reason: Option<String>) -> Ploy {
        Ploy { moves: self.steps.len(), verb, rest, reason }
    }
}
