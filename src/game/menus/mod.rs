//! The menus. One is open at a time, and it is spawned afresh whenever what it shows changes.

mod controls;
mod help;
mod levels;
mod pause;
mod question;
mod random;
mod replayer;
mod result;
mod review;
mod settings;
mod title;

use bevy::{
    ecs::system::{ScheduleSystem, SystemParam},
    prelude::*,
    ui_widgets::ScrollArea,
};
pub(super) use question::Ask;

use super::{
    Phase, Screen,
    input::Action,
    is_staying,
    play::Loading,
    ui::{
        FocusMemory, Type, Ui,
        layout::{centred, column, full_window, panel},
        palette, triggers,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Menu>().init_resource::<Trail>().add_message::<Refresh>();
    app.add_observer(show).add_observer(go_back).add_observer(go_to_lobby);
    app.add_systems(OnEnter(Menu::None), forget_trail);
    app.add_systems(Update, obey.in_set(Phase::Act));
    let is_bare_lobby =
        in_state(Screen::Lobby).and_then(in_state(Menu::None)).and_then(is_staying::<Screen>);
    app.add_systems(
        Update,
        fall_back_to_title
            .run_if(is_bare_lobby)
            .run_if(not(resource_exists::<Loading>))
            .in_set(Phase::Think),
    );
    app.add_plugins((
        title::plugin,
        levels::plugin,
        random::plugin,
        pause::plugin,
        result::plugin,
        review::plugin,
        settings::plugin,
        controls::plugin,
        help::plugin,
        question::plugin,
    ));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
}

/// Opens a menu, from which [`GoBack`] returns to the present one.
#[derive(Event, Clone)]
pub(super) struct Show(pub Menu);

#[derive(Event, Clone)]
pub(super) struct GoBack;

/// Leaves the level or the editor.
#[derive(Event, Clone)]
pub(super) struct GoToLobby(pub Menu);

/// What the open menu shows has changed.
#[derive(Message, Default)]
pub(super) struct Refresh;

/// The menus to go back through.
#[derive(Resource, Default)]
struct Trail(Vec<Menu>);

#[derive(Component)]
struct Root;

pub(super) trait AddMenu {
    /// Runs `draw` when the menu opens, and on each [`Refresh`].
    fn add_menu<M>(
        &mut self,
        menu: Menu,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddMenu for App {
    fn add_menu<M>(
        &mut self,
        menu: Menu,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let stale = state_changed::<Menu>.or_eager(on_message::<Refresh>);
        // A menu that is about to close may no longer fit the level, which can change under it.
        self.add_systems(
            Update,
            draw.run_if(stale)
                .run_if(in_state(menu))
                .run_if(is_staying::<Menu>)
                .in_set(Phase::Build),
        )
    }
}

/// Where a menu is drawn.
#[derive(SystemParam)]
pub(super) struct Canvas<'w, 's> {
    commands: Commands<'w, 's>,
    menu: Res<'w, State<Menu>>,
    drawn: Query<'w, 's, Entity, With<Root>>,
}

impl Canvas<'_, '_> {
    /// A menu that lays out the whole window.
    pub fn page(&mut self, node: Node, backdrop: Color, contents: impl FnOnce(&mut Ui)) {
        let root = (Root, full_window(node), BackgroundColor(backdrop), GlobalZIndex(2));
        let new =
            self.commands.spawn((root, DespawnOnExit(**self.menu))).with_children(contents).id();
        for old in &self.drawn {
            self.commands.run_system_cached_with(keep_scrolling, (old, new));
            self.commands.entity(old).despawn();
        }
    }

    /// A panel in the middle of the window.
    pub fn dialog(&mut self, heading: &str, width: i32, contents: impl FnOnce(&mut Ui)) {
        self.page(centred(column(0)), palette::SCRIM, |ui| {
            let node = Node { width: px(width), max_height: percent(96), ..column(8) };
            ui.spawn(panel(node, 22)).with_children(|ui| {
                ui.spawn((
                    Type::HEADING.text(heading),
                    Node { margin: px(4).bottom(), ..default() },
                ));
                contents(ui);
            });
        });
    }
}

fn keep_scrolling(
    In((old, new)): In<(Entity, Entity)>,
    children: Query<&Children>,
    mut areas: Query<&mut ScrollPosition, With<ScrollArea>>,
) -> Result {
    let areas_below =
        |root| children.iter_descendants_depth_first(root).filter(|&node| areas.contains(node));
    let pairs: Vec<_> = areas_below(old).zip(areas_below(new)).collect();
    for (old, new) in pairs {
        areas.get_mut(new)?.0 = areas.get(old)?.0;
    }
    Ok(())
}

pub(super) fn opens(menu: Menu) -> impl Bundle {
    triggers(Show(menu))
}

pub(super) fn back_button(label: &str) -> impl Bundle + use<> {
    (super::ui::button(label), triggers(GoBack))
}

fn show(
    show: On<Show>,
    mut commands: Commands,
    menu: Res<State<Menu>>,
    (mut trail, mut memory): (ResMut<Trail>, ResMut<FocusMemory>),
) {
    if show.0 != **menu {
        trail.0.push(**menu);
        memory.remove(&show.0);
        commands.set_state(show.0);
    }
}

fn go_back(
    _: On<GoBack>,
    mut commands: Commands,
    menu: Res<State<Menu>>,
    mut trail: ResMut<Trail>,
) {
    match (trail.0.pop(), **menu) {
        (Some(before), _) => commands.set_state(before),
        (None, Menu::Levels) => commands.set_state(Menu::Title),
        (None, _) => {}
    }
}

fn go_to_lobby(go: On<GoToLobby>, mut commands: Commands) {
    commands.run_system_cached(forget_trail);
    commands.set_state_if_neq(Screen::Lobby);
    commands.set_state(go.0);
}

/// At launch, and when what was to open at launch could not.
fn fall_back_to_title(mut commands: Commands) {
    commands.set_state(Menu::Title);
}

fn forget_trail(mut trail: ResMut<Trail>, mut memory: ResMut<FocusMemory>) {
    trail.0.clear();
    memory.clear();
}

fn obey(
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
