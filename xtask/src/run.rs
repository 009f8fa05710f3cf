//! `cargo xtask run`: builds and runs an example, with a window or without.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{ExitCode, ExitStatus};
use std::{env, fs};

use crate::system::{self, Machine, Purpose};
use crate::workspace::{Package, Workspace};
use crate::{Error, process};

pub(crate) const DEFAULT_EXAMPLE: &str = "salvage";
pub(crate) const PACKAGE: &str = "stage-examples";
const HEADLESS_TICKS: &str = "120";

/// The examples' features that need headers, and what each gives.
const SYSTEM_FEATURES: [(&str, Purpose, &str); 2] = [
    ("sound-device", Purpose::BuildSound, "sound"),
    ("gamepad", Purpose::BuildGamepads, "gamepads"),
];

/// The examples that need a library which is slow to build, and the feature that brings it.
const OWN_FEATURES: [(&str, &str); 4] = [
    ("egui", "egui"),
    ("host", "winit"),
    ("physics", "physics"),
    ("view", "image"),
];

// Every other example takes the standard flags.
const WINDOW_ONLY: &[&str] = &["bare"];
pub(crate) const WINDOWLESS: &[&str] = &["svg"];

pub(crate) fn run(args: &[OsString]) -> Result<ExitCode, Error> {
    let workspace = Workspace::load()?;
    let package = examples(&workspace)?;
    let (example, flags) = choose(args, &package.bins)?;

    let mut headless = Headless::default();
    if !WINDOWLESS.contains(&example)
        && !asks_for_help(flags)
        && let Some(reason) = why_no_window(flags)?
    {
        let folder = workspace.target_dir.join("screenshots");
        headless = Headless::plan(example, flags, &folder, &reason)?;
        fs::create_dir_all(&folder)
            .map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
        eprintln!("Running {example} headless: {reason}.");
    }

    // Cargo runs a program where it was itself started, so relative paths stay the user's.
    let here = env::current_dir().map_err(|error| format!("no working directory: {error}"))?;
    let mut command = process::cargo("run --profile play --manifest-path");
    command
        .arg(process::root().join("Cargo.toml"))
        .current_dir(here);
    command.args(buildable_features(example, &package.features)?);
    if asks_for_wgpu(flags) {
        command.arg("--features=wgpu");
    }
    command.args(own_feature(example));
    command.args(["--package", PACKAGE, "--bin", example, "--"]);
    command.args(&headless.added).args(flags);
    let status = match headless.picture {
        Some(_) => process::status(&mut command)?,
        None => process::hand_over(&mut command)?,
    };

    if let Some(picture) = headless.picture.filter(|_| status.success()) {
        eprintln!("The picture is in {}", picture.display());
    }
    exit_code(example, status)
}

pub(crate) fn examples(workspace: &Workspace) -> Result<&Package, String> {
    let mut packages = workspace.packages.iter();
    let package = packages.find(|package| package.name == PACKAGE);
    package.ok_or_else(|| format!("the workspace has no package {PACKAGE}"))
}

/// Ends as a program that we ran did.
pub(crate) fn exit_code(program: &str, status: ExitStatus) -> Result<ExitCode, Error> {
    match status.code() {
        Some(code) => Ok(u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from)),
        None => Err(format!("{program} was stopped ({status})").into()),
    }
}

/// Splits the arguments into an example's name and what to pass to it.
pub(crate) fn choose<'a>(
    args: &'a [OsString],
    examples: &'a [String],
) -> Result<(&'a str, &'a [OsString]), Error> {
    let (name, flags) = match args {
        [name, flags @ ..] if !name.as_encoded_bytes().starts_with(b"-") => {
            (name.as_os_str(), flags)
        }
        _ => (OsStr::new(DEFAULT_EXAMPLE), args),
    };
    match examples.iter().find(|example| name == example.as_str()) {
        Some(example) => Ok((example, flags)),
        None => Err(Error::Usage(format!(
            "no example is named {name:?}; the examples are {}",
            examples.join(", ")
        ))),
    }
}

/// Why no window can open, if none can. Gets a window's libraries first, where one is wanted.
fn why_no_window(flags: &[OsString]) -> Result<Option<String>, Error> {
    let is_set = |variable| env::var_os(variable).is_some_and(|name| !name.is_empty());
    let has_display = is_set("DISPLAY") || (asks_for_wgpu(flags) && is_set("WAYLAND_DISPLAY"));
    if cfg!(target_os = "linux") && !has_display {
        return Ok(Some("there is no display (DISPLAY is not set)".into()));
    }
    if value_of("--headless", flags).is_some() {
        return Ok(None);
    }
    let purpose = match asks_for_wgpu(flags) {
        true => Purpose::OpenWgpuWindow,
        false => Purpose::OpenWindow,
    };
    let (machine, purposes) = (Machine::this(), [purpose]);
    match system::lack(&machine.provide(&purposes), &purposes) {
        Some(lack) if machine.ci => Err(format!("cannot open a window: {lack}").into()),
        lack => Ok(lack.map(|lack| format!("the window is skipped, {lack}"))),
    }
}

/// Cargo's flags to leave out the features that are slow to build, or whose headers are missing. Gets the headers first.
fn buildable_features(example: &str, declared: &[String]) -> Result<Vec<String>, Error> {
    let machine = Machine::this();
    let missing = machine.provide(&SYSTEM_FEATURES.map(|(_, purpose, _)| purpose));
    let mut dropped = Vec::new();
    for (feature, purpose, what) in SYSTEM_FEATURES {
        if let Some(lack) = system::lack(&missing, &[purpose]) {
            if machine.ci {
                return Err(format!("cannot build with {what}: {lack}").into());
            }
            eprintln!("Building {example} without {what}: {lack}.");
            dropped.push(feature);
        }
    }
    Ok(all_features_but(&dropped, declared))
}

fn all_features_but(dropped: &[&str], declared: &[String]) -> Vec<String> {
    let kept = declared
        .iter()
        .filter(|name| {
            let is_an_examples_own = OWN_FEATURES.iter().any(|(_, feature)| feature == name);
            !is_an_examples_own
                && !["default", "wgpu"]
                    .iter()
                    .chain(dropped)
                    .any(|it| it == name)
        })
        .map(|name| format!("--features={name}"));
    let off = String::from("--no-default-features");
    [off].into_iter().chain(kept).collect()
}

/// What makes an example end with a picture when it has no window.
#[derive(Debug, Default, PartialEq)]
struct Headless {
    added: Vec<OsString>,
    picture: Option<PathBuf>,
}

impl Headless {
    fn plan(example: &str, flags: &[OsString], folder: &Path, reason: &str) -> Result<Self, Error> {
        if WINDOW_ONLY.contains(&example) {
            return Err(format!("{example} runs only in a window, and {reason}").into());
        }
        let own_picture = folder.join(format!("{example}.png"));
        let defaults: [&[&OsStr]; 3] = [
            &["--headless".as_ref()],
            &["--ticks".as_ref(), HEADLESS_TICKS.as_ref()],
            &["--screenshot".as_ref(), own_picture.as_ref()],
        ];
        let lacking = defaults
            .iter()
            .filter(|words| value_of(words[0], flags).is_none());
        Ok(Self {
            added: lacking
                .flat_map(|words| words.iter().map(OsString::from))
                .collect(),
            picture: Some(
                value_of("--screenshot", flags).map_or(own_picture.clone(), PathBuf::from),
            ),
        })
    }
}

/// Cargo's flag for the slow feature that an example needs, if it has one.
pub(crate) fn own_feature(example: &str) -> Option<String> {
    let found = OWN_FEATURES.iter().find(|(name, _)| *name == example);
    found.map(|(_, feature)| format!("--features={feature}"))
}

/// That renderer is long to build, so it is built only for a run that uses it.
fn asks_for_wgpu(flags: &[OsString]) -> bool {
    value_of("--renderer", flags).is_some_and(|name| name == "wgpu")
}

fn asks_for_help(flags: &[OsString]) -> bool {
    ["--help", "-h"]
        .iter()
        .any(|flag| value_of(flag, flags).is_some())
}

/// What follows the last `flag` or `flag=`, for showing; `None` if the flag is not given.
fn value_of(flag: impl AsRef<OsStr>, args: &[OsString]) -> Option<String> {
    let flag = flag.as_ref().to_str()?;
    let args: Vec<_> = args
        .iter()
        .take_while(|&arg| arg != "--")
        .map(|a| a.to_string_lossy())
        .collect();
    args.iter()
        .enumerate()
        .rev()
        .find_map(|(index, arg)| match arg.strip_prefix(flag)? {
            "" => Some(
                args.get(index + 1)
                    .cloned()
                    .unwrap_or_default()
                    .into_owned(),
            ),
            rest => rest.strip_prefix('=').map(String::from),
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<OsString> {
        line.split_whitespace().map(OsString::from).collect()
    }

    #[test]
    fn the_first_word_names_the_example_unless_it_is_a_flag() {
        let examples = ["hello".to_owned(), DEFAULT_EXAMPLE.to_owned()];
        for (line, example, flags) in [
            ("", DEFAULT_EXAMPLE, ""),
            ("--seed 1", DEFAULT_EXAMPLE, "--seed 1"),
            ("hello ../art --seed 1", "hello", "../art --seed 1"),
        ] {
            assert_eq!(
                choose(&words(line), &examples),
                Ok((example, &words(flags)[..]))
            );
        }
        let message =
            format!("no example is named \"helo\"; the examples are hello, {DEFAULT_EXAMPLE}");
        assert_eq!(
            choose(&words("helo"), &examples),
            Err(Error::Usage(message))
        );
    }

    #[test]
    fn a_headless_run_adds_only_what_was_not_given() {
        for (flags, added, picture) in [
            (
                "",
                "--headless --ticks 120 --screenshot ship.png",
                "ship.png",
            ),
            ("--ticks=5 --screenshot a.png", "--headless", "a.png"),
            ("--headless --screenshot=b.png --ticks 1", "", "b.png"),
            (
                "--screenshot c.png --ticks-x -- --ticks",
                "--headless --ticks 120",
                "c.png",
            ),
        ] {
            let plan = Headless::plan("ship", &words(flags), Path::new(""), "");
            assert_eq!(
                plan,
                Ok(Headless {
                    added: words(added),
                    picture: Some(picture.into())
                })
            );
        }
    }

    #[test]
    fn only_a_feature_that_is_slow_or_cannot_be_built_is_dropped() {
        let declared = [
            "default",
            "egui",
            "gamepad",
            "image",
            "physics",
            "sound-device",
            "wgpu",
        ]
        .map(String::from);
        let flags = |dropped| all_features_but(dropped, &declared).join(" ");
        assert_eq!(
            flags(&[]),
            "--no-default-features --features=gamepad --features=sound-device"
        );
        assert_eq!(
            flags(&["gamepad"]),
            "--no-default-features --features=sound-device"
        );
        assert_eq!(flags(&["sound-device", "gamepad"]), "--no-default-features");
    }

    #[test]
    fn an_example_that_needs_a_window_says_so() {
        let message = "bare runs only in a window, and there is none".to_owned();
        assert_eq!(
            Headless::plan("bare", &[], Path::new(""), "there is none"),
            Err(message.into())
        );
    }
}
