use stage::MenuStyle;
use stage::prelude::*;
use stage::scene::{Menu, MenuEvent, Outcome, Widget};
use stage_examples::look::{self, ACCENTS};

use super::Settings;
use super::garden::{Finished, Garden, GardenScene};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play,
    Continue,
    Hints,
    Pace,
    Quit,
}

#[derive(Default)]
pub(crate) struct Title {
    menu: Menu<Item>,
    last_time: Option<f32>,
}

impl Scene<Context> for Title {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        let settings = Settings {
            hints: true,
            pace: 0.5,
        };
        ctx.shared.insert(settings);
        ctx.label_add(
            None,
            vec2(400.0, 120.0),
            "The Garden",
            &TextStyle::sized(60.0).colored(ACCENTS[1]).centered(),
        )?;
        look::caption(ctx, vec2(400.0, 555.0), "Arrows and Enter, or the mouse")?;
        let items = [
            (Item::Play, "Play", Widget::Button),
            (Item::Continue, "Continue", Widget::Button),
            (Item::Hints, "Hints", Widget::Toggle(settings.hints)),
            (
                Item::Pace,
                "Pace",
                Widget::Slider {
                    value: settings.pace,
                    steps: 10,
                },
            ),
            (Item::Quit, "Quit", Widget::Button),
        ];
        self.menu = ctx.text_menu(None, vec2(400.0, 370.0), &MenuStyle::default(), &items)?;
        self.menu.set_enabled(&mut ctx.stage, Item::Continue, false);
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match self.menu.update(&mut ctx.stage, &mut ctx.input) {
            Some(MenuEvent::Chosen(Item::Play)) => {
                ctx.scenes
                    .fade(0.5)
                    .push(GardenScene::new(Garden::files(&mut ctx.assets)));
            }
            Some(MenuEvent::Chosen(Item::Quit) | MenuEvent::Back) => _ = ctx.scenes.pop(),
            Some(MenuEvent::Toggled(_, on)) => ctx.shared.get_mut::<Settings>()?.hints = on,
            Some(MenuEvent::Slid(_, pace)) => ctx.shared.get_mut::<Settings>()?.pace = pace,
            _ => {}
        }
        Ok(())
    }

    fn uncovered(&mut self, _: &mut Context, outcome: Outcome) -> Result {
        self.last_time = outcome
            .take()
            .map(|Finished { seconds }| seconds)
            .or(self.last_time);
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        let Some(seconds) = self.last_time else {
            return Ok(());
        };
        let style = TextStyle::sized(20.0).colored(ACCENTS[2]).centered();
        ctx.screen_canvas()?.text(
            vec2(400.0, 190.0),
            format_args!("Every coin in {seconds:.1} s"),
            &style,
        )
    }
}
