//! Keeps the meshes of shapes and patches up to date with their nodes.

use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Color, Footprint, LayerView, Mesh, NodeId, NodeMut, Rect, Stage, StateHasher};

use crate::patch::Patch;
use crate::shape::tessellator::Tessellator;
use crate::shape::usable_or;
use crate::{NineSlice, Repeat, Shape};

/// Magnifications within this ratio of each other are the same.
const ROUNDING: f32 = 1.0001;

/// Lays out again each nine-slice and repeating sprite that was resized or changed, and remakes
/// each shape that is now seen larger, so that its edges stay sharp and its curves round.
///
/// `pixels_per_unit` is the scale of the screen alone, such as 2 in a high-DPI window; cameras and
/// the nodes' own scales are read from the tree. Call it just before drawing. The runtime in
/// `stage` does.
pub fn refresh_paint(stage: &mut Stage, pixels_per_unit: f32) {
    refresh_patches(stage);
    if stage.data_iter::<Shown>().next().is_none() {
        return;
    }
    let screen = usable_or(pixels_per_unit, 1.0);
    let key = StateHasher::new()
        .add(&(screen, stage.zooms_key()))
        .finish();
    // Neighbours mostly share a layer, and so their views, unless a group draws some into a target.
    let is_by_layer = stage.targets().next().is_none();
    let (mut last_layer, mut tessellator) = (None, None);
    stage.data_each_changed::<Shown>("mesh", key, |stage, node| {
        let Some((layer, own)) = layer_and_scale(stage, node) else {
            return false;
        };
        let (_, zoom) = last_layer
            .filter(|&(last, _)| is_by_layer && last == layer)
            .unwrap_or_else(|| {
                (
                    layer,
                    zoom_of(stage, (!is_by_layer).then_some(node), layer, screen),
                )
            });
        last_layer = Some((layer, zoom));
        let is_waiting = stage.data_edit(node, |mut node, shown: &mut Shown| {
            if shown.see_at(zoom * own) {
                shown.remake(&mut node, tessellator.get_or_insert_default());
            }
            !shown.is_exact()
        });
        is_waiting == Some(true)
    });
}

/// The part of [`refresh_paint`] that does not depend on the screen. The runtime also calls it after
/// each tick, so that a mesh which the game copies is the same whether or not a frame was drawn.
#[doc(hidden)]
pub fn refresh_patches(stage: &mut Stage) {
    refresh_changed::<NineSlice>(stage);
    refresh_changed::<Repeat>(stage);
}

fn refresh_changed<T: Patch>(stage: &mut Stage) {
    // A tree with none need not be composed yet.
    if stage.data_iter::<Laid<T>>().next().is_none() {
        return;
    }
    stage.data_each_changed::<Laid<T>>("mesh", 0, |stage, node| {
        stage.data_edit(node, |mut node, laid: &mut Laid<T>| laid.refresh(&mut node));
        false
    });
}

/// `None` for a node that is hidden.
fn layer_and_scale(stage: &Stage, node: NodeId) -> Option<(i32, f32)> {
    let area = stage.world_transform(node).ok()?.matrix2.determinant();
    stage
        .world_visible(node)
        .ok()?
        .then_some((stage.world_layer(node).ok()?, area.abs().sqrt()))
}

/// The most pixels that any view gives a unit of a layer, or of one node on it.
fn zoom_of(stage: &Stage, node: Option<NodeId>, layer: i32, screen: f32) -> f32 {
    let mut most = 0.0_f32;
    let visit = |view: LayerView| {
        let scale = view.screen_to_pixels(Vec2::splat(screen)).matrix2 * Vec2::ONE;
        most = most.max(scale.max_element() * view.zoom());
    };
    match node {
        Some(node) => stage.for_node_views(node, layer, 1.0, visit),
        None => stage.layer_views(layer, 1.0).for_each(visit),
    }
    most
}

/// The shape of a node, and the magnifications that matter to it.
#[derive(Clone)]
pub(crate) struct Shown {
    pub(crate) shape: Shape<'static>,
    made_at: f32,
    seen_at: f32,
    /// The mesh at the shape's own magnification, which is the footprint of any sharper one.
    plain: Option<Arc<Mesh>>,
}

impl Shown {
    /// `seen_at` is what the node's last shape was seen at, if it had one.
    pub(crate) fn new(shape: Shape<'_>, seen_at: Option<f32>, node: &mut NodeMut<'_>) -> Self {
        let seen_at = best_magnification(&shape, seen_at.unwrap_or(0.0));
        let mut shown = Self {
            shape: shape.into_owned(),
            made_at: seen_at,
            seen_at,
            plain: None,
        };
        shown.remake(node, &mut Tessellator::default());
        shown
    }

    /// Leaves the node an ordinary mesh, which does not depend on how the shape was last seen.
    pub(crate) fn release(self, node: &mut NodeMut<'_>) {
        if let Some(plain) = self.plain {
            node.set_content(plain);
        }
    }

    pub(crate) fn seen_at(&self) -> f32 {
        self.seen_at
    }

    /// Returns whether to remake it: in big steps during a zoom, and exactly once that has ended.
    fn see_at(&mut self, magnification: f32) -> bool {
        const BIG_STEP: f32 = 1.25;
        let now = best_magnification(&self.shape, magnification);
        let settled = ratio(now, std::mem::replace(&mut self.seen_at, now)) < ROUNDING;
        ratio(now, self.made_at) > if settled { ROUNDING } else { BIG_STEP }
    }

    /// False while it waits for a zoom to end, and so must be seen again even if nothing changes.
    fn is_exact(&self) -> bool {
        ratio(self.seen_at, self.made_at) <= ROUNDING
    }

    fn remake(&mut self, node: &mut NodeMut<'_>, tessellator: &mut Tessellator) {
        self.made_at = self.seen_at;
        node.remake_mesh(|mesh| {
            tessellator.draw(&self.shape, self.made_at, mesh);
            let own = self.shape.magnification();
            if self.made_at > own {
                let plain = self.plain.get_or_insert_with(|| {
                    let mut plain = Mesh::new();
                    tessellator.draw(&self.shape, own, &mut plain);
                    plain.into()
                });
                mesh.set_footprint(Footprint::Mesh(plain.clone()));
            }
        });
    }
}

fn ratio(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b)
}

/// Anything but the shape's own would move a hard edge, or reach past a smoothed one if smaller.
fn best_magnification(shape: &Shape<'_>, seen_at: f32) -> f32 {
    let seen_at = if shape.is_smooth() {
        usable_or(seen_at, 0.0)
    } else {
        0.0
    };
    seen_at.max(shape.magnification())
}

/// The patch of a node, and what its mesh was made from.
#[derive(Clone)]
pub(crate) struct Laid<T> {
    pub(crate) patch: T,
    made_from: Option<(T, Vec2)>,
}

impl<T: Patch> Laid<T> {
    pub(crate) fn new(patch: T, node: &mut NodeMut<'_>) -> Self {
        let mut laid = Self {
            patch,
            made_from: None,
        };
        laid.refresh(node);
        laid
    }

    /// Leaves the node an ordinary mesh, laid over its size as that is now.
    pub(crate) fn release(mut self, node: &mut NodeMut<'_>) {
        self.refresh(node);
        node.edit_mesh(|mesh| mesh.set_footprint(Footprint::Own));
    }

    fn refresh(&mut self, node: &mut NodeMut<'_>) {
        let size = node.size();
        if self
            .made_from
            .as_ref()
            .is_some_and(|made| made.0 == self.patch && made.1 == size)
        {
            return;
        }
        self.made_from = Some((self.patch.clone(), size));
        node.remake_mesh(|mesh| {
            self.patch.lay(mesh, Rect::from_size(size), Color::WHITE);
            // It covers the node's size, which may have changed again by the next pick.
            mesh.set_footprint(Footprint::NOTHING);
        });
    }
}
