//! The desktop window: its title, icon and mode, and what to say when it cannot open.

use std::panic;

use bevy::{
    ecs::system::NonSendMarker,
    log::{Level, LogPlugin},
    render::RenderPlugin,
    window::{WindowCreated, WindowMode, WindowResizeConstraints},
    winit::WINIT_WINDOWS,
};

use crate::game::prelude::*;
use crate::picture::rasterize;

pub(super) fn plugin(app: &mut App) {
    explain_missing_hardware();
    let window = Window {
        title: "Keyheist".into(),
        name: Some("keyheist".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 600.0,
            ..default()
        },
        ..default()
    };
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                // The game may first have a question.
                close_when_requested: false,
                ..default()
            })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            // A window that sleeps would not notice a pipeline that finished compiling later.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() }),
    );
    app.add_systems(
        Update,
        (
            set_icon.run_if(on_message::<WindowCreated>),
            set_mode.run_if(resource_changed::<LiveSettings>),
        ),
    );
}

/// Bevy panics where there is no display or no GPU, and offers no way to ask beforehand.
fn explain_missing_hardware() {
    const EXPLANATIONS: [(&str, &str); 2] = [
        ("Failed to build event loop", "there is no display to open a window on"),
        ("Unable to find a GPU", "no graphics driver was found (Vulkan, Metal or DirectX 12)"),
    ];
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let message = info.payload_as_str().unwrap_or_default();
        match EXPLANATIONS.iter().find(|(sign, _)| message.starts_with(sign)) {
            Some((_, cause)) => {
                eprintln!("error: {cause}; `keyheist --help` lists the commands that need none");
                std::process::exit(2);
            }
            None => report_bug(info),
        }
    }));
}

fn set_icon(_on_main_thread: NonSendMarker) -> Result {
    const SIDE: u32 = 128;
    let icon =
        winit::window::Icon::from_rgba(rasterize(Piece::Emblem, SIDE).into_rgba(), SIDE, SIDE)?;
    WINIT_WINDOWS.with_borrow(|open| {
        for window in open.windows.values() {
            window.set_window_icon(Some(icon.clone()));
        }
    });
    Ok(())
}

fn set_mode(settings: Res<LiveSettings>, mut window: Single<&mut Window>) {
    window.mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}
