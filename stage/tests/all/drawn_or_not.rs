//! Drawing never changes what a tick can observe.

use std::cell::RefCell;
use std::time::Duration;

use stage::assets::Prefab;
use stage::input::Event;
use stage::level::Tile;
use stage::prelude::*;
use stage::tree::{DrawList, Frame, RenderError, RenderStats, Renderer, Resources};

use crate::sandbox::{Things, app, sandbox};

const TICKS: u64 = 60;

/// Every mesh is made for it, and no time goes on pixels.
struct Blind;

impl Renderer for Blind {
    fn begin_frame(&mut self, _: &Frame) -> Result<(), RenderError> {
        Ok(())
    }

    fn draw(&mut self, _: &DrawList<'_>, _: &Resources) -> Result<(), RenderError> {
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        Ok(RenderStats::default())
    }
}

fn change_something(ctx: &mut Context, all: &Things) -> Result {
    let nodes = [
        all.label,
        all.shape,
        all.panel,
        all.pattern,
        all.emitter,
        all.level.root,
    ];
    let (rng, stage) = (&mut ctx.rng, &mut ctx.stage);
    let node = *rng.choose(&nodes).unwrap();
    let point = rng.point_in(Rect::new(0.0, 0.0, 160.0, 90.0));
    let size = point * *rng.choose(&[Vec2::ZERO, Vec2::Y, Vec2::ONE]).unwrap();
    match rng.below(12) {
        0 => _ = stage.node_mut(node)?.set_size(size),
        1 => _ = stage.tween(node, Tween::size(size, 0.05))?,
        2 => {
            _ = stage
                .node_mut(node)?
                .set_pos(point)
                .set_rotation(rng.unit())
        }
        3 => _ = stage.tween(node, Tween::scale(Vec2::splat(rng.range(0.5..4.0)), 0.1))?,
        4 => _ = stage.node_mut(node)?.set_visible(rng.chance(0.8)),
        5 => {
            _ = stage
                .node_mut(node)?
                .set_pickable(true)
                .set_flip_x(rng.chance(0.5))
        }
        6 => _ = stage.camera_mut().set_center(point * rng.range(0.5..9.0)),
        7 => _ = stage.camera_mut().set_zoom(rng.range(0.3..5.0)),
        8 => {
            let ground = all.level.tiles("ground")?;
            ground.set(stage, (point / 4.0).as_ivec2(), Tile::new(1))?;
        }
        9 if rng.chance(0.2) => stage.paint_forget(node),
        9 => stage.shape_set(all.shape, Shape::circle(point / 9.0, 9.0))?,
        _ => {
            let text = *rng.choose(&["", " ", "Ág\nj", "1234"]).unwrap();
            ctx.set_text(all.label, text)?;
        }
    }
    Ok(())
}

fn observe(ctx: &mut Context) -> Result<String> {
    let (stage, mut seen, mut touched) = (&ctx.stage, String::new(), Vec::new());
    for node in stage.nodes() {
        let (own, whole) = (stage.world_bounds(node)?, stage.subtree_bounds(node)?);
        seen += &format!("{node:?} {own:?} {whole:?}\n");
        if own.is_empty() {
            continue;
        }
        for _ in 0..20 {
            seen += &format!("{:?} ", stage.pick(ctx.rng.point_in(own.grown(1.0))));
        }
        stage.pick_rect(Rect::from_center_size(own.max, Vec2::ONE), &mut touched);
        seen += &format!("{touched:?}\n");
    }
    for root in stage.roots() {
        let prefab = Prefab::capture(stage, root, &ctx.assets);
        seen += &format!("{:?}\n", prefab.map(|prefab| prefab.to_ron("a.ron")));
    }
    Ok(seen)
}

/// What each tick saw and came to. With `pixels`, frames of that size fall between the ticks.
fn play(seed: u64, pixels: Option<Vec2>) -> Result<Vec<String>> {
    let log = RefCell::new(Vec::new());
    let game = sandbox(|ctx, all| {
        change_something(ctx, all)?;
        log.borrow_mut().push(observe(ctx)?);
        Ok(())
    });
    let mut runtime = app().seed(seed).ticks(TICKS).start_with(game)?;
    runtime.push(Event::Resized(pixels.unwrap_or(vec2(160.0, 90.0))));
    let mut now = Duration::ZERO;
    while !runtime.is_over() {
        let before = runtime.ticks();
        match pixels {
            Some(_) => _ = runtime.frame(now, &mut Blind)?,
            None => runtime.step(1)?,
        }
        now += Duration::from_millis(11);
        if runtime.ticks() > before {
            let hashes = (runtime.state_hash(), runtime.state_hashes());
            log.borrow_mut().push(format!("{hashes:?}"));
        }
    }
    Ok(log.take())
}

#[test]
fn random_games_give_the_same_queries_and_hashes_drawn_or_not() -> Result {
    for (seed, scale) in (0..12).zip([1.0, 2.5, 12.0].into_iter().cycle()) {
        let (drawn, undrawn) = (
            play(seed, Some(vec2(160.0, 90.0) * scale))?,
            play(seed, None)?,
        );
        assert_eq!([drawn.len(), undrawn.len()], [2 * TICKS as usize; 2]);
        for (index, (drawn, undrawn)) in drawn.iter().zip(&undrawn).enumerate() {
            let differing = drawn.lines().zip(undrawn.lines()).find(|(a, b)| a != b);
            assert_eq!(differing, None, "seed {seed}, tick {}", index / 2);
        }
    }
    Ok(())
}

#[test]
fn a_level_has_the_bounds_of_all_its_tiles_in_sight_or_not() -> Result {
    let game = sandbox(|ctx, all| {
        let row = Rect::new(0.0, 0.0, 3200.0, 16.0);
        assert_eq!(ctx.stage.subtree_bounds(all.level.root)?, row);
        let ground = all.level.tiles("ground")?;
        ground.set(&mut ctx.stage, ivec2(0, 4), Tile::new(0))?;
        assert_eq!(
            ctx.stage.world_bounds(ground.node())?.max,
            vec2(3200.0, 80.0)
        );
        Ok(())
    });
    let mut runtime = app().start_with(game)?;
    runtime.screenshot()?;
    runtime.step(1)
}

#[test]
fn a_capture_refuses_what_it_would_keep_only_in_part() -> Result {
    let game = sandbox(|ctx, all| {
        let capture = |node| Prefab::capture(&ctx.stage, node, &ctx.assets);
        for (node, thing) in [
            (all.level.root, "a repeating image"),
            (all.level.tiles("ground")?.node(), "a layer of tiles"),
            (all.label, "a label"),
        ] {
            let said = capture(node).unwrap_err().to_string();
            assert!(
                said.ends_with(&format!("a prefab cannot hold {thing}")),
                "{said}"
            );
        }
        let mut copy = Stage::new();
        for node in [all.shape, all.panel] {
            let twin = capture(node)?.instantiate(&mut copy, None)?;
            assert_eq!(copy.world_bounds(twin)?, ctx.stage.world_bounds(node)?);
        }
        assert_eq!(copy.draw_list().len(), 2);
        Ok(())
    });
    let mut runtime = app().start_with(game)?;
    runtime.step(1)?;
    runtime.screenshot()?;
    runtime.step(1)
}
