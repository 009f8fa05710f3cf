//! Without the feature `fluent` there can be no language, and the compiler drops what would use one.

use super::draft::Draft;
use super::{Languages, Message};

pub(super) enum Language {}

impl Language {
    pub(super) fn tag(&self) -> &str {
        match *self {}
    }

    pub(super) fn content_hash(&self) -> u64 {
        match *self {}
    }

    pub(super) fn keys(&self) -> Vec<String> {
        match *self {}
    }

    pub(super) fn has(&self, _: &str) -> bool {
        match *self {}
    }

    pub(super) fn format(&self, _: &Message, _: &Languages) -> Option<Draft> {
        match *self {}
    }
}
