//! A private X server.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{sync::mpsc, thread};

use crate::process::Running;

const TIME_TO_START: Duration = Duration::from_secs(30);

/// Runs until it is dropped.
#[derive(Debug)]
pub(crate) struct Xvfb {
    _server: Running,
    number: u32,
}

impl Xvfb {
    pub(crate) fn start() -> Result<Self, String> {
        Self::with_screen([1600, 1200])
    }

    pub(crate) fn with_screen([width, height]: [u32; 2]) -> Result<Self, String> {
        // With -displayfd it picks a free display, and prints the number once it is ready.
        // Without -noreset it would restart, and refuse clients, each time a test's window closed.
        let mut server = Running::start(
            Command::new("Xvfb")
                .args("-displayfd 1 -noreset -nolisten tcp -screen 0".split(' '))
                .arg(format!("{width}x{height}x24"))
                .stdin(Stdio::null())
                .stdout(Stdio::piped()),
        )?;

        let (sender, receiver) = mpsc::channel();
        let stdout = server.0.stdout.take();
        thread::spawn(move || {
            sender
                .send(BufReader::new(stdout?).lines().next()?.ok()?)
                .ok()
        });

        let line = receiver
            .recv_timeout(TIME_TO_START)
            .map_err(|error| match error {
                mpsc::RecvTimeoutError::Timeout => {
                    format!("Xvfb was not ready in {TIME_TO_START:?}")
                }
                mpsc::RecvTimeoutError::Disconnected => "Xvfb stopped before it was ready".into(),
            })?;
        let number = line
            .trim()
            .parse()
            .map_err(|_| format!("Xvfb named no display: {line:?}"))?;
        Ok(Self {
            _server: server,
            number,
        })
    }

    /// The value for `DISPLAY`.
    pub(crate) fn display(&self) -> String {
        format!(":{}", self.number)
    }
}
