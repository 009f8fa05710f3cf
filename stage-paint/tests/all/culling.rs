//! Emitters that no view shows.

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    Color, LayerMotion, NodeId, Place, Quad, Rect, Rng, Stage, StateHasher, View, ViewId,
};
use stage_paint::{
    Emitter, StagePaint, advance_particles, hash_particles, refresh_particles,
    refresh_visible_particles,
};

use crate::support::{quads, shown_mesh};

const SCREEN: Vec2 = vec2(64.0, 64.0);
const FAR: Vec2 = vec2(1000.0, 0.0);

fn puff_at(pos: Vec2) -> (Stage, NodeId) {
    let mut stage = Stage::new();
    stage.set_screen_size(SCREEN);
    let emitter = Emitter {
        burst: 10,
        ..Emitter::default()
    };
    let node = stage.emitter_add(None, pos, emitter).unwrap();
    advance_particles(&mut stage, 0.1);
    (stage, node)
}

fn built(stage: &mut Stage, node: NodeId) -> usize {
    refresh_visible_particles(stage, 1.0);
    quads(shown_mesh(stage, node)).len()
}

#[test]
fn a_mesh_is_built_only_while_some_view_shows_it() {
    let (mut stage, node) = puff_at(FAR);
    assert_eq!(built(&mut stage, node), 0);
    let view = stage.view_add(View::default());
    stage.view_camera_mut(view).unwrap().teleport(FAR);
    assert_eq!(built(&mut stage, node), 10);
    stage.node_mut(node).unwrap().set_visible(false);
    assert_eq!(built(&mut stage, node), 0);
    stage.node_mut(node).unwrap().set_visible(true);
    assert_eq!(built(&mut stage, node), 10);
    stage.view_remove(view).unwrap();
    assert_eq!(built(&mut stage, node), 0);
    stage.set_screen_size(Vec2::ZERO);
    assert_eq!(built(&mut stage, node), 10);
}

#[test]
fn a_list_with_no_camera_has_the_particles_that_were_culled() {
    let (mut stage, node) = puff_at(FAR);
    let mut whole = stage.clone();
    refresh_particles(&mut whole, 0.5);
    refresh_visible_particles(&mut stage, 0.5);
    assert_eq!(stage.draw_list().len(), 1);
    assert_eq!(shown_mesh(&stage, node), shown_mesh(&whole, node));
}

#[test]
fn a_camera_that_moves_after_the_culling_finds_the_particles() {
    let (mut stage, node) = puff_at(FAR);
    assert_eq!(built(&mut stage, node), 0);
    assert!(stage.view_draw_list(ViewId::MAIN, 1.0).unwrap().is_empty());
    assert!(quads(shown_mesh(&stage, node)).is_empty());
    stage.camera_mut().teleport(FAR);
    assert_eq!(stage.view_draw_list(ViewId::MAIN, 1.0).unwrap().len(), 1);
}

#[test]
fn what_changes_between_ticks_is_seen_in_the_next_frame() {
    let (mut stage, node) = puff_at(FAR);
    let mut grown = stage.clone();
    stage.particles_mut(node).unwrap().burst_at(-FAR, 1);
    assert_eq!(built(&mut stage, node), 11);
    let emitter = grown.particles_mut(node).unwrap().emitter_mut();
    emitter.size_over_life = vec![600.0];
    assert_eq!(built(&mut grown, node), 10);
}

/// The quads that reach into a view, with the boxes that they have on the screen.
fn on_screen(stage: &mut Stage, view: ViewId, alpha: f32) -> Vec<(Rect, [u8; 4])> {
    let viewport = stage.view(view).unwrap().rect;
    let (list, mut seen) = (stage.view_draw_list(view, alpha).unwrap(), Vec::new());
    for chunk in list.chunks() {
        let place = |quad: &Quad| {
            let to_screen = chunk.transform() * quad.transform();
            (
                Rect::from_size(Vec2::ONE).transformed(to_screen),
                quad.color,
            )
        };
        for batch in chunk.batches() {
            if let stage_core::Items::Quads(quads) = batch.items {
                seen.extend(quads.iter().map(place));
            }
        }
    }
    seen.retain(|(rect, _)| rect.overlaps(viewport.unwrap_or(Rect::from_size(SCREEN))));
    seen
}

fn emitters_on_rigs(stage: &mut Stage, rng: &mut Rng) -> Vec<NodeId> {
    let mut nodes = Vec::new();
    for seed in 0..40 {
        let parent = stage.root_add(Place {
            layer: seed as i32 % 3,
            ..Place::default()
        });
        let emitter = Emitter {
            seed,
            rate: 40.0,
            life: 0.1..0.2,
            speed: 0.0..rng.range(0.0..900.0),
            size_over_life: vec![0.5, 3.0],
            color_over_life: vec![Color::RED, Color::WHITE],
            ..Emitter::default()
        };
        let node = stage.emitter_add(Some(parent), Vec2::X, emitter).unwrap();
        let mut edit = stage.node_mut(node).unwrap();
        edit.set_flip_x(rng.chance(0.5))
            .set_size(vec2(rng.range(0.0..80.0), 0.0));
        nodes.extend([parent, node]);
    }
    nodes
}

#[test]
fn culling_changes_no_view_no_bounds_and_no_hash() {
    let (mut stage, mut rng) = (Stage::new(), Rng::new(12));
    stage.set_screen_size(SCREEN);
    stage.set_layer_motion(1, LayerMotion::Parallax(vec2(0.3, 1.5)));
    stage.set_layer_motion(2, LayerMotion::Fixed);
    let inset = stage.view_add(View {
        rect: Some(Rect::new(10.0, 10.0, 20.0, 30.0)),
        ..View::default()
    });
    let nodes = emitters_on_rigs(&mut stage, &mut rng);
    let (world, mut culled, mut shown) = (Rect::new(-150.0, -150.0, 300.0, 300.0), 0, 0);
    for tick in 0..120 {
        stage.begin_tick();
        stage.set_pixel_snap(tick % 2 == 0);
        for _ in 0..20 {
            let mut node = stage.node_mut(*rng.choose(&nodes).unwrap()).unwrap();
            node.set_pos(rng.point_in(world))
                .set_rotation(rng.range(-3.0..3.0));
        }
        for view in [ViewId::MAIN, inset] {
            let camera = stage.view_camera_mut(view).unwrap();
            camera.set_center(rng.point_in(world));
            camera
                .set_zoom(rng.range(0.5..9.0))
                .set_rotation(rng.unit());
        }
        advance_particles(&mut stage, 0.05);
        for alpha in [0.0, rng.unit(), 1.0] {
            let mut whole = stage.clone();
            refresh_particles(&mut whole, alpha);
            refresh_visible_particles(&mut stage, alpha);
            for view in [ViewId::MAIN, inset] {
                let seen = on_screen(&mut stage, view, alpha);
                assert_eq!(seen, on_screen(&mut whole, view, alpha), "tick {tick}");
                shown += seen.len();
            }
            for &node in nodes.iter().skip(1).step_by(2) {
                assert_eq!(stage.world_bounds(node), whole.world_bounds(node));
                culled += usize::from(shown_mesh(&stage, node).is_empty());
            }
            let [ours, theirs] = [&stage, &whole].map(|stage| {
                let mut hasher = StateHasher::new();
                hash_particles(stage, &mut hasher);
                hasher.finish()
            });
            assert_eq!(ours, theirs);
        }
    }
    assert!(culled > 7_000 && shown > 1_000, "{culled}, {shown}");
}
