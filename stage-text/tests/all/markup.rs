use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Rng};
use stage_text::{
    Fonts, InlineImage, Markup, MarkupCause, RichText, Shake, SpanStyle, TextOutline, TextShadow,
    TextStyle, Wave, escape_markup,
};

use crate::support::{Game, wrapped};
use crate::tiny_font::Outlines;

const SAMPLE: &str = "A [color=#f80]b [size=150%]c[/size][/color]\n[url=x][img=8x9]coin[/img][/url] \
    [wave amp=2][shake]אב[/shake][/wave] [outline size=2 color=red][shadow x=-1]{name}[/shadow][/outline][lb]";

fn style_of(markup: &Markup, source: &str) -> SpanStyle {
    let text = markup.parse(source).unwrap();
    assert_eq!((text.plain_text(), text.spans().len()), ("x", 1));
    text.spans()[0].style.clone()
}

#[test]
fn each_tag_sets_its_field() {
    let mut markup = Markup::new();
    let font = Game::default().tiny_font(Outlines::TrueType, "x", 6);
    markup.font_add("tiny", font).color_add("red", Color::BLUE);
    let style = |source| style_of(&markup, source);
    for (source, bytes) in [
        ("[color=#f80]x[/color]", [255, 136, 0, 255]),
        ("[color=#f804]x[/color]", [255, 136, 0, 68]),
        ("[color=\"#12aBcd\"]x[/color]", [0x12, 0xab, 0xcd, 255]),
        ("[color=#12abcd80]x[/color]", [0x12, 0xab, 0xcd, 128]),
        (
            "[color=\u{2068}yellow\u{2069}]x[/color]",
            [255, 255, 0, 255],
        ),
        ("[color=red]x[/color]", [0, 0, 255, 255]),
    ] {
        assert_eq!(style(source), SpanStyle::colored(Color::from_bytes(bytes)));
    }
    assert_eq!(style("[font=tiny]x[/font]").font, Some(font));
    assert_eq!(style("[font_size=9.5]x[/font_size]").size, Some(9.5));
    assert_eq!(style("[url=a b=c]x[/url]"), SpanStyle::linked("a b=c"));
    assert!(style("[u]x[/u]").underline);
    let outline = style("[outline size=2 color=white]x[/outline]").outline;
    assert_eq!(outline, Some(TextOutline::new(2.0, Color::WHITE)));
    let shadow = style("[shadow y=-3]x[/shadow]").shadow;
    assert_eq!(shadow, Some(TextShadow::new(vec2(1.0, -3.0), Color::BLACK)));
    assert_eq!(
        style("[wave freq=2 amp=5]x[/wave]").wave,
        Some(Wave::new(5.0, 2.0))
    );
    assert_eq!(
        style("[shake level=4]x[/shake]").shake,
        Some(Shake::new(4.0, 20.0))
    );
    let escapes = markup.parse("[lb]a[rb]] {b}[br]").unwrap();
    assert_eq!(escapes, RichText::from("[a]] {b}\n"));
}

#[test]
fn nested_tags_add_up_and_equal_the_same_text_from_code() {
    let mut markup = Markup::new();
    markup.style_add("url", SpanStyle::colored(Color::BLUE));
    markup.style_add("hot", SpanStyle::colored(Color::RED));
    let link = |color| SpanStyle {
        color: Some(color),
        ..SpanStyle::linked("t")
    };
    let mut built = RichText::from("a");
    built
        .push_span("b", &link(Color::BLUE))
        .push_span("c", &link(Color::RED));
    built
        .push_span("d", &link(Color::BLUE))
        .push_span("e", &link(Color::BLUE))
        .push("f");
    assert_eq!(
        markup
            .parse("a[url=t]b[hot]c[/hot]de[/url][u][/u]f")
            .unwrap(),
        built
    );
    assert_eq!(*RichText::new().append(&built), built);

    let sizes = |source| {
        let style = style_of(&markup, source);
        (style.size, style.scale)
    };
    assert_eq!(
        sizes("[size=200%][size=150%]x[/size][/size]"),
        (None, Some(3.0))
    );
    assert_eq!(
        sizes("[size=10][size=50%]x[/size][/size]"),
        (Some(10.0), Some(0.5))
    );
    assert_eq!(
        sizes("[size=50%][size=10]x[/size][/size]"),
        (Some(10.0), None)
    );
}

#[test]
fn an_image_given_one_side_keeps_its_proportions() {
    let (mut game, mut markup) = (Game::default(), Markup::new());
    let coin = game.texture(uvec2(8, 4), Color::RED);
    markup.image_add("coin", coin);
    for (tag, size) in [
        ("img", vec2(8.0, 4.0)),
        ("img=16", vec2(16.0, 8.0)),
        ("img=3x5", vec2(3.0, 5.0)),
        ("img height=2", vec2(4.0, 2.0)),
    ] {
        let text = markup.parse(&format!("[{tag}]coin[/img]")).unwrap();
        assert_eq!(
            text,
            *RichText::new().push_image(InlineImage::sized(coin, size))
        );
    }
}

#[test]
fn broken_markup_names_the_place_and_the_cause() {
    for (source, place, cause) in [
        ("é\r\nשב [u", (2, 4), "this `[` has no `]`"),
        ("a [u]b", (1, 3), "`[u]` has no `[/u]`"),
        (
            "[u][wave]a[/u]",
            (1, 11),
            "expected `[/wave]`, and found `[/u]`",
        ),
        ("a\n\n[/u]", (3, 1), "`[/u]` closes no tag"),
        (
            "[b]a[/b]",
            (1, 1),
            "no tag called `b`: add it with `style_add`",
        ),
        ("[color=rde]", (1, 1), "no colour called `rde`"),
        (
            "[color=#12345]",
            (1, 1),
            "hexadecimal digits, and found `#12345`",
        ),
        (
            "[color]",
            (1, 1),
            "expected `=` and a colour, and found nothing",
        ),
        ("[font=x]", (1, 1), "no font called `x`"),
        ("[img]x[/img]", (1, 1), "no image called `x`"),
        ("[img]x", (1, 1), "`[img]` has no `[/img]`"),
        (
            "[size=NaN]",
            (1, 1),
            "above 0, up to 65536, and found `NaN`",
        ),
        ("[size=-4]", (1, 1), "and found `-4`"),
        ("[wave amp=inf]", (1, 1), "and found `inf`"),
        ("[wave speed=2]", (1, 1), "`[wave]` does not take `speed`"),
        ("[u=1]", (1, 1), "`[u]` does not take `=1`"),
        ("Hi {nmae}", (1, 4), "no argument called `nmae`"),
        ("Hi {name", (1, 4), "not part of a `{name}`"),
    ] {
        let error = Markup::new().format(source, &[("name", &1)]).unwrap_err();
        let (message, (line, column)) = (error.to_string(), place);
        assert!(
            message.contains(&format!("line {line}, column {column}:")),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn markup_is_read_up_to_its_limits() {
    let cause = |source: String| Markup::new().parse(&source).err().map(|it| it.cause);
    let nested = |depth| "[u]".repeat(depth) + &"[/u]".repeat(depth);
    let spans = |count| "[u]a[/u]b".repeat(count);
    let link = |length: usize| format!("[url={}][/url]", "a".repeat(length - 4));
    let text = |length| "a".repeat(length);
    let limits: [(&dyn Fn(usize) -> String, _, _); 4] = [
        (&nested, Markup::MAX_DEPTH, MarkupCause::TooDeep),
        (&spans, Markup::MAX_SPANS, MarkupCause::TooManySpans),
        (&link, Markup::MAX_TAG_BYTES, MarkupCause::TagTooLong),
        (&text, Fonts::MAX_TEXT_BYTES, MarkupCause::TooLong),
    ];
    for (source, limit, error) in limits {
        assert_eq!(cause(source(limit)), None);
        assert_eq!(cause(source(limit + 1)), Some(error));
    }
}

#[test]
fn any_name_stays_text() {
    let pool = "[|]|{|}|/|=| |\"|\\|\n|a|é|lb|[lb]|[/color]|[color=blue]|[img]|[url=x]|{name}|{{";
    let pool: Vec<_> = pool.split('|').collect();
    let (markup, mut rng) = (Markup::new(), Rng::new(3));
    for _ in 0..3000 {
        let name: String = (0..rng.below(7))
            .map(|_| *rng.choose(&pool).unwrap())
            .collect();
        let mut expected = RichText::from("<");
        expected
            .push_span(&name, &SpanStyle::colored(Color::RED))
            .push(">");
        let joined = format!("<[color=red]{}[/color]>", escape_markup(&name));
        assert_eq!(markup.parse(&joined).unwrap(), expected);
        assert_eq!(markup.format(&joined, &[]).unwrap(), expected);
        let filled = |source| markup.format(source, &[("name", &name)]).unwrap();
        assert_eq!(filled("<[color=red]{name}[/color]>"), expected);
        let link = filled("[url={name}]x[/url]");
        assert_eq!(
            link,
            *RichText::new().push_span("x", &SpanStyle::linked(&name))
        );
    }
}

#[test]
fn no_name_reorders_the_words_around_it() {
    let pool: Vec<_> = "אس٣a1 !\u{202a}\u{202b}\u{202c}\u{202e}\u{200f}\u{2066}\u{2067}\u{2069}"
        .chars()
        .collect();
    let (mut fonts, mut rng) = (Fonts::new(), Rng::new(4));
    for _ in 0..500 {
        let name: String = (0..rng.below(6))
            .map(|_| *rng.choose(&pool).unwrap())
            .collect();
        let text = Markup::new()
            .format("{name}: 12 up", &[("name", &name)])
            .unwrap();
        let geometry = fonts
            .geometry_of(text.plain_text(), &TextStyle::default())
            .unwrap();
        let (before, after) = geometry.glyphs().split_at(geometry.glyphs().len() - 7);
        let mut edge = before.iter().map(|it| it.rect.max.x).fold(0.0, f32::max);
        for glyph in after {
            assert!(glyph.rect.min.x > edge - 0.01, "{name:?}");
            edge = glyph.rect.max.x;
        }
    }
}

#[test]
fn mutated_markup_is_an_error_or_can_be_drawn() {
    let (mut game, mut markup, mut rng) = (Game::default(), Markup::new(), Rng::new(6));
    markup.image_add("coin", game.texture(uvec2(4, 4), Color::RED));
    let label = game.label(Vec2::ZERO, "", &wrapped(60.0));
    let spare: Vec<_> = SAMPLE
        .chars()
        .chain("\t\u{ad}\u{301}\u{2069}90-".chars())
        .collect();
    let mut drawn = 0;
    for _ in 0..2000 {
        let mut source: Vec<_> = SAMPLE.chars().collect();
        for _ in 0..=rng.below(2) {
            let at = rng.below(source.len());
            let added: Vec<_> = (0..rng.below(3))
                .map(|_| *rng.choose(&spare).unwrap())
                .collect();
            source.splice(at..at + rng.below(2), added);
        }
        let source: String = source.into_iter().collect();
        match markup.format(&source, &[("name", &"Ann")]) {
            Ok(text) => {
                game.fonts
                    .set_rich_text(&mut game.stage, label, &text)
                    .unwrap();
                game.prepare(1.0).unwrap();
                drawn += usize::from(!game.quads(label).is_empty());
            }
            Err(error) => assert!(source[error.offset..].starts_with(['[', '{', '}'])),
        }
    }
    assert!((100..1900).contains(&drawn), "{drawn}");
}
