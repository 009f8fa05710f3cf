//! What the random input reaches, and that it is such as a player could give.

use std::cell::RefCell;
use std::collections::BTreeMap;

use stage::input::{Binding, Event, PadAxis, PadButton};
use stage::prelude::*;
use stage::tree::PointerEventKind;
use stage_test::RandomPlay;

use super::{TOY, Toy, fail_if, fault_of};

fn events_of(play: RandomPlay<'_, Toy>) -> Result<Vec<Event>> {
    let events = RefCell::new(Vec::new());
    let play = play.invariant("only listens", |test| {
        (events.borrow_mut()).extend_from_slice(test.context().input.events());
        true
    });
    play.run()?;
    drop(play);
    Ok(events.into_inner())
}

#[test]
fn a_seed_gives_the_same_input_and_another_gives_other_input() -> Result {
    let with = |seed| events_of(TOY.play("seeds").seed(seed).ticks(600));
    assert!(with(1)? == with(1)? && with(1)? != with(2)?);
    Ok(())
}

#[test]
fn keys_are_tapped_held_together_and_let_go() -> Result {
    let (since, longest) = (RefCell::new(BTreeMap::new()), RefCell::new(Vec::new()));
    let play = TOY.play("hands").ticks(6_000).round_ticks(1_000);
    let play = play.invariant("hands can do it", |test| {
        let (mut since, now) = (since.borrow_mut(), test.ticks());
        if now == 1 {
            since.clear();
        }
        for event in test.context().input.events() {
            match *event {
                Event::KeyDown(key) => _ = since.insert(key, now),
                Event::KeyUp(key) => {
                    let ticks = now - since.remove(&key).unwrap();
                    longest.borrow_mut().push((ticks, since.len()));
                }
                _ => {}
            }
        }
        since.len() <= 8 && since.values().all(|start| now - start <= 240)
    });
    play.run()?;
    let presses = longest.borrow();
    assert!(presses.iter().any(|&(ticks, _)| ticks == 1));
    assert!(presses.iter().any(|&(ticks, _)| ticks > 100));
    assert!(presses.iter().any(|&(_, others)| others >= 2));
    Ok(())
}

#[test]
fn what_a_game_reads_with_no_action_is_reached() {
    let cases: [(super::Hook, &str); 6] = [
        (|_, ctx| fail_if(ctx.input.pressed(Key::F9), "!"), "tap F9"),
        (
            |_, ctx| fail_if(ctx.input.pressed(PadButton::Select), "!"),
            "tap Pad Select",
        ),
        (
            |_, ctx| {
                let input = &ctx.input;
                fail_if(input.held(Key::LeftControl) && input.pressed(Key::Z), "!")
            },
            "tap LeftControl + Z",
        ),
        (
            |_, ctx| fail_if(ctx.input.wheel().y < -5.0, "!"),
            "turn the wheel by (0, -10)",
        ),
        (
            |_, ctx| fail_if(!ctx.input.focused(), "!"),
            "take the focus",
        ),
        (|_, ctx| fail_if(ctx.pixel_size().x > 320, "!"), "resize"),
    ];
    for (update, deed) in cases {
        let toy = Toy::updating(update);
        let fault = fault_of(toy.play("raw"));
        assert!(
            fault.input.len() == 1 && fault.input[0].contains(deed),
            "{fault}"
        );
        assert!(toy.replay(&fault).is_err());
    }
}

#[test]
fn a_stick_is_also_pushed_part_of_the_way() {
    let toy = Toy::updating(|_, ctx| {
        let push = ctx.input.pad_axis(PadAxis::RightX);
        fail_if((-0.6..-0.1).contains(&push), "a gentle push")
    });
    let fault = fault_of(toy.play("stick"));
    assert_eq!(fault.input.len(), 1);
    assert!(fault.input[0].starts_with("tick 0: tap Pad RightX- (aim-) at 0."));
}

#[test]
fn an_action_is_pressed_by_what_it_is_bound_to_at_that_moment() {
    let toy = Toy::updating(|count, ctx| {
        if ctx.input.pressed("jump") {
            let second_pad = Binding::from(PadButton::West).on_pad(stage::input::PadId(3));
            ctx.input.actions_mut().rebind("secret", [second_pad]);
        }
        fail_if(super::count_presses(count, ctx, "secret") > 0, "found")
    });
    let expected = [
        "tick 0: tap J (jump)",
        "tick 1: tap Pad West (pad 3) (secret)",
    ];
    assert_eq!(fault_of(toy.play("rebound")).input, expected);
}

#[test]
fn a_small_node_is_clicked_and_dragged() {
    let ready: super::Hook = |_, ctx| {
        let gem = Place::solid(vec2(2.0, 2.0), Color::RED).at(vec2(200.0, 100.0));
        ctx.stage.root_add(gem.named("gem"));
        Ok(())
    };
    let toy = |update| Toy {
        ready,
        update,
        ..TOY
    };
    let clicked = toy(|_, ctx| fail_if(ctx.stage.clicked(ctx.stage.find("gem").unwrap()), "!"));
    let input = fault_of(clicked.play("node").ticks(600)).input;
    assert_eq!(input, ["tick 0: click the node \"gem\" at (201, 101)"]);

    let dragged = toy(|_, ctx| {
        let mut events = ctx.stage.pointer_events().iter();
        fail_if(
            events.any(|it| matches!(it.kind, PointerEventKind::Drag(..))),
            "!",
        )
    });
    let fault = fault_of(dragged.play("node"));
    assert!(fault.input.len() == 1 && fault.tick == 1, "{fault}");
    assert!(fault.input[0].starts_with("tick 0: drag the node \"gem\" at (201, 101) to "));
}

#[test]
fn a_favored_key_comes_often_and_an_avoided_one_never() -> Result {
    let presses = |events: &[Event], key| {
        let downs = events.iter().filter(|&it| *it == Event::KeyDown(key));
        downs.count()
    };
    let usual = events_of(TOY.play("hints").ticks(6_000))?;
    let hinted = TOY
        .play("hints")
        .ticks(6_000)
        .favor(Key::F9)
        .words(["kick"]);
    let hinted = events_of(hinted.avoid("duck").avoid(Key::Escape))?;
    assert!(presses(&hinted, Key::F9) > 20 + 5 * presses(&usual, Key::F9));
    for key in [Key::K, Key::Escape] {
        assert!(presses(&usual, key) > 0 && presses(&hinted, key) == 0);
    }
    Ok(())
}

#[test]
fn a_game_that_quits_starts_again_and_one_that_stays_paused_still_ends() -> Result {
    let quitting = Toy::updating(|_, ctx| Ok(_ = (ctx.tick() == 9).then(|| ctx.quit())));
    let played = quitting.play("quits").ticks(205).run()?;
    assert_eq!((played.rounds, played.ticks), (21, 205));

    let stuck = Toy::updating(|_, ctx| {
        ctx.set_paused(true);
        Ok(())
    });
    let played = stuck.play("quits").ticks(1_200).run()?;
    assert_eq!((played.rounds, played.ticks), (2, 1_200));
    Ok(())
}

#[test]
fn no_key_reaches_a_window_that_has_lost_the_focus() -> Result {
    let (mut has_focus, mut losses) = (true, 0);
    for seed in 0..20 {
        for event in events_of(TOY.play("focus").seed(seed).ticks(600))? {
            match event {
                Event::FocusLost => (has_focus, losses) = (false, losses + 1),
                Event::FocusGained => has_focus = true,
                Event::KeyDown(_) | Event::KeyRepeat(_) | Event::Text(_) => assert!(has_focus),
                _ => {}
            }
        }
        has_focus = true;
    }
    assert!(losses >= 5, "{losses}");
    Ok(())
}
