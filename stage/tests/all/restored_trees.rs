//! `Stage::restore` with what the other crates keep in a tree, drawn by renderers that keep their state.

use std::cell::Cell;
use std::collections::HashMap;

use stage::effects::{Light, Lighting, Occluder, StageLights};
use stage::level::{BuildOptions, Layer, Level, Tile, TileGrid, Tileset};
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::tree::{
    ChunkId, DrawList, Frame, Group, Material, RenderError, RenderStats, Renderer, Resources,
    StageSnapshot, StateHasher,
};
use stage::ui::{Ui, column, label, progress_bar};
use stage::{Controller, Runtime};

use crate::rig::{differing, material, start};
use crate::sandbox::{Things, app, sandbox};

/// What the sandbox lacks. None of it changes once it is made, so only the tree needs to be saved.
struct Extras {
    ui: Ui<&'static str>,
    lamp: NodeId,
    glow: Material,
}

impl Extras {
    fn add(ctx: &mut Context, all: &Things) -> Result<Self> {
        let hud = column([label("0").id("score"), progress_bar(0.5).id("bar")]).width(40.0);
        let (stage, glow) = (&mut ctx.stage, material("COLOR.g = amount;"));
        stage.post_add(..10, Lighting::new(Color::rgb(0.6, 0.6, 0.6)))?;
        stage.occluder_add(None, vec2(70.0, 40.0), Occluder::circle(Vec2::ZERO, 6.0))?;
        stage.post_add(all.pattern, glow.clone())?;
        Ok(Self {
            lamp: stage.light_add(None, vec2(60.0, 20.0), Light::point(70.0))?,
            ui: Ui::hud(ctx, hud)?,
            glow,
        })
    }
}

fn change_something(ctx: &mut Context, all: &Things, extras: &mut Extras, rng: &mut Rng) -> Result {
    let nodes = [
        all.label,
        all.shape,
        all.panel,
        all.pattern,
        all.emitter,
        all.sprite,
        extras.lamp,
    ];
    let (node, stage) = (*rng.choose(&nodes).unwrap(), &mut ctx.stage);
    let point = rng.point_in(Rect::new(0.0, 0.0, 120.0, 70.0));
    match rng.below(15) {
        0 => _ = stage.tween(all.panel, Tween::size(point, 0.05))?,
        1 => _ = stage.node_mut(node)?.set_pos(point),
        2 => _ = stage.tween(node, Tween::scale(Vec2::splat(rng.range(0.5..2.0)), 0.1))?,
        3 => _ = stage.node_mut(node)?.set_visible(rng.chance(0.8)),
        4 => _ = stage.camera_mut().set_center(point + 20.0),
        5 => {
            _ = stage
                .node_mut(node)?
                .set_group(Group::default())
                .set_alpha(rng.range(0.5..1.0))
        }
        6 => {
            _ = all.level.tiles("ground")?.set(
                stage,
                (point / 16.0).as_ivec2(),
                rng.chance(0.7).then(|| Tile::new(1)),
            )?
        }
        7 => stage.shape_set(all.shape, Shape::circle(point / 9.0, 9.0))?,
        8 => stage.particles_mut(all.emitter).unwrap().burst(20),
        9 => stage.set_light(extras.lamp, Light::point(rng.range(30.0..90.0)))?,
        10 => stage.set_shared_value(&extras.glow, "amount", rng.unit())?,
        11 => extras.ui.set_text(ctx, "score", rng.below(1000))?,
        12 => extras.ui.set_value(ctx, "bar", rng.unit())?,
        13 => {
            _ = ctx.label_add(
                Some(node),
                point / 4.0,
                rng.below(99),
                &TextStyle::default(),
            )?
        }
        _ => ctx.set_text(all.label, rng.choose(&["", "Ág", "1234"]).unwrap())?,
    }
    Ok(())
}

/// A game whose next tick does what `seed` says.
fn start_game(seed: &Cell<u64>) -> Result<Runtime<impl Game>> {
    let mut extras = None;
    let mut runtime = app().start_with(sandbox(move |ctx, all| {
        let Some(extras) = &mut extras else {
            extras = Some(Extras::add(ctx, all)?);
            return Ok(());
        };
        change_something(ctx, all, extras, &mut Rng::new(seed.get()))?;
        Ok(extras.ui.update(ctx).map(drop)?)
    }))?;
    runtime.step(1)?;
    Ok(runtime)
}

fn hash(stage: &Stage) -> u64 {
    let mut hasher = StateHasher::new();
    for add in [
        Stage::hash_nodes,
        Stage::hash_clocks,
        Stage::hash_views,
        stage::text::hash_labels,
        stage::paint::hash_shapes,
        stage::paint::hash_particles,
        stage::level::hash_levels,
        stage::effects::hash_lights,
        stage::ui::hash_interfaces,
    ] {
        add(stage, &mut hasher);
    }
    hasher.finish()
}

fn picture<G: Controller>(runtime: &mut Runtime<G>, window: &mut SoftRenderer) -> Result<Image> {
    runtime.draw_at_rest(window)?;
    Ok(window.read_pixels()?)
}

#[test]
fn a_tree_that_keeps_going_back_looks_as_one_that_was_never_copied() -> Result {
    for seed in 0..4 {
        let (rng, next) = (&mut Rng::new(seed), Cell::new(0));
        let (mut copied, mut plain) = (start_game(&next)?, start_game(&next)?);
        let (mut saved, [mut window, mut plain_window]) = (
            StageSnapshot::default(),
            [(); 2].map(|()| SoftRenderer::new()),
        );
        for tick in 0..40 {
            copied.context().stage.snapshot_into(&mut saved);
            for _ in 0..rng.below(4) {
                next.set(rng.next_u64());
                copied.step(1)?;
                copied.draw_at_rest(&mut window)?;
            }
            let stage = &mut copied.parts_mut().1.stage;
            if rng.chance(0.1) {
                *stage = Stage::new();
            }
            stage.restore(&saved);

            next.set(rng.next_u64());
            copied.step(1)?;
            plain.step(1)?;
            let hashes = [copied.context(), plain.context()].map(|ctx| hash(&ctx.stage));
            assert_eq!(hashes[0], hashes[1], "seed {seed}, tick {tick}");
            let ours = picture(&mut copied, &mut window)?;
            let wanted = picture(&mut plain, &mut plain_window)?;
            assert_eq!(differing(&ours, &wanted, 0), 0, "seed {seed}, tick {tick}");
        }
    }
    Ok(())
}

/// Counts the chunks that a GPU renderer would upload.
#[derive(Default)]
struct Uploads {
    revisions: HashMap<ChunkId, u64>,
    count: usize,
}

impl Renderer for Uploads {
    fn begin_frame(&mut self, _: &Frame) -> Result<(), RenderError> {
        self.count = 0;
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, _: &Resources) -> Result<(), RenderError> {
        for chunk in list.chunks() {
            let known = self.revisions.insert(chunk.id(), chunk.revision());
            self.count += usize::from(known != Some(chunk.revision()));
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        Ok(RenderStats::default())
    }
}

/// A large map under many labels.
fn add_town(ctx: &mut Context) -> Result {
    let art: Region = ctx.load("red.png")?;
    let grid = TileGrid::from_rows(vec!["#".repeat(512); 512], &[('#', 0)]);
    let level = Level::new(vec2(32.0, 16.0))
        .with_tileset(Tileset::new([art]))
        .with_layer(Layer::tiles("ground", grid));
    level.build(&mut ctx.stage, &BuildOptions::default())?;
    for at in 0..2_000 {
        let pos = vec2((at % 50) as f32, (at / 50) as f32) * 20.0;
        ctx.label_add(None, pos, at, &TextStyle::default())?;
    }
    Ok(())
}

#[test]
fn a_large_map_and_many_labels_are_saved_and_restored_with_no_allocation_or_upload() -> Result {
    let (mut runtime, mut uploads) = (start(app(), add_town)?, Uploads::default());
    let mut saved = StageSnapshot::default();
    for round in 0..8 {
        runtime.step(1)?;
        runtime.draw_at_rest(&mut uploads)?;
        assert_eq!(uploads.count > 0, round == 0, "round {round}");
        let stage = &runtime.context().stage;
        let saving = allocation_counter::measure(|| stage.snapshot_into(&mut saved));
        runtime.step(1)?;
        runtime.draw_at_rest(&mut uploads)?;
        assert_eq!(uploads.count, 0, "round {round}");
        let stage = &mut runtime.parts_mut().1.stage;
        let restoring = allocation_counter::measure(|| stage.restore(&saved));
        if round > 1 {
            assert_eq!(
                saving.count_total + restoring.count_total,
                0,
                "round {round}"
            );
        }
    }
    Ok(())
}

#[test]
fn going_back_to_before_the_first_frame_makes_the_meshes_again_and_uploads_nothing() -> Result {
    let (mut runtime, mut uploads) = (start(app(), add_town)?, Uploads::default());
    let saved = runtime.context().stage.snapshot();
    let first = runtime.screenshot()?;
    runtime.draw_at_rest(&mut uploads)?;
    assert!(uploads.count > 0);
    runtime.parts_mut().1.stage.restore(&saved);
    runtime.draw_at_rest(&mut uploads)?;
    assert_eq!(uploads.count, 0);
    assert_eq!(differing(&runtime.screenshot()?, &first, 0), 0);
    Ok(())
}
