//! Playing a heist. The [`Session`] decides everything: these systems pass it the player's actions,
//! run its questions as jobs, and show how it stands.

mod advice_bar;
mod banner;
mod clipboard;
mod effects;
mod forecast;
mod ghost;
mod hint_marks;
mod hud;
mod moves;
mod opening;
mod pointer;
mod printing;
mod questions;
mod reloading;
mod remark;
mod result;
mod review;
mod sounds;

pub use clipboard::PastedRoute;
pub(super) use opening::{Open, OpenPath, Playtest, is_opening};
pub(super) use printing::PrintedReviews;

use super::{
    prelude::*,
    stage::{Pose, Stage, View},
};
use crate::session::{Session, SessionEvent};

pub(super) fn plugin(app: &mut App) {
    app.add_frame_message::<Happened>().add_systems(OnExit(Screen::Play), remove::<InPlay>);
    // The session began a frame ago, while the systems that look for its changes were held back.
    app.add_systems(OnEnter(Screen::Play), |mut session: ResMut<InPlay>| session.set_changed());
    let changed = || resource_exists_and_changed::<InPlay>;
    app.add_systems(
        Update,
        (
            (questions::run_questions, (announce_events, save).run_if(changed()))
                .chain()
                .in_set(Phase::Think.on(Screen::Play)),
            pose_heist
                .run_if(changed().or_eager(state_changed::<Menu>))
                .run_if(not(in_state(Menu::Review)))
                .in_set(Phase::Direct.on(Screen::Play)),
        ),
    );
    app.add_plugins((
        (opening::plugin, reloading::plugin, questions::plugin),
        (moves::plugin, pointer::plugin, clipboard::plugin),
        (hud::plugin, remark::plugin, advice_bar::plugin, banner::plugin),
        (hint_marks::plugin, forecast::plugin, ghost::plugin, effects::plugin, sounds::plugin),
        (result::plugin, review::plugin, printing::plugin),
    ));
}

#[derive(Resource, Deref, DerefMut)]
pub struct InPlay(Session);

/// A session has taken the place of any other.
#[derive(Event)]
pub(super) struct Began;

#[derive(Message, Clone, Copy, PartialEq)]
struct Happened(SessionEvent);

fn begin(
    In(session): In<Session>,
    mut commands: Commands,
    (mut stage, mut pose, mut view): (ResMut<Stage>, ResMut<Pose>, ResMut<View>),
) {
    let setup = session.level().setup();
    view.reset_unless_like(&stage, setup);
    stage.0 = setup.clone();
    *pose = Pose::new(session.level().board(), session.heist().state());
    commands.insert_resource(InPlay(session));
    commands.trigger(Began);
    commands.set_state_if_neq(Screen::Play);
    commands.set_state_if_neq(Menu::None);
}

fn remove<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}

fn announce_events(mut session: ResMut<InPlay>, mut happened: MessageWriter<Happened>) {
    let events = session.bypass_change_detection().take_events();
    happened.write_batch(events.into_iter().map(Happened));
}

fn save(mut session: ResMut<InPlay>, mut saves: ResMut<Saves>) {
    session.bypass_change_detection().save(&mut saves);
}

fn pose_heist(session: Res<InPlay>, mut pose: ResMut<Pose>) {
    *pose = Pose::new(session.level().board(), session.heist().state());
}
