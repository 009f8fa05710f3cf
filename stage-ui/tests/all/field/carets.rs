//! Where keys take the caret.

use stage_ui::{text_area, text_field};

use super::*;

/// The caret's offset and its corner after each press, until it stops moving.
fn walk(rig: &mut Rig, keys: &[Key]) -> Vec<(usize, f32, f32)> {
    let mut stops = Vec::new();
    for _ in 0..200 {
        rig.keys(keys);
        let corner = rig.caret().min;
        let stop = (rig.selected().start, corner.x, corner.y);
        if stops.last() == Some(&stop) {
            return stops;
        }
        stops.push(stop);
    }
    unreachable!("the caret goes round in circles in {:?}", rig.written())
}

fn offsets(stops: &[(usize, f32, f32)]) -> Vec<usize> {
    stops.iter().map(|stop| stop.0).collect()
}

#[test]
fn arrows_cross_whole_graphemes_and_words() {
    let mut rig = Rig::new(text_field(IT, "fi e\u{301}👨‍👩‍👧").width(300.0));
    assert_eq!(offsets(&walk(&mut rig, &[Key::Left])), [6, 3, 2, 1, 0]);
    assert_eq!(offsets(&walk(&mut rig, &[CTRL, Key::Right])), [2, 6, 24]);
    assert_eq!(
        offsets(&walk(&mut rig, &[Key::RightAlt, Key::Left])),
        [6, 3, 0]
    );
}

#[test]
fn arrows_go_the_way_that_they_point_in_mixed_text() {
    let mut rig = Rig::new(text_field(IT, "ab אבג cd").width(300.0));
    rig.key(Key::Home);
    let right = walk(&mut rig, &[Key::Right]);
    assert_eq!(offsets(&right), [1, 2, 3, 7, 5, 3, 10, 11, 12]);
    assert!(right.is_sorted_by(|a, b| a.1 < b.1), "{right:?}");
    assert_eq!(
        offsets(&walk(&mut rig, &[Key::Left])),
        [11, 10, 9, 5, 7, 9, 2, 1, 0]
    );
    assert_eq!(offsets(&walk(&mut rig, &[CTRL, Key::Right])), [2, 3, 12]);
}

#[test]
fn in_any_mix_of_directions_an_arrow_crosses_each_grapheme_once() {
    for seed in 0..25 {
        let pieces = some_of(
            &mut Rng::new(seed),
            12,
            &["a", "W", "א", "ב", "ل", "ا", " ", "1", "(", "!"],
        );
        let mut rig = Rig::new(text_field(IT, pieces.concat()).width(400.0));
        walk(&mut rig, &[Key::Left]);
        let stops = walk(&mut rig, &[Key::Right]);
        assert_eq!(stops.len(), pieces.len(), "{pieces:?}");
        assert!(
            stops.is_sorted_by(|a, b| a.1 < b.1),
            "{pieces:?}: {stops:?}"
        );
    }
}

#[test]
fn one_arrow_leads_through_all_the_lines_of_a_wrapped_paragraph() {
    for seed in 0..20 {
        let pieces = some_of(
            &mut Rng::new(seed),
            10,
            &["ab", "אבג", " ", " ", "12", "longword", "-"],
        );
        let (first, arrow) = [("a", Key::Right), ("א", Key::Left)][seed as usize % 2];
        let text = format!("{first}{}\n{first}", pieces.concat());
        let mut rig = Rig::new(text_area(IT, text.as_str(), 16).width(70.0));
        for keys in [&[arrow][..], &[CTRL, arrow]] {
            rig.keys(&[CTRL, Key::Home]);
            let stops = walk(&mut rig, keys);
            assert!(stops.is_sorted_by(|a, b| a.2 <= b.2), "{text:?}: {stops:?}");
            assert_eq!(rig.selected().start, text.len(), "{text:?}");
        }
    }
}

#[test]
fn home_is_on_the_right_of_right_to_left_text_and_an_arrow_collapses_to_its_own_side() {
    let mut rig = Rig::new(text_field(IT, "אבג"));
    let end = rig.caret().min.x;
    rig.key(Key::Home);
    assert!(end < rig.caret().min.x && rig.rect(IT).max.x - rig.caret().max.x < 12.0);
    for (arrow, offset) in [(Key::Left, 6), (Key::Right, 0)] {
        rig.keys(&[CTRL, Key::A]);
        rig.key(arrow);
        assert_eq!(rig.selected(), offset..offset);
    }
    rig.keys(&[Key::LeftSuper, Key::Left]);
    assert_eq!(rig.selected(), 6..6);
}

#[test]
fn the_offset_at_a_wrap_shows_on_either_line() {
    let mut rig = Rig::new(text_area(IT, "m".repeat(12), 4).width(100.0));
    rig.keys(&[CTRL, Key::Home]);
    let start = rig.caret().min;
    rig.key(Key::End);
    let (wrap, end) = (rig.selected(), rig.caret().min);
    assert!(wrap.start < 12 && end.y == start.y && end.x > start.x);
    rig.key(Key::Right);
    let next = rig.caret().min;
    assert!(rig.selected() == wrap && next.y > start.y && next.x == start.x);
    rig.key(Key::Left);
    assert_eq!(rig.caret().min, end);
}

#[test]
fn up_and_down_keep_their_column_through_a_short_line() {
    let mut rig = Rig::new(text_area(IT, "abcdef\nx\n\nabcdef", 4));
    rig.select(4..4);
    assert_eq!(offsets(&walk(&mut rig, &[Key::Down])), [8, 9, 14, 16]);
    rig.key(Key::Left);
    (0..3).for_each(|_| _ = rig.keys(&[SHIFT, Key::Up]));
    assert_eq!(rig.selected(), 5..15);
}

#[test]
fn a_page_moves_the_text_under_the_caret() {
    let mut rig = Rig::new(text_area(IT, "x\n".repeat(20), 3));
    rig.select(0..0);
    rig.key(Key::Down);
    let caret = rig.caret();
    rig.key(Key::PageDown);
    assert_eq!((rig.selected(), rig.caret()), (8..8, caret));
    rig.key(Key::PageUp);
    assert_eq!((rig.selected(), rig.caret()), (2..2, caret));
}

#[test]
fn the_caret_stays_in_view() {
    for (word, multiline) in [
        ("word ", false),
        ("מילה ", false),
        ("word ", true),
        ("      ", true),
    ] {
        let field = if multiline {
            text_area(IT, "", 2)
        } else {
            text_field(IT, "")
        };
        let mut rig = Rig::new(field.width(90.0));
        let steps = [
            typed(&word.repeat(9)),
            chord(&[CTRL, Key::Home]),
            chord(&[CTRL, Key::End]),
        ];
        for events in steps.into_iter().chain([composing("wide wide wide wide")]) {
            rig.tick(events);
            let (caret, inside) = (rig.caret(), rig.rect(IT).grown(-4.0));
            assert_eq!(caret.intersection(inside), caret, "{word:?}");
        }
    }
}
