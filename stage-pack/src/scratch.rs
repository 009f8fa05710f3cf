//! A folder for one test.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, process};

use crate::build::Built;

const BUILD: [&str; 5] = [
    "game.wasm",
    "js/gl.js",
    "page/index.html",
    "page/main.js",
    "page/types.d.ts",
];

pub(crate) struct Scratch(PathBuf);

impl Scratch {
    /// It holds these files and those of a build. Each has its own name as its text.
    pub(crate) fn with(files: &[&str]) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let root = env::temp_dir().join(format!("stage-pack-{}-{number}", process::id()));
        for name in files.iter().chain(&BUILD) {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, name).unwrap();
        }
        Self(root)
    }

    pub(crate) fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    pub(crate) fn built(&self) -> Built {
        Built {
            wasm: self.join("game.wasm"),
            package: self.0.clone(),
            stage_web: self.0.clone(),
            miniquad: self.0.clone(),
            ..Built::default()
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}
