//! A clean release build of a moving sprite, beside macroquad's. The two games are in `hello/`.

use std::fs;

use crate::harness::{Result, cargo, output, target_folder, time};
use crate::table::{Row, Target};

/// Each is built once, as a build is long enough to even out its own noise.
pub fn run() -> Result<Vec<Row>> {
    output(&mut cargo("fetch"))?;
    let theirs = seconds("hello-macroquad")?;
    let row = |features: &str, args, target| {
        Ok(Row {
            work: format!("a moving sprite, clean, in release, with {features}"),
            ours: seconds(args)?,
            peer: "macroquad",
            theirs,
            unit: "s",
            target,
        })
    };
    [
        row("`window` and `png`", "hello-stage", Target::Within(1.5)),
        row(
            "the default features",
            "hello-stage -F defaults",
            Target::None,
        ),
    ]
    .into_iter()
    .collect()
}

/// `package` is a name, and perhaps features.
fn seconds(package: &str) -> Result<f64> {
    let target = target_folder()?.join(format!("clean-{}", std::process::id()));
    let mut build = cargo("build --offline --profile default-release --package");
    // A wrapper could be a cache.
    build
        .args(package.split(' '))
        .arg("--target-dir")
        .arg(&target)
        .env("RUSTC_WRAPPER", "");
    let ms = time(|| output(&mut build).map(drop));
    let removed = fs::remove_dir_all(target);
    let ms = ms?;
    removed?;
    Ok(ms / 1e3)
}
