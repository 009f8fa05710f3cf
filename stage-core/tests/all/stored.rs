//! Users' saves hold these forms, so the samples never change.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Ease, Rect, Rng, Tween};

const VALUES: &str = include_str!("../samples/values.ron");
const TWEEN: &str = include_str!("../samples/tween.ron");

type Values = (Rect, Rect, Color, Rng);

fn squeezed(text: &str) -> String {
    let text: String = text.split_whitespace().collect();
    text.replace(",)", ")").replace(",]", "]")
}

#[test]
fn stored_values_still_open_and_are_written_as_they_were() {
    let mut rng = Rng::new(7);
    rng.next_u64();
    let orange = Color::hex(0xff8000).with_alpha(0.25);
    let wanted = (Rect::new(1.0, 2.5, 3.0, 4.0), Rect::NOTHING, orange, rng);
    assert_eq!(ron::to_string(&wanted), Ok(squeezed(VALUES)));
    assert_eq!(ron::from_str(VALUES), Ok(wanted));
}

#[test]
fn values_come_back_bit_for_bit() {
    let (mut straight, mut loaded) = (Rng::new(0), Rng::new(0));
    for _ in 0..500 {
        let [a, b, c, d] = [(); 4].map(|()| straight.range(-2.0..2.0));
        assert_eq!([(); 4].map(|()| loaded.range(-2.0..2.0)), [a, b, c, d]);
        let values = (Rect::new(a, b, c, d), Color::rgba(a, b, c, d), loaded);
        let json = serde_json::to_string(&values).unwrap();
        let back: (Rect, Color, Rng) = serde_json::from_str(&json).unwrap();
        assert_eq!(back, values);
        assert_eq!(ron::from_str(&ron::to_string(&values).unwrap()), Ok(values));
        loaded = back.2;
    }
}

#[test]
fn damaged_values_are_refused_with_the_cause() {
    for (sound, damaged, cause) in [
        ("2.5", "NaN", "a corner of a rectangle"),
        ("max: (4.0", "size: (4.0", "size"),
        ("0.25", "NaN", "each channel of a colour"),
        ("0.25", "1e99", "each channel of a colour"),
        (", a: 0.25", "", "missing field named `a`"),
        ("7c1c", "7c1", "16 hexadecimal digits"),
        ("7c1c", "7c1g", "16 hexadecimal digits"),
        ("\"9e", "\"+e", "16 hexadecimal digits"),
    ] {
        let error = ron::from_str::<Values>(&VALUES.replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains(cause), "{damaged}: {error}");
    }
}

#[test]
fn a_stored_tween_still_opens_and_is_written_as_it_was() {
    let shake = Tween::move_by(vec2(3.0, 4.0), 1.0 / 60.0).yoyo().repeat(3);
    let enter = Tween::pos(vec2(1.0, 2.0), 0.5).ease(Ease::OutBack);
    let links = [
        Tween::wait(0.55),
        Tween::rotation(1.0, 1.0),
        Tween::turn_by(2.0, 1.0),
        Tween::scale(Vec2::ONE, 1.0),
        Tween::origin(Vec2::Y, 1.0),
        Tween::size(Vec2::X, 1.0),
        Tween::alpha(0.5, 1.0),
        Tween::color(Color::RED, 1.0),
        Tween::depth(7.0, 1.0),
        Tween::overlay(Color::BLUE, 1.0),
        Tween::value("wind", Vec2::X, 1.0).forever(),
        Tween::wait(0.0).then_remove(),
    ];
    let wanted = (links.into_iter()).fold(enter.then(shake).repeat(2).delay(0.25), Tween::then);
    assert_eq!(ron::to_string(&wanted), Ok(squeezed(TWEEN)));
    assert_eq!(ron::from_str(TWEEN), Ok(wanted));
}

#[test]
fn tweens_of_every_shape_come_back() {
    fn tween(rng: &mut Rng, depth: u32) -> Tween {
        let seconds = rng.range(0.0..2.0);
        let tween = match rng.below(if depth == 0 { 3 } else { 8 }) {
            0 => Tween::wait(seconds),
            1 => Tween::value(["a", "b"][rng.below(2)], rng.unit(), seconds),
            2 => Tween::pos(rng.direction(), seconds).ease(*rng.choose(Ease::ALL).unwrap()),
            _ => tween(rng, depth - 1).then(tween(rng, depth - 1)),
        };
        match rng.below(12) {
            0 | 1 => tween.delay(seconds),
            2 | 3 => tween.repeat(3),
            4 | 5 => tween.yoyo(),
            6 => tween.forever().additive(),
            _ => tween,
        }
    }
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let tween = tween(&mut rng, 4);
        assert_eq!(ron::from_str(&ron::to_string(&tween).unwrap()), Ok(tween));
    }
}

#[test]
fn a_damaged_tween_is_refused_with_the_cause() {
    for (sound, damaged, cause) in [
        ("Group(2)", "Group(3)", "part 2 of a tween is a group that"),
        ("Group(2)", "Group(0)", "part 2 of a tween is a group that"),
        ("3/5", "4/5", "part 2 of a tween is a group that"),
        (
            "Wait, start: \"29/20\", length: \"11/20\"",
            "Group(2), start: \"0\", length: \"29/20\"",
            "part 3 of a tween is a group that",
        ),
        ("Times(3)", "Times(0)", "part 1 of a tween must play"),
        (
            "Depth(7.0)",
            "Depth(inf)",
            "part 11 of a tween needs a finite",
        ),
        ("1/60", "1/0", "exact seconds"),
        ("1/60", "1/17", "exact seconds"),
        ("1/60", "-1", "exact seconds"),
        ("1/60", &"9".repeat(30), "exact seconds"),
        (
            TWEEN,
            "(parts: [], removes: false, additive: false)",
            "from 1 to 4096 parts",
        ),
    ] {
        let error = ron::from_str::<Tween>(&TWEEN.replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains(cause), "{damaged}: {error}");
    }
}
