//! The game's process, and the recording that carries its run from one build to the next.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus};
use std::{fs, io};

use super::cargo::Program;
use super::process::Process;
use super::terminal::say;
use super::watch::{Stamp, stamp};
use crate::{Result, cannot};

/// The game records to the file that this names, and first resumes it if it is there.
const RECORDING: &str = "STAGE_DEV_RECORDING";
/// Our process's number, by which a program that the game starts knows that it is not meant.
const TOOL: &str = "STAGE_DEV_PROCESS";

pub(super) struct Game {
    flags: Vec<OsString>,
    package: PathBuf,
    /// Holds the recording, and whatever a game that was killed leaves beside it.
    folder: PathBuf,
    /// Where the recording goes at the end.
    kept: PathBuf,
    /// Windows cannot replace a program that runs, so the game runs from a copy: the first, while the
    /// next build goes to the second. They lie beside the original, where it looks for files.
    copies: [PathBuf; 2],
    /// That of the program which was last copied.
    stamp: Option<Stamp>,
    process: Option<Process>,
}

impl Game {
    pub(super) fn new(program: &Program, flags: Vec<OsString>) -> Result<Self> {
        let beside = |end: &str| (program.path).with_file_name(format!("{}{end}", program.name));
        let own = format!("-dev-{}", process::id());
        let game = Self {
            flags,
            package: program.package.clone(),
            folder: beside(&own),
            kept: beside(".replay"),
            copies: ["a", "b"].map(|slot| beside(&format!("{own}{slot}{EXE_SUFFIX}"))),
            stamp: None,
            process: None,
        };
        game.forget_run()?;
        Ok(game)
    }

    pub(super) fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// How it ended by itself, once.
    pub(super) fn take_exit(&mut self) -> Option<ExitStatus> {
        let status = self.process.as_mut()?.exit()?;
        self.process = None;
        Some(status)
    }

    /// Carries on with this program, unless it is the one that is running.
    pub(super) fn update(&mut self, program: &Program) -> Result {
        let stamp = stamp(&program.path);
        if stamp != self.stamp {
            copy(&program.path, &self.copies[1]).map_err(cannot("copy", &program.path))?;
            self.copies.swap(0, 1);
            self.stamp = stamp;
        } else if self.is_running() {
            say("the program has not changed, so the game goes on");
            return Ok(());
        }
        // The recording is whole after every tick. And a game that is killed runs no `shutdown`, so
        // it saves nothing that it would not have if it had played on.
        self.process = None;
        self.start()
    }

    pub(super) fn start_afresh(&mut self) -> Result {
        self.process = None;
        self.forget_run()?;
        self.flags = without_resuming(&self.flags);
        self.start()
    }

    fn start(&mut self) -> Result {
        fs::create_dir_all(&self.folder).map_err(cannot("make", &self.folder))?;
        say(if self.recording().exists() {
            "carrying on from the same moment"
        } else {
            "starting the game"
        });
        let mut command = Command::new(&self.copies[0]);
        command.args(&self.flags).env(RECORDING, self.recording());
        command.env(TOOL, process::id().to_string());
        // As under `cargo run`, the game finds its assets by this, and tells errors in the terminal.
        command.env("CARGO_MANIFEST_DIR", &self.package);
        const DIALOG: &str = "STAGE_ERROR_DIALOG";
        command.env(DIALOG, env::var_os(DIALOG).unwrap_or_else(|| "0".into()));
        let started = Process::start(&mut command).map_err(cannot("start", &self.copies[0]));
        self.process = Some(started?);
        Ok(())
    }

    fn forget_run(&self) -> Result {
        let recording = self.recording();
        if recording.exists() {
            fs::remove_file(&recording).map_err(cannot("remove", &recording))?;
        }
        Ok(())
    }

    fn recording(&self) -> PathBuf {
        self.folder.join("run.replay")
    }
}

/// The flags that would take a fresh game into an earlier run are left out, with their values.
fn without_resuming(flags: &[OsString]) -> Vec<OsString> {
    if !(flags.iter()).any(|flag| flag.to_string_lossy().split('=').next() == Some("--resume")) {
        return flags.to_vec();
    }
    let (mut kept, mut flags) = (Vec::new(), flags.iter());
    while let Some(flag) = flags.next() {
        match flag.to_string_lossy().split_inclusive('=').next() {
            Some("--resume" | "--seek") => _ = flags.next(),
            Some("--resume=" | "--seek=") => {}
            _ => kept.push(flag.clone()),
        }
    }
    kept
}

/// Outside Windows a program holds its debug information, and takes seconds to copy. A second name
/// does as well there, as each build is a new file.
fn copy(program: &Path, to: &Path) -> io::Result<()> {
    fs::remove_file(to).ok();
    if cfg!(windows) || fs::hard_link(program, to).is_err() {
        fs::copy(program, to)?;
    }
    Ok(())
}

impl Drop for Game {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.end_in_order();
        }
        let mut place = self.recording();
        if place.exists() {
            fs::rename(&self.kept, self.kept.with_extension("previous.replay")).ok();
            if fs::rename(&place, &self.kept).is_ok() {
                place.clone_from(&self.kept);
            }
            say(format_args!("the run is kept in {}", place.display()));
        }
        if !self.recording().exists() {
            fs::remove_dir_all(&self.folder).ok();
        }
        for program in &self.copies {
            fs::remove_file(program).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fresh_start_resumes_nothing() {
        let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
        for (given, kept) in [
            ("--stats --resume a --seek=4 --own 1", "--stats --own 1"),
            ("--resume=a --seek 4 --stats", "--stats"),
            ("--replay a --seek 4", "--replay a --seek 4"),
        ] {
            assert_eq!(without_resuming(&words(given)), words(kept));
        }
    }
}
