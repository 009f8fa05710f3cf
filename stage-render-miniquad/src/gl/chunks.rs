//! The geometry that the device holds, chunk by chunk.

use std::collections::HashMap;

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, GlContext, RenderingBackend};
use stage_core::{Chunk, ChunkId, RenderError, RenderStats};

use super::geometry::{Geometry, Layout, Run};

/// How many frames a chunk may go unmet before its buffers are freed.
const PATIENCE: u64 = 300;

pub(super) struct Chunks {
    held: HashMap<ChunkId, HeldChunk>,
    staging: Geometry,
    quad_indices: BufferId,
    frame: u64,
}

/// One chunk on the device.
pub(super) struct HeldChunk {
    /// `None` until a build has succeeded.
    revision: Option<u64>,
    last_met: u64,
    runs: Vec<Run>,
    quad_indices: BufferId,
    quad_vertices: Pages,
    triangle_vertices: Pages,
    triangle_indices: Pages,
}

impl Chunks {
    pub(super) fn new(gl: &mut GlContext) -> Self {
        let indices = Geometry::quad_indices();
        let quad_indices = gl.new_buffer(
            BufferType::IndexBuffer,
            BufferUsage::Immutable,
            BufferSource::slice(&indices),
        );
        Self {
            held: HashMap::new(),
            staging: Geometry::default(),
            quad_indices,
            frame: 0,
        }
    }

    /// Indices for as many quads as a page holds.
    pub(super) fn quad_indices(&self) -> BufferId {
        self.quad_indices
    }

    pub(super) fn count(&self) -> usize {
        self.held.len()
    }

    /// The device's copy of `chunk`, uploaded now unless it is current.
    pub(super) fn get(
        &mut self,
        gl: &mut GlContext,
        chunk: &Chunk<'_>,
        stats: &mut RenderStats,
    ) -> Result<&HeldChunk, RenderError> {
        let held = self.held.entry(chunk.id()).or_insert_with(|| HeldChunk {
            revision: None,
            last_met: 0,
            runs: Vec::new(),
            quad_indices: self.quad_indices,
            quad_vertices: Pages::new(BufferType::VertexBuffer),
            triangle_vertices: Pages::new(BufferType::VertexBuffer),
            triangle_indices: Pages::new(BufferType::IndexBuffer),
        });
        held.last_met = self.frame;
        if held.revision != Some(chunk.revision()) {
            held.revision = None;
            self.staging.build(chunk, &mut held.runs)?;
            let triangles = || self.staging.triangle_pages();
            stats.geometry_bytes += held.quad_vertices.upload(gl, self.staging.quad_pages())
                + held
                    .triangle_vertices
                    .upload(gl, triangles().map(|(vertices, _)| vertices))
                + held
                    .triangle_indices
                    .upload(gl, triangles().map(|(_, indices)| indices));
            held.revision = Some(chunk.revision());
        }
        Ok(held)
    }

    /// Counts a frame, and frees the chunks that have been away too long.
    pub(super) fn end_frame(&mut self, gl: &mut GlContext) {
        self.frame += 1;
        for (_, held) in self
            .held
            .extract_if(|_, held| self.frame - held.last_met > PATIENCE)
        {
            for pages in [
                held.quad_vertices,
                held.triangle_vertices,
                held.triangle_indices,
            ] {
                pages
                    .buffers
                    .into_iter()
                    .for_each(|buffer| gl.delete_buffer(buffer));
            }
        }
    }
}

impl HeldChunk {
    /// Its draw calls in order, each with its vertex buffer and its index buffer.
    pub(super) fn runs(&self) -> impl Iterator<Item = (&Run, BufferId, BufferId)> {
        self.runs.iter().map(|run| match run.layout {
            Layout::Quads => (run, self.quad_vertices.buffers[run.page], self.quad_indices),
            Layout::Triangles => (
                run,
                self.triangle_vertices.buffers[run.page],
                self.triangle_indices.buffers[run.page],
            ),
        })
    }
}

/// A buffer for each page.
struct Pages {
    kind: BufferType,
    buffers: Vec<BufferId>,
}

impl Pages {
    fn new(kind: BufferType) -> Self {
        Self {
            kind,
            buffers: Vec::new(),
        }
    }

    /// Returns the bytes sent.
    fn upload<'a, T: 'a>(
        &mut self,
        gl: &mut GlContext,
        pages: impl Iterator<Item = &'a [T]>,
    ) -> usize {
        let mut bytes = 0;
        for (number, page) in pages.enumerate() {
            // miniquad cannot grow a buffer, so one that is too small is replaced, with room to spare.
            let roomy = |gl: &mut GlContext| {
                gl.new_buffer(
                    self.kind,
                    BufferUsage::Dynamic,
                    BufferSource::empty::<T>(page.len() + page.len() / 2),
                )
            };
            match self.buffers.get_mut(number) {
                None => self.buffers.push(roomy(gl)),
                Some(buffer) if gl.buffer_size(*buffer) < size_of_val(page) => {
                    gl.delete_buffer(*buffer);
                    *buffer = roomy(gl);
                }
                Some(_) => {}
            }
            gl.buffer_update(self.buffers[number], BufferSource::slice(page));
            bytes += size_of_val(page);
        }
        bytes
    }
}
