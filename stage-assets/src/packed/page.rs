//! Draws pictures upright on a page of their own.

use std::collections::HashMap;

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Image};

use super::picture::{Picture, Piece};
use crate::limits::check;
use crate::{Cause, Limits};

/// The page, and the corner of each picture on it. The pieces must lie within `packed`.
///
/// The layout follows from the pictures alone, so images that were packed alike stay alike.
pub(super) fn draw(
    pictures: &[&Picture],
    packed: Option<&Image>,
    limits: &Limits,
) -> Result<(Image, Vec<UVec2>), Cause> {
    // Packers store equal frames once, and so do we.
    let (mut known, mut distinct) = (HashMap::new(), Vec::new());
    let mut numbers = Vec::new();
    for &picture in pictures {
        numbers.push(*known.entry(&picture.pieces).or_insert_with(|| {
            distinct.push(picture);
            distinct.len() - 1
        }));
    }
    let (size, corners) = lay_out(&distinct);

    let pieces = distinct.iter().flat_map(|picture| &picture.pieces);
    let work = area(size).max(pieces.map(|piece| area(piece.size)).sum());
    let found = || format!("{work} pixels in frames that must be drawn again");
    // Our layout is looser than a packer's, so an image at the limit gets room to spare.
    check(work / 2, "image_pixels", limits.image_pixels, found)?;
    let side = size.max_element().into();
    check(side, "image_side", Image::MAX_SIDE.into(), found)?;

    let mut page = Image::filled(size, Color::CLEAR)?;
    for (picture, &corner) in distinct.iter().zip(&corners) {
        for (piece, packed) in picture.pieces.iter().zip(packed.into_iter().cycle()) {
            draw_piece(&mut page, corner + piece.to, piece, packed);
        }
        copy_edges(&mut page, corner, picture.kept);
    }
    Ok((page, numbers.iter().map(|&at| corners[at]).collect()))
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

/// Rows on a page that is about square, tallest first, with a pixel of room around each picture.
fn lay_out(pictures: &[&Picture]) -> (UVec2, Vec<UVec2>) {
    let room = |index: usize| pictures[index].kept + 2;
    let indices = 0..pictures.len();
    let total: u64 = indices.clone().map(|index| area(room(index))).sum();
    let width = total.isqrt().min(Image::MAX_SIDE.into()) as u32;
    let width = indices.clone().fold(width, |most, at| most.max(room(at).x));
    let mut order: Vec<_> = indices
        .map(|at| (usize::MAX - room(at).y as usize, at))
        .collect();
    order.sort_unstable();

    let mut corners = vec![UVec2::ZERO; pictures.len()];
    let (mut at, mut size) = (UVec2::ZERO, UVec2::ZERO);
    for (_, index) in order {
        if at.x + room(index).x > width {
            at = uvec2(0, size.y);
        }
        corners[index] = at.saturating_add(UVec2::ONE);
        size = size.max(at.saturating_add(room(index)));
        at.x += room(index).x;
    }
    (size, corners)
}

fn draw_piece(page: &mut Image, corner: UVec2, piece: &Piece, packed: &Image) {
    let (page_width, packed_width) = (page.size().x, packed.size().x);
    for y in 0..piece.size.y {
        let start = ((corner.y + y) * page_width + corner.x) as usize;
        let row = &mut page.pixels_mut()[start..][..piece.size.x as usize];
        let (first, step) = match piece.rotated {
            true => (piece.corner + uvec2(piece.size.y - 1 - y, 0), packed_width),
            false => (piece.corner + uvec2(0, y), 1),
        };
        let from = &packed.pixels()[(first.y * packed_width + first.x) as usize..];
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

/// Quads are clamped to their region, but triangles are not, and would sample a neighbour.
fn copy_edges(page: &mut Image, corner: UVec2, size: UVec2) {
    let stride = page.size().x as usize;
    let (width, height) = (size.x as usize, size.y as usize);
    let (pixels, first) = (
        page.pixels_mut(),
        corner.y as usize * stride + corner.x as usize,
    );
    for start in (0..height).map(|row| first + row * stride) {
        pixels[start - 1] = pixels[start];
        pixels[start + width] = pixels[start + width - 1];
    }
    let last = first + (height - 1) * stride;
    pixels.copy_within(first - 1..=first + width, first - 1 - stride);
    pixels.copy_within(last - 1..=last + width, last - 1 + stride);
}
