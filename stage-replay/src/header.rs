use std::collections::BTreeMap;

use stage_loop::Step;

/// How a recorded run began. Start from [`Header::new`], and set the fields that you need.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Header {
    /// The game's title, so that another game can refuse the recording.
    pub game: String,
    /// The seed of its random numbers.
    pub seed: u64,
    /// How its frames became ticks.
    pub step: Step,
    /// The number of its first tick.
    pub start_tick: u64,
    /// Whether its window was set to open in fullscreen. Version 1 does not say, and reads as false.
    pub fullscreen: bool,
    /// What each save slot held.
    pub saves: BTreeMap<String, Vec<u8>>,
}

impl Header {
    /// A run of this game with a seed of 0, the default step and no saves.
    pub fn new(game: impl Into<String>) -> Self {
        Self {
            game: game.into(),
            ..Self::default()
        }
    }
}
