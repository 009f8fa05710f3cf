//! The cursor, and the grab.

use stage_host::{Cursor, CursorImage, warn};
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Window};

#[derive(Default)]
pub(super) struct Mouse {
    pub(super) is_hidden: bool,
    pub(super) wants_grab: bool,
    /// Where the game last heard that it is.
    pub(super) position: Option<PhysicalPosition<f64>>,
    is_grabbed: bool,
    /// What the window was last told.
    shows_nothing: bool,
}

impl Mouse {
    pub(super) fn is_grabbed(&self) -> bool {
        self.is_grabbed
    }

    /// Brings the window in line with what the game wants. A grab that is refused, as while the
    /// title bar is held, is tried again by the next call.
    pub(super) fn update(&mut self, window: &Window, has_focus: bool) {
        let should_grab = self.wants_grab && has_focus;
        if should_grab && !self.is_grabbed {
            // X11 can only confine it, and macOS can only lock it.
            let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
            self.is_grabbed = modes
                .into_iter()
                .any(|mode| window.set_cursor_grab(mode).is_ok());
        } else if self.is_grabbed && !should_grab {
            // A confined mouse has wandered. If these fail, it is free or elsewhere anyway.
            if let Some(position) = self.position.filter(|_| has_focus) {
                _ = window.set_cursor_position(position);
            }
            _ = window.set_cursor_grab(CursorGrabMode::None);
            self.is_grabbed = false;
        }
        let hide = self.is_hidden || self.is_grabbed;
        if std::mem::replace(&mut self.shows_nothing, hide) != hide {
            window.set_cursor_visible(!hide);
        }
    }
}

pub(super) fn set_cursor(event_loop: &ActiveEventLoop, window: &Window, cursor: &Cursor) {
    match cursor {
        Cursor::Shape(shape) => {
            window.set_cursor(shape.css_name().parse::<CursorIcon>().unwrap_or_default())
        }
        Cursor::Image(image) => match picture(image) {
            Ok(source) => window.set_cursor(event_loop.create_custom_cursor(source)),
            Err(cause) => warn(format_args!("cannot set the cursor: {cause}")),
        },
        _ => window.set_cursor(CursorIcon::Default),
    }
}

fn picture(
    cursor: &CursorImage,
) -> Result<winit::window::CustomCursorSource, winit::window::BadImage> {
    let (size, hotspot) = (cursor.image().size(), cursor.hotspot());
    let [width, height, x, y] = [size.x, size.y, hotspot.x, hotspot.y].map(|it| it as u16);
    CustomCursor::from_rgba(cursor.image().bytes(), width, height, x, y)
}

#[cfg(test)]
mod tests {
    use stage_host::CursorShape;

    use super::*;

    #[test]
    fn winit_knows_every_shape() {
        for shape in CursorShape::ALL {
            assert_eq!(
                shape.css_name().parse().map(|icon: CursorIcon| icon.name()),
                Ok(shape.css_name())
            );
        }
    }
}
