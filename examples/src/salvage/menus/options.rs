use stage::input::Binding;
use stage::prelude::*;
use stage::scene::{Cover, Menu, MenuEvent, Widget};

use super::pause::Pause;
use super::title::MainMenu;
use super::widgets;
use crate::salvage::controls::{self, REBINDABLE};
use crate::salvage::kit::{GOLD, Kit, QUIET};
use crate::salvage::{Mission, Settings, profile};

const WIDTH: f32 = 240.0;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Music,
    Effects,
    Fullscreen,
    Rebind(&'static str),
    Reset,
    Back,
}

#[derive(Default)]
pub(super) struct Options {
    /// The mission that waits beneath, if any.
    paused: Option<Mission>,
    settings: Settings,
    menu: Menu<Item>,
    /// Each action, with the label of its bindings.
    labels: Vec<(&'static str, NodeId)>,
    /// The action that the next press is for.
    listening: Option<&'static str>,
}

impl Options {
    pub(super) fn new(paused: Option<Mission>) -> Self {
        Self {
            paused,
            ..Self::default()
        }
    }

    fn listen(&mut self, ctx: &mut Context, action: &'static str) {
        // The mouse is left to the menu.
        let Some(binding) = ctx
            .input
            .presses()
            .find(|binding| !matches!(binding, Binding::Mouse(_)))
        else {
            return;
        };
        // What pauses cannot be given away, and so serves to cancel.
        if !ctx.input.pressed("pause") {
            controls::rebind(&mut self.settings.actions, action, binding);
        }
        self.listening = None;
    }

    fn leave(&self, ctx: &mut Context) {
        match self.paused {
            Some(mission) => ctx.scenes.replace(Pause::new(mission)),
            None => ctx.scenes.replace(MainMenu::default()),
        };
    }
}

impl Scene<Context> for Options {
    fn cover(&self) -> Cover {
        self.paused
            .map_or(Cover::LiveOverlay, |_| Cover::PausingOverlay)
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        self.settings = ctx.saves.load_or_default(Settings::SLOT);
        self.settings.fullscreen = ctx.is_fullscreen();
        let slider = |value| Some(Widget::Slider { value, steps: 10 });
        let mut rows = vec![
            (Item::Music, "Music", slider(self.settings.music)),
            (Item::Effects, "Effects", slider(self.settings.effects)),
            (
                Item::Fullscreen,
                "Fullscreen",
                Some(Widget::Toggle(self.settings.fullscreen)),
            ),
        ];
        rows.extend(
            REBINDABLE
                .map(|(action, caption)| (Item::Rebind(action), caption, Some(Widget::Button))),
        );
        rows.extend([
            (Item::Reset, "Reset controls", None),
            (Item::Back, "Back", None),
        ]);

        let top = widgets::panel(ctx, vec2(WIDTH + 24.0, 216.0), "Options", GOLD)? + 35.0;
        let style = Kit::of(ctx)?.text(QUIET, 1.0);
        for (index, (item, caption, widget)) in rows.into_iter().enumerate() {
            let looks = widgets::row(ctx, top, index, WIDTH, caption, widget)?;
            if let Item::Rebind(action) = item {
                let label = ctx.label_add(Some(looks.area), vec2(WIDTH - 7.0, 4.0), "", &style)?;
                self.labels.push((action, label));
            }
            self.menu.add(
                &mut ctx.stage,
                item,
                widget.unwrap_or(Widget::Button),
                looks,
            );
        }
        self.update(ctx)
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        // The player can also leave fullscreen by the system's own means.
        if self.settings.fullscreen != ctx.is_fullscreen() {
            self.settings.fullscreen = ctx.is_fullscreen();
            let toggle = Widget::Toggle(self.settings.fullscreen);
            (self.menu).set_widget(&mut ctx.stage, Item::Fullscreen, toggle);
        }
        if let Some(action) = self.listening {
            self.listen(ctx, action);
        } else {
            match widgets::work(ctx, &mut self.menu)? {
                Some(MenuEvent::Slid(Item::Music, volume)) => self.settings.music = volume,
                Some(MenuEvent::Slid(_, volume)) => self.settings.effects = volume,
                Some(MenuEvent::Toggled(_, on)) => self.settings.fullscreen = on,
                Some(MenuEvent::Chosen(Item::Rebind(action))) => self.listening = Some(action),
                Some(MenuEvent::Chosen(Item::Reset)) => self.settings.actions = controls::usual(),
                Some(MenuEvent::Chosen(_) | MenuEvent::Back) => self.leave(ctx),
                _ => return Ok(()),
            }
        }
        self.settings.apply(ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for &(action, label) in &self.labels {
            let [key, pad] =
                [false, true].map(|pad| controls::label(&self.settings.actions, action, pad));
            let (text, color) = match self.listening {
                Some(awaited) if awaited == action => ("Press a key or button".into(), GOLD),
                _ => (format!("{key} / {pad}"), QUIET),
            };
            ctx.set_text(label, text)?;
            ctx.stage.node_mut(label)?.set_color(color);
        }
        Ok(())
    }

    fn exit(&mut self, ctx: &mut Context) -> Result {
        profile::store(ctx, Settings::SLOT, &self.settings);
        Ok(())
    }
}
