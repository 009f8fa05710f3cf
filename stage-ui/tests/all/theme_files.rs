//! Themes from files.

use stage_assets::{Assets, Memory, encode_png};
use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Filter, Image, Region, Resources, Rng};
use stage_paint::NineSlice;
use stage_text::{Font, Fonts, TextOutline, TextShadow};
use stage_ui::{Cue, Edges, Figure, Palette, Theme, ThemeFile, UiState};

const SAMPLE: &str = include_str!("../samples/version-1.theme.ron");
const PATH: &str = "ui/it.ron";

struct Store {
    files: Memory,
    assets: Assets,
    resources: Resources,
    fonts: Fonts,
    fonts_added: usize,
}

impl Store {
    fn new() -> Self {
        let files = Memory::new();
        let sheet = Image::filled(uvec2(16, 8), Color::RED).unwrap();
        files.insert("ui/sheet.png", encode_png(&sheet).unwrap());
        files.insert("fonts/body.ttf", "a font");
        files.insert("fonts/bold.ttf", "a font");
        let mut assets = Assets::without_thread(files.clone());
        let font = Font::from_bytes(dejavu::sans_mono::regular()).unwrap();
        assets.register(move |_| Ok::<_, String>(font.clone()));
        assets.register_async(|load| async move { ThemeFile::load(&load).await });
        Self {
            files,
            assets,
            resources: Resources::new(),
            fonts: Fonts::new(),
            fonts_added: 0,
        }
    }

    fn load(&mut self, text: impl Into<Vec<u8>>) -> Result<Theme, String> {
        self.assets.update(&mut self.resources);
        self.files.insert(PATH, text.into());
        let handle = self.assets.load::<ThemeFile>(PATH);
        let file = self.assets.wait(&handle, &mut self.resources);
        let file = file.map_err(|error| error.to_string())?;
        Ok(file.theme(|font| {
            self.fonts_added += 1;
            self.fonts.font_add(font.clone())
        }))
    }

    fn sheet(&mut self, filter: Filter) -> Region {
        self.assets.set_filter(filter);
        let sheet = self.assets.load_now("ui/sheet.png", &mut self.resources);
        sheet.cloned().unwrap()
    }
}

fn theme_of(fields: &str) -> Result<Theme, String> {
    Store::new().load(format!("(version: 1,\n{fields})"))
}

#[test]
fn version_1_still_opens() {
    let mut store = Store::new();
    let [sharp, smooth] = [Filter::Nearest, Filter::Linear].map(|filter| store.sheet(filter));
    let theme = store.load(SAMPLE).unwrap();
    let (green, blood) = (Color::hex(0x00ff00), Color::from_bytes([255, 0, 0, 128]));
    let (palette, text) = (theme.palette(), &theme.text);
    assert_eq!(
        (palette.text, palette.border),
        (Color::rgb(1.0, 1.0, 0.5), green)
    );
    assert_eq!(
        (text.size, text.line_height, text.smooth),
        (18.0, Some(20.0), false)
    );
    assert_eq!(
        (text.color, theme.tooltip_delay),
        (Color::hex(0xeeeeee), 0.25)
    );
    assert_eq!(
        text.outline,
        Some(TextOutline::new(2.0, Color::hex(0x202020)))
    );
    let shadow = TextShadow::new(vec2(-1.0, 3.0), Color::BLACK.with_alpha(0.5));
    assert_eq!(text.shadow, Some(shadow));

    let plank = sharp.part(uvec2(8, 0), uvec2(8, 6)).unwrap();
    let plank = Some(
        NineSlice::new(plank, [1, 2, 3, 4])
            .unwrap()
            .scaled(2.0)
            .tiled(),
    );
    let whole = NineSlice::new(smooth, [3, 1, 3, 1]).ok();
    let [button, danger, more] = ["button", "danger", "more"].map(|it| theme.class(it).unwrap());
    let (normal, pressed) = (&button.normal, button.pressed.as_ref().unwrap());
    assert_eq!(
        (&normal.image, normal.radius, normal.fill),
        (&plank, 3.0, green)
    );
    assert_eq!(
        (normal.border, normal.border_width),
        (blood.with_alpha(blood.a / 2.0), 1.5)
    );
    assert_eq!((normal.text, pressed.text), (Some(palette.text), None));
    assert_eq!(
        (&pressed.image, pressed.radius, &button.disabled),
        (&whole, 3.0, &None)
    );
    assert_eq!(button.hovered.as_ref().unwrap().image, plank);
    assert_eq!(
        (button.padding, button.gap),
        (Edges::new(1.0, 2.0, 3.0, 4.0), 5.0)
    );
    assert_eq!(
        (button.min_size, button.text_size),
        (vec2(60.0, 20.0), Some(12.0))
    );

    assert_eq!((danger.normal.fill, &danger.normal.image), (blood, &plank));
    assert_eq!(
        (&danger.hovered.as_ref().unwrap().image, danger.text_size),
        (&None, None)
    );
    let focused = more.focused.as_ref().unwrap();
    assert_eq!(
        (focused.figure, focused.fill, more.padding),
        (Figure::Next, blood, 7.0.into())
    );

    assert_eq!(store.fonts_added, 2);
    assert!(text.font.is_some() && button.font.is_some() && text.font != button.font);
    assert_eq!((danger.font, more.font), (button.font, None));
    let sound = |cue| theme.sound(cue).map(|it| (&*it.path, it.volume, it.pitch));
    assert_eq!(sound(Cue::Press), Some(("ui/click.wav", 1.0, 1.0)));
    assert_eq!(
        (sound(Cue::Type), sound(Cue::Back)),
        (Some(("key.wav", 0.5, 2.0)), None)
    );
}

#[test]
fn a_byte_order_mark_and_line_endings_change_nothing() {
    let mut store = Store::new();
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let [plain, marked] = [SAMPLE, &windows].map(|text| store.load(text).unwrap());
    assert_eq!(plain.class("more"), marked.class("more"));
    assert_eq!(plain.sound(Cue::Type), marked.sound(Cue::Type));
}

#[test]
fn a_file_changes_only_what_it_names() {
    let theme = theme_of(r#"classes: {"button": (gap: 1)}"#).unwrap();
    let mut expected = Theme::default();
    expected.class_mut("button").gap = 1.0;
    assert!(theme.class_names().eq(expected.class_names()));
    assert!(
        theme
            .class_names()
            .all(|name| theme.class(name) == expected.class(name))
    );
    assert_eq!(theme.text, expected.text);
}

#[test]
fn three_colours_recolour_every_class() {
    let colours = r##"palette: (panel: "#f0e0d0", text: "#302010", accent: "#a02010")"##;
    let (theme, standard) = (theme_of(colours).unwrap(), Theme::default());
    let [panel, text, accent] = [0xf0e0d0, 0x302010, 0xa02010].map(Color::hex);
    assert_eq!(theme.palette(), &Palette::new(panel, text, accent));
    for name in theme.class_names() {
        let [new, old] = [&theme, &standard].map(|it| &it.class(name).unwrap().normal);
        let pairs = [(new.fill, old.fill), (new.border, old.border)];
        for (new, old) in pairs.into_iter().chain(new.text.zip(old.text)) {
            assert!(new.a == 0.0 || new != old, "{name} keeps {old:?}");
        }
    }
}

#[test]
fn what_is_wrong_is_named_with_its_place() {
    let class = |fields: &str| format!("classes: {{\"button\": (\n{fields})}}");
    let image = |fields: &str| format!("images: {{\n\"a\": ({fields})}}");
    for (fields, expected) in [
        (
            "colour: 1".into(),
            "2:1: unexpected field named `colour`, expected one of",
        ),
        (
            class("gap: -1"),
            "3:6: `gap` must be from 0 to 1000000, but is -1",
        ),
        (class("gap: NaN"), "3:6: a number must be finite"),
        (
            class("gap: 1, gap: 2"),
            "3:9: the field `gap` is given twice",
        ),
        (class("padding: (1, -2)"), "3:14: `padding` must be from 0"),
        (
            class("padding: (1, 2, 3)"),
            "3:10: `padding` takes 1 or 2 or 4 numbers",
        ),
        (class("min_size: 4"), "3:11: `min_size` takes 2 numbers"),
        (
            class("normal: (radius: inf)"),
            "3:18: a number must be finite",
        ),
        (
            class("normal: (fil: 1)"),
            "3:10: unexpected field named `fil`",
        ),
        (
            class("normal: (fill: \"acent\")"),
            "3:16: there is no colour \"acent\"",
        ),
        (
            class("normal: (fill: \"#12\")"),
            "3:17: expected a colour such as",
        ),
        (
            class("normal: (fill: (255, 0, 0))"),
            "3:16: a colour's numbers must be from 0 to 1",
        ),
        (
            class("normal: (image: \"a\")"),
            "3:17: there is no image \"a\" in `images`",
        ),
        (
            class("normal: (figure: Star)"),
            "3:18: expected one of `Box`",
        ),
        (class("base: \"buton\""), "3:7: there is no class \"buton\""),
        (
            class("base: \"a\"), \"a\": (base: \"button\""),
            "3:25: the class \"button\" is based on itself",
        ),
        (class("), \"button\": ("), "3:4: \"button\" is given twice"),
        (
            "classes: {\"buton\": ()}".into(),
            "2:11: there is no class \"buton\"; to add one",
        ),
        (
            "colors: {\"accent\": \"#000000\"}".into(),
            "2:10: \"accent\" cannot name a colour here",
        ),
        ("text: (size: 0)".into(), "2:14: `size` must be from 0.01"),
        (
            "text: (outline: (width: -1))".into(),
            "2:25: `width` must be from 0",
        ),
        (
            "text: (font: \"no.ttf\")".into(),
            " it needs ui/no.ttf: no such file",
        ),
        (
            "sounds: (click: \"a.wav\")".into(),
            "2:10: unexpected field named `click`",
        ),
        (
            "sounds: (back: (volume: 1))".into(),
            "2:16: a sound needs a `file`",
        ),
        (image(""), "3:1: the image \"a\" needs a `file`"),
        (
            image("file: \"no.png\""),
            " it needs ui/no.png: no such file",
        ),
        (image("scale: 0"), "3:14: `scale` must be from 0.01"),
        (
            image("file: \"sheet.png\", borders: 5"),
            "3:1: the image \"a\": ",
        ),
        (
            image("file: \"sheet.png\", rect: (9, 0, 8, 8)"),
            "3:1: the image \"a\": ",
        ),
    ] {
        let error = theme_of(&fields).expect_err(&fields);
        assert!(
            error.starts_with(&format!("{PATH}:{expected}")),
            "{fields}: {error}"
        );
    }
}

#[test]
fn a_newer_version_or_none_is_refused_by_name() {
    let error = |text: &str| Store::new().load(text).unwrap_err();
    assert_eq!(
        error("(version: 2, glow: true)"),
        "ui/it.ron: version 2 of the theme format (this build reads version 1) is not supported"
    );
    assert!(error("(classes: {})").starts_with("ui/it.ron: it has no `version`"));
}

#[test]
fn a_long_chain_of_bases_needs_no_stack() {
    let link = |n| format!("\"c{n}\": (base: \"c{}\"),", n + 1);
    let chain: String = (0..5000).map(link).collect();
    let theme = theme_of(&format!(
        "classes: {{{chain} \"c5000\": (base: \"bare\", gap: 9)}}"
    ));
    assert_eq!(theme.unwrap().class("c0").unwrap().gap, 9.0);
}

#[test]
fn mutated_themes_are_usable_or_give_an_error() {
    let splices = "0 -1 9 65536 4294967295 1e99 NaN \" \\ ( ) { , é None /* \"button\"";
    let splices: Vec<_> = splices.split(' ').collect();
    let (mut store, mut rng, mut loaded) = (Store::new(), Rng::new(15), 0);
    for _ in 0..600 {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        let at = rng.below(bytes.len());
        let end = bytes.len().min(at + rng.below(8));
        let digit = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit());
        // A changed number still parses, and so reaches the checks behind the parser.
        let (range, splice) = match (rng.below(5), digit) {
            (0, _) => (at..end, ""),
            (1 | 2, Some(digit)) => (digit..digit + 1, splices[rng.below(7)]),
            _ => (at..end, splices[rng.below(splices.len())]),
        };
        bytes.splice(range, splice.bytes());
        match store.load(bytes) {
            Ok(theme) => {
                loaded += 1;
                UiState::default().set_theme(theme).unwrap();
            }
            Err(error) => assert!(
                error.starts_with(PATH) && !error.contains("panicked"),
                "{error}"
            ),
        }
    }
    assert!((40..560).contains(&loaded), "{loaded} loaded");
}
