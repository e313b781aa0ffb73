//! The rules and the controls, on one page.

use crate::game::prelude::*;
use crate::{
    game::{
        input::{Bindings, Context, Device},
        stage::Stage,
    },
    level::wording,
    picture::Plate,
    rules::{Letter, Lock, Setup, Tile},
};

/// A picture, a heading and a sentence.
type HelpEntry = (Piece, (&'static str, &'static str));

const STARS: (&str, &str) = (
    "Stars",
    "One for the best haul, two within 20% of par, three at par: the fewest moves possible.",
);

const FORECAST: [HelpEntry; 2] = [
    (Piece::Jaws, ("Jaws", "A dog would catch you there, so the move is refused.")),
    (
        Piece::Paw,
        ("Paw", "Where a dog would stand after the move on its key, or with no key, after any."),
    ),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Help), spawn);
    app.add_systems(Update, follow_device.in_set(Phase::Direct));
}

/// The list of controls for one device.
#[derive(Component)]
struct ControlsOf(Device);

fn spawn(
    mut menu: MenuBuilder,
    screen: Res<State<Screen>>,
    bindings: Res<Bindings>,
    stage: Res<Stage>,
) {
    let (heading, context) = match **screen {
        Screen::Editor => ("Rules and editor keys", Context::Editor),
        Screen::Lobby | Screen::Play => ("How to play", Context::Play),
    };
    menu.dialog(heading, 980, |ui| {
        ui.spawn((scrolling(columns()), ScrolledByKeys)).with_children(|ui| {
            ui.spawn(filling(column(7))).with_children(|ui| spawn_basics(ui, &stage.0));
            ui.spawn(column(14)).with_children(|ui| {
                for device in [Device::Keyboard, Device::Gamepad] {
                    let lines = control_lines(&bindings, context, device);
                    ui.spawn((columns(), ControlsOf(device), Shown(false))).with_children(|ui| {
                        spawn_halves(ui, &lines, |ui, (label, keys)| spawn_line(ui, label, keys));
                    });
                }
                let security = Tile::all(Letter::A).filter(|tile| tile.is_security());
                let rules: Vec<_> = tile_rules(security, &stage.0).collect();
                ui.spawn(columns()).with_children(|ui| spawn_halves(ui, &rules, spawn_rule));
            });
        });
        ui.spawn(back_button("Back"));
    });
}

fn columns() -> Node {
    Node { align_items: AlignItems::FlexStart, ..row(24) }
}

/// Shares the entries between two columns.
fn spawn_halves<T>(ui: &mut Ui, entries: &[T], spawn_entry: impl Fn(&mut Ui, &T)) {
    for half in entries.chunks(entries.len().div_ceil(2)) {
        ui.spawn(Node { width: px(272), ..column(5) })
            .with_children(|ui| half.iter().for_each(|entry| spawn_entry(ui, entry)));
    }
}

fn tile_rules(tiles: impl Iterator<Item = Tile>, setup: &Setup) -> impl Iterator<Item = HelpEntry> {
    tiles.filter_map(|tile| Some((Piece::icon_of(tile, setup), wording::tile_help(tile)?)))
}

fn spawn_basics(ui: &mut Ui, setup: &Setup) {
    let plain = Tile::all(Letter::A).filter(|tile| !tile.is_security());
    let mut tiles: Vec<_> = tile_rules(plain, setup).collect();
    tiles.dedup_by_key(|&mut (_, help)| help);
    tiles.sort_by_key(|&(piece, _)| piece != Piece::Document);
    let locks = Lock::ALL.into_iter().zip(Letter::all()).map(|(lock, letter)| {
        let (held, needed) = if lock == Lock::AllKeys { (2, 3) } else { (0, 1) };
        (Piece::Plate(Plate::new(letter, lock, held, needed)), wording::lock_help(lock))
    });
    for rule in
        tiles.into_iter().chain(locks).chain([(Piece::Star(Ink::Gold), STARS)]).chain(FORECAST)
    {
        spawn_rule(ui, &rule);
    }
}

fn spawn_rule(ui: &mut Ui, &(piece, (name, rule)): &HelpEntry) {
    let words = children![Type::LABEL.line(name), Type::SMALL.text(rule)];
    ui.spawn((row(14), children![icon(piece, 44.0), (filling(column(1)), words)]));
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
    let ruled = Node { padding: px(5).bottom(), border: px(1).bottom(), ..row(4) };
    ui.spawn((ruled, BorderColor::all(palette::EDGE))).with_children(|ui| {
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
