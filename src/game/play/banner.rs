//! The checker's word above the map, when a level cannot be solved or its file is broken.

use super::{InPlay, reloading::PlayedFile};
use crate::game::prelude::*;
use crate::{
    game::stage::{AddOverlay, Marks},
    level::Diagnostic,
};

const MOST_FAULTS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay::<FaultMarks>(Screen::Play);
    app.add_systems(Update, show_faults.in_set(Phase::Direct.on(Screen::Play)));
}

#[derive(Component)]
struct Banner;

#[derive(Component, Default)]
struct FaultMarks;

pub(super) fn banner() -> impl Bundle {
    let node = Node { margin: px(18).horizontal(), flex_shrink: 0.0, ..column(4) };
    let heading = Type::LABEL.colored(palette::FAULT).text("");
    let faults = Type::SMALL.colored(palette::TEXT).text("");
    (Banner, Shown(false), panel(node, 12), children![heading, faults])
}

fn show_faults(
    (session, file): (Res<InPlay>, Res<PlayedFile>),
    banner: Single<(&mut Shown, &Children), With<Banner>>,
    mut words: Query<&mut Words>,
    mut marks: Single<&mut Marks, With<FaultMarks>>,
) -> Result {
    let tiles = session.faults().iter().take(MOST_FAULTS).filter_map(|fault| fault.tiles.first());
    marks.set_if_neq(tiles.map(|&pos| Placed::at(pos, Piece::Target(Ink::Fault))).collect());

    let (heading, faults) = match &file.faults {
        Some(faults) => ("The file has errors, so this is its last good version", &faults.0[..]),
        None => ("This level cannot be solved", session.faults()),
    };
    let line = |fault: &Diagnostic| format!("{} {}", sentence(fault), sentence(&fault.suggestion));
    let faults: Vec<_> = faults.iter().take(MOST_FAULTS).map(line).collect();
    let (mut shown, lines) = banner.into_inner();
    shown.set_if_neq(Shown(!faults.is_empty()));
    words.get_mut(lines[0])?.set_if_neq(Words(heading.into()));
    words.get_mut(lines[1])?.set_if_neq(Words(faults.join("\n")));
    Ok(())
}
