use stage::Cloner;
use stage::effects::StageLights;
use stage::level::Level;
use stage::prelude::*;
use stage::tree::Ease;
use stage::ui::{Anchor, Edges, Ui, UiEvent, column};

use super::chart::Chart;
use super::hangar::Hangar;
use super::options::Options;
use super::widgets;
use crate::look::PAPER;
use crate::salvage::flight::{effects, lights, scenery};
use crate::salvage::kit::{self, GOLD, Kit, ORANGE, Tune, Turning};
use crate::salvage::{Mission, Settings};

/// The first scene: a quiet cavern, with the menus over it.
#[derive(Clone, Debug, Default)]
pub struct Title {
    /// The mission that the player comes back from.
    after: Option<Mission>,
}

impl Title {
    pub(super) fn after(mission: Mission) -> Self {
        Self {
            after: Some(mission),
        }
    }
}

impl Scene<Context> for Title {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        if let Some(mission) = self.after {
            ctx.scenes.push(Chart::new(mission));
        } else {
            let mut settings: Settings = ctx.saves.load_or_default(Settings::SLOT);
            settings.fullscreen |= ctx.is_fullscreen();
            settings.apply(ctx);
            ctx.scenes.push(MainMenu::default());
        }
        kit::music(ctx, Tune::Harbour)?;

        let (kit, level) = (Kit::of(ctx)?, ctx.load::<Level>("caverns/title.tmx")?);
        let map = scenery::build(ctx, &kit, &level)?;
        let actors = Some(map.actors);
        ctx.stage.camera_mut().teleport(map.bounds.center());
        let mule = Turning::load(ctx, "mule")?.place(0.0);
        ctx.stage
            .node_add(actors, mule.at(map.object("dock")?.pos - Vec2::Y * 10.0))?;

        let cargo = map
            .objects_of("cargo")
            .next()
            .map_or(Vec2::ZERO, |mark| mark.pos);
        let glow = kit.glow(GOLD, 0.5, 64.0)?.at(cargo);
        let glow = ctx.stage.node_add(actors, glow)?;
        ctx.stage.set_light(glow, lights::of_glow())?;
        let node = ctx.stage.node_add(actors, kit.sprite("cargo")?.at(cargo))?;
        ctx.stage.play(node, &kit.sprites, "cargo")?;

        let nozzle = ctx
            .stage
            .node_add(actors, Place::default().at(cargo - vec2(26.0, 46.0)))?;
        let dart = Turning::load(ctx, "dart")?.place(0.0);
        let glow = (ctx.stage).node_add(Some(nozzle), kit.glow(ORANGE, 0.5, 64.0)?)?;
        ctx.stage.set_light(glow, lights::of_glow())?;
        lights::add_lamps(&mut ctx.stage, nozzle)?;
        ctx.stage.node_add(Some(nozzle), dart.at(vec2(0.0, -9.0)))?;
        ctx.stage
            .emitter_add(actors, Vec2::ZERO, effects::exhaust(nozzle))?;
        let hover = Tween::move_by(vec2(4.0, -12.0), 1.6).ease(Ease::InOutSine);
        ctx.stage.tween(nozzle, hover.yoyo().forever())?;
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Play,
    Options,
    Quit,
}

#[derive(Clone, Default)]
pub(super) struct MainMenu(Ui<Item>);

impl Scene<Context> for MainMenu {
    fn cover(&self) -> Cover {
        Cover::LiveOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let logo = Place::sprite(ctx.load::<Texture>("logo.png")?).centered();
        ctx.stage.root_add(logo.at(vec2(ctx.center().x, 88.0)));
        let items = [
            (Item::Play, "Play"),
            (Item::Options, "Options"),
            (Item::Quit, "Quit"),
        ];
        let motto = widgets::line("Fly in. Load up. Get out.", PAPER);
        let menu = column([column([motto]).height(22.0), widgets::buttons(items)]);
        let menu = menu
            .anchor(Anchor::TOP)
            .margin(Edges::new(0.0, 116.0, 0.0, 0.0));
        self.0 = Ui::new(ctx, menu)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match widgets::answer(ctx, &mut self.0)? {
            Some(UiEvent::Pressed(Item::Play)) => _ = ctx.scenes.replace(Hangar::default()),
            Some(UiEvent::Pressed(Item::Options)) => _ = ctx.scenes.replace(Options::new(None)),
            Some(UiEvent::Pressed(Item::Quit)) => ctx.quit(),
            _ => {}
        }
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}
