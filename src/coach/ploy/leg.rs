//! Finds the ploy in a route, by holding its way to the next target against the plain walk there.

use super::{Harm, Ploy, PloyKind, Trap};
use crate::{
    coach::{Stop, ahead::Ahead},
    rules::{Blocked, Chase, Crossing, Effect, State, Step, Tile, Walks},
};

impl<'a> Ploy<'a> {
    pub fn first(ahead: &'a Ahead) -> Option<Self> {
        let has_security = ahead.level.board().has_security();
        let target = ahead.targets_after(0).next().filter(|_| has_security)?;
        let leg = Leg { ahead, target, steps: &ahead.steps[..target.moves as usize] };
        let (moves, kind) =
            leg.trip().or_else(|| leg.key_to_leave()).or_else(|| leg.way_round())?;
        Some(Self { ahead, target, moves, kind })
    }
}

/// The route as far as its next target. Each search of it gives the moves that a ploy takes.
struct Leg<'a> {
    ahead: &'a Ahead<'a>,
    target: Stop,
    steps: &'a [Step],
}

impl Leg<'_> {
    /// A dog flips a switch or cracks glass, and the route gains by it.
    fn trip(&self) -> Option<(usize, PloyKind)> {
        let (ahead, mut replay) = (self.ahead, self.ahead.replay());
        (1..).zip(self.steps).find_map(|(moves, step)| {
            let trots = ahead.level.board().trots(replay.after(moves - 1).dogs(), step.chase);
            let trots: Vec<_> = trots.collect();
            let flips = trots.iter().filter(|trot| trot.effect == Some(Effect::FlippedSwitch));
            let has_flipped = flips.count() % 2 == 1;
            let trot = trots.into_iter().find(|trot| match trot.effect {
                Some(Effect::FlippedSwitch) => has_flipped && ahead.gain_by_flip(moves).is_some(),
                Some(_) => ahead.first_hold(moves, |_, holder| holder == trot.to).is_some(),
                None => false,
            })?;
            Some((moves, PloyKind::Trip { dog: trot.dog, onto: trot.to }))
        })
    }

    /// A key that is no further than the target, and that would do harm if it were taken now.
    fn key_to_leave(&self) -> Option<(usize, PloyKind)> {
        let (ahead, board) = (self.ahead, self.ahead.level.board());
        let is_tempting = |cell| match board.enter(ahead.state, cell) {
            Ok(Some(Effect::TookKey(letter))) => {
                board.key_can_hurt(letter) && self.steps.iter().all(|step| step.to != cell)
            }
            _ => false,
        };
        let walk = Walks::nearest(board, &ahead.state.without_dogs(), is_tempting)?.steps;
        let taking = walk.last().filter(|_| walk.len() <= self.steps.len())?;
        let without_it = ahead.steps.split(|step| step.to == taking.to).next()?;
        // A detector on the way to the key is passed before it.
        let is_armed = |step: &&Step| {
            step.crossing == Some(Crossing::Detector) && walk.iter().all(|own| own.to != step.to)
        };
        let harm = match without_it.iter().find(is_armed) {
            Some(step) => Harm::ArmsDetector(step.to),
            None => {
                let door = Tile::Door(taking.unlocked?);
                let hold = ahead.first_hold(0, |_, holder| board.tile(holder) == door)?;
                (hold.moves <= without_it.len()).then_some(Harm::FreesDog(hold.dog))?
            }
        };
        Some((self.steps.len(), PloyKind::LeaveKey { key: taking.to, harm }))
    }

    /// Why the leg is longer than the plain walk.
    fn way_round(&self) -> Option<(usize, PloyKind)> {
        let mut state = self.ahead.state.clone();
        if self.is_straight(0, &state) {
            return None;
        }
        let mut spared = None;
        for plain in self.plain_walk(&state).unwrap_or_default() {
            let dog = match self.ahead.level.board().step(&mut state, plain.direction) {
                Err(Blocked::Caught { dog, .. }) => dog,
                Err(Blocked::Dog) => state.dogs().iter().position(|&cell| cell == plain.to)?,
                Err(_) => break,
                Ok(step) => {
                    spared = spared.or(self.spares(step).then_some(PloyKind::Spare(step.to)));
                    continue;
                }
            };
            return self.lure().or(Some((self.steps.len(), PloyKind::Dodge { dog })));
        }
        spared.map(|kind| (self.steps.len(), kind)).or_else(|| self.lure())
    }

    /// Whether this is a step onto glass or a switch that the leg keeps off.
    fn spares(&self, step: Step) -> bool {
        matches!(step.effect, Some(Effect::CrackedGlass | Effect::FlippedSwitch))
            && self.steps.iter().all(|own| own.to != step.to)
    }

    /// The leg goes out of its way, a dog follows, and something then holds that dog.
    fn lure(&self) -> Option<(usize, PloyKind)> {
        let mut replay = self.ahead.replay();
        let all_moves: Vec<usize> = (0..self.steps.len()).collect();
        let turn =
            all_moves.partition_point(|&moves| !self.is_straight(moves, replay.after(moves)));
        let trots = || self.steps[..turn].iter().flat_map(|step| step.chase.steps());
        let hold = self.ahead.first_hold(turn, |dog, _| trots().any(|(own, _)| own == dog))?;
        let trap = match replay.after(hold.moves).dogs().iter().position(|&at| at == hold.holder) {
            Some(dog) if dog == hold.dog => Trap::Inside(hold.holder),
            Some(dog) => Trap::BehindDog(dog),
            None => Trap::Behind(hold.holder),
        };
        Some((turn, PloyKind::Lure { dog: hold.dog, trap }))
    }

    /// Whether the leg, after so many moves, is as short as the plain walk from there. To flip the
    /// switch underfoot takes a step off it, and that is a lure if a dog follows.
    fn is_straight(&self, moves: usize, state: &State) -> bool {
        let rest = &self.steps[moves..];
        match self.plain_walk(state).map(|walk| walk.len()) {
            Some(0) => rest.len() == 2 && rest[0].chase == Chase::NONE,
            shortest => shortest >= Some(rest.len()),
        }
    }

    /// The shortest walk to the target if there were no dogs, and all else stayed as it stands.
    fn plain_walk(&self, state: &State) -> Option<Vec<Step>> {
        let board = self.ahead.level.board();
        let still =
            board.without_security(|at| at != state.at() && board.enter(state, at).is_err());
        Some(Walks::nearest(&still, &state.without_dogs(), |at| at == self.target.cell)?.steps)
    }
}
