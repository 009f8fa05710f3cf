//! Has its own binary because it replaces the allocator.

#![cfg(test)]

use allocation_counter::measure;
use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::*;
use stage_script::{Actor, Script, StageScripts, Step};

/// One second long, with every kind of step.
fn round() -> Step {
    let chain = (0..5).map(|_| Tween::turn_by(1.0, 0.1)).reduce(Tween::then);
    Step::sequence([
        Step::play(Actor::Owner, "flap"),
        Step::parallel([
            Step::move_to(Actor::Owner, vec2(10.0, 0.0), 40.0),
            Step::tween(Actor::child("gun"), chain.unwrap()),
        ]),
        Step::event(()).repeat(2),
        Step::race([Step::wait_for("hit"), Step::play_to_end("boss", "flap")]),
        Step::tween(Actor::Owner, Tween::pos(Vec2::ZERO, 0.25)),
    ])
}

#[test]
fn a_steady_tick_of_a_thousand_enemies_does_not_allocate() {
    let image = Image::filled(uvec2(1, 1), Color::WHITE).unwrap();
    let frames = [Resources::new().texture_add(image, Filter::Nearest)];
    let art = Sequences::new([("flap", Sequence::new(frames, 4.0))]).unwrap();
    let script = Script::new([round().forever()]).unwrap();
    let named = |name: &str| Place::default().named(name);
    let mut stage = Stage::new();
    for index in 0..1_000 {
        let enemy = stage.root_add(named(if index == 0 { "boss" } else { "" }));
        stage.node_add(Some(enemy), named("gun")).unwrap();
        stage.data_insert(enemy, art.clone()).unwrap();
        stage.data_insert(enemy, script.start()).unwrap();
    }
    let mut second = || {
        let mut count = 0;
        for _ in 0..20 {
            stage.begin_tick();
            let mut events = stage.scripts_update::<()>(0.05).unwrap();
            while events.next_event(&mut stage).unwrap().is_some() {
                count += 1;
            }
            stage.advance(0.05);
        }
        assert_eq!(count, 2_000);
    };
    second();
    assert_eq!(measure(second).count_total, 0);
}

#[test]
fn a_runner_is_no_larger_for_a_longer_script_and_is_rolled_back_in_place() {
    let [short, long] = [1, 500].map(|count| Script::new((0..count).map(|_| round())).unwrap());
    let bytes = |script: &Script| measure(|| drop(script.start())).bytes_total;
    assert_eq!(bytes(&long), bytes(&short));
    assert!(bytes(&long) < 1_500, "{}", bytes(&long));

    let (mut runner, earlier) = (long.start(), long.start());
    assert_eq!(measure(|| runner.clone_from(&earlier)).count_total, 0);
}
