use std::time::Duration;

use crate::{FrameTime, LoopPosition, TickTime};

/// What a [`GameLoop`](crate::GameLoop) calls, listed here in the order of a frame.
///
/// `F` is whatever the frame source delivers, such as a canvas. The loop hands it to
/// [`render`](LoopHooks::render) unread.
pub trait LoopHooks<F: ?Sized = ()> {
    /// Starts each of the host's frames, even one that the rate cap will skip, with the real time
    /// since the one before. For what never pauses: sound, loading, real-time timers.
    fn begin_frame(&mut self, raw_dt: Duration) {
        let _ = raw_dt;
    }

    /// Whether time may pass. Asked before every tick, and once in a frame that has none due.
    ///
    /// After `false` the frame runs no more ticks, and those that were still due are dropped.
    fn should_simulate(&mut self) -> bool {
        true
    }

    /// Comes just before [`simulate`](LoopHooks::simulate), for hooks that want the simulated time.
    fn begin_tick(&mut self, time: TickTime) {
        let _ = time;
    }

    /// Moves the game on by `dt` seconds.
    fn simulate(&mut self, dt: f32, tick: u64);

    /// Comes after each tick, with where the loop then is. To go back in time, overwrite that with
    /// an earlier position.
    fn after_tick(&mut self, position: &mut LoopPosition) {
        let _ = position;
    }

    /// Whether to draw this frame, given the host's time. Ticks run either way.
    fn should_render(&mut self, now: Duration) -> bool {
        let _ = now;
        true
    }

    /// Draws the game.
    fn render(&mut self, time: FrameTime, frame: &mut F);
}
