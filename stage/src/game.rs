use crate::{Cloner, Context, Result};

/// A game. An error from any hook ends the run.
pub trait Game: Sized {
    /// Makes the game, before any window opens.
    fn ready(ctx: &mut Context) -> Result<Self>;

    /// Moves the game on by one tick of [`Context::dt`] seconds. Game logic belongs here.
    fn update(&mut self, ctx: &mut Context) -> Result {
        let _ = ctx;
        Ok(())
    }

    /// Comes before each frame is drawn. The tree is drawn without it.
    ///
    /// How often it runs depends on the display, so it should leave the game's state alone.
    fn draw(&mut self, ctx: &mut Context) -> Result {
        let _ = ctx;
        Ok(())
    }

    /// Gets each frame's input while time is [paused](Context::set_paused) or at a scale of 0, so
    /// that the game can resume.
    fn paused(&mut self, ctx: &mut Context) -> Result {
        let _ = ctx;
        Ok(())
    }

    /// The run is over. This comes once if `ready` succeeded, also after an error.
    fn shutdown(&mut self, ctx: &mut Context) -> Result {
        let _ = ctx;
        Ok(())
    }

    /// Opts in to snapshots: return `Some(Cloner::new())` from a game that is `Clone`.
    fn cloner() -> Option<Cloner<Self>> {
        None
    }
}
