//! The description of a widget, before it is in a tree.

mod arrange;
mod behave;
pub(crate) mod style;

use std::fmt;
use std::sync::Arc;

use stage_core::Color;
use stage_text::FontId;

use self::style::Style;
use crate::error::{MAX_DEPTH, check_length};
use crate::tree::Control;
use crate::{Align, Result, Text};

/// Describes a widget and its children. Make one with a function such as [`button`](crate::button),
/// and adjust it with these methods.
///
/// ```
/// use stage_ui::{Align, Anchor, Widget, button, label, row};
///
/// let bar: Widget<&str> = row([label("Gold: 120").grow(), button("shop", "Shop").tooltip("Spend it")])
///     .align(Align::Center)
///     .anchor(Anchor::TOP_WIDE);
/// ```
///
/// Numbers are checked when it is added to a [`Ui`](crate::Ui).
#[derive(Clone)]
#[must_use = "a widget shows only once it is added to a `Ui`"]
pub struct Widget<Id> {
    pub(crate) id: Option<Id>,
    pub(crate) spec: Spec,
    pub(crate) control: Option<Box<dyn Control>>,
    pub(crate) children: Vec<Self>,
}

/// All that a widget is, apart from its id, its control and its children.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spec {
    /// The class that it has unless the game names another. It also tells a control's parts apart.
    pub(crate) kind: &'static str,
    pub(crate) class: Option<Arc<str>>,
    pub(crate) style: Style,
    pub(crate) role: Role,
    pub(crate) text: TextTraits,
    pub(crate) text_align: Option<Align>,
    pub(crate) fill: Option<Color>,
    pub(crate) tooltip: Option<Box<Text>>,
    pub(crate) hidden: bool,
    pub(crate) disabled: bool,
}

/// How a widget takes part in input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Role {
    /// The pointer stops at it.
    pub(crate) solid: bool,
    /// It has its own hovered, pressed and focused states, which its parts share.
    pub(crate) interactive: bool,
    pub(crate) focusable: bool,
    /// It takes the focus when it appears.
    pub(crate) autofocus: bool,
    /// Activating it is a `Pressed` event.
    pub(crate) pressable: bool,
    /// It keeps the focus after a click in a HUD too, and always shows it.
    pub(crate) edits: bool,
    /// It looks pressed because its control says so, as a button for touch does.
    pub(crate) held: bool,
    pub(crate) listens: bool,
    pub(crate) has_links: bool,
    /// While it shows, nothing outside it gets input.
    pub(crate) modal: bool,
    /// Going back does not close it.
    pub(crate) persistent: bool,
    /// It cuts its children off at its edges.
    pub(crate) clips: bool,
    /// Its control is arranged after every layout, and not only when its own size changes.
    pub(crate) watches_layout: bool,
    /// Above its parent's.
    pub(crate) layer: i32,
    /// The kinds that it is, and those that it accepts, one bit each.
    pub(crate) drag_kinds: u32,
    pub(crate) drop_kinds: u32,
}

/// What text inherits down the tree. `None` leaves it to the parent, and lastly to the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TextTraits {
    pub(crate) font: Option<FontId>,
    pub(crate) size: Option<f32>,
    pub(crate) color: Option<Color>,
}

impl TextTraits {
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            font: self.font.or(other.font),
            size: self.size.or(other.size),
            color: self.color.or(other.color),
        }
    }
}

impl Spec {
    pub(crate) fn check(&self) -> Result {
        check_length("the size of text", self.text.size.unwrap_or_default())?;
        self.style.check()
    }
}

impl<Id> Widget<Id> {
    /// How deep widgets can lie inside each other. The parts of a control count too.
    pub const MAX_DEPTH: usize = MAX_DEPTH;

    /// An empty column of this class.
    pub(crate) fn new(kind: &'static str) -> Self {
        Self {
            id: None,
            spec: Spec {
                kind,
                ..Spec::default()
            },
            control: None,
            children: Vec::new(),
        }
    }

    /// An empty row of this class, whose children are centred across it.
    pub(crate) fn new_row(kind: &'static str) -> Self {
        (Self::new(kind).align(Align::Center)).with_style(|style| style.flow = style::Flow::Row)
    }

    pub(crate) fn with_kind(mut self, kind: &'static str) -> Self {
        self.spec.kind = kind;
        self
    }

    pub(crate) fn with_control(mut self, control: impl Control) -> Self {
        self.control = Some(Box::new(control));
        self
    }

    pub(crate) fn with_style(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(&mut self.spec.style);
        self
    }

    pub(crate) fn with_role(mut self, change: impl FnOnce(&mut Role)) -> Self {
        change(&mut self.spec.role);
        self
    }

    /// Adds a label that takes the spare room, unless the caption is empty.
    pub(crate) fn with_caption(self, caption: Text) -> Self {
        self.children((!caption.is_empty()).then(|| crate::label(caption).grow()))
    }

    /// Gives it the id by which the game finds it, and which its events carry.
    pub fn id(mut self, id: Id) -> Self {
        self.id = Some(id);
        self
    }

    /// Adds a child after the others.
    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    /// Adds children after the others. An `Option` adds one or none.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Takes its looks from this class of the [`Theme`](crate::Theme), such as `"title"` or `"slot"`.
    pub fn class(mut self, name: &str) -> Self {
        self.spec.class = Some(name.into());
        self
    }

    /// Fills it with a colour, in place of its class's in every state. For a progress bar, that is the
    /// colour of the bar. A class with an image keeps that.
    pub fn color(mut self, color: Color) -> Self {
        self.spec.fill = Some(color);
        self
    }

    /// Sets the size of the text in it and in its children.
    pub fn text_size(mut self, size: f32) -> Self {
        self.spec.text.size = Some(size);
        self
    }

    /// Sets the colour of the text in it and in its children.
    pub fn text_color(mut self, color: Color) -> Self {
        self.spec.text.color = Some(color);
        self
    }

    /// Sets the font of the text in it and in its children.
    pub fn font(mut self, font: FontId) -> Self {
        self.spec.text.font = Some(font);
        self
    }

    /// Sets where a label's text lies when it has room to spare. It is at the start by default.
    pub fn text_align(mut self, align: Align) -> Self {
        self.spec.text_align = Some(align);
        self
    }
}

impl<Id: fmt::Debug> fmt::Debug for Widget<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(self.spec.kind)
            .field("id", &self.id)
            .field("children", &self.children)
            .finish_non_exhaustive()
    }
}
