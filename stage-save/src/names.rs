//! Names that mean the same file on every system.

use crate::{SaveError, SaveErrorKind};

const LONGEST: usize = 64;

/// The file that holds a slot.
pub(crate) fn slot_file(slot: &str) -> Result<String, SaveError> {
    let Some(fault) = fault_in(slot) else {
        return Ok(format!("{slot}.ron"));
    };
    let shown: String = slot.chars().take(LONGEST + 1).collect();
    Err(SaveError::new(
        SaveErrorKind::BadName,
        format_args!("cannot use {shown:?} as the name of a save: {fault}"),
    ))
}

/// The slot that a file holds, if any.
pub(crate) fn slot_of(file: &str) -> Option<&str> {
    file.strip_suffix(".ron")
        .filter(|slot| fault_in(slot).is_none())
}

/// Capitals are out because Windows and macOS would give `Save` and `save` one file.
fn fault_in(slot: &str) -> Option<String> {
    let allowed = |c: &char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    if let Some(c) = slot.chars().find(|c| !allowed(c)) {
        Some(format!("it has {c:?}; use only a to z, 0 to 9, - and _"))
    } else if slot.is_empty() {
        Some("it is empty".into())
    } else if slot.len() > LONGEST {
        Some(format!("it is longer than {LONGEST} characters"))
    } else {
        is_device(slot).then(|| "Windows reserves it for a device".into())
    }
}

fn is_device(name: &str) -> bool {
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_digit = |port| "0123456789¹²³".matches(|_| true).any(|digit| digit == port);
    matches!(name, "con" | "prn" | "aux" | "nul") || port.is_some_and(is_digit)
}

/// A name to keep `file` aside under, numbered past all that were kept before.
pub(crate) fn kept_file(file: &str, existing: &[String]) -> String {
    let prefix = format!("{file}.kept-");
    let numbers = existing
        .iter()
        .filter_map(|name| name.strip_prefix(&prefix)?.parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or(0));
    loop {
        number += 1;
        let name = format!("{prefix}{number}");
        if !existing.contains(&name) {
            return name;
        }
    }
}

/// The folder for a game's title: its words in lower case, joined by hyphens.
pub(crate) fn game_folder(title: &str) -> Option<String> {
    let separates = |c: char| {
        c.is_whitespace() || c.is_control() || (c.is_ascii() && !c.is_ascii_alphanumeric())
    };
    let words: Vec<&str> = title.split(separates).filter(|w| !w.is_empty()).collect();
    let mut name = words.join("-").to_ascii_lowercase();
    name.truncate(name.floor_char_boundary(2 * LONGEST));
    if is_device(&name) {
        name.push_str("-game");
    }
    (!name.is_empty()).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_one_plain_folder() {
        for (title, folder) in [
            ("Salvage", Some("salvage")),
            ("  Rock & Roll: Part 2. ", Some("rock-roll-part-2")),
            ("../../etc", Some("etc")),
            ("C:\\Games", Some("c-games")),
            ("CON", Some("con-game")),
            ("com²", Some("com²-game")),
            ("宇宙 船", Some("宇宙-船")),
            ("..", None),
            ("", None),
        ] {
            assert_eq!(game_folder(title).as_deref(), folder);
        }
        assert_eq!(game_folder(&"船".repeat(500)), Some("船".repeat(42)));
    }

    #[test]
    fn kept_names_count_on_past_gaps_and_huge_numbers() {
        let kept = |numbers: &[u64]| {
            let names: Vec<_> = numbers.iter().map(|n| format!("a.ron.kept-{n}")).collect();
            kept_file("a.ron", &names)
        };
        assert_eq!(kept(&[]), "a.ron.kept-1");
        assert_eq!(kept(&[10, 9]), "a.ron.kept-11");
        assert_eq!(kept(&[4294967295, 4294967296]), "a.ron.kept-4294967297");
    }
}
