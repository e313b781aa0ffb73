//! What can go wrong with a save, in words for the player.

use std::{
    mem,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::level::escaped;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("A damaged save was set aside as {} ({reason}).", escaped(.moved_to))]
    Damaged { moved_to: PathBuf, reason: String },
    #[error(
        "{} is from a newer version of Keyheist. It is left as it is, and nothing is saved to it.",
        escaped(.path)
    )]
    Newer { path: PathBuf },
    #[error("Could not read {}: {reason}. It is left as it is.", escaped(.path))]
    Unreadable { path: PathBuf, reason: String },
    #[error("Could not save {}: {reason}. Keyheist will keep trying.", escaped(.path))]
    Unwritable { path: PathBuf, reason: String },
}

/// The problems that the player has yet to be shown.
pub struct Problems {
    unseen: Mutex<Vec<Problem>>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Problems {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { unseen: Mutex::default(), wake: Box::new(wake) }
    }

    pub fn report(&self, problem: Problem) {
        self.unseen().push(problem);
        (self.wake)();
    }

    pub fn take(&self) -> Vec<Problem> {
        mem::take(&mut self.unseen())
    }

    fn unseen(&self) -> MutexGuard<'_, Vec<Problem>> {
        self.unseen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
