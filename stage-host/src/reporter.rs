use std::fmt::Display;
use std::path::PathBuf;

#[cfg(not(target_arch = "wasm32"))]
use crate::crash;

/// Tells a player who has no terminal why a game has stopped: it writes a log, and shows a message.
///
/// `stage` does this for every game that is run, on any host. A program without `stage` wraps its
/// `main`:
///
/// ```no_run
/// use std::process::ExitCode;
/// # fn play() -> Result<(), stage_host::HostError> { Ok(()) }
///
/// fn main() -> ExitCode {
///     let reporter = stage_host::CrashReporter::new("Ore").log_folder("saves");
///     match reporter.watch(play) {
///         Ok(()) => ExitCode::SUCCESS,
///         Err(error) => {
///             eprintln!("error: {error}");
///             reporter.report(&error);
///             ExitCode::FAILURE
///         }
///     }
/// }
/// ```
///
/// The message is left out where someone can read stderr: in a terminal, under Cargo, and on Windows
/// when it is redirected. `STAGE_ERROR_DIALOG=1` in the environment always shows it, and `0` never does.
/// On Windows a call waits until the message is closed; elsewhere the message outlives the process.
///
/// It prints nothing. In a page it does nothing at all, as the page shows errors itself.
#[derive(Clone, Debug)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code))]
pub struct CrashReporter {
    pub(crate) game: String,
    pub(crate) folder: Option<PathBuf>,
}

#[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
impl CrashReporter {
    /// The name of the latest log. The one before it is kept as `crash.old.log`.
    pub const LOG_FILE: &str = "crash.log";

    /// A reporter for the game of this name. It writes no log until it has a [folder](Self::log_folder).
    pub fn new(game: impl Into<String>) -> Self {
        Self {
            game: game.into(),
            folder: None,
        }
    }

    /// Where the log goes. The folder is created only when there is a log to write.
    #[must_use]
    pub fn log_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        // The player needs the whole path, and the working directory may change.
        self.folder = Some(std::path::absolute(&folder).unwrap_or(folder));
        self
    }

    /// Runs `game`, and reports a panic that ends it. That panic then goes on as it would have.
    ///
    /// A panic that is caught inside, or that ends only another thread, is not reported. One that aborts
    /// the process is, on any thread, as with `panic = "abort"`. The panic hook that was set before
    /// still runs. A hook that is set later should call the one that it replaces, or the log will lack
    /// the place and the backtrace.
    pub fn watch<T>(&self, game: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "wasm32")]
        return game();
        #[cfg(not(target_arch = "wasm32"))]
        crash::watch(self, game)
    }

    /// Reports the error that has ended the game.
    pub fn report(&self, error: &dyn Display) {
        #[cfg(not(target_arch = "wasm32"))]
        crash::report(self, &error.to_string(), "");
    }

    /// Only shows a message, for a mistake that needs no log, such as one on the command line.
    pub fn show(&self, error: &dyn Display) {
        #[cfg(not(target_arch = "wasm32"))]
        crash::show(&self.game, &error.to_string(), None);
    }
}
