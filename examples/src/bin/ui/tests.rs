use stage::input::PadButton;
use stage::prelude::*;
use stage::ui::{Command, WidgetRef};
use stage_test::{Harness, RandomPlay};

use crate::{Gallery, Id, app};

fn start() -> Result<Harness<Gallery>> {
    let mut test = Harness::start(app())?;
    test.step(1)?;
    Ok(test)
}

fn get(test: &Harness<Gallery>, id: Id) -> Result<WidgetRef<'_>> {
    Ok(test.game().ui.widget(test.stage(), id)?)
}

#[test]
fn every_page_suits_a_pad_in_every_theme_and_direction() -> Result {
    let mut test = start()?;
    test.check_ui()?;
    for theme in ["Paper", "Wood"] {
        test.click_text("Theme")?
            .click_text(theme)?
            .click_text("Right to left")?
            .check_ui()?;
    }
    Ok(())
}

#[test]
fn a_pad_equips_the_shield() -> Result {
    let mut test = start()?;
    test.tap(PadButton::RightBumper)?;
    let (game, ctx) = test.runtime_mut().parts_mut();
    game.ui.focus(ctx, Id::Slot(3))?;
    for command in [
        Command::Confirm,
        Command::Left,
        Command::Left,
        Command::Confirm,
    ] {
        test.give(command)?;
    }
    assert_eq!(
        test.game().inventory.slots[..4],
        [Some((1, 1)), Some((2, 1)), Some((0, 1)), None]
    );
    Ok(())
}

#[test]
fn an_apple_cannot_be_swapped_into_a_hand() -> Result {
    let mut test = start()?;
    test.click_text("Inventory")?;
    let [axe, sword, apple] =
        [0, 2, 5].map(|slot| get(&test, Id::Slot(slot)).unwrap().rect().center());
    let before = test.game().inventory.slots;
    test.drag(apple, axe)?.drag(axe, apple)?;
    assert_eq!(test.game().inventory.slots, before);
    test.drag(sword, axe)?;
    assert_eq!(test.game().inventory.slots[0], before[2]);
    Ok(())
}

#[test]
fn a_name_that_looks_like_markup_stays_text() -> Result {
    let mut test = start()?;
    test.click_text("Text")?
        .click_text("Wren")?
        .tap(Key::End)?
        .type_keys(" [u]")?;
    assert_eq!(get(&test, Id::Greeting)?.text(), Some("Welcome, Wren [u]!"));
    Ok(())
}

#[test]
fn the_pages_look_as_they_should() -> Result {
    let mut test = start()?;
    for page in ["Controls", "Inventory", "Text", "Lists", "Touch"] {
        test.click_text(page)?.point_at(Vec2::ZERO)?;
        test.check_picture(format!("tests/pictures/ui-{}.png", page.to_lowercase()))?;
    }
    Ok(())
}

#[test]
fn random_play_loses_no_item() -> Result {
    let items = |test: &Harness<Gallery>| -> u32 {
        let slots = test.game().inventory.slots.iter().flatten();
        slots.map(|&(_, count)| count).sum()
    };
    let at_first = items(&start()?);
    let play = RandomPlay::new(app, Harness::start).ticks(1_200);
    play.invariant("no item is made or lost", |test| items(test) == at_first)
        .run()
        .map(drop)
}
