//! Where the player is, and the order of a frame.

use bevy::{prelude::*, state::state::FreelyMutableState};

pub(super) fn plugin(app: &mut App) {
    use Phase::*;
    app.init_state::<Screen>().init_state::<Menu>();
    app.configure_sets(Update, (Input, Act, Think, Direct, Show, Frame, Build, Widgets).chain());
    for screen in [Screen::Play, Screen::Editor] {
        for phase in [Act, Think, Direct] {
            app.configure_sets(Update, phase.on(screen).in_set(phase).run_if(in_state(screen)));
        }
        app.configure_sets(Update, Act.on(screen).run_if(in_state(Menu::None)));
    }
}

/// What fills the window. A [`Menu`] may lie over it.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Behind the title and the choice of levels.
    #[default]
    Lobby,
    Play,
    Editor,
}

#[derive(States, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    None,
    Title,
    Levels,
    Random,
    Pause,
    Result,
    Review,
    Settings,
    Controls,
    /// Waits for the key or button to bind.
    Rebind,
    Help,
    Question,
    Details,
    OpenFile,
    SaveAs,
    /// Waits for a file that the editor could not open to be mended.
    BrokenFile,
}

/// The order of a frame's systems in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// Turn presses into actions.
    Input,
    /// Carry out actions, on the heist, the draft or a menu.
    Act,
    /// Draw consequences, ask the solver and take its answers.
    Think,
    /// Say what the stage and the widgets are to show.
    Direct,
    /// Animate the figures and effects on the map.
    Show,
    /// Place the camera.
    Frame,
    /// Spawn and pose the part of the map that it sees.
    Build,
    /// Bring each widget's nodes in line with its component.
    Widgets,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScreenPhase(Screen, Phase);

impl Phase {
    /// The part of `Act`, `Think` or `Direct` that runs only in play, or only in the editor.
    /// Acting there also waits for any menu to close.
    pub fn on(self, screen: Screen) -> ScreenPhase {
        ScreenPhase(screen, self)
    }
}

/// A run condition: no change of this state is on its way.
pub(super) fn is_staying<S: FreelyMutableState>(next: Res<NextState<S>>) -> bool {
    matches!(*next, NextState::Unchanged)
}
