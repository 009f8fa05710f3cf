//! Rabbits chase a robot by one flow field. A click walks the robot by a smoothed path.

use stage::collide::{
    Budget, Character, Collider, CollisionShape, CollisionWorld, Crowd, FlowField, Path, PathGrid,
    PathQuery,
};
use stage::input::Axis;
use stage::level::{
    BuildOptions, Layer, Level, Orientation, Stagger, TileGrid, TileRules, TileShapes, Tileset,
};
use stage::prelude::*;
use stage::tree::{Sequence, Sequences};
use stage_examples::look::{self, ACCENTS, NIGHT};

/// Grass, road, marsh and walls.
const MAP: [&str; 22] = [
    "###################",
    "#.....#...........#",
    "#.....#..=======..#",
    "#..~~....=.....=..#",
    "#.~~~~..=..###..=.#",
    "#.~~~.#.=.#..~~.=.#",
    "#..~..#.=.#.~~~~=.#",
    "#....##.=...~~~.=.#",
    "###.###.=....~~.=.#",
    "#......=........=.#",
    "#.======..#..####=#",
    "#.=....=..#.....=.#",
    "#.=.##..=..#....=.#",
    "#.=.#...=======.=.#",
    "#.=.#.~~.......==.#",
    "#.=..~~~~.##......#",
    "#..=.~~~~~..#..#..#",
    "#..=..~~~...#.##..#",
    "#...=..~~...#.....#",
    "#...=======....~~.#",
    "#.......#.....~~~.#",
    "###################",
];
/// Of each tile on the ground. It slows those who walk there by as much.
const COSTS: [f32; 3] = [1.0, 0.7, 4.0];
const RADIUS: f32 = 6.0;
const MOST: usize = 1_500;

pub(crate) struct Walker {
    pub(crate) body: Character,
    node: NodeId,
    speed: f32,
}

impl AsMut<Character> for Walker {
    fn as_mut(&mut self) -> &mut Character {
        &mut self.body
    }
}

pub(crate) struct Chase {
    pub(crate) world: CollisionWorld,
    pub(crate) grid: PathGrid,
    /// The robot, and then the rabbits.
    pub(crate) walkers: Vec<Walker>,
    pub(crate) path: Path,
    field: FlowField,
    crowd: Crowd,
    gaits: Sequences,
    shows_lines: bool,
}

fn level(ctx: &mut Context) -> Result<Level> {
    let tiles = Sheet::grid(ctx.load::<Texture>("crowd/tiles.png")?, uvec2(40, 44))?;
    let layer = |name, legend| Layer::tiles(name, TileGrid::from_rows(MAP, legend));
    Ok(Level::new(vec2(40.0, 32.0))
        .with_orientation(Orientation::Hexagonal {
            stagger: Stagger::OddRows,
            side: 16.0,
        })
        .with_tileset(Tileset::new(tiles.frames()))
        .with_layer(layer("ground", &[('.', 0), ('=', 1), ('~', 2)][..]))
        .with_layer(layer("walls", &[('#', 3)])))
}

impl Game for Chase {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let count = ctx.args().value("count")?.unwrap_or(300);
        if count > MOST {
            return Err(Error::usage(format_args!(
                "--count cannot be {count}: the map holds {MOST}"
            )));
        }
        let options = BuildOptions {
            offset: vec2(10.0, 22.0),
            y_sort: vec!["walls".into()],
            ..BuildOptions::default()
        };
        let built = level(ctx)?.build(&mut ctx.stage, &options)?;
        let (ground, solid) = (
            built.tiles("ground")?,
            TileShapes::cells(&TileRules::all_solid()),
        );
        let mut world = CollisionWorld::new();
        world.collider_add(built.tiles("walls")?.collider(&mut ctx.stage, &solid)?)?;
        let cost = |cell| {
            ground
                .get(&ctx.stage, cell)
                .map_or(PathGrid::WALL, |tile| COSTS[tile.id() as usize])
        };
        let grid = ground
            .path_grid_with(&ctx.stage, |cell, _| cost(cell))?
            .with_radius(RADIUS)?;

        let robot = Sheet::grid(ctx.load::<Texture>("walker.png")?, uvec2(24, 32))?;
        let rabbit = ctx.load::<Texture>("crowd/rabbit.png")?;
        let start = ivec2(9, 9);
        let mut places = vec![(
            Place::sprite(robot.frame(0)).at(grid.point_of(start)),
            110.0,
            40.0,
        )];
        let homes = grid.reachable(start, f32::INFINITY);
        for _ in 0..count {
            let (home, _) = homes[homes.len() - 1 - ctx.rng.below(homes.len() * 7 / 8)];
            let pos = grid.point_of(home) + ctx.rng.direction() * ctx.rng.range(0.0..8.0);
            let color =
                Color::WHITE.lerp(ACCENTS[[1, 4][ctx.rng.below(2)]], ctx.rng.range(0.0..0.6));
            places.push((
                Place {
                    color,
                    ..Place::sprite(rabbit).at(pos)
                },
                ctx.rng.range(35.0..55.0),
                1.0,
            ));
        }
        // They are on a layer of their own, and only the walls stop them.
        let feet = Collider::new(CollisionShape::circle(Vec2::ZERO, RADIUS)?)
            .with_layers(2)
            .with_mask(1);
        let mut walkers = Vec::new();
        for (place, speed, weight) in places {
            let (pos, origin) = (place.pos, place.size * vec2(0.5, 1.0) - vec2(0.0, 4.0));
            let node = ctx
                .stage
                .node_add(Some(built.actors), Place { origin, ..place })?;
            let collider = world.collider_add(feet.clone().at(pos).following(node))?;
            walkers.push(Walker {
                body: Character::top_down(collider).with_weight(weight),
                node,
                speed,
            });
        }

        let pointer = [vec2(-6.0, -9.0), vec2(6.0, -9.0), Vec2::ZERO];
        let pointer = Shape::polygon(&pointer).fill(ACCENTS[1]).stroke(1.5, NIGHT);
        ctx.stage
            .shape_add(Some(walkers[0].node), vec2(12.0, -3.0), pointer)?;

        (ctx.input.actions_mut())
            .set_axis(
                "x",
                Axis::new().pair(Key::Left, Key::Right).pair(Key::A, Key::D),
            )
            .set_axis(
                "y",
                Axis::new().pair(Key::Up, Key::Down).pair(Key::W, Key::S),
            );
        look::caption(
            ctx,
            vec2(400.0, 580.0),
            "Click to walk, or use the arrows. Space shows the colliders, the field and the path.",
        )?;
        Ok(Self {
            world,
            grid,
            walkers,
            path: Path::default(),
            field: FlowField::new(),
            crowd: Crowd::new(),
            gaits: Sequences::new([
                ("stand", Sequence::new(&robot.frames()[..1], 1.0)),
                ("walk", Sequence::new(robot.frames(), 14.0)),
            ])?,
            shows_lines: false,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (dt, keys) = (ctx.dt(), ctx.input.vector("x", "y"));
        let robot = self.walkers[0].body.pos(&self.world)?;
        self.shows_lines ^= ctx.input.pressed(Key::Space);
        if keys != Vec2::ZERO {
            self.path = Path::default();
        } else if let Some(goal) = ctx
            .input
            .mouse_pos()
            .filter(|_| ctx.input.pressed(MouseButton::Left))
        {
            self.path = self
                .grid
                .find(PathQuery::points(robot, goal).or_nearest().smoothed())?;
        }
        self.field
            .update(&self.grid, &[robot], &mut Budget::cells(100));

        for (index, walker) in self.walkers.iter_mut().enumerate() {
            let pos = walker.body.pos(&self.world)?;
            let speed = walker.speed / self.grid.cost(self.grid.cell_at(pos));
            walker.body.velocity = match index {
                0 => self.path.velocity(pos, speed, dt) + keys * speed,
                _ => self.field.velocity(pos, speed, dt),
            };
        }
        self.crowd
            .move_and_slide(&mut self.world, &mut self.walkers, dt)?;
        self.world.update(&mut ctx.stage)?;

        let (node, velocity) = (self.walkers[0].node, self.walkers[0].body.velocity);
        ctx.stage.play(
            node,
            &self.gaits,
            if velocity.length() > 1.0 {
                "walk"
            } else {
                "stand"
            },
        )?;
        if velocity.x.abs() > 1.0 {
            ctx.stage.node_mut(node)?.set_flip_x(velocity.x < 0.0);
        }
        ctx.hash_state(&(&self.world, &self.field, &self.path));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        if self.shows_lines {
            ctx.debug_draw(&(&self.field, &self.world, &self.path))?;
        }
        Ok(())
    }
}

pub(crate) fn app() -> App {
    look::app("Crowd").flags(Flags::standard().option(
        "count",
        "N",
        "how many rabbits; 300 by default",
    ))
}

fn main() -> ExitCode {
    app().run::<Chase>()
}
