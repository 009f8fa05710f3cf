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
}

impl Piece {
    pub(super) fn packed_size(&self) -> UVec2 {
        if self.rotated {
            self.size.yx()
        } else {
            self.size
        }
    }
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
        let (corner, mut size) = (uvec2(area.x.0, area.y.0), uvec2(area.w.0, area.h.0));
        let whole = (frame.source_size).map(|size| vec2(size.w.0, size.h.0).round().as_uvec2());
        let trim = frame.sprite_source_size;
        let kept = trim.map(|trim| vec2(trim.w.0, trim.h.0).round().as_uvec2());
        // Nearly every packer gives the upright size. The others give themselves away.
        if rotated && kept.or(whole) == Some(size.yx()) {
            size = size.yx();
        }
        // Inner padding counts in `frame`, and not in `spriteSourceSize`.
        let padding = size.saturating_sub(kept.unwrap_or(size)) / 2;
        let piece = Piece {
            corner: corner.saturating_add(if rotated { padding.yx() } else { padding }),
            size: size - padding * 2,
            rotated,
            to: UVec2::ZERO,
        };
        let offset = trim.filter(|_| whole.is_some());
        let offset = offset.map_or(IVec2::ZERO, |at| vec2(at.x.0, at.y.0).round().as_ivec2());
        let whole = whole.filter(|whole| whole.min_element() > 0);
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
}

/// What to say of a picture that [is clipped](Picture::is_clipped).
pub(crate) const CLIPPED: &str = "reaches beyond its `sourceSize`, and is cut off there";
