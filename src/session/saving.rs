//! What a session takes from the player's saves, and what it leaves in them.

use std::mem;

use super::Session;
use crate::{
    level::Level,
    rules::Route,
    store::{Attempt, LevelId, Resume, Store},
};

impl Session {
    /// Knows the level's stored routes, and takes up its heist in progress if there is one.
    pub fn open(id: LevelId, level: Level, store: &Store) -> Self {
        let resume = store.resume().filter(|resume| resume.level == id);
        Self::resumed(id, level, resume, store)
    }

    /// The same sitting, on a level whose file has changed.
    pub fn reloaded(&self, id: LevelId, level: Level, store: &Store) -> Self {
        let position = self.position().filter(|_| !self.is_over());
        let mut session = Self::resumed(id, level, position.as_ref(), store);
        session.aided = self.aided;
        self.par_route().into_iter().for_each(|route| session.offer(route));
        session
    }

    fn resumed(id: LevelId, level: Level, resume: Option<&Resume>, store: &Store) -> Self {
        let standing = store.standing(&id, &level);
        let mut session = Self { id: Some(id), has_new_par: true, ..Self::new(level) };
        let results = standing.best.into_iter().chain(standing.unaided).map(|best| best.route);
        for route in standing.par_route.into_iter().chain(results) {
            session.coach.offer(route.0);
        }
        if let Some(resume) = resume {
            (session.heist, session.aided) = (resume.heist(session.level()), resume.hints);
            // After a change to the level, the old moves may win it by themselves.
            let wins = session.last_move().is_some();
            session.jump(|heist| !wins || heist.restart());
            session.events.clear();
        }
        session
    }

    /// Stores whatever is new. It is cheap enough to call after every move.
    pub fn save(&mut self, store: &mut Store) {
        let Some(position) = self.position() else { return };
        let (id, level) = (&position.level, self.coach.level());
        if let Some(ending) = self.ending.as_mut().filter(|ending| !ending.saved) {
            ending.saved = true;
            store.record(id, level, Attempt { route: position.route.clone(), hints: ending.aided });
        }
        if mem::take(&mut self.has_new_par)
            && let Some((par, route)) = self.par().zip(self.par_route())
        {
            store.learn_par(id, level, par, route);
        }

        let kept = store.resume();
        let is_elsewhere = kept.is_some_and(|kept| kept.level != *id);
        // Looking at a level does not displace the heist in progress on another; a move or a hint does.
        let is_only_looking = position.route.is_empty()
            && !self.aided
            && is_elsewhere
            && kept.is_some_and(|kept| !kept.route.is_empty());
        let wanted = match self.is_over() {
            false => Some(position),
            // The help is remembered until the level is completed.
            true if self.aided && !self.is_completed() => {
                Some(Resume { route: Route::default(), walks: Vec::new(), ..position })
            }
            true => None,
        };
        match wanted {
            Some(wanted) if !is_only_looking && kept != Some(&wanted) => store.set_resume(wanted),
            None if !is_elsewhere => store.clear_resume(),
            _ => {}
        }
    }

    fn position(&self) -> Option<Resume> {
        let (route, walks) = (self.heist.route(), self.heist.walks());
        Some(Resume { level: self.id.clone()?, route, hints: self.aided, walks })
    }
}
