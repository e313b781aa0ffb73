//! A moment of a heist with the distances left out, and the steps from it that are final.

use crate::{
    rules::PerLetter,
    solver::map::{Prospect, Zone, Zones},
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub at: usize,
    /// The zones that were emptied, and the single-use doors that were opened.
    pub used: Vec<bool>,
    pub keys: PerLetter<u32>,
    pub loot: u32,
}

impl Position {
    pub fn prospect(&self, zones: &Zones) -> Prospect {
        zones.prospect(self.at, self.keys, &self.used, None)
    }

    pub fn bound(&self, ahead: &Prospect) -> Option<u32> {
        ahead.can_leave.then_some(self.loot + ahead.loot)
    }

    pub fn emptied(&self, zones: &Zones) -> Vec<bool> {
        zones.all.iter().zip(&self.used).map(|(zone, &used)| used && zone.loot > 0).collect()
    }

    /// Whether entering a zone is allowed, and if so whether it spends a key.
    fn toll(&self, zones: &Zones, zone: usize) -> Option<bool> {
        let Some(letter) = zones.all[zone].door.filter(|_| !self.used[zone]) else {
            return Some(false);
        };
        let opens = self.keys[letter] >= zones.board.keys_needed(letter);
        opens.then(|| zones.board.lock(letter).spends_key())
    }

    /// Takes all that costs no commitment, and returns the zones in which the thief moves freely.
    pub fn take_all(&mut self, zones: &Zones) -> Vec<bool> {
        loop {
            let area = zones.round_trips(self.at, |zone| self.toll(zones, zone) == Some(false));
            let mut unlocked = false;
            for ((zone, used), _) in
                zones.all.iter().zip(&mut self.used).zip(&area).filter(|(_, near)| **near)
            {
                if !*used && (zone.loot > 0 || !zone.keys.is_empty()) {
                    *used = true;
                    self.loot += zone.loot;
                    for &letter in &zone.keys {
                        self.keys[letter] += 1;
                        unlocked |= self.keys[letter] == zones.board.keys_needed(letter);
                    }
                }
            }
            if !unlocked {
                // Any zone of the area stands for all of it.
                self.at = area.iter().position(|&near| near).unwrap_or(self.at);
                return area;
            }
        }
    }

    /// The zones just outside the area that can be entered, and lead somewhere new.
    pub fn commitments(&self, zones: &Zones, area: &[bool], ahead: &Prospect) -> Vec<usize> {
        let leads_only_back =
            |zone: &Zone| zone.door.is_some() && zone.next.iter().all(|&beyond| area[beyond]);
        let inside = zones.all.iter().zip(area).filter(|(_, near)| **near);
        let mut border: Vec<usize> = inside
            .flat_map(|(zone, _)| zone.next.iter().copied())
            .filter(|&zone| !area[zone] && ahead.reached[zone] && self.toll(zones, zone).is_some())
            .filter(|&zone| !leads_only_back(&zones.all[zone]))
            .collect();
        // Doors come last, and so are tried first: a door can usually be left again.
        border.sort_unstable_by_key(|&zone| (zones.all[zone].door.is_some(), zone));
        border.dedup();
        border
    }

    pub fn enter(&self, zones: &Zones, zone: usize) -> Self {
        let mut next = Self { at: zone, ..self.clone() };
        if let (Some(letter), Some(true)) = (zones.all[zone].door, self.toll(zones, zone)) {
            next.keys[letter] -= 1;
            next.used[zone] = true;
        }
        next
    }
}
