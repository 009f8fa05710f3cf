use stage_core::Rng;
use stage_text::{BmFont, Font, FontError};

use crate::bmfont::{TEXT, XML, binary, pages};
use crate::mutants::refused_and_drawn;

fn load(bytes: &[u8]) -> Result<Font, FontError> {
    BmFont::parse(bytes)?.into_font(pages())
}

#[test]
fn each_fault_names_its_place_and_its_cause() {
    #[rustfmt::skip]
    let cases = [
        ("x=3", "x=3px", r#"line 8, column 12: `x` is "3px", and must be a number from 0 to 16384"#),
        ("x=3", "x=NaN", r#"line 8, column 12: `x` is "NaN", and must"#),
        ("size=-4", "size=1e9", r#"line 1, column 22: `size` is "1e9", and must be a number from -1000"#),
        ("width=1", "width=-1", "line 9, column 20: `width` is"),
        ("id=84", "id=9999999", "line 8, column 6: `id` is"),
        (" xadvance=4", "", "line 8, column 1: this `char` has no `xadvance`"),
        ("x=3", "x=6", "line 8, column 1: character 84 reaches to (9, 3), outside tom & jo 0.png, which is 8x4 pixels"),
        ("page=1", "page=2", "line 9, column 1: character -1 is on page 2, which the font does not list"),
        ("id=1 ", "id=0 ", "line 4, column 1: there are two pages with the id 0"),
        ("\"1.png\"", "\"\"", "line 4, column 1: this `page` has no `file`"),
        ("lineHeight=5", "lineHeight=0", "line 2, column 8: `lineHeight` is"),
        ("common", "comon", "line 11, column 37: the font has no `common`"),
        ("page id", "# id", "line 11, column 37: the font has no `page`"),
        ("char id", "# id", "line 11, column 37: the font has no `char`"),
        ("chars count", "distanceField range", "a font of distance fields is not supported"),
        ("page id=1", "# ", "the font has 1 page(s), and was given 2 image(s)"),
    ];
    for (old, new, start) in cases {
        let error = load(TEXT.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(start), "{new}: {error}");
    }
}

#[test]
fn other_files_are_refused_by_name() {
    let russian = TEXT.replace(r#""" unicode=1"#, r#""RUSSIAN" unicode=0"#);
    for (file, part) in [
        (russian.replace("id=84", "id=200"), "RUSSIAN character set"),
        (r#"{"chars": []}"#.into(), "JSON"),
        ("BMF\x02".into(), "version 2"),
        (XML.replace("</font>", ""), "cut off"),
        (XML.replace("x=\"3\"", "x=\"\""), "line 11, column 30: `x`"),
    ] {
        let error = load(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(part), "{error}");
    }
    for file in ["", "Dear Sir", "<html><p>", "{}"] {
        assert_eq!(load(file.as_bytes()).unwrap_err(), FontError::NotAFont);
    }
    let cut = binary().len() - 1;
    assert_eq!(load(&binary()[..cut]).unwrap_err(), FontError::Truncated);
}

#[test]
fn too_many_pages_or_characters_are_refused() {
    let pages = String::from_iter((2..257).map(|id| format!("page id={id} file=a.png\n")));
    let characters = format!("{}\n", TEXT.lines().nth(5).unwrap()).repeat(65_000);
    for (more, end) in [(pages, "256 of `page`"), (characters, "65000 of `char`")] {
        let error = BmFont::parse(format!("{TEXT}{more}").as_bytes()).unwrap_err();
        assert!(error.to_string().ends_with(end), "{error}");
    }
}

#[test]
fn a_mutated_file_is_refused_or_drawn() {
    const PIECES: [&str; 12] = [
        "\"", "=", " ", "\n", "<", ">", "-", "0", "99", "1000", "é", "<!--",
    ];
    let originals = [TEXT.into(), XML.into(), binary()];
    let damage = |mut bytes: Vec<u8>, rng: &mut Rng| {
        for _ in 0..1 + rng.below(3) {
            let at = rng.below(bytes.len());
            match rng.below(3) {
                0 => bytes[at] = rng.next_u64() as u8,
                1 => _ = bytes.remove(at),
                _ => _ = bytes.splice(at..at, rng.choose(&PIECES).unwrap().bytes()),
            }
        }
        let file = BmFont::parse(&bytes)?;
        let count = file.page_files().len();
        file.into_font(pages().into_iter().cycle().take(count))
    };
    let (refused, drawn) = refused_and_drawn(&originals, 1800, "LT\tT 漢", 20.0, damage);
    assert!(
        refused > 900 && drawn > 250,
        "{refused} refused, {drawn} drawn"
    );
}
