use stage::prelude::*;
use stage_test::{Harness, RandomPlay};

use crate::{app, maze::Maze, title::Title};

#[test]
fn collecting_every_gem_wins() -> Result {
    let mut test = Harness::start_scenes(app(), Title::default())?;
    test.click_node("Play")?.step(1)?;
    assert_eq!(test.hold(Key::Right, 70)?.level::<Maze>()?.gems.len(), 3);

    test.hold(Key::Down, 40)?.hold(Key::Left, 70)?;
    test.hold(Key::Down, 40)?.hold(Key::Right, 140)?;
    test.hold(Key::Left, 40)?.hold(Key::Up, 70)?;
    test.hold(Key::Right, 50)?.step(60)?;
    assert!(test.is_in::<Title>());
    assert!(test.outline().contains("Done in 8.4 s"));
    Ok(())
}

#[test]
fn the_pause_freezes_the_maze_and_a_restart_puts_it_back() -> Result {
    let mut test = Harness::start_scenes(app(), Title::default())?;
    test.tap(Key::Enter)?.step(1)?;
    let start = test.level::<Maze>()?.body;

    test.hold(Key::Right, 70)?.tap(Key::Escape)?;
    let paused = test.picture()?;
    assert!(test.step(30)?.picture()? == paused);

    let maze = test.click_node("Restart")?.level::<Maze>()?;
    assert_eq!((maze.body, maze.gems.len()), (start, 4));
    Ok(())
}

#[test]
fn no_input_breaks_the_game() -> Result {
    let start = |app| Harness::start_scenes(app, Title::default());
    RandomPlay::new(app, start).ticks(2_000).run()?;
    Ok(())
}
