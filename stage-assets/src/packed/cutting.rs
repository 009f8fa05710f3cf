//! From the pictures in one image to regions.
//!
//! A region always lies upright in its texture, and all that draws, cuts or picks one relies on
//! that. So an image with a rotated frame is not used as a texture: its frames are drawn upright on
//! a page that takes its place. They all move, so that no pixel is kept twice.

use std::sync::Arc;

use stage_core::glam::UVec2;
use stage_core::{Image, Region};

use super::image::Forms;
pub(crate) use super::image::Wanted;
use super::page::{self, Drawn};
use super::picture::Picture;
use crate::{Cause, Load};

/// Pictures that were checked and drawn. A reload replaces a texture's pixels at once, so all that
/// can fail is done before one is made.
pub(crate) struct Cutting {
    pictures: Vec<Picture>,
    /// The image's file name, and its size.
    #[cfg(feature = "atlas")]
    pub(crate) image: (String, UVec2),
    shared: Option<Arc<Region>>,
    drawn: Drawn,
}

impl Cutting {
    /// `label` names a picture in an error.
    pub(crate) async fn new(
        load: &Load,
        image: &Wanted<'_>,
        mut pictures: Vec<Picture>,
        label: &(dyn Fn(usize) -> String + Sync),
    ) -> Result<Self, Cause> {
        let mut pieces = pictures.iter().flat_map(|picture| &picture.pieces);
        let any_rotated = pieces.any(|piece| piece.rotated);
        let forms = Forms {
            shared: !any_rotated,
            pixels: any_rotated || pictures.iter().any(|picture| picture.pieces.len() > 1),
        };
        let opened = image.open(load, forms).await?;
        let shared_size = opened.shared.as_ref().map(|image| image.texels().size());
        let room = opened.pixels.as_ref().map(Image::size).or(shared_size);
        let room = room.unwrap_or_default();
        for (index, picture) in pictures.iter_mut().enumerate() {
            picture.round_into(room);
            let fault = |fault| Cause::Invalid(format!("{}: {fault}", label(index)));
            check(picture, room).map_err(fault)?;
        }
        let is_drawn = |picture: &&Picture| any_rotated || picture.pieces.len() != 1;
        let drawn: Vec<_> = pictures.iter().filter(is_drawn).collect();
        let drawn = match drawn[..] {
            [] => Drawn::default(),
            _ => page::draw(&drawn, opened.pixels.as_ref(), load.limits())?,
        };
        Ok(Self {
            pictures,
            #[cfg(feature = "atlas")]
            image: (opened.name, room),
            shared: opened.shared,
            drawn,
        })
    }

    /// Whether the frames left their image for pages of their own.
    #[cfg(feature = "aseprite")]
    pub(crate) fn is_redrawn(&self) -> bool {
        self.shared.is_none()
    }

    /// The region of each picture.
    pub(crate) async fn regions(self, load: &Load) -> Result<Vec<Region>, Cause> {
        let (mut pages, mut spots) = (Vec::new(), self.drawn.spots.into_iter());
        for page in self.drawn.pages {
            pages.push(load.texture(page.into_image()?).await?);
        }
        let mut regions = Vec::new();
        for picture in self.pictures {
            let place = match (self.shared.as_deref(), &picture.pieces[..]) {
                (Some(shared), [piece]) => Some((shared, piece.corner)),
                _ => spots.next().map(|(page, corner)| (&pages[page], corner)),
            };
            if let Some((image, corner)) = place {
                let part = image.part(corner, picture.kept)?;
                regions.push(part.trimmed(picture.offset, picture.size)?);
            }
        }
        Ok(regions)
    }
}

fn check(picture: &Picture, room: UVec2) -> Result<(), String> {
    let spell = |size: UVec2| format!("{}x{}", size.x, size.y);
    for piece in &picture.pieces {
        let (corner, size) = (piece.corner, piece.packed_size());
        if corner.saturating_add(size).cmpgt(room).any() {
            let (size, room, UVec2 { x, y }) = (spell(size), spell(room), corner);
            return Err(format!(
                "a {size} rectangle at ({x}, {y}) does not fit in {room}"
            ));
        }
    }
    if picture.size.max_element() > Image::MAX_SIDE {
        let (size, most) = (spell(picture.size), Image::MAX_SIDE);
        return Err(format!(
            "it is {size} pixels, and a side can have {most} at most"
        ));
    }
    Ok(())
}
