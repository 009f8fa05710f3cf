//! What a [`CrashReporter`] does on a desktop.

#[cfg_attr(windows, path = "dialog_windows.rs")]
mod dialog;
mod log;
mod panics;

use std::env;

pub(crate) use log::note_warning;
pub(crate) use panics::watch;

use crate::CrashReporter;
use crate::settings::one_line;

/// A longer cause would push the dialog's button off the screen. The log has it whole.
const MOST_LINES: usize = 12;
const MOST_CHARS: usize = 800;

/// `details` go only into the log.
pub(crate) fn report(reporter: &CrashReporter, cause: &str, details: &str) {
    let outcome = match &reporter.folder {
        Some(folder) => {
            let path = folder.join(CrashReporter::LOG_FILE);
            let shown = one_line(&path.display().to_string());
            match log::write(&path, &log::text(&reporter.game, cause, details)) {
                Ok(()) => format!("The details are in this log:\n{shown}"),
                Err(failure) => format!("The log could not be written to {shown}: {failure}"),
            }
        }
        None => "No log was written, as the game has no folder for one.".into(),
    };
    show(&reporter.game, cause, Some(&outcome));
}

pub(crate) fn show(game: &str, cause: &str, about_log: Option<&str>) {
    let is_wanted = match env::var("STAGE_ERROR_DIALOG").as_deref() {
        Ok("0") => false,
        Ok("1") => true,
        // Cargo sets this for `run` and `test`, and a game that a test starts inherits it.
        _ => env::var_os("CARGO").is_none() && !dialog::stderr_has_reader(),
    };
    if !is_wanted {
        return;
    }
    let game = one_line(&shortened(game, 1, 100));
    // It starts with a quotation mark, so that no program can take it for an option.
    let mut text = format!("\"{game}\" has stopped because of an error.\n\n");
    text += &shortened(cause, MOST_LINES, MOST_CHARS);
    text.extend(about_log.into_iter().flat_map(|about| ["\n\n", about]));
    dialog::show(&format!("Error in {game}"), &text);
}

/// The start of a text, with no control character but line ends.
fn shortened(text: &str, lines: usize, chars: usize) -> String {
    let mut all = text.trim_end().lines();
    let first: Vec<_> = all.by_ref().take(lines).map(one_line).collect();
    let first = first.join("\n");
    let mut short: String = first.chars().take(chars).collect();
    if short.len() < first.len() || all.next().is_some() {
        short += "...";
    }
    short
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn a_text_is_cut_by_lines_and_by_characters_and_loses_its_controls() {
        assert_eq!(shortened("a\0b\r\nc\n", 2, 5), "a b\nc");
        assert_eq!(shortened("a\nb\nc", 2, 100), "a\nb...");
        assert_eq!(shortened("船船船", 2, 2), "船船...");
    }
}
