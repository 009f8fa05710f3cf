//! Lines that show what collides, and where agents go.

pub(crate) mod line;
pub(crate) mod painter;
mod world;

use painter::DebugPainter;

/// What can show itself as lines: a collision world, a contact, a path, a grid or a flow field.
///
/// Tuples, slices and options of those are drawn too, so one call draws everything. In a game that
/// call is `ctx.debug_draw(&(&world, &path))`. It borrows immutably, and so changes no state.
///
/// ```
/// use stage_collide::{DebugDraw, DebugKind, DebugPainter};
/// use stage_core::glam::Vec2;
/// use stage_core::{Color, Mesh, Rect};
///
/// struct Guard { pos: Vec2, hearing: f32 }
///
/// impl DebugDraw for Guard {
///     fn debug_draw(&self, painter: &mut DebugPainter) {
///         painter.circle(self.pos, self.hearing, DebugKind::Custom(Color::RED));
///     }
/// }
///
/// let (guards, mut mesh) = ([Guard { pos: Vec2::ZERO, hearing: 50.0 }], Mesh::new());
/// let in_view = Rect::new(0.0, 0.0, 800.0, 600.0);
/// guards.debug_draw(&mut DebugPainter::new(in_view, 1.0, &mut |line| line.push_to(&mut mesh, 1.0)));
/// assert_eq!(mesh.bounds().max.floor().x, 50.0);
/// ```
pub trait DebugDraw {
    /// Draws at least what lies in the painter's [`area`](DebugPainter::area).
    fn debug_draw(&self, painter: &mut DebugPainter<'_>);
}

impl<T: DebugDraw> DebugDraw for [T] {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        self.iter().for_each(|item| item.debug_draw(painter));
    }
}

macro_rules! holders {
    ($([$($generics:tt)+] $type:ty => |$all:ident| $($part:expr),+;)+) => {$(
        impl<$($generics)+> DebugDraw for $type {
            fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
                let $all = self;
                $($part.debug_draw(painter);)+
            }
        }
    )+};
}

holders! {
    [T: DebugDraw + ?Sized] &T => |all| **all;
    [T: DebugDraw] Option<T> => |all| all.as_slice();
    [T: DebugDraw] Vec<T> => |all| all.as_slice();
    [T: DebugDraw, const N: usize] [T; N] => |all| all.as_slice();
    [A: DebugDraw, B: DebugDraw] (A, B) => |all| all.0, all.1;
    [A: DebugDraw, B: DebugDraw, C: DebugDraw] (A, B, C) => |all| all.0, all.1, all.2;
    [A: DebugDraw, B: DebugDraw, C: DebugDraw, D: DebugDraw] (A, B, C, D)
        => |all| all.0, all.1, all.2, all.3;
}
