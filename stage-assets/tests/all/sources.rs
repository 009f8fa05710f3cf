use std::fs;
use std::sync::{Arc, Mutex};

use stage_assets::{
    Assets, Cause, Folder, Gate, Limits, LoadState, Memory, Request, Source, embed, game_folder,
    resolve_path,
};
use stage_core::Resources;

use crate::files::folder;

pub(crate) fn text(assets: &mut Assets, path: &str) -> Result<String, Cause> {
    let loaded = assets.load_now::<String>(path, &mut Resources::new());
    loaded.cloned().map_err(|error| error.cause)
}

/// Answers when a test says so, as a browser's fetch does.
#[derive(Clone, Default)]
pub(crate) struct Later(pub(crate) Arc<Mutex<Vec<Request>>>);

impl Source for Later {
    fn read(&self, request: Request) {
        self.0.lock().unwrap().push(request);
    }
}

#[test]
fn a_gate_follows_a_source_that_answers_later() {
    let (later, resources) = (Later::default(), &mut Resources::new());
    let mut assets = Assets::without_thread(later.clone());
    let mut gate = Gate::new();
    let words = gate.add(assets.load::<String>("a"));
    let bytes = gate.add(assets.load::<Vec<u8>>("b"));
    assert!(
        later.0.lock().unwrap().is_empty(),
        "a read began outside the frame"
    );
    assets.wait_all(resources);
    assert_eq!(assets.wait(&words, resources), Err(Cause::NotReady.at("a")));
    for state in [LoadState::Pending(0.5), LoadState::Ready] {
        let request = later.0.lock().unwrap().pop().unwrap();
        let answer = request.path().into();
        request.answer(Ok(answer));
        assets.update(resources);
        assert_eq!(gate.poll(&assets), state);
    }
    assert_eq!(assets.get(&bytes).unwrap(), b"b");
}

#[test]
fn an_answer_after_release_is_ignored_and_no_answer_is_an_error() {
    let (later, resources) = (Later::default(), &mut Resources::new());
    let mut assets = Assets::without_thread(later.clone());
    let (kept, gone) = (assets.load::<String>("kept"), assets.load::<String>("gone"));
    assets.update(resources);
    drop(gone);
    assets.update(resources);
    later
        .0
        .lock()
        .unwrap()
        .pop()
        .unwrap()
        .answer(Ok("x".into()));
    later.0.lock().unwrap().clear();
    let error = assets.wait(&kept, resources).unwrap_err();
    assert_eq!(
        error.to_string(),
        "kept: the request for it was dropped without an answer"
    );
    assert_eq!((assets.count(), assets.pending_count()), (1, 0));
}

#[test]
fn paths_have_one_spelling() {
    for (from, path, resolved) in [
        ("a/b.tmx", "c.png", "a/c.png"),
        (r"a\b.tmx", r"..\..\c d.PNG", "../c d.PNG"),
        ("../a.tmx", "../c.png", "../../c.png"),
        ("a/b.tmx", "/x/./c.png", "/x/c.png"),
        ("a/b.tmx", r"C:\x\..\c.png", "C:/c.png"),
        ("/a/b.tmx", "c.png", "/a/c.png"),
        ("", "n\u{303}u\u{308}.png", "ñü.png"),
        ("", "Vie\u{323}\u{302}t.png", "Vi\u{1ec7}t.png"),
        ("", "\u{30ab}\u{3099}.png", "\u{30ac}.png"),
        ("", "\u{1112}\u{1161}\u{11ab}.png", "\u{d55c}.png"),
        ("", "\u{301}x\u{301}.png", "\u{301}x\u{301}.png"),
    ] {
        assert_eq!(resolve_path(from, path), resolved);
    }
}

#[test]
fn a_folder_finds_and_watches_a_file_whichever_way_its_accent_is_spelt() {
    let root = folder("accents");
    let file = root.join("cafe\u{301} noir.txt");
    fs::write(&file, "old").unwrap();
    let mut assets = Assets::new(Folder::new(&root));
    assert_eq!(text(&mut assets, r".\café noir.txt").unwrap(), "old");
    fs::write(&file, "newer").unwrap();
    assets.reload_changed();
    assets.wait_all(&mut Resources::new());
    assert_eq!(text(&mut assets, "café noir.txt").unwrap(), "newer");
    let error = assets.load_now::<String>("none", &mut Resources::new());
    assert_eq!(error, Err(Cause::Missing.at(root.join("none"))));
}

#[test]
fn a_file_with_its_accent_apart_does_not_reload_until_it_changes() {
    let root = folder("accents-still");
    fs::write(root.join("e\u{301}"), "old").unwrap();
    let mut assets = Assets::new(Folder::new(&root));
    assert_eq!(text(&mut assets, "é").unwrap(), "old");
    assets.reload_changed();
    assert_eq!(assets.pending_count(), 0);
}

/// As from a tool that keeps or fixes times.
#[cfg(unix)]
#[test]
fn a_file_replaced_by_one_of_the_same_time_and_length_reloads() {
    use std::os::unix::fs::{MetadataExt, symlink};
    use std::time::SystemTime;

    let root = folder("same-stamp");
    let (file, draft) = (root.join("a"), root.join("draft"));
    let write = |path: &std::path::Path, text: &str| {
        fs::write(path, text).unwrap();
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    };
    write(&file, "1");
    let mut assets = Assets::new(Folder::new(&root));
    let mut reloaded = || {
        assets.reload_changed();
        assets.wait_all(&mut Resources::new());
        text(&mut assets, "a").unwrap()
    };
    assert_eq!(reloaded(), "1");

    write(&draft, "2");
    fs::rename(&draft, &file).unwrap();
    assert_eq!(reloaded(), "2", "renamed over it");

    // The file system's clock moves in steps, so write until it has taken one.
    let changed = || file.metadata().map(|m| (m.ctime(), m.ctime_nsec())).ok();
    let before = changed();
    while changed() == before {
        write(&file, "3");
    }
    assert_eq!(reloaded(), "3", "overwritten in place");

    for name in ["4", "5"] {
        write(&root.join(name), name);
        fs::remove_file(&file).unwrap();
        symlink(name, &file).unwrap();
        assert_eq!(reloaded(), name, "linked to another");
    }
}

#[test]
fn a_game_folder_is_beside_the_executable_or_else_in_the_crate() {
    let samples = game_folder!("tests/samples");
    assert!(samples.root().is_absolute() && samples.root().join("gun.ron").exists());

    let (name, crate_folder) = ("stage-assets-shipped", folder("crate"));
    let beside = std::env::current_exe().unwrap().with_file_name(name);
    fs::create_dir(crate_folder.join(name)).unwrap();
    fs::create_dir_all(&beside).unwrap();
    let found = Folder::of_game(&crate_folder, name);
    fs::remove_dir(&beside).unwrap();
    assert_eq!(found.root(), beside);
}

#[test]
fn embedded_files_load_and_mind_their_case() {
    let mut assets = Assets::new(embed!("tests", ["samples/gun.ron"]));
    assert!(
        text(&mut assets, r"samples\gun.ron")
            .unwrap()
            .contains("muzzle")
    );
    assert_eq!(
        text(&mut assets, "samples/gun.RON"),
        Err(Cause::WrongCase("samples/gun.ron".into()))
    );
}

#[cfg(feature = "embed")]
#[test]
fn a_whole_folder_is_embedded() {
    let mut assets = Assets::new(embed!("tests"));
    let gun = text(&mut assets, r"samples\gun.ron");
    assert_eq!(gun.unwrap(), include_str!("../samples/gun.ron"));
    assert!(text(&mut assets, "allocation.rs").is_ok());
    assert_eq!(text(&mut assets, "none"), Err(Cause::Missing));
    assert_eq!(assets.take_warnings(), []);
}

#[test]
fn a_file_that_was_added_after_its_folder_was_embedded_gets_a_warning() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
    let mut assets = Assets::new(Memory::embedded(&[], Some(folder)));
    assert_eq!(text(&mut assets, "gun.ron"), Err(Cause::Missing));
    let warning = assets.take_warnings()[0].to_string();
    assert!(
        warning.contains("gun.ron exists, but `embed!` does not have it"),
        "{warning}"
    );
}

#[test]
fn a_confined_folder_reads_nothing_outside_itself() {
    let root = folder("confined");
    fs::create_dir_all(root.join("game/art")).unwrap();
    fs::write(root.join("secret"), "no").unwrap();
    fs::write(root.join("game/art/e\u{301}"), "yes").unwrap();
    let secret = root.join("secret").to_string_lossy().into_owned();
    let mut outside = vec!["../secret", r"art\..\..\secret", "../none", &secret];
    let mut inside = vec!["art/é", "x/../art/é"];
    #[cfg(unix)]
    for (target, link) in [("../secret", "out"), ("..", "up"), ("art", "in")] {
        std::os::unix::fs::symlink(target, root.join("game").join(link)).unwrap();
    }
    if cfg!(unix) {
        outside.extend(["out", "up/secret"]);
        inside.push("in/é");
    }

    let mut assets = Assets::new(Folder::new(root.join("game")).confined());
    for path in outside {
        let cause = text(&mut assets, path).unwrap_err().to_string();
        assert!(cause.contains("outside the folder"), "{path}: {cause}");
    }
    for path in inside {
        assert_eq!(text(&mut assets, path).unwrap(), "yes");
    }
    assert_eq!(text(&mut assets, "none"), Err(Cause::Missing));
    let mut open = Assets::new(Folder::new(root.join("game")));
    assert_eq!(text(&mut open, "../secret").unwrap(), "no");
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_folder_still_names_a_new_file_in_other_letter_case() {
    let root = folder("large");
    for index in 0..100 {
        fs::write(root.join(format!("File{index}")), "").unwrap();
    }
    let mut assets = Assets::new(Folder::new(&root));
    assert_eq!(text(&mut assets, "none"), Err(Cause::Missing));
    assert_eq!(
        text(&mut assets, "file7"),
        Err(Cause::WrongCase(root.join("File7")))
    );

    fs::write(root.join("New"), "").unwrap();
    // The file system's clock may not have moved.
    fs::File::open(&root)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    assert_eq!(
        text(&mut assets, "new"),
        Err(Cause::WrongCase(root.join("New")))
    );
}

#[test]
fn text_is_held_to_the_limit_of_text() {
    let mut assets = Assets::new(Memory::new().with_static("a", b"12345"));
    assets.set_limits(Limits {
        text_bytes: 4,
        ..Limits::default()
    });
    assert!(matches!(
        text(&mut assets, "a"),
        Err(Cause::TooLarge {
            limit: "text_bytes",
            ..
        })
    ));
    assert!(
        assets
            .load_now::<Vec<u8>>("a", &mut Resources::new())
            .is_ok()
    );
}
