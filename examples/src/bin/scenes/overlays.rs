use stage::MenuStyle;
use stage::prelude::*;
use stage::scene::{Cover, Menu, MenuEvent, Widget};
use stage::tree::{ClockEvent, Ease};
use stage_examples::look::{NIGHT, PAPER};

use super::garden::GardenScene;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Restart,
    Leave,
}

/// Freezes the level, which still shows.
#[derive(Default)]
pub(crate) struct Pause(Menu<Item>);

impl Scene<Context> for Pause {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.stage
            .root_add(Place::solid(ctx.size(), NIGHT.with_alpha(0.6)));
        ctx.label_add(
            None,
            vec2(400.0, 170.0),
            "Paused",
            &TextStyle::sized(44.0).centered(),
        )?;
        let items = [
            (Item::Resume, "Resume"),
            (Item::Restart, "Restart"),
            (Item::Leave, "Leave"),
        ]
        .map(|(id, caption)| (id, caption, Widget::Button));
        self.0 = ctx.text_menu(None, vec2(400.0, 320.0), &MenuStyle::default(), &items)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match self.0.update(&mut ctx.stage, &mut ctx.input) {
            Some(MenuEvent::Chosen(Item::Resume) | MenuEvent::Back) => ctx.scenes.pop(),
            Some(MenuEvent::Chosen(Item::Restart)) => {
                ctx.scenes.fade(0.4).pop_to::<GardenScene>().restart()
            }
            Some(MenuEvent::Chosen(Item::Leave)) => {
                ctx.scenes.fade(0.4).pop_to::<GardenScene>().pop()
            }
            _ => return Ok(()),
        };
        Ok(())
    }
}

/// Slides in and out again while the level plays on.
pub(crate) struct Notice(pub(crate) &'static str);

impl Scene<Context> for Notice {
    fn cover(&self) -> Cover {
        Cover::LiveOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let plate =
            Shape::rounded_rect(Rect::from_center_size(Vec2::ZERO, vec2(400.0, 44.0)), 22.0);
        let plate = ctx.stage.shape_add(
            None,
            vec2(400.0, 630.0),
            plate.fill(NIGHT).stroke(2.0, PAPER),
        )?;
        ctx.label_add(
            Some(plate),
            Vec2::ZERO,
            self.0,
            &TextStyle::sized(18.0).centered(),
        )?;
        let slide = Tween::move_by(vec2(0.0, -80.0), 0.4).ease(Ease::OutBack);
        ctx.stage
            .tween(plate, slide.then(Tween::wait(1.2)).yoyo())?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx
            .stage
            .clock_events()
            .any(|event| matches!(event, ClockEvent::TweenEnded { .. }))
        {
            ctx.scenes.remove::<Self>();
        }
        Ok(())
    }
}
