//! The picture of a following camera under pixel snapping.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Follow, LayerMotion, NodeId, Place, Rect, Rng, Stage, ViewId};

use crate::support::drawn_at;

const ALPHAS: [f32; 5] = [0.0, 0.21, 0.5, 0.83, 1.0];
const WAYS: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, vec2(-1.0, -0.6)];
/// A corner of the ground, which is always in sight.
const GROUND: Vec2 = Vec2::splat(-4000.0);

struct Walk {
    stage: Stage,
    platform: NodeId,
    hero: NodeId,
}

/// Where things are on the screen in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Picture {
    hills: Vec2,
    ground: Vec2,
    hero: Vec2,
}

impl Walk {
    fn new(zoom: f32, smoothing: f32, dead_zone: f32) -> Self {
        let mut stage = Stage::new();
        stage.set_screen_size(vec2(320.0, 180.0));
        stage.set_pixel_snap(true);
        stage.set_layer_motion(-1, LayerMotion::Parallax(vec2(0.4, 0.7)));
        let ground = Place::solid(GROUND * -2.0, Color::GREEN).at(GROUND);
        stage.root_add(Place {
            layer: -1,
            ..ground.clone()
        });
        stage.root_add(ground);
        let platform = stage.root_add(Place::default().at(vec2(0.3, 0.6)));
        let hero = Place::solid(vec2(4.0, 4.0), Color::RED);
        let hero = stage.node_add(Some(platform), hero).unwrap();
        stage.camera_mut().set_zoom(zoom).set_follow(Follow {
            smoothing,
            dead_zone: Vec2::splat(dead_zone),
            ..Follow::new(hero)
        });
        let mut walk = Self {
            stage,
            platform,
            hero,
        };
        walk.tick(Vec2::ZERO, Vec2::ZERO);
        walk
    }

    fn tick(&mut self, platform: Vec2, hero: Vec2) {
        let stage = &mut self.stage;
        stage.begin_tick();
        stage.node_mut(self.platform).unwrap().move_by(platform);
        stage.node_mut(self.hero).unwrap().move_by(hero);
        stage.advance(1.0 / 60.0);
    }

    fn picture(&mut self, alpha: f32) -> Picture {
        let [hills, ground, hero] = drawn_at(&mut self.stage, alpha)[..] else {
            panic!("something is out of sight");
        };
        Picture {
            hills,
            ground,
            hero,
        }
    }

    fn pictures(&mut self, ticks: usize, platform: Vec2, hero: Vec2) -> Vec<Picture> {
        let tick = |_| {
            self.tick(platform, hero);
            ALPHAS.map(|alpha| self.picture(alpha))
        };
        (0..ticks).flat_map(tick).collect()
    }
}

/// Whether nothing in `places` moves against `way`, nor at all on an axis where that is zero.
fn keeps_to(way: Vec2, places: impl Iterator<Item = Vec2>) -> bool {
    let places: Vec<_> = places.collect();
    places.windows(2).all(|pair| {
        let step = pair[1] - pair[0];
        let wrong = Vec2::select(way.cmpeq(Vec2::ZERO), step.abs(), -step * way.signum());
        wrong.max_element() < 0.01
    })
}

#[test]
fn the_world_never_scrolls_backwards_under_a_steady_walk() {
    for zoom in [1.0, 2.0, 3.0, 4.0, 1.5, 0.5] {
        for (smoothing, dead_zone) in [(0.0, 0.0), (0.0, 9.0), (0.05, 0.0), (0.1, 9.0)] {
            for (way, speed) in WAYS
                .into_iter()
                .flat_map(|way| [0.13, 0.7, 2.3].map(|speed| (way, speed)))
            {
                let case = format!("{zoom} {smoothing} {dead_zone} {way} {speed}");
                let mut walk = Walk::new(zoom, smoothing, dead_zone);
                let mut all = Vec::new();
                for stride in [way * speed, Vec2::ZERO, way * speed] {
                    all.extend(walk.pictures(70, Vec2::ZERO, stride));
                }
                assert!(keeps_to(-way, all.iter().map(|it| it.ground)), "{case}");
                assert!(keeps_to(-way, all.iter().map(|it| it.hills)), "{case}");
                let whole = |it: &Picture| [it.ground, it.hero].map(Vec2::fract) == [Vec2::ZERO; 2];
                assert!(zoom.fract() != 0.0 || all.iter().all(whole), "{case}");
            }
        }
    }
}

#[test]
fn a_followed_node_pulls_ahead_and_falls_back_without_a_tremble() {
    for zoom in [1.0, 2.0, 3.0, 4.0] {
        for (smoothing, dead_zone) in [(0.05, 0.0), (0.1, 0.0), (0.1, 9.0)] {
            for (way, speed) in WAYS
                .into_iter()
                .flat_map(|way| [0.13, 0.7, 2.3].map(|speed| (way, speed)))
            {
                let case = format!("{zoom} {smoothing} {dead_zone} {way} {speed}");
                let mut walk = Walk::new(zoom, smoothing, dead_zone);
                let walking = walk.pictures(200, Vec2::ZERO, way * speed);
                assert!(keeps_to(way, walking.iter().map(|it| it.hero)), "{case}");
                let stopped = walk.pictures(100, Vec2::ZERO, Vec2::ZERO);
                assert!(keeps_to(-way, stopped.iter().map(|it| it.hero)), "{case}");
            }
        }
    }
}

#[test]
fn walking_on_a_moving_platform_scrolls_one_way() {
    for zoom in [1.0, 3.0] {
        for (platform, hero) in [(0.4, 0.7), (-0.9, 2.3), (1.7, -0.6)] {
            let mut walk = Walk::new(zoom, 0.05, 0.0);
            let all = walk.pictures(120, Vec2::X * platform, Vec2::X * hero);
            let grounds = all.iter().map(|it| it.ground);
            assert!(keeps_to(Vec2::NEG_X, grounds), "{zoom} {platform} {hero}");
        }
    }
}

#[test]
fn any_play_is_drawn_near_the_camera_and_within_its_bounds_whatever_was_drawn_before() {
    let (mut rng, bounds) = (Rng::new(4), Rect::new(-170.0, -100.0, 340.0, 200.0));
    for _ in 0..40 {
        let (zoom, smoothing) = (1.0 + rng.below(2) as f32, rng.below(3) as f32 * 0.04);
        let [mut drawn, mut undrawn] = [(); 2].map(|()| {
            let mut walk = Walk::new(zoom, smoothing, 0.0);
            walk.stage.camera_mut().set_bounds(bounds);
            walk
        });
        let mut stride = Vec2::ZERO;
        for _ in 0..200 {
            if rng.chance(0.1) {
                let goal = rng.point_in(bounds) - drawn.stage.world_origin(drawn.hero).unwrap();
                stride = goal.normalize() * rng.range(-0.5..2.0).max(0.0);
            }
            let center = drawn.stage.camera().center();
            let mut all = vec![drawn.picture(1.0)];
            all.extend(drawn.pictures(1, Vec2::ZERO, stride));
            undrawn.tick(Vec2::ZERO, stride);
            let moved = drawn.stage.camera().center() - center;
            assert!(keeps_to(-moved, all.iter().map(|it| it.ground)), "{all:?}");

            let last = all[ALPHAS.len()].ground;
            let exact = drawn.stage.world_to_screen(ViewId::MAIN, GROUND).unwrap();
            assert!(last.abs_diff_eq(exact, zoom + 1.01), "{last} {exact}");
            let corner = GROUND - last / zoom;
            let seen = Rect::from_pos_size(corner, vec2(320.0, 180.0) / zoom);
            assert_eq!(bounds.union(seen), bounds);
        }
        assert_eq!(undrawn.picture(0.6), drawn.picture(0.6));
    }
}
