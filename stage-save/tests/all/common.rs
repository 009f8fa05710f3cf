use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use stage_save::{Save, SaveError, SaveErrorKind, Saves};

pub(crate) const SAMPLE: &str = include_str!("../samples/version-1.ron");

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) pilot: String,
    pub(crate) level: u32,
    pub(crate) best_times: Vec<f32>,
    pub(crate) ship: Option<Ship>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ship {
    Hauler { holds: u8 },
}

impl Save for Progress {
    const VERSION: u32 = 1;
}

/// The value that [`SAMPLE`] holds.
pub(crate) fn sample() -> Progress {
    Progress {
        pilot: "Zoë \"Ace\"\nof Io".into(),
        level: 3,
        best_times: vec![41.5, 62.25],
        ship: Some(Ship::Hauler { holds: 2 }),
    }
}

/// Any value as a save of any version.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Plain<T, const V: u32 = 1>(pub(crate) T);

impl<T: Serialize + serde::de::DeserializeOwned, const V: u32> Save for Plain<T, V> {
    const VERSION: u32 = V;
}

/// A folder that does not exist yet, and goes when this does.
pub(crate) struct Scratch(pub(crate) PathBuf);

impl Scratch {
    pub(crate) fn new(name: &str) -> Self {
        let name = format!("saves-{name}-{}", std::process::id());
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::remove_dir_all(&path).ok();
        Self(path)
    }

    pub(crate) fn saves(&self) -> Saves {
        Saves::in_folder(&self.0)
    }

    pub(crate) fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(&self.0).unwrap();
        fs::write(self.0.join(file), bytes).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.join(file)).unwrap()
    }

    pub(crate) fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut files: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        files.sort();
        files
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

/// Saves in memory whose slot `a` holds these bytes.
pub(crate) fn holding(bytes: impl Into<Vec<u8>>) -> Saves {
    Saves::from_snapshot([("a".into(), bytes.into())].into())
}

#[track_caller]
pub(crate) fn assert_fails<T>(outcome: Result<T, SaveError>, kind: SaveErrorKind, says: &str) {
    let error = outcome.err().expect("it succeeded");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(says), "{error}");
}
