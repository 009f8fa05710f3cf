//! Text that does not change allocates nothing.
#![cfg(test)]

use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Mesh, Resources, Stage};
use stage_text::{Fonts, Label, Markup, TextStyle};

#[test]
fn a_game_without_text_allocates_nothing() {
    let (mut stage, mut resources) = (Stage::new(), Resources::new());
    let counted = allocation_counter::measure(|| {
        let mut fonts = Fonts::new();
        fonts.begin_frame(Vec2::ONE);
        fonts.prepare(&mut stage, &mut resources).unwrap();
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_frame_of_unchanged_text_allocates_nothing() {
    let (mut stage, mut resources, mut fonts) = (Stage::new(), Resources::new(), Fonts::new());
    let (style, mut hud, lives) = (TextStyle::default().centered(), Mesh::new(), 3);
    let label = fonts
        .label_add(&mut stage, None, vec2(51.0, 9.0), "", &style)
        .unwrap();
    let mut frame = || {
        stage.begin_tick();
        fonts
            .set_text(&mut stage, label, format_args!("Lives {lives}"))
            .unwrap();
        fonts.set_style(&mut stage, label, &style).unwrap();
        fonts.begin_frame(Vec2::splat(1.25));
        fonts.prepare(&mut stage, &mut resources).unwrap();
        hud.clear();
        let (text, at) = (format_args!("{lives} left"), Affine2::IDENTITY);
        fonts
            .push_text(&mut hud, &mut resources, text, &style, at, at)
            .unwrap();
        assert!(!hud.is_empty());
    };
    (0..3).for_each(|_| frame());
    assert_eq!(
        allocation_counter::measure(|| (0..20).for_each(|_| frame())).count_total,
        0
    );
}

#[test]
fn rich_text_allocates_nothing_as_it_waves_and_is_revealed() {
    let (mut stage, mut resources, mut fonts) = (Stage::new(), Resources::new(), Fonts::new());
    let source = "[wave]One[/wave] [size=20][url=a]two[/url][/size]";
    let (text, style) = (Markup::new().parse(source).unwrap(), TextStyle::default());
    let label = (fonts.rich_label_add(&mut stage, None, Vec2::ZERO, &text, &style)).unwrap();
    let mut frame = |count| {
        stage.begin_tick();
        fonts.set_rich_text(&mut stage, label, &text).unwrap();
        fonts.set_style(&mut stage, label, &style).unwrap();
        fonts.set_reveal(&mut stage, label, Some(count)).unwrap();
        fonts.measure_rich(&text, &style).unwrap();
        stage.advance(0.01);
        fonts.begin_frame(Vec2::ONE);
        fonts.prepare(&mut stage, &mut resources).unwrap();
    };
    (7..10).for_each(&mut frame);
    let counted = allocation_counter::measure(|| (0..20).for_each(&mut frame));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_label_takes_few_bytes() {
    assert!(size_of::<Label>() <= 288, "{}", size_of::<Label>());
}

#[test]
fn ever_changing_text_holds_bounded_memory() {
    let mut fonts = Fonts::new();
    let mut measure = |numbers: std::ops::Range<u32>| {
        numbers.for_each(|n| {
            fonts
                .measure(format_args!("{n}"), &TextStyle::default())
                .unwrap();
        });
    };
    let held = allocation_counter::measure(|| measure(0..20_000)).bytes_current;
    assert!(held < 2 << 20, "{held} bytes");
}

#[test]
fn thousands_of_steady_strings_allocate_nothing_and_give_their_memory_back() {
    let mut fonts = Fonts::new();
    let mut frames = |count, strings| {
        allocation_counter::measure(|| {
            for _ in 0..count {
                fonts.begin_frame(Vec2::ONE);
                for n in 0..strings {
                    fonts.measure(n, &TextStyle::default()).unwrap();
                }
            }
        })
    };
    let taken = frames(4, 15_000).bytes_current;
    assert_eq!(frames(20, 15_000).count_total, 0);
    let held = taken + frames(32, 0).bytes_current;
    assert!(taken > 4 << 20 && held < 2 << 20, "{taken}, then {held}");
}

#[test]
fn a_log_that_scrolls_for_ever_holds_bounded_memory() {
    let mut fonts = Fonts::new();
    let counted = allocation_counter::measure(|| {
        for n in 0..10_000 {
            let text = format_args!("{n}\n{}\n{}", n + 1, n + 2);
            fonts.measure(text, &TextStyle::default()).unwrap();
        }
    });
    assert!(counted.bytes_current < 2 << 20, "{counted:?}");
}
