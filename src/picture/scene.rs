//! Chooses the ground for every tile of a map: which walls join, where shadows fall, and what
//! each room is floored with.

use super::ground::{Face, Ground, Roadside, Sides};
use crate::rules::{Direction, Grid, Pos, Setup, Tile};

/// The ground of a map and of the margin round it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    margin: i32,
    ground: Grid<Option<Ground>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Terrain {
    Wall,
    /// A wall that touches nothing but wall.
    Buried,
    /// A wall with nothing but a room round it.
    Furniture,
    Room,
    Doorway,
    Outdoors,
}

impl Terrain {
    fn of(tile: Tile) -> Self {
        match tile {
            Tile::Wall => Self::Wall,
            Tile::Street => Self::Outdoors,
            Tile::Door(_) | Tile::Turnstile(_) => Self::Doorway,
            Tile::Detector | Tile::Shutter { .. } => Self::Doorway,
            Tile::Floor | Tile::Start | Tile::Exit | Tile::Document | Tile::Key(_) => Self::Room,
            Tile::Glass | Tile::Switch | Tile::Dog => Self::Room,
        }
    }
}

impl Scene {
    pub fn of(setup: &Setup) -> Self {
        let margin = Self::margin(setup);
        let terrain = terrain(setup, margin);
        let regions = terrain.regions();
        let survey = survey(&terrain, &regions);
        let is_open_air = |pos: Pos| match terrain.get(pos) {
            None | Some(Terrain::Outdoors) => true,
            // Solid rock that reaches the edge is left out, which gives the building its outline.
            Some(Terrain::Buried) => survey[regions[pos]].1,
            Some(_) => false,
        };
        let walls = Grid::from_fn(terrain.width(), terrain.height(), |pos| {
            matches!(terrain[pos], Terrain::Wall | Terrain::Buried) && !is_open_air(pos)
        });
        // Buildings of different sizes start from different floors.
        let room = |pos: Pos| survey[regions[pos]].0 + terrain.width() + terrain.height();
        let face = |pos: Pos| face(pos, is_open_air(pos.toward(Direction::Down)), &terrain);
        let ground = Grid::from_fn(terrain.width(), terrain.height(), |pos| {
            let is_wall =
                |dx: i32, dy: i32| walls.get(Pos::new(pos.x + dx, pos.y + dy)) == Some(&true);
            let floor = |room: usize| {
                let lamplit = face(pos.toward(Direction::Up)) == Face::Lamp;
                Ground::floor(room, (pos.x + pos.y) % 2 == 1, Sides::around(is_wall), lamplit)
            };
            Some(match terrain[pos] {
                Terrain::Outdoors => street(pos, &terrain),
                Terrain::Wall | Terrain::Buried if !walls[pos] => return None,
                Terrain::Wall | Terrain::Buried => {
                    Ground::wall(Sides::around(|dx, dy| !is_wall(dx, dy)), face(pos))
                }
                Terrain::Furniture => Ground::furniture(room(pos.toward(Direction::Left))),
                Terrain::Room => floor(room(pos)),
                Terrain::Doorway => floor(0),
            })
        });
        Self { margin, ground }
    }

    /// The tiles drawn on each side of the map: the street and its verge, or the outer wall.
    pub(super) fn margin(setup: &Setup) -> i32 {
        1 + i32::from(setup.street)
    }

    /// The map position of the top left tile.
    pub fn corner(&self) -> Pos {
        Pos::new(-self.margin, -self.margin)
    }

    /// The ground, counted from [`Scene::corner`]. `None` is the night beyond the building.
    pub fn ground(&self) -> &Grid<Option<Ground>> {
        &self.ground
    }
}

fn terrain(setup: &Setup, margin: i32) -> Grid<Terrain> {
    let on_map = |x: i32, y: i32| setup.map.get(Pos::new(x - margin, y - margin)).copied();
    let beyond = if setup.street { Tile::Street } else { Tile::Wall };
    let both = 2 * margin as usize;
    Grid::from_fn(setup.map.width() + both, setup.map.height() + both, |Pos { x, y }| {
        // An exit on the map's edge is left open to the night.
        let is_solid = |tile: Tile| {
            Terrain::of(tile) == Terrain::Wall || (tile == Tile::Exit && on_map(x, y).is_none())
        };
        let offsets = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let around =
            || offsets.into_iter().map(|(dx, dy)| on_map(x + dx, y + dy).unwrap_or(beyond));
        match Terrain::of(on_map(x, y).unwrap_or(beyond)) {
            Terrain::Wall if around().all(is_solid) => Terrain::Buried,
            Terrain::Wall if around().all(|tile| Terrain::of(tile) == Terrain::Room) => {
                Terrain::Furniture
            }
            terrain => terrain,
        }
    })
}

/// For each region: its number among the rooms, and whether it reaches the edge.
fn survey(terrain: &Grid<Terrain>, regions: &Grid<usize>) -> Vec<(usize, bool)> {
    let (mut survey, mut rooms) = (Vec::new(), 0);
    for (pos, &region) in regions.iter() {
        if region == survey.len() {
            survey.push((rooms, false));
            rooms += usize::from(terrain[pos] == Terrain::Room);
        }
        survey[region].1 |=
            Direction::ALL.iter().any(|&way| terrain.get(pos.toward(way)).is_none());
    }
    survey
}

fn face(pos: Pos, outdoors: bool, terrain: &Grid<Terrain>) -> Face {
    let over_room = terrain.get(pos.toward(Direction::Down)) == Some(&Terrain::Room);
    // Spaced along the wall, so that two ornaments never touch.
    let beat = (pos.x + 3 * pos.y) % 8;
    match (outdoors, beat) {
        (true, 2) => Face::LitWindow,
        (true, 0 | 4 | 6) => Face::DarkWindow,
        (true, _) => Face::Brick,
        (false, 1 | 5) if over_room => Face::Lamp,
        (false, 3) if over_room => Face::Painting,
        (false, _) => Face::Plaster,
    }
}

fn street(pos: Pos, terrain: &Grid<Terrain>) -> Ground {
    // Distances to the top, right, bottom and left: the order of clockwise turns.
    let gaps =
        [pos.y, terrain.width() as i32 - 1 - pos.x, terrain.height() as i32 - 1 - pos.y, pos.x];
    let ring = gaps.into_iter().fold(i32::MAX, i32::min);
    let touches = |side: usize| gaps[side % 4] == ring;
    let corner = (0..4).find(|&side| touches(side) && touches(side + 3));
    let turns = corner.or((0..4).find(|&side| touches(side))).unwrap_or_default();
    let along = if turns % 2 == 0 { pos.x } else { pos.y };
    let at_end = gaps[(turns + 1) % 4].min(gaps[(turns + 3) % 4]) < 2;
    let side = match along % 5 {
        _ if corner.is_some() => Roadside::Corner,
        3 if !at_end => Roadside::Lamp,
        0 => Roadside::Tree,
        _ => Roadside::Bushes,
    };
    let turns = turns as u8;
    if ring == 0 { Ground::Verge { turns, side } } else { Ground::Road { turns, side } }
}
