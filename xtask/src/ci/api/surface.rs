//! Compares today's public API with the release's, through rustdoc's JSON.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::ci::features::features_but_physics;
use crate::ci::{expect_all, expect_none};
use crate::workspace::{Package, Workspace, list, text};
use crate::{files, process, tools};

const RELEASED: &str = "released-docs";

pub(super) fn check(release: &Workspace, today: &Workspace, work: &Path) -> Result<(), String> {
    let old = document(release, release, &work.join(RELEASED))?;
    let new = document(today, release, &work.join("today-docs"))?;
    let mut outcomes = vec![expect_none(&lost_features(release, today))];
    for package in libraries(release) {
        let (old, new) = (json(&old, package), json(&new, package));
        outcomes.push(process::run(&mut compare(&old, &new)).map_err(|_| {
            format!(
                "the API of {} breaks the release's; see above",
                package.name
            )
        }));
    }
    outcomes.push(notices_a_removal(&old.join("stage_loop.json")));
    expect_all(outcomes)
}

/// A `use` of each item that a released crate takes from another, as the prelude does.
///
/// cargo-semver-checks reads one crate at a time, and so does not follow these.
pub(super) fn reexports(release: &Workspace, work: &Path) -> Result<String, String> {
    let mut source = String::new();
    for package in libraries(release) {
        let docs = read(&json(&work.join(RELEASED).join("doc"), package))?;
        for path in reexports_in(&docs, &docs["root"], &package.name.replace('-', "_")) {
            source += &format!("use {path} as _;\n");
        }
    }
    Ok(source)
}

fn reexports_in(docs: &Value, module: &Value, path: &str) -> Vec<String> {
    let item = |id: &Value| &docs["index"][id.to_string()];
    let mut paths = Vec::new();
    for id in list(&item(module)["inner"]["module"]["items"]) {
        let (item, inner) = (item(id), &item(id)["inner"]);
        if item["visibility"] != "public" || item["attrs"].to_string().contains("doc(hidden)") {
            continue;
        }
        if inner["module"].is_object() {
            let path = format!("{path}::{}", text(&item["name"]));
            paths.extend(reexports_in(docs, id, &path));
        } else if inner["use"]["is_glob"] == false
            && docs["index"][inner["use"]["id"].to_string()].is_null()
        {
            paths.push(format!("{path}::{}", text(&inner["use"]["name"])));
        }
    }
    paths
}

/// `stage-web` is empty but for the web, and only our own crates call it.
fn libraries(workspace: &Workspace) -> impl Iterator<Item = &Package> {
    let has_api = |package: &&Package| package.lib_source.is_some() && package.name != "stage-web";
    workspace.published().filter(has_api)
}

fn json(folder: &Path, package: &Package) -> PathBuf {
    folder.join(format!("{}.json", package.name.replace('-', "_")))
}

fn read(json: &Path) -> Result<Value, String> {
    serde_json::from_str(&files::read(json)?)
        .map_err(|error| format!("cannot read {}: {error}", json.display()))
}

/// Returns the folder of JSON files. Left to itself, the tool would build each crate apart.
///
/// Crates that the release lacks have nothing to be compared with, and are left out. So is the feature
/// `physics`, which only adds items and is slow to build.
fn document(workspace: &Workspace, release: &Workspace, target: &Path) -> Result<PathBuf, String> {
    const FLAGS: &str = "-Zunstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow";
    let mut cargo = process::cargo("doc --quiet --locked --no-deps --lib");
    let is_released = |package: &&Package| libraries(release).any(|old| old.name == package.name);
    for package in libraries(workspace).filter(is_released) {
        cargo.args(["-p", &package.name]);
        cargo.args(features_but_physics(package).map(|name| format!("--features={name}")));
    }
    process::run(
        cargo
            .current_dir(&workspace.root)
            .env("CARGO_TARGET_DIR", target)
            .env("RUSTC_BOOTSTRAP", "1")
            .env("RUSTDOCFLAGS", FLAGS),
    )?;
    Ok(target.join("doc"))
}

fn compare(old: &Path, new: &Path) -> Command {
    let mut command = Command::new(tools::program(tools::SEMVER_CHECKS));
    command.args(["semver-checks", "--release-type=minor"]);
    command.arg("--baseline-rustdoc").arg(old);
    command.arg("--current-rustdoc").arg(new);
    command
}

/// The tool sees no manifests here.
fn lost_features(release: &Workspace, today: &Workspace) -> Vec<String> {
    let mut faults = Vec::new();
    for old in release.published() {
        let Some(new) = today.published().find(|new| new.name == old.name) else {
            faults.push(format!("the crate {} is gone", old.name));
            continue;
        };
        for feature in &old.features {
            let (before, now) = (old.turned_on_by(feature), new.turned_on_by(feature));
            for lost in before.difference(&now) {
                faults.push(match lost == feature {
                    true => format!("{} has lost its feature `{lost}`", old.name),
                    false => format!("{}'s `{feature}` must turn on `{lost}`", old.name),
                });
            }
        }
    }
    faults
}

/// A comparison that silently compared nothing would pass for ever, so it is shown a real break.
fn notices_a_removal(json: &Path) -> Result<(), String> {
    const ITEM: &str = "Timers";
    let mut docs = read(json)?;
    let root = docs["root"].to_string();
    let mut items = list(&docs["index"][&root]["inner"]["module"]["items"]).to_vec();
    items.retain(|id| docs["index"][id.to_string()]["inner"]["use"]["name"] != ITEM);
    docs["index"][&root]["inner"]["module"]["items"] = items.into();
    let broken = json.with_extension("broken");
    files::write(&broken, &docs.to_string())?;

    let said = compare(json, &broken).output();
    let said = said.map_err(|error| format!("cannot start cargo-semver-checks: {error}"))?;
    if !said.status.success() && String::from_utf8_lossy(&said.stdout).contains(ITEM) {
        Ok(())
    } else {
        Err(format!(
            "the comparison did not notice {ITEM} being removed"
        ))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_feature_that_goes_or_leaves_the_defaults_is_named() {
        let workspace = |features: &[(&str, &[&str])]| Workspace {
            root: PathBuf::new(),
            target_dir: PathBuf::new(),
            packages: vec![Package {
                name: "a".into(),
                published: true,
                features: features.iter().map(|row| row.0.into()).collect(),
                implied: (features.iter())
                    .flat_map(|(name, others)| {
                        others.iter().map(|&other| ((*name).into(), other.into()))
                    })
                    .collect(),
                ..Package::default()
            }],
        };
        let release = workspace(&[("default", &["png"]), ("png", &[]), ("gif", &[])]);
        let grown = workspace(&[
            ("default", &["all"]),
            ("all", &["png"]),
            ("png", &[]),
            ("gif", &[]),
        ]);
        assert_eq!(lost_features(&release, &grown), [""; 0]);
        assert_eq!(
            lost_features(&release, &workspace(&[("default", &[]), ("png", &[])])),
            [
                "a's `default` must turn on `png`",
                "a has lost its feature `gif`"
            ]
        );
    }

    #[test]
    fn only_public_items_of_other_crates_are_listed() {
        let export = |name, id, visibility| json!({ "visibility": visibility, "inner": { "use": { "name": name, "id": id, "is_glob": false } } });
        let docs = json!({ "index": {
            "0": { "inner": { "module": { "items": [1, 2] } } },
            "1": { "name": "prelude", "visibility": "public", "inner": { "module": { "items": [3, 4] } } },
            "2": export("Private", 90, "crate"),
            "3": export("Vec2", 91, "public"),
            "4": export("Own", 0, "public"),
        }});
        assert_eq!(reexports_in(&docs, &json!(0), "a"), ["a::prelude::Vec2"]);
    }
}
