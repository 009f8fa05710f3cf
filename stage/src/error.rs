use std::error::Error as StdError;
use std::fmt;
use std::panic::Location;
use std::process::ExitCode;

use stage_core::{ResourceError, StageError};
use stage_host::HostError;

/// What a game's hooks return.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Any error that ends a game. `?` makes one of every standard error.
///
/// If it is a mistake in the game's code, such as a stale handle, its message also gives the hook,
/// and the file and line of that `?`.
pub struct Error {
    cause: Box<dyn StdError + Send + Sync>,
    kind: Kind,
    /// Only for a mistake in the game's code. A player has no use for it in any other message.
    site: Option<Site>,
}

struct Site {
    location: &'static Location<'static>,
    /// The full name of a type, and that of its hook.
    hook: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Failure,
    Usage,
    /// Not a fault: a signal asked for the end, and this is its exit code.
    Interrupted(u8),
    /// Not a fault: the text asked for by `--help`.
    #[cfg(feature = "flags")]
    Help,
}

impl Error {
    /// A failure, described by a message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of_kind(Kind::Failure, message)
    }

    /// A mistake on the command line.
    pub fn usage(message: impl fmt::Display) -> Self {
        Self::of_kind(Kind::Usage, message)
    }

    /// Wraps it for its way through a host. `From` unwraps it again.
    pub(crate) fn into_host_error(self) -> HostError {
        HostError::Game(Box::new(InTransit(self)))
    }

    fn from_host(error: HostError) -> Self {
        match error {
            HostError::Game(cause) | HostError::Backend(cause) => match cause.downcast() {
                Ok::<Box<InTransit>, _>(own) => own.0,
                Err(cause) => Self::caused_by(cause, None),
            },
            HostError::Interrupted(code) => Self::of_kind(Kind::Interrupted(code), error),
            other => Self::new(other),
        }
    }

    fn caused_by(cause: Box<dyn StdError + Send + Sync>, site: Option<Site>) -> Self {
        match cause.downcast() {
            Ok(error) => Self::from_host(*error),
            Err(cause) => Self {
                cause,
                kind: Kind::Failure,
                site,
            },
        }
    }

    pub(crate) fn of_kind(kind: Kind, message: impl fmt::Display) -> Self {
        Self {
            cause: message.to_string().into(),
            kind,
            site: None,
        }
    }

    /// Notes the hook that it came out of, unless an inner one is known.
    pub(crate) fn in_hook(mut self, owner: &'static str, hook: &'static str) -> Self {
        if let Some(site) = &mut self.site {
            site.hook.get_or_insert((owner, hook));
        }
        self
    }

    /// The error that it was made from, if that is of type `E`.
    pub fn downcast_ref<E: StdError + 'static>(&self) -> Option<&E> {
        self.cause.downcast_ref()
    }

    /// What the process should exit with: 1 for a failure, 2 for a mistake on the command line,
    /// 130 after Ctrl-C, 143 after `SIGTERM`, and 0 if the run stopped only to show `--help`.
    pub fn exit_code(&self) -> u8 {
        match self.kind {
            Kind::Failure => 1,
            Kind::Usage => 2,
            Kind::Interrupted(code) => code,
            #[cfg(feature = "flags")]
            Kind::Help => 0,
        }
    }

    /// Prints it as [`App::run`](crate::App::run) does, and gives `main` its exit code.
    pub fn report(&self) -> ExitCode {
        crate::platform::report(self);
        ExitCode::from(self.exit_code())
    }
}

impl<E: StdError + Send + Sync + 'static> From<E> for Error {
    #[track_caller]
    fn from(error: E) -> Self {
        let (location, hook) = (Location::caller(), None);
        let site = is_misuse(&error).then_some(Site { location, hook });
        Self::caused_by(Box::new(error), site)
    }
}

/// An [`Error`] as a standard error, which it cannot itself be while `?` makes one of any other.
#[derive(Debug)]
struct InTransit(Error);

impl fmt::Display for InTransit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl StdError for InTransit {}

fn is_misuse(error: &(dyn StdError + 'static)) -> bool {
    #[cfg(feature = "text")]
    if let Some(error) = error.downcast_ref() {
        use stage_text::TextError::{NotALabel, Stage};
        return matches!(error, &(Stage(_) | NotALabel(_)));
    }
    #[cfg(feature = "collide")]
    if error.is::<stage_collide::CollideError>() {
        return true;
    }
    #[cfg(feature = "script")]
    if error.is::<stage_script::ScriptError>() {
        return true;
    }
    #[cfg(feature = "ui")]
    if let Some(error) = error.downcast_ref() {
        use stage_ui::UiError::{InClass, Text};
        return !matches!(error, &(Text(_) | InClass(..)));
    }
    #[cfg(feature = "level")]
    if let Some(stage_level::LevelError::Stage(_)) = error.downcast_ref() {
        return true;
    }
    #[cfg(feature = "physics")]
    if error.is::<stage_physics::PhysicsError>() {
        return true;
    }
    error.is::<StageError>() || error.downcast_ref() == Some(&ResourceError::StaleTexture)
}

impl From<Error> for Box<dyn StdError + Send + Sync> {
    fn from(error: Error) -> Self {
        error.cause
    }
}

impl From<Error> for Box<dyn StdError> {
    fn from(error: Error) -> Self {
        error.cause
    }
}

impl fmt::Display for Error {
    /// The message, then each underlying cause that the message does not already tell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut message = self.cause.to_string();
        for cause in std::iter::successors(self.cause.source(), |&cause| cause.source()) {
            let cause = cause.to_string();
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        f.write_str(&message)?;
        self.site.iter().try_for_each(|site| write!(f, " ({site})"))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((owner, hook)) = self.hook {
            write!(f, "in {owner}::{hook}, ")?;
        }
        write!(f, "at {}:{}", self.location.file(), self.location.line())
    }
}

// A test or a `main` that returns this error prints it with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
