use stage_core::glam::vec2;
use stage_core::{Rect, Rng, Tween};
use stage_text::TextStyle;
use stage_ui::*;

use crate::rig::Rig;

fn block(id: &'static str, width: f32, height: f32) -> Widget<&'static str> {
    column([]).id(id).size(width, height)
}

#[test]
fn rows_and_columns_keep_their_padding_and_gaps() {
    let top = row([block("a", 20.0, 10.0), block("b", 30.0, 16.0)]).gap(4.0);
    let all = column([top, block("c", 10.0, 10.0)]).gap(2.0).padding(5.0);
    let rig = Rig::new(all.id("all").anchor(Anchor::TOP_LEFT).margin(0.0));
    assert_eq!(rig.rect("all"), Rect::new(0.0, 0.0, 64.0, 38.0));
    assert_eq!(rig.rect("b"), Rect::new(29.0, 5.0, 30.0, 16.0));
    assert_eq!(rig.rect("c"), Rect::new(5.0, 23.0, 10.0, 10.0));
}

#[test]
fn spare_room_is_shared_on_whole_units_with_no_seams() {
    let thirds = ["a", "b", "c"].map(|id| column([]).id(id).grow());
    let rig = Rig::new(row(thirds).gap(0.0).size(100.0, 10.0));
    let [a, b, c] = ["a", "b", "c"].map(|id| rig.rect(id));
    assert_eq!([a, b, c].map(|it| it.size().x), [33.0, 34.0, 33.0]);
    assert_eq!((a.max.x, b.max.x), (b.min.x, c.min.x));
}

#[test]
fn a_table_sizes_its_columns_and_lets_cells_span() {
    let cells = [
        block("a", 25.0, 10.0),
        column([]).id("b"),
        column([]).id("c"),
    ];
    let tracks = [Track::Auto, Track::Share(1.0), Track::Units(40.0)];
    let table = table(tracks, cells).child(column([]).id("wide").span(2).height(8.0));
    let rig = Rig::new(table.gap(5.0).width(200.0));
    let widths = ["a", "b", "c", "wide"].map(|id| rig.rect(id).size().x);
    assert_eq!(widths, [25.0, 125.0, 40.0, 155.0]);
    assert_eq!(rig.rect("wide").min, rig.rect("a").min + vec2(0.0, 15.0));
}

#[test]
fn anchors_follow_a_resize() {
    let corner = block("corner", 20.0, 10.0)
        .anchor(Anchor::BOTTOM_RIGHT)
        .margin(4.0);
    let bar = column([]).id("bar").height(8.0).anchor(Anchor::TOP_WIDE);
    let mut rig = Rig::hud(stack([corner, bar, block("middle", 10.0, 10.0)]));
    assert_eq!(rig.rect("corner").max, vec2(636.0, 356.0));
    rig.ctx.stage.set_screen_size(vec2(300.0, 200.0));
    rig.tick([]);
    assert_eq!(rig.rect("corner").max, vec2(296.0, 196.0));
    assert_eq!(rig.rect("bar"), Rect::new(12.0, 12.0, 276.0, 8.0));
    assert_eq!(rig.rect("middle").center(), vec2(150.0, 100.0));
}

#[test]
fn text_sizes_its_widget_and_a_paragraph_wraps() {
    let long = "The quick brown fox jumps over the lazy dog, and then over it again.";
    let mut rig =
        Rig::new(panel([label("Hi").id("label"), paragraph(long).id("text")]).width(200.0));
    let style = TextStyle {
        wrap: Some(172.0),
        ..TextStyle::sized(16.0)
    };
    let expected = rig.ctx.fonts.measure(long, &style).unwrap();
    assert!(expected.lines > 2);
    assert_eq!(rig.rect("text").size(), expected.size);
    let glyphs = rig.get("text").content_node().unwrap();
    assert_eq!(
        rig.ctx.stage.world_bounds(glyphs).unwrap(),
        rig.rect("text")
    );

    rig.ui.set_text(&mut rig.ctx, "text", "Short").unwrap();
    rig.tick([]);
    assert_eq!(rig.rect("text").size().y, rig.rect("label").size().y);
}

#[test]
fn a_paragraph_gives_way_in_a_row_and_stays_on_the_screen() {
    let rig = Rig::new(row([
        block("face", 64.0, 64.0),
        paragraph("word ".repeat(80)).id("text"),
    ]));
    assert_eq!(rig.rect("face").size(), vec2(64.0, 64.0));
    assert_eq!(
        (rig.rect("face").min.x, rig.rect("text").max.x),
        (12.0, 628.0)
    );
}

#[test]
fn right_to_left_mirrors_all_but_what_is_pinned() {
    let pair = |a, b| row([block(a, 20.0, 10.0), block(b, 30.0, 10.0)]).gap(0.0);
    let padded = pair("a", "b").padding(Edges::new(7.0, 0.0, 0.0, 0.0));
    let pinned = pair("c", "d").anchor(Anchor::BOTTOM_LEFT).left_to_right();
    let mut rig = Rig::hud(stack([padded.anchor(Anchor::TOP_LEFT), pinned]).padding(0.0));
    let lefts = |rig: &Rig| ["a", "b", "c", "d"].map(|id| rig.rect(id).min.x);
    assert_eq!(lefts(&rig), [7.0, 27.0, 0.0, 20.0]);
    rig.ctx.ui.set_right_to_left(Some(true));
    rig.tick([]);
    assert_eq!(lefts(&rig), [613.0, 583.0, 0.0, 20.0]);
}

#[test]
fn a_hidden_or_removed_widget_takes_no_room() {
    let blocks = ["a", "b", "c"].map(|id| block(id, 10.0, 10.0));
    let mut rig = Rig::new(column(blocks).gap(0.0).anchor(Anchor::TOP));
    let top = rig.rect("a").min.y;
    rig.ui.set_visible(&mut rig.ctx, "a", false).unwrap();
    let node = rig.get("b").node();
    rig.ctx.stage.node_remove(node).unwrap();
    rig.tick([]);
    assert_eq!(rig.rect("c").min.y, top);
    assert!(!rig.ui.contains(&rig.ctx.stage, "b"));
}

#[test]
fn a_tween_and_the_layout_both_move_a_widget() {
    let mut rig =
        Rig::new(column([block("a", 10.0, 10.0), block("b", 10.0, 10.0)]).anchor(Anchor::TOP));
    let (before, node) = (rig.rect("b"), rig.get("b").node());
    rig.ctx
        .stage
        .tween(node, Tween::move_by(vec2(50.0, 0.0), 0.1))
        .unwrap();
    rig.ctx.stage.advance(1.0);
    rig.ui
        .change(&mut rig.ctx, "a", |it| it.height(30.0))
        .unwrap();
    rig.tick([]);
    assert_eq!(rig.rect("b"), before.translated(vec2(50.0, 20.0)));
}

/// What the random interface is made from, so that it can be built afresh after any edit.
#[derive(Clone)]
struct Model {
    kind: u32,
    text: String,
    visible: bool,
    width: Option<f32>,
    children: Vec<usize>,
}

fn below(rng: &mut Rng, count: usize) -> usize {
    (rng.next_u64() % count as u64) as usize
}

fn build(models: &[Model], id: usize) -> Widget<usize> {
    let model = &models[id];
    let children = model.children.iter().map(|&child| build(models, child));
    let widget = match (model.children.is_empty(), model.kind) {
        (true, 0 | 1) => label(&model.text),
        (true, 2 | 3) => paragraph(&model.text),
        (true, 4) => toggle(id, &model.text, true),
        (true, _) => button(id, &model.text).grow(),
        (false, 0) => row(children),
        (false, 1) => panel(children),
        (false, 2) => grid(2, children),
        (false, 3) => column(children).align(Align::Center),
        (false, 4) => row(children).wrap(),
        (false, _) => column(children).grow(),
    };
    let width = model.width.map_or(Length::Auto, Length::Units);
    widget.id(id).visible(model.visible).width(width)
}

#[test]
fn edits_give_the_layout_of_an_interface_built_afresh() {
    for seed in 0..12 {
        let rng = &mut Rng::new(seed);
        let words = |rng: &mut Rng| "lorem ipsum ".repeat(4)[..1 + below(rng, 40)].to_owned();
        let mut models: Vec<Model> = Vec::new();
        for id in 0..24 {
            let (kind, text) = (below(rng, 6) as u32, words(rng));
            models.push(Model {
                kind,
                text,
                visible: true,
                width: None,
                children: Vec::new(),
            });
            if id > 0 {
                models[below(rng, id.min(8))].children.push(id);
            }
        }
        let mut rig = Rig::hud(build(&models, 0));
        let mut screen = crate::rig::SCREEN;
        for step in 0..30 {
            let (id, ctx) = (1 + below(rng, 23), &mut rig.ctx);
            match below(rng, 8) {
                0 => {
                    models[id].visible ^= true;
                    rig.ui.set_visible(ctx, id, models[id].visible).unwrap();
                }
                1 => {
                    let width = 20.0 + below(rng, 200) as f32;
                    models[id].width = Some(width);
                    rig.ui.change(ctx, id, |it| it.width(width)).unwrap();
                }
                2 => {
                    screen.x = 300.0 + below(rng, 600) as f32;
                    ctx.stage.set_screen_size(screen);
                }
                3 => {
                    models[id].kind = below(rng, 6) as u32;
                    rig.ui.replace(ctx, id, build(&models, id)).unwrap();
                }
                _ if models[id].children.is_empty() => {
                    models[id].text = words(rng);
                    rig.ui.set_text(ctx, id, &models[id].text).unwrap();
                }
                _ => {}
            }
            let right_to_left = Some(step / 10 == 1);
            ctx.ui.set_right_to_left(right_to_left);
            rig.tick([]);
            let fresh = Rig::with(|ctx| {
                ctx.stage.set_screen_size(screen);
                ctx.ui.set_right_to_left(right_to_left);
                Ui::hud(ctx, build(&models, 0)).unwrap()
            });
            for id in (0..models.len()).filter(|&id| fresh.get(id).is_visible()) {
                let glyphs = |rig: &Rig<usize>| {
                    let node = rig
                        .get(id)
                        .content_node()
                        .filter(|_| models[id].children.is_empty());
                    (rig.rect(id), node.map(|it| rig.ctx.stage.world_bounds(it)))
                };
                assert_eq!(
                    glyphs(&rig),
                    glyphs(&fresh),
                    "seed {seed}, step {step}, widget {id}"
                );
            }
        }
    }
}
