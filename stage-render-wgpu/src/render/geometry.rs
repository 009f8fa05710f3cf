//! The vertices and indices of chunks.
//!
//! What has just been written is drawn straight from the [`Stream`]. What then goes a frame without
//! a write is copied, on the device, to a buffer of its own. So a moving chunk costs no command
//! but its draw, and a still one costs no upload.

use std::ops::Range;

use stage_core::RenderError;
use wgpu::{Buffer, BufferSlice, CommandEncoder, Device};

use super::scope::lost;
use super::stream::{self, Stream};

/// What the cache of chunks knows as a buffer. It is an index of `Geometry::entries`.
pub(super) struct Handle(usize);

#[derive(Default)]
struct Entry {
    /// The most bytes that will be written.
    room: u64,
    /// Where the last bytes written are. `None` if that write failed.
    place: Option<(Buffer, Range<u64>)>,
    /// The frame of that write, for as long as they are in the stream.
    streamed_in: Option<u64>,
    own: Option<Buffer>,
}

#[derive(Default)]
pub(super) struct Geometry {
    entries: Vec<Entry>,
    vacant: Vec<usize>,
    /// The entries that were written in this frame, and in the one before.
    written: [Vec<usize>; 2],
}

impl Geometry {
    pub(super) fn slice(&self, handle: &Handle) -> Result<BufferSlice<'_>, RenderError> {
        let (buffer, range) = self.entries[handle.0].place.as_ref().ok_or_else(lost)?;
        Ok(buffer.slice(range.clone()))
    }

    /// Moves out of the stream what the next frame would write over. It follows the draws of `frame`.
    pub(super) fn settle(&mut self, device: &Device, encoder: &mut CommandEncoder, frame: u64) {
        self.written.reverse();
        for index in self.written[0].drain(..) {
            let entry = &mut self.entries[index];
            if entry
                .streamed_in
                .take_if(|written| *written < frame)
                .is_some()
                && let Some((page, range)) = entry.place.take()
            {
                let make = || stream::buffer(device, entry.room, stream::GEOMETRY);
                let (own, length) = (entry.own.get_or_insert_with(make), range.end - range.start);
                encoder.copy_buffer_to_buffer(&page, range.start, own, 0, length);
                entry.place = Some((own.clone(), 0..length));
            }
        }
    }
}

/// The buffers, for the cache of chunks.
pub(super) struct Buffers<'a>(pub(super) &'a mut Geometry, pub(super) &'a mut Stream);

impl stage_gpu::Device for Buffers<'_> {
    type Buffer = Handle;

    fn vertex_buffer_add(&mut self, bytes: usize) -> Handle {
        let Geometry {
            entries, vacant, ..
        } = self.0;
        let index = vacant.pop().unwrap_or_else(|| {
            entries.push(Entry::default());
            entries.len() - 1
        });
        entries[index].room = (bytes as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        Handle(index)
    }

    fn index_buffer_add(&mut self, indices: usize) -> Handle {
        self.vertex_buffer_add(indices * size_of::<u16>())
    }

    fn write_vertices(&mut self, handle: &mut Handle, bytes: &[u8]) {
        // A page is empty if its items were all clipped away. wgpu has no empty slices.
        if bytes.is_empty() {
            return;
        }
        let (entry, frame) = (&mut self.0.entries[handle.0], self.1.frame());
        let length = (bytes.len() as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        // A copy to the start of a cache line is the quickest.
        let written = self.1.write(bytes, 64).ok();
        entry.place = written.map(|(page, start)| (page.buffer.clone(), start..start + length));
        entry.streamed_in = Some(frame);
        self.0.written[0].push(handle.0);
    }

    fn write_indices(&mut self, handle: &mut Handle, indices: &[u16]) {
        self.write_vertices(handle, bytemuck::cast_slice(indices));
    }

    fn buffer_remove(&mut self, handle: Handle) {
        self.0.entries[handle.0] = Entry::default();
        self.0.vacant.push(handle.0);
    }
}
