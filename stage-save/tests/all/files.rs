use serde::{Deserialize, Serialize};
use stage_save::SaveErrorKind::{Corrupt, Unstorable};
use stage_save::Saves;

use crate::common::*;

#[test]
fn the_first_format_is_still_read_and_written() {
    assert_eq!(holding(SAMPLE).load("a"), Ok(Some(sample())));
    let mut saves = Saves::in_memory();
    saves.store("a", &sample()).unwrap();
    assert_eq!(saves.snapshot().unwrap()["a"], SAMPLE.as_bytes());
}

#[test]
fn a_save_loads_as_any_editor_writes_it() {
    let edited = format!("// mine\n{}", SAMPLE.replace("\\n", "\n"));
    for line_end in ["\n", "\r\n", "\r"] {
        let plain = edited.replace('\n', line_end);
        let marked = format!("\u{feff}{plain}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
        for bytes in [plain.into_bytes(), marked.into_bytes(), little, big] {
            assert_eq!(holding(bytes).load("a"), Ok(Some(sample())));
        }
    }
}

#[test]
fn utf16_with_no_mark_is_not_guessed_at_and_is_kept() {
    let bytes: Vec<u8> = SAMPLE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_fails(holding(bytes).load::<Progress>("a"), Corrupt, "kept as");
}

#[test]
fn awkward_values_come_back_unchanged() {
    let text = String::from("\u{feff}a\r\nb\r\0\\\"// 船");
    let floats = [f32::INFINITY, f32::MIN_POSITIVE, f32::MAX, 0.1];
    let value = Plain::<_>((text, ['\r', '\n', '\''], floats, u64::MAX, Some(None::<u8>)));
    let mut saves = Saves::in_memory();
    saves.store("a", &value).unwrap();
    assert_eq!(saves.load("a"), Ok(Some(value)));
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Tree {
    children: Vec<Tree>,
}

fn tree(depth: usize) -> Plain<Tree> {
    let grow = |child, _| Tree {
        children: vec![child],
    };
    Plain((1..depth).fold(Tree { children: vec![] }, grow))
}

#[test]
fn a_tree_of_any_depth_either_loads_again_or_is_refused() {
    let mut saves = Saves::in_memory();
    let mut deepest = 0;
    for depth in 1..200 {
        match saves.store("a", &tree(depth)) {
            Ok(()) => deepest = depth,
            refused => assert_fails(refused, Unstorable, "nested too deeply"),
        }
        assert_eq!(saves.load("a"), Ok(Some(tree(deepest))));
    }
    assert!((30..40).contains(&deepest), "{deepest}");
}

#[test]
fn a_value_that_would_not_load_leaves_the_old_one() {
    #[derive(Serialize, Deserialize)]
    struct Lopsided {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        items: Vec<u8>,
    }
    let mut saves = holding(SAMPLE);
    let lopsided = Plain::<_>(Lopsided { items: vec![] });
    assert_fails(saves.store("a", &lopsided), Unstorable, "`items`");
    let huge = Plain::<_>("x".repeat(16 << 20));
    assert_fails(saves.store("a", &huge), Unstorable, "larger than 16 MiB");
    assert_eq!(saves.load("a"), Ok(Some(sample())));
}
