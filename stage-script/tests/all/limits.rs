use stage_core::Tween;
use stage_core::glam::Vec2;
use stage_script::{MAX_AT_ONCE, MAX_DEPTH, MAX_ROUNDS, Script, ScriptError};

use crate::rig::*;

#[test]
fn an_endless_loop_of_no_length_goes_round_once_in_each_update() {
    let mut rig = Rig::new([Step::parallel([
        Step::event(1).forever(),
        slide("a", 3.0, 0.05),
    ])]);
    assert_eq!((rig.ticks(3).x("a"), rig.events), (3.0, vec![1; 3]));
}

#[test]
fn a_loop_that_the_game_answers_at_once_does_not_hang() {
    let mut rig = Rig::new([Step::event(1).then(Step::wait_for("ok")).forever()]);
    rig.runner.update(&mut rig.stage, 1.0).unwrap();
    assert_eq!(rig.runner.next_event(&mut rig.stage), Ok(Some(1)));
    rig.runner.signal("ok");
    assert_eq!(rig.runner.next_event(&mut rig.stage), Ok(None));

    rig.runner = Script::new([Step::event(1)]).unwrap().start();
    assert_eq!(rig.runner.next_event(&mut rig.stage), Ok(None));
}

#[test]
fn loops_go_round_a_limited_number_of_times_in_one_update() {
    let most = MAX_ROUNDS as usize + 1;
    assert_eq!(
        Rig::new([after(1e-9, 1).forever()]).tick(1e9).events.len(),
        most
    );
    let huge = Step::event(1).repeat(u32::MAX).repeat(u32::MAX);
    assert_eq!(Rig::new([huge]).tick(TICK).events.len(), most);
}

#[test]
fn a_counted_loop_that_is_cut_off_loses_neither_rounds_nor_time() {
    let mut rig = Rig::new([Step::event(1).repeat(25_000), Step::wait(1.0)]);
    let mut skipped = rig.clone();
    assert_eq!((rig.finish(TICK), rig.events.len()), (60, 25_000));
    skipped.runner.skip();
    assert_eq!((skipped.finish(TICK), skipped.events.len()), (3, 25_000));
}

#[test]
fn steps_can_be_nested_and_spread_as_far_as_the_limits() {
    let nested = |depth| (0..depth).fold(Step::event(1), |step, _| Step::parallel([step]));
    assert_eq!(Rig::new([nested(MAX_DEPTH)]).tick(TICK).events, [1]);
    assert_eq!(
        Script::new([nested(MAX_DEPTH + 1)]),
        Err(ScriptError::TooDeep)
    );

    let spread = |count| Step::parallel((1..count).map(|_| Step::wait(1.0)));
    assert_eq!(Rig::new([spread(MAX_AT_ONCE)]).finish(0.5), 2);
    assert_eq!(
        Script::new([spread(MAX_AT_ONCE + 1)]),
        Err(ScriptError::TooWide)
    );

    let chain = (0..20_000).map(Step::event).reduce(Step::then).unwrap();
    assert!(
        Rig::new([chain])
            .tick(TICK)
            .events
            .iter()
            .copied()
            .eq(0..20_000)
    );
}

#[test]
fn steps_that_make_no_sense_are_refused_with_their_actor() {
    let refusal = |step| Script::new([step]).unwrap_err();
    for speed in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let step = Step::move_to("a", Vec2::ONE, speed);
        assert_eq!(refusal(step), ScriptError::BadSpeed("a".into()));
    }
    for step in [
        Step::move_to("a", Vec2::NAN, 1.0),
        slide("a", f32::INFINITY, 1.0),
    ] {
        assert_eq!(refusal(step), ScriptError::BadTarget("a".into()));
    }
    let hop = Step::tween("a", Tween::move_by(Vec2::Y, 1.0).additive());
    assert_eq!(refusal(hop), ScriptError::AdditiveTween("a".into()));
}
