use stage_core::Rng;
use stage_core::glam::{Vec2, vec2};
use stage_input::{Event, Key, MouseButton, TouchPhase};
use stage_ui::*;

use crate::rig::Rig;

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let mut rig = Rig::new(column([label("Kept").id("old")]).id("all"));
    let nodes = rig.ctx.stage.node_count();
    for bad in [f32::NAN, -1.0, f32::INFINITY, 1e30] {
        let it = || label("x");
        let widgets = [
            it().width(bad),
            it().min_height(Length::Percent(bad)),
            it().max_width(bad),
            it().padding(bad),
            it().margin(bad),
            it().gap(bad),
            it().grow_by(bad),
            it().text_size(bad),
            table([Track::Share(bad)], []),
            list("list", 5, bad),
            grid_list("list", 5, vec2(bad, 5.0)),
        ];
        for widget in widgets {
            let error = rig
                .ui
                .set_children(&mut rig.ctx, "all", [panel([widget])])
                .unwrap_err();
            assert!(matches!(error, UiError::BadNumber { .. }), "{error}");
        }
        assert!(
            rig.ui
                .change(&mut rig.ctx, "old", |it| it.height(bad))
                .is_err()
        );
        let mut theme = Theme::default();
        theme.class_mut("button").normal.radius = bad;
        assert!(
            rig.ctx
                .ui
                .set_theme(theme)
                .unwrap_err()
                .to_string()
                .starts_with("in the class \"button\", a radius")
        );
    }
    assert_eq!(
        (rig.ctx.stage.node_count(), rig.get("old").text()),
        (nodes, Some("Kept"))
    );
}

#[test]
fn each_mistake_is_named() {
    let ctx = &mut Standalone::new(vec2(99.0, 99.0));
    let deep = (0..70).fold(label("x"), |inner, _| column([inner]));
    let cases = [
        (
            label("x").width(-3.0),
            "a width cannot be -3: it must be from 0 to 1,000,000",
        ),
        (
            grid(0, []),
            "the number of columns cannot be 0: it must be from 1 to 1,000",
        ),
        (
            grid(usize::MAX, []),
            "the number of columns cannot be 1001: it must be from 1 to 1,000",
        ),
        (
            slider("s", "", 0.0, 1.0..=1.0, 0.0),
            "the length of a slider's range cannot be 0: it must be positive and finite",
        ),
        (
            progress_bar(f32::NAN),
            "the share of a progress bar cannot be NaN: it must be finite",
        ),
        (
            choice("c", "", ["one"], 1),
            "the index 1 is out of range: there are 1",
        ),
        (
            label("x").class("tilte"),
            "the theme has no class named \"tilte\"",
        ),
        (
            row([button("a", "A"), button("a", "B")]),
            "two widgets have the id \"a\"",
        ),
        (deep, "widgets can be nested at most 64 deep"),
    ];
    for (widget, message) in cases {
        assert_eq!(Ui::new(ctx, widget).unwrap_err().to_string(), message);
    }
    assert!(Ui::<()>::new(ctx, label("x".repeat(70_000))).is_err());
    assert_eq!(ctx.stage.node_count(), 0);

    let mut ui = Ui::new(ctx, label("Kept").id("a")).unwrap();
    assert_eq!(
        ui.set_on(ctx, "a", true).unwrap_err().to_string(),
        "the widget \"a\" is not a toggle"
    );
    assert_eq!(
        ui.remove(ctx, "b").unwrap_err().to_string(),
        "no widget has the id \"b\""
    );
    assert!(ui.set_text(ctx, "a", "x".repeat(70_000)).is_err());
    assert!(ui.replace(ctx, "a", label("x".repeat(70_000))).is_err());
    assert_eq!(ui.widget(&ctx.stage, "a").unwrap().text(), Some("Kept"));
    ctx.stage.clear();
    assert_eq!(ui.update(ctx), Err(UiError::Gone));
}

#[test]
fn the_deepest_nesting_lays_out_in_few_steps() {
    for wrap in [
        column,
        row,
        |it| grid(1, it),
        |it| panel(it).align(Align::Center),
    ] {
        let deep = (1..Widget::<()>::MAX_DEPTH).fold(paragraph("some words"), |inner, _| {
            wrap([inner]).padding(1.0)
        });
        let rig = Rig::<()>::new(deep);
        assert!(
            rig.ctx.ui.stats().layouts < 20_000,
            "{:?}",
            rig.ctx.ui.stats()
        );
    }
}

fn everything(first: usize) -> Widget<usize> {
    let id = |offset| first + offset;
    let slot = |id| {
        column([label("x")])
            .id(id)
            .class("slot")
            .draggable()
            .drop_target()
            .tooltip("Tip")
    };
    let one = column([
        toggle(id(0), "T", true),
        slider(id(1), "S", 0.0, 0.0..=1.0, 0.0),
        dropdown(id(2), "D", ["a", "b"], 0),
    ]);
    let two = row([
        radio_group(id(3), ["a", "b"], 0),
        scroll(grid(2, (4..12).map(id).map(slot))).id(id(12)),
    ]);
    let pages = tabs(id(13), [("One", one), ("Two", two)]);
    panel([
        pages,
        list(id(14), 500, 20.0).height(80.0),
        choice(id(15), "C", ["a", "b"], 0),
    ])
    .id(id(16))
}

#[test]
fn random_play_and_edits_never_fail_or_leak() {
    use Key::*;

    for seed in 0..8 {
        let mut rng = Rng::new(seed);
        let mut below = |count: usize| (rng.next_u64() % count as u64) as usize;
        let mut rig = Rig::new(everything(0));
        for _ in 0..500 {
            let (id, pos) = (
                below(17),
                vec2(180.0 + below(280) as f32, below(360) as f32),
            );
            let (ctx, ui) = (&mut rig.ctx, &mut rig.ui);
            let edited = match below(40) {
                0 => ui.set_visible(ctx, id, below(3) > 0),
                1 => ui.set_enabled(ctx, id, below(3) > 0),
                2 => ui.focus(ctx, id),
                3 => ui.replace(ctx, 16, everything(0)),
                4 => ui.reset_list(ctx, 14, below(40)),
                5 if !ui.contains(&ctx.stage, 99) => {
                    ui.show(ctx, modal(99, button(98, "M"))).map(drop)
                }
                6 if id != 16 => ui.remove(ctx, id),
                7 => {
                    ctx.stage
                        .set_screen_size(vec2(640.0, 360.0) * [0.0, 0.3, 1.0, 1.0][below(4)]);
                    ctx.ui.set_right_to_left(Some(below(2) == 0));
                    Ok(())
                }
                _ => ui.fill(ctx, 14, |index| button(100 + index, "Row").draggable()),
            };
            assert!(
                matches!(edited, Ok(()) | Err(UiError::UnknownId(_))),
                "{edited:?}"
            );
            let phase = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended][below(3)];
            let key = [Up, Down, Left, Right, Enter, Escape, Tab, G, End, PageUp][below(10)];
            rig.tick(match below(7) {
                0 => vec![Event::MouseMove(pos)],
                1 => vec![Event::MouseMove(pos), Event::MouseDown(MouseButton::Left)],
                2 => vec![Event::MouseUp(MouseButton::Left)],
                3 => vec![Event::Wheel(Vec2::Y * [-1e30, -1.0, 2.0][below(3)])],
                4 => vec![Event::Touch {
                    id: below(2) as u64,
                    phase,
                    pos,
                }],
                _ => vec![Event::KeyDown(key), Event::KeyUp(key)],
            });
            let stage = &rig.ctx.stage;
            assert!(stage.node_count() < 300);
            for widget in widgets(stage) {
                assert!(widget.rect().min.is_finite() || widget.rect().is_empty());
                assert!(
                    !widget.has_focus() || (widget.is_visible() && widget.is_enabled()),
                    "seed {seed}"
                );
            }
        }
    }
}
