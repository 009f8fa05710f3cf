//! Bringing a widget under the mouse.

use stage::Controller;
use stage::input::Event;
use stage::prelude::*;
use stage::ui::{WidgetRef, widgets};

use crate::Harness;

/// More notches than any list is long.
const ALL_THE_WAY: f32 = 1e12;

impl<G: Controller> Harness<G> {
    /// Turns the wheel until a text shows, and returns a point of the screen at which the pointer reaches it.
    ///
    /// Where no widget says it, each list is searched from its top, at a page for each tick.
    pub fn scroll_to_text(&mut self, text: &str) -> Result<Vec2> {
        if self.label(text).is_err() {
            self.search_lists(text)?;
        }
        let around = std::iter::successors(self.label(text)?.1.parent(), |it| it.parent());
        let scrolls: Vec<_> = around
            .filter(|it| it.scroll().is_some())
            .map(WidgetRef::node)
            .collect();
        // From the outermost, each shows the next one in. Then each shows the text itself.
        for pair in scrolls.windows(2).rev() {
            self.wheel_to(pair[1], |test| Ok(test.widget_at(pair[0])?.rect()))?;
        }
        for &scroll in &scrolls {
            self.wheel_to(scroll, |test| Ok(test.label(text)?.1.rect()))?;
        }
        let (stage, label) = self.label(text)?;
        let screen = Rect::from_size(self.context().size());
        let control = label.control().map(WidgetRef::node);
        let counts = |hit| {
            let mut around = std::iter::successors(Some(label), |it| it.parent());
            let hit = WidgetRef::new(stage, hit);
            hit.is_some_and(|hit| {
                around.any(|it| it.node() == hit.node())
                    && hit.control().map(WidgetRef::node) == control
            })
        };
        // A label may be far wider than its words, and a link is only where they are.
        let spot = self.spot_on(stage, label.content_node().unwrap_or(label.node()), counts)?;
        let bare = Some(label.rect().center()).filter(|&it| {
            control.is_none() && self.trees().all(|tree| tree.screen_pick(it).is_none())
        });
        spot.or(bare)
            .filter(|&it| screen.contains(it))
            .ok_or_else(|| {
                Error::new(format_args!(
                    "the pointer cannot reach {text:?}: it is covered, cut off or off the screen"
                ))
            })
    }

    fn search_lists(&mut self, text: &str) -> Result {
        let lists = self
            .trees()
            .flat_map(widgets)
            .filter(|it| it.class() == "list" && it.is_visible());
        let scrolls: Vec<_> = lists
            .filter_map(|it| Some(it.parent()?.parent()?.node()))
            .collect();
        for scroll in scrolls {
            self.wheel(scroll, Vec2::NEG_Y * ALL_THE_WAY)?;
            let mut notches = 1.0;
            while self.label(text).is_err() {
                let moved = self.wheel(scroll, Vec2::Y * notches)?;
                if moved == 0.0 {
                    break;
                }
                notches *= self.widget_at(scroll)?.rect().size().y / moved;
            }
        }
        Ok(())
    }

    /// Scrolls until a rectangle of the screen lies within a scroll, or covers it.
    fn wheel_to(&mut self, scroll: NodeId, rect: impl Fn(&Self) -> Result<Rect>) -> Result {
        // The first turn is small, and tells how far a notch goes.
        let mut notches_per_unit = 1.0 / 1024.0;
        for _ in 0..8 {
            let (rect, view) = (rect(self)?, self.widget_at(scroll)?.rect());
            let beyond =
                (rect.max - view.max).max(Vec2::ZERO) + (rect.min - view.min).min(Vec2::ZERO);
            let notches = (beyond + beyond.signum())
                * notches_per_unit
                * Vec2::from(beyond.cmpne(Vec2::ZERO));
            if beyond == Vec2::ZERO {
                break;
            }
            match self.wheel(scroll, notches)? {
                0.0 => break,
                moved => notches_per_unit = notches.length() / moved,
            }
        }
        Ok(())
    }

    /// Turns the wheel right and down over a scroll's bar, where nothing inside it can take the turn.
    /// Returns how far that scrolled.
    fn wheel(&mut self, scroll: NodeId, notches: Vec2) -> Result<f32> {
        let offset =
            |test: &Self| Ok::<_, Error>(test.widget_at(scroll)?.scroll().unwrap_or_default().0);
        let bar = self
            .widget_at(scroll)?
            .children()
            .last()
            .map(WidgetRef::node);
        let (Some(bar), Some(stage)) = (bar, self.trees().find(|it| it.contains(scroll))) else {
            return Ok(0.0);
        };
        let Some(spot) = self.spot_on(stage, bar, |hit| hit == bar)? else {
            return Ok(0.0);
        };
        let before = offset(self)?;
        self.send(Event::MouseMove(spot))
            .send(Event::Wheel(notches * vec2(1.0, -1.0)))
            .step(1)?;
        Ok((offset(self)? - before).abs())
    }

    fn widget_at(&self, node: NodeId) -> Result<WidgetRef<'_>> {
        let found = self.trees().find_map(|stage| WidgetRef::new(stage, node));
        found.ok_or_else(|| Error::new("the scroll was removed while the test turned the wheel"))
    }
}

/// Whether the interface around a label knows that the mouse is on it. One that lets the pointer
/// through has nothing to know.
pub(super) fn is_hovered(stage: &Stage, label: WidgetRef<'_>) -> bool {
    let root = std::iter::successors(Some(label), |it| it.parent()).last();
    root.is_some_and(WidgetRef::is_hovered) || stage.screen_pick(label.rect().center()).is_none()
}
