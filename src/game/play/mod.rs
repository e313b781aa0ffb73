//! Playing a heist.

mod advice_bar;
mod banner;
mod clipboard;
mod effects;
mod getaway;
mod ghost;
mod hints;
mod hud;
mod loading;
mod moves;
mod opening;
mod pointer;
mod reviewer;
mod setback;
mod watch;

use bevy::prelude::*;
pub use clipboard::Replay;
pub(super) use getaway::CarryOn;
pub(super) use ghost::Ghost;
pub use hints::{Depth, Hints};
pub(super) use loading::{Loading, Open};
pub use opening::Opening;
pub(super) use reviewer::PrintReviews;
pub use reviewer::Reviews;
pub(super) use setback::Lookout;

use super::{
    Menu, Phase, Screen,
    stage::{Pose, Stage, View},
};
use crate::{level::Level, rules::Heist, store::LevelId};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_systems(OnExit(Screen::Play), remove::<Session>);
    // The session began a frame ago, while the systems that look for its changes were held back.
    app.add_systems(OnEnter(Screen::Play), |mut session: ResMut<Session>| session.set_changed());
    let playing = || in_state(Screen::Play).and_then(resource_exists::<Session>);
    app.configure_sets(
        Update,
        (
            Playing::Act.in_set(Phase::Act).run_if(playing()).run_if(in_state(Menu::None)),
            Playing::Think.in_set(Phase::Think).run_if(playing()),
            Playing::Direct.in_set(Phase::Direct).run_if(playing()),
        ),
    );
    let stale = resource_exists_and_changed::<Session>.or_eager(state_changed::<Menu>);
    app.add_systems(
        Update,
        pose_heist.run_if(stale).run_if(not(in_state(Menu::Review))).in_set(Playing::Direct),
    );
    app.add_plugins((
        loading::plugin,
        watch::plugin,
        moves::plugin,
        pointer::plugin,
        clipboard::plugin,
        opening::plugin,
        getaway::plugin,
        reviewer::plugin,
        setback::plugin,
        hints::plugin,
        ghost::plugin,
        hud::plugin,
        advice_bar::plugin,
        banner::plugin,
        effects::plugin,
    ));
}

/// The phases of a frame, while there is a [`Session`]. Acting also waits for any menu to close.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Playing {
    Act,
    Think,
    Direct,
}

/// One sitting at one level.
#[derive(Resource, Clone)]
pub struct Session {
    /// `None` in a playtest, of which nothing is saved.
    pub id: Option<LevelId>,
    pub level: Level,
    pub heist: Heist,
    /// A hint was shown or a route pasted. Restarting does not make the player forget it.
    pub assisted: bool,
    pub finished: bool,
}

impl Session {
    pub(super) fn new(id: Option<LevelId>, level: Level) -> Self {
        Self {
            id,
            heist: Heist::new(level.board().clone()),
            level,
            assisted: false,
            finished: false,
        }
    }

    /// The loot to aim for. A level may ask for less than can be had, but a star takes it all.
    fn wanted(&self, opening: &Opening) -> u32 {
        opening.haul().found.unwrap_or_default().max(self.level.quota())
    }

    pub fn moves(&self) -> u32 {
        self.heist.steps().len() as u32
    }
}

/// Starts a session, in place of any other. All that belongs to a session observes this.
#[derive(Event, Clone)]
pub(super) struct Begin(pub Session);

fn begin(
    begin: On<Begin>,
    mut commands: Commands,
    (mut stage, mut pose, mut view): (ResMut<Stage>, ResMut<Pose>, ResMut<View>),
) {
    let (session, setup) = (&begin.0, begin.0.level.setup());
    view.reset_unless_like(&stage, setup);
    stage.0 = setup.clone();
    *pose = Pose::new(session.level.board(), session.heist.state());
    commands.insert_resource(session.clone());
    commands.set_state_if_neq(Screen::Play);
    commands.set_state_if_neq(Menu::None);
}

fn remove<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}

/// Whether the player has moved or the solver has spoken.
fn has_news(session: Option<Res<Session>>, opening: Option<Res<Opening>>) -> bool {
    session.is_some_and(|it| it.is_changed()) || opening.is_some_and(|it| it.is_changed())
}

fn pose_heist(session: Res<Session>, mut pose: ResMut<Pose>) {
    *pose = Pose::new(session.level.board(), session.heist.state());
}
