//! The tiles that cover the map edge to edge: walls, floors, the street and its verge.

use std::sync::LazyLock;

use super::svg::{FLOORS, STREET, Svg, WALLS};

/// Some of a tile's eight neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sides(u8);

impl Sides {
    const ALL: [(&str, i32, i32); 8] = [
        ("n", 0, -1),
        ("e", 1, 0),
        ("s", 0, 1),
        ("w", -1, 0),
        ("nw", -1, -1),
        ("ne", 1, -1),
        ("sw", -1, 1),
        ("se", 1, 1),
    ];

    /// The neighbours at whose offset `test` holds. A corner counts only where neither side next
    /// to it does, since a side's rim or shadow covers its corners.
    pub fn around(test: impl Fn(i32, i32) -> bool) -> Self {
        Self(Self::ALL.iter().enumerate().fold(0, |bits, (bit, &(_, dx, dy))| {
            let covered = dx != 0 && dy != 0 && (test(dx, 0) || test(0, dy));
            bits | u8::from(!covered && test(dx, dy)) << bit
        }))
    }

    fn every() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(|bits| Self::around(|dx, dy| Self(bits).has(dx, dy)))
    }

    pub fn has(self, dx: i32, dy: i32) -> bool {
        self.members().any(|side| (side.1, side.2) == (dx, dy))
    }

    fn members(self) -> impl Iterator<Item = (&'static str, i32, i32)> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| Self::ALL[bit])
    }
}

/// What a wall shows to the south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    Plaster,
    Painting,
    Lamp,
    Brick,
    DarkWindow,
    LitWindow,
}

impl Face {
    const ALL: [(Self, &str); 6] = [
        (Self::Plaster, "face-plaster"),
        (Self::Painting, "face-painting"),
        (Self::Lamp, "face-lamp"),
        (Self::Brick, "face-brick"),
        (Self::DarkWindow, "face-dark-window"),
        (Self::LitWindow, "face-lit-window"),
    ];
}

/// What lies beside the street at one tile, or at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Roadside {
    Bushes,
    Tree,
    Lamp,
    Corner,
}

const MATERIALS: [&str; 5] = ["marble", "parquet", "blue-carpet", "red-carpet", "lino"];

/// `turns` counts quarter turns from the north side, or from the north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ground {
    Wall {
        open: Sides,
        face: Option<Face>,
    },
    Floor {
        material: u8,
        darker: bool,
        shadows: Sides,
        lamplit: bool,
    },
    /// A wall that stands alone in a room.
    Furniture {
        material: u8,
    },
    Road {
        turns: u8,
        side: Roadside,
    },
    Verge {
        turns: u8,
        side: Roadside,
    },
}

impl Ground {
    pub(super) fn wall(open: Sides, face: Face) -> Self {
        Self::Wall { open, face: open.has(0, 1).then_some(face) }
    }

    pub(super) fn floor(room: usize, darker: bool, walls: Sides, lamplit: bool) -> Self {
        let shadows = Sides::around(|dx, dy| dx <= 0 && dy <= 0 && walls.has(dx, dy));
        let (material, lamplit) = ((room % MATERIALS.len()) as u8, lamplit && walls.has(0, -1));
        Self::Floor { material, darker, shadows, lamplit }
    }

    pub(super) fn furniture(room: usize) -> Self {
        Self::Furniture { material: (room % MATERIALS.len()) as u8 }
    }

    /// A wall that joins no other.
    pub fn pillar() -> Self {
        Self::wall(Sides::around(|_, _| true), Face::Plaster)
    }

    pub fn bare_floor() -> Self {
        Self::floor(0, false, Sides(0), false)
    }

    /// Every ground there is, in order. They fit the 256 layers that any GPU gives a texture.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Ground>> = LazyLock::new(|| {
            let mut all: Vec<_> = (0..MATERIALS.len()).map(Ground::furniture).collect();
            for sides in Sides::every() {
                all.extend(Face::ALL.map(|(face, _)| Ground::wall(sides, face)));
                for room in 0..MATERIALS.len() {
                    for (darker, lit) in
                        [(false, false), (false, true), (true, false), (true, true)]
                    {
                        all.push(Ground::floor(room, darker, sides, lit));
                    }
                }
            }
            for turns in 0..4 {
                for side in [Roadside::Bushes, Roadside::Tree, Roadside::Lamp, Roadside::Corner] {
                    all.extend([Ground::Road { turns, side }, Ground::Verge { turns, side }]);
                }
            }
            all.sort_unstable();
            all.dedup();
            all
        });
        &ALL
    }

    /// Its place in [`Ground::all`].
    pub fn index(self) -> usize {
        Self::all().binary_search(&self).expect("every ground is listed")
    }

    pub(super) fn svg(self) -> Svg {
        let at_sides = |svg: Svg, prefix: &str, sides: Sides| {
            sides.members().fold(svg, |svg, (side, ..)| svg.shape(&format!("{prefix}-{side}")))
        };
        match self {
            Self::Wall { open, face } => {
                let top = at_sides(Svg::from(WALLS).shape("top"), "rim", open);
                face.into_iter().fold(top, |svg, face| svg.shape(Face::ALL[face as usize].1))
            }
            Self::Floor { material, darker, shadows, lamplit } => {
                let floor = Svg::from(FLOORS).shape(MATERIALS[usize::from(material)]);
                at_sides(floor.shape_if(darker, "darker").shape("joint"), "shadow", shadows)
                    .shape_if(lamplit, "lamp-pool")
            }
            Self::Furniture { material } => {
                let floor = MATERIALS[usize::from(material)];
                Svg::from(FLOORS)
                    .shape(floor)
                    .shape("joint")
                    .shape("standing-shadow")
                    .shape(&format!("on-{floor}"))
            }
            Self::Road { turns, side } => Svg::from(STREET).turned(turns).shape(match side {
                Roadside::Bushes | Roadside::Tree => "road",
                Roadside::Lamp => "road-lit",
                Roadside::Corner => "road-corner",
            }),
            Self::Verge { turns, side } => Svg::from(STREET).turned(turns).shape(match side {
                Roadside::Bushes => "verge-bushes",
                Roadside::Tree => "verge-tree",
                Roadside::Lamp => "verge-lamp",
                Roadside::Corner => "verge-corner",
            }),
        }
    }
}
