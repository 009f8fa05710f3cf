//! What a game offers a player at one moment: its controls, and the places to click.

use stage::Controller;
use stage::input::{Actions, Binding};
use stage::prelude::*;
use stage::tree::Rng;
#[cfg(feature = "ui")]
use stage::ui::{Command, WidgetRef, widgets};

use crate::Harness;

/// The bindings of each action, and of each side of each axis.
pub(super) fn action_bindings(actions: &Actions) -> impl Iterator<Item = (String, &[Binding])> {
    let sides = actions.axes().flat_map(|(name, axis)| {
        [
            (format!("{name}-"), axis.negative.as_slice()),
            (format!("{name}+"), axis.positive.as_slice()),
        ]
    });
    let named = actions
        .iter()
        .map(|(name, bindings)| (name.into(), bindings));
    named.chain(sides)
}

#[cfg(feature = "ui")]
pub(super) fn shows_widgets<G: Controller>(test: &Harness<G>) -> bool {
    test.trees().flat_map(widgets).any(WidgetRef::is_visible)
}

#[cfg(not(feature = "ui"))]
pub(super) fn shows_widgets<G: Controller>(_: &Harness<G>) -> bool {
    false
}

/// The bindings of each command that moves the focus or works a widget. The usual ones come twice.
#[cfg(feature = "ui")]
pub(super) fn command_bindings<G: Controller>(test: &Harness<G>) -> Vec<&[Binding]> {
    use Command::*;
    let usual = [Up, Down, Left, Right, Confirm, Confirm, Next];
    let rare = [Back, Previous, PageUp, PageDown, First, Last];
    let all = [&usual[..], &usual, &rare, &[PreviousTab, NextTab, Grab]].concat();
    let actions = test.context().input.actions();
    let bindings = |command: Command| match actions.bindings(command.action()) {
        [] => command.default_bindings(),
        bound => bound,
    };
    all.into_iter().map(bindings).collect()
}

#[cfg(not(feature = "ui"))]
pub(super) fn command_bindings<G: Controller>(_: &Harness<G>) -> Vec<&[Binding]> {
    Vec::new()
}

/// A point of the screen: mostly on a widget or a node, and otherwise anywhere.
pub(super) fn point<G: Controller>(test: &Harness<G>, rng: &mut Rng) -> Vec2 {
    let aimed = match rng.below(10) {
        0..2 => None,
        2..4 => on_node(test, rng),
        _ => on_widget(test, rng).or_else(|| on_node(test, rng)),
    };
    let anywhere = rng.point_in(Rect::from_size(test.context().size()));
    aimed.unwrap_or(anywhere).floor()
}

/// The node that the pointer would hit, with its tree.
fn pick<G: Controller>(test: &Harness<G>, point: Vec2) -> Option<(&Stage, NodeId)> {
    let hits = (test.trees()).filter_map(|stage| Some((stage, stage.screen_pick(point)?.0)));
    hits.last()
}

#[cfg(feature = "ui")]
fn on_widget<G: Controller>(test: &Harness<G>, rng: &mut Rng) -> Option<Vec2> {
    let control_of = |widget: WidgetRef<'_>| widget.control().map(WidgetRef::node);
    let mut controls: Vec<_> = (test.trees().flat_map(widgets))
        .filter(|&it| control_of(it) == Some(it.node()) && it.is_visible())
        .collect();
    rng.shuffle(&mut controls);
    // Many may be covered by a modal, or scrolled out of view.
    controls.into_iter().take(64).find_map(|control| {
        // A track, an arrow or a bar is a small part of its control.
        let mut part = control;
        while let Some(&child) = rng.choose(&part.children().collect::<Vec<_>>())
            && rng.chance(0.7)
        {
            part = child;
        }
        let point = rng.point_in(part.rect()).floor();
        let (stage, node) = pick(test, point)?;
        let mut around = std::iter::successors(WidgetRef::new(stage, node), |it| it.parent());
        around
            .any(|it| it.node() == control.node())
            .then_some(point)
    })
}

#[cfg(not(feature = "ui"))]
fn on_widget<G: Controller>(_: &Harness<G>, _: &mut Rng) -> Option<Vec2> {
    None
}

/// A tree does not know which nodes the game listens to. Those with names are the likelier.
fn on_node<G: Controller>(test: &Harness<G>, rng: &mut Rng) -> Option<Vec2> {
    let stage = test.stage();
    let nodes = stage.nodes().filter_map(|node| stage.node(node).ok());
    let mut nodes: Vec<_> = nodes
        .filter(|it| it.pickable() && it.bounds().size().min_element() > 0.0)
        .collect();
    if rng.chance(0.5) && nodes.iter().any(|it| !it.name().is_empty()) {
        nodes.retain(|it| !it.name().is_empty());
    }
    (0..3).find_map(|_| {
        let node = rng.choose(&nodes)?.id();
        stage.world_visible(node).ok().filter(|&it| it)?;
        test.spot_on(stage, node, |hit| hit == node).ok()?
    })
}

/// What the pointer would hit, if that is a widget or has a name.
pub(super) fn name_at<G: Controller>(test: &Harness<G>, point: Vec2) -> Option<String> {
    let (stage, node) = pick(test, point)?;
    #[cfg(feature = "ui")]
    if let Some(control) = WidgetRef::new(stage, node).and_then(WidgetRef::control) {
        return Some(format!("the {control:?}"));
    }
    let name = stage.node(node).ok()?.name();
    (!name.is_empty()).then(|| format!("the node {name:?}"))
}
