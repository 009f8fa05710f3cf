use crate::{App, Args, Error, RendererKind, Result};

/// The command line that a game accepts: the standard flags, and any of its own.
///
/// | Flag | Meaning |
/// |---|---|
/// | `--headless` | [`App::headless`] |
/// | `--ticks N` | [`App::ticks`] |
/// | `--screenshot FILE` | [`App::screenshot`] |
/// | `--renderer gl\|soft` | [`App::renderer`] |
/// | `--keys Up:0-60,Right:30-45` | [`App::keys`] |
/// | `--seed N` | [`App::seed`] |
/// | `--stats` | [`App::stats`] |
/// | `--help` | lists them all |
///
/// ```
/// # use stage::prelude::*;
/// struct Swarm(usize);
///
/// impl Game for Swarm {
///     fn ready(ctx: &mut Context) -> Result<Self> {
///         Ok(Self(ctx.args().value("count")?.unwrap_or(100)))
///     }
/// }
///
/// let flags = Flags::standard().option("count", "N", "how many bees");
/// let runtime = App::new("Swarm").flags(flags).command_line(["--count", "7"]).start::<Swarm>()?;
/// assert_eq!(runtime.game().0, 7);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Flags {
    pub(super) about: Option<String>,
    pub(super) own: Vec<Flag>,
    pub(super) standard: Vec<Flag>,
}

#[derive(Clone, Debug)]
pub(super) struct Flag {
    pub(super) name: String,
    pub(super) kind: FlagKind,
    pub(super) help: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum FlagKind {
    Switch,
    /// Holds what the help calls its value.
    Option(String),
    Positional,
}

impl Flags {
    /// The standard flags alone.
    pub fn standard() -> Self {
        let standard = Self {
            about: None,
            own: Vec::new(),
            standard: Vec::new(),
        }
        .switch(
            "headless",
            "run with no window and no device, as fast as possible",
        )
        .option("ticks", "N", "stop after exactly N ticks")
        .option(
            "screenshot",
            "FILE",
            "at the end, write the last state as a PNG",
        )
        .option("renderer", "gl|soft", "which renderer fills the window")
        .option(
            "keys",
            "SCRIPT",
            "hold keys over ranges of ticks, as in Up:0-60,Right:30-45",
        )
        .option("seed", "N", "the seed of the random numbers")
        .switch("stats", "show frame times and node bounds, as F3 does")
        .switch("help", "print this and stop")
        .own;
        Self {
            about: None,
            own: Vec::new(),
            standard,
        }
    }

    /// Says what the game is, at the top of `--help`.
    pub fn about(self, about: &str) -> Self {
        Self {
            about: Some(about.into()),
            ..self
        }
    }

    /// Adds `--name`, which takes no value. A game's own flag hides a standard one of its name.
    pub fn switch(self, name: &str, help: &str) -> Self {
        self.add(name, FlagKind::Switch, help)
    }

    /// Adds `--name VALUE`.
    pub fn option(self, name: &str, value: &str, help: &str) -> Self {
        self.add(name, FlagKind::Option(value.into()), help)
    }

    /// Adds a word that is known by its place, such as `FILE`. It may be left out.
    pub fn positional(self, name: &str, help: &str) -> Self {
        self.add(name, FlagKind::Positional, help)
    }

    fn add(mut self, name: &str, kind: FlagKind, help: &str) -> Self {
        let name = name.trim_start_matches('-');
        self.standard.retain(|flag| flag.name != name);
        self.own.push(Flag {
            name: name.into(),
            kind,
            help: help.into(),
        });
        self
    }
}

impl Flag {
    /// As it is typed, without its value.
    pub(super) fn spelling(&self) -> String {
        match self.kind {
            FlagKind::Positional => self.name.clone(),
            _ => format!("--{}", self.name),
        }
    }
}

pub(super) fn apply_standard(args: &Args, app: &mut App) -> Result {
    app.headless |= args.is_set("headless");
    app.stats |= args.is_set("stats");
    app.ticks = args.value("ticks")?.or(app.ticks);
    app.seed = args.value("seed")?.unwrap_or(app.seed);
    app.keys = args.value("keys")?.or(app.keys.take());
    app.screenshot = args
        .path("screenshot")
        .map(Into::into)
        .or(app.screenshot.take());
    app.renderer = match args.value::<String>("renderer")?.as_deref() {
        None => app.renderer,
        Some("gl") => RendererKind::Gl,
        Some("soft") => RendererKind::Soft,
        Some(other) => {
            return Err(Error::usage(format_args!(
                "--renderer cannot be {other:?}: it takes gl or soft"
            )));
        }
    };
    Ok(())
}
