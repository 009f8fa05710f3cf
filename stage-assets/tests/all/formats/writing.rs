//! What writing a prefab or a PNG does to the file that was there.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use stage_assets::{Folder, Prefab, write_png};
use stage_core::glam::uvec2;
use stage_core::{Color, Image};

use super::support::Game;
use crate::files::folder;

/// `write` makes the file `link` in the folder that it is given.
fn check_writer(name: &str, write: impl Fn(&Path)) {
    let root = folder(name);
    let target = root.join("far/target");
    fs::create_dir(root.join("far")).unwrap();
    symlink("far/hop", root.join("link")).unwrap();
    symlink("target", root.join("far/hop")).unwrap();
    write(&root);
    let whole = fs::read(&target).unwrap();

    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    let mut old = File::open(&target).unwrap();
    write(&root);
    assert_eq!(fs::read(&target).unwrap(), whole);
    let mode = target.metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o640);
    assert!(root.join("link").is_symlink());
    assert_eq!(root.join("far").read_dir().unwrap().count(), 2);

    // The old file was never cut short, so a crash at any moment would have left it whole.
    let mut kept = Vec::new();
    old.read_to_end(&mut kept).unwrap();
    assert_eq!(kept, b"old");
}

#[test]
fn a_prefab_is_replaced_whole_through_links_and_keeps_its_permissions() {
    let gun: Prefab = Game::new().load("scenes/gun.ron");
    check_writer("linked-prefab", |root| {
        gun.save(&Folder::new(root), "link").unwrap();
    });
}

#[test]
fn a_png_is_replaced_whole_through_links_and_keeps_its_permissions() {
    let image = Image::filled(uvec2(2, 2), Color::RED).unwrap();
    check_writer("linked-png", |root| {
        write_png(root.join("link"), &image).unwrap();
    });
}
