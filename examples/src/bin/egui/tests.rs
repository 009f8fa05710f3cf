use stage::Runtime;
use stage::input::Event;
use stage::prelude::*;
use stage_test::{Harness, RandomPlay};

use crate::{Sky, WithEgui};

type Run = Runtime<WithEgui<Sky>>;

const TEXT_FIELD: Vec2 = vec2(200.0, 66.0);
/// Where the panel has no widget.
const PANEL: Vec2 = vec2(290.0, 130.0);
const SKY: Vec2 = vec2(600.0, 400.0);

fn start(app: App) -> Result<Run> {
    let mut run = app.isolated().start_with(WithEgui::start)?;
    // The panel fades in.
    run.step(30)?;
    Ok(run)
}

fn tick(run: &mut Run, events: impl IntoIterator<Item = Event>) -> Result {
    events.into_iter().for_each(|event| run.push(event));
    run.step(1)
}

fn click(pos: Vec2) -> [Event; 3] {
    let left = MouseButton::Left;
    [
        Event::MouseMove(pos),
        Event::MouseDown(left),
        Event::MouseUp(left),
    ]
}

fn tap(key: Key) -> [Event; 2] {
    [Event::KeyDown(key), Event::KeyUp(key)]
}

#[test]
fn a_click_on_the_panel_adds_no_star_even_if_the_mouse_moves_on() -> Result {
    let mut run = start(App::new(""))?;
    tick(&mut run, click(PANEL))?;
    tick(
        &mut run,
        click(PANEL).into_iter().chain([Event::MouseMove(SKY)]),
    )?;
    assert_eq!(run.game().game.stars.len(), 12);
    tick(&mut run, click(SKY))?;
    assert_eq!(run.game().game.stars.len(), 13);
    Ok(())
}

#[test]
fn keys_are_the_text_fields_while_it_has_the_focus_and_otherwise_the_games() -> Result {
    let mut run = start(App::new(""))?;
    tick(&mut run, click(TEXT_FIELD))?;
    assert!(run.context().window.text_input().is_some());
    run.set_clipboard("ies");
    tick(&mut run, tap(Key::Backspace))?;
    tick(
        &mut run,
        [Event::KeyDown(Key::LeftControl), Event::KeyDown(Key::V)],
    )?;
    tick(&mut run, [Event::KeyUp(Key::LeftControl)])?;
    assert_eq!(
        (run.context().window.title(), run.game().game.stars.len()),
        ("Night skies", 12)
    );

    tick(&mut run, tap(Key::Enter))?;
    tick(&mut run, tap(Key::Backspace))?;
    assert_eq!(
        (
            run.context().window.text_input(),
            run.game().game.stars.len()
        ),
        (None, 0)
    );
    Ok(())
}

#[test]
fn text_has_edges_of_one_pixel_at_any_scale() -> Result {
    for scale in [1.75, 3.0] {
        let pixels = (vec2(800.0, 600.0) * scale).as_uvec2();
        let picture = start(App::new("").surface_size(pixels.x, pixels.y))?.screenshot()?;
        let [from, to] = [vec2(30.0, 61.0), vec2(90.0, 72.0)].map(|at| (at * scale).as_uvec2());
        let red = &|x, y| picture.pixel(x, y).unwrap_or_default()[0];
        let steps = |y| (from.x..to.x).map(move |x| red(x, y).abs_diff(red(x + 1, y)));
        // The text is 170 levels above its field. Stretched by 1.75, no step could pass 98.
        let steepest = (from.y..to.y).flat_map(steps).max().unwrap_or(0);
        assert!(steepest > 130, "{steepest} at {scale}");
    }
    Ok(())
}

#[test]
fn random_play_finds_no_fault() -> Result {
    let start = |app| Harness::start_with(app, WithEgui::<Sky>::start);
    let play = RandomPlay::new(|| App::new("Stars"), start);
    play.ticks(150).run().map(drop)
}
