//! Labels for the text objects of a level.

use stage_core::glam::vec2;
use stage_core::{NodeId, Place, Stage};
use stage_text::{Align, Fonts, RichText, SpanStyle, TextError, TextStyle};

use crate::{BuiltLevel, BuiltObject, ObjectShape, TextFormat};

/// How far above the baseline a strikeout lies, and how thick it is, in ems.
const STRIKE_HEIGHT: f32 = 0.28;
const STRIKE_THICKNESS: f32 = 1.0 / 16.0;

impl BuiltLevel {
    /// Draws the level's text objects, and returns their labels in the order of the objects.
    ///
    /// Each label is a child of its object's node, so it turns, fades and sorts with that, and goes
    /// with the level. It takes the added font that [`Fonts::font_named`] finds for its
    /// [format](TextFormat), or else the default font. The text is never read as markup.
    ///
    /// Call it once, after adding your fonts. After an error, no label is left.
    pub fn labels_add(
        &self,
        stage: &mut Stage,
        fonts: &mut Fonts,
    ) -> Result<Vec<NodeId>, TextError> {
        let mut labels = Vec::new();
        let outcome = self.objects.iter().try_for_each(|object| {
            let ObjectShape::Text(text) = &object.shape else {
                return Ok(());
            };
            // The game may have removed the object.
            let Ok(blend) = stage.node(object.node).map(|node| node.blend()) else {
                return Ok(());
            };
            let format = object.text_format.as_deref().cloned().unwrap_or_default();
            let label = add_label(stage, fonts, object, text, &format)?;
            labels.push(label);
            stage.node_mut(label)?.set_blend(blend);
            if format.strikeout {
                strike_out(stage, fonts, label, &format)?;
            }
            Ok(())
        });
        if outcome.is_err() {
            labels
                .iter()
                .try_for_each(|&label| stage.node_remove(label))?;
        }
        outcome.map(|()| labels)
    }
}

fn add_label(
    stage: &mut Stage,
    fonts: &mut Fonts,
    object: &BuiltObject,
    text: &str,
    format: &TextFormat,
) -> Result<NodeId, TextError> {
    let style = TextStyle {
        font: fonts.font_named(&format.family, format.bold, format.italic),
        size: format.size,
        color: format.color,
        align: match format.align.x {
            ..0.25 => Align::Left,
            0.75.. => Align::Right,
            _ => Align::Center,
        },
        wrap: format.wrap.then_some(object.size.x),
        anchor: format.align,
        ..TextStyle::default()
    };
    let (parent, pos) = (Some(object.node), object.size * format.align);
    if !format.underline {
        return fonts.label_add(stage, parent, pos, text, &style);
    }
    let underlined = SpanStyle {
        underline: true,
        ..SpanStyle::default()
    };
    fonts.rich_label_add(
        stage,
        parent,
        pos,
        RichText::new().push_span(text, &underlined),
        &style,
    )
}

fn strike_out(
    stage: &mut Stage,
    fonts: &mut Fonts,
    label: NodeId,
    format: &TextFormat,
) -> Result<(), TextError> {
    let thickness = (format.size * STRIKE_THICKNESS).max(1.0);
    for line in fonts.geometry(stage, label)?.lines() {
        let middle = line.baseline - format.size * STRIKE_HEIGHT;
        let bar = Place {
            pos: vec2(line.rect.min.x, middle - thickness / 2.0),
            pickable: false,
            blend: stage.node(label)?.blend(),
            ..Place::solid(vec2(line.rect.size().x, thickness), format.color)
        };
        stage.node_add(Some(label), bar)?;
    }
    Ok(())
}
