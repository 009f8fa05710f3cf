//! The mixer after each tick: where it listens from and, offline, its samples.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;
use std::time::Duration;

use stage_audio::{SAMPLE_RATE, WavWriter};

use super::cannot_write;
use crate::runtime::Ending;
use crate::runtime::session::Session;
use crate::{Context, Controller, Result};

type Wav = WavWriter<BufWriter<File>>;

#[derive(Default)]
pub(crate) struct SoundOutput {
    wav: Option<Wav>,
    /// Gathers samples while a test listens.
    pub(crate) heard: Option<Vec<f32>>,
    block: Vec<f32>,
}

impl SoundOutput {
    fn take_wav(&mut self, path: &Path) -> io::Result<Wav> {
        self.wav.take().map_or_else(
            || WavWriter::new(BufWriter::new(File::create(path)?), SAMPLE_RATE, 2),
            Ok,
        )
    }

    pub(super) fn close(mut self, ctx: &Context, ending: Ending) -> Result {
        let Some(path) = ctx
            .settings
            .wav
            .as_ref()
            .filter(|_| self.wav.is_some() || ending == Ending::Finished)
        else {
            return Ok(());
        };
        self.take_wav(path)
            .and_then(Wav::finish)
            .map(drop)
            .map_err(|cause| cannot_write(path, cause))
    }
}

impl<G: Controller> Session<G> {
    pub(crate) fn move_listener(&mut self) {
        let ctx = &mut self.ctx;
        if ctx.settings.listen_from_camera {
            let seen = self.game.world(ctx).camera().visible_rect();
            ctx.audio.set_listener(seen.center(), seen.size().x / 2.0);
        }
    }

    pub(super) fn write_sound(&mut self) -> Result {
        self.move_listener();
        let (ctx, output) = (&mut self.ctx, &mut self.outputs.sound);
        if ctx.settings.uses_sound_device() && !ctx.is_fast_forwarding {
            return Ok(());
        }
        let time = Duration::try_from_secs_f64(self.elapsed).unwrap_or(Duration::MAX);
        if ctx.is_fast_forwarding || (ctx.settings.wav.is_none() && output.heard.is_none()) {
            ctx.audio.skip_to(time);
            return Ok(());
        }
        output.block.clear();
        ctx.audio.render_to(time, &mut output.block);
        if let Some(heard) = &mut output.heard {
            heard.extend_from_slice(&output.block);
        }
        let Some(path) = &ctx.settings.wav else {
            return Ok(());
        };
        let written = output.take_wav(path).and_then(|wav| {
            let wav = output.wav.insert(wav);
            wav.write(&output.block)?;
            wav.flush()
        });
        written.map_err(|cause| cannot_write(path, cause))
    }
}
