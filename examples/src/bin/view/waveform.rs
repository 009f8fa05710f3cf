//! A sound, drawn and played once.

use stage::audio::{Sound, Voice};
use stage::prelude::*;
use stage::tree::Mesh;
use stage_examples::look::{ACCENTS, PAPER};

pub(crate) const SIZE: Vec2 = vec2(800.0, 240.0);

pub(crate) struct Waveform {
    pub(crate) root: NodeId,
    sound: Sound,
    voice: Voice,
    playhead: NodeId,
    seconds: f64,
}

impl Waveform {
    pub(crate) fn add(ctx: &mut Context, sound: Sound, path: &str) -> Result<Self> {
        let peaks = sound
            .peaks(SIZE.x as usize)
            .map_err(|cause| Error::new(format_args!("{path}: {cause}")))?;
        let mut mesh = Mesh::new();
        for (column, peaks) in peaks.into_iter().enumerate() {
            let [bottom, top] = peaks
                .map(|sample| ((1.0 - sample.clamp(-1.0, 1.0)) * (SIZE.y - 1.0) / 2.0).round());
            mesh.push_rect(
                Rect::new(column as f32, top, 1.0, bottom - top + 1.0),
                ACCENTS[3],
            );
        }
        let root = ctx.stage.root_add(Place::mesh(mesh));
        let playhead = Place {
            visible: !ctx.is_headless(),
            ..Place::solid(vec2(1.0, SIZE.y), PAPER)
        };
        Ok(Self {
            root,
            playhead: ctx.stage.node_add(Some(root), playhead)?,
            voice: ctx.audio.play(&sound),
            sound,
            seconds: 0.0,
        })
    }

    /// Returns whether it has played to its end. Space plays it again.
    pub(crate) fn update(&mut self, ctx: &mut Context) -> Result<bool> {
        if ctx.input.pressed(Key::Space) {
            self.stop(ctx);
            (self.voice, self.seconds) = (ctx.audio.play(&self.sound), 0.0);
        }
        self.seconds += f64::from(ctx.dt());
        let share = self.seconds / self.sound.duration().as_secs_f64();
        ctx.stage
            .node_mut(self.playhead)?
            .teleport(vec2(share.min(1.0) as f32 * (SIZE.x - 1.0), 0.0));
        Ok(share >= 1.0)
    }

    pub(crate) fn stop(&self, ctx: &mut Context) {
        ctx.audio.stop(self.voice);
    }

    pub(crate) fn describe(&self, point: Vec2) -> String {
        let (length, channels) = (
            self.sound.duration().as_secs_f32(),
            ["mono", "stereo"][usize::from(self.sound.channels() > 1)],
        );
        format!(
            "{:.2} of {length:.2} s, {} Hz {channels}",
            (point.x / SIZE.x).clamp(0.0, 1.0) * length,
            self.sound.sample_rate()
        )
    }
}
