//! Brings the meshes of a tree's labels up to date for one frame.

use stage_core::glam::Vec2;
use stage_core::{Color, Content, Footprint, Mesh, NodeId, Resources, Stage};

use crate::atlas::{Atlas, Ticket};
use crate::grid::{Grid, stretch};
use crate::label::label_mut;
use crate::sight::{Motion, Sight};
use crate::{Fonts, Label, TextError};

/// How often a label that had to make do with coarser glyphs asks for the right ones.
const RETRY_FRAMES: u64 = 60;

/// What a label's mesh was made from.
#[derive(Clone, Default)]
pub(crate) struct Shown {
    grid: Option<Grid>,
    /// The mesh shows all of the label's layout.
    current: bool,
    glyphs: Vec<Ticket>,
    retry_at: Option<u64>,
    motion: Motion,
}

impl Shown {
    pub(crate) fn outdate(&mut self) {
        self.current = false;
    }
}

pub(crate) struct Job {
    node: NodeId,
    /// The grid to build its mesh on, if it needs a new one.
    rebuild: Option<Grid>,
}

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
    }

    /// Makes a tree's labels ready to draw. Call it in each frame that draws the tree, after
    /// [`begin_frame`](Self::begin_frame) and the last change to the tree.
    ///
    /// It skips labels that are hidden or far off the screen. After an error the tree can still be
    /// drawn: only the glyphs that failed are left out. [`TextError::AtlasFull`] depends on the
    /// display and mends itself, so a host should go on after it.
    pub fn prepare(
        &mut self,
        stage: &mut Stage,
        resources: &mut Resources,
    ) -> Result<(), TextError> {
        let mut jobs = std::mem::take(&mut self.jobs);
        jobs.clear();
        jobs.extend(stage.data_iter::<Label>().map(|(node, _)| Job {
            node,
            rebuild: None,
        }));
        if !jobs.is_empty() {
            self.glyphs.atlas.check(resources);
            stage.compose();
        }
        // Every label claims the glyphs that it has before any other can evict them.
        let mut result = Ok(());
        for job in &mut jobs {
            result = result.and(self.review(stage, job));
        }
        for job in &jobs {
            if let Some(grid) = job.rebuild {
                result = result.and(self.rebuild(stage, resources, job.node, grid));
            }
        }
        self.jobs = jobs;
        result
    }

    fn review(&mut self, stage: &mut Stage, job: &mut Job) -> Result<(), TextError> {
        let node = job.node;
        if label_mut(stage, node)?.edition != self.edition
            && let Err(error) = self.renew(stage, node)
        {
            return blank(stage, node).and(Err(error));
        }
        let sight = stage
            .data::<Label>(node)
            .filter(|label| !label.layout.glyphs.is_empty())
            .and_then(|label| Sight::of(stage, node, &label.layout, self.scale));
        let (label, atlas) = (label_mut(stage, node)?, &mut self.glyphs.atlas);
        match sight {
            Some(sight) => job.rebuild = grid_to_build(label, sight, atlas),
            // It lets go of its glyphs, but interpolation could yet bring it on screen.
            None if !is_intact(&label.shown, |ticket| atlas.holds(ticket)) => blank(stage, node)?,
            None => label.shown.motion = Motion::default(),
        }
        Ok(())
    }

    fn rebuild(
        &mut self,
        stage: &mut Stage,
        resources: &mut Resources,
        node: NodeId,
        grid: Grid,
    ) -> Result<(), TextError> {
        let label = label_mut(stage, node)?;
        let (layout, mut glyphs) = (
            label.layout.clone(),
            std::mem::take(&mut label.shown.glyphs),
        );
        glyphs.clear();
        let outcome = stage.node_mut(node)?.edit_mesh(|mesh| {
            mesh.clear();
            // A label is picked by its size, as its glyphs follow the display.
            mesh.set_footprint(Footprint::NOTHING);
            self.glyphs.quads(
                &self.library,
                resources,
                &layout,
                &grid,
                |rect, region, ticket| {
                    mesh.push_region(rect, region, Color::WHITE);
                    glyphs.push(ticket);
                },
            )
        });
        self.meshes_built += 1;
        glyphs.sort_unstable();
        glyphs.dedup();
        let shown = &mut label_mut(stage, node)?.shown;
        shown.glyphs = glyphs;
        (shown.grid, shown.current) = (Some(grid), outcome.is_ok());
        shown.retry_at = (outcome == Ok(false)).then_some(self.glyphs.atlas.frame + RETRY_FRAMES);
        outcome.map(drop)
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
        && shown.retry_at.is_none_or(|frame| atlas.frame < frame)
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
        node.edit_mesh(Mesh::clear);
    }
    Ok(())
}
