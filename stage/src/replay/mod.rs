//! Recording a run, and playing it again.

mod format;
mod player;
mod recorder;

use self::player::Player;
use self::recorder::Recorder;
use crate::runtime::Ending;
use crate::runtime::session::Session;
use crate::{App, Context, Controller, Result};

/// A run can do both at once, which records the same input again with new hashes.
pub(crate) struct Tape {
    player: Option<Player>,
    recorder: Option<Recorder>,
}

impl Tape {
    /// Sets the app up for any recording or replay.
    pub(crate) fn open(mut app: App) -> Result<(App, Option<Self>)> {
        if app.record.is_none() && app.replay.is_none() {
            return Ok((app, None));
        }
        let player = app
            .replay
            .clone()
            .map(|path| Player::open(&path, &mut app))
            .transpose()?;
        Ok((
            app,
            Some(Self {
                player,
                recorder: None,
            }),
        ))
    }

    /// Comes before the game is made, which may already change the saves.
    pub(crate) fn start(mut self, ctx: &mut Context) -> Result<Self> {
        self.recorder = ctx
            .app
            .record
            .clone()
            .map(|path| Recorder::create(&path, ctx))
            .transpose()?;
        ctx.checks_version_1 = self.player.is_some() && self.recorder.is_none();
        Ok(self)
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.player.as_ref().is_some_and(Player::has_ended)
    }

    /// How many ticks a replay has.
    #[cfg(feature = "clip")]
    pub(crate) fn ticks(&self) -> Option<u64> {
        self.player.as_ref().map(|player| player.ticks)
    }

    pub(crate) fn close(self, ctx: &Context, ending: Ending) -> Result {
        match (self.recorder, self.player) {
            (Some(recorder), _) => recorder.close(ending),
            (None, Some(player)) if ctx.requests.quit && ending != Ending::Failed => {
                player.check_ended()
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn record_input(tape: Option<&mut Tape>, ctx: &Context) -> Result {
    tape.and_then(|tape| tape.recorder.as_mut())
        .map_or(Ok(()), |recorder| recorder.begin_beat(ctx))
}

impl<G: Controller> Session<G> {
    pub(crate) fn before_beat(&mut self) {
        let Some(tape) = &mut self.tape else { return };
        // A changed file would change the game. And unused assets go before every beat, so that it
        // does not matter how beats fall into frames.
        self.ctx.assets.set_reloading(false);
        self.ctx.assets.update(&mut self.ctx.resources);
        if let Some(player) = &mut tape.player {
            player.begin_beat(&mut self.ctx);
        }
    }

    pub(crate) fn after_beat(&mut self, paused: bool) -> Result {
        let Some(tape) = &mut self.tape else {
            return Ok(());
        };
        let hash = self.ctx.state_hash(&self.game) as u32;
        match (&mut tape.recorder, &tape.player) {
            (Some(recorder), _) => recorder.end_beat(&self.ctx, paused, hash),
            (None, Some(player)) => player.end_beat(&self.ctx, paused, hash),
            (None, None) => Ok(()),
        }
    }
}
