//! The second pass over a level's text: what each field means.
//!
//! A fault does not end the pass. Where the intent is plain, as with a misspelt name, the field is
//! read as if it were right, so that one run reports all that it can.

use std::{fmt::Debug, ops::Range};

use ron::{extensions::Extensions, value::RawValue};

use super::{
    Code, Diagnostic, Draft, Field, Level,
    layout::{KeyValue, Layout},
    outline::{MAX_ENTRIES, Outline, Pairs, Value, span},
    syntax,
    wording::{self, did_you_mean, nearest, quoted},
};
use crate::rules::{Goal, Grid, Letter, Lock, PerLetter, Setup, SetupError, Tile};

/// All that could be made of a text.
#[derive(Debug, Default)]
pub struct Reading {
    /// With faults, this is only the best guess.
    pub draft: Option<Draft>,
    pub layout: Layout,
    /// Not yet located.
    pub faults: Vec<Diagnostic>,
    /// Whether a fault leaves it open how the level was meant to play.
    pub in_doubt: bool,
}

impl Reading {
    /// Beyond this many, faults of one kind tell a designer nothing new.
    pub const MAX_OF_A_KIND: usize = 10;

    pub fn of(text: &str) -> Self {
        let outline = Outline::of(text);
        let (fault, fields) = (syntax::fault(&outline, text), outline.fields);
        let mut reading = Self::default();
        let mut draft = Draft::new(Setup::new(Grid::new(1, vec![Tile::Wall])));
        let mut map = None;
        for (index, (key, value)) in fields.iter().enumerate() {
            let Some(field) = reading.name(text, key, &fields) else { continue };
            let written = if let Value::Plain(value) = value { value.get_ron() } else { key };
            let (key, place) = (span(text, key), span(text, written));
            reading.layout.fields.push(KeyValue { name: field, key, value: place.clone() });
            // The syntax error may have cut the last field short.
            if fault.is_some() && index + 1 == fields.len() {
                break;
            }
            let message = match value {
                Value::Rows(rows) => {
                    map = reading.map(text, rows);
                    continue;
                }
                Value::Plain(value) => match reading.value(text, field, value, &mut draft) {
                    Some(()) => continue,
                    None => field.demand(),
                },
                Value::Crowded => format!("`{}` has over {MAX_ENTRIES} entries", field.name()),
                Value::MapAsText | Value::Broken => field.demand(),
            };
            reading.in_doubt |= field.affects_play();
            reading.report(Diagnostic::new(Code::BadValue, message, field.advice()).at(place));
        }

        if let Some(fault) = fault {
            reading.doubt(fault);
        } else if reading.layout.field(Field::Map).is_none() {
            let fault = Diagnostic::new(Code::NoMap, "the level has no `map`", Field::Map.advice());
            let end = text.rfind(')').unwrap_or_default();
            reading.doubt(fault.at(end..end + 1));
        }
        reading.draft = map.map(|map| Draft { setup: Setup { map, ..draft.setup }, ..draft });
        reading
    }

    /// The level that the draft makes, if it has one start. If not, that is one more fault.
    pub fn level(&mut self) -> Option<Level> {
        let in_a_row =
            |fault: &Diagnostic| matches!(fault.code, Code::UnevenRow | Code::UnknownGlyph);
        match Level::new(self.draft.clone()?) {
            Ok(level) => return Some(level),
            // A street may be in the part that could not be read.
            Err(SetupError::NoStart) if self.in_doubt && !self.faults.iter().all(in_a_row) => {}
            Err(error) => self.report(error.into()),
        }
        None
    }

    fn report(&mut self, fault: Diagnostic) {
        let alike = self.faults.iter().filter(|other| other.code == fault.code).count();
        if alike < Self::MAX_OF_A_KIND {
            self.faults.push(fault);
        }
    }

    /// Reports a fault that may change how the level plays.
    pub(super) fn doubt(&mut self, fault: Diagnostic) {
        self.in_doubt = true;
        self.report(fault);
    }

    /// The field that a key names, or was meant to.
    fn name(&mut self, text: &str, key: &str, fields: &[(&str, Value)]) -> Option<Field> {
        let names = Field::ALL.map(Field::name);
        let Some(index) = names.iter().position(|&name| name == key) else {
            let message = format!("a level has no field {}", quoted(key));
            let fault = Diagnostic::new(Code::UnknownField, message, did_you_mean(key, &names));
            self.report(fault.at(span(text, key)));
            let meant = nearest(key, &names).map(|index| Field::ALL[index]);
            self.in_doubt |= meant.is_none();
            return meant.filter(|field| {
                fields.iter().all(|other| other.0 != field.name())
                    && self.layout.field(*field).is_none()
            });
        };
        if self.layout.field(Field::ALL[index]).is_some() {
            let fault =
                Diagnostic::new(Code::Duplicate, format!("`{key}` is given twice"), "keep one");
            self.doubt(fault.at(span(text, key)));
            return None;
        }
        Some(Field::ALL[index])
    }

    /// Puts a value into the draft. Returns `None` if it is of the wrong kind altogether.
    fn value(
        &mut self,
        text: &str,
        field: Field,
        value: &RawValue,
        draft: &mut Draft,
    ) -> Option<()> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let value: Option<&RawValue> = options.from_str(value.get_ron()).ok()?;
        let Some(value) = value.map(RawValue::trim) else { return Some(()) };
        // A line break in a string means the same however the file was saved.
        let string = || ron::from_str::<String>(&value.get_ron().replace("\r\n", "\n")).ok();
        match field {
            Field::Name => draft.name = string()?,
            Field::Author => draft.author = string()?,
            Field::Briefing => draft.briefing = string()?,
            Field::Street => draft.setup.street = value.into_rust().ok()?,
            Field::Goal => {
                draft.setup.goal = self.choice(text, value, "goal", &[Goal::Documents, Goal::Keys]);
            }
            Field::Pocket => {
                draft.setup.pocket = self.pocket(&string()?, span(text, value.get_ron()));
            }
            Field::Locks => {
                for (key, rule) in value.into_rust::<Pairs>().ok()?.0 {
                    self.lock(text, key, rule, &mut draft.setup);
                }
            }
            Field::Haul => draft.haul = Some(value.into_rust().ok()?),
            Field::Allow => {
                for code in value.into_rust::<Vec<&RawValue>>().ok()? {
                    draft.allow.push(code.into_rust().ok()?);
                    self.layout.allow.push(span(text, code.trim().get_ron()));
                }
            }
            // Only a misspelt `map` comes here, and its rows can wait until that is mended.
            Field::Map => self.in_doubt = true,
        }
        Some(())
    }

    fn pocket(&mut self, typed: &str, place: Range<usize>) -> PerLetter<u32> {
        let keys = typed.chars().filter(|&key| key != ',' && !key.is_whitespace());
        if let Some(stray) = keys.clone().find(|&key| Letter::new(key).is_none()) {
            let message = format!("{} in the pocket is not a key", wording::character(stray));
            let suggestion = "write one letter for each key";
            self.doubt(Diagnostic::new(Code::BadValue, message, suggestion).at(place));
        }
        keys.filter_map(Letter::new).collect()
    }

    fn lock(&mut self, text: &str, key: &RawValue, rule: &RawValue, setup: &mut Setup) {
        let lock = self.choice(text, rule, "lock rule", &Lock::ALL);
        let letter = unquoted(key).parse().ok().and_then(Letter::new);
        let (key_place, value) = (span(text, key.get_ron()), span(text, rule.get_ron()));
        let fault = match letter {
            None => {
                let message = format!("{} is not a door's letter", quoted(key.get_ron()));
                Diagnostic::new(Code::BadValue, message, Field::Locks.advice())
            }
            Some(letter) if self.layout.locks.iter().any(|entry| entry.name == letter) => {
                let message = format!("door {} has two lock rules", letter.door());
                Diagnostic::new(Code::Duplicate, message, "keep one")
            }
            Some(letter) => {
                setup.locks[letter] = lock;
                return self.layout.locks.push(KeyValue { name: letter, key: key_place, value });
            }
        };
        self.doubt(fault.at(key_place));
    }

    /// One of an enum's variants, whatever its letter case and with or without quotes.
    fn choice<T: Copy + Debug>(
        &mut self,
        text: &str,
        value: &RawValue,
        noun: &str,
        all: &[T],
    ) -> T {
        let names: Vec<String> = all.iter().map(|variant| format!("{variant:?}")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let typed = unquoted(value);
        if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(typed)) {
            return all[index];
        }
        let message = format!("{} is not a {noun}", quoted(typed));
        let fault = Diagnostic::new(Code::BadValue, message, did_you_mean(typed, &names));
        self.report(fault.at(span(text, value.get_ron())));
        let meant = nearest(typed, &names);
        self.in_doubt |= meant.is_none();
        all[meant.unwrap_or_default()]
    }
}

fn unquoted(value: &RawValue) -> &str {
    value.get_ron().trim_matches(['"', '\''])
}
