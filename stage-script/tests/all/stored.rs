//! Users' saves hold scripts and runners, so the sample never changes.

use stage_core::{Rng, Stage};
use stage_script::{Actor, MAX_DEPTH, Script, ScriptRunner};

use crate::random::{any_step, check_against_a_straight_run};
use crate::rig::*;

const SAMPLE: &str = include_str!("../samples/runner.ron");

type Runner = ScriptRunner<u32>;

#[test]
fn a_stored_runner_still_opens_and_goes_on_in_a_new_tree() {
    let bows = [Actor::Owner, Actor::child("hat")].map(|actor| Step::play_to_end(actor, "bow"));
    let mut wanted = Rig::new([
        Step::parallel([
            slide("a", 4.0, 0.5).repeat(2),
            Step::play("b", "walk").then(Step::move_to("b", east(10.0), 5.0)),
            Step::race([
                Step::skippable_event(9).forever(),
                Step::wait(f32::INFINITY),
                Step::wait(1.0),
            ]),
        ]),
        Step::wait_for("go"),
        Step::event(1).then(Step::parallel(bows).repeat(0)),
    ]);
    wanted.tick(0.75).runner.signal("go");

    let mut rig = Rig::new([]);
    rig.runner = ron::from_str(SAMPLE).unwrap();
    assert_eq!(rig.runner, wanted.runner);
    // Recordings hold such hashes.
    assert_eq!(hash_of(&rig.runner), 6_174_003_755_497_686_652);
    rig.tick(0.25);
    assert_eq!((rig.x("a"), rig.x("b")), (8.0, 5.0));
    assert_eq!((rig.finish(TICK), rig.events), (60, vec![9, 1]));
}

#[test]
fn a_runner_that_is_loaded_at_every_tick_runs_as_one_that_never_is() {
    let mut as_json = false;
    check_against_a_straight_run(60, |rig| {
        as_json = !as_json;
        let loaded: Runner = if as_json {
            serde_json::from_str(&serde_json::to_string(&rig.runner).unwrap()).unwrap()
        } else {
            ron::from_str(&ron::to_string(&rig.runner).unwrap()).unwrap()
        };
        assert_eq!(loaded, rig.runner);
        rig.runner = loaded;
    });
}

#[test]
fn the_deepest_script_is_stored_and_a_deeper_file_is_refused() {
    let deepest = (0..MAX_DEPTH).fold(slide("a", 1.0, 1.0), |step, _| step.forever());
    let text = ron::to_string(&Rig::new([deepest]).tick(0.5).runner).unwrap();
    assert!(ron::from_str::<Runner>(&text).is_ok());

    let text = format!("(steps: [{} Wait(1.0)])", "Forever,".repeat(100_000));
    let error = ron::from_str::<Script>(&text).unwrap_err();
    assert!(error.to_string().contains("at most 32 others"), "{error}");
}

#[test]
fn a_script_that_holds_a_handle_says_why_it_cannot_be_stored() {
    let node = Stage::new().root_add(named("hero"));
    let error = ron::to_string(&Script::new([Step::play(node, "walk")]).unwrap()).unwrap_err();
    assert!(
        error.to_string().contains("node #1; give that node a name"),
        "{error}"
    );
}

#[test]
fn a_damaged_runner_is_refused_with_the_cause() {
    for (sound, damaged, cause) in [
        (
            "Sequence(3)",
            "Sequence(2)",
            "step 13 of a script is in no group",
        ),
        ("Sequence(3)", "Sequence(5)", "ends 2 steps short"),
        (
            "Wait(1.0)",
            "Wait(NaN)",
            "step 11 of a script must wait a finite",
        ),
        ("5.0)", "0.0)", "needs a finite speed"),
        (
            "step: 11",
            "step: 99",
            "step 99 of a running script is not in",
        ),
        (
            "step: 11",
            "step: 10",
            "step 10 of a running script cannot be on",
        ),
        (
            "step: 4, phase: Running",
            "step: 4, phase: Ended",
            "step 6 of a running script cannot be on",
        ),
        (
            "step: 9, phase: Ended",
            "step: 9, phase: Running",
            "step 9 of a running script cannot be on",
        ),
        (
            "step: 11, phase: Running",
            "step: 11, phase: Held",
            "in a phase that",
        ),
        ("length: \"1\"", "length: \"2\"", "another length"),
        ("length: \"2\"", "length: \"1/2\"", "past its end"),
        ("rounds: 1, el", "rounds: 2, el", "past its last round"),
        ("Some((4.0, 0.0, 0.0, 0.0))", "", "one value in `from`"),
        ("Some((4.0", "Some((NaN", "not finite"),
        ("[\"go\"]", "[\"og\"]", "its signal \"og\""),
        (
            "found: [Named(\"a\")",
            "found: [Named(\"z\")",
            "acts on the node \"z\"",
        ),
    ] {
        let error = ron::from_str::<Runner>(&SAMPLE.replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains(cause), "{damaged}: {error}");
    }
}

#[test]
fn a_runner_that_loads_despite_damage_can_be_run_and_skipped() {
    let (mut rng, mut loaded) = (Rng::new(5), 0);
    let numbers = [
        "0",
        "1",
        "2",
        "3",
        "7",
        "4294967295",
        "1124000000000000000000000000",
    ];
    let phases = ["Unused", "Running", "Held", "LastRound", "Ended"];
    for _ in 0..150 {
        let mut rig = Rig::new([any_step(&mut rng, 2)]);
        let sound = ron::to_string(&rig.tick(0.15).runner).unwrap();
        let words: Vec<_> = sound
            .split_inclusive(|it: char| !it.is_alphanumeric())
            .collect();
        for _ in 0..100 {
            let index = rng.below(words.len());
            let (word, mark) = words[index].split_at(words[index].len() - 1);
            let other = match word.parse::<u64>() {
                Ok(_) => rng.choose(&numbers),
                Err(_) if phases.contains(&word) => rng.choose(&phases),
                Err(_) => continue,
            };
            let text = [
                &words[..index],
                &[*other.unwrap(), mark],
                &words[index + 1..],
            ]
            .concat();
            let Ok(runner) = ron::from_str::<Runner>(&text.concat()) else {
                continue;
            };
            let mut rig = Rig {
                runner,
                ..rig.clone()
            };
            rig.ticks(2).runner.skip();
            let is_long = other == Some(&"4294967295");
            assert!(
                rig.ticks(2).runner.is_finished() || is_long,
                "{}",
                text.concat()
            );
            loaded += 1;
        }
    }
    assert!(loaded > 500, "{loaded}");
}
