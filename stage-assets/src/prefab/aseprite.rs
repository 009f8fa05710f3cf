//! What is chosen of a `.aseprite` file, as it is written.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::content::is_default;
use crate::AsepriteOptions;

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename = "Aseprite", default, deny_unknown_fields)]
pub(super) struct AsepriteText {
    #[serde(skip_serializing_if = "is_default")]
    only: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    show: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    hide: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    frame: usize,
    #[serde(skip_serializing_if = "is_default")]
    untrimmed: bool,
}

impl AsepriteText {
    /// `None` if nothing is chosen.
    pub(super) fn of(options: Option<&AsepriteOptions>) -> Option<Box<Self>> {
        let AsepriteOptions {
            only,
            show,
            hide,
            frame,
            untrimmed,
            texture: _,
            _non_exhaustive,
        } = options?.clone();
        let text = Self {
            only,
            show,
            hide,
            frame,
            untrimmed,
        };
        (!is_default(&text)).then(|| text.into())
    }

    pub(super) fn options(&self) -> Option<Arc<AsepriteOptions>> {
        let Self {
            only,
            show,
            hide,
            frame,
            untrimmed,
        } = self.clone();
        let options = AsepriteOptions {
            only,
            show,
            hide,
            frame,
            untrimmed,
            ..AsepriteOptions::default()
        };
        options.for_key()
    }
}
