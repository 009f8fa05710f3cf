//! Outlines moved outwards, which is how strokes, fringes and insets are all made.

use std::f32::consts::FRAC_PI_2;

use stage_core::glam::Vec2;
use stage_core::math;

/// What goes round the outside of a corner.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Miter,
    Bevel,
    /// As `Miter`, but cut off at the offset's own distance where it is too sharp.
    Square,
    /// As `Square`, with only a blunt corner left as a point.
    Stub,
    /// With this many pieces to a quarter circle.
    Round(usize),
}

/// Calls `emit` with the points that stand for a corner, `distance` outside it.
///
/// Inside a corner too tight for its edges, the outline makes a loop. `pivot` takes that loop
/// through the corner itself, which makes a non-zero fill of a stroke exact.
pub(super) fn offset_corner(
    [before, at, after]: [Vec2; 3],
    distance: f32,
    turn: Turn,
    pivot: bool,
    mut emit: impl FnMut(Vec2),
) {
    /// The cosine of the turn whose miter is four widths long.
    const MITER_LIMIT: f32 = -0.875;
    const BLUNT: f32 = -0.3;

    let (arrive, arrive_length) = (at - before).normalize_and_length();
    let (leave, leave_length) = (after - at).normalize_and_length();
    let (first, second) = (-arrive.perp(), -leave.perp());
    let (sin, cos) = (arrive.perp_dot(leave), arrive.dot(leave));
    let mut emit = |offset: Vec2| emit(at + offset * distance);
    let miter = (first + second) / (1.0 + cos);

    if sin < 0.0 {
        let room = arrive_length.min(leave_length) / 2.0;
        if cos > -0.9999 && distance * -sin <= room * (1.0 + cos) {
            return emit(miter);
        }
        emit(first);
        if pivot {
            emit(Vec2::ZERO);
        }
        return emit(second);
    }
    match turn {
        _ if cos > 0.9999 => emit(miter),
        Turn::Miter | Turn::Square if cos >= MITER_LIMIT => emit(miter),
        Turn::Stub if cos >= BLUNT => emit(miter),
        Turn::Miter | Turn::Bevel => [first, second].into_iter().for_each(emit),
        Turn::Square | Turn::Stub => {
            let tip = (arrive - leave).normalize();
            let run_on = (1.0 - first.dot(tip)) / arrive.dot(tip);
            emit(first + arrive * run_on);
            emit(second - leave * run_on);
        }
        Turn::Round(quarter_steps) => {
            let angle = math::atan2(sin.abs(), cos);
            let steps = (angle / FRAC_PI_2 * quarter_steps as f32).ceil().max(1.0);
            for step in 0..steps as usize {
                emit(math::direction(angle * step as f32 / steps).rotate(first));
            }
            emit(second);
        }
    }
}
