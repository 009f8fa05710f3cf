//! What a build says of a format that it leaves out.

use stage_assets::{Assets, Memory};
use stage_level::{Level, register_levels};

#[test]
fn a_format_loads_or_the_error_names_its_feature() {
    let project = r#"{"jsonVersion": "1.5.3",
        "levels": [{"identifier": "A", "pxWid": 4, "pxHei": 4, "layerInstances": []}]}"#;
    let map = r#"<map width="1" height="1" tilewidth="4" tileheight="4"/>"#;
    for (text, feature, is_on) in [
        (project, "`ldtk`", cfg!(feature = "ldtk")),
        (map, "`tiled`", cfg!(feature = "tiled")),
    ] {
        let mut assets =
            Assets::without_thread(Memory::new().with_static("level", text.as_bytes()));
        register_levels(&mut assets);
        match assets.load_now::<Level>("level", &mut Default::default()) {
            Ok(level) => assert!(is_on && level.bounds().max.x == 4.0),
            Err(error) => assert!(!is_on && error.to_string().contains(feature), "{error}"),
        }
    }
}
