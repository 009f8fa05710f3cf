//! A clone goes on exactly as its original would have.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    ClockEvent, NodeId, Place, PointerButton, PointerId, PointerSample, Rect, Rng, Sequence,
    Sequences, Stage, StateHasher, Tween, TweenId,
};

use crate::support::{square, texture};

#[test]
fn a_clone_reports_tweens_in_the_same_order() {
    let mut original = Stage::new();
    let [a, b] = [(); 2].map(|()| original.root_add(Place::default()));
    original.tween(a, Tween::alpha(0.5, 0.1)).unwrap();
    original.tween(a, Tween::rotation(1.0, 0.1)).unwrap();
    original.advance(1.0);
    for mut stage in [original.clone(), original] {
        for nodes in [&[a][..], &[b, a]] {
            for &node in nodes {
                stage.tween(node, Tween::alpha(0.0, 0.1)).unwrap();
            }
            stage.advance(1.0);
        }
        assert!(stage.clock_events().map(|event| event.node()).eq([a, b]));
    }
}

/// A game of random calls, which tells of nodes and tweens by the order in which it made them.
struct Run {
    stage: Stage,
    rng: Rng,
    nodes: Vec<NodeId>,
    tweens: Vec<TweenId>,
}

impl Run {
    fn new(seed: u64) -> Self {
        Self {
            stage: Stage::new(),
            rng: Rng::new(seed),
            nodes: Vec::new(),
            tweens: Vec::new(),
        }
    }

    fn call(&mut self, sequences: &Sequences) {
        let Self { stage, rng, .. } = self;
        let live: Vec<_> = stage.nodes().collect();
        let (node, point) = (rng.choose(&live).copied(), rng.direction() * 10.0);
        let seconds = rng.below(6) as f32 / 60.0;
        match (rng.below(20), node) {
            (0, _) | (_, None) => {
                let parent = node.filter(|_| rng.chance(0.3));
                let place = square(point.x, point.y);
                self.nodes.push(stage.node_add(parent, place).unwrap());
            }
            (1, Some(node)) if live.len() > 4 => stage.node_remove(node).unwrap(),
            (2, Some(node)) => stage.tween_cancel_all(node),
            (3, Some(node)) => _ = stage.play_from_start(node, sequences, "run").unwrap(),
            (4, Some(node)) => _ = stage.stop_playing(node),
            (kind, Some(node)) => {
                let tween = match kind % 5 {
                    0 => Tween::move_by(point, seconds).additive(),
                    1 => Tween::pos(point, seconds),
                    2 => Tween::alpha(rng.unit(), seconds).yoyo(),
                    3 if rng.chance(0.05) => Tween::wait(seconds).then_remove(),
                    _ => Tween::scale(Vec2::splat(1.0 + rng.unit()), seconds),
                };
                self.tweens.push(stage.tween(node, tween).unwrap());
            }
        }
    }

    /// Returns all that the tick could observe.
    fn tick(&mut self, sequences: &Sequences) -> String {
        let (mouse, button) = (PointerId::Mouse, PointerButton::Primary);
        let point = self.rng.point_in(Rect::from_size(vec2(20.0, 20.0)));
        let samples = [
            PointerSample::Move(mouse, point),
            PointerSample::Down(mouse, button),
            PointerSample::Up(mouse, button),
        ];
        self.stage.begin_tick();
        self.stage
            .update_pointers(self.rng.choose(&samples).copied());
        (0..3).for_each(|_| self.call(sequences));
        self.stage.advance(1.0 / 60.0);

        let number = |node| self.nodes.iter().position(|&other| other == node);
        let clocks = self.stage.clock_events().map(|event| match event {
            ClockEvent::TweenEnded { node, tween, .. } => (number(node), Some(tween)),
            event => (number(event.node()), None),
        });
        let pointers = self.stage.pointer_events().iter();
        let pointers = pointers.map(|event| (number(event.node), event.kind));
        format!(
            "{:?} {:?} {}",
            clocks.collect::<Vec<_>>(),
            pointers.collect::<Vec<_>>(),
            StateHasher::new().add(&self.stage).finish()
        )
    }

    fn sorted_tweens(&mut self) -> (String, u64) {
        self.tweens.sort();
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.tweens);
        (format!("{:?}", self.tweens), hash)
    }
}

#[test]
fn a_stage_cloned_at_every_tick_plays_as_one_that_never_was() {
    let run = Sequence::new([texture(10, 10); 3], 30.0).marker(1, "step");
    let sequences = Sequences::new([("run", run)]).unwrap();
    for seed in 0..30 {
        let (mut plain, mut copied) = (Run::new(seed), Run::new(seed));
        for tick in 0..200 {
            copied.stage = copied.stage.clone();
            let seen = [&mut plain, &mut copied].map(|run| run.tick(&sequences));
            assert_eq!(seen[0], seen[1], "seed {seed}, tick {tick}");
        }
        assert!(
            plain.sorted_tweens() == copied.sorted_tweens(),
            "seed {seed}"
        );
    }
}
