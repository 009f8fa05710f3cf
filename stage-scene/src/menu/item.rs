use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, PointerState, Stage};

/// What kind of item it is, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Widget {
    /// Does something when it is chosen.
    Button,
    /// On or off.
    Toggle(bool),
    /// A value from 0 to 1.
    Slider {
        /// Where it stands.
        value: f32,
        /// Into how many equal steps the range is cut. With 0 the pointer sets it freely, and a key
        /// moves it by a twentieth.
        steps: u32,
    },
}

impl Widget {
    /// The same, with a slider's value in range and on a step.
    pub(super) fn settled(self) -> Self {
        let Self::Slider { value, steps } = self else {
            return self;
        };
        let value = if value > 0.0 { value.min(1.0) } else { 0.0 };
        Self::Slider {
            value: if steps == 0 {
                value
            } else {
                (value * steps as f32).round() / steps as f32
            },
            steps,
        }
    }
}

/// The nodes that show an item. They are built once; the menu only shows, hides and stretches them.
///
/// Start from [`ItemLooks::new`].
#[derive(Clone, Debug, PartialEq)]
pub struct ItemLooks {
    /// Catches the pointer for the item. The other nodes should let it through.
    pub area: NodeId,
    /// Shown when none of the next three is.
    pub normal: Option<NodeId>,
    /// Shown while it has the focus.
    pub focused: Option<NodeId>,
    /// Shown in place of `focused` while the pointer presses it.
    pub down: Option<NodeId>,
    /// Shown while it is disabled.
    pub disabled: Option<NodeId>,
    /// Shown while a toggle is on.
    pub check: Option<NodeId>,
    /// The width along which the pointer sets a slider; `area` if there is none.
    pub track: Option<NodeId>,
    /// Its horizontal scale is a slider's value.
    pub fill: Option<NodeId>,
    /// A child of the track, whose x goes from 0 to the track's width with a slider's value.
    pub knob: Option<NodeId>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Users cannot name this, so a descriptor that holds it can gain fields.
#[derive(Clone, Debug, PartialEq)]
pub struct NonExhaustive;

impl ItemLooks {
    /// An item that is only an area.
    pub fn new(area: NodeId) -> Self {
        Self {
            area,
            normal: None,
            focused: None,
            down: None,
            disabled: None,
            check: None,
            track: None,
            fill: None,
            knob: None,
            _non_exhaustive: NonExhaustive,
        }
    }

    /// How far along the track a point of the world is, from 0 to 1 within it.
    pub(super) fn along_track(&self, stage: &Stage, world: Vec2) -> Option<f32> {
        let track = self.track.unwrap_or(self.area);
        let bounds = stage.node(track).ok()?.bounds();
        Some((stage.to_local(track, world).ok()?.x - bounds.min.x) / bounds.size().x)
    }

    pub(super) fn show(&self, stage: &mut Stage, widget: Widget, enabled: bool, focused: bool) {
        let pressed = stage.pointer_state(self.area) == PointerState::Down;
        let special = match (enabled, focused) {
            (false, _) => self.disabled,
            (true, true) => self.down.filter(|_| pressed).or(self.focused),
            (true, false) => None,
        };
        let mut edit = |node: Option<NodeId>, edit: &dyn Fn(&mut stage_core::NodeMut<'_>)| {
            if let Some(mut node) = node.and_then(|node| stage.node_mut(node).ok()) {
                edit(&mut node);
            }
        };
        for look in [self.normal, self.focused, self.down, self.disabled] {
            edit(look, &|node| {
                _ = node.set_visible(look == special.or(self.normal))
            });
        }
        edit(Some(self.area), &|node| _ = node.set_enabled(enabled));
        edit(self.check, &|node| {
            _ = node.set_visible(widget == Widget::Toggle(true))
        });
        if let Widget::Slider { value, .. } = widget {
            edit(self.fill, &|node| {
                _ = node.set_scale(vec2(value, node.scale().y))
            });
            let width = stage
                .node(self.track.unwrap_or(self.area))
                .map_or(0.0, |track| track.bounds().size().x);
            if let Some(mut knob) = self.knob.and_then(|knob| stage.node_mut(knob).ok()) {
                knob.set_pos(vec2(value * width, knob.pos().y));
            }
        }
    }
}
