use stage_ui::{LanguageFile, Languages};

use super::{add, languages_of, lines, say};

fn four() -> Languages {
    languages_of(&[
        ("en", "a = en\nb = en\nc = en\nd = en"),
        ("pt_br", "a = pt-BR"),
        ("pt", "a = pt\nb = pt"),
        ("es", "c = es\n  .hint = es\n-own = term"),
    ])
}

fn abcd(languages: &Languages) -> String {
    ["a", "b", "c", "d"]
        .map(|key| say(languages, key))
        .join(" ")
}

#[test]
fn a_message_comes_from_the_variety_then_the_language_then_the_fallbacks() {
    let mut languages = four();
    assert!(languages.available().eq(["en", "pt-BR", "pt", "es"]));
    assert_eq!(languages.current(), Some("en"));
    languages.set_current("pt-BR").unwrap();
    assert_eq!(abcd(&languages), "pt-BR pt en en");
    languages.set_fallbacks(&["es", "pt", "en"]).unwrap();
    assert!(languages.chain().eq(["pt-BR", "pt", "es", "en"]));
    assert_eq!(abcd(&languages), "pt-BR pt es en");
    languages.set_fallbacks(&[]).unwrap();
    assert_eq!(abcd(&languages), "pt-BR pt c d");
}

#[test]
fn a_tag_finds_the_closest_language_however_it_is_spelt() {
    let mut languages = four();
    for (tag, found) in [("PT_br.UTF-8", "pt-BR"), ("es-419", "es"), ("pt-PT", "pt")] {
        languages.set_current(tag).unwrap();
        assert_eq!(languages.current(), Some(found));
    }
    add(&mut languages, "pt-PT", "late.ftl", "a = late").unwrap();
    assert_eq!(abcd(&languages), "late pt en en");
}

#[test]
fn an_unknown_or_malformed_tag_is_an_error_and_changes_nothing() {
    let mut languages = four();
    assert_eq!(
        languages.set_current("est").unwrap_err().to_string(),
        "the language \"est\" is not loaded; these are: en, pt-BR, pt, es"
    );
    assert!(languages.set_fallbacks(&["es", ""]).is_err());
    for tag in ["", "english", "en.ftl", "é"] {
        let error = add(&mut languages, tag, "x.ftl", "a = x").unwrap_err();
        assert!(error.to_string().contains("is not a language tag"), "{tag}");
    }
    assert!(languages.chain().eq(["en"]));
}

#[test]
fn a_variety_shares_and_replaces_the_terms_of_its_language() {
    let mut languages = languages_of(&[
        ("en-GB", "-colour = colour\nbye = { -game }, cheerio"),
        (
            "en",
            "-game = Mine\n-colour = color\npick = Pick a { -colour }",
        ),
    ]);
    assert_eq!(say(&languages, "pick"), "Pick a colour");
    assert_eq!(say(&languages, "bye"), "Mine, cheerio");
    languages.set_current("en-US").unwrap();
    assert_eq!(say(&languages, "pick"), "Pick a color");
}

#[test]
fn the_files_of_a_language_refer_to_each_other_and_are_replaced_by_name() {
    let mut languages = languages_of(&[("en", "title = { -game }\nold = x")]);
    add(&mut languages, "en", "terms.ftl", "-game = Mine").unwrap();
    let before = languages.clone();
    add(&mut languages, "en", "en.ftl", "title = { -game } 2").unwrap();
    assert_eq!(
        [say(&languages, "title"), say(&languages, "old")],
        ["Mine 2", "old"]
    );
    assert_eq!(say(&before, "title"), "Mine");

    let swapped = [
        ("terms.ftl", "title = { -game } 3"),
        ("en.ftl", "-game = Pit"),
    ];
    let files = swapped.map(|(name, text)| ("en", LanguageFile::parse(name, text).unwrap()));
    languages.files_add(files).unwrap();
    assert_eq!(say(&languages, "title"), "Pit 3");
}

#[test]
fn keys_that_only_some_languages_have_are_listed() {
    let expected =
        "en c.hint, es a, es b, es d, pt c, pt c.hint, pt d, pt-BR c, pt-BR c.hint, pt-BR d";
    let found = four().untranslated().into_iter();
    let found: Vec<_> = found
        .map(|one| format!("{} {}", one.language, one.key))
        .collect();
    assert_eq!(found.join(", "), expected);
    let whole = languages_of(&[("en", "a = 1"), ("de", "a = 2"), ("de-AT", "")]);
    assert_eq!(lines(whole.untranslated()), [""; 0]);
}

#[test]
fn the_direction_follows_the_script_or_else_the_language() {
    let runs_left = |tag: &&str| languages_of(&[(tag, "")]).is_right_to_left();
    let right_to_left = ["ar", "ar-EG", "he", "fa", "ur", "ckb", "pa-Arab", "pa-PK"];
    let left_to_right = [
        "en", "ms", "uz", "az", "pa", "ha", "ar-Latn", "arn", "zh-Hant",
    ];
    assert_eq!(right_to_left.into_iter().find(|tag| !runs_left(tag)), None);
    assert_eq!(left_to_right.into_iter().find(runs_left), None);
    assert!(!Languages::default().is_right_to_left());
}
