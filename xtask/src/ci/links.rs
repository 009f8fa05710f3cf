//! Checks that what the docs point at exists.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::markdown::{Item, items};
use crate::process::root;

/// A word of code is a path in this repository if it starts with one of these or a crate's folder.
const FOLDERS: &[&str] = &[
    ".cargo", ".ci", "benches", "docs", "examples", "stage", "xtask",
];

/// A path with one of these in it is a pattern.
const PLACEHOLDERS: &[&str] = &["*", "<", "{", "$", "...", "NAME", "FILE", "EXAMPLE"];

pub(super) fn check() -> Result<(), String> {
    let mut pages = vec![PathBuf::from("README.md")];
    find_pages(Path::new("docs"), &mut pages)
        .map_err(|error| format!("cannot list docs: {error}"))?;
    pages.sort();

    let read = |path: &Path| {
        let path = root().join(path);
        let is_page = is_page(&path);
        if is_page {
            fs::read_to_string(path).ok()
        } else {
            path.exists().then(String::new)
        }
    };
    let faults: Vec<_> = pages.iter().flat_map(|page| faults(page, &read)).collect();
    super::expect_none(&faults)
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

fn find_pages(folder: &Path, pages: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(root().join(folder))? {
        let entry = entry?;
        let path = folder.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            find_pages(&path, pages)?;
        } else if is_page(&path) {
            pages.push(path);
        }
    }
    Ok(())
}

/// `read` takes a path from the root. It gives a page's text, and any text for another file.
fn faults(page: &Path, read: &dyn Fn(&Path) -> Option<String>) -> Vec<String> {
    let Some(text) = read(page) else {
        return vec![format!("cannot read {}", page.display())];
    };
    let broken = items(&text).into_iter().filter_map(|(line, item)| {
        let target = match item {
            Item::Link(link) if !link_holds(page, link, read) => link,
            Item::Code(word) => {
                repository_path(word).filter(|path| read(path.as_ref()).is_none())?
            }
            _ => return None,
        };
        Some(format!(
            "{}:{line}: {target} does not exist",
            page.display()
        ))
    });
    broken.collect()
}

fn link_holds(page: &Path, link: &str, read: &dyn Fn(&Path) -> Option<String>) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    if file.contains(':') {
        return true; // A URL: the check stays off the network.
    }
    let mut path = page.to_owned();
    if !file.is_empty() {
        path.pop();
    }
    if file.starts_with('/') {
        path.clear();
    }
    for part in file.split('/') {
        match part {
            "" | "." => {}
            // What lies above the root is on no reader's machine.
            ".." if !path.pop() => return false,
            ".." => {}
            name => path.push(name.replace("%20", " ")),
        }
    }
    read(&path).is_some_and(|text| {
        let wanted = Item::Anchor(anchor.into());
        anchor.is_empty() || !is_page(&path) || items(&text).iter().any(|(_, item)| *item == wanted)
    })
}

fn repository_path(word: &str) -> Option<&str> {
    let path = word.trim_start_matches("./").split([':', '#']).next()?;
    let (folder, _) = path.split_once('/')?;
    let ours = FOLDERS.contains(&folder) || folder.starts_with("stage-");
    (ours && !PLACEHOLDERS.iter().any(|mark| path.contains(mark))).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(text: &str) -> Vec<String> {
        let files = [
            ("docs/page.md", text),
            ("README.md", "# Two commands"),
            ("docs/a b.png", ""),
            ("stage-core/src/lib.rs", ""),
        ];
        let read = |path: &Path| {
            files
                .iter()
                .find(|file| Path::new(file.0).starts_with(path))
                .map(|file| file.1.into())
        };
        faults(Path::new("docs/page.md"), &read)
    }

    #[test]
    fn what_exists_or_is_not_ours_passes() {
        let page = "# Top
            [a](../README.md#two-commands) [b](#top) ![c](./a%20b.png) [d](/stage-core/src/lib.rs#L1)
            [e](https://example.org/gone) `stage-core/src/` `stage-core/src/lib.rs:12`
            `1/60` `target/ship.png` `src/main.rs` `examples/src/bin/NAME.rs` `docs/*.md`";
        assert_eq!(faults_of(page), [""; 0]);
    }

    #[test]
    fn what_is_gone_is_named_with_its_line() {
        for (text, target) in [
            ("[a](README.md)", "README.md"),
            ("[a](../../README.md)", "../../README.md"),
            (
                "[a](../README.md#three-commands)",
                "../README.md#three-commands",
            ),
            ("[a](#gone)", "#gone"),
            ("`stage-core/src/gone.rs`", "stage-core/src/gone.rs"),
            ("`cargo xtask run ship ./examples/gone`", "examples/gone"),
        ] {
            let expected = format!("docs/page.md:2: {target} does not exist");
            assert_eq!(faults_of(&format!("\n{text}")), [expected]);
        }
    }
}
