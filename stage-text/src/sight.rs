//! Where a label falls on the screen, and whether it is at rest there.

use stage_core::glam::{Affine2, Mat2, Vec2};
use stage_core::{LayerView, NodeId, Rect, Stage};

use crate::Label;
use crate::decoration;
use crate::grid::{is_round, stretch};

/// A label is at rest after this many frames in one place. A display can show one tick several times.
const SETTLING_FRAMES: u8 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) to_pixels: Affine2,
    pub(crate) scale: Vec2,
    world: Affine2,
    /// A tween seems to be scaling it, so the size that it has is one that will pass.
    in_scale_tween: bool,
}

impl Sight {
    /// Through the view that shows it largest. `None` if it cannot be seen in this frame.
    pub(crate) fn of(stage: &Stage, id: NodeId, label: &Label, scale: Vec2) -> Option<Self> {
        if stage.world_visible(id) != Ok(true) {
            return None;
        }
        let (layer, mut world) = (stage.world_layer(id).ok()?, stage.world_transform(id).ok()?);
        if stage.pixel_snap() {
            world.translation = (world.translation + 0.5).floor();
        }
        world *= stage.content_flip(id).ok()?;

        let (layout, style) = (&label.layout, &label.style);
        let of_spans = label.spans().iter().map(|span| span.style.reach());
        let beyond = decoration::reach(style.outline.as_ref(), style.shadow.as_ref())
            + of_spans.fold(0.0, f32::max);
        let reach = Rect::from_size(layout.metrics.size).grown(layout.size + beyond);
        let margin = stage.effect_reach(id);
        let through = |view: LayerView| {
            let camera = view.to_screen;
            // The frame may be drawn up to a tick behind these poses.
            let near = (view.viewport)
                .map(|rect| rect.grown(rect.size().max_element() / 2.0 + margin * view.zoom()));
            let seen = near.is_none_or(|near| reach.transformed(camera * world).overlaps(near));
            let from_screen = view.screen_to_pixels(scale);
            Some((from_screen * camera * world, stretch(from_screen)))
                .filter(|(to_pixels, _)| seen && is_drawable(to_pixels))
        };
        let area = |(to_pixels, _): &(Affine2, Vec2)| stretch(*to_pixels).element_product();
        let mut largest = None;
        stage.for_node_views(id, layer, 1.0, |view| {
            if let Some(seen) = through(view)
                && largest.is_none_or(|known| area(&seen) >= area(&known))
            {
                largest = Some(seen);
            }
        });
        let (to_pixels, scale) = largest?;
        let mut lineage = std::iter::successors(Some(id), |&id| stage.parent(id).ok()?);
        let scales =
            |id| stage.is_tweening(id) && stage.node(id).is_ok_and(|node| !is_round(node.scale()));
        Some(Self {
            to_pixels,
            scale,
            world,
            in_scale_tween: !is_round(stretch(world)) && lineage.any(scales),
        })
    }
}

pub(crate) fn is_drawable(to_pixels: &Affine2) -> bool {
    to_pixels.is_finite() && to_pixels.matrix2.determinant().is_normal()
}

/// Where a label was seen. Every label keeps one, so its matrices are not of an aligned type.
#[derive(Clone, Copy)]
struct Pose {
    scale: Vec2,
    to_pixels: [f32; 4],
    to_world: [f32; 4],
    /// The places of its anchor.
    in_world: Vec2,
    on_screen: Vec2,
}

/// Tells a label that has been put somewhere from one that is on its way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Motion {
    /// Where it last moved to.
    last: Option<Pose>,
    frames_to_settle: u8,
    moving: bool,
}

impl Motion {
    /// Whether frames in which nothing moves still change it.
    pub(crate) fn is_settling(&self) -> bool {
        self.frames_to_settle > 0
    }

    /// Notes this frame's place, and returns whether it is worth aligning the glyphs to.
    ///
    /// It follows the anchor, as new text moves the corner of a centred label that stands still.
    pub(crate) fn rests_at(&mut self, sight: Sight, origin: Vec2) -> bool {
        let pose = Pose {
            scale: sight.scale,
            to_pixels: sight.to_pixels.matrix2.to_cols_array(),
            to_world: sight.world.matrix2.to_cols_array(),
            in_world: sight.world.transform_point2(origin),
            on_screen: sight.to_pixels.transform_point2(origin),
        };
        match self.last {
            Some(last) if last.scale == sight.scale => {
                let tolerance = stretch(sight.to_pixels).max_element() * 1e-5;
                if Mat2::from_cols_array(&last.to_pixels)
                    .abs_diff_eq(sight.to_pixels.matrix2, tolerance)
                    && last.on_screen.abs_diff_eq(pose.on_screen, 1.0 / 64.0)
                {
                    self.frames_to_settle = self.frames_to_settle.saturating_sub(1);
                    self.moving &= self.frames_to_settle > 0;
                    return !self.moving;
                }
                // One jump is sharp at once. A camera never makes a rebuild by starting to move.
                let by_camera = (last.to_world, last.in_world) == (pose.to_world, pose.in_world);
                self.moving = by_camera || sight.in_scale_tween || self.frames_to_settle > 0;
                self.frames_to_settle = SETTLING_FRAMES;
            }
            _ => {
                self.moving = sight.in_scale_tween;
                self.frames_to_settle = if self.moving { SETTLING_FRAMES } else { 0 };
            }
        }
        self.last = Some(pose);
        !self.moving
    }
}
