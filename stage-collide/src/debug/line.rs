use stage_core::glam::{Affine2, Vec2};
use stage_core::{Color, Mesh};

/// What a [`DebugLine`] stands for. Each kind has a colour of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DebugKind {
    /// A collider that stops things. It is green.
    Solid,
    /// A sensor. It is yellow.
    Sensor,
    /// A collider that stops things from one side only. It is orange.
    OneWay,
    /// The merged outer edges of tiles. They are blue.
    Tiles,
    /// Where two shapes touch, and the normal there. It is red.
    Contact,
    /// A rigid body that is awake. It is pink.
    Body,
    /// A rigid body that is asleep. It is grey.
    Sleeping,
    /// A joint between bodies. It is violet.
    Joint,
    /// What is left of a path. It is white.
    Path,
    /// The direction of a flow field in one cell. It is a faint cyan.
    Flow,
    /// A cell in which an agent cannot stand. It is a faint red.
    Blocked,
    /// A cell whose cost is not 1. It is a faint brown.
    Costly,
    /// A line of the game's own.
    Custom(Color),
}

impl DebugKind {
    /// The colour that lines of this kind are drawn in.
    pub fn color(self) -> Color {
        match self {
            Self::Solid => Color::hex(0x4dff88),
            Self::Sensor => Color::hex(0xffee33),
            Self::OneWay => Color::hex(0xff9922),
            Self::Tiles => Color::hex(0x44aaff),
            Self::Contact => Color::hex(0xff3333),
            Self::Body => Color::hex(0xff77cc),
            Self::Sleeping => Color::hex(0x9999aa),
            Self::Joint => Color::hex(0xaa77ff),
            Self::Path => Color::WHITE,
            Self::Flow => Color::hex(0x88ffff).with_alpha(0.6),
            Self::Blocked => Color::hex(0xff5555).with_alpha(0.6),
            Self::Costly => Color::hex(0xddaa66).with_alpha(0.6),
            Self::Custom(color) => color,
        }
    }
}

/// One straight line of a debug drawing, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// What it stands for.
    pub kind: DebugKind,
}

impl DebugLine {
    /// Adds it to a mesh as one quad in the colour of its kind, `width` units wide.
    pub fn push_to(self, mesh: &mut Mesh, width: f32) {
        let along = self.to - self.from;
        let across = along.normalize_or_zero().perp() * width;
        let quad = Affine2::from_cols(along, across, self.from - across / 2.0);
        mesh.push_quad(quad, None, self.kind.color());
    }
}
