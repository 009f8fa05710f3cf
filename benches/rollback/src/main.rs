//! A rollback of eight ticks with its draw list, with snapshots and with clones of the tree. See
//! `docs/performance.md`.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/harness.rs"]
mod harness;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/table.rs"]
mod table;

use std::hint::black_box;

use stage_core::glam::uvec2;
use stage_core::{
    Color, Ease, Filter, Image, Place, Rect, Resources, Rng, Sequence, Sequences, Sheet, Stage,
    StageSnapshot, StateHasher, Tween, ViewId,
};

use harness::{Result, check, race_on_cpu};
use table::{Row, Target};

const NODES: usize = 10_000;
const TICKS: usize = 8;
const SCREEN: Rect = Rect::new(0.0, 0.0, 1280.0, 720.0);

/// What moves the sprites of a scene.
#[derive(Clone, Copy)]
enum Motion {
    /// One in so many has a tween.
    Tweens(usize),
    /// Each has a tween, and also plays a sequence of frames.
    TweensAndFrames,
    /// The game moves each of them.
    ByHand,
}

#[derive(Clone)]
struct Spin(f32);

fn scene(nodes: usize, motion: Motion) -> Result<Stage> {
    let image = Image::filled(uvec2(64, 16), Color::WHITE)?;
    let texture = Resources::new().texture_add(image, Filter::Nearest);
    let sheet = Sheet::grid(texture, uvec2(16, 16))?;
    let sequences = Sequences::new([("walk", Sequence::new(sheet.frames(), 10.0))])?;
    let (mut stage, mut rng) = (Stage::new(), Rng::new(1));
    stage.set_screen_size(SCREEN.size());
    for index in 0..nodes {
        let node = stage.root_add(Place::sprite(sheet.frame(0)).at(rng.point_in(SCREEN)));
        let walk = Tween::move_by(rng.direction() * 40.0, rng.range(0.5..2.0));
        let walk = walk.ease(Ease::InOutQuad).yoyo().forever();
        match motion {
            Motion::Tweens(share) if index % share != 0 => {}
            Motion::Tweens(_) => _ = stage.tween(node, walk)?,
            Motion::TweensAndFrames => {
                stage.tween(node, walk)?;
                let playback = stage.play(node, &sequences, "walk")?;
                playback.set_speed(rng.range(0.5..1.5));
            }
            Motion::ByHand => _ = stage.data_insert(node, Spin(rng.range(-0.1..0.1)))?,
        }
    }
    Ok(stage)
}

fn tick(stage: &mut Stage) {
    stage.begin_tick();
    stage.data_update(|mut node, spin: &mut Spin| _ = node.turn_by(spin.0));
    stage.advance(1.0 / 60.0);
}

/// A way to keep the state of a tree.
trait Saved: Default {
    fn save(&mut self, stage: &Stage);
    fn load(&self, stage: &mut Stage);
}

impl Saved for StageSnapshot {
    fn save(&mut self, stage: &Stage) {
        stage.snapshot_into(self);
    }

    fn load(&self, stage: &mut Stage) {
        stage.restore(self);
    }
}

impl Saved for Stage {
    fn save(&mut self, stage: &Stage) {
        self.clone_from(stage);
    }

    fn load(&self, stage: &mut Stage) {
        stage.clone_from(self);
    }
}

/// A game that rolls back in every frame, and ends each one a tick later than the last.
struct Session<S> {
    stage: Stage,
    ring: [S; TICKS + 1],
    confirmed: usize,
}

impl<S: Saved> Session<S> {
    fn new(stage: Stage) -> Self {
        let mut ring: [S; TICKS + 1] = Default::default();
        ring[0].save(&stage);
        Self {
            stage,
            ring,
            confirmed: 0,
        }
    }

    fn frame(&mut self) -> Result {
        let slots = self.ring.len();
        self.ring[self.confirmed % slots].load(&mut self.stage);
        for ahead in 1..=TICKS {
            tick(&mut self.stage);
            self.ring[(self.confirmed + ahead) % slots].save(&self.stage);
        }
        self.confirmed += 1;
        black_box(self.stage.view_draw_list(ViewId::MAIN, 0.5)?.len());
        Ok(())
    }

    fn allocations(&mut self) -> Result<f64> {
        let mut outcome = Ok(());
        let counted = allocation_counter::measure(|| outcome = self.frame());
        outcome.map(|()| counted.count_total as f64)
    }
}

/// Checks that a session ended where the same ticks lead with no rollback.
fn check_end(ended: &mut Stage, straight: &mut Stage) -> Result {
    let hash = |stage: &Stage| {
        let mut hasher = StateHasher::new();
        stage.hash_nodes(&mut hasher);
        stage.hash_clocks(&mut hasher);
        hasher.finish()
    };
    check(hash(ended) == hash(straight), "the hashes differ")?;
    let ours = ended.view_draw_list(ViewId::MAIN, 0.5)?;
    let theirs = straight.view_draw_list(ViewId::MAIN, 0.5)?;
    check(ours.batches().eq(theirs.batches()), "the draw lists differ")
}

fn compare(work: &str, nodes: usize, motion: Motion, target: Target) -> Result<[Row; 2]> {
    let mut straight = scene(nodes, motion)?;
    let mut ours = Session::<StageSnapshot>::new(straight.clone());
    let mut clones = Session::<Stage>::new(straight.clone());
    let [own, theirs] = race_on_cpu(|contender, _| match contender {
        0 => ours.frame(),
        _ => clones.frame(),
    })?;
    let allocations = Row {
        work: "the same, once warm".into(),
        ours: ours.allocations()?,
        peer: "clones",
        theirs: clones.allocations()?,
        unit: "allocations",
        target: Target::AtMost(0.0),
    };
    (1..ours.confirmed + TICKS).for_each(|_| tick(&mut straight));
    check_end(&mut ours.stage, &mut straight)?;
    check_end(&mut clones.stage, &mut straight)?;
    Ok([Row::ms(work, own, "clones", theirs, target), allocations])
}

fn main() -> Result {
    let (fifth, all) = (Target::Within(0.2), Motion::Tweens(1));
    println!("{}", table::HEAD);
    for (work, nodes, motion, target) in [
        ("8 ticks and a draw list, 10,000 tweens", NODES, all, fifth),
        ("100,000 tweens", NODES * 10, all, fifth),
        (
            "10,000 tweens and sequences",
            NODES,
            Motion::TweensAndFrames,
            Target::None,
        ),
        ("10,000 turned by hand", NODES, Motion::ByHand, Target::None),
        (
            "10,000, of which 1% tween",
            NODES,
            Motion::Tweens(100),
            Target::None,
        ),
    ] {
        for row in compare(work, nodes, motion, target)? {
            println!("| `rollback` {row}");
        }
    }
    Ok(())
}
