use stage::prelude::*;
use stage::text::Label;
use stage::ui::Command;
use stage_test::Harness;

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../src/bin/dialogue/main.rs"]
pub(crate) mod game;

type Test = Harness<game::Dialogue>;

fn start(name: &str) -> Result<Test> {
    let mut test = Test::start(game::app())?;
    test.step(1)?.check_ui()?;
    test.chord([Key::LeftControl, Key::A])?.type_keys(name)?;
    test.tap(Key::Enter)?.step(1)?;
    Ok(test)
}

/// The owl's words, which are the only ones with spans.
fn words(test: &Test) -> (NodeId, &Label) {
    let mut labels = test.stage().data_iter::<Label>();
    let has_spans = |label: &Label| label.rich_text().is_some_and(|text| !text.is_plain());
    labels.find(|(_, label)| has_spans(label)).unwrap()
}

#[test]
fn a_line_is_typed_out_in_place_and_then_has_its_answers() -> Result {
    let mut test = start("[size=90]Bo")?;
    let (_, label) = words(&test);
    let metrics = label.metrics();
    assert!(label.text().contains("[size=90]Bo"), "{}", label.text());
    test.step(12)?;
    assert_eq!(words(&test).1.revealed_text().trim(), "Hoo-hoo!");
    assert!(test.widget("Why not?").is_err());

    test.step(180)?;
    let (_, label) = words(&test);
    assert_eq!(
        (label.revealed_text(), label.metrics()),
        (label.text(), metrics)
    );
    assert!(test.widget("Why not?")?.has_focus());
    Ok(())
}

#[test]
fn a_link_opens_a_note_by_mouse_and_by_pad() -> Result {
    let mut test = start("Bo")?;
    test.give(Command::Confirm)?;
    let (node, label) = words(&test);
    let link = test
        .stage()
        .world_point(node, label.links()[0].rects[0].center())?;
    test.click(link)?.step(1)?.check_ui()?.click_text("Close")?;
    assert!(test.widget("Close").is_err());

    test.focus_text("Why not?")?
        .give(Command::Up)?
        .give(Command::Confirm)?;
    assert!(test.widget("Close")?.has_focus());
    Ok(())
}

#[test]
fn every_line_fits_and_is_sound_markup_in_both_languages() -> Result {
    let mut test = start("Wolfeschlegelste")?;
    let answers = "Why not?|Sell me a lantern|Too dear|Start again|Sell me a lantern|I will take it|Start again";
    for answer in answers.split('|') {
        test.click_text("Skip")?.check_ui()?.click_text(answer)?;
    }
    let languages = &test.context().ui.languages;
    assert_eq!(
        (languages.missing(), languages.untranslated()),
        (vec![], vec![])
    );
    Ok(())
}

#[test]
fn in_arabic_the_words_start_at_the_right() -> Result {
    let mut test = start("Bo")?;
    let left = |test: &Test| test.stage().world_bounds(words(test).0).map(|it| it.min.x);
    let before = left(&test)?;
    test.focus_text("Language")?
        .give(Command::Confirm)?
        .step(1)?;
    assert!(words(&test).1.text().contains("\u{2068}Bo\u{2069}"));
    assert!(left(&test)? < before - 100.0);
    let (node, ctx) = (words(&test).0, test.runtime_mut().parts_mut().1);
    assert!(ctx.fonts.geometry(&ctx.stage, node)?.lines()[0].right_to_left);
    Ok(())
}

#[test]
fn a_player_who_skips_the_arrival_finds_the_scene_of_one_who_watched_it() -> Result {
    let scene = |test: &Test| {
        let (stage, names) = (test.stage(), ["traveller", "glow"]);
        let nodes = names.map(|name| stage.node(stage.find(name)?).ok());
        let playing = |node| stage.playback(node).map(|it| it.name().to_owned());
        nodes.map(|node| node.map(|node| (node.pos(), node.scale(), playing(node.id()))))
    };
    let mut watched = Test::start(game::app())?;
    let [Some((on_the_way, ..)), None] = scene(watched.step(60)?) else {
        panic!("only the traveller should be there after a second");
    };
    assert_eq!(on_the_way, vec2(28.0, 132.0));
    let at_the_end = scene(watched.step(300)?);
    assert!(at_the_end.iter().all(Option::is_some));
    assert_eq!(scene(&start("Bo")?), at_the_end);
    Ok(())
}
