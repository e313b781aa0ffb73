//! The checker's word above the map, when a level cannot be solved or its file is broken.

use bevy::prelude::*;

use super::{Opening, Playing, watch::BrokenSave};
use crate::{
    game::{
        Screen,
        stage::Marks,
        ui::{
            Type,
            layout::{column, panel},
            palette, sentence,
        },
    },
    picture::{Ink, Piece, Placed},
};

const MOST_FAULTS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn_pins)
        .add_systems(Update, fill.in_set(Playing::Direct));
}

#[derive(Component, Default, PartialEq)]
struct Banner {
    heading: &'static str,
    messages: Vec<String>,
}

#[derive(Component)]
struct Pins;

pub(super) fn banner() -> impl Bundle {
    let node =
        Node { display: Display::None, margin: px(18).horizontal(), flex_shrink: 0.0, ..column(4) };
    (Banner::default(), panel(node, 12))
}

fn spawn_pins(mut commands: Commands) {
    commands.spawn((Pins, Marks::default(), DespawnOnExit(Screen::Play)));
}

fn fill(
    mut commands: Commands,
    (opening, broken): (Res<Opening>, Res<BrokenSave>),
    banner: Single<(Entity, &mut Banner, &mut Node)>,
    mut pins: Single<&mut Marks, With<Pins>>,
) {
    let faults = &opening.faults[..opening.faults.len().min(MOST_FAULTS)];
    let tiles = faults.iter().filter_map(|fault| fault.tiles.first());
    pins.set_if_neq(tiles.map(|&pos| Placed::at(pos, Piece::Target(Ink::Fault))).collect());

    let wanted = if broken.0.is_empty() {
        Banner {
            heading: "This level cannot be solved",
            messages: faults.iter().map(sentence).collect(),
        }
    } else {
        let messages = broken.0.iter().take(MOST_FAULTS).cloned().collect();
        Banner { heading: "The file has errors, so this is its last good version", messages }
    };
    let (entity, mut banner, mut node) = banner.into_inner();
    if banner.set_if_neq(wanted) {
        node.display = if banner.messages.is_empty() { Display::None } else { Display::Flex };
        commands.entity(entity).despawn_children().with_children(|ui| {
            if !banner.messages.is_empty() {
                ui.spawn(Type::LABEL.colored(palette::FAULT).text(banner.heading));
            }
            for message in &banner.messages {
                ui.spawn(Type::SMALL.colored(palette::TEXT).text(message));
            }
        });
    }
}
