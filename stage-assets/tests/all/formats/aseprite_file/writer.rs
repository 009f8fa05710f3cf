//! Writes `.aseprite` files. It needs only `miniz_oxide`, so any program can include it.

use miniz_oxide::deflate::compress_to_vec_zlib;

/// Flags of the header.
pub(crate) const LAYERS_HAVE_OPACITY: u32 = 1;
pub(crate) const GROUPS_ARE_COMPOSED: u32 = 2;

/// Flags of a layer.
pub(crate) const VISIBLE: u16 = 1;
pub(crate) const BACKGROUND: u16 = 8;
pub(crate) const REFERENCE: u16 = 64;

/// Little-endian values, one after another.
#[derive(Clone, Default)]
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Bytes {
    pub(crate) fn raw(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    pub(crate) fn words(self, words: &[u16]) -> Self {
        (words.iter()).fold(self, |bytes, word| bytes.raw(&word.to_le_bytes()))
    }

    pub(crate) fn longs(self, longs: &[i32]) -> Self {
        (longs.iter()).fold(self, |bytes, long| bytes.raw(&long.to_le_bytes()))
    }

    pub(crate) fn string(self, text: &str) -> Self {
        self.words(&[text.len() as u16]).raw(text.as_bytes())
    }

    fn zeros(self, count: usize) -> Self {
        self.raw(&vec![0; count])
    }

    /// Adds `inner` after a length that counts itself.
    fn block(self, inner: &Self) -> Self {
        self.longs(&[inner.0.len() as i32 + 4]).raw(&inner.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub(crate) name: &'a str,
    pub(crate) flags: u16,
    /// 0 for pixels, 1 for a group, and 2 for a tilemap on the tileset 0.
    pub(crate) kind: u16,
    /// How many groups are around it.
    pub(crate) level: u16,
    pub(crate) blend: u16,
    pub(crate) opacity: u8,
}

impl<'a> Layer<'a> {
    pub(crate) fn new(name: &'a str) -> Self {
        Self {
            name,
            flags: VISIBLE,
            kind: 0,
            level: 0,
            blend: 0,
            opacity: 255,
        }
    }

    pub(crate) fn group(name: &'a str) -> Self {
        Self {
            kind: 1,
            ..Self::new(name)
        }
    }

    pub(crate) fn at_level(self, level: u16) -> Self {
        Self { level, ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cel {
    pub(crate) layer: u16,
    pub(crate) pos: [i16; 2],
    pub(crate) opacity: u8,
    pub(crate) z_index: i16,
}

impl Cel {
    pub(crate) fn on(layer: u16) -> Self {
        Self {
            layer,
            pos: [0, 0],
            opacity: 255,
            z_index: 0,
        }
    }

    pub(crate) fn at(self, x: i16, y: i16) -> Self {
        Self {
            pos: [x, y],
            ..self
        }
    }
}

/// A sprite, which starts with one frame. Each call adds a chunk to the latest frame.
#[derive(Clone)]
pub(crate) struct Sprite {
    pub(crate) size: [u16; 2],
    /// 32 for RGBA, 16 for grey and alpha, and 8 for indices.
    pub(crate) depth: u16,
    pub(crate) flags: u32,
    pub(crate) transparent_index: u8,
    /// The milliseconds and the chunks of each.
    pub(crate) frames: Vec<(u16, Vec<Bytes>)>,
}

impl Sprite {
    pub(crate) fn new(width: u16, height: u16) -> Self {
        Self {
            size: [width, height],
            depth: 32,
            flags: LAYERS_HAVE_OPACITY,
            transparent_index: 0,
            frames: vec![(100, Vec::new())],
        }
    }

    pub(crate) fn next_frame(&mut self, milliseconds: u16) -> &mut Self {
        self.frames.push((milliseconds, Vec::new()));
        self
    }

    pub(crate) fn chunk(&mut self, kind: u16, data: Bytes) -> &mut Self {
        let last = self.frames.len() - 1;
        let chunk = Bytes::default().words(&[kind]).raw(&data.0);
        self.frames[last].1.push(chunk);
        self
    }

    pub(crate) fn layer(&mut self, layer: Layer<'_>) -> &mut Self {
        let Layer {
            name,
            flags,
            kind,
            level,
            blend,
            opacity,
        } = layer;
        let data = Bytes::default().words(&[flags, kind, level, 0, 0, blend]);
        let data = data.raw(&[opacity, 0, 0, 0]).string(name);
        self.chunk(0x2004, data.zeros(if kind == 2 { 4 } else { 0 }))
    }

    /// A cel of any type, with what follows its header.
    pub(crate) fn cel_of_kind(&mut self, cel: Cel, kind: u16, rest: Bytes) -> &mut Self {
        let [x, y] = cel.pos.map(i16::cast_unsigned);
        let data = Bytes::default()
            .words(&[cel.layer, x, y])
            .raw(&[cel.opacity]);
        let data = data.words(&[kind, cel.z_index.cast_unsigned()]).zeros(5);
        self.chunk(0x2005, data.raw(&rest.0))
    }

    /// Pixels in the sprite's depth, row by row.
    pub(crate) fn cel(&mut self, cel: Cel, width: u16, pixels: &[u8]) -> &mut Self {
        let height = pixels.len() / usize::from(self.depth / 8) / usize::from(width);
        let rest = Bytes::default().words(&[width, height as u16]);
        self.cel_of_kind(cel, 2, rest.raw(&compress_to_vec_zlib(pixels, 1)))
    }

    pub(crate) fn linked_cel(&mut self, cel: Cel, frame: u16) -> &mut Self {
        self.cel_of_kind(cel, 1, Bytes::default().words(&[frame]))
    }

    /// A cell is a tile, and whether it is flipped in x, in y and diagonally, as the bits 4, 2 and 1.
    pub(crate) fn tilemap(
        &mut self,
        cel: Cel,
        width: u16,
        bits: u16,
        cells: &[(u32, u32)],
    ) -> &mut Self {
        let shift = bits - 3;
        let values = cells.iter().map(|(tile, flips)| tile | (flips << shift));
        let bytes =
            values.flat_map(|value| value.to_le_bytes().into_iter().take(usize::from(bits / 8)));
        let rest = Bytes::default()
            .words(&[width, cells.len() as u16 / width, bits])
            .longs(&[(1 << shift) - 1, 4 << shift, 2 << shift, 1 << shift])
            .zeros(10)
            .raw(&compress_to_vec_zlib(&bytes.collect::<Vec<_>>(), 1));
        self.cel_of_kind(cel, 3, rest)
    }

    /// The tileset 0, with its tiles one below the other. Its flags are usually 6.
    pub(crate) fn tileset(
        &mut self,
        flags: i32,
        [width, height]: [u16; 2],
        pixels: &[u8],
    ) -> &mut Self {
        let count = pixels.len() / usize::from(width * height * self.depth / 8);
        let packed = compress_to_vec_zlib(pixels, 1);
        let data = Bytes::default().longs(&[0, flags, count as i32]);
        let data = data.words(&[width, height, 1]).zeros(14).string("tiles");
        let data = data.zeros(if flags & 1 != 0 { 8 } else { 0 });
        self.chunk(0x2023, data.longs(&[packed.len() as i32]).raw(&packed))
    }

    /// Sets the colours from `first` on.
    pub(crate) fn palette(&mut self, count: i32, first: i32, colors: &[[u8; 4]]) -> &mut Self {
        let last = first + colors.len() as i32 - 1;
        let data = Bytes::default().longs(&[count, first, last]).zeros(8);
        self.chunk(
            0x2019,
            colors
                .iter()
                .fold(data, |data, color| data.words(&[0]).raw(color)),
        )
    }

    /// Each is a name, a first and a last frame, a direction and a number of repeats.
    pub(crate) fn tags(&mut self, tags: &[(&str, u16, u16, u8, u16)]) -> &mut Self {
        let mut data = Bytes::default().words(&[tags.len() as u16]).zeros(8);
        for &(name, from, to, direction, repeat) in tags {
            data = data.words(&[from, to]).raw(&[direction]).words(&[repeat]);
            data = data.zeros(6).raw(&[0, 0, 255, 0]).string(name);
        }
        self.chunk(0x2018, data)
    }

    /// A key is a frame and a rectangle, then a centre with the flag 1, then a pivot with the flag 2.
    pub(crate) fn slice(&mut self, name: &str, flags: i32, keys: &[&[i32]]) -> &mut Self {
        let data = Bytes::default().longs(&[keys.len() as i32, flags, 0]);
        self.chunk(0x2022, data.string(name).longs(&keys.concat()))
    }

    /// User data for whatever came last.
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.chunk(0x2020, Bytes::default().longs(&[1]).string(text))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut file = Bytes::default()
            .words(&[0xa5e0, self.frames.len() as u16, width, height, self.depth])
            .raw(&self.flags.to_le_bytes())
            .words(&[100])
            .zeros(8)
            .raw(&[self.transparent_index])
            .zeros(99);
        for (milliseconds, chunks) in &self.frames {
            let short_count = chunks.len().min(0xffff) as u16;
            let frame = Bytes::default().words(&[0xf1fa, short_count, *milliseconds, 0]);
            let frame = frame.longs(&[chunks.len() as i32]);
            file = file.block(&chunks.iter().fold(frame, Bytes::block));
        }
        Bytes::default().block(&file).0
    }
}
