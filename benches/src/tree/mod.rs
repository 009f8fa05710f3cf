//! 100,000 nodes changed and composed, beside Bevy.

mod bevy;
mod ours;

use std::hint::black_box;

use stage_core::Rng;
use stage_core::glam::{Vec2, vec2};

use crate::harness::{FRAMES, Result, check, race};
use crate::shape::{CHAIN_NODES, NODES, RIG_NODES, Shape};
use crate::table::{Row, Target};
use bevy::Bevy;
use ours::{Ours, Posing};

/// Far from a node's origin, so that a wrong angle shows.
const PROBE: Vec2 = vec2(100.0, 50.0);

/// A tree whose nodes are known by number.
trait Tree {
    /// Makes node number `node` anew, in the pose that it has at time 0.
    fn add(&mut self, node: usize, parent: Option<usize>);
    /// Removes a node with its descendants.
    fn remove(&mut self, node: usize);
    fn move_all(&mut self, time: f32);
    fn move_rig_roots(&mut self, time: f32);
    fn move_these(&mut self, nodes: &[usize], time: f32);
    fn compose(&mut self);
    /// Gets ready to draw. Bevy, which runs here with no renderer, has nothing to do.
    fn list_for_drawing(&mut self) {}
    fn world_point(&self, node: usize, local: Vec2) -> Vec2;
    fn count(&mut self) -> usize;

    fn fill(&mut self, shape: Shape) {
        (0..NODES).for_each(|node| self.add(node, shape.parent(node)));
        self.compose();
    }

    /// Removes the rigs that make up `nodes`, and then adds them again.
    fn renew_rigs(&mut self, nodes: std::ops::Range<usize>) {
        nodes
            .clone()
            .step_by(RIG_NODES)
            .for_each(|root| self.remove(root));
        nodes.for_each(|node| self.add(node, Shape::Rigs.parent(node)));
    }
}

type Change<'a> = &'a dyn Fn(&mut dyn Tree, usize);

pub fn propagate() -> Result<Vec<Row>> {
    let mut rng = Rng::new(1);
    let mut hundredth = || (0..NODES / 100).map(|_| rng.below(NODES)).collect();
    let movers: Vec<Vec<usize>> = (0..FRAMES).map(|_| hundredth()).collect();
    let time = |frame| frame as f32 + 1.0;

    let all: Change = &|tree, frame| tree.move_all(time(frame));
    let roots: Change = &|tree, frame| tree.move_rig_roots(time(frame));
    let few: Change = &|tree, frame| tree.move_these(&movers[frame], time(frame));
    let churn: Change = &|tree, frame| {
        let oldest = frame % 10 * (NODES / 10);
        tree.renew_rigs(oldest..oldest + NODES / 10);
    };
    let by_handle =
        |work, shape, change, target| row_posed(Posing::ByHandle, work, shape, change, target);
    Ok(vec![
        row("flat, all moving", Shape::Flat, all, 2.0)?,
        by_handle("flat, all moving, by handle", Shape::Flat, all, 1.5)?,
        row("flat, 1% moving", Shape::Flat, few, 1.8)?,
        row("rigs, all moving", Shape::Rigs, all, 3.0)?,
        by_handle("rigs, all moving, by handle", Shape::Rigs, all, 3.0)?,
        row("rigs, roots moving", Shape::Rigs, roots, 3.0)?,
        row("rigs, 1% moving", Shape::Rigs, few, 3.5)?,
        row("rigs, idle", Shape::Rigs, &|_, _| (), 20.0)?,
        row("rigs, a tenth replaced", Shape::Rigs, churn, 8.0)?,
        row("chains, all moving", Shape::Chains, all, 3.5)?,
        row("chains, 1% moving", Shape::Chains, few, 4.5)?,
    ])
}

pub fn edit() -> Result<Vec<Row>> {
    let swap: Change = &|tree, frame| {
        let rig = |step: usize| step * 7_919 % (NODES / RIG_NODES) * RIG_NODES;
        let (tip, limb) = (rig(frame + 1) + 2, rig(frame + 5_000) + 4);
        tree.remove(tip);
        tree.add(tip, Some(limb));
    };
    let drawn: Change = &|tree, frame| {
        swap(tree, frame);
        tree.list_for_drawing();
    };
    Ok(vec![
        row(
            "a child added mid-tree, one removed, and the next draw list",
            Shape::Rigs,
            drawn,
            1.0,
        )?,
        row("the same with no draw list", Shape::Rigs, swap, 1.0)?,
    ])
}

fn row(work: &str, shape: Shape, change: Change, target: f64) -> Result<Row> {
    row_posed(Posing::Together, work, shape, change, target)
}

fn row_posed(posing: Posing, work: &str, shape: Shape, change: Change, target: f64) -> Result<Row> {
    let mut trees: [Box<dyn Tree>; 3] = [
        Box::new(Ours::new(posing)),
        Box::new(Bevy::new(true)),
        Box::new(Bevy::new(false)),
    ];
    trees.iter_mut().for_each(|tree| tree.fill(shape));
    let [ours, tracking, plain] = race(|contender, frame| {
        let tree = trees[contender].as_mut();
        change(tree, frame);
        tree.compose();
        if shape == Shape::Chains {
            // Reading every tip means that putting the work off gains nothing.
            for tip in (CHAIN_NODES - 1..NODES).step_by(CHAIN_NODES) {
                black_box(tree.world_point(tip, PROBE));
            }
        }
        Ok(())
    })?;

    check(
        trees.iter_mut().all(|tree| tree.count() == NODES),
        format!("{work}: a tree has the wrong number of nodes"),
    )?;
    for node in 0..NODES {
        let [ours, theirs @ ..] = trees.each_ref().map(|tree| tree.world_point(node, PROBE));
        if !theirs.iter().all(|point| point.distance(ours) < 0.05) {
            return Err(
                format!("{work}: node {node} is at {ours}, and in Bevy at {theirs:?}").into(),
            );
        }
    }
    Ok(Row::ms(
        work,
        ours,
        "Bevy",
        tracking.min(plain),
        Target::Ahead(target),
    ))
}
