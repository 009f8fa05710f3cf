//! Language files in a running game.

use stage::assets::Memory;
use stage::prelude::*;
use stage::text::Label;
use stage::ui::{Message, Ui, label, row, widgets};
use stage::{Controller, Runtime, Scenes};

/// Two labels of the tree and two widgets.
struct Page;

impl Scene<Context> for Page {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.language_load("en", "en.ftl")?;
        ctx.language_load("en", "more/en.ftl")?;
        ctx.language_load("ar", "ar.ftl")?;
        let style = TextStyle::default();
        ctx.message_label_add(None, Vec2::ZERO, Message::new("title"), &style)?;
        let hint = Message::new("hint").markup().with("who", "[u]");
        ctx.message_label_add(None, Vec2::ZERO, hint, &style)?;
        Ui::<()>::hud(ctx, row([label(Message::new("yes")), label("!")]))?;
        Ok(())
    }
}

/// It changes the language while the page is paused beneath it.
struct Options;

impl Scene<Context> for Options {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        Ok(ctx.ui.languages.set_current("ar")?)
    }
}

fn start() -> Result<(Memory, Runtime<Scenes>)> {
    let files = Memory::new();
    files.insert("en.ftl", "\u{feff}title = Mine\r\nyes = Yes\r\n");
    files.insert("more/en.ftl", "hint = Ask [color=red]{ $who }[/color]");
    files.insert("ar.ftl", "title = منجم\nyes = نعم");
    let app = App::new("").assets(files.clone()).reloading(true);
    Ok((files, app.isolated().start_scenes(Page)?))
}

fn page(runtime: &Runtime<Scenes>) -> &Stage {
    runtime.game().trees(runtime.context()).next().unwrap()
}

fn read(stage: &Stage) -> String {
    let labels = stage.nodes().filter_map(|node| stage.data::<Label>(node));
    let texts: Vec<_> = labels.map(Label::text).collect();
    texts.join("|").replace(['\u{2068}', '\u{2069}'], "")
}

#[test]
fn a_covered_scene_changes_its_words_and_direction_in_the_same_tick() -> Result {
    let (_, mut runtime) = start()?;
    let starts_left = |stage| {
        let labels = widgets(stage).filter(|it| it.own_text().is_some());
        labels.map(|it| it.rect().min.x).is_sorted()
    };
    assert_eq!(read(page(&runtime)), "Mine|Ask [u]|Yes|!");
    let before = page(&runtime).clone();
    runtime.parts_mut().1.scenes.push(Options);
    runtime.step(1)?;
    assert_eq!(read(page(&runtime)), "منجم|Ask [u]|نعم|!");
    assert!(starts_left(&before) && !starts_left(page(&runtime)));
    Ok(())
}

#[test]
fn saved_files_show_and_broken_or_clashing_ones_keep_the_old_text() -> Result {
    let (files, mut runtime) = start()?;
    for (path, text, expected) in [
        ("en.ftl", "title = Pit\nyes = Aye", "Pit|Ask [u]|Aye|!"),
        ("en.ftl", "title = Cave { \nyes = No", "Pit|Ask [u]|Aye|!"),
        // A message moves from one file to the other, in two saves.
        ("more/en.ftl", "hint = Hm\nyes = Yep", "Pit|Ask [u]|Aye|!"),
        ("en.ftl", "title = Cave", "Cave|Hm|Yep|!"),
        ("more/en.ftl", "hint = [u]Hm", "Cave|[u]Hm|yes|!"),
    ] {
        files.insert(path, text);
        runtime.step(3)?;
        assert_eq!(read(page(&runtime)), expected, "{text}");
    }
    let missing = runtime.context().ui.languages.missing();
    assert!(missing.iter().map(|it| &it.key).eq(["hint", "yes"]));
    Ok(())
}

#[test]
fn a_broken_file_is_an_error_with_its_place() -> Result {
    let (files, mut runtime) = start()?;
    files.insert("de.ftl", "a = b\nc = { $d");
    let ctx = runtime.parts_mut().1;
    let error = ctx.language_load("de", "de.ftl").unwrap_err();
    assert_eq!(error.to_string(), "de.ftl:2:9: expected `}`");
    assert!(ctx.ui.languages.available().eq(["en", "ar"]));
    Ok(())
}

#[test]
fn a_label_follows_its_message_until_it_is_given_text_and_costs_nothing_meanwhile() -> Result {
    let (files, _) = start()?;
    let (style, title) = (TextStyle::default(), || Message::new("title"));
    let mut runtime = crate::rig::start(App::new("").assets(files).isolated(), |ctx| {
        ctx.language_load("en", "en.ftl")?;
        ctx.language_load("ar", "ar.ftl")
    })?;
    let ctx = runtime.parts_mut().1;
    let kept = ctx.message_label_add(None, Vec2::ZERO, title(), &style)?;
    let taken = ctx.message_label_add(None, Vec2::ZERO, title(), &style)?;
    ctx.set_text(taken, "Own")?;
    ctx.ui.languages.set_current("ar")?;
    runtime.step(3)?;
    assert_eq!(read(&runtime.context().stage), "منجم|Own");

    let steady = allocation_counter::measure(|| {
        runtime.parts_mut().1.set_message(kept, title()).unwrap();
        runtime.step(1).unwrap();
    });
    assert_eq!(steady.count_total, 0);
    // It says the same now, but would not in every language.
    let before = runtime.state_hashes();
    runtime
        .parts_mut()
        .1
        .set_message(kept, title().with("n", 1))?;
    assert_ne!(runtime.state_hashes(), before);
    Ok(())
}
