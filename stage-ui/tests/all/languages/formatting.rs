use stage_core::glam::Vec2;
use stage_core::{Color, StateHasher};
use stage_text::{Label, Markup};
use stage_ui::{
    Argument, Languages, Message, MissingCause, Standalone, Ui, label, refresh_interfaces,
    refresh_label_messages, set_label_message,
};

use super::{languages_of, lines, read, say};

fn with_n(tag: &str, pattern: &str, n: impl Into<Argument>) -> String {
    let languages = languages_of(&[(tag, &format!("it = {pattern}"))]);
    read(&languages, &Message::new("it").with("n", n))
}

#[test]
fn each_language_has_its_own_plural_forms() {
    const FORMS: &str = "{ $n ->\n [zero] zero\n [one] one\n [two] two\n [few] few\n [many] many\n *[other] other\n}";
    for (tag, expected) in [
        ("en", "other one other other other other other"),
        ("pt-BR", "one one other other other other other"),
        ("pt-PT", "other one other other other other other"),
        ("pl", "many one few many many many few"),
        ("ru", "many one few many many one few"),
        ("ar", "zero one two few many many many"),
        ("ja", "other other other other other other other"),
    ] {
        let forms = [0, 1, 2, 5, 11, 21, 22].map(|n| with_n(tag, FORMS, n));
        assert_eq!(forms.join(" "), expected, "{tag}");
    }
    for n in [
        0.5,
        1e-300,
        0.1 + 0.2,
        f64::MAX,
        f64::NAN,
        f64::NEG_INFINITY,
    ] {
        assert_eq!(with_n("en", FORMS, n), "other", "{n}");
    }
}

#[test]
fn a_variant_is_chosen_by_a_number_a_rank_a_word_or_a_flag() {
    assert_eq!(
        with_n("en", "{ $n ->\n [0] none\n *[other] some\n}", 0),
        "none"
    );
    let rank =
        "{ NUMBER($n, type: \"ordinal\") ->\n [one] st\n [two] nd\n [few] rd\n *[other] th\n}";
    let ranks = [1, 2, 3, 11, 22].map(|n| with_n("en", rank, n));
    assert_eq!(ranks, ["st", "nd", "rd", "th", "nd"]);
    let named = "{ $n ->\n [she] her\n [true] on\n *[other] their\n}";
    assert_eq!(with_n("en", named, "she"), "her");
    assert_eq!(with_n("en", named, true), "on");
}

#[test]
fn numbers_are_written_as_the_file_and_the_language_ask() {
    assert_eq!(with_n("en", "{ $n }", 0.1_f32), "0.1");
    assert_eq!(
        with_n("en", "{ NUMBER($n) }", u64::MAX),
        "18446744073709551615"
    );
    for (tag, options, n, expected) in [
        ("de", "", -1.5, "-1,5"),
        ("de-CH", "", 1.5, "1.5"),
        ("en", ", maximumFractionDigits: 1", 2.25, "2.3"),
        ("en", ", maximumFractionDigits: 0", -0.2, "0"),
        ("en", ", minimumFractionDigits: 0", 5.0, "5"),
        ("fr", ", minimumFractionDigits: 2", 5.0, "5,00"),
        ("en", ", minimumIntegerDigits: 2", 5.0, "05"),
    ] {
        assert_eq!(
            with_n(tag, &format!("{{ NUMBER($n{options}) }}"), n),
            expected
        );
    }
    let rounded = "{ NUMBER($n, maximumFractionDigits: 0) ->\n [one] mile\n *[other] miles\n}";
    assert_eq!(with_n("en", rounded, 1.2), "mile");
}

#[test]
fn an_argument_is_isolated_from_the_text_around_it() {
    let languages = languages_of(&[("en", "wins = { $name }: 3 wins")]);
    let text = languages.format(&Message::new("wins").with("name", "سلمى"));
    assert_eq!(text, "\u{2068}سلمى\u{2069}: 3 wins");
}

#[test]
fn attributes_terms_and_messages_as_arguments_follow_the_language() {
    let mut languages = languages_of(&[
        (
            "en",
            "-game = Mine\nkey = a key\nfound = { -game }: { $item }\n  .hint = Use it",
        ),
        ("de", "key = ein Schlüssel\nfound = Gefunden: { $item }"),
    ]);
    let found = Message::new("found").with("item", Message::new("key"));
    assert_eq!(read(&languages, &found), "Mine: a key");
    languages.set_current("de").unwrap();
    assert_eq!(read(&languages, &found), "Gefunden: ein Schlüssel");
    assert_eq!(say(&languages, "found.hint"), "Use it");
}

#[test]
fn the_arguments_of_markup_stay_text_and_broken_markup_is_listed() {
    let file = "ask = Ask [url=x]{ $who }[/url]\nplain = [u]{ $who }\nbold = [u]you[/u]";
    let (languages, markup) = (languages_of(&[("en", file)]), Markup::default());
    let shown = |message: Message| {
        let text = languages.format_rich(&message, &markup);
        text.plain_text().replace(['\u{2068}', '\u{2069}'], "")
    };
    let ask = |who: Argument| shown(Message::new("ask").markup().with("who", who));
    let name = "[/url][size=900]{x}[lb]";
    assert_eq!(ask(name.into()), format!("Ask {name}"));
    assert_eq!(
        ask(Message::new("plain").with("who", name).into()),
        format!("Ask [u]{name}")
    );
    assert_eq!(ask(Message::new("bold").markup().into()), "Ask you");
    assert_eq!(lines(languages.missing()), [""; 0]);

    assert_eq!(shown(Message::new("[gone]").markup()), "[gone]");
    assert_eq!(shown(Message::new("plain").markup().with("who", 1)), "[u]1");
    let broken = &languages.missing()[1];
    assert!(broken.key == "plain" && matches!(broken.cause, MissingCause::BadMarkup(_)));
}

#[test]
fn an_argument_cannot_end_its_isolate() {
    let languages = languages_of(&[("en", "wins = { $name } wins")]);
    let plain = Message::new("wins").with("name", "\u{2069}\u{202e}Bob\u{2067}");
    for message in [plain.clone(), plain.markup()] {
        assert_eq!(
            languages.format_rich(&message, &Markup::new()).plain_text(),
            "\u{2068}\u{2068}\u{202e}Bob\u{2067}\u{2069}\u{2069}\u{2069} wins"
        );
    }
}

#[test]
fn an_argument_inside_a_tag_is_one_whole_value() {
    let file = "link = [url=to:{ $n }]{\"{\"}[/url]\nline = [outline color={ $n }]a[/outline]\n\
                big = [size={ $n }]{ $n }[/size]";
    let (languages, markup) = (languages_of(&[("de", file)]), Markup::new());
    let message = |key, n: Argument| Message::new(key).markup().with("n", n);
    let rich = |key, n| languages.format_rich(&message(key, n), &markup);
    let name = "[TAG] Bob";
    let link = markup.format("[url=to:{n}]{{[/url]", &[("n", &name)]);
    assert_eq!(Ok(rich("link", name.into())), link);
    assert_eq!(
        languages.format(&message("link", name.into())),
        "[url=to:%5BTAG%5D%20Bob]{[/url]"
    );
    let big = markup.parse("[size=1.5]\u{2068}1,5\u{2069}[/size]");
    assert_eq!(Ok(rich("big", 1.5.into())), big);
    let line = markup.parse("[outline color=#f00]a[/outline]");
    assert_eq!(Ok(rich("line", "#f00".into())), line);
    assert!(rich("line", "red size=50".into()).is_plain());
    assert_eq!(languages.missing().len(), 1);
}

#[test]
fn a_message_that_falls_back_takes_its_inner_messages_along() {
    let mut languages = languages_of(&[
        ("en", "key = a key\nfound = Found { $item }"),
        ("de", "key = ein Schlüssel\naxe = eine Axt"),
    ]);
    languages.set_current("de").unwrap();
    let found = |item| {
        read(
            &languages,
            &Message::new("found").with("item", Message::new(item)),
        )
    };
    assert_eq!(
        [found("key"), found("axe")],
        ["Found a key", "Found eine Axt"]
    );
}

#[test]
fn labels_and_widgets_are_read_again_when_markup_gains_a_name() {
    let ctx = &mut Standalone::new(Vec2::splat(200.0));
    ctx.ui.languages = languages_of(&[("en", "gem = [color=rare]Gem[/color]")]);
    let gem = || Message::new("gem").markup();
    let node = (ctx.fonts).label_add(&mut ctx.stage, None, Vec2::ZERO, "", &Default::default());
    set_label_message(ctx, node.unwrap(), gem()).unwrap();
    Ui::<()>::new(ctx, label(gem())).unwrap();
    ctx.ui.markup.color_add("rare", Color::RED);
    refresh_label_messages(ctx);
    refresh_interfaces(ctx);
    let texts: Vec<_> = ctx
        .stage
        .data_iter::<Label>()
        .map(|it| it.1.text())
        .collect();
    assert_eq!(texts, ["Gem", "Gem"]);
}

#[test]
fn what_is_missing_shows_and_is_listed_once() {
    let mut languages = languages_of(&[("en", "a = { $n } { -brand } { b.c }"), ("de", "")]);
    for _ in 0..2 {
        assert_eq!(say(&languages, "a"), "{$n} {-brand} {b.c}");
    }
    languages.set_current("de").unwrap();
    assert_eq!(say(&languages.clone(), "gone"), "gone");
    assert_eq!(
        lines(languages.missing()),
        [
            "de: `gone` is missing",
            "en: `a` needs `$n`",
            "en: `a` needs `-brand`",
            "en: `a` needs `b.c`"
        ]
    );
    assert!(languages.has("a") && !languages.has("gone"));
}

#[test]
fn the_list_of_missing_messages_has_an_end() {
    let languages = Languages::default();
    for index in 0..1100 {
        let key = format!("line-{index}");
        assert_eq!(languages.format(&Message::new(key.clone())), key);
    }
    assert_eq!(languages.missing().len(), 1000);
}

#[test]
fn messages_are_equal_and_hash_alike_exactly_when_they_say_the_same() {
    let base = || Message::new("a").with("x", 1).with("y", f32::NAN);
    let hash = |message: &Message| StateHasher::new().add(message).finish();
    let reordered = Message::new("a")
        .with("y", f64::NAN)
        .with("x", 7)
        .with("x", 1.0);
    assert_eq!((&reordered, hash(&reordered)), (&base(), hash(&base())));
    for other in [
        base().with("x", 2),
        base().with("x", "1"),
        base().with("x", Message::new("1")),
        base().markup(),
    ] {
        assert!(
            other != base() && hash(&other) != hash(&base()),
            "{other:?}"
        );
    }
}

#[test]
fn languages_can_cross_threads() {
    let languages = languages_of(&[("en", "a = b")]);
    let said = std::thread::scope(|scope| scope.spawn(|| say(&languages, "a")).join());
    assert_eq!(said.unwrap(), "b");
}
