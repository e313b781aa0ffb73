//! The title screen. Its first button starts play, so one press after launch is enough.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{AddMenu, GoToLobby, Menu, MenuBuilder, opens};
use crate::{
    game::{
        editor::Edit,
        play::Open,
        saves::Saves,
        stage::{Pose, Stage, StageArea, View},
        ui::{
            Focusable, Look, Type, button, button_frame, icon,
            layout::{centred, column, filling, row},
            palette, triggers,
        },
    },
    library::{self, campaign},
    picture::Piece,
    store::LevelId,
    workbench::Wanted,
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu(Menu::Title, draw).add_systems(OnEnter(Menu::Title), set_backdrop);
}

fn set_backdrop(mut stage: ResMut<Stage>, mut pose: ResMut<Pose>, mut view: ResMut<View>) {
    let has_street = |job: &&campaign::BuiltIn| job.level.board().has_street();
    let busiest = campaign::levels().filter(has_street).take(7).max_by_key(|job| job.level.quota());
    let level = &busiest.expect("the campaign has a level with a street").level;
    *view = View::default();
    stage.0 = level.setup().clone();
    *pose = Pose::at_start(level.board());
}

fn draw(mut menu: MenuBuilder, saves: Res<Saves>) {
    let first = campaign::levels().next().map(|job| LevelId::BuiltIn(job.id.into()));
    let resumed = saves.resume().map(|resume| resume.level.clone());
    let next = resumed.clone().or_else(|| library::first_unfinished(&saves));
    let label = if resumed.is_none() && next == first { "Play" } else { "Continue" };
    menu.page(Node { padding: px(24).right(), ..default() }, Color::NONE, |ui| {
        let side = Node {
            width: px(380),
            padding: px(48).horizontal(),
            justify_content: JustifyContent::Center,
            ..column(8)
        };
        ui.spawn(side).with_children(|ui| {
            ui.spawn((
                centred(row(10)),
                children![icon(Piece::Emblem, 56.0), Type::LOGO.line("Keyheist")],
            ));
            let motto = Type::BODY.colored(palette::MUTED).line("Take everything. Waste no step.");
            ui.spawn((Node { margin: px(18).bottom(), ..centred(row(0)) }, children![motto]));
            if let Some(next) = next {
                let name = Type::SMALL.line(&library::title(&next));
                let node =
                    Node { padding: px(8).all(), overflow: Overflow::clip(), ..centred(column(0)) };
                let words = children![Type::FIGURE.line(label), name];
                ui.spawn((
                    button_frame(node, Look::Raised),
                    Focusable,
                    triggers(Open(next)),
                    words,
                ));
            }
            ui.spawn((button("Levels"), triggers(GoToLobby(Menu::Levels))));
            ui.spawn((button("Daily heist"), triggers(Open(library::daily()))));
            ui.spawn((button("Random heist"), opens(Menu::Random)));
            ui.spawn((button("Level editor"), triggers(Edit(Wanted::Latest))));
            ui.spawn((button("How to play"), opens(Menu::Help)));
            ui.spawn((button("Settings"), opens(Menu::Settings)));
            ui.spawn((button("Quit"), observe(quit)));
        });
        ui.spawn((StageArea(1), filling(default()), Pickable::IGNORE));
    });
}

pub(super) fn quit(_: On<Activate>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
