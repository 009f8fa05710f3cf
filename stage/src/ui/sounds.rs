//! Plays the theme's sounds.

use stage_audio::{Play, Sound};

use crate::{Context, warn};

/// A sound that cannot be loaded is reported, and never ends a run.
pub(crate) fn play_requested(ctx: &mut Context) {
    for wanted in ctx.ui.requested_sounds() {
        let play = Play {
            volume: wanted.volume,
            pitch: wanted.pitch,
            ..Play::default()
        };
        match (ctx.assets).load_now::<Sound>(&wanted.path, &mut ctx.resources) {
            Ok(sound) => _ = ctx.audio.play_with(sound, play),
            Err(error) => warn(format_args!("cannot play the theme's sound: {error}")),
        }
    }
}
