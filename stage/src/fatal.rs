//! Which failures a player is told of, and where their log goes.

use std::process::ExitCode;

use stage_host::CrashReporter;

use crate::{App, Context, Error};

/// Reports how a run has ended. For a headless run, which has no player, it only prints.
pub(crate) struct Reporter(Option<CrashReporter>);

impl Reporter {
    pub(crate) fn of(app: &App) -> Self {
        // A page shows its own errors.
        if app.settings.headless || crate::platform::IN_PAGE {
            return Self(None);
        }
        let reporter = Self(Some(CrashReporter::new(app.settings.title())));
        #[cfg(feature = "save")]
        let reporter = match (&app.save_data, &app.saves) {
            (Some(_), _) => reporter,
            (None, Some(saves)) => reporter.beside(saves),
            (None, None) => reporter.beside(&stage_save::Saves::for_game(app.settings.title())),
        };
        reporter
    }

    /// For a command line that cannot be read, and so has set nothing.
    #[cfg(feature = "flags")]
    pub(crate) fn before_flags(app: &App) -> Self {
        let is_headless = std::env::args_os().any(|word| word == "--headless");
        Self(Self::of(app).0.filter(|_| !is_headless))
    }

    /// A game may have chosen other saves while it got ready.
    pub(crate) fn following(self, _ctx: &Context) -> Self {
        #[cfg(feature = "save")]
        return self.beside(&_ctx.saves);
        #[cfg(not(feature = "save"))]
        self
    }

    #[cfg(feature = "save")]
    fn beside(self, saves: &stage_save::Saves) -> Self {
        match saves.folder() {
            Some(folder) => Self(self.0.map(|reporter| reporter.log_folder(folder))),
            None => self,
        }
    }

    pub(crate) fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(reporter) => reporter.watch(work),
            None => work(),
        }
    }

    pub(crate) fn report(&self, error: &Error) -> ExitCode {
        let code = error.report();
        match (&self.0, error.exit_code()) {
            (Some(reporter), 1) => reporter.report(error),
            (Some(reporter), 2) => reporter.show(error),
            _ => {}
        }
        code
    }
}
