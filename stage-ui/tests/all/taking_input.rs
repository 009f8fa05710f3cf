use stage_core::glam::vec2;
use stage_core::{Color, Place, PointerButton::Primary, PointerEventKind as Kind, Rect, View};
use stage_input::{Axis, Event, Key, MouseButton, PadAxis, PadId, TouchPhase};
use stage_ui::UiEvent::*;
use stage_ui::*;

use crate::rig::Rig;

#[test]
fn the_keys_of_a_menu_drive_no_action_or_axis_while_they_are_held() {
    let mut rig = Rig::new(button("a", "A"));
    let x = Axis::new()
        .pair(Key::Left, Key::Right)
        .analog(PadAxis::LeftX);
    rig.ctx
        .input
        .actions_mut()
        .bind("jump", Key::Space)
        .set_axis("x", x);
    let keys = [Key::Space, Key::Right, Key::M].map(Event::KeyDown);
    rig.tick(
        keys.into_iter()
            .chain([Event::PadMove(PadId(0), PadAxis::LeftX, 1.0)]),
    );
    for _ in 0..2 {
        let input = &rig.ctx.input;
        assert!(!input.pressed("jump") && !input.held("jump") && input.held(Key::M));
        assert_eq!(input.axis("x"), 0.0);
        rig.tick([]);
    }
}

#[test]
fn the_key_that_closes_an_interface_stays_hidden_until_it_is_let_go() {
    let mut rig = Rig::new(button("ok", "OK"));
    assert_eq!(rig.tick([Event::KeyDown(Key::Space)]), [Pressed("ok")]);
    rig.ui.close(&mut rig.ctx);
    rig.tick([]);
    assert!(!rig.ctx.input.held(Key::Space));
    rig.tick([Event::KeyUp(Key::Space)]);
    assert!(!rig.ctx.input.released(Key::Space));
    rig.tick([Event::KeyDown(Key::Space)]);
    assert!(rig.ctx.input.pressed(Key::Space));
}

#[test]
fn a_modal_takes_all_input_also_in_the_tick_that_closes_it() {
    let mut rig = Rig::hud(modal("ask", label("Sure?")));
    rig.key(Key::M);
    assert!(!rig.ctx.input.pressed(Key::M));
    assert_eq!(
        rig.tick([Key::Escape, Key::M].map(Event::KeyDown)),
        [Closed("ask")]
    );
    assert!(!rig.ctx.input.pressed(Key::Escape) && !rig.ctx.input.pressed(Key::M));
}

#[test]
fn the_mouse_belongs_to_where_its_button_went_down() {
    let mut rig = Rig::hud(row([
        panel([]).id("panel").size(50.0, 50.0),
        label("Score").id("score"),
    ]));
    let (panel, world) = (rig.rect("panel").center(), rig.rect("score").center());
    for (from, to, is_for_game) in [(panel, world, false), (world, panel, true)] {
        rig.press(from);
        assert_eq!(rig.ctx.input.pressed(MouseButton::Left), is_for_game);
        rig.point(to);
        assert_eq!(rig.ctx.input.held(MouseButton::Left), is_for_game);
        rig.release();
        assert_eq!(rig.ctx.input.released(MouseButton::Left), is_for_game);
    }
}

#[test]
fn only_the_finger_on_a_widget_is_taken() {
    let mut rig = Rig::hud(button("a", "A"));
    let on = rig.rect("a").center();
    rig.touch(1, TouchPhase::Started, on);
    rig.touch(2, TouchPhase::Started, vec2(5.0, 5.0));
    assert_eq!(rig.touch(1, TouchPhase::Ended, on), [Pressed("a")]);
    assert!(rig.ctx.input.touches().iter().map(|it| it.id).eq([2]));
}

#[test]
fn pointer_events_pass_up_to_a_listener_also_from_the_games_own_nodes() {
    let mut rig = Rig::hud(
        column([button("a", "A"), column([]).id("hole").size(20.0, 20.0)])
            .id("all")
            .listens(),
    );
    let hole = rig.get("hole").node();
    rig.ctx
        .stage
        .node_add(Some(hole), Place::solid(vec2(20.0, 20.0), Color::RED))
        .unwrap();
    assert_eq!(
        rig.point(rig.rect("a").center()),
        [Pointer("all", Kind::Enter)]
    );
    let kinds = [Kind::Press, Kind::Release, Kind::Click].map(|kind| Pointer("all", kind(Primary)));
    assert_eq!(rig.click("hole"), kinds);
    assert_eq!(rig.ctx.stage.pointer_events_under(hole).count(), 2);
    assert_eq!(rig.point(vec2(1.0, 1.0)), [Pointer("all", Kind::Leave)]);
}

#[test]
fn a_hud_is_clicked_over_a_split_screen_whatever_its_cameras_do() {
    let mut rig = Rig::hud(button("a", "A"));
    let stage = &mut rig.ctx.stage;
    stage.root_add(Place::solid(vec2(9e3, 9e3), Color::RED).centered());
    let right = stage.view_add(View {
        rect: Some(Rect::new(320.0, 0.0, 320.0, 360.0)),
        ..View::default()
    });
    stage
        .view_camera_mut(right)
        .unwrap()
        .set_zoom(3.0)
        .teleport(vec2(900.0, 0.0));
    assert_eq!(rig.click_at(vec2(330.0, 180.0)), [Pressed("a")]);
}

#[test]
fn an_interface_in_the_world_goes_with_its_node_and_the_camera() {
    let mut rig = Rig::with(|ctx| {
        let sign = ctx.stage.root_add(Place {
            scale: vec2(2.0, 2.0),
            ..Place::default().at(vec2(1000.0, 0.0))
        });
        ctx.stage.camera_mut().teleport(vec2(1100.0, 50.0));
        Ui::in_world(
            ctx,
            sign,
            vec2(100.0, 50.0),
            button("a", "").size(40.0, 20.0),
        )
        .unwrap()
    });
    assert_eq!(rig.rect("a"), Rect::new(280.0, 160.0, 80.0, 40.0));
    assert_eq!(rig.click("a"), [Pressed("a")]);
}
