use stage_core::glam::vec2;
use stage_input::{Event, Key, MouseButton, PadAxis, PadButton, PadId};
use stage_ui::UiEvent::*;
use stage_ui::*;

use crate::rig::Rig;

fn buttons<const N: usize>(ids: [&'static str; N]) -> [Widget<&'static str>; N] {
    ids.map(|id| button(id, id))
}

fn walk<const N: usize>(rig: &mut Rig, keys: [Key; N]) -> [&'static str; N] {
    keys.map(|key| {
        rig.key(key);
        rig.focus().unwrap()
    })
}

#[test]
fn tab_wraps_and_passes_over_what_is_disabled_or_hidden() {
    let [a, b, c, d, e, f] = buttons(["a", "b", "c", "d", "e", "f"]);
    let mut rig = Rig::new(column([
        a,
        b.enabled(false),
        row([c]).visible(false),
        d,
        e,
        f,
    ]));
    let node = rig.get("e").node();
    rig.ctx.stage.node_mut(node).unwrap().set_visible(false);
    assert_eq!(walk(&mut rig, [Key::Tab; 3]), ["d", "f", "a"]);
    rig.tick([Event::KeyDown(Key::LeftShift)]);
    assert_eq!(walk(&mut rig, [Key::Tab; 3]), ["f", "d", "a"]);
}

#[test]
fn arrows_move_through_a_grid_by_direction() {
    use Key::{Down, Left, Right, Up};

    let mut rig = Rig::new(grid(3, buttons(["a", "b", "c", "d", "e", "f", "g"])));
    assert_eq!(
        walk(&mut rig, [Right, Down, Right, Right, Down, Up, Left]),
        ["b", "e", "f", "f", "g", "d", "d"]
    );
    assert_eq!(walk(&mut rig, [Up, Up, Down]), ["a", "g", "a"]);
    rig.ctx.ui.set_right_to_left(Some(true));
    assert_eq!(walk(&mut rig, [Left, Left, Right]), ["b", "c", "b"]);
}

#[test]
fn a_held_stick_repeats_and_confirm_does_not() {
    let mut rig = Rig::new(column((0..9).map(|id| button(id, "Item"))));
    rig.tick([
        Event::PadMove(PadId(0), PadAxis::LeftY, 1.0),
        Event::PadDown(PadId(1), PadButton::South),
    ]);
    rig.wait(20);
    assert_eq!(rig.focus(), Some(1));
    assert_eq!((rig.wait(20), rig.focus()), (vec![], Some(4)));
}

#[test]
fn bound_actions_take_the_place_of_the_usual_keys() {
    let mut rig = Rig::new(column(buttons(["a", "b", "c"])));
    rig.ctx.input.actions_mut().bind("menu_down", Key::S);
    assert_eq!(walk(&mut rig, [Key::S, Key::Down]), ["b", "b"]);
    assert!(rig.ctx.input.pressed(Key::Down));
}

#[test]
fn the_focus_goes_to_a_neighbour_when_its_widget_goes() {
    let mut rig = Rig::new(column(buttons(["a", "b", "c", "d"])).anchor(Anchor::TOP));
    rig.key(Key::Down);
    rig.ui.remove(&mut rig.ctx, "b").unwrap();
    assert_eq!(rig.tick_all([]), [Focused("c")]);
    rig.ui.set_enabled(&mut rig.ctx, "c", false).unwrap();
    assert_eq!(rig.tick_all([]), [Focused("d")]);
}

#[test]
fn the_focus_stays_with_its_id_through_a_rebuild() {
    let mut rig = Rig::hud(column(buttons(["a", "b", "c"])).id("all"));
    rig.ui.focus(&mut rig.ctx, "c").unwrap();
    rig.ui
        .set_children(&mut rig.ctx, "all", buttons(["c", "x", "y"]))
        .unwrap();
    assert_eq!(rig.key(Key::Enter), [Pressed("c")]);
}

#[test]
fn modals_keep_the_focus_and_give_it_back() {
    let mut rig = Rig::new(row(buttons(["a", "b"])).anchor(Anchor::TOP));
    rig.key(Key::Right);
    let [yes, no, ok] = buttons(["yes", "no", "ok"]);
    rig.ui
        .show(&mut rig.ctx, modal("ask", panel([yes, no.autofocus()])))
        .unwrap();
    assert_eq!(
        walk(&mut rig, [Key::Tab, Key::Tab, Key::Up, Key::Up]),
        ["yes", "no", "yes", "no"]
    );
    assert_eq!(rig.click("a"), []);
    rig.ui.focus(&mut rig.ctx, "a").unwrap();
    assert_eq!(rig.focus(), Some("no"));

    rig.ui
        .show(&mut rig.ctx, modal("note", ok).persistent())
        .unwrap();
    assert_eq!(
        (rig.key(Key::Escape), rig.focus()),
        (vec![Back], Some("ok"))
    );
    rig.ui.set_visible(&mut rig.ctx, "note", false).unwrap();
    assert_eq!(walk(&mut rig, [Key::Left]), ["no"]);
    assert_eq!(
        (rig.pad(PadButton::East), rig.focus()),
        (vec![Closed("ask")], Some("b"))
    );
    assert_eq!(rig.key(Key::Escape), [Back]);
}

#[test]
fn a_modal_that_goes_from_under_another_hands_on_where_the_focus_came_from() {
    let mut rig = Rig::new(row(buttons(["a", "b", "c"])));
    rig.key(Key::Right);
    for (id, content) in [("low", "x"), ("high", "y")] {
        rig.ui
            .show(&mut rig.ctx, modal(id, button(content, content)))
            .unwrap();
        rig.tick([]);
    }
    rig.ui.remove(&mut rig.ctx, "low").unwrap();
    assert_eq!(
        (rig.key(Key::Escape), rig.focus()),
        (vec![Closed("high")], Some("b"))
    );
}

#[test]
fn a_modal_that_takes_the_place_of_another_gives_the_focus_back_too() {
    let mut rig = Rig::new(row(buttons(["a", "b", "c"])));
    rig.key(Key::Right);
    rig.ui
        .show(&mut rig.ctx, modal("one", button("x", "x")))
        .unwrap();
    rig.tick([]);
    rig.ui
        .replace(&mut rig.ctx, "one", modal("two", button("y", "y")))
        .unwrap();
    assert_eq!(
        (rig.key(Key::Escape), rig.focus()),
        (vec![Closed("two")], Some("b"))
    );
}

#[test]
fn the_modal_that_was_shown_last_lies_on_top() {
    let hidden = modal("early", button("x", "x")).visible(false);
    let mut rig = Rig::new(stack([hidden, modal("late", button("y", "y"))]));
    rig.ui.set_visible(&mut rig.ctx, "early", true).unwrap();
    rig.tick([]);
    assert_eq!(rig.click("x"), [Pressed("x")]);
}

#[test]
fn a_hud_leaves_keys_to_the_game_until_it_is_given_the_focus() {
    let mut rig = Rig::hud(row(buttons(["a", "b"])));
    assert_eq!(rig.click("a"), [Pressed("a")]);
    for key in [Key::Space, Key::Right, Key::Tab, Key::Escape] {
        assert!(rig.key(key).is_empty() && rig.ctx.input.pressed(key));
    }
    rig.ui.focus(&mut rig.ctx, "b").unwrap();
    assert_eq!(rig.key(Key::Space), [Pressed("b")]);
    assert_eq!((rig.key(Key::Escape), rig.focus()), (vec![Back], None));
}

#[test]
fn a_hidden_interface_takes_nothing_and_comes_back_as_it_was() {
    let mut rig = Rig::new(column(buttons(["a", "b"])));
    rig.key(Key::Down);
    let root = rig.ui.root().unwrap();
    rig.ctx.stage.node_mut(root).unwrap().set_visible(false);
    assert!(rig.key(Key::Enter).is_empty() && rig.ctx.input.pressed(Key::Enter));
    rig.ctx.stage.node_mut(root).unwrap().set_visible(true);
    assert_eq!(rig.key(Key::Enter), [Pressed("b")]);
}

#[test]
fn the_check_finds_text_that_overflows_on_any_page_or_option() {
    let narrow = choice("c", "", ["OK", "A far longer option"], 0).width(150.0);
    let pages = [
        ("One", label("Fits")),
        (
            "Two",
            column([button("b", "Much too long").width(60.0), narrow]),
        ),
    ];
    let long = scroll(column((0..40).map(|_| label("Row")))).height(80.0);
    let mut rig = Rig::new(panel([tabs("tabs", pages), long]));
    let problems = check_interfaces(&mut rig.ctx).unwrap();
    let texts: Vec<_> = problems.iter().map(|it| it.to_string()).collect();
    assert_eq!(texts.len(), 2, "{texts:?}");
    assert!(texts[0].starts_with("\"A far longer option\" sticks out of its choice"));
    assert!(texts[1].starts_with("\"Much too long\" sticks out of its button"));
    assert_eq!(rig.get("tabs").selected(), Some(0));
}

#[test]
fn the_check_finds_a_control_behind_a_slider_and_text_off_the_screen() {
    let mut rig = Rig::new(row([
        slider("s", "", 0.0, 0.0..=1.0, 0.0),
        button("b", "Reset"),
    ]));
    let unreachable = Problem::Unreachable("button \"Reset\"".into());
    assert_eq!(check_interfaces(&mut rig.ctx).unwrap(), [unreachable]);

    let mut rig = Rig::new(column((0..14).map(|id| button(id, format!("Item {id}")))));
    let problems = check_interfaces(&mut rig.ctx).unwrap();
    assert!(problems.iter().any(|it| {
        it.to_string()
            .starts_with("\"Item 13\" sticks out of its screen")
    }));
    rig.ctx.stage.set_screen_size(vec2(640.0, 600.0));
    assert_eq!(check_interfaces(&mut rig.ctx).unwrap(), []);
}

#[test]
fn two_answers_in_one_tick_count_as_the_first() {
    let mut rig = Rig::new(modal("ask", row(buttons(["yes", "no"]))));
    assert_eq!(
        rig.tick([Key::Enter, Key::Escape].map(Event::KeyDown)),
        [Pressed("yes")]
    );
    rig.tick([Key::Enter, Key::Escape].map(Event::KeyUp));
    rig.press(rig.rect("no").center());
    let both = [
        Event::MouseUp(MouseButton::Left),
        Event::KeyDown(Key::Enter),
    ];
    assert_eq!(rig.tick(both), [Pressed("no")]);
}

#[test]
fn a_modal_gives_the_focus_to_the_heir_or_the_neighbour_of_its_owner() {
    for (after, focus) in [(["x", "y", "z", "c"], "c"), (["a", "b", "x", "d"], "x")] {
        let list = column(buttons(["a", "b", "c", "d"])).id("all");
        let mut rig = Rig::hud(list.anchor(Anchor::TOP_LEFT));
        rig.ui.focus(&mut rig.ctx, "c").unwrap();
        rig.ui
            .show(&mut rig.ctx, modal("sell", button("yes", "Yes")))
            .unwrap();
        rig.tick([]);
        rig.ui.remove(&mut rig.ctx, "sell").unwrap();
        rig.ui
            .set_children(&mut rig.ctx, "all", buttons(after))
            .unwrap();
        assert_eq!(rig.key(Key::Enter), [Pressed(focus)]);
    }
}

#[test]
fn the_focus_of_a_hud_keeps_to_its_panel_and_goes_back_to_the_game_with_that() {
    let choices = panel(buttons(["a", "b"])).id("choices");
    let mut rig = Rig::hud(stack([choices, button("map", "Map").anchor(Anchor::TOP)]));
    rig.ui.focus(&mut rig.ctx, "a").unwrap();
    rig.ui.remove(&mut rig.ctx, "a").unwrap();
    assert_eq!(rig.key(Key::Enter), [Pressed("b")]);
    rig.ui.set_visible(&mut rig.ctx, "choices", false).unwrap();
    assert_eq!((rig.key(Key::Enter), rig.focus()), (vec![], None));
}

#[test]
fn a_rebuild_on_focus_neither_loops_nor_loses_the_click() {
    let mut rig = Rig::new(column(buttons(["a", "b"])).id("all"));
    let at = rig.rect("b").center();
    let events = rig.tick_all([Event::MouseMove(at), Event::MouseDown(MouseButton::Left)]);
    assert_eq!(events, [Hovered("b"), Focused("b")]);
    rig.ui
        .set_children(&mut rig.ctx, "all", buttons(["a", "b"]))
        .unwrap();
    assert_eq!(rig.tick_all([]), []);
    assert_eq!(rig.release(), [Pressed("b")]);
}

#[test]
fn only_the_topmost_modal_of_a_tree_takes_input_whichever_interface_has_it() {
    let mut rig = Rig::new(modal("low", button("a", "A")));
    let mut top = Ui::new(&mut rig.ctx, modal("high", button("b", "B"))).unwrap();
    assert_eq!(rig.key(Key::Enter), []);
    assert_eq!(top.update(&mut rig.ctx).unwrap(), [Pressed("b")]);
    top.close(&mut rig.ctx);
    assert_eq!(rig.key(Key::Enter), [Pressed("a")]);
}

#[test]
fn a_modal_inside_a_panel_keeps_the_pointer_from_what_lies_beside_that() {
    let inner = panel([modal("ask", button("ok", "OK"))]).size(100.0, 100.0);
    let mut rig = Rig::new(row([inner, slider("s", "", 0.0, 0.0..=1.0, 0.0)]));
    assert_eq!(rig.click("s"), []);
}
