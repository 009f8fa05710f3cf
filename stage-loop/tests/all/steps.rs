use std::time::Duration;

use stage_loop::{FramePacer, GameLoop, LoopError, LoopOptions, Step, TickTime};

use crate::rig::{Dice, Rig, STEPS, ms};

#[test]
fn ticks_are_exact_however_an_hour_is_cut() {
    let (mut rig, mut dice, hour) = (Rig::fixed(), Dice(1), Duration::from_secs(3_600));
    assert_eq!(rig.at(ms(100) - Duration::from_nanos(1)).ticks, 5);
    assert_eq!(rig.at(ms(100)).ticks, 1);
    while rig.now < hour {
        rig.at(hour.min(rig.now + dice.nanos_below(ms(90))));
        assert_eq!(
            u128::from(rig.game_loop.tick()),
            rig.now.as_nanos() * 60 / 1_000_000_000
        );
    }
    let drawn = rig.drawn();
    assert_eq!(
        (drawn.tick, drawn.time, drawn.alpha),
        (216_000, 3_600.0, 0.0)
    );
    assert_eq!(rig.log.ticks[90], TickTime::new(90, 1.0 / 60.0, 1.5));
}

#[test]
fn a_frame_of_an_hour_runs_fifteen_ticks_and_the_next_runs_one() {
    let mut rig = Rig::fixed();
    assert_eq!(rig.after(Duration::from_secs(3_600)).ticks, 15);
    assert_eq!((rig.drawn().frame_dt, rig.drawn().wall_dt), (0.25, 3_600.0));
    assert_eq!(rig.after(ms(17)).ticks, 1);
}

#[test]
fn a_clock_that_runs_backwards_counts_as_no_time() {
    for cap in [None, Some(60.0)] {
        let mut rig = Rig::new(Step::default(), cap);
        assert_eq!(rig.at(Duration::MAX).ticks, 15);
        assert_eq!(rig.at(ms(5)).ticks, 0);
        assert_eq!(rig.at(ms(105)).ticks, 6);
    }
}

#[test]
fn motion_drawn_at_144_hz_advances_evenly() {
    let mut rig = Rig::fixed();
    for frame in 1..=1_440 {
        rig.at(Duration::from_secs(frame) / 144);
        let position = rig.drawn().tick as f64 + f64::from(rig.drawn().interpolation());
        assert!((position - frame as f64 * 60.0 / 144.0).abs() < 1e-6);
    }
}

#[test]
fn the_other_steps_tick_once_a_frame_and_draw_the_latest_state() {
    for (step, dts) in [
        (Step::Variable, [0.005, 0.125]),
        (Step::Constant { rate: 50.0 }, [0.01; 2]),
    ] {
        let mut rig = Rig::new(step, None);
        rig.game_loop.set_time_scale(0.5).unwrap();
        for (gap, dt) in [ms(10), ms(900)].into_iter().zip(dts) {
            assert_eq!((rig.after(gap).ticks, rig.game_loop.last_dt()), (1, dt));
            assert_eq!((rig.drawn().alpha, rig.drawn().interpolation()), (0.0, 1.0));
        }
    }
}

#[test]
fn a_decimal_time_scale_is_exact() {
    let mut rig = Rig::fixed();
    rig.game_loop.set_time_scale(0.7).unwrap(); // As an f32, this is a little under 0.7.
    let ticks: u64 = (0..100).map(|_| rig.after(ms(10)).ticks).sum();
    assert_eq!((ticks, rig.game_loop.time_scale()), (42, 0.7));
}

#[test]
fn a_negative_scale_gives_negative_deltas_and_the_tick_counts_up() {
    for step in STEPS {
        let mut rig = Rig::new(step, None);
        let forwards = rig.after(ms(100)).ticks;
        let dt = rig.game_loop.last_dt();
        rig.game_loop.set_time_scale(-1.0).unwrap();
        rig.after(ms(100));
        let game_loop = rig.game_loop;
        assert_eq!(
            (game_loop.tick(), game_loop.last_dt(), game_loop.time()),
            (forwards * 2, -dt, 0.0)
        );
    }
}

#[test]
fn each_headless_frame_runs_exactly_one_tick() {
    let fixed = [0.5, 7.0, 59.94, 144.0, 10_000.0].map(|rate| Step::Fixed { rate });
    for (step, cap) in fixed
        .map(|s| (s, None))
        .into_iter()
        .chain(STEPS.map(|s| (s, Some(60.0))))
    {
        let mut rig = Rig::new(step, cap);
        for frame in 1..5_000 {
            assert_eq!(
                rig.at(rig.game_loop.time_of_frame(frame)).ticks,
                1,
                "{step:?} {frame}"
            );
        }
        assert!(rig.game_loop.time_of_frame(u64::MAX) > rig.now);
    }
}

#[test]
fn a_rate_or_a_scale_that_time_cannot_run_on_is_an_error() {
    let error = |step, max_frame_rate| {
        GameLoop::new(LoopOptions {
            step,
            max_frame_rate,
            ..LoopOptions::default()
        })
        .unwrap_err()
    };
    for rate in [0.0, -60.0, f64::NAN, f64::INFINITY, 1e-300, 1e300] {
        for (error, what) in [
            (error(Step::Fixed { rate }, None), "tick"),
            (error(Step::Constant { rate }, None), "tick"),
            (error(Step::Variable, Some(rate)), "frame"),
            (FramePacer::even(rate).unwrap_err(), "frame"),
        ] {
            let expected =
                format!("the {what} rate must be from 0.001 to 10000 a second, not {rate:?}");
            assert_eq!(error.to_string(), expected);
        }
    }
    let mut game_loop = Rig::fixed().game_loop;
    for scale in [f32::NAN, f32::NEG_INFINITY, 1e9] {
        assert!(matches!(
            game_loop.set_time_scale(scale),
            Err(LoopError::TimeScale(_))
        ));
    }
    assert_eq!(game_loop.time_scale(), 1.0);
    let options = LoopOptions {
        max_frame_dt: Duration::ZERO,
        ..LoopOptions::default()
    };
    assert_eq!(
        GameLoop::new(options).unwrap_err(),
        LoopError::ZeroMaxFrameDt
    );
}
