//! The title screen. Its first button starts play, so one press after launch is enough.

use crate::game::prelude::*;
use crate::{
    game::{
        editor::{Edit, Quit},
        play::Open,
        stage::{Pose, Stage, StageArea, View},
    },
    library::{self, campaign},
    store::LevelId,
    workbench::Wanted,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Title), (spawn, set_backdrop));
    let has_news = state_changed::<Menu>.or_eager(resource_changed::<Saves>);
    app.add_systems(Update, offer_level.run_if(has_news).in_set(Phase::Direct));
}

#[derive(Component)]
struct PlayButton;

/// The name of the level that the [`PlayButton`] opens.
#[derive(Component)]
struct OfferedName;

fn set_backdrop(mut stage: ResMut<Stage>, mut pose: ResMut<Pose>, mut view: ResMut<View>) {
    let levels = campaign::levels().map(|built_in| &built_in.level);
    let early = levels.filter(|level| level.board().has_street()).take(7);
    let level = early.max_by_key(|level| level.quota()).expect("a built-in level has a street");
    *view = View::default();
    stage.0 = level.setup().clone();
    *pose = Pose::at_start(level.board());
}

fn spawn(mut menu: MenuBuilder) {
    let side = Node {
        width: px(380),
        padding: px(48).horizontal(),
        justify_content: JustifyContent::Center,
        ..column(8)
    };
    menu.page(Node { padding: px(24).right(), ..default() }, Color::NONE, |ui| {
        ui.spawn(side).with_children(|ui| {
            let logo = children![icon(Piece::Emblem, 56.0), Type::LOGO.line("Keyheist")];
            ui.spawn((centred(row(10)), logo));
            let motto = Type::BODY.colored(palette::MUTED).line("Take everything. Waste no step.");
            ui.spawn((Node { margin: px(18).bottom(), ..centred(row(0)) }, children![motto]));
            ui.spawn(play_button());
            ui.spawn((button("Levels"), opens(Menu::Levels)));
            ui.spawn((button("Daily heist"), observe(open_daily_heist)));
            ui.spawn((button("Random heist"), opens(Menu::Random)));
            ui.spawn((button("Level editor"), triggers(Edit(Wanted::Latest))));
            ui.spawn((button("How to play"), opens(Menu::Help)));
            ui.spawn((button("Settings"), opens(Menu::Settings)));
            ui.spawn((button("Quit"), triggers(Quit)));
        });
        ui.spawn((StageArea(1), filling(default()), Pickable::IGNORE));
    });
}

fn play_button() -> impl Bundle {
    let play = |_: On<Activate>, mut commands: Commands, saves: Res<Saves>| {
        library::to_continue(&saves).into_iter().for_each(|id| commands.trigger(Open(id)));
    };
    let node = Node { padding: px(8).all(), overflow: Overflow::clip(), ..centred(column(0)) };
    (
        (button_frame(node, Look::Raised), Focusable, observe(play)),
        (PlayButton, Words::default(), HiddenIfEmpty),
        children![Type::FIGURE.slot(), (OfferedName, Type::SMALL.line(""))],
    )
}

/// The title may have been on show since yesterday.
fn open_daily_heist(_: On<Activate>, mut commands: Commands) {
    commands.trigger(Open(library::daily()));
}

fn offer_level(
    saves: Res<Saves>,
    mut label: Single<&mut Words, With<PlayButton>>,
    mut name: Single<&mut Words, (With<OfferedName>, Without<PlayButton>)>,
) {
    let offered = library::to_continue(&saves);
    let first = campaign::levels().next().map(|built_in| LevelId::BuiltIn(built_in.id.into()));
    let is_new_player = saves.resume().is_none() && offered == first;
    label.set_if_neq(match offered {
        Some(_) if is_new_player => Words("Play".into()),
        Some(_) => Words("Continue".into()),
        None => default(),
    });
    name.set_if_neq(Words(offered.as_ref().map(library::title).unwrap_or_default()));
}
