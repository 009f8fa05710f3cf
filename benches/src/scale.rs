//! A million nodes in rigs, beside a tenth as many.

use stage_assets::{Assets, Memory, Prefab};
use stage_core::glam::Vec2;
use stage_core::{Color, NodeId, Place, Resources, Stage};

use crate::harness::{Result, check, median, time};
use crate::table::{Row, Target};
use crate::tree::{NODES, Shape, pose};

const STEPS: [&str; 5] = [
    "add",
    "move and compose",
    "first draw list",
    "remove",
    "load from RON",
];
const ROUNDS: usize = 5;

pub fn run() -> Result<Vec<Row>> {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([life(NODES * 10)?, life(NODES)?]);
    }
    let row = |(step, name)| {
        let [large, small] =
            [0, 1].map(|size| median(rounds.iter().map(|round| round[size][step]).collect()));
        Row::ms(
            format!("1,000,000: {name}"),
            large,
            "100,000",
            small,
            Target::Within(15.0),
        )
    };
    Ok(STEPS.into_iter().enumerate().map(row).collect())
}

/// The time of each of [`STEPS`].
fn life(nodes: usize) -> Result<[f64; STEPS.len()]> {
    let (mut stage, mut ids) = (Stage::new(), Vec::<NodeId>::with_capacity(nodes));
    let add = time(|| {
        for node in 0..nodes {
            let place = Place::solid(Vec2::splat(8.0), Color::RED).at(pose(node, 0.0).0);
            ids.push(stage.node_add(Shape::Rigs.parent(node).map(|parent| ids[parent]), place)?);
        }
        Ok(())
    })?;
    stage.compose();
    let compose = time(|| {
        for (node, &id) in ids.iter().enumerate() {
            let (pos, angle) = pose(node, 1.0);
            stage.node_mut(id)?.set_pos(pos).set_rotation(angle);
        }
        stage.compose();
        Ok(())
    })?;
    let draw = time(|| check(stage.draw_list().len() == nodes, "not every node was drawn"))?;
    let roots: Vec<_> = stage.roots().collect();
    let remove = time(|| {
        roots.iter().try_for_each(|&root| stage.node_remove(root))?;
        stage.compose();
        check(stage.node_count() == 0, "not every node was removed")
    })?;
    drop(stage);
    Ok([add, compose, draw, remove, load(nodes)?])
}

fn load(nodes: usize) -> Result<f64> {
    let node = |children: &str| format!("(pos:(1.5,2),size:(8,8),children:[{children}]),");
    let rig = node(&node(&node("").repeat(2)).repeat(3));
    let files = Memory::new();
    files.insert(
        "rigs.ron",
        format!("(version:1,root:(children:[{}]))", rig.repeat(nodes / 10)),
    );
    let (mut assets, mut stage) = (Assets::new(files), Stage::new());
    time(|| {
        let prefab: &Prefab = assets.load_now("rigs.ron", &mut Resources::new())?;
        prefab.instantiate(&mut stage, None)?;
        check(stage.node_count() == nodes + 1, "not every node was loaded")
    })
}
