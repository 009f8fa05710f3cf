//! Characters that chase a player through a map of rooms, by one flow field.

use stage_collide::{
    Budget, Character, Collider, CollisionShape, CollisionWorld, Crowd, FlowField, PathGrid,
    PathQuery,
};
use stage_core::glam::{IVec2, UVec2, Vec2, ivec2};
use stage_core::{Filter, Place, Rng, Stage};
use stage_level::{BuildOptions, Layer, Level, Tile, TileGrid, TileRules, TileShapes, Tileset};

use crate::harness::{Result, check, median, race_on_cpu};
use crate::table::{Row, Target};
use crate::{allocator, sprite};

const SIDE: u32 = 256;
const ROOM: i32 = 16;
const RADIUS: f32 = 5.0;
const DT: f32 = 1.0 / 60.0;
/// A field is then finished every 14 ticks, which is about as often as the player changes cell.
const CELLS_PER_TICK: u32 = 4_096;
/// The player walks round the middles of four rooms.
const ROUND: [IVec2; 4] = [
    ivec2(120, 120),
    ivec2(136, 120),
    ivec2(136, 136),
    ivec2(120, 136),
];

#[derive(Clone)]
struct Chase {
    stage: Stage,
    world: CollisionWorld,
    grid: PathGrid,
    field: FlowField,
    crowd: Crowd,
    /// The player is the first.
    characters: Vec<Character>,
    /// The points of the player's round, and the next of them.
    round: Vec<Vec2>,
    next: usize,
}

impl Chase {
    fn new(count: usize) -> Result<Self> {
        let (mut rng, mut stage) = (Rng::new(1), Stage::new());
        let (_, texture) = sprite::texture(16, Filter::Nearest)?;
        let size = UVec2::splat(SIDE);
        let walls = TileGrid::from_fn(size, |cell| {
            let (within, last) = (cell % ROOM, cell.max_element() == SIDE as i32 - 1);
            let is_door = (7..10).contains(&within.max_element()) && cell.min_element() > 0;
            let is_pillar =
                within.min_element() > 1 && within != IVec2::splat(8) && rng.chance(0.04);
            (last || within.min_element() == 0 && !is_door || is_pillar).then_some(Tile::new(0))
        });
        let level = (Level::new(Vec2::splat(16.0)).with_tileset(Tileset::new([texture])))
            .with_layer(Layer::tiles("walls", walls));
        let built = level.build(&mut stage, &BuildOptions::default())?;
        let (walls, rules) = (built.tiles("walls")?, TileRules::all_solid());
        let grid = walls.path_grid(&stage, &rules)?.with_radius(RADIUS)?;
        let mut world = CollisionWorld::new();
        world.collider_add(walls.collider(&mut stage, &TileShapes::cells(&rules))?)?;

        let open = grid.reachable(ROUND[0], f32::INFINITY);
        let body = Collider::new(CollisionShape::circle(Vec2::ZERO, RADIUS)?);
        let body = body.with_layers(2).with_mask(1);
        let mut characters = Vec::new();
        for index in 0..=count {
            let (cell, weight) = match index {
                0 => (ROUND[0], 100.0),
                _ => (open[rng.below(open.len())].0, 1.0),
            };
            let pos = grid.point_of(cell);
            let node = stage.node_add(Some(built.actors), Place::sprite(texture).at(pos))?;
            let collider = world.collider_add(body.clone().at(pos).following(node))?;
            characters.push(Character::top_down(collider).with_weight(weight));
        }
        let mut round = Vec::new();
        for (index, &from) in ROUND.iter().enumerate() {
            let query = PathQuery::cells(from, ROUND[(index + 1) % ROUND.len()]);
            round.extend(grid.find(query.smoothed())?.remaining());
        }
        let mut field = FlowField::new();
        field.update(&grid, &[grid.point_of(ROUND[0])], &mut Budget::unlimited());
        Ok(Self {
            round,
            next: 0,
            crowd: Crowd::new(),
            stage,
            world,
            grid,
            field,
            characters,
        })
    }

    fn tick(&mut self, cells: u32) -> Result {
        self.stage.begin_tick();
        let player = self.characters[0].pos(&self.world)?;
        self.field
            .update(&self.grid, &[player], &mut Budget::cells(cells));
        if player.distance(self.round[self.next]) < RADIUS {
            self.next = (self.next + 1) % self.round.len();
        }
        self.characters[0].velocity = (self.round[self.next] - player).normalize() * 70.0;
        for chaser in &mut self.characters[1..] {
            chaser.velocity = self.field.velocity(chaser.pos(&self.world)?, 80.0, DT);
        }
        self.crowd
            .move_and_slide(&mut self.world, &mut self.characters, DT)?;
        self.world.update(&mut self.stage)?;
        self.stage.advance(DT);
        self.stage.compose();
        Ok(())
    }

    fn run(&mut self, ticks: usize) -> Result {
        (0..ticks).try_for_each(|_| self.tick(CELLS_PER_TICK))
    }

    /// The chasers' median distance from the player. It is an error if one is in a wall.
    fn spread(&self) -> Result<f64> {
        let mut distances = Vec::new();
        for character in &self.characters {
            let pos = character.pos(&self.world)?;
            check(
                self.grid.fits(self.grid.cell_at(pos)),
                "a character is in a wall",
            )?;
            distances.push(
                self.field
                    .distance(pos)
                    .ok_or("a character is cut off")?
                    .into(),
            );
        }
        Ok(median(distances))
    }
}

pub fn run() -> Result<Vec<Row>> {
    let mut chases = [Chase::new(2_000)?, Chase::new(200)?];
    let mut rows = Vec::new();
    for (work, ticks, spread) in [
        ("all over the map", 60, 1_000.0..9_000.0),
        ("bunched up", 3_000, 0.0..500.0),
    ] {
        for chase in &mut chases {
            chase.run(ticks)?;
            let found = chase.spread()?;
            check(
                spread.contains(&found),
                format!("{work}: they are {found} from the player"),
            )?;
        }
        // A field costs the same for any number, which flatters the ratio. So these rebuild none.
        let mut unfielded = chases.clone();
        let [many, few, bare_many, bare_few] = race_on_cpu(|contender, _| match contender {
            0 | 1 => chases[contender].tick(CELLS_PER_TICK),
            _ => unfielded[contender - 2].tick(0),
        })?;
        let (work, peer, target) = (
            format!("a tick of 2,000 chasers, {work}"),
            "200 of them",
            Target::Within(15.0),
        );
        rows.push(Row::ms(work, many, peer, few, target));
        rows.push(Row::ms(
            "the same without rebuilding the field",
            bare_many,
            peer,
            bare_few,
            target,
        ));
    }

    let [many, few] = chases.each_mut().map(|chase| {
        let (outcome, counts) = allocator::measure(|| chase.run(600));
        outcome.map(|()| counts.allocations)
    });
    rows.push(Row {
        unit: "allocations",
        ..Row::ms(
            "600 more ticks of 2,000",
            many? as f64,
            "200 of them",
            few? as f64,
            Target::AtMost(0.0),
        )
    });

    let (grid, mut field) = (&chases[0].grid, FlowField::new());
    let [ours, theirs] = race_on_cpu(|contender, frame| {
        let (goal, other) = (ROUND[frame % 2], ROUND[2]);
        let distance = if contender == 0 {
            field.update(grid, &[grid.point_of(goal)], &mut Budget::unlimited());
            field.cell_distance(other)
        } else {
            let all = grid.reachable(goal, f32::INFINITY);
            all.iter()
                .find(|found| found.0 == other)
                .map(|found| found.1)
        };
        check(distance.is_some(), "a room is cut off")
    })?;
    rows.push(Row::ms(
        "a whole field of 256 x 256",
        ours,
        "`pathfinding`'s Dijkstra",
        theirs,
        Target::None,
    ));
    Ok(rows)
}
