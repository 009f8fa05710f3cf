//! Runs the released examples, their tests and the released guides' code on today's crates.

use std::path::Path;

use super::{check_out, surface};
use crate::ci::outside::quoted;
use crate::ci::{expect_all, steps};
use crate::files::{self, read};
use crate::process::cargo;
use crate::workspace::Workspace;

/// Its blocks are parts of files and no doctests. The examples have a test that follows it.
const TUTORIAL: &str = "tutorial.md";

pub(super) fn check(release: &Workspace, today: &Workspace, work: &Path) -> Result<(), String> {
    let folder = work.join("programs");
    check_out(&folder)?;
    let rewrite = |path: &str, change: &dyn Fn(String) -> String| {
        files::update(&folder.join(path), &change(read(&release.root.join(path))?))
    };
    let (guides, reexports) = (guides(release)?, surface::reexports(release, work)?);
    let profiles = read(&today.root.join("Cargo.toml"))?;
    rewrite("Cargo.toml", &|text| {
        with_profiles_of(&on_todays_crates(&text, &today.root), &profiles)
    })?;
    rewrite("examples/Cargo.toml", &|text| {
        with_every_crate(&text, release)
    })?;
    rewrite("examples/src/lib.rs", &|text| {
        format!(
            "{text}\n{guides}\n/// ```\n{}/// ```\n#[cfg(doctest)]\nstruct Reexports;\n",
            commented(&reexports)
        )
    })?;
    // This test lists files that must be refused. Two kinds of them load now, so it gets others.
    rewrite("examples/tests/all/view.rs", &|text| {
        (text.replace("isometric", "triangular")).replace("\"JSON\",", "\"needs a `width`\",")
    })?;
    files::write(
        &folder.join("Cargo.lock"),
        &read(&today.root.join("Cargo.lock"))?,
    )?;

    let test = || {
        let mut command = cargo("test");
        command
            .current_dir(&folder)
            .env("CARGO_TARGET_DIR", &today.target_dir);
        command
    };
    // The other programs have no tests of their own, and the tests in `all` run them.
    let targets = [
        "--test=all",
        "--test=soak",
        "--bin=tutorial",
        "--example=art",
        "--example=probe",
    ];
    expect_all([steps::test(&test, &targets), steps::window(test())])
}

/// The released workspace, with only its examples left, and each crate's path leading to today's.
fn on_todays_crates(manifest: &str, today: &Path) -> String {
    let line = |line: &str| match line.split('"').collect::<Vec<_>>()[..] {
        ["members = [", ..] => "members = [\"examples\"]\n".into(),
        [start, name, ..] if start.ends_with("{ path = ") => {
            let path = quoted(&today.join(name).to_string_lossy());
            line.replacen(&quoted(name), &path, 1) + "\n"
        }
        _ => format!("{line}\n"),
    };
    manifest.lines().map(line).collect()
}

/// With today's profiles, cargo can use the outside libraries that it has built already.
fn with_profiles_of(manifest: &str, today: &str) -> String {
    let start = |manifest: &str| manifest.find("\n[profile").unwrap_or(manifest.len());
    // Some of today's settings name packages that are not in this workspace.
    let usual = today[start(today)..]
        .split("\n\n")
        .next()
        .unwrap_or_default();
    format!("{}{usual}\n", &manifest[..start(manifest)])
}

/// The guides import from single crates. And under its own name, the package would take the place
/// of today's examples in cargo's cache.
fn with_every_crate(manifest: &str, release: &Workspace) -> String {
    let mut manifest = manifest.replacen("\"stage-examples\"", "\"released-examples\"", 1);
    manifest += "\n[lib]\nname = \"stage_examples\"\n\n[target.'cfg(all())'.dev-dependencies]\n";
    manifest += "dejavu.workspace = true\n";
    // Rapier turns these on in today's tests. Without them, all that uses the two would be built again.
    manifest += "arrayvec = { version = \"0.7\", features = [\"std\"] }\n";
    manifest += "bytemuck = { version = \"1\", features = [\"avx512_simd\"] }\n";
    for package in release
        .published()
        .filter(|package| package.lib_source.is_some())
    {
        let (name, features) = (&package.name, &package.features);
        manifest += &format!("{name} = {{ workspace = true, features = {features:?} }}\n");
    }
    manifest
}

/// Makes a doctest of each page that the examples' library does not test already.
fn guides(release: &Workspace) -> Result<String, String> {
    let tested = files::rust_in(&release.root.join("examples/src"))?;
    let docs = release.root.join("docs");
    let mut pages = files::names_in(&docs)?;
    let has_code = |page: &str| read(&docs.join(page)).is_ok_and(|text| text.contains("```rust"));
    pages.retain(|page| page.ends_with(".md") && page != TUTORIAL && has_code(page));
    let includes = pages
        .iter()
        .map(|page| format!("include_str!(\"../../docs/{page}\")"));
    let includes = includes.filter(|include| !tested.contains(include));
    let item =
        |(index, include)| format!("#[cfg(doctest)]\n#[doc = {include}]\nstruct Page{index};\n");
    Ok(includes.enumerate().map(item).collect())
}

fn commented(source: &str) -> String {
    source.lines().map(|line| format!("/// {line}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_crates_are_taken_from_today() {
        let manifest = "members = [\"stage*\"]\nstage = { path = \"stage\", version = \"0.1.0\" }\nron = \"0.12\"\n";
        let path = quoted(&Path::new("/a b").join("stage").to_string_lossy());
        assert_eq!(
            on_todays_crates(manifest, Path::new("/a b")),
            format!(
                "members = [\"examples\"]\nstage = {{ path = {path}, version = \"0.1.0\" }}\nron = \"0.12\"\n"
            )
        );
    }
}
