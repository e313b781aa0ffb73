//! The editor's layout, its file bar and its status line.

use bevy::prelude::*;

use super::{Editing, Editor, findings::Findings, toolbox::Toolbox};
use crate::{
    game::{
        Screen,
        input::Action,
        stage::StageArea,
        ui::{
            Type, Words, action_button,
            layout::{bar, column, filling, full_window, row, scrolling},
            palette,
        },
    },
    level::wording,
    workbench::{Tool, Workbench},
};

const COMMANDS: [Action; 9] = [
    Action::New,
    Action::Open,
    Action::Save,
    Action::SaveAs,
    Action::Undo,
    Action::Redo,
    Action::Details,
    Action::SwitchMode,
    Action::Back,
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), spawn);
    app.add_systems(
        Update,
        update_labels.run_if(resource_changed::<Editor>).in_set(Editing::Direct),
    );
}

#[derive(Component)]
enum Caption {
    File,
    Status,
}

fn spawn(mut commands: Commands) {
    let side = |width: i32| {
        let node = Node { width: px(width), padding: px(10).all(), flex_shrink: 0.0, ..column(6) };
        (scrolling(node), BackgroundColor(palette::PANEL))
    };
    let clipped = || (Node { overflow: Overflow::clip(), ..filling(default()) }, Pickable::IGNORE);
    commands.spawn((full_window(column(0)), DespawnOnExit(Screen::Editor))).with_children(|ui| {
        ui.spawn(bar(44, row(2))).with_children(|ui| {
            ui.spawn((clipped(), children![(Caption::File, Type::LABEL.line(""))]));
            for action in COMMANDS {
                ui.spawn(action_button(action, None));
            }
        });
        ui.spawn((
            filling(default()),
            children![
                (Toolbox::default(), side(200)),
                (StageArea(0), filling(default())),
                (Findings, side(250))
            ],
        ));
        ui.spawn((
            bar(34, row(2)),
            children![
                (clipped(), children![(Caption::Status, Type::SMALL.line(""))]),
                action_button(Action::ToggleRoute, None),
                action_button(Action::Help, Some("Keys")),
            ],
        ));
    });
}

fn update_labels(editor: Res<Editor>, captions: Query<(&Caption, &mut Words)>) {
    let Workbench { document, cursor, .. } = &**editor;
    let map = &document.draft().setup.map;
    for (caption, mut text) in captions {
        let words = match caption {
            Caption::File => {
                let name = document.path().and_then(|path| path.file_name());
                let name = name.map_or("New level".into(), |name| name.to_string_lossy());
                format!("{name}{}", if document.is_modified() { "  •  unsaved" } else { "" })
            }
            Caption::Status => {
                let tile = document.pick(*cursor).map_or("off the map".into(), wording::tile);
                let (column, row) = (cursor.x + 1, cursor.y + 1);
                format!(
                    "{} × {}   ·   column {column}, row {row}: {tile}   ·   {}",
                    map.width(),
                    map.height(),
                    tip(&editor)
                )
            }
        };
        text.set_if_neq(Words(words));
    }
}

fn tip(editor: &Editor) -> &'static str {
    match (editor.tool, editor.selection) {
        (Tool::Paint, _) => "Click or Space paints, and right-click erases",
        (Tool::Erase, _) => "Click or Space erases",
        (Tool::Rectangle | Tool::Outline, _) => "Drag, or press Space at two corners",
        (Tool::Fill, _) => "Click or Space fills an area",
        (Tool::Pick, _) => "Click or Space takes a tile as the brush",
        (Tool::Move, None) => "Drag to select, or press Space at two corners",
        (Tool::Move, Some(_)) => "Drag the selection, or press Space to lift it and to drop it",
    }
}
