//! Plays an interface as the runtime does.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Resources};
use stage_input::{Event, Key, MouseButton, PadButton, PadId, TouchPhase};
use stage_ui::{Standalone, Ui, UiEvent, Widget, WidgetId, WidgetRef, refresh_interfaces};

pub(crate) const SCREEN: Vec2 = vec2(640.0, 360.0);

pub(crate) struct Rig<Id = &'static str> {
    pub(crate) ctx: Standalone,
    pub(crate) ui: Ui<Id>,
    pub(crate) resources: Resources,
}

impl<Id: WidgetId> Rig<Id> {
    pub(crate) fn new(widget: Widget<Id>) -> Self {
        Self::with(|ctx| Ui::new(ctx, widget).unwrap())
    }

    pub(crate) fn hud(widget: Widget<Id>) -> Self {
        Self::with(|ctx| Ui::hud(ctx, widget).unwrap())
    }

    pub(crate) fn with(make: impl FnOnce(&mut Standalone) -> Ui<Id>) -> Self {
        let mut ctx = Standalone::new(SCREEN);
        let (ui, resources) = (make(&mut ctx), Resources::new());
        Self { ctx, ui, resources }
    }

    /// Runs a tick. Afterwards the input reads as the game would see it.
    pub(crate) fn tick_all(&mut self, events: impl IntoIterator<Item = Event>) -> Vec<UiEvent<Id>> {
        let ctx = &mut self.ctx;
        ctx.ui.answer_requests(|_| ());
        events.into_iter().for_each(|event| ctx.input.push(event));
        ctx.input.begin_tick();
        refresh_interfaces(ctx);
        ctx.stage.begin_tick();
        stage_scene::feed_pointers(&mut ctx.stage, &ctx.input, [], |_| false);
        self.ui.update(ctx).unwrap()
    }

    /// As `tick_all`, without the moves of the focus and the mouse.
    pub(crate) fn tick(&mut self, events: impl IntoIterator<Item = Event>) -> Vec<UiEvent<Id>> {
        let mut all = self.tick_all(events);
        all.retain(|event| !matches!(event, UiEvent::Focused(_) | UiEvent::Hovered(_)));
        all
    }

    pub(crate) fn wait(&mut self, ticks: usize) -> Vec<UiEvent<Id>> {
        (0..ticks).flat_map(|_| self.tick([])).collect()
    }

    pub(crate) fn key(&mut self, key: Key) -> Vec<UiEvent<Id>> {
        self.tick([Event::KeyDown(key), Event::KeyUp(key)])
    }

    pub(crate) fn pad(&mut self, button: PadButton) -> Vec<UiEvent<Id>> {
        self.tick([Event::PadDown, Event::PadUp].map(|event| event(PadId(0), button)))
    }

    pub(crate) fn point(&mut self, at: Vec2) -> Vec<UiEvent<Id>> {
        self.tick([Event::MouseMove(at)])
    }

    pub(crate) fn press(&mut self, at: Vec2) -> Vec<UiEvent<Id>> {
        self.tick([Event::MouseMove(at), Event::MouseDown(MouseButton::Left)])
    }

    pub(crate) fn release(&mut self) -> Vec<UiEvent<Id>> {
        self.tick([Event::MouseUp(MouseButton::Left)])
    }

    pub(crate) fn click_at(&mut self, at: Vec2) -> Vec<UiEvent<Id>> {
        [self.press(at), self.release()].concat()
    }

    pub(crate) fn click(&mut self, id: Id) -> Vec<UiEvent<Id>> {
        self.click_at(self.rect(id).center())
    }

    pub(crate) fn drag(&mut self, from: Vec2, to: Vec2) -> Vec<UiEvent<Id>> {
        [self.press(from), self.point(to), self.release()].concat()
    }

    pub(crate) fn touch(&mut self, id: u64, phase: TouchPhase, pos: Vec2) -> Vec<UiEvent<Id>> {
        self.tick([Event::Touch { id, phase, pos }])
    }

    pub(crate) fn get(&self, id: Id) -> WidgetRef<'_> {
        self.ui.widget(&self.ctx.stage, id).unwrap()
    }

    pub(crate) fn rect(&self, id: Id) -> Rect {
        self.get(id).rect()
    }

    pub(crate) fn focus(&self) -> Option<Id> {
        self.ui.focused(&self.ctx.stage)
    }

    /// The last label that shows and says this.
    pub(crate) fn saying(&self, text: &str) -> Option<WidgetRef<'_>> {
        let shown = stage_ui::widgets(&self.ctx.stage).filter(|it| it.is_visible());
        shown.filter(|it| it.own_text() == Some(text)).last()
    }

    /// The first widget that shows and has this class.
    pub(crate) fn part(&self, class: &str) -> Option<WidgetRef<'_>> {
        stage_ui::widgets(&self.ctx.stage).find(|it| it.is_visible() && it.class() == class)
    }
}
