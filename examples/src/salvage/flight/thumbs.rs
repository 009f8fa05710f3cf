//! Controls for a touch screen, which drive the same actions as the keys do.

use stage::prelude::*;
use stage::ui::{Anchor, Edges, TouchGroup, Ui, row, stack, touch_button, touch_controls};

pub(super) fn add(ctx: &mut Context) -> Result<Ui<()>> {
    let pair = |buttons: [(&str, &str); 2], anchor| {
        let buttons = buttons.map(|(action, caption)| touch_button(action, caption));
        (row(buttons).gap(12.0).anchor(anchor)).margin(vec2(11.0, 23.0))
    };
    let flying = [
        pair([("left", "Left"), ("right", "Right")], Anchor::BOTTOM_LEFT),
        pair(
            [("fire", "Fire"), ("thrust", "Thrust")],
            Anchor::BOTTOM_RIGHT,
        ),
    ];
    let pause = touch_button("pause", "Pause").anchor(Anchor::TOP_RIGHT);
    let pause = pause.margin(Edges::new(0.0, 83.0, 11.0, 0.0));
    // Pause is apart, so that a stray thumb never reaches it.
    let groups = [
        touch_controls(TouchGroup::shown_on_touch().reach(48.0), flying),
        touch_controls(TouchGroup::shown_on_touch().reach(0.0), [pause]),
    ];
    Ok(Ui::hud(ctx, stack(groups).id(()))?)
}
