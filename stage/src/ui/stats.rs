//! The overlay of statistics.

use std::time::Duration;

use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Color, Mesh, Rect, Renderer, Stage, ViewId};
use stage_text::TextStyle;

use crate::runtime::telemetry::HISTORY;
use crate::{Context, Result};

/// More outlines than this would hide the picture, and distort the times shown.
const MOST_OUTLINES: usize = 2_000;
const OUTLINE: Color = Color::rgba(0.25, 1.0, 0.6, 0.6);
const SIXTIETH: f32 = 1.0 / 60.0;

/// Outlines the nodes of the tree being drawn.
pub(crate) fn outline_nodes(ctx: &mut Context) -> Result {
    if !ctx.display.stats {
        return Ok(());
    }
    let width = 1.0 / ctx.frame_scale()?;
    let mesh = ctx.canvases.screen_mesh();
    for view in ctx.stage.views() {
        let corners = ctx
            .stage
            .nodes()
            .filter_map(|node| on_screen(&ctx.stage, view, node));
        corners
            .take(MOST_OUTLINES)
            .for_each(|corners| push_outline(mesh, corners, width));
    }
    Ok(())
}

fn on_screen(stage: &Stage, id: ViewId, node: stage_core::NodeId) -> Option<[Vec2; 4]> {
    let (view, layer, bounds) = (
        stage.view(id).ok()?,
        stage.world_layer(node).ok()?,
        stage.node(node).ok()?.bounds(),
    );
    if bounds.is_empty()
        || !view.visible
        || view.target.is_some()
        || !view.layers.contains(layer)
        || !stage.world_visible(node).ok()?
        || is_off_screen(stage, node)
    {
        return None;
    }
    let transform = stage.view_transform(id, layer).ok()? * stage.world_transform(node).ok()?;
    let area = view.rect.unwrap_or(Rect::from_size(stage.screen_size()));
    area.overlaps(bounds.transformed(transform)).then(|| {
        bounds
            .corners()
            .map(|corner| transform.transform_point2(corner))
    })
}

/// Whether it shows only as a mask or in a target.
fn is_off_screen(stage: &Stage, node: stage_core::NodeId) -> bool {
    let lineage = std::iter::once(node).chain(stage.ancestors(node).into_iter().flatten());
    let mut groups = lineage.filter_map(|node| stage.node(node).ok()?.group());
    groups.any(|group| !group.on_screen)
}

fn push_outline(mesh: &mut Mesh, corners: [Vec2; 4], width: f32) {
    for (index, &from) in corners.iter().enumerate() {
        let along = corners[(index + 1) % 4] - from;
        mesh.push_quad(
            Affine2::from_cols(along, along.normalize_or_zero().perp() * width, from),
            None,
            OUTLINE,
        );
    }
}

/// Draws the figures and the graph over everything, at one size whatever the logical size is.
pub(crate) fn render(ctx: &mut Context, renderer: &mut dyn Renderer) -> Result {
    if !ctx.display.stats {
        return Ok(());
    }
    let scale = ctx.frame_scale()?;
    let unit = (ctx.size().y * scale / 700.0).max(1.0).round() / scale;
    let telemetry = ctx.telemetry.clone();
    let millis = |time: Duration| time.as_secs_f32() * 1e3;
    let mut canvas = ctx.screen_canvas()?;
    let rect = |x: f32, y: f32, width: f32, height: f32| {
        Rect::new(x * unit, y * unit, width * unit, height * unit)
    };
    canvas.rect(rect(6.0, 6.0, 252.0, 124.0), Color::BLACK.with_alpha(0.8));

    // The graph is two sixtieths of a second high.
    let times = telemetry.frame_times();
    for (place, time) in (HISTORY - times.len()..).zip(times) {
        let sixtieths = time.as_secs_f32() / SIXTIETH;
        let color = Color::hex(if sixtieths < 1.25 {
            0x94d16a
        } else if sixtieths < 2.25 {
            0xf7c548
        } else {
            0xf0743e
        });
        let height = (sixtieths * 20.0).clamp(1.0, 40.0);
        canvas.rect(
            rect(12.0 + place as f32 * 2.0, 124.0 - height, 2.0, height),
            color,
        );
    }
    canvas.rect(rect(12.0, 104.0, 240.0, 1.0), Color::WHITE.with_alpha(0.4));

    let figures = format_args!(
        "{:.0} fps, frame {:.1} ms, draw {:.2} ms\nupdate {:.2} ms in {} ticks, last {:.2} ms\n{} nodes, {} batches\n{} draw calls, {:.1} kB uploaded",
        telemetry.frame_rate(),
        millis(telemetry.frame_time),
        millis(telemetry.draw_time),
        millis(telemetry.update_time),
        telemetry.ticks,
        millis(telemetry.tick_time),
        telemetry.nodes,
        telemetry.batches,
        telemetry.draw_calls,
        telemetry.uploaded_bytes as f32 / 1e3,
    );
    let style = TextStyle {
        line_height: Some(17.0 * unit),
        ..TextStyle::sized(11.0 * unit)
    };
    // A game with no font still gets its graph.
    canvas.text(vec2(12.0, 10.0) * unit, figures, &style).ok();
    ctx.render_canvases(renderer, 1.0)
}
