//! What edits do to the text. Random ones are checked against a plain model, and against what must
//! always hold.

use stage_text::Fonts;
use stage_ui::{label, text_area, text_field};
use unicode_segmentation::UnicodeSegmentation;

use super::*;

/// Graphemes that never join their neighbours, so a text of them is a list of them.
const WHOLE: [&str; 10] = ["a", "b", "7", " ", ".", "e\u{301}", "א", "日", "👨‍👩‍👧", "🇫🇷"];
/// Parts of graphemes, and what a field must not keep.
const PARTS: [&str; 18] = [
    "a", " ", "\u{301}", "\u{200d}", "👩", "🇫", "ᄀ", "ᅡ", "क", "्", "\r", "\n", "\u{0}", "\u{600}",
    "א", "ل", "\u{202e}", "\u{ad}",
];

/// A list of graphemes, with offsets that count them.
#[derive(Default)]
struct Model {
    graphemes: Vec<&'static str>,
    anchor: usize,
    caret: usize,
}

impl Model {
    fn bytes(&self, count: usize) -> usize {
        self.graphemes[..count].concat().len()
    }

    /// Replaces the selection or, if it is empty, what lies between the caret and `or_to`.
    fn replace(&mut self, or_to: usize, new: &[&'static str]) {
        let other = if self.anchor == self.caret {
            or_to
        } else {
            self.anchor
        };
        let (start, end) = (other.min(self.caret), other.max(self.caret));
        self.graphemes.splice(start..end, new.iter().copied());
        (self.anchor, self.caret) = (start + new.len(), start + new.len());
    }
}

#[test]
fn random_edits_match_a_list_of_graphemes() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let most = 1 + below(&mut rng, 12);
        let mut rig = Rig::new(text_field(IT, "").max_length(most).filter(|it| it != '7'));
        let mut model = Model::default();
        for _ in 0..60 {
            let length = model.graphemes.len();
            match below(&mut rng, 7) {
                way @ 0..3 => {
                    let mut new = some_of(&mut rng, 3, &WHOLE);
                    let text = new.concat();
                    if way == 2 {
                        assert_eq!(rig.tick(composing(&text)), []);
                    }
                    match way {
                        0 => rig.paste_text(&text),
                        _ => rig.tick([composing(""), typed(&text)].concat()),
                    };
                    new.retain(|&it| it != "7");
                    new.truncate(most - length + model.anchor.abs_diff(model.caret));
                    if !new.is_empty() {
                        model.replace(model.caret, &new);
                    }
                }
                3 => {
                    rig.key(Key::Backspace);
                    model.replace(model.caret.saturating_sub(1), &[]);
                }
                4 => {
                    rig.key(Key::Delete);
                    model.replace(length.min(model.caret + 1), &[]);
                }
                way => {
                    model.caret = below(&mut rng, length + 1);
                    model.anchor = if way == 5 {
                        model.caret
                    } else {
                        below(&mut rng, model.caret + 1)
                    };
                    rig.select(model.bytes(model.anchor)..model.bytes(model.caret));
                }
            }
            assert_eq!(rig.written(), model.graphemes.concat(), "seed {seed}");
            assert_eq!(
                rig.selected(),
                model.bytes(model.anchor)..model.bytes(model.caret)
            );
        }
    }
}

#[test]
fn any_keys_keep_the_rules_and_undo_walks_back_through_texts_that_there_were() {
    use Key::*;
    const KEYS: [Key; 12] = [
        Backspace, Delete, Left, Right, Up, Down, Home, End, PageUp, Z, X, Enter,
    ];
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let (most, multiline) = (1 + below(&mut rng, 16), seed % 2 == 0);
        let first = some_of(&mut rng, 9, &PARTS).concat();
        let field = if multiline {
            text_area(IT, first, 2)
        } else {
            text_field(IT, first)
        };
        let mut rig = Rig::new(field.max_length(most).width(50.0));
        let mut texts = vec![rig.written().to_owned()];
        for _ in 0..50 {
            let new = some_of(&mut rng, 4, &PARTS).concat();
            let mut keys = vec![KEYS[below(&mut rng, KEYS.len())]];
            for modifier in [CTRL, SHIFT] {
                keys.splice(..0, (below(&mut rng, 2) == 0).then_some(modifier));
            }
            let events = match below(&mut rng, 7) {
                0 => rig.tick(typed(&new)),
                1 => rig.paste_text(&new),
                2 => [rig.tick(composing(&new)), rig.tick(composing(""))].concat(),
                _ => rig.keys(&keys),
            };
            let (text, range) = (rig.written(), rig.selected());
            let starts: Vec<_> = text.grapheme_indices(true).map(|(at, _)| at).collect();
            let is_boundary = |at| at == text.len() || starts.contains(&at);
            assert!(
                is_boundary(range.start) && is_boundary(range.end),
                "{range:?} of {text:?}"
            );
            assert!(starts.len() <= most, "{text:?} is longer than {most}");
            assert!(
                text.chars()
                    .all(|it| !it.is_control() || (it == '\n' && multiline))
            );
            let is_told = events.contains(&UiEvent::Edited(IT, text.into()));
            assert!(is_told || texts.last().is_some_and(|last| last == text));
            texts.push(text.to_owned());
        }
        let redo_all = chord(&[CTRL, Y]).into_iter().cycle().take(4 * 50);
        rig.tick(redo_all.clone());
        let last = rig.written().to_owned();
        assert!(
            undo_all(&mut rig).iter().all(|text| texts.contains(text)),
            "seed {seed}"
        );
        assert_eq!(rig.written(), texts[0]);
        rig.tick(redo_all);
        assert_eq!(rig.written(), last);
    }
}

fn type_each(rig: &mut Rig, text: &str) {
    text.graphemes(true).for_each(|it| _ = rig.tick(typed(it)));
}

/// The text after each undo that does something.
fn undo_all(rig: &mut Rig) -> Vec<String> {
    let undo = || match rig.keys(&[CTRL, Key::Z]).pop()? {
        UiEvent::Edited(_, text) => Some(text),
        _ => None,
    };
    std::iter::from_fn(undo).collect()
}

#[test]
fn undo_takes_back_a_word_a_run_of_erasing_or_a_paste() {
    let mut rig = Rig::new(text_field(IT, ""));
    type_each(&mut rig, "one two");
    (0..2).for_each(|_| _ = rig.key(Key::Backspace));
    rig.paste_text("ea");
    rig.paste_text("m");
    type_each(&mut rig, "s");
    rig.key(Key::Home);
    (0..4).for_each(|_| _ = rig.key(Key::Delete));
    rig.keys(&[CTRL, Key::A]);
    type_each(&mut rig, "new");
    let expected = [
        "teams",
        "one teams",
        "one team",
        "one tea",
        "one t",
        "one two",
        "one ",
        "",
    ];
    assert_eq!(undo_all(&mut rig), expected);

    (0..8).for_each(|_| _ = rig.keys(&[CTRL, SHIFT, Key::Z]));
    rig.keys(&[CTRL, Key::Z]);
    assert_eq!((rig.written(), rig.selected()), ("teams", 0..5));
}

#[test]
fn the_history_is_bounded() {
    let mut rig = Rig::new(text_field(IT, "").max_length(1));
    for letter in ["a", "b"].into_iter().cycle().take(205) {
        rig.tick([chord(&[CTRL, Key::A]), typed(letter)].concat());
    }
    assert_eq!(undo_all(&mut rig).len(), 200);
}

#[test]
fn more_text_than_can_be_laid_out_is_cut_between_graphemes() {
    // Equal paragraphs are shaped only once, which keeps this quick.
    let huge = format!("{}\n", "e\u{301}".repeat(20)).repeat(1200);
    let mut rig = Rig::new(text_area(IT, huge.as_str(), 2));
    let full = rig.written().to_owned();
    assert!(huge.starts_with(&full) && full.ends_with('\u{301}'));
    assert!(Fonts::MAX_TEXT_BYTES - full.len() < 3);
    assert_eq!(rig.tick([typed("日"), composing("日本")].concat()), []);
    rig.tick(composing(""));
    rig.ui.set_text(&mut rig.ctx, IT, "").unwrap();
    rig.ui.set_text(&mut rig.ctx, IT, &huge).unwrap();
    assert_eq!(rig.written(), full);

    // Each of these steps holds the text twice, and only two of them are remembered.
    let replace = [chord(&[CTRL, Key::A]), vec![Event::Paste(huge)]].concat();
    rig.tick([replace.clone(), replace.clone(), replace].concat());
    assert_eq!(rig.written(), full);
    assert_eq!(undo_all(&mut rig).len(), 2);
}

#[test]
fn line_ends_are_spaces_in_one_line_and_newlines_in_many() {
    let text = "a\r\nb\rc\u{2028}d\te\u{0}\n";
    let mut line = Rig::new(text_field(IT, ""));
    let mut area = Rig::new(text_area(IT, "", 3));
    for rig in [&mut line, &mut area] {
        rig.paste_text(text);
    }
    assert_eq!(
        (line.written(), area.written()),
        ("a b c d e", "a\nb\nc\nd\te\n")
    );
}

#[test]
fn an_accent_joins_a_letter_in_a_full_field_but_not_that_of_a_refused_letter() {
    let mut rig = Rig::new(text_field(IT, "abc").max_length(2));
    rig.tick(typed("\u{301}"));
    rig.tick(typed("e\u{302}"));
    assert_eq!(rig.written(), "ab\u{301}");
}

#[test]
fn a_phones_correction_of_what_was_refused_takes_nothing_else_back() {
    let mut rig = Rig::new(text_field(IT, "").max_length(3));
    type_each(&mut rig, "tehm");
    let backspace = chord(&[Key::Backspace]);
    rig.tick(
        [
            backspace.clone(),
            backspace.clone(),
            backspace,
            typed("hem"),
        ]
        .concat(),
    );
    assert_eq!(rig.written(), "the");
    rig.key(Key::Backspace);
    assert_eq!(rig.written(), "th");
}

#[test]
fn words_keep_their_apostrophes_and_symbols_go_in_runs() {
    let mut rig = Rig::new(text_area(IT, "don't... 3.14 שלום\n😀😀 x", 3));
    for rest in [
        "don't... 3.14 שלום\n😀😀 ",
        "don't... 3.14 שלום\n",
        "don't... 3.14 ",
        "don't... ",
    ] {
        rig.keys(&[CTRL, Key::Backspace]);
        assert_eq!(rig.written(), rest);
    }
    rig.key(Key::Home);
    for rest in ["... ", " ", ""] {
        rig.keys(&[Key::LeftAlt, Key::Delete]);
        assert_eq!(rig.written(), rest);
    }
}

#[test]
fn text_from_the_game_keeps_the_rules_and_makes_no_event() {
    let mut rig = Rig::new(text_field(IT, "abc").filter(char::is_alphabetic));
    rig.select(1..1);
    for _ in 0..2 {
        rig.ui.set_text(&mut rig.ctx, IT, "A-B-C").unwrap();
        assert_eq!(rig.keys(&[CTRL, Key::Z]), []);
        assert_eq!((rig.written(), rig.selected()), ("ABC", 1..1));
    }
    let error = rig
        .ui
        .show(&mut rig.ctx, label("Name").max_length(3))
        .unwrap_err();
    assert!(
        error.to_string().contains("\"label\" is not a text field"),
        "{error}"
    );
}

#[test]
fn no_pile_of_accents_gets_round_the_length_limit() {
    let mut rig = Rig::new(text_field(IT, "").max_length(3));
    let pile = |count| "\u{301}".repeat(count);
    rig.paste_text(&format!("a{}b", pile(33_000)));
    (0..40).for_each(|_| _ = rig.tick(typed(&pile(1))));
    assert_eq!(rig.written(), format!("a{0}b{0}", pile(31)));

    // Each of these goes in before the last, which then joins it.
    let mut rig = Rig::new(text_field(IT, "").max_length(3));
    for _ in 0..9 {
        rig.select(0..0);
        rig.paste_text(&pile(30));
    }
    assert_eq!(rig.written(), pile(90));
}
