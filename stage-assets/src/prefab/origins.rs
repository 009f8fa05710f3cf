//! The files that textures, frames, sequences and shaders came from.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use stage_core::shader::Shader;
use stage_core::{Filter, Material, Playback, Region, TexelRect, Texture};

use super::aseprite::AsepriteText;
use super::atlas::AtlasText;
use super::content::{ContentText, SheetText, SpriteText, rectangle};
use super::values::{FilterText, Written};
use crate::atlas::index::FrameIndex;
use crate::handle::Claim;
use crate::store::entry::{EntryId, Key};
use crate::texture::cut::Cut;
use crate::texture::frame_map::FrameMap;
use crate::{AsepriteOptions, AsepriteSheet, Assets, Atlas, Cause};

type Loaded<'a, T> = (&'a Key, &'a T, Arc<Claim>);

pub(super) struct Origins<'a> {
    images: HashMap<Texture, Vec<Loaded<'a, Region>>>,
    sheets: Vec<Loaded<'a, AsepriteSheet>>,
    /// The first sheet that has a frame, and its number there.
    frames: FrameMap<(usize, usize)>,
    atlases: Vec<(Loaded<'a, Atlas>, FrameIndex<'a>)>,
    materials: Vec<Loaded<'a, Material>>,
    default_filter: Filter,
    /// The assets named so far.
    pub(super) used: BTreeMap<EntryId, Arc<Claim>>,
}

impl<'a> Origins<'a> {
    pub(super) fn new(assets: &'a Assets) -> Self {
        let mut images = HashMap::<_, Vec<_>>::new();
        for image in assets
            .loaded::<Region>()
            .filter(|image| image.0.part.is_none())
        {
            images.entry(image.1.texture()).or_default().push(image);
        }
        let sheets: Vec<_> = assets.loaded::<AsepriteSheet>().collect();
        let frames = FrameMap::new(sheets.iter().enumerate().flat_map(|(sheet, loaded)| {
            let frames = loaded.1.frames().iter().enumerate();
            frames.map(move |(frame, region)| (region, (sheet, frame)))
        }));
        let indexed = |atlas: Loaded<'a, Atlas>| {
            let index = FrameIndex::new(atlas.1);
            (atlas, index)
        };
        Self {
            images,
            atlases: assets.loaded().map(indexed).collect(),
            sheets,
            frames,
            materials: assets.loaded().collect(),
            default_filter: assets.filter(),
            used: BTreeMap::new(),
        }
    }

    /// A sheet's frame is named as one, so that it outlasts a new export.
    pub(super) fn sprite(&mut self, region: &Region) -> Result<ContentText, Cause> {
        let packed = self.frames.get(region).copied();
        let packed = packed.filter(|&(sheet, _)| self.sheets[sheet].1.is_packed());
        let (sprite, image) = match packed {
            Some((sheet, frame)) => (None, &self.sheets[sheet].1.frames()[frame]),
            None => self
                .cut_of_any(region)
                .map(|(sprite, image)| (Some(sprite), image))?,
        };
        if region.mask() != image.mask() {
            return Err(Cause::Invalid(
                "its hit mask is not its file's; load the image with `TextureOptions::mask`".into(),
            ));
        }
        Ok(match self.frames.get(region) {
            Some(&(sheet, frame)) if packed.is_some() || region != image => {
                ContentText::Sheet(SheetText {
                    frame: Some(frame),
                    ..self.sheet(sheet)
                })
            }
            _ => ContentText::Sprite(sprite.ok_or_else(no_path)?),
        })
    }

    /// A region as a part of its image.
    pub(super) fn image(&mut self, region: &Region) -> Result<SpriteText, Cause> {
        Ok(self.cut(region)?.0)
    }

    /// The path of a shader; `None` if it was made in code.
    pub(super) fn shader(&mut self, shader: &Shader) -> Option<&'a str> {
        let (key, _, claim) = self.materials.iter().find(|(_, loaded, _)| {
            loaded.shader().name() == shader.name() && loaded.shader() == shader
        })?;
        self.used.insert(claim.id, Arc::clone(claim));
        Some(&key.path)
    }

    /// `None` if the sequence was made in code.
    pub(super) fn playing(
        &mut self,
        playback: &Playback,
    ) -> Option<(SheetText, &'a AsepriteSheet)> {
        let mut sheets = self.sheets.iter();
        let sheet = sheets.position(|loaded| playback.is_from(loaded.1.sequences()))?;
        let text = SheetText {
            play: Some(playback.name().into()),
            speed: playback.speed().to_text().filter(|speed| speed.0 != 1.0),
            paused: playback.is_paused().then_some(true),
            ..self.sheet(sheet)
        };
        Some((text, self.sheets[sheet].1))
    }

    /// As [`playing`](Self::playing), for a sequence of an atlas.
    pub(super) fn playing_atlas(&mut self, playback: &Playback) -> Option<(AtlasText, &'a Atlas)> {
        let mut atlases = self.atlases.iter().map(|atlas| &atlas.0);
        let (key, atlas, claim) = atlases.find(|loaded| playback.is_from(loaded.1.sequences()))?;
        self.used.insert(claim.id, Arc::clone(claim));
        let text = AtlasText {
            file: key.path.clone(),
            suffix: key.part.as_deref().map(Into::into),
            frame: None,
            play: Some(playback.name().into()),
            speed: playback.speed().to_text().filter(|speed| speed.0 != 1.0),
            paused: playback.is_paused().then_some(true),
            filter: self.filter(key),
            pack: key.options.pack.then_some(true),
            mask: key.options.mask,
        };
        Some((text, atlas))
    }

    pub(super) fn texels(
        &mut self,
        texture: Texture,
        texels: TexelRect,
    ) -> Result<SpriteText, Cause> {
        // The handle in a mesh may be from before a reload changed the size.
        let current = self.first_on(texture).map_or(texture, Region::texture);
        Ok(self
            .cut_of_any(&Region::new(current, texels.pos(), texels.size())?)?
            .0)
    }

    pub(super) fn whole(&mut self, texture: Texture) -> Result<SpriteText, Cause> {
        let current = self.first_on(texture)?.texture();
        let packed = |_| Cause::Unsupported("a triangle on a packed image".into());
        let text = self.cut(&current.into()).map_err(packed)?.0;
        match text.aseprite {
            Some(_) => Err(Cause::Unsupported("a triangle on chosen layers".into())),
            None => Ok(text),
        }
    }

    fn first_on(&self, texture: Texture) -> Result<&'a Region, Cause> {
        let first = self.images.get(&texture).and_then(|images| images.first());
        first.map(|image| image.1).ok_or_else(no_path)
    }

    fn cut(&mut self, region: &Region) -> Result<(SpriteText, &'a Region), Cause> {
        let mut images = self.images.get(&region.texture()).into_iter().flatten();
        let found = images.find_map(|image| Some((Cut::between(image.1, region)?, image)));
        let of_image = found.map(|(cut, (key, image, claim))| (cut, key, *image, claim, None));
        // A packer moves its frames about, so they go by name.
        let of_atlas = self.atlases.iter().find_map(|((key, _, claim), index)| {
            let (entry, cut) = index.find(region)?;
            Some((cut, key, &entry.region, claim, Some(entry.name.clone())))
        });
        let is_whole = of_image
            .as_ref()
            .is_some_and(|found| found.0 == Cut::default());
        let found = of_atlas.filter(|_| !is_whole).or(of_image);
        let (cut, key, image, claim, frame) = found.ok_or_else(no_path)?;
        self.used.insert(claim.id, Arc::clone(claim));
        let text = SpriteText {
            image: key.path.clone(),
            frame,
            suffix: key.part.as_deref().map(Into::into),
            rect: cut.rect.map(rectangle),
            trim: cut.trim.map(rectangle),
            filter: self.filter(key),
            pack: key.options.pack.then_some(true),
            mask: key.options.mask,
            aseprite: AsepriteText::of(key.aseprite.as_deref()),
        };
        Ok((text, image))
    }

    /// As `cut`, and also from a frame of a `.aseprite` file. That is named as an image of its own,
    /// since the next save packs it elsewhere.
    fn cut_of_any(&mut self, region: &Region) -> Result<(SpriteText, &'a Region), Cause> {
        self.cut(region).or_else(|error| {
            let sheets = self
                .sheets
                .iter()
                .enumerate()
                .filter(|(_, loaded)| loaded.1.is_aseprite_file());
            let mut frames = sheets.flat_map(|(sheet, &(key, loaded, _))| {
                let frames = loaded.frames().iter().enumerate();
                frames.map(move |(number, frame)| (sheet, key, number, frame))
            });
            let found = frames.find_map(|found| Some((Cut::between(found.3, region)?, found)));
            let (cut, (sheet, key, number, frame)) = found.ok_or(error)?;
            let offset = frame.covered(frame.size()).min.as_uvec2();
            let pos = offset + region.texels().pos() - frame.texels().pos();
            let options = AsepriteOptions {
                frame: number,
                ..key.aseprite.as_deref().cloned().unwrap_or_default()
            };
            let SheetText {
                file,
                filter,
                pack,
                mask,
                ..
            } = self.sheet(sheet);
            let text = SpriteText {
                image: file,
                frame: None,
                suffix: None,
                rect: Some(rectangle((pos, region.texels().size()))),
                trim: cut.trim.map(rectangle),
                filter,
                pack,
                mask,
                aseprite: AsepriteText::of(Some(&options)),
            };
            Ok((text, frame))
        })
    }

    fn sheet(&mut self, index: usize) -> SheetText {
        let (key, _, claim) = &self.sheets[index];
        self.used.insert(claim.id, Arc::clone(claim));
        SheetText {
            file: key.path.clone(),
            filter: self.filter(key),
            pack: key.options.pack.then_some(true),
            mask: key.options.mask,
            aseprite: AsepriteText::of(key.aseprite.as_deref()),
            ..SheetText::default()
        }
    }

    fn filter(&self, key: &Key) -> Option<FilterText> {
        let chosen = key
            .options
            .filter
            .filter(|&filter| filter != self.default_filter);
        chosen?.to_text()
    }
}

fn no_path() -> Cause {
    Cause::Invalid("its texture has no path, as it is not an image that these assets hold".into())
}
