//! `cargo stage dev` with the real cargo, on a project that builds in a moment.
#![cfg(test)]

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, fs, io, process, thread};

/// Only a tool that is broken makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// It does to the recording what a stage game does: it reads what is there, and adds its own part.
/// It ends when a file `quit` or `crash` appears.
const GAME: &str = r#"
use std::{env, fs, thread, time::Duration};

fn main() {
    let path = env::var("STAGE_DEV_RECORDING").unwrap();
    let run = fs::read_to_string(&path).unwrap_or_default() + rules::NAME + include_str!["mark.txt"];
    fs::write(path, &run).unwrap();
    let lock = fs::File::create("running").unwrap();
    lock.try_lock().expect("an earlier game still runs");
    let flags: Vec<_> = env::args().skip(1).collect();
    println!("playing {run} {flags:?} {}", cfg!(feature = "loud"));
    for _ in 0..30_000 {
        assert!(fs::remove_file("crash").is_err());
        if fs::remove_file("quit").is_ok() {
            break;
        }
        thread::sleep(Duration::from_millis(10));
    }
}
"#;

const MANIFEST: &str = r#"
package = { name = "game", edition = "2024" }
features = { loud = [] }
dependencies = { rules = { path = "../rules" } }
profile = { dev = { debug = false, incremental = false } }
workspace = {}
"#;

struct Project(PathBuf);

impl Project {
    fn new(name: &str) -> Self {
        let project = Self(env::temp_dir().join(format!("stage dev {name} {}", process::id())));
        project.save("game/Cargo.toml", MANIFEST);
        project.save("game/src/main.rs", GAME);
        project.save("game/src/mark.txt", ".");
        let manifest = r#"package = { name = "rules", edition = "2024" }"#;
        project.save("rules/Cargo.toml", manifest);
        project.name_rules("a");
        project
    }

    /// As editors do, by way of another file.
    fn save(&self, name: &str, text: &str) {
        let (path, draft) = (self.0.join(name), self.0.join("draft"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, path).unwrap();
    }

    fn name_rules(&self, name: &str) {
        let source = format!("pub const NAME: &str = {name:?};");
        self.save("rules/src/lib.rs", &source);
    }

    fn dev(&self, words: &[&str]) -> Tool {
        Tool::start(&self.0.join("game"), &[&["stage", "dev"], words].concat())
    }

    fn has_game_running(&self) -> bool {
        let file = fs::File::open(self.0.join("game/running")).unwrap();
        file.try_lock().is_err()
    }

    /// What the tool has left beside the program.
    fn leftovers(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.join("game/target/debug")).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        (names.filter(|name| name.contains("-dev-") || name.ends_with(".replay"))).collect()
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

struct Tool {
    process: Child,
    lines: Receiver<String>,
}

impl Tool {
    fn start(folder: &Path, words: &[&str]) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-stage"));
        command.args(words).current_dir(folder);
        command.env("CARGO_TARGET_DIR", folder.join("target"));
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = channel();
        let mut output = BufReader::new(reader).lines().map_while(Result::ok);
        thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self {
            process: command.stdin(Stdio::piped()).spawn().unwrap(),
            lines,
        }
    }

    /// Reads up to a line with this text. No other game may start on the way.
    #[track_caller]
    fn expect(&self, text: &str) {
        let mut said = String::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.contains(text) {
                return;
            }
            said += &format!("{line}\n");
            if line.starts_with("playing") {
                break;
            }
        }
        panic!("expected {text:?}, and got:\n{said}");
    }

    fn enter(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn exit_code(&mut self) -> Option<i32> {
        self.process.wait().unwrap().code()
    }
}

impl Drop for Tool {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[test]
fn a_run_is_carried_over_edits_failed_builds_and_crashes() {
    let project = Project::new("edits");
    let mut tool = project.dev(&["--features", "loud", "--", "--seed", "7 8"]);
    tool.expect(r#"playing a. ["--seed", "7 8"] true"#);

    project.name_rules("b");
    tool.expect("playing a.b. ");

    project.save("game/src/main.rs", &format!("mod later;{GAME}"));
    tool.expect("the build failed, so the game goes on");
    assert!(project.has_game_running());
    project.save("game/src/later.rs", "");
    tool.expect("playing a.b.b. ");

    project.save("game/src/unused.rs", "");
    tool.expect("the program has not changed");

    project.save("game/crash", "");
    tool.expect("the game stopped");
    project.save("game/src/mark.txt", "!");
    tool.expect("playing a.b.b.b! ");

    tool.enter("r");
    tool.expect("playing b! ");

    project.save("game/quit", "");
    tool.expect("the run is kept in");
    assert_eq!(tool.exit_code(), Some(0));
    assert_eq!(project.leftovers(), ["game.replay"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_game_and_a_build_that_is_under_way() {
    use rustix::process::{Pid, Signal, kill_process};

    let project = Project::new("interrupt");
    project.save("rules/src/lib.rs", "broken from the start");
    let mut tool = project.dev(&[]);
    tool.expect("the build failed; waiting for an edit");
    project.name_rules("a");
    tool.expect("playing a. [] false");

    let endless = r#"fn main() {
        let lock = std::fs::File::create("lock").unwrap();
        lock.lock().unwrap();
        std::fs::rename("lock", "building").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(600));
    }"#;
    project.save("game/build.rs", endless);
    let tries = (0..PATIENCE.as_millis() / 10).map(|_| {
        thread::sleep(Duration::from_millis(10));
        fs::File::open(project.0.join("game/building"))
    });
    let building = tries.flatten().next().unwrap();

    kill_process(Pid::from_child(&tool.process), Signal::INT).unwrap();
    assert_eq!(tool.exit_code(), Some(130));
    assert!(!project.has_game_running());
    assert_eq!(project.leftovers(), ["game.replay"]);
    let (freed, wait) = channel();
    thread::spawn(move || freed.send(building.lock().is_ok()));
    assert_eq!(wait.recv_timeout(PATIENCE), Ok(true));
}

#[test]
fn a_mistake_on_the_command_line_ends_it_at_once() {
    let project = Project::new("mistakes");
    for (words, text, code) in [
        ("stage dev --bin typo", "could not begin to build", 1),
        ("dev --manifest-path typo", "could not read the game's", 1),
        ("stage typo", "there is no command \"typo\"", 2),
        ("stage dev --help", "Usage: cargo stage dev", 0),
        ("stage", "Usage: cargo stage COMMAND", 0),
    ] {
        let words: Vec<_> = words.split(' ').collect();
        let mut tool = Tool::start(&project.0.join("game"), &words);
        tool.expect(text);
        assert_eq!(tool.exit_code(), Some(code), "{words:?}");
    }
}
