//! The rules and the controls, on one page.

use bevy::prelude::*;

use crate::{
    game::{
        Menu, Phase, Screen,
        input::{Bindings, Context, Device},
        ui::{
            MenuBuilder, Shown, Type, Ui, back_button, icon, keycap,
            layout::{column, filling, row, scrolling},
            palette,
        },
    },
    level::wording,
    picture::{Ink, Piece, Plate},
    rules::{Direction, Letter, Lock, Tile},
};

const STARS: (&str, &str) = (
    "Stars",
    "One for the best haul, two within 20% of par, three at par: the fewest moves possible.",
);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Help), spawn);
    app.add_systems(Update, follow_device.in_set(Phase::Direct));
}

/// The list of controls for one device.
#[derive(Component)]
struct ControlsOf(Device);

fn spawn(mut menu: MenuBuilder, screen: Res<State<Screen>>, bindings: Res<Bindings>) {
    let (heading, context) = match **screen {
        Screen::Editor => ("Rules and editor keys", Context::Editor),
        Screen::Lobby | Screen::Play => ("How to play", Context::Play),
    };
    menu.dialog(heading, 980, |ui| {
        let columns = Node { align_items: AlignItems::FlexStart, ..row(24) };
        ui.spawn(scrolling(columns.clone())).with_children(|ui| {
            ui.spawn(filling(column(7))).with_children(spawn_rules);
            for device in [Device::Keyboard, Device::Gamepad] {
                let lines = control_lines(&bindings, context, device);
                ui.spawn((columns.clone(), ControlsOf(device), Shown(false))).with_children(|ui| {
                    for half in lines.chunks(lines.len().div_ceil(2)) {
                        ui.spawn(Node { width: px(272), ..column(10) }).with_children(|ui| {
                            half.iter().for_each(|(label, keys)| spawn_line(ui, label, keys));
                        });
                    }
                });
            }
        });
        ui.spawn(back_button("Back"));
    });
}

fn spawn_rules(ui: &mut Ui) {
    let tiles = [
        (Piece::Document, Tile::Document),
        (Piece::Exit, Tile::Exit),
        (Piece::Turnstile(Direction::Right), Tile::Turnstile(Direction::Right)),
    ];
    let tiles =
        tiles.into_iter().filter_map(|(piece, tile)| Some((piece, wording::tile_help(tile)?)));
    let locks = Lock::ALL.into_iter().zip(Letter::all()).map(|(lock, letter)| {
        let (held, needed) = if lock == Lock::AllKeys { (2, 3) } else { (0, 1) };
        (Piece::Plate(Plate::new(letter, lock, held, needed)), wording::lock_help(lock))
    });
    for (piece, (name, rule)) in tiles.chain(locks).chain([(Piece::Star(Ink::Gold), STARS)]) {
        let words = children![Type::LABEL.line(name), Type::SMALL.text(rule)];
        ui.spawn((row(14), children![icon(piece, 44.0), (filling(column(1)), words)]));
    }
}

/// Each label of the table of actions that applies, with all that does it.
fn control_lines(
    bindings: &Bindings,
    context: Context,
    device: Device,
) -> Vec<(&'static str, Vec<String>)> {
    let mut lines: Vec<(_, Vec<_>)> = Vec::new();
    for control in bindings.iter().filter(|control| control.contexts.contains(&context)) {
        let gesture = control.gesture.filter(|_| device == Device::Keyboard).map(String::from);
        let keys = control.names(device).into_iter().chain(gesture);
        match lines.iter_mut().find(|(label, _)| *label == control.label) {
            Some((_, known)) => known.extend(keys),
            None => lines.push((control.label, keys.collect())),
        }
    }
    lines.retain(|(_, keys)| !keys.is_empty());
    lines
}

fn spawn_line(ui: &mut Ui, label: &str, keys: &[String]) {
    ui.spawn(row(4)).with_children(|ui| {
        ui.spawn((Type::SMALL.colored(palette::TEXT).line(label), filling(default())));
        for key in keys {
            ui.spawn(keycap(key));
        }
    });
}

fn follow_device(device: Res<Device>, lists: Query<(&ControlsOf, &mut Shown)>) {
    for (list, mut shown) in lists {
        shown.set_if_neq(Shown(list.0 == *device));
    }
}
