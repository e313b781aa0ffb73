//! Work that runs beside the window, so that no frame waits for it.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

use crate::solver::{Budget, Cancel};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workers>();
}

/// Starts jobs, and wakes the window when one of them has something to say.
#[derive(Resource, Clone)]
pub struct Workers {
    event_loop: Option<EventLoopProxy<WinitUserEvent>>,
    news: Arc<AtomicBool>,
    running: Arc<AtomicUsize>,
    failure: Arc<AtomicBool>,
}

/// A job's answers. Dropping it cancels the job, so an answer can never outlive its question.
pub struct Job<T> {
    answers: Mutex<Receiver<T>>,
    cancel: Cancel,
    failed: Arc<AtomicBool>,
}

/// The job's end of the line.
pub struct Reporter<T> {
    answers: Sender<T>,
    cancel: Cancel,
    workers: Workers,
}

impl FromWorld for Workers {
    fn from_world(world: &mut World) -> Self {
        let event_loop =
            world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (*proxy).clone());
        Self { event_loop, news: default(), running: default(), failure: default() }
    }
}

impl Workers {
    /// A search may take seconds and cannot yield, so it gets a thread rather than a place in
    /// one of Bevy's small pools.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Reporter<T>) + Send + 'static,
    ) -> Job<T> {
        let (job, reporter) = self.channel();
        self.running.fetch_add(1, Ordering::SeqCst);
        let failed = job.failed.clone();
        thread::spawn(move || {
            if panic::catch_unwind(AssertUnwindSafe(|| work(&reporter))).is_err() {
                failed.store(true, Ordering::SeqCst);
                reporter.workers.failure.store(true, Ordering::SeqCst);
                reporter.workers.wake();
            }
            reporter.workers.running.fetch_sub(1, Ordering::SeqCst);
        });
        job
    }

    /// A job with one answer.
    pub fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        self.start(|reporter| reporter.send(work()))
    }

    /// For answers from a thread that something else runs.
    pub fn channel<T>(&self) -> (Job<T>, Reporter<T>) {
        let ((sender, receiver), cancel) = (mpsc::channel(), Cancel::default());
        let job = Job { answers: Mutex::new(receiver), cancel: cancel.clone(), failed: default() };
        (job, Reporter { answers: sender, cancel, workers: self.clone() })
    }

    /// Brings a sleeping window to its next frame, from any thread.
    pub fn wake(&self) {
        self.news.store(true, Ordering::SeqCst);
        if let Some(event_loop) = &self.event_loop {
            // This fails only once the window has closed.
            let _ = event_loop.send_event(WinitUserEvent::WakeUp);
        }
    }

    pub fn are_busy(&self) -> bool {
        self.running.load(Ordering::SeqCst) > 0
    }

    /// Whether any job has panicked since the last call.
    pub(super) fn take_failure(&self) -> bool {
        self.failure.swap(false, Ordering::SeqCst)
    }

    /// Whether any job has reported since the last call.
    pub(super) fn take_news(&self) -> bool {
        self.news.swap(false, Ordering::SeqCst)
    }
}

impl<T> Job<T> {
    /// The oldest answer that has not been taken.
    pub fn answer(&self) -> Option<T> {
        self.answers.lock().ok()?.try_recv().ok()
    }

    /// It has panicked, so no more answers will come. The player has been told.
    pub fn has_failed(&self) -> bool {
        self.failed.load(Ordering::SeqCst)
    }

    /// All that have not been taken, oldest first.
    pub fn answers(&self) -> impl Iterator<Item = T> {
        std::iter::from_fn(|| self.answer())
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl<T> Reporter<T> {
    pub fn send(&self, answer: T) {
        if self.answers.send(answer).is_ok() {
            self.workers.wake();
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Ends with the job, and leaves a core for the window.
    pub fn budget(&self, time: Duration) -> Budget {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Budget { threads: (cores - 1).max(1), cancel: self.cancel.clone(), ..Budget::of_time(time) }
    }
}
