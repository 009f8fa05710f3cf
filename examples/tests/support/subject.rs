//! A game in a process of its own, which writes down its hooks.

use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode};
use std::{env, fs, thread};

use stage::prelude::*;

use super::eventually;

/// The subject's command line, a word to a line.
const WORDS: &str = "STAGE_SUBJECT";

/// What a subject logs if it is shut down as it should be.
pub(crate) const WHOLE_LIFE: &str = "enter low, enter high, running, exit high, exit low";

/// Every test that starts a subject calls this first: the subject is that test, run again.
pub(crate) fn take_over_if_subject() {
    let Ok(words) = env::var(WORDS) else { return };
    let flags = Flags::standard().option("mode", "NAME", "how to behave");
    let mode = |name| words.lines().any(|word| word == name);
    let app = App::new("Subject").size(64, 48).background(Color::BLUE);
    let app = app.flags(flags).command_line(words.lines());
    let app = app.draw_on_demand(mode("on-demand")).sound_device(false);
    let scene = Layer {
        name: "low",
        mode: ["paused", "hung"].into_iter().find(|name| mode(name)),
        running: false,
    };
    let code = if mode("plain") {
        app.run::<Plain>()
    } else if mode("started") {
        app.start_scenes(scene).unwrap().step(5).unwrap();
        hang()
    } else {
        app.run_scenes(scene)
    };
    if mode("lingering") {
        log("lingering");
        hang()
    }
    let number = (0..=255).find(|&number| ExitCode::from(number) == code);
    process::exit(number.unwrap().into());
}

fn log(line: &str) {
    println!("\nlog: {line}");
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}

struct Layer {
    name: &'static str,
    mode: Option<&'static str>,
    running: bool,
}

impl Scene<Context> for Layer {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        log(&format!("enter {}", self.name));
        if self.name == "low" {
            let name = "high";
            ctx.scenes.push(Self { name, ..*self });
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.name == "high" && !std::mem::replace(&mut self.running, true) {
            log("running");
            ctx.set_paused(self.mode == Some("paused"));
            if self.mode == Some("hung") {
                hang();
            }
        }
        Ok(())
    }

    fn exit(&mut self, _: &mut Context) -> Result {
        log(&format!("exit {}", self.name));
        Ok(())
    }
}

struct Plain;

impl Game for Plain {
    fn ready(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.tick() == 5 {
            log("running");
        }
        Ok(())
    }

    fn shutdown(&mut self, _: &mut Context) -> Result {
        log("shutdown");
        Ok(())
    }
}

/// What a subject has written down.
pub(crate) struct Log(PathBuf);

impl Log {
    pub(crate) fn read(&self) -> String {
        let text = fs::read_to_string(&self.0).unwrap();
        let lines = text.lines().filter_map(|line| line.strip_prefix("log: "));
        lines.collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn wait_for(&self, line: &str) {
        eventually(line, || self.read().contains(line).then_some(()));
    }
}

/// A subject that runs in `folder`, with the words of `line` as its flags.
pub(crate) fn subject(folder: &Path, line: &str) -> (Command, Log) {
    let log = folder.join("log.txt");
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", "--include-ignored", "--nocapture"])
        .arg(thread::current().name().unwrap())
        .env(WORDS, line.replace(' ', "\n"))
        .current_dir(folder)
        .stdout(fs::File::create(&log).unwrap());
    (command, Log(log))
}
