use stage_core::Rng;
use stage_ui::{Languages, Message};

use super::{add, languages_of, read, say};

const SAMPLE: &str = r#"### A comment, with { and "é".
-ship = { $case ->
   *[plain] Möwe
    [of] der Möwe
}
    .gender = feminine
story =
    One line,

      and { "\u00e9" } another of { -ship(case: "of") }.
coins = { NUMBER($n, minimumFractionDigits: 1) ->
    [0] none
    [one] { $n } coin
   *[other] { $n } coins for { $name }
}
    .hint = { -ship.gender ->
        [feminine] Her { coins }
       *[other] Its { { story } } 1.5 { 2.50 }
    }
"#;

fn all_of(languages: &Languages) -> [String; 3] {
    let message = |key| Message::new(key).with("n", 2).with("name", "Ada");
    ["story", "coins", "coins.hint"].map(|key| read(languages, &message(key)))
}

fn error_of(text: &str) -> String {
    let added = add(&mut Languages::default(), "en", "en.ftl", text);
    added.expect_err(text).to_string()
}

#[test]
fn a_byte_order_mark_and_line_endings_change_nothing() {
    for text in [
        SAMPLE.to_owned(),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\n  \n{SAMPLE}# The end.\n  "),
    ] {
        assert_eq!(
            all_of(&languages_of(&[("en", &text)])),
            [
                "One line,\n\n  and é another of der Möwe.",
                "2 coins for Ada",
                "Her 2 coins for Ada"
            ]
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, expected) in [
        ("a = é { $n\n\nb = c", "1:11: expected `}`"),
        ("a = b\r\nc d = e", "2:3: expected `=` after the key"),
        ("a\u{a0}= b", "1:2: Fluent takes plain spaces here"),
        ("a = b\néa = c", "2:1: expected a key"),
        ("a =\nb = c", "1:1: `a` has no text"),
        ("a =\n\tb", "2:1: Fluent takes spaces here"),
        ("a = b\n\tc", "2:1: Fluent takes spaces here"),
        (
            "a = b\n  [u]c[/u]",
            "2:1: a line of text cannot start with `[`",
        ),
        (
            "a = b\n  .c = d\n  .e = f }",
            "3:10: unbalanced closing brace",
        ),
        (
            "a = { $n ->\n  [one] b\n}",
            "3:1: one variant must be the default",
        ),
        ("a = { \"\\ué\" }", "1:10: invalid unicode escape"),
        (
            "a = b\n\na = c",
            "3:1: `a` is defined twice; it is also at en.ftl:1",
        ),
        ("a = b\n .c = d\n .c = e", "3:3: `a.c` is defined twice"),
        (
            "-a = b\na = c",
            "2:1: `a` needs another name, since `-a` is at en.ftl:1",
        ),
        (
            "a = { DATETIME($n) }",
            "1:7: there is no function `DATETIME`",
        ),
        (
            "a = { NUMBER($n, style: \"percent\") }",
            "1:18: `NUMBER` does not support `style`",
        ),
        (
            "a = { NUMBER($n, minimumFractionDigits: 99) }",
            "1:18: `minimumFractionDigits` must",
        ),
        (
            "a = { 1.00000000000000000000000 }",
            "1:7: a number may have at most 15 digits",
        ),
        (
            "a = { b.c }\nb = x\n .c = { -d }\n-d = { a }",
            "1:1: `a` refers to itself: a -> b.c -> -d -> a",
        ),
    ] {
        let error = error_of(text);
        assert!(
            error.starts_with(&format!("en.ftl:{expected}")),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn a_file_that_clashes_with_another_is_refused_and_changes_nothing() {
    let mut languages = languages_of(&[("en", "a = one { b }"), ("en-GB", "c = { a }")]);
    for (text, expected) in [
        (
            "a = two",
            "more.ftl:1:1: `a` is defined twice; it is also at en.ftl:1",
        ),
        ("b = { a }", "en.ftl:1:1: `a` refers to itself: a -> b -> a"),
        (
            "b = { c }",
            "en.ftl:1:1: `a` refers to itself: a -> b -> c -> a",
        ),
    ] {
        let error = add(&mut languages, "en", "more.ftl", text).unwrap_err();
        assert_eq!(error.to_string(), expected);
        assert_eq!(say(&languages, "a"), "one {b}");
    }
}

#[test]
fn references_that_multiply_or_run_on_are_refused() {
    let chain = |length: usize, copies: usize| -> String {
        let line = |n| {
            format!(
                "m{n} = {}\n",
                format!("{{ {{ m{} }} }}", n + 1).repeat(copies)
            )
        };
        (0..length).map(line).collect()
    };
    for text in [chain(40, 10), chain(5000, 1), chain(51, 1)] {
        assert!(error_of(&text).ends_with("expands to more than 100 arguments and references"));
    }
    assert_eq!(say(&languages_of(&[("en", &chain(50, 1))]), "m0"), "{m50}");

    let long = format!("a = {}\nb = {}", "x".repeat(20_000), "{ a }".repeat(60));
    assert_eq!(
        error_of(&long),
        "en.ftl:2:1: `b` expands to more than 1048576 bytes"
    );
}

#[test]
fn deep_nesting_is_refused_within_the_stack_of_a_page() {
    let check = || {
        for (open, close) in [("{", "}"), ("{ $n ->\n *[a] ", "\n}"), ("{ NUMBER(", ")}")] {
            for depth in [128, 256, 20_000] {
                let error = error_of(&format!(
                    "a = {}1{}",
                    open.repeat(depth),
                    close.repeat(depth)
                ));
                assert!(
                    error.contains("more than 100") || error.contains("at most 256"),
                    "{error}"
                );
            }
        }
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(check);
    thread.unwrap().join().unwrap();
}

#[test]
fn mutated_files_format_or_give_an_error() {
    let splices =
        "{ } ( ) [ ] * - $ . = \" \\ \\u é \n \t -> # 0 1e99 {coins} {-ship} {coins.hint}";
    let splices: Vec<_> = splices.split(' ').chain([" "]).collect();
    let (mut rng, mut loaded) = (Rng::new(15), 0);
    for _ in 0..2000 {
        let mut text = SAMPLE.to_owned();
        for _ in 0..=rng.below(3) {
            let at = text.floor_char_boundary(rng.below(text.len() + 1));
            let end = text.floor_char_boundary(at + rng.below(6));
            match rng.below(8) {
                0 => text.truncate(at),
                1 => text.replace_range(at..end, ""),
                _ => text.replace_range(at..end, splices[rng.below(splices.len())]),
            }
        }
        let mut languages = Languages::default();
        match add(&mut languages, "ru", "ru.ftl", &text) {
            Ok(()) => {
                loaded += 1;
                assert!(all_of(&languages).iter().all(|text| text.len() < 1000));
            }
            Err(error) => assert!(error.to_string().starts_with("ru.ftl:"), "{error}"),
        }
    }
    assert!((200..1800).contains(&loaded), "{loaded} loaded");
}
