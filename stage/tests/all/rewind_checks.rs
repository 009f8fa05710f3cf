//! `--check-rewind`, on games with planted faults.

use std::cell::Cell;
use std::rc::Rc;

use stage::Cloner;
use stage::prelude::*;

use crate::brawl::{Brawl, Punches, play_to, saved_punches};
use crate::rig::Still;
use crate::sandbox::{Things, app};

#[test]
fn a_sound_game_passes_and_is_seen_heard_and_saved_as_without_the_check() -> Result {
    let flagged = app()
        .flags(Flags::standard())
        .command_line(["--check-rewind"]);
    let (mut plain, mut checked) = (app().start::<Brawl>()?, flagged.start::<Brawl>()?);
    assert!(play_to(&mut checked, 120)? == play_to(&mut plain, 120)?);
    assert_eq!(checked.screenshot()?, plain.screenshot()?);
    assert_eq!(saved_punches(&mut checked), 12);

    let keys = "P:5-6,Space:9-10".parse()?;
    app()
        .check_rewind(true)
        .keys(keys)
        .start::<Brawl>()?
        .step(20)
}

/// Its `Clone` forgets `age`, which shows from the tick on which it gets to five.
struct Forgetful {
    things: Rc<Things>,
    age: u32,
    show: Show,
}

type Show = fn(&mut Context, &Things, bool) -> Result;

impl Clone for Forgetful {
    fn clone(&self) -> Self {
        Self {
            things: Rc::clone(&self.things),
            age: 0,
            show: self.show,
        }
    }
}

impl Game for Forgetful {
    fn ready(_: &mut Context) -> Result<Self> {
        Err(Error::new("it is made by `report`"))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.age += 1;
        (self.show)(ctx, &self.things, self.age >= 5)
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

fn report(show: Show) -> String {
    let started = app().check_rewind(true).start_with(|ctx| {
        let things = Rc::new(Things::add(ctx)?);
        ctx.stage.node_mut(things.sprite)?.set_name("hero");
        ctx.stage.node_mut(things.label)?.set_name("score");
        ctx.stage.node_mut(things.emitter)?.set_name("smoke");
        Ok(Forgetful {
            things,
            age: 0,
            show,
        })
    });
    started.unwrap().step(10).unwrap_err().to_string()
}

#[test]
fn a_field_that_clone_forgets_is_found_at_the_tick_and_in_the_field_where_it_shows() {
    let cases: [(&[&str], Show); 7] = [
        (&["hero", "alpha", "0.5"], |ctx, all, old| {
            ctx.stage
                .node_mut(all.sprite)?
                .set_alpha(if old { 0.5 } else { 1.0 });
            Ok(())
        }),
        (&["the text of the node \"score\""], |ctx, all, old| {
            ctx.set_text(all.label, if old { "21" } else { "12" })
        }),
        (&["the particles of the node \"smoke\""], |ctx, all, old| {
            ctx.stage
                .particles_mut(all.emitter)
                .unwrap()
                .burst(old.into());
            Ok(())
        }),
        (&["`ctx.rng`"], |ctx, _, old| {
            ctx.rng = Rng::new(old.into());
            Ok(())
        }),
        (&["`is_paused` is false, not true"], |ctx, _, old| {
            ctx.set_paused(old);
            Ok(())
        }),
        (
            &[
                "value 2 of those given to `hash_state` at",
                "rewind_checks.rs:",
            ],
            |ctx, _, old| {
                [false, old, true]
                    .iter()
                    .for_each(|value| ctx.hash_state(value));
                Ok(())
            },
        ),
        (&["only it fails, with: too young"], |ctx, _, old| {
            match old || ctx.tick() < 4 {
                true => Ok(()),
                false => Err(Error::new("too young")),
            }
        }),
    ];
    for (words, show) in cases {
        let report = report(show);
        let mut words = words.iter().chain(&["never copied at tick 4: "]);
        assert!(words.all(|word| report.contains(word)), "{report}");
    }
}

/// Every clone shares its count, so a comparison of copies with copies would pass.
#[derive(Clone, Default)]
struct Sharing(Rc<Cell<u32>>);

impl Scene<Context> for Sharing {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0
            .set(self.0.get() + u32::from(ctx.input.pressed(Key::Space)));
        ctx.hash_state(&self.0.get());
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

#[test]
fn state_that_copies_share_is_found() -> Result {
    let app = app().check_rewind(true).keys("Space:6-7".parse()?);
    let report = app
        .start_scenes(Sharing::default())?
        .step(10)
        .unwrap_err()
        .to_string();
    assert!(
        report.contains("at tick 6: the value given to `hash_state`"),
        "{report}"
    );
    Ok(())
}

#[derive(Clone)]
struct Careful;

impl Scene<Context> for Careful {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if !ctx.is_rerun() {
            ctx.saves.store("punches", &Punches(7))?;
        }
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

#[test]
fn what_the_game_saves_stands_though_its_copy_saves_nothing() -> Result {
    let mut runtime = app().check_rewind(true).start_scenes(Careful)?;
    runtime.step(1)?;
    assert_eq!(saved_punches(&mut runtime), 7);
    Ok(())
}

#[test]
fn a_game_that_has_not_opted_in_fails_the_check() -> Result {
    let report = app()
        .check_rewind(true)
        .start::<Still>()?
        .step(1)
        .unwrap_err();
    assert!(
        report.to_string().contains("cannot copy the game"),
        "{report}"
    );
    Ok(())
}
