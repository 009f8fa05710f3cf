//! What a player learns when a game fails. Each game runs in a process of its own, where a script
//! stands in for the program that shows the message.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, panic, thread};

use stage::host::{Driver, Headless, Host, HostError};
use stage::prelude::*;
use stage::save::Saves;
use stage::soft::SoftRenderer;

use crate::probe::scratch;

/// It holds its arguments out, and stays open until the test takes them.
const DIALOG: &str = r#"#!/bin/sh
PATH=/usr/bin:/bin
printf '%s\n' "$@" > draft && mv draft message
for _ in $(seq 1200); do [ -e message ] || exit; sleep 0.05; done
rm message
"#;

struct Faulty(String);

impl Game for Faulty {
    fn ready(ctx: &mut Context) -> Result<Self> {
        match env::var("FAULT")?.as_str() {
            "ready" => Err(Error::new("no <b>ore</b> & no $HOME")),
            fault => {
                if fault == "own-saves" {
                    ctx.saves = Saves::in_folder("portable");
                }
                Ok(Self(fault.into()))
            }
        }
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        extern "C" fn called_from_c() {
            panic!("a bug under C");
        }
        let worker = || thread::spawn(|| panic!("a bug in a worker")).join();
        stage::warn("the hull is thin");
        match self.0.as_str() {
            "panic" => panic!("a bug in the game"),
            "abort" => called_from_c(),
            "passed-on" => panic::resume_unwind(worker().unwrap_err()),
            "caught" => {
                assert!(worker().is_err() && panic::catch_unwind(|| panic!("caught")).is_err());
                ctx.quit();
            }
            _ => return Err(Error::new("the hull broke")),
        }
        Ok(())
    }
}

/// A user's host, which needs no display.
struct OwnHost;

impl Host for OwnHost {
    fn run(self, driver: Driver) -> Result<(), HostError> {
        match env::var("FAULT").as_deref() {
            Ok("host") => Err(HostError::NoWindow("there is no OpenGL".into())),
            Ok("signal") => Err(HostError::Interrupted(130)),
            _ => Headless::new(SoftRenderer::new()).run(driver),
        }
    }
}

#[test]
#[ignore = "the other tests start it"]
fn subject() {
    let Ok(words) = env::var("WORDS") else { return };
    panic::set_hook(Box::new(|info| eprintln!("own hook: {info}")));
    let app = App::new("Deep Ore").sound_device(false);
    let app = (app.flags(Flags::standard())).command_line(words.split_whitespace());
    let code = app.host(OwnHost).run::<Faulty>();
    let number = (0..=255).find(|&number| ExitCode::from(number) == code);
    process::exit(number.unwrap().into());
}

struct Desktop(PathBuf);

impl Desktop {
    fn new(name: &str) -> Self {
        let home = scratch(&format!("crash-{name}"));
        fs::create_dir_all(&home).unwrap();
        // A shell writes it: a file that this process had open could be busy in another test's child.
        let script = ["-c", "printf %s \"$0\" > zenity", DIALOG];
        let mut shell = Command::new("sh");
        assert!(
            shell
                .args(script)
                .current_dir(&home)
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(home.join("zenity"), PermissionsExt::from_mode(0o755)).unwrap();
        Self(home)
    }

    /// Returns the exit code, or `None` after an abort, and what went to stderr.
    fn run(&self, fault: &str, words: &str, more: &[(&str, &str)]) -> (Option<i32>, String) {
        let output = Command::new(env::current_exe().unwrap())
            .args(["--exact", "crashes::subject", "--ignored", "--nocapture"])
            .current_dir(&self.0)
            .env_remove("CARGO")
            .env_remove("STAGE_ERROR_DIALOG")
            .envs([("PATH", &self.0), ("XDG_DATA_HOME", &self.0)])
            .envs([
                ("FAULT", fault),
                ("WORDS", words),
                ("WAYLAND_DISPLAY", "none"),
            ])
            .envs(more.iter().copied())
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        (output.status.code(), stderr)
    }

    fn saves(&self) -> PathBuf {
        self.0.join("deep-ore/saves")
    }

    fn log(&self) -> String {
        fs::read_to_string(self.saves().join("crash.log")).unwrap()
    }

    /// Closes the message, which is gone by now if the game or its pipes have waited for it.
    fn take_message(&self) -> String {
        let path = self.0.join("message");
        let message = (0..1200).find_map(|_| {
            thread::sleep(Duration::from_millis(25));
            fs::read_to_string(&path).ok()
        });
        fs::remove_file(path).unwrap();
        message.unwrap()
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn an_error_at_any_stage_is_logged_and_shown_and_still_printed() {
    let desktop = Desktop::new("errors");
    let path = desktop.saves().join("crash.log").display().to_string();
    for (fault, cause) in [
        ("ready", "no <b>ore</b> & no $HOME"),
        ("host", "there is no OpenGL"),
        ("update", "the hull broke"),
    ] {
        let (code, stderr) = desktop.run(fault, "", &[]);
        assert_eq!(code, Some(1));
        assert_has(&stderr, &[&format!("error: {cause}\n")]);
        assert_has(&desktop.take_message(), &["\"Deep Ore\"", cause, &path]);
        let version = concat!("stage: ", env!("CARGO_PKG_VERSION"));
        let parts = ["game: Deep Ore", version, "system: linux", "time: 2", cause];
        assert_has(&desktop.log(), &parts);
    }
    assert_has(&desktop.log(), &["- the hull is thin"]);
    let older = fs::read_to_string(desktop.saves().join("crash.old.log")).unwrap();
    assert_has(&older, &["there is no OpenGL"]);
    assert!(
        Saves::in_folder(desktop.saves())
            .snapshot()
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_panic_that_ends_the_game_is_reported_with_its_place_and_the_games_hook_still_runs() {
    let desktop = Desktop::new("panics");
    for (fault, cause, ending) in [
        ("panic", "a bug in the game", Some(101)),
        ("passed-on", "a bug in a worker", Some(101)),
        ("abort", "a bug under C", None),
    ] {
        let (code, stderr) = desktop.run(fault, "", &[]);
        assert_eq!(code, ending);
        assert_has(&stderr, &["own hook: ", cause]);
        assert_has(&desktop.take_message(), &[cause, "crashes.rs:"]);
        let parts = [cause, "crashes.rs:", "backtrace:", "crashes::Faulty"];
        assert_has(&desktop.log(), &parts);
    }
}

#[test]
fn what_is_no_crash_or_has_no_player_leaves_no_log_and_shows_nothing() {
    let desktop = Desktop::new("quiet");
    for (fault, words, code) in [
        ("caught", "", 0),
        ("signal", "", 130),
        ("ready", "--help", 0),
        ("ready", "--headless", 1),
        ("panic", "--headless", 101),
    ] {
        assert_eq!(desktop.run(fault, words, &[]).0, Some(code), "{fault}");
    }
    // This one is shown, and would come after any other.
    assert_eq!(desktop.run("ready", "--tocks", &[]).0, Some(2));
    assert_has(&desktop.take_message(), &["--tocks"]);
    assert!(!desktop.saves().exists());
}

#[test]
fn cargo_or_the_environment_turns_the_message_off_and_leaves_the_log() {
    let desktop = Desktop::new("switches");
    let cargo = ("CARGO", "cargo");
    desktop.run("ready", "", &[cargo]);
    assert_has(&desktop.log(), &["no <b>ore"]);
    desktop.run("host", "", &[("STAGE_ERROR_DIALOG", "0")]);
    assert_has(&desktop.log(), &["no OpenGL"]);
    assert!(!desktop.0.join("message").exists());
    desktop.run("update", "", &[cargo, ("STAGE_ERROR_DIALOG", "1")]);
    assert_has(&desktop.take_message(), &["the hull broke"]);
}

#[test]
fn the_log_follows_the_saves_and_one_that_cannot_be_written_hides_nothing() {
    let desktop = Desktop::new("folders");
    desktop.run("own-saves", "", &[]);
    assert_has(&desktop.take_message(), &["/portable/crash.log"]);
    assert!(desktop.0.join("portable/crash.log").is_file() && !desktop.saves().exists());

    fs::write(desktop.0.join("deep-ore"), "a file is in the way").unwrap();
    assert_eq!(desktop.run("update", "", &[]).0, Some(1));
    let parts = ["the hull broke", "could not be written", "Not a directory"];
    assert_has(&desktop.take_message(), &parts);
}
