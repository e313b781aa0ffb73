//! What surrounds the map in play: the level's name, the inventory, the count and the controls.

use bevy::prelude::*;

use super::{Opening, Playing, Session, advice_bar::AdviceBar, banner::banner, has_news};
use crate::{
    game::{
        Menu, Screen,
        input::Action,
        stage::{StageArea, View},
        ui::{
            Type, Ui, action_button, figure, icon,
            layout::{bar, centred, column, filling, full_window, row},
            palette, par_figure,
        },
    },
    library,
    picture::Piece,
    rules::{Goal, Letter},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn);
    app.add_systems(
        Update,
        (fill_header.run_if(has_news), fill_controls, make_way_for_menus).in_set(Playing::Direct),
    );
}

#[derive(Component)]
struct Hud;

#[derive(Component)]
struct Header;

/// The buttons on show, so that they are spawned again only when they change.
#[derive(Component, Default, PartialEq)]
struct Controls(Vec<(&'static str, Action)>);

/// Where pick-ups fly to.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Pocket {
    Keys,
    Loot,
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Hud,
        full_window(column(0)),
        DespawnOnExit(Screen::Play),
        children![
            (Header, bar(62, row(22))),
            banner(),
            (StageArea(0), filling(default())),
            (AdviceBar, bar(48, centred(row(12)))),
            (Controls::default(), bar(42, centred(row(6)))),
        ],
    ));
}

fn fill_header(
    mut commands: Commands,
    header: Single<Entity, With<Header>>,
    (session, opening): (Res<Session>, Res<Opening>),
) {
    let Session { id, level, heist, .. } = &*session;
    let caption = id.as_ref().map_or("Playtest".into(), library::caption);
    commands.entity(*header).despawn_children().with_children(|ui| {
        ui.spawn((
            Node { overflow: Overflow::clip(), min_width: px(160), ..filling(column(0)) },
            children![Type::CAPTION.line(&caption.to_uppercase()), Type::FIGURE.line(level.name())],
        ));
        ui.spawn((Pocket::Keys, row(2))).with_children(|ui| inventory(ui, &session));

        let wanted = session.wanted(&opening);
        let count =
            |name| figure(name, &format!("{} / {wanted}", heist.state().loot()), palette::TEXT);
        match level.board().goal() {
            _ if wanted == 0 => {}
            Goal::Keys => _ = ui.spawn(count("KEYS")),
            Goal::Documents => {
                ui.spawn((
                    row(6),
                    children![(Pocket::Loot, icon(Piece::Document, 38.0)), count("DOCUMENTS")],
                ));
            }
        }
        ui.spawn(figure("MOVES", &session.moves().to_string(), palette::TEXT));
        ui.spawn(par_figure(opening.par(), if opening.is_searching() { "…" } else { "none" }));
    });
}

fn inventory(ui: &mut Ui, session: &Session) {
    let keys = session.heist.state().keys();
    let held: Vec<_> = Letter::all().filter(|&letter| keys[letter] > 0).collect();
    let side = (440.0 / held.len() as f32).floor().min(44.0);
    for letter in held {
        ui.spawn(icon(Piece::Key(letter, session.level.board().lock(letter)), side)).with_children(
            |ui| {
                if keys[letter] > 1 {
                    let corner = Node {
                        position_type: PositionType::Absolute,
                        right: px(0),
                        top: px(0),
                        ..default()
                    };
                    ui.spawn((
                        Type::CAPTION.colored(palette::TEXT).line(&format!("×{}", keys[letter])),
                        corner,
                    ));
                }
            },
        );
    }
}

fn fill_controls(
    mut commands: Commands,
    bar: Single<(Entity, &mut Controls)>,
    (session, view): (Res<Session>, Res<View>),
) {
    let offered = [
        ("Undo", Action::Undo, true),
        ("Redo", Action::Redo, true),
        ("Restart", Action::Restart, true),
        ("Hint", Action::Hint, true),
        ("Leave", Action::Leave, true),
        ("Overview", Action::Overview, view.is_cramped()),
        ("Back to the editor", Action::SwitchMode, session.id.is_none()),
        ("Menu", Action::Back, true),
    ];
    let shown = offered.into_iter().filter(|(.., shown)| *shown);
    let (entity, mut controls) = bar.into_inner();
    if controls.set_if_neq(Controls(shown.map(|(name, action, _)| (name, action)).collect())) {
        commands.entity(entity).despawn_children().with_children(|ui| {
            for (name, action) in &controls.0 {
                ui.spawn(action_button(*action, Some(name)));
            }
        });
    }
}

fn make_way_for_menus(menu: Res<State<Menu>>, mut hud: Single<&mut Visibility, With<Hud>>) {
    let hidden = **menu == Menu::Review;
    hud.set_if_neq(if hidden { Visibility::Hidden } else { Visibility::Inherited });
}
