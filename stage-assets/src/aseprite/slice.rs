//! Slices, on a frame and in the world.

use std::sync::Arc;

use stage_core::glam::{Affine2, BVec2, Vec2};
use stage_core::{Content, NodeId, Playback, Rect, Region, Stage};

use super::AsepriteSheet;

/// A named rectangle of an [`AsepriteSheet`], from one frame until the next of the same name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its name.
    pub name: Arc<str>,
    /// The first frame that it applies to.
    pub frame: usize,
    /// Where it lies in the untrimmed frame. Empty where the slice is hidden.
    pub bounds: Rect,
    /// The middle part of a nine-slice, from the corner of `bounds`.
    pub center: Option<Rect>,
    /// Its pivot, from the corner of `bounds`.
    pub pivot: Option<Vec2>,
    /// The text that the artist gave it as user data.
    pub data: Arc<str>,
}

/// A slice where a node shows it, from [`AsepriteSheet::world_slice`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldSlice<'a> {
    /// The upright rectangle around it. That is the slice itself, unless the node is turned.
    pub bounds: Rect,
    /// Its corners in order around it, from the one that is at the top left in Aseprite.
    pub corners: [Vec2; 4],
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
    /// Takes a point of the frame, in Aseprite's pixels, to the world.
    pub transform: Affine2,
    /// The slice as it is on that frame.
    pub slice: &'a Slice,
}

impl WorldSlice<'_> {
    /// Whether a point of the world is within it, however it is turned.
    pub fn contains(&self, point: Vec2) -> bool {
        let to_frame =
            (self.transform.matrix2.determinant() != 0.0).then(|| self.transform.inverse());
        to_frame
            .is_some_and(|to_frame| self.slice.bounds.contains(to_frame.transform_point2(point)))
    }
}

impl AsepriteSheet {
    /// A slice as it is on a frame. `None` if there is none, or it is hidden there.
    pub fn slice(&self, name: &str, frame: usize) -> Option<&Slice> {
        let begun = |slice: &&Slice| *slice.name == *name && slice.frame <= frame;
        let latest = self
            .slices()
            .iter()
            .filter(begun)
            .max_by_key(|slice| slice.frame);
        latest.filter(|slice| !slice.bounds.is_empty())
    }

    /// Which of its [`frames`](Self::frames) a node shows. `None` if it shows none, or is gone.
    ///
    /// Frames that look alike are told apart. The exception is a JSON export whose duplicates were
    /// merged, on a node that plays none of its tags: that gives the first of them.
    pub fn frame_shown(&self, stage: &Stage, node: NodeId) -> Option<usize> {
        let shown = sprite(stage, node)?;
        let playback = stage
            .playback(node)
            .filter(|playback| playback.is_from(self.sequences()) && playback.region() == shown);
        let is_alike = |frame: &Region| {
            (frame.texture(), frame.texels(), frame.frame())
                == (shown.texture(), shown.texels(), shown.frame())
        };
        let is_exact = |frame: &Region| frame.name_code() == shown.name_code() && is_alike(frame);
        (playback.and_then(Playback::sheet_frame))
            .or_else(|| self.frames().iter().position(is_exact))
            .or_else(|| self.frames().iter().position(is_alike))
    }

    /// Where a slice lies in the world, on the frame that a node shows now. Use it for hit boxes,
    /// and for the places where things are held.
    ///
    /// It follows the node's flips, size, origin, scale and rotation, and those of its parents. It
    /// is `None` if that frame lacks the slice, or the node shows no frame of this sheet.
    ///
    /// ```
    /// use stage_assets::AsepriteSheet;
    /// use stage_core::{NodeId, Rect, Stage};
    ///
    /// fn strikes(art: &AsepriteSheet, stage: &Stage, hero: NodeId, enemy: Rect) -> bool {
    ///     let blade = art.world_slice(stage, hero, "blade");
    ///     blade.is_some_and(|blade| blade.bounds.overlaps(enemy))
    /// }
    /// ```
    pub fn world_slice(&self, stage: &Stage, node: NodeId, name: &str) -> Option<WorldSlice<'_>> {
        let slice = self.slice(name, self.frame_shown(stage, node)?)?;
        let look = stage.node(node).ok()?;
        let flips = BVec2::new(look.flip_x(), look.flip_y());
        let stretch = look.size() / sprite(stage, node)?.size();
        let to_node = Affine2::from_translation(Vec2::select(flips, look.size(), Vec2::ZERO))
            * Affine2::from_scale(Vec2::select(flips, -stretch, stretch));
        let transform = stage.world_transform(node).ok()? * to_node;
        let place = |point| transform.transform_point2(point);
        let corners = slice.bounds.corners().map(place);
        Some(WorldSlice {
            bounds: Rect::around(corners),
            corners,
            pivot: slice.pivot.map(|pivot| place(slice.bounds.min + pivot)),
            transform,
            slice,
        })
    }
}

fn sprite(stage: &Stage, node: NodeId) -> Option<&Region> {
    match stage.node(node).ok()?.content() {
        Content::Sprite(region) => Some(region),
        _ => None,
    }
}
