use std::collections::BTreeSet;

use stage_collide::SensorEventKind::{self, Enter, Exit, Stay};
use stage_collide::{Collider, ColliderId, CollisionShape, CollisionWorld};
use stage_core::glam::{Vec2, vec2};
use stage_core::{Place, Rect, Rng, Stage};

fn disc(pos: Vec2) -> Collider {
    Collider::new(CollisionShape::circle(Vec2::ZERO, 5.0).unwrap()).at(pos)
}

fn events(world: &CollisionWorld) -> Vec<(SensorEventKind, ColliderId, ColliderId)> {
    world
        .sensor_events()
        .iter()
        .map(|event| (event.kind, event.sensor.id, event.other.id))
        .collect()
}

#[test]
fn events_are_the_sorted_difference_between_two_steps() {
    let (rng, mut world) = (&mut Rng::new(4), CollisionWorld::new());
    let field = Rect::new(0.0, 0.0, 80.0, 80.0);
    let (mut before, mut kinds) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..60 {
        for (id, pos) in world
            .colliders()
            .map(|(id, c)| (id, c.pos()))
            .collect::<Vec<_>>()
        {
            match rng.below(20) {
                0 => _ = world.collider_remove(id).unwrap(),
                1 => world.collider_edit(id, |c| c.enabled ^= true).unwrap(),
                2 => world.collider_edit(id, |c| c.sensor ^= true).unwrap(),
                _ => world.set_pos(id, pos + rng.direction() * 2.0).unwrap(),
            }
        }
        while world.collider_count() < 40 {
            let collider = disc(rng.point_in(field))
                .with_layers(1 << rng.below(2))
                .with_mask(1 + rng.below(3) as u32);
            world
                .collider_add(Collider {
                    sensor: rng.chance(0.4),
                    ..collider
                })
                .unwrap();
        }
        world.step();

        let live = || world.colliders().filter(|(_, c)| c.enabled);
        let mut now = BTreeSet::new();
        for (id, sensor) in live().filter(|(_, c)| c.sensor) {
            let sees =
                |c: &Collider| c.layers & sensor.mask != 0 && c.pos().distance(sensor.pos()) < 10.0;
            let inside: Vec<_> = live()
                .filter(|&(other, c)| other != id && sees(c))
                .map(|(other, _)| other)
                .collect();
            assert_eq!(
                world.in_sensor(id).map(|info| info.id).collect::<Vec<_>>(),
                inside
            );
            now.extend(inside.into_iter().map(|other| (id, other)));
        }
        let groups = [
            (Exit, &before - &now),
            (Enter, &now - &before),
            (Stay, &now & &before),
        ];
        let expected = groups
            .into_iter()
            .flat_map(|(kind, pairs)| pairs.into_iter().map(move |(a, b)| (kind, a, b)));
        assert_eq!(events(&world), expected.collect::<Vec<_>>());
        kinds.extend(world.sensor_events().iter().map(|event| event.kind));
        before = now;
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_removed_node_exits_once_and_is_still_named() {
    for removes_sensor in [false, true] {
        let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
        let parent = stage.root_add(Place::default());
        let hero = stage.node_add(Some(parent), Place::default()).unwrap();
        let door = stage.root_add(Place::default());
        let body = world
            .collider_add(disc(Vec2::ZERO).following(hero).with_tag(7))
            .unwrap();
        let sensor = world
            .collider_add(disc(Vec2::ZERO).following(door).sensor())
            .unwrap();
        world.update(&mut stage).unwrap();
        assert_eq!(events(&world), [(Enter, sensor, body)]);

        stage
            .node_remove(if removes_sensor { door } else { parent })
            .unwrap();
        world.sync(&mut stage).unwrap();
        // It takes the slot that was freed, and must not be mistaken for what had it.
        world.collider_add(disc(vec2(99.0, 0.0))).unwrap();
        world.update(&mut stage).unwrap();
        assert_eq!(events(&world), [(Exit, sensor, body)]);
        let event = world.sensor_events()[0];
        assert_eq!(
            (event.sensor.node, event.other.node, event.other.tag),
            (Some(door), Some(hero), 7)
        );

        world.update(&mut stage).unwrap();
        assert_eq!((events(&world), world.collider_count()), (vec![], 2));
    }
}
