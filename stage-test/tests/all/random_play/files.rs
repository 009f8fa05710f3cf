//! What random play writes, and what it leaves alone.

use std::fs;

use stage::prelude::*;
use stage::save::{Save, Saves};
use stage_test::RandomPlay;

use super::{TOY, Toy, app, fail_if, fault_of, folder, recording};

#[derive(serde::Serialize, serde::Deserialize)]
struct Shots(i32);

impl Save for Shots {
    const VERSION: u32 = 1;
}

/// It saves each shot, and fails at the second.
fn saving() -> Toy {
    Toy::updating(|_, ctx| {
        if !ctx.input.pressed("fire") {
            return Ok(());
        }
        let before = ctx.saves.load::<Shots>("shots")?;
        ctx.saves.store("shots", &Shots(1))?;
        fail_if(before.is_some(), "a second shot")
    })
}

#[test]
fn no_file_is_replaced_and_the_same_fault_leaves_one_recording() -> Result {
    let place = folder("taken");
    fs::create_dir_all(place.join("a-toy-7-2.replay"))?;
    fs::write(place.join("a-toy-7.replay"), "mine")?;
    for _ in 0..2 {
        let fault = fault_of(saving().play("unused").folder(&place).seed(7));
        assert_eq!(recording(&fault), place.join("a-toy-7-3.replay"));
    }
    assert_eq!(fs::read_dir(&place)?.count(), 3);
    assert_eq!(fs::read_to_string(place.join("a-toy-7.replay"))?, "mine");
    Ok(())
}

#[test]
fn a_fault_is_still_told_if_its_recording_cannot_be_written() -> Result {
    let place = folder("blocked");
    fs::create_dir_all(&place)?;
    fs::write(place.join("file"), "mine")?;
    let fault = fault_of(saving().play("unused").folder(place.join("file")));
    assert!(fault.recording.is_none() && fault.input.len() == 2);
    let complaint = format!("could be written in {}: ", place.join("file").display());
    assert!(fault.to_string().contains(&complaint), "{fault}");
    Ok(())
}

#[test]
fn a_game_with_no_fault_writes_nothing() -> Result {
    let place = folder("clean");
    let played = TOY.play("clean").ticks(1_000).run()?;
    assert!((played.rounds, played.ticks) == (2, 1_000) && played.inputs > 50);
    assert!(!place.exists());
    Ok(())
}

#[test]
fn the_players_saves_are_neither_read_nor_written() -> Result {
    let place = folder("saves");
    Saves::in_folder(&place).store("shots", &Shots(40))?;
    let before = Saves::in_folder(&place).snapshot()?;

    let with_saves = || app().saves(Saves::in_folder(&place));
    let play = RandomPlay::new(with_saves, |app| saving().start(app));
    assert_eq!(fault_of(play.folder(folder("saves-fault"))).input.len(), 2);

    let opening_its_own = RandomPlay::new(app, |app| {
        let mut test = saving().start(app)?;
        test.runtime_mut().parts_mut().1.saves = Saves::in_folder(&place);
        Ok(test)
    });
    let refusal = opening_its_own.run().unwrap_err().to_string();
    assert!(refusal.contains("could overwrite"), "{refusal}");
    assert_eq!(Saves::in_folder(&place).snapshot()?, before);
    Ok(())
}
