//! Carries a frame's vertices, indices and uniforms to the device.
//!
//! They are packed into mapped memory, and each page of that reaches the device in one copy. So a
//! write is only a `memcpy`, and never disturbs what an earlier call of the frame reads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use stage_core::RenderError;
use wgpu::{
    BindGroup, BindGroupLayout, Buffer, BufferUsages, BufferViewMut, CommandEncoder, Device,
};

use super::scope::lost;
use super::{bindings, uniforms};

const PAGE_BYTES: u64 = 1 << 20;
/// How many frames an unused buffer is kept.
const PATIENCE: u64 = 120;

/// Memory of the device. What is written to it stays until the end of the next frame.
#[derive(Clone)]
pub(super) struct Page {
    pub(super) buffer: Buffer,
    pub(super) uniforms: BindGroup,
    capacity: u64,
    last_written: u64,
}

/// Memory that the CPU writes to.
struct Staging {
    buffer: Buffer,
    /// It is mapped, and nothing else is using it.
    is_free: Arc<AtomicBool>,
    last_written: u64,
}

/// A page that is being filled.
struct Filling {
    /// An index of `Stream::staging`.
    staging: usize,
    memory: BufferViewMut,
    page: Page,
    used: u64,
}

pub(super) struct Stream {
    device: Device,
    uniforms_layout: BindGroupLayout,
    pages: Vec<Page>,
    staging: Vec<Staging>,
    /// Those of the next submission. Only the last is written to.
    filling: Vec<Filling>,
    frame: u64,
}

impl Stream {
    pub(super) fn new(device: &Device, uniforms_layout: &BindGroupLayout) -> Self {
        Self {
            device: device.clone(),
            uniforms_layout: uniforms_layout.clone(),
            pages: Vec::new(),
            staging: Vec::new(),
            filling: Vec::new(),
            frame: 0,
        }
    }

    pub(super) fn frame(&self) -> u64 {
        self.frame
    }

    /// Returns where the bytes will be once they are submitted. `alignment` is a multiple of 4.
    pub(super) fn write(
        &mut self,
        bytes: &[u8],
        alignment: u64,
    ) -> Result<(&Page, u64), RenderError> {
        let length = (bytes.len() as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        let fits =
            |last: &Filling| last.used.next_multiple_of(alignment) + length <= last.page.capacity;
        if !self.filling.last().is_some_and(fits) {
            self.start_page(length.next_power_of_two().max(PAGE_BYTES))?;
        }
        let last = self.filling.last_mut().ok_or_else(lost)?;
        let start = last.used.next_multiple_of(alignment);
        (last
            .memory
            .slice(start as usize..start as usize + bytes.len()))
        .copy_from_slice(bytes);
        last.used = start + length;
        Ok((&last.page, start))
    }

    /// Records the copies of all that was written. They must be submitted before whatever reads it.
    pub(super) fn flush(&mut self, encoder: &mut CommandEncoder) {
        for Filling {
            staging,
            memory,
            page,
            used,
        } in self.filling.drain(..)
        {
            let Staging {
                buffer, is_free, ..
            } = &self.staging[staging];
            drop(memory);
            buffer.unmap();
            encoder.copy_buffer_to_buffer(buffer, 0, &page.buffer, 0, used);
            let is_free = Arc::clone(is_free);
            encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Write, .., move |mapped| {
                is_free.store(mapped.is_ok(), Ordering::Release);
            });
        }
    }

    /// Counts a frame, all of which has been flushed.
    pub(super) fn end_frame(&mut self) {
        self.frame += 1;
        (self.pages).retain(|page| self.frame - page.last_written <= PATIENCE);
        (self.staging).retain(|staging| self.frame - staging.last_written <= PATIENCE);
    }

    fn start_page(&mut self, capacity: u64) -> Result<(), RenderError> {
        let staging = self.take_staging(capacity);
        let memory = self.staging[staging]
            .buffer
            .get_mapped_range_mut(..)
            .map_err(|_| lost())?;
        let page = self.take_page(capacity);
        self.filling.push(Filling {
            staging,
            memory,
            page,
            used: 0,
        });
        Ok(())
    }

    fn take_staging(&mut self, capacity: u64) -> usize {
        let found = self.staging.iter().position(|staging| {
            staging.buffer.size() == capacity && staging.is_free.swap(false, Ordering::Acquire)
        });
        let index = found.unwrap_or(self.staging.len());
        if found.is_none() {
            self.staging.push(Staging {
                buffer: buffer(
                    &self.device,
                    capacity,
                    BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC,
                ),
                is_free: Arc::default(),
                last_written: 0,
            });
        }
        self.staging[index].last_written = self.frame;
        index
    }

    fn take_page(&mut self, capacity: u64) -> Page {
        let is_free =
            |page: &&mut Page| page.capacity == capacity && page.last_written + 1 < self.frame;
        if let Some(page) = self.pages.iter_mut().find(is_free) {
            page.last_written = self.frame;
            return page.clone();
        }
        let usage = GEOMETRY | BufferUsages::UNIFORM | BufferUsages::COPY_SRC;
        // The binding of the last uniforms reaches past them.
        let buffer = buffer(
            &self.device,
            capacity + uniforms::bytes(uniforms::END),
            usage,
        );
        let page = Page {
            uniforms: bindings::uniforms_in(&self.device, &self.uniforms_layout, &buffer),
            buffer,
            capacity,
            last_written: self.frame,
        };
        self.pages.push(page.clone());
        page
    }
}

/// The uses of a buffer that vertices or indices are copied to.
pub(super) const GEOMETRY: BufferUsages =
    (BufferUsages::VERTEX.union(BufferUsages::INDEX)).union(BufferUsages::COPY_DST);

pub(super) fn buffer(device: &Device, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("stage buffer"),
        size,
        usage,
        mapped_at_creation: usage.contains(BufferUsages::MAP_WRITE),
    })
}
