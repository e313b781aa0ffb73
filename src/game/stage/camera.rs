//! Fits the map into the room that the interface leaves, or follows the thief over a large one.
//!
//! A tile is always a whole number of pixels wide and starts on a pixel's edge.

use super::{Stage, Thief, world_of};
use crate::game::prelude::*;
use crate::{
    game::motion::Redraws,
    rules::{Pos, Setup, Tile},
    workbench::TileRect,
};

/// Tile sides in interface pixels: the largest that fitting gives, the smallest at which a whole
/// level is still shown, and the side at which a larger level is followed.
const FIT_MOST: f32 = 88.0;
const FIT_LEAST: f32 = 19.0;
const FOLLOW: f32 = 40.0;
/// In real pixels, since it bounds the tileset's memory.
const ZOOM_MOST: f32 = 256.0;
const ZOOM_STEP: f32 = 1.18;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(palette::NIGHT)).init_resource::<View>();
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, zoom_and_pan.in_set(Phase::Act));
    app.add_systems(Update, (frame_stage, aim_camera).chain().in_set(Phase::Frame));
}

/// The interface node that the map is fitted into. Of several, the highest number counts.
#[derive(Component)]
#[require(Node)]
pub struct StageArea(pub u8);

#[derive(Resource)]
pub struct View {
    /// The stage area, in the window's real pixels.
    area: Rect,
    /// Real pixels to an interface pixel.
    density: f32,
    /// The part of the world that must be seen to see the level.
    bounds: Rect,
    /// The point of the world in the middle of the area.
    centre: Vec2,
    /// The tile side that the player chose.
    zoom: Option<f32>,
    overview: bool,
    /// The point to keep in sight, until the player looks elsewhere.
    subject: Option<Vec2>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            area: Rect::new(0.0, 0.0, 1280.0, 720.0),
            density: 1.0,
            bounds: Rect::new(0.0, 0.0, 1.0, 1.0),
            centre: Vec2::ZERO,
            zoom: None,
            overview: false,
            subject: None,
        }
    }
}

impl View {
    /// In real pixels. It is even where it can be, so that half a tile is whole pixels too.
    pub fn tile_side(&self) -> u32 {
        let fit = self.fit();
        let side = match self.zoom {
            _ if self.overview => fit,
            Some(zoom) => zoom.max(fit),
            None if fit < FIT_LEAST * self.density => FOLLOW * self.density,
            None => fit,
        };
        let side = side.clamp(1.0, ZOOM_MOST) as u32;
        if side > 8 { side & !1 } else { side }
    }

    pub(in crate::game) fn density(&self) -> f32 {
        self.density
    }

    /// Whether some of the level is out of sight, or would be without the overview.
    pub fn is_cramped(&self) -> bool {
        self.overview || self.tile_side() as f32 > self.fit()
    }

    /// Where a point of the world is in the window, in real pixels.
    pub fn window_of(&self, world: Vec2) -> Vec2 {
        self.origin() + world * Vec2::new(1.0, -1.0) * self.tile_side() as f32
    }

    pub fn world_at(&self, window: Vec2) -> Vec2 {
        (window - self.origin()) * Vec2::new(1.0, -1.0) / self.tile_side() as f32
    }

    /// Forgets the zoom for a new level, but not for a reload or a playtest of the same one.
    pub(in crate::game) fn reset_unless_like(&mut self, old: &Setup, new: &Setup) {
        if TileRect::of(&old.map) != TileRect::of(&new.map) {
            (self.zoom, self.overview) = (None, false);
        }
    }

    pub(in crate::game) fn keep_in_sight(&mut self, pos: Pos) {
        self.subject = Some(world_of(pos));
    }

    /// Moves the map by so many real pixels.
    pub(super) fn pan(&mut self, pixels: Vec2) {
        self.centre -= pixels * Vec2::new(1.0, -1.0) / self.tile_side() as f32;
        self.subject = None;
    }

    /// Zooms by so many steps, keeping what is under `anchor` where it is.
    pub(super) fn zoom_about(&mut self, anchor: Vec2, steps: f32) {
        let held = self.world_at(anchor);
        let side = self.zoom.filter(|_| !self.overview).unwrap_or(self.tile_side() as f32);
        self.zoom = Some((side * ZOOM_STEP.powf(steps)).max(self.fit()).min(ZOOM_MOST));
        self.overview = false;
        self.centre += held - self.world_at(anchor);
        self.subject = None;
    }

    /// Zooms without losing sight of the subject.
    fn zoom(&mut self, steps: f32) {
        let subject = self.subject;
        self.zoom_about(self.area.center(), steps);
        self.subject = subject;
    }

    fn fit(&self) -> f32 {
        (self.area.size() / self.bounds.size()).min_element().min(FIT_MOST * self.density)
    }

    /// Where the world's origin is in the window: half a tile from a pixel's corner.
    fn origin(&self) -> Vec2 {
        let side = self.tile_side() as f32;
        let origin = self.area.center() - self.centre * Vec2::new(1.0, -1.0) * side;
        (origin - side / 2.0).round() + side / 2.0
    }

    fn settle(&mut self) {
        let half_seen = self.area.half_size() / self.tile_side() as f32;
        if let Some(subject) = self.subject {
            self.centre = self.centre.clamp(subject - 0.3 * half_seen, subject + 0.3 * half_seen);
        }
        let slack = (self.bounds.half_size() - half_seen).max(Vec2::ZERO);
        self.centre = self.centre.clamp(self.bounds.center() - slack, self.bounds.center() + slack);
    }
}

fn spawn_camera(mut commands: Commands) {
    // The art is drawn with smooth edges already.
    commands.spawn((Camera2d, Msaa::Off));
}

fn zoom_and_pan(mut actions: MessageReader<Action>, mut view: ResMut<View>) {
    for action in actions.read() {
        let area = view.area;
        match *action {
            Action::Overview => view.overview ^= true,
            Action::ZoomIn => view.zoom(1.0),
            Action::ZoomOut => view.zoom(-1.0),
            Action::Pan(way) => {
                view.pan(IVec2::from(way.offset()).as_vec2() * area.height() / -8.0)
            }
            _ => {}
        }
    }
}

fn frame_stage(
    (stage, screen): (Res<Stage>, Res<State<Screen>>),
    areas: Query<(&StageArea, &ComputedNode, &UiGlobalTransform)>,
    (thief, density): (Single<&Thief>, Res<PixelDensity>),
    mut last_place: Local<Vec2>,
    mut view: ResMut<View>,
) {
    let laid_out = areas.iter().filter(|(_, node, _)| !node.is_empty());
    if let Some((_, node, transform)) = laid_out.max_by_key(|(area, ..)| area.0) {
        view.area = Rect::from_center_size(transform.translation, node.size());
        view.density = **density;
    }
    if stage.is_changed() || screen.is_changed() {
        view.bounds = bounds_of(&stage, **screen == Screen::Editor);
    }
    let has_moved = std::mem::replace(&mut *last_place, thief.place()) != thief.place();
    if has_moved && **screen == Screen::Play {
        view.subject = Some(thief.place());
    }
    view.settle();
}

/// A map with floor on its edge is drawn inside a wall of its own. The editor always leaves room
/// for that, so that the map holds still under the brush.
fn bounds_of(setup: &Setup, editing: bool) -> Rect {
    let edge = TileRect::of(&setup.map);
    let is_open =
        |(pos, &tile): (Pos, &Tile)| edge.is_edge(pos) && tile != Tile::Wall && !tile.is_exit();
    let margin = match setup.street {
        true => 2.2,
        false if editing || setup.map.iter().any(is_open) => 1.6,
        false => 0.7,
    };
    Rect::from_corners(Vec2::ZERO, world_of(edge.max)).inflate(margin)
}

fn aim_camera(
    view: Res<View>,
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection)>,
    mut redraws: ResMut<Redraws>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    let centre = view.world_at(window.physical_size().as_vec2() / 2.0);
    if transform.set_if_neq(Transform::from_translation(centre.extend(0.0))) {
        redraws.request();
    }
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / view.tile_side() as f32;
    }
}
