//! The nodes that show a field's text, its selection and its caret. None of them takes part in the
//! layout, so typing lays out no widget.

use stage_core::glam::{BVec2, Vec2, vec2};
use stage_core::{Color, Content, NodeId, Place, Rect};
use stage_text::{TextDirection, TextGeometry, TextStyle};

use super::carets::Carets;
use super::editor::Editor;
use crate::tree::{Cx, El};
use crate::widget::style::Float;
use crate::{Align, Result, Text, label, paragraph};

#[derive(Clone)]
pub(super) struct View {
    /// It covers the room inside the padding, and cuts off the rest of the text.
    window: NodeId,
    /// It moves as the text scrolls, and holds all that follows.
    content: NodeId,
    /// A selection can be in several pieces, and so can the line under a composition.
    highlights: NodeId,
    underlines: NodeId,
    label: NodeId,
    caret: NodeId,
    is_multiline: bool,
    /// With no wrapping.
    style: TextStyle,
    line_height: f32,
    caret_width: f32,
    geometry: TextGeometry,
    /// The window, in the widget's space.
    room: Rect,
    /// The caret, in the text's space.
    caret_rect: Rect,
    /// The point of the text that is at the window's corner, and the least and the most that it can be.
    scroll: Vec2,
    limits: Rect,
}

fn add_node(cx: &mut Cx<'_>, parent: NodeId, place: Place) -> Result<NodeId> {
    Ok(cx.stage.node_add(
        Some(parent),
        Place {
            pickable: false,
            ..place
        },
    )?)
}

fn add_holder(cx: &mut Cx<'_>, parent: NodeId) -> Result<NodeId> {
    add_node(
        cx,
        parent,
        Place {
            content: Content::Nothing,
            ..Place::default()
        },
    )
}

fn fill_of(cx: &Cx<'_>, class: &str) -> Color {
    (cx.tree.theme.class(class)).map_or(Color::CLEAR, |class| class.normal.fill)
}

/// Gives a node one solid child for each rectangle, and no other.
fn show_rects(cx: &mut Cx<'_>, holder: NodeId, rects: &[Rect], color: Color) -> Result {
    let mut nodes: Vec<_> = cx.stage.children(holder)?.collect();
    while nodes.len() < rects.len() {
        nodes.push(add_node(cx, holder, Place::solid(Vec2::ZERO, color))?);
    }
    for node in nodes.split_off(rects.len()) {
        cx.stage.node_remove(node)?;
    }
    for (node, rect) in nodes.into_iter().zip(rects) {
        (cx.stage.node_mut(node)?)
            .set_color(color)
            .set_size(rect.size())
            .teleport(rect.min);
    }
    Ok(())
}

impl View {
    pub(super) fn new(
        cx: &mut Cx<'_>,
        el: El,
        placeholder: Option<Text>,
        is_multiline: bool,
    ) -> Result<Self> {
        if let Some(text) = placeholder {
            let widget = if is_multiline {
                paragraph(text)
            } else {
                label(text)
            };
            let mut widget = widget.with_kind("field_placeholder").clip();
            widget.spec.text_align = cx.tree[el].spec.text_align;
            widget.spec.style.float = Some(Float::At(Rect::default()));
            cx.add(el, widget)?;
        }
        let window = add_holder(cx, cx.tree[el].node)?;
        cx.stage.node_mut(window)?.set_clips(true);
        let (content, style) = (add_holder(cx, window)?, cx.text_style(el));
        Ok(Self {
            window,
            content,
            highlights: add_holder(cx, content)?,
            label: cx
                .fonts
                .label_add(cx.stage, Some(content), Vec2::ZERO, "", &style)?,
            underlines: add_holder(cx, content)?,
            caret: add_node(cx, content, Place::solid(Vec2::ZERO, Color::CLEAR))?,
            is_multiline,
            style,
            line_height: 0.0,
            caret_width: 0.0,
            geometry: TextGeometry::default(),
            room: Rect::default(),
            caret_rect: Rect::default(),
            scroll: Vec2::ZERO,
            limits: Rect::default(),
        })
    }

    /// The size of the text, and the height of a line.
    pub(super) fn em(&self) -> Vec2 {
        vec2(self.style.size, self.line_height)
    }

    pub(super) fn is_styled_for(&self, cx: &Cx<'_>, el: El) -> bool {
        self.style == cx.text_style(el)
    }

    pub(super) fn restyle(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let em = self.em();
        self.style = cx.text_style(el);
        self.line_height = cx.fonts.measure("", &self.style)?.line_height;
        self.caret_width = (cx.tree.theme.class("field_caret")).map_or(1.0, |it| it.min_size.x);
        if self.em() != em {
            cx.tree.invalidate(el);
        }
        let color = fill_of(cx, "field_caret");
        cx.stage.node_mut(self.caret)?.set_color(color);
        Ok(())
    }

    /// `text` is the one that was last laid out.
    pub(super) fn carets<'a>(&'a self, text: &'a str) -> Option<Carets<'a>> {
        Carets::new(text, &self.geometry)
    }

    /// Gives the label the editor's text, and finds how far that can scroll.
    pub(super) fn lay_out(&mut self, cx: &mut Cx<'_>, el: El, editor: &Editor) -> Result {
        let (text, element) = (editor.shown_text(), &cx.tree[el]);
        self.room = element.content_rect();
        // The caret after the last letter needs room too.
        let room = (self.room.size() - vec2(self.caret_width, 0.0)).max(Vec2::ZERO);
        let align = element.spec.text_align.unwrap_or(Align::Start);
        let mut style = self.style.clone();
        style.wrap = self.is_multiline.then_some(room.x.floor());
        style.align = match align {
            Align::Center => stage_text::Align::Center,
            Align::End => stage_text::Align::End,
            _ => stage_text::Align::Start,
        };
        // Letters tell the direction. Until there is one, it is the interface's.
        if element.right_to_left && !text.contains(char::is_alphabetic) {
            style.direction = TextDirection::RightToLeft;
        }
        let unmirrored = element.padding().inside(element.size());
        if let Ok(placeholder) = cx.tree.part(el, "field_placeholder") {
            cx.tree.set_float(placeholder, Float::At(unmirrored));
            cx.set_hidden(placeholder, !text.is_empty())?;
        }
        cx.fonts.set_text(cx.stage, self.label, &text)?;
        cx.fonts.set_style(cx.stage, self.label, &style)?;
        self.geometry = cx.fonts.geometry(cx.stage, self.label)?;
        (cx.stage.node_mut(self.window)?)
            .set_size(self.room.size())
            .teleport(self.room.min);

        let excess = cx.stage.node(self.label)?.size() - room;
        let across = if self.is_right_to_left() {
            1.0 - align.share()
        } else {
            align.share()
        };
        let at_rest = excess * vec2(across, if self.is_multiline { 0.0 } else { 0.5 });
        let scrolls = excess.cmpgt(Vec2::ZERO) & BVec2::new(!self.is_multiline, self.is_multiline);
        self.limits = Rect {
            min: Vec2::select(scrolls, Vec2::ZERO, at_rest),
            max: Vec2::select(scrolls, excess, at_rest),
        };
        Ok(())
    }

    fn is_right_to_left(&self) -> bool {
        (self.geometry.lines().first()).is_some_and(|line| line.right_to_left)
    }

    /// Places the caret, the selection and the line under a composition.
    pub(super) fn mark(&mut self, cx: &mut Cx<'_>, editor: &Editor, is_editing: bool) -> Result {
        let (text, selection) = (editor.shown_text(), editor.shown_selection());
        let (mut highlights, mut underlines) = (Vec::new(), Vec::new());
        if let Some(carets) = self.carets(&text).filter(|_| is_editing) {
            highlights = self.geometry.rects(selection.range());
            highlights.extend(carets.line_ends(selection.range()));
            underlines = self.geometry.rects(editor.shown_composition());
            let thickness = (self.style.size / 16.0).round().max(1.0);
            underlines
                .iter_mut()
                .for_each(|rect| rect.min.y = rect.max.y - thickness);
            let line = carets.rect(selection.caret);
            // Blanks can hang past the edge of a wrapped line.
            let x = line
                .min
                .x
                .round()
                .min(self.limits.max.x + self.room.size().x - self.caret_width);
            self.caret_rect = Rect::new(
                x.max(self.limits.min.x),
                line.min.y,
                self.caret_width,
                line.size().y,
            );
        }
        show_rects(
            cx,
            self.highlights,
            &highlights,
            fill_of(cx, "field_selection"),
        )?;
        show_rects(cx, self.underlines, &underlines, self.style.color)?;
        (cx.stage.node_mut(self.caret)?)
            .set_size(self.caret_rect.size())
            .teleport(self.caret_rect.min);
        self.show_caret(cx, is_editing)
    }

    pub(super) fn show_caret(&self, cx: &mut Cx<'_>, visible: bool) -> Result {
        if cx.stage.node(self.caret)?.visible() != visible {
            cx.stage.node_mut(self.caret)?.set_visible(visible);
        }
        Ok(())
    }

    pub(super) fn caret_in_widget(&self) -> Rect {
        self.caret_rect
            .translated(self.room.min - self.scroll.round())
    }
}

/// Scrolling.
impl View {
    /// Scrolls as little as shows the caret. A line that is not being edited shows its start.
    pub(super) fn reveal(&mut self, cx: &mut Cx<'_>, is_editing: bool) -> Result {
        let to = if is_editing {
            let Rect { min, max } = self.caret_rect;
            self.scroll.max(max - self.room.size()).min(min)
        } else {
            let start = if self.is_right_to_left() {
                self.limits.max
            } else {
                self.limits.min
            };
            self.scroll.with_x(start.x)
        };
        self.scroll_to(cx, to)
    }

    /// Returns whether the text moved.
    pub(super) fn scroll_by(&mut self, cx: &mut Cx<'_>, by: Vec2) -> Result<bool> {
        let before = self.scroll;
        self.scroll_to(cx, before + by)
            .map(|()| self.scroll != before)
    }

    /// Scrolls by as many whole lines as show, and returns their number.
    pub(super) fn turn_page(&mut self, cx: &mut Cx<'_>, sign: f32) -> Result<isize> {
        let lines = (self.room.size().y / self.line_height.max(1.0))
            .floor()
            .max(1.0);
        self.scroll_by(cx, vec2(0.0, sign * lines * self.line_height))?;
        Ok(lines as isize)
    }

    pub(super) fn scrolls_down(&self) -> bool {
        self.limits.size().y > 0.0
    }

    fn scroll_to(&mut self, cx: &mut Cx<'_>, to: Vec2) -> Result {
        self.scroll = to.min(self.limits.max).max(self.limits.min);
        let pos = -self.scroll.round();
        if cx.stage.node(self.content)?.pos() != pos {
            cx.stage.node_mut(self.content)?.teleport(pos);
        }
        Ok(())
    }

    /// How far a point of the widget is outside the window.
    pub(super) fn overshoot(&self, point: Vec2) -> Vec2 {
        point - point.min(self.room.max).max(self.room.min)
    }

    /// From the widget's space to the text's. A point outside the window counts as on its edge.
    pub(super) fn to_text(&self, point: Vec2) -> Vec2 {
        let last = self.room.size() - Vec2::Y;
        (point - self.room.min).min(last).max(Vec2::ZERO) + self.scroll.round()
    }
}
