//! Stepping through a finished heist, with its costly decisions and, on request, the best route.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{AddMenu, Canvas, Menu, Refresh, back_button};
use crate::{
    coach::Decision,
    game::{
        Phase,
        input::Action,
        play::{Begin, Ghost, Reviews, Session},
        stage::{Marks, Pose, StageArea},
        ui::{
            Adjust, Focusable, Look, Type, Ui, button, button_frame,
            layout::{column, filling, panel, scrolling},
            palette, sends, sentence, stepper,
        },
    },
    level::wording::counted,
    picture::{Ink, trail},
    rules::{Direction, Step},
};

/// A list longer than this would be slow to lay out, and nobody would read it.
const MOST_DECISIONS: usize = 40;
/// How many steps of each route trail behind its thief.
const WAKE: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Replayer>().add_menu(Menu::Review, (draw, pose));
    app.add_observer(|_: On<Begin>, mut replayer: ResMut<Replayer>| *replayer = default());
    app.add_systems(OnEnter(Menu::Review), enter).add_systems(OnExit(Menu::Review), dismiss_ghost);
    app.add_systems(
        Update,
        refresh
            .run_if(resource_changed::<Replayer>.or_eager(resource_changed::<Reviews>))
            .run_if(in_state(Menu::Review))
            .in_set(Phase::Direct),
    );
}

#[derive(Resource, Default)]
pub(super) struct Replayer {
    /// The moves made in the position on show.
    moves: usize,
    shows_best: bool,
    pub has_revealed: bool,
}

#[derive(Component)]
struct Overlay;

fn enter(mut commands: Commands, mut replayer: ResMut<Replayer>) {
    (replayer.moves, replayer.shows_best) = (0, false);
    commands.spawn((Overlay, Marks::default(), DespawnOnExit(Menu::Review)));
}

fn dismiss_ghost(mut ghost: Single<&mut Ghost>) {
    **ghost = default();
}

fn refresh(mut refresh: MessageWriter<Refresh>) {
    refresh.write_default();
}

/// Whether the position after so many moves lies within a decision, or just before it.
fn is_at(decision: &Decision, moves: usize) -> bool {
    (decision.first_move - 1..=decision.last_move).contains(&moves)
}

fn draw(
    mut canvas: Canvas,
    (session, reviews, replayer): (Res<Session>, Res<Reviews>, Res<Replayer>),
) {
    let total = session.heist.steps().len();
    let step = move |adjust: On<Adjust>, mut replayer: ResMut<Replayer>| {
        replayer.moves = replayer.moves.saturating_add_signed(adjust.by as isize).min(total);
    };
    let toggle = |_: On<Activate>, mut replayer: ResMut<Replayer>| {
        replayer.shows_best ^= true;
        replayer.has_revealed = true;
    };
    canvas.page(
        Node { padding: px(16).all(), column_gap: px(16), ..default() },
        Color::NONE,
        |ui| {
            ui.spawn((StageArea(1), filling(default())));
            ui.spawn(panel(Node { width: px(320), ..column(8) }, 16)).with_children(|ui| {
                ui.spawn(Type::HEADING.line("Review"));
                ui.spawn(Type::SMALL.text(&match &reviews.latest {
                    None => "The solver is going over your route…".into(),
                    Some(review) => {
                        let par = review.par.map_or("unknown".into(), |par| par.to_string());
                        let name = if review.proven { "Par" } else { "The best known" };
                        format!("You took {}. {name} is {par}.", counted(review.moves, "move"))
                    }
                }));
                ui.spawn((
                    stepper("Move", &format!("{} / {total}", replayer.moves)),
                    Focusable,
                    observe(step),
                ));
                ui.spawn(scrolling(filling(column(6)))).with_children(|ui| match &reviews.latest {
                    Some(review) if review.mistakes.is_empty() => {
                        let praise = if review.proven {
                            "Not a move was wasted."
                        } else {
                            "No wasted move was found."
                        };
                        ui.spawn(Type::BODY.colored(palette::GOOD).text(praise));
                    }
                    Some(review) => {
                        for decision in review.mistakes.iter().take(MOST_DECISIONS) {
                            decision_button(ui, decision, is_at(decision, replayer.moves));
                        }
                        if let Some(more @ 1..) = review.mistakes.len().checked_sub(MOST_DECISIONS)
                        {
                            ui.spawn(Type::SMALL.text(&format!(
                                "And {more} more: `keyheist review` lists them all."
                            )));
                        }
                    }
                    None => {}
                });
                let label =
                    if replayer.shows_best { "Hide the best route" } else { "Show the best route" };
                ui.spawn((button(label), observe(toggle)));
                ui.spawn((button("Copy my route"), sends(Action::CopyRoute)));
                ui.spawn(back_button("Back"));
            });
        },
    );
}

fn decision_button(ui: &mut Ui, decision: &Decision, current: bool) {
    let Decision { first_move, last_move, .. } = *decision;
    let moves = if first_move == last_move {
        format!("MOVE {first_move}")
    } else {
        format!("MOVES {first_move}–{last_move}")
    };
    let jump =
        move |_: On<Activate>, mut replayer: ResMut<Replayer>| replayer.moves = first_move - 1;
    let node = Node { padding: UiRect::axes(px(10), px(7)), ..column(2) };
    ui.spawn((
        button_frame(node, if current { Look::Selected } else { Look::Raised }),
        (Focusable, observe(jump)),
        children![
            Type::CAPTION.colored(palette::FAULT).line(&moves),
            Type::SMALL.colored(palette::TEXT).text(&sentence(&decision.explanation)),
        ],
    ));
}

fn pose(
    (session, reviews, replayer): (Res<Session>, Res<Reviews>, Res<Replayer>),
    mut pose: ResMut<Pose>,
    (mut overlay, mut ghost): (Single<&mut Marks, With<Overlay>>, Single<&mut Ghost>),
) -> Result {
    let (board, steps, moves) = (&session.level.board, session.heist.steps(), replayer.moves);
    let mut state = board.start_state();
    board.play(&mut state, &session.heist.route()[..moves])?;
    *pose = Pose::new(board, &state);

    let review = reviews.latest.as_ref();
    let decision =
        review.and_then(|review| review.mistakes.iter().rfind(|decision| is_at(decision, moves)));
    let costly =
        decision.map_or(&[][..], |decision| &steps[decision.first_move - 1..decision.last_move]);
    let route =
        review.and_then(|review| review.best_route.as_ref()).filter(|_| replayer.shows_best);
    let best = route
        .map(|route| board.play(&mut board.start_state(), route))
        .transpose()?
        .unwrap_or_default();
    let wake = &steps[moves.saturating_sub(WAKE)..moves];
    let own = trail(board, wake, Ink::Plain).filter(|_| decision.is_none() && best.is_empty());
    let advised = match decision.filter(|_| replayer.shows_best) {
        Some(decision) => trail(board, &decision.instead, Ink::Advice).collect(),
        None => Marks::of_route(board, &best, Ink::Advice),
    };
    **overlay =
        own.chain(trail(board, costly, Ink::Fault)).chain(advised.iter().copied()).collect();

    let stand = |step: &Step| Ghost::standing(board.pos(step.to), step.direction);
    **ghost = match best[..moves.min(best.len())].last() {
        Some(step) => stand(step),
        None if best.is_empty() => default(),
        None => Ghost::standing(board.pos(board.start()), Direction::Down),
    };
    Ok(())
}
