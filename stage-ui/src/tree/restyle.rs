//! Keeps each widget's look, and what it inherits, in step with its state and the theme.

use std::sync::Arc;

use super::{Cx, El};
use crate::theme::State;
use crate::widget::TextTraits;
use crate::{Look, Result};

impl Cx<'_> {
    /// Restyles everything if the theme, a font, the language or the direction has changed.
    pub(crate) fn follow_settings(&mut self) -> Result {
        let theme = self.state.shared_theme();
        let has_new_theme = !self.tree.has_own_theme && !Arc::ptr_eq(theme, &self.tree.theme);
        if has_new_theme {
            self.tree.theme = theme.clone();
        }
        if has_new_theme || self.tree.styled_for != self.settings() {
            self.renew()?;
        }
        Ok(())
    }

    fn settings(&self) -> (u32, u64, bool) {
        let state = &*self.state;
        let (fonts, languages) = (self.fonts.edition(), state.message_revision());
        (fonts, languages, state.is_right_to_left())
    }

    /// Styles and lays out everything anew. It does all that it can, and returns the first error.
    pub(crate) fn renew(&mut self) -> Result {
        self.tree.styled_for = self.settings();
        let all: Vec<_> = self.tree.all().collect();
        for &el in &all {
            self.reclass(el);
        }
        let mut result = self.restyle(El::ROOT);
        for el in all {
            result = result.and(self.call(el, |control, cx| control.renew(cx, el)));
        }
        result
    }

    /// Looks a widget's class up again, and has it laid out, placed and painted anew.
    pub(crate) fn reclass(&mut self, el: El) {
        self.tree[el].class = self.tree.class_for(&self.tree[el].spec);
        self.tree.invalidate_style(el);
    }

    /// Turns a part into another kind, as a switch does when it goes on.
    pub(crate) fn set_kind(&mut self, el: El, kind: &'static str) -> Result {
        if std::mem::replace(&mut self.tree[el].spec.kind, kind) == kind {
            return Ok(());
        }
        self.reclass(el);
        self.restyle(el)
    }

    pub(crate) fn set_hidden(&mut self, el: El, hidden: bool) -> Result {
        if std::mem::replace(&mut self.tree[el].spec.hidden, hidden) != hidden {
            self.tree.invalidate_style(el);
            self.stage
                .node_mut(self.tree[el].node)?
                .set_visible(!hidden);
        }
        Ok(())
    }

    /// The state that a widget should be in, given that its parent's is up to date.
    pub(crate) fn state_of(&self, el: El) -> State {
        let element = &self.tree[el];
        let inherited = element.parent.map(|parent| self.tree[parent].state);
        if element.spec.disabled || inherited == Some(State::Disabled) {
            State::Disabled
        } else if element.spec.role.held {
            State::Pressed
        } else if element.spec.role.interactive {
            self.tree.input.state_of(el, element.spec.role)
        } else {
            inherited.unwrap_or_default()
        }
    }

    /// Brings a subtree's states, text styles and directions up to date.
    pub(crate) fn restyle(&mut self, el: El) -> Result {
        let (state, tree) = (self.state_of(el), &mut *self.tree);
        let parent = tree[el].parent.map(|it| &tree[it]);
        let inherited = parent.map(|it| it.text).unwrap_or_default();
        let right_to_left = parent.map_or(tree.styled_for.2, |it| it.right_to_left);
        let element = &mut tree[el];
        let (class, before) = (&element.class, element.state);
        let of_class = TextTraits {
            font: class.font,
            size: class.text_size,
            color: class.look(state).text.or(class.normal.text),
        };
        let has_new_look = !std::ptr::eq(class.look(before), class.look(state));
        element.text = element.spec.text.or(of_class).or(inherited);
        element.state = state;
        let right_to_left = right_to_left && !element.spec.style.left_to_right;
        if std::mem::replace(&mut element.right_to_left, right_to_left) != right_to_left {
            tree.invalidate_style(el);
        }
        if has_new_look {
            self.repaint(el)?;
        }
        let mut result = self.call(el, |control, cx| control.restyle(cx, el));
        for index in 0..self.tree[el].children.len() {
            result = result.and(self.restyle(self.tree.child(el, index)?));
        }
        result
    }

    pub(crate) fn repaint(&mut self, el: El) -> Result {
        let fill = match self.tree[el].spec.kind {
            "progress" => None,
            "progress_fill" => self.tree[el]
                .parent
                .and_then(|bar| self.tree[bar].spec.fill),
            _ => self.tree[el].spec.fill,
        };
        let element = &mut self.tree[el];
        let look = element.class.look(element.state);
        let refilled = fill.map(|fill| Look {
            fill,
            ..look.clone()
        });
        let look = refilled.as_ref().unwrap_or(look);
        let was_painted = std::mem::replace(&mut element.is_painted, !look.is_blank());
        if !was_painted && !element.is_painted {
            return Ok(());
        }
        self.state.stats.repaints += 1;
        (self.stage.node_mut(element.node)?).set_flip_x(look.mirrors() && element.right_to_left);
        look.paint(self.stage, element.node, element.size())
    }
}
