//! Which cargo features the checks turn on.

use crate::workspace::Package;

/// The features that need ALSA's headers.
const SOUND_DEVICE: &[&str] = &["device", "sound-device"];

#[derive(Debug)]
pub(super) struct Features {
    pub(super) packages: Vec<Package>,
    /// Whether this machine can build for a sound device.
    pub(super) sound_device: bool,
}

impl Features {
    /// One selection for every step, so that cargo picks the same features and builds nothing twice.
    pub(super) fn everything(&self) -> String {
        if self.sound_device {
            "--locked --workspace --all-features".into()
        } else {
            format!(
                "--locked --workspace {}",
                all_but_the_device(&self.packages)
            )
        }
    }

    /// A package's default features, or the nearest that this machine can build.
    pub(super) fn defaults(&self, package: &Package) -> String {
        if self.sound_device || !package.features.iter().any(|name| is_device(name)) {
            String::new()
        } else {
            all_but_the_device([package])
        }
    }
}

fn is_device(feature: &str) -> bool {
    SOUND_DEVICE.contains(&feature)
}

fn all_but_the_device<'a>(packages: impl IntoIterator<Item = &'a Package>) -> String {
    let mut args = String::from("--no-default-features");
    for package in packages {
        for feature in &package.features {
            if feature != "default" && !is_device(feature) {
                args += &format!(" -F {}/{feature}", package.name);
            }
        }
    }
    args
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
            sound_device: false,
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

        features.sound_device = true;
        assert!(features.everything().ends_with("--all-features"));
        assert_eq!(features.defaults(&features.packages[0]), "");
    }
}
