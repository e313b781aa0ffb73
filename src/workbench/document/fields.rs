//! Changes to everything but the map.

use super::{Document, history::Group, put};
use crate::{
    level::{Draft, Field},
    rules::{Goal, Letter, Lock, PerLetter},
};

/// A new value for one field of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldValue {
    Name(String),
    Author(String),
    Briefing(String),
    Street(bool),
    Goal(Goal),
    Pocket(PerLetter<u32>),
    Lock(Letter, Lock),
    /// `None` asks for all of the loot.
    Haul(Option<u32>),
    Allow(Vec<String>),
}

impl Document {
    /// A run of changes to one field that is typed in, rather than chosen, is one undo step.
    pub fn set(&mut self, value: FieldValue) {
        let group = value.typed_field().map_or(Group::Single, Group::Typing);
        self.edit(group, |draft| value.put_into(draft));
    }
}

impl FieldValue {
    fn typed_field(&self) -> Option<Field> {
        match self {
            Self::Name(_) => Some(Field::Name),
            Self::Author(_) => Some(Field::Author),
            Self::Briefing(_) => Some(Field::Briefing),
            Self::Pocket(_) => Some(Field::Pocket),
            Self::Haul(_) => Some(Field::Haul),
            Self::Allow(_) => Some(Field::Allow),
            Self::Street(_) | Self::Goal(_) | Self::Lock(..) => None,
        }
    }

    /// Returns whether it differs from the old value.
    fn put_into(self, draft: &mut Draft) -> bool {
        match self {
            Self::Name(name) => put(&mut draft.name, name),
            Self::Author(author) => put(&mut draft.author, author),
            Self::Briefing(briefing) => put(&mut draft.briefing, briefing),
            Self::Street(street) => put(&mut draft.setup.street, street),
            Self::Goal(goal) => put(&mut draft.setup.goal, goal),
            Self::Pocket(pocket) => put(&mut draft.setup.pocket, pocket),
            Self::Lock(letter, lock) => put(&mut draft.setup.locks[letter], lock),
            Self::Haul(haul) => put(&mut draft.haul, haul),
            Self::Allow(allow) => put(&mut draft.allow, allow),
        }
    }
}
