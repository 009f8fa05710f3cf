//! Interfaces in the runtime: how they are drawn, when they are laid out, and that they replay.

use stage::input::Event;
use stage::prelude::*;
use stage::tree::{Group, View};
use stage::ui::{Anchor, Ui, UiEvent, Widget, button, column, label, progress_bar, scroll, slider};

use crate::probe::scratch;
use crate::rig::{material, start};

const RED: Option<[u8; 4]> = Some([255, 0, 0, 255]);
const BLACK: Option<[u8; 4]> = Some([0, 0, 0, 255]);

fn app() -> App {
    App::new("")
        .size(200, 100)
        .background(Color::BLACK)
        .isolated()
}

fn block() -> Widget<&'static str> {
    column([])
        .id("block")
        .size(20.0, 20.0)
        .color(Color::RED)
        .anchor(Anchor::TOP_LEFT)
        .margin(0.0)
}

#[test]
fn a_hud_is_drawn_once_over_a_split_screen_and_its_effects() -> Result {
    let mut runtime = start(app(), |ctx| {
        Ui::hud(ctx, block())?;
        let rect = Some(Rect::new(100.0, 0.0, 100.0, 100.0));
        ctx.stage.view_add(View {
            rect,
            ..View::default()
        });
        let rect = Some(Rect::new(0.0, 0.0, 100.0, 100.0));
        ctx.stage.view_set(
            stage::tree::ViewId::MAIN,
            View {
                rect,
                ..View::default()
            },
        )?;
        ctx.stage
            .post_add(.., material("COLOR = vec4(0.0, 0.0, COLOR.b + 0.2, 1.0);"))?;
        Ok(())
    })?;
    let picture = runtime.screenshot()?;
    let tinted_once = Some([0, 0, 51, 255]);
    assert_eq!(
        [10, 50, 110].map(|x| picture.pixel(x, 10)),
        [RED, tinted_once, tinted_once]
    );
    Ok(())
}

#[test]
fn materials_groups_and_clips_work_on_widgets() -> Result {
    let mut ui = Ui::default();
    let mut runtime = start(app(), |ctx| {
        let tall = scroll(column([]).size(20.0, 500.0).color(Color::RED)).height(40.0);
        let bar = progress_bar(0.5)
            .width(40.0)
            .color(Color::RED)
            .anchor(Anchor::BOTTOM_RIGHT);
        ui = Ui::hud(ctx, stage::ui::stack([block(), tall, bar]).padding(0.0))?;
        Ok(())
    })?;
    let picture = runtime.screenshot()?;
    assert_eq!(
        [29, 30, 69, 70].map(|y| picture.pixel(95, y)),
        [BLACK, RED, RED, BLACK]
    );
    assert!(picture.pixel(170, 95) == RED && picture.pixel(190, 95) != RED);

    let stage = &mut runtime.parts_mut().1.stage;
    let swapped = material("COLOR.rgb = COLOR.grb;");
    stage
        .node_mut(ui.node(stage, "block")?)?
        .set_material(&swapped);

    stage
        .node_mut(ui.root()?)?
        .set_group(Group::default())
        .set_alpha(0.2);
    assert_eq!(runtime.screenshot()?.pixel(10, 10), Some([0, 51, 0, 255]));
    Ok(())
}

#[test]
fn a_square_box_has_no_fringe_at_any_scale() -> Result {
    let mut runtime = start(app().surface_size(250, 125), |ctx| {
        Ok(Ui::hud(ctx, block().margin(9.0)).map(drop)?)
    })?;
    let picture = runtime.screenshot()?;
    assert!((picture.pixels().iter()).all(|&it| [RED, BLACK].contains(&Some(it))));
    Ok(())
}

#[derive(Default)]
struct Menu {
    ui: Ui<&'static str>,
    events: Vec<UiEvent<&'static str>>,
}

impl Scene<Context> for Menu {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        self.ui = Ui::new(ctx, label(""))?;
        Ok(self.ui.show(ctx, block()).map(drop)?)
    }
}

#[test]
fn what_a_scene_adds_as_it_enters_is_laid_out_for_its_first_frame() -> Result {
    let mut runtime = app().start_scenes(Menu::default())?;
    assert_eq!(runtime.screenshot()?.pixel(19, 19), RED);
    Ok(())
}

impl Game for Menu {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let items = [
            slider("volume", "", 0.5, 0.0..=1.0, 0.0),
            button("a", "A").tooltip("Tip"),
        ];
        Ok(Self {
            ui: Ui::new(ctx, column(items))?,
            events: Vec::new(),
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.events.extend(self.ui.update(ctx)?);
        Ok(())
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        Game::update(self, ctx)
    }
}

#[test]
fn an_interface_works_and_keeps_time_while_the_game_is_paused() -> Result {
    let mut runtime = app().start::<Menu>()?;
    runtime.parts_mut().1.set_paused(true);
    runtime.push(Event::KeyDown(Key::Down));
    runtime.step(40)?;
    assert_eq!(runtime.game().events, [UiEvent::Focused("a")]);
    assert!(stage::ui::widgets(&runtime.context().stage).any(|it| it.class() == "tooltip"));
    Ok(())
}

#[test]
fn a_game_that_draws_on_demand_is_woken_for_a_tooltip_and_then_sleeps() -> Result {
    let mut runtime = app().draw_on_demand(true).start::<Menu>()?;
    runtime.push(Event::KeyDown(Key::Down));
    let awake = (0..100).take_while(|_| runtime.step(1).is_ok() && runtime.take_frame_request());
    assert!((28..=31).contains(&awake.count()));
    Ok(())
}

#[test]
fn a_replay_notices_a_value_that_no_node_shows() -> Result {
    let path = scratch("interface.replay");
    let keys = "Right:1-2,Down:3-4,Enter:5-6".parse()?;
    app()
        .keys(keys)
        .ticks(50)
        .record(&path)
        .start::<Menu>()?
        .run()?;
    app().replay(&path).start::<Menu>()?.run()?;

    let nudged = |ctx: &mut Context| {
        let mut menu = Menu::ready(ctx)?;
        menu.ui.set_value(ctx, "volume", 0.500_001)?;
        Ok(menu)
    };
    let error = app().replay(&path).start_with(nudged)?.run().unwrap_err();
    assert!(
        error.to_string().ends_with("at tick 0, in the interface"),
        "{error}"
    );
    Ok(())
}

#[test]
fn a_copy_of_the_tree_has_the_interface_as_it_was() -> Result {
    let mut runtime = app().start::<Menu>()?;
    let copy = runtime.context().stage.clone();
    runtime.push(Event::KeyDown(Key::Right));
    runtime.step(1)?;
    let volume = |stage| {
        runtime
            .game()
            .ui
            .widget(stage, "volume")
            .map(|it| it.value())
    };
    assert_eq!(
        (volume(&runtime.context().stage)?, volume(&copy)?),
        (Some(0.55), Some(0.5))
    );
    Ok(())
}
