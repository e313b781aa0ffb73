//! The keys that a walk takes and uses, and those that it lacks.

use super::itinerary::Pass;
use crate::{
    rules::{Letter, PerLetter},
    solver::map::{Role, Skeleton},
};

/// What each further door passed in debt adds to a shortage, so that mending any of them counts.
const TRESPASS: f64 = 0.1;

/// A letter that a walk is short of.
#[derive(Clone, Copy)]
pub struct Debt {
    pub letter: Letter,
    /// The time at which it first is.
    pub due: usize,
    /// By about how many keys.
    pub shortage: f64,
}

#[derive(Clone, Copy, Default)]
struct Account {
    held: i32,
    /// The most keys that were lacking at once.
    lacking: i32,
    /// The doors passed while any was lacking, and the time of the first.
    trespasses: i32,
    due: Option<usize>,
}

pub struct Ledger<'a> {
    skeleton: &'a Skeleton<'a>,
    accounts: PerLetter<Account>,
    /// A bit for each letter whose lasting doors are open after the passes so far.
    pub open: u32,
    /// For each vertex, the audit that last met it and the time of its first pass.
    first_passes: Vec<(u64, usize)>,
    audits: u64,
    /// How many passes it has read.
    read: usize,
}

impl<'a> Ledger<'a> {
    pub fn new(skeleton: &'a Skeleton) -> Self {
        let first_passes = vec![(0, 0); skeleton.vertices.len()];
        Self { skeleton, accounts: PerLetter::default(), open: 0, first_passes, audits: 0, read: 0 }
    }

    /// Reads a walk from its start, and notes on each pass what holds there.
    pub fn audit(&mut self, passes: &mut [Pass]) {
        (self.audits, self.open, self.read) = (self.audits + 1, 0, 0);
        for &letter in &self.skeleton.letters {
            let held = self.skeleton.state.keys()[letter] as i32;
            self.accounts[letter] = Account { held, ..Account::default() };
        }
        self.read_on(passes);
    }

    /// Reads the passes that have been added to the end of the walk.
    pub fn read_on(&mut self, passes: &mut [Pass]) {
        let read = std::mem::replace(&mut self.read, passes.len());
        for (time, pass) in passes.iter_mut().enumerate().skip(read) {
            pass.takes_key = false;
            match self.skeleton.vertex(pass.vertex).role {
                _ if !self.note_first(pass.vertex, time) => {}
                Role::Plain | Role::Turnstile => {}
                Role::Key(letter) => pass.takes_key = self.take_key(letter),
                Role::LastingDoor(letter) => self.show_keys(letter, time),
                Role::SingleUseDoor(letter) => {
                    self.show_keys(letter, time);
                    self.accounts[letter].held -= 1;
                }
            }
            pass.open = self.open;
        }
    }

    /// Says whether this is the first pass of its vertex.
    #[inline]
    fn note_first(&mut self, vertex: u32, time: usize) -> bool {
        let first = &mut self.first_passes[vertex as usize];
        let is_first = first.0 != self.audits;
        if is_first {
            *first = (self.audits, time);
        }
        is_first
    }

    /// Says whether the key is of any use.
    #[inline]
    fn take_key(&mut self, letter: Letter) -> bool {
        let (board, held) = (self.skeleton.floor.board, &mut self.accounts[letter].held);
        *held += 1;
        if board.lock(letter).spends_key() {
            return true;
        }
        let needed = board.keys_needed(letter) as i32;
        self.open |= u32::from(*held >= needed) << letter.index();
        *held <= needed
    }

    #[inline]
    fn show_keys(&mut self, letter: Letter, time: usize) {
        let account = &mut self.accounts[letter];
        let lacking = self.skeleton.floor.board.keys_needed(letter) as i32 - account.held;
        if lacking > 0 {
            account.lacking = account.lacking.max(lacking);
            account.trespasses += 1;
            account.due.get_or_insert(time);
        }
    }

    /// Whether the walk has been at a vertex by some time, frozen stretches aside.
    #[inline]
    pub fn has_passed(&self, vertex: u32, time: usize) -> bool {
        let (audit, first) = self.first_passes[vertex as usize];
        audit == self.audits && first <= time
    }

    pub fn debts(&self) -> impl Iterator<Item = Debt> {
        self.skeleton.letters.iter().filter_map(|&letter| {
            let Account { lacking, trespasses, due, .. } = self.accounts[letter];
            let shortage = f64::from(lacking) + TRESPASS * f64::from((trespasses - lacking).max(0));
            Some(Debt { letter, due: due?, shortage })
        })
    }
}
