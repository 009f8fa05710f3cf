//! The file being shown, and its nodes.

use std::path::Path;

use stage::assets::{AsepriteSheet, Gate, Handle, Prefab};
use stage::audio::Sound;
use stage::level::{BuildOptions, BuiltLevel, Level};
use stage::prelude::*;
use stage::tree::Region;

use crate::waveform::{self, Waveform};

pub(crate) struct Subject {
    file: File,
    /// Only to learn of reloads.
    gate: Gate,
}

enum File {
    Image(Handle<Region>),
    Sheet(Handle<AsepriteSheet>, String),
    Tree(Handle<Prefab>),
    Map(Handle<Level>),
    Sound(Handle<Sound>),
}

/// A subject on the stage.
pub(crate) struct Shown {
    pub(crate) bounds: Rect,
    pub(crate) revision: u64,
    root: NodeId,
    map: Option<BuiltLevel>,
    pub(crate) waveform: Option<Waveform>,
}

impl Subject {
    pub(crate) fn open(ctx: &mut Context, path: &str, tag: Option<String>) -> Result<Self> {
        let extension = Path::new(path)
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if tag.is_some() && extension != "json" {
            return Err(Error::usage(format_args!(
                "--tag is for Aseprite's JSON sheets, and {path} is not one"
            )));
        }
        let (assets, mut gate) = (&mut ctx.assets, Gate::new());
        let file = match extension.as_str() {
            "json" | "ase" | "aseprite" => File::Sheet(
                gate.add(assets.load(path)),
                tag.unwrap_or(AsepriteSheet::ALL_FRAMES.into()),
            ),
            "ron" => File::Tree(gate.add(assets.load(path))),
            "tmx" | "tmj" | "tsx" | "tx" => File::Map(gate.add(assets.load(path))),
            "wav" | "wave" | "ogg" | "oga" | "flac" | "mp3" | "opus" | "m4a" => {
                File::Sound(gate.add(assets.load(path)))
            }
            _ => File::Image(gate.add(assets.load(path))),
        };
        assets.wait_all(&mut ctx.resources);
        Ok(Self { file, gate })
    }

    pub(crate) fn revision(&self, ctx: &Context) -> u64 {
        self.gate.revision(&ctx.assets)
    }

    /// Adds its nodes. After an error there are none.
    pub(crate) fn show(&self, ctx: &mut Context) -> Result<Shown> {
        let mut waveform = None;
        let (root, bounds, map) = match &self.file {
            File::Image(image) => {
                let image = ctx.asset(image)?;
                (
                    ctx.stage.root_add(Place::sprite(&image)),
                    Rect::from_size(image.size()),
                    None,
                )
            }
            File::Sheet(handle, tag) => {
                let sheet = ctx.asset(handle)?;
                let first = sheet
                    .sequences()
                    .first_frame(tag)
                    .map_err(|cause| Error::new(format_args!("{}: {cause}", handle.path())))?;
                let root = ctx.stage.root_add(Place::sprite(first));
                ctx.stage.play(root, sheet.sequences(), tag)?;
                (
                    root,
                    Rect::from_size(
                        sheet
                            .frames()
                            .iter()
                            .map(Region::size)
                            .fold(Vec2::ZERO, Vec2::max),
                    ),
                    None,
                )
            }
            File::Tree(tree) => {
                let root = ctx.asset(tree)?.instantiate(&mut ctx.stage, None)?;
                (root, ctx.stage.subtree_bounds(root)?, None)
            }
            File::Sound(sound) => {
                let added = Waveform::add(ctx, ctx.asset(sound)?, sound.path())?;
                (
                    waveform.insert(added).root,
                    Rect::from_size(waveform::SIZE),
                    None,
                )
            }
            File::Map(map) => {
                let level = ctx.asset(map)?;
                let built = level.build(
                    &mut ctx.stage,
                    &BuildOptions {
                        parallax: false,
                        ..BuildOptions::default()
                    },
                )?;
                (built.root, level.picture_bounds(), Some(built))
            }
        };
        let bounds = if bounds.is_empty() {
            Rect::from_size(Vec2::ONE)
        } else {
            Rect {
                min: bounds.min.floor(),
                max: bounds.max.ceil(),
            }
        };
        Ok(Shown {
            bounds,
            revision: self.revision(ctx),
            root,
            map,
            waveform,
        })
    }

    /// What lies at a point of the world, in words.
    pub(crate) fn describe(&self, ctx: &Context, shown: &Shown, point: Vec2) -> Option<String> {
        let stage = &ctx.stage;
        match &self.file {
            File::Image(_) => None,
            File::Sound(_) => Some(shown.waveform.as_ref()?.describe(point)),
            File::Sheet(sheet, _) => {
                let (sheet, playing) = (
                    ctx.assets.get(sheet)?,
                    stage.node(shown.root).ok()?.content(),
                );
                let frame = sheet
                    .frames()
                    .iter()
                    .position(|frame| *playing == frame.into())?;
                let slice = sheet.slices().iter().rfind(|key| {
                    sheet
                        .slice(&key.name, frame)
                        .is_some_and(|slice| slice.bounds.contains(point))
                });
                Some(slice.map_or(format!("frame {frame}"), |slice| {
                    format!("frame {frame}, slice {}", slice.name)
                }))
            }
            File::Tree(_) => {
                let node = stage.pick(point)?;
                let lineage = std::iter::once(node).chain(stage.ancestors(node).ok()?);
                let mut names: Vec<_> = lineage
                    .filter_map(|node| Some(stage.node(node).ok()?.name()))
                    .filter(|name| !name.is_empty())
                    .collect();
                names.reverse();
                Some(names.join(" / "))
            }
            File::Map(_) => describe_map(stage, shown.map.as_ref()?, point),
        }
    }
}

fn describe_map(stage: &Stage, map: &BuiltLevel, point: Vec2) -> Option<String> {
    let is_shown = |node| stage.world_visible(node) == Ok(true);
    let object = map
        .objects
        .iter()
        .rfind(|object| is_shown(object.node) && object.bounds().grown(2.0).contains(point));
    if let Some(object) = object {
        let words = [&object.name, &object.class]
            .into_iter()
            .filter(|word| !word.is_empty())
            .map(|word| format!(" {word}"));
        return Some(format!(
            "{} / object {}{}",
            map.layers[object.layer].name,
            object.id,
            words.collect::<String>()
        ));
    }
    map.layers
        .iter()
        .rev()
        .filter(|layer| is_shown(layer.node))
        .find_map(|layer| {
            let cell = layer.tiles?.cell_at(point);
            layer
                .tiles?
                .get(stage, cell)
                .map(|_| format!("{} / cell {}, {}", layer.name, cell.x, cell.y))
        })
}

impl Shown {
    pub(crate) fn remove(&self, ctx: &mut Context) -> Result {
        self.waveform.iter().for_each(|waveform| waveform.stop(ctx));
        Ok(ctx.stage.node_remove(self.root)?)
    }

    /// The corners of each object of a map.
    pub(crate) fn outlines(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.map
            .iter()
            .flat_map(|map| &map.objects)
            .map(|object| object.points().collect())
    }
}
