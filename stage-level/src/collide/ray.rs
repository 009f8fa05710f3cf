use stage_core::glam::{IVec2, Vec2};

use super::front::{Front, next_crossing};
use crate::Terrain;

/// Where a ray met a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point, on the edge of the cell.
    pub point: Vec2,
    /// The unit vector out of that edge. Zero if the ray began inside a wall.
    pub normal: Vec2,
    /// The cell of the tile.
    pub cell: IVec2,
    /// How far the point is from the start of the ray.
    pub distance: f32,
}

impl Terrain<'_> {
    /// The first tile within `reach` of `from` along `direction`, which can have any length.
    ///
    /// `reach` can be infinite. A ray that starts on a surface meets it only if it points into it,
    /// and none slips between tiles that touch at a corner. With no direction, or a value that is
    /// not a number, there is no hit.
    pub fn ray(&self, from: Vec2, direction: Vec2, reach: f32) -> Option<RayHit> {
        let [start, direction] = [from, direction].map(|vector| vector.to_array().map(f64::from));
        let length = (direction[0] * direction[0] + direction[1] * direction[1]).sqrt();
        if !(self.is_usable()
            && from.is_finite()
            && length.is_finite()
            && length > 0.0
            && reach >= 0.0)
        {
            return None;
        }
        let speed = direction.map(|part| part / length);
        let line = |axis: usize, time: f64| {
            self.line(axis, start[axis] + speed[axis] * time, speed[axis] >= 0.0)
        };
        let first = [line(0, 0.0), line(1, 0.0)];
        if let Some((cell, normal)) = self.at_start(start, speed, first) {
            return Some(RayHit {
                point: from,
                normal,
                cell,
                distance: 0.0,
            });
        }

        let mut fronts =
            [0, 1].map(|axis| Front::new(self, axis, start[axis], speed[axis], first[axis]));
        loop {
            let next = next_crossing(self, &fronts, reach.into())?;
            let (axis, other) = (next.axis, 1 - next.axis);
            let across = fronts[other].settle(line(other, next.time));
            if let Some(cell) = self.barrier(axis, next.line, [across; 2], next.forwards) {
                let mut point = Vec2::splat(next.edge as f32);
                point[other] = (start[other] + speed[other] * next.time) as f32;
                return Some(RayHit {
                    point,
                    normal: facing(axis, next.forwards),
                    cell,
                    distance: next.time as f32,
                });
            }
            fronts[axis].enter(self, next.line);
        }
    }

    /// The cell and the normal of what a ray meets before it has moved.
    fn at_start(&self, start: [f64; 2], speed: [f64; 2], first: [i64; 2]) -> Option<(IVec2, Vec2)> {
        let surface = [1, 0].into_iter().find_map(|axis| {
            let (forwards, across) = (speed[axis] > 0.0, [first[1 - axis]; 2]);
            let behind = self.line(axis, start[axis], !forwards);
            let entering = speed[axis] != 0.0 && behind != first[axis];
            let cell = self
                .barrier(axis, first[axis], across, forwards)
                .filter(|_| entering)?;
            let buried = self.barrier(axis, behind, across, false).is_some();
            (!buried).then(|| (cell, facing(axis, forwards)))
        });
        surface.or_else(|| {
            Some((
                self.obstacle(first.map(|line| [line; 2]), false)?,
                Vec2::ZERO,
            ))
        })
    }
}

fn facing(axis: usize, forwards: bool) -> Vec2 {
    let mut normal = Vec2::ZERO;
    normal[axis] = if forwards { -1.0 } else { 1.0 };
    normal
}
