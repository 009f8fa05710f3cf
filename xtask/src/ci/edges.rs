//! What each crate may depend on.

use std::fs;

use crate::workspace::{Package, Workspace};

/// A crate, what it may use of ours, and what it may use from outside.
type Rule = (&'static str, &'static str, &'static str);

const RULES: &[Rule] = &[
    ("stage-core", "stage-shader", "glam libm serde"),
    ("stage-loop", "", "serde"),
    ("stage-shader", "", ""),
    ("stage-input", "", "glam serde"),
    ("stage-scene", "stage-core stage-input", "foldhash"),
    ("stage-effects", "stage-core", ""),
    ("stage-collide", "stage-core", "earcut foldhash pathfinding"),
    ("stage-physics", "stage-core stage-collide", "rapier2d"),
    ("stage-script", "stage-core", "serde"),
    ("stage-embed", "", ""),
    ("stage-gpu", "stage-core", ""),
    (
        "stage-host",
        "stage-core stage-input stage-web",
        "gilrs-core humantime windows-sys signal-hook",
    ),
    (
        "stage-render-miniquad",
        "stage-core stage-gpu stage-host stage-input stage-render-soft stage-web",
        "miniquad percent-encoding winapi",
    ),
    ("stage-render-soft", "stage-core", ""),
    (
        "stage-render-wgpu",
        "stage-core stage-gpu stage-host stage-input",
        "bytemuck pollster wgpu window_clipboard winit x11rb xkeysym",
    ),
    ("stage-audio", "stage-web", "kira symphonia cpal alsa libm"),
    (
        "stage-assets",
        "stage-core stage-effects stage-embed stage-web",
        "miniz_oxide png zune-jpeg gif image serde ron serde_json etagere strsim \
         encoding_rs unicode-normalization flate2 rawzip",
    ),
    (
        "stage-text",
        "stage-core",
        "cosmic-text swash zeno etagere dejavu png unicode-bidi unicode-linebreak \
         unicode-segmentation",
    ),
    ("stage-paint", "stage-core", "lyon lyon_tessellation"),
    (
        "stage-ui",
        "stage-core stage-input stage-paint stage-text stage-assets",
        "taffy fluent-bundle fluent-syntax unic-langid unicode-segmentation",
    ),
    (
        "stage-level",
        "stage-core stage-assets stage-collide stage-text",
        "base64 roxmltree miniz_oxide flate2 ruzstd serde serde_json regex-lite",
    ),
    (
        "stage-replay",
        "stage-input stage-loop",
        "serde ron encoding_rs_io",
    ),
    (
        "stage-save",
        "stage-web",
        "serde ron directories encoding_rs",
    ),
    (
        "stage",
        "stage-core stage-loop stage-input stage-scene stage-render-miniquad stage-render-soft \
         stage-audio stage-assets stage-text stage-paint stage-level stage-save stage-web \
         stage-replay stage-effects stage-host stage-render-wgpu stage-ui stage-collide \
         stage-physics stage-script",
        "lexopt",
    ),
    ("stage-test", "stage", ""),
    ("stage-web", "", ""),
    (
        "stage-pack",
        "",
        "lexopt percent-encoding rustix serde_json signal-hook",
    ),
];

/// The crates that touch no platform, and so must forbid `unsafe`.
const PURE: &str = "stage-core stage-loop stage-input stage-scene stage-paint stage-gpu \
                    stage-render-soft stage-replay stage-shader stage-ui stage-collide \
                    stage-physics stage-script";

pub(super) fn check() -> Result<(), String> {
    let mut found = Vec::new();
    for package in Workspace::load()?.packages {
        let source = package.lib_source.as_ref().map(|path| {
            fs::read_to_string(path)
                .map_err(|error| format!("cannot read {}: {error}", path.display()))
        });
        found.extend(faults(&package, &source.transpose()?.unwrap_or_default()));
    }
    super::expect_none(&found)
}

fn faults(package: &Package, lib_source: &str) -> Vec<String> {
    let name = &package.name;
    let Some(&(_, ours, outside)) = RULES.iter().find(|rule| rule.0 == name) else {
        let fault = format!("{name} needs a rule in {}, or `publish = false`", file!());
        return package.published.then_some(fault).into_iter().collect();
    };
    let lists = |list: &str, name: &str| list.split_whitespace().any(|word| word == name);

    let mut faults = Vec::new();
    for dependency in &package.dependencies {
        let other = &dependency.name;
        if lists(ours, other) && !dependency.by_path {
            // Strangers own some of our names on the public registry.
            faults.push(format!("{name} must take {other} by path"));
        } else if !lists(ours, other) && !lists(outside, other) {
            faults.push(format!(
                "{name} may not depend on {other} (see {})",
                file!()
            ));
        }
    }
    const FORBID: &str = "#![forbid(unsafe_code)]";
    if lists(PURE, name) && !lib_source.lines().any(|line| line.trim() == FORBID) {
        faults.push(format!("{name} must say {FORBID}"));
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::Dependency;

    const SAFE: &str = "//! A crate.\r\n#![forbid(unsafe_code)]\r\n";

    fn package(name: &str, dependencies: &str) -> Package {
        let dependency = |name: &str| Dependency {
            name: name.into(),
            by_path: name.starts_with("stage"),
        };
        Package {
            name: name.into(),
            published: true,
            dependencies: dependencies.split_whitespace().map(dependency).collect(),
            ..Package::default()
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (name, dependencies, source, expected) in [
            ("stage-scene", "stage-core stage-input", SAFE, None),
            ("stage", "stage-save stage-audio lexopt", "", None),
            (
                "stage-scene",
                "stage-loop",
                SAFE,
                Some("stage-scene may not depend on stage-loop"),
            ),
            (
                "stage-scene",
                "stage",
                SAFE,
                Some("stage-scene may not depend on stage "),
            ),
            (
                "stage-loop",
                "glam",
                SAFE,
                Some("stage-loop may not depend on glam"),
            ),
            (
                "stage",
                "stage-test",
                "",
                Some("stage may not depend on stage-test"),
            ),
            (
                "stage-core",
                "",
                "// #![forbid(unsafe_code)]",
                Some("stage-core must say"),
            ),
            ("stage-new", "", SAFE, Some("stage-new needs a rule")),
        ] {
            let faults = faults(&package(name, dependencies), source);
            assert_eq!(faults.len(), expected.iter().len(), "{faults:?}");
            assert!(
                expected.is_none_or(|start| faults[0].starts_with(start)),
                "{faults:?}"
            );
        }
    }

    #[test]
    fn a_namesake_from_the_registry_is_not_ours() {
        let mut test = package("stage-test", "stage");
        test.dependencies[0].by_path = false;
        assert_eq!(faults(&test, ""), ["stage-test must take stage by path"]);
    }

    #[test]
    fn a_tool_may_use_anything() {
        let tool = Package {
            published: false,
            ..package("stage-benches", "stage bevy")
        };
        assert!(faults(&tool, "").is_empty());
    }
}
