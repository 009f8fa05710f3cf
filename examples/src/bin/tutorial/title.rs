use stage::MenuStyle;
use stage::prelude::*;
use stage::scene::{Menu, MenuEvent, Widget};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Play,
    Quit,
}

#[derive(Default)]
pub(crate) struct Title {
    menu: Menu<Choice>,
    heading: Option<NodeId>,
}

impl Scene<Context> for Title {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.set_background(Color::hex(0x141726));
        let style = TextStyle::sized(48.0).centered();
        self.heading = Some(ctx.label_add(None, vec2(320.0, 90.0), "Gems", &style)?);
        let items = [
            (Choice::Play, "Play", Widget::Button),
            (Choice::Quit, "Quit", Widget::Button),
        ];
        self.menu = ctx.text_menu(None, vec2(320.0, 220.0), &MenuStyle::default(), &items)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        let event = self.menu.update(&mut ctx.stage, &mut ctx.input);
        if event == Some(MenuEvent::Chosen(Choice::Quit)) {
            ctx.quit();
        }
        if event == Some(MenuEvent::Chosen(Choice::Play)) {
            ctx.scenes.push(crate::maze::scene());
        }
        Ok(())
    }

    fn uncovered(&mut self, ctx: &mut Context, outcome: stage::scene::Outcome) -> Result {
        if let (Some(heading), Some(seconds)) = (self.heading, outcome.take::<f32>()) {
            ctx.set_text(heading, format_args!("Done in {seconds:.1} s"))?;
        }
        Ok(())
    }
}
