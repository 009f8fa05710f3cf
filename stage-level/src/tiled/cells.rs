//! The data of a tile layer, in each of its encodings.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use stage_assets::Cause;
use stage_core::glam::{IVec2, UVec2, ivec2, uvec2};

use super::budget::Budget;
use super::element::{Element, gid};
use super::gids::Gids;
use super::inflate::{Inflate, METHODS};
use super::projection::turned;
use crate::error::quoted;
use crate::{Level, Orientation, TileGrid};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[derive(Clone, Copy)]
enum Encoding {
    Xml,
    Csv,
    Base64,
}

pub(super) fn read_grid(
    layer: Element<'_>,
    level: &Level,
    gids: &Gids,
    budget: &mut Budget,
) -> Result<TileGrid, Cause> {
    let (mut grid, map_size) = (TileGrid::new(), level.size);
    let Some(data) = layer.child("data") else {
        return Ok(grid);
    };
    let encodings = [
        ("", Encoding::Xml),
        ("csv", Encoding::Csv),
        ("base64", Encoding::Base64),
    ];
    let encoding = data.choice("encoding", "encoding", &encodings)?;
    let inflate = data.choice("compression", "compression", &METHODS)?;
    let mut read = |element, corner, size| {
        let block = Block {
            element,
            corner,
            size,
            read: 0,
            orientation: level.orientation,
            grid: &mut grid,
            gids,
            budget,
        };
        block.read(encoding, inflate)
    };
    for chunk in data.all("chunk") {
        let size = uvec2(chunk.needed_count("width")?, chunk.needed_count("height")?);
        read(chunk, ivec2(chunk.integer("x")?, chunk.integer("y")?), size)?;
    }
    let is_blank = || data.children().next().is_none() && data.text().trim().is_empty();
    if data.child("chunk").is_none() && !is_blank() {
        let UVec2 { x, y } = map_size.unwrap_or_default();
        let size = uvec2(
            layer.count("width")?.unwrap_or(x),
            layer.count("height")?.unwrap_or(y),
        );
        let corner = ivec2(data.integer("startx")?, data.integer("starty")?);
        read(data, corner, size)?;
    }
    Ok(grid)
}

pub(super) fn decode_base64(element: Element<'_>) -> Option<Vec<u8>> {
    let text = element.text();
    let letters = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    BASE64.decode(Vec::from_iter(letters)).ok()
}

/// A rectangle of cells as it is read: a whole layer, or a chunk of an infinite one.
struct Block<'a> {
    element: Element<'a>,
    corner: IVec2,
    size: UVec2,
    read: u64,
    orientation: Orientation,
    grid: &'a mut TileGrid,
    gids: &'a Gids,
    budget: &'a mut Budget,
}

impl Block<'_> {
    fn read(mut self, encoding: Encoding, inflate: Inflate) -> Result<(), Cause> {
        let (element, UVec2 { x, y }) = (self.element, self.size);
        self.budget.cells(element, self.area())?;
        if self.corner.checked_add_unsigned(self.size).is_none() {
            return Err(element.fault("these cells lie beyond what 32 bits can number"));
        }
        match encoding {
            Encoding::Xml => {
                for tile in element.all("tile") {
                    self.push(tile.count("gid")?.unwrap_or(0), |message| {
                        tile.fault(message)
                    })?;
                }
            }
            Encoding::Csv => self.read_csv()?,
            Encoding::Base64 => self.read_base64(inflate)?,
        }
        if self.read != self.area() {
            return Err(element.fault(format_args!(
                "this data holds {} cells, but must hold {x} x {y}",
                self.read
            )));
        }
        Ok(())
    }

    fn area(&self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }

    fn read_csv(&mut self) -> Result<(), Cause> {
        let (element, text) = (self.element, self.element.text());
        let mut start = 0;
        for word in text.split([',', ' ', '\t', '\r', '\n']) {
            let fault = |message| element.fault_after(&text[..start], message);
            if !word.is_empty() {
                self.push(
                    gid(word).ok_or_else(|| {
                        fault(format!("{} is not the number of a tile", quoted(word)))
                    })?,
                    fault,
                )?;
            }
            start += word.len() + 1;
        }
        Ok(())
    }

    fn read_base64(&mut self, inflate: Inflate) -> Result<(), Cause> {
        let element = self.element;
        let broken =
            |cause: &str| element.fault(format_args!("this layer's data is broken: {cause}"));
        let packed = decode_base64(element).ok_or_else(|| broken("it is not base64"))?;
        let size = usize::try_from(self.area().saturating_mul(4)).unwrap_or(usize::MAX) / 4 * 4;
        let bytes = inflate(packed, size).map_err(|cause| broken(&cause))?;
        let (gids, []) = bytes.as_chunks() else {
            return Err(broken("it ends in the middle of a cell"));
        };
        gids.iter().try_for_each(|&gid| {
            self.push(u32::from_le_bytes(gid), |message| element.fault(message))
        })
    }

    fn push(&mut self, gid: u32, fault: impl Fn(String) -> Cause) -> Result<(), Cause> {
        let (index, UVec2 { x, y }) = (self.read, self.size);
        if index == self.area() {
            return Err(fault(format!(
                "this data holds more than its {x} x {y} cells"
            )));
        }
        self.read += 1;
        if gid == 0 {
            return Ok(());
        }
        let within = uvec2((index % u64::from(x)) as u32, (index / u64::from(x)) as u32);
        let cell = self.corner.wrapping_add_unsigned(within);
        let tile = self
            .gids
            .tile(gid, Some(cell))
            .map_err(|cause| fault(format!("cell ({}, {}) holds {cause}", cell.x, cell.y)))?;
        let chunks = self.grid.chunk_count();
        let (plain, turned) = turned(self.orientation, tile, gid);
        self.grid.set(cell, plain);
        if let Some(turned) = turned {
            self.budget.tiles(self.element, 1)?;
            self.grid.set_unsorted(cell, &turned);
        }
        if self.grid.chunk_count() > chunks {
            self.budget.chunk(self.element)?;
        }
        Ok(())
    }
}
