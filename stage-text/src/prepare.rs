//! Brings the meshes of a tree's labels up to date for one frame.

use std::num::NonZeroU64;

use stage_core::glam::Vec2;
use stage_core::{Color, Content, Footprint, NodeId, Resources, Stage, StateHasher};

use crate::atlas::{Atlas, Ticket};
use crate::error::keep_first;
use crate::grid::{Grid, stretch};
use crate::label::{label_mut, label_of};
use crate::painter::Painter;
use crate::sight::{Motion, Sight};
use crate::{Fonts, Label, TextError};

/// How often a label that had to make do with coarser glyphs asks for the right ones.
const RETRY_FRAMES: u64 = 60;

/// What a label's mesh was made from.
#[derive(Default)]
pub(crate) struct Shown {
    grid: Option<Grid>,
    /// The mesh shows all of the label's layout.
    current: bool,
    /// The same glyphs need other quads, for a wave, a shake or a reveal.
    pub(crate) has_moved: bool,
    glyphs: Vec<Ticket>,
    retry_at: Option<NonZeroU64>,
    motion: Motion,
}

stage_core::clone_by_field!(Shown {
    grid,
    current,
    has_moved,
    glyphs,
    retry_at,
    motion
});

impl Shown {
    pub(crate) fn outdate(&mut self) {
        self.current = false;
    }

    /// Whether it has to be reviewed in the next frame even if nothing changes.
    fn is_waiting(&self) -> bool {
        self.motion.is_settling() || self.retry_at.is_some()
    }
}

/// A label that needs a new mesh, and the grid to build it on.
pub(crate) type Job = (NodeId, Grid);

impl Fonts {
    /// Starts a frame that will be drawn, with `scale` pixels to each logical unit, as
    /// [`Screen::scale`](stage_core::Screen::scale) gives it. An unusable scale counts as 1.
    ///
    /// Glyphs that are used from here on stay in the atlas until the next call, so trees and
    /// immediate text can be prepared and drawn in any order.
    pub fn begin_frame(&mut self, scale: Vec2) {
        self.scale = scale.map(|scale| {
            if scale > 0.0 && scale.is_finite() {
                scale
            } else {
                1.0
            }
        });
        self.glyphs.begin_frame();
        self.cache.begin_frame();
        self.is_animated = false;
    }

    /// Whether text that waves or shakes has been prepared since [`begin_frame`](Self::begin_frame).
    /// A host that draws on demand must then ask for another frame.
    pub fn is_animated(&self) -> bool {
        self.is_animated
    }

    /// Makes a tree's labels ready to draw. Call it in each frame that draws the tree, after
    /// [`begin_frame`](Self::begin_frame) and the last change to the tree.
    ///
    /// It skips labels that are hidden or far off the screen, and while the views stand still it
    /// looks only at those that changed. After an error the tree can still be drawn: only the glyphs
    /// that failed are left out. [`TextError::AtlasFull`] depends on the display and mends itself,
    /// so a host should go on after it.
    pub fn prepare(
        &mut self,
        stage: &mut Stage,
        resources: &mut Resources,
    ) -> Result<(), TextError> {
        if stage.data_iter::<Label>().next().is_none() {
            return Ok(());
        }
        self.glyphs.atlas.check(resources);
        // Every label keeps the glyphs that it has before any other can evict them.
        let claims = self.glyphs.claims.keep(&mut self.glyphs.atlas);
        stage.compose();
        let key = StateHasher::new()
            .add(&(claims, self.edition, self.scale, stage.views_key()))
            .finish();
        let mut result = Ok(());
        stage.data_each_changed::<Label>("mesh", key, |stage, node| {
            self.labels_reviewed += 1;
            self.review(stage, node).unwrap_or_else(|error| {
                keep_first(&mut result, error);
                true
            })
        });
        let mut jobs = std::mem::take(&mut self.jobs);
        // Rebuilding changes a label, so one that fails is reviewed again in the next frame.
        for (node, grid) in jobs.drain(..) {
            result = result.and(self.rebuild(stage, resources, node, grid));
        }
        self.jobs = jobs;
        result
    }

    /// Adds a job for a label if it needs one. Returns whether to review it in the next frame too.
    fn review(&mut self, stage: &mut Stage, node: NodeId) -> Result<bool, TextError> {
        if label_of(stage, node)?.edition != self.edition
            && let Err(error) = self.renew(stage, node)
        {
            return blank(stage, node).and(Err(error));
        }
        let sight = stage
            .data::<Label>(node)
            .filter(|label| !label.layout.is_blank())
            .and_then(|label| Sight::of(stage, node, label, self.scale));
        let time = stage.time();
        let (label, atlas) = (label_mut(stage, node)?, &mut self.glyphs.atlas);
        let Some(sight) = sight else {
            label.shown.motion = Motion::default();
            // It lets go of its glyphs, but interpolation could yet bring it on screen.
            if !is_intact(&label.shown, |ticket| atlas.holds(ticket)) {
                blank(stage, node)?;
            }
            return Ok(false);
        };
        let is_animated = label.is_animated();
        self.is_animated |= is_animated;
        if is_animated && label.extras.as_ref().is_some_and(|it| it.drawn_at != time) {
            label.shown.has_moved = true;
        }
        match grid_to_build(label, sight, atlas) {
            Some(grid) => self.jobs.push((node, grid)),
            None => self.glyphs.claims.add(&label.shown.glyphs),
        }
        Ok(is_animated || label.shown.is_waiting())
    }

    fn rebuild(
        &mut self,
        stage: &mut Stage,
        resources: &mut Resources,
        node: NodeId,
        grid: Grid,
    ) -> Result<(), TextError> {
        let time = stage.time();
        let outcome = stage.data_edit(node, |mut node, label: &mut Label| {
            let mut glyphs = std::mem::take(&mut label.shown.glyphs);
            glyphs.clear();
            let painter = Painter {
                layout: &label.layout,
                style: &label.style,
                spans: label.spans(),
                color: label.mesh_color().unwrap_or(Color::WHITE),
                revealed: label.revealed_text().len(),
                time,
                grid,
            };
            let outcome = node.remake_mesh(|mesh| {
                // A label is picked by its size, as its glyphs follow the display.
                mesh.set_footprint(Footprint::NOTHING);
                painter.paint(
                    &mut self.glyphs,
                    &self.library,
                    resources,
                    |ticket| glyphs.push(ticket),
                    |rect, region, color| match region {
                        Some(region) => mesh.push_region(rect, region, color),
                        None => mesh.push_rect(rect, color),
                    },
                )
            });
            self.meshes_built += 1;
            glyphs.sort_unstable();
            glyphs.dedup();
            self.glyphs.claims.add(&glyphs);
            label.extras.iter_mut().for_each(|it| it.drawn_at = time);
            let (shown, retry_at) = (&mut label.shown, self.glyphs.atlas.frame + RETRY_FRAMES);
            (shown.glyphs, shown.has_moved) = (glyphs, false);
            (shown.grid, shown.current) = (Some(grid), outcome.is_ok());
            shown.retry_at = NonZeroU64::new(retry_at).filter(|_| outcome == Ok(false));
            outcome.map(drop)
        });
        outcome.unwrap_or(Err(TextError::NotALabel(node)))
    }
}

/// `None` if the label's mesh will do, whose glyphs are then kept for this frame.
fn grid_to_build(label: &mut Label, sight: Sight, atlas: &mut Atlas) -> Option<Grid> {
    let (origin, layout, shown) = (label.origin(), &*label.layout, &mut label.shown);
    let Sight {
        to_pixels, scale, ..
    } = sight;
    let wanted = if shown.motion.rests_at(sight, origin) {
        Grid::sharp(layout, origin, to_pixels, scale)
    } else {
        match shown.grid.filter(|grid| grid.serves(layout, to_pixels)) {
            Some(had) if shown.current => had,
            // New text on a label that only glides can use the glyphs that it had.
            Some(had) if had.density == stretch(to_pixels) => {
                Grid::sharp(layout, origin, to_pixels, scale)
            }
            _ => Grid::stepped(layout, origin, to_pixels, scale),
        }
    };
    let good = shown
        .grid
        .is_some_and(|grid| grid.matches(&wanted, to_pixels))
        && !shown.has_moved
        && shown.retry_at.is_none_or(|frame| atlas.frame < frame.get())
        && is_intact(shown, |ticket| atlas.keep(ticket));
    (!good).then_some(wanted)
}

fn is_intact(shown: &Shown, holds: impl FnMut(Ticket) -> bool) -> bool {
    shown.current && shown.glyphs.iter().copied().all(holds)
}

fn blank(stage: &mut Stage, node: NodeId) -> Result<(), TextError> {
    label_mut(stage, node)?.shown = Shown::default();
    let mut node = stage.node_mut(node)?;
    if matches!(node.content(), Content::Mesh(mesh) if !mesh.is_empty()) {
        node.remake_mesh(|_| {});
    }
    Ok(())
}
