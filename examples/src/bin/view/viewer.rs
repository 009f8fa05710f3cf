//! Panning, zooming and the status line.

use stage::input::Axis;
use stage::math::pow;
use stage::prelude::*;
use stage::tree::ViewId;
use stage_examples::look::{ACCENTS, MIST, NIGHT, PAPER, SLATE};

use super::subject::{Shown, Subject};

const STATUS_HEIGHT: f32 = 28.0;

pub(crate) struct Viewer {
    path: String,
    subject: Subject,
    shown: Shown,
    outlines: bool,
    /// Why the latest save cannot be shown.
    trouble: Option<String>,
    /// If not, it shows the subject alone, and takes no input.
    is_interactive: bool,
}

impl Game for Viewer {
    fn ready(ctx: &mut Context) -> Result<Self> {
        Self::open(ctx, !ctx.is_headless())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some(waveform) = &mut self.shown.waveform
            && waveform.update(ctx)?
            && !self.is_interactive
        {
            ctx.quit();
        }
        if self.is_interactive {
            self.follow_file(ctx)?;
            self.steer(ctx)?;
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        if !self.is_interactive {
            return Ok(());
        }
        let (pixel, size) = (1.0 / ctx.stage.camera().zoom(), ctx.size());
        let mut world = ctx.world_canvas()?;
        world.rect_outline(self.shown.bounds.grown(pixel), pixel, MIST);
        for points in self.shown.outlines().filter(|_| self.outlines) {
            match Rect::around(points.iter().copied()) {
                dot if dot.size() == Vec2::ZERO => {
                    world.circle_outline(dot.min, 5.0 * pixel, 2.0 * pixel, ACCENTS[1])
                }
                _ => world.polygon_outline(&points, pixel, ACCENTS[1].with_alpha(0.7)),
            }
        }

        let (status, color) = self.trouble.clone().map_or_else(
            || (self.status(ctx), PAPER),
            |trouble| (trouble, ACCENTS[0]),
        );
        // A shader's error goes on with its line of source, which the terminal shows.
        let status = status.lines().next().unwrap_or_default();
        let mut screen = ctx.screen_canvas()?;
        screen.rect(
            Rect::new(0.0, size.y - STATUS_HEIGHT, size.x, STATUS_HEIGHT),
            NIGHT,
        );
        screen.text(
            vec2(10.0, size.y - 22.0),
            format_args!("{status:.300}"),
            &TextStyle::sized(14.0).colored(color),
        )
    }
}

impl Viewer {
    pub(crate) fn open(ctx: &mut Context, is_interactive: bool) -> Result<Self> {
        let path: String = ctx
            .args()
            .value("FILE")?
            .ok_or_else(|| Error::usage("name a FILE to show (see --help)"))?;
        ctx.assets.set_reloading(is_interactive);
        let mut subject = Subject::open(ctx, &path)?;
        let viewer = Self {
            shown: subject.show(ctx)?,
            path,
            subject,
            outlines: true,
            trouble: None,
            is_interactive,
        };
        if !is_interactive {
            viewer.frame_alone(ctx)?;
        } else {
            let (x, y) = (
                Axis::new().pair(Key::Left, Key::Right),
                Axis::new().pair(Key::Up, Key::Down),
            );
            ctx.input.actions_mut().set_axis("x", x).set_axis("y", y);
            ctx.set_background(SLATE);
            viewer.fit(ctx);
        }
        Ok(viewer)
    }

    /// Makes the screen the subject, exactly.
    fn frame_alone(&self, ctx: &mut Context) -> Result {
        let size = self.shown.bounds.size();
        ctx.assets
            .limits()
            .check_image(size.x as u32, size.y as u32)
            .map_err(|cause| cause.at(format!("a picture of {}", self.path)))?;
        ctx.set_size(size.as_uvec2())?;
        ctx.set_background(Color::CLEAR);
        ctx.stage.camera_mut().teleport(self.shown.bounds.center());
        if ctx.tick_limit().is_none() && self.shown.waveform.is_none() {
            ctx.quit();
        }
        Ok(())
    }

    /// The largest power of two at which all of it shows.
    fn fit(&self, ctx: &mut Context) {
        let room = (ctx.size() - 2.0 * STATUS_HEIGHT - 8.0) / self.shown.bounds.size();
        let zoom = (-10..=4)
            .map(|power| pow(2.0, power as f32))
            .rfind(|&zoom| zoom <= room.min_element())
            .unwrap_or(1.0);
        ctx.stage
            .camera_mut()
            .set_zoom(zoom)
            .teleport(self.shown.bounds.center());
    }

    fn follow_file(&mut self, ctx: &mut Context) -> Result {
        if let Some(error) = ctx.reload_errors().last() {
            self.trouble = Some(error.to_string());
        }
        let revision = self.subject.revision(ctx);
        if revision != self.shown.revision {
            match self.subject.show(ctx) {
                Ok(shown) => {
                    std::mem::replace(&mut self.shown, shown).remove(ctx)?;
                    self.trouble = None;
                }
                Err(error) => {
                    (self.trouble, self.shown.revision) = (Some(error.to_string()), revision)
                }
            }
        }
        Ok(())
    }

    fn steer(&mut self, ctx: &mut Context) -> Result {
        let input = &ctx.input;
        let key = |key| f32::from(input.pressed_or_repeated(key));
        let notches = input.wheel().y / 4.0 + key(Key::Equal) + key(Key::KpAdd)
            - key(Key::Minus)
            - key(Key::KpSubtract);
        let dragged = if input.held(MouseButton::Left) && !input.pressed(MouseButton::Left) {
            input.mouse_motion()
        } else {
            Vec2::ZERO
        };
        let pan = input.vector("x", "y") * 600.0 * ctx.dt() - dragged;

        // The point under the mouse stays there.
        let pivot = input.mouse_pos().unwrap_or(ctx.center());
        let anchor = ctx.stage.screen_to_world(ViewId::MAIN, pivot)?;
        let old_zoom = ctx.stage.camera().zoom();
        let zoom = if input.pressed(Key::Digit1) {
            1.0
        } else {
            (old_zoom * pow(2.0, notches)).clamp(1.0 / 1024.0, 256.0)
        };
        if zoom != old_zoom || pan != Vec2::ZERO {
            let center = anchor + (ctx.center() - pivot + pan) / zoom;
            ctx.stage.camera_mut().set_zoom(zoom).set_center(center);
        }

        self.outlines ^= ctx.input.pressed(Key::O);
        if ctx.input.pressed(Key::Digit0) {
            self.fit(ctx);
        }
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn status(&self, ctx: &Context) -> String {
        let name = self.path.rsplit(['/', '\\']).next().unwrap_or_default();
        let (size, zoom) = (self.shown.bounds.size(), ctx.stage.camera().zoom() * 100.0);
        let point = ctx
            .input
            .mouse_pos()
            .and_then(|pos| ctx.stage.screen_to_world(ViewId::MAIN, pos).ok());
        let pointed = point.map(|point| {
            let what = self
                .subject
                .describe(ctx, &self.shown, point)
                .unwrap_or_default();
            format!("{}, {}     {what}", point.x.floor(), point.y.floor())
        });
        let material = self.subject.describe_material(ctx).unwrap_or_default();
        format!(
            "{name}{material}     {} x {}     {zoom:.0}%     {}",
            size.x,
            size.y,
            pointed.unwrap_or_default()
        )
    }
}
