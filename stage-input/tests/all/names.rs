use stage_input::Event::*;
use stage_input::{Key, KeyScript};

#[test]
fn every_key_parses_from_its_name_in_any_case() {
    for &key in Key::ALL {
        for name in [
            key.to_string(),
            key.name().to_lowercase(),
            key.name().to_uppercase(),
        ] {
            assert_eq!(name.parse(), Ok(key));
        }
    }
    assert_eq!("esc".parse(), Ok(Key::Escape));
}

#[test]
fn ranges_of_one_key_merge_when_they_overlap_or_touch() {
    let script: KeyScript = " up:5-9, A:0-1,Up:0-5,Up:6-7 ,Up:10-11,".parse().unwrap();
    let events: Vec<_> = (0..20)
        .flat_map(|t| script.events(t).map(move |e| (t, e)))
        .collect();
    let (up, a) = (Key::Up, Key::A);
    assert_eq!(
        events,
        [
            (0, KeyDown(a)),
            (0, KeyDown(up)),
            (1, KeyUp(a)),
            (9, KeyUp(up)),
            (10, KeyDown(up)),
            (11, KeyUp(up))
        ]
    );
    assert_eq!("".parse(), Ok(KeyScript::default()));
}

#[test]
fn a_bad_script_names_the_entry_and_the_cause() {
    for (entry, cause) in [
        ("Upp:0-1", "no key is named \"Upp\""),
        ("Up", "such as Up:0-60"),
        ("Up:5", "such as Up:0-60"),
        ("Up:-1-5", "such as Up:0-60"),
        ("Up:0-1.5", "\"1.5\" is not a whole number"),
        ("Up:0-99999999999999999999", "below 2^64"),
        ("Up:5-5", "must come after"),
        ("Up:9-2", "must come after"),
    ] {
        let message = format!("A:0-1,{entry}")
            .parse::<KeyScript>()
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(entry) && message.contains(cause),
            "{message}"
        );
    }
}
