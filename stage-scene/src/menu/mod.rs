pub(crate) mod command;
pub(crate) mod item;

use stage_core::{PointerButton::Primary, PointerEventKind as Kind, Stage};
use stage_input::{Input, Vec2};

use crate::{ItemLooks, MenuCommand, Widget};

/// A list of items with one focus, worked by keys, actions and the pointer. `Id` names the items.
#[derive(Clone, Debug)]
pub struct Menu<Id> {
    items: Vec<Item<Id>>,
    focus: Option<usize>,
    /// The slider whose track took the press under way.
    sliding: Option<usize>,
}

#[derive(Clone, Debug)]
struct Item<Id> {
    id: Id,
    widget: Widget,
    looks: ItemLooks,
    enabled: bool,
}

/// What the player did in a menu.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuEvent<Id> {
    /// Chose a button.
    Chosen(Id),
    /// Switched a toggle to this.
    Toggled(Id, bool),
    /// Moved a slider to this.
    Slid(Id, f32),
    /// Asked to go back.
    Back,
}

impl<Id> Default for Menu<Id> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            focus: None,
            sliding: None,
        }
    }
}

impl<Id: Copy + PartialEq> Menu<Id> {
    /// No items yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item after the others. The first takes the focus.
    pub fn add(
        &mut self,
        stage: &mut Stage,
        id: Id,
        widget: Widget,
        looks: ItemLooks,
    ) -> &mut Self {
        self.items.push(Item {
            id,
            widget: widget.settled(),
            looks,
            enabled: true,
        });
        self.show(stage)
    }

    /// The item with the focus; `None` if all are disabled.
    pub fn focus(&self) -> Option<Id> {
        self.focus.map(|index| self.items[index].id)
    }

    /// An item's kind and value.
    pub fn widget(&self, id: Id) -> Option<Widget> {
        self.index(id).map(|index| self.items[index].widget)
    }

    /// An item's nodes.
    pub fn looks(&self, id: Id) -> Option<&ItemLooks> {
        self.index(id).map(|index| &self.items[index].looks)
    }

    /// Gives an item the focus, unless it is disabled or unknown.
    pub fn set_focus(&mut self, stage: &mut Stage, id: Id) -> &mut Self {
        self.focus = self
            .index(id)
            .filter(|&index| self.items[index].enabled)
            .or(self.focus);
        self.show(stage)
    }

    /// Changes an item's value, with no event.
    pub fn set_widget(&mut self, stage: &mut Stage, id: Id, widget: Widget) -> &mut Self {
        self.items
            .iter_mut()
            .filter(|item| item.id == id)
            .for_each(|item| item.widget = widget.settled());
        self.show(stage)
    }

    /// Enables or disables an item. The focus passes over those that are disabled.
    pub fn set_enabled(&mut self, stage: &mut Stage, id: Id, enabled: bool) -> &mut Self {
        self.items
            .iter_mut()
            .filter(|item| item.id == id)
            .for_each(|item| item.enabled = enabled);
        self.show(stage)
    }

    /// Takes this tick's input, consuming the presses that it uses, and brings the looks up to date.
    pub fn update(&mut self, stage: &mut Stage, input: &mut Input) -> Option<MenuEvent<Id>> {
        let event = self
            .follow_pointer(stage, input)
            .or_else(|| self.follow_commands(input));
        self.show(stage);
        event
    }

    fn follow_pointer(&mut self, stage: &Stage, input: &Input) -> Option<MenuEvent<Id>> {
        // A mouse at rest leaves the focus to the keys.
        let moved = input.mouse_motion() != Vec2::ZERO;
        let hovered = stage
            .hovered(stage_core::PointerId::Mouse)
            .filter(|_| moved);
        self.focus = self
            .items
            .iter()
            .position(|item| Some(item.looks.area) == hovered)
            .or(self.focus);

        let mut last = None;
        for event in stage.pointer_events() {
            let Some(index) = self
                .items
                .iter()
                .position(|item| item.enabled && item.looks.area == event.node)
            else {
                continue;
            };
            let along = self.items[index].looks.along_track(stage, event.world);
            if event.kind == Kind::Press(Primary) {
                // A press on a slider's caption only takes the focus.
                const GRACE: f32 = 0.1;
                self.focus = Some(index);
                self.sliding = along
                    .filter(|along| (-GRACE..=1.0 + GRACE).contains(along))
                    .map(|_| index);
            }
            let happened = match (event.kind, along) {
                (Kind::Click(Primary), _) => self.choose(index),
                (Kind::Press(Primary) | Kind::Drag(Primary, _), Some(along))
                    if self.sliding == Some(index) =>
                {
                    self.slide(index, |_, _| along)
                }
                _ => None,
            };
            last = happened.or(last);
        }
        last
    }

    fn follow_commands(&mut self, input: &mut Input) -> Option<MenuEvent<Id>> {
        if MenuCommand::Back.take(input) {
            return Some(MenuEvent::Back);
        }
        let mut direction = |less: MenuCommand, more: MenuCommand| {
            isize::from(more.take(input)) - isize::from(less.take(input))
        };
        let (down, right) = (
            direction(MenuCommand::Up, MenuCommand::Down),
            direction(MenuCommand::Left, MenuCommand::Right),
        );
        self.focus = self.next_enabled(self.focus?, down);
        let index = self.focus?;
        match self.items[index].widget {
            _ if MenuCommand::Confirm.take(input) => self.choose(index),
            _ if right == 0 => None,
            Widget::Slider { .. } => self.slide(index, |value, step| value + step * right as f32),
            Widget::Toggle(on) if on != (right > 0) => self.choose(index),
            Widget::Toggle(_) => None,
            // So that a row of buttons works too.
            Widget::Button => {
                self.focus = self.next_enabled(index, right);
                None
            }
        }
    }

    fn choose(&mut self, index: usize) -> Option<MenuEvent<Id>> {
        let item = &mut self.items[index];
        match &mut item.widget {
            Widget::Button => Some(MenuEvent::Chosen(item.id)),
            Widget::Toggle(on) => {
                *on = !*on;
                Some(MenuEvent::Toggled(item.id, *on))
            }
            Widget::Slider { .. } => None,
        }
    }

    /// `to` gets a slider's value and the size of its step.
    fn slide(&mut self, index: usize, to: impl FnOnce(f32, f32) -> f32) -> Option<MenuEvent<Id>> {
        let item = &mut self.items[index];
        let Widget::Slider { value: old, steps } = item.widget else {
            return None;
        };
        let step = if steps == 0 { 0.05 } else { 1.0 / steps as f32 };
        item.widget = Widget::Slider {
            value: to(old, step),
            steps,
        }
        .settled();
        match item.widget {
            Widget::Slider { value, .. } if value != old => Some(MenuEvent::Slid(item.id, value)),
            _ => None,
        }
    }

    /// The first enabled item after `from`, going round by `stride`.
    fn next_enabled(&self, from: usize, stride: isize) -> Option<usize> {
        let count = self.items.len() as isize;
        (1..=count)
            .map(|steps| (from as isize + steps * stride).rem_euclid(count) as usize)
            .find(|&index| self.items[index].enabled)
    }

    fn index(&self, id: Id) -> Option<usize> {
        self.items.iter().position(|item| item.id == id)
    }

    fn show(&mut self, stage: &mut Stage) -> &mut Self {
        if self.focus.is_none_or(|index| !self.items[index].enabled) {
            self.focus =
                self.next_enabled(self.focus.unwrap_or(self.items.len().saturating_sub(1)), 1);
        }
        for (index, item) in self.items.iter().enumerate() {
            item.looks
                .show(stage, item.widget, item.enabled, self.focus == Some(index));
        }
        self
    }
}
