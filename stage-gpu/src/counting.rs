//! A renderer that only counts.

use stage_core::{DrawList, Frame, RenderError, RenderStats, Renderer, Resources};

use crate::{ChunkCache, Device};

/// A [`Renderer`] that draws nothing, and counts what a GPU backend would do.
///
/// [`end_frame`](Renderer::end_frame) returns the batches, the draw calls and the bytes of
/// geometry. It does not count texels. The [crate's page](crate) has an example.
#[derive(Debug)]
pub struct CountingRenderer {
    chunks: ChunkCache<()>,
    /// The counts of the frame that has begun and not ended.
    open: Option<RenderStats>,
}

impl CountingRenderer {
    /// A renderer that holds no chunk yet, so its first frame counts every one as uploaded.
    pub fn new() -> Self {
        Self {
            chunks: ChunkCache::new(&mut NoDevice),
            open: None,
        }
    }
}

impl Default for CountingRenderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Renderer for CountingRenderer {
    fn begin_frame(&mut self, _: &Frame) -> Result<(), RenderError> {
        self.open = Some(RenderStats::default());
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, _: &Resources) -> Result<(), RenderError> {
        let stats = self.open.as_mut().ok_or(RenderError::OutOfTurn("draw"))?;
        list.chunks()
            .try_for_each(|chunk| self.chunks.prepare(&mut NoDevice, &chunk, stats).map(drop))
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        let stats = (self.open.take()).ok_or(RenderError::OutOfTurn("end_frame"))?;
        self.chunks.end_frame(&mut NoDevice);
        Ok(stats)
    }
}

struct NoDevice;

impl Device for NoDevice {
    type Buffer = ();

    fn vertex_buffer_add(&mut self, _: usize) {}

    fn index_buffer_add(&mut self, _: usize) {}

    fn write_vertices(&mut self, (): &mut (), _: &[u8]) {}

    fn write_indices(&mut self, (): &mut (), _: &[u16]) {}

    fn buffer_remove(&mut self, (): ()) {}
}
