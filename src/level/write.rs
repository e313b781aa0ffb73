//! Writing a draft as a tidy level file.

use super::{Draft, Field, wording::with_escapes};
use crate::rules::{Goal, Letter, Lock};

impl Draft {
    /// A file with only the fields that differ from their defaults.
    pub fn to_ron(&self) -> String {
        let line = |field| Some(format!("    {},\n", self.entry(field)?));
        format!("Level(\n{})\n", Field::ALL.into_iter().filter_map(line).collect::<String>())
    }

    /// `name: value`, unless the field has its default.
    pub(super) fn entry(&self, field: Field) -> Option<String> {
        Some(format!("{}: {}", field.name(), self.value(field)?))
    }

    /// A field's value in RON, unless it has its default.
    pub(super) fn value(&self, field: Field) -> Option<String> {
        let text = |text: &str| (!text.is_empty()).then(|| string(text));
        let list = |open, items: Vec<String>, close| {
            (!items.is_empty()).then(|| format!("{open}{}{close}", items.join(", ")))
        };
        let setup = &self.setup;
        match field {
            Field::Name => text(&self.name),
            Field::Author => text(&self.author),
            Field::Briefing => text(&self.briefing),
            Field::Street => setup.street.then(|| "true".into()),
            Field::Goal => (setup.goal != Goal::default()).then(|| format!("{:?}", setup.goal)),
            Field::Pocket => text(&setup.pocket.spelled()),
            Field::Locks => {
                list('{', Letter::all().filter_map(|letter| self.lock_entry(letter)).collect(), '}')
            }
            Field::Haul => self.haul.map(|haul| haul.to_string()),
            Field::Allow => list('[', self.allow.iter().map(|code| string(code)).collect(), ']'),
            Field::Map => {
                let mut map = String::from("[\n");
                for row in setup.map.rows() {
                    map += "        \"";
                    map.extend(row.iter().map(|tile| tile.glyph()));
                    map += "\",\n";
                }
                Some(map + "    ]")
            }
        }
    }

    pub(super) fn lock_entry(&self, letter: Letter) -> Option<String> {
        let lock = self.setup.locks[letter];
        (lock != Lock::default()).then(|| format!("'{}': {lock:?}", letter.door()))
    }
}

/// A RON string. Unlike ron's own writer, this leaves apostrophes and accents readable.
pub fn string(text: &str) -> String {
    format!("\"{}\"", with_escapes(text, &['"', '\\', '\n']))
}
