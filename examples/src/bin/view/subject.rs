//! The file being shown, and its nodes.

use stage::assets::{AsepriteSheet, Atlas, Gate, Handle, Prefab};
use stage::audio::Sound;
use stage::level::{BuiltLevel, Level, WorldMap};
use stage::prelude::*;
use stage::tree::{Material, Region};

use super::kind::Kind;
use super::maps::{Maps, describe_map};
use super::sheets::{Choice, describe_atlas, describe_sheet};
use super::waveform::{self, Waveform};

pub(crate) struct Subject {
    file: File,
    material: Option<Handle<Material>>,
    /// Only to learn of reloads.
    gate: Gate,
}

enum File {
    Image(Handle<Region>),
    Sheet(Handle<AsepriteSheet>, Choice),
    Atlas(Handle<Atlas>, Choice),
    Tree(Handle<Prefab>),
    Map(Handle<Level>),
    Ldtk(Handle<Level>),
    World(Handle<WorldMap>, Vec<Handle<Level>>),
    Sound(Handle<Sound>),
}

/// A subject on the stage.
pub(crate) struct Shown {
    pub(crate) bounds: Rect,
    pub(crate) revision: u64,
    root: NodeId,
    /// A plain copy, under a material that reads the screen.
    backdrop: Option<NodeId>,
    maps: Vec<BuiltLevel>,
    pub(crate) waveform: Option<Waveform>,
}

impl Subject {
    pub(crate) fn open(ctx: &mut Context, path: &str) -> Result<Self> {
        let (args, kind) = (ctx.args(), Kind::of(path, ctx.assets.limits()));
        let (frame, tag) = (args.value("frame")?, args.value("tag")?);
        let level: Option<String> = args.value("level")?;
        let material: Option<String> = args.value("material")?;
        let has_frames = matches!(kind, Kind::Sheet | Kind::Atlas);
        for (flag, is_misplaced, purpose) in [
            (
                "frame",
                frame.is_some() && !has_frames,
                "a sheet or an atlas",
            ),
            ("tag", tag.is_some() && !has_frames, "a sheet or an atlas"),
            (
                "level",
                level.is_some() && kind != Kind::Ldtk,
                "an LDtk project",
            ),
            (
                "material",
                material.is_some() && kind == Kind::Sound,
                "a picture",
            ),
        ] {
            if is_misplaced {
                let fault = format_args!("--{flag} is for {purpose}, and {path} is not one");
                return Err(Error::usage(fault));
            }
        }
        let choice = match (frame, tag) {
            (Some(_), Some(_)) => return Err(Error::usage("give --frame or --tag, and not both")),
            (Some(frame), None) => Choice::Frame(frame),
            (None, tag) => Choice::Tag(tag.unwrap_or(AsepriteSheet::ALL_FRAMES.into())),
        };

        let (assets, mut gate) = (&mut ctx.assets, Gate::new());
        let file = match kind {
            Kind::Image => File::Image(gate.add(assets.load(path))),
            Kind::Sheet => File::Sheet(gate.add(assets.load(path)), choice),
            Kind::Atlas => File::Atlas(gate.add(assets.load(path)), choice),
            Kind::Tree => File::Tree(gate.add(assets.load(path))),
            Kind::TiledMap => File::Map(gate.add(assets.load(path))),
            Kind::TiledWorld => File::World(gate.add(assets.load(path)), Vec::new()),
            Kind::Ldtk => File::Ldtk(gate.add(match level {
                Some(level) => assets.load_part(path, &level),
                None => assets.load(path),
            })),
            Kind::Sound => File::Sound(gate.add(assets.load(path))),
        };
        let material = material.map(|path| gate.add(assets.load(&path)));
        assets.wait_all(&mut ctx.resources);
        Ok(Self {
            file,
            material,
            gate,
        })
    }

    /// Loads the maps that a world lists now.
    fn load_members(&mut self, ctx: &mut Context) -> Result {
        if let File::World(world, maps) = &mut self.file {
            let listed = ctx.asset(world)?.levels;
            *maps = listed.iter().map(|map| map.load(&mut ctx.assets)).collect();
            ctx.assets.wait_all(&mut ctx.resources);
        }
        Ok(())
    }

    pub(crate) fn revision(&self, ctx: &Context) -> u64 {
        let maps = match &self.file {
            File::World(_, maps) => &maps[..],
            _ => &[],
        };
        let of_maps: u64 = maps.iter().map(|map| ctx.assets.revision(map)).sum();
        // The sum falls when a world drops a map, so the two must not cancel.
        self.gate.revision(&ctx.assets) << 32 | of_maps
    }

    /// Adds its nodes. After an error there are none.
    pub(crate) fn show(&mut self, ctx: &mut Context) -> Result<Shown> {
        self.load_members(ctx)?;
        let Some(handle) = &self.material else {
            return self.show_plain(ctx);
        };
        let material = ctx.asset(handle)?;
        // A shader that reads the screen is written to lie over a scene, so it gets one.
        let backdrop = (material.shader().reads_screen()).then(|| self.show_plain(ctx));
        let backdrop = backdrop.transpose()?.map(|plain| plain.root);
        let shown = self.show_plain(ctx)?;
        ctx.stage.node_mut(shown.root)?.set_material(&material);
        Ok(Shown { backdrop, ..shown })
    }

    /// The material's name, with the samplers that read their default colour for want of a texture.
    pub(crate) fn describe_material(&self, ctx: &Context) -> Option<String> {
        let shader = ctx.assets.get(self.material.as_ref()?)?.shader();
        let name = shader.name().rsplit('/').next()?;
        let unset = shader
            .samplers()
            .iter()
            .filter(|sampler| !sampler.is_screen);
        let unset: Vec<_> = unset.map(|sampler| &*sampler.name).collect();
        Some(match &unset[..] {
            [] => format!(" with {name}"),
            _ => format!(" with {name} (no texture for {})", unset.join(", ")),
        })
    }

    fn show_plain(&self, ctx: &mut Context) -> Result<Shown> {
        let (mut waveform, mut maps) = (None, Vec::new());
        let mut keep = |added: Maps| {
            maps = added.built;
            (added.root, added.bounds)
        };
        let (root, bounds) = match &self.file {
            File::Image(image) => {
                let image = ctx.asset(image)?;
                (
                    ctx.stage.root_add(Place::sprite(&image)),
                    Rect::from_size(image.size()),
                )
            }
            File::Sheet(handle, choice) => {
                let sheet = ctx.asset(handle)?;
                choice.show(
                    &mut ctx.stage,
                    handle.path(),
                    sheet.frames(),
                    sheet.sequences(),
                )?
            }
            File::Atlas(handle, choice) => {
                let atlas = ctx.asset(handle)?;
                choice.show(
                    &mut ctx.stage,
                    handle.path(),
                    atlas.frames(),
                    atlas.sequences(),
                )?
            }
            File::Tree(tree) => {
                let root = ctx.asset(tree)?.instantiate(&mut ctx.stage, None)?;
                (root, ctx.stage.subtree_bounds(root)?)
            }
            File::Sound(sound) => {
                let added = Waveform::add(ctx, ctx.asset(sound)?, sound.path())?;
                (waveform.insert(added).root, Rect::from_size(waveform::SIZE))
            }
            File::Map(map) => keep(Maps::whole(ctx, ctx.asset(map)?)?),
            File::Ldtk(map) => keep(Maps::ldtk(ctx, ctx.asset(map)?)?),
            File::World(world, maps) => keep(Maps::world(ctx, &ctx.asset(world)?, maps)?),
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
            backdrop: None,
            maps,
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
                describe_sheet(stage, shown.root, ctx.assets.get(sheet)?, point)
            }
            File::Atlas(atlas, _) => describe_atlas(stage, shown.root, ctx.assets.get(atlas)?),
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
            File::Map(_) | File::Ldtk(_) | File::World(..) => {
                (shown.maps.iter().rev()).find_map(|map| describe_map(stage, map, point))
            }
        }
    }
}

impl Shown {
    pub(crate) fn remove(&self, ctx: &mut Context) -> Result {
        self.waveform.iter().for_each(|waveform| waveform.stop(ctx));
        let mut roots = self.backdrop.into_iter().chain([self.root]);
        Ok(roots.try_for_each(|root| ctx.stage.node_remove(root))?)
    }

    /// The corners of each object of a map.
    pub(crate) fn outlines(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.maps
            .iter()
            .flat_map(|map| &map.objects)
            .map(|object| object.points().collect())
    }
}
