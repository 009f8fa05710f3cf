use std::ops::RangeInclusive;

use stage_core::glam::{BVec2, vec2};
use stage_core::{PointerButton::Primary, PointerEventKind as Kind, PointerId, StateHasher};

use crate::error::{check_finite, require};
use crate::tree::{Control, Cx, El, Pointer, Value};
use crate::widget::style::Float;
use crate::{Align, Anchor, Command, Cue, Length, Result, Text, UiEvent, Widget};

/// With no step of its own, keys cross a slider in this many presses.
const DEFAULT_STEPS: f32 = 20.0;

/// A caption and a knob on a track. It gives [`Slid`](UiEvent::Slid) events.
///
/// Values lie a whole number of steps from the start of the range, or at its end. With a `step` of 0
/// the pointer can choose any value, and keys move by a twentieth of the range.
pub fn slider<Id>(
    id: Id,
    caption: impl Into<Text>,
    value: f32,
    range: RangeInclusive<f32>,
    step: f32,
) -> Widget<Id> {
    let (caption, (min, max)) = (caption.into(), range.into_inner());
    let track = Widget::new("slider_track")
        .grow_by(if caption.is_empty() { 1.0 } else { 0.0 })
        .child(bar("slider_fill"))
        .child(Widget::new("slider_knob").anchor(Anchor::LEFT));
    (Widget::new_row("slider").id(id).focusable())
        .with_caption(caption)
        .child(track)
        .with_control(Slider {
            value,
            min,
            max,
            step,
            held_by: None,
        })
}

/// A bar that is filled by a share from 0 to 1. Give it an [`id`](Widget::id) to change that.
pub fn progress_bar<Id>(share: f32) -> Widget<Id> {
    (Widget::new("progress").child(bar("progress_fill"))).with_control(Progress(share))
}

fn bar<Id>(kind: &'static str) -> Widget<Id> {
    Widget::new(kind).anchor(Anchor::new(Align::Start, Align::Fill))
}

#[derive(Clone)]
struct Slider {
    value: f32,
    min: f32,
    max: f32,
    step: f32,
    held_by: Option<PointerId>,
}

impl Slider {
    /// It counts in the decimals that the game wrote, so that nine steps of 0.1 make 0.9.
    fn stepped(&self, value: f32) -> f32 {
        let exact = |number: f32| format!("{number}").parse().unwrap_or(f64::from(number));
        let value = value.clamp(self.min, self.max);
        if self.step == 0.0 || value == self.max {
            return value;
        }
        let (min, step): (f64, f64) = (exact(self.min), exact(self.step));
        let nearest = (min + ((f64::from(value) - min) / step).round() * step) as f32;
        nearest.clamp(self.min, self.max)
    }

    fn slide(&mut self, cx: &mut Cx<'_>, el: El, value: f32) -> Result<bool> {
        let value = self.stepped(value);
        if value != self.value {
            cx.emit(el, |node| UiEvent::Slid(node, value));
            cx.cue(Cue::Change);
        }
        self.set_value(cx, el, Value::Number(value))
    }
}

impl Control for Slider {
    fn check(&self) -> Result {
        check_finite("the value of a slider", self.value)?;
        let (length, step) = (self.max - self.min, self.step);
        let is_range = length > 0.0 && length.is_finite();
        require(
            is_range,
            "the length of a slider's range",
            length,
            "positive and finite",
        )?;
        let is_step = step >= 0.0 && step.is_finite();
        require(
            is_step,
            "the step of a slider",
            step,
            "finite, and 0 or more",
        )
    }

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.value = self.value.clamp(self.min, self.max);
        let share = (self.value - self.min) / (self.max - self.min);
        let (fill, knob) = (
            cx.tree.part(el, "slider_fill")?,
            cx.tree.part(el, "slider_knob")?,
        );
        cx.tree.set_length(fill, 0, Length::Percent(share * 100.0));
        let (share, fill) = (vec2(share, 0.5), BVec2::FALSE);
        cx.tree.set_float(knob, Float::Within { share, fill });
        Ok(())
    }

    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        let track = cx.tree.part(el, "slider_track")?;
        let knob = cx.tree[cx.tree.part(el, "slider_knob")?].size().x;
        let (x, width) = (cx.local(track, pointer.world).x, cx.tree[track].size().x);
        match pointer.kind {
            // A press on the caption is left to a scroll.
            Kind::Press(Primary) if (-knob / 2.0..=width + knob / 2.0).contains(&x) => {
                self.held_by = Some(pointer.id);
            }
            _ if self.held_by != Some(pointer.id) => return Ok(false),
            Kind::Drag(Primary, _) => {}
            Kind::Release(Primary) | Kind::Cancel(Primary) => {
                return Ok(self.held_by.take().is_some());
            }
            _ => return Ok(true),
        }
        let share = ((x - knob / 2.0) / (width - knob).max(1.0)).clamp(0.0, 1.0);
        let share = if cx.tree[track].right_to_left {
            1.0 - share
        } else {
            share
        };
        self.slide(cx, el, self.min * (1.0 - share) + self.max * share)
    }

    fn command(&mut self, cx: &mut Cx<'_>, el: El, origin: El, command: Command) -> Result<bool> {
        let Some(forward) = cx.tree.forward(el, command).filter(|_| origin == el) else {
            return Ok(false);
        };
        let step = match self.step {
            0.0 => (self.max - self.min) / DEFAULT_STEPS,
            step => step,
        };
        // From between two steps, as the end of the range can be, it goes to the nearer one that way.
        let steps = (self.value - self.min) / step;
        let next = match forward {
            true => (steps + 0.01).floor() + 1.0,
            false => (steps - 0.01).ceil() - 1.0,
        };
        self.slide(cx, el, self.min + next * step)
    }

    fn value(&self) -> Value<'_> {
        Value::Number(self.value)
    }

    fn set_value(&mut self, cx: &mut Cx<'_>, el: El, value: Value<'_>) -> Result<bool> {
        let Value::Number(value) = value else {
            return Ok(false);
        };
        check_finite("the value of a slider", value)?;
        self.value = value;
        self.start(cx, el).map(|()| true)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&self.held_by.is_some());
    }
}

#[derive(Clone)]
struct Progress(f32);

impl Control for Progress {
    /// The bar may have been given another colour.
    fn renew(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        cx.repaint(cx.tree.part(el, "progress_fill")?)
    }

    fn check(&self) -> Result {
        check_finite("the share of a progress bar", self.0)
    }

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.0 = self.0.clamp(0.0, 1.0);
        let fill = cx.tree.part(el, "progress_fill")?;
        cx.tree.set_length(fill, 0, Length::Percent(self.0 * 100.0));
        Ok(())
    }

    fn value(&self) -> Value<'_> {
        Value::Number(self.0)
    }

    fn set_value(&mut self, cx: &mut Cx<'_>, el: El, value: Value<'_>) -> Result<bool> {
        let Value::Number(share) = value else {
            return Ok(false);
        };
        Self(share).check()?;
        self.0 = share;
        self.start(cx, el).map(|()| true)
    }
}
