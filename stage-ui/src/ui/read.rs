use std::fmt;

use stage_core::glam::{Affine2, Vec2};
use stage_core::{NodeId, Rect, Stage};

use crate::controls::image::Image;
use crate::controls::label::Label;
use crate::controls::scroll::Scroll;
use crate::theme::State;
use crate::tree::{Control, El, Member, Root, Tree, Value};

/// A widget, to read. Get one from [`Ui::widget`](crate::Ui::widget), or from [`widgets`].
#[derive(Clone, Copy)]
pub struct WidgetRef<'a> {
    stage: &'a Stage,
    tree: &'a Tree,
    el: El,
}

/// Every widget of every interface in a tree, the parts of controls included, in the order of their nodes.
pub fn widgets(stage: &Stage) -> impl Iterator<Item = WidgetRef<'_>> {
    stage.nodes().filter_map(|node| WidgetRef::new(stage, node))
}

impl<'a> WidgetRef<'a> {
    /// The widget whose node this is.
    pub fn new(stage: &'a Stage, node: NodeId) -> Option<Self> {
        let &Member { root, el } = stage.data(node)?;
        let tree = stage.data::<Root>(root)?.tree.as_deref()?;
        Some(Self { stage, tree, el })
    }

    fn with(self, el: El) -> Self {
        Self { el, ..self }
    }

    /// Its node.
    pub fn node(self) -> NodeId {
        self.tree[self.el].node
    }

    /// The node inside a label that has its glyphs, or inside an image that has its sprite. For another
    /// widget, it is that of the first label or image in it.
    pub fn content_node(self) -> Option<NodeId> {
        let of = |el| {
            let text = self.tree.control::<Label>(el).and_then(|it| it.node);
            text.or(self.tree.control::<Image>(el).and_then(|it| it.sprite))
        };
        of(self.tree.find(self.el, &mut |el| of(el).is_some())?)
    }

    /// The name of its class in the theme.
    pub fn class(self) -> &'a str {
        let spec = &self.tree[self.el].spec;
        spec.class.as_deref().unwrap_or(spec.kind)
    }

    /// The widget that it lies in.
    pub fn parent(self) -> Option<Self> {
        self.tree[self.el].parent.map(|el| self.with(el))
    }

    /// The widgets in it, which for a control are its parts.
    pub fn children(self) -> impl Iterator<Item = Self> {
        (self.tree[self.el].children.iter()).map(move |&el| self.with(el))
    }

    /// The control that it is or is a part of, as a caption is of its button.
    pub fn control(self) -> Option<Self> {
        self.tree.control_around(self.el).map(|el| self.with(el))
    }

    /// Where it is on the screen now, whether or not a scroll cuts it off.
    pub fn rect(self) -> Rect {
        to_screen(
            self.stage,
            self.node(),
            Rect::from_size(self.tree[self.el].size()),
        )
    }

    /// Whether neither it nor anything around it is hidden.
    pub fn is_visible(self) -> bool {
        self.stage.world_visible(self.node()) == Ok(true)
    }

    /// Whether neither it nor anything around it is disabled.
    pub fn is_enabled(self) -> bool {
        self.tree[self.el].state != State::Disabled
    }

    /// Whether it has the focus of its interface.
    pub fn has_focus(self) -> bool {
        self.tree.input.focus == Some(self.el)
    }

    /// Whether the mouse is on it, or on something in it.
    pub fn is_hovered(self) -> bool {
        (self.tree.input.hover).is_some_and(|el| self.tree.is_within(el, self.el))
    }

    /// What a label or a field says. For any other widget, it is the text of the first one in it.
    pub fn text(self) -> Option<&'a str> {
        self.with(self.tree.text_holder(self.el)?).own_text()
    }

    /// What it says, if it is itself a label or a field.
    pub fn own_text(self) -> Option<&'a str> {
        match self.tree.value(self.el) {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether a toggle is on.
    pub fn is_on(self) -> Option<bool> {
        match self.tree.value(self.el) {
            Value::On(on) => Some(on),
            _ => None,
        }
    }

    /// The value of a slider or a progress bar.
    pub fn value(self) -> Option<f32> {
        match self.tree.value(self.el) {
            Value::Number(value) => Some(value),
            _ => None,
        }
    }

    /// The index of the selected option, or of the page that shows.
    pub fn selected(self) -> Option<usize> {
        match self.tree.value(self.el) {
            Value::Index(index) => Some(index),
            _ => None,
        }
    }

    /// How far a scroll or a list is from its start, and how far it can go.
    pub fn scroll(self) -> Option<(f32, f32)> {
        let scroll = self.tree.control::<Scroll>(self.el)?;
        Some((scroll.offset as f32, scroll.limit as f32))
    }

    pub(crate) fn control_as<T: Control>(self) -> Option<&'a T> {
        self.tree.control(self.el)
    }

    pub(crate) fn interface_focus(self) -> Option<Self> {
        self.tree.input.focus.map(|el| self.with(el))
    }
}

impl fmt::Debug for WidgetRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.class())?;
        self.text().map_or(Ok(()), |text| write!(f, " {text:.40?}"))
    }
}

impl Tree {
    /// The first label or field among a widget and its descendants.
    pub(crate) fn text_holder(&self, el: El) -> Option<El> {
        self.find(el, &mut |it| matches!(self.value(it), Value::Text(_)))
    }
}

/// From a node's space to the screen, through the topmost view that shows its layer.
fn screen_transform(stage: &Stage, node: NodeId) -> Option<Affine2> {
    let layer = stage.world_layer(node).ok()?;
    let shows = |view: &stage_core::View| {
        view.visible && view.target.is_none() && view.layers.contains(layer)
    };
    let view = stage
        .views()
        .filter(|&id| stage.view(id).is_ok_and(shows))
        .last()?;
    Some(stage.view_transform(view, layer).ok()? * stage.world_transform(node).ok()?)
}

pub(crate) fn to_screen(stage: &Stage, node: NodeId, local: Rect) -> Rect {
    screen_transform(stage, node).map_or(local, |it| {
        Rect::around(local.corners().map(|corner| it.transform_point2(corner)))
    })
}

pub(crate) fn from_screen(stage: &Stage, node: NodeId, point: Vec2) -> Option<Vec2> {
    let transform = screen_transform(stage, node).filter(|it| it.matrix2.determinant() != 0.0)?;
    Some(transform.inverse().transform_point2(point))
}
