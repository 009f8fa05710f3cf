//! Edges as a polyline that nothing catches on.
//!
//! Rapier bends a contact's normal into the range that an edge's corners allow. An edge that is
//! joined to nothing allows only its own normal, which is right at a seam and in a hollow corner.
//! So only the two edges of a corner that sticks out are joined.

use std::collections::BTreeMap;

use rapier2d::parry::shape::{Polyline, PolylineFlags};
use rapier2d::prelude::{Pose, SharedShape};
use stage_core::Rect;
use stage_core::glam::Vec2;

use crate::convert::to_vector;
use crate::shape::Placed;

/// It runs clockwise round what is solid.
pub(crate) type Edge = [Vec2; 2];

pub(crate) struct Outline {
    pub(crate) points: Vec<Vec2>,
    pub(crate) segments: Vec<[u32; 2]>,
}

impl Outline {
    /// `None` if it has no segments.
    pub(crate) fn into_shape(self) -> Option<Placed> {
        self.segments.first()?;
        let center = Rect::around(self.points.iter().copied()).center();
        let points = self
            .points
            .iter()
            .map(|point| to_vector(point - center))
            .collect();
        let line = Polyline::with_flags(points, Some(self.segments), PolylineFlags::ORIENTED);
        Some((
            Pose::from_translation(to_vector(center)),
            SharedShape::new(line),
        ))
    }
}

/// Adding zero makes -0 into 0.
fn key(point: Vec2) -> [u32; 2] {
    (point + 0.0).to_array().map(f32::to_bits)
}

fn sticks_out(first: &Edge, second: &Edge) -> bool {
    (first[1] - first[0]).perp_dot(second[1] - second[0]) > 0.0
}

/// The edges of both sides of some lines. A free end is cut square, `tip` to each side, so that it has
/// corners to be hit by.
pub(crate) fn both_sides(lines: &[Edge], tip: f32) -> Vec<Edge> {
    let mut uses = BTreeMap::<_, u32>::new();
    lines
        .as_flattened()
        .iter()
        .for_each(|&end| *uses.entry(key(end)).or_default() += 1);
    let mut edges = Vec::new();
    for [from, to] in lines
        .iter()
        .flat_map(|&[from, to]| [[from, to], [to, from]])
    {
        let outward = -(to - from).normalize_or_zero().perp() * tip;
        let is_free = |end| uses.get(&key(end)) == Some(&1);
        edges.push([from, to].map(|end| if is_free(end) { end + outward } else { end }));
        edges.extend(is_free(to).then_some([to + outward, to - outward]));
    }
    edges
}

/// Where a platform goes on from the top of a wall, the wall is cut short by `cut`. What slides along
/// lies a little below the surface, and would catch on it.
pub(crate) fn lower_walls(walls: &mut [Edge], platforms: &[Edge], cut: f32) {
    for platform in platforms {
        let along = (platform[1] - platform[0]).normalize_or_zero();
        for wall in walls.iter_mut() {
            let end = match *wall {
                [_, to] if to == platform[1] && sticks_out(wall, platform) => 1,
                [from, _] if from == platform[0] && sticks_out(platform, wall) => 0,
                _ => continue,
            };
            let (direction, length) = (wall[1] - wall[0]).normalize_and_length();
            if direction.dot(along) < 0.5 {
                wall[end] = wall[end].move_towards(wall[1 - end], cut.min(length / 4.0));
            }
        }
    }
}

/// Joins the corners of `own`. Where a corner that sticks out has its other
/// edge in `foreign`, a stub of that edge is added.
pub(crate) fn join(own: &[Edge], foreign: &[Edge], stub: f32) -> Outline {
    let mut starts = BTreeMap::<_, Vec<usize>>::new();
    for (index, edge) in own.iter().enumerate() {
        starts.entry(key(edge[0])).or_default().push(index);
    }

    let mut points: Vec<Vec2> = own.iter().map(|edge| edge[0]).collect();
    let mut add = |point| {
        points.push(point);
        points.len() as u32 - 1
    };
    let (mut segments, mut is_joined) = (Vec::new(), vec![false; own.len()]);
    for (index, edge) in own.iter().enumerate() {
        let mut next = starts.get(&key(edge[1])).into_iter().flatten().copied();
        if let Some(next) = next.find(|&next| !is_joined[next] && sticks_out(edge, &own[next])) {
            is_joined[next] = true;
            segments.push([index as u32, next as u32]);
            continue;
        }
        let end = add(edge[1]);
        segments.push([index as u32, end]);
        let mut next = foreign.iter().filter(|next| next[0] == edge[1]);
        if let Some(next) = next.find(|next| sticks_out(edge, next)) {
            segments.push([end, add(next[0].move_towards(next[1], stub))]);
        }
    }
    for (index, edge) in own
        .iter()
        .enumerate()
        .filter(|&(index, _)| !is_joined[index])
    {
        let mut last = foreign.iter().filter(|last| last[1] == edge[0]);
        if let Some(last) = last.find(|last| sticks_out(last, edge)) {
            segments.push([add(last[1].move_towards(last[0], stub)), index as u32]);
        }
    }
    // Far from the origin, a stub can round to nothing.
    segments.retain(|&[from, to]| points[from as usize] != points[to as usize]);
    Outline { points, segments }
}
