use stage_core::NodeId;

use super::Device;
use crate::tree::{Cx, El};
use crate::widget::style::Float;
use crate::{Result, Text, Widget, paragraph};

/// In ems of the theme's text.
const WIDEST: f32 = 18.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Tooltip {
    /// The widget that the player is resting on.
    owner: Option<NodeId>,
    pub(super) seconds: f32,
    pub(super) shown: Option<NodeId>,
    text: Option<Box<Text>>,
}

impl Cx<'_> {
    pub(super) fn tick_tooltip(&mut self) -> Result {
        let owner = self.tooltip_owner();
        let (node, text) = match owner {
            Some(el) => (Some(self.tree[el].node), &self.tree[el].spec.tooltip),
            None => (None, &None),
        };
        let tooltip = &self.tree.input.tooltip;
        if tooltip.owner != node || tooltip.text != *text {
            // Once one shows, its neighbours' come at once, so that an inventory can be browsed.
            let shown = tooltip.shown.and_then(|node| self.element_of(node));
            self.tree.input.tooltip = Tooltip {
                owner: node,
                seconds: if shown.and(owner).is_some() {
                    tooltip.seconds
                } else {
                    0.0
                },
                shown: None,
                text: text.clone(),
            };
            shown.inspect(|&el| self.remove(el));
        }
        let (theme, tooltip) = (&self.tree.theme, &mut self.tree.input.tooltip);
        let (Some(owner), Some(text), None) = (tooltip.owner, &tooltip.text, tooltip.shown) else {
            return Ok(());
        };
        tooltip.seconds += self.dt;
        if tooltip.seconds < theme.tooltip_delay {
            self.state.requests.frame = true;
            return Ok(());
        }
        let as_wide = false;
        let widget = Widget::new("tooltip")
            .child(paragraph(Text::clone(text)))
            .max_width(theme.text.size * WIDEST)
            .with_role(|role| role.layer = super::TOP_LAYER)
            .with_style(|style| style.float = Some(Float::Beside { owner, as_wide }));
        let el = self.add(El::ROOT, widget)?;
        self.tree.input.tooltip.shown = Some(self.tree[el].node);
        Ok(())
    }

    fn tooltip_owner(&self) -> Option<El> {
        let input = &self.tree.input;
        let subject = match (input.latest, input.presses.first()) {
            _ if input.drag.is_some() => None,
            (Device::Pointer, Some(press)) => press.touched(),
            (Device::Pointer, None) => input.hover,
            (Device::KeysOrPad, _) => input.focus,
            (Device::None, _) => None,
        };
        let owner = self
            .tree
            .lineage(subject?)
            .find(|&el| self.tree[el].spec.tooltip.is_some());
        owner.filter(|&el| self.tree.is_shown(el))
    }
}
