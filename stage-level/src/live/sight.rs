//! The parts of a layer that the views show.

use stage_core::glam::Vec2;
use stage_core::{NodeId, Rect, Stage, ViewId};

/// The sight of a view that does not know its size.
pub(super) const EVERYTHING: Rect = Rect {
    min: Vec2::MIN,
    max: Vec2::MAX,
};

/// Frames are drawn between two ticks, so it keeps what each view showed at both.
#[derive(Clone, Default)]
pub(super) struct Sight {
    earlier: Vec<(ViewId, Rect)>,
    latest: Vec<(ViewId, Rect)>,
}

impl Sight {
    pub(super) fn end_tick(&mut self, stage: &Stage, layer: NodeId) {
        self.earlier.clone_from(&self.latest);
        self.measure(stage, layer);
    }

    /// Fills `areas`, in the layer's own space.
    pub(super) fn look(&mut self, stage: &Stage, layer: NodeId, alpha: f32, areas: &mut Vec<Rect>) {
        self.measure(stage, layer);
        areas.clear();
        for &(view, now) in &self.latest {
            if now == EVERYTHING {
                areas.push(now);
                continue;
            }
            let earlier = self
                .earlier
                .iter()
                .find(|&&(known, then)| known == view && then != EVERYTHING);
            let then = earlier.map_or(now, |&(_, then)| then);
            // The margin covers snapping to pixels, and the arc of a camera that turns.
            let padded = |rect: Rect| rect.grown(rect.size().max_element() / 32.0);
            if now.overlaps(then) {
                areas.push(padded(now.union(then)));
                continue;
            }
            // After a leap, the frame shows a place on the way, unless the camera was snapped.
            areas.push(padded(now));
            if alpha < 1.0 {
                areas.push(padded(Rect {
                    min: then.min.lerp(now.min, alpha.max(0.0)),
                    max: then.max.lerp(now.max, alpha.max(0.0)),
                }));
            }
        }
    }

    fn measure(&mut self, stage: &Stage, layer: NodeId) {
        self.latest.clear();
        let areas = stage
            .views()
            .filter_map(|view| Some((view, area(stage, view, layer)?)));
        self.latest.extend(areas);
    }
}

fn area(stage: &Stage, id: ViewId, node: NodeId) -> Option<Rect> {
    let (view, layer) = (stage.view(id).ok()?, stage.world_layer(node).ok()?);
    if !view.visible || !view.layers.contains(layer) {
        return None;
    }
    if view.rect.is_none() && stage.screen_size() == Vec2::ZERO {
        return Some(EVERYTHING);
    }
    let to_screen = stage.view_transform(id, layer).ok()? * stage.world_transform(node).ok()?;
    let screen = view.rect.unwrap_or(Rect::from_size(stage.screen_size()));
    Some(screen.transformed(to_screen.inverse())).filter(|area| area.size().is_finite())
}
