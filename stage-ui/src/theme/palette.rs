use stage_core::Color;

/// The colours that the standard classes are made from. Give one to [`Theme::new`](crate::Theme::new).
///
/// Three colours are enough for a whole theme, light or dark. Change any of the others afterwards.
///
/// ```
/// use stage_core::Color;
/// use stage_ui::{Palette, Theme};
///
/// let mut paper = Palette::new(Color::hex(0xf3ecdc), Color::hex(0x33291f), Color::hex(0xb4452c));
/// paper.scrim = Color::WHITE.with_alpha(0.5);
/// assert_eq!(Theme::new(&paper).text.color, paper.text);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Palette {
    /// The background of panels.
    pub panel: Color,
    /// Ordinary text.
    pub text: Color,
    /// The focus, titles, and whatever is on or selected.
    pub accent: Color,
    /// What lies below a panel's surface: fields, slots and the tracks of bars.
    pub sunken: Color,
    /// A button at rest.
    pub control: Color,
    /// A button under the mouse.
    pub hover: Color,
    /// The lines round panels and fields.
    pub border: Color,
    /// Text that matters less.
    pub muted: Color,
    /// The text and the parts of a disabled control.
    pub disabled: Color,
    /// The accent under the mouse.
    pub accent_hover: Color,
    /// Text and knobs that lie on the accent.
    pub on_accent: Color,
    /// What covers the screen behind a modal dialog.
    pub scrim: Color,
}

impl Palette {
    /// A palette with these three colours, and the others mixed from them.
    pub fn new(panel: Color, text: Color, accent: Color) -> Self {
        let is_dark = luma(panel) < luma(text);
        let opaque = panel.with_alpha(1.0);
        // Mixing with the text alone would make greys, so the panel's own hue is kept: brightened on
        // a dark panel, and on a light one deepened, as by further coats of the same ink.
        let peak = brightest(panel).max(0.05);
        let [r, g, b] = [panel.r, panel.g, panel.b].map(|channel| match is_dark {
            true => channel / peak * brightest(text),
            false => (0..12).fold(0.5, |coat, _| coat * channel / peak),
        });
        let shade = |amount| opaque.lerp(text.lerp(Color::rgb(r, g, b), 0.5), amount);
        let sunken = match is_dark {
            true => opaque.lerp(Color::BLACK, 0.35),
            false => opaque.lerp(Color::WHITE, 0.65),
        };
        let contrast = |color| (luma(color) - luma(accent)).abs();
        Self {
            panel,
            text,
            accent,
            sunken,
            control: shade(0.14),
            hover: shade(0.24),
            border: shade(0.2),
            muted: shade(0.5).lerp(text, 0.4),
            disabled: shade(0.42),
            accent_hover: accent.lerp(Color::WHITE, if is_dark { 0.3 } else { 0.12 }),
            on_accent: if contrast(sunken) > contrast(text) {
                sunken
            } else {
                text
            },
            scrim: Color::BLACK.with_alpha(if is_dark { 0.6 } else { 0.4 }),
        }
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::new(
            Color::hex(0x1d2236),
            Color::hex(0xdfe6f5),
            Color::hex(0xf7c548),
        )
    }
}

fn luma(color: Color) -> f32 {
    0.299 * color.r + 0.587 * color.g + 0.114 * color.b
}

fn brightest(color: Color) -> f32 {
    color.r.max(color.g).max(color.b)
}
