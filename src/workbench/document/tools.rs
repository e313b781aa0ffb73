//! The tools that change the map. Whatever falls off the map is ignored.

use super::{Document, history::Group, put};
use crate::{
    rules::{Board, Direction, Grid, Pos, Setup, Tile},
    workbench::shapes::{self, TileRect, reframed},
};

impl Document {
    pub fn pick(&self, pos: Pos) -> Option<Tile> {
        self.map().get(pos).copied()
    }

    /// A level has one start, so painting another moves it. With any other tool, the start goes
    /// on the last tile of the shape.
    pub fn paint(&mut self, pos: Pos, tile: Tile) {
        self.paint_all([pos], tile);
    }

    /// Joins two samples of a drag.
    pub fn line(&mut self, from: Pos, to: Pos, tile: Tile) {
        self.paint_all(shapes::line(from, to), tile);
    }

    pub fn rectangle(&mut self, rect: TileRect, tile: Tile) {
        self.paint_all(self.on_map(rect), tile);
    }

    pub fn outline(&mut self, rect: TileRect, tile: Tile) {
        self.paint_all(self.on_map(rect).filter(|&pos| rect.is_edge(pos)), tile);
    }

    /// Paints the connected area of equal tiles round `seed`.
    pub fn fill(&mut self, seed: Pos, tile: Tile) {
        if tile == Tile::Start {
            return self.paint(seed, tile);
        }
        let regions = self.map().regions();
        let area = regions.iter().filter(|&(_, region)| Some(region) == regions.get(seed));
        self.paint_all(area.map(|(pos, _)| pos), tile);
    }

    /// Moves a selection and leaves floor behind. It stops at the map's edge, so none of it is
    /// lost. Returns where it is now, or `None` if it was not on the map.
    pub fn move_selection(&mut self, selection: TileRect, by: Pos) -> Option<TileRect> {
        let whole = TileRect::of(self.map());
        let from = selection.within(whole)?;
        let dx = by.x.clamp(-from.min.x, whole.max.x - from.max.x);
        let dy = by.y.clamp(-from.min.y, whole.max.y - from.max.y);
        let moved = |pos: Pos| Pos::new(pos.x + dx, pos.y + dy);
        let mut map = self.map().clone();
        from.positions().for_each(|pos| map[pos] = Tile::Floor);
        from.positions().for_each(|pos| map[moved(pos)] = self.map()[pos]);
        self.replace_map(Group::Single, map);
        Some(TileRect::new(moved(from.min), moved(from.max)))
    }

    /// Moves one side outward by this many tiles, or inward if it is negative, within the limits
    /// of a map. Returns how far the old tiles moved, for the camera and the selection to follow.
    pub fn resize(&mut self, side: Direction, by: i32) -> Pos {
        let (width, height) = (self.map().width() as i32, self.map().height() as i32);
        let grown = |size: i32| size.saturating_add(by).clamp(1, Board::MAX_SIDE as i32);
        let (new_width, new_height, shift) = match side {
            Direction::Left => (grown(width), height, Pos::new(grown(width) - width, 0)),
            Direction::Right => (grown(width), height, Pos::default()),
            Direction::Up => (width, grown(height), Pos::new(0, grown(height) - height)),
            Direction::Down => (width, grown(height), Pos::default()),
        };
        let ground = beyond_the_edge(&self.draft.setup);
        let map = reframed(self.map(), new_width as usize, new_height as usize, shift, ground);
        self.replace_map(Group::Resize(shift), map);
        shift
    }

    fn map(&self) -> &Grid<Tile> {
        &self.draft.setup.map
    }

    fn on_map(&self, rect: TileRect) -> impl Iterator<Item = Pos> + use<> {
        rect.within(TileRect::of(self.map())).into_iter().flat_map(TileRect::positions)
    }

    fn replace_map(&mut self, group: Group, map: Grid<Tile>) {
        self.edit(group, |draft| put(&mut draft.setup.map, map));
    }

    fn paint_all(&mut self, positions: impl IntoIterator<Item = Pos>, tile: Tile) {
        let whole = TileRect::of(self.map());
        let positions = positions.into_iter().filter(|&pos| whole.contains(pos));
        if tile != Tile::Start {
            // A map cannot hold the street, and an exit plays the same.
            self.set_tiles(positions, if tile.is_exit() { Tile::Exit } else { tile });
        } else if let Some(pos) = positions.last() {
            self.move_start(pos);
        }
    }

    fn set_tiles(&mut self, positions: impl Iterator<Item = Pos>, tile: Tile) {
        self.edit(Group::Single, |draft| {
            let mut changed = false;
            for pos in positions {
                changed |= put(&mut draft.setup.map[pos], tile);
            }
            changed
        });
    }

    fn move_start(&mut self, start: Pos) {
        let old = self.map();
        let map = Grid::from_fn(old.width(), old.height(), |pos| match old[pos] {
            _ if pos == start => Tile::Start,
            Tile::Start => Tile::Floor,
            tile => tile,
        });
        self.replace_map(Group::Single, map);
    }
}

/// What a map grows by. It is like what lay there before, so it opens and shuts no way.
pub(super) fn beyond_the_edge(setup: &Setup) -> Tile {
    if setup.street { Tile::Floor } else { Tile::Wall }
}
