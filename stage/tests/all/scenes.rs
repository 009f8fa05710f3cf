//! Stacks, levels, menus and custom controllers, through the runtime.

use std::time::Duration;

use stage::assets::{Gate, Handle, Memory, encode_png};
use stage::input::Event;
use stage::prelude::*;
use stage::scene::{LevelHooks, LevelScene, Loading, Menu, MenuEvent, Widget};
use stage::soft::SoftRenderer;
use stage::time::LoopOptions;
use stage::tree::{DrawList, Frame, Image, RenderError, RenderStats, Renderer, Resources};
use stage::{Controller, MenuStyle, Runtime, Scenes};

use crate::probe::{log, logged};

#[derive(Default)]
struct Title(Menu<&'static str>);

impl Scene<Context> for Title {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        let items = [
            ("cave.png", "Play", Widget::Button),
            ("lost.png", "Lost", Widget::Button),
            (
                "",
                "Volume",
                Widget::Slider {
                    value: 0.0,
                    steps: 4,
                },
            ),
        ];
        self.0 = ctx.text_menu(None, ctx.center(), &MenuStyle::default(), &items)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match self.0.update(&mut ctx.stage, &mut ctx.input) {
            Some(MenuEvent::Chosen(path)) => {
                _ = ctx
                    .scenes
                    .push(LevelScene::<Cave, _>::new(ctx.assets.load(path)))
            }
            Some(MenuEvent::Slid(_, volume)) => log(format!("volume {volume}")),
            Some(MenuEvent::Back) => _ = ctx.scenes.pop(),
            _ => {}
        }
        Ok(())
    }

    fn exit(&mut self, _: &mut Context) -> Result {
        log("title exit");
        Ok(())
    }
}

#[derive(Clone)]
struct Cave;

impl LevelHooks<Context> for Cave {
    type Params = Handle<Texture>;

    fn gate(picture: &Handle<Texture>, _: &mut Context) -> Result<Gate> {
        Ok(Gate::new().with(picture))
    }

    fn build_world(picture: &Handle<Texture>, ctx: &mut Context) -> Result<Self> {
        ctx.stage.root_add(Place::sprite(ctx.asset(picture)?));
        log("built");
        Ok(Self)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Escape) {
            ctx.scenes.pop();
        }
        Ok(())
    }
}

fn png(color: Color) -> Vec<u8> {
    encode_png(&Image::filled(uvec2(4, 4), color).unwrap()).unwrap()
}

fn title(app: App, keys: &str) -> (Runtime<Scenes>, Memory) {
    let files = Memory::new();
    files.insert("cave.png", png(Color::GREEN));
    (
        app.assets(files.clone())
            .keys(keys.parse().unwrap())
            .start_scenes(Title::default())
            .unwrap(),
        files,
    )
}

#[test]
fn a_menu_starts_a_level_whose_assets_go_with_it_and_an_empty_stack_ends_the_run() {
    let (mut runtime, _) = title(App::new(""), "Enter:0-1,Escape:5-6,Escape:20-21");
    runtime.step(2).unwrap();
    assert_eq!(
        (logged().as_str(), runtime.screenshot().unwrap().pixel(1, 1)),
        ("built", Some([0, 255, 0, 255]))
    );
    let textures = runtime.context().resources.texture_count();
    runtime.step(10).unwrap();
    assert!(runtime.game().current::<Title>().is_some());
    assert_eq!(
        (
            runtime.context().assets.count(),
            runtime.context().resources.texture_count()
        ),
        (0, textures - 1)
    );
    runtime.step(100).unwrap();
    assert_eq!(
        (runtime.ticks(), runtime.is_over(), logged().as_str()),
        (21, true, "title exit")
    );
}

#[test]
fn the_ready_menu_answers_the_pointer() {
    let (mut runtime, _) = title(App::new(""), "X:0-1");
    let (scene, stage) = runtime.game().find::<Title>().unwrap();
    let track = stage
        .world_bounds(scene.0.looks("").unwrap().track.unwrap())
        .unwrap();
    let play = stage.world_bounds(stage.find("Play").unwrap()).unwrap();
    for at in [track.center(), play.center()] {
        [
            Event::MouseMove(at),
            Event::MouseDown(MouseButton::Left),
            Event::MouseUp(MouseButton::Left),
        ]
        .into_iter()
        .for_each(|event| runtime.push(event));
        runtime.step(2).unwrap();
    }
    assert_eq!(logged(), "volume 0.5, built");
}

#[test]
fn a_failed_load_is_shown_until_the_player_goes_back() {
    let (mut runtime, _) = title(App::new(""), "Down:0-1,Enter:1-2,Escape:30-31");
    runtime.step(30).unwrap();
    let scene = runtime
        .game()
        .current::<LevelScene<Cave, Context>>()
        .unwrap();
    assert_eq!(
        scene.loading(),
        &Loading::Failed("lost.png: no such file".into())
    );
    assert!(
        runtime
            .screenshot()
            .unwrap()
            .pixels()
            .contains(&Color::hex(0xf0743e).to_bytes())
    );
    runtime.step(1).unwrap();
    assert!(runtime.game().current::<Title>().is_some());
}

#[test]
fn a_failed_load_ends_a_headless_run_with_its_file_and_cause() {
    let (runtime, _) = title(App::new("").headless(true), "Down:0-1,Enter:1-2");
    assert_eq!(
        runtime.run().unwrap_err().to_string(),
        "a level could not load: lost.png: no such file"
    );
    assert_eq!(logged(), "title exit");
}

#[test]
fn a_changed_image_reloads_and_a_broken_one_keeps_the_old() {
    let (mut runtime, files) = title(App::new("").reloading(true), "Enter:0-1");
    runtime.step(2).unwrap();
    for (bytes, shown) in [
        (png(Color::RED)[..30].to_vec(), Color::GREEN),
        (png(Color::RED), Color::RED),
    ] {
        files.insert("cave.png", bytes);
        runtime.step(120).unwrap();
        assert_eq!(
            runtime.screenshot().unwrap().pixel(1, 1),
            Some(shown.to_bytes())
        );
    }
}

#[test]
fn the_loading_screen_shows_its_progress() {
    struct Waiting;
    impl Scene<Context> for Waiting {
        fn draw(&mut self, ctx: &mut Context) -> Result {
            ctx.draw_loading_screen(&Loading::Pending(0.25))
        }
    }
    let image = App::new("")
        .start_scenes(Waiting)
        .unwrap()
        .screenshot()
        .unwrap();
    assert_eq!(
        [290, 310].map(|x| image.pixel(x, 300).unwrap()[0] > 200),
        [true, false]
    );
}

#[test]
fn a_plain_game_is_told_that_it_has_no_stack() {
    let mut runtime = crate::probe::started(crate::probe::app());
    runtime.parts_mut().1.scenes.pop();
    assert!(
        runtime
            .step(1)
            .unwrap_err()
            .to_string()
            .contains("App::run_scenes")
    );
}

/// A controller and a renderer that only say when they are called.
struct Witness;

impl Controller for Witness {
    fn service(&mut self, _: &mut Context, raw_dt: Duration) -> Result {
        log(format!("service {raw_dt:?}"));
        Ok(())
    }

    fn tick(&mut self, ctx: &mut Context) -> Result {
        log(if ctx.input.pressed(Key::A) {
            "input and update"
        } else {
            "update"
        });
        Ok(())
    }

    fn render(&mut self, ctx: &mut Context, _: &mut dyn Renderer) -> Result {
        log(format!("draw after {} frames", ctx.telemetry().frames));
        Ok(())
    }
}

impl Renderer for Witness {
    fn begin_frame(&mut self, _: &Frame) -> Result<(), RenderError> {
        Ok(())
    }

    fn draw(&mut self, _: &DrawList<'_>, _: &Resources) -> Result<(), RenderError> {
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        log("present");
        Ok(RenderStats::default())
    }
}

#[test]
fn on_a_frame_that_the_cap_skips_only_services_run() {
    let time = LoopOptions {
        max_frame_rate: Some(25.0),
        ..LoopOptions::default()
    };
    let mut runtime = App::new("").time(time).start_with(|_| Ok(Witness)).unwrap();
    let frames = [0, 7, 10, 40].map(|millis| {
        runtime.push(if millis == 7 {
            Event::KeyDown(Key::A)
        } else {
            Event::FocusGained
        });
        runtime
            .frame(Duration::from_millis(millis), &mut Witness)
            .unwrap();
        (logged(), runtime.context().telemetry().frames)
    });
    let want = [
        ("service 0ns, draw after 0 frames, present", 1),
        ("service 7ms", 1),
        ("service 3ms", 1),
        (
            "service 30ms, input and update, update, draw after 1 frames, present",
            2,
        ),
    ];
    assert_eq!(frames, want.map(|(log, count)| (log.to_owned(), count)));
    runtime.finish(&mut SoftRenderer::new()).unwrap();
}
