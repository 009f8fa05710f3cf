//! Seeded random input, played until the game goes wrong.

mod failure;
mod fault;
mod gesture;
mod hands;
mod panics;
mod player;
mod recording;
mod round;
mod script;
mod shrink;
mod targets;
mod thumbnail;
mod wording;

use std::fmt;
use std::path::PathBuf;

use stage::Controller;
use stage::prelude::*;

pub use self::fault::Fault;
use self::player::{Hints, Player};
use self::round::{Drawing, Rules};
use crate::{Harness, Pressable};

/// Plays a game with random input, until it returns an error, panics or breaks an invariant.
///
/// The input is drawn from the actions, widgets and nodes that the game has at each moment. When
/// something goes wrong, the input is shrunk and recorded, and [`run`](Self::run) returns a [`Fault`].
///
/// ```
/// use stage::prelude::*;
/// use stage_test::{Harness, RandomPlay};
///
/// struct Gun {
///     shells: i32,
/// }
///
/// impl Game for Gun {
///     fn ready(ctx: &mut Context) -> Result<Self> {
///         ctx.input.actions_mut().bind("fire", Key::Space).bind("reload", Key::R);
///         Ok(Self { shells: 2 })
///     }
///
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         if ctx.input.pressed("reload") {
///             self.shells = 2;
///         } else if ctx.input.pressed("fire") && self.shells > 0 {
///             self.shells -= 1;
///         }
///         Ok(())
///     }
/// }
///
/// RandomPlay::new(|| App::new("Gun"), Harness::<Gun>::start)
///     .invariant("shells are never owed", |test| test.game().shells >= 0)
///     .run()?;
/// # Ok::<(), Error>(())
/// ```
#[must_use = "nothing is played until `run`"]
pub struct RandomPlay<'a, G> {
    app: Box<dyn Fn() -> App + 'a>,
    start: Box<dyn Fn(App) -> Result<Harness<G>> + 'a>,
    setup: Vec<Setup<'a, G>>,
    invariants: Vec<(String, Invariant<'a, G>)>,
    hints: Hints,
    seed: u64,
    ticks: u64,
    round_ticks: u64,
    shrink_runs: u32,
    folder: PathBuf,
}

type Setup<'a, G> = Box<dyn Fn(&mut Harness<G>) -> Result + 'a>;
type Invariant<'a, G> = Box<dyn Fn(&Harness<G>) -> bool + 'a>;

/// How much a [`RandomPlay`] played that found nothing wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// How many times the game was started.
    pub rounds: u64,
    /// The ticks of all rounds, and their frames while time was stopped.
    pub ticks: u64,
    /// How many presses, clicks, drags and typed texts there were.
    pub inputs: u64,
}

impl<'a, G: Controller> RandomPlay<'a, G> {
    /// Plays the game that `start` makes of an `app`. Both are called for every round, and for every
    /// run while a fault is shrunk.
    ///
    /// `start` is `Harness::<MyGame>::start`, or `|app| Harness::start_scenes(app, Title::default())`.
    /// It should give no input, which is what [`setup`](Self::setup) is for.
    pub fn new(app: impl Fn() -> App + 'a, start: impl Fn(App) -> Result<Harness<G>> + 'a) -> Self {
        Self {
            app: Box::new(app),
            start: Box::new(start),
            setup: Vec::new(),
            invariants: Vec::new(),
            hints: Hints::default(),
            seed: 0,
            ticks: 6_000,
            round_ticks: 600,
            shrink_runs: 1_000,
            folder: "random-play".into(),
        }
    }

    /// Adds something that must be true after every tick, the one in which the game quits included.
    /// It may also use `assert!`.
    pub fn invariant(mut self, name: &str, holds: impl Fn(&Harness<G>) -> bool + 'a) -> Self {
        self.invariants.push((name.into(), Box::new(holds)));
        self
    }

    /// Plays this at the start of each round, as to get past the menus. It is a part of the
    /// recording, and is not shrunk.
    pub fn setup(mut self, play: impl Fn(&mut Harness<G>) -> Result + 'a) -> Self {
        self.setup.push(Box::new(play));
        self
    }

    /// The seed of the first round's input. Each later round takes the next number. It is 0 by
    /// default, and has nothing to do with the game's own [seed](App::seed).
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many ticks to play in all. A frame while time is stopped counts as one. 6,000 by default.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// After how many ticks the game starts afresh, if it has not quit before. 600 by default.
    pub fn round_ticks(self, round_ticks: u64) -> Self {
        Self {
            round_ticks,
            ..self
        }
    }

    /// The most times that the game is run again to shrink a fault. 1,000 by default.
    pub fn shrink_runs(self, shrink_runs: u32) -> Self {
        Self {
            shrink_runs,
            ..self
        }
    }

    /// Presses a control as often as an action. Use it for keys that the game reads with no action,
    /// which are otherwise pressed only now and then.
    pub fn favor(mut self, control: impl Into<Pressable>) -> Self {
        self.hints.favored.push(control.into());
        self
    }

    /// Never presses a control, or any that is bound to an action.
    pub fn avoid(mut self, control: impl Into<Pressable>) -> Self {
        self.hints.avoided.push(control.into());
        self
    }

    /// Adds words to type, such as names, commands and codes that mean something to the game.
    pub fn words(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.hints.words.extend(words.into_iter().map(Into::into));
        self
    }

    /// Where a fault's recording goes. It is made if need be, and no file in it is ever replaced.
    /// By default it is `random-play`, which under `cargo test` lies in the package's folder.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = folder.into();
        self
    }

    /// Plays all the ticks, or until the first fault.
    ///
    /// The error [holds](Error::downcast_ref) a [`Fault`], unless the game could not be played at all.
    pub fn run(&self) -> Result<Played> {
        if self.ticks == 0 || self.round_ticks == 0 {
            return Err(Error::new(
                "random play needs `ticks` and `round_ticks` of at least 1",
            ));
        }
        let mut played = Played::default();
        while played.ticks < self.ticks {
            let seed = self.seed.wrapping_add(played.rounds);
            let mut player = Player::new(seed, &self.hints);
            let rules = Rules::new(
                self.round_ticks.min(self.ticks - played.ticks),
                Drawing::EveryTick,
            );
            let round = self.play((self.app)(), rules, |test, now| player.act(test, now))?;
            let script = player.into_script(round.ticks);
            if let Some(failure) = round.failure {
                return Err(self.investigate(seed, &round.title, script, failure).into());
            }
            played.rounds += 1;
            played.ticks += round.ticks;
            played.inputs += script.gestures.len() as u64;
        }
        Ok(played)
    }
}

impl<G> fmt::Debug for RandomPlay<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomPlay")
            .field("seed", &self.seed)
            .field("ticks", &self.ticks)
            .field("round_ticks", &self.round_ticks)
            .finish_non_exhaustive()
    }
}
