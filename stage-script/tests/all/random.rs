//! Scripts of every shape.

use stage_core::{Ease, Rng, Tween};

use crate::rig::*;

const ACTORS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// A step that ends by itself, and its length in tenths of a second. Steps side by side get
/// different actors.
fn timed_step(rng: &mut Rng, actors: &[&str], depth: u32) -> (Step, u32) {
    let tenths = rng.below(6) as u32;
    let seconds = tenths as f32 / 10.0;
    let (left, right) = actors.split_at(actors.len() / 2);
    let actor = *rng.choose(actors).unwrap();
    let kind = if depth == 0 {
        rng.below(4)
    } else {
        2 + rng.below(8)
    };
    let mut member = |actors| timed_step(rng, actors, depth - 1);
    match kind {
        0 => (Step::wait(seconds), tenths),
        1 => (Step::event(rng.below(1_000) as u32), 0),
        2 => (slide(actor, rng.range(-9.0..9.0), seconds), tenths),
        3 => {
            let tween = Tween::turn_by(1.0, seconds)
                .yoyo()
                .then(Tween::pos(rng.direction(), 0.1));
            let ease = *rng.choose(Ease::ALL).unwrap();
            (Step::tween(actor, tween.ease(ease)), 2 * tenths + 1)
        }
        4 => {
            let (step, length) = member(actors);
            (step.repeat(tenths), length * tenths)
        }
        5 | 6 if !left.is_empty() => {
            let [(a, a_length), (b, b_length)] = [left, right].map(member);
            match kind {
                5 => (Step::parallel([a, b]), a_length.max(b_length)),
                _ => (Step::race([a, b]), a_length.min(b_length)),
            }
        }
        _ => {
            let [(a, a_length), (b, b_length)] = [actors; 2].map(member);
            (a.then(after(0.1, tenths)).then(b), a_length + 1 + b_length)
        }
    }
}

/// A step of any kind, which may well never end.
pub(crate) fn any_step(rng: &mut Rng, depth: u32) -> Step {
    let actor = *rng.choose(&ACTORS).unwrap();
    let kind = if depth == 0 {
        rng.below(8)
    } else {
        6 + rng.below(9)
    };
    let members = |rng: &mut Rng| [(); 3].map(|()| any_step(rng, depth - 1));
    match kind {
        0 => Step::wait_for("go"),
        1 => Step::play(actor, "walk"),
        2 => Step::play_to_end(actor, "bow"),
        3 => Step::tween(actor, Tween::turn_by(1.0, 0.1).forever().delay(0.1)),
        4 => Step::skippable_event(7),
        5 => Step::tween(actor, Tween::alpha(0.0, 0.1).then_remove()),
        6 => Step::move_to(actor, rng.direction(), 7.0),
        7 => timed_step(rng, &ACTORS, 1).0,
        8 => any_step(rng, depth - 1).forever(),
        9 => any_step(rng, depth - 1).repeat(2),
        10 | 11 => Step::parallel(members(rng)),
        12 => Step::race(members(rng)),
        _ => Step::sequence(members(rng)),
    }
}

/// Plays random scripts twice, with signals, pauses and a skip. `disturb` gets one of the two
/// before each tick, and they must stay alike.
pub(crate) fn check_against_a_straight_run(scripts: u64, mut disturb: impl FnMut(&mut Rig)) {
    for seed in 0..scripts {
        let start = || Rig::new([any_step(&mut Rng::new(seed), 3)]);
        let (mut straight, mut disturbed) = (start(), start());
        for tick in 0..=40 {
            for rig in [&mut straight, &mut disturbed] {
                match tick % 13 {
                    _ if tick == 40 => rig.runner.skip(),
                    3 => _ = rig.runner.signal("go"),
                    7 | 9 => rig.runner.set_paused(tick % 13 == 7),
                    // This one may stop at an event, with time still to run.
                    11 => rig.runner.update(&mut rig.stage, 0.1).unwrap(),
                    _ => {}
                }
            }
            disturb(&mut disturbed);
            let [got, wanted] = [&mut disturbed, &mut straight].map(|rig| {
                rig.tick(1.0 / 30.0);
                (
                    rig.world_hash(),
                    hash_of(&rig.runner),
                    &rig.events,
                    &rig.runner,
                )
            });
            assert_eq!(got, wanted, "seed {seed}, tick {tick}");
        }
        assert!(straight.runner.is_finished(), "seed {seed}");
    }
}

#[test]
fn every_tick_rate_and_every_skip_give_the_same_events_and_the_same_world() {
    let mut events = 0;
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let (step, tenths) = timed_step(&mut rng, &ACTORS, 4);
        let start = Rig::new([step]);
        let mut skipped = start.clone();
        skipped.ticks(rng.below(tenths as usize * 6) as u32).skip();
        let wanted = (skipped.world_hash(), skipped.events);
        for rate in [1, 7, 60] {
            let mut rig = start.clone();
            let ticks = rig.finish(1.0 / rate as f32);
            assert_eq!(ticks, (tenths * rate).div_ceil(10).max(1), "seed {seed}");
            assert_eq!((rig.world_hash(), rig.events), wanted, "seed {seed}");
        }
        events += wanted.1.len();
    }
    assert!(events > 1_000, "{events}");
}

#[test]
fn a_script_that_is_rewound_at_every_tick_runs_as_one_that_was_never_copied() {
    check_against_a_straight_run(150, |rig| {
        let (snapshot, runner, events) =
            (rig.stage.snapshot(), rig.runner.clone(), rig.events.len());
        rig.runner.signal("go");
        rig.ticks(3).events.truncate(events);
        rig.stage.restore(&snapshot);
        rig.runner.clone_from(&runner);
    });
}

#[test]
fn the_hash_tells_steps_and_progress_apart() {
    let steps = [
        slide("a", 1.0, 1.0),
        slide("b", 1.0, 1.0),
        slide("a", 2.0, 1.0),
        Step::move_to("a", east(1.0), 1.0),
        after(1.0, 1),
        after(1.0, 2),
        after(2.0, 1),
    ];
    let mut hashes = Vec::new();
    for step in steps {
        let mut rig = Rig::new([step, Step::wait_for("go")]);
        let changes: [fn(&mut Rig); 6] = [
            |_| {},
            |rig| _ = rig.ticks(1),
            |rig| _ = rig.ticks(1),
            |rig| _ = rig.runner.signal("go"),
            |rig| rig.runner.set_paused(true),
            |rig| rig.runner.skip(),
        ];
        for change in changes {
            change(&mut rig);
            let hash = hash_of(&rig.runner);
            assert!(!hashes.contains(&hash), "{:?}", rig.runner);
            hashes.push(hash);
        }
    }
}
