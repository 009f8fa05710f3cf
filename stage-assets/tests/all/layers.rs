use std::fs;
use std::path::Path;

use stage_assets::{Assets, Cause, Folder, Layers, Load, Memory, Mod, Request, Source, find_mods};
use stage_core::Resources;

use crate::files::folder;
use crate::listing::{PATHS, check_names, lister, names};
use crate::sources::{Later, text};

/// The text of a file, once all that changed has reloaded.
pub(crate) fn latest(assets: &mut Assets, path: &str) -> Result<String, Cause> {
    assets.reload_changed();
    assets.wait_all(&mut Resources::new());
    text(assets, path)
}

pub(crate) fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let file = root.join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

fn memory(path: &str, text: &'static str) -> Memory {
    Memory::new().with_static(path, text.as_bytes())
}

#[test]
fn a_file_that_appears_in_changes_in_or_leaves_a_layer_reloads() {
    // The first write to each has the same stamp.
    let (base, middle, top) = (memory("a", "base"), Memory::new(), Memory::new());
    let layers = Layers::new(base.clone())
        .with(middle.clone())
        .with(top.clone());
    let mut assets = Assets::new(layers);
    assert_eq!(latest(&mut assets, "a").unwrap(), "base");
    for (layer, text) in [(&middle, "middle"), (&top, "top"), (&top, "changed")] {
        layer.insert("a", text);
        assert_eq!(latest(&mut assets, "a").unwrap(), text);
    }

    base.insert("a", "hidden");
    assets.reload_changed();
    assert_eq!(assets.pending_count(), 0);
    for (layer, text) in [(&top, "middle"), (&middle, "hidden")] {
        layer.remove("a");
        assert_eq!(latest(&mut assets, "a").unwrap(), text);
    }
    assert_eq!(latest(&mut assets, "b"), Err(Cause::Missing));
}

#[test]
fn layers_can_be_changed_under_a_game() {
    let layers = Layers::new(memory("a", "base"));
    let mut assets = Assets::new(layers.clone());
    for text in ["one", "two"] {
        layers.reset();
        layers.push(memory("a", text));
        assert_eq!(latest(&mut assets, "a").unwrap(), text);
    }
    layers.reset();
    assert_eq!(latest(&mut assets, "a").unwrap(), "base");
}

#[test]
fn a_layer_without_stamps_is_noticed_when_it_comes_and_goes() {
    struct Unstamped(Memory);

    impl Source for Unstamped {
        fn read(&self, request: Request) {
            self.0.read(request);
        }
    }

    let stamped = Layers::new(memory("a", "base"));
    for layers in [stamped, Layers::new(Unstamped(memory("a", "base")))] {
        let mut assets = Assets::new(layers.clone());
        assert_eq!(latest(&mut assets, "a").unwrap(), "base");
        layers.push(memory("other", ""));
        assets.reload_changed();
        assert_eq!(assets.pending_count(), 0);
        for text in ["one", "two"] {
            layers.push(Unstamped(memory("a", text)));
            assert_eq!(latest(&mut assets, "a").unwrap(), text);
        }
        assets.reload_changed();
        assert_eq!(assets.pending_count(), 0);
        layers.reset();
        assert_eq!(latest(&mut assets, "a").unwrap(), "base");
    }
}

#[test]
fn an_error_names_the_layer_that_answered_and_does_not_fall_through() {
    struct Includer;

    let root = folder("layers-errors");
    for path in [
        "base/text",
        "base/other",
        "base/folder",
        "base/art/a",
        "mod/folder/x",
        "mod/art",
    ] {
        write(&root, path, "good");
    }
    for path in ["mod/text", "mod/other", "base/own"] {
        write(&root, path, b"\xff\xff");
    }
    let layers = Layers::new(Folder::new(root.join("base"))).with(Folder::new(root.join("mod")));
    let mut assets = Assets::new(layers);
    for place in ["mod/text", "mod/folder", "base/own", "base/none"] {
        let path = place.split_once('/').unwrap().1;
        let error = assets.load_now::<String>(path, &mut Resources::new());
        assert_eq!(error.unwrap_err().path, root.join(place));
    }
    assert_eq!(text(&mut assets, "art/a").unwrap(), "good");

    assets.register_async(|load: Load| async move {
        load.text_file("other").await?;
        Ok::<_, Cause>(Includer)
    });
    let error = assets.load_now::<Includer>("x", &mut Resources::new());
    assert_eq!(error.err().unwrap().root().path, root.join("mod/other"));
}

#[test]
fn layers_wait_for_sources_that_answer_later() {
    let (base, top, resources) = (Later::default(), Later::default(), &mut Resources::new());
    let mut assets = Assets::without_thread(Layers::new(base.clone()).with(top.clone()));
    let next = |layer: &Later| layer.0.lock().unwrap().pop();

    let through = assets.load::<String>("through");
    assets.update(resources);
    assert!(next(&base).is_none());
    next(&top).unwrap().answer(Err(Cause::Missing));
    assert_eq!(
        assets.wait(&through, resources).unwrap_err().cause,
        Cause::NotReady
    );
    next(&base).unwrap().answer(Ok("base".into()));
    assert_eq!(assets.wait(&through, resources).unwrap(), "base");

    let dropped = assets.load::<String>("dropped");
    assets.update(resources);
    drop(next(&top));
    let error = assets.wait(&dropped, resources).unwrap_err();
    assert!(error.to_string().contains("dropped without an answer"));
    assert!(next(&base).is_none());
}

#[test]
fn a_file_in_other_letter_case_replaces_nothing_and_says_so() {
    let top = memory("Hero", "mod").with_static("Foe", b"");
    let mut assets = Assets::new(Layers::new(memory("hero", "base")).with(top));
    assert_eq!(text(&mut assets, "hero").unwrap(), "base");
    assert_eq!(
        assets.take_warnings()[0].to_string(),
        "hero: Hero does not replace hero, as letter case matters"
    );
    assert_eq!(
        text(&mut assets, "foe"),
        Err(Cause::WrongCase("Foe".into()))
    );
}

#[test]
fn a_path_that_leads_out_goes_to_the_base_alone() {
    let root = folder("layers-outside");
    for path in ["game/assets/a", "game/x", "mods/one/a", "mods/x"] {
        write(&root, path, path);
    }
    let base = || Folder::new(root.join("game/assets"));
    let over = |base| Assets::new(Layers::new(base).with(Folder::new(root.join("mods/one"))));
    assert_eq!(text(&mut over(base()), "../x").unwrap(), "game/x");
    assert!(text(&mut over(base().confined()), "../x").is_err());
}

#[test]
fn a_folder_holds_the_files_of_every_layer() {
    let (base, top) = (memory("maps/b", ""), Memory::new());
    for (index, path) in PATHS.iter().enumerate() {
        [&base, &top][index % 2].insert(path, "");
    }
    let mut assets = lister(Layers::new(base.clone()).with(top.clone()));
    check_names(&mut assets);
    base.insert("maps/c", "");
    assert_eq!(names(&mut assets, "maps").unwrap(), "A b c é");
    top.remove("maps/A");
    assert_eq!(names(&mut assets, "maps").unwrap(), "b c é");

    let partial = names(
        &mut lister(Layers::new(base).with(Later::default())),
        "maps",
    );
    assert!(matches!(partial, Err(Cause::Unsupported(_))));
}

#[test]
fn mods_are_found_in_order_and_a_broken_one_is_named() {
    let root = folder("mods");
    assert_eq!(find_mods(root.join("none")), Ok(Vec::new()));
    for path in [
        "Beta/a",
        "alpha/a",
        "alpha/b",
        ".git/a",
        "__MACOSX/a",
        "readme.txt",
    ] {
        write(&root, path, path);
    }
    let mut assets = Assets::new(Layers::new(memory("a", "")).with_mods(&root).unwrap());
    assert_eq!(text(&mut assets, "a").unwrap(), "Beta/a");
    assert_eq!(text(&mut assets, "b").unwrap(), "alpha/b");

    write(&root, "alpha.ZIP", "no archive");
    let mods = find_mods(&root).unwrap();
    assert_eq!(
        mods.iter().map(Mod::name).collect::<Vec<_>>(),
        ["alpha", "alpha", "Beta"]
    );
    let error = Layers::new(Memory::new()).with_mods(&root).unwrap_err();
    assert_eq!(error.path, mods[0].path());
    let cause = if cfg!(feature = "zip") {
        "not a zip archive"
    } else {
        "the `zip` feature"
    };
    assert!(error.to_string().contains(cause), "{error}");
}
