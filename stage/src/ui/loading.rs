use stage_core::glam::vec2;
use stage_core::{Color, Rect};
use stage_scene::Loading;
use stage_text::{Align, TextStyle};

use crate::{Context, Result};

const BACKDROP: Color = Color::hex(0x141726);
const TRACK: Color = Color::hex(0x343f5c);
const PAPER: Color = Color::hex(0xd6e0f0);
const ALARM: Color = Color::hex(0xf0743e);

impl Context {
    /// Fills the screen with a progress bar or, for a failed load, with its file and cause.
    ///
    /// A level shows this by itself until it is built.
    pub fn draw_loading_screen(&mut self, loading: &Loading) -> Result {
        let (size, center) = (self.size(), self.center());
        let em = (size.min_element() / 30.0).max(9.0).round();
        let mut canvas = self.screen_canvas()?;
        canvas.rect(Rect::from_size(size), BACKDROP);
        let above = TextStyle {
            anchor: vec2(0.5, 1.0),
            ..TextStyle::sized(em).colored(PAPER)
        };
        let progress = match loading {
            Loading::Failed(cause) => {
                let top = vec2(center.x, size.y * 0.35);
                let wrapped = TextStyle {
                    anchor: vec2(0.5, 0.0),
                    wrap: Some(size.x * 0.85),
                    align: Align::Center,
                    ..above.clone()
                };
                canvas.text(
                    top,
                    "Something could not be loaded",
                    &TextStyle {
                        size: em * 1.4,
                        color: ALARM,
                        ..above
                    },
                )?;
                // A cause can quote a whole broken line of a file.
                return canvas.text(
                    top + vec2(0.0, em),
                    format_args!("{cause:.600}\n\nPress Escape to go back."),
                    &wrapped,
                );
            }
            &Loading::Pending(progress) => progress.clamp(0.0, 1.0),
            _ => 1.0,
        };
        let bar = Rect::from_center_size(center, vec2(size.x / 2.0, em / 2.0));
        canvas.rounded_rect(bar, em, TRACK);
        canvas.rounded_rect(
            Rect::from_pos_size(bar.min, bar.size() * vec2(progress, 1.0)),
            em,
            PAPER,
        );
        // A game with no font still gets its bar.
        canvas.text(center - vec2(0.0, em), "Loading", &above).ok();
        Ok(())
    }
}
