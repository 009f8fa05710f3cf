use stage_core::glam::{Vec2, vec2};
use stage_input::{Event, Key, PadButton, TouchPhase};
use stage_ui::UiEvent::*;
use stage_ui::*;

use crate::rig::Rig;

const WEAPON: u32 = 1;
const FOOD: u32 = 2;

fn slot(id: &'static str) -> Widget<&'static str> {
    column([label(id)]).id(id).class("slot")
}

fn bag() -> Rig {
    let sword = slot("sword").draggable_as(WEAPON).drop_target();
    let apple = slot("apple").draggable_as(FOOD).pressable();
    Rig::new(row([
        sword,
        apple,
        slot("plate").drop_target_for(FOOD),
        slot("hand").drop_target_for(WEAPON),
    ]))
}

fn dropped(item: &'static str, target: &'static str) -> UiEvent<&'static str> {
    Dropped { item, target }
}

#[test]
fn a_pointer_drops_only_on_a_target_that_accepts() {
    let mut rig = bag();
    let [sword, plate, hand] = ["sword", "plate", "hand"].map(|id| rig.rect(id).center());
    assert_eq!(
        rig.drag(sword, hand),
        [DragStarted("sword"), dropped("sword", "hand")]
    );
    for elsewhere in [plate, vec2(5.0, 5.0), sword + 6.0] {
        assert_eq!(
            rig.drag(sword, elsewhere),
            [DragStarted("sword"), DragCancelled("sword")]
        );
    }
    assert_eq!(rig.click("apple"), [Pressed("apple")]);
}

#[test]
fn a_picture_of_the_item_follows_the_pointer_and_leaves_nothing_behind() {
    let mut rig = bag();
    let (nodes, sword) = (rig.ctx.stage.node_count(), rig.rect("sword"));
    rig.press(sword.center());
    rig.point(sword.center() + vec2(30.0, 70.0));
    let ghost = rig.part("carried").unwrap();
    assert_eq!(ghost.rect(), sword.translated(vec2(30.0, 70.0)));
    let copy = rig
        .ctx
        .stage
        .children(ghost.node())
        .unwrap()
        .next()
        .unwrap();
    assert_eq!(
        rig.ctx
            .stage
            .data::<stage_text::Label>(copy)
            .unwrap()
            .text(),
        "sword"
    );
    assert_eq!(rig.tick([Event::FocusLost]), [DragCancelled("sword")]);
    assert_eq!(rig.ctx.stage.node_count(), nodes);
}

#[test]
fn a_pad_carries_from_target_to_target() {
    let mut rig = bag();
    assert_eq!(rig.pad(PadButton::South), [DragStarted("sword")]);
    rig.pad(PadButton::Right);
    assert_eq!(rig.pad(PadButton::South), [dropped("sword", "hand")]);

    rig.ui.focus(&mut rig.ctx, "apple").unwrap();
    assert_eq!(rig.pad(PadButton::South), [Pressed("apple")]);
    assert_eq!(rig.pad(PadButton::West), [DragStarted("apple")]);
    rig.pad(PadButton::Right);
    assert_eq!(rig.pad(PadButton::East), [DragCancelled("apple")]);
    assert_eq!(rig.focus(), Some("apple"));
}

#[test]
fn a_click_ends_what_a_pad_was_carrying() {
    let mut rig = bag();
    rig.key(Key::Enter);
    assert_eq!(rig.click("hand"), [dropped("sword", "hand")]);
    assert!(rig.part("carried").is_none());
}

#[test]
fn a_drag_ends_when_its_item_is_removed() {
    let mut rig = bag();
    rig.press(rig.rect("sword").center());
    rig.point(rig.rect("hand").center());
    rig.ui.remove(&mut rig.ctx, "sword").unwrap();
    assert_eq!(rig.release(), [DragCancelled("sword")]);
    assert!(rig.part("carried").is_none());
}

#[test]
fn a_finger_scrolls_a_bag_unless_it_rests_first_and_the_edge_scrolls_under_it() {
    for rest in [0, 30] {
        let slots = (0..30).map(|id| column([]).id(id).class("slot").draggable().drop_target());
        let mut rig = Rig::new(scroll(column(slots)).id(99).height(200.0));
        let (start, bottom) = (rig.rect(2).center(), rig.rect(99).max.y);
        rig.touch(1, TouchPhase::Started, start);
        rig.wait(rest);
        let events = rig.touch(1, TouchPhase::Moved, start - Vec2::Y * 20.0);
        let scrolled = rig.get(99).scroll().unwrap().0;
        if rest == 0 {
            assert_eq!((events, scrolled), (vec![], 20.0));
            continue;
        }
        assert_eq!((events, scrolled), (vec![DragStarted(2)], 0.0));
        let edge = vec2(start.x, bottom - 2.0);
        rig.touch(1, TouchPhase::Moved, edge);
        rig.wait(240);
        assert_eq!(
            rig.touch(1, TouchPhase::Ended, edge),
            [Dropped {
                item: 2,
                target: 29
            }]
        );
    }
}
