//! A theme's files in a running game.

use stage::Runtime;
use stage::assets::{Memory, encode_png};
use stage::audio::{SAMPLE_RATE, encode_wav};
use stage::input::Event;
use stage::prelude::*;
use stage::ui::{Anchor, Theme, Ui, button};

const FILE: &str = "ui/it.theme.ron";
const THEME: &str = r#"(
    version: 1,
    text: (font: "body.ttf"),
    images: {"face": (file: "face.png", borders: 1)},
    classes: {"screen": (padding: 0), "button": (all: (image: "face"))},
    sounds: (press: (file: "press.wav", volume: 0.5)),
)"#;
const RED: u32 = 0xff0000;
const GREEN: u32 = 0x00ff00;

struct Menu {
    ui: Ui<()>,
    reload_errors: Vec<String>,
}

impl Game for Menu {
    fn ready(ctx: &mut Context) -> Result<Self> {
        ctx.theme_load(FILE)?;
        let ui = Ui::new(ctx, button((), "iiii").anchor(Anchor::TOP_LEFT))?;
        let reload_errors = Vec::new();
        Ok(Self { ui, reload_errors })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        (self.reload_errors).extend(ctx.reload_errors().iter().map(|error| error.to_string()));
        self.ui.update(ctx)?;
        Ok(())
    }
}

fn face(side: u32, rgb: u32) -> Result<Vec<u8>> {
    Ok(encode_png(&Image::filled(
        UVec2::splat(side),
        Color::hex(rgb),
    )?)?)
}

fn tone(level: f32) -> Result<Vec<u8>> {
    Ok(encode_wav(&[level; 2000], SAMPLE_RATE, 1)?)
}

fn start() -> Result<(Memory, Runtime<Menu>)> {
    let files = Memory::new();
    files.insert(FILE, THEME);
    files.insert("ui/face.png", face(3, RED)?);
    files.insert("ui/body.ttf", dejavu::sans::regular());
    files.insert("ui/press.wav", tone(0.8)?);
    let app = App::new("").size(120, 40).assets(files.clone());
    Ok((files, app.reloading(true).isolated().start()?))
}

/// The colour of the button, beside its text.
fn shown(runtime: &mut Runtime<Menu>) -> Result<u32> {
    runtime.step(4)?;
    let pixel = runtime.screenshot()?.pixel(6, 16).unwrap_or_default();
    Ok(u32::from_be_bytes(pixel) >> 8)
}

fn width(runtime: &mut Runtime<Menu>) -> Result<f32> {
    runtime.step(4)?;
    let button = runtime.game().ui.widget(&runtime.context().stage, ())?;
    Ok(button.rect().size().x)
}

/// How loud a press is, in tenths.
fn heard(runtime: &mut Runtime<Menu>) -> Result<f32> {
    runtime.step_with_sound(8)?;
    runtime.push(Event::KeyDown(Key::Enter));
    runtime.push(Event::KeyUp(Key::Enter));
    let samples = runtime.step_with_sound(8)?.into_iter();
    Ok((samples.fold(0.0, f32::max) * 10.0).round())
}

#[test]
fn edits_to_a_theme_and_its_images_show_and_leave_nothing_behind() -> Result {
    let (files, mut runtime) = start()?;
    assert_eq!(shown(&mut runtime)?, RED);
    let textures = runtime.context().resources.texture_count();
    files.insert("ui/face.png", face(3, GREEN)?);
    assert_eq!(shown(&mut runtime)?, GREEN);
    files.insert("ui/face.png", face(2, RED)?);
    assert_eq!(shown(&mut runtime)?, RED);
    files.insert("ui/other.png", face(5, GREEN)?);
    files.insert(FILE, THEME.replace("face.png", "other.png"));
    assert_eq!(shown(&mut runtime)?, GREEN);
    assert_eq!(runtime.context().resources.texture_count(), textures);
    assert_eq!(runtime.context().fonts.font_paths().count(), 1);
    Ok(())
}

#[test]
fn a_border_lies_sharply_along_the_inside_of_a_widget() -> Result {
    let (files, mut runtime) = start()?;
    let look = r##"fill: "#ff0000", border: "#00ff00", border_width: 3"##;
    files.insert(FILE, THEME.replace("image: \"face\"", look));
    runtime.step(4)?;
    let picture = runtime.screenshot()?;
    let column = [0, 2, 3].map(|y| picture.pixel(12, y).map(|it| u32::from_be_bytes(it) >> 8));
    assert_eq!(column, [GREEN, GREEN, RED].map(Some));
    Ok(())
}

#[test]
fn a_broken_edit_is_reported_and_keeps_the_old_theme() -> Result {
    let (files, mut runtime) = start()?;
    for (old, new, expected) in [
        (
            "padding: 0",
            "padding: -1",
            "ui/it.theme.ron:5:35: `padding` must be from 0",
        ),
        (
            "face.png",
            "gone.png",
            "ui/it.theme.ron: it needs ui/gone.png: no such file",
        ),
        (
            "press.wav",
            "face.png",
            "ui/it.theme.ron: it needs ui/face.png: ",
        ),
    ] {
        files.insert(FILE, THEME.replace(old, new));
        assert_eq!((shown(&mut runtime)?, heard(&mut runtime)?), (RED, 4.0));
        let errors = std::mem::take(&mut runtime.parts_mut().0.reload_errors);
        assert!(
            errors.len() == 1 && errors[0].starts_with(expected),
            "{errors:?}"
        );
    }
    files.insert(FILE, THEME);
    files.insert("ui/face.png", face(3, GREEN)?);
    assert_eq!(shown(&mut runtime)?, GREEN);
    Ok(())
}

#[test]
fn edits_to_its_font_and_its_sounds_take_effect() -> Result {
    let (files, mut runtime) = start()?;
    let narrow = width(&mut runtime)?;
    files.insert("ui/body.ttf", dejavu::sans_mono::regular());
    assert!(width(&mut runtime)? > narrow + 15.0);
    assert_eq!(heard(&mut runtime)?, 4.0);
    files.insert("ui/press.wav", tone(0.4)?);
    assert_eq!(heard(&mut runtime)?, 2.0);
    Ok(())
}

#[test]
fn a_theme_that_was_replaced_is_silent_and_its_edits_wait_for_its_return() -> Result {
    let (files, mut runtime) = start()?;
    runtime.parts_mut().1.ui.set_theme(Theme::default())?;
    let standard = shown(&mut runtime)?;
    files.insert("ui/face.png", face(4, GREEN)?);
    assert_eq!(
        (shown(&mut runtime)?, heard(&mut runtime)?),
        (standard, 0.0)
    );
    assert!(runtime.parts_mut().1.theme_load("ui/gone.ron").is_err());
    assert_eq!(shown(&mut runtime)?, standard);
    runtime.parts_mut().1.theme_load(FILE)?;
    assert_eq!((shown(&mut runtime)?, heard(&mut runtime)?), (GREEN, 4.0));
    Ok(())
}
