//! A private X server.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{sync::mpsc, thread};

use crate::process;

const TIME_TO_START: Duration = Duration::from_secs(30);
const TIME_TO_STOP: Duration = Duration::from_secs(3);

/// Runs until it is dropped.
#[derive(Debug)]
pub(super) struct Xvfb {
    child: Child,
    number: u32,
}

impl Xvfb {
    pub(super) fn start() -> Result<Self, String> {
        // With -displayfd it picks a free display, and prints the number once it is ready.
        // Without -noreset it would restart, and refuse clients, each time a test's window closed.
        let mut child = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1600x1200x24 -noreset -nolisten tcp".split(' '))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start Xvfb: {error}"))?;

        let (sender, receiver) = mpsc::channel();
        let stdout = child.stdout.take();
        thread::spawn(move || {
            sender
                .send(BufReader::new(stdout?).lines().next()?.ok()?)
                .ok()
        });

        let mut server = Self { child, number: 0 };
        let line = receiver
            .recv_timeout(TIME_TO_START)
            .map_err(|error| match error {
                mpsc::RecvTimeoutError::Timeout => {
                    format!("Xvfb was not ready in {TIME_TO_START:?}")
                }
                mpsc::RecvTimeoutError::Disconnected => "Xvfb stopped before it was ready".into(),
            })?;
        server.number = line
            .trim()
            .parse()
            .map_err(|_| format!("Xvfb named no display: {line:?}"))?;
        Ok(server)
    }

    /// The value for `DISPLAY`.
    pub(super) fn display(&self) -> String {
        format!(":{}", self.number)
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Ask first, so that it removes its socket. The standard library can only send SIGKILL.
        let pid = self.child.id().to_string();
        let _ = process::output(Command::new("sh").args(["-c", "kill \"$0\"", &pid]));
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < TIME_TO_STOP {
            thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
