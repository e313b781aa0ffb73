//! Runs the game as a player would, through the messages that a window sends.

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    audio::AudioPlugin,
    gilrs::GilrsPlugin,
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    input_focus::InputFocus,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    ui::ComputedStackIndex,
    window::{PrimaryWindow, WindowEvent, WindowResized},
    winit::WinitPlugin,
};
use keyheist::{
    game::{
        Game, Menu, Screen, Workers,
        play::InPlay,
        stage::{Dog, Doorway, Drawn, Installed, Prop, Thief, View},
    },
    launch::Launch,
    picture::{Fixture, Piece},
    rules::Pos,
};
use tempfile::TempDir;

pub struct Player {
    pub app: App,
    window: Entity,
    gamepad: Option<Entity>,
    // Declared last, so that the game has written its saves before the folder goes.
    pub folder: TempDir,
}

pub fn level(rows: &[&str], fields: &str) -> String {
    format!("Level({fields} map: {rows:?})")
}

impl Player {
    pub fn launch(folder: TempDir, launch: Launch) -> Self {
        let no_gpu = WgpuSettings { backends: None, ..default() };
        let headless = DefaultPlugins
            .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<AudioPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((
            headless,
            SyncWorldPlugin,
            Game { launch, data_folder: folder.path().join("data") },
        ));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut player = Self { app, window, gamepad: None, folder };
        player.settle();
        player
    }

    pub fn at_title() -> Self {
        Self::launch(TempDir::new().unwrap(), Launch::Title)
    }

    pub fn playing(text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("level.ron");
        fs::write(&path, text).unwrap();
        Self::launch(folder, Launch::Play { path, json: false })
    }

    pub fn close(self) -> TempDir {
        self.folder
    }

    /// Closes the game, and opens it again on the same data.
    pub fn relaunch(self, launch: Launch) -> Self {
        Self::launch(self.close(), launch)
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("level.ron")
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Runs until the solver has answered and all has been quiet for a few frames.
    pub fn settle(&mut self) {
        let mut quiet = 0;
        self.until(|player| {
            quiet = if player.get::<Workers>().are_busy() { 0 } else { quiet + 1 };
            quiet > 6
        });
    }

    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "gave up on: {}", self.text());
            self.app.update();
            thread::yield_now();
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.until(|player| player.text().contains(words));
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn place(&self) -> (Screen, Menu) {
        (**self.get::<State<Screen>>(), **self.get::<State<Menu>>())
    }

    pub fn route(&self) -> String {
        self.get::<InPlay>().heist().route().to_string()
    }

    pub fn key_event(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        let window = self.window;
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
    }

    /// Queues taps of keys on a US layout, such as `"Up h Ctrl+Shift+s"`, all within one frame.
    pub fn tap(&mut self, keys: &str) {
        for chord in keys.split_whitespace() {
            let keys: Vec<_> =
                if chord == "+" { vec![key("+")] } else { chord.split('+').map(key).collect() };
            for (code, logical) in keys.clone() {
                self.key_event(code, logical, ButtonState::Pressed);
            }
            for (code, logical) in keys.into_iter().rev() {
                self.key_event(code, logical, ButtonState::Released);
            }
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.tap(keys);
        self.frames(2 * keys.split([' ', '+']).count());
        self.settle();
    }

    pub fn walk(&mut self, route: &str) {
        self.tap(&arrows(route));
        self.settle();
    }

    pub fn press_pad(&mut self, buttons: &[GamepadButton]) {
        let gamepad = self.gamepad.unwrap_or_else(|| {
            let gamepad = self.app.world_mut().spawn_empty().id();
            let connection = GamepadConnection::Connected {
                name: "Pad".into(),
                vendor_id: None,
                product_id: None,
            };
            self.app.world_mut().write_message(GamepadConnectionEvent::new(gamepad, connection));
            self.frames(2);
            gamepad
        });
        self.gamepad = Some(gamepad);
        for &button in buttons {
            for value in [1.0, 0.0] {
                let change = RawGamepadButtonChangedEvent::new(gamepad, button, value);
                self.app.world_mut().write_message(RawGamepadEvent::Button(change));
            }
            self.settle();
        }
    }

    pub fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message(message.clone().into());
        self.app.world_mut().write_message(message);
    }

    pub fn move_mouse(&mut self, position: Vec2) {
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub fn mouse_button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(MouseButtonInput { window: self.window, button, state });
    }

    pub fn turn_wheel(&mut self, y: f32) {
        let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
        self.send(MouseWheel { unit, x: 0.0, y, window: self.window, phase });
        self.settle();
    }

    pub fn centre_of(&self, x: i32, y: i32) -> Vec2 {
        self.get::<View>().window_of(Vec2::new(x as f32, -y as f32))
    }

    pub fn point_at(&mut self, x: i32, y: i32) {
        self.move_mouse(self.centre_of(x, y));
        self.settle();
    }

    pub fn click(&mut self) {
        self.mouse_button(MouseButton::Left, ButtonState::Pressed);
        self.frames(1);
        self.mouse_button(MouseButton::Left, ButtonState::Released);
        self.settle();
    }

    pub fn drag(&mut self, button: MouseButton, from: (i32, i32), to: (i32, i32)) {
        self.point_at(from.0, from.1);
        self.mouse_button(button, ButtonState::Pressed);
        self.frames(1);
        self.point_at(to.0, to.1);
        self.mouse_button(button, ButtonState::Released);
        self.settle();
    }

    /// Clicks on the topmost text that reads so.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) {
        // Long enough for any panel to have slid into place.
        self.frames(15);
        let world = self.app.world_mut();
        let mut texts =
            world.query::<(&Text, &ComputedNode, &UiGlobalTransform, &ComputedStackIndex)>();
        let found = texts
            .iter(world)
            .filter(|(text, node, ..)| text.0 == label && !node.is_empty())
            .max_by_key(|(.., stack)| stack.0);
        let place = found.map(|(.., place, _)| place.translation);
        let place = place.unwrap_or_else(|| panic!("no {label:?} in {}", self.text()));
        self.move_mouse(place);
        self.frames(2);
        self.click();
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf: path.into() });
        self.settle();
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        let window = self.window;
        self.app.world_mut().get_mut::<Window>(window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window, width, height });
    }

    /// All the text on show, in reading order, with `|` between the pieces.
    pub fn text(&mut self) -> String {
        let world = self.app.world_mut();
        let roots: Vec<_> =
            world.query_filtered::<Entity, (With<Node>, Without<ChildOf>)>().iter(world).collect();
        self.text_within(roots)
    }

    /// The widget that has the focus.
    pub fn focus(&self) -> Entity {
        self.get::<InputFocus>().get().unwrap()
    }

    pub fn focused_text(&self) -> String {
        self.text_within(vec![self.focus()])
    }

    fn text_within(&self, mut ahead: Vec<Entity>) -> String {
        let (world, mut texts) = (self.app.world(), Vec::new());
        while let Some(entity) = ahead.pop() {
            if world.get::<Node>(entity).is_some_and(|node| node.display == Display::None) {
                continue;
            }
            texts.extend(world.get::<Text>(entity).map(|text| text.0.as_str()));
            ahead.extend(
                world
                    .get::<Children>(entity)
                    .into_iter()
                    .flat_map(|children| children.iter().rev()),
            );
        }
        format!("|{}|", texts.join("|"))
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in {text}");
    }

    #[track_caller]
    pub fn does_not_see(&mut self, words: &str) {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} in {text}");
    }

    /// How many sprites of such pieces are on show.
    pub fn drawn(&mut self, wanted: impl Fn(Piece) -> bool) -> usize {
        let world = self.app.world_mut();
        let mut sprites = world.query::<(&Drawn, &InheritedVisibility)>();
        sprites.iter(world).filter(|(drawn, visible)| visible.get() && wanted(drawn.0)).count()
    }

    pub fn thief(&mut self) -> Pos {
        let world = self.app.world_mut();
        world.query::<&Thief>().single(world).unwrap().destination()
    }

    /// The tile nearest to each sprite of such a piece that is on show, in reading order.
    pub fn places_of(&mut self, wanted: impl Fn(Piece) -> bool) -> Vec<(i32, i32)> {
        let world = self.app.world_mut();
        let mut sprites = world.query::<(&Drawn, &InheritedVisibility, &GlobalTransform)>();
        let shown =
            sprites.iter(world).filter(|(drawn, visible, _)| visible.get() && wanted(drawn.0));
        let tiles = shown.map(|(.., place)| place.translation().round().as_ivec3());
        let mut places: Vec<_> = tiles.map(|tile| (tile.x, -tile.y)).collect();
        places.sort_by_key(|&(x, y)| (y, x));
        places
    }

    /// Where each dog will come to rest, in the order of the rules.
    pub fn dogs(&mut self) -> Vec<Pos> {
        let world = self.app.world_mut();
        let mut dogs: Vec<_> = world.query::<&Dog>().iter(world).collect();
        dogs.sort_by_key(|dog| dog.number);
        dogs.iter().map(|dog| dog.destination()).collect()
    }

    /// Each fixture's tile, and the frame that it shows or is on its way to.
    pub fn fixtures(&mut self) -> Vec<(Pos, Fixture)> {
        let world = self.app.world_mut();
        world.query::<&Installed>().iter(world).map(|it| (it.pos, it.goal)).collect()
    }

    /// Each prop's tile, and whether it is on show.
    pub fn props(&mut self) -> Vec<(Pos, bool)> {
        let world = self.app.world_mut();
        let mut props = world.query::<(&Prop, &Visibility)>();
        props
            .iter(world)
            .map(|(prop, visibility)| (prop.0, visibility != Visibility::Hidden))
            .collect()
    }

    /// Each door's tile, and whether it is open.
    pub fn doors(&mut self) -> Vec<(Pos, bool)> {
        let world = self.app.world_mut();
        world
            .query::<&Doorway>()
            .iter(world)
            .map(|doorway| (doorway.door.pos, doorway.open))
            .collect()
    }
}

pub fn arrows(route: &str) -> String {
    let arrow = |letter| ["Up ", "Down ", "Left ", "Right "]["UDLR".find(letter).unwrap()];
    route.chars().map(arrow).collect()
}

fn key(name: &str) -> (KeyCode, Key) {
    use KeyCode as C;
    let character = |code| (code, Key::Character(name.into()));
    match name {
        "Up" => (C::ArrowUp, Key::ArrowUp),
        "Down" => (C::ArrowDown, Key::ArrowDown),
        "Left" => (C::ArrowLeft, Key::ArrowLeft),
        "Right" => (C::ArrowRight, Key::ArrowRight),
        "Enter" => (C::Enter, Key::Enter),
        "Space" => (C::Space, Key::Space),
        "Esc" => (C::Escape, Key::Escape),
        "Tab" => (C::Tab, Key::Tab),
        "Delete" => (C::Delete, Key::Delete),
        "Ctrl" => (C::ControlLeft, Key::Control),
        "Shift" => (C::ShiftLeft, Key::Shift),
        "F1" => (C::F1, Key::F1),
        "F2" => (C::F2, Key::F2),
        "F3" => (C::F3, Key::F3),
        "F5" => (C::F5, Key::F5),
        "w" => character(C::KeyW),
        "a" => character(C::KeyA),
        "s" => character(C::KeyS),
        "d" => character(C::KeyD),
        "h" => character(C::KeyH),
        "k" => character(C::KeyK),
        "1" | "2" | "3" | "4" | "5" | "6" | "7" => {
            let digits =
                [C::Digit1, C::Digit2, C::Digit3, C::Digit4, C::Digit5, C::Digit6, C::Digit7];
            character(digits[name.parse::<usize>().unwrap() - 1])
        }
        _ if name.chars().count() == 1 => character(C::Unidentified(NativeKeyCode::Unidentified)),
        _ => panic!("no key is called {name}"),
    }
}
