//! What the tree keeps from one frame to the next, and the calls that draw it.

use glam::{Affine2, Vec2};

use super::chunk::{BuildMemory, Source, push_clip};
use super::chunks::{Change, Chunks};
use super::effect_items::Channel;
use super::motion::Interpolator;
use super::restack::Restacker;
use super::stamp::Stamps;
use crate::composite::memory::CompositeMemory;
use crate::tree::current::Current;
use crate::tree::links::NO_ROW;
use crate::tree::nodes::Nodes;
use crate::tree::transform::{BLOCK, Transform};
use crate::view::lens::{Lens, rewind};
use crate::{
    DrawList, Rect, RenderError, RenderPurpose, Renderer, Resources, Stage, StageError, ViewId,
};

#[derive(Debug, Default)]
pub(crate) struct DrawCache {
    /// Each row's world transform as last drawn: interpolated, and perhaps snapped to pixels.
    pub(crate) drawn: Vec<Transform>,
    /// How far back into the tick that was.
    back: f32,
    /// The tree's time there.
    pub(crate) time: f64,
    /// The number of compactions and the snapping that `drawn` was made for.
    made_for: Option<(u64, bool)>,
    stamps: Stamps,
    restacker: Restacker,
    pub(crate) chunks: Chunks,
    pub(crate) shown: Vec<(u32, Affine2)>,
    build_memory: BuildMemory,
    pub(crate) composite: CompositeMemory,
    /// The clip of the group whose picture is being drawn. It is kept for its memory.
    pub(crate) group_clip: Vec<Vec2>,
}

impl Stage {
    /// Everything that the tree shows, at rest, with no camera and nothing culled.
    ///
    /// One list cannot hold passes. So it has the members of groups without the groups' alpha, masks
    /// or materials, and no post effects. [`render`](Self::render) draws all of those.
    pub fn draw_list(&mut self) -> DrawList<'_> {
        self.build_culled();
        self.prepare(0.0);
        self.draw
            .get_mut()
            .select(&self.nodes, None, |_| Some((Affine2::IDENTITY, None)))
    }

    /// What one view shows a share `alpha` of the way from the last tick to this one.
    ///
    /// An alpha of 1 is the tree at rest. Chunks outside the view are left out, and so are passes, as in
    /// [`draw_list`](Self::draw_list).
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
        self.render_views(renderer, resources, alpha, RenderPurpose::Frame)?;
        self.render_screen_effects(renderer, resources, alpha)
    }

    /// The first half of [`render`](Self::render): all but the effects on the whole screen.
    #[doc(hidden)]
    pub fn render_views(
        &mut self,
        renderer: &mut dyn Renderer,
        resources: &Resources,
        alpha: f32,
        purpose: RenderPurpose,
    ) -> Result<(), RenderError> {
        if let Some(compositor) = self.compositor() {
            self.build_culled_if_views_changed();
            self.prepare(rewind(alpha));
            return (compositor.views)(self, renderer, resources, alpha, purpose);
        }
        (0..self.views.len())
            .try_for_each(|index| renderer.draw(&self.list_for(index, alpha), resources))
    }

    /// The second half of [`render`](Self::render), after [`render_views`](Self::render_views).
    #[doc(hidden)]
    pub fn render_screen_effects(
        &self,
        renderer: &mut dyn Renderer,
        resources: &Resources,
        alpha: f32,
    ) -> Result<(), RenderError> {
        self.compositor().map_or(Ok(()), |compositor| {
            (compositor.screen_effects)(self, renderer, resources, alpha)
        })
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
        let mut views =
            (0..host.views.len()).filter(|&index| host.views.at(index).view.target.is_none());
        views.try_for_each(|index| {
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
        let time = self.time_rewound(back);
        let (cache, nodes) = (self.draw.get_mut(), &mut self.nodes);
        cache.time = time;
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
    fn select<'a>(
        &'a mut self,
        nodes: &'a Nodes,
        viewport: Option<Rect>,
        sight: impl Fn(i32) -> Option<(Affine2, Option<Rect>)>,
    ) -> DrawList<'a> {
        self.shown.clear();
        self.shown.reserve(self.chunks.sequence.len());
        let (mut layer, mut layer_sight) = (None, None);
        for at in 0..self.chunks.sequence.len() {
            let index = self.chunks.sequence[at];
            let chunk = &self.chunks.pool[index as usize];
            if layer.replace(chunk.layer) != Some(chunk.layer) {
                layer_sight = sight(chunk.layer);
            }
            if let Some((transform, visible)) = layer_sight
                && (chunk.group == NO_ROW
                    || !Current::composed(nodes).is_off_screen(chunk.group as usize))
                && self.build_if_shown(nodes, index, visible)
            {
                self.shown.push((index, transform));
            }
        }
        self.list(nodes, viewport)
    }

    /// The chunks in `shown`.
    pub(crate) fn list<'a>(&'a self, nodes: &'a Nodes, viewport: Option<Rect>) -> DrawList<'a> {
        DrawList {
            chunks: &self.chunks.pool,
            shown: &self.shown,
            viewport,
            shared: &nodes.effects.shared,
            time: self.time,
        }
    }

    /// Whether a chunk shows anything in `visible`, or at all for `None`. If it may, it is brought up to date.
    #[inline(always)]
    pub(crate) fn build_if_shown(
        &mut self,
        nodes: &Nodes,
        index: u32,
        visible: Option<Rect>,
    ) -> bool {
        let chunk = &self.chunks.pool[index as usize];
        if chunk.stale || chunk.sway.is_some() {
            return self.rebuild_if_shown(nodes, index, visible);
        }
        chunk.shows_within(visible)
    }

    #[inline(never)]
    fn rebuild_if_shown(&mut self, nodes: &Nodes, index: u32, visible: Option<Rect>) -> bool {
        let (source, chunks, _, memory) = self.split(nodes);
        let chunk = &mut chunks.pool[index as usize];
        let in_sight = |bounds: Rect| visible.is_none_or(|visible| visible.overlaps(bounds));
        if let Some((time, amplitude)) = chunk.sway {
            // It was built with one offset, and can now have the opposite.
            chunk.stale |=
                time != source.time && in_sight(chunk.geometry.bounds().grown(2.0 * amplitude));
        }
        if chunk.stale {
            if !(chunk.lone_mesh_bounds(nodes, source.drawn)).is_none_or(in_sight) {
                return false;
            }
            match chunk.next_build.take() {
                Some(build) => build(chunk, source, memory),
                None => chunk.build(source, memory, Channel::Color),
            }
        }
        chunk.shows_within(visible)
    }

    /// The bounds of a chunk, in sight or not. It is built if it may show anything in `visible`.
    pub(crate) fn bounds_of(&mut self, nodes: &Nodes, index: u32, visible: Rect) -> Rect {
        self.build_if_shown(nodes, index, Some(visible));
        let chunk = &self.chunks.pool[index as usize];
        let is_seen = |&row: &u32| nodes.derived.inherited[row as usize].is_seen();
        match chunk.stale {
            true if chunk.rows.iter().any(is_seen) => chunk
                .lone_mesh_bounds(nodes, &self.drawn)
                .unwrap_or(Rect::NOTHING),
            true => Rect::NOTHING,
            false => chunk.geometry.bounds(),
        }
    }

    /// Sets `corners` to the clip of a scope under `transform`, or to nothing if it has none. Returns
    /// false if the clip hides everything.
    pub(crate) fn clip_under(
        &mut self,
        nodes: &Nodes,
        scope: u32,
        transform: Affine2,
        corners: &mut Vec<Vec2>,
    ) -> bool {
        corners.clear();
        let clip = push_clip(
            scope,
            nodes,
            &self.drawn,
            &mut self.build_memory.convex,
            corners,
        );
        (corners.iter_mut()).for_each(|corner| *corner = transform.transform_point2(*corner));
        if transform.matrix2.determinant() < 0.0 {
            corners.reverse();
        }
        clip.is_ok()
    }

    /// What a build reads, beside what it writes.
    #[inline]
    pub(crate) fn split<'a>(
        &'a mut self,
        nodes: &'a Nodes,
    ) -> (
        Source<'a>,
        &'a mut Chunks,
        &'a mut CompositeMemory,
        &'a mut BuildMemory,
    ) {
        let source = Source {
            nodes,
            drawn: &self.drawn,
            stamps: &self.stamps.of_row,
            time: self.time,
        };
        (
            source,
            &mut self.chunks,
            &mut self.composite,
            &mut self.build_memory,
        )
    }
}
