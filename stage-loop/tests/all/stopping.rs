use stage_loop::Step;

use crate::rig::{Rig, STEPS, ms};

#[test]
fn every_kind_of_pause_draws_holds_alpha_and_banks_nothing() {
    let pauses: [fn(&mut Rig, bool); 3] = [
        |rig, on| rig.game_loop.set_paused(on),
        |rig, on| rig.game_loop.set_time_scale(f32::from(!on)).unwrap(),
        |rig, on| rig.log.tick_limit = on.then_some(0),
    ];
    for (pause, step) in pauses
        .into_iter()
        .flat_map(|pause| STEPS.map(|step| (pause, step)))
    {
        let mut rig = Rig::new(step, None);
        rig.after(ms(20));
        let before = rig.drawn();
        pause(&mut rig, true);
        for gap in [1, 3, 200, 7] {
            assert!(rig.after(ms(gap)).rendered);
            assert_eq!((rig.drawn().tick, rig.drawn().alpha), (1, before.alpha));
        }
        pause(&mut rig, false);
        assert_eq!(rig.after(ms(20)).ticks, 1);
        assert_eq!(rig.game_loop.time(), before.time * 2.0);
    }
}

#[test]
fn the_hooks_can_stop_mid_frame_and_the_rest_is_dropped() {
    let mut rig = Rig::fixed();
    rig.log.tick_limit = Some(4);
    assert_eq!(rig.after(ms(200)).ticks, 4);
    rig.log.tick_limit = None;
    assert_eq!(rig.after(ms(17)).ticks, 1);
}

#[test]
fn a_single_step_runs_one_tick_through_any_pause() {
    for step in STEPS {
        let mut rig = Rig::new(step, None);
        rig.game_loop.set_paused(true);
        rig.game_loop.set_time_scale(0.0).unwrap();
        rig.log.tick_limit = Some(0);
        rig.game_loop.single_step(&mut rig.log);
        rig.after(ms(100));
        assert_eq!(
            (rig.log.ticks.len(), rig.game_loop.last_dt()),
            (1, 1.0 / 60.0)
        );
        assert!(rig.game_loop.is_paused());
    }
}

#[test]
fn undrawn_frames_tick_and_their_time_is_banked() {
    let mut rig = Rig::fixed();
    rig.log.hidden = true;
    let report = rig.after(ms(1_000));
    assert_eq!(
        (report.ticks, report.rendered, report.skipped),
        (15, false, false)
    );
    rig.log.hidden = false;
    rig.after(ms(125));
    assert_eq!((rig.drawn().frame_dt, rig.drawn().wall_dt), (0.375, 1.125));
}

#[test]
fn the_cap_skips_ticks_and_drawing_and_loses_no_time() {
    for (step, ticks) in STEPS.into_iter().zip([60, 25, 25]) {
        let mut rig = Rig::new(step, Some(25.0));
        for frame in 1..=100 {
            let (report, skipped) = (rig.after(ms(10)), frame % 4 != 0);
            assert_eq!(
                (report.skipped, report.rendered, report.ticks == 0),
                (skipped, !skipped, skipped)
            );
        }
        assert_eq!((rig.game_loop.tick(), rig.log.raw_time), (ticks, ms(1_000)));
        if step == Step::Variable {
            assert_eq!(rig.game_loop.time(), 1.0);
        }
    }
}

#[test]
fn a_host_that_oversleeps_holds_the_cap_and_the_tick_rate() {
    for cap in [2, 30, 144] {
        let mut rig = Rig::new(Step::default(), Some(f64::from(cap)));
        for _ in 0..cap * 10 {
            assert!(
                rig.after(rig.game_loop.time_until_due(rig.now) + ms(1))
                    .rendered
            );
        }
        assert_eq!((rig.now, rig.game_loop.tick()), (ms(10_001), 600));
    }
}
