//! A Windows program that is running, and its window.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::super::pulse::wait_for;
use super::prefix::Prefix;
use crate::files;
use crate::process::Running;

pub(super) struct Program<'a> {
    wine: &'a Prefix,
    process: Running,
    /// Holds all that it has printed.
    log: PathBuf,
    /// The id that X has for its window.
    window: String,
}

impl<'a> Program<'a> {
    pub(super) fn start(wine: &'a Prefix, name: &str, args: &[&str]) -> Result<Self, String> {
        Self::start_as(wine, name, wine.program(name).args(args))
    }

    pub(super) fn start_as(
        wine: &'a Prefix,
        name: &str,
        command: &mut Command,
    ) -> Result<Self, String> {
        let log = wine.scratch(&format!("{name}.txt"));
        let files = File::create(&log).and_then(|file| Ok((file.try_clone()?, file)));
        let (stdout, stderr) =
            files.map_err(|error| format!("cannot create {}: {error}", log.display()))?;
        Ok(Self {
            wine,
            process: Running::start(command.stdin(Stdio::piped()).stdout(stdout).stderr(stderr))?,
            log,
            window: String::new(),
        })
    }

    pub(super) fn printed(&self) -> Result<String, String> {
        files::read(&self.log)
    }

    /// Waits for a window whose title matches this pattern, and gives it the keyboard.
    pub(super) fn focus(&mut self, title: &str) -> Result<(), String> {
        self.window = wait_for(|| {
            self.wine
                .tool(&format!("xdotool search --onlyvisible --name ^{title}$"))
        })
        .map_err(|_| {
            format!(
                "no window is named {title}; it printed {:?}",
                self.printed()
            )
        })?;
        self.xdotool("windowfocus --sync WINDOW").map(drop)
    }

    /// `WINDOW` stands for the window's id.
    pub(super) fn xdotool(&self, commands: &str) -> Result<String, String> {
        self.tool(&format!("xdotool {commands}"))
    }

    pub(super) fn tool(&self, line: &str) -> Result<String, String> {
        self.wine.tool(&line.replace("WINDOW", &self.window))
    }

    /// Runs a tool until what it prints holds `wanted`.
    pub(super) fn expect_from(&self, line: &str, wanted: &str) -> Result<(), String> {
        wait_for(|| holds(&self.tool(line)?, wanted))
    }

    /// The size that X sees.
    pub(super) fn expect_size(&self, [width, height]: [u32; 2]) -> Result<(), String> {
        let wanted = format!("WIDTH={width}\nHEIGHT={height}\n");
        self.expect_from("xdotool getwindowgeometry --shell WINDOW", &wanted)
    }

    pub(super) fn tell(&mut self, line: &str) -> Result<(), String> {
        let input = self.process.0.stdin.as_mut().ok_or("it has no input")?;
        writeln!(input, "{line}").map_err(|error| format!("it does not listen: {error}"))
    }

    pub(super) fn expect_exit(&mut self, code: i32) -> Result<(), String> {
        let status = wait_for(|| {
            let status = self
                .process
                .0
                .try_wait()
                .map_err(|error| error.to_string())?;
            status.ok_or_else(|| "it does not end".into())
        })?;
        if status.code() == Some(code) {
            Ok(())
        } else {
            Err(format!(
                "it ended ({status}) having printed:\n{}",
                self.printed()?
            ))
        }
    }
}

pub(super) fn holds(text: &str, wanted: &str) -> Result<(), String> {
    let found = text.contains(wanted).then_some(());
    found.ok_or_else(|| format!("expected {wanted:?} in {text:?}"))
}
