//! Words for how a restored game differs from one that was never copied.

use std::panic::Location;

use stage_core::{NodeId, Stage, StateHasher};
use stage_replay::{Hashes, Part};

use crate::recording::{HashTree, hasher_of_part, state_hashes};
use crate::{Context, Controller};

/// Each call of [`Context::hash_state`] in a tick, with the hash after it.
pub(crate) type HashedAt = Vec<(&'static Location<'static>, u64)>;

/// A game after a tick. It is made only once the hashes differ.
pub(super) struct Outcome {
    hashes: Hashes,
    trees: Vec<Stage>,
    hashed_at: HashedAt,
    time: [(&'static str, String); 3],
}

impl Outcome {
    pub(super) fn of(ctx: &Context, game: &impl Controller) -> Self {
        let requests = &ctx.requests;
        Self {
            hashes: state_hashes(ctx, game),
            trees: game.trees(ctx).cloned().collect(),
            hashed_at: ctx.hashed_at.clone().unwrap_or_default(),
            time: [
                ("quitting", requests.quit.to_string()),
                ("`is_paused`", requests.paused.to_string()),
                ("`time_scale`", requests.time_scale.to_string()),
            ],
        }
    }
}

/// Names a field for each part that differs. The game's own state comes first, as the rest mostly
/// follows from it.
pub(super) fn describe(copy: &Outcome, original: &Outcome) -> String {
    let mut found = Vec::new();
    let mut note = |text: String| {
        if !found.contains(&text) {
            found.push(text);
        }
    };
    let parts = || copy.hashes.differing(&original.hashes);
    for part in parts().filter(|&part| part == Part::Game).chain(parts()) {
        note(field_of(part, copy, original).unwrap_or_else(|| part.to_string()));
    }
    if found.is_empty() {
        // The only part that a game may lack.
        return Part::Physics.to_string();
    }
    found.join("; ")
}

fn field_of(part: Part, copy: &Outcome, original: &Outcome) -> Option<String> {
    match part {
        Part::Random => Some("the random numbers of `ctx.rng`".into()),
        Part::Game => hashed_value(&copy.hashed_at, &original.hashed_at),
        Part::Loop => {
            let mut pairs = copy.time.iter().zip(&original.time);
            let ((name, value), (_, right)) = pairs.find(|(a, b)| a != b)?;
            Some(format!("{name} is {value}, not {right}"))
        }
        _ if copy.trees.len() != original.trees.len() => Some(format!(
            "there are {} scenes, not {}",
            copy.trees.len(),
            original.trees.len()
        )),
        _ => {
            let hash = hasher_of_part(part)?;
            let mut pairs = copy.trees.iter().zip(&original.trees);
            let (a, b) = pairs.find(|(a, b)| hash_of(a, hash) != hash_of(b, hash))?;
            let is_in_core = matches!(part, Part::Nodes | Part::Clocks | Part::Views);
            let field = is_in_core.then(|| a.first_difference(b)).flatten();
            field.or_else(|| Some(format!("{part} of {}", first_node_to_differ(a, b, hash)?)))
        }
    }
}

fn hashed_value(copy: &HashedAt, original: &HashedAt) -> Option<String> {
    let index = (0..copy.len().max(original.len())).find(|&at| copy.get(at) != original.get(at))?;
    let calls = if index < copy.len() { copy } else { original };
    let place = calls[index].0;
    let call = calls[..=index].iter().filter(|it| it.0 == place).count();
    let (file, line) = (place.file(), place.line());
    Some(match call {
        1 => format!("the value given to `hash_state` at {file}:{line}"),
        _ => format!("value {call} of those given to `hash_state` at {file}:{line}"),
    })
}

fn hash_of(tree: &Stage, hash: HashTree) -> u64 {
    let mut hasher = StateHasher::new();
    hash(tree, &mut hasher);
    hasher.finish()
}

/// Only the crate that owns a node's data can read it. So this finds the node by how many of the first
/// nodes the two trees can keep and still hash alike.
fn first_node_to_differ(a: &Stage, b: &Stage, hash: HashTree) -> Option<String> {
    let hash_of_first = |tree: &Stage, count: usize| {
        let mut cut = tree.clone();
        for node in tree.nodes().skip(count) {
            // It may have gone with its parent.
            _ = cut.node_remove(node);
        }
        hash_of(&cut, hash)
    };
    let longer = if a.node_count() < b.node_count() {
        b
    } else {
        a
    };
    let nodes: Vec<_> = longer.nodes().zip(1..).collect();
    let alike =
        nodes.partition_point(|&(_, count)| hash_of_first(a, count) == hash_of_first(b, count));
    Some(name_of(longer, nodes.get(alike)?.0))
}

fn name_of(tree: &Stage, node: NodeId) -> String {
    let name = |node| Some(tree.node(node).ok()?.name()).filter(|name| !name.is_empty());
    let above = tree
        .ancestors(node)
        .ok()
        .and_then(|mut all| all.find_map(name));
    match (name(node), above) {
        (Some(name), _) => format!("the node {name:?}"),
        (None, Some(above)) => format!("{node:?} under {above:?}"),
        (None, None) => format!("{node:?}"),
    }
}
