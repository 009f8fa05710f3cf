//! A steady frame allocates nothing. This has its own allocator, and so its own file.
#![cfg(test)]

use stage_assets::{Assets, Gate, LoadState, game_folder};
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
