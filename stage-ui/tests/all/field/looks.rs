//! What a field shows, what that costs, and its hash.

use stage_core::glam::Vec2;
use stage_core::{Content, StateHasher};
use stage_ui::{hash_interfaces, text_area, text_field};

use super::*;

/// The plain rectangles that show, in the order in which they are drawn: those of the selection, those
/// under a composition, and the caret.
fn solids(rig: &Rig) -> Vec<Rect> {
    let stage = &rig.ctx.stage;
    let shown = stage
        .nodes()
        .filter(|&node| stage.world_visible(node).unwrap());
    let solids =
        shown.filter(|&node| matches!(stage.node(node).unwrap().content(), Content::Solid));
    let rect = |node| {
        stage
            .node(node)
            .unwrap()
            .bounds()
            .transformed(stage.world_transform(node).unwrap())
    };
    solids.map(rect).collect()
}

#[test]
fn a_selection_across_a_change_of_direction_is_in_two_pieces() {
    let mut rig = Rig::new(text_field(IT, "ab אבג cd"));
    rig.select(1..5);
    let shown = solids(&rig);
    assert_eq!(shown.len(), 3);
    assert!(shown[0].max.x + 10.0 < shown[1].min.x, "{shown:?}");
    rig.key(Key::Escape);
    assert_eq!(solids(&rig), []);
}

#[test]
fn a_selected_empty_line_shows() {
    let mut rig = Rig::new(text_area(IT, "a\n\nb", 3));
    rig.select(2..3);
    let shown = solids(&rig);
    assert!(shown.len() == 2 && !shown[0].is_empty(), "{shown:?}");
}

#[test]
fn a_composition_is_underlined_at_the_caret_and_hides_the_placeholder() {
    let mut rig = Rig::new(text_field(IT, "").placeholder("Name"));
    assert_eq!(
        rig.saying("Name")
            .and_then(|it| it.control())
            .map(|it| it.class()),
        Some("field")
    );
    let before = rig.caret();
    rig.tick([Event::Composition(Composition::new("mmm", 1))]);
    let (caret, underline) = (rig.caret(), solids(&rig)[0]);
    assert!(rig.saying("Name").is_none() && rig.written().is_empty());
    assert!((underline.min.x - before.min.x).abs() < 1.0 && underline.size().y == 1.0);
    assert!((caret.min.x - underline.min.x - underline.size().x / 3.0).abs() < 1.0);
    assert_eq!(solids(&rig)[1], caret);
    rig.tick(composing(""));
    assert!(rig.saying("Name").is_some() && solids(&rig).len() == 1);
}

#[test]
fn an_empty_field_starts_on_the_side_that_the_interface_does() {
    let mut rig = Rig::new(text_field(IT, ""));
    assert!(rig.caret().min.x < rig.rect(IT).center().x);
    rig.ctx.ui.set_right_to_left(Some(true));
    assert!(rig.caret().min.x > rig.rect(IT).center().x);
}

#[test]
fn the_caret_blinks_with_no_layout_or_allocation_and_then_rests() {
    let mut rig = Rig::new(text_field(IT, "abc").placeholder("Name"));
    let frame = |rig: &mut Rig| {
        rig.tick([]);
        let ctx = &mut rig.ctx;
        ctx.fonts.begin_frame(Vec2::ONE);
        ctx.fonts
            .prepare(&mut ctx.stage, &mut rig.resources)
            .unwrap();
    };
    let mut shown: Vec<_> = (0..70)
        .map(|_| (frame(&mut rig), solids(&rig).len()).1)
        .collect();
    shown.dedup();
    assert_eq!(shown, [1, 0, 1]);
    let work = |rig: &Rig| (rig.ctx.ui.stats(), rig.ctx.fonts.stats());
    let before = work(&rig);
    let counted = allocation_counter::measure(|| (0..600).for_each(|_| frame(&mut rig)));
    assert_eq!((counted.count_total, work(&rig)), (0, before));
    assert!(solids(&rig).len() == 1 && !rig.asked().frame);

    rig.tick(typed("d"));
    assert!(rig.asked().frame && rig.ctx.ui.stats() == before.0);
}

#[test]
fn a_field_with_no_room_or_no_size_of_text_still_edits() {
    for field in [
        text_area(IT, "a b", 0).size(0.0, 0.0),
        text_field(IT, "a b").text_size(0.0),
    ] {
        let mut rig = Rig::new(field);
        rig.tick(
            [
                typed("c"),
                chord(&[Key::PageDown]),
                chord(&[Key::Left]),
                chord(&[Key::Right]),
            ]
            .concat(),
        );
        assert_eq!(rig.written(), "a bc");
    }
}

#[test]
fn the_text_the_selection_a_composition_and_the_history_are_in_the_hash() {
    let hash = |events: Vec<Event>| {
        let mut rig = Rig::new(text_field(IT, "ab"));
        rig.tick([chord(&[Key::End]), events].concat());
        let mut hasher = StateHasher::new();
        hash_interfaces(&rig.ctx.stage, &mut hasher);
        hasher.finish()
    };
    let undone = [typed("c"), chord(&[CTRL, Key::Z])].concat();
    let runs = [
        vec![],
        typed("c"),
        typed("d"),
        chord(&[Key::Left]),
        composing("c"),
        undone,
    ];
    let hashes = runs.clone().map(hash);
    assert_eq!(hashes, runs.map(hash));
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}
