//! The rules and the controls, on one page.

use bevy::prelude::*;

use super::{AddMenu, Canvas, Menu, back_button};
use crate::{
    game::{
        Screen,
        input::{BINDABLE, Bindings, Device},
        saves::Settings,
        ui::{
            Type, Ui, icon, keycap,
            layout::{column, filling, row, scrolling},
            palette,
        },
    },
    picture::{Ink, Piece, Plate},
    rules::{Direction, Letter, Lock},
};

const PLAY_KEYS: [(&str, &str); 3] = [
    ("Click", "Walk to a tile"),
    ("Wheel", "Zoom; right-drag pans"),
    ("Ctrl+C, V", "Copy, paste a route"),
];

const EDITOR_KEYS: [(&str, &str); 14] = [
    ("Click, Space", "Use the tool"),
    ("Right-click, Del", "Erase"),
    ("Arrows", "Move the cursor"),
    ("1 to 7", "Choose a tool"),
    ("# . @ ! $ a A ^ _ < >", "Choose a tile"),
    ("Tab", "Change the letter's lock"),
    ("Ctrl+Arrow", "Grow that side"),
    ("Ctrl+Shift+Arrow", "Shrink that side"),
    ("Ctrl+Z, Y", "Undo, redo"),
    ("Ctrl+S, O, N", "Save, open, new"),
    ("F2, F3, F4", "Details, route, overview"),
    ("F5", "Playtest, and come back"),
    ("Wheel, + -", "Zoom"),
    ("Shift+Arrow", "Pan, as does middle-drag"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_menu(Menu::Help, draw);
}

fn draw(
    mut canvas: Canvas,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    device: Res<Device>,
) {
    let editing = **screen == Screen::Editor;
    canvas.dialog(if editing { "Rules and editor keys" } else { "How to play" }, 920, |ui| {
        ui.spawn(scrolling(Node { align_items: AlignItems::FlexStart, ..row(28) })).with_children(
            |ui| {
                ui.spawn(filling(column(7))).with_children(rules);
                ui.spawn(Node { width: px(320), ..column(6) }).with_children(|ui| {
                    if editing {
                        return EDITOR_KEYS
                            .iter()
                            .for_each(|(keys, job)| key_line(ui, &[keys], job));
                    }
                    for bindable in &BINDABLE {
                        key_line(
                            ui,
                            &Bindings::of(&settings).names(bindable, *device),
                            bindable.label,
                        );
                    }
                    PLAY_KEYS.iter().for_each(|(keys, job)| key_line(ui, &[keys], job));
                });
            },
        );
        ui.spawn(back_button("Back"));
    });
}

fn rules(ui: &mut Ui) {
    let plate = |index, lock, held, needed| {
        Piece::Plate(Plate::new(Letter::nth(index), lock, held, needed))
    };
    let rules = [
        (
            Piece::Document,
            "The job",
            "Take every document that you can, in as few moves as you can.",
        ),
        (
            Piece::Exit,
            "The getaway",
            "Leave by an exit or the street. With neither, leave from anywhere.",
        ),
        (
            plate(0, Lock::AnyKey, 0, 1),
            "Round lock",
            "Any key of its letter opens it, and you keep the key.",
        ),
        (plate(1, Lock::AllKeys, 2, 3), "Six-sided lock", "It wants every key of its letter."),
        (
            plate(2, Lock::SingleUse, 0, 1),
            "Diamond lock",
            "It swallows one key, and then stays open.",
        ),
        (Piece::Turnstile(Direction::Right), "Turnstile", "One way only."),
        (
            Piece::Star(Ink::Gold),
            "Stars",
            "One for the best haul, two within 20% of par, three at par: the fewest moves possible.",
        ),
    ];
    for (piece, name, rule) in rules {
        let words = children![Type::LABEL.line(name), Type::SMALL.text(rule)];
        ui.spawn((row(14), children![icon(piece, 48.0), (filling(column(1)), words)]));
    }
}

fn key_line(ui: &mut Ui, keys: &[&str], job: &str) {
    ui.spawn(row(4)).with_children(|ui| {
        ui.spawn((Type::SMALL.colored(palette::TEXT).line(job), filling(default())));
        for key in keys {
            ui.spawn(keycap(key));
        }
    });
}
