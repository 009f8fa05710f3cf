//! Joins a run to the recording that it writes, the one that it plays, or both.

mod hashes;
mod player;
mod recorder;

use stage_replay::{Hashes, Part};

pub(crate) use self::hashes::state_hashes;
use self::player::Player;
use self::recorder::Recorder;
use crate::runtime::Ending;
use crate::runtime::session::Session;
use crate::{App, Context, Controller, Result};

/// A run can have both, which records the same input again with new hashes.
pub(crate) struct Recordings {
    player: Option<Player>,
    recorder: Option<Recorder>,
}

impl Recordings {
    /// Sets the app up for any recording or replay.
    pub(crate) fn open(mut app: App) -> Result<(App, Option<Self>)> {
        if app.settings.record.is_none() && app.settings.replay.is_none() {
            return Ok((app, None));
        }
        let player = app
            .settings
            .replay
            .clone()
            .map(|path| Player::open(&path, &mut app));
        let recordings = Self {
            player: player.transpose()?,
            recorder: None,
        };
        Ok((app, Some(recordings)))
    }

    /// Comes before the game is made, which may already change the saves.
    pub(crate) fn start(mut self, ctx: &mut Context) -> Result<Self> {
        let recorder = ctx
            .settings
            .record
            .clone()
            .map(|path| Recorder::new(&path, ctx));
        self.recorder = recorder.transpose()?;
        ctx.checks_version_1 =
            self.recorder.is_none() && self.player.as_ref().is_some_and(Player::is_version_1);
        Ok(self)
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.player.as_ref().is_some_and(Player::has_ended)
    }

    /// How many ticks a replay has.
    #[cfg(feature = "clip")]
    pub(crate) fn ticks(&self) -> Option<u64> {
        self.player.as_ref().map(|player| player.length.ticks)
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

/// Each of these comes once for a tick, and once for a frame while time is stopped.
impl<G: Controller> Session<G> {
    pub(crate) fn replay_input(&mut self) -> Result {
        let Some(recordings) = &mut self.recordings else {
            return Ok(());
        };
        // A changed file would change the game. And unused assets go before every tick, so that it
        // does not matter how ticks fall into frames.
        self.ctx.assets.set_reloading(false);
        self.ctx.assets.update(&mut self.ctx.resources);
        let player = recordings.player.as_mut();
        player.map_or(Ok(()), |player| player.begin_tick(&mut self.ctx))
    }

    pub(crate) fn record_input(&mut self) -> Result {
        let recorder = self
            .recordings
            .as_mut()
            .and_then(|both| both.recorder.as_mut());
        recorder.map_or(Ok(()), |recorder| recorder.begin_tick(&self.ctx))
    }

    pub(crate) fn record_or_check_state(&mut self, paused: bool) -> Result {
        let (Some(recordings), ctx) = (&mut self.recordings, &self.ctx) else {
            return Ok(());
        };
        let hashes = if ctx.checks_version_1 {
            Hashes::new().with(Part::Version1, ctx.state_hash(&self.game) as u32)
        } else {
            state_hashes(ctx, &self.game)
        };
        match (&mut recordings.recorder, &recordings.player) {
            (Some(recorder), _) => recorder.end_tick(ctx, paused, &hashes),
            (None, Some(player)) => player.end_tick(ctx, paused, &hashes),
            (None, None) => Ok(()),
        }
    }
}
