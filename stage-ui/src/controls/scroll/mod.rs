//! A scroll is a viewport, which clips its content, beside a bar.

mod gesture;

use stage_core::StateHasher;
use stage_core::glam::{BVec2, Vec2};

use self::gesture::Gesture;
use super::list::List;
use crate::input::Follow;
use crate::tree::{Control, Cx, El, Pointer, Tree};
use crate::widget::style::{Float, Flow};
use crate::{Anchor, Command, Length, Result, Widget};

/// The focus is kept this far from the edges, so that the player sees that there is more.
const LOOK_AHEAD: f32 = 16.0;
/// What an arrow scrolls where there is no control to go to, in lines of text.
const STEP_LINES: f32 = 3.0;
const SHORTEST_THUMB: f32 = 24.0;

/// Lets its content scroll up and down, by wheel, drag, bar, keys and the right stick.
///
/// It is as high as its content until it runs out of room, and only then shows a bar. The focus is
/// kept in view. If nothing in it can take the focus, it does so itself, and the arrows scroll it.
pub fn scroll<Id>(content: Widget<Id>) -> Widget<Id> {
    around(1, Widget::new("bare").child(content.grow()))
}

/// As [`scroll`], from side to side.
pub fn scroll_row<Id>(content: Widget<Id>) -> Widget<Id> {
    around(0, Widget::new("bare").child(content.grow()))
}

pub(super) fn around<Id>(axis: usize, content: Widget<Id>) -> Widget<Id> {
    let along = BVec2::new(axis == 0, axis == 1);
    let [own, across] = if axis == 0 {
        [Flow::Row, Flow::Column]
    } else {
        [Flow::Column, Flow::Row]
    };
    let viewport = (Widget::new("bare").clip().grow())
        .with_style(|style| (style.flow, style.shrinks) = (own, along))
        .child(content.grow().with_style(|style| style.is_rigid = along));
    let bar = (Widget::new("scroll_bar").visible(false))
        .with_role(|role| role.interactive = true)
        .child(Widget::new("scroll_thumb").anchor(Anchor::TOP_LEFT));
    (Widget::new("scroll").children([viewport, bar]))
        .with_style(|style| style.flow = across)
        .with_role(|role| (role.solid, role.watches_layout) = (true, true))
        .with_control(Scroll {
            axis,
            ..Scroll::default()
        })
}

/// Offsets are doubles, as a long list is more units high than a float can count exactly.
#[derive(Clone, Default)]
pub(crate) struct Scroll {
    axis: usize,
    pub(crate) offset: f64,
    pub(crate) limit: f64,
    /// The viewport's length.
    page: f32,
    gesture: Gesture,
}

impl Scroll {
    pub(crate) fn content(tree: &Tree, el: El) -> Result<El> {
        tree.child(tree.child(el, 0)?, 0)
    }

    pub(crate) fn axis(&self) -> usize {
        self.axis
    }

    pub(crate) fn can_scroll(&self) -> bool {
        self.limit > 0.0
    }

    /// How far a movement on the screen goes along its content.
    fn along(&self, cx: &Cx<'_>, el: El, by: Vec2) -> f32 {
        let is_mirrored = self.axis == 0 && cx.tree[el].right_to_left;
        by[self.axis] * if is_mirrored { -1.0 } else { 1.0 }
    }

    /// Returns whether it moved. The offset may lie beyond the end.
    pub(crate) fn move_to(&mut self, cx: &mut Cx<'_>, el: El, offset: f64) -> Result<bool> {
        let before = std::mem::replace(&mut self.offset, offset.clamp(0.0, self.limit));
        if before != self.offset {
            self.show(cx, el)?;
        }
        Ok(before != self.offset)
    }

    pub(crate) fn move_by(&mut self, cx: &mut Cx<'_>, el: El, by: Vec2) -> Result<bool> {
        self.move_to(cx, el, self.offset + f64::from(self.along(cx, el, by)))
    }

    pub(crate) fn step(&mut self, cx: &mut Cx<'_>, el: El, direction: Vec2) -> Result<bool> {
        self.move_by(
            cx,
            el,
            direction * (cx.tree.theme.text.size * STEP_LINES).max(1.0),
        )
    }

    /// Scrolls as little as shows a widget in it.
    pub(crate) fn reveal(&mut self, cx: &mut Cx<'_>, el: El, target: El) -> Result {
        let view = cx.tree.rect_in_root(cx.tree.child(el, 0)?);
        let rect = cx.tree.rect_in_root(target);
        let to_center = self.along(cx, el, rect.center() - view.center());
        let length = rect.size()[self.axis];
        let start = self.offset.round() + f64::from(to_center + (self.page - length) / 2.0);
        self.reveal_span(cx, el, start, length)
    }

    /// Scrolls as little as shows a stretch of the content, or else the start of that.
    pub(crate) fn reveal_span(
        &mut self,
        cx: &mut Cx<'_>,
        el: El,
        start: f64,
        length: f32,
    ) -> Result {
        let margin = f64::from(((self.page - length) / 2.0).clamp(0.0, LOOK_AHEAD));
        let least = start + f64::from(length - self.page) + margin;
        self.gesture = Gesture::default();
        (self.move_to(cx, el, self.offset.max(least).min(start - margin))).map(drop)
    }

    /// Moves the content and the thumb to the offset.
    fn show(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let (content, offset, page) = (Self::content(cx.tree, el)?, self.offset, self.page);
        let place = |list: &mut List, cx: &mut Cx<'_>| list.scroll_to(cx, content, offset, page);
        if cx.call_as(content, place)?.is_none() {
            cx.tree
                .set_scrolled(content, Vec2::AXES[self.axis] * offset as f32);
        }
        let (bar, total) = (cx.tree.child(el, 1)?, self.limit + f64::from(page));
        cx.set_hidden(bar, !self.can_scroll())?;
        if self.can_scroll() {
            let (thumb, track) = (cx.tree.child(bar, 0)?, cx.tree[bar].size()[self.axis]);
            let length = (track * (f64::from(page) / total) as f32).max(SHORTEST_THUMB);
            cx.tree
                .set_length(thumb, self.axis, Length::Units(length.min(track).round()));
            let share = Vec2::AXES[self.axis] * (offset / self.limit) as f32;
            let fill = BVec2::new(self.axis == 1, self.axis == 0);
            cx.tree.set_float(thumb, Float::Within { share, fill });
        }
        Ok(())
    }

    /// Keys and sticks take the focus along. The pointer leaves it where it is.
    fn lead_focus(cx: &mut Cx<'_>, scroll: El, to_end: Option<bool>) {
        cx.tree.input.follow = Some(Follow { scroll, to_end });
    }
}

impl Control for Scroll {
    /// A gap that the game gives it is meant for what is in it, and not for its bar.
    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        if let Some(gap) = cx.tree[el].spec.style.gap.take() {
            let content = Self::content(cx.tree, el)?;
            cx.tree[content].spec.style.gap = Some(gap);
            cx.tree.invalidate_style(content);
        }
        Ok(())
    }

    fn renew(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.start(cx, el)
    }

    fn arrange(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        if !cx.tree.is_shown(el) {
            return Ok(());
        }
        let (content, before) = (Self::content(cx.tree, el)?, (self.page, self.limit));
        self.page = cx.tree[cx.tree.child(el, 0)?].size()[self.axis];
        let of_list = cx.call_as(content, |list: &mut List, cx| list.fit(cx, content))?;
        let length = of_list.unwrap_or(cx.tree[content].size()[self.axis].into());
        // One unit can be mere rounding.
        let excess = length - f64::from(self.page);
        self.limit = if excess > 1.0 { excess } else { 0.0 };
        self.offset = self.offset.min(self.limit);
        let input = &cx.tree.input;
        let focus =
            (input.focus).filter(|&it| input.focus_is_in_view && cx.tree.is_within(it, content));
        if before != (self.page, self.limit) && self.gesture.is_at_rest() {
            cx.tree.input.reveal = input.reveal.or(focus);
        }
        let tree = &*cx.tree;
        let mut takes_focus = |it: El| tree[it].spec.role.focusable && tree.is_shown(it);
        let is_unbuilt = of_list.is_some() && tree[content].children.is_empty();
        let is_alone =
            self.can_scroll() && !is_unbuilt && tree.find(content, &mut takes_focus).is_none();
        let role = &mut cx.tree[el].spec.role;
        if role.drop_kinds == 0 && !role.pressable {
            (role.focusable, role.interactive) = (is_alone, is_alone);
        }
        self.show(cx, el)
    }

    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        self.follow_pointer(cx, el, pointer)
    }

    fn tick(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        self.glide(cx, el)
    }

    fn scroll(&mut self, cx: &mut Cx<'_>, el: El, by: Vec2, is_wheel: bool) -> Result<bool> {
        self.gesture.stop();
        // Most wheels have one axis, and that should move a row too.
        let moved = match self.axis == 0 && is_wheel && by.x == 0.0 {
            true => self.move_to(cx, el, self.offset + f64::from(by.y))?,
            false => self.move_by(cx, el, by)?,
        };
        if moved && !is_wheel {
            Self::lead_focus(cx, el, None);
        }
        Ok(moved)
    }

    fn command(&mut self, cx: &mut Cx<'_>, el: El, _: El, command: Command) -> Result<bool> {
        let page = f64::from(self.page);
        let offset = match command {
            Command::PageUp => self.offset - page,
            Command::PageDown => self.offset + page,
            Command::First => f64::MIN,
            Command::Last => f64::MAX,
            _ => return Ok(false),
        };
        if self.can_scroll() {
            let is_jump = matches!(command, Command::First | Command::Last);
            let is_stuck = !self.move_to(cx, el, offset)?;
            Self::lead_focus(
                cx,
                el,
                (is_jump || is_stuck).then_some(offset > self.offset),
            );
        }
        Ok(self.can_scroll())
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.offset, self.gesture.speed));
    }
}
