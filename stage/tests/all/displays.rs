//! A player's display never decides whether a game survives.

use std::time::Duration;

use stage::Runtime;
use stage::input::Event;
use stage::prelude::*;
use stage::scene::Loading;
use stage::soft::SoftRenderer;
use stage::text::{Font, Fonts};
use stage::tree::{DrawList, Ease, Frame, RenderError, RenderStats, Renderer, Resources};

use crate::probe::app;

type Hook = fn(&mut Context) -> Result;

struct Hooks {
    update: Hook,
    draw: Hook,
}

impl Game for Hooks {
    fn ready(_: &mut Context) -> Result<Self> {
        Err(Error::new("it is made by `start`"))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        (self.update)(ctx)
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        (self.draw)(ctx)
    }
}

const NOTHING: Hook = |_| Ok(());

fn start(app: App, update: Hook, draw: Hook) -> Runtime<Hooks> {
    app.start_with(|_| Ok(Hooks { update, draw })).unwrap()
}

/// A device that allows frames up to a size, and draws those or not.
struct Device {
    max_side: u32,
    soft: Option<SoftRenderer>,
}

impl Device {
    fn blind() -> Self {
        Self {
            max_side: u32::MAX,
            soft: None,
        }
    }

    fn limited(max_side: u32) -> Self {
        let soft = Some(SoftRenderer::new());
        Self { max_side, soft }
    }

    /// A frame for each tick, as in a window.
    fn play(&mut self, runtime: &mut Runtime<Hooks>, ticks: u64) -> Result {
        let time = |tick| Duration::from_micros(tick * 16_667);
        (0..=ticks).try_for_each(|tick| runtime.frame(time(tick), self).map(drop))
    }
}

impl Renderer for Device {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let (size, max_side) = (frame.screen.pixel_size(), self.max_side);
        if size.max_element() > max_side {
            return Err(RenderError::TextureTooLarge { size, max_side });
        }
        self.soft
            .as_mut()
            .map_or(Ok(()), |soft| soft.begin_frame(frame))
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        self.soft
            .as_mut()
            .map_or(Ok(()), |soft| soft.draw(list, resources))
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        self.soft
            .as_mut()
            .map_or(Ok(RenderStats::default()), Renderer::end_frame)
    }
}

fn add_damage_numbers(ctx: &mut Context) -> Result {
    for _ in 0..8 {
        let pos = ctx.rng.point_in(Rect::from_size(ctx.size()));
        let damage = ctx.rng.below(10_000);
        let label = ctx.label_add(None, pos, damage, &TextStyle::default().centered())?;
        let pop = Tween::scale(Vec2::splat(1.0 + damage as f32 / 4_000.0), 0.2);
        ctx.stage.tween(label, pop.ease(Ease::OutBack))?;
        ctx.stage
            .tween(label, Tween::alpha(0.0, 1.0).then_remove())?;
    }
    Ok(())
}

#[test]
fn damage_numbers_do_not_end_the_game_on_a_4k_display() -> Result {
    let mut runtime = start(app().size(640, 360), add_damage_numbers, NOTHING);
    runtime.push(Event::Resized(vec2(3840.0, 2160.0)));
    Device::blind().play(&mut runtime, 150)?;
    assert_eq!(runtime.context().fonts.stats().glyphs_crowded_out, 0);
    Ok(())
}

#[test]
fn a_full_atlas_ends_no_run_and_a_fault_of_the_game_still_does() -> Result {
    fn many() -> String {
        ('\u{100}'..'\u{250}').collect()
    }
    let label: Hook = |ctx| {
        ctx.label_add(None, Vec2::ZERO, many(), &TextStyle::default())
            .map(drop)
    };
    let immediate: Hook = |ctx| {
        ctx.screen_canvas()?
            .text(Vec2::ZERO, many(), &TextStyle::default())
    };
    for (update, draw) in [(label, NOTHING), (NOTHING, immediate)] {
        let mut runtime = start(app().size(320, 180), update, draw);
        runtime.parts_mut().1.fonts = Fonts::with_atlas_pages(1);
        runtime.push(Event::Resized(vec2(3840.0, 2160.0)));
        Device::blind().play(&mut runtime, 4)?;
        assert!(runtime.context().fonts.stats().glyphs_crowded_out > 0);
    }
    let mut runtime = start(app(), NOTHING, |ctx| {
        let text = "x".repeat(Fonts::MAX_TEXT_BYTES + 1);
        ctx.screen_canvas()?
            .text(Vec2::ZERO, text, &TextStyle::default())
    });
    assert!(Device::blind().play(&mut runtime, 1).is_err());
    Ok(())
}

#[test]
fn a_window_with_no_height_leaves_an_expanding_game_a_usable_size() -> Result {
    let mut runtime = start(app().size(320, 180).fit(Fit::Expand), NOTHING, NOTHING);
    runtime.push(Event::Resized(vec2(1280.0, 0.0)));
    runtime.step(1)?;
    assert_eq!(runtime.screenshot()?.size(), uvec2(16_384, 180));
    Ok(())
}

#[test]
fn a_window_too_large_for_the_renderer_gets_fewer_pixels() -> Result {
    let mut runtime = start(app().size(100, 50), NOTHING, |ctx| {
        ctx.screen_canvas()?
            .rect(Rect::new(0.0, 0.0, 50.0, 50.0), Color::RED);
        Ok(())
    });
    runtime.push(Event::Resized(vec2(20_000.0, 5_000.0)));
    let mut device = Device::limited(8);
    device.play(&mut runtime, 1)?;
    let soft = device.soft.as_ref().unwrap();
    let reds: Vec<_> = soft
        .premultiplied_bytes()
        .chunks(4)
        .map(|pixel| pixel[0] == 255)
        .collect();
    assert_eq!(soft.size(), uvec2(8, 2));
    assert_eq!(
        reds[..8],
        [false, false, true, true, false, false, false, false]
    );
    assert!(runtime.draw_at_rest(&mut device).is_err());
    Ok(())
}

#[test]
fn text_the_overlay_and_the_loading_screen_survive_any_surface() {
    const SIDES: [f32; 5] = [0.0, 3.0, 2160.0, 70_000.0, 1e30];
    let draw: Hook = |ctx| {
        ctx.draw_loading_screen(&Loading::Pending(0.4))?;
        ctx.draw_loading_screen(&Loading::Failed("a.png: it is cut short".into()))?;
        ctx.world_canvas()?
            .text(Vec2::ZERO, "W", &TextStyle::sized(900.0))
    };
    for fit in [Fit::Letterbox, Fit::Stretch, Fit::Integer, Fit::Expand] {
        let mut runtime = start(app().fit(fit).stats(true), add_damage_numbers, draw);
        let (mut device, mut now) = (Device::limited(200), Duration::ZERO);
        for surface in SIDES.into_iter().flat_map(|x| SIDES.map(|y| vec2(x, y))) {
            runtime.push(Event::Resized(surface));
            for renderer in [&mut device, &mut Device::blind()] {
                now += Duration::from_millis(17);
                let drawn = runtime.frame(now, renderer);
                assert!(drawn.is_ok(), "{fit:?} in {surface}: {drawn:?}");
            }
        }
    }
}

#[test]
fn a_replaced_font_resizes_its_labels_with_no_frame_drawn() -> Result {
    let mut runtime = start(app(), NOTHING, NOTHING);
    let (_, ctx) = runtime.parts_mut();
    let font = ctx
        .fonts
        .font_add(Font::from_bytes(dejavu::sans::regular())?);
    let style = TextStyle {
        font: Some(font),
        ..TextStyle::default()
    };
    let label = ctx.label_add(None, Vec2::ZERO, "iii", &style)?;
    let before = ctx.stage.node(label)?.size();
    ctx.fonts
        .font_replace(font, Font::from_bytes(dejavu::sans_mono::regular())?)?;
    runtime.step(1)?;
    assert!(runtime.context().stage.node(label)?.size().x > before.x * 1.5);
    Ok(())
}
