use stage::glam::IVec2;
use stage::prelude::*;
use stage::tree::Image;

use super::caverns::{FLOOR, Plan};
use crate::palette::{GOLD, PEARL};

/// A cavern at one pixel to a cell, with its dock and its cargo.
pub(super) fn chart(plan: &Plan) -> Result<Image> {
    let cargo: Vec<_> = plan
        .cargo
        .iter()
        .map(|&near| plan.ledge(near.into(), FLOOR))
        .collect();
    Ok(Image::from_fn(plan.size.as_uvec2(), |pixel| {
        let cell = pixel.as_ivec2();
        let marks = |place: &IVec2| (cell - place + FLOOR).abs().max_element() <= 1;
        match () {
            () if cargo.iter().any(marks) => Color::hex(GOLD[2]),
            () if marks(&plan.dock) => Color::hex(PEARL[3]),
            () if !plan.is_solid(cell) => Color::hex(plan.theme.air[0]),
            () if !plan.is_solid(cell - FLOOR) => Color::hex(plan.theme.crust[2]),
            () => Color::CLEAR,
        }
    })?)
}
