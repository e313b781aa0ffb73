//! The panel of tools, tiles and letters.

use super::Editor;
use crate::game::prelude::*;
use crate::{
    level::wording,
    rules::{Letter, Tile},
    workbench::Tool,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_swatches, mark_chosen, show_readouts)
            .chain()
            .run_if(resource_changed::<Editor>)
            .in_set(Phase::Direct.on(Screen::Editor)),
    );
}

/// The button for one of [`Tile::all`], by its place there. The tile follows the chosen letter.
#[derive(Component)]
struct Swatch(usize);

#[derive(Component)]
enum Readout {
    Brush,
    Letter,
    LockedDoors,
    Lock,
}

pub(super) fn spawn_toolbox(ui: &mut Ui) {
    let heading = |text| (Type::CAPTION.line(text), Node { margin: px(4).top(), ..default() });
    ui.spawn(heading("TOOL"));
    ui.spawn(rigid(column(0))).with_children(|ui| {
        for tool in Tool::ALL {
            ui.spawn(action_button(Action::Tool(tool), Some(&format!("{tool:?}"))));
        }
    });
    ui.spawn((heading(""), Readout::Brush));
    ui.spawn(rigid(flow(1))).with_children(|ui| {
        for (place, tile) in Tile::all(Letter::A).enumerate() {
            ui.spawn((
                button_frame(Node { padding: px(2).all(), ..default() }, Look::Flat),
                (Swatch(place), ActionButton { action: Action::Brush(tile), label: None }),
                children![icon(Piece::Document, 36.0)],
            ));
        }
    });
    ui.spawn((stepper("Letter", ""), Readout::Letter, observe(change_letter)));
    ui.spawn((heading(""), Readout::LockedDoors));
    ui.spawn((stepper("", ""), Readout::Lock, observe(change_lock)));
}

fn show_swatches(
    editor: Res<Editor>,
    swatches: Query<(&Swatch, &mut ActionButton, &Children)>,
    mut icons: Query<&mut Icon>,
) -> Result {
    let tiles: Vec<_> = Tile::all(editor.letter).collect();
    for (&Swatch(place), mut button, children) in swatches {
        button.action = Action::Brush(tiles[place]);
        let piece = Piece::icon_of(tiles[place], &editor.document.draft().setup);
        icons.get_mut(children[0])?.map_unchanged(|icon| &mut icon.piece).set_if_neq(piece);
    }
    Ok(())
}

fn mark_chosen(editor: Res<Editor>, buttons: Query<(&ActionButton, &mut Look)>) {
    for (button, mut look) in buttons {
        let is_chosen = match button.action {
            Action::Tool(tool) => tool == editor.tool,
            Action::Brush(tile) => tile == editor.brush,
            _ => continue,
        };
        look.set_if_neq(if is_chosen { Look::Selected } else { Look::Flat });
    }
}

fn show_readouts(editor: Res<Editor>, readouts: Query<(&Readout, &mut Words)>) {
    let letter = editor.letter;
    for (readout, mut words) in readouts {
        words.set_if_neq(Words(match readout {
            Readout::Brush => format!("TILE: {}", wording::tile(editor.brush).to_uppercase()),
            Readout::Letter => format!("{} {}", letter.key(), letter.door()),
            Readout::LockedDoors => format!("LOCK ON DOORS {}", letter.door()),
            Readout::Lock => wording::lock_name(editor.document.draft().setup.locks[letter]).into(),
        }));
    }
}

fn change_letter(adjust: On<Adjust>, mut editor: ResMut<Editor>) {
    let letter = cycled(&Letter::all().collect::<Vec<_>>(), editor.letter, adjust.by);
    editor.choose_letter(letter);
}

fn change_lock(adjust: On<Adjust>, mut editor: ResMut<Editor>) {
    let letter = editor.letter;
    editor.cycle_lock(letter, adjust.by);
}
