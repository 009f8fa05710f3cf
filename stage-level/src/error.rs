use std::fmt;

use stage_core::StageError;

use crate::Tile;

/// Why a level could not be built, or a part of it could not be found or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelError {
    /// Nothing of the kind wanted has this name.
    #[non_exhaustive]
    NotFound {
        /// What was looked for, such as "layer", "tile layer" or "object".
        kind: &'static str,
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// None of the level's tilesets has this tile.
    UnknownTile(Tile),
    /// The level or the options cannot be built, for the reason given.
    Invalid(String),
    /// The tree refused, as a node is gone.
    Stage(StageError),
    /// A level or a world could not be loaded.
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    Load(Box<stage_assets::AssetError>),
}

impl LevelError {
    pub(crate) fn not_found<'a>(
        kind: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a String>,
    ) -> Self {
        let mut known: Vec<_> = known.filter(|name| !name.is_empty()).cloned().collect();
        known.sort();
        known.dedup();
        Self::NotFound {
            kind,
            name: name.into(),
            known,
        }
    }
}

impl From<StageError> for LevelError {
    fn from(error: StageError) -> Self {
        Self::Stage(error)
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 20;
        match self {
            Self::NotFound { kind, name, known } => {
                let whole = match *kind {
                    "world" => "project",
                    "level" => "world",
                    _ => "level",
                };
                write!(f, "the {whole} has no {kind} named {name:?}")?;
                for (index, name) in known.iter().take(LISTED).enumerate() {
                    let lead = if index == 0 { "; it has" } else { "," };
                    write!(f, "{lead} {name:?}")?;
                }
                match known.len().saturating_sub(LISTED) {
                    0 => Ok(()),
                    more => write!(f, " and {more} more"),
                }
            }
            Self::UnknownTile(tile) => {
                let (id, tileset) = (tile.id(), tile.tileset());
                write!(f, "the level has no tile {id} in tileset {tileset}")
            }
            Self::Invalid(cause) => f.write_str(cause),
            Self::Stage(error) => error.fmt(f),
            #[cfg(any(feature = "ldtk", feature = "tiled"))]
            Self::Load(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for LevelError {}

/// A user's text, short enough for a message.
#[cfg(any(feature = "collide", feature = "ldtk", feature = "tiled"))]
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
