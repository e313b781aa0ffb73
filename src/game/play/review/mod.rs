//! Stepping through a finished heist, with its mistakes and, on request, the best route.

mod map;
mod panel;

use super::InPlay;
use crate::game::prelude::*;
use crate::{coach::Mistake, session::Session};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>().add_systems(OnEnter(Menu::Review), open);
    let reviewing = || in_state(Menu::Review).and_then(is_staying::<Menu>);
    let changed = resource_changed::<Playback>.or_eager(resource_exists_and_changed::<InPlay>);
    app.configure_sets(
        Update,
        ShowReview.run_if(changed).run_if(reviewing()).in_set(Phase::Direct),
    );
    app.add_systems(
        Update,
        go_to_worst_mistake.run_if(reviewing()).in_set(Phase::Direct).before(ShowReview),
    );
    app.add_plugins((map::plugin, panel::plugin));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct ShowReview;

/// The position on show.
#[derive(Resource, Default)]
struct Playback {
    moves: usize,
    shows_best: bool,
    /// The review has come, and has been opened on its worst mistake.
    has_begun: bool,
}

impl Playback {
    /// The mistake that the position lies within, or just before or after.
    fn mistake<'a>(&self, session: &'a Session) -> Option<&'a Mistake> {
        mistakes(session)
            .iter()
            .rfind(|it| (it.first_move - 1..=it.last_move).contains(&self.moves))
    }
}

fn mistakes(session: &Session) -> &[Mistake] {
    session.review().map_or(&[], |review| &review.mistakes)
}

fn open(mut session: ResMut<InPlay>, mut playback: ResMut<Playback>) {
    session.show_review();
    *playback = default();
}

fn go_to_worst_mistake(session: Res<InPlay>, mut playback: ResMut<Playback>) {
    if let Some(review) = session.review().filter(|_| !playback.has_begun) {
        playback.moves = review.worst_mistake().map_or(0, |worst| worst.first_move - 1);
        playback.has_begun = true;
    }
}
