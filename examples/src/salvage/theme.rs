//! How the widgets look and sound.

use stage::paint::NineSlice;
use stage::prelude::*;
use stage::ui::{Class, Cue, CueSound, Edges, Look, Palette, Theme};

use super::kit::{GOLD, QUIET};
use crate::look::{MIST, NIGHT, PAPER, SLATE};

const EDGE: Color = Color::hex(0x4a5878);

pub(super) fn theme(ctx: &mut Context, text: &TextStyle) -> Result<Theme> {
    let (face, lit) = (SLATE, SLATE.lerp(EDGE, 0.45));
    let row = Class {
        normal: plate(ctx, SLATE.lerp(EDGE, 0.4), face)?,
        hovered: Some(plate(ctx, MIST, lit)?),
        focused: Some(plate(ctx, GOLD, lit)?),
        pressed: Some(plate(ctx, GOLD, face)?),
        padding: vec2(8.0, 0.0).into(),
        min_size: vec2(120.0, 17.0),
        ..Class::default()
    };
    let panel = Class {
        padding: Edges::new(12.0, 9.0, 12.0, 12.0),
        gap: 2.0,
        ..sized(plate(ctx, EDGE, NIGHT)?, 0.0, 0.0)
    };
    let check_box = Class {
        padding: 2.0.into(),
        ..sized(plate(ctx, MIST, NIGHT)?, 9.0, 9.0)
    };
    let disc = |color: Color| Look {
        border: color.with_alpha(0.6),
        border_width: 1.0,
        radius: 25.0,
        text: Some(color),
        ..flat(NIGHT.with_alpha(0.45))
    };
    let thumb = Class {
        pressed: Some(disc(GOLD)),
        ..sized(disc(PAPER), 50.0, 50.0)
    };
    let block = |color, width, height| sized(flat(color), width, height);

    let mut palette = Palette::new(NIGHT, PAPER, GOLD);
    palette.muted = QUIET;
    let mut theme = Theme::new(&palette);
    theme.text = text.clone();
    for name in ["button", "toggle", "slider", "rebind"] {
        theme.set_class(name, row.clone());
    }
    for (name, class) in [
        ("panel", panel),
        ("switch", check_box.clone()),
        ("switch_on", check_box),
        ("switch_knob", Class::default()),
        ("switch_knob_on", block(GOLD, 5.0, 5.0)),
        ("slider_track", block(NIGHT, 100.0, 3.0)),
        ("slider_fill", block(GOLD, 0.0, 0.0)),
        ("slider_knob", block(PAPER, 3.0, 9.0)),
        ("touch_button", thumb),
    ] {
        theme.set_class(name, class);
    }
    theme.class_mut("container").gap = 2.0;
    theme.set_sound(Cue::Press, Some(CueSound::new("sounds/choose.wav")));
    for cue in [Cue::Focus, Cue::Hover, Cue::Change, Cue::Back] {
        theme.set_sound(cue, Some(CueSound::new("sounds/tick.wav")));
    }
    Ok(theme)
}

fn sized(normal: Look, width: f32, height: f32) -> Class {
    Class {
        normal,
        min_size: vec2(width, height),
        ..Class::default()
    }
}

fn flat(fill: Color) -> Look {
    Look {
        fill,
        ..Look::default()
    }
}

/// A rim of one pixel with its corners cut, as a nine-slice of three pixels each way.
fn plate(ctx: &mut Context, rim: Color, face: Color) -> Result<Look> {
    let paint = |at: UVec2| [Color::CLEAR, rim, face][(at.x % 2 + at.y % 2) as usize];
    let image = Image::from_fn(uvec2(3, 3), paint)?;
    let texture = ctx.resources.texture_add(image, Filter::Nearest);
    Ok(Look {
        image: Some(NineSlice::new(texture, [1; 4])?),
        ..Look::default()
    })
}
