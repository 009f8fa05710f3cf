//! Seeded random edits, checked against the naive tree.

use std::collections::HashMap;

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    ChunkId, Color, Items, NodeId, Place, Quad, Rect, Rng, Stage, StageError, ViewId,
};

use crate::naive::Naive;

struct Pair {
    stage: Stage,
    naive: Naive,
    rng: Rng,
    live: Vec<NodeId>,
    /// Plays a renderer that trusts ids and revisions.
    uploaded: HashMap<ChunkId, (u64, Vec<Quad>)>,
}

fn random_place(rng: &mut Rng) -> Place {
    let mirror = if rng.chance(0.1) { -1.0 } else { 1.0 };
    Place {
        // Whole numbers, so that y-sorting meets ties.
        pos: rng.point_in(Rect::new(-8.0, -8.0, 16.0, 16.0)).round(),
        rotation: if rng.chance(0.5) {
            rng.range(-7.0..7.0)
        } else {
            0.0
        },
        scale: vec2(rng.range(0.9..1.1) * mirror, rng.range(0.9..1.1)),
        origin: rng.point_in(Rect::new(0.0, 0.0, 9.0, 9.0)),
        size: if rng.chance(0.9) {
            rng.point_in(Rect::new(5.0, 5.0, 30.0, 30.0))
        } else {
            Vec2::ZERO
        },
        color: Color::rgb(rng.unit(), rng.unit(), rng.unit()),
        alpha: if rng.chance(0.1) { 0.5 } else { 1.0 },
        visible: rng.chance(0.95),
        layer: if rng.chance(0.1) {
            rng.below(3) as i32 - 1
        } else {
            0
        },
        depth: if rng.chance(0.1) {
            rng.below(3) as f32 - 1.0
        } else {
            0.0
        },
        y_sort: rng.chance(0.3),
        clips: rng.chance(0.05),
        pickable: rng.chance(0.9),
        ..Place::default()
    }
}

impl Pair {
    fn new(seed: u64) -> Self {
        Self {
            stage: Stage::new(),
            naive: Naive::default(),
            rng: Rng::new(seed),
            live: Vec::new(),
            uploaded: HashMap::new(),
        }
    }

    fn any_parent(&mut self) -> Option<NodeId> {
        // Recent nodes make runs in tree order; any node makes strays.
        let from = if self.rng.chance(0.5) {
            self.live.len().saturating_sub(3)
        } else {
            0
        };
        self.rng
            .choose(&self.live[from..])
            .copied()
            .filter(|_| self.rng.chance(0.85))
    }

    fn add(&mut self) {
        let (parent, place) = (self.any_parent(), random_place(&mut self.rng));
        let id = self.stage.node_add(parent, place.clone()).unwrap();
        self.naive.add(id, parent, place);
        self.live.push(id);
    }

    fn edit(&mut self, target_size: usize) {
        let Some(&id) = self.rng.choose(&self.live) else {
            return self.add();
        };
        match self.rng.below(16) {
            0..4 if self.live.len() < target_size => (0..3).for_each(|_| self.add()),
            0..2 | 4 => {
                self.stage.node_remove(id).unwrap();
                self.naive.remove(id);
                self.live.retain(|id| self.naive.nodes.contains_key(id));
                assert_eq!(self.stage.node_remove(id), Err(StageError::StaleNode(id)));
            }
            5 | 6 => self.reparent(id),
            7 => {
                let index = self.rng.below(4);
                self.stage.node_reorder(id, index).unwrap();
                self.naive.move_to(id, self.naive.nodes[&id].parent, index);
            }
            _ => self.change(id),
        }
    }

    fn reparent(&mut self, id: NodeId) {
        let parent = self.any_parent();
        let result = self.stage.node_reparent(id, parent);
        if parent.is_some_and(|parent| self.naive.lineage(parent).any(|above| above == id)) {
            return assert_eq!(result, Err(StageError::Cycle(id)));
        }
        result.unwrap();
        self.naive.move_to(id, parent, usize::MAX);
        self.naive.snap(id);
    }

    fn change(&mut self, id: NodeId) {
        let new = random_place(&mut self.rng);
        let mut node = self.stage.node_mut(id).unwrap();
        let place = &mut self.naive.nodes.get_mut(&id).unwrap().place;
        let mut snaps = false;
        macro_rules! set {
            ($setter:ident, $field:ident) => {{
                node.$setter(new.$field);
                place.$field = new.$field;
            }};
        }
        match self.rng.below(16) {
            0 => set!(set_rotation, rotation),
            1 => set!(set_scale, scale),
            2 => set!(set_origin, origin),
            3 => set!(set_size, size),
            4 => set!(set_color, color),
            5 => set!(set_alpha, alpha),
            6 => set!(set_layer, layer),
            7 => set!(set_depth, depth),
            8 => set!(set_y_sort, y_sort),
            9 => set!(set_clips, clips),
            10 => {
                snaps = new.visible && !place.visible;
                set!(set_visible, visible);
            }
            11 => {
                snaps = true;
                set!(teleport, pos);
            }
            _ => set!(set_pos, pos),
        }
        if snaps {
            self.naive.snap(id);
        }
    }

    fn draw_order(&self) -> Vec<NodeId> {
        self.naive
            .draw_order(&|id| self.stage.world_origin(id).unwrap().y)
    }

    fn check_queries(&mut self) {
        let (stage, naive) = (&self.stage, &self.naive);
        assert_eq!(stage.node_count(), naive.nodes.len());
        assert_eq!(stage.roots().collect::<Vec<_>>(), naive.children(None));
        for (&id, node) in &naive.nodes {
            assert_eq!(stage.node(id).unwrap().place(), node.place);
            assert_eq!(stage.parent(id), Ok(node.parent));
            assert_eq!(
                stage.children(id).unwrap().collect::<Vec<_>>(),
                naive.children(Some(id))
            );
            assert!(
                stage
                    .world_transform(id)
                    .unwrap()
                    .abs_diff_eq(naive.world(id, 1.0), 0.01)
            );
            assert_eq!(stage.world_visible(id), Ok(naive.visible(id)));
            assert_eq!(stage.world_alpha(id), Ok(naive.alpha(id)));
            assert_eq!(stage.world_layer(id), Ok(naive.layer(id)));
            assert_eq!(stage.world_depth(id), Ok(naive.depth(id)));
        }
        let point = self.rng.point_in(Rect::new(-20.0, -20.0, 50.0, 50.0));
        let want: Vec<_> = self
            .draw_order()
            .into_iter()
            .rev()
            .filter(|&id| naive.hits(id, point))
            .collect();
        let mut found = Vec::new();
        // A second pick of a still tree may take another path.
        for _ in 0..2 {
            stage.pick_all(point, &mut found);
            assert_eq!(found, want);
        }
        assert_eq!(stage.pick(point), want.first().copied());
        assert!(
            self.live
                .iter()
                .take(20)
                .all(|&id| stage.hits(id, point) == want.contains(&id))
        );
    }

    fn check_compose_changes_no_bit(&mut self) {
        let worlds = |pair: &Self| {
            pair.live
                .iter()
                .map(|&id| pair.stage.world_transform(id))
                .collect::<Vec<_>>()
        };
        let before = worlds(self);
        self.stage.compose();
        assert_eq!(worlds(self), before);
    }

    fn check_drawing(&mut self) {
        let alpha = *self.rng.choose(&[0.0, 0.25, 0.7, 1.0]).unwrap();
        let probe = self.rng.point_in(Rect::new(-10.0, -10.0, 30.0, 30.0));
        let (order, naive) = (self.draw_order(), &self.naive);
        let list = self.stage.view_draw_list(ViewId::MAIN, alpha).unwrap();
        let mut drawn = Vec::new();
        for chunk in list.chunks() {
            let first = drawn.len();
            for batch in chunk.batches() {
                let Items::Quads(quads) = batch.items else {
                    panic!("only quads were added")
                };
                let inside = |clip: &[Vec2]| {
                    (0..clip.len()).all(|i| {
                        (clip[(i + 1) % clip.len()] - clip[i]).perp_dot(probe - clip[i]) >= 0.0
                    })
                };
                drawn.extend(
                    quads
                        .iter()
                        .map(|&quad| (quad, batch.clip.is_none_or(inside))),
                );
            }
            let quads: Vec<_> = drawn[first..].iter().map(|(quad, _)| *quad).collect();
            if let Some((revision, old)) = self
                .uploaded
                .insert(chunk.id(), (chunk.revision(), quads.clone()))
            {
                assert!(
                    revision != chunk.revision() || old == quads,
                    "a chunk changed under one revision"
                );
            }
        }
        assert_eq!(list.len(), drawn.len());

        let mut drawn = drawn.into_iter().peekable();
        for id in order {
            let place = &naive.nodes[&id].place;
            if !naive.visible(id) || place.size == Vec2::ZERO {
                continue;
            }
            let transform = naive.world(id, alpha) * Rect::from_size(place.size).unit_transform();
            let color = place.color.with_alpha(naive.alpha(id)).to_premultiplied();
            let unclipped = naive.clips(id).all(|clip| naive.covers(clip, probe, alpha));
            match drawn.next_if(|(quad, _)| {
                quad.color == color && quad.transform().abs_diff_eq(transform, 0.02)
            }) {
                Some((_, inside)) => assert_eq!(inside, unclipped),
                None => assert!(!unclipped, "{id:?} is missing, or out of order"),
            }
        }
        assert_eq!(drawn.next(), None);
    }

    fn run(&mut self, rounds: usize, edits: usize, size: usize) {
        for _ in 0..rounds {
            for _ in 0..self.rng.below(edits) {
                self.edit(size);
            }
            match self.rng.below(8) {
                0 | 1 => self.check_queries(),
                2 => self.check_compose_changes_no_bit(),
                3 | 4 => {
                    self.stage.begin_tick();
                    self.naive.begin_tick();
                }
                5 if self.rng.chance(0.1) => self.stage = self.stage.clone(),
                _ => self.check_drawing(),
            }
        }
    }
}

#[test]
fn small_trees_match_the_naive_tree() {
    for seed in 0..40 {
        Pair::new(seed).run(150, 10, 40);
    }
}

#[test]
fn trees_that_get_compacted_match_the_naive_tree() {
    for seed in 100..106 {
        Pair::new(seed).run(100, 120, 250);
    }
}

#[test]
fn trees_of_many_chunks_match_the_naive_tree() {
    let mut pair = Pair::new(7);
    (0..5_000).for_each(|_| pair.add());
    pair.run(30, 4, 6_000);
}
