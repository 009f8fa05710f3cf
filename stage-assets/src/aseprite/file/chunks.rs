//! The chunks that add a layer, a cel, a tileset, tags or a slice to the document.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_core::Color;
use stage_core::glam::ivec2;

use super::cursor::Cursor;
use super::details::{AsepriteLayer, AsepriteTag, AsepriteTileset};
use super::document::{Block, Cel, Content, Layer, TileMasks, Tileset};
use super::read::{Owner, Reader};
use super::user_data::{UserData, rect};
use crate::limits::check;
use crate::texture::bitmap::area;
use crate::{Cause, Slice};

const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

impl<'a> Reader<'a, '_> {
    pub(super) fn layer(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Cause> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, chunk.word()?);
        chunk.take(4)?;
        let (blend, [opacity, ..], name) = (chunk.word()?, chunk.array::<4>()?, chunk.string()?);
        let tileset = (kind == TILEMAP).then(|| chunk.dword()).transpose()?;

        let (document, limits) = (&mut self.document, self.limits);
        let index = document.layers.len();
        if index > u16::MAX.into() {
            return Err(Cause::Invalid(
                "it has more layers than cels can name".into(),
            ));
        }
        self.open_groups.truncate(level.into());
        limits.check_nesting(self.open_groups.len() as u64)?;
        let parent = self.open_groups.last().copied();
        let group_path = parent.map(|parent| &document.details.layers[parent].path);
        self.path_bytes += (group_path.map_or(0, String::len) + name.len()) as u64;
        check(self.path_bytes, "text_bytes", limits.text_bytes, || {
            format!("{} bytes in the paths of its layers", self.path_bytes)
        })?;
        document.details.layers.push(AsepriteLayer {
            path: group_path.map_or_else(|| name.clone(), |group| format!("{group}/{name}")),
            name,
            parent,
            is_group: kind == GROUP,
            is_reference: flags & 64 != 0,
            visible: flags & 1 != 0,
            tileset: tileset.and_then(|id| self.tileset_places.get(&id).copied()),
            user_data: UserData::default(),
            cel_data: BTreeMap::new(),
        });
        let is_background = flags & 8 != 0;
        let has_opacity = self.layers_have_opacity && !is_background;
        document.layers.push(Layer {
            kind,
            is_background,
            blend: if is_background { 0 } else { blend },
            opacity: if has_opacity { opacity } else { 255 },
            children: Vec::new(),
        });
        match parent {
            Some(parent) => document.layers[parent].children.push(index),
            None => document.top_layers.push(index),
        }
        self.open_groups.extend((kind == GROUP).then_some(index));
        self.owner = Owner::Layer(index);
        Ok(())
    }

    pub(super) fn cel(&mut self, chunk: &mut Cursor<'a>) -> Result<(), Cause> {
        let layer = usize::from(chunk.word()?);
        let pos = ivec2(chunk.short()?.into(), chunk.short()?.into());
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.take(5)?;
        self.owner = Owner::Nobody;
        if (self.document.layers.get(layer)).is_none_or(|layer| layer.kind == GROUP) {
            let frame = self.document.frames.len();
            self.warn(format!(
                "frame {frame} has a cel on no layer, which is left out"
            ));
            return Ok(());
        }
        let content = match kind {
            0 | 2 => {
                let (size, item_bytes) = (chunk.size()?, self.document.depth.bytes());
                let block = self.block(chunk.0, kind == 2, area(size), item_bytes);
                Some(Content::Pixels { block, size })
            }
            1 => self.linked(layer, chunk.word()?.into()),
            3 => Some(self.tilemap(chunk)?),
            _ => Some(Content::Unknown(kind)),
        };
        if let Some(content) = content {
            self.cels.push(Cel {
                layer,
                pos,
                opacity,
                z_index,
                content,
            });
            self.owner = Owner::Cel { layer };
        }
        Ok(())
    }

    /// `None` for a link to no cel, which Aseprite takes for an empty one.
    fn linked(&mut self, layer: usize, frame: usize) -> Option<Content> {
        let cels = &self.document.frames.get(frame)?.cels;
        let original = cels[cels.binary_search_by_key(&layer, |cel| cel.layer).ok()?];
        let cel_data = &mut self.document.details.layers[layer].cel_data;
        if let Some(shared) = cel_data.get(&frame).cloned() {
            cel_data.insert(self.document.frames.len(), shared);
        }
        Some(original.content)
    }

    fn tilemap(&mut self, chunk: &mut Cursor<'a>) -> Result<Content, Cause> {
        let (size, bits) = (chunk.size()?, chunk.word()?);
        if ![8, 16, 32].contains(&bits) {
            return Err(Cause::Unsupported(format!(
                "a tilemap with {bits} bits a tile"
            )));
        }
        let masks = TileMasks {
            id: chunk.dword()?,
            flip_x: chunk.dword()?,
            flip_y: chunk.dword()?,
            flip_diagonal: chunk.dword()?,
        };
        chunk.take(10)?;
        let block = self.block(chunk.0, true, area(size), usize::from(bits / 8));
        Ok(Content::Tiles { block, size, masks })
    }

    pub(super) fn tileset(&mut self, chunk: &mut Cursor<'a>) -> Result<(), Cause> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let tile_size = chunk.size()?;
        chunk.take(16)?;
        let name = chunk.string()?;
        let mut other_file = None;
        if flags & 1 != 0 {
            other_file = self.user_data.external.get(&chunk.dword()?).cloned();
            chunk.take(4)?;
        }
        let block = if flags & 2 != 0 {
            let length = if count > 0 { chunk.dword()? } else { 0 };
            let (bytes, item_bytes) = (chunk.take(length as usize)?, self.document.depth.bytes());
            Ok(self.block(
                bytes,
                count > 0,
                area(tile_size) * u64::from(count),
                item_bytes,
            ))
        } else {
            Err(other_file.unwrap_or_default())
        };
        let index = self.document.tilesets.len();
        let zero_is_empty = flags & 4 != 0;
        self.document.tilesets.push(Tileset {
            block,
            zero_is_empty,
        });
        self.document.details.tilesets.push(AsepriteTileset {
            name,
            tile_size,
            tile_count: count as usize,
            user_data: UserData::default(),
            tile_data: BTreeMap::new(),
        });
        self.tileset_places.insert(id, index);
        self.owner = Owner::Tileset(index);
        Ok(())
    }

    fn block(
        &mut self,
        bytes: &'a [u8],
        is_compressed: bool,
        items: u64,
        item_bytes: usize,
    ) -> usize {
        self.document.blocks.push(Block {
            bytes,
            is_compressed,
            items,
            item_bytes,
        });
        self.document.blocks.len() - 1
    }

    pub(super) fn tags(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Cause> {
        let tags = &mut self.document.details.tags;
        self.owner = Owner::Tag(tags.len());
        let count = chunk.word()?;
        chunk.take(8)?;
        for _ in 0..count {
            let frames = chunk.word()?.into()..=chunk.word()?.into();
            let (direction, repeat) = (chunk.byte()?, chunk.word()?.into());
            let [.., r, g, b, _] = chunk.array::<10>()?;
            tags.push(AsepriteTag {
                name: chunk.string()?,
                frames,
                reverse: matches!(direction, 1 | 3),
                ping_pong: matches!(direction, 2 | 3),
                repeat,
                user_data: UserData {
                    color: Some(Color::from_bytes([r, g, b, 255])),
                    ..UserData::default()
                },
            });
        }
        Ok(())
    }

    /// The betas of Aseprite 1.2 kept all slices in one chunk.
    pub(super) fn old_slices(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Cause> {
        let count = chunk.dword()?;
        chunk.take(8)?;
        (0..count).try_for_each(|_| self.slice(chunk))?;
        self.owner = Owner::Nobody;
        Ok(())
    }

    pub(super) fn slice(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Cause> {
        let (count, flags) = (chunk.dword()?, chunk.dword()?);
        chunk.take(4)?;
        let name: Arc<str> = chunk.string()?.into();
        let (keys, slice_data) = (
            &mut self.document.slices,
            &mut self.document.details.slice_data,
        );
        self.owner = Owner::Slice {
            index: slice_data.len(),
            first_key: keys.len(),
        };
        for _ in 0..count {
            let (frame, bounds) = (chunk.dword()? as usize, rect(chunk)?);
            let center = (flags & 1 != 0).then(|| rect(chunk)).transpose()?;
            let pivot = (flags & 2 != 0).then(|| chunk.point()).transpose()?;
            keys.push(Slice {
                name: Arc::clone(&name),
                frame,
                bounds,
                // The flag is for the whole slice, and a key without a centre has zeros.
                center: center.filter(|center| !center.is_empty()),
                pivot: pivot.map(|pivot| pivot.as_vec2()),
                data: Arc::default(),
            });
        }
        slice_data.push((name, UserData::default()));
        Ok(())
    }
}
