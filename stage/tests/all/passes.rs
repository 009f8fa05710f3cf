//! Groups, materials and post effects along each path by which the runtime draws.

use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::tree::{Compositor, Group, PostEffect, PostScope, RenderError, Sway};

use crate::probe::scratch;
use crate::rig::{differing, material, show, start};
use crate::sandbox::{Things, app, sandbox};

const INVERT: &str = "COLOR.rgb = 1.0 - COLOR.rgb;";
const PULSE: &str = "COLOR.r = fract(TIME);";

#[derive(Clone, Debug)]
struct Watch {
    reads_time: bool,
}

impl PostEffect for Watch {
    fn apply(&self, compositor: &mut Compositor<'_>) -> Result<(), RenderError> {
        if self.reads_time {
            compositor.time();
        }
        Ok(())
    }
}

type Setup = fn(&mut Context, NodeId) -> Result;

fn draw_into_trail(ctx: &mut Context, node: NodeId, seconds: f32) -> Result {
    let target = ctx.resources.target_add(uvec2(4, 4), Filter::Nearest)?;
    let group = Group::drawn_into(target.with_trail(seconds));
    ctx.stage.node_mut(node)?.set_group(group);
    Ok(())
}

fn add_markup(ctx: &mut Context, source: &str) -> Result {
    let text = stage::text::Markup::new().parse(source)?;
    ctx.rich_label_add(None, Vec2::ZERO, &text, &TextStyle::default())?;
    Ok(())
}

#[test]
fn a_game_that_draws_on_demand_goes_on_only_while_time_shows() -> Result {
    let setups: [(bool, Setup); 13] = [
        (false, |_, _| Ok(())),
        (false, |ctx, node| {
            Ok(_ = ctx.stage.node_mut(node)?.set_material(&material(INVERT)))
        }),
        (true, |ctx, node| {
            Ok(_ = ctx.stage.node_mut(node)?.set_material(&material(PULSE)))
        }),
        (true, |ctx, node| {
            Ok(_ = ctx.stage.node_mut(node)?.set_sway(Sway::new(2.0)))
        }),
        (false, |ctx, node| {
            Ok(_ = ctx
                .stage
                .node_mut(node)?
                .set_sway(Sway::new(2.0))
                .set_visible(false))
        }),
        (true, |ctx, node| {
            Ok(_ = ctx.stage.post_add(node, material(PULSE))?)
        }),
        (true, |ctx, _| {
            Ok(_ = ctx.stage.post_add(.., material(PULSE))?)
        }),
        (true, |ctx, _| {
            Ok(_ = ctx
                .stage
                .post_add(PostScope::Screen, Watch { reads_time: true })?)
        }),
        (false, |ctx, _| {
            Ok(_ = ctx.stage.post_add(.., Watch { reads_time: false })?)
        }),
        (true, |ctx, node| draw_into_trail(ctx, node, 1.0)),
        (false, |ctx, node| draw_into_trail(ctx, node, f32::INFINITY)),
        (true, |ctx, _| add_markup(ctx, "[wave]a[/wave]")),
        (false, |ctx, _| add_markup(ctx, "[u]a[/u]")),
    ];
    for (index, (goes_on, setup)) in setups.into_iter().enumerate() {
        let mut runtime = start(App::new("").size(4, 4).draw_on_demand(true), |ctx| {
            let node = ctx.stage.root_add(Place::solid(Vec2::ONE, Color::RED));
            setup(ctx, node)
        })?;
        let mut window = SoftRenderer::new();
        for number in 0..3 {
            show(&mut runtime, &mut window, number)?;
            assert_eq!(runtime.take_frame_request(), goes_on, "{index}");
        }
        runtime.parts_mut().1.set_paused(true);
        show(&mut runtime, &mut window, 3)?;
        assert!(!runtime.take_frame_request(), "{index}");
    }
    Ok(())
}

struct Hud;

impl Game for Hud {
    fn ready(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        ctx.world_canvas()?
            .rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::RED);
        ctx.screen_canvas()?
            .rect(Rect::new(1.0, 0.0, 1.0, 1.0), Color::GREEN);
        Ok(())
    }
}

#[test]
fn an_effect_on_the_screen_covers_the_canvases_and_one_on_layers_does_not() -> Result {
    for (scope, wanted) in [
        (PostScope::Screen, [0x00ffff, 0xff00ff, 0xffffff]),
        (PostScope::from(..), [0xff0000, 0x00ff00, 0xffffff]),
    ] {
        let mut runtime = App::new("").size(3, 1).start::<Hud>()?;
        runtime
            .parts_mut()
            .1
            .stage
            .post_add(scope, material(INVERT))?;
        let wanted = wanted.map(|rgb| Color::hex(rgb).to_bytes());
        assert_eq!(runtime.screenshot()?.pixels(), wanted);
    }
    Ok(())
}

/// Every such scene has the same handles, rows and sizes, and differs only in its colour.
struct Pane(Color);

impl Scene<Context> for Pane {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let pane = ctx.stage.root_add(Place::solid(vec2(4.0, 4.0), self.0));
        ctx.stage
            .node_mut(pane)?
            .set_group(Group::default())
            .set_alpha(0.6);
        Ok(())
    }
}

#[test]
fn trees_that_are_alike_keep_their_own_groups() -> Result {
    let mut runtime = App::new("").size(4, 4).start_scenes(Pane(Color::RED))?;
    let (mut window, mut frames) = (SoftRenderer::new(), 0..);
    runtime.parts_mut().1.scenes.push(Pane(Color::BLUE));
    // There are more trees than the textures of kept groups can tell apart by name.
    for round in 0..600 {
        let (color, wanted) = match round % 2 {
            0 => (Color::GREEN, [61, 153, 0, 255]),
            _ => (Color::BLUE, [61, 0, 153, 255]),
        };
        runtime.parts_mut().1.scenes.replace(Pane(color));
        show(&mut runtime, &mut window, frames.next().unwrap())?;
        for number in frames.by_ref().take(2) {
            let picture = show(&mut runtime, &mut window, number)?;
            assert_eq!(picture.pixel(2, 2), Some(wanted), "{round}");
        }
    }
    Ok(())
}

struct Inverted;

impl Scene<Context> for Inverted {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        Ok(_ = ctx.stage.post_add(PostScope::Screen, material(INVERT))?)
    }
}

#[test]
fn overlays_and_fades_lie_over_the_effects_of_the_scene_below() -> Result {
    let mut runtime = App::new("").size(4, 4).start_scenes(Inverted)?;
    runtime.parts_mut().1.scenes.push(Pane(Color::RED));
    runtime.step(1)?;
    assert_eq!(
        runtime.screenshot()?.pixel(0, 0),
        Some([255, 102, 102, 255])
    );
    runtime.parts_mut().1.scenes.fade_through(1.0, Color::BLUE);
    runtime.step(31)?;
    assert_eq!(runtime.screenshot()?.pixel(0, 0), Some([0, 0, 255, 255]));
    Ok(())
}

#[test]
fn the_overlay_of_statistics_outlines_nothing_that_is_off_the_screen() -> Result {
    let picture = |has_node: bool| {
        let mut runtime = start(App::new("").size(300, 200).stats(true), |ctx| {
            if has_node {
                let place = Place::solid(vec2(20.0, 20.0), Color::RED).at(vec2(270.0, 170.0));
                let node = ctx.stage.root_add(place);
                draw_into_trail(ctx, node, 1.0)?;
            }
            Ok(())
        })?;
        runtime.screenshot()
    };
    assert_eq!(differing(&picture(true)?, &picture(false)?, 0), 0);
    Ok(())
}

/// Gives the sandbox one of each effect, and from tick 6 on gives one of them another `amount`.
fn with_effects(changed: Option<usize>) -> impl FnMut(&mut Context, &Things) -> Result {
    let (pulse, invert) = (material(PULSE), material(INVERT));
    move |ctx, all| {
        if ctx.tick() == 0 {
            draw_into_trail(ctx, all.emitter, 0.5)?;
            let stage = &mut ctx.stage;
            stage.node_mut(all.sprite)?.set_material(&pulse);
            stage.node_mut(all.level.root)?.set_sway(Sway::new(3.0));
            stage.set_mask(all.panel, Some(all.label))?;
            stage.post_add(.., invert.clone())?;
            stage.node_mut(all.shape)?.set_material(&invert);
            stage.tween(all.shape, Tween::value("amount", 0.0, 1.0))?;
        }
        let amount = |which| {
            if changed == Some(which) && ctx.tick() >= 6 {
                0.25
            } else {
                0.5
            }
        };
        let [own, shared] = [0, 1].map(amount);
        ctx.stage
            .node_mut(all.sprite)?
            .set_material_value("amount", own)?;
        Ok(ctx.stage.set_shared_value(&invert, "amount", shared)?)
    }
}

#[test]
fn a_game_with_effects_replays_and_a_changed_value_is_caught() -> Result {
    let path = scratch("effects.replay");
    let app = || app().headless(false);
    let mut played = app()
        .ticks(20)
        .record(&path)
        .start_with(sandbox(with_effects(None)))?;
    let mut window = SoftRenderer::new();
    for number in 0..=20 {
        show(&mut played, &mut window, number)?;
    }
    let hashes = played.state_hashes();
    played.finish(&mut window)?;

    let replay = |changed| {
        let game = sandbox(with_effects(changed));
        let mut runtime = app().replay(&path).start_with(game)?;
        runtime.step(u64::MAX).map(|()| runtime.state_hashes())
    };
    assert_eq!(replay(None)?, hashes);
    for changed in 0..2 {
        let said = replay(Some(changed)).unwrap_err().to_string();
        assert!(said.ends_with("at tick 6, in the nodes"), "{said}");
    }
    Ok(())
}
