//! Opening menus, and going back through them. One is open at a time.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{InputFocus, tab_navigation::TabGroup},
    prelude::*,
};

use super::{
    Type, Ui, button,
    focus::ReturnFocus,
    layout::{centred, column, full_window, panel},
    palette, triggers,
};
use crate::game::{Menu, Screen};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuHistory>();
    app.add_observer(show).add_observer(go_back).add_observer(go_to_lobby);
    app.add_systems(OnEnter(Menu::None), |mut history: ResMut<MenuHistory>| history.0.clear());
}

/// Opens a menu, from which [`GoBack`] returns to the present one.
#[derive(Event, Clone)]
pub struct Show(pub Menu);

#[derive(Event, Clone)]
pub struct GoBack;

/// Leaves the level or the editor, for the title or a menu that goes back to it.
#[derive(Event, Clone)]
pub struct GoToLobby(pub Menu);

/// The menus to go back through, each with the name of the widget that had its focus.
#[derive(Resource, Default)]
struct MenuHistory(Vec<(Menu, Option<Name>)>);

/// Spawns the menu that is being entered. It lives as long as its state.
#[derive(SystemParam)]
pub struct MenuBuilder<'w, 's> {
    commands: Commands<'w, 's>,
    menu: Res<'w, State<Menu>>,
}

impl MenuBuilder<'_, '_> {
    /// A menu that lays out the whole window.
    pub fn page(&mut self, node: Node, backdrop: Color, contents: impl FnOnce(&mut Ui)) {
        let look = (full_window(node), BackgroundColor(backdrop), GlobalZIndex(2));
        let page = (look, TabGroup::modal(), DespawnOnExit(**self.menu));
        self.commands.spawn(page).with_children(contents);
    }

    /// A panel in the middle of the window.
    pub fn dialog(&mut self, heading: &str, width: i32, contents: impl FnOnce(&mut Ui)) {
        self.page(centred(column(0)), palette::SCRIM, |ui| {
            let node = Node { width: px(width), max_height: percent(96), ..column(8) };
            ui.spawn(panel(node, 22)).with_children(|ui| {
                let spaced = Node { margin: px(4).bottom(), ..default() };
                ui.spawn((Type::HEADING.text(heading), spaced));
                contents(ui);
            });
        });
    }
}

pub fn opens(menu: Menu) -> impl Bundle {
    triggers(Show(menu))
}

pub fn back_button(label: &str) -> impl Bundle + use<> {
    (button(label), triggers(GoBack))
}

fn show(
    show: On<Show>,
    mut commands: Commands,
    menu: Res<State<Menu>>,
    (focus, names): (Res<InputFocus>, Query<&Name>),
    mut history: ResMut<MenuHistory>,
) {
    if show.0 != **menu {
        history.0.push((**menu, focus.get().and_then(|focused| names.get(focused).ok().cloned())));
        commands.set_state(show.0);
    }
}

fn go_back(_: On<GoBack>, mut commands: Commands, mut history: ResMut<MenuHistory>) {
    if let Some((menu, focus)) = history.0.pop() {
        commands.insert_resource(ReturnFocus(focus));
        commands.set_state(menu);
    }
}

fn go_to_lobby(go: On<GoToLobby>, mut commands: Commands, mut history: ResMut<MenuHistory>) {
    history.0 = if go.0 == Menu::Title { Vec::new() } else { vec![(Menu::Title, None)] };
    commands.set_state_if_neq(Screen::Lobby);
    commands.set_state(go.0);
}
