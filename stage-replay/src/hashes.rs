use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A part of a game's state that has a hash of its own. It displays as a phrase, such as "the tiles".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Part {
    /// The shape of each tree, the fields of its nodes, and the frames that its sprites show.
    Nodes,
    /// Tweens and sequences.
    Clocks,
    /// Views and their cameras, with what they follow and how they shake.
    Views,
    /// What labels say, and their styles.
    Text,
    /// Shapes, nine-slices and repeating sprites.
    Shapes,
    /// Emitters and their particles.
    Particles,
    /// The tiles of levels, and the time of their animations.
    Tiles,
    /// The run's random numbers.
    Random,
    /// Whether the game has paused or quit, and its time scale.
    Loop,
    /// What the game itself added to the hash.
    Game,
    /// The one hash of a version 1 recording, which covers only some of the others.
    Version1,
    /// The focus of each interface, and what its widgets hold.
    Interface,
    /// Rigid bodies, their joints and their contacts. Only a game that has a physics world has it.
    Physics,
}

/// In the order of their discriminants.
const PARTS: [Part; 13] = [
    Part::Nodes,
    Part::Clocks,
    Part::Views,
    Part::Text,
    Part::Shapes,
    Part::Particles,
    Part::Tiles,
    Part::Random,
    Part::Loop,
    Part::Game,
    Part::Version1,
    Part::Interface,
    Part::Physics,
];

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the nodes",
            Self::Clocks => "the clocks",
            Self::Views => "the views",
            Self::Text => "the text",
            Self::Shapes => "the shapes",
            Self::Particles => "the particles",
            Self::Tiles => "the tiles",
            Self::Random => "the random numbers",
            Self::Loop => "pausing, quitting or the time scale",
            Self::Game => "the game's own state",
            Self::Version1 => "the state",
            Self::Interface => "the interface",
            Self::Physics => "the physics",
        })
    }
}

/// A 32-bit hash for each of some [`Part`]s of a game's state.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Hashes([Option<u32>; PARTS.len()]);

impl Hashes {
    /// No part has a hash yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same with this hash for a part.
    #[must_use]
    pub fn with(mut self, part: Part, hash: u32) -> Self {
        self.0[part as usize] = Some(hash);
        self
    }

    /// A part's hash, if it has one.
    pub fn get(&self, part: Part) -> Option<u32> {
        self.0[part as usize]
    }

    /// The parts that have a hash in both, and not the same one.
    ///
    /// A part that only one has is passed over. So a recording still plays in a build that has
    /// other features, or in a later release that hashes more.
    pub fn differing(&self, other: &Self) -> impl Iterator<Item = Part> {
        let differs = |&(part, hash): &(Part, u32)| other.get(part).is_some_and(|own| own != hash);
        self.iter().filter(differs).map(|(part, _)| part)
    }

    fn iter(&self) -> impl Iterator<Item = (Part, u32)> {
        let hashes = PARTS.into_iter().zip(self.0);
        hashes.filter_map(|(part, hash)| Some((part, hash?)))
    }

    /// Those that `before` lacks or has otherwise.
    pub(crate) fn changes_from(&self, before: &Self) -> Changes {
        let changed = self
            .iter()
            .filter(|&(part, hash)| before.get(part) != Some(hash));
        Changes(Self::new().with_all(changed))
    }

    pub(crate) fn apply(&mut self, changes: &Changes) {
        *self = self.clone().with_all(changes.0.iter());
    }

    fn with_all(self, hashes: impl IntoIterator<Item = (Part, u32)>) -> Self {
        hashes
            .into_iter()
            .fold(self, |all, (part, hash)| all.with(part, hash))
    }
}

impl fmt::Debug for Hashes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The hashes that changed in a tick. Most parts rest in most ticks, so only these are written.
pub(crate) struct Changes(Hashes);

impl From<u32> for Changes {
    fn from(hash: u32) -> Self {
        Self(Hashes::new().with(Part::Version1, hash))
    }
}

impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter())
    }
}

impl<'de> Deserialize<'de> for Changes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hashes = BTreeMap::<Part, u32>::deserialize(deserializer)?;
        Ok(Self(Hashes::new().with_all(hashes)))
    }
}
