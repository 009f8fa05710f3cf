//! `cargo stage dev`: rebuilds a game when its source changes, and puts the player back where they were.

mod cargo;
mod game;
mod process;
mod terminal;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use self::cargo::{Build, Built, Cargo};
use self::game::Game;
use self::terminal::{Order, Terminal, say};
use self::watch::Watcher;
use crate::{Command, Result};

pub(crate) const COMMAND: Command = Command {
    name: "dev",
    summary: "run the game, and carry on from the same moment after each edit",
    help: "\
Runs the stage game in this folder. After each edit it builds the game again, and puts you back at
the same moment. If the build fails, the game goes on running.

Usage: cargo stage dev [CARGO_FLAG...] [-- GAME_FLAG...]

`cargo build` gets the first flags, such as -p, --bin, --features or --release, and the game gets
those after `--`.

While it runs:
  r, then Enter  start the game afresh
  Enter          build now, and start the game if it has stopped
  Ctrl-C         end, as closing the game does
",
    run,
};

/// How long it takes at most to notice that a build or the game has ended.
const POLL: Duration = Duration::from_millis(20);

struct Session {
    cargo: Cargo,
    game_flags: Vec<OsString>,
    watcher: Watcher,
    build: Option<Build>,
    /// A build is to start as soon as none is under way.
    wants_build: bool,
    /// Cargo has got as far as compiling, so it accepts its flags.
    has_compiled: bool,
    /// There from the first build that succeeds.
    game: Option<Game>,
}

fn run(words: Vec<OsString>) -> Result<ExitCode> {
    let mut words = words.into_iter();
    let cargo = Cargo::new(words.by_ref().take_while(|word| word != "--").collect())?;
    let terminal = Terminal::listen()?;
    let mut session = Session {
        watcher: Watcher::new(cargo.folders.clone(), cargo.target_folder.clone()),
        cargo,
        game_flags: words.collect(),
        build: None,
        wants_build: true,
        has_compiled: false,
        game: None,
    };
    loop {
        if session.game_was_closed() {
            return Ok(ExitCode::SUCCESS);
        }
        session.follow_source()?;
        match (terminal.next_order(POLL), &mut session.game) {
            (Some(Order::End(code)), _) => return Ok(code.into()),
            (Some(Order::Build), _) => session.wants_build = true,
            (Some(Order::StartAfresh), Some(game)) => game.start_afresh()?,
            (Some(Order::StartAfresh), None) | (None, _) => {}
        }
    }
}

impl Session {
    fn game_was_closed(&mut self) -> bool {
        let Some(status) = self.game.as_mut().and_then(Game::take_exit) else {
            return false;
        };
        if !status.success() {
            say(format_args!(
                "the game stopped ({status}); edit it to carry on, or enter r to start afresh"
            ));
        }
        status.success()
    }

    fn follow_source(&mut self) -> Result {
        if let Some(build) = self.build.take_if(|build| build.has_ended()) {
            self.take_build(build.finish())?;
        }
        if self.build.is_none() && (self.wants_build || self.watcher.has_changed()) {
            self.wants_build = false;
            self.watcher.mark_built();
            self.build = Some(self.cargo.build()?);
        }
        Ok(())
    }

    fn take_build(&mut self, built: Built) -> Result {
        self.has_compiled |= built.has_compiled;
        if !self.has_compiled {
            return Err("cargo could not begin to build the game".into());
        }
        let program = (built.succeeded.then(|| self.cargo.program(&built))).transpose()?;
        let inputs = program.map(cargo::inputs).unwrap_or_default();
        self.watcher.add(built.folders.iter().cloned(), inputs);
        match (program, &mut self.game) {
            (Some(program), Some(game)) => game.update(program)?,
            (Some(program), None) => {
                if built.lacks_recordings {
                    say(
                        "the game will restart from its beginning, as stage lacks the feature `replay`",
                    );
                }
                let game = Game::new(program, self.game_flags.clone())?;
                self.game.insert(game).update(program)?;
            }
            (None, Some(game)) if game.is_running() => {
                say("the build failed, so the game goes on as it was");
            }
            (None, _) => say("the build failed; waiting for an edit"),
        }
        Ok(())
    }
}
