//! Has its own binary because it replaces the allocator.

use stage_input::Event::*;
use stage_input::{Axis, Input, Key, KeyScript, TouchPhase, vec2};

#[test]
fn a_steady_tick_does_not_allocate() {
    let script: KeyScript = "Space:0-5,Left:3-50,Space:20-30".parse().unwrap();
    let mut input = Input::new();
    input
        .actions_mut()
        .bind("jump", Key::Space)
        .set_axis("x", Axis::new().pair(Key::Left, Key::Right));
    input.drive_action("fire", false);
    input.drive_axis("y", 0.0);
    input.begin_tick();

    let (mut jumps, mut x) = (0, 0.0);
    let counted = allocation_counter::measure(|| {
        for tick in 0..100 {
            script.events(tick).for_each(|event| input.push(event));
            for step in 0..1_000 {
                input.push(MouseMove(vec2(step as f32, 0.0)));
            }
            for phase in [TouchPhase::Started, TouchPhase::Ended] {
                input.push(Touch {
                    id: tick,
                    phase,
                    pos: vec2(1.0, 2.0),
                });
            }
            input.push(Text('a'));
            input.begin_tick();
            jumps += u32::from(input.consume("jump"));
            x += input.axis("x");
            input.drive_action("fire", tick % 2 == 0);
            input.drive_axis("y", 0.5);
            input.consume_held("jump");
            input.consume_touch(tick);
        }
    });
    assert_eq!((counted.count_total, jumps, x), (0, 2, -47.0));
}
