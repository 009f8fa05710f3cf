//! Joins a run to the recording that it writes, the one that it plays, or both.

#[cfg(not(target_arch = "wasm32"))]
mod dev;
mod draft;
mod fast_forward;
mod handover;
mod hashes;
mod player;
mod recorder;

use stage_replay::{Hashes, Part};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::dev::follow_dev_tool;
use self::fast_forward::FastForward;
use self::handover::Handover;
pub(crate) use self::hashes::state_hashes;
#[cfg(feature = "snapshots")]
pub(crate) use self::hashes::{HashTree, hasher_of_part};
use self::player::Player;
use self::recorder::Recorder;
use crate::platform::IN_PAGE;
use crate::runtime::Ending;
use crate::runtime::session::Session;
use crate::{App, Context, Controller, Error, Result};

/// A run can have both, which records the same input again with new hashes.
pub(crate) struct Recordings {
    player: Option<Player>,
    recorder: Option<Recorder>,
    /// There until the run has come to where it is to be seen.
    fast_forward: Option<FastForward>,
}

impl Recordings {
    /// Sets the app up for any recording or replay.
    pub(crate) fn open(mut app: App) -> Result<(App, Option<Self>)> {
        let settings = &app.settings;
        let (resumes, seeks) = (settings.resume.is_some(), settings.seek.is_some());
        let played = settings.replay.clone().or(settings.resume.clone());
        if resumes && settings.replay.is_some() {
            return Err(Error::usage(
                "--resume cannot go with --replay: one hands over to the player, and the other only shows",
            ));
        } else if seeks && played.is_none() {
            return Err(Error::usage(
                "--seek moves within a recording, so it needs --replay or --resume",
            ));
        } else if settings.record.is_none() && played.is_none() {
            return Ok((app, None));
        }
        let handover = resumes.then(|| Handover::take_from(&mut app));
        let player = played
            .map(|path| Player::open(&path, &mut app))
            .transpose()?;
        let fast_forward =
            (resumes || seeks).then(|| FastForward::new(&app.settings.time, handover));
        let recordings = Self {
            player,
            recorder: None,
            fast_forward: fast_forward.transpose()?,
        };
        Ok((app, Some(recordings)))
    }

    /// Comes before the game is made, which may already change the saves or play a sound.
    pub(crate) fn start(mut self, ctx: &mut Context) -> Result<Self> {
        ctx.is_fast_forwarding = self.fast_forward.is_some();
        #[cfg(feature = "sound")]
        if ctx.is_fast_forwarding {
            ctx.audio = stage_audio::Mixer::offline();
        }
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
            (Some(recorder), _) => recorder.close(ctx, ending),
            (None, Some(player)) if ctx.requests.quit && ending != Ending::Failed => {
                player.check_ended()
            }
            _ => Ok(()),
        }
    }
}

/// Whether the recorder is to get the ticks under way as they were recorded, and not as they now run.
///
/// A build that pauses otherwise would move the input to other ticks, and under `cargo stage dev` an
/// edit that is undone must give the old run back.
fn copies_resumed_ticks(ctx: &Context) -> bool {
    !IN_PAGE && ctx.settings.under_dev_tool && ctx.is_fast_forwarding
}

/// Each of these comes once for a tick, and once for a frame while time is stopped.
impl<G: Controller> Session<G> {
    pub(crate) fn replay_input(&mut self) -> Result {
        let Some(recordings) = &mut self.recordings else {
            return Ok(());
        };
        let ctx = &mut self.ctx;
        // A changed file would change the game, which only `cargo stage dev` can allow, as it checks
        // nothing. And unused assets go before every tick, so that it does not matter how ticks fall
        // into frames.
        let goes_on_reloading = ctx.settings.under_dev_tool && ctx.assets.is_reloading();
        ctx.assets.set_reloading(false);
        ctx.assets.update(&mut ctx.resources);
        ctx.assets.set_reloading(goes_on_reloading);
        let player = recordings.player.as_mut();
        player.map_or(Ok(()), |player| player.begin_tick(ctx))
    }

    pub(crate) fn record_input(&mut self) -> Result {
        let recorder = self
            .recordings
            .as_mut()
            .and_then(|both| both.recorder.as_mut())
            .filter(|_| !copies_resumed_ticks(&self.ctx));
        recorder.map_or(Ok(()), |recorder| recorder.begin_tick(&self.ctx))
    }

    pub(crate) fn record_or_check_state(&mut self, paused: bool) -> Result {
        let (Some(recordings), ctx) = (&mut self.recordings, &self.ctx) else {
            return Ok(());
        };
        let is_unchecked = recordings.recorder.is_none() && ctx.settings.resume.is_some();
        if is_unchecked || copies_resumed_ticks(ctx) {
            return Ok(());
        }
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
