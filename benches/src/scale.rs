//! A million nodes in rigs, beside a tenth as many.
//!
//! Each turn is a child process. In one process the allocator hands the small tree pages that the
//! last one left, while the large one's are too big for it to keep and always come from the system.

use std::{env, process::Command};

use stage_assets::{Assets, Memory, Prefab};
use stage_core::glam::Vec2;
use stage_core::{Color, NodeId, Place, Resources, Stage};

use crate::harness::{Result, check, median, output, time};
use crate::shape::{NODES, Shape, pose};
use crate::table::{Row, Target};

pub const CHILD_FLAG: &str = "--scale-turn";
const STEPS: [&str; 5] = [
    "add",
    "move and compose",
    "first draw list",
    "remove",
    "load from RON",
];
const ROUNDS: usize = 9;

pub fn run() -> Result<Vec<Row>> {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([turn(NODES * 10)?, turn(NODES)?]);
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

fn turn(nodes: usize) -> Result<Vec<f64>> {
    let mut command = Command::new(env::current_exe()?);
    let said = String::from_utf8(output(command.args([CHILD_FLAG, &nodes.to_string()]))?)?;
    said.lines().map(|line| Ok(line.parse()?)).collect()
}

/// Takes one turn, in the child process.
pub fn child(nodes: &str) -> Result {
    life(nodes.parse()?)?.iter().for_each(|ms| println!("{ms}"));
    Ok(())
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
