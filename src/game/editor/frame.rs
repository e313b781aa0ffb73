//! The editor's layout, its file bar and its status line.

use super::{Editor, findings::spawn_findings, toolbox::spawn_toolbox};
use crate::game::prelude::*;
use crate::{
    game::{
        input::{ActionNames, Device},
        stage::StageArea,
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
    app.add_systems(OnEnter(Screen::Editor), spawn_frame);
    app.add_systems(
        Update,
        show_captions
            .run_if(resource_changed::<Editor>.or_eager(resource_changed::<Device>))
            .in_set(Phase::Direct.on(Screen::Editor)),
    );
}

#[derive(Component)]
enum Caption {
    File,
    Status,
}

fn spawn_frame(mut commands: Commands) {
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
        ui.spawn(filling(default())).with_children(|ui| {
            ui.spawn(side(200)).with_children(spawn_toolbox);
            ui.spawn((StageArea(0), filling(default())));
            ui.spawn(side(250)).with_children(spawn_findings);
        });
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

fn show_captions(editor: Res<Editor>, names: ActionNames, captions: Query<(&Caption, &mut Words)>) {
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
                    tip(&editor, &names.key(Action::Confirm))
                )
            }
        };
        text.set_if_neq(Words(words));
    }
}

fn tip(bench: &Workbench, key: &str) -> String {
    match (bench.tool, bench.selection) {
        (Tool::Paint, _) => format!("Drag to paint, or press {key}"),
        (Tool::Erase, _) => format!("Drag to erase, or press {key}"),
        (Tool::Rectangle | Tool::Outline, _) => format!("Drag, or press {key} at two corners"),
        (Tool::Fill, _) => format!("Click to fill an area, or press {key}"),
        (Tool::Pick, _) => format!("Click to take a tile as the brush, or press {key}"),
        (Tool::Move, None) => format!("Drag to select, or press {key} at two corners"),
        (Tool::Move, Some(_)) => format!("Drag the selection, or press {key} to lift and drop it"),
    }
}
