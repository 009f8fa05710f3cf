//! Each kind of fault is found, shrunk to its least, and shown by its recording.

use std::panic::catch_unwind;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use stage::prelude::*;
use stage_test::{Harness, RandomPlay};

use super::{TOY, Toy, app, count_presses, fail_if, fault_of, folder, recording};

fn three_shots() -> Toy {
    Toy::updating(|count, ctx| fail_if(count_presses(count, ctx, "fire") == 3, "out of shells"))
}

#[test]
fn an_error_is_reported_with_its_seed_tick_cause_input_and_file() {
    let fault = fault_of(three_shots().play("error").seed(7));
    let (report, file) = (fault.to_string(), recording(&fault).display());
    let start = "random play with seed 7 found a fault in tick 2:
  out of shells
The input:
  tick 0: tap F (fire)
  tick 1: tap F (fire)
  tick 2: tap F (fire)
Shrinking took ";
    assert!(report.starts_with(start), "{report}");
    assert!(report.ends_with(&format!("\nTo see it happen: --replay {file}")));
    assert!(recording(&fault).ends_with("a-toy-7.replay") && fault.repeats);
    let replayed = three_shots().replay(&fault).unwrap_err();
    assert_eq!(replayed.to_string(), "out of shells");
}

fn jump_and_duck() -> Toy {
    Toy::updating(|_, ctx| {
        let is_both = ctx.input.pressed("jump") && ctx.input.held("duck");
        assert!(!is_both, "a ducking jump at tick {}", ctx.tick());
        Ok(())
    })
}

#[test]
fn a_panic_behind_two_keys_at_once_names_its_place() {
    let fault = fault_of(jump_and_duck().play("panic"));
    assert!(fault.cause.starts_with("panicked at ") && fault.cause.contains("faults.rs:"));
    assert!(fault.cause.ends_with("a ducking jump at tick 0"), "{fault}");
    let mut input = fault.input.clone();
    input.sort();
    assert_eq!(input, ["tick 0: tap J (jump)", "tick 0: tap K (duck)"]);
    let replayed = catch_unwind(|| jump_and_duck().replay(&fault).ok()).unwrap_err();
    assert!(
        fault
            .cause
            .ends_with(replayed.downcast_ref::<String>().unwrap())
    );
}

#[test]
fn shrinking_prints_no_panic_and_other_threads_still_print_theirs() {
    const NAME: &str =
        "random_play::faults::shrinking_prints_no_panic_and_other_threads_still_print_theirs";
    if std::env::var_os("IS_SUBJECT").is_some() {
        let toy = Toy {
            ready: |_, _| {
                std::thread::spawn(|| panic!("elsewhere")).join().ok();
                Ok(())
            },
            ..jump_and_duck()
        };
        let runs = fault_of(toy.play("quiet")).shrink_runs;
        panic!("afterwards, {}", runs > 5);
    }
    let mut subject = Command::new(std::env::current_exe().unwrap());
    subject.args(["--exact", "--nocapture", NAME]);
    subject.env("IS_SUBJECT", "1").env("RUST_BACKTRACE", "0");
    let printed = String::from_utf8(subject.output().unwrap().stderr).unwrap();
    let times = |text| printed.matches(text).count();
    // The one is from the replay, for its backtrace.
    assert_eq!((times("a ducking jump"), times("afterwards, true")), (1, 1));
    assert!(times("elsewhere") > 10, "{printed}");
}

#[test]
fn a_broken_invariant_shrinks_to_one_press_of_the_least_length() -> Result {
    let toy = Toy::updating(|x, ctx| {
        *x += i32::from(ctx.input.held(Key::Right)) - i32::from(ctx.input.held(Key::Left));
        Ok(())
    });
    for seed in [0, 100, 200] {
        let play = (toy.play("invariant").seed(seed))
            .invariant("this one holds", |_| true)
            .invariant("he stays on the map", |test| test.game().count < 90);
        let fault = fault_of(play);
        assert_eq!(
            fault.cause,
            "the invariant \"he stays on the map\" is broken"
        );
        assert_eq!(fault.input, ["tick 0: hold Right (walk+) for 90 ticks"]);
        assert_eq!((fault.tick, toy.replay(&fault)?), (89, 90));
    }
    Ok(())
}

/// Any other action in between starts it over.
fn combination_lock() -> Toy {
    Toy::updating(|done, ctx| {
        const CODE: [&str; 4] = ["map", "jump", "duck", "fire"];
        for action in CODE.into_iter().filter(|&it| ctx.input.pressed(it)) {
            let is_next = CODE.get(*done as usize) == Some(&action);
            *done = if is_next { *done + 1 } else { 0 };
        }
        fail_if(*done == 4, "the lock is open")
    })
}

#[test]
fn a_fault_behind_a_sequence_shrinks_to_that_sequence_and_its_seed_finds_it_again() {
    for seed in [0, 100] {
        let play = || combination_lock().play("sequence");
        let fault = fault_of(play().seed(seed));
        assert!(fault.input.len() <= 4 && fault.tick <= 3, "{fault}");
        let replayed = combination_lock().replay(&fault).unwrap_err();
        assert_eq!(replayed.to_string(), "the lock is open");

        let again = fault_of(play().seed(fault.seed).ticks(600));
        assert_eq!(again.to_string(), fault.to_string());
    }
}

#[test]
fn a_wait_that_the_fault_needs_is_kept_to_the_tick() {
    let toy = Toy::updating(|fuse, ctx| {
        *fuse += i32::from(*fuse > 0 || ctx.input.pressed("fire"));
        fail_if(*fuse > 100 && ctx.input.pressed("jump"), "bang")
    });
    let input = fault_of(toy.play("wait")).input;
    assert_eq!(input, ["tick 0: tap F (fire)", "tick 100: tap J (jump)"]);
}

#[test]
fn shrinking_does_not_slip_to_another_fault() {
    let toy = Toy::updating(|jumps, ctx| {
        let jumps = count_presses(jumps, ctx, "jump");
        fail_if(ctx.input.pressed("fire") && jumps == 0, "too soon")?;
        fail_if(
            ctx.input.pressed("fire"),
            &format!("fired after {jumps} jumps"),
        )
    });
    let faults = (0..12).map(|seed| fault_of(toy.play("slip").seed(seed)));
    let mut found: Vec<_> = faults.map(|it| (it.cause, it.input.len())).collect();
    found.sort();
    found.dedup();
    let expected = [("fired after 1 jumps".into(), 2), ("too soon".into(), 1)];
    assert_eq!(found, expected);
}

#[test]
fn a_fault_in_one_drawn_frame_shows_in_a_headless_replay() {
    let toy = Toy {
        update: |flash, ctx| {
            *flash = i32::from(ctx.input.released("map"));
            Ok(())
        },
        draw: |flash, _| fail_if(*flash == 1, "no picture of the map"),
        ..TOY
    };
    let fault = fault_of(toy.play("draw"));
    assert!(
        fault
            .to_string()
            .contains("in drawing the frame after tick 1:")
    );
    assert_eq!(fault.input, ["tick 0: tap Pad North (map)"]);
    assert_eq!(toy.replay(&fault).unwrap_err().to_string(), fault.cause);
}

#[test]
fn draw_sees_the_whole_screen_and_not_the_few_pixels_that_are_filled() -> Result {
    let toy = Toy {
        draw: |_, ctx| fail_if(ctx.pixel_size() != uvec2(320, 240), "shrunk"),
        ..TOY
    };
    toy.play("pixels").ticks(1).run().map(drop)
}

#[test]
fn a_fault_that_needs_every_frame_drawn_says_to_use_a_window() {
    let toy = Toy {
        draw: |frames, _| {
            *frames += 1;
            fail_if(*frames == 5, "the fifth frame")
        },
        ..TOY
    };
    let fault = fault_of(toy.play("frames"));
    let report = fault.to_string();
    assert!(report.contains("It needs no random input.") && report.contains("in a window"));
    assert!(fault.tick == 4 && fault.recording.is_some());
}

#[test]
fn a_fault_in_a_pause_is_found() {
    let toy = Toy {
        update: |_, ctx| {
            ctx.set_paused(ctx.input.pressed("map"));
            Ok(())
        },
        paused: |_, ctx| fail_if(ctx.input.pressed("fire"), "a shot in the pause"),
        ..TOY
    };
    let fault = fault_of(toy.play("pause"));
    let expected = [
        "tick 0: tap Pad North (map)",
        "paused before tick 1: tap F (fire)",
    ];
    assert_eq!(fault.input, expected);
    assert_eq!(toy.replay(&fault).unwrap_err().to_string(), fault.cause);
}

#[test]
fn a_fault_in_shutting_down_is_found() {
    let toy = Toy {
        update: |count, ctx| Ok(_ = count_presses(count, ctx, "jump")),
        shutdown: |count, _| fail_if(*count > 0, "cannot save in the air"),
        ..TOY
    };
    let fault = fault_of(toy.play("shutdown"));
    assert!(fault.to_string().contains("in shutting down after tick 0:"));
    assert_eq!(fault.input, ["tick 0: tap J (jump)"]);
    assert_eq!(toy.replay(&fault).unwrap_err().to_string(), fault.cause);
}

#[test]
fn a_fault_that_does_not_repeat_is_told_as_that() {
    static SHOTS: AtomicU32 = AtomicU32::new(0);
    let toy = Toy::updating(|_, ctx| {
        let is_third = ctx.input.pressed("fire") && SHOTS.fetch_add(1, Ordering::Relaxed) == 2;
        fail_if(is_third, "the third shot ever")
    });
    let fault = fault_of(toy.play("once"));
    assert!(!fault.repeats && fault.recording.is_none() && fault.shrink_runs == 0);
    assert!(fault.cause == "the third shot ever" && !fault.input.is_empty());
    assert!(fault.to_string().contains("does not repeat"));
}

#[test]
fn shrinking_keeps_to_its_runs_and_still_records() {
    for most in [0, 4] {
        let starts = std::cell::Cell::new(0);
        let start = |app| {
            starts.set(starts.get() + 1);
            three_shots().start(app)
        };
        let play = RandomPlay::new(app, start).folder(folder("budget"));
        let fault = fault_of(play.seed(7).shrink_runs(most));
        assert!(fault.shrink_runs == most && starts.get() <= most + 8);
        assert!(fault.tick > 2 && fault.to_string().contains("more `shrink_runs`"));
        assert!(three_shots().replay(&fault).is_err());
    }
}

#[test]
fn a_setup_is_recorded_and_not_shrunk() {
    let play = three_shots().play("setup");
    let fault = fault_of(play.setup(|test| test.tap("fire")?.step(9).map(drop)));
    assert_eq!(
        fault.input,
        ["tick 10: tap F (fire)", "tick 11: tap F (fire)"]
    );
    assert!(three_shots().replay(&fault).is_err());
}

#[test]
fn a_recording_that_does_not_show_the_fault_is_not_passed_off() {
    let cheat = |test: &mut Harness<Toy>| {
        test.runtime_mut().parts_mut().0.count = 2;
        Ok(())
    };
    let fault = fault_of(three_shots().play("cheat").setup(cheat));
    assert!(fault.repeats && fault.recording.is_none());
    assert!(fault.to_string().contains("does not show the fault"));
}

#[test]
fn a_game_that_cannot_be_played_is_an_error_with_the_reason() {
    let refusal = |play: RandomPlay<'_, Toy>| play.run().unwrap_err().to_string();
    let with = |ready| Toy { ready, ..TOY }.play("refused");
    assert!(refusal(with(|_, _| fail_if(true, "no map"))).ends_with("cannot start: no map"));
    assert!(refusal(with(|_, _| panic!("no map"))).ends_with(": no map"));
    let quitting = with(|_, ctx| {
        ctx.quit();
        Ok(())
    });
    assert!(refusal(quitting).ends_with("over before any input"));
    assert!(refusal(TOY.play("refused").ticks(0)).contains("at least 1"));
    assert!(refusal(TOY.play("refused").round_ticks(0)).contains("at least 1"));

    let fault = fault_of(three_shots().play("refused"));
    let replaying = RandomPlay::new(|| app().replay(recording(&fault)), Harness::start);
    assert!(refusal(replaying).ends_with("the app plays a recording"));
}
