//! Reads an atlas's own file, and those that it lists as related.

use std::collections::HashSet;

use serde_json::Value;

use super::json::{File, Page};
use crate::limits::{check, check_bytes};
use crate::path::file_name;
use crate::{Cause, Load, json_text, resolve_path};

#[derive(Default)]
pub(super) struct Files {
    /// Each page, with the path of its file from the atlas's own.
    pub(super) pages: Vec<(String, Page)>,
    /// The names of each animation's frames.
    pub(super) animations: Vec<(String, Vec<String>)>,
    /// The related files, in the order that they were first named.
    related: Vec<String>,
    /// Every file of a set lists all the others.
    seen: HashSet<String>,
}

pub(super) async fn read(load: &Load) -> Result<Files, Cause> {
    let own = file_name(load.path());
    let mut files = Files::default();
    files.seen.insert(load.path().into());
    let text = load.text().await?;
    let mut bytes = text.len() as u64;
    files.add(load, own, &text)?;
    let mut next = 0;
    while let Some(path) = files.related.get(next).cloned() {
        next += 1;
        let text = match load.text_file(&path).await {
            Err(error) if error.cause == Cause::Missing => {
                load.warn(format_args!(
                    "the related file {path} is missing, and so are its frames"
                ));
                continue;
            }
            text => text?,
        };
        bytes += text.len() as u64;
        check_bytes(bytes, "text_bytes", load.limits().text_bytes)?;
        let place = load.source.locate(&resolve_path(load.path(), &path));
        (files.add(load, &path, &text)).map_err(|cause| cause.at(place))?;
    }
    Ok(files)
}

impl Files {
    fn add(&mut self, load: &Load, path: &str, text: &str) -> Result<(), Cause> {
        let file: File = json_text::parse(text)?;
        let meta = file.meta.unwrap_or_default();
        let pages = match (file.textures, file.frames) {
            (Some(pages), _) => pages,
            (None, Some(frames)) => vec![Page {
                image: meta.image,
                size: meta.size,
                scale: None,
                frames,
                has_siblings: false,
            }],
            (None, None) => {
                let message = "this is no atlas: it has neither `frames` nor `textures`";
                return Err(Cause::Invalid(message.into()));
            }
        };
        let has_siblings = pages.len() > 1;
        if has_siblings && pages.iter().any(|page| page.image.is_none()) {
            let message = "one of its `textures` has no `image`";
            return Err(Cause::Invalid(message.into()));
        }
        if meta.frame_tags.is_some_and(|tags| !tags.is_empty()) {
            load.warn("its tags are ignored; load it as an `AsepriteSheet` to play them");
        }
        for mut page in pages {
            page.has_siblings = has_siblings;
            page.scale = page.scale.or(meta.scale);
            self.pages.push((path.into(), page));
        }
        if let Value::Object(animations) = file.animations {
            for (name, frames) in animations {
                match serde_json::from_value(frames) {
                    Ok(frames) => self.animations.push((name, frames)),
                    Err(_) => load.warn(format_args!(
                        "the animation {name:?} is no list of names, and is left out"
                    )),
                }
            }
        }
        for other in meta.related_multi_packs.iter().flatten() {
            let other = resolve_path(path, other);
            if self.seen.insert(resolve_path(load.path(), &other)) {
                self.related.push(other);
                let count = self.related.len() as u64;
                let found = || format!("{count} related files");
                check(count, "nesting", load.limits().nesting, found)?;
            }
        }
        Ok(())
    }
}
