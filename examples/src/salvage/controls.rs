use stage::input::{Actions, Binding, Input, PadAxis, PadButton};
use stage::prelude::*;

use super::world::Helm;

/// The actions that a player can rebind, with their captions.
pub(super) const REBINDABLE: [(&str, &str); 4] = [
    ("thrust", "Thrust"),
    ("left", "Turn left"),
    ("right", "Turn right"),
    ("fire", "Fire"),
];

pub(super) fn usual() -> Actions {
    let mut actions = Actions::new();
    actions
        .rebind("thrust", [Key::Up, Key::W])
        .bind("thrust", PadButton::South)
        .bind("thrust", PadAxis::RightTrigger.positive())
        .rebind("left", [Key::Left, Key::A])
        .bind("left", PadButton::Left)
        .bind("left", PadAxis::LeftX.negative())
        .rebind("right", [Key::Right, Key::D])
        .bind("right", PadButton::Right)
        .bind("right", PadAxis::LeftX.positive())
        .rebind("fire", [PadButton::West, PadButton::RightBumper])
        .bind("fire", Key::Space)
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start);
    actions
}

pub(super) fn helm(input: &Input) -> Helm {
    Helm {
        turn: f32::from(input.held("right")) - f32::from(input.held("left")),
        thrust: input.held("thrust"),
        fire: input.held("fire"),
    }
}

fn is_pad(binding: Binding) -> bool {
    matches!(
        binding,
        Binding::Pad(..) | Binding::PadPositive(..) | Binding::PadNegative(..)
    )
}

/// An action's first binding on the pad, or off it.
fn first(actions: &Actions, action: &str, pad: bool) -> Option<Binding> {
    actions
        .bindings(action)
        .iter()
        .copied()
        .find(|&binding| is_pad(binding) == pad)
}

pub(super) fn label(actions: &Actions, action: &str, pad: bool) -> String {
    first(actions, action, pad).map_or("-".into(), |binding| binding.to_string())
}

/// Replaces an action's bindings on one kind of device. An action that had `new` gets the old one
/// in exchange, so that none is left without.
pub(super) fn rebind(actions: &mut Actions, action: &str, new: Binding) {
    let (new, pad) = (new.on_pad(None), is_pad(new));
    let old = first(actions, action, pad);
    for (other, _) in REBINDABLE {
        if let Some(old) = old.filter(|_| actions.bindings(other).contains(&new)) {
            actions.unbind(other, new).bind(other, old);
        }
    }
    let mut bindings = actions.bindings(action).to_vec();
    bindings.retain(|&binding| is_pad(binding) != pad);
    actions.rebind(action, bindings).bind(action, new);
}
