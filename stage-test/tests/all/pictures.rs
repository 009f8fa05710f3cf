use std::path::Path;

use stage::assets::{Limits, read_image};
use stage::prelude::*;
use stage::tree::Image;
use stage_test::PictureCheck;

#[test]
fn a_picture_check_fails_with_evidence_and_updates_on_request() -> Result {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
    std::fs::remove_dir_all(&folder).ok();
    let [stored, actual, diff] =
        ["title.png", "title.actual.png", "title.diff.png"].map(|name| folder.join(name));
    let read = |path| read_image(path, &Limits::default());
    let check = PictureCheck {
        update: false,
        ..PictureCheck::default()
    };
    let update = PictureCheck {
        update: true,
        ..check.clone()
    };
    let fault = |image: &Image| check.compare(image, &stored).unwrap_err().to_string();

    let old = Image::filled(uvec2(4, 3), Color::BLUE)?;
    assert!(fault(&old).contains("no picture is stored yet") && !stored.exists());
    update.compare(&old, &stored)?;
    check.compare(&old, &stored)?;

    let mut new = old.clone();
    new.pixels_mut()[6] = [2, 0, 255, 255];
    assert!(fault(&new).contains("title.png: 1 pixels differ, the first at (2, 1)"));
    assert_eq!((read(&actual)?, read(&stored)?), (new.clone(), old));
    assert_eq!(
        [1, 2].map(|x| read(&diff).unwrap().pixel(x, 1)),
        [Some([0, 0, 64, 255]), Some([255, 0, 255, 255])]
    );
    assert!(
        fault(&Image::filled(uvec2(5, 3), Color::BLUE)?)
            .contains("the picture is 5x3, and the stored one 4x3")
    );

    PictureCheck {
        tolerance: 2,
        ..check.clone()
    }
    .compare(&new, &stored)?;
    PictureCheck {
        pixels: 1,
        ..check.clone()
    }
    .compare(&new, &stored)?;
    update.compare(&new, &stored)?;
    assert!(read(&stored)? == new && !actual.exists() && !diff.exists());
    Ok(())
}
