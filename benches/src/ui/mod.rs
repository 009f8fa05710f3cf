//! Whole frames of an interface, beside egui.
//!
//! A frame runs from the input to the vertices that a GPU would be sent.

mod ours;
mod peer;
mod scene;

use std::hint::black_box;

use crate::harness::{Result, check, race_on_cpu};
use crate::table::{Row, Target};
use ours::Ours;
use peer::Peer;
use scene::{Change, Contender, Scene};

pub fn run() -> Result<Vec<Row>> {
    // After freeing one such block, glibc keeps memory that it would give back in every frame. That
    // halves egui's time for the largest scenes.
    drop(black_box(vec![0_u8; 31 << 20]));

    let beside_egui =
        |work, [ours, theirs]: [f64; 2]| Row::ms(work, ours, "egui", theirs, Target::None);
    let mut rows = Vec::new();
    for (name, scene) in [
        (
            "1,000 widgets in cards",
            Scene::Cards {
                across: 10,
                down: 10,
            },
        ),
        (
            "10,000 widgets in cards",
            Scene::Cards {
                across: 40,
                down: 25,
            },
        ),
        ("1,000 labels in a column", Scene::Column(1_000)),
        ("10,000 labels in a column", Scene::Column(10_000)),
    ] {
        let [still, one, all] =
            [Change::Nothing, Change::Label, Change::Width].map(|change| play(scene, change));
        let (still, one, all) = (still?, one?, all?);
        let one_changes = format!("{name}, one label changes");
        rows.extend([
            beside_egui(format!("{name}, unchanged"), still),
            beside_egui(one_changes.clone(), one),
            Row::ms(one_changes, one[0], "a resize", all[0], Target::Within(0.1)),
            beside_egui(format!("{name}, resized"), all),
        ]);
        if let Scene::Column(_) = scene {
            let (work, [ours, _]) = (
                format!("{name}, the widest changes"),
                play(scene, Change::WidestLabel)?,
            );
            rows.push(Row::ms(work, ours, "a resize", all[0], Target::Within(0.1)));
        }
    }
    for (work, rows_per_frame) in [("a row", 1), ("a page", scene::LIST_PAGE)] {
        let figures = play(Scene::List(100_000), Change::Scroll(rows_per_frame))?;
        rows.push(beside_egui(
            format!("a list of 100,000, scrolled by {work}"),
            figures,
        ));
    }
    Ok(rows)
}

/// The milliseconds of our frame and of egui's. Both must then show the same texts.
fn play(scene: Scene, change: Change) -> Result<[f64; 2]> {
    let mut contenders: [Box<dyn Contender>; 2] = [
        Box::new(Ours::new(scene, change)?),
        Box::new(Peer::new(scene, change)),
    ];
    let figures = race_on_cpu(|contender, frame| contenders[contender].frame(frame + 1))?;

    let [ours, theirs] = contenders.map(|mut contender| contender.shown());
    let (mut ours, mut theirs) = (ours?, theirs?);
    for (name, shown) in [("stage", &mut ours), ("egui", &mut theirs)] {
        shown.texts.sort();
        let letters = shown.texts.concat().replace(' ', "").len();
        let (texts, glyphs) = (shown.texts.len(), shown.glyphs);
        check(
            texts == scene.texts_in_sight() && glyphs >= letters,
            format!(
                "{scene:?}, {change:?}: {name} shows {texts} texts of {letters} letters, with {glyphs} glyphs"
            ),
        )?;
    }
    check(
        ours.texts == theirs.texts,
        format!("{scene:?}, {change:?}: the texts differ"),
    )?;
    Ok(figures)
}
