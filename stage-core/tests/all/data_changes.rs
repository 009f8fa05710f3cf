//! What crates that keep meshes up to date are told of.

use stage_core::glam::Vec2;
use stage_core::{NodeId, Place, Stage};

use crate::support::{add, square};

#[derive(Clone)]
struct Marker;

fn visited(stage: &mut Stage, key: u64, again: Option<NodeId>) -> Vec<NodeId> {
    let mut nodes = Vec::new();
    stage.data_each_changed::<Marker>("test", key, |stage, node| {
        stage.data_mut::<Marker>(node).unwrap();
        nodes.push(node);
        again == Some(node)
    });
    nodes.sort();
    nodes
}

#[test]
fn only_data_that_a_change_concerns_is_visited() {
    // Few values among many rows, and then many values, as each is walked in its own way.
    for (marked, others) in [(3, 500), (500, 0)] {
        let mut stage = Stage::new();
        let [group, crowd] = [(); 2].map(|()| stage.root_add(Place::default()));
        let mut mark = |parent| {
            let node = add(&mut stage, parent, square(0.0, 0.0));
            stage.data_insert(node, Marker).unwrap();
            node
        };
        let mut all = vec![mark(group)];
        all.extend((1..marked).map(|_| mark(crowd)));
        (0..others).for_each(|_| _ = add(&mut stage, group, square(0.0, 0.0)));
        let [first, second] = [all[0], all[1]];
        // Compacting the rows counts as a change to all, so it is got over with.
        stage.compose();
        stage.node_mut(group).unwrap().turn_by(1.0);

        assert_eq!(visited(&mut stage, 0, Some(second)), all);
        assert_eq!(visited(&mut stage, 0, None), [second]);
        assert_eq!(visited(&mut stage, 0, None), []);
        stage.node_mut(group).unwrap().turn_by(1.0);
        stage.begin_tick();
        assert_eq!(visited(&mut stage, 0, None), [first]);
        stage.node_mut(group).unwrap().set_layer(1);
        assert_eq!(visited(&mut stage, 0, None), [first]);
        stage.node_mut(second).unwrap().set_size(Vec2::ONE);
        stage.data_mut::<Marker>(first).unwrap();
        assert_eq!(visited(&mut stage, 0, None), [first, second]);
        assert_eq!(visited(&mut stage, 1, None), all);
        stage.data_update(|_, _: &mut Marker| {});
        assert_eq!(visited(&mut stage, 1, None), all);
    }
}
