use stage_core::{ClockEvent, Playback};

use crate::rig::*;

#[test]
fn play_goes_on_at_once_and_play_to_end_waits() {
    let mut rig = Rig::new([Step::play("a", "walk"), Step::play_to_end("b", "bow")]);
    rig.ticks(12);
    assert_eq!(
        [rig.playing("a"), rig.playing("b")],
        [("walk", 2), ("bow", 2)]
    );
    assert_eq!(rig.finish(TICK), 18);
    assert!(
        rig.stage
            .playback(rig.id("b"))
            .is_some_and(Playback::has_ended)
    );
}

#[test]
fn play_to_end_waits_one_round_of_a_loop_and_follows_the_actors_speed() {
    assert_eq!(Rig::new([Step::play_to_end("a", "walk")]).finish(TICK), 24);

    let mut rig = Rig::new([
        Step::play("a", "walk"),
        Step::wait_for("go"),
        Step::play_to_end("a", "bow"),
    ]);
    let node = rig.ticks(1).id("a");
    rig.stage.playback_mut(node).unwrap().set_speed(2.0);
    rig.runner.signal("go");
    let mut frozen = rig.clone();
    assert_eq!(rig.finish(TICK), 15);

    frozen.stage.playback_mut(node).unwrap().set_speed(0.0);
    assert!(!frozen.tick(1e6).runner.is_finished());
    frozen.skip();
}

#[test]
fn a_loop_that_is_played_again_carries_on_and_any_other_starts_again() {
    let both = Step::play("a", "walk").then(Step::play("b", "bow"));
    let mut rig = Rig::new([both.then(Step::wait(0.25)).repeat(2)]);
    rig.ticks(19);
    assert_eq!(
        [rig.playing("a"), rig.playing("b")],
        [("walk", 3), ("bow", 0)]
    );
}

#[test]
fn a_skip_takes_animations_as_far_as_they_would_have_come() {
    let mut rig = Rig::new([
        Step::play("a", "walk"),
        Step::play("b", "bow"),
        Step::wait(1.1),
    ]);
    rig.ticks(3).skip();
    assert_eq!(
        [rig.playing("a"), rig.playing("b")],
        [("walk", 3), ("bow", 4)]
    );
    let events: Vec<_> = rig.stage.clock_events().collect();
    assert!(
        matches!(events[..], [ClockEvent::SequenceEnded { .. }]),
        "{events:?}"
    );
}
