//! Where tiles are too small to read, icons of a fixed size mark the thief, the dogs and any targets.

use super::{Dog, Drawn, Marks, Pose, Thief, View};
use crate::game::prelude::*;
use crate::rules::{Direction, Dogs};

/// In interface pixels.
const SMALLEST_LEGIBLE_TILE: f32 = 14.0;
const SIDE: f32 = 30.0;
const BEACONS: usize = 12 + Dogs::MAX;
const THIEF: Piece = Piece::Thief(Direction::Down);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_beacons);
    app.add_systems(Update, place_beacons.in_set(Phase::Build));
}

#[derive(Component)]
struct Beacon;

fn spawn_beacons(mut commands: Commands) {
    for _ in 0..BEACONS {
        commands.spawn((Beacon, icon(THIEF, SIDE), Shown(false), GlobalZIndex(-1)));
    }
}

fn place_beacons(
    (view, pose): (Res<View>, Res<Pose>),
    (thief, dogs, overlays): (Single<&Thief>, Query<(&Dog, &Drawn)>, Query<&Marks>),
    beacons: Query<(&mut Icon, &mut UiTransform, &mut Shown), With<Beacon>>,
) {
    let are_needed = (view.tile_side() as f32) < SMALLEST_LEGIBLE_TILE * view.density();
    let marks = overlays.iter().flat_map(|marks| marks.iter());
    let targets = marks.filter(|mark| matches!(mark.piece, Piece::Target(_)));
    let dogs = dogs.iter().map(|(dog, drawn)| (drawn.0, dog.place()));
    let figures = dogs.chain(pose.0.iter().map(|_| (THIEF, thief.place())));
    let mut wanted = figures.chain(targets.map(|mark| (mark.piece, Vec2::new(mark.x, -mark.y))));
    for (mut icon, mut transform, mut shown) in beacons {
        let next = if are_needed { wanted.next() } else { None };
        shown.set_if_neq(Shown(next.is_some()));
        let Some((piece, place)) = next else { continue };
        let corner = (view.window_of(place) / view.density() - SIDE / 2.0).round();
        icon.set_if_neq(Icon { piece, side: SIDE });
        transform.set_if_neq(UiTransform::from_translation(Val2::px(corner.x, corner.y)));
    }
}
