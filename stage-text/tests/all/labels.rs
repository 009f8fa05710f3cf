use stage_core::glam::{Affine2, Vec2, uvec2, vec2};
use stage_core::{Color, Mesh, Place, Rng, StageError};
use stage_render_soft::render_stage;
use stage_text::{Font, Label, TextError, TextStyle};

use crate::support::{Game, in_font, ink, picture_of};
use crate::tiny_font::{Outlines, build};

const MIDDLE: Vec2 = vec2(120.0, 60.0);

#[test]
fn a_label_has_its_box_and_can_catch_the_pointer_before_anything_is_drawn() {
    let (mut game, style) = (Game::default(), TextStyle::sized(20.0).centered());
    let label = game.label(MIDDLE, "Play", &style);
    assert_eq!(game.stage.pick(MIDDLE), None);
    game.stage.node_mut(label).unwrap().set_pickable(true);
    for text in ["Play", "Play again", "Go\non"] {
        game.fonts.set_text(&mut game.stage, label, text).unwrap();
        let area = game.stage.world_bounds(label).unwrap();
        assert_eq!(area.size(), game.fonts.measure(text, &style).unwrap().size);
        assert!(area.center().abs_diff_eq(MIDDLE, 0.5));
        assert_eq!(game.stage.pick(area.min), Some(label));
        assert_eq!(game.stage.data::<Label>(label).unwrap().text(), text);
    }
    assert_eq!(
        (
            game.fonts.stats().glyphs_rasterized,
            game.resources.texture_count()
        ),
        (0, 0)
    );
}

#[test]
fn the_same_text_costs_no_layout_and_no_upload() {
    let (mut game, style) = (Game::default(), TextStyle::default().centered());
    let label = game.label(MIDDLE, "Score 10", &style);
    let mut frame = |text| {
        game.stage.begin_tick();
        game.fonts.set_text(&mut game.stage, label, text).unwrap();
        game.fonts
            .set_style(&mut game.stage, label, &style)
            .unwrap();
        game.prepare(1.25).unwrap();
        let list = game.stage.draw_list();
        let texture = game
            .resources
            .texture(list.batches().next().unwrap().texture.unwrap())
            .unwrap();
        (
            game.fonts.stats(),
            list.chunks().next().unwrap().revision(),
            texture.revision(),
        )
    };
    frame("Score 10");
    let first = frame("Score 10");
    (0..20).for_each(|_| assert_eq!(frame("Score 10"), first));
    let changed = frame("Score 12");
    assert!(changed.0.layouts == 2 && changed.1 != first.1 && changed.2 != first.2);
}

#[test]
fn a_changed_label_looks_like_a_new_one() {
    let mut game = Game::default();
    let label = game.label(MIDDLE, "Before", &TextStyle::default());
    game.picture(1.5);
    let style = TextStyle::sized(30.0).centered().colored(Color::GREEN);
    game.fonts
        .set_style(&mut game.stage, label, &style)
        .unwrap();
    for text in ["Before", "and after", "", "x"] {
        game.fonts.set_text(&mut game.stage, label, text).unwrap();
        assert_eq!(
            game.picture(1.5),
            picture_of(MIDDLE, text, &style, 1.5),
            "{text:?}"
        );
    }
}

#[test]
fn a_new_colour_needs_no_layout_and_no_mesh() {
    let mut game = Game::default();
    let label = game.label(Vec2::ZERO, "H", &TextStyle::sized(60.0));
    game.picture(1.0);
    let before = game.fonts.stats();
    game.fonts
        .set_style(
            &mut game.stage,
            label,
            &TextStyle::sized(60.0).colored(Color::RED),
        )
        .unwrap();
    assert!(game.picture(1.0).pixels().contains(&[255, 0, 0, 255]));
    assert_eq!(game.fonts.stats(), before);
}

#[test]
fn white_smoothed_text_on_white_is_all_white() {
    let mut game = Game::default();
    let label = game.label(vec2(10.3, 10.6), "Halo? Ågé", &TextStyle::sized(30.0));
    game.stage.node_mut(label).unwrap().set_rotation(0.2);
    assert!(!ink(&game.picture(1.0)).is_empty());
    let image = render_stage(
        &mut game.stage,
        &game.resources,
        uvec2(240, 120),
        Color::WHITE,
    )
    .unwrap();
    assert!(image.pixels().iter().all(|&pixel| pixel == [255; 4]));
}

#[test]
fn a_cloned_tree_has_labels_of_its_own() {
    let mut game = Game::default();
    let label = game.label(MIDDLE, "One", &TextStyle::default());
    let (before, saved) = (game.picture(1.0), game.stage.clone());
    game.fonts.set_text(&mut game.stage, label, "Two").unwrap();
    assert_ne!(game.picture(1.0), before);
    game.stage = saved;
    assert_eq!(game.picture(1.0), before);
}

#[test]
fn a_removed_label_and_a_plain_node_are_told_apart() {
    let mut game = Game::default();
    let (gone, plain) = (
        game.label(MIDDLE, "x", &TextStyle::default()),
        game.stage.root_add(Place::default()),
    );
    game.stage.node_remove(gone).unwrap();
    assert_eq!(
        game.fonts.set_text(&mut game.stage, gone, "y"),
        Err(StageError::StaleNode(gone).into())
    );
    assert_eq!(
        game.fonts.set_text(&mut game.stage, plain, "y"),
        Err(TextError::NotALabel(plain))
    );
}

#[test]
fn immediate_text_looks_like_a_label_and_is_laid_out_once() {
    let style = TextStyle::default().centered().colored(Color::RED);
    let (mut game, pos) = (Game::default(), vec2(101.0, 33.0));
    let hud = game.stage.root_add(Place::default());
    for scale in [1.0, 1.25, 2.0] {
        game.fonts.begin_frame(Vec2::splat(scale));
        let (mut mesh, at) = (Mesh::new(), Affine2::from_translation(pos));
        game.fonts
            .push_text(
                &mut mesh,
                &mut game.resources,
                "60 fps",
                &style,
                at,
                Affine2::IDENTITY,
            )
            .unwrap();
        game.stage.node_mut(hud).unwrap().set_content(mesh);
        assert_eq!(game.draw(scale), picture_of(pos, "60 fps", &style, scale));
    }
    assert_eq!(game.fonts.stats().layouts, 1);
}

#[test]
fn a_repeated_line_outlives_any_number_of_passing_ones() {
    let (mut game, style) = (Game::default(), TextStyle::default());
    for frame in 0..5000 {
        game.width("Lives 3", &style);
        game.width(&frame.to_string(), &style);
    }
    assert_eq!(game.fonts.stats().layouts, 5001);
    assert!(game.fonts.stats().cached_layouts < 3000);
}

#[test]
fn a_game_sees_the_same_labels_whether_and_however_they_are_drawn() {
    const TEXTS: [&str; 6] = ["", " ", "\u{301}", "Jf A", "AA\u{ad}AAA\nאב", "0123456789"];
    let seen = |scale: Option<f32>| {
        let (mut game, mut rng) = (Game::with_atlas_pages(1), Rng::new(8));
        let font = game.tiny_font(Outlines::TrueType, "A", 5);
        let root = game.stage.root_add(Place::default());
        let (mut labels, mut seen) = (Vec::new(), Vec::new());
        for _ in 0..120 {
            game.fonts.refresh_labels(&mut game.stage).unwrap();
            game.stage.begin_tick();
            let text = *rng.choose(&TEXTS).unwrap();
            let style = TextStyle {
                wrap: rng.chance(0.3).then_some(30.0),
                smooth: rng.chance(0.8),
                ..in_font(font, *rng.choose(&[0.0, 0.5, 8.0, 40.0]).unwrap()).centered()
            };
            let (stage, pos) = (&mut game.stage, vec2(rng.range(0.0..99.0), 9.0));
            match (rng.below(3), rng.choose(&labels)) {
                (0, Some(&label)) => game.fonts.set_text(stage, label, text).unwrap(),
                (1, Some(&label)) => game.fonts.set_style(stage, label, &style).unwrap(),
                _ => labels.push(
                    game.fonts
                        .label_add(stage, Some(root), pos, text, &style)
                        .unwrap(),
                ),
            }
            for &label in &labels {
                stage.node_mut(label).unwrap().set_pickable(true);
                let node = stage.node(label).unwrap();
                let metrics = stage.data::<Label>(label).unwrap().metrics();
                seen.push(format!(
                    "{:?}",
                    (node.size(), node.origin(), node.bounds(), metrics)
                ));
            }
            let picked = stage
                .pick(pos + 3.0)
                .map(|node| labels.iter().position(|&it| it == node));
            let measured = game.fonts.measure(text, &style);
            seen.push(format!(
                "{:?}",
                (stage.subtree_bounds(root), picked, measured)
            ));
            if rng.chance(0.1) {
                let edited = build(Outlines::TrueType, "A", 4 + rng.below(5) as i16);
                game.fonts
                    .font_replace(font, Font::from_bytes(edited).unwrap())
                    .unwrap();
            }
            if let Some(scale) = scale {
                assert!(matches!(
                    game.prepare(scale),
                    Ok(()) | Err(TextError::AtlasFull { .. })
                ));
            }
        }
        seen
    };
    let undrawn = seen(None);
    for scale in [0.3, 1.0, 7.5] {
        for (drawn, undrawn) in seen(Some(scale)).iter().zip(&undrawn) {
            assert_eq!(drawn, undrawn, "at {scale}");
        }
    }
}
