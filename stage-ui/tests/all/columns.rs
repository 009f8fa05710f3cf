//! A new text in a column, which is laid out without its siblings.

use stage_core::Rng;
use stage_ui::*;

use crate::rig::Rig;

const LINES: usize = 5;
const WHOLE: usize = 99;

/// All but the texts follows from the seed.
fn build(seed: u64, texts: &[String]) -> Widget<usize> {
    let rng = &mut Rng::new(seed);
    let aligns = [Align::Start, Align::Center, Align::End, Align::Fill];
    let lines = Vec::from_iter(texts.iter().enumerate().map(|(id, text)| {
        let line = match rng.below(5) {
            0 => row([label(text).id(id), label("!")]),
            1 => paragraph(text).id(id),
            2 => button(id, text),
            _ => label(text).id(id),
        };
        match rng.below(8) {
            0 => line.margin(9.0),
            1 => line.align_self(aligns[rng.below(4)]),
            2 => line.grow(),
            3 => line.min_width(60.0).max_width(90.0),
            _ => line,
        }
    }));
    let whole = (panel(lines).id(WHOLE).align(aligns[rng.below(4)])).justify(aligns[rng.below(4)]);
    match rng.below(5) {
        0 => whole.size(300.0, 340.0),
        1 => row([whole, label("Beside")]),
        2 => scroll(whole).height(80.0),
        3 => grid(2, [whole, label("Beside")]),
        _ => whole,
    }
}

#[test]
fn new_texts_give_the_layout_of_a_column_built_afresh() {
    for seed in 0..40 {
        let rng = &mut Rng::new(seed + 1_000);
        let words = |rng: &mut Rng| "mill wheel ".repeat(2)[..1 + rng.below(20)].to_owned();
        let mut texts = [(); LINES].map(|()| words(rng));
        let mut rig = Rig::hud(build(seed, &texts));
        for step in 0..6 {
            for _ in 0..=rng.below(2) {
                let id = rng.below(LINES);
                texts[id] = words(rng);
                rig.ui.set_text(&mut rig.ctx, id, &texts[id]).unwrap();
            }
            rig.tick([]);
            let fresh = Rig::hud(build(seed, &texts));
            for id in (0..LINES).chain([WHOLE]) {
                assert_eq!(
                    rig.rect(id),
                    fresh.rect(id),
                    "seed {seed}, step {step}, widget {id}"
                );
            }
        }
    }
}
