//! The half of a voice that kira mixes. Nothing here allocates, frees, waits or decodes.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, Release};

use kira::command::CommandReader;
use kira::info::Info;
use kira::{Frame, Panning};

use super::playhead::Playhead;
use super::resample::{MAX_STEP, ONE};
use super::source::Source;
use super::stream::Miss;
use super::{LAST_CALL, Orders, Status};
use crate::graph::Pace;
use crate::ramp::{CORRECTION, DECLICK, Ramp, STRIDE, Volume};

/// Pan, pitch and distance change every frame, so each change lasts until about the next.
const GLIDE: f32 = 0.02;

pub(crate) struct Player {
    source: Source,
    playhead: Playhead,
    orders: Orders,
    reader: CommandReader<Orders>,
    status: Arc<Status>,
    pace: Arc<Pace>,

    volume: Volume,
    pan: Ramp,
    pitch: Ramp,
    nearness: Ramp,
    /// The fade in or out.
    fade: Ramp,
    /// Zero while paused.
    gate: Ramp,
    /// Rises after a jump in the sound, while `echo` falls.
    entry: Ramp,
    /// The last frame before a jump, held and faded so that the wave has no step.
    echo: (Frame, Ramp),
    last: Frame,
    /// Until it has begun, a change needs no ramp.
    begun: bool,
    broken: bool,
}

impl Player {
    pub(super) fn new(
        source: Source,
        playhead: Playhead,
        orders: Orders,
        reader: CommandReader<Orders>,
        status: Arc<Status>,
        pace: Arc<Pace>,
    ) -> Self {
        let mut player = Self {
            source,
            playhead,
            orders,
            reader,
            status,
            pace,
            volume: Volume::new(orders.volume),
            pan: Ramp::at(orders.pan),
            pitch: Ramp::at(orders.pitch),
            nearness: Ramp::at(orders.nearness),
            fade: Ramp::at(0.0),
            gate: Ramp::at(if orders.paused { 0.0 } else { 1.0 }),
            entry: Ramp::at(1.0),
            echo: (Frame::ZERO, Ramp::at(0.0)),
            last: Frame::ZERO,
            begun: false,
            broken: false,
        };
        player.fade.go(1.0, orders.fade_in);
        player.mend();
        player
    }

    fn obey(&mut self, orders: Orders) {
        let (declick, glide) = if self.begun {
            (DECLICK, GLIDE)
        } else {
            (0.0, 0.0)
        };
        self.volume.obey(orders.volume, !self.begun);
        self.pan.follow(orders.pan, glide);
        self.pitch.follow(orders.pitch, glide);
        self.nearness.follow(orders.nearness, glide);
        self.gate
            .follow(if orders.paused { 0.0 } else { 1.0 }, declick);
        if let Some(seconds) = orders.stop.filter(|_| orders.stop != self.orders.stop) {
            self.fade
                .go(0.0, if seconds > DECLICK { seconds } else { declick });
        } else if orders.stop.is_none() && self.orders.stop.is_some() {
            self.fade.go(1.0, CORRECTION);
        }
        if orders.seeks != self.orders.seeks {
            self.playhead.seek(orders.seek_to);
            self.mend();
        }
        self.orders = orders;
    }

    /// Smooths over a jump. A sound's own beginning is left as sharp as it was made.
    fn mend(&mut self) {
        if self.last != Frame::ZERO {
            self.echo = (self.last, Ramp::at(1.0));
            self.echo.1.go(0.0, DECLICK);
        }
        let sharp = !self.begun && self.playhead.is_at_start();
        self.entry = Ramp::at(0.0);
        self.entry.go(1.0, if sharp { 0.0 } else { DECLICK });
    }

    fn is_held(&self) -> bool {
        self.gate.rests_at(0.0)
    }

    fn is_over(&self) -> bool {
        let stopped = self.orders.stop.is_some() && (self.fade.rests_at(0.0) || self.is_held());
        stopped || self.broken || self.playhead.steps_left(ONE) == 0
    }

    fn is_moving(&self) -> bool {
        let ramps = [
            &self.pan,
            &self.pitch,
            &self.nearness,
            &self.fade,
            &self.gate,
            &self.entry,
        ];
        self.volume.is_moving() || ramps.into_iter().any(Ramp::is_moving)
    }

    /// Rounded up, so that a second of sound never takes a frame more than a second.
    fn step(&self, dt: f64) -> u64 {
        let rate = f64::from(self.source.sound.sample_rate()) * f64::from(self.pitch.value());
        ((rate / dt.recip().round() * ONE as f64).ceil() as u64).clamp(1, MAX_STEP)
    }

    fn gains(&self) -> Frame {
        // A quarter of a sine keeps the power of a crossfade level.
        let fade = if self.fade.rests_at(1.0) {
            1.0
        } else {
            libm::sinf(self.fade.value() * FRAC_PI_2)
        };
        let ramps = self.nearness.value() * self.gate.value() * self.entry.value();
        Frame::from_mono(self.volume.value() * ramps * fade).panned(Panning(self.pan.value()))
    }

    fn advance(&mut self, step: u64, frames: u64, dt: f64) {
        let seconds = frames as f64 * dt;
        self.begun = true;
        self.playhead.advance(step, frames);
        self.volume.advance(seconds);
        let Self {
            pan,
            pitch,
            nearness,
            fade,
            gate,
            entry,
            ..
        } = self;
        for ramp in [pan, pitch, nearness, fade, gate, entry] {
            ramp.advance(seconds);
        }
    }

    /// Fills the start of `out`, and returns how many frames that was.
    fn mix_piece(&mut self, out: &mut [Frame], dt: f64) -> Result<usize, Miss> {
        let step = self.step(dt);
        let most = Source::most_frames(step).min(self.playhead.steps_left(step));
        let wanted = if self.is_moving() {
            out.len().min(STRIDE)
        } else {
            out.len()
        };
        let out = &mut out[..most.min(wanted as u64) as usize];
        if self.volume.value() * self.nearness.value() == 0.0 && !self.is_moving() {
            out.fill(Frame::ZERO);
        } else {
            self.source.read(&self.playhead, step, out)?;
        }

        let from = self.gains();
        self.advance(step, out.len() as u64, dt);
        let slope = (self.gains() - from) / out.len() as f32;
        for (frame, count) in out.iter_mut().zip(1..) {
            let gain = from + slope * count as f32;
            *frame = Frame::new(frame.left * gain.left, frame.right * gain.right);
        }
        Ok(out.len())
    }

    fn mix(&mut self, out: &mut [Frame], dt: f64) {
        let (mut done, mut miss) = (0, None);
        while done < out.len() && miss.is_none() && !self.is_over() && !self.is_held() {
            match self.mix_piece(&mut out[done..], dt) {
                Ok(frames) => done += frames,
                Err(why) => miss = Some(why),
            }
        }
        let (sounded, rest) = out.split_at_mut(done);
        self.add_echo(sounded, dt);
        rest.fill(Frame::ZERO);
        if let Some(miss) = miss {
            // The playhead waits, so a late block is heard late and not lost.
            self.broken = matches!(miss, Miss::Broken);
            if !self.entry.is_moving() || self.entry.value() > 0.0 {
                self.mend();
            }
            self.gate.advance(rest.len() as f64 * dt);
            if self.orders.stop.is_some() {
                self.fade.advance(rest.len() as f64 * dt);
            }
        }
        self.add_echo(rest, dt);
    }

    fn add_echo(&mut self, out: &mut [Frame], dt: f64) {
        let (held, level) = &mut self.echo;
        for frame in out.iter_mut() {
            if !level.is_moving() {
                break;
            }
            level.advance(dt);
            *frame += *held * level.value();
        }
        self.last = out.last().copied().unwrap_or(self.last);
    }

    fn skip(&mut self, mut frames: u64, dt: f64) {
        while frames > 0 && !self.is_over() && !self.is_held() {
            let steady = !self.pitch.is_moving() && !self.gate.is_moving();
            let piece = if steady {
                frames
            } else {
                frames.min(STRIDE as u64)
            };
            self.advance(self.step(dt), piece, dt);
            frames -= piece;
        }
        (self.last, self.echo.1) = (Frame::ZERO, Ramp::at(0.0));
        self.mend();
    }

    fn publish(&self) {
        self.status.publish(&self.playhead, self.orders.seeks);
        let is_ending = self.orders.stop.is_some() && self.fade.seconds_left() <= LAST_CALL;
        self.status.ending.store(is_ending, Relaxed);
        if self.is_over() && !self.echo.1.is_moving() {
            self.status.broke.store(self.broken, Release);
            self.status.ended.store(true, Release);
        }
    }
}

impl kira::sound::Sound for Player {
    fn on_start_processing(&mut self) {
        if let Some(orders) = self.reader.read().filter(|_| !self.finished()) {
            self.obey(orders);
            self.publish();
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        match self.pace.skipping() {
            Some(frames) => self.skip(frames, dt),
            None => self.mix(out, dt),
        }
        self.publish();
    }

    fn finished(&self) -> bool {
        self.status.has_ended()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.status.ended.store(true, Release);
        self.status.dropped.store(true, Release);
    }
}
