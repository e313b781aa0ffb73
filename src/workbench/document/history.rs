//! Undo and redo. Only the step under way holds a whole draft; the others hold differences.

use std::collections::VecDeque;

use super::delta::Delta;
use crate::{
    level::{Draft, Field},
    rules::Pos,
};

/// Past this the oldest steps are forgotten. It takes dozens of changes to every part of the
/// largest map, or about a million brush strokes.
const MAX_BYTES: usize = 64 << 20;

/// Which changes share an undo step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Single,
    /// A resize, which moves the old tiles by this much.
    Resize(Pos),
    /// Changes to this field, until anything else happens.
    Typing(Field),
    /// Everything, until it is closed.
    Gesture,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    /// The step under way, and the draft before it.
    open: Option<(Group, Draft)>,
    done: VecDeque<Delta>,
    done_bytes: usize,
    undone: Vec<Delta>,
}

impl History {
    /// Starts a step, unless the one under way takes in this group.
    pub fn open(&mut self, group: Group, draft: &Draft) {
        if !self.open.as_ref().is_some_and(|(open, _)| [Group::Gesture, group].contains(open)) {
            self.close(draft);
            self.open = Some((group, draft.clone()));
        }
    }

    /// Ends the step under way if nothing more can join it.
    pub fn close_single(&mut self, draft: &Draft) {
        if matches!(self.open, Some((Group::Single | Group::Resize(_), _))) {
            self.close(draft);
        }
    }

    /// Ends the step under way. One that changed nothing is no step, and leaves redo as it was.
    pub fn close(&mut self, draft: &Draft) {
        let Some((group, before)) = self.open.take().filter(|(_, before)| before != draft) else {
            return;
        };
        let shift = if let Group::Resize(shift) = group { shift } else { Pos::default() };
        self.undone.clear();
        self.push_done(Delta::back_to(&before, draft, shift));
    }

    pub fn undo(&mut self, draft: &mut Draft) -> bool {
        self.close(draft);
        let Some(delta) = self.done.pop_back() else { return false };
        self.done_bytes -= delta.bytes();
        self.undone.push(delta.apply(draft));
        true
    }

    pub fn redo(&mut self, draft: &mut Draft) -> bool {
        self.close(draft);
        let Some(delta) = self.undone.pop() else { return false };
        self.push_done(delta.apply(draft));
        true
    }

    fn push_done(&mut self, delta: Delta) {
        self.done_bytes += delta.bytes();
        self.done.push_back(delta);
        while let Some(oldest) = self.done.pop_front_if(|_| self.done_bytes > MAX_BYTES) {
            self.done_bytes -= oldest.bytes();
        }
    }
}
