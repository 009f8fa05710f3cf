//! The default theme.

use stage_core::Color;
use stage_core::glam::{Vec2, vec2};
use stage_text::TextStyle;

use super::{Class, Figure, Look, Theme};

const WELL: Color = Color::hex(0x141726);
const PANEL: Color = Color::hex(0x1d2236);
const RAISED: Color = Color::hex(0x2f3856);
const LIT: Color = Color::hex(0x3d486d);
const LINE: Color = Color::hex(0x39425f);
const INK: Color = Color::hex(0xdfe6f5);
const FAINT: Color = Color::hex(0x93a0c0);
const DIM: Color = Color::hex(0x5c6683);
const ACCENT: Color = Color::hex(0xf7c548);
const GLOW: Color = Color::hex(0xffdd85);
const RADIUS: f32 = 6.0;
const ROUND: f32 = 100.0;
const ROW: f32 = 32.0;

fn fill(fill: Color, radius: f32) -> Look {
    Look {
        fill,
        radius,
        ..Look::default()
    }
}

fn lined(look: Look, border_width: f32, border: Color) -> Look {
    Look {
        border,
        border_width,
        ..look
    }
}

fn inked(look: Look, text: Color) -> Look {
    Look {
        text: Some(text),
        ..look
    }
}

fn plain(normal: Look) -> Class {
    Class {
        normal,
        ..Class::default()
    }
}

fn spaced(class: Class, padding: Vec2, gap: f32) -> Class {
    Class {
        padding: padding.into(),
        gap,
        ..class
    }
}

fn sized(class: Class, width: f32, height: f32) -> Class {
    Class {
        min_size: vec2(width, height),
        ..class
    }
}

/// A part that only dims when its control is disabled.
fn part(normal: Look, disabled: Color, width: f32, height: f32) -> Class {
    let class = Class {
        disabled: Some(fill(disabled, normal.radius)),
        ..plain(normal)
    };
    sized(class, width, height)
}

/// Something that the player can point at and focus.
fn control(rest: Color, lit: Color) -> Class {
    let class = Class {
        hovered: Some(fill(lit, RADIUS)),
        focused: Some(lined(fill(lit, RADIUS), 2.0, ACCENT)),
        pressed: Some(lined(fill(WELL, RADIUS), 2.0, ACCENT.with_alpha(0.6))),
        disabled: Some(inked(fill(rest.with_alpha(rest.a * 0.4), RADIUS), DIM)),
        ..plain(fill(rest, RADIUS))
    };
    spaced(sized(class, 0.0, ROW), vec2(10.0, 4.0), 10.0)
}

fn arrow(figure: Figure) -> Class {
    let look = |fill| Look {
        figure,
        fill,
        border_width: 2.0,
        ..Look::default()
    };
    let class = Class {
        hovered: Some(look(INK)),
        focused: Some(look(ACCENT)),
        pressed: Some(look(ACCENT)),
        disabled: Some(look(DIM)),
        ..plain(look(FAINT))
    };
    sized(class, 22.0, 22.0)
}

fn text(color: Option<Color>, text_size: Option<f32>) -> Class {
    Class {
        disabled: Some(inked(Look::default(), DIM)),
        text_size,
        ..plain(Look {
            text: color,
            ..Look::default()
        })
    }
}

impl Default for Theme {
    fn default() -> Self {
        let mut theme = Self {
            text: TextStyle::sized(16.0).colored(INK),
            tooltip_delay: 0.5,
            classes: Default::default(),
        };
        let bare = Class::default;
        let card = |color| plain(lined(fill(color, RADIUS), 1.0, LINE));
        let row = || control(Color::CLEAR, RAISED.with_alpha(0.7));
        let button = || spaced(control(RAISED, LIT), vec2(16.0, 4.0), 8.0);
        let ringed = |class: Class| Class {
            focused: Some(lined(class.normal.clone(), 2.0, ACCENT)),
            ..class
        };
        let primary = Class {
            normal: inked(fill(ACCENT, RADIUS), WELL),
            hovered: Some(inked(fill(GLOW, RADIUS), WELL)),
            focused: Some(inked(lined(fill(GLOW, RADIUS), 2.0, Color::WHITE), WELL)),
            ..button()
        };
        let tab_on = Class {
            normal: inked(fill(RAISED, RADIUS), ACCENT),
            hovered: Some(inked(fill(LIT, RADIUS), ACCENT)),
            focused: Some(inked(lined(fill(RAISED, RADIUS), 2.0, ACCENT), ACCENT)),
            ..button()
        };
        let slot = Class {
            normal: lined(fill(WELL, RADIUS), 1.0, LINE),
            ..control(WELL, RAISED)
        };
        let thumb = Class {
            hovered: Some(fill(FAINT, ROUND)),
            pressed: Some(fill(ACCENT, ROUND)),
            ..plain(fill(DIM, ROUND))
        };
        let classes = [
            ("screen", spaced(bare(), Vec2::splat(12.0), 0.0)),
            ("bare", bare()),
            ("stack", spaced(bare(), Vec2::splat(12.0), 0.0)),
            ("container", spaced(bare(), Vec2::ZERO, 6.0)),
            ("panel", ringed(spaced(card(PANEL), Vec2::splat(14.0), 6.0))),
            ("label", text(None, None)),
            ("title", text(Some(ACCENT), Some(22.0))),
            ("note", text(Some(FAINT), Some(13.0))),
            ("link", plain(fill(ACCENT.with_alpha(0.25), 3.0))),
            ("image", bare()),
            ("button", button()),
            ("primary", primary),
            (
                "slot",
                sized(spaced(slot, Vec2::splat(4.0), 0.0), 48.0, 48.0),
            ),
            ("toggle", row()),
            ("switch", part(fill(LIT, ROUND), RAISED, 36.0, 20.0)),
            ("switch_on", part(fill(ACCENT, ROUND), LIT, 36.0, 20.0)),
            ("switch_knob", part(fill(FAINT, ROUND), DIM, 14.0, 14.0)),
            ("switch_knob_on", part(fill(WELL, ROUND), DIM, 14.0, 14.0)),
            ("radio_group", bare()),
            ("radio", row()),
            (
                "radio_mark",
                part(lined(fill(WELL, ROUND), 2.0, DIM), RAISED, 18.0, 18.0),
            ),
            (
                "radio_mark_on",
                part(lined(fill(WELL, ROUND), 5.0, ACCENT), DIM, 18.0, 18.0),
            ),
            ("slider", row()),
            ("slider_track", part(fill(LIT, ROUND), RAISED, 140.0, 6.0)),
            ("slider_fill", part(fill(ACCENT, ROUND), DIM, 0.0, 0.0)),
            ("slider_knob", part(fill(INK, ROUND), DIM, 16.0, 16.0)),
            ("progress", sized(plain(fill(WELL, ROUND)), 100.0, 10.0)),
            ("progress_fill", part(fill(ACCENT, ROUND), DIM, 0.0, 0.0)),
            ("choice", row()),
            ("choice_value", sized(text(None, None), 76.0, 0.0)),
            ("previous", arrow(Figure::Previous)),
            ("next", arrow(Figure::Next)),
            ("dropdown", row()),
            (
                "dropdown_box",
                sized(spaced(card(WELL), vec2(8.0, 1.0), 4.0), 140.0, 24.0),
            ),
            ("dropdown_arrow", arrow(Figure::Down)),
            ("popup", spaced(card(WELL), Vec2::splat(4.0), 0.0)),
            ("option", sized(row(), 0.0, 28.0)),
            ("tabs", spaced(bare(), Vec2::ZERO, 10.0)),
            (
                "tab_bar",
                spaced(plain(fill(WELL, 8.0)), Vec2::splat(3.0), 3.0),
            ),
            (
                "tab",
                Class {
                    normal: inked(Look::default(), FAINT),
                    ..spaced(row(), vec2(16.0, 4.0), 8.0)
                },
            ),
            ("tab_on", tab_on),
            (
                "scroll",
                ringed(spaced(plain(fill(Color::CLEAR, RADIUS)), Vec2::ZERO, 6.0)),
            ),
            ("list", sized(spaced(bare(), Vec2::ZERO, 4.0), 120.0, 0.0)),
            ("scroll_bar", sized(plain(fill(WELL, ROUND)), 8.0, 8.0)),
            ("scroll_thumb", sized(thumb, 8.0, 8.0)),
            (
                "tooltip",
                Class {
                    text_size: Some(13.0),
                    ..spaced(card(WELL), vec2(8.0, 5.0), 0.0)
                },
            ),
            (
                "modal",
                spaced(
                    plain(fill(Color::BLACK.with_alpha(0.6), 0.0)),
                    Vec2::splat(12.0),
                    0.0,
                ),
            ),
            (
                "carried",
                plain(lined(fill(LIT.with_alpha(0.85), RADIUS), 2.0, GLOW)),
            ),
        ];
        for (name, class) in classes {
            theme.set_class(name, class);
        }
        for name in ["switch", "switch_on"] {
            theme.class_mut(name).padding = 3.0.into();
        }
        theme
    }
}
