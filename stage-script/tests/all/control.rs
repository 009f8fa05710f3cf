//! Signals, pauses, cancelling, and actors that are not there.

use stage_core::{Sequences, Tween};
use stage_script::{Actor, Script, ScriptError};

use crate::rig::*;

#[test]
fn a_signal_ends_every_step_that_waits_for_it() {
    let waiter = |name, event| Step::wait_for(name).then(Step::event(event));
    let lanes = [
        waiter("go", 1),
        waiter("stop", 2),
        waiter("go", 3).then(waiter("go", 4)),
    ];
    let mut rig = Rig::new([Step::parallel(lanes)]);
    assert!(rig.tick(1e6).runner.is_waiting_for("go"));
    assert!(rig.runner.signal("go") && !rig.runner.signal("og"));
    assert!(!rig.runner.is_waiting_for("go"));
    assert_eq!(rig.ticks(2).events, [1, 3]);
}

#[test]
fn a_signal_that_comes_early_is_kept_for_one_wait() {
    let mut rig = Rig::new([Step::wait(1.0)
        .then(Step::wait_for("go"))
        .then(Step::event(1))
        .repeat(2)]);
    rig.runner.signal("go");
    rig.runner.signal("go");
    assert_eq!(rig.tick(5.0).events, [1]);
    assert!(rig.runner.is_waiting_for("go"));
}

#[test]
fn a_paused_script_stands_still_and_then_takes_the_time_that_it_had_left() {
    let mut rig = Rig::new([slide("a", 10.0, 1.0), Step::event(1)]);
    rig.ticks(30).runner.set_paused(true);
    assert_eq!(rig.ticks(100).x("a"), 5.0);
    assert!(rig.runner.is_paused());
    assert_eq!(rig.clone().skip().x("a"), 10.0);
    rig.runner.set_paused(false);
    assert_eq!((rig.finish(TICK), rig.events), (30, vec![1]));
}

#[test]
fn a_cancelled_script_leaves_nodes_where_they_are_and_gives_no_more_events() {
    let mut rig = Rig::new([Step::parallel([slide("a", 10.0, 1.0), after(0.5, 1)])]);
    rig.runner.update(&mut rig.stage, 0.75).unwrap();
    rig.runner.cancel();
    rig.runner.skip();
    assert!(rig.runner.is_finished() && !rig.runner.is_skipping());
    assert_eq!((rig.ticks(60).x("a"), rig.events), (5.0, vec![]));
}

#[test]
fn the_script_of_a_removed_node_goes_on_without_it() {
    let mut rig = Rig::new([
        Step::move_to("a", east(10.0), 10.0),
        slide("a", 10.0, 0.5),
        Step::play("b", "walk"),
        Step::play_to_end("b", "bow"),
        Step::move_to("b", east(10.0), 1.0),
        Step::event(1),
    ]);
    for name in ["a", "b"] {
        let node = rig.ticks(10).id(name);
        rig.stage.node_remove(node).unwrap();
    }
    assert_eq!((rig.finish(TICK), rig.events), (70, vec![1]));
}

#[test]
fn a_handle_moves_its_own_node_and_no_later_one() {
    let mut rig = Rig::new([]);
    let node = rig.id("a");
    let steps = [Step::tween(node, Tween::pos(east(10.0), 1.0))];
    let script = Script::new(steps).unwrap();
    rig.runner = script.start();
    assert_eq!(rig.ticks(30).x("a"), 5.0);
    rig.stage.node_remove(node).unwrap();
    rig.stage.root_add(named("a"));
    assert_eq!((rig.finish(TICK), rig.x("a")), (30, 0.0));
    rig.runner = script.start();
    assert_eq!(rig.finish(TICK), 60);
}

#[test]
fn a_step_that_cannot_begin_is_an_error_once_and_is_then_left_out() {
    for (step, cause) in [
        (slide("nobody", 1.0, 9.0), "cannot find the node \"nobody\""),
        (
            Step::play(Actor::Owner, "walk"),
            "must be the data of a node",
        ),
        (
            Step::play_to_end("a", "jump"),
            "no sequence is named \"jump\"",
        ),
        (
            Step::play("b", "walk"),
            "on the node \"b\": give node #2 its `Sequences`",
        ),
        (
            Step::tween("a", Tween::value("gone", 1.0, 9.0)),
            "has no material",
        ),
    ] {
        let mut rig = Rig::new([Step::wait(0.5), step, slide("c", 10.0, 1.0)]);
        rig.stage.data_remove::<Sequences>(rig.id("b"));
        let error: ScriptError = rig.runner.update(&mut rig.stage, 1.0).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(rig.tick(0.0).x("c"), 5.0);
    }
}
