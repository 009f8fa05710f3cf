use std::f32::consts::FRAC_PI_2;

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Filter, Image, NodeId, Place, Quad, Rect, Resources, Rng, Stage, math};
use stage_paint::{
    Emitter, Particles, SpawnArea, StagePaint, advance_particles, refresh_particles,
};

use crate::support::{AWKWARD, quads, shown_mesh};

struct Rig {
    stage: Stage,
    node: NodeId,
}

impl Rig {
    fn new(emitter: Emitter) -> Self {
        Self::on(Stage::new(), emitter)
    }

    fn on(mut stage: Stage, emitter: Emitter) -> Self {
        let node = stage.emitter_add(None, Vec2::ZERO, emitter).unwrap();
        Self { stage, node }
    }

    fn particles(&mut self) -> &mut Particles {
        self.stage.particles_mut(self.node).unwrap()
    }

    fn run(&mut self, ticks: u32, dt: f32) -> &mut Self {
        for _ in 0..ticks {
            advance_particles(&mut self.stage, dt);
            self.stage.begin_tick();
        }
        self
    }

    fn count(&mut self) -> usize {
        self.particles().count()
    }

    fn drawn(&mut self, alpha: f32) -> Vec<Quad> {
        refresh_particles(&mut self.stage, alpha);
        quads(shown_mesh(&self.stage, self.node))
    }

    fn centers(&mut self, alpha: f32) -> Vec<Vec2> {
        self.drawn(alpha)
            .iter()
            .map(|quad| quad.origin + (quad.x_axis + quad.y_axis) / 2.0)
            .collect()
    }
}

/// Particles that fly right at `speed` for ten seconds.
fn rightwards(speed: f32) -> Emitter {
    Emitter {
        direction: 0.0..0.0,
        speed: speed..speed,
        life: 10.0..10.0,
        ..Emitter::default()
    }
}

#[track_caller]
fn assert_near(got: &[Vec2], want: &[Vec2]) {
    let near = got.len() == want.len() && got.iter().zip(want).all(|(a, b)| a.distance(*b) < 0.01);
    assert!(near, "got {got:?}, want {want:?}");
}

#[test]
fn the_same_seed_gives_the_same_particles_however_often_they_are_drawn() {
    let after = |seed, drawn| {
        let mut rig = Rig::new(Emitter {
            seed,
            rate: 90.0,
            life: 0.2..0.9,
            area: SpawnArea::Disc(5.0),
            ..Emitter::default()
        });
        for _ in 0..60 {
            rig.run(1, 1.0 / 60.0);
            if drawn {
                rig.drawn(0.3);
            }
        }
        rig.drawn(1.0)
    };
    assert_eq!(after(1, false), after(1, true));
    assert_ne!(after(1, false), after(2, false));
}

#[test]
fn a_rate_is_kept_at_any_tick_rate() {
    for hertz in [1, 30, 50, 60, 144] {
        let mut rig = Rig::new(Emitter {
            rate: 50.0,
            ..rightwards(50.0)
        });
        let want: Vec<_> = (0..100).rev().map(|x| vec2(x as f32, 0.0)).collect();
        assert_near(&rig.run(2 * hertz, 1.0 / hertz as f32).centers(1.0), &want);
    }
}

#[test]
fn gravity_and_drag_follow_the_true_path_at_any_tick_rate() {
    let coast = (1.0 - math::exp(-2.0)) / 2.0;
    for (drag, want) in [
        (0.0, vec2(100.0, 25.0)),
        (2.0, vec2(100.0 * coast, 25.0 * (1.0 - coast))),
    ] {
        for hertz in [1, 10, 60, 240] {
            let mut rig = Rig::new(Emitter {
                burst: 1,
                gravity: vec2(0.0, 50.0),
                drag,
                ..rightwards(100.0)
            });
            assert_near(&rig.run(hertz, 1.0 / hertz as f32).centers(1.0), &[want]);
        }
    }
}

#[test]
fn frames_between_ticks_show_each_particle_where_it_then_was() {
    let mut rig = Rig::new(Emitter {
        burst: 1,
        rate: 4.0,
        ..rightwards(8.0)
    });
    rig.run(1, 1.0);
    assert_near(&rig.centers(0.0), &[Vec2::ZERO]);
    assert_near(
        &rig.centers(0.625),
        &[vec2(5.0, 0.0), vec2(3.0, 0.0), vec2(1.0, 0.0)],
    );
}

#[test]
fn colour_size_and_spin_follow_its_life() {
    let image = Image::filled(uvec2(4, 2), Color::WHITE).unwrap();
    let mut rig = Rig::new(Emitter {
        burst: 1,
        size: 10.0..10.0,
        spin: FRAC_PI_2 / 7.5..FRAC_PI_2 / 7.5,
        color_over_life: vec![Color::WHITE, Color::RED, Color::BLUE],
        size_over_life: vec![1.0, 5.0],
        region: Some(Resources::new().texture_add(image, Filter::Linear).into()),
        ..rightwards(0.0)
    });
    let quad = rig.run(1, 7.5).drawn(1.0)[0];
    assert_eq!(
        (quad.color, quad.source.size()),
        ([128, 0, 128, 255], uvec2(4, 2))
    );
    assert_near(
        &[quad.x_axis, quad.y_axis],
        &[vec2(0.0, 40.0), vec2(-20.0, 0.0)],
    );
    assert_eq!(rig.run(1, 2.5).drawn(1.0), []);
}

#[test]
fn each_area_is_filled_evenly() {
    let spread = |area| {
        Rig::new(Emitter {
            burst: 2000,
            capacity: 2000,
            area,
            ..Emitter::default()
        })
        .centers(1.0)
    };
    let share = |points: &[Vec2], test: fn(Vec2) -> bool| {
        points.iter().filter(|&&point| test(point)).count() as f32 / 2000.0
    };
    let disc = spread(SpawnArea::Disc(10.0));
    assert_eq!(share(&disc, |point| point.length() < 10.01), 1.0);
    assert!((share(&disc, |point| point.length() < 5.0) - 0.25).abs() < 0.03);
    assert_eq!(
        share(&spread(SpawnArea::Ring(10.0)), |point| (point.length()
            - 10.0)
            .abs()
            < 0.01),
        1.0
    );
    let line = spread(SpawnArea::Rect(Rect::new(0.0, 3.0, 40.0, 0.0)));
    assert!(
        (share(&line, |point| point.x < 10.0
            && (point.y - 3.0).abs() < 0.01)
            - 0.25)
            .abs()
            < 0.03
    );
}

#[test]
fn it_starts_stops_and_bursts_within_its_capacity() {
    let mut rig = Rig::new(Emitter {
        rate: 10.0,
        burst: 2,
        capacity: 30,
        autostart: false,
        ..rightwards(0.0)
    });
    assert_eq!(rig.run(5, 0.1).count(), 0);
    rig.particles().start();
    rig.particles().start();
    assert_eq!(rig.run(5, 0.1).count(), 7);
    rig.particles().stop();
    assert_eq!(rig.run(5, 0.1).count(), 7);
    rig.particles().burst(usize::MAX);
    assert_eq!(rig.count(), 30);
    rig.particles().clear();
    rig.particles().burst_at(vec2(3.0, 4.0), 1);
    assert_near(&rig.centers(1.0), &[vec2(3.0, 4.0)]);
}

#[test]
fn it_goes_when_it_is_done_and_not_before_it_began() {
    let mut rig = Rig::new(Emitter {
        rate: 10.0,
        duration: Some(0.5),
        life: 0.95..0.95,
        autostart: false,
        remove_when_done: true,
        ..Emitter::default()
    });
    rig.run(3, 0.1).particles().start();
    assert_eq!(rig.run(9, 0.1).count(), 5);
    assert!(!rig.particles().is_emitting());
    assert_eq!(rig.run(5, 0.1).count(), 1);
    assert_eq!(rig.run(1, 0.1).stage.node_count(), 0);
}

#[test]
fn a_moving_source_leaves_a_trail_spread_along_its_way() {
    let mut stage = Stage::new();
    let ship = stage.root_add(Place::solid(vec2(8.0, 8.0), Color::WHITE).centered());
    let mut rig = Rig::on(
        stage,
        Emitter {
            source: Some(ship),
            rate: 4.0,
            autostart: false,
            ..rightwards(0.0)
        },
    );
    rig.stage
        .node_mut(rig.node)
        .unwrap()
        .set_pos(vec2(0.0, 5.0));
    rig.run(1, 1.0).particles().start();
    rig.stage.node_mut(ship).unwrap().set_pos(vec2(40.0, 0.0));
    assert_near(
        &rig.run(1, 1.0).centers(1.0),
        &[10.0, 20.0, 30.0, 40.0].map(|x| vec2(x, -5.0)),
    );

    rig.stage
        .node_mut(ship)
        .unwrap()
        .teleport(vec2(500.0, 5.0))
        .set_rotation(FRAC_PI_2);
    let particles = rig.particles();
    particles.clear();
    particles.emitter_mut().speed = 8.0..8.0;
    particles.burst(1);
    assert_near(
        &rig.run(1, 0.5).centers(1.0),
        &[4.0, 2.0, 0.0].map(|y| vec2(500.0, y)),
    );

    rig.stage.node_remove(ship).unwrap();
    assert_eq!(rig.run(1, 1.0).count(), 3);
    assert!(!rig.particles().is_emitting());
}

#[test]
fn an_idle_emitter_is_not_touched() {
    let mut rig = Rig::new(Emitter {
        burst: 5,
        ..Emitter::default()
    });
    rig.stage.root_add(Place::solid(Vec2::ONE, Color::WHITE));
    assert_eq!(
        (rig.drawn(1.0).len(), rig.run(1, 2.0).drawn(1.0).len()),
        (5, 0)
    );
    let marker = Rect::new(1.0, 2.0, 3.0, 4.0);
    rig.stage
        .node_mut(rig.node)
        .unwrap()
        .edit_mesh(|mesh| mesh.push_rect(marker, Color::RED));
    assert_eq!(rig.run(3, 0.1).centers(0.5), [marker.center()]);
}

#[test]
fn hundreds_of_emitters_each_advance_once() {
    let mut stage = Stage::new();
    let emitter = Emitter {
        rate: 1.0,
        capacity: 4,
        ..rightwards(0.0)
    };
    let nodes: Vec<_> = (0..600)
        .map(|_| {
            stage
                .emitter_add(None, Vec2::ZERO, emitter.clone())
                .unwrap()
        })
        .collect();
    advance_particles(&mut stage, 1.0);
    assert!(
        nodes
            .iter()
            .all(|&node| stage.particles(node).unwrap().count() == 1)
    );
}

#[test]
fn a_huge_delta_leaves_the_stream_as_it_would_be() {
    let mut rig = Rig::new(Emitter {
        rate: 100.0,
        life: 0.995..0.995,
        ..Emitter::default()
    });
    assert_eq!(rig.run(1, 1e6).count(), 100);
}

#[test]
fn awkward_numbers_never_exceed_the_capacity() {
    let mut rng = Rng::new(4);
    for _ in 0..2000 {
        let mut number = || *rng.choose(&AWKWARD).unwrap();
        let mut rig = Rig::new(Emitter {
            capacity: 20,
            burst: 3,
            rate: number(),
            duration: Some(number()),
            life: number()..number(),
            area: SpawnArea::Disc(number()),
            speed: number()..number(),
            spin: number()..number(),
            size_over_life: vec![number(), number()],
            color_over_life: Vec::new(),
            gravity: vec2(0.0, number()),
            drag: number(),
            ..Emitter::default()
        });
        for _ in 0..3 {
            assert!(rig.run(1, number()).drawn(number()).len() <= rig.count() && rig.count() <= 20);
        }
    }
    let mut rig = Rig::new(Emitter {
        capacity: usize::MAX,
        burst: usize::MAX,
        ..Emitter::default()
    });
    assert_eq!(rig.count(), Emitter::MAX_CAPACITY);
}

/// Still particles, born quickly at a source that stands at x = 20.
fn trailing() -> (Rig, NodeId) {
    let mut stage = Stage::new();
    let source = stage.root_add(Place::default().at(vec2(20.0, 0.0)));
    let emitter = Emitter {
        source: Some(source),
        rate: 100.0,
        ..rightwards(0.0)
    };
    let mut rig = Rig::on(stage, emitter);
    rig.run(2, 0.1).particles().clear();
    (rig, source)
}

#[test]
fn an_emitter_that_goes_on_elsewhere_strews_nothing_on_the_way() {
    fn go(rig: &mut Rig, source: NodeId) {
        rig.stage
            .node_mut(source)
            .unwrap()
            .set_pos(vec2(300.0, 0.0));
    }
    let ways: [fn(&mut Rig, NodeId); 5] = [
        |rig, source| {
            rig.particles().stop();
            go(rig.run(1, 0.1), source);
            rig.particles().start();
        },
        |rig, source| {
            rig.particles().stop();
            go(rig, source);
            rig.particles().start();
        },
        |rig, source| {
            rig.particles().emitter_mut().rate = 0.0;
            go(rig.run(1, 0.1), source);
            rig.particles().emitter_mut().rate = 100.0;
        },
        |rig, _| {
            let other = rig.stage.root_add(Place::default().at(vec2(300.0, 0.0)));
            rig.stage.begin_tick();
            rig.particles().emitter_mut().source = Some(other);
        },
        |rig, _| {
            _ = rig
                .stage
                .node_mut(rig.node)
                .unwrap()
                .teleport(vec2(-280.0, 0.0))
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let (mut rig, source) = trailing();
        way(&mut rig, source);
        let centers = rig.run(1, 0.1).centers(1.0);
        let there = |center: &Vec2| center.abs_diff_eq(vec2(300.0, 0.0), 0.01);
        assert!(
            centers.len() == 10 && centers.iter().all(there),
            "{index}: {centers:?}"
        );
    }
    let (mut rig, source) = trailing();
    go(&mut rig, source);
    assert!(rig.run(1, 0.1).centers(1.0)[0].x < 60.0);
}

#[test]
fn a_puff_that_is_first_set_off_elsewhere_strews_nothing_on_the_way() {
    let mut stage = Stage::new();
    let source = stage.root_add(Place::default());
    let emitter = Emitter {
        source: Some(source),
        rate: 20.0,
        duration: Some(0.1),
        autostart: false,
        ..rightwards(0.0)
    };
    let mut rig = Rig::on(stage, emitter);
    rig.run(2, 0.1).particles().start();
    rig.stage
        .node_mut(source)
        .unwrap()
        .set_pos(vec2(300.0, 0.0));
    assert_near(&rig.run(1, 0.1).centers(1.0), &[vec2(300.0, 0.0); 2]);
}

#[test]
fn an_emitters_bounds_hold_its_particles_and_ignore_drawing() {
    let mut rig = Rig::new(Emitter {
        burst: 50,
        spin: -9.0..9.0,
        size: 2.0..8.0,
        size_over_life: vec![1.0, 2.0],
        ..Emitter::default()
    });
    let bounds = |rig: &Rig| rig.stage.world_bounds(rig.node).unwrap();
    let undrawn = bounds(rig.run(5, 0.1));
    for alpha in [0.0, 0.5, 1.0] {
        rig.drawn(alpha);
        assert_eq!(bounds(&rig), undrawn);
    }
    let drawn = shown_mesh(&rig.stage, rig.node).bounds();
    assert_eq!(undrawn.union(drawn), undrawn);
    assert_eq!(drawn.grown(12.0).union(undrawn), drawn.grown(12.0));
    assert_eq!(bounds(rig.run(6, 0.1)), Rect::NOTHING);
}
