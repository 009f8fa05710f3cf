//! An error that is a mistake in the game's code says where that is.

use stage::assets::Gate;
use stage::prelude::*;
use stage::scene::{LevelHooks, LevelScene};

fn stale(ctx: &mut Context) -> Result<NodeId> {
    let node = ctx.stage.root_add(Place::default());
    ctx.stage.node_remove(node)?;
    Ok(node)
}

fn expect(outcome: Result, hook: &str, line: u32) {
    let wanted = format!(
        "node #1 was removed, or belongs to another tree (in {}::{hook}, at {}:{line})",
        module_path!(),
        file!()
    );
    assert_eq!(outcome.unwrap_err().to_string(), wanted);
}

#[test]
fn a_stale_handle_names_the_hook_and_the_line() -> Result {
    expect(
        App::new("A").start::<Plain>()?.step(1),
        "Plain::update",
        PLAIN_LINE,
    );
    let titled = App::new("A").start_scenes(Title).map(drop);
    expect(titled, "Title::enter", TITLE_LINE);
    let mut level = App::new("A").start_scenes(LevelScene::<Cave, _>::new(()))?;
    expect(level.step(1), "Cave::sync_sprites", CAVE_LINE);
    Ok(())
}

#[test]
fn an_error_that_is_the_players_to_read_names_no_code() {
    let load = |ctx: &mut Context| ctx.load::<String>("lost.txt").map(|_| Plain);
    let said = App::new("A").start_with(load).unwrap_err().to_string();
    assert!(said.contains("lost.txt") && !said.contains(".rs"), "{said}");
}

struct Plain;

const PLAIN_LINE: u32 = line!() + 4;
impl Game for Plain {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let node = stale(ctx)?;
        ctx.stage.node_mut(node)?;
        Ok(())
    }

    fn ready(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }
}

struct Title;

const TITLE_LINE: u32 = line!() + 4;
impl Scene<Context> for Title {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        let node = stale(ctx)?;
        ctx.set_text(
            node,
            "It fails inside the runtime, and not at a `?` of the game.",
        )
    }
}

#[derive(Clone)]
struct Cave(NodeId);

const CAVE_LINE: u32 = line!() + 3;
impl LevelHooks<Context> for Cave {
    fn sync_sprites(&mut self, ctx: &mut Context) -> Result {
        Ok(ctx.stage.node_remove(self.0)?)
    }

    type Params = ();

    fn gate((): &(), _: &mut Context) -> Result<Gate> {
        Ok(Gate::new())
    }

    fn build_world((): &(), ctx: &mut Context) -> Result<Self> {
        stale(ctx).map(Self)
    }
}
