use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, NodeId, Place, PointerEventKind, Stage};
use stage_input::{Event, Input, MouseButton, TouchPhase};
use stage_scene::feed_pointers;

fn squares() -> (Stage, [NodeId; 3]) {
    let mut stage = Stage::new();
    let square = |x| Place::solid(Vec2::splat(10.0), Color::WHITE).at(vec2(x, 0.0));
    let nodes = [0.0, 20.0, 40.0].map(|x| stage.root_add(square(x)));
    (stage, nodes)
}

/// Which squares are clicked when the mouse works the first, and a finger each of the others.
fn clicked(consume: impl Fn(&mut Input)) -> [bool; 3] {
    let (mut stage, nodes) = squares();
    let mut input = Input::new();
    input.push(Event::MouseMove(vec2(5.0, 5.0)));
    input.push(Event::MouseDown(MouseButton::Left));
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        for (id, pos) in [(1, vec2(25.0, 5.0)), (2, vec2(45.0, 5.0))] {
            input.push(Event::Touch { id, phase, pos });
        }
    }
    input.push(Event::MouseUp(MouseButton::Left));
    input.begin_tick();
    consume(&mut input);
    feed_pointers(&mut stage, &input, [], |_| false);
    nodes.map(|node| stage.clicked(node))
}

#[test]
fn a_consumed_finger_or_mouse_clicks_nothing_while_the_others_do() {
    assert_eq!(clicked(Input::consume_wheel), [true, true, true]);
    assert_eq!(clicked(Input::consume_mouse), [false, true, true]);
    assert_eq!(clicked(|input| input.consume_touch(1)), [true, false, true]);
    assert_eq!(clicked(Input::consume_pointer), [false, false, false]);
}

#[test]
fn a_still_mouse_leaves_its_node_while_it_is_consumed() {
    let (mut stage, _) = squares();
    let mut input = Input::new();
    input.push(Event::MouseMove(vec2(5.0, 5.0)));
    let kinds = [false, true, true, false].map(|consumed| {
        input.begin_tick();
        if consumed {
            input.consume_mouse();
        }
        feed_pointers(&mut stage, &input, [], |_| false);
        stage.pointer_events().first().map(|event| event.kind)
    });
    let (enter, leave) = (Some(PointerEventKind::Enter), Some(PointerEventKind::Leave));
    assert_eq!(kinds, [enter, leave, None, enter]);
}
