//! One axis of a patch. Every piece is a quad of whole texels, because a quad's sampling is
//! clamped to them, and so nothing beside the region in its sheet can bleed in.

use std::ops::Range;

use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Mesh, Rect, Region};

/// Beyond this many tiles in one area, the tiles are enlarged.
const MOST_TILES: f64 = 65_536.0;

/// Some of a frame's texels, laid along a stretch of the mesh.
#[derive(Clone, Debug)]
pub(super) struct Strip {
    /// In the untrimmed frame.
    pub(super) texels: Range<u32>,
    pub(super) place: Range<f32>,
    /// `None` stretches the texels over the place once.
    pub(super) tiling: Option<Tiling>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    /// Units to a texel.
    pub(super) scale: f64,
    /// Where a tile begins, from the start of the place.
    pub(super) offset: f64,
}

/// Covers the rectangle that two strips span.
pub(super) fn lay(
    mesh: &mut Mesh,
    region: &Region,
    [mut across, mut down]: [Strip; 2],
    color: Color,
) {
    if !across.is_usable() || !down.is_usable() {
        return;
    }
    limit_tiles(&mut across, &mut down);
    let kept = region.covered(region.size());
    let (min, max) = (kept.min.as_uvec2(), kept.max.as_uvec2());
    for (rows, ys) in down.pieces(min.y..max.y) {
        for (columns, xs) in across.pieces(min.x..max.x) {
            let (pos, end) = (
                uvec2(columns.start, rows.start),
                uvec2(columns.end, rows.end),
            );
            if let Ok(part) = region.part(pos - min, end - pos) {
                let rect = Rect {
                    min: vec2(xs.start, ys.start),
                    max: vec2(xs.end, ys.end),
                };
                mesh.push_region(rect, &part, color);
            }
        }
    }
}

/// Doubles the size of the tiles until they are few enough.
pub(super) fn limit_tiles(across: &mut Strip, down: &mut Strip) {
    while across.is_usable() && down.is_usable() && across.tiles() * down.tiles() > MOST_TILES {
        for tiling in across.tiling.iter_mut().chain(&mut down.tiling) {
            tiling.scale *= 2.0;
        }
    }
}

impl Strip {
    fn is_usable(&self) -> bool {
        let sound =
            |tiling: Tiling| tiling.scale > 0.0 && (tiling.scale + tiling.offset).is_finite();
        !self.texels.is_empty()
            && !self.place.is_empty()
            && self.length().is_finite()
            && self.tiling.is_none_or(sound)
    }

    fn length(&self) -> f64 {
        f64::from(self.place.end) - f64::from(self.place.start)
    }

    fn count(&self) -> f64 {
        self.texels.len() as f64
    }

    /// The most tiles that can show, whatever the offset.
    fn tiles(&self) -> f64 {
        self.tiling.map_or(1.0, |tiling| {
            (self.length() / (tiling.scale * self.count())).ceil() + 1.0
        })
    }

    /// Runs of texels within `kept`, and where each goes. A texel that an end cuts through is a
    /// piece of its own.
    fn pieces(&self, kept: Range<u32>) -> impl Iterator<Item = (Range<u32>, Range<f32>)> {
        let count = self.count();
        let Tiling { scale, offset } = self.tiling.unwrap_or(Tiling {
            scale: self.length() / count,
            offset: 0.0,
        });
        // Positions are in texels of the endless pattern, and `shown` is the window on it.
        let first = (-offset / scale).rem_euclid(count);
        let shown = first
            ..first
                + if self.tiling.is_some() {
                    self.length() / scale
                } else {
                    count
                };
        let (start, last) = (f64::from(self.place.start), shown.end);
        let place = move |at: f64| {
            if at == last {
                self.place.end
            } else {
                (start + (at - first) * scale) as f32
            }
        };
        let kept =
            f64::from(kept.start.max(self.texels.start))..f64::from(kept.end.min(self.texels.end));

        (0..(shown.end / count).ceil() as u32).flat_map(move |tile| {
            let origin = f64::from(tile) * count - f64::from(self.texels.start);
            let (from, to) = (
                shown.start.max(origin + kept.start),
                shown.end.min(origin + kept.end),
            );
            let whole_from = from.ceil().min(to);
            let whole_to = to.floor().max(whole_from);
            [(from, whole_from), (whole_from, whole_to), (whole_to, to)]
                .into_iter()
                .filter(move |&(start, end)| from < to && start < end)
                .map(move |(start, end)| {
                    (
                        (start.floor() - origin) as u32..(end.ceil() - origin) as u32,
                        place(start)..place(end),
                    )
                })
        })
    }
}
