use stage_core::StateHasher;
use stage_core::glam::Vec2;

use super::finger::Finger;
use super::{group_of, set_held};
use crate::error::require;
use crate::tree::{Control, Cx, El};
use crate::ui::read::from_screen;
use crate::{Align, Anchor, Result, Widget};

/// The share of a direction at which its action goes down, and below which it goes up. They lie to
/// either side of the sine of 22.5 degrees, which gives eight even sectors that do not flicker.
const PRESS_AT: f32 = 0.42;
const RELEASE_BELOW: f32 = 0.34;

/// Says what a [`touch_stick`] drives, and how.
#[derive(Clone, Debug)]
#[must_use]
pub struct TouchStick {
    drives: Drives,
    is_floating: bool,
    dead_zone: f32,
}

#[derive(Clone, Debug)]
enum Drives {
    Axes([String; 2]),
    Actions([String; 4]),
}

impl TouchStick {
    /// Drives two axes, with x to the right and y down. Together they are never longer than 1.
    pub fn axes(x: &str, y: &str) -> Self {
        Self::new(Drives::Axes([x, y].map(Into::into)))
    }

    /// Holds four actions down, as a d-pad does. A diagonal holds two of them.
    pub fn actions(left: &str, right: &str, up: &str, down: &str) -> Self {
        Self::new(Drives::Actions([left, right, up, down].map(Into::into)))
    }

    fn new(drives: Drives) -> Self {
        Self {
            drives,
            is_floating: false,
            dead_zone: 0.15,
        }
    }

    /// Centres the stick wherever the finger comes down. Give the widget the size of that area.
    pub fn floating(mut self) -> Self {
        self.is_floating = true;
        self
    }

    /// Sets the share of its radius in which it reads as zero. It is 0.15 by default, and takes the
    /// place of the axes' own dead zones.
    pub fn dead_zone(mut self, dead_zone: f32) -> Self {
        self.dead_zone = dead_zone;
        self
    }
}

/// A stick for a finger or the mouse, which keeps hold of it until it lifts. It goes in
/// [`touch_controls`](crate::touch_controls).
///
/// The theme's `stick_base` gives its size. It rests in the middle of the widget.
pub fn touch_stick<Id>(settings: TouchStick) -> Widget<Id> {
    let knob = Widget::new("stick_knob").anchor(Anchor::CENTER);
    (Widget::new_row("touch_stick").justify(Align::Center))
        .child(Widget::new("stick_base").child(knob))
        .with_role(|role| role.solid = true)
        .with_control(Stick {
            settings,
            offsets: [Vec2::ZERO; 2],
            directions: [false; 4],
        })
}

#[derive(Clone)]
pub(super) struct Stick {
    settings: TouchStick,
    /// How far the nodes of the base and the knob are from where the layout put them.
    offsets: [Vec2; 2],
    directions: [bool; 4],
}

impl Stick {
    pub(super) fn drive(&mut self, cx: &mut Cx<'_>, el: El, finger: Option<&Finger>) -> Result {
        let parts = [
            cx.tree.part(el, "stick_base")?,
            cx.tree.part(el, "stick_knob")?,
        ];
        let base = cx.tree[parts[0]].place.rect;
        let radius = (base.size().min_element() / 2.0).max(1.0);
        let local = |point| from_screen(cx.stage, cx.tree[el].node, point);
        let (shift, tilt) = match finger.and_then(|it| local(it.start).zip(local(it.pos))) {
            Some((start, pos)) if self.settings.is_floating => (start - base.center(), pos - start),
            Some((_, pos)) => (Vec2::ZERO, pos - base.center()),
            None => (Vec2::ZERO, Vec2::ZERO),
        };
        let length = (tilt.length() / radius).min(1.0);
        let direction = tilt.normalize_or_zero();

        // Whole units, so that moving by differences never drifts.
        let offsets = [shift, direction * length * radius].map(Vec2::round);
        for ((part, new), old) in parts.into_iter().zip(offsets).zip(&mut self.offsets) {
            if new != *old {
                let mut node = cx.stage.node_mut(cx.tree[part].node)?;
                node.move_by(new - std::mem::replace(old, new)).snap();
            }
        }
        let dead_zone = self.settings.dead_zone;
        self.push(
            cx,
            direction,
            (length - dead_zone).max(0.0) / (1.0 - dead_zone),
        );
        set_held(cx, el, finger.is_some())
    }

    fn push(&mut self, cx: &mut Cx<'_>, direction: Vec2, strength: f32) {
        match &self.settings.drives {
            Drives::Axes([x, y]) => {
                cx.input.drive_axis(x, direction.x * strength);
                cx.input.drive_axis(y, direction.y * strength);
            }
            Drives::Actions(actions) => {
                let shares = [-direction.x, direction.x, -direction.y, direction.y];
                for ((action, share), down) in actions.iter().zip(shares).zip(&mut self.directions)
                {
                    *down = strength > 0.0 && share >= if *down { RELEASE_BELOW } else { PRESS_AT };
                    cx.input.drive_action(action, *down);
                }
            }
        }
    }
}

impl Control for Stick {
    fn check(&self) -> Result {
        let zone = self.settings.dead_zone;
        let is_allowed = (0.0..1.0).contains(&zone);
        require(
            is_allowed,
            "a stick's dead zone",
            zone,
            "at least 0 and below 1",
        )
    }

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        group_of(cx.tree, el).map(drop)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.directions.iter().for_each(|down| _ = hasher.add(down));
    }
}
