use stage::collide::{DebugKind, PathGrid};
use stage::prelude::*;
use stage_test::Harness;

use crate::support::{difference, example, folder, outcome, screenshot};

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../src/bin/crowd.rs"]
pub(crate) mod game;

use game::Chase;

/// The robot's first.
fn places(game: &Chase) -> Vec<Vec2> {
    let walkers = game.walkers.iter();
    walkers
        .map(|it| it.body.pos(&game.world).unwrap())
        .collect()
}

#[test]
fn a_click_walks_the_robot_round_the_walls_and_the_rabbits_gather_there() -> Result {
    let mut test = Harness::<Chase>::start(game::app().command_line(["--count", "60"]))?;
    let goal = test.game().grid.point_of(ivec2(2, 2)) + vec2(3.0, 2.0);
    test.click(goal)?;
    let path = &test.game().path;
    assert!(path.reaches_goal() && (3..path.cells().len()).contains(&path.points().len()));
    test.step_until(900, |test| test.game().path.is_finished())?;
    assert!(places(test.game())[0].distance(goal) < 3.0);

    test.step_until(3000, |test| {
        let (grid, places) = (&test.game().grid, places(test.game()));
        assert!(
            places
                .iter()
                .all(|&pos| grid.cost(grid.cell_at(pos)) != PathGrid::WALL)
        );
        places.iter().all(|pos| pos.distance(places[0]) < 130.0)
    })?;
    let places = places(test.step(120)?.game());
    for (index, pos) in places.iter().enumerate() {
        assert!(
            places[..index]
                .iter()
                .all(|other| other.distance(*pos) > 8.0)
        );
    }
    Ok(())
}

#[test]
fn keys_take_over_from_a_path_and_space_shows_the_lines() -> Result {
    let mut test = Harness::<Chase>::start(game::app().command_line(["--count", "0"]))?;
    // A click far outside the walls leads to the nearest cell.
    test.click(vec2(1.0, 1.0))?;
    assert!(!test.game().path.reaches_goal() && !test.game().path.is_finished());
    let before = places(test.game())[0];
    test.hold(Key::Right, 30)?.step(5)?;
    assert!((places(test.game())[0] - before).abs_diff_eq(vec2(55.0, 0.0), 0.1));

    let edges = DebugKind::Tiles.color().to_bytes();
    assert!(!test.picture()?.pixels().contains(&edges));
    assert!(test.tap(Key::Space)?.picture()?.pixels().contains(&edges));
    Ok(())
}

#[test]
fn a_run_with_debug_drawing_records_and_replays() {
    let file = folder("crowd-recording").join("run.replay");
    let run = |line: &str| format!("--headless --count 80 {line} {}", file.display());
    let keys = "--keys Down:0-30,Left:20-70,Space:5-6";
    let recorded = screenshot(
        "crowd",
        "crowd",
        &run(&format!("--ticks 90 {keys} --record")),
    );
    assert!(screenshot("crowd", "crowd", &run("--replay")) == recorded);
    assert!(
        difference(
            &screenshot("crowd", "crowd", "--headless --count 80 --ticks 90"),
            &recorded
        ) > 0.01
    );
    assert_eq!(outcome(&mut example("crowd", "--count 1501")).0, 2);
}
