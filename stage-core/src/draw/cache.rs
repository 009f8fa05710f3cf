//! What the tree keeps from one frame to the next, and the calls that draw it.

use glam::Affine2;

use super::chunks::{Change, Chunks};
use super::clip::Convex;
use super::motion::Interpolator;
use super::restack::Restacker;
use super::stamp::Stamps;
use crate::tree::nodes::Nodes;
use crate::tree::transform::{BLOCK, Transform};
use crate::view::lens::{Lens, rewind};
use crate::{DrawList, Rect, RenderError, Renderer, Resources, Stage, StageError, ViewId};

#[derive(Debug, Default)]
pub(crate) struct DrawCache {
    /// Each row's world transform as last drawn: interpolated, and perhaps snapped to pixels.
    drawn: Vec<Transform>,
    /// How far back into the tick that was.
    back: f32,
    /// The number of compactions and the snapping that `drawn` was made for.
    made_for: Option<(u64, bool)>,
    stamps: Stamps,
    restacker: Restacker,
    chunks: Chunks,
    shown: Vec<(u32, Affine2)>,
    convex: Convex,
}

impl Stage {
    /// Everything that the tree shows, at rest, with no camera and nothing culled.
    pub fn draw_list(&mut self) -> DrawList<'_> {
        self.build_culled();
        self.prepare(0.0);
        self.draw
            .get_mut()
            .select(&self.nodes, None, |_| Some((Affine2::IDENTITY, None)))
    }

    /// What one view shows a share `alpha` of the way from the last tick to this one.
    ///
    /// An alpha of 1 is the tree at rest. Chunks outside the view are left out.
    pub fn view_draw_list(&mut self, view: ViewId, alpha: f32) -> Result<DrawList<'_>, StageError> {
        let index = self.views.resolve(view)?;
        Ok(self.list_for(index, alpha))
    }

    /// Draws every view in order, between the renderer's `begin_frame` and `end_frame`.
    pub fn render(
        &mut self,
        renderer: &mut dyn Renderer,
        resources: &Resources,
        alpha: f32,
    ) -> Result<(), RenderError> {
        (0..self.views.len())
            .try_for_each(|index| renderer.draw(&self.list_for(index, alpha), resources))
    }

    /// Draws this tree at rest through every view of `host`, where `host` draws its world at `alpha`.
    ///
    /// This is for what belongs over a world and not in it, such as debug drawing.
    #[doc(hidden)]
    pub fn render_over(
        &mut self,
        host: &mut Self,
        renderer: &mut dyn Renderer,
        resources: &Resources,
        alpha: f32,
    ) -> Result<(), RenderError> {
        let back = rewind(alpha);
        host.prepare(back);
        self.prepare(0.0);
        (0..host.views.len()).try_for_each(|index| {
            let lens = Lens::for_drawing(
                &host.views,
                index,
                back,
                &host.nodes,
                &host.draw.get_mut().drawn,
            );
            let viewport = host.views.at(index).view.rect;
            renderer.draw(
                &self
                    .draw
                    .get_mut()
                    .select(&self.nodes, viewport, |_| lens.world_sight()),
                resources,
            )
        })
    }

    fn list_for(&mut self, index: usize, alpha: f32) -> DrawList<'_> {
        let back = rewind(alpha);
        self.build_culled_if_views_changed();
        self.prepare(back);
        let cache = self.draw.get_mut();
        let lens = Lens::for_drawing(&self.views, index, back, &self.nodes, &cache.drawn);
        cache.select(&self.nodes, self.views.at(index).view.rect, |layer| {
            lens.sight(layer)
        })
    }

    fn prepare(&mut self, back: f32) {
        self.compose();
        let (cache, nodes) = (self.draw.get_mut(), &mut self.nodes);
        cache.catch_up(nodes, back, self.views.pixel_snap);
        (cache.restacker).update(nodes, self.tree_order.get_mut(), &mut cache.chunks);
    }
}

impl DrawCache {
    /// Call it at each compose, before the flags are cleared.
    pub(crate) fn note_compose(&mut self, nodes: &Nodes) {
        self.restacker.note_compose(nodes);
    }

    /// Brings `drawn` and the stamps up to date, and marks the chunks that are now behind.
    fn catch_up(&mut self, nodes: &mut Nodes, back: f32, snap: bool) {
        let (made_for, rows) = (Some((nodes.compactions, snap)), nodes.len());
        if std::mem::replace(&mut self.made_for, made_for) != made_for || self.stamps.is_worn() {
            nodes.dirty.pose_changed_since_draw.fill(rows);
            nodes.dirty.look_changed_since_draw.fill(rows);
            nodes.dirty.order_changed_since_draw.fill(rows);
            self.stamps.renumber();
            self.chunks.forget_rows();
        }
        self.interpolate(nodes, back, snap);
        self.stamps.of_row.resize(rows, Default::default());
        for rows in nodes.dirty.look_changed_since_draw.runs(rows) {
            // A few rows at a time, so that the second pass finds their looks in the cache.
            for start in rows.clone().step_by(BLOCK) {
                let block = start..rows.end.min(start + BLOCK);
                self.stamps.refresh(nodes, block.clone());
                self.chunks.note_meshes(nodes, block);
            }
            self.chunks.touch(rows, Change::Look);
        }
        nodes.dirty.look_changed_since_draw.clear();
    }

    fn interpolate(&mut self, nodes: &mut Nodes, back: f32, snap: bool) {
        let mut undrawn = std::mem::take(&mut nodes.dirty.pose_changed_since_draw);
        if std::mem::replace(&mut self.back, back) != back {
            undrawn.union_except(
                &nodes.dirty.pose_changed_this_tick,
                &nodes.dirty.snapped_this_tick,
            );
        }
        self.drawn.resize(nodes.len(), Transform::IDENTITY);
        let mut interpolator = Interpolator::new(back, snap);
        let (links, slots) = (&nodes.links, &nodes.slots);
        nodes.spans.drain(&mut undrawn, links, slots, |rows| {
            self.chunks.touch(rows.clone(), Change::Pose);
            interpolator.place(nodes, rows, &mut self.drawn);
        });
        nodes.dirty.pose_changed_since_draw = undrawn;
    }

    /// Lists the chunks in sight, and builds those that are behind.
    ///
    /// `sight` gives a layer's transform to the screen and the part of the world that it shows.
    fn select(
        &mut self,
        nodes: &Nodes,
        viewport: Option<Rect>,
        sight: impl Fn(i32) -> Option<(Affine2, Option<Rect>)>,
    ) -> DrawList<'_> {
        self.shown.clear();
        self.shown.reserve(self.chunks.sequence.len());
        let (mut layer, mut layer_sight) = (None, None);
        for &index in &self.chunks.sequence {
            let chunk = &mut self.chunks.pool[index as usize];
            if layer.replace(chunk.layer) != Some(chunk.layer) {
                layer_sight = sight(chunk.layer);
            }
            let Some((transform, visible)) = layer_sight else {
                continue;
            };
            let in_sight = |bounds: Rect| visible.is_none_or(|visible| visible.overlaps(bounds));
            if chunk.stale {
                if !chunk
                    .lone_mesh_bounds(nodes, &self.drawn)
                    .is_none_or(in_sight)
                {
                    continue;
                }
                chunk.build(nodes, &self.drawn, &self.stamps.of_row, &mut self.convex);
            }
            if chunk.items > 0 && in_sight(chunk.geometry.bounds()) {
                self.shown.push((index, transform));
            }
        }
        DrawList {
            chunks: &self.chunks.pool,
            shown: &self.shown,
            viewport,
        }
    }
}
