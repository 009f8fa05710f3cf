//! Which pixels of a packed image a frame shows, and where.

use stage_core::glam::{IVec2, UVec2, Vec2Swizzles, uvec2, vec2};

use super::json::Frame;

/// A rectangle of the packed image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    /// Its top left corner in the packed image.
    pub(super) corner: UVec2,
    /// Its size once it is upright.
    pub(super) size: UVec2,
    /// The packer gave it a quarter turn clockwise.
    pub(super) rotated: bool,
    /// Where it goes, from the corner of what its picture keeps.
    pub(super) to: UVec2,
    /// The file gave fractions for its edges.
    is_rounded: bool,
}

impl Piece {
    pub(super) fn packed_size(&self) -> UVec2 {
        turned(self.size, self.rotated)
    }
}

fn turned<T: Vec2Swizzles>(size: T, rotated: bool) -> T {
    if rotated { size.yx() } else { size }
}

/// Pieces, from the bottom up, within a frame whose other pixels are clear.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(super) pieces: Vec<Piece>,
    /// Where the rectangle around the pieces lies in the frame. With no pieces it is one pixel.
    pub(super) offset: UVec2,
    pub(super) kept: UVec2,
    /// The size of the untrimmed frame.
    pub(crate) size: UVec2,
    /// Something reached beyond the frame, and was cut off.
    pub(crate) is_clipped: bool,
}

/// A frame's numbers, with the differences between packers taken out.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    piece: Piece,
    offset: IVec2,
    pub(crate) size: UVec2,
    /// Aseprite's Split Grid writes where a cell lay in the sprite as if that were its trim.
    #[cfg(feature = "aseprite")]
    pub(crate) cell: IVec2,
}

impl Placed {
    pub(crate) fn of(frame: &Frame) -> Self {
        let rotated = frame.rotated.as_ref().is_some_and(|flag| flag.is_true());
        let area = frame.frame;
        let (start, extent) = (vec2(area.x.0, area.y.0), vec2(area.w.0, area.h.0));
        let is_rounded = (start, extent) != (start.round(), extent.round());
        let whole = (frame.source_size).map(|size| vec2(size.w.0, size.h.0).round().as_uvec2());
        let trim = frame.sprite_source_size;
        let kept = trim.map(|trim| vec2(trim.w.0, trim.h.0).round().as_uvec2());
        // Nearly every packer gives the upright size. The others give themselves away.
        let is_turned = rotated && kept.or(whole) == Some(extent.yx().round().as_uvec2());
        // Edges are rounded, and not sizes, so that neighbours never overlap.
        let end = start + turned(extent, rotated && !is_turned);
        let corner = start.round().as_uvec2();
        let mut size = turned(end.round().as_uvec2() - corner, rotated);
        let offset = trim.filter(|_| whole.is_some());
        let offset = offset.map_or(IVec2::ZERO, |at| vec2(at.x.0, at.y.0).round().as_ivec2());
        let whole = whole.filter(|whole| whole.min_element() > 0);
        if is_rounded {
            // The original's size and the trim are rounded too, and may leave a pixel less.
            let before = offset.max(IVec2::ZERO).as_uvec2();
            let room = whole.map_or(size, |whole| whole.saturating_sub(before));
            size = room
                .clamp(size.saturating_sub(UVec2::ONE), size)
                .max(UVec2::ONE);
        }
        // Inner padding counts in `frame`, and not in `spriteSourceSize`.
        let padding = size.saturating_sub(kept.unwrap_or(size)) / 2;
        let piece = Piece {
            corner: corner.saturating_add(turned(padding, rotated)),
            size: size - padding * 2,
            rotated,
            to: UVec2::ZERO,
            is_rounded,
        };
        let size = whole.unwrap_or(piece.size).max(UVec2::ONE);
        let cell = if piece.size == size {
            offset
        } else {
            IVec2::ZERO
        };
        Self {
            piece,
            offset: offset - cell,
            size,
            #[cfg(feature = "aseprite")]
            cell,
        }
    }

    #[cfg(feature = "atlas")]
    pub(crate) fn untrimmed(self) -> Self {
        Self {
            offset: IVec2::ZERO,
            size: self.piece.size.max(UVec2::ONE),
            ..self
        }
    }

    pub(crate) fn picture(self) -> Picture {
        Picture::new(&[(self, IVec2::ZERO)], self.size)
    }

    /// The part that lies in a frame of `size` when its own frame is at `corner`.
    fn within(self, corner: IVec2, size: UVec2) -> Option<Piece> {
        // Far beyond any image, so what is held to it is still refused, and no sum overflows.
        const FAR: IVec2 = IVec2::splat(1 << 28);
        let signed = |size: UVec2| size.min(FAR.as_uvec2()).as_ivec2();
        let start = self.offset.saturating_add(corner).clamp(-FAR, FAR);
        let end = start + signed(self.piece.size);
        let (min, max) = (start.max(IVec2::ZERO), end.min(signed(size)));
        let (before, after) = ((min - start).as_uvec2(), (end - max).as_uvec2());
        // A clockwise turn brings the bottom edge to the left, and the left edge to the top.
        let turned = uvec2(after.y, before.x);
        let skipped = if self.piece.rotated { turned } else { before };
        min.cmplt(max).all().then(|| Piece {
            corner: self.piece.corner.saturating_add(skipped),
            size: (max - min).as_uvec2(),
            to: min.as_uvec2(),
            ..self.piece
        })
    }
}

impl Picture {
    /// Frames that are laid over one another, each with its corner at a point.
    pub(crate) fn new(frames: &[(Placed, IVec2)], size: UVec2) -> Self {
        let (mut pieces, mut is_clipped) = (Vec::new(), false);
        let (mut min, mut max) = (size, UVec2::ONE);
        for &(frame, corner) in frames {
            let piece = frame.within(corner, size);
            is_clipped |= frame.piece.size.min_element() > 0
                && piece.is_none_or(|piece| piece.size != frame.piece.size);
            if let Some(piece) = piece {
                (min, max) = (min.min(piece.to), max.max(piece.to + piece.size));
                pieces.push(piece);
            }
        }
        let offset = if pieces.is_empty() { UVec2::ZERO } else { min };
        pieces.iter_mut().for_each(|piece| piece.to -= offset);
        Self {
            pieces,
            offset,
            kept: max - offset,
            size,
            is_clipped,
        }
    }

    /// Takes back the pixel by which rounding may have put a frame beyond an image of this size.
    pub(super) fn round_into(&mut self, image: UVec2) {
        if let [piece] = &mut self.pieces[..]
            && let end = piece.corner.saturating_add(piece.packed_size())
            && piece.is_rounded
            && end.cmple(image + 1).all()
        {
            piece.corner = piece.corner.min(image.saturating_sub(UVec2::ONE));
            piece.size = turned(end.min(image) - piece.corner, piece.rotated);
            self.kept = piece.size;
        }
    }
}

/// What to say of a picture that [is clipped](Picture::is_clipped).
pub(crate) const CLIPPED: &str = "reaches beyond its `sourceSize`, and is cut off there";
