//! The choice of levels: chapters on the left, and one chapter's cards beside them.

use bevy::{
    input_focus::AutoFocus,
    input_focus::InputFocus,
    prelude::*,
    ui_widgets::{Activate, observe},
    window::PrimaryWindow,
};

use super::{AddMenu, Menu, MenuBuilder, Refresh, back_button};
use crate::{
    game::{
        Phase,
        jobs::{Job, Workers},
        packs::OpenPack,
        play::{Begin, Open},
        saves::Saves,
        ui::{
            Focusable, Look, Toast, Type, Ui, button_frame, icon, image_of,
            layout::{centred, column, filling, flow, row, scrolling},
            palette, stars, triggers,
        },
    },
    level::{Level, wording::counted},
    library::{self, Entry, OPEN_AT_ONCE, Shelf},
    picture::{Ink, Picture, Piece},
    store::{LevelId, Standing},
};

const THUMBNAIL: Vec2 = Vec2::new(212.0, 140.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastPlayed>().add_observer(remember_level).add_menu(Menu::Levels, draw);
    app.add_systems(OnEnter(Menu::Levels), stock_shelves);
    app.add_systems(OnExit(Menu::Levels), |mut commands: Commands| {
        commands.remove_resource::<Shelves>()
    });
    app.add_systems(
        Update,
        (follow_focus, fetch_cards, receive_cards)
            .chain()
            .run_if(in_state(Menu::Levels))
            .in_set(Phase::Think),
    );
}

#[derive(Resource, Default)]
struct LastPlayed(Option<LevelId>);

#[derive(Resource)]
struct Shelves {
    all: Vec<Shelf>,
    chosen: usize,
    /// The chosen shelf's levels, once they are loaded. A broken file has none.
    cards: Vec<Option<Card>>,
    loading: Option<Job<Vec<Loaded>>>,
}

/// A level and its thumbnail.
type Loaded = Option<(Level, Image)>;

struct Card {
    name: String,
    standing: Standing,
    thumbnail: Handle<Image>,
    size: Vec2,
}

#[derive(Component)]
struct Tab(usize);

impl Shelves {
    fn choose(&mut self, index: usize) {
        (self.chosen, self.cards, self.loading) = (index, Vec::new(), None);
    }
}

fn remember_level(begin: On<Begin>, mut last: ResMut<LastPlayed>) {
    last.0.clone_from(&begin.0.id);
}

fn stock_shelves(
    mut commands: Commands,
    saves: Res<Saves>,
    pack: Res<OpenPack>,
    mut last: ResMut<LastPlayed>,
) {
    let all = library::Packs {
        own: library::Pack::read(&saves.levels_folder()),
        opened: pack.opened.clone(),
    }
    .shelves(&saves);
    let shelf_of = |id: &LevelId| {
        all.iter().position(|shelf| shelf.levels.iter().any(|entry| entry.id == *id))
    };
    if last.0.as_ref().and_then(shelf_of).is_none() {
        last.0 = library::first_unfinished(&saves);
    }
    let chosen = last.0.as_ref().and_then(shelf_of).unwrap_or_default();
    commands.insert_resource(Shelves { all, chosen, cards: Vec::new(), loading: None });
}

/// A mouse passes over tabs on its way to the cards, so it has to click on one.
fn follow_focus(
    focus: Res<InputFocus>,
    tabs: Query<&Tab>,
    mut cursor: MessageReader<CursorMoved>,
    mut shelves: ResMut<Shelves>,
    mut focused_before: Local<Option<usize>>,
) {
    let by_mouse = cursor.read().count() > 0;
    let Some(focused) = focus.get() else { return };
    let tab = tabs.get(focused).ok().map(|tab| tab.0);
    let before = std::mem::replace(&mut *focused_before, tab);
    match tab {
        Some(tab) if before.is_some_and(|before| before != tab) && !by_mouse => shelves.choose(tab),
        _ => {}
    }
}

fn fetch_cards(
    mut shelves: ResMut<Shelves>,
    workers: Res<Workers>,
    (window, ui_scale): (Single<&Window, With<PrimaryWindow>>, Res<UiScale>),
) {
    if shelves.loading.is_some() {
        return;
    }
    let room = (THUMBNAIL * window.scale_factor() * ui_scale.0).as_uvec2();
    let entries = shelves.all[shelves.chosen].levels.clone();
    shelves.loading = Some(workers.start(move |reporter| {
        let card = |entry: &Entry| {
            let level = library::load(&entry.id).ok().filter(|_| !reporter.is_cancelled())?;
            let side = Picture::tile_side_within(&level, room.into());
            let thumbnail = image_of(Picture::new(side).draw(&level, []));
            Some((level, thumbnail))
        };
        reporter.send(entries.iter().map(card).collect());
    }));
}

fn receive_cards(
    mut shelves: ResMut<Shelves>,
    saves: Res<Saves>,
    (window, ui_scale): (Single<&Window, With<PrimaryWindow>>, Res<UiScale>),
    (mut images, mut refresh): (ResMut<Assets<Image>>, MessageWriter<Refresh>),
) {
    let Some(loaded) = shelves.loading.as_ref().and_then(Job::answer) else { return };
    let card = |(entry, loaded): (&Entry, Loaded)| {
        let (level, image) = loaded?;
        let size = image.size_f32() / (window.scale_factor() * ui_scale.0);
        let size = size / (size / THUMBNAIL).max_element().max(1.0);
        let standing = saves.standing(&entry.id, &level);
        Some(Card { name: level.name().to_owned(), standing, thumbnail: images.add(image), size })
    };
    shelves.cards = shelves.all[shelves.chosen].levels.iter().zip(loaded).map(card).collect();
    refresh.write_default();
}

fn draw(mut menu: MenuBuilder, shelves: Res<Shelves>, last: Res<LastPlayed>) {
    let shelf = &shelves.all[shelves.chosen];
    menu.page(
        Node { padding: px(24).all(), column_gap: px(24), ..default() },
        palette::NIGHT,
        |ui| {
            ui.spawn(Node { width: px(220), ..column(12) }).with_children(|ui| {
                ui.spawn(Type::HEADING.line("Levels"));
                ui.spawn(scrolling(filling(column(4)))).with_children(|ui| {
                    for (index, shelf) in shelves.all.iter().enumerate() {
                        tab(ui, shelf, index, index == shelves.chosen);
                    }
                });
                ui.spawn(back_button("Back"));
            });
            ui.spawn(filling(column(4))).with_children(|ui| {
                ui.spawn(Type::HEADING.colored(palette::GOLD).line(&shelf.title));
                let locked =
                    format!("Finish {OPEN_AT_ONCE} levels of the chapter before to open this one.");
                let blurb = if shelf.levels.iter().any(|entry| entry.open) {
                    &shelf.blurb
                } else {
                    &locked
                };
                ui.spawn((
                    Type::BODY.colored(palette::MUTED).text(blurb),
                    Node { margin: px(10).bottom(), ..default() },
                ));
                ui.spawn(scrolling(filling(flow(10)))).with_children(|ui| {
                    for (index, entry) in shelf.levels.iter().enumerate() {
                        let is_last = last.0.as_ref() == Some(&entry.id);
                        card(ui, entry, shelves.cards.get(index), is_last);
                    }
                });
            });
        },
    );
}

fn tab(ui: &mut Ui, shelf: &Shelf, index: usize, chosen: bool) {
    let node = Node { padding: UiRect::axes(px(12), px(9)), overflow: Overflow::clip(), ..row(6) };
    let choose = move |_: On<Activate>, mut shelves: ResMut<Shelves>| shelves.choose(index);
    let frame = button_frame(node, if chosen { Look::Selected } else { Look::Flat });
    ui.spawn((frame, Focusable, Tab(index), observe(choose))).with_children(|ui| {
        let open = shelf.levels.iter().any(|entry| entry.open);
        let color = if open { palette::TEXT } else { palette::DISABLED };
        ui.spawn((Type::LABEL.colored(color).line(&shelf.title), filling(default())));
        if let Some(earned) = shelf.stars.filter(|_| open) {
            ui.spawn(Type::SMALL.line(&format!("{earned}/{}", 3 * shelf.levels.len())));
            ui.spawn(icon(Piece::Star(Ink::Gold), 14.0));
        } else if !open {
            ui.spawn(icon(Piece::Padlock, 18.0));
        }
    });
}

fn card(ui: &mut Ui, entry: &Entry, loaded: Option<&Option<Card>>, first_focus: bool) {
    let node = Node {
        padding: px(6).all(),
        width: px(THUMBNAIL.x + 16.0),
        overflow: Overflow::clip(),
        ..column(5)
    };
    let mut frame = ui.spawn((button_frame(node, Look::Raised), Focusable));
    frame.insert_if(AutoFocus, || first_focus);
    if entry.open {
        frame.insert(triggers(Open(entry.id.clone())));
    } else {
        frame.insert(triggers(Toast::Note("Finish an earlier level to open this one.".into())));
    }
    let card = loaded.and_then(Option::as_ref);
    frame.with_children(|ui| {
        let window = Node {
            height: px(THUMBNAIL.y),
            border_radius: BorderRadius::all(px(4)),
            ..centred(row(0))
        };
        ui.spawn((window, BackgroundColor(palette::NIGHT), Pickable::IGNORE)).with_children(|ui| {
            if let Some(Card { thumbnail, size, .. }) = card {
                let tint = Color::WHITE.with_alpha(if entry.open { 1.0 } else { 0.07 });
                let place = Node {
                    position_type: PositionType::Absolute,
                    width: px(size.x),
                    height: px(size.y),
                    ..default()
                };
                ui.spawn((
                    ImageNode::new(thumbnail.clone()).with_color(tint),
                    place,
                    Pickable::IGNORE,
                ));
            } else if loaded.is_some() {
                ui.spawn(Type::SMALL.colored(palette::FAULT).line("This file has errors"));
            }
            if !entry.open {
                ui.spawn(icon(Piece::Padlock, 44.0));
            }
        });
        let name = card.map_or_else(
            || if loaded.is_some() { library::caption(&entry.id) } else { " ".into() },
            |card| card.name.clone(),
        );
        ui.spawn(
            Type::LABEL
                .colored(if entry.open { palette::TEXT } else { palette::DISABLED })
                .line(&name),
        );
        ui.spawn((row(6), Pickable::IGNORE)).with_children(|ui| {
            let standing = card.map(|card| &card.standing);
            ui.spawn(stars(
                standing.and_then(Standing::score).map_or(0, |score| score.stars),
                17.0,
            ));
            if let Some(Standing { best: Some(best), par, completed: true, .. }) = standing {
                let par = par.map(|par| format!(", par {}", par.moves)).unwrap_or_default();
                let mark = if best.hints { ", hints" } else { "" };
                ui.spawn(
                    Type::SMALL.line(&format!("{}{par}{mark}", counted(best.moves(), "move"))),
                );
            }
        });
    });
}
