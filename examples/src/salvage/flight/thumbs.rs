//! Controls for a touch screen. They show once a finger has been seen.

use stage::prelude::*;

use crate::look::{NIGHT, PAPER};
use crate::salvage::Helm;
use crate::salvage::kit::{GOLD, Kit};

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Left,
    Right,
    Fire,
    Thrust,
    Pause,
}

const BUTTONS: [(Button, &str, Vec2); 5] = [
    (Button::Left, "Left", vec2(36.0, 222.0)),
    (Button::Right, "Right", vec2(98.0, 222.0)),
    (Button::Fire, "Fire", vec2(382.0, 222.0)),
    (Button::Thrust, "Thrust", vec2(444.0, 222.0)),
    (Button::Pause, "Pause", vec2(444.0, 108.0)),
];
const RADIUS: f32 = 25.0;
/// Below this a thumb works the nearest button, as nobody looks at their thumbs.
const LOWER_PART: f32 = 150.0;

struct Seen;

pub(in crate::salvage) fn notice(ctx: &mut Context) {
    if !ctx.input.touches().is_empty() {
        ctx.shared.insert(Seen);
    }
}

pub(super) fn are_shown(ctx: &Context) -> bool {
    ctx.shared.get::<Seen>().is_ok()
}

fn under(finger: Vec2) -> Option<Button> {
    let distances = BUTTONS.map(|(button, _, center)| (button, center.distance(finger)));
    let within_reach = |&(button, distance): &(Button, f32)| match button {
        Button::Pause => distance < RADIUS,
        _ => finger.y > LOWER_PART,
    };
    let nearest = (distances.into_iter().filter(within_reach)).min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map(|(button, _)| button)
}

fn held(ctx: &Context, button: Button) -> bool {
    let mut fingers = ctx.input.touches().iter();
    fingers.any(|finger| under(finger.pos) == Some(button))
}

/// Adds what the thumbs ask for to what the keys do.
pub(super) fn steer(ctx: &Context, helm: Helm) -> Helm {
    let turn = f32::from(held(ctx, Button::Right)) - f32::from(held(ctx, Button::Left));
    Helm {
        turn: (helm.turn + turn).clamp(-1.0, 1.0),
        thrust: helm.thrust || held(ctx, Button::Thrust),
        fire: helm.fire || held(ctx, Button::Fire),
    }
}

pub(super) fn ask_for_pause(ctx: &Context) -> bool {
    let mut fingers = ctx.input.touches().iter();
    fingers.any(|finger| finger.pressed && under(finger.start) == Some(Button::Pause))
}

pub(super) fn draw(ctx: &mut Context, kit: &Kit) -> Result {
    for (button, caption, center) in BUTTONS {
        let color = if held(ctx, button) { GOLD } else { PAPER };
        let mut hud = ctx.screen_canvas()?;
        hud.circle(center, RADIUS, NIGHT.with_alpha(0.45));
        hud.circle_outline(center, RADIUS, 1.0, color.with_alpha(0.6));
        hud.text(center - Vec2::Y * 4.0, caption, &kit.text(color, 0.5))?;
    }
    Ok(())
}
