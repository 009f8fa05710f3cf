//! The frames of an animation into regions: trimmed, shared where they are alike, and packed.

use std::collections::HashMap;
use std::sync::Arc;

use stage_core::glam::UVec2;
use stage_core::{Filter, Sheet};

use super::bitmap::{Area, Bitmap, CLEAR, area};
use super::layout::Layout;
use crate::limits::check;
use crate::path::file_name;
use crate::{Cause, Load};

pub(crate) struct FramePacker<'a> {
    load: &'a Load,
    canvas: UVec2,
    /// Whether each frame is kept whole and apart.
    untrimmed: bool,
    pictures: Vec<Arc<Bitmap>>,
    numbers: HashMap<Arc<Bitmap>, usize>,
    pixels: u64,
    /// The picture of each frame, and where on the canvas it lies.
    frames: Vec<(usize, UVec2)>,
}

impl<'a> FramePacker<'a> {
    pub(crate) fn new(load: &'a Load, canvas: UVec2, untrimmed: bool) -> Self {
        Self {
            load,
            canvas,
            untrimmed,
            pictures: Vec::new(),
            numbers: HashMap::new(),
            pixels: 0,
            frames: Vec::new(),
        }
    }

    /// Adds a frame that is clear but for a bitmap at `pos`.
    pub(crate) fn add(&mut self, bitmap: &Bitmap, pos: UVec2) -> Result<(), Cause> {
        let kept = self.kept_area(bitmap, pos);
        let mut picture = Bitmap::filled(kept.size, CLEAR);
        picture.paste(kept.pos, bitmap, pos);
        let (picture, next) = (Arc::new(picture), self.pictures.len());
        let number = match self.untrimmed {
            true => next,
            false => *self.numbers.entry(Arc::clone(&picture)).or_insert(next),
        };
        if number == next {
            self.keep(picture)?;
        }
        self.frames.push((number, kept.pos));
        Ok(())
    }

    /// Adds a frame that is the same as an earlier one.
    pub(crate) fn repeat(&mut self, frame: usize) -> Result<(), Cause> {
        let (mut number, offset) = self.frames[frame];
        if self.untrimmed {
            self.keep(Arc::clone(&self.pictures[number]))?;
            number = self.pictures.len() - 1;
        }
        self.frames.push((number, offset));
        Ok(())
    }

    /// Makes the textures. A reload replaces their pixels at once, so do all that can fail first.
    pub(crate) async fn finish(self) -> Result<Sheet, Cause> {
        let sizes: Vec<_> = self.pictures.iter().map(|picture| picture.size).collect();
        let layout = Layout::new(&sizes, self.load.limits().image_side);
        let blank = |&size| Bitmap::filled(size, CLEAR);
        let mut pages: Vec<_> = layout.pages.iter().map(blank).collect();
        drop(self.numbers);
        for (picture, &(page, corner)) in self.pictures.into_iter().zip(&layout.spots) {
            pages[page].paste_extruded(&picture, corner);
        }
        let mut textures = Vec::new();
        for page in pages {
            textures.push(self.load.texture(page.into_image()?).await?);
        }
        let file = file_name(self.load.path());
        let mut frames = Vec::new();
        for (number, (picture, offset)) in self.frames.into_iter().enumerate() {
            let (page, corner) = layout.spots[picture];
            let region = textures[page].part(corner, sizes[picture])?;
            // A name keeps frames that share their texels apart, and the packing out of state hashes.
            let name = format!("{file}#{number}");
            frames.push(region.trimmed(offset, self.canvas)?.named(&name));
        }
        Ok(Sheet::new(frames)?)
    }

    fn kept_area(&self, bitmap: &Bitmap, at: UVec2) -> Area {
        let (pos, size) = (UVec2::ZERO, self.canvas);
        match bitmap.painted_area() {
            _ if self.untrimmed => Area { pos, size },
            // A region cannot be empty.
            None => Area {
                pos,
                size: UVec2::ONE,
            },
            Some(painted) => {
                // With a clear pixel around it, a smooth edge fades as that of a whole frame does.
                let is_smooth = self.load.texture_options().filter != Some(Filter::Nearest);
                let (start, margin) = (at + painted.pos, UVec2::splat(is_smooth.into()));
                let pos = start.saturating_sub(margin);
                let size = (start + painted.size + margin).min(size) - pos;
                Area { pos, size }
            }
        }
    }

    fn keep(&mut self, picture: Arc<Bitmap>) -> Result<(), Cause> {
        self.pixels += area(picture.size);
        self.pictures.push(picture);
        check(
            self.pixels,
            "image_pixels",
            self.load.limits().image_pixels,
            || format!("{} pixels or more in its frames", self.pixels),
        )
    }
}
