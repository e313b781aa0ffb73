//! The baseline: a tilemap of 100 x 100 that fills the window, and nothing else.

use bevy::{
    asset::RenderAssetUsages,
    log::LogPlugin,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_ecs_tilemap::prelude::*;

use crate::remote;

pub fn run() {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.build().disable::<LogPlugin>(), TilemapPlugin));
    app.add_systems(Startup, spawn);
    remote::drive(app, |window| {
        for msaa in [Msaa::default(), Msaa::Off] {
            window.call(move |world| {
                world.query::<&mut Msaa>().iter_mut(world).for_each(|mut setting| *setting = msaa);
            });
            window.report_frames(&format!("bare 100 x 100 tilemap, MSAA {msaa:?}"), |_| {});
        }
    });
}

fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn(Camera2d);
    let texture = images.add(Image::new_fill(
        Extent3d { width: 16, height: 16, depth_or_array_layers: 1 },
        TextureDimension::D2,
        &[90, 100, 130, 255],
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    ));
    let (size, tile_size) = (TilemapSize::new(100, 100), TilemapTileSize::new(16.0, 16.0));
    let (tilemap, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(size));
    fill_tilemap(TileTextureIndex(0), size, TilemapId(tilemap), &mut commands, &mut storage);
    commands.entity(tilemap).insert(TilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture: TilemapTexture::Single(texture),
        anchor: TilemapAnchor::Center,
        ..default()
    });
}
