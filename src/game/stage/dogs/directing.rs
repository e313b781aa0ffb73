//! Writes the dogs' scripts from what the rules have decided.

use std::mem;

use super::{Beat, Deed, Dog, dog};
use crate::game::prelude::*;
use crate::{
    game::stage::{Flinched, Pose, Stage, Strode, world_of},
    picture::{Posture, Stance},
    rules::{Board, Direction, State, Trot},
};

/// How much of its last step a lunging dog makes, so that it stops short of the thief.
const LUNGE_REACH: f32 = 0.2;

pub(super) fn follow_pose(
    mut commands: Commands,
    (stage, pose): (Res<Stage>, Res<Pose>),
    mut strides: MessageReader<Strode>,
    mut shown: Local<Pose>,
    dogs: Query<(Entity, &mut Dog)>,
) {
    let before = mem::replace(&mut *shown, pose.clone());
    let moves: Vec<_> = strides.read().map(|&Strode(_, way)| way).collect();
    let poses = before.0.as_ref().zip(pose.0.as_ref()).filter(|_| !stage.is_changed());
    if let Some(((_, earlier), (board, state))) = poses {
        // Redo and the review make a move without a stride.
        let moves =
            before.way_to(&pose).filter(|_| moves.is_empty()).map_or(moves, |way| vec![way]);
        if let Some(steps) = before.steps_to(&pose, &moves) {
            let trots: Vec<_> = board.trots_along(earlier.dogs(), &steps).collect();
            for (_, mut dog) in dogs.into_iter().filter(|_| !steps.is_empty()) {
                dog.hoarse_for = dog.hoarse_for.saturating_sub(steps.len());
                dog.give_chase(board, [earlier, state], &trots);
            }
            return;
        }
        if let Some(undone) = pose.way_to(&before).and_then(|way| pose.steps_to(&before, &[way])) {
            let trots: Vec<_> = board.trots_along(state.dogs(), &undone).collect();
            for (_, mut dog) in dogs {
                dog.break_off();
                dog.retreat(board, &trots);
                dog.resting = Stance::at_rest(board, state, dog.number);
            }
            return;
        }
    }
    for (entity, _) in dogs {
        commands.entity(entity).despawn();
    }
    let Some((board, state)) = &pose.0 else { return };
    for (number, &cell) in state.dogs().iter().enumerate() {
        commands.spawn(dog(number, board.pos(cell), Stance::at_rest(board, state, number)));
    }
}

pub(super) fn lunge(pose: Res<Pose>, mut flinches: MessageReader<Flinched>, dogs: Query<&mut Dog>) {
    let Some((&Flinched(way), (board, state))) = flinches.read().last().zip(pose.0.as_ref()) else {
        return;
    };
    let trots = board.lunge(state, way);
    let Some(last) = trots.last() else { return };
    let is_free = |dog: &Mut<Dog>| dog.beats().all(|beat| beat.deed != Deed::Snap);
    for mut dog in dogs.into_iter().filter(|dog| dog.number == last.dog).filter(is_free) {
        dog.break_off();
        dog.stay(Deed::Wait, trots[0].direction);
        if trots.len() == 1 {
            // From near or far it arrives at the same time, which the thief's flinch counts on.
            dog.stay(Deed::Wait, last.direction);
        }
        for trot in &trots {
            let (from, to) = (world_of(board.pos(trot.from)), world_of(board.pos(trot.to)));
            let to = if trot == last { from.lerp(to, LUNGE_REACH) } else { to };
            dog.script.push_back(Beat { deed: Deed::Leap, facing: trot.direction, to });
        }
        dog.stay(Deed::Snap, last.direction);
        dog.retreat(board, &trots);
    }
}

impl Dog {
    fn give_chase(&mut self, board: &Board, [before, after]: [&State; 2], trots: &[Trot]) {
        let (number, Stance(old_posture, _)) = (self.number, self.resting);
        let own: Vec<_> = trots.iter().filter(|trot| trot.dog == number).collect();
        self.break_off();
        if let Some(first) = own.first().filter(|_| !self.is_running()) {
            self.stay(Deed::Wait, first.direction);
        }
        self.script.extend(own.iter().map(|trot| Beat {
            deed: Deed::Trot(trot.effect),
            facing: trot.direction,
            to: world_of(board.pos(trot.to)),
        }));

        self.resting = Stance::at_rest(board, after, number);
        let Stance(posture, facing) = self.resting;
        let (has_run, strains) = (!own.is_empty(), posture == Posture::Strain);
        let is_let_loose = has_run && board.restraint(before, number).is_some();
        let is_thwarted = strains && (has_run || old_posture != Posture::Strain);
        if (is_let_loose || is_thwarted) && self.hoarse_for == 0 {
            self.stay(Deed::Bark, facing);
            self.stay(Deed::Bark, facing);
        }
        if strains {
            self.stay(Deed::Tug, facing);
        }
    }

    fn retreat(&mut self, board: &Board, trots: &[Trot]) {
        let own = trots.iter().rev().filter(|trot| trot.dog == self.number);
        self.script.extend(own.map(|trot| Beat {
            deed: Deed::Retreat,
            facing: trot.direction,
            to: world_of(board.pos(trot.from)),
        }));
    }

    /// Adds a beat in which it stays where it is.
    fn stay(&mut self, deed: Deed, facing: Direction) {
        let to = self.beats().last().map_or(self.behind, |beat| beat.to);
        self.script.push_back(Beat { deed, facing, to });
    }

    /// Drops all but its travels, so that it keeps up with the player.
    fn break_off(&mut self) {
        self.playing.take_if(|(beat, _)| !beat.deed.travels());
        self.script.retain(|beat| beat.deed.travels());
    }
}
