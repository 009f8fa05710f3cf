use stage_core::Rect;
use stage_core::glam::{BVec2, IVec2, Vec2};

use super::front::{Front, next_crossing};
use super::terrain::Lines;
use crate::Terrain;

/// How a box moved, and what it touches now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where it ended.
    pub rect: Rect,
    /// How far it went.
    pub moved: Vec2,
    /// The axes on which a tile stopped it. Set the velocity to zero on these.
    pub blocked: BVec2,
    /// A cell that it stands on. A one-way tile does not count while the box rises.
    pub floor: Option<IVec2>,
    /// A cell that its top touches.
    pub ceiling: Option<IVec2>,
    /// A cell that its left side touches.
    pub left: Option<IVec2>,
    /// A cell that its right side touches.
    pub right: Option<IVec2>,
    /// It began inside a wall, and was pushed out before it moved.
    pub pushed_out: bool,
    /// It began too deep in a wall to be pushed out, and did not move.
    pub stuck: bool,
}

/// A box on one axis.
#[derive(Clone, Copy)]
struct Extent {
    axis: usize,
    /// Its lower and its upper end.
    ends: [f64; 2],
    /// An overlap or a gap this small is the rounding of an `f32`, and counts as touching.
    skin: f64,
}

impl Extent {
    fn new(terrain: &Terrain<'_>, rect: Rect, axis: usize) -> Self {
        let (min, max) = (f64::from(rect.min[axis]), f64::from(rect.max[axis]));
        let side = terrain.side(axis);
        let rounding = min.abs().max(max.abs()) * 2.0 * f64::from(f32::EPSILON);
        let skin = (rounding + side / 65_536.0).min(side / 8.0);
        // A box with no thickness would slip along the seam between two tiles.
        let padding = (2.0 * skin - (max - min) / 2.0).max(0.0);
        Self {
            axis,
            ends: [min - padding, max + padding],
            skin,
        }
    }

    fn shifted(self, by: f64) -> Self {
        Self {
            ends: self.ends.map(|end| end + by),
            ..self
        }
    }

    /// The columns or rows that it covers.
    fn lines(self, terrain: &Terrain<'_>) -> Lines {
        self.lines_within(terrain, self.skin)
    }

    fn lines_within(self, terrain: &Terrain<'_>, inset: f64) -> Lines {
        [
            terrain.line(self.axis, self.ends[0] + inset, true),
            terrain.line(self.axis, self.ends[1] - inset, false),
        ]
    }
}

impl Terrain<'_> {
    /// Moves a box in a straight line. Where a tile stops it on one axis, it goes on along the other.
    ///
    /// It never passes through a tile, however far it goes. A box that begins inside a wall is
    /// first pushed out the shortest way, by a cell at most on each axis. A part of `delta` that is
    /// not finite counts as zero, and a box that is not finite, or is inside out, stays as it is.
    pub fn slide(&self, rect: Rect, delta: Vec2) -> Slide {
        let delta = Vec2::select(delta.is_finite_mask(), delta, Vec2::ZERO);
        let unmoved = Slide {
            rect,
            ..Slide::default()
        };
        if !(rect.min.is_finite() && rect.max.is_finite() && rect.min.cmple(rect.max).all()) {
            return unmoved;
        }
        if !self.is_usable() {
            return displaced(unmoved, delta.to_array().map(f64::from));
        }
        let start = self.extents(rect);
        let Some(push) = self.way_out(start) else {
            return Slide {
                stuck: true,
                ..unmoved
            };
        };
        let freed = [0, 1].map(|axis| start[axis].shifted(push[axis]));
        let (travel, blocked) = self.sweep(freed, delta.to_array().map(f64::from));
        let slide = displaced(unmoved, [0, 1].map(|axis| push[axis] + travel[axis]));
        let end = self.extents(slide.rect);
        Slide {
            blocked: blocked.into(),
            floor: self.touching(end, 1, true, delta.y >= 0.0),
            ceiling: self.touching(end, 1, false, false),
            left: self.touching(end, 0, false, false),
            right: self.touching(end, 0, true, false),
            pushed_out: push != [0.0; 2],
            ..slide
        }
    }

    /// A solid cell that `rect` reaches into. Touching one does not count.
    pub fn overlap(&self, rect: Rect) -> Option<IVec2> {
        let usable = self.is_usable() && rect.min.cmple(rect.max).all();
        usable.then(|| self.inside(self.extents(rect)))?
    }

    fn extents(&self, rect: Rect) -> [Extent; 2] {
        [0, 1].map(|axis| Extent::new(self, rect, axis))
    }

    fn inside(&self, extents: [Extent; 2]) -> Option<IVec2> {
        self.obstacle(extents.map(|extent| extent.lines(self)), false)
    }

    /// The shortest push, if any is needed, that frees a box by clearing one line on each axis.
    fn way_out(&self, extents: [Extent; 2]) -> Option<[f64; 2]> {
        if self.inside(extents).is_none() {
            return Some([0.0; 2]);
        }
        let [xs, ys] = extents.map(|extent| {
            let [first, last] = extent.lines(self);
            let back = self.edge(extent.axis, last) - extent.ends[1];
            [
                back,
                0.0,
                self.edge(extent.axis, first + 1) - extent.ends[0],
            ]
        });
        let length = |[x, y]: &[f64; 2]| x * x + y * y;
        let pushes = ys.into_iter().flat_map(|y| xs.map(|x| [x, y]));
        pushes
            .filter(|&[x, y]| {
                self.inside([extents[0].shifted(x), extents[1].shifted(y)])
                    .is_none()
            })
            .min_by(|a, b| length(a).total_cmp(&length(b)))
    }

    /// How far a box gets on each axis, and whether it was stopped there.
    fn sweep(&self, mut extents: [Extent; 2], mut speed: [f64; 2]) -> ([f64; 2], [bool; 2]) {
        let leading = speed.map(|speed| usize::from(speed > 0.0));
        let front = |extent: Extent, speed: f64| {
            let end = leading[extent.axis];
            Front::new(
                self,
                extent.axis,
                extent.ends[end],
                speed,
                extent.lines(self)[end],
            )
        };
        let mut fronts = [front(extents[0], speed[0]), front(extents[1], speed[1])];
        let (mut travel, mut blocked) = (speed, [false; 2]);
        while let Some(next) = next_crossing(self, &fronts, 1.0) {
            let (axis, other) = (next.axis, 1 - next.axis);
            let mut across = extents[other].shifted(speed[other] * next.time).lines(self);
            let lead = fronts[other].settle(across[leading[other]]);
            across[leading[other]] = lead;
            let across = [across[0].min(lead), across[1].max(lead)];
            if self
                .barrier(axis, next.line, across, next.forwards)
                .is_none()
            {
                fronts[axis].enter(self, next.line);
                continue;
            }
            let gap = next.edge - extents[axis].ends[leading[axis]];
            // Closing a gap that is only rounding would make a box at rest tremble.
            travel[axis] = if gap.abs() <= extents[axis].skin / 2.0 {
                0.0
            } else {
                gap
            };
            (speed[axis], blocked[axis]) = (0.0, true);
            extents[axis] = extents[axis].shifted(gap);
            fronts[axis] = front(extents[axis], 0.0);
        }
        (travel, blocked)
    }

    fn touching(
        &self,
        extents: [Extent; 2],
        axis: usize,
        upper: bool,
        landing: bool,
    ) -> Option<IVec2> {
        let (extent, end) = (extents[axis], usize::from(upper));
        let beyond = extent.lines_within(self, -extent.skin)[end];
        if beyond == extent.lines(self)[end] {
            return None;
        }
        self.barrier(axis, beyond, extents[1 - axis].lines(self), landing)
    }
}

fn displaced(slide: Slide, by: [f64; 2]) -> Slide {
    let shift = |point: Vec2| {
        let moved = [0, 1].map(|axis| (f64::from(point[axis]) + by[axis]) as f32);
        Vec2::from(moved).clamp(Vec2::MIN, Vec2::MAX)
    };
    Slide {
        rect: Rect {
            min: shift(slide.rect.min),
            max: shift(slide.rect.max),
        },
        moved: shift(Vec2::ZERO),
        ..slide
    }
}
