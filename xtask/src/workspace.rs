//! What cargo knows of the workspace.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::process;

/// What a published crate says of itself.
const FIELDS: [&str; 5] = [
    "description",
    "license",
    "rust_version",
    "keywords",
    "categories",
];

#[derive(Debug)]
pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) packages: Vec<Package>,
    pub(crate) target_dir: PathBuf,
}

#[derive(Debug, Default)]
pub(crate) struct Package {
    pub(crate) name: String,
    /// Whether it is part of the product. Examples, benchmarks and tools say `publish = false`.
    pub(crate) published: bool,
    /// Those of [`FIELDS`] that its manifest leaves out.
    pub(crate) missing_fields: Vec<&'static str>,
    pub(crate) folder: PathBuf,
    pub(crate) features: Vec<String>,
    /// Each feature with one thing that it turns on.
    pub(crate) implied: Vec<(String, String)>,
    /// Its normal dependencies, the optional ones and those of other platforms included.
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) lib_source: Option<PathBuf>,
    pub(crate) bins: Vec<String>,
    pub(crate) targets: Vec<Target>,
}

/// A library, a program, an example or a test of a package.
#[derive(Debug)]
pub(crate) struct Target {
    pub(crate) source: PathBuf,
    /// Whether `cargo test` builds a test program of it.
    pub(crate) tested: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    pub(crate) by_path: bool,
}

impl Workspace {
    pub(crate) fn load() -> Result<Self, String> {
        Self::at(process::root())
    }

    /// The workspace in another folder.
    pub(crate) fn at(root: &Path) -> Result<Self, String> {
        let metadata = metadata_at(root, "--no-deps")?;
        Ok(Self {
            root: root.into(),
            packages: list(&metadata["packages"])
                .iter()
                .map(Package::from_metadata)
                .collect(),
            target_dir: text(&metadata["target_directory"]).into(),
        })
    }

    pub(crate) fn published(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.published)
    }
}

pub(crate) fn metadata(args: &str) -> Result<Value, String> {
    metadata_at(process::root(), args)
}

fn metadata_at(root: &Path, args: &str) -> Result<Value, String> {
    let mut command = process::cargo(&format!("metadata --format-version 1 {args}"));
    serde_json::from_str(&process::output(command.current_dir(root))?)
        .map_err(|error| format!("cannot read the output of cargo metadata: {error}"))
}

impl Package {
    /// Those of its own features that come with `feature`, which is one of them if it exists.
    pub(crate) fn turned_on_by<'a>(&'a self, feature: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut next) = (BTreeSet::new(), vec![feature]);
        while let Some(feature) = next.pop() {
            if self.features.iter().any(|own| own == feature) && found.insert(feature) {
                let implied = self.implied.iter().filter(|(name, _)| name == feature);
                next.extend(implied.map(|(_, other)| other.as_str()));
            }
        }
        found
    }

    fn from_metadata(package: &Value) -> Self {
        let targets = |kind: &'static str| {
            let targets = list(&package["targets"]).iter();
            targets.filter(move |target| list(&target["kind"]).iter().any(|other| other == kind))
        };
        Self {
            name: text(&package["name"]),
            published: package["publish"]
                .as_array()
                .is_none_or(|to| !to.is_empty()),
            missing_fields: FIELDS
                .into_iter()
                .filter(|&field| !package[field].is_string() && list(&package[field]).is_empty())
                .collect(),
            folder: PathBuf::from(text(&package["manifest_path"])).with_file_name(""),
            features: package["features"]
                .as_object()
                .map_or_else(Vec::new, |features| features.keys().cloned().collect()),
            implied: (package["features"].as_object().into_iter().flatten())
                .flat_map(|(name, all)| list(all).iter().map(|one| (name.clone(), text(one))))
                .collect(),
            dependencies: list(&package["dependencies"])
                .iter()
                .filter(|dependency| dependency["kind"].is_null())
                .map(|dependency| Dependency {
                    name: text(&dependency["name"]),
                    by_path: dependency["path"].is_string(),
                })
                .collect(),
            lib_source: targets("lib")
                .map(|lib| text(&lib["src_path"]).into())
                .next(),
            bins: targets("bin").map(|bin| text(&bin["name"])).collect(),
            targets: list(&package["targets"])
                .iter()
                .map(|target| Target {
                    source: text(&target["src_path"]).into(),
                    tested: target["test"] == true,
                })
                .collect(),
        }
    }
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargos_account_of_this_workspace_is_read_without_dev_dependencies() {
        let packages = Workspace::load().unwrap().packages;
        let find = |name| {
            packages
                .iter()
                .find(|package| package.name == name)
                .unwrap()
        };

        let (xtask, input) = (find("xtask"), find("stage-input"));
        assert!(!xtask.published && xtask.lib_source.is_none() && xtask.bins == ["xtask"]);
        assert!(input.published && input.lib_source.as_ref().unwrap().ends_with("src/lib.rs"));
        let outside = |name: &str| Dependency {
            name: name.into(),
            by_path: false,
        };
        assert_eq!(input.dependencies, [outside("glam"), outside("serde")]);
    }
}
