//! A stack of scenes, the life of a level, menus and pools, with no backend.
//!
//! Each [`Scene`] has a tree of its own, and gets one context: any type that implements
//! [`SceneContext`]. [`BasicContext`] is one that wraps whatever else a game needs.
//!
//! ```
//! use stage_input::{Event, Key};
//! use stage_scene::{BasicContext, BoxError, Scene, SceneStack};
//!
//! type Context = BasicContext<u32>;
//!
//! struct Title;
//! struct Play;
//!
//! impl Scene<Context> for Title {
//!     fn input(&mut self, ctx: &mut Context) -> Result<(), BoxError> {
//!         if ctx.input.pressed(Key::Enter) {
//!             ctx.scenes.replace(Play);
//!         }
//!         Ok(())
//!     }
//! }
//!
//! impl Scene<Context> for Play {
//!     fn update(&mut self, ctx: &mut Context) -> Result<(), BoxError> {
//!         ctx.data += 1;
//!         Ok(())
//!     }
//! }
//!
//! let (mut stack, mut ctx) = (SceneStack::new(), Context::new(0));
//! ctx.scenes.push(Title);
//! stack.apply(&mut ctx)?;
//!
//! ctx.input.push(Event::KeyDown(Key::Enter));
//! for _ in 0..3 {
//!     ctx.input.begin_tick();
//!     stack.tick(&mut ctx)?;
//! }
//! assert!(stack.current::<Play>().is_some());
//! assert_eq!(ctx.data, 2);
//! # Ok::<(), BoxError>(())
//! ```

#![forbid(unsafe_code)]

mod cloner;
mod context;
mod entry;
mod error;
mod fade;
mod level;
mod loans;
mod menu;
mod pointer;
mod pool;
mod requests;
mod scene;
mod snapshot;
mod stack;

#[doc(hidden)]
pub use cloner::AnyValue;
pub use cloner::Cloner;
pub use context::{BasicContext, ContextParts, SceneContext};
pub use error::{BoxError, SceneError};
pub use level::{Flow, LevelHooks, LevelScene, Loading};
pub use menu::command::MenuCommand;
pub use menu::item::{ItemLooks, Widget};
pub use menu::{Menu, MenuEvent};
#[doc(hidden)]
pub use pointer::feed_pointers;
pub use pointer::pointer_samples;
pub use pool::{Pool, SpritePool};
pub use requests::SceneRequests;
pub use scene::{Cover, Outcome, Scene};
pub use snapshot::StackSnapshot;
#[doc(hidden)]
pub use snapshot::copy_list;
pub use stack::SceneStack;
