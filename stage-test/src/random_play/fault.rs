//! From a failure to its report: repeat it, shrink it, record it, and check the recording.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use stage::Controller;

use super::RandomPlay;
use super::failure::{Failure, Phase};
use super::recording::NewFile;
use super::round::{Drawing, Rules};
use super::script::Script;
use super::shrink::shrink;
use super::wording::describe;

const MOST_LINES_SHOWN: usize = 40;

/// What a [`RandomPlay`] found. It prints as a whole report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// With this [`seed`](RandomPlay::seed), the first round finds it again.
    pub seed: u64,
    /// The tick in or after which it shows, with the shrunk input.
    pub tick: u64,
    /// The error, the panic with its place, or the name of the invariant.
    pub cause: String,
    /// The shrunk input, with a line for each press, click, drag or text.
    pub input: Vec<String>,
    /// Whether the same input gave the same fault each time. If not, the game is not deterministic.
    pub repeats: bool,
    /// How many runs shrinking took.
    pub shrink_runs: u32,
    /// The recording, if it was written, and showed the fault when it was played.
    pub recording: Option<PathBuf>,
    phase: Phase,
    /// What came of shrinking and recording, a sentence for each line.
    notes: Vec<String>,
}

impl<G: Controller> RandomPlay<'_, G> {
    pub(super) fn investigate(
        &self,
        seed: u64,
        title: &str,
        mut script: Script,
        mut failure: Failure,
    ) -> Fault {
        let repeats = |drawing| {
            let again = self.rerun(&script, drawing);
            failure.is_repeated_by(again.as_ref().map(|(failure, _)| failure))
        };
        // Not drawing is quicker, and is what a headless replay does.
        let drawing = match failure.phase != Phase::Draw && repeats(Drawing::AtTheEnd) {
            true => Drawing::AtTheEnd,
            false => Drawing::EveryTick,
        };
        let (mut repeats, mut shrink_runs) = (repeats(drawing) && repeats(drawing), 0);
        let mut notes = Vec::new();
        if repeats {
            let (inputs, ticks) = (script.gestures.len(), script.ticks);
            let mut run = |script: &Script| self.rerun(script, drawing);
            let shrunk = shrink(script, failure, self.shrink_runs, &mut run);
            (script, failure, shrink_runs) = (shrunk.script, shrunk.failure, shrunk.runs);
            notes.push(format!(
                "Shrinking took {shrink_runs} runs. Inputs went from {inputs} to {}, and ticks from {ticks} to {}.",
                script.gestures.len(),
                script.ticks
            ));
            if shrunk.is_cut_short {
                notes.push("With more `shrink_runs` it may get shorter still.".into());
            }
        }

        let (input, last) = self.put_in_words(&script, drawing);
        repeats &= failure.is_repeated_by(last.as_ref());
        let (recording, note) =
            match repeats.then(|| self.record(seed, title, &script, &failure, drawing)) {
                Some(Ok(path)) => self.try_out(path, &failure),
                Some(Err(cause)) => {
                    let folder = self.folder.display();
                    (
                        None,
                        format!("No recording could be written in {folder}: {cause}"),
                    )
                }
                None => (None, DOES_NOT_REPEAT.into()),
            };
        notes.push(note);
        Fault {
            seed,
            tick: failure.tick,
            cause: failure.cause.message,
            input,
            repeats,
            shrink_runs,
            recording,
            phase: failure.phase,
            notes,
        }
    }

    fn rerun(&self, script: &Script, drawing: Drawing) -> Option<(Failure, u64)> {
        let rules = Rules::new(script.ticks, drawing);
        let round = self.play((self.app)(), rules, script.input());
        round.ok().and_then(|it| Some((it.failure?, it.ticks)))
    }

    fn put_in_words(&self, script: &Script, drawing: Drawing) -> (Vec<String>, Option<Failure>) {
        let (mut lines, mut input) = (Vec::new(), script.input());
        let rules = Rules::new(script.ticks, drawing);
        let round = self.play((self.app)(), rules, |test, now| {
            let beginning = script.beginning_at(now).iter();
            lines.extend(beginning.map(|it| describe(it, test, script.ticks - now)));
            input(test, now)
        });
        (lines, round.ok().and_then(|it| it.failure))
    }

    fn record(
        &self,
        seed: u64,
        title: &str,
        script: &Script,
        failure: &Failure,
        drawing: Drawing,
    ) -> io::Result<PathBuf> {
        let file = NewFile::create(&self.folder, title, seed)?;
        // A run that fails leaves its recording open, and a replay of that runs one tick more before
        // it draws. So a fault in drawing is left for the replay to meet.
        let drawing = match failure.phase {
            Phase::Draw => Drawing::Never,
            _ => drawing,
        };
        let (app, rules) = ((self.app)(), Rules::new(script.ticks, drawing));
        // Whether this went as it should is for the replay to tell.
        self.play(app.record(&file.path), rules, script.input())
            .ok();
        file.keep()
    }

    /// Plays a recording. Returns it if it shows the failure, and what to tell about it.
    fn try_out(&self, path: PathBuf, failure: &Failure) -> (Option<PathBuf>, String) {
        let shows = |drawing| failure.is_repeated_by(self.replay(&path, drawing).as_ref());
        let file = path.display();
        let note = if shows(Drawing::AtTheEnd) {
            match failure.phase {
                Phase::Invariant => format!("To watch the game up to that state: --replay {file}"),
                _ => format!("To see it happen: --replay {file}"),
            }
        } else if shows(Drawing::EveryTick) {
            format!("It depends on earlier frames. To see it, in a window: --replay {file}")
        } else {
            let note = format!(
                "{file} has the input, but its replay does not show the fault. \
                 A replay lacks whatever the test did to the game other than give it input."
            );
            return (None, note);
        };
        (Some(path), note)
    }

    fn replay(&self, path: &Path, drawing: Drawing) -> Option<Failure> {
        let rules = Rules {
            is_replay: true,
            ..Rules::new(u64::MAX, drawing)
        };
        let round = self.play((self.app)().replay(path), rules, |_, _| Ok(()));
        round.ok()?.failure
    }
}

const DOES_NOT_REPEAT: &str = "The fault does not repeat with the same input, so there is no recording. \
    The game may depend on a clock, on the order of a `HashMap`, or on a static that outlives it.";

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = match self.phase {
            Phase::Tick => "in",
            Phase::Invariant => "after",
            Phase::Draw => "in drawing the frame after",
            Phase::Shutdown => "in shutting down after",
        };
        let (seed, tick) = (self.seed, self.tick);
        writeln!(
            f,
            "random play with seed {seed} found a fault {when} tick {tick}:"
        )?;
        writeln!(f, "  {}", self.cause.replace('\n', "\n  "))?;
        let hidden = self.input.len().saturating_sub(MOST_LINES_SHOWN);
        match (self.input.len(), hidden) {
            (0, _) => write!(f, "It needs no random input."),
            (_, 0) => write!(f, "The input:"),
            _ => write!(f, "The input, less its first {hidden} lines:"),
        }?;
        (self.input[hidden..].iter()).try_for_each(|line| write!(f, "\n  {line}"))?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl std::error::Error for Fault {}
