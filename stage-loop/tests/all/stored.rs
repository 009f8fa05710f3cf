//! Users' saves hold timers, so the sample never changes.

use std::time::Duration;

use stage_loop::{TimerId, Timers};

const SAMPLE: &str = include_str!("../samples/timers.ron");

fn fired<T: Clone>(timers: &mut Timers<T>) -> Vec<T> {
    std::iter::from_fn(|| timers.pop()).collect()
}

#[test]
fn stored_timers_still_open() {
    let mut wanted = Timers::new();
    wanted.every(0.5, "spawn").unwrap();
    let cancelled = wanted.after(1.0, "never").unwrap();
    let boss = wanted.after(2.0 / 3.0, "boss").unwrap();
    wanted.every_real(10.0, "autosave").unwrap();
    wanted.cancel(cancelled);
    wanted.advance(0.6);
    wanted.advance_real(Duration::from_millis(250));

    let mut loaded: Timers<&str> = ron::from_str(SAMPLE).unwrap();
    assert_eq!(ron::to_string(&loaded), ron::to_string(&wanted));
    assert_eq!(ron::from_str("3"), Ok(boss));
    assert_eq!(fired(&mut loaded), ["spawn"]);
    assert_eq!(loaded.remaining(boss), Some(1.0 / 15.0));
    loaded.advance(0.4);
    loaded.advance_real(Duration::from_millis(9_750));
    assert_eq!(fired(&mut loaded), ["boss", "spawn", "autosave"]);
    assert_eq!(loaded.after(1.0, "next"), wanted.after(1.0, "next"));
}

#[test]
fn timers_that_are_loaded_on_every_tick_go_on_as_those_that_never_are() {
    let tick = |(timers, ids): &mut (Timers<u32>, Vec<TimerId>), tick: u32| {
        let seconds = (tick % 17 + 1) as f32 / 7.0;
        match tick % 40 {
            0 => ids.push(timers.every(seconds, tick).unwrap()),
            1 => ids.push(timers.every_real(seconds, tick).unwrap()),
            2..6 => ids.push(timers.after(seconds, tick).unwrap()),
            6 => _ = timers.cancel(ids[tick as usize * 7 % ids.len()]),
            _ => {}
        }
        timers.advance(1.0 / 60.0);
        timers.advance_real(Duration::from_micros(16_667));
        // Some are still due when they are stored.
        let fired = tick.is_multiple_of(3).then(|| fired(timers));
        let left: Vec<_> = ids.iter().map(|&id| (id, timers.remaining(id))).collect();
        (fired.unwrap_or_default(), left)
    };
    let (mut straight, mut loaded, mut count) = (Default::default(), Default::default(), 0);
    for index in 0..600 {
        let wanted = tick(&mut straight, index);
        assert_eq!(tick(&mut loaded, index), wanted, "tick {index}");
        count += wanted.0.len();
        loaded = match index % 2 {
            0 => ron::from_str(&ron::to_string(&loaded).unwrap()).unwrap(),
            _ => serde_json::from_value(serde_json::to_value(&loaded).unwrap()).unwrap(),
        };
    }
    assert!(count > 100, "{count}");
}

#[test]
fn the_shortest_and_the_longest_timers_load() {
    let mut timers = Timers::new();
    timers.after(0.0, ()).unwrap();
    timers.every(f32::MAX, ()).unwrap();
    for bits in (1e-6_f32.to_bits()..).take(50) {
        timers.every(f32::from_bits(bits), ()).unwrap();
    }
    let text = ron::to_string(&timers).unwrap();
    let loaded: Timers = ron::from_str(&text).unwrap();
    assert_eq!(ron::to_string(&loaded).unwrap(), text);
}

#[test]
fn damaged_timers_are_refused_with_the_cause() {
    for (sound, damaged, cause) in [
        ("started: 4", "started: 3", "timer 4 is not among the 3"),
        (
            "started: 4",
            "started: 18446744073709551615",
            "cannot have been started",
        ),
        ("id: 1", "id: 0", "timer 0 is not among"),
        ("id: 1", "id: 4", "two timers have the id 4"),
        ("wait: \"0.5\"", "wait: \"0\"", "timer 1 repeats more often"),
        ("\"0.6\"", "\"-0.6\"", "seconds from 0"),
        ("\"0.6\"", "\"\"", "seconds from 0"),
        ("\"0.6\"", "\"0,6\"", "seconds from 0"),
        (
            "\"0.6\"",
            "\"0.1234567890123456789012345\"",
            "24 decimal places",
        ),
        ("\"0.6\"", "\"999999999999999\"", "to 3e14"),
        ("now: \"0.6\",", "", "now"),
    ] {
        let error = ron::from_str::<Timers<String>>(&SAMPLE.replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains(cause), "{damaged}: {error}");
    }
}

#[test]
fn a_clock_that_is_loaded_at_its_limit_does_not_overflow() {
    let text = SAMPLE.replace("0.6\"", "340282366920938.4\"");
    let mut timers: Timers<&str> = ron::from_str(&text).unwrap();
    timers.advance(1e9);
    timers.every(1.0, "late").unwrap();
    assert_eq!(fired(&mut timers).len(), 1_001);
}
