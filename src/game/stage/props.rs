//! What stands on the ground: an entity for each key, document, exit, turnstile and door.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Layer, Pose, Stage, doors, sprite_of};
use crate::{
    game::Phase,
    picture::{Door, Piece, Placed},
    rules::{Pos, Setup, Tile},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_props.run_if(resource_changed::<Stage>).in_set(Phase::Build));
    app.add_systems(
        Update,
        hide_taken_items
            .run_if(resource_changed::<Stage>.or_else(resource_changed::<Pose>))
            .in_set(Phase::Show),
    );
}

/// Anything but a door. It is hidden once it has been taken.
#[derive(Component)]
pub struct Prop(pub Pos);

/// All that decides which entities a tile has.
#[derive(Clone, Copy, PartialEq)]
enum Fitting {
    Prop(Piece),
    Door(Door),
}

impl Fitting {
    fn at(setup: &Setup, pos: Pos) -> Option<Self> {
        match *setup.map.get(pos)? {
            Tile::Door(letter) => Some(Self::Door(Door::new(setup, pos, letter))),
            tile => Piece::on(tile, setup).map(Self::Prop),
        }
    }
}

fn place_props(
    mut commands: Commands,
    stage: Res<Stage>,
    mut placed: Local<HashMap<Pos, (Fitting, Entity)>>,
) {
    placed.retain(|&pos, &mut (fitting, entity)| {
        let stays = Fitting::at(&stage, pos) == Some(fitting);
        if !stays {
            commands.entity(entity).despawn();
        }
        stays
    });
    for pos in stage.map.positions() {
        let Some(fitting) = Fitting::at(&stage, pos) else { continue };
        placed.entry(pos).or_insert_with(|| {
            let spawned = match fitting {
                Fitting::Door(door) => commands.spawn(doors::door(door)),
                Fitting::Prop(piece) => {
                    commands.spawn((Prop(pos), sprite_of(Placed::at(pos, piece), Layer::Prop)))
                }
            };
            (fitting, spawned.id())
        });
    }
}

fn hide_taken_items(pose: Res<Pose>, props: Query<(&Prop, &mut Visibility)>) {
    for (&Prop(pos), mut visibility) in props {
        visibility.set_if_neq(if pose.has_used(pos) { Visibility::Hidden } else { default() });
    }
}
