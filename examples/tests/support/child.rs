use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::Duration;

/// Tries, a twentieth of a second apart, before a wait is taken for a hang.
const PATIENCE: usize = 600;

pub(crate) fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let pause = || sleep(Duration::from_millis(50));
    (0..PATIENCE)
        .find_map(|_| {
            attempt().or_else(|| {
                pause();
                None
            })
        })
        .unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

/// A process that does not outlive its test.
pub(crate) struct Running(Child);

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Sends these signals, named as `kill` names them, with no pause between.
    pub(crate) fn signal(&self, names: &str) {
        let script = "for name in $0; do kill -s $name $1; done";
        let words = ["-c", script, names, &self.0.id().to_string()];
        assert!(Command::new("sh").args(words).status().unwrap().success());
    }

    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().unwrap()
    }

    pub(crate) fn end(&mut self) -> ExitStatus {
        eventually("it to end", || self.status())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
