//! Stepping through a finished heist, with its costly decisions and, on request, the best route.

use bevy::{
    input_focus::FocusGained,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    AddMenu, Menu, MenuBuilder, Refresh, back_button,
    replayer::{self, Replayer},
};
use crate::{
    coach::{Decision, Review},
    game::{
        Phase,
        input::Action,
        play::{CarryOn, Reviews, Session},
        stage::StageArea,
        ui::{
            Adjust, Focusable, Look, Type, Ui, button, button_frame,
            layout::{column, filling, panel, scrolling},
            palette, sends, sentence, stepper,
        },
    },
    level::wording::{self, counted},
};

/// A list longer than this would be slow to lay out, and nobody would read it.
const MOST_DECISIONS: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(replayer::plugin).add_menu(Menu::Review, draw);
    let changed = resource_changed::<Replayer>.or_eager(resource_changed::<Reviews>);
    app.add_systems(
        Update,
        refresh.run_if(changed).run_if(in_state(Menu::Review)).in_set(Phase::Direct),
    );
}

fn refresh(mut refresh: MessageWriter<Refresh>) {
    refresh.write_default();
}

fn draw(
    mut menu: MenuBuilder,
    (session, reviews, replayer): (Res<Session>, Res<Reviews>, Res<Replayer>),
) {
    let (total, review) = (session.heist.steps().len(), reviews.latest.as_ref());
    let mistakes = review.map_or(&[][..], |review| &review.mistakes);
    let listed = &mistakes[..mistakes.len().min(MOST_DECISIONS)];
    let step = move |adjust: On<Adjust>, mut replayer: ResMut<Replayer>| {
        replayer.moves = replayer.moves.saturating_add_signed(adjust.by as isize).min(total);
    };
    menu.page(Node { padding: px(16).all(), column_gap: px(16), ..default() }, Color::NONE, |ui| {
        ui.spawn((StageArea(1), filling(default())));
        ui.spawn(panel(Node { width: px(320), ..column(6) }, 16)).with_children(|ui| {
            ui.spawn(Type::HEADING.line("Review"));
            let summary = review.map(|review| summary(review, &session));
            ui.spawn(
                Type::SMALL
                    .text(summary.as_deref().unwrap_or("The solver is going over your route…")),
            );
            ui.spawn((
                stepper("Move", &format!("{} / {total}", replayer.moves)),
                Focusable,
                observe(step),
            ));
            timeline(ui, listed, replayer.moves, total);
            ui.spawn(scrolling(filling(column(6)))).with_children(|ui| {
                let current = replayer.decision(mistakes);
                for decision in listed {
                    decision_button(ui, decision, current == Some(decision));
                }
                if let more @ 1.. = mistakes.len() - listed.len() {
                    ui.spawn(
                        Type::SMALL
                            .text(&format!("And {more} more: `keyheist review` lists them all.")),
                    );
                }
                if let Some(review) = review.filter(|_| mistakes.is_empty()) {
                    let praise = if review.proven {
                        "Not a move was wasted."
                    } else {
                        "No wasted move was found."
                    };
                    ui.spawn(Type::BODY.colored(palette::GOOD).text(praise));
                }
            });
            let label =
                if replayer.shows_best { "Hide the best route" } else { "Show the best route" };
            ui.spawn((button(label), observe(toggle_best)));
            ui.spawn((button("Play on from here"), observe(play_on)));
            ui.spawn(Type::SMALL.text("Either marks your next result as reached with hints."));
            ui.spawn((button("Copy my route"), sends(Action::CopyRoute)));
            ui.spawn(back_button("Back"));
        });
    });
}

fn summary(review: &Review, session: &Session) -> String {
    let name = if review.proven { "Par" } else { "The best known" };
    let moves = counted(review.moves, "move");
    match (review.par, review.best_haul) {
        (Some(par), Some(best)) if review.loot < best => {
            let best = wording::loot(best, session.level.board().goal());
            format!(
                "You left with {} of {best}, after {moves}. {name} is {par} with all.",
                review.loot
            )
        }
        (Some(par), _) => format!("You took {moves}. {name} is {par}."),
        (None, _) => format!("You took {moves}."),
    }
}

/// The whole route as a bar, with its costly stretches in red. A click goes to that move.
fn timeline(ui: &mut Ui, decisions: &[Decision], moves: usize, total: usize) {
    let share = |moves: usize| percent(100.0 * moves as f32 / total.max(1) as f32);
    let stretch = |from: usize, length: usize, color: Color| {
        let (left, width, height) = (share(from), share(length), percent(100));
        let node = Node {
            position_type: PositionType::Absolute,
            left,
            width,
            height,
            min_width: px(3),
            ..default()
        };
        (node, BackgroundColor(color), Pickable::IGNORE)
    };
    let seek = move |press: On<Pointer<Press>>, mut replayer: ResMut<Replayer>| {
        let along = press.hit.position.map_or(0.0, |place| place.x + 0.5);
        replayer.moves = ((along * total as f32).round() as usize).min(total);
    };
    let bar = Node { height: px(14), flex_shrink: 0.0, margin: px(2).vertical(), ..default() };
    ui.spawn((bar, BackgroundColor(palette::LIT), observe(seek))).with_children(|ui| {
        for &Decision { first_move, last_move, .. } in decisions {
            ui.spawn(stretch(first_move - 1, last_move + 1 - first_move, palette::FAULT));
        }
        ui.spawn(stretch(moves, 0, palette::TEXT));
    });
}

fn decision_button(ui: &mut Ui, decision: &Decision, current: bool) {
    let Decision { first_move, last_move, .. } = *decision;
    let moves = if first_move == last_move {
        format!("MOVE {first_move}")
    } else {
        format!("MOVES {first_move}–{last_move}")
    };
    let go_there = move |mut replayer: ResMut<Replayer>| {
        replayer
            .reborrow()
            .map_unchanged(|replayer| &mut replayer.moves)
            .set_if_neq(first_move - 1);
    };
    let node = Node { padding: UiRect::axes(px(10), px(7)), ..column(2) };
    ui.spawn((
        button_frame(node, if current { Look::Selected } else { Look::Raised }),
        Focusable,
        observe(move |_: On<Activate>, replayer: ResMut<Replayer>| go_there(replayer)),
        observe(move |_: On<FocusGained>, replayer: ResMut<Replayer>| {
            if !current {
                go_there(replayer)
            }
        }),
        children![
            Type::CAPTION.colored(palette::FAULT).line(&moves),
            Type::SMALL.colored(palette::TEXT).text(&sentence(&decision.explanation)),
        ],
    ));
}

fn toggle_best(_: On<Activate>, mut replayer: ResMut<Replayer>) {
    replayer.shows_best ^= true;
    replayer.has_revealed = true;
}

fn play_on(
    _: On<Activate>,
    mut commands: Commands,
    replayer: Res<Replayer>,
    mut session: ResMut<Session>,
) {
    session.assisted = true;
    // The last move would only end the heist again.
    commands.trigger(CarryOn(replayer.moves.min(session.heist.steps().len().saturating_sub(1))));
}
