use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Content, NodeId, Place, Rect};
use stage_paint::{Shape, StagePaint};
use stage_scene::{ItemLooks, Menu, Widget};
use stage_text::TextStyle;

use crate::{Context, Result};

/// How [`Context::text_menu`] looks.
#[derive(Clone, Debug, PartialEq)]
pub struct MenuStyle {
    /// The font, size and colour of the captions. Everything else is sized to match.
    pub text: TextStyle,
    /// The least width of a row. Rows grow to fit the longest caption.
    pub width: f32,
    /// The colour of a row.
    pub panel: Color,
    /// The colour of the focus, of a toggle that is on and of a slider's fill.
    pub accent: Color,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Users cannot name this, so a descriptor that holds it can gain fields.
#[derive(Clone, Debug, PartialEq)]
pub struct NonExhaustive;

impl Default for MenuStyle {
    fn default() -> Self {
        Self {
            text: TextStyle::sized(22.0).colored(Color::hex(0xd6e0f0)),
            width: 280.0,
            panel: Color::hex(0x232a40),
            accent: Color::hex(0xf7c548),
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Context {
    /// Builds a column of captioned buttons, toggles and sliders around `center`.
    ///
    /// Each row's node is named after its caption. Call the menu's `update` on each tick.
    #[track_caller]
    pub fn text_menu<Id: Copy + PartialEq>(
        &mut self,
        parent: Option<NodeId>,
        center: Vec2,
        style: &MenuStyle,
        items: &[(Id, &str, Widget)],
    ) -> Result<Menu<Id>> {
        let em = style.text.size;
        let mut size = vec2(style.width, (em * 2.0).round());
        for &(_, caption, widget) in items {
            let needed = self.fonts.measure(caption, &style.text)?.size.x
                + control_width(widget, em)
                + em * 2.5;
            size.x = size.x.max(needed.ceil());
        }
        let stride = size.y + (em * 0.4).round();
        let top_left =
            (center - vec2(size.x, stride * (items.len() as f32 - 1.0) + size.y) / 2.0).round();

        let mut menu = Menu::new();
        for (index, &(id, caption, widget)) in items.iter().enumerate() {
            let place = Place {
                size,
                content: Content::Nothing,
                ..Place::default()
            };
            let area = self.stage.node_add(
                parent,
                place
                    .at(top_left + vec2(0.0, stride * index as f32))
                    .named(caption),
            )?;
            let looks = Row {
                ctx: self,
                style,
                area,
                size,
            }
            .build(caption, widget)?;
            menu.add(&mut self.stage, id, widget, looks);
        }
        Ok(menu)
    }
}

fn control_width(widget: Widget, em: f32) -> f32 {
    match widget {
        Widget::Toggle(_) => em,
        Widget::Slider { .. } => em * 6.0,
        _ => 0.0,
    }
}

struct Row<'a> {
    ctx: &'a mut Context,
    style: &'a MenuStyle,
    area: NodeId,
    size: Vec2,
}

impl Row<'_> {
    fn build(mut self, caption: &str, widget: Widget) -> Result<ItemLooks> {
        let MenuStyle {
            text,
            panel,
            accent,
            ..
        } = self.style;
        let (em, line, middle) = (
            text.size,
            (text.size / 11.0).max(1.0).round(),
            self.size.y / 2.0,
        );
        let plate = Shape::rounded_rect(Rect::from_size(self.size), em * 0.35);
        let mut looks = ItemLooks::new(self.area);
        self.part(self.area, Vec2::ZERO, plate.clone().fill(*panel))?;
        looks.focused = self.part(
            self.area,
            Vec2::ZERO,
            plate
                .clone()
                .fill(accent.with_alpha(0.12))
                .stroke(line, *accent),
        )?;
        looks.down = self.part(
            self.area,
            Vec2::ZERO,
            plate
                .clone()
                .fill(accent.with_alpha(0.35))
                .stroke(line, *accent),
        )?;

        let (x, anchor) = if widget == Widget::Button {
            (self.size.x / 2.0, 0.5)
        } else {
            (em * 0.75, 0.0)
        };
        let caption_style = TextStyle {
            anchor: vec2(anchor, 0.5),
            ..text.clone()
        };
        self.ctx
            .label_add(Some(self.area), vec2(x, middle), caption, &caption_style)?;

        let width = control_width(widget, em);
        let start = vec2(self.size.x - em * 0.9 - width, middle).round();
        let faint = text.color.with_alpha(0.3);
        if let Widget::Toggle(_) = widget {
            let frame = Rect::new(0.0, -em / 2.0, em, em);
            self.part(
                self.area,
                start,
                Shape::rounded_rect(frame, em * 0.2).stroke(line, faint),
            )?;
            looks.check = self.part(
                self.area,
                start,
                Shape::rounded_rect(frame.grown(-2.0 * line), em * 0.1).fill(*accent),
            )?;
        } else if let Widget::Slider { .. } = widget {
            let bar = Shape::rect(Rect::new(0.0, -line, width, line * 2.0));
            looks.track = self.part(self.area, start, bar.clone().fill(faint))?;
            let track = looks.track.unwrap_or(self.area);
            looks.fill = self.part(track, Vec2::ZERO, bar.fill(*accent))?;
            looks.knob = self.part(
                track,
                Vec2::ZERO,
                Shape::circle(Vec2::ZERO, em * 0.36).fill(text.color),
            )?;
        }
        // A veil over the whole row dims whatever it holds.
        looks.disabled = self.part(self.area, Vec2::ZERO, plate.fill(panel.with_alpha(0.7)))?;
        Ok(looks)
    }

    fn part(&mut self, parent: NodeId, pos: Vec2, shape: Shape<'_>) -> Result<Option<NodeId>> {
        let node = self.ctx.stage.shape_add(Some(parent), pos, shape)?;
        self.ctx.stage.node_mut(node)?.set_pickable(false);
        Ok(Some(node))
    }
}
