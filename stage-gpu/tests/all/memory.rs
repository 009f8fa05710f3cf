//! A device in plain memory, which reads vertices back as the documentation of `Layout` says.

use stage_core::glam::Vec2;
use stage_core::{Blend, RenderStats, Stage, Texture};
use stage_gpu::{ChunkCache, Device, DrawCall, Layout, MAX_TEXTURES};

/// Buffers that were removed are `None`.
#[derive(Default)]
pub(crate) struct Memory(Vec<Option<Buffer>>);

struct Buffer {
    room: usize,
    /// Only what the last write sent, so that reading anything older fails.
    bytes: Vec<u8>,
}

impl Device for Memory {
    type Buffer = usize;

    fn vertex_buffer_add(&mut self, room: usize) -> usize {
        let bytes = Vec::new();
        self.0.push(Some(Buffer { room, bytes }));
        self.0.len() - 1
    }

    fn index_buffer_add(&mut self, indices: usize) -> usize {
        self.vertex_buffer_add(2 * indices)
    }

    fn write_vertices(&mut self, buffer: &mut usize, bytes: &[u8]) {
        let buffer = self.0[*buffer].as_mut().unwrap();
        assert!(bytes.len() <= buffer.room);
        buffer.bytes = bytes.to_vec();
    }

    fn write_indices(&mut self, buffer: &mut usize, indices: &[u16]) {
        assert!(!indices.contains(&u16::MAX));
        let bytes: Vec<_> = indices
            .iter()
            .flat_map(|index| index.to_ne_bytes())
            .collect();
        self.write_vertices(buffer, &bytes);
    }

    fn buffer_remove(&mut self, buffer: usize) {
        self.0[buffer].take().unwrap();
    }
}

/// What a shader is given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub(crate) pos: Vec2,
    pub(crate) color: [u8; 4],
    pub(crate) texture: Option<Texture>,
    pub(crate) texel: Vec2,
    /// The least and the greatest corner of what may be sampled.
    pub(crate) limits: [Vec2; 2],
}

pub(crate) struct Call {
    pub(crate) layout: Layout,
    pub(crate) blend: Blend,
    /// How many textures it binds, with solids as one more.
    pub(crate) slots: usize,
    pub(crate) triangles: Vec<[Corner; 3]>,
}

impl Memory {
    fn bytes(&self, buffer: usize) -> &[u8] {
        &self.0[buffer].as_ref().unwrap().bytes
    }

    fn corner(&self, call: &DrawCall<'_, usize>, index: usize) -> Corner {
        let part = |buffer: usize, size: usize| {
            &self.bytes(call.vertex_buffers[buffer])[index * size..][..size]
        };
        let bytes = match call.layout {
            Layout::Quads => [part(0, 8), part(1, 12)].concat(),
            _ => part(0, 28).to_vec(),
        };
        let float = |at: usize| f32::from_ne_bytes(bytes[at..at + 4].try_into().unwrap());
        let source = [12, 14, 16, 18].map(|at| u16::from_ne_bytes([bytes[at], bytes[at + 1]]));
        let slot: usize = (0..4)
            .map(|bit| usize::from(source[bit] >> 15) << bit)
            .sum();
        let [a, b, c, d] = source.map(|number| f32::from(number & 0x7fff));
        let (first, second) = (Vec2::new(a, b), Vec2::new(c, d));
        assert!(slot != MAX_TEXTURES || call.has_solids);
        Corner {
            pos: Vec2::new(float(0), float(4)),
            color: bytes[8..12].try_into().unwrap(),
            texture: (slot != MAX_TEXTURES).then(|| call.textures[slot]),
            texel: match call.layout {
                Layout::Quads => first,
                _ => Vec2::new(float(20), float(24)),
            },
            limits: [first.min(second), first.max(second)],
        }
    }

    fn read(&self, call: &DrawCall<'_, usize>) -> Call {
        assert!(call.textures.len() <= MAX_TEXTURES && call.indices.len().is_multiple_of(3));
        let indices = self.bytes(*call.index_buffer).as_chunks::<2>().0;
        let indices = &indices[call.indices.start as usize..call.indices.end as usize];
        let corner = |index| self.corner(call, u16::from_ne_bytes(index).into());
        let triangles = indices.as_chunks::<3>().0.iter();
        Call {
            layout: call.layout,
            blend: call.blend,
            slots: call.textures.len() + usize::from(call.has_solids),
            triangles: triangles.map(|triangle| triangle.map(corner)).collect(),
        }
    }
}

pub(crate) struct Gpu {
    memory: Memory,
    pub(crate) cache: ChunkCache<usize>,
}

impl Gpu {
    pub(crate) fn new() -> Self {
        let mut memory = Memory::default();
        let cache = ChunkCache::new(&mut memory);
        Self { memory, cache }
    }

    pub(crate) fn buffer_count(&self) -> usize {
        self.memory.0.iter().flatten().count()
    }

    /// Draws one frame.
    pub(crate) fn draw(&mut self, stage: &mut Stage) -> (Vec<Call>, RenderStats) {
        let (mut calls, mut stats) = (Vec::new(), RenderStats::default());
        for chunk in stage.draw_list().chunks() {
            let prepared = self.cache.prepare(&mut self.memory, &chunk, &mut stats);
            calls.extend(prepared.unwrap().map(|call| self.memory.read(&call)));
        }
        self.cache.end_frame(&mut self.memory);
        assert_eq!(stats.draw_calls, calls.len());
        (calls, stats)
    }
}
