//! Players link a save into a folder that is synchronised or backed up.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use stage_save::SaveErrorKind::{Corrupt, Storage};

use crate::common::*;

/// A folder whose slot `a` is a link, and the empty folder that the link leads into.
fn linked(name: &str) -> (Scratch, Scratch) {
    let [local, cloud] = ["local", "cloud"].map(|side| Scratch::new(&format!("{name}-{side}")));
    fs::create_dir_all(&cloud.0).unwrap();
    link(&local, "a.ron", cloud.0.join("a.ron"));
    (local, cloud)
}

fn link(folder: &Scratch, file: &str, target: impl AsRef<Path>) {
    fs::create_dir_all(&folder.0).unwrap();
    symlink(target, folder.0.join(file)).unwrap();
}

#[test]
fn a_store_goes_through_a_linked_save() {
    let (local, cloud) = linked("through");
    assert_eq!(local.saves().load::<Progress>("a"), Ok(None));
    // The first store makes the target, and the second replaces it.
    for progress in [Progress::default(), sample()] {
        local.saves().store("a", &progress).unwrap();
        assert_eq!(cloud.saves().load("a"), Ok(Some(progress)));
        assert_eq!(cloud.files(), ["a.ron"]);
    }
}

#[test]
fn each_relative_link_of_a_chain_starts_from_its_own_folder() {
    let (local, cloud) = linked("chain");
    let beside = Path::new("..").join(cloud.0.file_name().unwrap());
    link(&local, "b.ron", beside.join("hop"));
    link(&cloud, "hop", "Real Save");
    local.saves().store("b", &sample()).unwrap();
    assert_eq!(cloud.read("Real Save"), SAMPLE);
    assert!(local.0.join("b.ron").is_symlink() && cloud.0.join("hop").is_symlink());
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_may_lead_to_another_file_system() {
    let local = Scratch::new("across");
    let far = Scratch(format!("/dev/shm/stage-save-{}", std::process::id()).into());
    far.write("a.ron", "(version: 1, value: 1)");
    link(&local, "a.ron", far.0.join("a.ron"));
    local.saves().store("a", &Plain::<u8>(2)).unwrap();
    assert_eq!(far.saves().load("a"), Ok(Some(Plain::<u8>(2))));
}

#[test]
fn a_corrupt_linked_save_is_kept_beside_its_target_and_the_link_stays() {
    let (local, cloud) = linked("kept");
    cloud.write("a.ron", "first");
    let kept = format!("kept as {}", cloud.0.join("a.ron.kept-1").display());
    assert_fails(local.saves().load::<Progress>("a"), Corrupt, &kept);
    cloud.write("a.ron", "second");
    local.saves().store("a", &sample()).unwrap();
    assert_eq!(
        ["a.ron.kept-1", "a.ron.kept-2", "a.ron"].map(|file| cloud.read(file)),
        ["first", "second", SAMPLE]
    );
}

#[test]
fn removing_a_linked_save_empties_the_slot_and_keeps_the_link() {
    let (local, cloud) = linked("remove");
    cloud.write("a.ron", SAMPLE);
    let mut saves = local.saves();
    saves.remove("a").unwrap();
    assert_eq!((saves.slots(), cloud.files()), (Ok(vec![]), vec![]));
    saves.store("a", &sample()).unwrap();
    assert_eq!(cloud.read("a.ron"), SAMPLE);
}

#[test]
fn a_save_on_a_drive_that_was_unplugged_is_not_lost_when_it_is_back() {
    let (local, cloud) = linked("unplugged");
    fs::remove_dir(&cloud.0).unwrap();
    let mut saves = local.saves();
    let progress: Progress = saves.load_or_default("a");
    assert_fails(saves.store("a", &progress), Storage, "folder is missing");

    cloud.write("a.ron", SAMPLE);
    saves.store("a", &progress).unwrap();
    assert_eq!(cloud.read("a.ron.kept-1"), SAMPLE);
}

#[test]
fn a_circle_of_links_is_an_error() {
    let (local, cloud) = linked("circle");
    link(&cloud, "a.ron", local.0.join("a.ron"));
    assert_fails(local.saves().store("a", &sample()), Storage, "circle");
}

#[test]
fn a_store_keeps_the_permissions_of_the_save() {
    let (local, cloud) = linked("private");
    cloud.write("a.ron", SAMPLE);
    let file = cloud.0.join("a.ron");
    for (folder, mode) in [(&local, 0o600), (&cloud, 0o660)] {
        fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
        folder.saves().store("a", &sample()).unwrap();
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}
