//! Runs the code in the manual as doctests. The pages lie outside every published crate, so they
//! are tested here. The tutorial has a test of its own.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/animation.md")]
struct Animation;

#[doc = include_str!("../../docs/aseprite.md")]
struct Aseprite;

#[doc = include_str!("../../docs/assets.md")]
struct Assets;

#[doc = include_str!("../../docs/cameras.md")]
struct Cameras;

#[doc = include_str!("../../docs/characters.md")]
struct Characters;

#[doc = include_str!("../../docs/collision.md")]
struct Collision;

#[doc = include_str!("../../docs/effects.md")]
struct Effects;

#[doc = include_str!("../../docs/atlases.md")]
struct Atlases;

#[doc = include_str!("../../docs/errors.md")]
struct Errors;

#[doc = include_str!("../../docs/formats.md")]
struct Formats;

#[doc = include_str!("../../docs/games.md")]
struct Games;

#[doc = include_str!("../../docs/grids.md")]
struct Grids;

#[doc = include_str!("../../docs/groups.md")]
struct Groups;

#[doc = include_str!("../../docs/hosts.md")]
struct Hosts;

#[doc = include_str!("../../docs/input.md")]
struct Input;

#[doc = include_str!("../../docs/languages.md")]
struct Languages;

#[doc = include_str!("../../docs/ldtk.md")]
struct Ldtk;

#[doc = include_str!("../../docs/levels.md")]
struct Levels;

#[doc = include_str!("../../docs/lights.md")]
struct Lights;

#[doc = include_str!("../../docs/loop.md")]
struct Loop;

#[doc = include_str!("../../docs/materials.md")]
struct Materials;

#[doc = include_str!("../../docs/paint.md")]
struct Paint;

#[doc = include_str!("../../docs/paths.md")]
struct Paths;

#[cfg(feature = "physics")]
#[doc = include_str!("../../docs/physics.md")]
struct Physics;

#[doc = include_str!("../../docs/renderers.md")]
struct Renderers;

#[doc = include_str!("../../docs/resume.md")]
struct Resume;

#[doc = include_str!("../../docs/rich-text.md")]
struct RichText;

#[doc = include_str!("../../docs/saves.md")]
struct Saves;

#[doc = include_str!("../../docs/scenes.md")]
struct Scenes;

#[doc = include_str!("../../docs/scripts.md")]
struct Scripts;

#[doc = include_str!("../../docs/shader-language.md")]
struct ShaderLanguage;

#[doc = include_str!("../../docs/snapshots.md")]
struct Snapshots;

#[doc = include_str!("../../docs/sound.md")]
struct Sound;

#[doc = include_str!("../../docs/testing.md")]
struct Testing;

#[doc = include_str!("../../docs/random-play.md")]
struct RandomPlay;

#[doc = include_str!("../../docs/sources.md")]
struct Sources;

#[doc = include_str!("../../docs/text.md")]
struct Text;

#[doc = include_str!("../../docs/text-fields.md")]
struct TextFields;

#[doc = include_str!("../../docs/themes.md")]
struct Themes;

#[doc = include_str!("../../docs/tile-collision.md")]
struct TileCollision;

#[doc = include_str!("../../docs/tiled.md")]
struct Tiled;

#[doc = include_str!("../../docs/tree.md")]
struct Tree;

#[doc = include_str!("../../docs/ui-controls.md")]
struct UiControls;

#[cfg(feature = "wgpu")]
#[doc = include_str!("../../docs/wgpu.md")]
struct Wgpu;

#[doc = include_str!("../../docs/window.md")]
struct Window;

#[doc = include_str!("../../docs/ui.md")]
struct Ui;
