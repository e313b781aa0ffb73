//! A private X server with the game on it, driven through xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{
        Mutex, MutexGuard,
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use keyheist::picture::Rgb;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

/// The software renderer takes every core, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    game: Option<(Running, Receiver<String>)>,
    _server: Running,
    display: String,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

/// Killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Screen {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Desktop {
    pub fn new() -> Self {
        let _turn = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
        let folder = TempDir::new().unwrap();
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn();
        let mut _server = Running(server.expect("Xvfb is installed"));
        let number =
            BufReader::new(_server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { game: None, _server, display: format!(":{number}"), folder, _turn }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn program(&self, arguments: &[&str]) -> Command {
        // scripts/test-install runs these tests on an installed copy.
        let installed = std::env::var_os("KEYHEIST_BINARY");
        let mut command = Command::new(installed.unwrap_or(env!("CARGO_BIN_EXE_keyheist").into()));
        command.env("XDG_RUNTIME_DIR", self.folder.path());
        command.args(arguments).current_dir(&self.folder).env("KEYHEIST_DATA", "data");
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Kills any game that is running, starts another, and waits until it has drawn a map.
    pub fn open(&mut self, arguments: &[&str]) {
        self.game = None;
        self.wait_until(|screen| screen.variety() < 5);
        let mut game = Running(self.program(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(game.0.stdout.take().unwrap());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        self.game = Some((game, lines));
        self.wait_until(|screen| screen.variety() > 1000);
        self.xdotool(&["search", "--name", "^Keyheist$", "windowfocus", "--sync"]);
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        let status = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success());
    }

    pub fn keys(&self, keys: &str) {
        let keys: Vec<_> = keys.split_whitespace().collect();
        self.xdotool(&[&["key", "--delay", "8"], &keys[..]].concat());
    }

    pub fn walk(&self, route: &str) {
        let arrow = |letter| ["Up ", "Down ", "Left ", "Right "]["UDLR".find(letter).unwrap()];
        self.keys(&route.chars().map(arrow).collect::<String>());
    }

    pub fn click(&self, x: usize, y: usize) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    }

    pub fn next_review(&self) -> serde_json::Value {
        let (_, lines) = self.game.as_ref().unwrap();
        serde_json::from_str(&lines.recv_timeout(PATIENCE).expect("a heist finishes")).unwrap()
    }

    /// Reads the server's frame buffer, which is a file in the XWD format.
    pub fn screen(&self) -> Screen {
        let dump = fs::read(self.file("Xvfb_screen0")).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (header, width, colors) = (field(0), field(4), field(19));
        let pixel = |bytes: &[u8]| Rgb(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]));
        Screen { width, pixels: dump[header + 12 * colors..].chunks_exact(4).map(pixel).collect() }
    }

    #[track_caller]
    pub fn wait_until(&self, done: impl Fn(&Screen) -> bool) -> Screen {
        let began = Instant::now();
        loop {
            let screen = self.screen();
            if done(&screen) {
                return screen;
            }
            assert!(began.elapsed() < PATIENCE, "the window never showed what was expected");
            thread::sleep(Duration::from_millis(100));
        }
    }
}

impl Screen {
    fn places(&self, color: Rgb) -> impl Iterator<Item = usize> {
        // The GPU's conversions to linear light and back may be a shade out.
        let is_close = move |pixel: Rgb| {
            pixel.channels().iter().zip(color.channels()).all(|(a, b)| a.abs_diff(b) <= 2)
        };
        (0..self.pixels.len()).filter(move |&index| is_close(self.pixels[index]))
    }

    pub fn count(&self, color: Rgb) -> usize {
        self.places(color).count()
    }

    pub fn centre_of(&self, color: Rgb) -> (usize, usize) {
        let (x, y) = self
            .places(color)
            .fold((0, 0), |(x, y), at| (x + at % self.width, y + at / self.width));
        let count = self.count(color).max(1);
        (x / count, y / count)
    }

    fn variety(&self) -> usize {
        self.pixels.iter().collect::<std::collections::HashSet<_>>().len()
    }
}
