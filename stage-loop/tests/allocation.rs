//! Has its own binary because it replaces the allocator.

use std::time::Duration;

use stage_loop::{FrameTime, GameLoop, LoopHooks, LoopOptions, Timers};

#[derive(Default)]
struct Game {
    timers: Timers,
    fired: u32,
}

impl LoopHooks for Game {
    fn simulate(&mut self, dt: f32, _tick: u64) {
        self.timers.advance(dt);
        while self.timers.pop().is_some() {
            self.fired += 1;
        }
    }

    fn render(&mut self, _time: FrameTime, _frame: &mut ()) {}
}

#[test]
fn a_steady_frame_does_not_allocate() {
    let mut game = Game::default();
    game.timers.every(0.1, ()).unwrap();
    let options = LoopOptions {
        max_frame_rate: Some(25.0),
        ..LoopOptions::default()
    };
    let mut game_loop = GameLoop::new(options).unwrap();
    let counted = allocation_counter::measure(|| {
        for frame in 0..=1_000 {
            game_loop.frame(Duration::from_millis(frame * 10), &mut game);
        }
    });
    assert_eq!((counted.count_total, game.fired), (0, 100));
}
