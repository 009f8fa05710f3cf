//! 2,000 blended sprites on the CPU, beside tiny-skia.

use stage_core::glam::Affine2;
use stage_core::{Filter, Frame, Place, Rect, Renderer, Rng, Screen, Stage};
use stage_render_soft::SoftRenderer;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform};

use crate::harness::{Result, check_pictures, race};
use crate::sprite::{self, SCREEN};
use crate::table::{Row, Target};

const SIDE: u32 = 32;

pub fn run() -> Result<Vec<Row>> {
    Ok(vec![
        row("2,000 upright, on whole pixels", false, Filter::Nearest)?,
        row("2,000 rotated, nearest", true, Filter::Nearest)?,
        row("2,000 rotated, bilinear", true, Filter::Linear)?,
    ])
}

fn row(work: &str, rotated: bool, filter: Filter) -> Result<Row> {
    let (resources, texture) = sprite::texture(SIDE, filter)?;
    let (mut rng, mut stage, mut transforms) = (Rng::new(1), Stage::new(), Vec::new());
    for _ in 0..2_000 {
        let pos = rng
            .point_in(Rect::from_size(SCREEN.as_vec2()).grown(-(SIDE as f32)))
            .floor();
        let rotation = if rotated { rng.range(-3.0..3.0) } else { 0.0 };
        stage.root_add(Place {
            rotation,
            ..Place::sprite(texture).at(pos)
        });
        let [a, b, c, d, x, y] = Affine2::from_angle_translation(rotation, pos).to_cols_array();
        transforms.push(Transform::from_row(a, b, c, d, x, y));
    }
    let texels = resources.texture(texture)?.texels().as_flattened();
    let source = PixmapRef::from_bytes(texels, SIDE, SIDE).ok_or("tiny-skia refused the sprite")?;
    let mut pixmap = Pixmap::new(SCREEN.x, SCREEN.y).ok_or("tiny-skia refused the screen")?;
    let quality = if filter == Filter::Linear {
        FilterQuality::Bilinear
    } else {
        FilterQuality::Nearest
    };
    let paint = PixmapPaint {
        quality,
        ..PixmapPaint::default()
    };

    let mut renderer = SoftRenderer::new();
    let [ours, theirs] = race(|contender, _| {
        if contender == 0 {
            renderer.begin_frame(&Frame::new(Screen::exact(SCREEN)))?;
            renderer.draw(&stage.draw_list(), &resources)?;
            renderer.end_frame()?;
        } else {
            pixmap.fill(tiny_skia::Color::BLACK);
            for &transform in &transforms {
                pixmap.draw_pixmap(0, 0, source, &paint, transform, None);
            }
        }
        Ok(())
    })?;
    check_pictures(renderer.premultiplied_bytes(), pixmap.data())?;
    Ok(Row::ms(work, ours, "tiny-skia", theirs, Target::Ahead(3.0)))
}
