//! The difference between two drafts, in little more memory than the change itself.

use std::mem;

use crate::{
    level::Draft,
    rules::{Grid, Pos, Setup, Tile},
    workbench::shapes::reframed,
};

/// Turns one draft into another: the map is cut to its new frame, and then painted.
#[derive(Clone, Debug)]
pub struct Delta {
    width: usize,
    height: usize,
    /// How far the tiles move.
    shift: Pos,
    runs: Box<[Run]>,
    /// All but the map, if any of it differs.
    fields: Option<Box<Draft>>,
}

/// Equal tiles side by side in a row.
#[derive(Clone, Copy, Debug)]
struct Run {
    x: u16,
    y: u16,
    length: u16,
    tile: Tile,
}

impl Delta {
    /// What takes back a change from `before` to `after` that moved the tiles by `shift`.
    pub fn back_to(before: &Draft, after: &Draft, shift: Pos) -> Self {
        let (map, shift) = (&before.setup.map, Pos::new(-shift.x, -shift.y));
        let (width, height) = (map.width(), map.height());
        let framed = reframed(&after.setup.map, width, height, shift, Tile::Wall);
        let mut runs = Vec::new();
        for (y, (wanted, found)) in (0..).zip(map.rows().zip(framed.rows())) {
            let mut x = 0;
            for run in wanted.chunk_by(Tile::eq) {
                if *run != found[x..][..run.len()] {
                    runs.push(Run { x: x as u16, y, length: run.len() as u16, tile: run[0] });
                }
                x += run.len();
            }
        }
        let fields = Some(without_map(before)).filter(|fields| *fields != without_map(after));
        Self { width, height, shift, runs: runs.into(), fields: fields.map(Box::new) }
    }

    /// Changes the draft, and returns what changes it back.
    pub fn apply(self, draft: &mut Draft) -> Self {
        let mut map = reframed(&draft.setup.map, self.width, self.height, self.shift, Tile::Wall);
        for run in self.runs {
            for x in run.x..run.x + run.length {
                map[Pos::new(x.into(), run.y.into())] = run.tile;
            }
        }
        let mut changed = self.fields.map_or_else(|| without_map(draft), |fields| *fields);
        changed.setup.map = map;
        let before = mem::replace(draft, changed);
        Self::back_to(&before, draft, self.shift)
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let fields = self.fields.as_ref().map(|draft| size_of::<Draft>() + draft.briefing.len());
        size_of::<Self>() + size_of_val(&*self.runs) + fields.unwrap_or_default()
    }
}

fn without_map(draft: &Draft) -> Draft {
    Draft { setup: Setup { map: Grid::new(1, vec![Tile::Wall]), ..draft.setup }, ..draft.clone() }
}
