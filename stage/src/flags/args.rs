use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use super::declare::Flag;
use crate::{Error, Result};

/// What the command line gave for each of a game's own [`Flags`](crate::Flags), by name.
#[derive(Clone, Debug, Default)]
pub struct Args {
    pub(super) given: Vec<(Flag, OsString)>,
}

impl Args {
    /// Whether it was given.
    pub fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Its value as a path.
    pub fn path(&self, name: &str) -> Option<&Path> {
        self.get(name).map(|(_, value)| Path::new(value))
    }

    /// Its value, parsed. One that does not parse is a [usage error](Error::usage) that names it.
    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |(flag, value): &(Flag, OsString)| {
            let bad = |cause: &dyn Display| {
                Error::usage(format_args!(
                    "{} cannot be {value:?}: {cause}",
                    flag.spelling()
                ))
            };
            value
                .to_str()
                .ok_or_else(|| bad(&"it is not Unicode"))?
                .parse()
                .map_err(|cause| bad(&cause))
        };
        self.get(name).map(parse).transpose()
    }

    /// The last one wins, so that a script can override its own defaults.
    fn get(&self, name: &str) -> Option<&(Flag, OsString)> {
        self.given
            .iter()
            .rfind(|(flag, _)| flag.name == name.trim_start_matches('-'))
    }
}
