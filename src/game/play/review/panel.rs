//! The review's panel: a summary, the route as a bar, and a card for each mistake.

use bevy::input_focus::FocusGained;

use super::{Playback, ShowReview, mistakes};
use crate::game::prelude::*;
use crate::{
    coach::Mistake,
    game::{play::InPlay, stage::StageArea},
    rules::Tile,
    session::Session,
};

/// A list longer than this would be slow to lay out, and nobody would read it.
const MOST_CARDS: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Review), spawn);
    let systems = (show_labels, list_mistakes, select_card, move_cursor);
    app.add_systems(Update, systems.chain().in_set(ShowReview));
}

#[derive(Component)]
#[require(HiddenIfEmpty)]
enum ReviewLabel {
    Summary,
    Position,
    /// Under the cards.
    Footnote,
    BestRoute,
}

#[derive(Component)]
struct MistakeList;

#[derive(Component, PartialEq)]
struct MistakeCard {
    /// The moves made before the mistake.
    after: usize,
    heading: String,
    text: String,
    color: Color,
    pieces: Vec<Piece>,
}

#[derive(Component)]
struct Timeline;

/// A costly part of the timeline, in shares of it.
#[derive(Component, PartialEq)]
struct CostlyStretch {
    left: Val,
    width: Val,
    color: Color,
}

#[derive(Component)]
struct TimelineCursor;

fn spawn(mut menu: MenuBuilder) {
    let page = Node { padding: px(16).all(), column_gap: px(16), ..default() };
    menu.page(page, Color::NONE, |ui| {
        ui.spawn((StageArea(1), filling(default())));
        ui.spawn(panel(Node { width: px(320), ..column(6) }, 16)).with_children(|ui| {
            ui.spawn(Type::HEADING.line("Review"));
            ui.spawn((ReviewLabel::Summary, Type::SMALL.text("")));
            ui.spawn((ReviewLabel::Position, stepper("Move", ""), Focusable, observe(step)));
            let bar = rigid(Node { height: px(14), margin: px(2).vertical(), ..default() });
            let stretches = (Timeline, Node { width: percent(100), ..default() }, Pickable::IGNORE);
            let cursor = (TimelineCursor, band(px(0), px(0), palette::TEXT));
            let parts = children![stretches, cursor];
            ui.spawn((bar, BackgroundColor(palette::LIT), observe(seek), parts));
            let cards = (MistakeList, rigid(column(6)));
            let footnote = (ReviewLabel::Footnote, Type::BODY.text(""));
            ui.spawn((scrolling(filling(column(6))), children![cards, footnote]));
            ui.spawn((ReviewLabel::BestRoute, button(""), observe(toggle_best)));
            ui.spawn((button("Play on from here"), observe(play_on)));
            ui.spawn(Type::SMALL.text("Either marks your next result as reached with hints."));
            ui.spawn((button("Copy my route"), sends(Action::CopyRoute)));
            ui.spawn(back_button("Back"));
        });
    });
}

fn band(left: Val, width: Val, color: Color) -> impl Bundle {
    let (position_type, height, min_width) = (PositionType::Absolute, percent(100), px(3));
    let node = Node { position_type, left, width, height, min_width, ..default() };
    (node, BackgroundColor(color), Pickable::IGNORE)
}

fn card(card: &MistakeCard) -> impl Bundle + use<> {
    let pinned = |(number, piece)| {
        let pin = icon(Piece::Stop(number, Ink::Gold), 44.0);
        let node = Node { margin: px(-8).left(), ..row(-12) };
        (node, Pickable::IGNORE, children![pin, icon(piece, 32.0)])
    };
    let pieces = Children::spawn(SpawnIter((1..).zip(card.pieces.clone()).map(pinned)));
    let node = Node { padding: UiRect::axes(px(10), px(7)), ..column(2) };
    (
        (button_frame(node, Look::Raised), Focusable),
        (observe(go_to_card::<Activate>), observe(go_to_card::<FocusGained>)),
        children![
            Type::CAPTION.colored(card.color).line(&card.heading),
            Type::SMALL.colored(palette::TEXT).text(&card.text),
            (Node { margin: px(-4).vertical(), ..flow(12) }, Pickable::IGNORE, pieces),
        ],
    )
}

fn show_labels(
    (session, playback): (Res<InPlay>, Res<Playback>),
    labels: Query<(&ReviewLabel, &mut Words)>,
) {
    for (label, mut words) in labels {
        words.set_if_neq(Words(match label {
            ReviewLabel::Summary => session.summary(),
            ReviewLabel::Position => format!("{} / {}", playback.moves, session.moves()),
            ReviewLabel::Footnote => footnote(&session),
            ReviewLabel::BestRoute if session.par().is_none() => String::new(),
            ReviewLabel::BestRoute if playback.shows_best => "Hide the best route".into(),
            ReviewLabel::BestRoute => "Show the best route".into(),
        }));
    }
}

fn footnote(session: &Session) -> String {
    let Some(review) = session.review() else {
        return "The solver is going over your route…".into();
    };
    match review.mistakes.len() {
        0 if review.is_final => "Not a move was wasted.".into(),
        0 => "No wasted move was found.".into(),
        1..=MOST_CARDS => String::new(),
        count => format!("And {} more: `keyheist review` lists them all.", count - MOST_CARDS),
    }
}

fn list_mistakes(
    mut commands: Commands,
    session: Res<InPlay>,
    (cards, timeline): (Single<Entity, With<MistakeList>>, Single<Entity, With<Timeline>>),
) {
    let (level, board) = (session.level(), session.level().board());
    let listed = || mistakes(&session).iter().take(MOST_CARDS);
    let color = |mistake: &Mistake| if mistake.analysed { palette::FAULT } else { palette::MUTED };
    let picture = |&tile: &Tile| Piece::icon_of(tile, level.setup());
    let card_of = |mistake: &Mistake| MistakeCard {
        after: mistake.first_move - 1,
        heading: mistake.moves().to_uppercase(),
        text: sentence(mistake.explanation.pinned(board)),
        color: color(mistake),
        pieces: mistake.explanation.tiles.iter().map(picture).collect(),
    };
    commands.entity(*cards).queue(set_rows(listed().map(card_of).collect(), card));

    let stretch_of = |mistake: &Mistake| CostlyStretch {
        left: share(mistake.first_move - 1, &session),
        width: share(mistake.last_move + 1 - mistake.first_move, &session),
        color: color(mistake),
    };
    let stretch = |it: &CostlyStretch| band(it.left, it.width, it.color);
    commands.entity(*timeline).queue(set_rows(listed().map(stretch_of).collect(), stretch));
}

fn share(moves: usize, session: &Session) -> Val {
    percent(100.0 * moves as f32 / session.moves().max(1) as f32)
}

fn select_card(
    (session, playback): (Res<InPlay>, Res<Playback>),
    cards: Query<(&MistakeCard, &mut Look)>,
) {
    let current = playback.mistake(&session).map(|mistake| mistake.first_move - 1);
    for (card, mut look) in cards {
        look.set_if_neq(if current == Some(card.after) { Look::Selected } else { Look::Raised });
    }
}

fn move_cursor(
    (session, playback): (Res<InPlay>, Res<Playback>),
    mut cursor: Single<&mut Node, With<TimelineCursor>>,
) {
    cursor.left = share(playback.moves, &session);
}

fn step(adjust: On<Adjust>, session: Res<InPlay>, mut playback: ResMut<Playback>) {
    let moves = playback.moves.saturating_add_signed(adjust.by as isize);
    playback.moves = moves.min(session.moves() as usize);
}

fn seek(press: On<Pointer<Press>>, session: Res<InPlay>, mut playback: ResMut<Playback>) {
    let along = press.hit.position.map_or(0.0, |place| place.x + 0.5).clamp(0.0, 1.0);
    playback.moves = (along * session.moves() as f32).round() as usize;
}

fn go_to_card<E: EntityEvent>(
    event: On<E>,
    cards: Query<&MistakeCard>,
    mut playback: ResMut<Playback>,
) {
    if let Ok(card) = cards.get(event.event_target()) {
        playback.moves = card.after;
    }
}

fn toggle_best(_: On<Activate>, mut session: ResMut<InPlay>, mut playback: ResMut<Playback>) {
    session.show_best_route();
    playback.shows_best ^= true;
}

fn play_on(
    _: On<Activate>,
    mut commands: Commands,
    (mut session, playback): (ResMut<InPlay>, Res<Playback>),
) {
    session.carry_on(playback.moves);
    commands.set_state(Menu::None);
}
