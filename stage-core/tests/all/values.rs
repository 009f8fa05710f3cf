//! Colours, screens, trigonometry and random numbers.

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{Color, Fit, Rect, Rng, Screen, math};

#[test]
fn colours_round_to_bytes_and_clamp() {
    assert_eq!(Color::hex(0x12_80_ff).to_bytes(), [0x12, 0x80, 0xff, 255]);
    assert_eq!(
        Color::rgba(f32::NAN, -1.0, 7.0, 0.2).to_bytes(),
        [0, 0, 255, 51]
    );
    assert_eq!(Color::WHITE.with_alpha(0.2).to_premultiplied(), [51; 4]);
    assert!((0..=255).all(|byte| Color::from_bytes([byte; 4]).to_bytes() == [byte; 4]));
}

#[test]
fn each_fit_places_the_game_in_the_window() {
    let fitted = |fit| {
        let screen = Screen::new(uvec2(320, 180), uvec2(1000, 600), fit);
        (screen.viewport(), screen.logical_size())
    };
    assert_eq!(
        fitted(Fit::Stretch),
        (Rect::new(0.0, 0.0, 1000.0, 600.0), vec2(320.0, 180.0))
    );
    assert_eq!(
        fitted(Fit::Letterbox),
        (Rect::new(0.0, 18.0, 1000.0, 563.0), vec2(320.0, 180.0))
    );
    assert_eq!(
        fitted(Fit::Integer),
        (Rect::new(20.0, 30.0, 960.0, 540.0), vec2(320.0, 180.0))
    );
    assert_eq!(
        fitted(Fit::Expand),
        (Rect::new(0.0, 0.0, 1000.0, 600.0), vec2(320.0, 192.0))
    );
}

#[test]
fn the_pointer_maps_to_logical_units_at_any_dpi() {
    for dpi in [1, 2] {
        let screen = Screen::new(uvec2(320, 180), uvec2(1000, 600) * dpi, Fit::Integer);
        assert_eq!(
            screen.to_logical(vec2(500.0, 300.0) * dpi as f32),
            vec2(160.0, 90.0)
        );
        assert!(screen.to_logical(vec2(10.0, 300.0) * dpi as f32).x < 0.0);
    }
}

#[test]
fn a_tiny_window_still_has_a_viewport_within_it() {
    for fit in [Fit::Stretch, Fit::Letterbox, Fit::Integer, Fit::Expand] {
        for pixels in [UVec2::ZERO, UVec2::ONE, uvec2(1, 900), uvec2(319, 179)] {
            let screen = Screen::new(uvec2(320, 180), pixels, fit);
            let surface = Rect::from_size(screen.pixel_size().as_vec2());
            assert!(!screen.viewport().is_empty() && surface.union(screen.viewport()) == surface);
            assert!(screen.transform().inverse().is_finite());
        }
    }
}

#[test]
fn any_surface_gives_a_usable_size_and_can_be_limited() {
    const SIDES: [u32; 8] = [0, 1, 2, 719, 1280, 16_385, 3_000_001, u32::MAX];
    for fit in [Fit::Stretch, Fit::Letterbox, Fit::Integer, Fit::Expand] {
        for pixels in SIDES.into_iter().flat_map(|x| SIDES.map(|y| uvec2(x, y))) {
            let screen = Screen::new(uvec2(320, 180), pixels, fit);
            let size = screen.logical_size();
            assert!(
                size.cmpge(vec2(320.0, 180.0)).all() && size.max_element() <= 16_384.0,
                "{screen:?}"
            );
            let limited = screen.limited_to(2048);
            let surface = Rect::from_size(limited.pixel_size().as_vec2());
            assert!(limited.pixel_size().max_element() <= 2048, "{limited:?}");
            assert!(!limited.viewport().is_empty(), "{limited:?}");
            assert_eq!(surface.union(limited.viewport()), surface);
            assert_eq!(limited.logical_size(), size);
        }
    }
}

#[test]
fn a_screen_that_can_expand_no_further_has_bars_and_no_distortion() {
    let screen = Screen::new(uvec2(320, 180), uvec2(10_000, 45), Fit::Expand);
    assert_eq!(screen.logical_size(), vec2(16_384.0, 180.0));
    assert_eq!(screen.viewport(), Rect::new(2952.0, 0.0, 4096.0, 45.0));
}

#[test]
fn neighbouring_scissors_share_no_pixel_and_leave_none() {
    let screen = Screen::new(uvec2(100, 100), uvec2(137, 137), Fit::Letterbox);
    let left = screen.scissor(Some(Rect::new(-9.0, 0.0, 59.0, 100.0)));
    let right = screen.scissor(Some(Rect::new(50.0, 0.0, f32::INFINITY, 100.0)));
    assert_eq!(
        (left.min.x, left.max.x, right.max.x),
        (0.0, right.min.x, 137.0)
    );
    assert!(
        screen
            .scissor(Some(Rect::new(f32::NAN, 0.0, 1.0, 1.0)))
            .is_empty()
    );
    assert!(
        screen
            .scissor(Some(Rect::new(200.0, 0.0, 1.0, 1.0)))
            .is_empty()
    );
}

#[test]
#[expect(
    clippy::disallowed_methods,
    reason = "the standard library is the reference"
)]
fn sine_and_cosine_are_accurate_at_every_magnitude() {
    let mut rng = Rng::new(5);
    for magnitude in [1.0, 7.0, 300.0, 8192.0, 1e5, 1e30] {
        for _ in 0..20_000 {
            let angle = rng.range(-magnitude..magnitude);
            let ((sin, cos), (true_sin, true_cos)) =
                (math::sin_cos(angle), f64::from(angle).sin_cos());
            assert!(
                (f64::from(sin) - true_sin)
                    .abs()
                    .max((f64::from(cos) - true_cos).abs())
                    < 2e-7,
                "{angle}"
            );
        }
    }
    assert_eq!(math::sin_cos(0.0), (0.0, 1.0));
}

#[test]
fn the_random_sequence_is_splitmix64() {
    let mut rng = Rng::new(0);
    assert_eq!(
        [rng.next_u64(), rng.next_u64()],
        [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]
    );
}

#[test]
fn random_choices_are_even_and_in_range() {
    let (mut rng, mut counts) = (Rng::new(9), [0; 4]);
    for _ in 0..4_000 {
        let mut cards = [0, 1, 2, 3];
        rng.shuffle(&mut cards);
        counts[cards[0]] += 1;
        assert!((1e6..1e6 + 0.125).contains(&rng.range(1e6..1e6 + 0.125)));
    }
    assert!(
        counts.iter().all(|count| (900..1100).contains(count)),
        "{counts:?}"
    );
    assert_eq!((rng.below(0), rng.choose::<u8>(&[])), (0, None));
}

#[test]
fn a_state_hash_tells_trees_apart_by_state_and_not_by_handles_or_meshes() {
    use stage_core::{Mesh, Place, Stage, StateHasher};
    let hash = |spare_nodes: usize, edit: fn(&mut Stage, stage_core::NodeId)| {
        let mut stage = Stage::new();
        (0..spare_nodes).for_each(|_| _ = stage.root_add(Place::default()));
        stage.clear();
        let node = stage.root_add(Place::mesh(Mesh::new()).at(vec2(1.5, 2.0)).named("hero"));
        stage.root_add(Place::default());
        edit(&mut stage, node);
        StateHasher::new().add(&stage).finish()
    };
    let plain = hash(0, |_, _| {});
    // Stored recordings depend on this very number.
    assert_eq!(plain, 15_655_895_616_241_778_977);
    assert_eq!(
        plain,
        hash(5, |stage, node| stage.node_mut(node).unwrap().edit_mesh(
            |mesh| mesh.push_rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::RED)
        ))
    );
    let edits: [fn(&mut Stage, stage_core::NodeId); 4] = [
        |stage, node| {
            _ = stage
                .node_mut(node)
                .unwrap()
                .set_pos(vec2(1.5_f32.next_up(), 2.0))
        },
        |stage, node| _ = stage.node_mut(node).unwrap().set_flip_y(true),
        |stage, node| {
            stage
                .node_reparent(stage.roots().last().unwrap(), Some(node))
                .unwrap()
        },
        |stage, _| _ = stage.camera_mut().set_zoom(2.0),
    ];
    assert!(edits.into_iter().all(|edit| hash(0, edit) != plain));
    assert_eq!(
        StateHasher::new()
            .add(&(-0.0_f32, f32::NAN, 7_usize))
            .finish(),
        StateHasher::new().add(&(0.0_f32, -f32::NAN, 7_u8)).finish()
    );
}

#[test]
fn a_fork_repeats_with_its_seed_and_is_not_its_parent_again() {
    let draws = |rng: &mut Rng| [(); 8].map(|()| rng.next_u64());
    let (mut parent, mut twin) = (Rng::new(7), Rng::new(7));
    let forked = draws(&mut parent.fork());
    assert_eq!(forked, draws(&mut twin.fork()));
    assert_ne!(forked, draws(&mut parent.fork()));
    let own = draws(&mut twin);
    assert!(forked.iter().all(|value| !own.contains(value)));
}
