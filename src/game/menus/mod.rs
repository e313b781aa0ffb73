//! The menus that lead to play and the editor, and those that both share.

mod controls;
mod help;
mod levels;
mod pause;
mod random;
mod settings;
mod title;

use super::{play::is_opening, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_and_close.in_set(Phase::Act));
    let is_bare_lobby =
        in_state(Screen::Lobby).and_then(in_state(Menu::None)).and_then(is_staying::<Screen>);
    app.add_systems(
        Update,
        fall_back_to_title.run_if(is_bare_lobby).run_if(not(is_opening)).in_set(Phase::Think),
    );
    app.add_plugins((
        title::plugin,
        levels::plugin,
        random::plugin,
        pause::plugin,
        settings::plugin,
        controls::plugin,
        help::plugin,
    ));
}

/// At launch, and when what was to open at launch could not.
fn fall_back_to_title(mut commands: Commands) {
    commands.set_state(Menu::Title);
}

fn open_and_close(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
) {
    for action in actions.read() {
        match (action, **menu) {
            // There it may first have a stroke or a selection to cancel.
            (Action::Back, Menu::None) if **screen == Screen::Editor => {}
            (Action::Back, Menu::None | Menu::Result) => commands.trigger(Show(Menu::Pause)),
            (Action::Back, _) | (Action::Help, Menu::Help) => commands.trigger(GoBack),
            (Action::Help, Menu::None | Menu::Title | Menu::Pause) => {
                commands.trigger(Show(Menu::Help))
            }
            _ => {}
        }
    }
}
