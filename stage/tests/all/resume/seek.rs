//! A replay that starts in its middle.

use stage::time::Step;

use super::{flagged, recorded, start, x_of};
use crate::probe::{Probe, frame, logged, scratch};
use crate::replay::{self, Nosy};

#[test]
fn it_shows_the_replay_from_that_tick_on() {
    let path = recorded("seek", "Right:0-9", 5);
    let mut runtime = flagged("--seek 2").replay(path).start::<Probe>().unwrap();
    assert_eq!(logged(), "ready, update 0, update 1");
    assert!(runtime.context().is_replaying());
    assert_eq!(frame(&mut runtime, 5_000), "draw");
    assert_eq!(frame(&mut runtime, 5_017), "update 2, draw");
    frame(&mut runtime, 5_200);
    assert!(runtime.is_over());
    assert_eq!((runtime.ticks(), x_of(&runtime)), (5, 50.0));
}

#[test]
fn any_tick_of_a_run_with_pauses_and_loads_can_be_sought() {
    for (seed, step) in [(1, Step::default()), (2, Step::Variable)] {
        let path = scratch("seek-nosy.replay");
        let (ticks, sum) = replay::record(&path, step, seed);
        for tick in (0..ticks).step_by(7).chain([ticks]) {
            let app = replay::app().replay(&path).seek(tick);
            let mut runtime = app.start::<Nosy>().unwrap();
            assert_eq!(runtime.ticks(), tick);
            runtime.step(u64::MAX).unwrap();
            assert_eq!(replay::end_of(&runtime), (ticks, sum));
        }
    }
}

#[test]
fn the_ticks_before_it_are_checked_and_one_past_the_end_is_refused() {
    let path = recorded("seek-checked", "", 5);
    let error = start(flagged("--seek 4").replay(&path), |_| Ok(())).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("differs from the recording at tick 0")
    );

    let error = flagged("--seek 6")
        .replay(&path)
        .start::<Probe>()
        .unwrap_err();
    let expected = format!("--seek cannot be 6: {} has 5 ticks", path.display());
    assert_eq!((error.to_string(), error.exit_code()), (expected, 2));
}
