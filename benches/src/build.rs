//! A clean release build of a moving sprite, beside macroquad's. The two games are in `hello/`.

use std::fs;

use crate::harness::{Result, cargo, output, target_folder, time};
use crate::table::{Row, Target};

/// Each is built once, as a build is long enough to even out its own noise.
pub fn run() -> Result<Vec<Row>> {
    output(&mut cargo("fetch"))?;
    let [ours, theirs] = ["hello-stage", "hello-macroquad"].map(seconds);
    Ok(vec![Row {
        work: "a moving sprite, clean, in release".into(),
        ours: ours?,
        peer: "macroquad",
        theirs: theirs?,
        unit: "s",
        target: Target::Within(1.5),
    }])
}

fn seconds(package: &str) -> Result<f64> {
    let target = target_folder()?.join(format!("clean-{}", std::process::id()));
    let mut build = cargo("build --offline --profile default-release --package");
    // A wrapper could be a cache.
    build
        .arg(package)
        .arg("--target-dir")
        .arg(&target)
        .env("RUSTC_WRAPPER", "");
    let ms = time(|| output(&mut build).map(drop));
    let removed = fs::remove_dir_all(target);
    let ms = ms?;
    removed?;
    Ok(ms / 1e3)
}
