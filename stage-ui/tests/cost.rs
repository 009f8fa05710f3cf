//! What an interface costs, in counts of work and of allocations.
#![cfg(test)]

use stage_core::glam::{Vec2, vec2};
use stage_core::{ChunkId, DrawList, Frame, RenderError, RenderStats, Renderer, Resources};
use stage_input::Event;

use stage_ui::*;

fn frame(ctx: &mut Standalone, ui: &mut Ui<usize>, resources: &mut Resources) {
    ctx.input.begin_tick();
    ctx.stage.begin_tick();
    stage_scene::feed_pointers(&mut ctx.stage, &ctx.input, [], |_| false);
    ui.update(ctx).unwrap();
    ui.set_text(ctx, 0, format_args!("Gold: {}", 12)).unwrap();
    ui.set_value(ctx, 1, 0.5).unwrap();
    ui.set_on(ctx, 2, true).unwrap();
    ui.set_enabled(ctx, 2, true).unwrap();
    ui.fill(ctx, 3, |index| button(10 + index, "Row").tooltip("Tip"))
        .unwrap();
    refresh_interfaces(ctx);
    ctx.ui.answer_requests(|_| ());
    ctx.fonts.begin_frame(Vec2::ONE);
    ctx.fonts.prepare(&mut ctx.stage, resources).unwrap();
    stage_paint::refresh_paint(&mut ctx.stage, 1.0);
}

/// Each chunk that a renderer is given. It uploads those whose revision is new.
#[derive(Default)]
struct Revisions(Vec<(ChunkId, u64)>);

impl Renderer for Revisions {
    fn begin_frame(&mut self, _: &Frame) -> Result<(), RenderError> {
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, _: &Resources) -> Result<(), RenderError> {
        self.0
            .extend(list.chunks().map(|it| (it.id(), it.revision())));
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        Ok(RenderStats::default())
    }
}

fn revisions(ctx: &mut Standalone, resources: &Resources) -> Vec<(ChunkId, u64)> {
    let mut seen = Revisions::default();
    ctx.stage.render(&mut seen, resources, 1.0).unwrap();
    assert!(!seen.0.is_empty());
    seen.0
}

#[test]
fn an_unchanged_interface_costs_no_layout_allocation_or_upload() {
    let (ctx, resources) = (
        &mut Standalone::new(vec2(640.0, 360.0)),
        &mut Resources::new(),
    );
    let widgets = [
        label("").id(0),
        progress_bar(0.0).id(1),
        toggle(2, "On", true),
        list(3, 100_000, 30.0),
        rebind(4, "Jump", Rebind::action("jump").with_pad()),
        touch_controls(
            TouchGroup::always_shown(),
            [
                touch_button("jump", ""),
                touch_stick(TouchStick::axes("x", "y")),
            ],
        ),
    ];
    let ui = &mut Ui::new(ctx, panel(widgets)).unwrap();
    ctx.input.push(Event::MouseMove(vec2(320.0, 200.0)));
    (0..60).for_each(|_| frame(ctx, ui, resources));
    assert!(stage_ui::widgets(&ctx.stage).any(|it| it.class() == "tooltip"));

    let before = (ctx.ui.stats(), ctx.fonts.stats(), revisions(ctx, resources));
    let counted = allocation_counter::measure(|| (0..60).for_each(|_| frame(ctx, ui, resources)));
    assert_eq!(counted.count_total, 0);
    assert_eq!(
        (ctx.ui.stats(), ctx.fonts.stats(), revisions(ctx, resources)),
        before
    );
}

#[test]
fn one_changed_label_among_a_thousand_costs_under_a_hundredth_of_the_layouts() {
    let line = |id| {
        row([
            label("Name").id(id).grow(),
            label("1"),
            button(id + 5_000, "Use"),
        ])
    };
    let nested =
        row((0..10).map(|part| panel((0..20).map(|id| line(part * 20 + id))).width(300.0)));
    let flat = column((0..1_000).map(|id| label("Name").id(id))).width(300.0);
    for widget in [nested, flat] {
        let ctx = &mut Standalone::new(vec2(640.0, 360.0));
        let mut ui = Ui::new(ctx, widget).unwrap();
        let all = ctx.ui.stats().layouts;
        ui.set_text(ctx, 77, "A far longer name").unwrap();
        ui.lay_out(ctx).unwrap();
        let one = ctx.ui.stats().layouts - all;
        assert!(one > 0 && one * 100 < all, "{one} of {all}");
    }
}

/// Laying a column out allocates for each child, so the bytes show whether that was done.
#[test]
fn a_label_that_changes_in_width_does_not_lay_out_its_column() {
    for align in [stage_ui::Align::Start, stage_ui::Align::Fill] {
        let ctx = &mut Standalone::new(vec2(640.0, 360.0));
        let lines = (0..1_000).map(|id| label(format!("Line {id}")).id(id));
        let mut ui = Ui::hud(ctx, column(lines).align(align)).unwrap();
        let mut bytes_for = |text| {
            ui.set_text(ctx, 50, text).unwrap();
            allocation_counter::measure(|| ui.lay_out(ctx).unwrap()).bytes_total
        };
        let (narrower, widest) = (bytes_for("Few"), bytes_for("A line of far greater length"));
        assert!(narrower * 100 < widest, "{narrower} and {widest} bytes");
    }
}
