//! What every scene draws and sounds with.

use std::f32::consts::PI;
use std::rc::Rc;

use stage::assets::AsepriteSheet;
use stage::audio::{Play, Sound, Voice};
use stage::prelude::*;
use stage::tree::{Blend, HeadingSheet, Region, Sequences, Sheet};

use super::{theme, tunes};
use crate::look::{ACCENTS, PAPER};

pub(super) const ORANGE: Color = ACCENTS[0];
pub(super) const GOLD: Color = ACCENTS[1];
pub(super) const GREEN: Color = ACCENTS[2];
pub(super) const BLUE: Color = ACCENTS[3];
pub(super) const RED: Color = Color::hex(0xf5433f);
pub(super) const QUIET: Color = Color::hex(0xa3b2d1);

#[derive(Debug)]
pub(super) struct Kit {
    pub(super) sprites: Sequences,
    harbour: Sound,
    descent: Sound,
    text: TextStyle,
}

impl Kit {
    /// The one kit, which is loaded when it is first asked for. That also sets the theme.
    pub(super) fn of(ctx: &mut Context) -> Result<Rc<Self>> {
        if let Ok(kit) = ctx.shared.get::<Rc<Self>>() {
            return Ok(kit.clone());
        }
        let font = ctx.load("font.ttf")?;
        let kit = Rc::new(Self {
            sprites: ctx
                .load::<AsepriteSheet>("sprites.json")?
                .sequences()
                .clone(),
            harbour: tunes::harbour()?,
            descent: tunes::descent()?,
            text: TextStyle {
                font: Some(ctx.fonts.font_add(font)),
                smooth: false,
                ..TextStyle::sized(8.0).colored(PAPER)
            },
        });
        let theme = theme::theme(ctx, &kit.text)?;
        ctx.ui.set_theme(theme)?;
        ctx.shared.insert_cloneable(kit.clone());
        Ok(kit)
    }

    /// Text whose left, middle or right, for an `anchor` of 0, 0.5 or 1, lies on its position.
    pub(super) fn text(&self, color: Color, anchor: f32) -> TextStyle {
        TextStyle {
            color,
            anchor: vec2(anchor, 0.0),
            ..self.text.clone()
        }
    }

    pub(super) fn heading(&self, color: Color) -> TextStyle {
        TextStyle {
            size: 16.0,
            ..self.text(color, 0.5)
        }
    }

    pub(super) fn sprite(&self, tag: &str) -> Result<Place> {
        Ok(Place::sprite(self.sprites.first_frame(tag)?).centered())
    }

    pub(super) fn glow(&self, color: Color, strength: f32, width: f32) -> Result<Place> {
        let size = Vec2::splat(width);
        Ok(Place {
            size,
            color,
            alpha: strength,
            blend: Blend::Add,
            pickable: false,
            ..self.sprite("glow")?
        }
        .centered())
    }
}

/// A picture drawn at 48 headings, as pixel art does not bear turning.
#[derive(Clone, Debug)]
pub(super) struct Turning(HeadingSheet);

impl Turning {
    pub(super) fn load(ctx: &mut Context, name: &str) -> Result<Self> {
        let picture = ctx.load::<Region>(&format!("{name}.png"))?;
        let frame = picture.texels().size() / uvec2(8, 6);
        Ok(Self(HeadingSheet::new(Sheet::grid(picture, frame)?)))
    }

    /// The frame nearest to `heading`.
    pub(super) fn frame(&self, heading: f32) -> &Region {
        self.0.frame(heading + PI / 48.0)
    }

    pub(super) fn place(&self, heading: f32) -> Place {
        Place::sprite(self.frame(heading)).centered()
    }
}

pub(super) fn sound(ctx: &mut Context, name: &str, play: Play) -> Result<Voice> {
    let sound = ctx.load::<Sound>(&format!("sounds/{name}.wav"))?;
    Ok(ctx.audio.play_with(&sound, play))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tune {
    Harbour,
    Descent,
}

#[derive(Clone)]
struct Music(Tune, Voice);

/// Fades over to a tune, unless it is playing already.
pub(super) fn music(ctx: &mut Context, tune: Tune) -> Result {
    match ctx.shared.get() {
        Ok(&Music(playing, _)) if playing == tune => return Ok(()),
        Ok(&Music(_, voice)) => ctx.audio.fade_out(voice, 1.0),
        Err(_) => {}
    }
    let play = Play {
        fade_in: 1.0,
        ..Play::music()
    };
    let kit = Kit::of(ctx)?;
    let voice = match tune {
        Tune::Harbour => ctx.audio.play_with(&kit.harbour, play),
        Tune::Descent => ctx.audio.play_with(&kit.descent, play),
    };
    ctx.shared.insert_cloneable(Music(tune, voice));
    Ok(())
}

/// Such as `1:05.3`.
pub(super) fn clock(seconds: f32) -> String {
    let tenths = (seconds * 10.0) as u32;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
