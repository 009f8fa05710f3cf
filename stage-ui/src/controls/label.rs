use std::fmt::{Display, Write};

use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, PointerButton::Primary, PointerEventKind as Kind, StateHasher};
use stage_text::{Fonts, RichText, TextError, TextStyle};

use crate::text::Source;
use crate::tree::{Control, Cx, El, Pointer, Value};
use crate::widget::style::Float;
use crate::{Align, Command, Cue, PointerShape, Result, Text, UiEvent, Widget};

/// Text that takes the room that it needs, and breaks lines only where it says so.
pub fn label<Id>(text: impl Into<Text>) -> Widget<Id> {
    Widget::new("label").with_control(Label::new(text.into(), false))
}

/// Text that wraps to the width that it is given.
pub fn paragraph<Id>(text: impl Into<Text>) -> Widget<Id> {
    (Widget::new("label").with_control(Label::new(text.into(), true)))
        .with_style(|style| style.shrinks.x = true)
}

#[derive(Clone)]
pub(crate) struct Label {
    source: Text,
    shown: RichText,
    wraps: bool,
    /// The label of `stage-text`, which is a child of the widget's node.
    pub(crate) node: Option<NodeId>,
    /// With no wrapping, and the size that the text has in it.
    style: TextStyle,
    natural: Vec2,
    /// The link that keys and pads have chosen.
    link: Option<usize>,
}

impl Label {
    fn new(source: Text, wraps: bool) -> Self {
        Self {
            source,
            shown: RichText::new(),
            wraps,
            node: None,
            style: TextStyle::default(),
            natural: Vec2::ZERO,
            link: None,
        }
    }

    pub(crate) fn is_plain(&self, text: &str) -> bool {
        matches!(&self.source.0, Source::Fixed(own) if own.is_plain() && own.plain_text() == text)
    }

    pub(crate) fn source(&self) -> &Text {
        &self.source
    }

    /// After an error it says what it did before.
    pub(crate) fn set(&mut self, cx: &mut Cx<'_>, el: El, text: Text) -> Result {
        self.show(cx, el, text.resolve(cx.state))?;
        self.source = text;
        Ok(())
    }

    fn show(&mut self, cx: &mut Cx<'_>, el: El, text: RichText) -> Result {
        let (style, parent) = (cx.text_style(el), cx.tree[el].node);
        let natural = cx.fonts.measure_rich(&text, &style)?.size;
        match self.node.filter(|&node| cx.stage.contains(node)) {
            Some(node) => cx.fonts.set_rich_text(cx.stage, node, &text)?,
            None => {
                let added =
                    (cx.fonts).rich_label_add(cx.stage, Some(parent), Vec2::ZERO, &text, &style);
                self.node = Some(added?);
            }
        }
        if self.wraps || natural != self.natural {
            cx.tree.invalidate(el);
        }
        (self.shown, self.style, self.natural) = (text, style, natural);
        let has_links = self.text(cx).is_some_and(|it| !it.links().is_empty());
        if has_links != cx.tree[el].spec.role.has_links {
            cx.tree[el].spec.role.has_links = has_links;
            cx.sync_node(el)?;
        }
        self.arrange(cx, el)
    }

    fn text<'a>(&self, cx: &'a Cx<'_>) -> Option<&'a stage_text::Label> {
        cx.stage.data(self.node?)
    }

    /// Whole units, so that measuring and showing break at the same places.
    fn wrap_at(&self, width: f32) -> Option<f32> {
        let width = (width + 1.0 / 64.0).floor().max(1.0);
        (self.wraps && width < self.natural.x).then_some(width)
    }

    fn link_at(&self, cx: &Cx<'_>, world: Vec2) -> Option<String> {
        let local = cx.stage.to_local(self.node?, world).ok()?;
        self.text(cx)?.link_at(local).map(String::from)
    }

    fn follow(cx: &mut Cx<'_>, el: El, target: Option<String>) -> bool {
        let Some(target) = target else {
            return false;
        };
        cx.emit(el, |node| UiEvent::Link(node, target));
        cx.cue(Cue::Press);
        true
    }

    /// Marks the chosen link, on each line that it covers.
    fn mark_link(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        while let Ok(mark) = cx.tree.part(el, "link") {
            cx.remove(mark);
        }
        let link = self
            .link
            .and_then(|index| self.text(cx)?.links().get(index));
        let (Some(link), Some(node)) = (link, self.node) else {
            return Ok(());
        };
        let corner = cx.stage.node(node)?.pos();
        for rect in link.rects.clone() {
            let float = Some(Float::At(rect.translated(corner)));
            cx.add(
                el,
                Widget::new("link")
                    .left_to_right()
                    .with_style(|it| it.float = float),
            )?;
        }
        Ok(())
    }
}

impl Control for Label {
    fn check(&self) -> Result {
        match &self.source.0 {
            Source::Fixed(text) if text.plain_text().len() > Fonts::MAX_TEXT_BYTES => {
                Err(TextError::TooLong.into())
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.renew(cx, el)
    }

    fn restyle(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let style = cx.text_style(el);
        if self.node.is_none() || style == self.style {
            Ok(())
        } else if style == self.style.clone().colored(style.color) {
            self.style = style;
            self.arrange(cx, el)
        } else {
            self.show(cx, el, self.shown.clone())
        }
    }

    fn renew(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.show(cx, el, self.source.resolve(cx.state))
    }

    fn measure(&self, fonts: &mut Fonts, width: Option<f32>) -> Vec2 {
        let Some(wrap) = width.and_then(|width| self.wrap_at(width)) else {
            return self.natural;
        };
        let mut style = self.style.clone();
        style.wrap = Some(wrap);
        let metrics = fonts.measure_rich(&self.shown, &style);
        metrics.map_or(self.natural, |it| vec2(wrap, it.size.y))
    }

    fn arrange(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let Some(node) = self.node.filter(|&node| cx.stage.contains(node)) else {
            return Ok(());
        };
        let element = &cx.tree[el];
        let (room, align) = (element.content_rect(), element.spec.text_align);
        let share = align.unwrap_or(Align::Start).share();
        let share = if element.right_to_left {
            1.0 - share
        } else {
            share
        };
        let mut style = self.style.clone();
        let width = element
            .padding()
            .inside(element.place.exact.size())
            .size()
            .x;
        style.wrap = (width > 0.0).then(|| self.wrap_at(width)).flatten();
        style.align = match align {
            Some(Align::Center) => stage_text::Align::Center,
            Some(Align::End) => stage_text::Align::End,
            _ => style.align,
        };
        if self.text(cx).is_some_and(|it| *it.style() != style) {
            cx.fonts.set_style(cx.stage, node, &style)?;
        }
        let spare = room.size() - cx.stage.node(node)?.size();
        let pos = (room.min + spare * vec2(share, if self.wraps { 0.0 } else { 0.5 })).round();
        if cx.stage.node(node)?.pos() != pos {
            cx.stage.node_mut(node)?.teleport(pos);
        }
        if self.link.is_some() {
            self.mark_link(cx, el)?;
        }
        Ok(())
    }

    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        if pointer.kind == Kind::Enter && cx.tree[el].spec.role.has_links {
            cx.tree.wake(el);
        }
        let is_click = pointer.kind == Kind::Click(Primary);
        let target = is_click.then(|| self.link_at(cx, pointer.world)).flatten();
        Ok(Self::follow(cx, el, target))
    }

    /// Shows a hand while the mouse is on a link.
    fn tick(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        let is_hovered = cx.tree.input.hover == Some(el);
        let local = (self.node.zip(cx.input.mouse_pos()).filter(|_| is_hovered))
            .and_then(|(node, mouse)| crate::ui::read::from_screen(cx.stage, node, mouse));
        if local.is_some_and(|at| self.text(cx).is_some_and(|it| it.link_at(at).is_some())) {
            cx.state.requests.pointer = Some(PointerShape::Hand);
        }
        Ok(is_hovered)
    }

    fn focus_changed(&mut self, cx: &mut Cx<'_>, el: El, has_focus: bool) -> Result {
        self.link = has_focus.then_some(0);
        self.mark_link(cx, el)
    }

    fn command(&mut self, cx: &mut Cx<'_>, el: El, origin: El, command: Command) -> Result<bool> {
        let links = self.text(cx).map_or(&[][..], |it| it.links());
        let Some(index) = self.link.filter(|_| origin == el) else {
            return Ok(false);
        };
        if command == Command::Confirm {
            let target = links.get(index).map(|link| link.target.clone());
            return Ok(Self::follow(cx, el, target));
        }
        let next = (cx.tree.forward(el, command))
            .and_then(|forward| index.checked_add_signed(if forward { 1 } else { -1 }))
            .filter(|&next| next < links.len());
        if next.is_some() {
            self.link = next;
            self.mark_link(cx, el)?;
            cx.cue(Cue::Focus);
        }
        Ok(next.is_some())
    }

    fn value(&self) -> Value<'_> {
        Value::Text(self.shown.plain_text())
    }

    fn set_value(&mut self, cx: &mut Cx<'_>, el: El, value: Value<'_>) -> Result<bool> {
        let Value::Text(text) = value else {
            return Ok(false);
        };
        if !self.is_plain(text) {
            self.set(cx, el, text.into())?;
        }
        Ok(true)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&self.link);
    }
}

/// Writes text into a buffer, and stops just past the limit of a label, which then refuses it.
pub(crate) fn write_bounded(buffer: &mut String, text: impl Display) {
    struct Bounded<'a>(&'a mut String);

    impl Write for Bounded<'_> {
        fn write_str(&mut self, more: &str) -> std::fmt::Result {
            let room = (Fonts::MAX_TEXT_BYTES + 1).saturating_sub(self.0.len());
            self.0.push_str(&more[..more.ceil_char_boundary(room)]);
            (more.len() <= room).then_some(()).ok_or(std::fmt::Error)
        }
    }

    buffer.clear();
    write!(Bounded(buffer), "{text}").ok();
}
