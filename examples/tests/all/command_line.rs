use crate::support::{difference, example, folder, outcome, screenshot};

#[test]
fn every_game_runs_headless_moves_and_repeats_itself() {
    for (name, line) in [
        ("hello", ""),
        ("ship", "--keys Up:0-40"),
        ("bunnies", "--count 50"),
        ("cameras", "--keys D:0-40"),
        ("animation", ""),
        (
            "text",
            "--keys Backspace:20-21,Backspace:22-23,Backspace:24-25,Backspace:26-27",
        ),
        ("paint", ""),
    ] {
        let at = |ticks| screenshot(name, name, &format!("--headless --ticks {ticks} {line}"));
        assert!(at(40) == at(40), "{name}");
        assert!(difference(&at(40), &at(10)) > 0.0005, "{name}");
    }
}

#[test]
fn the_seed_changes_the_picture() {
    let with = |seed| {
        screenshot(
            "seed",
            "bunnies",
            &format!("--headless --ticks 1 --seed {seed}"),
        )
    };
    assert!(difference(&with(1), &with(2)) > 0.1);
}

#[test]
fn help_goes_to_stdout_and_a_bad_flag_exits_with_2() {
    for name in ["hello", "ship", "bunnies", "bare", "svg"] {
        let help = example(name, "--help").output().unwrap();
        assert!(
            help.status.success()
                && String::from_utf8(help.stdout)
                    .unwrap()
                    .contains("--ticks N")
        );
        let (code, message) = outcome(&mut example(name, "--tocks 1"));
        assert!(
            code == 2 && message.contains("--tocks") && message.lines().count() <= 2,
            "{message}"
        );
    }
    assert_eq!(outcome(&mut example("bunnies", "--count lots")).0, 2);
    assert_eq!(outcome(&mut example("ship", "--ship barge")).0, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_error_says_so_and_points_to_headless() {
    let (code, message) = outcome(example("ship", "").env_remove("DISPLAY"));
    let wanted = "error: cannot open a window: there is no display (DISPLAY is not set)\nUse --headless to run without a window.\n";
    assert_eq!((code, message.as_str()), (1, wanted));
}

#[test]
fn the_svg_backend_draws_the_ship_where_it_flew() {
    let path = folder("svg").join("a <b> & c.svg");
    assert_eq!(
        outcome(example("svg", "--ticks 15 --keys Right:0-15 --out").arg(&path)),
        (0, String::new())
    );
    let text = std::fs::read_to_string(path).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let sprite = document
        .descendants()
        .find(|node| node.has_attribute("viewBox"))
        .unwrap();
    // A quarter of a second at 240 degrees a second is frame 6: the first of the second row.
    assert_eq!(sprite.attribute("viewBox"), Some("0 44 44 44"));
    assert_eq!(
        sprite.parent().unwrap().attribute("transform"),
        Some("matrix(88 0 0 88 356 256)")
    );
    assert_eq!(
        document
            .descendants()
            .filter(|node| node.has_tag_name("rect"))
            .count(),
        261
    );
}
