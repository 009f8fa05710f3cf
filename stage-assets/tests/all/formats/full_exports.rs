//! An export of every frame in order plays as its tags say, whatever its frames are called.

use stage_assets::AsepriteSheet;
use stage_core::{Color, Place, Rng};

use super::support::{Game, png};

type Tag<'a> = (&'a str, usize, usize);

/// Frames of one pixel in a row, each as long as `milliseconds` says, and a slice from frame 1 on.
fn load(game: &mut Game, names: &[impl AsRef<str>], tags: &[Tag]) -> Result<AsepriteSheet, String> {
    let frames = names.iter().enumerate().map(|(x, name)| {
        let (name, duration) = (name.as_ref(), milliseconds(x));
        format!(r#"{name:?}:{{"frame":{{"x":{x},"y":0,"w":1,"h":1}},"duration":{duration}}}"#)
    });
    let tags = (tags.iter())
        .map(|(name, from, to)| format!(r#"{{"name":{name:?},"from":{from},"to":{to}}}"#));
    let text = format!(
        r#"{{"frames":{{{}}},"meta":{{"app":"https://www.aseprite.org/","version":"1.3.7",
        "frameTags":[{}],"slices":[{{"name":"box","keys":[
        {{"frame":1,"bounds":{{"x":0,"y":0,"w":1,"h":1}}}}]}}]}}}}"#,
        frames.collect::<Vec<_>>().join(","),
        tags.collect::<Vec<_>>().join(",")
    );
    game.files.insert("x.png", png(32, 1, Color::RED));
    game.read("x.json", text)
}

fn milliseconds(frame: usize) -> usize {
    [125, 1000, 250][frame % 3]
}

fn assert_plays(game: &mut Game, sheet: &AsepriteSheet, (name, from, to): Tag, case: &str) {
    let node = game.stage.root_add(Place::default());
    let started = game.stage.play(node, sheet.sequences(), name).is_ok();
    assert!(started, "{name} of {case}");
    for frame in (from..=to).chain([from]) {
        assert_eq!(game.shown(node), &sheet.frames()[frame], "{name} of {case}");
        game.stage.advance(milliseconds(frame) as f32 / 1000.0);
    }
    game.stage.stop_playing(node);
}

fn assert_is_full(game: &mut Game, names: &[impl AsRef<str> + std::fmt::Debug], tags: &[Tag]) {
    let case = format!("{names:?} with {tags:?}");
    let sheet = load(game, names, tags).unwrap_or_else(|error| panic!("{case}: {error}"));
    for &tag in tags {
        assert_plays(game, &sheet, tag, &case);
    }
    for frame in 0..names.len() {
        assert_eq!(sheet.slice("box", frame).is_some(), frame > 0, "{case}");
    }
    let mut warnings = game.warnings();
    // Ignore Empty gives these names too.
    let first = names[0].as_ref();
    warnings.retain(|text| !(first.ends_with(" 1.aseprite") && text.contains("numbered from 1,")));
    assert_eq!(warnings, [""; 0], "{case}");
}

#[test]
fn a_tag_may_end_in_a_digit() {
    let names = ["idle0", "idle1", "attack10", "attack11"];
    let tags = [("idle", 0, 1), ("attack1", 2, 3)];
    assert_is_full(&mut Game::new(), &names, &tags);
}

#[test]
fn a_tag_that_ends_in_a_digit_is_found_in_an_export_by_tag() {
    let mut game = Game::new();
    let names = ["idle0", "idle1", "attack10", "attack11", "fall0"];
    let tags = [("idle", 0, 1), ("attack1", 3, 4), ("fall", 6, 6)];
    let sheet = load(&mut game, &names, &tags).unwrap();
    for tag in [("idle", 0, 1), ("attack1", 2, 3), ("fall", 4, 4)] {
        assert_plays(&mut game, &sheet, tag, "Split Tags");
    }
}

#[test]
fn names_may_count_from_one() {
    let names = [1, 2, 3, 4].map(|number| format!("hero {number}.aseprite"));
    let (mut game, run) = (Game::new(), ("run", 0, 1));
    let sheet = load(&mut game, &names, &[run]).unwrap();
    assert_plays(&mut game, &sheet, run, "{frame1}");
    assert!(game.warnings()[0].contains("if Ignore Empty left out the first"));

    let names = [1, 2, 3, 4].map(|number| format!("hero 00{number}.aseprite"));
    assert_is_full(&mut Game::new(), &names, &[run]);
}

#[test]
fn names_that_start_later_show_that_empty_frames_were_left_out() {
    let (mut game, names) = (
        Game::new(),
        [2, 3, 4, 5].map(|number| format!("fx {number}.aseprite")),
    );
    let sheet = load(&mut game, &names, &[("hit", 2, 3)]).unwrap();
    assert_plays(&mut game, &sheet, ("hit", 0, 1), "Ignore Empty");
    assert!(sheet.slice("box", 0).is_some());
}

#[test]
fn tags_that_fit_the_first_of_several_sprites_are_its_own() {
    let names =
        ["hero 0", "hero 1", "hero 2", "coin 0", "coin 1"].map(|name| format!("{name}.aseprite"));
    for (tag, warnings) in [(("run", 0, 2), 0), (("run", 0, 1), 1)] {
        let mut game = Game::new();
        let sheet = load(&mut game, &names, &[tag]).unwrap();
        assert_plays(&mut game, &sheet, tag, "two sprites");
        assert_eq!(game.warnings().len(), warnings);
    }
    let of_both = load(&mut Game::new(), &names, &[("run", 1, 2), ("spin", 0, 1)]);
    assert!(of_both.unwrap_err().contains("several sprites"));
}

#[test]
fn slices_of_an_export_by_tag_that_lists_no_tags_get_a_warning() {
    let names = ["idle 0", "idle 1", "run 0"].map(|name| format!("hero #{name}.aseprite"));
    let mut game = Game::new();
    load(&mut game, &names, &[]).unwrap();
    assert!(game.warnings()[0].contains("tick Tags"));
}

#[test]
fn a_title_may_look_like_a_tag() {
    let names = [0, 1, 2].map(|number| format!("Sprite #2 {number}.aseprite"));
    assert_is_full(&mut Game::new(), &names, &[]);
}

#[test]
fn the_count_within_tags_may_pass_an_untagged_frame() {
    let tags = [("a", 0, 1), ("b", 2, 3)];
    assert_is_full(&mut Game::new(), &["0", "1", "0", "1", "4"], &tags);
    // `--tagname-format` renames the tags, but not within the names of frames.
    let names = ["x_0", "x_1", "y_0", "y_1", "_4"];
    assert_is_full(&mut Game::new(), &names, &tags);
}

const TITLES: &str = "hero,run,7,Sprite #2,hero 2,orc (old),x #run 0,a1,é.v2,00";
const TAGS: &str = "idle,run,attack1,attack,1,10,hit 2,run (left),#3,a #b,0";
const FORMATS: &str = "{title} {frame}.aseprite,{title} {frame1}.aseprite,{title} {frame001}.ase,\
    {title} #{tag} {frame}.aseprite,{title} #{tag} {tagframe}.aseprite,{title} ({tag}) {frame1}.ase,\
    {title} ({outertag}) {tagframe}.aseprite,{tag}{tagframe},{tag}{frame},{tagframe},{tag},{title}";
const PARTS: &str = "{title},{tag},{outertag},{frame},{frame1},{frame001},{frame1000},{tagframe},\
    {tagframe1},{tagframe00},{duration}, ,_, #,.png";

/// What Aseprite calls a frame.
fn name(format: &str, title: &str, frame: usize, tags: &[Tag]) -> String {
    let own = || tags.iter().filter(|tag| (tag.1..=tag.2).contains(&frame));
    let inner = own().min_by_key(|tag| tag.2 - tag.1);
    let outer = own().rev().max_by_key(|tag| tag.2 - tag.1);
    let in_tag = frame - inner.map_or(0, |tag| tag.1);
    (format.replace("{title}", title))
        .replace("{tag}", inner.map_or("", |tag| tag.0))
        .replace("{outertag}", outer.map_or("", |tag| tag.0))
        .replace("{frame}", &frame.to_string())
        .replace("{frame1}", &(frame + 1).to_string())
        .replace("{frame001}", &format!("{:03}", frame + 1))
        .replace("{frame1000}", &(frame + 1000).to_string())
        .replace("{tagframe}", &in_tag.to_string())
        .replace("{tagframe1}", &(in_tag + 1).to_string())
        .replace("{tagframe00}", &format!("{in_tag:02}"))
        .replace("{duration}", &milliseconds(frame).to_string())
}

#[test]
fn any_format_of_names_gives_the_frames_that_the_tags_say() {
    let (mut rng, mut game) = (
        Rng::new(16),
        Game::over(stage_assets::Assets::without_thread),
    );
    let pick = |rng: &mut Rng, list: &'static str| {
        let choices: Vec<_> = list.split(',').collect();
        choices[rng.below(choices.len())]
    };
    for _ in 0..1500 {
        let (frames, mut tags) = (1 + rng.below(14), Vec::<Tag>::new());
        for _ in 0..rng.below(5) {
            let (name, from) = (pick(&mut rng, TAGS), rng.below(frames));
            if tags.iter().all(|tag| tag.0 != name) {
                tags.push((name, from, from + rng.below(frames - from)));
            }
        }
        tags.sort_by_key(|tag| (tag.1, frames - tag.2));
        let format: String = match rng.below(8) {
            0..3 => pick(&mut rng, FORMATS).into(),
            parts => (2..parts).map(|_| pick(&mut rng, PARTS)).collect(),
        };
        let title = pick(&mut rng, TITLES);
        let names = (0..frames).map(|frame| name(&format, title, frame, &tags));
        assert_is_full(&mut game, &names.collect::<Vec<_>>(), &tags);
    }
}

#[test]
fn the_tags_of_several_sprites_are_found_by_the_names_of_their_frames() {
    for (names, tags, moved) in [
        (
            "walk 0,walk 1,jump 2,eat 0,idle 1,idle 2",
            &[
                ("walk", 0, 1),
                ("jump", 2, 2),
                ("eat", 0, 0),
                ("idle", 1, 2),
            ][..],
            &[
                ("walk", 0, 1),
                ("jump", 2, 2),
                ("eat", 3, 3),
                ("idle", 4, 5),
            ][..],
        ),
        (
            "walk 1,walk 2,eat 1,eat 2",
            &[("walk", 0, 1), ("eat", 0, 1)],
            &[("walk", 0, 1), ("eat", 2, 3)],
        ),
    ] {
        let mut game = Game::new();
        let sheet = load(&mut game, &names.split(',').collect::<Vec<_>>(), tags).unwrap();
        for &tag in moved {
            assert_plays(&mut game, &sheet, tag, names);
        }
        let second = moved.iter().find(|tag| tag.0 == "eat").unwrap().1;
        let has_slice = [0, 1, second, second + 1].map(|at| sheet.slice("box", at).is_some());
        assert_eq!(has_slice, [false, true, false, true]);
        assert!(game.warnings()[0].contains("several sprites"));
    }
}
