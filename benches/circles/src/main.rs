//! All touching pairs among moving circles, beside rapier's collision pipeline and at ten times the
//! size. See `docs/performance.md`.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/harness.rs"]
mod harness;
mod rapier;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/table.rs"]
mod table;

use stage_collide::{Collider, ColliderId, CollisionShape, CollisionWorld};
use stage_core::glam::Vec2;
use stage_core::{NodeId, Place, Rect, Rng, Stage};

use harness::{Result, check, race_on_cpu};
use rapier::Rapier;
use table::{Row, Target};

const COUNT: usize = 10_000;
/// The side of the square that each circle has to itself. They then cover about a quarter of the field.
const ROOM: f32 = 16.0;

/// Circles in no spatial order, which bounce off the edges of a field and pass through each other.
struct Swarm {
    field: Rect,
    radii: Vec<f32>,
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
}

impl Swarm {
    fn new(count: usize) -> Self {
        let mut rng = Rng::new(1);
        let field = Rect::from_size(Vec2::splat((count as f32).sqrt() * ROOM));
        Self {
            field,
            radii: (0..count).map(|_| rng.range(3.0..6.0)).collect(),
            positions: (0..count).map(|_| rng.point_in(field)).collect(),
            velocities: (0..count)
                .map(|_| rng.direction() * rng.range(0.2..2.0))
                .collect(),
        }
    }

    fn advance(&mut self) {
        for (pos, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            *pos += *velocity;
            let is_out = pos.cmplt(self.field.min) | pos.cmpgt(self.field.max);
            *velocity = Vec2::select(is_out, -*velocity, *velocity);
        }
    }
}

/// What a tick found.
#[derive(Clone, Copy, Debug, Default)]
struct Touches {
    count: usize,
    depth: f64,
}

impl Touches {
    fn of(depths: impl Iterator<Item = f32>) -> Self {
        depths.fold(Self::default(), |sum, depth| Self {
            count: sum.count + 1,
            depth: sum.depth + f64::from(depth),
        })
    }

    /// A pair that touches by less than a float's rounding may count in only one.
    fn check_against(self, other: Self) -> Result {
        let agree = self.count.abs_diff(other.count) <= self.count / 2000
            && (self.depth / other.depth - 1.0).abs() < 1e-4;
        check(agree, format!("the pairs differ: {self:?} and {other:?}"))
    }
}

struct Ours {
    swarm: Swarm,
    world: CollisionWorld,
    colliders: Vec<ColliderId>,
    /// If there are any, these are moved and the colliders follow.
    nodes: Vec<NodeId>,
    stage: Stage,
}

impl Ours {
    fn new(count: usize, has_nodes: bool) -> Result<Self> {
        let (swarm, mut world, mut stage) =
            (Swarm::new(count), CollisionWorld::new(), Stage::new());
        let (mut colliders, mut nodes) = (Vec::new(), Vec::new());
        for (&radius, &pos) in swarm.radii.iter().zip(&swarm.positions) {
            let mut collider = Collider::new(CollisionShape::circle(Vec2::ZERO, radius)?).at(pos);
            collider.node = has_nodes.then(|| stage.root_add(Place::default().at(pos)));
            nodes.extend(collider.node);
            colliders.push(world.collider_add(collider)?);
        }
        Ok(Self {
            swarm,
            world,
            colliders,
            nodes,
            stage,
        })
    }

    fn tick(&mut self) -> Result<Touches> {
        self.swarm.advance();
        let positions = self.swarm.positions.iter().copied();
        if self.nodes.is_empty() {
            for (&collider, pos) in self.colliders.iter().zip(positions) {
                self.world.set_pos(collider, pos)?;
            }
            self.world.step();
        } else {
            self.stage.begin_tick();
            self.stage
                .set_positions(self.nodes.iter().copied().zip(positions))?;
            self.world.update(&mut self.stage)?;
            self.stage.compose();
        }
        Ok(Touches::of(
            self.world.pairs().iter().map(|pair| pair.contact.depth),
        ))
    }
}

fn main() -> Result {
    let (mut usual, mut large) = (Ours::new(COUNT, false)?, Ours::new(COUNT * 10, false)?);
    let (mut on_nodes, mut peer, mut large_peer) = (
        Ours::new(COUNT, true)?,
        Rapier::new(COUNT),
        Rapier::new(COUNT * 10),
    );
    let mut found = [Touches::default(); 5];
    let [usual_ms, large_ms, on_nodes_ms, peer_ms, large_peer_ms] = race_on_cpu(|contender, _| {
        found[contender] = match contender {
            0 => usual.tick()?,
            1 => large.tick()?,
            2 => on_nodes.tick()?,
            3 => peer.tick(),
            _ => large_peer.tick(),
        };
        Ok(())
    })?;
    for (ours, theirs) in [(0, 3), (2, 3), (1, 4)] {
        found[ours].check_against(found[theirs])?;
    }

    let mut ticked = Ok(());
    let ours = allocation_counter::measure(|| {
        ticked = (0..10).try_for_each(|_| on_nodes.tick().map(drop))
    });
    let theirs = allocation_counter::measure(|| (0..10).for_each(|_| _ = peer.tick()));
    ticked?;
    let [ours, theirs] = [ours, theirs].map(|counted| counted.count_total as f64 / 10.0);

    println!("{}", table::HEAD);
    for row in [
        Row::ms(
            "10,000 moving, all touching pairs",
            usual_ms,
            "rapier",
            peer_ms,
            Target::Ahead(1.0),
        ),
        Row::ms(
            "the same, following nodes",
            on_nodes_ms,
            "rapier, with no nodes",
            peer_ms,
            Target::None,
        ),
        Row::ms(
            "100,000 on ten times the area",
            large_ms,
            "10,000",
            usual_ms,
            Target::Within(15.0),
        ),
        Row::ms(
            "100,000 on ten times the area",
            large_ms,
            "rapier",
            large_peer_ms,
            Target::None,
        ),
        Row {
            unit: "allocations",
            ..Row::ms("a steady tick", ours, "rapier", theirs, Target::Within(0.0))
        },
    ] {
        println!("| `circles` {row}");
    }
    Ok(())
}
