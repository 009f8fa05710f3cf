use std::io::{IsTerminal, Write, stderr};

const WIDTH: usize = 30;

/// A clip's progress on stderr: one bar that is redrawn on a terminal, and a few lines in a log.
#[derive(Default)]
pub(super) struct Progress {
    shown: Option<u64>,
}

impl Progress {
    /// `share` is how much of the run is done, if its length is known.
    pub(super) fn show(&mut self, frames: u64, share: Option<f64>) {
        let live = stderr().is_terminal();
        let step = match share {
            _ if live => frames,
            Some(share) => (share * 4.0) as u64,
            None => frames / 300,
        };
        if self.shown.replace(step) != Some(step) && share != Some(1.0) {
            print(frames, share, if live { "\r" } else { "\n" });
        }
    }

    pub(super) fn finish(&self, frames: u64) {
        print(frames, Some(1.0), "\n");
    }
}

fn print(frames: u64, share: Option<f64>, end: &str) {
    let bar = share.map(|share| {
        format!(
            "[{:WIDTH$}] {:3.0}% ",
            "#".repeat((share * WIDTH as f64) as usize),
            share * 100.0
        )
    });
    write!(
        stderr(),
        "clip {}{frames} frames{end}",
        bar.unwrap_or_default()
    )
    .ok();
}
