use stage::MenuStyle;
use stage::prelude::*;
use stage::scene::{Cover, Menu, MenuEvent, Widget};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Resume,
    Restart,
    Leave,
}

#[derive(Default)]
pub(crate) struct Pause(Menu<Choice>);

impl Scene<Context> for Pause {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let shade = Place::solid(ctx.size(), Color::BLACK.with_alpha(0.6));
        ctx.stage.root_add(shade);
        let items = [
            (Choice::Resume, "Resume", Widget::Button),
            (Choice::Restart, "Restart", Widget::Button),
            (Choice::Leave, "Leave", Widget::Button),
        ];
        self.0 = ctx.text_menu(None, ctx.center(), &MenuStyle::default(), &items)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match self.0.update(&mut ctx.stage, &mut ctx.input) {
            Some(MenuEvent::Chosen(Choice::Resume) | MenuEvent::Back) => ctx.scenes.pop(),
            Some(MenuEvent::Chosen(Choice::Restart)) => ctx.scenes.pop().restart(),
            Some(MenuEvent::Chosen(Choice::Leave)) => ctx.scenes.pop().pop(),
            _ => return Ok(()),
        };
        Ok(())
    }
}
