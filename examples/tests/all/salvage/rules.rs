//! The hazards, met on purpose in a copy of the first cavern.

use stage::prelude::*;
use stage::tree::Rng;
use stage_examples::salvage::{Event, Flight, Helm, Status, World};

use super::launched;

const FIRE: Helm = Helm {
    turn: 0.0,
    thrust: false,
    fire: true,
};

/// The world and its events after some ticks, with the dart held wherever `arrange` puts it.
fn hover(helm: Helm, ticks: u32, arrange: impl FnOnce(&mut World)) -> Result<(World, Vec<Event>)> {
    let game = launched("dart", "Moss Hollow")?;
    let flight = game.level::<Flight>()?;
    let (mut world, terrain) = (flight.world().clone(), flight.terrain(game.stage())?);
    world.status = Status::Flying;
    world.step(Helm::default(), &terrain, &mut Rng::new(0), 1.0 / 60.0);
    arrange(&mut world);
    let (held, mut rng, mut events) = (world.ship.clone(), Rng::new(0), Vec::new());
    for _ in 0..ticks {
        (world.ship.pos, world.ship.velocity) = (held.pos, held.velocity);
        world.step(helm, &terrain, &mut rng, 1.0 / 60.0);
        events.extend(&world.events);
    }
    Ok((world, events))
}

fn under_the_turret(world: &mut World) {
    world.rocks.clear();
    world.cargo.clear();
    world.ship.pos = world.turrets[0].pos + Vec2::Y * 60.0;
}

#[test]
fn a_turret_gives_warning_and_then_hurts() -> Result {
    assert_eq!(hover(Helm::default(), 40, under_the_turret)?.1, []);
    let (world, _) = hover(Helm::default(), 120, under_the_turret)?;
    assert_eq!(world.ship.hull, world.ship.model.hull - 1);
    Ok(())
}

#[test]
fn a_turret_cannot_see_through_rock() -> Result {
    let (_, events) = hover(Helm::default(), 300, |world| {
        world.rocks.clear();
        world.turrets[0].pos = world.berth + Vec2::Y * 100.0;
        world.ship.pos.y -= 20.0;
    })?;
    assert_eq!(events, []);
    Ok(())
}

#[test]
fn a_quick_shot_destroys_a_turret_first() -> Result {
    let (world, _) = hover(FIRE, 120, under_the_turret)?;
    assert_eq!(
        (world.turrets.len(), world.ship.hull),
        (1, world.ship.model.hull)
    );
    Ok(())
}

#[test]
fn a_boulder_breaks_up_whether_shot_or_rammed() -> Result {
    for (helm, gap, damage) in [(FIRE, 50.0, 0), (Helm::default(), 12.0, 1)] {
        let (world, _) = hover(helm, 18, |world| {
            world.rocks.truncate(1);
            world.ship.pos.y -= 20.0;
            world.rocks[0].pos = world.ship.pos - Vec2::Y * gap;
        })?;
        assert!(world.rocks.iter().any(|rock| rock.radius < 8.0));
        assert_eq!(world.ship.hull, world.ship.model.hull - damage);
    }
    Ok(())
}

#[test]
fn the_dock_takes_only_a_slow_ship_with_all_the_cargo() -> Result {
    for (loaded, speed, status) in [
        (true, 40.0, Status::Docked),
        (true, 150.0, Status::Flying),
        (false, 40.0, Status::Flying),
    ] {
        let (world, _) = hover(Helm::default(), 1, |world| {
            world.cargo.retain(|_| !loaded);
            world.ship.pos.y -= 10.0;
            world.ship.velocity.x = speed;
        })?;
        assert_eq!(world.status, status);
    }
    Ok(())
}
