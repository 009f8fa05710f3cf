//! Labels, and text that is drawn for one frame.

use stage::prelude::*;

use super::sprites::spot;
use super::{Load, Script};

const LABEL_A_LINE: Load = Load::new("a log with a label for each line", 1_000, label_a_line);

pub(super) const LOADS: &[Load] = &[
    LABEL_A_LINE,
    Load::new("lines of a log in one label", 100, one_label).at_most(3.0, &LABEL_A_LINE),
    Load::new("labels that all change", 500, scores),
    Load::new("unchanged texts on a canvas", 500, names),
];

/// An endless log. No two of its lines are alike.
fn entries() -> impl FnMut() -> String {
    let mut turn = 0;
    move || {
        turn += 1;
        format!(
            "Turn {turn:05}: a skeleton strikes, and you lose {} health.",
            turn % 89
        )
    }
}

fn one_label(ctx: &mut Context, lines: usize) -> Result<Script> {
    let mut entry = entries();
    let mut log: Vec<_> = (0..lines).map(|_| entry()).collect();
    let style = TextStyle {
        anchor: Vec2::Y,
        wrap: Some(600.0),
        ..TextStyle::default()
    };
    let label = ctx.label_add(None, ctx.size() * Vec2::Y, log.join("\n"), &style)?;
    Ok(Script::on_tick(move |ctx| {
        log.remove(0);
        log.push(entry());
        ctx.set_text(label, log.join("\n"))
    }))
}

fn label_a_line(ctx: &mut Context, lines: usize) -> Result<Script> {
    const LINE: Vec2 = vec2(0.0, 20.0);
    let page = ctx
        .stage
        .root_add(Place::default().at(ctx.size() * Vec2::Y));
    let (mut entry, mut end) = (entries(), Vec2::ZERO);
    let mut write = move |ctx: &mut Context| {
        ctx.label_add(Some(page), end, entry(), &TextStyle::default())?;
        ctx.stage.node_mut(page)?.move_by(-LINE);
        end += LINE;
        Ok(())
    };
    for _ in 0..lines {
        write(ctx)?;
    }
    Ok(Script::on_tick(write))
}

fn scores(ctx: &mut Context, count: usize) -> Result<Script> {
    let mut labels = Vec::new();
    for _ in 0..count {
        let pos = spot(ctx);
        labels.push(ctx.label_add(None, pos, 0, &TextStyle::default())?);
    }
    Ok(Script::on_tick(move |ctx| {
        for &label in &labels {
            let score = ctx.rng.below(1_000_000);
            ctx.set_text(label, score)?;
        }
        Ok(())
    }))
}

fn names(ctx: &mut Context, count: usize) -> Result<Script> {
    let units: Vec<_> = (0..count).map(|id| (id, spot(ctx))).collect();
    let style = TextStyle::default();
    Ok(Script::on_frame(move |ctx| {
        let mut canvas = ctx.world_canvas()?;
        for &(id, pos) in &units {
            canvas.text(pos, format_args!("unit {id}"), &style)?;
        }
        Ok(())
    }))
}
