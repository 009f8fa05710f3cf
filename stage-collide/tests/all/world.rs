//! A world's answers beside those of asking every collider in turn.

use stage_collide::{
    CollideError, Collider, ColliderId, CollisionShape, CollisionWorld, QueryFilter,
};
use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Rect, Rng, StateHasher};

use crate::random_shapes::{Form, star};

const FIELD: Rect = Rect::new(-300.0, -300.0, 600.0, 600.0);

fn random_collider(rng: &mut Rng) -> Collider {
    let shape = match rng.below(10) {
        0 => CollisionShape::polygon(star(rng)).unwrap(),
        _ => Form::random(rng).shape(),
    };
    let scale = *rng
        .choose(&[0.01, 0.3, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0, 6.0])
        .unwrap();
    Collider {
        transform: Affine2::from_scale_angle_translation(
            vec2(scale, scale.abs()),
            rng.range(0.0..6.0),
            rng.point_in(FIELD),
        ),
        layers: 1 << rng.below(3),
        mask: if rng.chance(0.8) { u32::MAX } else { 0b101 },
        sensor: rng.chance(0.1),
        enabled: rng.chance(0.95),
        one_way: rng.chance(0.1).then(|| rng.direction()),
        ..Collider::new(shape)
    }
}

fn churn(world: &mut CollisionWorld, rng: &mut Rng) {
    for id in world.colliders().map(|(id, _)| id).collect::<Vec<_>>() {
        let pos = world.collider(id).unwrap().pos();
        match rng.below(12) {
            0 => _ = world.collider_remove(id).unwrap(),
            1 => world
                .collider_edit(id, |collider| *collider = random_collider(rng))
                .unwrap(),
            2 => world.teleport(id, rng.point_in(FIELD)).unwrap(),
            3..8 => world.set_pos(id, pos + rng.direction() * 9.0).unwrap(),
            _ => {}
        }
    }
    while world.collider_count() < 250 {
        world.collider_add(random_collider(rng)).unwrap();
    }
}

fn disc(radius: f32, pos: Vec2) -> Collider {
    Collider::new(CollisionShape::circle(Vec2::ZERO, radius).unwrap()).at(pos)
}

#[test]
fn queries_find_what_asking_every_collider_does() {
    let (rng, mut world) = (&mut Rng::new(7), CollisionWorld::new());
    let mut found = [0; 4];
    for _ in 0..20 {
        churn(&mut world, rng);
        for _ in 0..30 {
            let (mask, sensors, one_way) =
                (1 + rng.below(7) as u32, rng.chance(0.3), rng.chance(0.7));
            let mut filter = QueryFilter::new().with_mask(mask);
            filter = if sensors {
                filter.with_sensors()
            } else {
                filter
            };
            filter = if one_way {
                filter
            } else {
                filter.without_one_way()
            };
            let seen = || {
                let is_seen = move |c: &Collider| {
                    c.enabled
                        && c.layers & mask != 0
                        && (sensors || !c.sensor)
                        && (one_way || c.one_way.is_none())
                };
                world
                    .colliders()
                    .filter(move |(_, c)| is_seen(c))
                    .map(|(id, c)| (id, c.placed()))
            };
            let (origin, direction) = (rng.point_in(FIELD.grown(150.0)), rng.direction());
            let reach = *rng.choose(&[0.0, 20.0, 400.0, f32::INFINITY]).unwrap();

            let mut rays: Vec<_> = seen()
                .filter_map(|(id, shape)| Some((id, shape.ray(origin, direction, reach)?)))
                .collect();
            rays.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
            let all = world.ray_all(origin, direction, reach, filter);
            assert_eq!(
                all.iter()
                    .map(|(info, hit)| (info.id, *hit))
                    .collect::<Vec<_>>(),
                rays
            );
            assert_eq!(
                world.ray(origin, direction, reach, filter),
                all.first().copied()
            );

            let (shape, motion) = (Form::random(rng).shape(), direction * reach.min(1e7));
            let sweeps =
                seen().filter_map(|(id, other)| Some((id, shape.at(origin).sweep(motion, other)?)));
            let sweep = sweeps.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
            assert_eq!(
                world
                    .sweep(shape.at(origin), motion, filter)
                    .map(|(info, hit)| (info.id, hit)),
                sweep
            );

            let overlaps: Vec<_> = seen()
                .filter_map(|(id, other)| Some((id, shape.at(origin).overlap(other)?)))
                .collect();
            let ours = world
                .overlaps(shape.at(origin), filter)
                .into_iter()
                .map(|(info, contact)| (info.id, contact));
            assert_eq!(ours.collect::<Vec<_>>(), overlaps);

            let near = seen().filter_map(|(id, shape)| {
                Some((
                    id,
                    shape
                        .nearest(origin)
                        .filter(|near| near.distance <= reach)?,
                ))
            });
            let near = near.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
            assert_eq!(
                world
                    .nearest(origin, reach, filter)
                    .map(|(info, near)| (info.id, near)),
                near
            );

            let any = [
                !rays.is_empty(),
                sweep.is_some(),
                !overlaps.is_empty(),
                near.is_some(),
            ];
            found
                .iter_mut()
                .zip(any)
                .for_each(|(count, any)| *count += usize::from(any));
        }
    }
    assert!(
        found.iter().all(|count| (60..540).contains(count)),
        "{found:?}"
    );
}

#[test]
fn pairs_are_those_of_trying_every_two() {
    let (rng, mut world) = (&mut Rng::new(8), CollisionWorld::new());
    for _ in 0..20 {
        churn(&mut world, rng);
        let solid: Vec<_> = world
            .colliders()
            .filter(|(_, c)| c.enabled && !c.sensor)
            .map(|(id, c)| (id, c, c.placed()))
            .collect();
        let mut expected = Vec::new();
        for (index, &(first, a, shape)) in solid.iter().enumerate() {
            for &(second, b, other) in &solid[index + 1..] {
                let meet = a.mask & b.layers != 0 && b.mask & a.layers != 0;
                expected.extend(
                    shape
                        .overlap(other)
                        .filter(|_| meet)
                        .map(|contact| (first, second, contact)),
                );
            }
        }
        assert!(expected.len() > 50);
        let pairs = world
            .pairs()
            .iter()
            .map(|pair| (pair.first, pair.second, pair.contact));
        assert_eq!(pairs.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_world_that_is_cloned_at_every_tick_plays_as_one_that_never_is() {
    let play = |clones: bool| {
        let (rng, mut world) = (&mut Rng::new(9), CollisionWorld::new());
        let tick = |_| {
            if clones {
                world = world.clone();
            }
            churn(&mut world, rng);
            world.step();
            (
                StateHasher::new().add(&world).finish(),
                world.sensor_events().to_vec(),
                world.pairs().to_vec(),
            )
        };
        (0..15).map(tick).collect::<Vec<_>>()
    };
    let ticks = play(false);
    assert_eq!(ticks, play(true));
    assert!(ticks.windows(2).all(|pair| pair[0].0 != pair[1].0));
}

#[test]
fn a_bad_value_is_refused_and_changes_nothing() {
    let mut world = CollisionWorld::new();
    let [first, _] = [0.0, 3.0].map(|x| world.collider_add(disc(2.0, vec2(x, 0.0))).unwrap());
    let before = StateHasher::new().add(&world).finish();
    for (result, expected) in [
        (
            world.collider_add(disc(1.0, Vec2::NAN)).map(drop),
            "a collider needs coordinates that are finite",
        ),
        (
            world
                .collider_add(disc(1.0, Vec2::ZERO).rotated(f32::NAN))
                .map(drop),
            "a finite rotation and scale",
        ),
        (
            world.set_pos(first, vec2(0.0, f32::INFINITY)),
            "collider #0 needs coordinates",
        ),
        (world.teleport(first, vec2(1e30, 0.0)), "within 1e15"),
        (
            world.collider_edit(first, |c| c.transform = Affine2::ZERO),
            "collider #0 is scaled to nothing",
        ),
        (
            world.collider_edit(first, |c| {
                c.transform = Affine2::from_scale(vec2(1e30, 1.0))
            }),
            "within 1e15",
        ),
        (
            world.collider_edit(first, |c| c.one_way = Some(Vec2::ZERO)),
            "a direction for its one-way side",
        ),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(StateHasher::new().add(&world).finish(), before);
    assert_eq!(world.pairs().len(), 1);

    let (filter, shape) = (QueryFilter::new(), disc(1.0, Vec2::ZERO).shape);
    for bad in [Vec2::NAN, Vec2::INFINITY, vec2(0.0, f32::NAN)] {
        assert!(
            world.ray(bad, Vec2::X, 9.0, filter).is_none()
                && world.ray(Vec2::ZERO, bad, 9.0, filter).is_none()
        );
        assert!(
            world.sweep(shape.at(bad), Vec2::X, filter).is_none()
                && world.sweep(shape.at(Vec2::ZERO), bad, filter).is_none()
        );
        assert!(
            world.overlaps(shape.at(bad), filter).is_empty()
                && world.nearest(bad, f32::INFINITY, filter).is_none()
        );
    }
}

#[test]
fn a_removed_handle_stays_stale_when_its_slot_is_used_again() {
    let mut world = CollisionWorld::new();
    let old = world
        .collider_add(disc(1.0, Vec2::ZERO).with_tag(5))
        .unwrap();
    assert_eq!(world.collider_remove(old).unwrap().tag, 5);
    let new = world.collider_add(disc(1.0, Vec2::ZERO)).unwrap();
    let stale = Err(CollideError::StaleCollider(old));
    assert_eq!(world.set_pos(old, Vec2::ONE), stale);
    assert_eq!(world.collider_remove(old).map(drop), stale);
    assert!(world.contains(new) && !world.contains(old));
    assert_eq!(world.collider_count(), 1);
}

#[test]
fn colliders_of_every_size_and_place_find_each_other() {
    let mut world = CollisionWorld::new();
    let mut add = |radius, x| world.collider_add(disc(radius, vec2(x, 0.0))).unwrap();
    let ids: [ColliderId; 5] = [
        add(1e-12, 0.0),
        add(1e12, 0.0),
        add(1.0, 9e14),
        add(1.0, 9e14),
        add(1.0, -9e14),
    ];
    let pairs: Vec<_> = world
        .pairs()
        .iter()
        .map(|pair| (pair.first, pair.second))
        .collect();
    assert_eq!(pairs, [(ids[0], ids[1]), (ids[2], ids[3])]);
    let hit = world.ray(
        vec2(-2e12, 0.0),
        Vec2::NEG_X,
        f32::INFINITY,
        QueryFilter::new(),
    );
    assert_eq!(hit.map(|(info, _)| info.id), Some(ids[4]));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (rng, mut world) = (&mut Rng::new(3), CollisionWorld::new());
    churn(&mut world, rng);
    let starts: Vec<_> = world
        .colliders()
        .map(|(id, c)| (id, c.pos(), rng.direction()))
        .collect();
    let (probe, mut found) = (Form::Circle(30.0).shape(), Vec::new());
    let mut ticks = || {
        let mut seen = 0;
        for tick in 0..20_u8 {
            for &(id, pos, heading) in &starts {
                world
                    .set_pos(id, pos + heading * f32::from(tick) * 3.0)
                    .unwrap();
            }
            world.step();
            world.overlaps_into(probe.at(Vec2::ZERO), QueryFilter::new(), &mut found);
            let hit = world.sweep(probe.at(FIELD.min), FIELD.size(), QueryFilter::new());
            let near = world.nearest(Vec2::ZERO, f32::INFINITY, QueryFilter::new());
            seen += world.pairs().len().min(world.sensor_events().len())
                * usize::from(hit.is_some() && near.is_some());
        }
        assert!(seen > 100);
    };
    ticks();
    ticks();
    assert_eq!(allocation_counter::measure(ticks).count_total, 0);
}
