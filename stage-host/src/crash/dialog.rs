//! The message on macOS, X11 and Wayland.
//!
//! A desktop's launcher captures stderr just as a script does, so the two cannot be told apart. Another
//! process therefore shows the message, and the game ends without waiting for it. That process also
//! owes nothing to the game's own window or graphics, which may be what has failed.

use std::io::{IsTerminal, stderr};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::{env, fs};

pub(super) fn stderr_has_reader() -> bool {
    // A desktop that was started from a text console hands that console on, and covers it.
    let device = fs::read_link("/proc/self/fd/2").unwrap_or_default();
    stderr().is_terminal() && !device.to_string_lossy().starts_with("/dev/tty")
}

pub(super) fn show(title: &str, text: &str) {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let mut commands = Vec::new();
    if cfg!(target_os = "macos") {
        commands.push(osascript(title, text));
    } else if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        commands.extend([zenity(title, text), kdialog(title, text)]);
        commands.extend(is_set("DISPLAY").then(|| xmessage(title, text)));
        commands.push(notify_send(title, text));
    }
    for mut command in commands {
        // A script waits for every process that holds its pipes.
        command.stdin(Stdio::null());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        // macOS ends an application's process group with it. zenity refuses UTF-8 in the C locale.
        command.process_group(0).env("LC_ALL", "C.UTF-8");
        if command.spawn().is_ok() {
            return;
        }
    }
}

fn command(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args);
    command
}

/// The texts are the script's arguments, and never part of its source.
fn osascript(title: &str, text: &str) -> Command {
    let script = "on run argv\nactivate\n\
                  display alert (item 1 of argv) message (item 2 of argv) as critical\nend run";
    command("/usr/bin/osascript", &["-e", script, title, text])
}

fn zenity(title: &str, text: &str) -> Command {
    let (title, text) = (format!("--title={title}"), format!("--text={text}"));
    let args = ["--error", "--no-markup", "--width=560", &title, &text];
    command("zenity", &args)
}

/// Qt guesses whether a text is HTML, so this one always is.
fn kdialog(title: &str, text: &str) -> Command {
    let html = escaped(text).replace('\\', "&#92;").replace('\n', "<br>");
    let html = format!("<qt>{html}</qt>");
    command("kdialog", &["--title", title, "--error", &html])
}

fn xmessage(title: &str, text: &str) -> Command {
    let mut command = command("xmessage", &["-title", title, "-center"]);
    command.args(["-buttons", "OK:0", "-default", "OK", "-geometry", "640x280"]);
    command.args([
        "-xrm",
        "*international: true",
        "-xrm",
        "*message.wrap: word",
    ]);
    command.arg(text);
    command
}

/// A notification's body is markup, in which `notify-send` first expands backslashes.
fn notify_send(title: &str, text: &str) -> Command {
    let body = escaped(text).replace('\\', "\\\\");
    command("notify-send", &["--urgency=critical", title, &body])
}

fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_stays_text_for_each_program() {
        let text = "\"<b>\" & C:\\new\n$(x)";
        let last_argument = |command: Command| command.get_args().last().unwrap().to_owned();
        for (command, wanted) in [
            (osascript("T", text), text),
            (xmessage("T", text), text),
            (zenity("T", text), "--text=\"<b>\" & C:\\new\n$(x)"),
            (
                kdialog("T", text),
                "<qt>\"&lt;b&gt;\" &amp; C:&#92;new<br>$(x)</qt>",
            ),
            (
                notify_send("T", text),
                "\"&lt;b&gt;\" &amp; C:\\\\new\n$(x)",
            ),
        ] {
            assert_eq!(last_argument(command), wanted);
        }
        assert!(zenity("T", text).get_args().any(|arg| arg == "--no-markup"));
    }
}
