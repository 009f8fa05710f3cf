use stage_collide::*;
use stage_core::glam::Vec2;

use super::maps::{WALL, cells_of, maps, open_cells};

#[test]
fn a_character_as_wide_as_the_agent_catches_on_no_wall() -> Result<(), CollideError> {
    let mut walks = 0;
    for (map, mut rng) in maps(11).filter(|(map, _)| map.radius > 0.0) {
        let (grid, open) = (&map.grid, open_cells(&map.grid));
        let mut walls = ColliderGrid::new(grid.lattice())?;
        let rock = CellShape::solid(&walls.whole_cell()?)?;
        let cells = cells_of(grid, 1).filter(|&cell| grid.cost(cell) == WALL);
        walls.extend(cells.map(|cell| (cell, &rock)))?;
        let mut world = CollisionWorld::new();
        world.collider_add(Collider::new(walls))?;
        let body = world.collider_add(Collider::new(CollisionShape::circle(
            Vec2::ZERO,
            map.radius,
        )?))?;

        let goal = grid.point_of(*rng.choose(&open).unwrap());
        let mut field = FlowField::new();
        field.update(grid, &[goal], &mut Budget::unlimited());
        for &cell in open.iter().step_by(11) {
            let start = grid.point_of(cell) + rng.direction() * 4.0;
            let Ok(mut path) = grid.find(PathQuery::points(start, goal).smoothed()) else {
                continue;
            };
            for by_field in [false, true] {
                let (mut walker, mut pos) = (Character::top_down(body), start);
                world.teleport(body, start)?;
                // Half as long again as the path takes.
                let mut ticks = 0..(path.length() / 3.0 * 1.5) as usize + 20;
                while pos.distance(goal) > 0.5 {
                    assert!(
                        ticks.next().is_some(),
                        "{grid:?}, by field {by_field}: stuck at {pos}"
                    );
                    walker.velocity = match by_field {
                        true => field.velocity(pos, 3.0, 1.0),
                        false => path.velocity(pos, 3.0, 1.0),
                    };
                    walker.move_and_slide(&mut world, 1.0)?;
                    world.step();
                    pos = walker.pos(&world)?;
                }
                walks += 1;
            }
        }
    }
    assert!(walks > 400, "{walks}");
    Ok(())
}
