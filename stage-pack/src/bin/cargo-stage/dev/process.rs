//! A child process that ends, with those that it started, when its value does.

use std::io;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

/// How long a process that is asked to end has to do so.
const GRACE: Duration = Duration::from_secs(5);

pub(super) struct Process(Child);

impl Process {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        // In a group, cargo's compilers can be ended with it. On Windows cargo sees to that itself.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::null()).spawn().map(Self)
    }

    pub(super) fn take_stdout(&mut self) -> Option<ChildStdout> {
        self.0.stdout.take()
    }

    /// How it ended, if it has.
    pub(super) fn exit(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }

    /// Lets it shut down in order. Windows cannot ask for that, but gives it the same Ctrl-C as us.
    pub(super) fn end_in_order(mut self) {
        #[cfg(unix)]
        self.signal(Signal::TERM);
        let asked = Instant::now();
        while self.exit().is_none() && asked.elapsed() < GRACE {
            sleep(super::POLL);
        }
    }

    /// Once it has been waited for, its number may be another's.
    #[cfg(unix)]
    fn signal(&mut self, signal: Signal) {
        if self.exit().is_none() {
            kill_process_group(Pid::from_child(&self.0), signal).ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        self.signal(Signal::KILL);
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
