//! The score of a finished heist, and where to go from it.

use super::{
    Happened, InPlay, Open,
    advice_bar::rewind_label,
    hud::{Count, count, show_counts},
    moves::Autopilot,
};
use crate::game::prelude::*;
use crate::{
    game::{audio::Cue, packs::KnownPacks},
    library,
    session::SessionEvent,
    sound::Sound,
    store::LevelId,
};

/// The getaway has the stage for this long, then the panel rises and the stars light in turn.
const FLOURISH_SECONDS: f32 = 0.45;
const RISE_SECONDS: f32 = 0.2;
const STAR_SECONDS: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Entrance>();
    app.add_systems(OnEnter(Menu::Result), (spawn, (show_counts, show_verdict)).chain());
    let open = || in_state(Menu::Result);
    let changed = resource_exists_and_changed::<InPlay>;
    let got_away = upon(Happened(SessionEvent::GotAway));
    app.add_systems(
        Update,
        (
            restart.run_if(upon(Action::Restart)).run_if(open()).in_set(Phase::Act),
            open_result.run_if(got_away).in_set(Phase::Direct.on(Screen::Play)),
            show_verdict.run_if(changed).run_if(open()).in_set(Phase::Direct.on(Screen::Play)),
            make_entrance.run_if(open()).in_set(Phase::Show),
        ),
    );
}

#[derive(Resource, Default)]
struct Entrance {
    seconds: f32,
    stars_rung: u8,
}

#[derive(Component)]
struct ResultCard;

#[derive(Component)]
struct ResultStar(u8);

/// A part of the card that changes with what the solver finds.
#[derive(Component)]
#[require(HiddenIfEmpty)]
enum Line {
    Heading,
    Remarks,
    CarryOn,
}

fn open_result(mut commands: Commands, mut autopilot: ResMut<Autopilot>) {
    autopilot.stop();
    commands.insert_resource(Entrance::default());
    commands.set_state(Menu::Result);
}

fn spawn(
    mut menu: MenuBuilder,
    session: Res<InPlay>,
    (saves, packs): (Res<Saves>, Res<KnownPacks>),
) {
    menu.page(centred(column(0)), Color::NONE, |ui| {
        let node = Node { width: px(420), ..column(8) };
        ui.spawn((ResultCard, panel(node, 24), Visibility::Hidden)).with_children(|ui| {
            let star = |index| (ResultStar(index), icon(Piece::Star(Ink::Faint), 60.0));
            let counts = [Count::Loot, Count::Moves, Count::Par, Count::Score].map(count);
            ui.spawn(Node { margin: px(10).bottom(), ..centred(column(6)) }).with_children(|ui| {
                ui.spawn((Line::Heading, Type::HEADING.line("")));
                ui.spawn((row(6), children![star(0), star(1), star(2)]));
                let figures = Children::spawn(SpawnIter(counts.into_iter()));
                ui.spawn((Node { margin: px(6).vertical(), ..row(24) }, figures));
                ui.spawn((Line::Remarks, Type::SMALL.text("")))
                    .insert(TextLayout::justify(Justify::Center));
            });
            match session.id() {
                None => _ = ui.spawn((button("Back to the editor"), sends(Action::SwitchMode))),
                Some(id) if session.is_completed() => onward(ui, id, packs.next(id, &saves)),
                Some(_) => {}
            }
            ui.spawn((Line::CarryOn, button(""), observe(carry_on)));
            ui.spawn((button("Review"), opens(Menu::Review)));
            ui.spawn((button("Try again"), sends(Action::Restart)));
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

fn show_verdict(session: Res<InPlay>, saves: Res<Saves>, lines: Query<(&Line, &mut Words)>) {
    for (line, mut words) in lines {
        words.set_if_neq(Words(match line {
            Line::Heading => session.headline().into(),
            Line::Remarks => session.remarks(&saves).join("\n"),
            Line::CarryOn if let Some(setback) = session.setback() => rewind_label(setback),
            Line::CarryOn if session.has_more_to_take() => "Go back in".into(),
            Line::CarryOn => String::new(),
        }));
    }
}

fn carry_on(_: On<Activate>, mut commands: Commands, mut session: ResMut<InPlay>) {
    let moves = session.setback().map_or(usize::MAX, |setback| setback.rewind_to);
    session.carry_on(moves);
    commands.set_state(Menu::None);
}

fn restart(mut commands: Commands, mut session: ResMut<InPlay>) {
    session.try_again();
    commands.set_state(Menu::None);
}

fn make_entrance(
    (session, mut entrance): (Res<InPlay>, ResMut<Entrance>),
    card: Single<(&mut UiTransform, &mut Visibility, &ChildOf), With<ResultCard>>,
    stars: Query<(&ResultStar, &mut Icon, &mut UiTransform), Without<ResultCard>>,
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

    for (&ResultStar(star), mut icon, mut transform) in stars {
        let age =
            (entrance.seconds - FLOURISH_SECONDS - RISE_SECONDS) / STAR_SECONDS - f32::from(star);
        let is_lit = age > 0.0 && u32::from(star) < session.score().stars;
        let swell = if is_lit { 1.0 + 0.5 * (1.0 - age.min(1.0)).powi(2) } else { 1.0 };
        transform.set_if_neq(UiTransform::from_scale(Vec2::splat(swell)));
        let piece = Piece::Star(if is_lit { Ink::Gold } else { Ink::Faint });
        icon.reborrow().map_unchanged(|icon| &mut icon.piece).set_if_neq(piece);
        if is_lit && star == entrance.stars_rung {
            entrance.stars_rung += 1;
            cues.write(Cue(Sound::Star(star)));
        }
    }
    Ok(())
}
