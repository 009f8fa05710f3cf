//! A game for the tests of snapshots, with one of each thing that they have to bring back.

use std::rc::Rc;

use stage::audio::Sound;
use stage::input::Event;
use stage::level::Tile;
use stage::prelude::*;
use stage::replay::Hashes;
use stage::save::Save;
use stage::time::Timers;
use stage::{Cloner, Controller, Runtime};

use crate::sandbox::Things;

#[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Punches(pub(crate) u32);

impl Save for Punches {
    const VERSION: u32 = 1;
}

#[derive(Clone)]
pub(crate) struct Score(pub(crate) u32);

/// Space punches, a click on the button scores, R rewinds, and P pauses.
#[derive(Clone)]
pub(crate) struct Brawl {
    pub(crate) things: Rc<Things>,
    pub(crate) sparks: Vec<NodeId>,
    pub(crate) button: NodeId,
    expiry: Timers<NodeId>,
    thud: Sound,
}

impl Game for Brawl {
    fn ready(ctx: &mut Context) -> Result<Self> {
        ctx.input.actions_mut().bind("punch", Key::Space);
        ctx.shared.insert_cloneable(Score(0));
        let things = Rc::new(Things::add(ctx)?);
        let button = Place::solid(vec2(20.0, 20.0), Color::GREEN).at(vec2(130.0, 60.0));
        Ok(Self {
            things,
            sparks: Vec::new(),
            button: ctx.stage.root_add(button),
            expiry: Timers::new(),
            thud: Sound::from_samples(&[0.25; 1_200], 48_000, 1)?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.held(Key::R) {
            ctx.history.rewind(1);
            return Ok(());
        }
        ctx.set_paused(ctx.input.pressed(Key::P));
        if ctx.input.pressed("punch") {
            self.punch(ctx)?;
        }
        self.expiry.advance(ctx.dt());
        while let Some(spark) = self.expiry.pop() {
            ctx.stage.node_remove(spark)?;
            self.sparks.retain(|&other| other != spark);
        }
        let score = ctx.shared.get_mut::<Score>()?;
        score.0 += u32::from(ctx.stage.clicked(self.button));
        let score = score.0;
        ctx.set_text(self.things.label, score.to_string())?;
        ctx.hash_state(&(ctx.tick(), ctx.time(), ctx.input.held("punch")));
        Ok(())
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        ctx.set_paused(!ctx.input.pressed(Key::P));
        if ctx.input.pressed(Key::R) {
            ctx.history.rewind(1);
        }
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

impl Brawl {
    fn punch(&mut self, ctx: &mut Context) -> Result {
        ctx.audio.play(&self.thud);
        let Punches(before) = ctx.saves.load_or_default("punches");
        ctx.saves.store("punches", &Punches(before + 1))?;
        let at = vec2(ctx.rng.range(0.0..120.0), 30.0);
        let spark = (ctx.stage).root_add(Place::solid(vec2(6.0, 6.0), Color::WHITE).at(at));
        ctx.stage
            .tween(spark, Tween::move_by(vec2(0.0, 30.0), 0.4))?;
        self.expiry.after(0.5, spark)?;
        self.sparks.push(spark);
        let ground = self.things.level.tiles("ground")?;
        ground.set(&mut ctx.stage, ivec2(at.x as i32 / 16, 1), Tile::new(1))?;
        Ok(())
    }
}

/// What a player does before a tick: punches and clicks, each held over several ticks.
pub(crate) fn events(tick: u64) -> Vec<Event> {
    let events = [
        (tick == 0, Event::MouseMove(vec2(140.0, 70.0))),
        (tick % 10 == 2, Event::KeyDown(Key::Space)),
        (tick % 10 == 6, Event::KeyUp(Key::Space)),
        (tick % 7 == 1, Event::MouseDown(MouseButton::Left)),
        (tick % 7 == 4, Event::MouseUp(MouseButton::Left)),
    ];
    events
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1)
        .collect()
}

/// Plays until so many ticks have run, and returns the hashes after each and the sound of all.
pub(crate) fn play_to<G: Controller>(
    runtime: &mut Runtime<G>,
    ticks: u64,
) -> Result<(Vec<Hashes>, Vec<f32>)> {
    let (mut hashes, mut sound) = (Vec::new(), Vec::new());
    for tick in runtime.ticks()..ticks {
        events(tick)
            .into_iter()
            .for_each(|event| runtime.push(event));
        sound.extend(runtime.step_with_sound(1)?);
        hashes.push(runtime.state_hashes());
    }
    Ok((hashes, sound))
}

pub(crate) fn saved_punches<G: Controller>(runtime: &mut Runtime<G>) -> u32 {
    let saves = &mut runtime.parts_mut().1.saves;
    saves.load_or_default::<Punches>("punches").0
}
