//! Drives a running app from another thread, so that a scenario reads from top to bottom.

use std::{
    panic::{self, AssertUnwindSafe},
    process,
    sync::{
        Mutex,
        mpsc::{self, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
    },
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

type Call = Box<dyn FnOnce(&mut World) + Send>;

pub struct Remote {
    calls: Sender<Call>,
    event_loop: EventLoopProxy<WinitUserEvent>,
}

pub fn drive(mut app: App, scenario: impl FnOnce(&Remote) + Send + 'static) {
    let (calls, received) = mpsc::channel::<Call>();
    let received = Mutex::new(received);
    app.add_systems(First, move |world: &mut World| {
        let call = received.lock().expect("only this system locks it").try_recv();
        call.into_iter().for_each(|call| call(world));
    });
    let event_loop = (*app.world().resource::<EventLoopProxyWrapper>()).clone();
    thread::spawn(move || {
        let remote = Remote { calls, event_loop };
        if panic::catch_unwind(AssertUnwindSafe(|| scenario(&remote))).is_err() {
            process::exit(1);
        }
        remote.call(|world| _ = world.write_message(AppExit::Success));
    });
    app.run();
}

impl Remote {
    /// Runs at the start of the next frame.
    pub fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> T {
        let (sender, answer) = mpsc::channel();
        self.calls.send(Box::new(move |world| _ = sender.send(call(world)))).expect("the app runs");
        self.event_loop.send_event(WinitUserEvent::WakeUp).expect("the app runs");
        answer.recv().expect("the app runs")
    }

    /// Draws frames until `done`, and returns how long that took.
    pub fn until(&self, done: impl Fn(&mut World) -> bool + Copy + Send + 'static) -> Duration {
        let began = Instant::now();
        while !self.call(done) {
            assert!(began.elapsed() < Duration::from_secs(60), "the game never got there");
        }
        began.elapsed()
    }

    pub fn tap(&self, key: Key) {
        self.call(move |world| tap(world, key));
    }

    /// Draws frames as fast as it can for a few seconds, after a warm-up, with `act` in each.
    pub fn report_frames(&self, name: &str, act: impl Fn(&mut World) + Copy + Send + 'static) {
        let frames_for = |time: Duration| {
            let (began, mut starts) = (Instant::now(), Vec::new());
            while began.elapsed() < time || starts.len() < 3 {
                starts.push(self.call(move |world| (act(world), Instant::now()).1));
            }
            starts.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
        };
        frames_for(Duration::from_secs(1));
        let frames = frames_for(Duration::from_secs(4));
        let rate = frames.len() as f64 / frames.iter().sum::<Duration>().as_secs_f64();
        let longest = frames.iter().max().expect("there are some frames");
        println!("{name}: {rate:.1} frames a second, the longest {longest:.0?}");
    }
}

pub fn tap(world: &mut World, logical_key: Key) {
    let key_code = match logical_key {
        Key::ArrowLeft => KeyCode::ArrowLeft,
        Key::ArrowRight => KeyCode::ArrowRight,
        _ => KeyCode::Unidentified(NativeKeyCode::Unidentified),
    };
    for state in [ButtonState::Pressed, ButtonState::Released] {
        world.write_message(KeyboardInput {
            key_code,
            logical_key: logical_key.clone(),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }
}
