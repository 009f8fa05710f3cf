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
            format!(
                "--locked --workspace {}",
                self.all_buildable(&self.packages)
            )
        }
    }

    /// The ways to build a package alone: with its default features, with none, and with each.
    pub(super) fn selections(&self, package: &Package) -> Vec<String> {
        const BARE: &str = "--no-default-features";
        let singles = package.features.iter();
        let singles = singles.filter(|name| *name != "default" && self.can_build(name));
        let mut selections = vec![self.defaults(package)];
        selections.extend(package.has_default_features.then(|| BARE.into()));
        selections.extend(singles.map(|name| format!("{BARE} -F {name}")));
        selections
    }

    /// A package's default features, or the nearest that this machine can build.
    fn defaults(&self, package: &Package) -> String {
        if package.features.iter().all(|name| self.can_build(name)) {
            String::new()
        } else {
            self.all_buildable([package])
        }
    }

    fn can_build(&self, feature: &str) -> bool {
        !self.unbuildable.contains(&feature)
    }

    fn all_buildable<'a>(&self, packages: impl IntoIterator<Item = &'a Package>) -> String {
        let mut args = String::from("--no-default-features");
        for package in packages {
            for feature in &package.features {
                if feature != "default" && self.can_build(feature) {
                    args += &format!(" -F {}/{feature}", package.name);
                }
            }
        }
        args
    }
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
        let defaults: Vec<_> = features
            .packages
            .iter()
            .map(|p| features.defaults(p))
            .collect();
        assert_eq!(
            defaults,
            [
                "--no-default-features -F a/ogg",
                "",
                "--no-default-features"
            ]
        );
        assert_eq!(
            features.selections(&features.packages[0])[1..],
            ["--no-default-features -F ogg"]
        );

        features.unbuildable.clear();
        assert_eq!(features.selections(&features.packages[0]).len(), 3);
        assert!(features.everything().ends_with("--all-features"));
        assert_eq!(features.defaults(&features.packages[0]), "");
    }
}
