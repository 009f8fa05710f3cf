//! Draws pictures upright on pages of their own.

use std::collections::HashMap;

use stage_core::Image;
use stage_core::glam::{UVec2, uvec2};

use super::picture::{Picture, Piece};
use crate::limits::check;
use crate::texture::bitmap::{Bitmap, CLEAR, area};
use crate::texture::layout::Layout;
use crate::{Cause, Limits};

#[derive(Default)]
pub(super) struct Drawn {
    pub(super) pages: Vec<Bitmap>,
    /// The page and the corner of each picture.
    pub(super) spots: Vec<(usize, UVec2)>,
}

/// The pieces must lie within `packed`. The layout follows from the pictures alone, so images that
/// were packed alike stay alike.
pub(super) fn draw(
    pictures: &[&Picture],
    packed: Option<&Image>,
    limits: &Limits,
) -> Result<Drawn, Cause> {
    // Packers store equal frames once, and so do we.
    let (mut known, mut distinct) = (HashMap::new(), Vec::new());
    let mut numbers = Vec::new();
    for &picture in pictures {
        numbers.push(*known.entry(&picture.pieces).or_insert_with(|| {
            distinct.push(picture);
            distinct.len() - 1
        }));
    }
    let layers = |picture: &Picture| picture.pieces.iter().map(|piece| area(piece.size)).sum();
    let work = distinct
        .iter()
        .map(|picture| area(picture.kept).max(layers(picture)));
    let work: u64 = work.sum();
    let found = || format!("{work} pixels in frames that must be drawn again");
    check(work, "image_pixels", limits.image_pixels, found)?;

    let sizes: Vec<_> = distinct.iter().map(|picture| picture.kept).collect();
    let layout = Layout::new(&sizes, limits.image_side);
    let blank = |&size| Bitmap::filled(size, CLEAR);
    let mut pages: Vec<_> = layout.pages.iter().map(blank).collect();
    for (picture, &(page, corner)) in distinct.iter().zip(&layout.spots) {
        let mut upright = blank(&picture.kept);
        if let Some(packed) = packed {
            (picture.pieces.iter()).for_each(|piece| draw_piece(&mut upright, piece, packed));
        }
        pages[page].paste_extruded(&upright, corner);
    }
    let spots = numbers.iter().map(|&at| layout.spots[at]).collect();
    Ok(Drawn { pages, spots })
}

fn draw_piece(upright: &mut Bitmap, piece: &Piece, packed: &Image) {
    let width = packed.size().x;
    for y in 0..piece.size.y {
        let row = upright.span_mut(piece.to + uvec2(0, y), piece.size.x);
        // A clockwise turn makes the top row the rightmost column.
        let (first, step) = match piece.rotated {
            true => (piece.corner + uvec2(piece.size.y - 1 - y, 0), width),
            false => (piece.corner + uvec2(0, y), 1),
        };
        let from = &packed.pixels()[(first.y * width + first.x) as usize..];
        for (below, &above) in row.iter_mut().zip(from.iter().step_by(step as usize)) {
            *below = over(above, *below);
        }
    }
}

/// The normal blend, with straight alpha.
fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    if below[3] == 0 {
        return above;
    }
    let (top, bottom) = (u32::from(above[3]), u32::from(below[3]));
    let (top, bottom) = (top * 255, bottom * (255 - top));
    let total = top + bottom;
    let mix = |at: usize| {
        (u32::from(above[at]) * top + u32::from(below[at]) * bottom + total / 2) / total
    };
    [mix(0), mix(1), mix(2), (total + 127) / 255].map(|channel| channel as u8)
}
