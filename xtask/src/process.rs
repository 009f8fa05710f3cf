//! Running other programs.

use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, iter, thread};

const TIME_TO_STOP: Duration = Duration::from_secs(3);

/// The root of the repository.
pub(crate) fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// The cargo that started us, at the root, with `args` split at spaces.
pub(crate) fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args(args.split_whitespace());
    command
}

/// Shows a command and runs it, on our own input and output.
pub(crate) fn run(command: &mut Command) -> Result<(), String> {
    eprintln!("$ {}", show(command));
    judge(status(command)?, command)
}

/// Runs two commands at once. What the second says is shown after the first has ended.
pub(crate) fn run_beside(first: &mut Command, second: &mut Command) -> [Result<(), String>; 2] {
    let (first, said) = thread::scope(|scope| {
        let beside = scope.spawn(|| second.stdin(Stdio::null()).output());
        (run(first), beside.join())
    });
    eprintln!("$ {}", show(second));
    let Ok(Ok(said)) = said else {
        return [first, Err(format!("cannot start `{}`", show(second)))];
    };
    eprint!("{}", String::from_utf8_lossy(&said.stderr));
    print!("{}", String::from_utf8_lossy(&said.stdout));
    [first, judge(said.status, second)]
}

fn judge(status: ExitStatus, command: &Command) -> Result<(), String> {
    if status.success() {
        Ok(())
    } else {
        Err(format!("`{}` failed ({status})", show(command)))
    }
}

pub(crate) fn status(command: &mut Command) -> Result<ExitStatus, String> {
    command
        .status()
        .map_err(|error| format!("cannot start `{}`: {error}", show(command)))
}

/// For a last command. Where we can we become it, so that signals reach it and the shell waits for it.
pub(crate) fn hand_over(command: &mut Command) -> Result<ExitStatus, String> {
    #[cfg(unix)]
    {
        let error = std::os::unix::process::CommandExt::exec(command);
        Err(format!("cannot start `{}`: {error}", show(command)))
    }
    #[cfg(not(unix))]
    status(command)
}

/// What a command prints, or if it fails, what it said.
pub(crate) fn output(command: &mut Command) -> Result<String, String> {
    match command.stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
        Err(error) => Err(error.to_string()),
    }
    .map_err(|cause| format!("`{}` failed: {cause}", show(command)))
}

/// A program that runs beside us until this is dropped.
#[derive(Debug)]
pub(crate) struct Running(pub(crate) Child);

impl Running {
    pub(crate) fn start(command: &mut Command) -> Result<Self, String> {
        let child = command.spawn();
        child
            .map(Self)
            .map_err(|error| format!("cannot start `{}`: {error}", show(command)))
    }

    fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Once it has been waited for, its id may be another's.
        if !self.is_running() {
            return;
        }
        // Ask first, so that it removes its socket. The standard library can only send SIGKILL.
        let pid = self.0.id().to_string();
        let _ = output(Command::new("sh").args(["-c", "kill \"$0\"", &pid]));
        let asked = Instant::now();
        while self.is_running() && asked.elapsed() < TIME_TO_STOP {
            thread::sleep(Duration::from_millis(10));
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn show(command: &Command) -> String {
    let program = Path::new(command.get_program())
        .file_stem()
        .unwrap_or_default();
    let words = iter::once(program).chain(command.get_args());
    words
        .map(|word| word.to_string_lossy())
        .collect::<Vec<_>>()
        .join(" ")
}
