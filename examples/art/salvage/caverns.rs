//! The plans of the caverns, measured in cells.

use stage::glam::{IVec2, ivec2};

use super::noise::hills;
use super::theme::{THEMES, Theme};
use crate::shapes::{Shape, oval, rod, union, without};

pub(super) const FLOOR: IVec2 = IVec2::Y;
pub(super) const ROOF: IVec2 = IVec2::NEG_Y;

pub(super) struct Plan {
    pub(super) name: &'static str,
    pub(super) theme: &'static Theme,
    pub(super) size: IVec2,
    pub(super) gravity: f32,
    /// The seconds between a turret's shots.
    pub(super) reload: f32,
    hollow: Shape,
    /// The open cell over the middle of the pad.
    pub(super) dock: IVec2,
    /// Cargo and turrets go on the flat rock nearest to these places.
    pub(super) cargo: &'static [(i32, i32)],
    pub(super) turrets: &'static [(i32, i32, IVec2)],
    pub(super) rocks: &'static [(i32, i32)],
}

impl Plan {
    pub(super) fn is_solid(&self, cell: IVec2) -> bool {
        let from_dock = cell - self.dock;
        if from_dock.x.abs() <= 3 && (-3..=5).contains(&from_dock.y) {
            return from_dock.y > 0;
        }
        let rough = hills(cell.as_vec2() / 3.0, self.size, self.size.x as u64) - 0.5;
        let inside = cell.min(self.size - 1 - cell).min_element() >= 2;
        !inside || (self.hollow)(cell.as_vec2()) + rough * 1.7 > 0.4
    }

    /// The open cell nearest to `near` with three cells of flat rock on the given side.
    pub(super) fn ledge(&self, near: IVec2, side: IVec2) -> IVec2 {
        let cells = (0..121).map(|index| near + ivec2(index % 11, index / 11) - 5);
        let flat = |cell: &IVec2| {
            let mut row = (-1..=1).map(|step| cell + side.perp() * step);
            row.all(|cell| !self.is_solid(cell) && self.is_solid(cell + side))
        };
        cells
            .filter(flat)
            .min_by_key(|cell| cell.distance_squared(near))
            .unwrap_or(near)
    }
}

fn tunnel(radius: f32, bends: &[(u8, u8)]) -> Shape {
    let at = |(x, y): (u8, u8)| (f32::from(x), f32::from(y));
    union(
        bends
            .windows(2)
            .map(|ends| rod(at(ends[0]), at(ends[1]), radius))
            .collect::<Vec<_>>(),
    )
}

pub(super) fn plans() -> [Plan; 4] {
    [title(), moss(), glass(), ember()]
}

/// What lies behind the menus.
fn title() -> Plan {
    Plan {
        name: "title",
        theme: &THEMES[0],
        size: ivec2(34, 19),
        gravity: 0.0,
        reload: 0.0,
        hollow: union([
            oval(17.0, 8.6, 13.6, 6.8),
            oval(27.0, 9.0, 4.2, 4.1),
            oval(7.0, 9.0, 4.2, 4.1),
        ]),
        dock: ivec2(7, 12),
        cargo: &[(27, 13)],
        turrets: &[],
        rocks: &[],
    }
}

fn moss() -> Plan {
    let hollow = union([
        oval(12.0, 11.0, 8.5, 6.5),
        tunnel(3.4, &[(17, 11), (27, 9), (36, 12)]),
        oval(45.0, 12.5, 11.0, 7.0),
        tunnel(3.4, &[(52, 15), (58, 20), (57, 27)]),
        oval(54.0, 29.0, 9.5, 5.0),
        tunnel(3.3, &[(48, 29), (39, 27), (30, 30)]),
        oval(25.0, 29.0, 8.5, 5.0),
        tunnel(3.2, &[(23, 27), (23, 20), (19, 14)]),
    ]);
    Plan {
        name: "moss",
        theme: &THEMES[0],
        size: ivec2(68, 38),
        gravity: 26.0,
        reload: 2.4,
        hollow: without(hollow, oval(45.0, 13.5, 4.2, 2.2)),
        dock: ivec2(11, 16),
        cargo: &[(45, 11), (55, 33), (24, 33)],
        turrets: &[(50, 6, ROOF), (39, 30, FLOOR)],
        rocks: &[(37, 11), (57, 25), (49, 29), (28, 28)],
    }
}

fn glass() -> Plan {
    let hollow = union([
        oval(40.0, 8.5, 8.5, 6.0),
        tunnel(2.9, &[(46, 8), (55, 7), (62, 11)]),
        oval(67.0, 15.0, 8.5, 6.0),
        tunnel(2.8, &[(69, 19), (71, 27), (66, 34)]),
        oval(62.0, 38.0, 10.0, 5.5),
        tunnel(2.8, &[(55, 39), (47, 42), (42, 38)]),
        oval(38.0, 32.0, 10.5, 9.0),
        tunnel(2.8, &[(30, 35), (22, 39), (15, 36)]),
        oval(12.0, 32.0, 7.5, 6.0),
        tunnel(2.8, &[(11, 28), (14, 20), (20, 15)]),
        oval(20.0, 13.0, 7.5, 5.0),
        tunnel(2.8, &[(24, 11), (29, 7), (35, 7)]),
    ]);
    Plan {
        name: "glass",
        theme: &THEMES[1],
        size: ivec2(80, 48),
        gravity: 32.0,
        reload: 2.0,
        hollow: without(
            hollow,
            union([oval(38.0, 32.0, 4.8, 2.7), oval(66.0, 15.5, 3.4, 1.9)]),
        ),
        dock: ivec2(40, 14),
        cargo: &[(66, 13), (63, 43), (38, 29), (10, 37)],
        turrets: &[
            (70, 10, ROOF),
            (57, 42, FLOOR),
            (38, 23, ROOF),
            (22, 41, FLOOR),
            (19, 17, FLOOR),
        ],
        rocks: &[
            (61, 12),
            (70, 26),
            (61, 37),
            (45, 31),
            (31, 30),
            (12, 31),
            (20, 12),
        ],
    }
}

fn ember() -> Plan {
    let hollow = union([
        oval(11.0, 9.0, 7.5, 5.6),
        tunnel(2.6, &[(16, 8), (24, 6), (30, 11), (37, 9)]),
        oval(44.0, 11.0, 9.0, 6.0),
        tunnel(2.5, &[(51, 10), (58, 6), (66, 9)]),
        oval(73.0, 13.0, 8.5, 6.0),
        tunnel(2.5, &[(76, 17), (80, 25), (74, 30), (77, 37)]),
        oval(73.0, 42.0, 9.5, 5.5),
        tunnel(2.5, &[(66, 43), (59, 46), (53, 41)]),
        oval(44.0, 36.0, 12.0, 9.0),
        tunnel(2.4, &[(47, 15), (50, 22), (46, 29)]),
        tunnel(2.5, &[(34, 39), (27, 44), (20, 42)]),
        oval(14.0, 40.0, 8.5, 6.0),
        tunnel(2.5, &[(12, 36), (10, 29), (18, 24), (20, 16), (17, 10)]),
    ]);
    let islands = union([
        oval(44.0, 11.5, 3.6, 1.9),
        oval(40.0, 35.0, 3.8, 2.3),
        oval(49.5, 38.0, 2.6, 2.0),
    ]);
    Plan {
        name: "ember",
        theme: &THEMES[2],
        size: ivec2(88, 52),
        gravity: 38.0,
        reload: 1.7,
        hollow: without(hollow, islands),
        dock: ivec2(9, 13),
        cargo: &[(44, 9), (71, 18), (75, 47), (40, 32), (13, 45)],
        turrets: &[
            (41, 16, FLOOR),
            (74, 7, ROOF),
            (70, 37, ROOF),
            (59, 48, FLOOR),
            (44, 44, FLOOR),
            (40, 28, ROOF),
            (18, 45, FLOOR),
            (14, 24, ROOF),
        ],
        rocks: &[
            (38, 9),
            (50, 11),
            (72, 12),
            (78, 26),
            (74, 41),
            (50, 32),
            (36, 39),
            (45, 40),
            (13, 39),
            (19, 20),
        ],
    }
}
