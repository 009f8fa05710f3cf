use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Filter, Image, Region};
use stage_input::{Event, Key, PadButton};
use stage_text::Markup;
use stage_ui::UiEvent::*;
use stage_ui::*;

use crate::rig::Rig;

#[test]
fn a_button_is_pressed_by_a_click_that_ends_on_it_and_by_confirm() {
    let mut rig = Rig::new(panel([button("a", "A"), button("b", "B")]));
    assert_eq!(rig.click("b"), [Pressed("b")]);
    assert_eq!(rig.drag(rig.rect("a").center(), rig.rect("b").center()), []);
    assert_eq!(rig.pad(PadButton::South), [Pressed("a")]);
    assert_eq!(rig.key(Key::Space), [Pressed("a")]);
    assert_eq!(
        rig.tick([Event::KeyDown(Key::LeftAlt), Event::KeyDown(Key::Enter)]),
        []
    );
    assert!(rig.ctx.input.pressed(Key::Enter));
}

#[test]
fn a_disabled_control_and_one_disabled_while_held_do_nothing() {
    let mut rig = Rig::new(panel([
        column([button("a", "A")]).enabled(false),
        button("b", "B"),
    ]));
    assert_eq!(rig.click("a"), []);
    rig.press(rig.rect("b").center());
    rig.ui.set_enabled(&mut rig.ctx, "b", false).unwrap();
    assert_eq!(rig.release(), []);
    assert_eq!(rig.focus(), None);
}

#[test]
fn a_toggle_flips_and_the_game_sets_it_with_no_event() {
    let mut rig = Rig::new(toggle("music", "Music", false));
    let knob = rig.part("switch_knob").unwrap().rect();
    assert_eq!(rig.click("music"), [Toggled("music", true)]);
    assert!(rig.part("switch_knob_on").unwrap().rect().min.x > knob.max.x);
    rig.ui.set_on(&mut rig.ctx, "music", false).unwrap();
    assert_eq!(
        (rig.tick([]), rig.get("music").is_on()),
        (vec![], Some(false))
    );
}

#[test]
fn a_slider_steps_in_exact_decimals_and_stops_at_its_ends() {
    let mut rig = Rig::new(slider("v", "Volume", 0.6, 0.0..=1.0, 0.1));
    let events: Vec<_> = (0..6).flat_map(|_| rig.key(Key::Right)).collect();
    assert_eq!(events, [0.7, 0.8, 0.9, 1.0].map(|it| Slid("v", it)));
    rig.ctx.ui.set_right_to_left(Some(true));
    assert_eq!(rig.key(Key::Right), [Slid("v", 0.9)]);
}

#[test]
fn a_slider_whose_range_is_no_whole_number_of_steps_reaches_every_value() {
    let mut rig = Rig::new(slider("v", "", 6.0, 0.0..=10.0, 3.0));
    let keys = [Key::Right, Key::Right, Key::Left, Key::Left];
    assert_eq!(
        keys.map(|key| rig.key(key)).concat(),
        [9.0, 10.0, 9.0, 6.0].map(|it| Slid("v", it))
    );
}

#[test]
fn a_slider_follows_a_drag_on_its_track_and_not_a_click_on_its_caption() {
    let mut rig = Rig::new(slider("v", "Volume", 2.0, 0.0..=10.0, 1.0));
    assert_eq!(
        rig.click_at(rig.saying("Volume").unwrap().rect().center()),
        []
    );
    let track = rig.part("slider_track").unwrap().rect();
    assert_eq!(rig.press(track.center()), [Slid("v", 5.0)]);
    assert_eq!(
        rig.part("slider_knob").unwrap().rect().center(),
        track.center()
    );
    assert_eq!(rig.point(vec2(630.0, 5.0)), [Slid("v", 10.0)]);
    rig.release();
    assert_eq!(rig.point(track.center()), []);
}

#[test]
fn a_progress_bar_fills_from_where_reading_starts() {
    let mut rig = Rig::new(progress_bar(0.25).id("bar").width(200.0));
    let fill = |rig: &Rig| rig.part("progress_fill").unwrap().rect();
    assert_eq!((fill(&rig).min.x, fill(&rig).max.x), (220.0, 270.0));
    rig.ctx.ui.set_right_to_left(Some(true));
    rig.ui.set_value(&mut rig.ctx, "bar", 0.5).unwrap();
    rig.tick([]);
    assert_eq!((fill(&rig).min.x, fill(&rig).max.x), (320.0, 420.0));
}

#[test]
fn a_radio_group_has_one_option_on() {
    let mut rig = Rig::new(radio_group("size", ["Small", "Medium", "Large"], 0));
    assert_eq!(rig.key(Key::Enter), []);
    assert_eq!(
        [rig.key(Key::Down), rig.key(Key::Enter)].concat(),
        [Selected("size", 1)]
    );
    let large = rig.saying("Large").unwrap().rect().center();
    assert_eq!(rig.click_at(large), [Selected("size", 2)]);
    let on: Vec<_> = widgets(&rig.ctx.stage)
        .filter(|it| it.class() == "radio_mark_on")
        .collect();
    assert_eq!(
        (on.len(), on[0].control().unwrap().text()),
        (1, Some("Large"))
    );
}

#[test]
fn a_choice_goes_round_by_keys_and_by_its_arrows() {
    let mut rig = Rig::new(choice("mode", "Mode", ["Easy", "Fair", "Hard"], 0));
    assert_eq!(rig.key(Key::Left), [Selected("mode", 2)]);
    assert!(rig.saying("Hard").is_some() && rig.saying("Easy").is_none());
    assert_eq!(
        rig.click_at(rig.part("previous").unwrap().rect().center()),
        [Selected("mode", 1)]
    );
    assert_eq!(
        rig.click_at(rig.part("next").unwrap().rect().center()),
        [Selected("mode", 2)]
    );
}

#[test]
fn a_drop_down_opens_on_its_option_and_gives_the_focus_back() {
    let options = (0..40).map(|it| format!("Option {it}"));
    let mut rig = Rig::new(panel([
        button("a", "A"),
        dropdown("d", "Pick", options, 30).autofocus(),
    ]));
    rig.key(Key::Enter);
    let (popup, row) = (
        rig.part("popup").unwrap().rect(),
        rig.saying("Option 30").unwrap(),
    );
    assert!(popup.min.y >= 0.0 && popup.max.y <= 360.0 && popup.contains(row.rect().center()));
    assert!(row.control().unwrap().has_focus());
    assert_eq!(
        [rig.key(Key::Down), rig.key(Key::Enter)].concat(),
        [Selected("d", 31)]
    );
    assert_eq!(
        (rig.focus(), rig.part("popup").is_none()),
        (Some("d"), true)
    );

    for close in [
        |rig: &mut Rig| rig.key(Key::Escape),
        |rig: &mut Rig| rig.click_at(vec2(2.0, 2.0)),
    ] {
        rig.click("d");
        assert!(rig.part("popup").is_some());
        assert_eq!(
            (close(&mut rig), rig.part("popup").is_none()),
            (vec![], true)
        );
    }
    rig.click("d");
    let next = rig.saying("Option 30").unwrap().rect().center();
    assert_eq!(rig.click_at(next), [Selected("d", 30)]);
    rig.click("d");
    rig.ui.remove(&mut rig.ctx, "d").unwrap();
    rig.tick([]);
    assert_eq!(
        (rig.focus(), rig.part("popup").is_none()),
        (Some("a"), true)
    );
}

#[test]
fn tabs_show_one_page_and_turn_with_the_bumpers() {
    let pages = [
        ("One", button("a", "A")),
        ("Two", column([label("Hi"), button("b", "B")])),
    ];
    let mut rig = Rig::new(column([tabs("tabs", pages), button("close", "Close")]));
    rig.key(Key::Down);
    assert_eq!(rig.pad(PadButton::RightBumper), [Selected("tabs", 1)]);
    assert_eq!((rig.focus(), rig.get("a").is_visible()), (Some("b"), false));
    rig.key(Key::Down);
    assert_eq!(rig.pad(PadButton::RightBumper), [Selected("tabs", 0)]);
    assert_eq!(rig.focus(), Some("close"));
    assert_eq!(
        rig.click_at(rig.saying("Two").unwrap().rect().center()),
        [Selected("tabs", 1)]
    );
}

#[test]
fn a_tooltip_waits_stays_on_the_screen_and_goes() {
    let corner = button("a", "A")
        .tooltip("Opens the map")
        .enabled(false)
        .anchor(Anchor::BOTTOM_RIGHT);
    let mut rig = Rig::hud(corner);
    rig.point(rig.rect("a").center());
    rig.wait(20);
    assert!(rig.part("tooltip").is_none());
    rig.wait(15);
    let tip = rig.part("tooltip").unwrap().rect();
    assert!(
        tip.max.x <= 640.0 && tip.max.y <= rig.rect("a").min.y,
        "{tip:?}"
    );
    rig.point(vec2(5.0, 5.0));
    assert!(rig.part("tooltip").is_none());
}

#[test]
fn a_pad_gets_the_tooltip_of_the_focus() {
    let mut rig = Rig::new(column([
        button("a", "A").tooltip("First"),
        button("b", "B").tooltip("Second"),
    ]));
    rig.wait(60);
    assert!(rig.part("tooltip").is_none());
    rig.pad(PadButton::Down);
    rig.wait(31);
    assert_eq!(rig.part("tooltip").unwrap().text(), Some("Second"));
    rig.pad(PadButton::Up);
    assert_eq!(rig.part("tooltip").unwrap().text(), Some("First"));
}

#[test]
fn an_image_keeps_its_shape() {
    let mut rig = Rig::new(column([]).id("all"));
    let texture = rig.resources.texture_add(
        Image::filled(uvec2(8, 4), Color::RED).unwrap(),
        Filter::Nearest,
    );
    let region = Region::from(texture);
    let images = [
        image(texture).id("own"),
        image(texture).id("wide").width(32.0),
        image(texture).id("box").size(16.0, 16.0),
    ];
    rig.ui.set_children(&mut rig.ctx, "all", images).unwrap();
    rig.tick([]);
    let sprite = |rig: &Rig, id| {
        rig.ctx
            .stage
            .world_bounds(rig.get(id).content_node().unwrap())
            .unwrap()
            .size()
    };
    assert_eq!(
        ["own", "wide", "box"].map(|id| sprite(&rig, id)),
        [vec2(8.0, 4.0), vec2(32.0, 16.0), vec2(16.0, 8.0)]
    );
    rig.ui
        .set_image(
            &mut rig.ctx,
            "box",
            &region.part(uvec2(0, 0), uvec2(2, 4)).unwrap(),
        )
        .unwrap();
    assert_eq!(sprite(&rig, "box"), vec2(8.0, 16.0));
}

#[test]
fn links_are_followed_by_pointer_and_by_pad() {
    let text = Markup::default()
        .parse("See [url=map]the map[/url] or [url=log]the log[/url].")
        .unwrap();
    let mut rig = Rig::new(label(text).id("hint").focusable());
    assert_eq!(
        [rig.pad(PadButton::Right), rig.pad(PadButton::South)].concat(),
        [Link("hint", "log".into())]
    );
    let rect = rig.rect("hint");
    assert_eq!(rig.click_at(rect.min + vec2(3.0, 9.0)), []);
    assert_eq!(
        rig.click_at(rect.min + vec2(60.0, 9.0)),
        [Link("hint", "map".into())]
    );
    assert_eq!(
        rig.ctx.ui.answer_requests(|it| it.pointer),
        Some(PointerShape::Hand)
    );
}

#[test]
fn a_reveal_keeps_the_layout() {
    let mut rig = Rig::new(
        panel([paragraph("word ".repeat(30)).id("line")])
            .id("box")
            .width(200.0),
    );
    let (before, layouts) = (rig.rect("box"), rig.ctx.ui.stats().layouts);
    assert_eq!(rig.ui.set_reveal(&mut rig.ctx, "line", Some(3)), Ok(false));
    rig.tick([]);
    assert_eq!(
        (rig.rect("box"), rig.ctx.ui.stats().layouts),
        (before, layouts)
    );
    assert_eq!(rig.ui.set_reveal(&mut rig.ctx, "line", Some(150)), Ok(true));
}
