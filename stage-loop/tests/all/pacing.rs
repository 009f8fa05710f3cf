use std::time::Duration;

use stage_loop::{FramePacer, PacerReport};

use crate::rig::{Dice, ms};

fn both_modes() -> [FramePacer; 2] {
    [
        FramePacer::new(60.0).unwrap(),
        FramePacer::even(60.0).unwrap(),
    ]
}

/// The strides over a minute on a display whose frames come up to `jitter` of a frame late.
fn strides(pacer: &mut FramePacer, display: f64, jitter: f64) -> Vec<u32> {
    let (mut dice, interval) = (Dice(display as u64), Duration::from_secs_f64(1.0 / display));
    let passed: Vec<u32> = (0..(display * 60.0) as u32)
        .filter(|&frame| pacer.offer(interval * frame + dice.nanos_below(interval.mul_f64(jitter))))
        .collect();
    passed.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn the_rate_holds_on_any_faster_display() {
    for display in (60..=250).chain([360, 500, 3_000]).map(f64::from) {
        for jitter in [0.0, 0.3] {
            let mut pacer = FramePacer::new(60.0).unwrap();
            strides(&mut pacer, display, jitter);
            let report = pacer.report();
            assert!(
                (report.rate - 60.0).abs() < 0.03,
                "{display} {jitter} {report:?}"
            );
            assert_eq!(report.slips, 0, "{display} {jitter}");
        }
    }
}

#[test]
fn the_stride_is_even_under_jitter_where_the_display_is_a_multiple() {
    for stride in 1..=4 {
        for mut pacer in both_modes() {
            let strides = strides(&mut pacer, 60.0 * f64::from(stride), 0.4);
            assert!(
                strides.iter().all(|&other| other == stride),
                "{stride} {pacer:?}"
            );
        }
    }
}

#[test]
fn a_display_just_off_a_multiple_breaks_stride_no_more_than_it_must() {
    for display in [119.88, 120.12] {
        let strides = strides(&mut FramePacer::new(60.0).unwrap(), display, 0.3);
        let uneven = strides.iter().filter(|&&stride| stride != 2).count();
        assert!(
            (6..=8).contains(&uneven),
            "{display}: {uneven} for 7.2 frames of drift"
        );
    }
}

#[test]
fn the_even_mode_settles_on_the_nearest_stride() {
    for (display, nearest) in [
        (75, 1..=1),
        (90, 1..=2),
        (100, 2..=2),
        (144, 2..=2),
        (165, 3..=3),
    ] {
        let strides = strides(
            &mut FramePacer::even(60.0).unwrap(),
            f64::from(display),
            0.2,
        );
        let settled = &strides[32..];
        assert!(
            nearest.contains(&settled[0]) && settled.iter().all(|&s| s == settled[0]),
            "{display}"
        );
    }
}

#[test]
fn a_slower_display_loses_no_frame() {
    for display in [24.0, 50.0, 59.94] {
        for mut pacer in both_modes() {
            assert!(
                strides(&mut pacer, display, 0.3)
                    .iter()
                    .all(|&stride| stride == 1)
            );
        }
    }
}

#[test]
fn there_is_no_burst_after_a_stall_and_the_report_shows_it() {
    for missed in [1, 2, 3, 7, 600] {
        for mut pacer in both_modes() {
            let frames = (0..100).chain(100 + missed..200 + missed);
            let passed: Vec<u64> = frames
                .filter(|&f| pacer.offer(Duration::from_secs(f) / 120))
                .collect();
            assert!(
                passed[50..].windows(2).all(|pair| pair[1] - pair[0] == 2),
                "{missed}"
            );

            let report = pacer.report();
            assert_eq!((report.frames, report.slips), (99, 1));
            assert!(
                report
                    .worst_gap
                    .abs_diff(Duration::from_secs(missed + 2) / 120)
                    < ms(1)
            );
            pacer.reset_report();
            assert_eq!(pacer.report(), PacerReport::default());
        }
    }
}

#[test]
fn a_move_to_a_slower_display_is_followed_at_once() {
    for mut pacer in both_modes() {
        strides(&mut pacer, 240.0, 0.1);
        assert!(
            strides(&mut pacer, 60.0, 0.2)[2..]
                .iter()
                .all(|&stride| stride == 1)
        );
    }
}

#[test]
fn a_frame_passes_after_the_advised_sleep_whatever_came_before() {
    for mut pacer in both_modes() {
        let (mut dice, mut now) = (Dice(3), Duration::ZERO);
        for round in 0..20_000 {
            now += dice.nanos_below(ms([1, 8, 40][round / 50 % 3]));
            pacer.offer(now);
            if round % 7 == 0 {
                now += pacer.time_until_due(now);
                assert!(pacer.offer(now) && !pacer.offer(now), "{pacer:?}");
            }
        }
    }
}
