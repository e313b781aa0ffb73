//! The choice of levels: a tab for each shelf on the left, and one shelf's cards beside them.

mod card;
mod shelves;

use bevy::{
    input_focus::{AutoFocus, FocusCause, InputFocus},
    ui_widgets::ScrollIntoView,
};
use card::{Card, card};
use shelves::Shelves;

use crate::game::prelude::*;
use crate::library::{OPEN_AT_ONCE, Shelf};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((shelves::plugin, card::plugin));
    app.add_systems(OnEnter(Menu::Levels), spawn);
    app.add_systems(Update, follow_focus.after(Phase::Act).before(Phase::Think));
    app.add_systems(
        Update,
        ((list_tabs, list_cards), (mark_tab, head_shelf, focus_suggestion))
            .chain()
            .run_if(in_state(Menu::Levels).and_then(resource_changed::<Shelves>))
            .in_set(Phase::Direct),
    );
}

#[derive(Component)]
struct Tabs;

#[derive(Component, PartialEq)]
struct Tab {
    index: usize,
    title: String,
    open: bool,
    /// The stars earned in a chapter, and the most there are.
    stars: Option<(u32, usize)>,
}

#[derive(Component)]
struct Cards;

#[derive(Component)]
enum ShelfHeading {
    Title,
    Blurb,
}

fn spawn(mut menu: MenuBuilder, mut shelves: ResMut<Shelves>) {
    shelves.chosen = None;
    let page = Node { padding: px(24).all(), column_gap: px(24), ..default() };
    menu.page(page, palette::NIGHT, |ui| {
        ui.spawn(Node { width: px(220), ..column(12) }).with_children(|ui| {
            ui.spawn(Type::HEADING.line("Levels"));
            ui.spawn((Tabs, scrolling(filling(column(4)))));
            ui.spawn(back_button("Back"));
        });
        ui.spawn(filling(column(4))).with_children(|ui| {
            ui.spawn((ShelfHeading::Title, Type::HEADING.colored(palette::GOLD).line("")));
            let spaced = Node { margin: px(10).bottom(), ..default() };
            ui.spawn((ShelfHeading::Blurb, Type::BODY.colored(palette::MUTED).text(""), spaced));
            ui.spawn((Cards, scrolling(filling(flow(10)))));
        });
    });
}

fn is_open(shelf: &Shelf) -> bool {
    shelf.levels.iter().any(|entry| entry.open)
}

fn list_tabs(mut commands: Commands, shelves: Res<Shelves>, list: Single<Entity, With<Tabs>>) {
    let tabs = shelves.all.iter().enumerate().map(|(index, shelf)| {
        let stars = shelf.stars.map(|earned| (earned, 3 * shelf.levels.len()));
        Tab { index, title: shelf.title.clone(), open: is_open(shelf), stars }
    });
    commands.entity(*list).queue(set_rows(tabs.collect(), tab));
}

fn tab(&Tab { index, ref title, open, stars }: &Tab) -> impl Bundle + use<> {
    let node = Node { padding: UiRect::axes(px(12), px(9)), overflow: Overflow::clip(), ..row(6) };
    let choose = move |_: On<Activate>, mut shelves: ResMut<Shelves>| shelves.chosen = Some(index);
    let color = if open { palette::TEXT } else { palette::MUTED };
    let title = (Type::LABEL.colored(color).line(title), filling(default()));
    let stars = stars.filter(|_| open);
    let count = stars.map(|(earned, most)| Type::SMALL.line(&format!("{earned}/{most}")));
    let star = stars.map(|_| icon(Piece::Star(Ink::Gold), 14.0));
    let badge = if open { star } else { Some(icon(Piece::Padlock, 18.0)) };
    (
        (button_frame(node, Look::Flat), Focusable, observe(choose)),
        Children::spawn((Spawn(title), SpawnIter(count.into_iter()), SpawnIter(badge.into_iter()))),
    )
}

fn mark_tab(shelves: Res<Shelves>, tabs: Query<(&Tab, &mut Look)>) {
    for (tab, mut look) in tabs {
        look.set_if_neq(if tab.index == shelves.on_show() { Look::Selected } else { Look::Flat });
    }
}

fn head_shelf(shelves: Res<Shelves>, headings: Query<(&ShelfHeading, &mut Words)>) {
    let shelf = &shelves.all[shelves.on_show()];
    for (heading, mut words) in headings {
        words.set_if_neq(Words(match heading {
            ShelfHeading::Title => shelf.title.clone(),
            ShelfHeading::Blurb if is_open(shelf) => shelf.blurb.clone(),
            ShelfHeading::Blurb => {
                format!("Finish {OPEN_AT_ONCE} levels of the chapter before to open this one.")
            }
        }));
    }
}

fn list_cards(
    mut commands: Commands,
    shelves: Res<Shelves>,
    list: Single<(Entity, &mut ScrollPosition), With<Cards>>,
    mut listed: Local<usize>,
) {
    let (list, mut scroll) = list.into_inner();
    if std::mem::replace(&mut *listed, shelves.on_show()) != shelves.on_show() {
        *scroll = default();
    }
    let entries = shelves.all[shelves.on_show()].levels.iter();
    let cards = entries.map(|entry| Card { id: entry.id.clone(), open: entry.open });
    commands.entity(list).queue(set_rows(cards.collect(), |_| card()));
}

fn focus_suggestion(
    mut commands: Commands,
    shelves: Res<Shelves>,
    cards: Query<(Entity, &Card), Added<Card>>,
) {
    let suggested = shelves.suggested.as_ref().filter(|_| shelves.chosen.is_none());
    if let Some((entity, _)) = cards.iter().find(|(_, card)| Some(&card.id) == suggested) {
        commands.entity(entity).insert(AutoFocus);
    }
}

/// The focus enters the tabs at the shelf on show, and turns to each shelf that it moves on to.
/// A mouse passes over tabs on its way to the cards, so it has to click on one.
fn follow_focus(
    mut commands: Commands,
    mut focus: ResMut<InputFocus>,
    tabs: Query<(Entity, &Tab)>,
    mut cursor: MessageReader<CursorMoved>,
    mut shelves: ResMut<Shelves>,
    mut focused_before: Local<Option<usize>>,
) {
    let by_mouse = cursor.read().count() > 0;
    let tab = focus.get().and_then(|focused| tabs.get(focused).ok()).map(|(_, tab)| tab.index);
    let before = std::mem::replace(&mut *focused_before, tab);
    if by_mouse || tab.is_none() || tab == before {
        return;
    }
    if before.is_some() {
        shelves.chosen = tab;
    } else if let Some((entity, tab)) = tabs.iter().find(|(_, it)| it.index == shelves.on_show()) {
        *focused_before = Some(tab.index);
        focus.set(entity, FocusCause::Navigated);
        commands.trigger(ScrollIntoView { entity });
    }
}
