//! Real devices, through cpal.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, DeviceId, FromSample, I24, SampleFormat, SizedSample};
use cpal::{Stream, StreamConfig, SupportedBufferSize, U24};

use super::Vitals;
use super::callback::Callback;
use super::holder::Holder;
use super::keeper::Devices;
use crate::graph::Pump;

/// Left to choose, devices gave two seconds of latency, or called for one frame at a time.
const BUFFER_FRAMES: u32 = 512;
const TIME_TO_OPEN: Duration = Duration::from_secs(5);

pub(super) struct System;

impl Devices for System {
    type Stream = (Holder, Option<DeviceId>);

    /// Each stream gets a new thread. On Windows, one that has had a stream can fail to open the next
    /// device for good, with `RPC_E_CHANGED_MODE`.
    fn open(&mut self, pump: &Pump, vitals: &Arc<Vitals>) -> Result<Self::Stream, String> {
        hush();
        if cfg!(windows) {
            keep_enumerator_alive()?;
        }
        let (pump, vitals) = (pump.clone(), vitals.clone());
        Holder::new(move || open_default(&pump, &vitals))
    }

    fn is_default(&mut self, (_, id): &Self::Stream) -> bool {
        let default = cpal::default_host()
            .default_output_device()
            .and_then(|device| device.id().ok());
        id.is_none() || default.is_none() || default == *id
    }
}

/// On Windows cpal makes one COM enumerator of devices for the whole process, on the thread that first
/// needs it. When that thread ends, COM may unload the enumerator's code, and the next use crashes. So
/// the first use is on a thread that never ends.
fn keep_enumerator_alive() -> Result<(), String> {
    static FIRST_USE: OnceLock<Result<(Holder, ()), String>> = OnceLock::new();
    let look = || {
        cpal::default_host().default_output_device();
        Ok(((), ()))
    };
    let held = FIRST_USE.get_or_init(|| Holder::new(look));
    held.as_ref().map(drop).map_err(String::clone)
}

fn open_default(pump: &Pump, vitals: &Arc<Vitals>) -> Result<(Stream, Option<DeviceId>), String> {
    hush();
    let device = cpal::default_host()
        .default_output_device()
        .ok_or("the system has none")?;
    // ALSA always names a default. This is where it turns out not to exist.
    let offered = device.default_output_config().map_err(describe)?;
    let build = match offered.sample_format() {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        other => return Err(format!("it takes only {other} samples")),
    };
    let frames = match *offered.buffer_size() {
        SupportedBufferSize::Range { min, max } => BUFFER_FRAMES.min(max).max(min),
        SupportedBufferSize::Unknown => BUFFER_FRAMES,
    };
    let with = |buffer_size| {
        build(
            &device,
            StreamConfig {
                buffer_size,
                ..offered.config()
            },
            pump,
            vitals,
        )
    };
    let stream = with(BufferSize::Fixed(frames)).or_else(|_| with(BufferSize::Default));
    let stream = stream.map_err(describe)?;
    stream.play().map_err(describe)?;
    Ok((stream, device.id().ok()))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    pump: &Pump,
    vitals: &Arc<Vitals>,
) -> Result<Stream, cpal::Error> {
    let mut callback = Callback::new(
        pump.clone(),
        vitals.clone(),
        config.sample_rate,
        config.channels,
    );
    let vitals = vitals.clone();
    device.build_output_stream(
        config,
        move |out: &mut [T], _| callback.fill(out),
        // A dead server can call this 240,000 times a second.
        move |_| vitals.complained.store(true, Relaxed),
        Some(TIME_TO_OPEN),
    )
}

/// Keeps ALSA from printing several lines for each failed try. It holds for this thread only.
fn hush() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// The first of cpal's sentences, as a clause.
fn describe(error: cpal::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(". ").unwrap_or(text.trim_end_matches('.').len()));
    if text.chars().nth(1).is_some_and(char::is_lowercase)
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_lowercase();
    }
    text
}

#[cfg(test)]
#[cfg(windows)]
mod tests {
    use super::*;
    use crate::Mixer;
    use crate::device::Link;

    /// It plays only silence, and a machine with no device must fail in the same way each time.
    #[test]
    fn the_device_opens_again_after_the_thread_that_first_opened_it_has_ended() {
        let open_twice = || {
            let ends = Mixer::new().attach(Link::pair);
            [(); 2].map(|()| System.open(&ends.pump, &ends.vitals).map(drop))
        };
        let outcomes = [(); 2].map(|()| std::thread::spawn(open_twice).join().unwrap());
        let outcomes = outcomes.as_flattened();
        assert!(
            outcomes.iter().all(|one| *one == outcomes[0]),
            "{outcomes:?}"
        );
    }
}
