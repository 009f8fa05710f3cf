//! Queries that fall between seeded edits, so that each cache has to catch up from every state.

use std::collections::BTreeMap;

use stage_core::glam::{Vec2, vec2};
use stage_core::{LayerMotion, NodeId, Rect, Stage, StateHasher, ViewId};

use crate::model::{Pair, random_name};

fn hash(stage: &Stage) -> u64 {
    let mut hasher = StateHasher::new();
    stage.hash_nodes(&mut hasher);
    hasher.finish()
}

impl Pair {
    /// Mostly on a node, and often on one that was just edited.
    fn any_point(&mut self) -> Vec2 {
        let id = *self.rng.choose(&self.live).unwrap();
        let local = self.rng.point_in(Rect::new(0.0, 0.0, 12.0, 12.0));
        self.stage.world_point(id, local).unwrap()
    }

    fn topmost_first(&self, keep: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let order = self.draw_order().into_iter().rev();
        order.filter(|&id| keep(id)).collect()
    }

    fn check_pick(&mut self) {
        let (point, mut found) = (self.any_point(), Vec::new());
        // `hits` asks no cache, and the other model test holds it to the naive tree.
        let want = self.topmost_first(|id| self.stage.hits(id, point));
        self.stage.pick_all(point, &mut found);
        assert_eq!(found, want);
        assert_eq!(self.stage.pick(point), want.first().copied());
    }

    fn check_view_pick(&mut self) {
        let (world, mut found) = (self.any_point(), Vec::new());
        let to_screen = |layer| self.stage.view_transform(ViewId::MAIN, layer).unwrap();
        let point = to_screen(self.rng.below(3) as i32 - 1).transform_point2(world);
        let want = self.topmost_first(|id| {
            let to_layer = to_screen(self.naive.layer(id)).inverse();
            self.stage.hits(id, to_layer.transform_point2(point))
        });
        (self.stage.view_pick_all(ViewId::MAIN, point, &mut found)).unwrap();
        assert_eq!(found, want);
    }

    fn check_rect(&mut self) {
        let side = *self.rng.choose(&[0.5, 20.0, 90.0, 900.0]).unwrap();
        let rect = Rect::from_center_size(self.any_point(), vec2(side, side / 2.0));
        let through_view = self.rng.chance(0.5);
        // The first query of a clone tests every node.
        let [found, scanned] = [&self.stage, &self.stage.clone()].map(|stage| {
            let mut found = Vec::new();
            match through_view {
                true => (stage.view_pick_rect(ViewId::MAIN, rect, &mut found)).unwrap(),
                false => stage.pick_rect(rect, &mut found),
            }
            found
        });
        assert_eq!(found, scanned);
        assert_eq!(found, self.topmost_first(|id| scanned.contains(&id)));
    }

    fn check_family(&mut self) {
        let (id, name) = (
            *self.rng.choose(&self.live).unwrap(),
            random_name(&mut self.rng),
        );
        let (stage, naive) = (&self.stage, &self.naive);
        let siblings = naive.children(naive.nodes[&id].parent);
        assert_eq!(siblings[stage.sibling_index(id).unwrap()], id);

        let subtree = [vec![id], naive.tree_order(Some(id))].concat();
        let bounds = subtree.iter().map(|&id| stage.world_bounds(id).unwrap());
        assert_eq!(
            stage.subtree_bounds(id),
            Ok(bounds.fold(Rect::NOTHING, Rect::union))
        );

        let order = naive.tree_order(None);
        assert!(stage.nodes().eq(order.iter().copied()));
        let is_named = |id: &NodeId| !name.is_empty() && naive.nodes[id].place.name == name;
        assert_eq!(stage.find(&name), order.into_iter().find(is_named));
    }

    /// Against a tree that was built in one go, and so has other handles, rows and blocks.
    fn check_hash(&self) {
        let (mut fresh, mut copies) = (Stage::new(), BTreeMap::new());
        for id in self.naive.tree_order(None) {
            let node = &self.naive.nodes[&id];
            let parent = node.parent.map(|parent| copies[&parent]);
            copies.insert(id, fresh.node_add(parent, node.place.clone()).unwrap());
        }
        assert_eq!(hash(&self.stage), hash(&fresh));
    }

    fn run_queries(seed: u64, size: usize, steps: usize) {
        let mut pair = Self::new(seed);
        pair.spread = 150.0;
        pair.add_crowd(true);
        pair.add_crowd(false);
        (0..size).for_each(|_| pair.add());
        pair.stage.set_layer_motion(1, LayerMotion::Fixed);
        (pair.stage).set_layer_motion(-1, LayerMotion::Parallax(vec2(0.5, 0.2)));
        let camera = pair.stage.camera_mut().set_zoom(1.5).set_rotation(0.3);
        camera.teleport(vec2(40.0, -30.0));
        // Some runs compose seldom, so that edits pile up, and some often.
        let compose_chance = [0.002, 0.05, 0.5][seed as usize % 3];
        for _ in 0..steps {
            let most = if pair.rng.chance(0.02) { size } else { 4 };
            (0..pair.rng.below(most)).for_each(|_| pair.edit(size));
            match pair.rng.below(8) {
                0..3 => pair.check_pick(),
                3 => pair.check_view_pick(),
                4 | 5 => pair.check_rect(),
                6 => pair.check_family(),
                _ => pair.check_hash(),
            }
            if !pair.rng.chance(compose_chance) {
                continue;
            }
            match pair.rng.below(3) {
                0 => pair.stage.compose(),
                1 => pair.check_drawing(),
                _ => {
                    pair.stage.begin_tick();
                    pair.naive.begin_tick();
                }
            }
        }
    }
}

#[test]
fn queries_between_edits_match_the_naive_tree() {
    (0..9).for_each(|seed| Pair::run_queries(seed, 300, 400));
}

#[test]
fn queries_between_edits_of_a_tree_of_many_chunks_match_the_naive_tree() {
    Pair::run_queries(2, 3_000, 150);
}
