use stage::input::{Actions, Input, PadAxis, PadButton};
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
    // A tap that begins and ends between two ticks is never held, and should still count for one.
    let is_down = |action| input.held(action) || input.pressed(action);
    Helm {
        turn: f32::from(is_down("right")) - f32::from(is_down("left")),
        thrust: is_down("thrust"),
        fire: is_down("fire"),
    }
}

/// An action's first binding on a pad if one is plugged in, and otherwise its first key.
pub(super) fn label(input: &Input, action: &str) -> String {
    let mut bindings = input.actions().bindings(action).iter();
    let first = bindings.find(|binding| binding.is_on_pad() != input.pads().is_empty());
    first.map_or("-".into(), |&binding| input.as_labeled(binding).to_string())
}
