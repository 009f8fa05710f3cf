mod writer;

use std::fs;

use stage_assets::{Assets, Cause, Layers, Limits, Memory, Zip};
use stage_core::{Resources, Rng};

use self::writer::{File, Style, archive, checksum, deflated, stored, styled};
use crate::files::folder;
use crate::layers::{latest, write};
use crate::listing::{PATHS, check_names, lister};
use crate::sources::text;

fn zip(files: &[File]) -> Zip {
    Zip::from_bytes("data.zip", archive(files))
}

fn error(zip: Zip, path: &str) -> String {
    let mut assets = Assets::new(zip);
    let loaded = assets.load_now::<Vec<u8>>(path, &mut Resources::new());
    loaded.unwrap_err().to_string()
}

fn styles() -> impl Iterator<Item = Style> {
    (0..8).map(|bits| Style {
        zip64: bits & 1 != 0,
        descriptors: bits & 2 != 0,
        comment: if bits & 4 != 0 { "Made with love" } else { "" },
    })
}

#[test]
fn every_layout_reads_the_same_from_bytes_and_from_a_file() {
    let (root, long) = (folder("zip-layouts"), "la ".repeat(9_000));
    let files = [
        stored("a", "plain"),
        deflated("b/c", &long),
        stored("d", ""),
        deflated("e", ""),
    ];
    let mut archives: Vec<_> = styles().map(|style| styled(&files, style)).collect();
    archives.extend(styles().map(|style| [&b"#!/bin/sh\n"[..], &styled(&files, style)].concat()));
    archives.push([&archive(&files)[..], &[0; 3_000]].concat());
    for bytes in archives {
        write(&root, "data.zip", &bytes);
        for zip in [
            Zip::new(root.join("data.zip")),
            Zip::from_bytes("data.zip", bytes),
        ] {
            let mut assets = Assets::without_thread(zip);
            for (path, expected) in [("a", "plain"), (r"b\c", &long), ("d", ""), ("e", "")] {
                let bytes = assets.load_now::<Vec<u8>>(path, &mut Resources::new());
                assert_eq!(bytes.unwrap(), expected.as_bytes());
            }
        }
    }
}

#[test]
fn a_name_is_found_however_a_tool_wrote_it() {
    let renamed = |name: &[u8], checked: &[u8]| File {
        extra: [
            b"up\x09\0\x01",
            &checksum(checked).to_le_bytes()[..],
            "ёж".as_bytes(),
        ]
        .concat(),
        ..stored(name, "found")
    };
    let plain = |name: &[u8]| stored(name, "found");
    for (file, path) in [
        (
            File {
                flags: 1 << 11,
                ..plain("é ß".as_bytes())
            },
            "é ß",
        ),
        (
            plain("cafe\u{301}/\u{30ab}\u{3099}".as_bytes()),
            "café/\u{30ac}",
        ),
        (plain(b"caf\x82 \x81\xa4\xc6\x9b\xe1\xfd"), "café üñãøß²"),
        (renamed(b"\xf1\xa6", b"\xf1\xa6"), "ёж"),
        (renamed(b"newer", b"older"), "newer"),
        (plain(br"art\hero"), "art/hero"),
        (plain(b"./art//hero"), "art/hero"),
        (plain(b"/art/hero"), "art/hero"),
    ] {
        assert_eq!(text(&mut Assets::new(zip(&[file])), path).unwrap(), "found");
    }
    let twice = zip(&[stored("a", "old"), stored("a", "new")]);
    assert_eq!(text(&mut Assets::new(twice), "a").unwrap(), "new");
}

#[test]
fn paths_can_start_within_a_folder() {
    let from_finder = [
        "Game/",
        "Game/art/hero",
        "__MACOSX/Game/._art",
        ".DS_Store",
        "../up",
    ];
    let from_finder = zip(&from_finder.map(|name| stored(name, "found")));
    for (zip, path) in [
        (from_finder.clone(), "Game/art/hero"),
        (from_finder.clone().within(r"Game\art/"), "hero"),
        (from_finder.clone().within(""), "Game/art/hero"),
        (from_finder.clone().within_top_folder(), "art/hero"),
        (
            zip(&[stored("a/b", "found"), stored("c", "")]).within_top_folder(),
            "a/b",
        ),
    ] {
        assert_eq!(text(&mut Assets::new(zip), path).unwrap(), "found");
    }
    assert_eq!(
        error(from_finder.clone(), "../up"),
        "data.zip/../up: no such file"
    );
    assert_eq!(
        error(from_finder.clone().within_top_folder(), "art/Hero"),
        "data.zip/Game/art/Hero: no such file, but data.zip/Game/art/hero exists, and letter case matters"
    );
    assert_eq!(
        from_finder.within("game").check().unwrap_err().to_string(),
        "data.zip: it has no folder `game`; its files are all in `Game`"
    );
}

#[test]
fn an_archive_lists_its_folders() {
    let mut files = PATHS.map(|path| stored(path, "")).to_vec();
    files.extend([stored("maps/", ""), stored(r"maps\deep\", "")]);
    check_names(&mut lister(zip(&files)));
}

#[test]
fn an_entry_that_cannot_be_read_says_why_and_spoils_no_other() {
    let bad = || deflated("bad", "some text");
    for (file, cause) in [
        (
            File { flags: 1, ..bad() },
            "an encrypted file in an archive is not supported",
        ),
        (
            File {
                flags: 1,
                method: 99,
                ..bad()
            },
            "an encrypted file",
        ),
        (
            File {
                method: 14,
                ..bad()
            },
            "packing with LZMA instead of deflate is not supported",
        ),
        (File { method: 9, ..bad() }, "DEFLATE64"),
        (
            File {
                method: 77,
                ..bad()
            },
            "method 77",
        ),
        (
            File {
                unix_mode: 0o120_777,
                ..bad()
            },
            "a symbolic link",
        ),
        (
            File {
                checksum: 7,
                ..bad()
            },
            "its checksum is wrong",
        ),
        (
            File { length: 8, ..bad() },
            "it does not unpack to its 8 bytes",
        ),
        (
            File {
                length: 10,
                ..bad()
            },
            "it does not unpack to its 10 bytes",
        ),
        (
            File {
                packed: vec![0xff; 9],
                ..bad()
            },
            "damaged in its archive",
        ),
    ] {
        let zip = zip(&[file, stored("good", "fine")]);
        let message = error(zip.clone(), "bad");
        assert!(
            message.starts_with("data.zip/bad: ") && message.contains(cause),
            "{message}"
        );
        assert_eq!(text(&mut Assets::new(zip), "good").unwrap(), "fine");
    }
}

#[test]
fn an_archive_that_cannot_be_read_is_named() {
    let whole = archive(&[stored("a", "text")]);
    let mut miscounted = whole.clone();
    miscounted[whole.len() - 14..][..4].copy_from_slice(&[2, 0, 2, 0]);
    let mut last_part = whole.clone();
    last_part[whole.len() - 18] = 1;
    for (bytes, cause) in [
        (
            last_part,
            "an archive that is split into several files is not supported",
        ),
        (Vec::new(), "the file is empty"),
        (
            whole[..whole.len() - 30].into(),
            "this is not a zip archive, or it was cut short",
        ),
        (
            miscounted,
            "the archive is damaged: it lists 1 of its 2 entries",
        ),
    ] {
        let message = error(Zip::from_bytes("data.zip", bytes), "a");
        assert_eq!(message, format!("data.zip/a: it needs data.zip: {cause}"));
    }
    assert_eq!(
        error(Zip::new("none.zip"), "a"),
        "none.zip/a: it needs none.zip: no such file"
    );
}

#[test]
fn limits_hold_whatever_size_an_entry_claims() {
    let zeros = deflated("a", vec![0; 1 << 20]);
    let claiming = |length| {
        let style = Style {
            zip64: true,
            ..Style::default()
        };
        let bytes = styled(
            &[File {
                length,
                ..zeros.clone()
            }],
            style,
        );
        let mut assets = Assets::without_thread(Zip::from_bytes("data.zip", bytes));
        assets.set_limits(Limits {
            text_bytes: 1_000,
            ..Limits::default()
        });
        assets
    };
    for length in [1 << 20, u64::MAX] {
        let cause = text(&mut claiming(length), "a");
        assert!(matches!(
            cause,
            Err(Cause::TooLarge {
                limit: "text_bytes",
                ..
            })
        ));
    }
    let cause = text(&mut claiming(1_000), "a").unwrap_err().to_string();
    assert!(
        cause.ends_with("it does not unpack to its 1000 bytes"),
        "{cause}"
    );
}

#[test]
fn replacing_an_archive_reloads_its_files() {
    let root = folder("zip-reload");
    let base = Memory::new().with_static("a", b"base");
    let mut assets = Assets::new(Layers::new(base).with(Zip::new(root.join("mod.zip"))));
    assert_eq!(latest(&mut assets, "a").unwrap(), "base");

    // Each has another length, so that the test does not depend on the file system's clock.
    let mut damaged = stored("a", "the third");
    damaged.packed[0] = b'T';
    let mended = archive(&[stored("a", "the third"), stored("b", "")]);
    for (bytes, expected, errors) in [
        (archive(&[stored("a", "first")]), "first", 0),
        (mended[..20].into(), "first", 1),
        (archive(&[stored("a", "second")]), "second", 0),
        (archive(&[damaged]), "second", 1),
        (mended, "the third", 0),
        (archive(&[stored("b", "")]), "base", 0),
        (archive(&[stored("a", "back")]), "back", 0),
    ] {
        write(&root, "mod.zip", bytes);
        assert_eq!(latest(&mut assets, "a").unwrap(), expected);
        assert_eq!(assets.take_reload_errors().len(), errors);
    }
    fs::remove_file(root.join("mod.zip")).unwrap();
    assert_eq!(latest(&mut assets, "a").unwrap(), "base");
}

#[test]
fn a_mod_may_lie_in_one_folder_or_not() {
    let root = folder("zip-mods");
    write(
        &root,
        "winter.zip",
        archive(&[stored("Winter/art/tree", "snowy")]),
    );
    write(&root, "heroes.zip", archive(&[stored("art/hero", "new")]));
    let mut assets = Assets::new(Layers::new(Memory::new()).with_mods(&root).unwrap());
    assert_eq!(text(&mut assets, "art/tree").unwrap(), "snowy");
    assert_eq!(text(&mut assets, "art/hero").unwrap(), "new");
}

#[test]
fn the_name_of_a_mod_does_not_say_where_its_paths_start() {
    let root = folder("zip-mod-names");
    let publish = |text: &str| {
        let music = [stored("music/theme", text)];
        write(&root, "music.zip", archive(&music));
        let winter = [
            stored("winter/art/hero", text),
            stored("winter/art/bad", b"\xff"),
        ];
        write(&root, "winter (1).zip", archive(&winter));
    };
    publish("one");
    let mut assets = lister(Layers::new(Memory::new()).with_mods(&root).unwrap());
    for text in ["one", "another"] {
        publish(text);
        for path in ["music/theme", "art/hero"] {
            assert_eq!(latest(&mut assets, path).unwrap(), text);
        }
    }
    for (folder, files) in [("music", "theme"), ("art", "bad hero")] {
        assert_eq!(crate::listing::names(&mut assets, folder).unwrap(), files);
    }
    for (path, place) in [
        ("music/Theme", "music.zip/music/theme exists"),
        ("art/Hero", "winter (1).zip/winter/art/hero exists"),
        ("art/bad", "winter (1).zip/winter/art/bad:"),
    ] {
        let error = assets.load_now::<String>(path, &mut Default::default());
        let error = error.unwrap_err().to_string();
        assert!(error.contains(place), "{error}");
    }
}

#[test]
fn a_mutated_archive_gives_the_right_bytes_or_an_error() {
    let files = [
        deflated("a/b", "one ".repeat(20)),
        stored("longer name", "two"),
    ];
    let (mut rng, mut outcomes) = (Rng::new(16), [0; 2]);
    for whole in styles().map(|style| styled(&files, style)) {
        for _ in 0..300 {
            let mut bytes = whole.clone();
            for _ in 0..=rng.below(3) {
                let at = rng.below(bytes.len());
                match rng.below(8) {
                    0 => bytes.truncate(at + 1),
                    1 => bytes.insert(at, 0),
                    2 => bytes
                        .iter_mut()
                        .skip(at)
                        .take(8)
                        .for_each(|byte| *byte = 0xff),
                    _ => bytes[at] = rng.below(256) as u8,
                }
            }
            let mut assets = Assets::without_thread(Zip::from_bytes("data.zip", bytes));
            for (path, expected) in [("a/b", "one ".repeat(20)), ("longer name", "two".into())] {
                let loaded = text(&mut assets, path);
                outcomes[usize::from(loaded.is_ok())] += 1;
                match loaded {
                    Ok(text) => assert_eq!(text, expected),
                    Err(cause) => assert!(!cause.to_string().contains("panicked"), "{cause}"),
                }
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}
