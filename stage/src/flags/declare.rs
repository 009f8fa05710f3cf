use stage_core::glam::{UVec2, uvec2};

#[cfg(doc)]
use crate::App;
use crate::context::screen::check_size;
use crate::settings::Settings;
use crate::{Args, Error, RendererKind, Result};

/// The command line that a game accepts: the standard flags, and any of its own.
///
/// | Flag | Meaning |
/// |---|---|
/// | `--headless` | [`App::headless`] |
/// | `--ticks N` | [`App::ticks`] |
/// | `--screenshot FILE` | [`App::screenshot`] |
/// | `--surface 1280x720` | [`App::surface_size`] |
/// | `--renderer gl\|soft\|wgpu` | [`App::renderer`] |
/// | `--keys Up:0-60,Right:30-45` | [`App::keys`] |
/// | `--seed N` | [`App::seed`] |
/// | `--wav FILE` | [`App::wav`] |
/// | `--record FILE`, `--replay FILE` | [`App::record`], [`App::replay`] |
/// | `--resume FILE`, `--seek N` | [`App::resume`], [`App::seek`] |
/// | `--clip OUT`, `--fps N` | [`App::clip`], [`App::clip_fps`] |
/// | `--check-rewind` | [`App::check_rewind`] |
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

/// Who declared a flag.
pub(super) enum Owner {
    Game,
    Stage,
}

const RENDERERS: &str = if crate::platform::HAS_WGPU {
    "gl|soft|wgpu"
} else {
    "gl|soft"
};

/// The name, what its value is called if it has one, its help, and whether this build has it.
#[rustfmt::skip]
const STANDARD: &[(&str, &str, &str, bool)] = &[
    ("headless", "", "run with no window and no device, as fast as possible", true),
    ("ticks", "N", "stop after exactly N ticks", true),
    ("screenshot", "FILE", "at the end, write the last state as a PNG", true),
    ("surface", "WxH", "draw every picture on so many pixels, as in 1280x720", true),
    ("renderer", RENDERERS, "which renderer fills the window", true),
    ("keys", "SCRIPT", "hold keys over ranges of ticks, as in Up:0-60,Right:30-45", true),
    ("seed", "N", "the seed of the random numbers", true),
    ("wav", "FILE", "write the sound as 48 kHz stereo, in place of playing it", cfg!(feature = "sound")),
    ("record", "FILE", "record the run", cfg!(feature = "replay")),
    ("replay", "FILE", "play a recording, and fail if the game differs from it", cfg!(feature = "replay")),
    ("resume", "FILE", "run through a recording at full speed, and play on from its end", cfg!(feature = "replay")),
    ("seek", "N", "start a replay, or take over from a resumed recording, at tick N", cfg!(feature = "replay")),
    ("clip", "OUT", "write the run as OUT.gif, or as PNGs in the folder OUT", cfg!(feature = "clip")),
    ("fps", "N", "a clip's frames for each second of game time; 30 by default", cfg!(feature = "clip")),
    ("check-rewind", "", "restore and run every tick again, and fail if the game then differs", cfg!(feature = "snapshots")),
    ("stats", "", "show frame times and node bounds, as F3 does", cfg!(all(feature = "text", feature = "paint"))),
    ("help", "", "print this and stop", true),
];

impl Flags {
    /// The standard flags alone.
    pub fn standard() -> Self {
        let flag = |&(name, value, help, _): &(&str, &str, &str, bool)| Flag {
            name: name.into(),
            kind: if value.is_empty() {
                FlagKind::Switch
            } else {
                FlagKind::Option(value.into())
            },
            help: help.into(),
        };
        Self {
            about: None,
            own: Vec::new(),
            standard: STANDARD.iter().filter(|row| row.3).map(flag).collect(),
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

    pub(super) fn find(&self, wanted: impl Fn(&&Flag) -> bool) -> Option<(&Flag, Owner)> {
        let own = self.own.iter().find(&wanted).zip(Some(Owner::Game));
        own.or(self.standard.iter().find(wanted).zip(Some(Owner::Stage)))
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
            _ if crate::platform::IN_PAGE => format!("?{}", self.name),
            _ => format!("--{}", self.name),
        }
    }
}

pub(super) fn apply_standard(args: &Args, settings: &mut Settings) -> Result {
    settings.headless |= args.is_set("headless");
    settings.check_rewind |= args.is_set("check-rewind");
    settings.stats |= args.is_set("stats");
    settings.ticks = args.value("ticks")?.or(settings.ticks);
    settings.seek = args.value("seek")?.or(settings.seek);
    settings.seed = args.value("seed")?.unwrap_or(settings.seed);
    settings.keys = args.value("keys")?.or(settings.keys.take());
    settings.clip_fps = args.value("fps")?.unwrap_or(settings.clip_fps);
    let surface = args.value::<String>("surface")?;
    settings.surface_size =
        (surface.as_deref().map(parse_surface).transpose()?).or(settings.surface_size);
    let files = [
        ("screenshot", &mut settings.screenshot),
        ("wav", &mut settings.wav),
        ("record", &mut settings.record),
        ("replay", &mut settings.replay),
        ("resume", &mut settings.resume),
        ("clip", &mut settings.clip),
    ];
    for (name, file) in files {
        *file = args.path(name).map(Into::into).or(file.take());
    }
    if args.is_set("fps") && settings.clip.is_none() {
        return Err(Error::usage(
            "--fps sets the rate of a clip, so it needs --clip",
        ));
    }
    if let Some(name) = ["keys", "seed"]
        .into_iter()
        .find(|name| settings.replay.is_some() && args.is_set(name))
    {
        return Err(Error::usage(format_args!(
            "--{name} cannot go with --replay, which brings its own"
        )));
    }
    if settings.resume.is_some() && args.is_set("seed") {
        return Err(Error::usage(
            "--seed cannot go with --resume, which brings its own",
        ));
    }
    settings.renderer = match args.value::<String>("renderer")?.as_deref() {
        None => settings.renderer,
        Some("gl") => RendererKind::Gl,
        Some("soft") => RendererKind::Soft,
        Some("wgpu") if crate::platform::HAS_WGPU => RendererKind::Wgpu,
        Some("wgpu") => {
            return Err(Error::usage(
                "--renderer wgpu needs a desktop build with the `wgpu` feature",
            ));
        }
        Some(other) => {
            let wgpu = if crate::platform::HAS_WGPU {
                ", or wgpu"
            } else {
                ""
            };
            return Err(Error::usage(format_args!(
                "--renderer cannot be {other:?}: it takes gl or soft{wgpu}"
            )));
        }
    };
    Ok(())
}

fn parse_surface(text: &str) -> Result<UVec2> {
    let side = |side: &str| side.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    let size = size.ok_or_else(|| {
        Error::usage(format_args!(
            "--surface cannot be {text:?}: it takes a width and a height, as in 1280x720"
        ))
    })?;
    check_size("--surface", size).map_err(Error::usage)?;
    Ok(size)
}
