//! Handles are told apart by a process-wide counter, which must not show in anything else.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use stage_core::{NodeId, Place, Rng, Stage, View};

/// Every handle given out by random calls. With `clones`, the tree is swapped for a copy each time.
fn churn(clones: bool) -> Vec<NodeId> {
    let (mut stage, mut rng, mut given) = (Stage::new(), Rng::new(1), Vec::new());
    for _ in 0..300 {
        given.push(stage.root_add(Place::default()));
        for _ in 0..rng.below(3) {
            let recent = given.len() - 1 - rng.below(given.len().min(4));
            stage.node_remove(given[recent]).ok();
        }
        if clones {
            stage = stage.clone();
        }
    }
    given
}

#[test]
fn handles_sort_hash_and_print_alike_in_every_tree() {
    let shown = |given: Vec<NodeId>| {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let sorted: BTreeSet<_> = given.into_iter().zip(0..).collect();
        let shown = |(node, age)| (age, format!("{node:?}"), hasher.hash_one(node));
        sorted.into_iter().map(shown).collect::<Vec<_>>()
    };
    let never_copied = shown(churn(false));
    assert_eq!(shown(churn(true)), never_copied);
    assert_eq!(shown(churn(false)), never_copied);
}

#[test]
fn unequal_handles_print_differently() {
    let given = churn(true);
    let printed: BTreeSet<_> = given.iter().map(|node| format!("{node:?}")).collect();
    assert_eq!(printed.len(), given.len());
    assert!(printed.contains("node #1") && printed.contains("node #1v1"));
}

#[test]
fn views_print_alike_in_every_tree_and_stay_apart() {
    let [mut one, mut other] = [Stage::new(), Stage::new()];
    let views = [&mut one, &mut other].map(|stage| stage.view_add(View::default()));
    assert_eq!(views.map(|view| format!("{view:?}")), ["view #1"; 2]);
    assert!(one.view(views[0]).is_ok() && one.view(views[1]).is_err());
}

#[test]
fn a_stale_handle_stays_stale_however_often_its_place_is_reused() {
    let mut stage = Stage::new();
    let first = stage.root_add(Place::default());
    stage.node_remove(first).unwrap();
    for _ in 0..140_000 {
        let node = stage.root_add(Place::default());
        assert!(!stage.contains(first) && first < node && stage.node_count() == 1);
        stage.node_remove(node).unwrap();
    }
}
