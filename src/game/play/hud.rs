//! What surrounds the map in play: the level's name, the inventory, the counts and the controls.

use super::{InPlay, advice_bar::advice_bar, banner::banner};
use crate::game::prelude::*;
use crate::{
    game::stage::{StageArea, View},
    library,
    rules::{Goal, Letter, Lock},
    session::{Session, Topic},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn);
    let header =
        (show_titles, show_keys, show_counts).run_if(resource_exists_and_changed::<InPlay>);
    app.add_systems(
        Update,
        (header, offer_controls, make_way_for_review).in_set(Phase::Direct.on(Screen::Play)),
    );
}

#[derive(Component)]
struct Hud;

#[derive(Component)]
enum Title {
    Place,
    Name,
}

#[derive(Component)]
struct KeySlot(Letter);

/// A figure about the heist.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Count {
    Loot,
    Moves,
    Par,
    Score,
}

/// A control that only some levels have.
#[derive(Component)]
#[require(Shown(false))]
enum Occasional {
    Overview,
    BackToEditor,
}

/// Where pick-ups fly to.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Inventory {
    Keys,
    Loot,
}

pub(super) fn count(count: Count) -> impl Bundle {
    (count, figure(), Shown(true))
}

fn spawn(mut commands: Commands) {
    let hud = (Hud, full_window(column(0)), DespawnOnExit(Screen::Play));
    commands.spawn(hud).with_children(|ui| {
        ui.spawn(bar(62, row(22))).with_children(header);
        ui.spawn(banner());
        ui.spawn((StageArea(0), filling(default())));
        ui.spawn(advice_bar());
        ui.spawn(bar(42, centred(row(6)))).with_children(controls);
    });
}

fn header(ui: &mut Ui) {
    ui.spawn((
        Node { overflow: Overflow::clip(), min_width: px(160), ..filling(column(0)) },
        children![(Title::Place, Type::CAPTION.line("")), (Title::Name, Type::FIGURE.line(""))],
    ));
    let position_type = PositionType::Absolute;
    let corner = Node { position_type, right: px(0), top: px(0), ..default() };
    ui.spawn((Inventory::Keys, row(2))).with_children(|ui| {
        for letter in Letter::all() {
            ui.spawn((
                (KeySlot(letter), icon(Piece::Key(letter, Lock::default()), 44.0)),
                (Shown(false), Words::default()),
                children![(Type::CAPTION.colored(palette::TEXT).slot(), corner.clone())],
            ));
        }
    });
    let document = (Inventory::Loot, icon(Piece::Document, 38.0), Shown(true));
    ui.spawn((row(6), children![document, count(Count::Loot)]));
    ui.spawn(count(Count::Moves));
    ui.spawn(count(Count::Par));
}

fn controls(ui: &mut Ui) {
    for action in [Action::Undo, Action::Redo, Action::Restart, Action::Hint, Action::Leave] {
        ui.spawn(action_button(action, None));
    }
    ui.spawn((action_button(Action::Overview, None), Occasional::Overview));
    let back_to_editor = action_button(Action::SwitchMode, Some("Back to the editor"));
    ui.spawn((back_to_editor, Occasional::BackToEditor));
    ui.spawn(action_button(Action::Back, None));
}

fn show_titles(session: Res<InPlay>, titles: Query<(&Title, &mut Words)>) {
    for (title, mut words) in titles {
        words.set_if_neq(Words(match title {
            Title::Place => session.id().map_or("Playtest".into(), library::caption).to_uppercase(),
            Title::Name => session.level().name().into(),
        }));
    }
}

fn show_keys(session: Res<InPlay>, slots: Query<(&KeySlot, &mut Icon, &mut Words, &mut Shown)>) {
    let keys = session.heist().state().keys();
    let kinds = keys.iter().filter(|&(_, &held)| held > 0).count();
    let side = (440.0 / kinds as f32).floor().min(44.0);
    for (&KeySlot(letter), mut icon, mut words, mut shown) in slots {
        let (held, piece) =
            (keys[letter], Piece::Key(letter, session.level().board().lock(letter)));
        shown.set_if_neq(Shown(held > 0));
        words.set_if_neq(Words(if held > 1 { format!("×{held}") } else { String::new() }));
        if held > 0 {
            icon.set_if_neq(Icon { piece, side });
        }
    }
}

/// The result's card has these figures too, so the two cannot disagree.
pub(super) fn show_counts(
    session: Res<InPlay>,
    counts: Query<(&Count, &mut Figure, &mut Shown)>,
    mut document: Single<&mut Shown, (With<Inventory>, Without<Count>)>,
) {
    let has_loot = session.wanted_loot() > 0;
    document.set_if_neq(Shown(has_loot && session.level().board().goal() == Goal::Documents));
    for (&count, mut figure, mut shown) in counts {
        figure.set_if_neq(figure_of(count, &session));
        shown.set_if_neq(Shown(has_loot || count != Count::Loot));
    }
}

fn figure_of(count: Count, session: &Session) -> Figure {
    let plain = |name, value: String| Figure::new(name, &value, palette::TEXT);
    let loot = |name| plain(name, format!("{} / {}", session.loot(), session.wanted_loot()));
    match (count, session.level().board().goal()) {
        (Count::Loot, Goal::Documents) => loot("DOCUMENTS"),
        (Count::Loot, Goal::Keys) => loot("KEYS"),
        (Count::Moves, _) => plain("MOVES", session.moves().to_string()),
        (Count::Score, _) => plain("SCORE", session.score().points.to_string()),
        (Count::Par, _) if session.awaits(Topic::Par) => Figure::par(session.par(), "…"),
        (Count::Par, _) if session.best().proven() => Figure::par(session.par(), "none"),
        (Count::Par, _) => Figure::par(session.par(), "undecided"),
    }
}

fn offer_controls(
    session: Res<InPlay>,
    view: Res<View>,
    buttons: Query<(&Occasional, &mut Shown)>,
) {
    for (button, mut shown) in buttons {
        shown.set_if_neq(Shown(match button {
            Occasional::Overview => view.is_cramped(),
            Occasional::BackToEditor => session.id().is_none(),
        }));
    }
}

fn make_way_for_review(menu: Res<State<Menu>>, mut hud: Single<&mut Visibility, With<Hud>>) {
    let hidden = **menu == Menu::Review;
    hud.set_if_neq(if hidden { Visibility::Hidden } else { Visibility::Inherited });
}
