//! Stands in for vertical sync where swapping buffers does not wait, as under Xvfb.

use std::time::Duration;

/// miniquad does not tell the display's rate, so this is the commonest.
const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// No display is this quick.
const TOO_QUICK: Duration = Duration::from_micros(1500);
/// Enough that the few frames which a driver queues without waiting do not decide.
const TRIAL_FRAMES: u32 = 16;
/// Swaps may begin to wait again, as when a window comes back into view.
const RETRIAL_AFTER: Duration = Duration::from_secs(2);

pub(super) enum Throttle {
    /// Timing the frames, to see whether something holds them back.
    Trial {
        since: Duration,
        frames: u32,
    },
    Sleeping {
        due: Duration,
        until: Duration,
    },
}

impl Throttle {
    /// A software driver is slow enough to pass for a display, so it goes by its name.
    pub(super) fn new(device_name: &str) -> Self {
        const SOFTWARE: [&str; 5] = [
            "llvmpipe",
            "softpipe",
            "SwiftShader",
            "Software",
            "Basic Render",
        ];
        if SOFTWARE.iter().any(|name| device_name.contains(name)) {
            Self::Sleeping {
                due: Duration::ZERO,
                until: Duration::MAX,
            }
        } else {
            Self::Trial {
                since: Duration::ZERO,
                frames: 0,
            }
        }
    }

    /// How long to sleep before a frame that could start at `now`.
    pub(super) fn delay(&mut self, now: Duration) -> Duration {
        match self {
            Self::Trial { frames, .. } if *frames < TRIAL_FRAMES => *frames += 1,
            Self::Trial { since, .. } if now.saturating_sub(*since) < TOO_QUICK * TRIAL_FRAMES => {
                *self = Self::Sleeping {
                    due: now + PERIOD,
                    until: now + RETRIAL_AFTER,
                };
            }
            Self::Sleeping { due, until } if now < *until => {
                let start = now.max(*due);
                *due = start + PERIOD;
                return start - now;
            }
            _ => {
                *self = Self::Trial {
                    since: now,
                    frames: 1,
                }
            }
        }
        Duration::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames in ten seconds, when each takes `period` apart from sleep.
    fn frames(throttle: &mut Throttle, now: &mut Duration, period: Duration) -> usize {
        let end = *now + Duration::from_secs(10);
        let step = || {
            *now += throttle.delay(*now) + period;
            (*now < end).then_some(())
        };
        std::iter::from_fn(step).count()
    }

    #[test]
    fn a_software_driver_is_held_to_sixty() {
        let mut throttle = Throttle::new("llvmpipe (LLVM 15.0.6, 256 bits)");
        assert_eq!(
            frames(
                &mut throttle,
                &mut Duration::default(),
                Duration::from_millis(4)
            ),
            600
        );
    }

    #[test]
    fn a_gpu_is_held_back_only_while_its_swaps_do_not_wait() {
        let (mut throttle, mut now) = (Throttle::new("Radeon"), Duration::ZERO);
        let (display, spinning) = (Duration::from_millis(4), Duration::from_micros(300));
        assert_eq!(frames(&mut throttle, &mut now, display), 2499);
        assert!((600..700).contains(&frames(&mut throttle, &mut now, spinning)));
        frames(&mut throttle, &mut now, display);
        assert_eq!(frames(&mut throttle, &mut now, display), 2499);
    }
}
