//! A region fitted into a box, in the ways that an editor offers.

use stage_core::glam::{UVec2, Vec2, uvec2};
use stage_core::{Rect, Region};

use crate::LevelError;

/// How a [`Picture`] fills a box of another size than its region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFit {
    /// Stretched over the box.
    #[default]
    Stretch,
    /// As large as fits within the box, in its own shape.
    Contain,
    /// As small as covers the box, in its own shape, and cut to the box.
    Cover,
    /// At its own size, and cut to the box.
    Crop,
    /// At its own size, whatever the box.
    Overflow,
    /// At its own size, again and again on every side of the pivot.
    Repeat,
    /// Its corners stay as they are, and its edges and its middle repeat. The borders are in
    /// texels: the top, the right, the bottom and the left.
    NineSlice([u32; 4]),
}

/// A region fitted into a box: the picture of an object, or a level's background.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    region: Region,
    fit: PictureFit,
    /// What is drawn, measured from the top left corner of the box.
    pub(crate) parts: Vec<(Rect, Region)>,
}

/// A run of texels on one axis, and where it is drawn.
#[derive(Clone, Copy)]
struct Strip {
    first: u32,
    texels: u32,
    start: f32,
    end: f32,
}

impl Picture {
    /// The most quads that a repeating picture can take.
    pub const MAX_QUADS: usize = 1 << 16;

    /// Fits `region` into a box of `size`. Where they differ, the point `pivot` of the one lies on
    /// the same point of the other, from (0, 0) at the top left to (1, 1). Cuts are at whole texels.
    pub fn new(
        region: impl Into<Region>,
        fit: PictureFit,
        size: Vec2,
        pivot: Vec2,
    ) -> Result<Self, LevelError> {
        let region = region.into();
        // What is cut away from a trimmed region is clear, and still counts for its size.
        let own = region.size().as_uvec2().max(UVec2::ONE);
        let ratio = size / own.as_vec2();
        let strips = |axis: usize| {
            let (own, side, pivot) = (own[axis], size[axis], pivot[axis]);
            match fit {
                // However long such a box is, nothing shows in it.
                PictureFit::Repeat | PictureFit::NineSlice(_) if !size.cmpgt(Vec2::ZERO).all() => {
                    Vec::new()
                }
                PictureFit::Stretch => vec![scaled(own, ratio[axis], side, pivot)],
                PictureFit::Contain => vec![scaled(own, ratio.min_element(), side, pivot)],
                PictureFit::Overflow => vec![scaled(own, 1.0, side, pivot)],
                PictureFit::Cover => vec![cropped(own, ratio.max_element(), side, pivot)],
                PictureFit::Crop => vec![cropped(own, 1.0, side, pivot)],
                PictureFit::Repeat => {
                    let skipped = ((own as f32 - side) * pivot).ceil().rem_euclid(own as f32);
                    sliced(own, [0, 0], side, (skipped as u32).min(own - 1))
                }
                PictureFit::NineSlice([top, right, bottom, left]) => {
                    sliced(own, [[left, right], [top, bottom]][axis], side, 0)
                }
            }
        };
        let (columns, rows) = (strips(0), strips(1));
        if columns.len().saturating_mul(rows.len()) > Self::MAX_QUADS {
            let (UVec2 { x, y }, most) = (own, Self::MAX_QUADS);
            return Err(LevelError::Invalid(format!(
                "a picture of {x} x {y} would repeat more than {most} times over {} x {}",
                size.x, size.y
            )));
        }
        let pairs = rows
            .iter()
            .flat_map(|y| columns.iter().map(move |x| (x, y)));
        let parts = pairs.filter_map(|(x, y)| {
            let (min, max) = (Vec2::new(x.start, y.start), Vec2::new(x.end, y.end));
            let part = match uvec2(x.texels, y.texels) {
                texels if texels == own => region.clone(),
                texels => part_of(&region, uvec2(x.first, y.first), texels)?,
            };
            Some((Rect { min, max }, part)).filter(|(rect, _)| !rect.is_empty())
        });
        let parts = parts.collect();
        Ok(Self { region, fit, parts })
    }

    /// The whole of what it shows.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// How that fills its box.
    pub fn fit(&self) -> PictureFit {
        self.fit
    }

    /// The area that it draws in, measured from the top left corner of its box.
    pub fn bounds(&self) -> Rect {
        let rects = self.parts.iter().map(|&(rect, _)| rect);
        rects.reduce(Rect::union).unwrap_or_default()
    }
}

/// A rectangle of a region's whole frame, unless it is all clear border.
fn part_of(region: &Region, pos: UVec2, size: UVec2) -> Option<Region> {
    let frame = region.covered(region.size());
    let (start, end) = (frame.min.round().as_uvec2(), frame.max.round().as_uvec2());
    let (min, max) = (pos.max(start), (pos + size).min(end));
    let part = region.part(min - start, max.saturating_sub(min)).ok()?;
    part.trimmed(min - pos, size).ok()
}

fn scaled(texels: u32, scale: f32, side: f32, pivot: f32) -> Strip {
    let length = texels as f32 * scale;
    let start = (side - length) * pivot;
    Strip {
        first: 0,
        texels,
        start,
        end: start + length,
    }
}

fn cropped(own: u32, scale: f32, side: f32, pivot: f32) -> Strip {
    let texels = ((side / scale).round() as u32).clamp(1, own);
    let scale = scale.min(side / texels as f32);
    Strip {
        first: (((own - texels) as f32 * pivot) as u32).min(own - texels),
        ..scaled(texels, scale, side, pivot)
    }
}

/// The two borders, with what lies between them repeated, less the `skipped` texels of its first
/// copy. It stops just past the limit on quads.
fn sliced(own: u32, [before, after]: [u32; 2], side: f32, mut skipped: u32) -> Vec<Strip> {
    let before = before.min(own);
    let after = after.min(own - before);
    let middle = own - before - after;
    let strip = |first, texels, start: f32, limit: f32| Strip {
        first,
        texels,
        start,
        end: limit.min(start + texels as f32),
    };
    let far = (side - after as f32).max(0.0);
    let mut strips = vec![strip(0, before, 0.0, side)];
    let mut start = before as f32;
    while middle > 0 && start < far && strips.len() <= Picture::MAX_QUADS + 1 {
        let texels = ((far - start).ceil() as u32).min(middle - skipped);
        strips.push(strip(before + skipped, texels, start, far));
        start += (middle - std::mem::take(&mut skipped)) as f32;
    }
    strips.push(strip(own - after, after, far, side));
    strips.retain(|strip| strip.texels > 0);
    strips
}
