use stage::Runtime;
use stage::prelude::*;
use stage::tree::Rng;

use crate::probe::{Probe, app, logged, started};

fn with(line: &str) -> App {
    let flags = Flags::standard()
        .about("Probes.")
        .positional("FILE", "a file")
        .option("count", "N", "how many")
        .switch("loud", "be loud");
    app().flags(flags).command_line(line.split_whitespace())
}

#[test]
fn standard_flags_override_the_settings() {
    with("--headless --ticks 9 --ticks=2")
        .ticks(5)
        .start::<Probe>()
        .and_then(Runtime::run)
        .unwrap();
    assert_eq!(logged(), "ready, update 0, update 1, draw, shutdown");

    let mut runtime = started(with("--seed 7 --keys right:0-2,Right:5-6"));
    runtime.step(10).unwrap();
    let ctx = runtime.context();
    assert_eq!(
        (
            ctx.stage.node(runtime.game().square).unwrap().pos().x,
            &ctx.rng
        ),
        (30.0, &Rng::new(7))
    );
}

#[test]
fn a_game_reads_its_own_arguments() {
    let runtime = started(with("--count -3 a.txt --loud"));
    let args = runtime.context().args();
    assert_eq!(
        (args.value("count").unwrap(), args.is_set("loud")),
        (Some(-3), true)
    );
    assert_eq!(args.path("FILE"), Some("a.txt".as_ref()));
    let error = args.value::<u32>("count").unwrap_err();
    assert_eq!(
        (error.exit_code(), error.to_string().as_str()),
        (2, "--count cannot be \"-3\": invalid digit found in string")
    );
}

#[test]
fn a_games_own_flag_hides_a_standard_one() {
    let flags = Flags::standard().option("seed", "PLANT", "what to sow");
    let runtime = started(app().flags(flags).command_line(["--seed", "oak"]));
    assert_eq!(
        runtime.context().args().value("seed").unwrap(),
        Some("oak".to_owned())
    );
}

#[test]
fn a_bad_flag_is_named_and_exits_with_2() {
    for (line, wanted) in [
        ("--tick 3", "there is no flag --tick"),
        ("-x", "there is no flag -x"),
        ("--ticks", "--ticks needs a value: N"),
        (
            "--screenshot --headless",
            "--screenshot needs a value: FILE",
        ),
        ("--ticks many", "--ticks cannot be \"many\""),
        ("--ticks -1", "--ticks cannot be \"-1\""),
        ("--renderer vulkan", "it takes gl or soft"),
        ("--keys Jump:0-5", "Jump"),
        ("--keys Up:9-5", "--keys cannot be"),
        ("--headless=yes", "--headless"),
        ("a b", "unexpected argument \"b\""),
    ] {
        let error = with(line).start::<Probe>().unwrap_err();
        assert!(
            error.to_string().contains(wanted) && error.to_string().lines().count() == 1,
            "{line}: {error}"
        );
        assert_eq!(error.exit_code(), 2);
    }
    assert_eq!(logged(), "");
}

#[test]
fn help_lists_every_flag_and_exits_with_0() {
    let help = with("--help").start::<Probe>().unwrap_err();
    assert_eq!(help.exit_code(), 0);
    for part in [
        "Probes.\n",
        " [FILE] [flags]",
        "--count N",
        "be loud",
        "--renderer gl|soft",
        "--screenshot FILE",
    ] {
        assert!(help.to_string().contains(part), "{part} is not in {help}");
    }
}
