use stage_core::Image;

use crate::Cause;

/// How large a file may be. What is larger is refused before memory is set aside for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes in any file. 1 GiB by default.
    pub file_bytes: u64,
    /// Bytes in a file of text. 64 MiB by default.
    pub text_bytes: u64,
    /// Pixels along an image's side. 16,384 by default, which is also the most that can work.
    pub image_side: u64,
    /// Pixels in an image. 2²⁶, or 64 megapixels, by default.
    pub image_pixels: u64,
    /// Levels of things within things: nodes, groups, and files that need files. 256 by default.
    pub nesting: u64,
    /// Cells in a level, nodes in a tree and frames in a grid. 2²⁴, or 16 million, by default.
    pub cells: u64,
    /// Nodes in a prefab that is loaded, with those of the prefabs that it includes. 2²¹, or two
    /// million, by default.
    pub prefab_nodes: u64,
    /// Quads, vertices and triangles that such a prefab shows, where a mesh counts once for each
    /// node that shows it. 2²², or four million, by default.
    pub mesh_items: u64,
    /// Frames in all the tags of a sheet, with their repeats. 2²¹, or two million, by default.
    pub tag_frames: u64,
    /// Pixels that are inflated and blended to make the frames of a `.aseprite` file or of an
    /// animated image. One in a blend mode counts as several. 2³⁰, or a thousand million, by default.
    pub blended_pixels: u64,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Users cannot name this, so a descriptor that holds it can gain fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NonExhaustive;

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 1 << 30,
            text_bytes: 64 << 20,
            image_side: Image::MAX_SIDE.into(),
            image_pixels: 1 << 26,
            nesting: 256,
            cells: 1 << 24,
            prefab_nodes: 1 << 21,
            mesh_items: 1 << 22,
            tag_frames: 1 << 21,
            blended_pixels: 1 << 30,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Limits {
    /// Refuses this many levels of nesting if they are too many.
    pub(crate) fn check_nesting(&self, levels: u64) -> Result<(), Cause> {
        check(levels, "nesting", self.nesting, || {
            format!("{levels} levels deep")
        })
    }

    /// Refuses an image of this size if it is too large.
    pub fn check_image(&self, width: u32, height: u32) -> Result<(), Cause> {
        let found = || format!("{width}x{height} pixels");
        check(
            width.max(height).into(),
            "image_side",
            self.image_side.min(Image::MAX_SIDE.into()),
            found,
        )?;
        check(
            u64::from(width) * u64::from(height),
            "image_pixels",
            self.image_pixels,
            found,
        )
    }
}

pub(crate) fn check(
    value: u64,
    limit: &'static str,
    allowed: u64,
    found: impl Fn() -> String,
) -> Result<(), Cause> {
    if value > allowed {
        return Err(Cause::TooLarge {
            found: found(),
            limit,
            allowed,
        });
    }
    Ok(())
}

pub(crate) fn check_bytes(bytes: u64, limit: &'static str, allowed: u64) -> Result<(), Cause> {
    check(bytes, limit, allowed, || format!("{bytes} bytes"))
}
