//! The marks that show where dogs go.

use super::{Ink, Piece, Placed, Posture, Stance};
use crate::rules::{Board, Dogs, Step, Trot};

/// Paw prints on the edge that a dog's step crosses.
pub fn prints(board: &Board, trot: Trot, ink: Ink) -> Placed {
    Placed::at(board.pos(trot.from), Piece::Prints(trot.direction, ink))
        .shifted(trot.direction, 0.5)
}

/// The prints that the dogs leave during a walk, given where they stand before it.
pub fn tracks(board: &Board, dogs: &Dogs, steps: &[Step]) -> impl Iterator<Item = Placed> {
    board.trots_along(dogs, steps).map(|trot| prints(board, trot, Ink::Dog))
}

/// A pale double where each dog that moves during a walk ends up.
pub fn ghost_dogs(board: &Board, dogs: &Dogs, steps: &[Step]) -> impl Iterator<Item = Placed> {
    let mut last_trots = [None; Dogs::MAX];
    for trot in board.trots_along(dogs, steps) {
        last_trots[trot.dog] = Some(trot);
    }
    last_trots.into_iter().flatten().map(|trot| {
        Placed::at(board.pos(trot.to), Piece::GhostDog(Stance(Posture::Watch, trot.direction)))
    })
}
