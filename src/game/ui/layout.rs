//! Rows, columns and panels.

use bevy::{prelude::*, ui_widgets::ScrollArea};

use super::palette;
use crate::game::Phase;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_or_hide.in_set(Phase::Widgets));
}

/// A node that is not shown takes no room, and nothing in it takes the focus.
#[derive(Component, PartialEq)]
pub struct Shown(pub bool);

pub(super) fn show_or_hide(nodes: Query<(&Shown, &mut Node), Changed<Shown>>) {
    for (shown, mut node) in nodes {
        node.display = if shown.0 { Display::Flex } else { Display::None };
    }
}

pub fn row(gap: i32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

pub fn column(gap: i32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

/// A row that wraps.
pub fn flow(gap: i32) -> Node {
    let align_content = AlignContent::FlexStart;
    Node { flex_wrap: FlexWrap::Wrap, row_gap: px(gap), align_content, ..row(gap) }
}

/// Takes the room that its siblings leave, however much its contents would like.
pub fn filling(node: Node) -> Node {
    Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), min_height: px(0), ..node }
}

/// Keeps its size when room is short.
pub fn rigid(node: Node) -> Node {
    Node { flex_shrink: 0.0, ..node }
}

pub fn full_window(node: Node) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..node
    }
}

pub fn panel(node: Node, padding: i32) -> impl Bundle {
    let (padding, border) = (px(padding).all(), px(1).all());
    (
        Node { padding, border, border_radius: BorderRadius::all(px(12)), ..node },
        BackgroundColor(palette::PANEL),
        BorderColor::all(palette::EDGE),
    )
}

pub fn scrolling(node: Node) -> impl Bundle {
    (Node { overflow: Overflow::scroll_y(), min_height: px(0), ..node }, ScrollArea)
}

pub fn centred(node: Node) -> Node {
    Node { justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..node }
}

/// A strip across the window, which hides the map behind it.
pub fn bar(height: i32, node: Node) -> impl Bundle {
    let node = Node { height: px(height), padding: px(18).horizontal(), flex_shrink: 0.0, ..node };
    (node, BackgroundColor(palette::NIGHT))
}
