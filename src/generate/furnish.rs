//! Turning a floor plan into a heist: doorways, locks, keys and documents.
//!
//! A *tour* joins the rooms into a tree, one room at a time from the lobby. A lock on the way into
//! a room has its keys in rooms that come earlier, so the tour itself is a way to open everything.
//! Spare links then add loops, without ever leading round a lock.

use super::{
    Difficulty, Rule,
    floor_plan::{FloorPlan, RoomLink},
};
use crate::{
    dice::Dice,
    rules::{Direction, Letter, Lock, Setup, Tile},
};

/// With more documents, par takes too long to prove and a person too long to find.
const MOST_DOCUMENTS: usize = 7;
/// Likewise for the doorways that make loops, besides those onto the street.
const MOST_LOOPS: usize = 5;
/// The keys of a lock that wants them all.
const FULL_SET: u32 = 2;

struct Site<'a> {
    plan: &'a FloorPlan,
    dice: &'a mut Dice,
    setup: Setup,
    /// The link into each room but the lobby, in the order of joining.
    tour: Vec<RoomLink>,
    /// For each room, the place in the tour of the last locked door on the way to it.
    zones: Vec<Option<usize>>,
    /// For each room, how many items it holds.
    stock: Vec<usize>,
}

/// `None` if the plan has no room for everything.
pub fn furnish(
    plan: &FloorPlan,
    difficulty: Difficulty,
    rules: &[Rule],
    dice: &mut Dice,
) -> Option<Setup> {
    let (letters, documents) = match difficulty {
        Difficulty::Easy => (2, 2),
        Difficulty::Medium => (3, 3),
        Difficulty::Hard | Difficulty::Expert => (4, 4),
    };
    let rooms = plan.rooms.len();
    let (tour, spare) = tour(plan, dice);
    let setup = Setup::new(plan.map.clone());
    let mut site =
        Site { plan, dice, setup, tour, zones: vec![None; rooms], stock: vec![0; rooms] };
    site.open_entrance(rules.contains(&Rule::Street));

    let mut locks: Vec<_> = rules.iter().filter_map(|rule| rule.lock()).collect();
    let letters = locks.len().max(letters);
    let filler = if locks.contains(&Lock::AnyKey) { Lock::AnyKey } else { locks[0] };
    locks.resize(letters, filler);
    site.dice.shuffle(&mut locks);
    site.fit_locks(&locks)?;
    site.add_loops(spare, rules.contains(&Rule::Turnstiles))?;
    site.hide_documents((documents + rooms / 6).min(MOST_DOCUMENTS))?;
    Some(site.setup)
}

/// The tour, and the links that it leaves over. It would rather follow the corridor.
fn tour(plan: &FloorPlan, dice: &mut Dice) -> (Vec<RoomLink>, Vec<RoomLink>) {
    let mut links = plan.links.clone();
    dice.shuffle(&mut links);
    let (mut spare, mut last_resorts) = (Vec::new(), Vec::new());
    for link in links {
        let on_corridor = plan.rooms[link.from].is_corridor || plan.rooms[link.to].is_corridor;
        if on_corridor || dice.one_in(3) { spare.push(link) } else { last_resorts.push(link) }
    }
    spare.extend(last_resorts);

    let mut joined = vec![false; plan.rooms.len()];
    joined[plan.lobby] = true;
    let mut tour = Vec::new();
    while let Some(next) = spare.iter().position(|link| joined[link.from] != joined[link.to]) {
        let link = spare.remove(next);
        let link = if joined[link.from] { link } else { link.reversed() };
        joined[link.to] = true;
        tour.push(link);
    }
    dice.shuffle(&mut spare);
    (tour, spare)
}

impl Site<'_> {
    fn open_entrance(&mut self, street: bool) {
        let (map, entrance) = (&mut self.setup.map, self.plan.entrance);
        self.setup.street = street;
        if street {
            map[entrance] = Tile::Start;
        } else {
            map[entrance] = Tile::Exit;
            map[entrance.toward(Direction::Up)] = Tile::Start;
        }
    }

    /// Cuts the tour's doorways, locks some of them, and hides the keys.
    fn fit_locks(&mut self, locks: &[Lock]) -> Option<()> {
        let mut letters = vec![None; self.tour.len()];
        // The first doorways stay open, so that there is a choice from the start.
        let mut places: Vec<_> = (2..self.tour.len()).collect();
        self.dice.shuffle(&mut places);
        for (letter, &lock) in Letter::all().zip(locks) {
            self.setup.locks[letter] = lock;
            let has_twin = if lock.spends_key() {
                // One such pair makes a dilemma, and more make par slow to prove.
                !locks[..letter.index()].contains(&lock)
            } else {
                self.dice.one_in(3)
            };
            for _ in 0..=usize::from(has_twin) {
                letters[places.pop()?] = Some(letter);
            }
        }
        for (place, link) in self.tour.clone().into_iter().enumerate() {
            self.setup.map[link.at] = letters[place].map_or(Tile::Floor, Tile::Door);
            self.zones[link.to] = letters[place].map_or(self.zones[link.from], |_| Some(place));
            let Some(letter) = letters[place] else { continue };
            let lock = self.setup.locks[letter];
            let has_keys = !lock.spends_key() && letters[..place].contains(&Some(letter));
            let keys = if has_keys { 0 } else { lock.keys_needed(FULL_SET) };
            let earlier: Vec<_> = self.tour[..place].iter().map(|link| link.to).collect();
            for _ in 0..keys {
                self.place(Tile::Key(letter), &earlier)?;
            }
        }
        Some(())
    }

    /// Opens some spare links. One between two zones is a second door like the deeper zone's, or a
    /// turnstile out of it. `None` if turnstiles were asked for and none fits.
    fn add_loops(&mut self, spare: Vec<RoomLink>, turnstiles: bool) -> Option<()> {
        let most_loops = (1 + self.plan.rooms.len() / 4).min(MOST_LOOPS);
        let (mut loops, mut turnstiles_fitted) = (0, 0);
        for link in spare {
            if loops >= most_loops && !link.is_side_door {
                continue;
            }
            loops += 1;
            let link =
                if self.zones[link.from] < self.zones[link.to] { link.reversed() } else { link };
            let (deeper, other) = (self.zones[link.from], self.zones[link.to]);
            self.setup.map[link.at] = match deeper {
                _ if turnstiles && !self.dice.one_in(4) => {
                    turnstiles_fitted += 1;
                    Tile::Turnstile(link.direction)
                }
                Some(place) if deeper != other => self.setup.map[self.tour[place].at],
                _ => Tile::Floor,
            };
        }
        (!turnstiles || turnstiles_fitted > 0).then_some(())
    }

    /// Every locked zone gets something worth the key, and then the emptiest rooms do.
    fn hide_documents(&mut self, count: usize) -> Option<()> {
        let rooms: Vec<_> = self.tour.iter().map(|link| link.to).collect();
        let mut hidden = 0;
        for &room in &rooms {
            let in_zone = |other: &usize| self.zones[*other] == self.zones[room];
            let zone: Vec<_> = rooms.iter().copied().filter(in_zone).collect();
            if zone.iter().all(|&room| self.stock[room] == 0) {
                self.place(Tile::Document, &zone)?;
                hidden += 1;
            }
        }
        (hidden..count).try_for_each(|_| self.place(Tile::Document, &rooms))
    }

    /// Puts an item in one of the emptiest of these rooms, and in a corridor only after the others.
    fn place(&mut self, item: Tile, rooms: &[usize]) -> Option<()> {
        let crowding =
            |room: usize| self.stock[room] + usize::from(self.plan.rooms[room].is_corridor);
        let least = rooms.iter().map(|&room| crowding(room)).min()?;
        let emptiest: Vec<_> =
            rooms.iter().copied().filter(|&room| crowding(room) == least).collect();
        let room = self.dice.pick(&emptiest)?;
        let spots = self.plan.rooms[room].spots().into_iter();
        let free: Vec<_> = spots.filter(|&spot| self.setup.map[spot] == Tile::Floor).collect();
        self.setup.map[self.dice.pick(&free)?] = item;
        self.stock[room] += 1;
        Some(())
    }
}
