//! The command line.

mod args;
mod declare;
mod parse;
#[cfg(any(test, target_arch = "wasm32"))]
mod query;

use std::ffi::OsString;

pub use args::Args;
pub use declare::Flags;

use crate::{App, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct CommandLine {
    flags: Option<Flags>,
    /// In place of the process's own.
    words: Option<Vec<OsString>>,
    pub(crate) args: Args,
}

impl App {
    /// Reads the command line when the game starts. A standard flag there overrides its setting here.
    ///
    /// In a page it reads the query, as in `?seed=7&stats`.
    pub fn flags(mut self, flags: Flags) -> Self {
        self.command_line.flags = Some(flags);
        self
    }

    /// Gives the [`flags`](Self::flags) these words in place of the process's own, as in a test.
    pub fn command_line(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.command_line.words = Some(words.into_iter().map(Into::into).collect());
        self
    }

    pub(crate) fn with_command_line(mut self) -> Result<Self> {
        if let Some(flags) = self.command_line.flags.clone() {
            let (standard, own) = match self.command_line.words.take() {
                Some(words) => parse::parse(&flags, self.settings.title(), words),
                #[cfg(not(target_arch = "wasm32"))]
                None => parse::parse(
                    &flags,
                    self.settings.title(),
                    std::env::args_os().skip(1).collect(),
                ),
                #[cfg(target_arch = "wasm32")]
                None => query::parse(&flags, self.settings.title(), stage_web::page::query()),
            }?;
            self.command_line.args = own;
            declare::apply_standard(&standard, &mut self.settings)?;
        }
        Ok(self)
    }
}

impl CommandLine {
    pub(crate) fn ignore_process(&mut self) {
        self.words.get_or_insert_default();
    }

    /// Takes a standard flag out of those that are accepted.
    pub(crate) fn withdraw(&mut self, name: &str) {
        if let Some(flags) = &mut self.flags {
            flags.standard.retain(|flag| flag.name != name);
        }
    }

    pub(crate) fn is_read(&self) -> bool {
        self.flags.is_some()
    }
}
