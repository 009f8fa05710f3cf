//! A steady frame allocates nothing. This has its own allocator, and so its own file.
#![cfg(test)]

use stage_assets::{Assets, Cause, Gate, Layers, Load, LoadState, Memory, game_folder};
use stage_core::{Place, Resources, Stage};

#[test]
fn a_steady_frame_allocates_nothing_even_with_reloading_on() {
    let (mut resources, mut stage) = (Resources::new(), Stage::new());
    stage.root_add(Place::default());
    let mut assets = Assets::new(game_folder!("tests/samples"));
    assets.set_reloading(true);
    let mut gate = Gate::new();
    let text = gate.add(assets.load::<String>("gun.ron"));
    let _missing = assets.load::<String>("a file with a long name that is not there");
    assets.wait_all(&mut resources);

    let counted = allocation_counter::measure(|| {
        for _ in 0..100 {
            assets.update(&mut resources);
            assets.wait_all(&mut resources);
            assets.refresh(&mut stage);
            assert!(assets.take_reload_errors().is_empty());
            assert_eq!(
                (gate.poll(&assets), gate.revision(&assets)),
                (LoadState::Ready, 0)
            );
            assert!(assets.get(&text.clone()).is_some());
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn watching_layers_allocates_nothing() {
    struct Names;

    let patch = Memory::new().with_static("all/a", b"patched");
    let layers = Layers::new(game_folder!("tests"))
        .with(patch)
        .with(game_folder!("src").confined());
    #[cfg(feature = "zip")]
    {
        let empty = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("empty.zip");
        std::fs::write(&empty, [&b"PK\x05\x06"[..], &[0; 18]].concat()).unwrap();
        layers.push(stage_assets::Zip::new(empty));
        layers.push(stage_assets::game_zip!("absent.zip"));
    }
    let (mut assets, mut resources) = (Assets::new(layers), Resources::new());
    assets.register_async(|load: Load| async move {
        load.list("").await?;
        Ok::<_, Cause>(Names)
    });
    assets.set_reloading(true);
    assets.load_now::<Names>("all/x", &mut resources).unwrap();
    for path in ["samples/gun.ron", "all/a", "lib.rs"] {
        assets.load_now::<String>(path, &mut resources).unwrap();
    }
    let _missing = assets.load::<String>("a file with an áccent that is not there");
    assets.wait_all(&mut resources);
    assets.update(&mut resources);

    let counted = allocation_counter::measure(|| {
        for _ in 0..100 {
            assets.update(&mut resources);
        }
    });
    assert_eq!(counted.count_total, 0);
}
