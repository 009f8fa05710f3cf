use stage::Cloner;
use stage::prelude::*;
use stage::ui::{Rebind, Ui, UiEvent, button, column, rebind, slider, toggle};

use super::pause::Pause;
use super::title::MainMenu;
use super::widgets;
use crate::salvage::controls::{self, REBINDABLE};
use crate::salvage::kit::GOLD;
use crate::salvage::{Mission, Settings, profile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Music,
    Effects,
    Fullscreen,
    Rebind(&'static str),
    Reset,
    Back,
}

#[derive(Clone, Default)]
pub(super) struct Options {
    /// The mission that waits beneath, if any.
    paused: Option<Mission>,
    settings: Settings,
    ui: Ui<Item>,
}

impl Options {
    pub(super) fn new(paused: Option<Mission>) -> Self {
        Self {
            paused,
            ..Self::default()
        }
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
        let Settings { music, effects, .. } = self.settings;
        let keys = REBINDABLE.map(|(action, caption)| {
            // What pauses cannot be given away, and so serves to cancel.
            let how = Rebind::action(action).with_pad().without_mouse();
            rebind(Item::Rebind(action), caption, how.cancel_with("pause"))
        });
        let rows = column([
            slider(Item::Music, "Music", music, 0.0..=1.0, 0.1),
            slider(Item::Effects, "Effects", effects, 0.0..=1.0, 0.1),
            toggle(Item::Fullscreen, "Fullscreen", ctx.is_fullscreen()),
            column(keys),
            button(Item::Reset, "Reset controls"),
            button(Item::Back, "Back"),
        ]);
        self.ui = widgets::dialog(ctx, "Options", GOLD, [rows.width(240.0)])?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        // The player can also leave fullscreen by the system's own means.
        self.settings.fullscreen = ctx.is_fullscreen();
        (self.ui).set_on(ctx, Item::Fullscreen, self.settings.fullscreen)?;
        for event in self.ui.update(ctx)? {
            match event {
                UiEvent::Slid(Item::Music, volume) => self.settings.music = volume,
                UiEvent::Slid(_, volume) => self.settings.effects = volume,
                UiEvent::Toggled(_, on) => self.settings.fullscreen = on,
                UiEvent::Rebound(..) => self.settings.actions = ctx.input.actions().clone(),
                UiEvent::Pressed(Item::Reset) => self.settings.actions = controls::usual(),
                UiEvent::Pressed(Item::Back) | UiEvent::Back => self.leave(ctx),
                _ => continue,
            }
            self.settings.apply(ctx);
        }
        Ok(())
    }

    fn exit(&mut self, ctx: &mut Context) -> Result {
        profile::store(ctx, Settings::SLOT, &self.settings);
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}
