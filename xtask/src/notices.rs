//! `cargo xtask notices`: the licences of the libraries that a game links, from the lock file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use crate::files;
use crate::process::{self, cargo, root};
use crate::toolchain::{MACOS, WEB, WINDOWS};
use crate::workspace::{Workspace, list, metadata, text};

/// Each file, with the platforms that it covers. The second goes out with each packed page.
const FILES: [(&str, &[&str]); 2] = [
    (
        "THIRD-PARTY-NOTICES.txt",
        &["x86_64-unknown-linux-gnu", WINDOWS, MACOS, WEB],
    ),
    ("stage-web/page/THIRD-PARTY-NOTICES.txt", &[WEB]),
];

/// What a library embeds under another licence: its name, what that is, and the licence's file.
const EMBEDDED: [(&str, &str, &str); 1] = [(
    "dejavu",
    "the DejaVu fonts",
    "assets/dejavu-fonts-ttf-2.37/LICENSE",
)];

const PREFACE: &str = "\
THIRD-PARTY NOTICES

A game made with stage may contain the libraries below, according to its features and its platform.
Each is used unchanged, and its source is at the address beside it. Where a library offers a choice
of licences, the text of one is given. `cargo xtask notices` writes this file.

";

pub(crate) fn write() -> Result<(), String> {
    FILES
        .iter()
        .try_for_each(|(file, platforms)| files::write(&root().join(file), &generate(platforms)?))
}

pub(crate) fn check() -> Result<(), String> {
    for (file, platforms) in FILES {
        if files::read(&root().join(file))? != generate(platforms)? {
            return Err(format!("{file} is out of date; run `cargo xtask notices`"));
        }
    }
    Ok(())
}

fn generate(platforms: &[&str]) -> Result<String, String> {
    let linked = linked(platforms)?;
    let filters = Vec::from_iter(
        platforms
            .iter()
            .map(|platform| format!("--filter-platform {platform}")),
    );
    let metadata = metadata(&format!("--locked --all-features {}", filters.join(" ")))?;
    let label =
        |package: &Value| format!("{} v{}", text(&package["name"]), text(&package["version"]));
    let libraries: BTreeMap<_, _> = list(&metadata["packages"])
        .iter()
        .filter(|package| !package["source"].is_null())
        .map(|package| (label(package), package))
        .filter(|(label, _)| linked.contains(label))
        .collect();

    let mut notices = String::from(PREFACE);
    // Each text once, in the order first met, with those that it covers.
    let mut sections: Vec<(String, Vec<String>)> = Vec::new();
    for (label, package) in libraries {
        let (licence, address) = (text(&package["license"]), text(&package["repository"]));
        notices += format!("{label:<36} {licence:<36} {address}").trim_end();
        notices += "\n";
        for (covered, terms) in terms_of(package, &label)? {
            let same = |other: &str| other.split_whitespace().eq(terms.split_whitespace());
            match sections.iter_mut().find(|section| same(&section.0)) {
                Some((_, all)) if all.contains(&covered) => {}
                Some((_, all)) => all.push(covered),
                None => sections.push((terms, vec![covered])),
            }
        }
    }
    let layouts = files::read(&root().join("stage-host/layouts/LICENSE"))?;
    sections.push((layouts, vec!["SDL_GameControllerDB, in stage-host".into()]));
    let rule = "=".repeat(80);
    for (terms, covered) in sections {
        let lines: Vec<_> = terms.trim_end().lines().map(str::trim_end).collect();
        let (covered, terms) = (covered.join("\n"), lines.join("\n"));
        notices += &format!("\n{rule}\n{covered}\n{rule}\n\n{terms}\n");
    }
    Ok(notices)
}

/// As `name vVERSION`. What only runs in the compiler is not in a game.
fn linked(platforms: &[&str]) -> Result<BTreeSet<String>, String> {
    let mut tree = cargo("tree --locked --all-features -e normal,no-proc-macro --prefix none");
    for platform in platforms {
        tree.args(["--target", platform]);
    }
    for package in Workspace::load()?.published() {
        tree.args(["-p", &package.name]);
    }
    let lines = process::output(&mut tree)?;
    let label = |line: &str| line.trim_end_matches(" (*)").to_owned();
    Ok(lines.lines().map(label).collect())
}

/// The texts that must go with a library, each after what it covers.
fn terms_of(package: &Value, label: &str) -> Result<Vec<(String, String)>, String> {
    let folder = Path::new(&text(&package["manifest_path"])).with_file_name("");
    let licence = text(&package["license"]);
    let mut terms = Vec::new();
    for file in choose(&licence, files::names_in(&folder)?) {
        terms.push((label.to_owned(), files::read(&folder.join(file))?));
    }
    if terms.is_empty() {
        terms.push((label.to_owned(), standard_terms(package, &licence)?));
    }
    for (_, what, file) in EMBEDDED.iter().filter(|row| package["name"] == row.0) {
        terms.push((
            format!("{what}, in {label}"),
            files::read(&folder.join(file))?,
        ));
    }
    Ok(terms)
}

/// The licence files among `names`, less those of licences that need not be taken.
fn choose(licence: &str, mut names: Vec<String>) -> Vec<String> {
    let says =
        |name: &str, words: &[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
    names.retain(|name| {
        says(
            name,
            &["license", "licence", "copyright", "copying", "notice"],
        )
    });
    let has = |word| names.iter().any(|name| says(name, &[word]));
    let is_choice = licence.contains(" OR ") || licence.contains('/');
    let spare: &[&str] = match (is_choice, has("-mit"), has("-apache")) {
        (true, true, _) => &["apache", "zlib", "bsd", "unlicense", "gpl"],
        (true, false, true) => &["gpl"],
        _ => &[],
    };
    names.retain(|name| !says(name, spare));
    names
}

/// For a library that names its licence, and has no file of it in its package.
fn standard_terms(package: &Value, licence: &str) -> Result<String, String> {
    let name = text(&package["name"]);
    let offers =
        |wanted| licence.split([' ', '/']).any(|word| word == wanted) && !licence.contains(" AND ");
    if offers("Apache-2.0") {
        files::read(&root().join("LICENSE-APACHE"))
    } else if offers("MIT") {
        let ours = files::read(&root().join("LICENSE-MIT"))?;
        let terms = &ours[ours.find("Permission").unwrap_or_default()..];
        Ok(format!(
            "Copyright (c) the authors of the libraries named above\n\n{terms}"
        ))
    } else if offers("BSL-1.0") {
        Ok(
            "Under the Boost Software License 1.0, which asks for no notice in a compiled program."
                .into(),
        )
    } else {
        Err(format!(
            "{name} has no file for its licence, {licence:?}; see {}",
            file!()
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_a_choice_one_licence_is_kept_and_of_a_conjunction_all() {
        for (licence, names, kept) in [
            (
                "MIT OR Apache-2.0",
                "COPYRIGHT LICENSE-APACHE LICENSE-MIT src",
                "COPYRIGHT LICENSE-MIT",
            ),
            (
                "Apache-2.0 OR GPL-2.0-only",
                "LICENSE-APACHE LICENSE-GPLv2",
                "LICENSE-APACHE",
            ),
            (
                "MIT AND Apache-2.0",
                "LICENSE-APACHE LICENSE-MIT",
                "LICENSE-APACHE LICENSE-MIT",
            ),
            (
                "(MIT OR Apache-2.0) AND Unicode-3.0",
                "LICENSE-APACHE LICENSE-MIT LICENSE-UNICODE",
                "LICENSE-MIT LICENSE-UNICODE",
            ),
            ("MPL-2.0", "Cargo.toml LICENSE", "LICENSE"),
        ] {
            let names = names.split(' ').map(String::from).collect();
            assert_eq!(choose(licence, names).join(" "), kept);
        }
    }

    #[test]
    fn a_licence_with_no_text_at_hand_is_an_error() {
        let package = serde_json::json!({ "name": "odd" });
        let error = standard_terms(&package, "MPL-2.0").unwrap_err();
        assert!(error.starts_with("odd has no file for its licence"));
        assert!(
            standard_terms(&package, "MIT")
                .unwrap()
                .contains("WITHOUT WARRANTY")
        );
    }
}
