//! A whole level as one image, for `render` and for thumbnails.

use resvg::tiny_skia::{Color, FilterQuality, PixmapPaint, Transform};
use rustc_hash::FxHashMap;

use super::{
    Door, Fixture, NIGHT, Piece, Placed, Plate, Raster, Scene, Stance, rasterize, svg::SIDE,
};
use crate::{
    level::Level,
    rules::{Direction, Pos, Tile},
};

/// Draws levels at one size, and keeps the pieces for the next.
pub struct Picture {
    tile_side: u32,
    pieces: FxHashMap<Piece, Raster>,
}

impl Picture {
    pub fn new(tile_side: u32) -> Self {
        Self { tile_side, pieces: FxHashMap::default() }
    }

    /// The largest tiles, but at least one pixel, with which a level fits a width and height.
    pub fn tile_side_within(level: &Level, (width, height): (u32, u32)) -> u32 {
        let (board, margins) = (level.board(), 2 * Scene::margin(level.setup()) as u32);
        let across = width / (board.width() as u32 + margins);
        across.min(height / (board.height() as u32 + margins)).max(1)
    }

    /// The level as it stands before the first move, with `marks` on top.
    pub fn draw(&mut self, level: &Level, marks: impl IntoIterator<Item = Placed>) -> Raster {
        let scene = Scene::of(level.setup());
        let (corner, ground) = (scene.corner(), scene.ground());
        let side = self.tile_side;
        let mut canvas = Raster::blank(ground.width() as u32 * side, ground.height() as u32 * side);
        let [red, green, blue] = NIGHT.channels();
        canvas.0.fill(Color::from_rgba8(red, green, blue, u8::MAX));

        let ground = ground.iter().filter_map(|(pos, &ground)| {
            Some(Placed::at(Pos::new(pos.x + corner.x, pos.y + corner.y), Piece::Ground(ground?)))
        });
        // A route runs under what stands on it, so that letters stay legible.
        let (steps, labels): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|mark| mark.piece.is_footprint());
        let labels = labels.into_iter().flat_map(|label| parts(label, side));
        for placed in ground.chain(fixtures(level)).chain(steps).chain(props(level)).chain(labels) {
            self.stamp(&mut canvas, placed, corner);
        }
        canvas
    }

    fn stamp(&mut self, canvas: &mut Raster, placed: Placed, corner: Pos) {
        let Placed { piece, x, y, angle } = placed;
        let raster = self.pieces.entry(piece).or_insert_with(|| rasterize(piece, self.tile_side));
        let side = self.tile_side as f32;
        let (left, top) = ((x - corner.x as f32) * side, (y - corner.y as f32) * side);
        let turn = Transform::from_rotate_at(angle.to_degrees(), side / 2.0, side / 2.0);
        let paint = PixmapPaint { quality: FilterQuality::Nearest, ..PixmapPaint::default() };
        let place = turn.post_translate(left.round(), top.round());
        canvas.0.draw_pixmap(0, 0, raster.0.as_ref(), &paint, place, None);
    }
}

/// Each number is a drawing of its own, and a large level may have 260,000 of them. So a long one
/// is stamped digit by digit, or left out where it would be too small to read.
fn parts(label: Placed, tile_side: u32) -> Vec<Placed> {
    /// In tiles.
    const DIGIT_WIDTH: f32 = 5.0 / SIDE;
    let Piece::Stop(number @ 1000.., ink) = label.piece else { return vec![label] };
    let mut parts = vec![Placed { piece: Piece::BlankStop(ink), ..label }];
    if tile_side >= SIDE as u32 && number < 10_000 {
        for (digit, place) in number.to_string().chars().zip([-1.5, -0.5, 0.5, 1.5]) {
            let digit = Placed { piece: Piece::Digit(digit), ..label };
            parts.push(digit.nudged(place * DIGIT_WIDTH, 0.0));
        }
    }
    parts
}

fn fixtures(level: &Level) -> impl Iterator<Item = Placed> {
    let (board, state) = (level.board(), level.board().start_state());
    board.tiles().filter_map(move |(cell, _)| {
        Some(Placed::at(board.pos(cell), Piece::Fixture(Fixture::during(board, &state, cell)?)))
    })
}

fn props(level: &Level) -> Vec<Placed> {
    let (setup, board) = (level.setup(), level.board());
    let mut props = Vec::new();
    for (pos, &tile) in setup.map.iter() {
        props.extend(Piece::on(tile, setup).map(|piece| Placed::at(pos, piece)));
        if let Tile::Door(letter) = tile {
            let door = Door::new(setup, pos, letter);
            let plate = Plate::new(
                letter,
                setup.locks[letter],
                setup.pocket[letter],
                board.keys_needed(letter),
            );
            props.push(door.threshold());
            props.extend(door.leaves(0.0));
            props.push(Placed::at(pos, Piece::Plate(plate)));
        }
    }
    let state = board.start_state();
    for (dog, &cell) in state.dogs().iter().enumerate() {
        props.push(Placed::at(board.pos(cell), Piece::Dog(Stance::at_rest(board, &state, dog))));
    }
    props.push(Placed::at(board.pos(board.start()), Piece::Thief(Direction::Down)));
    props
}
