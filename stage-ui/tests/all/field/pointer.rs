//! The mouse and fingers.

use stage_core::glam::{Vec2, vec2};
use stage_input::TouchPhase::{Ended, Moved, Started};
use stage_ui::{PointerShape, column, label, scroll, text_area, text_field};

use super::*;

/// A field in a HUD, and a point just after each of some offsets of its text.
fn field_with_spots<const N: usize>(text: &str, offsets: [usize; N]) -> (Rig, [Vec2; N]) {
    let mut rig = Rig::hud(text_area(IT, text, 3).width(300.0));
    rig.ui.focus(&mut rig.ctx, IT).unwrap();
    let spots = offsets.map(|at| {
        rig.select(at..at);
        rig.caret().center()
    });
    rig.key(Key::Escape);
    (rig, spots)
}

#[test]
fn a_click_places_the_caret_and_shift_or_a_drag_selects() {
    let (mut rig, [a, b, c]) = field_with_spots("one two\nthree", [1, 5, 10]);
    rig.click_at(b);
    assert_eq!(
        (rig.selected(), rig.asked().pointer),
        (5..5, Some(PointerShape::Text))
    );
    rig.tick([Event::KeyDown(SHIFT)]);
    rig.click_at(c);
    assert_eq!(rig.selected(), 5..10);
    rig.click_at(a);
    assert_eq!(rig.selected(), 1..5);
    rig.tick([Event::KeyUp(SHIFT)]);
    rig.drag(c, a);
    rig.keys(&[SHIFT, Key::Left]);
    assert_eq!(rig.selected(), 0..10);
}

#[test]
fn a_double_click_selects_by_word_and_a_triple_by_paragraph() {
    let (mut rig, [one, two, three]) = field_with_spots("one two\nthree four", [1, 5, 10]);
    for expected in [5..5, 4..7, 0..7, 5..5] {
        rig.click_at(two);
        assert_eq!(rig.selected(), expected);
    }
    rig.press(two);
    for (to, expected) in [(three, 4..13), (one, 0..7)] {
        rig.point(to);
        assert_eq!(rig.selected(), expected);
    }
    rig.release();
    rig.click_at(one);
    rig.wait(30);
    rig.click_at(one);
    assert_eq!(rig.selected(), 1..1);
}

#[test]
fn a_click_puts_the_caret_where_it_was_made_in_mixed_text() {
    let mut rig = Rig::new(text_field(IT, "ab אבג 12 دار cd").width(300.0));
    rig.key(Key::Home);
    for _ in 0..16 {
        rig.key(Key::Right);
        let caret = rig.caret();
        rig.key(Key::End);
        rig.wait(25);
        rig.click_at(caret.center());
        assert_eq!(rig.caret(), caret);
    }
}

#[test]
fn a_drag_past_the_edge_scrolls_on() {
    let mut rig = Rig::new(text_field(IT, "word ".repeat(20)).width(100.0));
    rig.key(Key::Home);
    let start = rig.caret().center();
    rig.press(start);
    rig.point(start + vec2(160.0, 0.0));
    assert!(rig.selected().end < 20);
    rig.wait(90);
    assert_eq!(rig.selected(), 0..100);
}

#[test]
fn a_tap_places_the_caret_and_a_double_tap_or_a_slide_selects() {
    let (mut rig, [one, two]) = field_with_spots("one two", [1, 5]);
    for expected in [5..5, 4..7] {
        rig.touch(1, Started, two);
        rig.touch(1, Ended, two);
        // An iPhone opens its keyboard only if this is asked as the finger lifts.
        assert_eq!(
            (rig.selected(), rig.asked().caret.is_some()),
            (expected, true)
        );
    }
    for (phase, at) in [(Started, one), (Moved, two), (Ended, two)] {
        rig.touch(1, phase, at);
    }
    assert_eq!(rig.selected(), 1..5);
}

#[test]
fn a_swipe_scrolls_the_text_or_else_what_is_around_it_and_opens_no_keyboard() {
    for (text, scrolls_around) in [("x".into(), true), ("x\n".repeat(9), false)] {
        let page = scroll(column([text_area(IT, text, 3), label("end").height(400.0)]));
        let mut rig = Rig::hud(page.id("page").height(200.0));
        let from = rig.rect(IT).center();
        for (phase, up) in [(Started, 0.0), (Moved, 19.0), (Moved, 38.0), (Ended, 38.0)] {
            rig.touch(1, phase, from - vec2(0.0, up));
            assert_eq!(rig.asked().caret, None);
        }
        assert_eq!(rig.get("page").scroll().unwrap().0 > 0.0, scrolls_around);
        if !scrolls_around {
            rig.click_at(from);
            assert_eq!(rig.selected(), 7..7);
        }
    }
}

#[test]
fn the_wheel_scrolls_a_text_area_and_typing_brings_the_caret_back() {
    let mut rig = Rig::new(text_area(IT, "x\n".repeat(20), 3));
    let caret = rig.caret();
    rig.tick([
        Event::MouseMove(rig.rect(IT).center()),
        Event::Wheel(Vec2::Y),
    ]);
    assert!(rig.caret().min.y > caret.min.y + 40.0);
    rig.tick(typed("y"));
    assert_eq!(rig.caret().min.y, caret.min.y);
}

#[test]
fn a_press_outside_ends_the_editing() {
    let (mut hud, [inside]) = field_with_spots("one", [1]);
    let mut menu = Rig::new(text_field(IT, ""));
    hud.click_at(inside);
    for rig in [&mut hud, &mut menu] {
        assert!(rig.get(IT).is_editing());
        rig.press(Vec2::ONE);
        assert!(!rig.get(IT).is_editing() && rig.asked().caret.is_none());
    }
    assert_eq!((hud.focus(), menu.focus()), (None, Some(IT)));
}
