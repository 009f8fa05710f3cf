use stage::input::{Event, PadAxis, PadButton, PadId};
use stage::prelude::*;
use stage_test::Harness;

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../src/bin/platformer/main.rs"]
pub(crate) mod game;

use game::run::{Run, State};

type Test = Harness<stage::Scenes>;

fn start() -> Result<Test> {
    let mut test = Harness::start_scenes(game::app(), game::first_scene())?;
    test.step(2)?;
    Ok(test)
}

fn run(test: &Test) -> &Run {
    test.level().unwrap()
}

/// Where the hero stands, in tiles.
fn cell(test: &Test) -> Vec2 {
    run(test).hero.feet() / 16.0
}

fn grounded(test: &Test) -> bool {
    run(test).hero.grounded
}

/// Runs right, and makes a full jump on reaching each column.
fn jump_at(test: &mut Test, columns: &[f32]) -> Result {
    test.press(Key::Right)?;
    for &column in columns {
        test.step_until(200, |test| cell(test).x >= column && grounded(test))?;
        test.hold("jump", 22)?.step_until(90, grounded)?;
    }
    Ok(())
}

fn rises(test: &Test) -> bool {
    run(test).hero.velocity.y < 0.0
}

#[test]
fn the_level_can_be_finished() -> Result {
    let test = &mut start()?;
    jump_at(test, &[15.0, 24.6, 31.5, 37.5, 42.0])?;
    test.step_until(200, |test| cell(test).x > 48.2)?
        .release(Key::Right)?;
    assert_eq!(cell(test.step(30)?).y, 10.0);
    assert_eq!(cell(test.tap("drop")?.step(60)?).y, 17.0);
    jump_at(test, &[58.3, 64.3, 69.6, 75.5, 82.5, 88.5])?;
    test.step_until(200, |test| run(test).state == State::Won)?;
    assert!(!test.listen(20)?.is_silent());
    test.check_picture("tests/pictures/platformer.png")?;
    Ok(())
}

#[test]
fn a_held_jump_goes_higher_than_a_tap() -> Result {
    let height = |ticks| -> Result<f32> {
        let test = &mut start()?;
        let floor = cell(test).y;
        test.hold("jump", ticks)?
            .step_until(60, |test| !rises(test))?;
        Ok(floor - cell(test).y)
    };
    assert!((0.5..1.5).contains(&height(1)?));
    assert!((4.0..4.2).contains(&height(20)?));
    Ok(())
}

#[test]
fn a_jump_works_just_after_an_edge_and_no_later() -> Result {
    for (late, works) in [(4, true), (5, false)] {
        let test = &mut start()?;
        jump_at(test, &[15.0])?;
        test.step_until(200, |test| !grounded(test))?.step(late)?;
        assert_eq!(rises(test.tap("jump")?), works, "{late} ticks late");
    }
    Ok(())
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() -> Result {
    let test = &mut start()?;
    let before = test.ticks();
    let flight = test.hold("jump", 20)?.step_until(90, grounded)?.ticks() - before;
    for (early, works) in [(5, true), (6, false)] {
        let test = &mut start()?;
        test.hold("jump", 20)?
            .step(flight - 20 - early)?
            .hold("jump", early + 1)?;
        assert_eq!(rises(test), works, "{early} ticks early");
    }
    Ok(())
}

#[test]
fn a_pad_jumps_up_through_a_plank_for_its_coins_and_drops_back() -> Result {
    let test = &mut start()?;
    let coins = run(test).coins.len();
    let stick = |axis, value| Event::PadMove(PadId(0), axis, value);
    test.send(stick(PadAxis::LeftX, 1.0))
        .step_until(99, |test| cell(test).x > 10.5)?;
    test.send(stick(PadAxis::LeftX, 0.0)).step(10)?;
    test.hold(PadButton::South, 30)?.step(30)?;
    assert_eq!((cell(test).y, run(test).coins.len()), (14.0, coins - 2));
    assert_eq!(
        cell(test.send(stick(PadAxis::LeftY, 1.0)).step(60)?).y,
        17.0
    );

    test.tap(PadButton::Start)?;
    assert_eq!(
        (cell(test), run(test).coins.len()),
        (vec2(4.5, 17.0), coins)
    );
    Ok(())
}

#[test]
fn a_pit_and_spikes_each_send_the_hero_back_to_the_start() -> Result {
    for (jumps, place) in [(&[15.0][..], 25.0..28.0), (&[15.0, 24.6], 33.5..34.5)] {
        let test = &mut start()?;
        jump_at(test, jumps)?;
        test.step_until(200, |test| run(test).state == State::Lost)?
            .release(Key::Right)?;
        assert!(place.contains(&cell(test).x));
        test.step_until(90, |test| run(test).state == State::Playing)?;
        assert_eq!(cell(test), vec2(4.5, 17.0));
    }
    Ok(())
}

#[test]
fn the_hero_cannot_leave_by_the_side() -> Result {
    let test = &mut start()?;
    assert_eq!(run(test.hold(Key::Left, 120)?).hero.body.min.x, 0.0);
    Ok(())
}
