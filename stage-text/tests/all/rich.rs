use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Image, Rect};
use stage_text::{
    Font, InlineImage, Markup, RichText, Shake, SpanStyle, TextDirection, TextError, TextOutline,
    TextShadow, TextStyle, Wave,
};

use crate::support::{Game, area_of, cropped, in_font, ink, parsed, picture_of, shape_at, wrapped};
use crate::tiny_font::Outlines;

fn picture(source: &str, style: &TextStyle) -> Image {
    let mut game = Game::default();
    game.rich_label(Vec2::ZERO, &parsed(source), style);
    game.picture(1.0)
}

#[test]
fn a_span_has_its_colour_whatever_the_style_has_and_the_node_tints_both() {
    let mut game = Game::default();
    let style = TextStyle::sized(40.0).colored(Color::GREEN);
    let label = game.rich_label(Vec2::ZERO, &parsed("I[color=red]I[/color]"), &style);
    let image = game.picture(1.0);
    assert!(area_of(&image, [0, 255, 0]).max.x < area_of(&image, [255, 0, 0]).min.x);

    let layouts = game.fonts.stats().layouts;
    let style = style.colored(Color::BLUE);
    game.fonts
        .set_style(&mut game.stage, label, &style)
        .unwrap();
    let mut node = game.stage.node_mut(label).unwrap();
    node.set_color(Color::rgb(0.4, 1.0, 1.0)).set_alpha(0.5);
    let faded = game.picture(1.0);
    assert_eq!(area_of(&faded, [0, 0, 128]), area_of(&image, [0, 255, 0]));
    assert_eq!(area_of(&faded, [51, 0, 0]), area_of(&image, [255, 0, 0]));
    assert_eq!(game.fonts.stats().layouts, layouts);
}

#[test]
fn a_label_goes_from_plain_to_rich_and_back() {
    let (mut game, style) = (Game::default(), TextStyle::default().colored(Color::GREEN));
    let label = game.label(Vec2::ZERO, "a b", &style);
    let plain = (game.picture(1.0), game.hash());
    for source in ["a [url=x]b[/url]", "a [color=red]b[/color]", "a b"] {
        game.fonts
            .set_rich_text(&mut game.stage, label, &parsed(source))
            .unwrap();
        assert_eq!(game.picture(1.0), picture(source, &style));
        assert_eq!(
            game.data(label).links().len(),
            source.matches("[url").count()
        );
    }
    game.fonts
        .set_rich_text(&mut game.stage, label, &parsed("a [url=x]b[/url]"))
        .unwrap();
    game.fonts.set_text(&mut game.stage, label, "a b").unwrap();
    assert_eq!((game.picture(1.0), game.hash()), plain);
    assert_eq!(game.data(label).links(), []);
}

#[test]
fn a_tint_outlasts_spans_and_outlines() {
    let (mut game, style) = (Game::default(), TextStyle::default().colored(Color::GREEN));
    let label = game.label(Vec2::ZERO, "a", &style);
    game.stage.node_mut(label).unwrap().set_color(Color::RED);
    let (fonts, stage) = (&mut game.fonts, &mut game.stage);
    fonts
        .set_rich_text(stage, label, &parsed("[u]a[/u]"))
        .unwrap();
    fonts.set_text(stage, label, "a").unwrap();
    fonts
        .set_style(stage, label, &style.outlined(1.0, Color::BLUE))
        .unwrap();
    assert_eq!(stage.node(label).unwrap().color(), Color::RED);
}

#[test]
fn colours_inside_a_word_keep_its_joining_its_kerning_and_its_ligatures() {
    let style = TextStyle::sized(40.0);
    for word in ["AVATAR", "office", "السلام"] {
        let mut text = RichText::new();
        for (index, letter) in word.chars().enumerate() {
            let color = Color::rgb(1.0, (index % 2) as f32, 0.0);
            text.push_span(&letter.to_string(), &SpanStyle::colored(color));
        }
        let mut game = Game::default();
        let label = game.rich_label(Vec2::ZERO, &text, &style);
        let (rich, plain) = (game.picture(1.0), picture_of(Vec2::ZERO, word, &style, 1.0));
        assert_eq!(cropped(&rich), cropped(&plain), "{word}");

        // Each letter has its own colour, even in a ligature.
        let geometry = game.fonts.geometry(&game.stage, label).unwrap();
        for (index, glyph) in geometry.glyphs().iter().enumerate() {
            let (x, green) = (glyph.rect.center().x as u32, 255 * (index % 2) as u8);
            let mut near = (x - 2..=x + 2).flat_map(|x| (0..50).map(move |y| (x, y)));
            assert!(
                near.any(|(x, y)| rich.pixel(x, y) == Some([255, green, 0, 255])),
                "{word} {index}"
            );
        }
    }
}

#[test]
fn a_span_of_another_font_or_size_looks_as_a_label_of_it_does() {
    let (mut game, mut markup) = (Game::default(), Markup::new());
    let mono = game
        .fonts
        .font_add(Font::from_bytes(dejavu::sans_mono::regular()).unwrap());
    markup.font_add("mono", mono);
    let mut widths = |source: &str, style: &TextStyle| -> Vec<_> {
        let label = game.rich_label(Vec2::ZERO, &markup.parse(source).unwrap(), style);
        let geometry = game.fonts.geometry(&game.stage, label).unwrap();
        (geometry.glyphs().iter().map(|it| it.rect.size().x.round())).collect()
    };
    let style = TextStyle::sized(20.0);
    assert_eq!(
        widths("[font=mono]i[/font]i[size=200%]i[/size]", &style),
        [12.0, 6.0, 11.0]
    );

    let large = picture("[size=40]Hg[/size]", &style);
    let plain = picture_of(Vec2::ZERO, "Hg", &TextStyle::sized(40.0), 1.0);
    assert_eq!(cropped(&large), cropped(&plain));
}

#[test]
fn a_span_of_a_pixel_font_keeps_whole_pixels_at_its_own_size() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::TrueType, "R", 5);
    let style = TextStyle {
        smooth: false,
        ..in_font(font, 16.0)
    };
    let label = game.label(vec2(10.3, 10.3), "", &style);
    for (size, side) in [(8, 1), (24, 3)] {
        let text = parsed(&format!("[size={size}]R[/size]"));
        game.fonts
            .set_rich_text(&mut game.stage, label, &text)
            .unwrap();
        assert_eq!(cropped(&game.picture(2.0)), shape_at(2 * side));
    }
}

#[test]
fn only_the_line_with_a_large_span_grows() {
    let mut game = Game::default();
    let text = parsed("H\nH[size=48]Hg[/size]\nH");
    let label = game.rich_label(Vec2::ZERO, &text, &TextStyle::default());
    let geometry = game.fonts.geometry(&game.stage, label).unwrap();
    let heights: Vec<_> = geometry.lines().iter().map(|it| it.rect.size().y).collect();
    assert_eq!(heights, [19.0, 57.0, 19.0]);
    let metrics = game
        .fonts
        .measure_rich(&text, &TextStyle::default())
        .unwrap();
    assert_eq!(
        (metrics, metrics.size.y),
        (game.data(label).metrics(), 95.0)
    );
    let whole = Rect::from_size(metrics.size);
    assert_eq!(whole.union(ink(&game.picture(1.0))), whole);
}

#[test]
fn tabs_stop_in_the_same_places_after_any_span() {
    let mut game = Game::default();
    let mut text = parsed("i\tx\n[size=24]i\t[/size]x\n");
    text.push_image(game.texture(uvec2(9, 9), Color::RED))
        .push("\tx");
    let label = game.rich_label(Vec2::ZERO, &text, &TextStyle::default());
    let geometry = game.fonts.geometry(&game.stage, label).unwrap();
    let stops = [2, 5, 8].map(|index| geometry.glyphs()[index].rect.min.x.round());
    assert_eq!(stops, [20.0; 3]);
}

#[test]
fn an_image_stands_on_the_baseline_untinted_and_wraps_as_a_character() {
    let mut game = Game::default();
    let image = InlineImage::sized(game.texture(uvec2(2, 2), Color::RED), vec2(30.0, 25.0));
    let mut text = RichText::from("mmm");
    text.push_image(image).push("!");
    let label = game.rich_label(Vec2::ZERO, &text, &TextStyle::default());
    // The last width fits the image, but not the mark that must stay with it.
    for (width, line) in [(100.0, 0), (60.0, 1), (79.0, 1)] {
        let style = wrapped(width).colored(Color::BLUE);
        game.fonts
            .set_style(&mut game.stage, label, &style)
            .unwrap();
        let geometry = game.fonts.geometry(&game.stage, label).unwrap();
        let (glyph, row) = (&geometry.glyphs()[3], &geometry.lines()[line]);
        assert_eq!((glyph.line, row.baseline - row.rect.min.y), (line, 25.0));
        let expected = Rect::new(glyph.rect.min.x.round(), row.baseline - 25.0, 30.0, 25.0);
        assert_eq!(area_of(&game.picture(1.0), [255, 0, 0]), expected);
        assert_eq!(game.quads(label).len(), 5);
    }
}

#[test]
fn images_alone_are_drawn_and_follow_the_direction_of_their_text() {
    let mut game = Game::default();
    let [red, blue] = [Color::RED, Color::BLUE].map(|it| game.texture(uvec2(8, 8), it));
    let label = game.label(Vec2::ZERO, "", &TextStyle::default());
    for (start, step) in [("", 8.0), ("א", -8.0)] {
        let mut text = RichText::from(start);
        text.push_image(red).push_image(blue);
        game.fonts
            .set_rich_text(&mut game.stage, label, &text)
            .unwrap();
        let image = game.picture(1.0);
        let moved = area_of(&image, [255, 0, 0]).translated(vec2(step, 0.0));
        assert_eq!((moved.size().x, moved), (8.0, area_of(&image, [0, 0, 255])));
    }
}

#[test]
fn a_link_is_found_on_each_line_that_it_covers_once_it_is_revealed() {
    let mut game = Game::default();
    let text = parsed("Go [url=inn]to [color=red]the[/color] inn[/url] [url=no]now[/url]");
    let label = game.rich_label(Vec2::ZERO, &text, &wrapped(85.0));
    let links = game.data(label).links().to_vec();
    let found: Vec<_> = (links.iter())
        .map(|link| (&*link.target, link.range.clone(), link.rects.len()))
        .collect();
    assert_eq!(found, [("inn", 3..13, 2), ("no", 14..17, 1)]);
    let points = [
        vec2(4.0, 8.0),
        links[0].rects[0].center(),
        links[0].rects[1].center(),
        links[1].rects[0].center(),
    ];
    let at = |game: &Game| points.map(|point| game.data(label).link_at(point).map(str::to_owned));
    let [inn, no] = ["inn", "no"].map(|target| Some(target.to_owned()));
    assert_eq!(at(&game), [None, inn.clone(), inn.clone(), no]);
    game.fonts
        .set_reveal(&mut game.stage, label, Some(9))
        .unwrap();
    assert_eq!(at(&game), [None, inn, None, None]);
}

#[test]
fn an_underline_is_unbroken_and_lies_under_the_baseline() {
    let image = picture("[u][color=red]   [/color][/u]", &TextStyle::sized(32.0));
    assert_eq!(ink(&image), Rect::new(0.0, 33.0, 31.0, 2.0));
    assert!((0..31).all(|x| image.pixel(x, 33) == Some([255, 0, 0, 255])));
}

#[test]
fn an_underline_leaves_the_dots_of_arabic_clear() {
    let style = TextStyle::sized(40.0);
    let (bare, underlined) = (picture("بيت", &style), picture("[u]بيت[/u]", &style));
    assert!(ink(&underlined).max.y >= ink(&bare).max.y + 2.0);
}

#[test]
fn spans_that_cannot_be_drawn_are_refused_and_change_nothing() {
    let mut game = Game::default();
    let label = game.label(Vec2::ZERO, "as it was", &TextStyle::default());
    let (texture, before) = (game.texture(uvec2(2, 2), Color::RED), game.hash());
    for bad in [f32::NAN, -1.0, f32::INFINITY] {
        let mut styles: [SpanStyle; 7] = Default::default();
        styles[0].size = Some(bad);
        styles[1].scale = Some(bad);
        styles[2].outline = Some(TextOutline::new(bad, Color::RED));
        styles[3].shadow = Some(TextShadow::new(vec2(bad.sqrt(), 0.0), Color::RED));
        styles[4].wave = Some(Wave::new(1.0, bad));
        styles[5].shake = Some(Shake::new(bad, 1.0));
        let names = [
            "size", "scale", "outline", "shadow", "wave", "shake", "image",
        ];
        for (style, name) in styles.iter().zip(names) {
            let side = if name == "image" { bad } else { 1.0 };
            let mut text = RichText::new();
            text.push_image_span(InlineImage::sized(texture, vec2(1.0, side)), style);
            let error = game
                .fonts
                .set_rich_text(&mut game.stage, label, &text)
                .unwrap_err();
            assert!(error.to_string().contains(name), "{error}");
        }
        let style = TextStyle::default().outlined(bad, Color::RED);
        let error = game.fonts.set_style(&mut game.stage, label, &style);
        assert!(matches!(error, Err(TextError::BadNumber { .. })));
    }
    assert_eq!(game.hash(), before);
}

#[test]
fn extreme_spans_give_a_finite_box() {
    let mut game = Game::default();
    let texture = game.texture(uvec2(2, 2), Color::RED);
    for (number, base) in [1e-44, 1e-6, 1e9, f32::MAX]
        .into_iter()
        .flat_map(|it| [(it, 16.0), (it, 1e-30), (it, 0.0)])
    {
        let style = SpanStyle {
            size: Some(number),
            scale: Some(number),
            outline: Some(TextOutline::new(number, Color::RED)),
            wave: Some(Wave::new(number, number)),
            ..SpanStyle::linked("x")
        };
        let mut text = RichText::from("a\t");
        text.push_span(".\t", &style);
        text.push_image_span(InlineImage::sized(texture, Vec2::splat(number)), &style)
            .push("\tb");
        let label = game.rich_label(
            Vec2::ZERO,
            &text,
            &TextStyle {
                size: base,
                ..wrapped(50.0)
            },
        );
        assert!(
            game.data(label).metrics().size.is_finite(),
            "{number} {base}"
        );
        game.prepare(1.0).unwrap();
    }
}

#[test]
fn a_replaced_font_lays_rich_labels_out_again() {
    let (mut game, mut markup) = (Game::default(), Markup::new());
    let font = game
        .fonts
        .font_add(Font::from_bytes(dejavu::sans::regular()).unwrap());
    let text = markup
        .font_add("f", font)
        .parse("[url=a][font=f]iii[/font][/url]")
        .unwrap();
    let label = game.rich_label(Vec2::ZERO, &text, &TextStyle::default());
    let mono = Font::from_bytes(dejavu::sans_mono::regular()).unwrap();
    let width = |game: &Game| game.data(label).links()[0].rects[0].size().x.round();
    assert_eq!(width(&game), 13.0);
    game.fonts.font_replace(font, mono).unwrap();
    game.fonts.refresh_labels(&mut game.stage).unwrap();
    assert_eq!(width(&game), 29.0);
}

#[test]
fn every_look_has_its_own_hash() {
    let sources = "a|[u]a[/u]|[color=red]a[/color]|[color=blue]a[/color]|[url=1]a[/url]|[url=2]a[/url]|\
        [size=9]a[/size]|[wave]a[/wave]|[shake]a[/shake]|[outline]a[/outline]|[shadow]a[/shadow]";
    let plain = TextStyle::default;
    let styles = [
        plain(),
        plain().colored(Color::RED),
        plain().outlined(1.0, Color::RED),
        plain().shadowed(Vec2::ONE, Color::RED),
        TextStyle {
            direction: TextDirection::RightToLeft,
            ..plain()
        },
    ];
    let (mut game, mut hashes) = (Game::default(), std::collections::BTreeSet::new());
    for (source, style) in sources
        .split('|')
        .flat_map(|it| styles.iter().map(move |style| (it, style)))
    {
        let label = game.rich_label(Vec2::ZERO, &parsed(source), style);
        for reveal in [None, Some(0), Some(1)] {
            game.fonts
                .set_reveal(&mut game.stage, label, reveal)
                .unwrap();
            assert!(hashes.insert(game.hash()), "{source} {style:?} {reveal:?}");
        }
        game.stage.node_remove(label).unwrap();
    }
}
