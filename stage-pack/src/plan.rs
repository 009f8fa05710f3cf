//! What goes into the folder, and under what names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use serde_json::{Value, json};

use crate::build::Built;
use crate::options::Options;
use crate::{Result, cannot};

pub(crate) const MANIFEST: &str = "stage/manifest.json";
/// `page/files.js` in stage-web reads it, and refuses any other.
const MANIFEST_VERSION: u32 = 1;
const WASM: &str = "stage/game.wasm";
const INDEX: &str = "index.html";
const DEFAULT_ASSETS: &str = "assets";

#[derive(Debug, Default)]
pub(crate) struct Plan {
    name: String,
    /// By their paths in the folder, with forward slashes.
    pub(crate) files: BTreeMap<String, File>,
}

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) source: PathBuf,
    bytes: u64,
    role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Page,
    Code,
    Asset,
    LazyAsset,
}

pub(crate) fn plan(built: &Built, options: &Options) -> Result<Plan> {
    let mut plan = Plan {
        name: built.name.clone(),
        ..Plan::default()
    };
    let page = built.stage_web.join("page");
    plan.add("stage", &page, Role::Page)?;
    plan.files
        .retain(|name, _| !name.ends_with(INDEX) && !name.ends_with(".d.ts"));
    plan.add("stage/gl.js", &built.miniquad.join("js/gl.js"), Role::Page)?;
    plan.add(WASM, &built.wasm, Role::Code)?;
    let index = options.page.clone().unwrap_or(page.join(INDEX));
    if index.is_dir() {
        return Err(format!("--page cannot be {index:?}: it is a folder"));
    }
    plan.add(INDEX, &index, Role::Page)?;

    let default = [PathBuf::from(DEFAULT_ASSETS)];
    let assets = match &options.assets[..] {
        [] if built.package.join(DEFAULT_ASSETS).is_dir() => &default,
        named => named,
    };
    // The lazy ones come last, so that they can be picked out of a folder.
    for (paths, role) in [(assets, Role::Asset), (&options.lazy, Role::LazyAsset)] {
        for path in paths {
            plan.add(&asset_name(path)?, &built.package.join(path), role)?;
        }
    }
    Ok(plan)
}

/// An asset keeps the path that it has in its package, which is how the game asks for it.
fn asset_name(path: &Path) -> Result<String> {
    let refuse = |cause| format!("cannot pack {path:?}: {cause}");
    let name = name_inside(path)
        .ok_or_else(|| refuse("it must be a path within the game's package, such as `assets`"))?;
    let first = name.split('/').next().unwrap_or_default();
    if ["stage", INDEX].contains(&first.to_lowercase().as_str()) {
        return Err(refuse("the page uses that name"));
    }
    Ok(name)
}

/// `path` with forward slashes, if it names something within the folder that it starts from.
pub(crate) fn name_inside(path: &Path) -> Option<String> {
    let parts = path.components().filter(|&part| part != Component::CurDir);
    let names = parts.map(|part| match part {
        Component::Normal(name) => name.to_str(),
        _ => None,
    });
    Some(names.collect::<Option<Vec<_>>>()?.join("/")).filter(|name| !name.is_empty())
}

impl Plan {
    /// Adds a file, or all in a folder but what is hidden.
    fn add(&mut self, name: &str, source: &Path, role: Role) -> Result {
        let metadata = fs::metadata(source).map_err(cannot("pack", source))?;
        if metadata.is_file() {
            let (source, bytes) = (source.into(), metadata.len());
            let file = File {
                source,
                bytes,
                role,
            };
            self.files.insert(name.into(), file);
            return Ok(());
        }
        for entry in fs::read_dir(source).map_err(cannot("pack", source))? {
            let entry = entry.map_err(cannot("pack", source))?;
            let path = entry.path();
            match entry.file_name().to_str() {
                Some(hidden) if hidden.starts_with('.') => {}
                Some(child) => self.add(&format!("{name}/{child}"), &path, role)?,
                None => return Err(cannot("pack", &path)("its name is not Unicode")),
            }
        }
        Ok(())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.files.values().map(|file| file.bytes).sum()
    }

    /// The page reads `wasm` and `files`, and the next packing reads `written`.
    pub(crate) fn manifest(&self) -> Value {
        let with = |roles: &[Role]| -> Vec<Value> {
            let chosen = (self.files.iter()).filter(|(_, file)| roles.contains(&file.role));
            let describe = |(path, file): (&String, &File)| json!({ "path": path, "bytes": file.bytes, "lazy": file.role == Role::LazyAsset });
            chosen.map(describe).collect()
        };
        json!({
            "version": MANIFEST_VERSION,
            "name": self.name,
            "wasm": with(&[Role::Code]).first(),
            "files": with(&[Role::Asset, Role::LazyAsset]),
            "written": self.files.keys().collect::<Vec<_>>(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn assets_keep_their_paths_and_lazy_ones_are_picked_out() {
        let scratch = Scratch::with(&["assets/a b.png", "assets/music/b.ogg", "assets/.hidden"]);
        let options = Options {
            lazy: vec!["./assets/music/".into()],
            ..Options::default()
        };
        let manifest = plan(&scratch.built(), &options).unwrap().manifest();
        assert_eq!(
            manifest["files"],
            json!([
                { "path": "assets/a b.png", "bytes": 14, "lazy": false },
                { "path": "assets/music/b.ogg", "bytes": 18, "lazy": true },
            ])
        );
        assert_eq!(manifest["wasm"]["path"], WASM);
        let page = &manifest["written"].as_array().unwrap()[2..];
        assert_eq!(page, [INDEX, WASM, "stage/gl.js", "stage/main.js"]);
    }

    #[test]
    fn a_path_that_cannot_be_packed_is_named() {
        let scratch = Scratch::with(&["stage/x"]);
        for (path, cause) in [
            ("../art", "within the game's package"),
            ("/art", "within the game's package"),
            (".", "within the game's package"),
            ("stage/x", "the page uses that name"),
            ("typo", "cannot pack"),
        ] {
            let options = Options {
                assets: vec![path.into()],
                ..Options::default()
            };
            let error = plan(&scratch.built(), &options).unwrap_err();
            assert!(error.contains(path) && error.contains(cause), "{error}");
        }
    }
}
