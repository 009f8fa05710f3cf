use std::{iter, time::Duration};

use stage_loop::{LoopError, Timers};

use crate::rig::ms;

fn fired<T: Clone>(timers: &mut Timers<T>) -> Vec<T> {
    iter::from_fn(|| timers.pop()).collect()
}

#[test]
fn a_timer_of_whole_steps_fires_on_that_very_step_at_any_rate() {
    for rate in 1..=240_u16 {
        let (mut timers, dt) = (Timers::new(), 1.0 / f32::from(rate));
        for steps in 1..=rate * 2 {
            timers
                .after(f32::from(steps) / f32::from(rate), steps)
                .unwrap();
        }
        for step in 1..=rate * 2 {
            timers.advance(dt);
            assert_eq!(fired(&mut timers), [step], "{rate} Hz");
        }
        assert!(timers.is_empty());
    }
}

#[test]
fn a_repeating_timer_does_not_drift() {
    // As an f32, 1/60 is a little long and 1/50 a little short.
    for rate in [60, 50] {
        let mut timers = Timers::new();
        timers.every(1.0, ()).unwrap();
        let witness = timers.after(3_600.5, ()).unwrap();
        for step in 1..=rate * 3_600 {
            timers.advance(1.0 / rate as f32);
            assert_eq!(timers.pop().is_some(), step % rate == 0);
        }
        assert_eq!(timers.remaining(witness), Some(0.5));
    }
}

#[test]
fn timers_fire_by_due_time_and_then_by_age() {
    let mut timers = Timers::new();
    timers.after_real(0.1, 'r').unwrap();
    timers.after(0.6, 'a').unwrap();
    timers.every(0.3, 'b').unwrap();
    timers.after(0.6, 'c').unwrap();
    timers.advance_real(ms(100));
    timers.advance(0.9);
    assert_eq!(String::from_iter(fired(&mut timers)), "babcbr");
}

#[test]
fn each_clock_moves_its_own_timers_and_only_forwards() {
    let mut timers = Timers::new();
    let game = timers.after(1.0, "game").unwrap();
    timers.every_real(1.0, "real").unwrap();
    for dt in [-5.0, 0.0, f32::NAN, f32::INFINITY, 0.25] {
        timers.advance(dt);
    }
    timers.advance_real(ms(2_000));
    assert_eq!(fired(&mut timers), ["real", "real"]);
    assert_eq!(timers.remaining(game), Some(0.75));
}

#[test]
fn a_cancelled_timer_does_not_fire_even_if_it_was_due() {
    let mut timers = Timers::new();
    let (first, second) = (timers.after(0.1, 1).unwrap(), timers.every(0.2, 2).unwrap());
    timers.advance(1.0);
    assert_eq!(timers.pop(), Some(1));
    assert_eq!(
        [first, second, second].map(|id| timers.cancel(id)),
        [false, true, false]
    );
    assert_eq!((timers.pop(), timers.remaining(second)), (None, None));

    timers.after_real(1.0, 3).unwrap();
    assert!(!timers.cancel(first));
    timers.clear();
    assert!(timers.is_empty());
}

#[test]
fn popping_always_comes_to_an_end() {
    let mut timers = Timers::new();
    timers.after(0.0, ()).unwrap();
    assert_eq!(timers.pop(), None);
    timers.every(1e-6, ()).unwrap();
    timers.every_real(0.5, ()).unwrap();
    timers.advance(f32::MAX);
    timers.advance_real(Duration::MAX);
    assert_eq!(fired(&mut timers).len(), 2_001);
}

#[test]
fn a_time_that_no_timer_can_wait_is_an_error() {
    let mut timers = Timers::new();
    for time in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(
            timers.after(time, ()),
            Err(LoopError::TimerDelay(_))
        ));
        assert!(matches!(
            timers.every_real(time, ()),
            Err(LoopError::TimerPeriod(_))
        ));
    }
    assert_eq!(timers.every(0.0, ()), Err(LoopError::TimerPeriod(0.0)));
    assert!(timers.is_empty());
}
