//! The score of a finished heist, and where to go from it.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{AddMenu, GoToLobby, Menu, MenuBuilder, Refresh, opens, replayer::Replayer};
use crate::{
    coach::Par,
    game::{
        Phase,
        audio::Cue,
        input::Action,
        motion::Motion,
        packs::OpenPack,
        play::{Begin, CarryOn, Lookout, Open, Opening, Session},
        saves::Saves,
        ui::{
            Icon, Type, Ui, button, figure, icon,
            layout::{centred, column, panel, row},
            palette, par_figure, sends, triggers,
        },
    },
    level::wording::{self, counted},
    library,
    picture::{Ink, Piece},
    sound::Sound,
    store::{LevelId, Outcome, Store},
};

/// The getaway has the stage for this long, then the panel rises and the stars light in turn.
const FLOURISH_SECONDS: f32 = 0.45;
const RISE_SECONDS: f32 = 0.2;
const STAR_SECONDS: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Entrance>().add_menu(Menu::Result, draw);
    app.add_systems(
        OnTransition { exited: Menu::None, entered: Menu::Result },
        |mut entrance: ResMut<Entrance>| *entrance = default(),
    );
    let open = || in_state(Menu::Result);
    app.add_systems(
        Update,
        (
            follow_solver
                .run_if(
                    resource_exists_and_changed::<Opening>.or_eager(resource_changed::<Lookout>),
                )
                .run_if(open())
                .in_set(Phase::Direct),
            enter.run_if(open()).in_set(Phase::Show),
            obey.run_if(open()).in_set(Phase::Act),
        ),
    );
}

#[derive(Resource, Default)]
struct Entrance {
    seconds: f32,
    stars_rung: u8,
}

#[derive(Component)]
struct Card;

#[derive(Component)]
struct EarnedStar(u8);

fn follow_solver(mut refresh: MessageWriter<Refresh>) {
    refresh.write_default();
}

fn draw(
    mut menu: MenuBuilder,
    (session, opening, lookout): (Res<Session>, Res<Opening>, Res<Lookout>),
    (saves, pack): (Res<Saves>, Res<OpenPack>),
) {
    let Some(par) = opening.par() else { return };
    let (loot, moves) = (session.heist.state().loot(), session.moves());
    let (score, completed) = (par.score(loot, moves), loot >= session.level.quota());
    let heading = match (completed, score.stars) {
        (false, _) if lookout.setback.is_some() => "The job fell through",
        (false, _) => "You left too soon",
        (_, 3) if par.proven => "Perfect heist",
        (_, 2 | 3) => "Clean getaway",
        _ => "You got away",
    };
    menu.page(centred(column(0)), Color::NONE, |ui| {
        let node = Node { width: px(420), ..column(8) };
        ui.spawn((Card, panel(node, 24), Visibility::Hidden)).with_children(|ui| {
            ui.spawn(centred(column(6))).with_children(|ui| {
                ui.spawn(Type::HEADING.line(heading));
                ui.spawn(row(6)).with_children(|ui| {
                    for star in 0..3 {
                        let earned = u32::from(star) < score.stars;
                        ui.spawn(icon(Piece::Star(Ink::Faint), 60.0))
                            .insert_if(EarnedStar(star), || earned);
                    }
                });
                ui.spawn(Node { margin: px(6).vertical(), ..row(28) }).with_children(|ui| {
                    ui.spawn(figure("LOOT", &format!("{loot} / {}", par.loot), palette::TEXT));
                    ui.spawn(figure("MOVES", &moves.to_string(), palette::TEXT));
                    ui.spawn(par_figure(Some(par), ""));
                    ui.spawn(figure("SCORE", &score.points.to_string(), palette::TEXT));
                });
                for line in remarks(&session, par).into_iter().chain(record(&session, &saves)) {
                    ui.spawn(Type::SMALL.text(&line));
                }
            });
            ui.spawn(Node { height: px(2), ..default() });
            if completed && let Some(id) = &session.id {
                onward(ui, id, pack.next(id, &saves));
            }
            if session.id.is_none() {
                ui.spawn((button("Back to the editor"), sends(Action::SwitchMode)));
            }
            if let Some((setback, label)) = lookout.setback.zip(lookout.rewind_label()) {
                ui.spawn((button(&label), triggers(CarryOn(setback.rewind_to))));
            } else if opening.haul().bound > Some(loot) {
                ui.spawn((button("Go back in"), triggers(CarryOn(moves as usize))));
            }
            ui.spawn((button("Review"), opens(Menu::Review)));
            ui.spawn((button("Try again"), observe(try_again)));
            ui.spawn((button("Levels"), triggers(GoToLobby(Menu::Levels))));
        });
    });
}

/// The way to the next level, with a word at the end of a chapter or of the campaign.
fn onward(ui: &mut Ui, id: &LevelId, next: Option<LevelId>) {
    let announce = |ui: &mut Ui, words: &str| {
        ui.spawn((centred(row(0)), children![Type::SMALL.colored(palette::GOLD).text(words)]));
    };
    let (chapter, next_chapter) =
        (library::chapter_of(id), next.as_ref().and_then(library::chapter_of));
    match (next, next_chapter.filter(|_| next_chapter != chapter)) {
        (Some(next), Some(chapter)) => {
            announce(ui, chapter.blurb);
            ui.spawn((button(&format!("Next chapter: {}", chapter.title)), triggers(Open(next))));
        }
        (Some(next), None) => _ = ui.spawn((button("Next level"), triggers(Open(next)))),
        (None, _) if chapter.is_some() => {
            announce(ui, "That was the last job. The city has no secrets left.")
        }
        (None, _) => {}
    }
}

fn remarks(session: &Session, par: Par) -> Vec<String> {
    let (level, loot, moves) = (&session.level, session.heist.state().loot(), session.moves());
    let goal = level.board().goal();
    let score = par.score(loot, moves);
    let verdict = match score.stars {
        _ if loot < level.quota() => {
            format!("This job needs {}.", wording::loot(level.quota(), goal))
        }
        0 => format!("A star takes {}.", wording::loot(par.loot, goal)),
        1 => format!("Two stars take {} or fewer.", counted(par.two_star_moves(), "move")),
        2 => format!("{} over par.", counted(moves - par.moves, "move")),
        _ if par.proven => "No route is shorter.".into(),
        _ => "No better route is known.".into(),
    };
    let provisional =
        score.provisional.then_some("Par is not proven, so the score is provisional.");
    let assisted = session.assisted.then_some("Reached with hints.");
    [verdict].into_iter().chain(provisional.into_iter().chain(assisted).map(String::from)).collect()
}

/// The player's best on this level, if this was not it or had hints.
fn record(session: &Session, store: &Store) -> Option<String> {
    let standing = store.standing(session.id.as_ref()?, &session.level);
    let words = |outcome: &Outcome| {
        let loot = wording::loot(outcome.loot, session.level.board().goal());
        format!("{loot} in {}", counted(outcome.moves(), "move"))
    };
    let is_other = |outcome: &Outcome| {
        outcome.route != session.heist.route() && outcome.loot >= session.level.quota()
    };
    match (standing.unaided.filter(is_other), standing.best.filter(is_other)) {
        (Some(unaided), _) => Some(format!("Your best without hints: {}.", words(&unaided))),
        (None, best) => best.map(|best| format!("Your best, with hints: {}.", words(&best))),
    }
}

fn try_again(_: On<Activate>, mut commands: Commands) {
    commands.run_system_cached(begin_again);
}

fn obey(mut commands: Commands, mut actions: MessageReader<Action>) {
    if actions.read().any(|action| *action == Action::Restart) {
        commands.run_system_cached(begin_again);
    }
}

/// An attempt made straight after seeing the best route is one with hints.
fn begin_again(mut commands: Commands, session: Res<Session>, replayer: Res<Replayer>) {
    let fresh = Session::new(session.id.clone(), session.level.clone());
    commands.trigger(Begin(Session { assisted: replayer.has_revealed, ..fresh }));
}

fn enter(
    mut entrance: ResMut<Entrance>,
    card: Single<(&mut UiTransform, &mut Visibility, &ChildOf), With<Card>>,
    stars: Query<(&EarnedStar, &mut Icon, &mut UiTransform), Without<Card>>,
    mut backdrops: Query<&mut BackgroundColor>,
    mut cues: MessageWriter<Cue>,
    mut motion: Motion,
) -> Result {
    if entrance.seconds < FLOURISH_SECONDS + RISE_SECONDS + 3.0 * STAR_SECONDS {
        entrance.seconds += motion.share_of(1.0);
    }
    let (mut transform, mut visibility, root) = card.into_inner();
    let rising = (entrance.seconds - FLOURISH_SECONDS) / RISE_SECONDS;
    let risen = EaseFunction::CubicOut.sample_clamped(rising);
    visibility.set_if_neq(if rising > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
    transform.set_if_neq(UiTransform::from_translation(Val2::px(0, 40.0 * (1.0 - risen))));
    let scrim = palette::SCRIM.with_alpha(palette::SCRIM.alpha() * risen);
    backdrops.get_mut(root.parent())?.set_if_neq(BackgroundColor(scrim));

    for (&EarnedStar(star), mut icon, mut transform) in stars {
        let lit =
            (entrance.seconds - FLOURISH_SECONDS - RISE_SECONDS) / STAR_SECONDS - f32::from(star);
        if lit > 0.0 {
            let swell = 1.0 + 0.5 * (1.0 - lit.min(1.0)).powi(2);
            transform.set_if_neq(UiTransform::from_scale(Vec2::splat(swell)));
            icon.reborrow()
                .map_unchanged(|icon| &mut icon.piece)
                .set_if_neq(Piece::Star(Ink::Gold));
            if star == entrance.stars_rung {
                entrance.stars_rung += 1;
                cues.write(Cue(Sound::Star(star)));
            }
        }
    }
    Ok(())
}
