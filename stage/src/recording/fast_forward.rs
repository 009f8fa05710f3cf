//! Plays the start of a recording at full speed, unseen and unheard.

use std::time::Duration;

use stage_loop::{GameLoop, LoopOptions, Step};

use super::handover::Handover;
use super::player::Player;
use crate::runtime::session::Session;
use crate::{Context, Controller, Result, warn};

/// It has a loop and a clock of its own, so the host's first frame is still the origin of time.
pub(super) struct FastForward {
    game_loop: GameLoop,
    now: Duration,
    /// A replay that seeks has none, as it goes on playing.
    handover: Option<Handover>,
}

impl FastForward {
    pub(super) fn new(time: &LoopOptions, handover: Option<Handover>) -> Result<Self> {
        let options = LoopOptions {
            // A variable step takes its rate from the cap.
            max_frame_rate: time.max_frame_rate.filter(|_| time.step == Step::Variable),
            max_frame_dt: Duration::MAX,
            ..time.clone()
        };
        Ok(Self {
            game_loop: GameLoop::new(options)?,
            now: Duration::ZERO,
            handover,
        })
    }

    /// The time of a frame that is worth one tick, whatever the time scale.
    fn next_frame(&mut self, ctx: &Context) -> Duration {
        let mut length = self.game_loop.time_of_frame(1);
        if matches!(ctx.settings.time.step, Step::Fixed { .. }) && !ctx.is_halted() {
            length = length.div_f64(ctx.time_scale().abs().into()) + Duration::from_nanos(1);
        }
        self.now = self.now.saturating_add(length);
        self.now
    }
}

impl<G: Controller> Session<G> {
    /// Runs what is left of any fast-forward, and leaves `game_loop` where that ends.
    ///
    /// Returns false if it has to wait for a file, which only happens in a page.
    pub(crate) fn fast_forward(&mut self, game_loop: &mut GameLoop) -> Result<bool> {
        let recordings = self.recordings.as_mut();
        let Some(mut run) = recordings.and_then(|both| both.fast_forward.take()) else {
            return Ok(true);
        };
        loop {
            self.ctx.assets.wait_all(&mut self.ctx.resources);
            let ctx = &mut self.ctx;
            if let Some(handover) = &mut run.handover {
                handover.follow_game(ctx)?;
                if let Some(player) = player(&mut self.recordings) {
                    player.pass_over_unwanted(ctx)?;
                    if ctx.requests.quit {
                        return Err(player.quit_early(self.ticks));
                    }
                }
            }
            if self.is_over() {
                break;
            }
            if self.ctx.assets.pending_count() > 0 {
                if let Some(recordings) = &mut self.recordings {
                    recordings.fast_forward = Some(run);
                }
                return Ok(false);
            }
            let (now, ticks) = (run.next_frame(&self.ctx), self.ticks);
            if let Err(error) = self.run_frame(&mut run.game_loop, now) {
                if run.handover.is_some() {
                    warn(format_args!(
                        "the game failed after {ticks} ticks of the recording that it was resuming"
                    ));
                }
                return Err(error);
            }
        }
        game_loop.continue_from(&run.game_loop);
        if self.ctx.settings.time.step == Step::Variable {
            // Its ticks had the recording's lengths, of which the loop knows nothing.
            game_loop.set_time(self.ctx.time() + f64::from(self.ctx.dt()));
        }
        #[cfg(feature = "snapshots")]
        self.timeline.after_tick(&mut game_loop.position());
        if super::copies_resumed_ticks(&self.ctx)
            && let Some(recordings) = &mut self.recordings
            && let (Some(player), Some(recorder)) = (&recordings.player, &mut recordings.recorder)
        {
            (player.played()?).try_for_each(|tick| recorder.copy(&self.ctx, &tick?))?;
        }
        self.end_fast_forward(run.handover);
        Ok(true)
    }

    fn end_fast_forward(&mut self, handover: Option<Handover>) {
        // A run that ends here never reaches the player's saves, or their speakers.
        if (self.ctx.settings.ticks).is_some_and(|limit| self.ticks >= limit) {
            return;
        }
        self.ctx.is_fast_forwarding = false;
        #[cfg(feature = "sound")]
        if self.ctx.settings.uses_sound_device() {
            self.ctx.audio.switch_to_device();
        }
        match (handover, player(&mut self.recordings)) {
            (Some(handover), _) => self.hand_over(handover),
            (None, Some(player)) => player.play_to_the_end(),
            (None, None) => {}
        }
    }
}

fn player(recordings: &mut Option<super::Recordings>) -> Option<&mut Player> {
    recordings.as_mut()?.player.as_mut()
}
