//! `cargo xtask ci` and `check`: the checks, with a summary.

mod api;
mod edges;
mod features;
mod links;
mod markdown;
mod outside;
mod packages;
mod platforms;
mod pulse;
mod sound;
mod steps;
mod targets;
mod web;
mod wgpu;
mod wine;

use std::process::ExitCode;
use std::time::Instant;

use crate::Error;
use crate::system::{self, Machine, Need, Purpose};
use crate::workspace::Workspace;
use features::Features;
pub(crate) use steps::Tier;
use steps::{STEPS, Step};

#[derive(Debug)]
enum Outcome {
    Passed,
    Skipped(String),
    Failed(String),
}

/// Runs the named steps, or the usual ones, or with `--all` every one.
pub(crate) fn run(args: &[&str]) -> Result<ExitCode, Error> {
    run_steps(select(args)?)
}

pub(crate) fn check() -> Result<ExitCode, Error> {
    run_steps(up_to(Tier::Daily))
}

/// A failure does not stop the rest, so one run shows every fault.
fn run_steps(steps: Vec<&Step>) -> Result<ExitCode, Error> {
    let machine = Machine::this();
    let purposes: Vec<_> = steps
        .iter()
        .flat_map(|step| [step.needs, step.wants].concat())
        .collect();
    let missing = machine.provide(&purposes);
    let features = Features {
        packages: Workspace::load()?.packages,
        unbuildable: features::unbuildable(&missing),
    };

    let (mut outcomes, mut summary) = (Vec::new(), String::new());
    let start = Instant::now();
    for step in steps {
        eprintln!("\n== {}: {}", step.name, step.about);
        let step_start = Instant::now();
        let outcome = attempt(step, &missing, &features);
        let said = match &outcome {
            Outcome::Passed => "ok".into(),
            Outcome::Skipped(why) => format!("SKIPPED: {why}"),
            Outcome::Failed(why) => format!("FAILED: {why}"),
        };
        let line = format!(
            "{:<8}{:>7.1} s  {said}\n",
            step.name,
            step_start.elapsed().as_secs_f32()
        );
        eprint!("{line}");
        summary += &line;
        outcomes.push((step.name, outcome));
    }
    eprintln!(
        "\n== summary\n{summary}{:<8}{:>7.1} s",
        "total",
        start.elapsed().as_secs_f32()
    );
    eprintln!("{}", verdict(&outcomes, machine.ci)?);
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn describe_steps(tier: Tier) -> String {
    STEPS
        .iter()
        .filter(|step| step.tier == tier)
        .map(|step| format!("      {:<8}{}\n", step.name, step.about))
        .collect()
}

fn up_to(tier: Tier) -> Vec<&'static Step> {
    STEPS.iter().filter(|step| step.tier <= tier).collect()
}

fn select(args: &[&str]) -> Result<Vec<&'static Step>, Error> {
    const ALL: &str = "--all";
    let known: Vec<_> = STEPS.iter().map(|step| step.name).collect();
    if let Some(unknown) = args.iter().find(|arg| **arg != ALL && !known.contains(arg)) {
        let known = known.join(", ");
        return Err(Error::Usage(format!(
            "no step is named {unknown:?}; the steps are {known}"
        )));
    }
    Ok(match args {
        [] => up_to(Tier::Usual),
        _ if args.contains(&ALL) => up_to(Tier::Slow),
        names => STEPS
            .iter()
            .filter(|step| names.contains(&step.name))
            .collect(),
    })
}

fn attempt(step: &Step, missing: &[&Need], features: &Features) -> Outcome {
    let only_on_linux =
        |need: &Purpose| matches!(need, Purpose::DriveWindow | Purpose::RecordSound);
    if step.needs.iter().any(only_on_linux) && !cfg!(target_os = "linux") {
        return Outcome::Skipped("needs Linux".into());
    }
    if let Some(lack) = system::lack(missing, step.needs) {
        return Outcome::Skipped(lack);
    }
    match ((step.run)(features), system::lack(missing, step.wants)) {
        (Err(why), _) => Outcome::Failed(why),
        (Ok(()), None) => Outcome::Passed,
        (Ok(()), Some(lack)) => Outcome::Skipped(format!(
            "the code that needs headers ({lack}); the rest passed"
        )),
    }
}

fn verdict(outcomes: &[(&str, Outcome)], ci: bool) -> Result<String, String> {
    let named = |wanted: fn(&Outcome) -> bool| {
        let names = outcomes
            .iter()
            .filter(|(_, outcome)| wanted(outcome))
            .map(|&(name, _)| name);
        names.collect::<Vec<_>>().join(", ")
    };
    let failed = named(|outcome| matches!(outcome, Outcome::Failed(_)));
    let skipped = named(|outcome| matches!(outcome, Outcome::Skipped(_)));
    match (failed.is_empty(), skipped.is_empty()) {
        (true, true) => Ok("All passed.".into()),
        (true, false) if ci => Err(format!(
            "skipped {skipped}, and with CI=true a skip is a failure"
        )),
        (true, false) => Ok(format!("Nothing failed, but skipped {skipped}.")),
        (false, true) => Err(format!("{failed} failed")),
        (false, false) => Err(format!("{failed} failed; skipped {skipped}")),
    }
}

/// Passes if there are no faults, and lists them otherwise.
fn expect_none(faults: &[String]) -> Result<(), String> {
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("\n    "))
    }
}

/// Goes through every outcome, so that one run shows all the faults.
fn expect_all(outcomes: impl IntoIterator<Item = Result<(), String>>) -> Result<(), String> {
    let faults = outcomes.into_iter().filter_map(Result::err);
    expect_none(&faults.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skip_is_named_and_fails_only_in_ci() {
        let outcomes = [
            ("fmt", Outcome::Passed),
            ("window", Outcome::Skipped("missing xvfb".into())),
            ("test", Outcome::Failed("it did".into())),
        ];
        assert_eq!(verdict(&outcomes[..1], true).unwrap(), "All passed.");
        assert_eq!(
            verdict(&outcomes[..2], false).unwrap(),
            "Nothing failed, but skipped window."
        );
        assert!(
            verdict(&outcomes[..2], true)
                .unwrap_err()
                .starts_with("skipped window")
        );
        assert_eq!(
            verdict(&outcomes, false).unwrap_err(),
            "test failed; skipped window"
        );
        assert_eq!(verdict(&outcomes[2..], false).unwrap_err(), "test failed");
    }

    #[test]
    fn slow_steps_run_only_by_name_or_with_all() {
        let names = |steps: Vec<&Step>| steps.iter().map(|step| step.name).collect::<Vec<_>>();
        assert_eq!(names(up_to(Tier::Daily)), ["fmt", "clippy", "test"]);
        let usual = names(select(&[]).unwrap());
        assert!(usual.contains(&"test") && usual.contains(&"doc") && !usual.contains(&"cross"));
        assert_eq!(names(select(&["cross"]).unwrap()), ["cross"]);
        assert_eq!(select(&["--all"]).unwrap().len(), STEPS.len());
    }

    #[test]
    fn named_steps_run_once_in_the_usual_order() {
        let steps = select(&["window", "fmt", "fmt"]).unwrap();
        assert!(steps.iter().map(|step| step.name).eq(["fmt", "window"]));
        assert!(
            matches!(select(&["fmt", "tset"]), Err(Error::Usage(why)) if why.contains("\"tset\""))
        );
    }
}
