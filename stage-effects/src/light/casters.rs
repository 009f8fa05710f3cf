//! The occluders and grids of a tree as they stand in the world, and how they cut one light.

use std::ops::Range;

use stage_core::glam::{Affine2, IVec2, Mat2, Vec2, Vec4, Vec4Swizzles};
use stage_core::{NodeId, Rect, Stage};

use super::beam::{Beam, at_least_zero};
use super::fan::{Fan, Slice};
use super::grid::{Cell, Face, Sight};
use crate::{Occluder, OccluderGrid, OutlineSource};

/// A long outline is cut into runs of so many segments, which lights cull one by one.
const RUN: usize = 16;

/// A light keeps this share of a cell away from the lines of a grid, so that it is on one side of each.
const CLEARANCE: f32 = 1.0 / 512.0;

#[derive(Default)]
pub(super) struct Casters {
    grids: Vec<PlacedGrid>,
    runs: Vec<Run>,
    /// In the world. Those of a lit polygon are clockwise.
    points: Vec<Vec2>,
}

struct PlacedGrid {
    node: NodeId,
    /// From cells.
    to_world: Affine2,
    to_cells: Mat2,
    lit_depth: f32,
}

struct Run {
    bounds: Rect,
    points: Range<usize>,
    /// Only its far side stops light.
    is_lit: bool,
}

/// What the casters leave of one light.
#[derive(Default)]
pub(super) struct Visibility {
    /// Where the light stands, once it is clear of the lines of each grid. The rest is measured from there.
    pub(super) origin: Vec2,
    pub(super) fan: Fan,
    /// The corners that may cast a penumbra. They are listed only for a soft light.
    pub(super) corners: Vec<Vec2>,
    /// Those of the faces come first.
    segments: Vec<[Vec2; 2]>,
    faces: Vec<Face>,
    /// For each face, the index of its grid.
    owners: Vec<usize>,
}

impl Casters {
    pub(super) fn gather_grids(
        &mut self,
        stage: &Stage,
        to_world: &impl Fn(NodeId) -> Option<Affine2>,
    ) {
        let place = |(node, grid): (NodeId, &OccluderGrid)| {
            let shown = match grid.casts_when_hidden {
                true => stage.parent(node).ok()?,
                false => Some(node),
            };
            let to_world = to_world(node)? * Affine2::from_scale(grid.cell_size);
            let to_cells = to_world.matrix2.try_inverse().filter(Mat2::is_finite)?;
            let is_shown = shown.is_none_or(|node| stage.world_visible(node) == Ok(true));
            (is_shown && to_world.is_finite()).then_some(PlacedGrid {
                node,
                to_world,
                to_cells,
                lit_depth: at_least_zero(grid.lit_depth).min(1.0),
            })
        };
        self.grids.clear();
        self.grids.extend(stage.data_iter().filter_map(place));
    }

    /// How far beyond its own bounds a light can reach, into a wall.
    pub(super) fn deepest_face(&self) -> f32 {
        let depth = |grid: &PlacedGrid| grid.to_world.matrix2.abs() * Vec2::splat(grid.lit_depth);
        (self.grids.iter().map(depth).fold(Vec2::ZERO, Vec2::max)).max_element()
    }

    /// Takes the occluders that may touch `area`.
    pub(super) fn gather_outlines(
        &mut self,
        stage: &Stage,
        area: Rect,
        to_world: &impl Fn(NodeId) -> Option<Affine2>,
    ) {
        self.runs.clear();
        self.points.clear();
        if area.is_empty() {
            return;
        }
        for (node, occluder) in stage.data_iter::<Occluder>() {
            let (Some(to_world), Ok(flip)) = (to_world(node), stage.content_flip(node)) else {
                continue;
            };
            let to_world = to_world * flip;
            let center = to_world.transform_point2(occluder.bounds.center());
            let half = to_world.matrix2.abs() * (occluder.bounds.size() / 2.0);
            let bounds = Rect {
                min: center - half,
                max: center + half,
            };
            if touch(bounds, area) && stage.world_visible(node) == Ok(true) {
                self.add_outline(occluder, to_world);
            }
        }
        for (node, source) in stage.data_iter::<OutlineSource>() {
            let to_world = to_world(node).filter(|it| it.matrix2.determinant().is_normal());
            if let Some(to_world) = to_world.filter(|_| source.is_shown(stage, node)) {
                let area = area.transformed(to_world.inverse());
                (source.lines)(stage, node, area, &mut |ends| self.add_line(ends, to_world));
            }
        }
    }

    fn add_line(&mut self, ends: [Vec2; 2], to_world: Affine2) {
        let (first, mut ends) = (
            self.points.len(),
            ends.map(|end| to_world.transform_point2(end)),
        );
        if to_world.matrix2.determinant() < 0.0 {
            ends.reverse();
        }
        self.points.extend(ends);
        self.runs.push(Run {
            bounds: Rect::around(ends),
            points: first..first + 2,
            is_lit: true,
        });
    }

    fn add_outline(&mut self, occluder: &Occluder, to_world: Affine2) {
        let (first, own) = (self.points.len(), occluder.points());
        let closing = own.first().filter(|_| occluder.is_closed());
        let points = own.iter().chain(closing);
        (self.points).extend(points.map(|&point| to_world.transform_point2(point)));
        if occluder.is_clockwise != (to_world.matrix2.determinant() > 0.0) {
            self.points[first..].reverse();
        }
        let end = self.points.len();
        for start in (first..end.saturating_sub(1)).step_by(RUN) {
            let points = start..end.min(start + RUN + 1);
            self.runs.push(Run {
                bounds: Rect::around(self.points[points.clone()].iter().copied()),
                points,
                is_lit: occluder.is_lit(),
            });
        }
    }

    /// Works out what a beam reaches. Returns false if that is nothing, as it is inside a wall.
    pub(super) fn cut(&self, stage: &Stage, beam: &Beam, out: &mut Visibility) -> bool {
        out.origin = beam.origin;
        out.fan.reset(beam.extent);
        out.corners.clear();
        out.segments.clear();
        out.faces.clear();
        out.owners.clear();
        if !beam.has_shadows {
            return true;
        }
        for (index, placed) in self.grids.iter().enumerate() {
            let grid = stage.data(placed.node);
            if grid.is_some_and(|grid| !placed.add_faces(grid, beam, out)) {
                return false;
            }
            out.owners.resize(out.faces.len(), index);
        }
        let bounds = beam.bounds();
        for run in self.runs.iter().filter(|run| touch(run.bounds, bounds)) {
            let pairs = self.points[run.points.clone()].windows(2);
            let segments = pairs.map(|pair| [pair[0] - out.origin, pair[1] - out.origin]);
            (out.segments).extend(segments.filter(|[a, b]| !run.is_lit || a.perp_dot(*b) > 0.0));
        }
        out.fan.block(&out.segments);
        if beam.softness > 0.0 {
            for (index, ends) in out.segments.iter().enumerate() {
                let corners = out.faces.get(index).map_or([true; 2], |face| face.corners);
                (out.corners).extend((0..2).filter(|&end| corners[end]).map(|end| ends[end]));
            }
        }
        true
    }

    /// Where the light of a slice has faded out, if the slice ends on a wall that light enters.
    #[inline]
    pub(super) fn depths(&self, visibility: &Visibility, slice: &Slice) -> Option<[Vec2; 2]> {
        let Face { ends, corners } = visibility.faces.get(slice.segment as usize)?;
        let grid = &self.grids[visibility.owners[slice.segment as usize]];
        // It stays behind the face, and passes an end only where the next cell is solid too.
        let along = Vec4::from((ends[0], ends[0])).cmpne(Vec4::from((ends[1], ends[1])));
        let slack =
            |end: usize| Vec4::select(along, Vec4::splat(f32::from(!corners[end])), Vec4::ONE);
        let min = Vec4::from((ends[0], ends[0])) - slack(0);
        let max = Vec4::from((ends[1], ends[1])) + slack(1);
        // Straight on, so that slices do not overlap, until it is that deep along either axis.
        let hits = times(grid.to_cells, Vec4::from((slice.ends[0], slice.ends[1])));
        let deep = hits + hits * grid.lit_depth / hits.abs().max(hits.abs().yxwz());
        let deep = times(grid.to_world.matrix2, deep.max(min).min(max));
        (grid.lit_depth > 0.0).then_some([deep.xy(), deep.zw()])
    }
}

impl PlacedGrid {
    /// Returns false if the light is inside a solid cell.
    fn add_faces(&self, grid: &OccluderGrid, beam: &Beam, out: &mut Visibility) -> bool {
        let wanted = self.to_cells * (out.origin - self.to_world.translation);
        if !wanted.abs().cmplt(Vec2::splat(u32::MAX as f32)).all() {
            return true;
        }
        // A light on the face of a wall belongs to the open side.
        let sides = [[0, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]].map(IVec2::from);
        let mut cells = (sides.iter()).map(|side| cell_of(wanted + side.as_vec2() * CLEARANCE));
        let Some(eye) = cells.find(|&cell| !grid.is_solid(cell)) else {
            return false;
        };
        let exact = wanted - Vec2::from(eye.map(|line| line as f32));
        let within = exact.clamp(Vec2::splat(CLEARANCE), Vec2::splat(1.0 - CLEARANCE));
        let to_world = self.to_world.matrix2;
        out.origin += to_world * (within - exact);

        let sight = Sight {
            eye,
            within: within.into(),
            radius: beam.radius_after(self.to_cells).min(u32::MAX as f32),
        };
        let first = out.faces.len();
        grid.faces(sight, &mut out.faces);
        let ends = out.faces[first..].iter().map(|face| face.ends);
        (out.segments).extend(ends.map(|[a, b]| [to_world * a, to_world * b]));
        true
    }
}

/// A matrix times two points at once.
#[inline]
fn times(matrix: Mat2, points: Vec4) -> Vec4 {
    let axes = Vec4::from_array(matrix.to_cols_array());
    axes.xyxy() * points.xxzz() + axes.zwzw() * points.yyww()
}

fn cell_of(point: Vec2) -> Cell {
    point.to_array().map(|place| place.floor() as i64)
}

/// Unlike `Rect::overlaps`, it counts the bounds of a level line, which have no area.
#[inline]
fn touch(a: Rect, b: Rect) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}
