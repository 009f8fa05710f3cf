//! What the player does to an interface.

pub(crate) mod command;
mod drag;
mod focus;
pub(crate) mod holders;
mod keys;
mod modals;
mod navigate;
mod pointer;
mod press;
mod tooltip;

use stage_core::{NodeId, StateHasher};

use self::drag::Drag;
pub(crate) use self::focus::Follow;
use self::focus::Whereabouts;
use self::modals::OpenModal;
use self::press::Press;
use self::tooltip::Tooltip;
use crate::theme::State;
use crate::tree::{Cx, El, Tree};
use crate::widget::Role;
use crate::{Command, Result};

/// Above the root's layer, and over every modal: for tooltips and what is being carried.
const TOP_LAYER: i32 = 1_000;

/// Every `El` in here is alive: `forget` sees to that.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputState {
    pub(crate) focus: Option<El>,
    /// The widget whose control was last told that it has the focus.
    told_focus: Option<El>,
    /// The focus is on a rebuilt widget, of which the game need not hear again.
    focus_is_told: bool,
    /// Neither the game nor the player has chosen where the focus is.
    focus_is_default: bool,
    whereabouts: Option<Whereabouts>,
    /// It showed whole, and so should go on showing when its scroll changes size.
    pub(crate) focus_is_in_view: bool,
    /// It gets the focus once it is laid out.
    pub(crate) wanted_focus: Option<El>,
    /// It is scrolled into view once it is laid out.
    pub(crate) reveal: Option<El>,
    /// The focus is to come along with a scroll that keys or a stick have moved.
    pub(crate) follow: Option<Follow>,
    /// A command that a control's `input` has read from keys that it then consumed.
    pub(crate) passed_on: Option<Command>,
    /// After a click the focus does not show, until a key or a pad is used.
    hides_focus: bool,
    latest: Device,
    /// The widget under the mouse, and the control that this is a part of.
    pub(crate) hover: Option<El>,
    hovered_control: Option<El>,
    presses: Vec<Press>,
    /// While a mouse button is held: whether it went down on this interface.
    owns_mouse: Option<bool>,
    /// Something was pressed or closed in this update. The game may answer by removing what a second
    /// press would name, so there is no second.
    has_acted: bool,
    /// A confirmed control looks pressed for these seconds.
    flash: Option<(El, f32)>,
    /// The widgets that may be in a state of their own.
    marked: Vec<El>,
    /// Every modal, shown or not.
    pub(crate) modals: Vec<El>,
    /// Those that are open, from the lowest.
    open_modals: Vec<OpenModal>,
    drag: Option<Drag>,
    tooltip: Tooltip,
    awake: Vec<El>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Device {
    #[default]
    None,
    Pointer,
    KeysOrPad,
}

impl InputState {
    pub(crate) fn forget(&mut self, el: El) {
        let singles = [
            &mut self.focus,
            &mut self.told_focus,
            &mut self.wanted_focus,
            &mut self.reveal,
            &mut self.hover,
            &mut self.hovered_control,
        ];
        for single in singles {
            single.take_if(|it| *it == el);
        }
        for list in [&mut self.marked, &mut self.modals, &mut self.awake] {
            list.retain(|&it| it != el);
        }
        self.flash.take_if(|it| it.0 == el);
        self.follow.take_if(|it| it.scroll == el);
        self.presses.iter_mut().for_each(|press| press.forget(el));
        self.drag.iter_mut().for_each(|drag| drag.forget(el));
    }

    /// The state of an interactive widget that is enabled.
    pub(crate) fn state_of(&self, el: El, role: Role) -> State {
        let it = Some(el);
        let (carried, target) = self.drag.as_ref().map_or((None, None), Drag::ends);
        if target == it && carried != it {
            State::Focused
        } else if carried == it || self.pressed().any(|pressed| pressed == el) {
            State::Pressed
        } else if self.focus == it && (role.edits || !self.hides_focus) {
            State::Focused
        } else if self.hovered_control == it && self.latest != Device::KeysOrPad {
            State::Hovered
        } else {
            State::Normal
        }
    }

    fn pressed(&self) -> impl Iterator<Item = El> {
        let flashed = self.flash.map(|(el, _)| el);
        self.presses.iter().filter_map(Press::shown).chain(flashed)
    }

    /// The widgets that the player is busy with, which a list must keep when they scroll out of view.
    pub(crate) fn in_use(&self) -> impl Iterator<Item = El> {
        let carried = self.drag.as_ref().and_then(|drag| drag.ends().0);
        let pressed = self.presses.iter().filter_map(|press| press.origin);
        pressed.chain(self.focus).chain(carried)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let focus = self.focus.map(|el| el.0);
        hasher.add(&(focus, self.presses.len(), self.drag.is_some()));
        hasher.add(&(self.open_modals.len(), self.tooltip.seconds));
    }
}

impl Tree {
    /// Has a control's `tick` called in each update, until that returns false.
    pub(crate) fn wake(&mut self, el: El) {
        if !self.input.awake.contains(&el) {
            self.input.awake.push(el);
        }
    }

    /// The interactive widget that `el` is, or is a part of.
    pub(crate) fn control_around(&self, el: El) -> Option<El> {
        self.lineage(el).find(|&it| self[it].spec.role.interactive)
    }
}

impl Cx<'_> {
    /// Reads a tick's input, and consumes what the interface takes of it.
    pub(crate) fn update(&mut self, dt: f32) -> Result {
        self.dt = if dt.is_finite() { dt.abs() } else { 0.0 };
        self.refresh()?;
        if !self.stage.world_visible(self.tree[El::ROOT].node)? {
            return Ok(());
        }
        if self.is_blocked() {
            return self.read_pointers(true).and_then(|()| self.refresh());
        }
        self.tree.input.has_acted = false;
        let was_modal = self.scope() != El::ROOT;
        let is_taken = match self.tree.input.focus {
            Some(el) => self.call(el, |control, cx| control.input(cx, el))?,
            None => false,
        };
        self.read_pointers(is_taken)?;
        if !is_taken {
            let passed_on = self.tree.input.passed_on.take();
            self.read_commands(passed_on.or(self.tab_command()))?;
        }
        self.tick_drag()?;
        self.tick_controls()?;
        self.tick_tooltip()?;
        self.refresh()?;
        if is_taken || was_modal || self.scope() != El::ROOT {
            self.input.consume_all();
        }
        Ok(())
    }

    fn tick_controls(&mut self) -> Result {
        let input = &mut self.tree.input;
        input.flash = (input.flash.map(|(el, left)| (el, left - self.dt))).filter(|it| it.1 > 0.0);
        let mut index = 0;
        while let Some(&el) = self.tree.input.awake.get(index) {
            if self.call(el, |control, cx| control.tick(cx, el))? {
                index += 1;
            } else {
                self.tree.input.awake.retain(|&it| it != el);
            }
        }
        let input = &self.tree.input;
        self.state.requests.frame |= input.flash.is_some();
        Ok(())
    }

    /// Does what had to wait for the layout, and gives each widget the look of its state.
    pub(crate) fn settle(&mut self) -> Result {
        let has_changed = std::mem::take(&mut self.tree.layout.has_changed);
        if has_changed {
            self.follow_modals();
            self.follow_owners();
        }
        self.settle_focus(has_changed)?;
        self.settle_drag();
        self.sync_states()
    }

    /// Pop-ups stay beside their widgets.
    fn follow_owners(&mut self) {
        let popups = self.tree.input.modals.iter();
        let menus = popups.filter_map(|&modal| self.tree[modal].children.first().copied());
        let tooltip = self.tree.input.tooltip.shown;
        let all: Vec<_> = menus
            .chain(tooltip.and_then(|it| self.element_of(it)))
            .collect();
        for el in all {
            self.place_float(el);
        }
    }

    pub(crate) fn element_of(&self, node: NodeId) -> Option<El> {
        self.tree.element_of(self.stage, node)
    }

    fn sync_states(&mut self) -> Result {
        let input = &mut self.tree.input;
        let mut marked = std::mem::take(&mut input.marked);
        let before = marked.len();
        let (carried, target) = input.drag.as_ref().map_or((None, None), Drag::ends);
        let singles = [input.focus, input.hovered_control, carried, target];
        marked.extend(input.pressed().chain(singles.into_iter().flatten()));
        let mut result = Ok(());
        for &el in &marked {
            if self.state_of(el) != self.tree[el].state {
                result = result.and(self.restyle(el));
            }
        }
        marked.drain(..before);
        self.tree.input.marked = marked;
        result
    }
}
