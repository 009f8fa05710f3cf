//! Writes the folder. It replaces and removes only what an earlier packing wrote there.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::plan::{MANIFEST, Plan, name_inside};
use crate::{Result, cannot};

pub(crate) fn write(plan: &Plan, out: &Path) -> Result {
    let earlier = written_before(out);
    let ours = |name: &str| earlier.contains(name) || (name == MANIFEST && !earlier.is_empty());
    let resolved = out.canonicalize().ok();
    for file in plan.files.values() {
        let source = file.source.canonicalize();
        let source = source.map_err(cannot("pack", &file.source))?;
        if resolved.as_ref().is_some_and(|out| source.starts_with(out)) {
            let cause = format!("it holds {}, which is to be packed", source.display());
            return Err(cannot("write to", out)(cause));
        }
    }
    for name in plan.files.keys().map(String::as_str).chain([MANIFEST]) {
        let path = out.join(name);
        if !ours(name) && path.is_file() {
            return Err(cannot("replace", &path)("stage-pack did not write it"));
        }
    }

    for path in earlier.iter().map(|name| out.join(name)) {
        if path.is_file() {
            fs::remove_file(&path).map_err(cannot("remove", &path))?;
        }
        // That fails at the first folder that is not empty.
        let mut folders = path.ancestors().skip(1).take_while(|&folder| folder != out);
        folders.try_for_each(fs::remove_dir).ok();
    }
    // The manifest comes first, so that a packing which breaks off can be done again.
    put(&out.join(MANIFEST), plan.manifest().to_string().as_bytes())?;
    plan.files.iter().try_for_each(|(name, file)| {
        // A copy would keep the source's permissions, and a host may not be able to read it.
        let bytes = fs::read(&file.source).map_err(cannot("pack", &file.source))?;
        put(&out.join(name), &bytes)
    })
}

fn written_before(out: &Path) -> BTreeSet<String> {
    let bytes = fs::read(out.join(MANIFEST)).unwrap_or_default();
    let manifest: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let names = manifest["written"].as_array().into_iter().flatten();
    names
        .filter_map(|name| name_inside(name.as_str()?.as_ref()))
        .collect()
}

fn put(path: &Path, bytes: &[u8]) -> Result {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(path, bytes))
        .map_err(cannot("write", path))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Options;
    use crate::scratch::Scratch;

    fn pack(scratch: &Scratch, out: &str) -> Result {
        let plan = crate::plan::plan(&scratch.built(), &Options::default())?;
        write(&plan, &scratch.join(out))
    }

    #[test]
    fn packing_again_drops_what_is_gone_and_leaves_what_is_not_ours() {
        let scratch = Scratch::with(&["assets/old/a.png", "assets/b.png", "site/CNAME"]);
        pack(&scratch, "site").unwrap();
        assert_eq!(scratch.text("site/assets/old/a.png"), "assets/old/a.png");

        fs::remove_dir_all(scratch.join("assets/old")).unwrap();
        fs::write(scratch.join("assets/b.png"), "new").unwrap();
        pack(&scratch, "site").unwrap();
        assert!(!scratch.join("site/assets/old").exists());
        assert_eq!(scratch.text("site/assets/b.png"), "new");
        assert_eq!(scratch.text("site/CNAME"), "site/CNAME");
    }

    #[test]
    fn nothing_of_the_users_is_overwritten() {
        let scratch = Scratch::with(&["assets/a.png", "site/index.html"]);
        let error = pack(&scratch, "site").unwrap_err();
        assert!(error.ends_with("index.html: stage-pack did not write it"));
        assert_eq!(scratch.text("site/index.html"), "site/index.html");
        assert!(!scratch.join("site/stage").exists());

        let error = pack(&scratch, ".").unwrap_err();
        assert!(error.contains("which is to be packed"), "{error}");
    }

    #[test]
    fn a_damaged_manifest_removes_nothing_outside_the_folder() {
        let scratch = Scratch::with(&["keep", "site/stage/manifest.json"]);
        let manifest = r#"{ "written": ["../keep", "index.html"] }"#;
        fs::write(scratch.join("site").join(MANIFEST), manifest).unwrap();
        pack(&scratch, "site").unwrap();
        assert_eq!(scratch.text("keep"), "keep");
    }
}
