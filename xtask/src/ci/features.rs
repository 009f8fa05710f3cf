//! Which cargo features the checks turn on.

use crate::system::{self, Need, Purpose};
use crate::workspace::Package;

const NEED_HEADERS: &[(&str, Purpose)] = &[
    ("device", Purpose::BuildSound),
    ("sound-device", Purpose::BuildSound),
    ("gamepad", Purpose::BuildGamepads),
];

#[derive(Debug)]
pub(super) struct Features {
    pub(super) packages: Vec<Package>,
    /// The features whose headers this machine lacks.
    pub(super) unbuildable: Vec<&'static str>,
}

impl Features {
    /// One selection for every step, so that cargo picks the same features and builds nothing twice.
    pub(super) fn everything(&self) -> String {
        if self.unbuildable.is_empty() {
            "--locked --workspace --all-features".into()
        } else {
            format!("--locked --workspace {}", self.all_buildable())
        }
    }

    /// The workspace but for the packages in `excluded`, with every feature but `physics`.
    ///
    /// It is for checking other targets. No code of ours for physics depends on the target, and rapier
    /// would take a minute for each.
    pub(super) fn without_physics(&self, excluded: &[&str]) -> String {
        let mut args = String::from("--workspace");
        for package in &self.packages {
            if package.name == "stage-physics" || excluded.contains(&package.name.as_str()) {
                args += &format!(" --exclude {}", package.name);
            } else {
                args.extend(features_but_physics(package).map(|name| format!(" -F {name}")));
            }
        }
        args
    }

    /// The ways to build a package alone: with no features, and with each that its `source` names.
    ///
    /// Any other feature only passes on to a dependency, and so compiles no more of this package.
    pub(super) fn selections(&self, package: &Package, source: &str) -> Vec<String> {
        const BARE: &str = "--no-default-features";
        let named = |name: &&String| source.contains(&format!("feature = \"{name}\""));
        let singles = package.features.iter().filter(named);
        let singles = singles.filter(|name| self.can_build(name));
        let singles = singles.map(|name| format!("{BARE} -F {name}"));
        std::iter::once(BARE.into()).chain(singles).collect()
    }

    fn can_build(&self, feature: &str) -> bool {
        !self.unbuildable.contains(&feature)
    }

    fn all_buildable(&self) -> String {
        let mut args = String::from("--no-default-features");
        for package in &self.packages {
            for feature in &package.features {
                if feature != "default" && self.can_build(feature) {
                    args += &format!(" -F {}/{feature}", package.name);
                }
            }
        }
        args
    }
}

/// Each as `package/feature`.
pub(super) fn features_but_physics(package: &Package) -> impl Iterator<Item = String> {
    let features = package.features.iter().filter(|name| *name != "physics");
    features.map(|name| format!("{}/{name}", package.name))
}

pub(super) fn unbuildable(missing: &[&Need]) -> Vec<&'static str> {
    let lacking = NEED_HEADERS
        .iter()
        .filter(|(_, purpose)| system::lack(missing, &[*purpose]).is_some());
    lacking.map(|&(feature, _)| feature).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_targets_are_checked_with_all_that_does_not_bring_rapier() {
        let packages = crate::workspace::Workspace::load().unwrap().packages;
        let selection = Features {
            packages,
            unbuildable: Vec::new(),
        }
        .without_physics(&["xtask"]);
        let mut tree = crate::process::cargo(&format!("tree --locked {selection} --prefix none"));
        let tree = crate::process::output(&mut tree).unwrap();
        let has = |name: &str| {
            tree.lines()
                .any(|line| line.split(' ').next() == Some(name))
        };
        assert_eq!(
            ["wgpu", "egui", "rapier2d", "xtask"].map(has),
            [true, true, false, false]
        );
    }

    #[test]
    fn without_the_headers_every_feature_but_the_device_is_on() {
        let packages = [
            ("a", "default device ogg"),
            ("b", "default png"),
            ("c", "sound-device"),
        ];
        let packages = packages.map(|(name, features)| Package {
            name: name.into(),
            features: features.split(' ').map(String::from).collect(),
            ..Package::default()
        });
        let mut features = Features {
            packages: packages.into(),
            unbuildable: vec!["device", "sound-device"],
        };
        assert_eq!(
            features.everything(),
            "--locked --workspace --no-default-features -F a/ogg -F b/png"
        );
        let source = r#"#[cfg(all(feature = "device", feature = "ogg"))]"#;
        assert_eq!(
            features.selections(&features.packages[0], source),
            ["--no-default-features", "--no-default-features -F ogg"]
        );

        features.unbuildable.clear();
        assert_eq!(features.selections(&features.packages[0], source).len(), 3);
        assert_eq!(features.selections(&features.packages[1], source).len(), 1);
        assert!(features.everything().ends_with("--all-features"));
    }
}
