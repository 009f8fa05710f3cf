//! An image layer that repeats.

use stage_core::glam::{BVec2, IVec2, Vec2};
use stage_core::{Color, Footprint, NodeId, Rect, Region, Stage};

use crate::data::span::{Span, cell_rect};

/// The most copies for one view. Zoomed out further, only the middle of it is covered.
const MOST_COPIES: u32 = 1 << 18;

pub(crate) struct Backdrop {
    node: NodeId,
    region: Region,
    repeats: BVec2,
    /// What to cover when the screen's size is unknown.
    whole: Rect,
    shown: Vec<Span>,
}

stage_core::clone_by_field!(Backdrop {
    node,
    region,
    repeats,
    whole,
    shown
});

impl Backdrop {
    pub(crate) fn new(node: NodeId, region: Region, repeats: BVec2, whole: Rect) -> Self {
        Self {
            node,
            region,
            repeats,
            whole,
            shown: Vec::new(),
        }
    }

    pub(super) fn refresh(&mut self, stage: &mut Stage, areas: &[Option<Rect>]) {
        // A side of one texel looks the same stretched, and then takes far fewer copies.
        let thin = self.repeats & self.region.size().cmpeq(Vec2::ONE);
        let size = Vec2::select(thin, Vec2::splat(1024.0), self.region.size());
        let spans = areas.iter().map(|&area| {
            let area = area.unwrap_or(self.whole);
            copies(Span::under(area, size), self.repeats)
        });
        if spans.clone().eq(self.shown.iter().copied()) {
            return;
        }
        self.shown.clear();
        self.shown.extend(spans);
        let Ok(mut node) = stage.node_mut(self.node) else {
            return;
        };
        node.remake_mesh(|mesh| {
            mesh.set_footprint(Footprint::NOTHING);
            for (index, span) in self.shown.iter().enumerate() {
                let holds = |span: &Span, copy| {
                    !span
                        .intersection(Span {
                            min: copy,
                            max: copy,
                        })
                        .is_empty()
                };
                let is_new =
                    |&copy: &IVec2| !self.shown[..index].iter().any(|span| holds(span, copy));
                for copy in span.cells().filter(is_new) {
                    mesh.push_region(cell_rect(copy, size), &self.region, Color::WHITE);
                }
            }
        });
    }
}

fn copies(under: Span, repeats: BVec2) -> Span {
    let [min, max] = [under.min, under.max].map(|end| IVec2::select(repeats, end, IVec2::ZERO));
    let count = max.as_vec2() - min.as_vec2() + 1.0;
    if count.element_product() <= MOST_COPIES as f32 {
        return Span { min, max };
    }
    let reach = if repeats.all() {
        MOST_COPIES.isqrt()
    } else {
        MOST_COPIES
    } / 2;
    let (middle, reach) = (min / 2 + max / 2, IVec2::splat(reach as i32));
    Span { min, max }.intersection(Span {
        min: middle.saturating_sub(reach),
        max: middle.saturating_add(reach),
    })
}
