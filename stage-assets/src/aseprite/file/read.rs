//! The header, the frames, and the kinds of chunk within them.

use std::collections::HashMap;
use std::sync::Arc;

use super::cursor::{Cursor, within};
use super::details::Details;
use super::document::{Cel, Depth, Document, Frame};
use super::palette::Palette;
use super::user_data::{UserData, UserDataReader};
use crate::{Cause, Limits};

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;
const MAX_WARNINGS: usize = 16;

/// Whose the next chunk of user data is.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Nobody,
    Sprite,
    Layer(usize),
    Cel {
        layer: usize,
    },
    /// The chunks of all tags follow one another.
    Tag(usize),
    Slice {
        index: usize,
        first_key: usize,
    },
    /// The chunks of all its tiles follow that of a tileset.
    Tileset(usize),
    Tile {
        tileset: usize,
        tile: usize,
    },
}

pub(super) struct Reader<'a, 'l> {
    pub(super) document: Document<'a>,
    pub(super) limits: &'l Limits,
    frame_count: usize,
    pub(super) layers_have_opacity: bool,
    /// The groups around the latest layer, outermost first.
    pub(super) open_groups: Vec<usize>,
    pub(super) path_bytes: u64,
    pub(super) tileset_places: HashMap<u32, usize>,
    /// Those of the frame that is being read.
    pub(super) cels: Vec<Cel>,
    pub(super) owner: Owner,
    pub(super) user_data: UserDataReader<'l>,
    palette: Palette,
    has_new_palette: bool,
}

pub(super) fn read<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Document<'a>, Cause> {
    let mut file = Cursor(bytes);
    let (mut reader, speed) = header(&mut file, limits).map_err(within(|| "the header".into()))?;
    for frame in 0..reader.frame_count {
        let read = reader.frame(&mut file, speed);
        read.map_err(within(|| format!("frame {frame}")))?;
    }
    Ok(reader.document)
}

/// Also gives the milliseconds of a frame that has none of its own.
fn header<'a, 'l>(
    file: &mut Cursor<'a>,
    limits: &'l Limits,
) -> Result<(Reader<'a, 'l>, u16), Cause> {
    let mut header = Cursor(file.take(HEADER_BYTES)?);
    // Some tools write a wrong length here, and Aseprite does not mind.
    header.take(6)?;
    let (frame_count, size, bits) = (header.word()?.into(), header.size()?, header.word()?);
    let (flags, speed) = (header.dword()?, header.word()?);
    header.take(8)?;
    let [transparent, ..] = header.array::<4>()?;
    let depth = match bits {
        32 => Depth::Rgba,
        16 => Depth::Grey,
        8 => Depth::Indexed { transparent },
        _ => return Err(Cause::Unsupported(format!("a colour depth of {bits} bits"))),
    };
    if frame_count == 0 || size.min_element() == 0 {
        let (width, height) = size.into();
        let fault = format!("it has {frame_count} frames of {width}x{height} pixels");
        return Err(Cause::Invalid(fault));
    }
    limits.check_image(size.x, size.y)?;
    let reader = Reader {
        document: Document {
            size,
            depth,
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            top_layers: Vec::new(),
            frames: Vec::new(),
            palettes: Vec::new(),
            blocks: Vec::new(),
            tilesets: Vec::new(),
            slices: Vec::new(),
            details: Details::default(),
            warnings: Vec::new(),
        },
        limits,
        frame_count,
        layers_have_opacity: flags & 1 != 0,
        open_groups: Vec::new(),
        path_bytes: 0,
        tileset_places: HashMap::new(),
        cels: Vec::new(),
        owner: Owner::Sprite,
        user_data: UserDataReader::new(limits),
        palette: Palette::new(header.word()?),
        has_new_palette: false,
    };
    Ok((reader, speed))
}

impl<'a> Reader<'a, '_> {
    fn frame(&mut self, file: &mut Cursor<'a>, speed: u16) -> Result<(), Cause> {
        let mut frame = file.block()?;
        if frame.word()? != FRAME_MAGIC {
            return Err(Cause::Invalid("its header is damaged".into()));
        }
        let (short_count, milliseconds) = (frame.word()?, frame.word()?);
        frame.take(2)?;
        let chunks = match (short_count, frame.dword()?) {
            (0 | 0xffff, count @ 1..) => count,
            (count, _) => count.into(),
        };
        for number in 0..chunks {
            let read = frame.block().and_then(|chunk| self.chunk(chunk));
            read.map_err(within(|| format!("chunk {number}")))?;
        }

        let Document {
            depth,
            palettes,
            frames,
            ..
        } = &mut self.document;
        let is_indexed = matches!(depth, Depth::Indexed { .. });
        if palettes
            .last()
            .is_none_or(|last| is_indexed && *last != self.palette)
        {
            palettes.push(self.palette.clone());
        }
        let mut cels = std::mem::take(&mut self.cels);
        cels.sort_by_key(|cel| cel.layer);
        cels.dedup_by_key(|cel| cel.layer);
        frames.push(Frame {
            milliseconds: if milliseconds > 0 {
                milliseconds
            } else {
                speed.max(1)
            },
            palette: palettes.len() - 1,
            cels,
        });
        if let Owner::Cel { .. } = self.owner {
            self.owner = Owner::Nobody;
        }
        Ok(())
    }

    fn chunk(&mut self, mut chunk: Cursor<'a>) -> Result<(), Cause> {
        let chunk = &mut chunk;
        match chunk.word()? {
            0x0004 if !self.has_new_palette => self.palette.read_old(chunk, false),
            // The specification gives this one as 0x0011, and Aseprite reads it as 11.
            0x000b | 0x0011 if !self.has_new_palette => self.palette.read_old(chunk, true),
            0x2004 => self.layer(chunk),
            0x2005 => self.cel(chunk),
            0x2008 => self.user_data.read_external_files(chunk),
            0x2018 => self.tags(chunk),
            0x2019 => {
                self.has_new_palette = true;
                self.palette.read(chunk)
            }
            0x2020 => self.attach_user_data(chunk),
            0x2021 => self.old_slices(chunk),
            0x2022 => self.slice(chunk),
            0x2023 => self.tileset(chunk),
            _ => Ok(()),
        }
    }

    fn attach_user_data(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Cause> {
        let mut data = UserData::default();
        match self.user_data.read(chunk, &mut data) {
            Err(unknown @ Cause::Unsupported(_)) => {
                self.warn(format!("{unknown}, so it and those after it are left out"));
            }
            read => read?,
        }
        let frame = self.document.frames.len();
        let Document {
            details, slices, ..
        } = &mut self.document;
        let has_any = data != UserData::default();
        match std::mem::replace(&mut self.owner, Owner::Nobody) {
            Owner::Nobody => {}
            Owner::Sprite => details.user_data = data,
            Owner::Layer(layer) => details.layers[layer].user_data = data,
            Owner::Cel { layer } => {
                let entry = has_any.then(|| (frame, Arc::new(data)));
                details.layers[layer].cel_data.extend(entry);
            }
            Owner::Tag(index) => {
                if let Some(tag) = details.tags.get_mut(index) {
                    let color = data.color.or(tag.user_data.color);
                    tag.user_data = UserData { color, ..data };
                    self.owner = Owner::Tag(index + 1);
                }
            }
            Owner::Slice { index, first_key } => {
                let text: Arc<str> = data.text.as_str().into();
                for key in &mut slices[first_key..] {
                    key.data = Arc::clone(&text);
                }
                details.slice_data[index].1 = data;
            }
            Owner::Tileset(tileset) => {
                details.tilesets[tileset].user_data = data;
                self.owner = Owner::Tile { tileset, tile: 0 };
            }
            Owner::Tile { tileset, tile } => {
                let entry = has_any.then_some((tile, data));
                details.tilesets[tileset].tile_data.extend(entry);
                self.owner = Owner::Tile {
                    tileset,
                    tile: tile + 1,
                };
            }
        }
        Ok(())
    }

    pub(super) fn warn(&mut self, message: String) {
        if self.document.warnings.len() < MAX_WARNINGS {
            self.document.warnings.push(message);
        }
    }
}
