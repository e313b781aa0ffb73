//! The panel of tools, tiles and letters.

use bevy::{prelude::*, ui_widgets::observe};

use super::{Editing, Editor};
use crate::{
    game::{
        input::Action,
        ui::{
            Adjust, Look, Type, Ui, button_frame, icon, keycap,
            layout::{flow, row},
            palette, sends, stepper,
        },
    },
    level::wording,
    picture::{Ground, Piece, Plate},
    rules::{Direction, Letter, Lock, Setup, Tile},
    workbench::{Tool, Workbench},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fill.run_if(resource_changed::<Editor>).in_set(Editing::Direct));
}

/// What it shows, so that it is spawned again only when that changes.
#[derive(Component, Default, PartialEq)]
pub(super) struct Toolbox(Option<(Tool, Tile, Letter, Lock)>);

pub(super) fn lock_name(lock: Lock) -> &'static str {
    match lock {
        Lock::AnyKey => "Any key",
        Lock::AllKeys => "All keys",
        Lock::SingleUse => "Single use",
    }
}

fn fill(mut commands: Commands, editor: Res<Editor>, toolbox: Single<(Entity, &mut Toolbox)>) {
    let Workbench { tool, brush, letter, .. } = **editor;
    let setup = &editor.document.draft().setup;
    let lock = setup.locks[letter];
    let (entity, mut shown) = toolbox.into_inner();
    if !shown.set_if_neq(Toolbox(Some((tool, brush, letter, lock)))) {
        return;
    }
    let look = |chosen: bool| if chosen { Look::Selected } else { Look::Flat };
    commands.entity(entity).despawn_children().with_children(|ui| {
        heading(ui, "TOOL");
        ui.spawn(flow(0)).with_children(|ui| {
            for (number, choice) in (1..).zip(Tool::ALL) {
                let node =
                    Node { width: percent(100), padding: UiRect::axes(px(6), px(2)), ..row(8) };
                let name = Type::SMALL.colored(palette::TEXT).line(&format!("{choice:?}"));
                let frame = button_frame(node, look(choice == tool));
                ui.spawn((
                    frame,
                    sends(Action::Tool(choice)),
                    children![keycap(&number.to_string()), name],
                ));
            }
        });
        heading(ui, &format!("TILE: {}", wording::tile(brush).to_uppercase()));
        ui.spawn(flow(1)).with_children(|ui| {
            let plain = [Tile::Wall, Tile::Floor, Tile::Start, Tile::Exit, Tile::Document];
            let lettered = [Tile::Key(letter), Tile::Door(letter)];
            for tile in plain.into_iter().chain(lettered).chain(Direction::ALL.map(Tile::Turnstile))
            {
                let frame =
                    button_frame(Node { padding: px(2).all(), ..default() }, look(tile == brush));
                ui.spawn((
                    frame,
                    sends(Action::Brush(tile)),
                    children![icon(piece_for(tile, setup), 36.0)],
                ));
            }
        });
        ui.spawn((
            stepper("Letter", &format!("{} {}", letter.key(), letter.door())),
            observe(change_letter),
        ));
        heading(ui, &format!("LOCK ON DOORS {}", letter.door()));
        let change_lock = move |adjust: On<Adjust>, mut editor: ResMut<Editor>| {
            editor.cycle_lock(letter, adjust.by)
        };
        ui.spawn((stepper("", lock_name(lock)), observe(change_lock)));
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.spawn((Type::CAPTION.line(text), Node { margin: px(4).top(), ..default() }));
}

fn piece_for(tile: Tile, setup: &Setup) -> Piece {
    Piece::on(tile, setup).unwrap_or(match tile {
        Tile::Door(letter) => Piece::Plate(Plate::new(letter, setup.locks[letter], 0, 1)),
        Tile::Start => Piece::Thief(Direction::Down),
        Tile::Wall => Piece::Ground(Ground::pillar()),
        _ => Piece::Ground(Ground::bare_floor()),
    })
}

fn change_letter(adjust: On<Adjust>, mut editor: ResMut<Editor>) {
    let letter = Letter::nth(
        (editor.letter.index() + Letter::COUNT).wrapping_add_signed(adjust.by as isize),
    );
    let tile =
        if matches!(editor.brush, Tile::Door(_)) { Tile::Door(letter) } else { Tile::Key(letter) };
    editor.choose_brush(tile);
}
