use stage_core::glam::{Vec2, vec2};
use stage_input::{Event, Key, PadAxis, PadButton, PadId, TouchPhase};
use stage_ui::UiEvent::*;
use stage_ui::*;

use crate::rig::Rig;

const VIEW: usize = usize::MAX;

fn menu(count: usize) -> Rig<usize> {
    let items = (0..count).map(|id| button(id, format!("Item {id}")));
    Rig::new(panel([label("Menu"), scroll(column(items)).id(VIEW)]))
}

fn offset(rig: &Rig<usize>) -> f32 {
    rig.get(VIEW).scroll().unwrap().0
}

fn shows(rig: &Rig<usize>, id: usize) -> bool {
    rig.rect(VIEW).intersection(rig.rect(id)) == rig.rect(id)
}

#[test]
fn a_short_menu_has_no_bar_and_a_long_one_keeps_its_focus_on_the_screen() {
    assert!(menu(3).part("scroll_bar").is_none());
    let mut rig = menu(14);
    assert!(rig.part("scroll_bar").is_some() && rig.part("panel").unwrap().rect().max.y == 348.0);
    for (key, ids) in [
        (Key::Down, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0]),
        (Key::Up, [13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]),
    ] {
        for id in ids {
            rig.key(key);
            assert!(
                rig.focus() == Some(id) && shows(&rig, id),
                "{key:?} to {id}"
            );
        }
    }
    assert_eq!(check_interfaces(&mut rig.ctx).unwrap(), []);
}

#[test]
fn the_wheel_scrolls_and_an_arrow_then_starts_from_what_shows() {
    let mut rig = menu(50);
    rig.tick([
        Event::MouseMove(rig.rect(2).center()),
        Event::Wheel(vec2(0.0, -10.0)),
    ]);
    assert_eq!((offset(&rig), rig.focus()), (560.0, Some(0)));
    assert_eq!(rig.ctx.input.wheel(), Vec2::ZERO);
    rig.key(Key::Down);
    assert_eq!((offset(&rig), rig.focus()), (560.0, Some(15)));
}

#[test]
fn the_wheel_passes_from_an_inner_scroll_at_its_end_to_those_around() {
    let inner = scroll(column([]).height(100.0))
        .id("inner")
        .size(80.0, 60.0);
    let outer = scroll(column([inner, column([]).height(400.0)]))
        .id("outer")
        .height(200.0);
    let mut rig = Rig::new(column([outer]).id("all").listens());
    rig.point(rig.rect("inner").center());
    let mut turn = |notches| {
        let events = rig.tick([Event::Wheel(vec2(0.0, notches))]);
        (
            events,
            ["inner", "outer"].map(|id| rig.get(id).scroll().unwrap().0),
        )
    };
    assert_eq!(turn(1.0), (vec![Wheel("all", vec2(0.0, 1.0))], [0.0, 0.0]));
    assert_eq!(turn(-1.0), (vec![], [40.0, 0.0]));
    assert_eq!(turn(-0.25), (vec![], [40.0, 14.0]));
}

#[test]
fn a_swipe_scrolls_glides_and_presses_nothing() {
    let mut rig = menu(50);
    let start = rig.rect(5).center();
    let mut events = rig.touch(1, TouchPhase::Started, start);
    for step in 1..=5 {
        events.extend(rig.touch(1, TouchPhase::Moved, start - Vec2::Y * 10.0 * step as f32));
    }
    assert_eq!(offset(&rig), 50.0);
    events.extend(rig.touch(1, TouchPhase::Ended, start - Vec2::Y * 50.0));
    rig.wait(3);
    assert!(offset(&rig) > 60.0);
    // A tap stops it, and only the next one presses.
    events.extend(rig.click_at(start));
    let stopped = offset(&rig);
    rig.wait(10);
    assert_eq!((events, offset(&rig)), (vec![], stopped));
    assert_eq!(rig.click(6), [Pressed(6)]);
}

#[test]
fn the_thumb_follows_the_pointer_and_jumps_to_it() {
    let mut rig = menu(50);
    let thumb = |rig: &Rig<usize>| rig.part("scroll_thumb").unwrap().rect().center();
    let start = thumb(&rig);
    rig.drag(start, start + vec2(40.0, 100.0));
    assert_eq!(thumb(&rig), start + Vec2::Y * 100.0);
    let bar = rig.part("scroll_bar").unwrap().rect();
    rig.click_at(vec2(start.x, bar.max.y - 1.0));
    assert!(shows(&rig, 49));
}

#[test]
fn the_stick_and_the_page_keys_take_the_focus_along() {
    let mut rig = menu(50);
    rig.tick([Event::PadMove(PadId(0), PadAxis::RightY, 1.0)]);
    rig.wait(29);
    assert!((offset(&rig) - 400.0).abs() < 0.01 && shows(&rig, rig.focus().unwrap()));
    assert_eq!(rig.ctx.input.pad_axis(PadAxis::RightY), 0.0);
    rig.tick([Event::PadMove(PadId(0), PadAxis::RightY, 0.0)]);
    let before = rig.focus();
    rig.key(Key::PageDown);
    assert!(rig.focus() > before && shows(&rig, rig.focus().unwrap()));
    for (key, id) in [(Key::End, 49), (Key::Home, 0)] {
        rig.key(key);
        assert!(rig.focus() == Some(id) && shows(&rig, id));
    }
}

#[test]
fn a_pad_can_read_text_that_has_no_controls_and_go_on_from_it() {
    let text = scroll(paragraph("word ".repeat(300)))
        .id(VIEW)
        .size(300.0, 100.0);
    let mut rig = Rig::new(column([text, button(0, "Agree")]));
    let limit = rig.get(VIEW).scroll().unwrap().1;
    while offset(&rig) < limit {
        assert_eq!(rig.focus(), Some(VIEW));
        let before = offset(&rig);
        rig.pad(PadButton::Down);
        assert!(offset(&rig) > before);
    }
    rig.pad(PadButton::Down);
    assert_eq!(rig.focus(), Some(0));
}

#[test]
fn a_row_scrolls_from_where_reading_starts() {
    for (right_to_left, onward) in [(false, Key::Right), (true, Key::Left)] {
        let items = (0..20).map(|id| button(id, "Card"));
        let mut rig = Rig::new(scroll_row(row(items)).id(VIEW));
        rig.ctx.ui.set_right_to_left(Some(right_to_left));
        for id in 1..20 {
            rig.key(onward);
            assert!(rig.focus() == Some(id) && shows(&rig, id));
        }
        assert!(!shows(&rig, 0));
    }
}

fn fill(rig: &mut Rig<usize>) -> usize {
    let mut built = 0;
    let item = |id| {
        built += 1;
        button(id, format!("{id}"))
    };
    rig.ui.fill(&mut rig.ctx, VIEW, item).unwrap();
    built
}

fn filled(widget: Widget<usize>) -> Rig<usize> {
    let mut rig = Rig::new(widget);
    fill(&mut rig);
    rig
}

#[test]
fn a_list_of_a_hundred_thousand_builds_only_what_shows() {
    let mut rig = filled(list(VIEW, 100_000, 30.0).height(170.0));
    assert_eq!((rig.focus(), fill(&mut rig)), (Some(0), 0));
    for id in 1..40 {
        rig.key(Key::Down);
        assert!(
            fill(&mut rig) <= 1 && rig.focus() == Some(id) && shows(&rig, id),
            "{id}"
        );
    }
    rig.key(Key::End);
    fill(&mut rig);
    assert_eq!(rig.key(Key::Enter), [Pressed(99_999)]);
    assert_eq!(rig.rect(99_999).max.y, rig.rect(VIEW).max.y);
    assert_eq!(rig.rect(99_999).min.y - rig.rect(99_998).min.y, 34.0);
    assert!(rig.ctx.stage.node_count() < 50);
}

#[test]
fn a_grid_list_fits_its_columns_and_goes_to_an_item() {
    let mut rig = filled(grid_list(VIEW, 100_000, vec2(80.0, 40.0)).size(350.0, 200.0));
    rig.ui.focus_item(&mut rig.ctx, VIEW, 54_321).unwrap();
    fill(&mut rig);
    assert!(rig.focus() == Some(54_321) && shows(&rig, 54_321));
    rig.key(Key::Down);
    assert_eq!(rig.focus(), Some(54_325));
    rig.ui
        .change(&mut rig.ctx, VIEW, |it| it.width(200.0))
        .unwrap();
    fill(&mut rig);
    assert!(shows(&rig, 54_325));
    rig.key(Key::Up);
    assert_eq!(rig.focus(), Some(54_323));
    let error = rig.ui.scroll_to_item(&mut rig.ctx, VIEW, 100_000);
    assert_eq!(
        error,
        Err(UiError::BadIndex {
            index: 100_000,
            count: 100_000
        })
    );
}

#[test]
fn a_list_keeps_its_focus_out_of_view_and_through_a_reset() {
    let mut rig = filled(list(VIEW, 1_000, 30.0).height(170.0));
    rig.key(Key::Down);
    rig.ui.set_scroll(&mut rig.ctx, VIEW, 9_000.0).unwrap();
    fill(&mut rig);
    rig.ui.reset_list(&mut rig.ctx, VIEW, 900).unwrap();
    assert!(fill(&mut rig) > 5);
    assert_eq!((rig.focus(), offset(&rig)), (Some(1), 9_000.0));

    for (count, focus) in [(1, Some(0)), (0, None), (3, Some(0))] {
        rig.ui.reset_list(&mut rig.ctx, VIEW, count).unwrap();
        fill(&mut rig);
        assert_eq!((rig.focus(), offset(&rig)), (focus, 0.0));
    }
}

#[test]
fn a_list_is_one_stop_for_tab() {
    let mut rig = filled(column([
        button(5_000, "Top"),
        list(VIEW, 1_000, 30.0),
        button(5_001, "End"),
    ]));
    let stops = [(); 3].map(|()| (rig.key(Key::Tab), rig.focus().unwrap()).1);
    assert_eq!(stops, [0, 5_001, 5_000]);
    assert_eq!(check_interfaces(&mut rig.ctx).unwrap(), []);
}

#[test]
fn a_drag_goes_on_after_its_item_has_left_the_list() {
    let mut rig = filled(list(VIEW, 1_000, 30.0).height(100.0));
    let start = rig.rect(1).center();
    rig.press(start);
    for step in 1..=4 {
        rig.point(start - Vec2::Y * 40.0 * step as f32);
        fill(&mut rig);
    }
    assert_eq!(offset(&rig), 160.0);
}

#[test]
fn a_hidden_list_that_shrinks_asks_for_no_item_that_is_gone() {
    let mut rig = filled(list(VIEW, 5, 30.0));
    rig.ui.set_visible(&mut rig.ctx, VIEW, false).unwrap();
    rig.ui.reset_list(&mut rig.ctx, VIEW, 4).unwrap();
    assert_eq!(fill(&mut rig), 4);
}

#[test]
fn a_list_has_the_first_focus_and_spaces_its_items_by_its_gap() {
    let rig = filled(column([list(VIEW, 5, 30.0).gap(10.0), button(99, "Close")]));
    assert_eq!(
        (rig.focus(), rig.rect(1).min.y - rig.rect(0).max.y),
        (Some(0), 10.0)
    );
}
