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
        if fs::rename(self.recording(), &self.kept).is_ok() {
            say(format_args!("the run is kept in {}", self.kept.display()));
        }
        fs::remove_dir_all(&self.folder).ok();
        for program in &self.copies {
            fs::remove_file(program).ok();
        }
    }
}
