use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use stage::audio::Bus;
use stage::input::Actions;
use stage::prelude::*;
use stage::save::Save;

use super::{Mission, controls};

/// What the options set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// From 0 to 1.
    pub music: f32,
    /// From 0 to 1.
    pub effects: f32,
    /// Whether the game covers the display.
    pub fullscreen: bool,
    /// The keys and buttons.
    pub actions: Actions,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 0.7,
            effects: 0.8,
            fullscreen: false,
            actions: controls::usual(),
        }
    }
}

impl Save for Settings {
    const VERSION: u32 = 1;
}

impl Settings {
    /// Where they are saved.
    pub const SLOT: &str = "settings";

    pub(super) fn apply(&self, ctx: &mut Context) {
        // Squared, so that a slider's steps sound even.
        ctx.audio
            .set_bus_volume(Bus::MUSIC, self.music * self.music);
        ctx.audio
            .set_bus_volume(Bus::EFFECTS, self.effects * self.effects);
        ctx.set_fullscreen(self.fullscreen);
        *ctx.input.actions_mut() = self.actions.clone();
    }
}

/// The best time for each cavern in each ship.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Records(BTreeMap<String, f32>);

impl Save for Records {
    const VERSION: u32 = 1;
}

impl Records {
    /// Where they are saved.
    pub const SLOT: &str = "records";

    /// In seconds, if the mission was ever won.
    pub fn best(&self, mission: Mission) -> Option<f32> {
        self.0.get(&key(mission)).copied()
    }

    /// Keeps a time if it is the best yet, and says whether it was.
    pub fn offer(&mut self, mission: Mission, seconds: f32) -> bool {
        let better = self.best(mission).is_none_or(|best| seconds < best);
        if better {
            self.0.insert(key(mission), seconds);
        }
        better
    }
}

fn key(Mission { cavern, model }: Mission) -> String {
    format!("{} in the {}", cavern.name, model.name)
}

/// A full disk is no reason to end the game.
pub(super) fn store(ctx: &mut Context, slot: &str, value: &impl Save) {
    if let Err(error) = ctx.saves.store(slot, value) {
        stage::warn(error);
    }
}
