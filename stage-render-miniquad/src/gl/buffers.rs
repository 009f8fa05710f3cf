//! miniquad's buffers, for the cache of chunks.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};
use stage_gpu::Device;

pub(super) struct Buffers<'a>(pub(super) &'a mut dyn RenderingBackend);

impl Device for Buffers<'_> {
    type Buffer = BufferId;

    fn vertex_buffer_add(&mut self, bytes: usize) -> BufferId {
        let room = BufferSource::empty::<u8>(bytes);
        (self.0).new_buffer(BufferType::VertexBuffer, BufferUsage::Dynamic, room)
    }

    fn index_buffer_add(&mut self, indices: usize) -> BufferId {
        let room = BufferSource::empty::<u16>(indices);
        (self.0).new_buffer(BufferType::IndexBuffer, BufferUsage::Dynamic, room)
    }

    fn write_vertices(&mut self, buffer: &mut BufferId, bytes: &[u8]) {
        self.0.buffer_update(*buffer, BufferSource::slice(bytes));
    }

    fn write_indices(&mut self, buffer: &mut BufferId, indices: &[u16]) {
        self.0.buffer_update(*buffer, BufferSource::slice(indices));
    }

    fn buffer_remove(&mut self, buffer: BufferId) {
        self.0.delete_buffer(buffer);
    }
}
