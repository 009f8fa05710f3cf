use std::mem::take;
use std::time::Duration;

use stage_core::RenderStats;

/// How many frames the history holds.
pub(crate) const HISTORY: usize = 120;

/// What the latest drawn frame cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Telemetry {
    /// Frames drawn so far.
    pub frames: u64,
    /// The real time from the frame before it.
    pub frame_time: Duration,
    /// How many ticks it ran.
    pub ticks: u64,
    /// The time that those ticks took together.
    pub update_time: Duration,
    /// The time that the latest tick took.
    pub tick_time: Duration,
    /// The time from the start of `draw` until the renderer had everything. A GPU works on after it.
    pub draw_time: Duration,
    /// The nodes in the trees drawn.
    pub nodes: usize,
    /// The batches drawn.
    pub batches: usize,
    /// The draw calls that those batches took on a GPU; 0 with the software renderer.
    pub draw_calls: usize,
    /// The bytes of geometry and texels sent to the device.
    pub uploaded_bytes: usize,
    history: [Duration; HISTORY],
    /// The ticks of the frame under way, and their time.
    pending: (u64, Duration),
    pending_nodes: usize,
}

impl Default for Telemetry {
    fn default() -> Self {
        Self {
            frames: 0,
            frame_time: Duration::ZERO,
            ticks: 0,
            update_time: Duration::ZERO,
            tick_time: Duration::ZERO,
            draw_time: Duration::ZERO,
            nodes: 0,
            batches: 0,
            draw_calls: 0,
            uploaded_bytes: 0,
            history: [Duration::ZERO; HISTORY],
            pending: Default::default(),
            pending_nodes: 0,
        }
    }
}

impl Telemetry {
    /// The times of up to 120 of the latest frames, oldest first.
    pub fn frame_times(&self) -> &[Duration] {
        // The first frame has none before it.
        &self.history[HISTORY - self.frames.saturating_sub(1).min(HISTORY as u64) as usize..]
    }

    /// Frames a second over the [`frame_times`](Self::frame_times); 0 before there are any.
    pub fn frame_rate(&self) -> f32 {
        let total: Duration = self.frame_times().iter().sum();
        if total.is_zero() {
            0.0
        } else {
            self.frame_times().len() as f32 / total.as_secs_f32()
        }
    }

    pub(crate) fn add_tick(&mut self, time: Duration) {
        self.tick_time = time;
        self.pending = (self.pending.0.saturating_add(1), self.pending.1 + time);
    }

    pub(crate) fn add_nodes(&mut self, nodes: usize) {
        self.pending_nodes += nodes;
    }

    pub(crate) fn add_drawing(&mut self, time: Duration, stats: RenderStats) {
        let nodes = take(&mut self.pending_nodes);
        (self.draw_time, self.nodes, self.batches) = (time, nodes, stats.batches);
        self.draw_calls = stats.draw_calls;
        self.uploaded_bytes = stats.geometry_bytes + stats.texture_bytes;
    }

    pub(crate) fn end_frame(&mut self, wall_dt: f32) {
        self.frames += 1;
        // A day is as good as for ever here, and sums of days cannot overflow.
        self.frame_time = Duration::from_secs_f32(wall_dt.min(86_400.0));
        (self.ticks, self.update_time) = take(&mut self.pending);
        self.history.rotate_left(1);
        self.history[HISTORY - 1] = self.frame_time;
    }
}
