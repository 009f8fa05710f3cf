//! The same scenes in egui, with the same font and sizes.

use std::hint::black_box;

use egui::epaint::{ClippedShape, Primitive, WHITE_UV};
use egui::{
    Button, Color32, Context, Event, FontData, FontDefinitions, FontFamily, FontId, Frame, Pos2,
    ProgressBar, RawInput, Rect, ScrollArea, Shape, TextStyle, TextWrapMode, Ui, pos2, vec2,
};

use super::scene::{
    self, CARD_PADDING, CHANGING, Change, Contender, Entry, GAP, LINE, LIST_ROW, MOUSE, Scene,
    Shown,
};
use crate::harness::Result;

const TEXT_SIZE: f32 = 16.0;

pub struct Peer {
    ctx: Context,
    scene: Scene,
    change: Change,
    /// They are kept, so that egui pays to format only what changes.
    entries: Vec<Entry>,
    lines: Vec<String>,
    frame: usize,
}

impl Peer {
    pub fn new(scene: Scene, change: Change) -> Self {
        let ctx = Context::default();
        let mut fonts = FontDefinitions::empty();
        let font = FontData::from_static(dejavu::sans::regular());
        fonts.font_data.insert("sans".into(), font.into());
        fonts
            .families
            .insert(FontFamily::Proportional, vec!["sans".into()]);
        ctx.set_fonts(fonts);
        ctx.all_styles_mut(|style| {
            let font = FontId::proportional(TEXT_SIZE);
            style
                .text_styles
                .values_mut()
                .for_each(|it| *it = font.clone());
            style.spacing.item_spacing = vec2(GAP, GAP);
            style.spacing.button_padding = vec2(16.0, 4.0);
            // Our labels neither wrap nor can be selected, and both would slow egui down.
            style.wrap_mode = Some(TextWrapMode::Extend);
            style.interaction.selectable_labels = false;
        });
        let (entries, lines) = match scene {
            Scene::Cards { across, down } => ((across * down) as usize, 0),
            Scene::Column(lines) => (0, lines),
            Scene::List(_) => (0, 0),
        };
        Self {
            ctx,
            scene,
            change,
            entries: (0..entries).map(Entry::new).collect(),
            lines: (0..lines).map(scene::line).collect(),
            frame: 0,
        }
    }

    fn run(&self) -> Vec<ClippedShape> {
        let size = self.scene.screen(self.change, self.frame).as_vec2();
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(size.x, size.y));
        let arrival = (self.frame == 1).then(|| Event::PointerMoved(pos2(MOUSE.x, MOUSE.y)));
        let input = RawInput {
            screen_rect: Some(screen),
            events: arrival.into_iter().collect(),
            ..RawInput::default()
        };
        let output = self.ctx.run(input, |ctx| {
            egui::CentralPanel::default()
                .frame(Frame::NONE)
                .show(ctx, |ui| self.describe(ui));
        });
        output.shapes
    }

    fn describe(&self, ui: &mut Ui) {
        let area = ScrollArea::vertical().auto_shrink(false);
        match self.scene {
            Scene::Cards { across, .. } => {
                let width = (ui.available_width() + GAP) / across as f32 - GAP;
                for entries in self.entries.chunks(across as usize) {
                    ui.horizontal_top(|ui| entries.iter().for_each(|entry| card(ui, entry, width)));
                }
            }
            Scene::Column(_) => {
                let line = ui.text_style_height(&TextStyle::Body).round();
                ui.spacing_mut().item_spacing.y += LINE - line;
                area.show(ui, |ui| {
                    self.lines.iter().for_each(|line| _ = ui.label(line))
                });
            }
            Scene::List(rows) => {
                ui.spacing_mut().interact_size.y = LIST_ROW;
                let area = area.vertical_scroll_offset(self.change.offset(self.frame));
                area.show_rows(ui, LIST_ROW, rows, |ui, in_sight| {
                    for index in in_sight {
                        ui.horizontal(|ui| (ui.label(scene::title(index)), ui.button("Use")));
                    }
                });
            }
        }
    }
}

fn card(ui: &mut Ui, entry: &Entry, width: f32) {
    let frame = (Frame::new().inner_margin(CARD_PADDING).corner_radius(6.0))
        .fill(Color32::DARK_BLUE)
        .stroke((1.0, Color32::GRAY));
    let width = width - frame.total_margin().sum().x;
    frame.show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.label(&entry.title);
            ui.horizontal(|ui| (ui.label(&entry.amount), ui.label("gold")));
            ui.horizontal(|ui| (ui.label(&entry.weight), ui.label("kg")));
            ui.add(ProgressBar::new(0.5).desired_height(10.0));
            ui.add(Button::new("Use").min_size(vec2(width, LIST_ROW)));
        })
    });
}

impl Contender for Peer {
    fn frame(&mut self, number: usize) -> Result {
        self.frame = number;
        match (self.change.text(number), self.scene) {
            (Some(text), Scene::Column(_)) => self.lines[CHANGING] = text,
            (Some(text), _) => self.entries[CHANGING].amount = text,
            (None, _) => {}
        }
        black_box(self.ctx.tessellate(self.run(), 1.0));
        Ok(())
    }

    fn shown(&mut self) -> Result<Shown> {
        let shapes = self.run();
        let texts = shapes
            .iter()
            .filter_map(|ClippedShape { clip_rect, shape }| match shape {
                Shape::Text(text) => {
                    let middle = text.pos + text.galley.rect.center().to_vec2();
                    let is_in_sight =
                        clip_rect.contains(middle) && self.ctx.content_rect().contains(middle);
                    is_in_sight.then(|| text.galley.text().into())
                }
                _ => None,
            });
        let texts = texts.collect();
        let mut corners = 0;
        for clipped in self.ctx.tessellate(shapes, 1.0) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                corners += mesh.vertices.iter().filter(|it| it.uv != WHITE_UV).count();
            }
        }
        Ok(Shown {
            texts,
            glyphs: corners / 4,
        })
    }
}
