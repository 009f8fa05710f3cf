//! The picture and the sounds of `assets/ui/wood.theme.ron`, which names each piece's rectangle.

use stage::math::exp;
use stage::prelude::*;
use stage::tree::Image;

use crate::palette::{BARK, GOLD, Ramp};
use crate::synth::{Track, noise, pluck, sine};

const SOOT: u32 = 0x1c1014;
const BOARD: Ramp = [0x26161c, 0x331e24, 0x3b2328, 0x472b2d];
const POLISHED: Ramp = [0x63393a, 0x8a5543, 0xa46b4d, 0xd49a6a];
const WORN: Ramp = [0x33242a, 0x403034, 0x4c3a3b, 0x5a4744];
const PAPER: Ramp = [0xa8825a, 0xd2b382, 0xecd9ab, 0xfaf0d2];
const BRIGHT: Ramp = [0xd8922f, 0xf7c548, 0xffdd7a, 0xfffbe0];

/// Pieces lie on a grid of this many pixels.
const CELL: u32 = 16;

/// The colour of each pixel of a piece, which is clear outside it.
type Piece = Box<dyn Fn(IVec2) -> Option<u32>>;

/// A box with clipped corners. Each ring, from the outside in, has a colour for its top and left,
/// and one for its bottom and right.
fn framed(side: i32, rings: Vec<[u32; 2]>, middle: impl Fn(IVec2) -> u32 + 'static) -> Piece {
    Box::new(move |pixel| {
        let far = side - 1 - pixel;
        let inset = pixel.min(far);
        let depth = inset.min_element().min(inset.element_sum() - 1);
        let is_shaded = far.min_element() < pixel.min_element();
        let ring = rings.get(usize::try_from(depth).ok()?);
        Some(ring.map_or_else(|| middle(pixel), |ring| ring[usize::from(is_shaded)]))
    })
}

/// Short streaks along a plank, in a pattern that repeats every eight pixels across.
fn is_grain(pixel: IVec2) -> bool {
    pixel.y % 3 == 1 && (pixel.x + pixel.y * 5 / 3).rem_euclid(8) < 3
}

fn raised(ramp: Ramp, outline: u32) -> Piece {
    let rings = vec![[outline; 2], [ramp[3], ramp[0]]];
    framed(16, rings, move |pixel| {
        ramp[if pixel.y < 13 { 2 } else { 1 }]
    })
}

fn pushed(ramp: Ramp, outline: u32) -> Piece {
    framed(16, vec![[outline; 2], [ramp[0], ramp[1]]], move |_| ramp[1])
}

fn hollow(rim: [u32; 2]) -> Piece {
    framed(16, vec![rim, [SOOT, BOARD[0]]], |_| BOARD[0])
}

fn flat(outline: u32, middle: u32) -> Piece {
    framed(16, vec![[outline; 2]], move |_| middle)
}

/// A bar that may be as thin as four pixels.
fn bar(ramp: Ramp) -> Piece {
    framed(6, vec![[ramp[3], ramp[1]]], move |_| ramp[2])
}

fn stud(ramp: Ramp) -> Piece {
    framed(8, vec![[SOOT; 2], [ramp[3], ramp[1]]], move |_| ramp[2])
}

fn socket(gem: Option<Ramp>) -> Piece {
    let mut rings = vec![[BARK[1], BARK[3]], [SOOT; 2]];
    rings.extend(gem.map(|gem| [gem[3], gem[1]]));
    framed(10, rings, move |_| gem.map_or(BOARD[0], |gem| gem[2]))
}

/// A triangle in a box of eleven pixels, which points along `tip`.
fn arrow(tip: IVec2, color: u32) -> Piece {
    let covers = move |pixel: IVec2| {
        let along = (pixel - 5).dot(tip);
        along >= -1 && (pixel - 5).perp_dot(tip).abs() <= 2 - along
    };
    Box::new(move |pixel| {
        let shadow = covers(pixel - IVec2::Y).then_some(SOOT);
        covers(pixel).then_some(color).or(shadow)
    })
}

/// Boards in a frame with a nail at each corner. Its middle and its sides tile.
fn panel() -> Piece {
    let rings = vec![
        [SOOT; 2],
        [BARK[3], BARK[1]],
        [BARK[2]; 2],
        [BARK[2]; 2],
        [BARK[1], BARK[3]],
        [SOOT; 2],
    ];
    let frame = framed(48, rings, |pixel| match pixel.y % 16 {
        7 => BOARD[1],
        _ if is_grain(pixel % 16 / ivec2(4, 1)) && pixel.y % 2 == 0 => BOARD[3],
        _ => BOARD[2],
    });
    Box::new(move |pixel| {
        let inset = pixel.min(47 - pixel);
        let is_nail = inset.cmpge(IVec2::splat(2)).all() && inset.max_element() <= 3;
        let tone = 3 - (pixel & 1).element_sum() as usize;
        is_nail.then(|| GOLD[tone]).or(frame(pixel))
    })
}

pub(crate) fn picture() -> Result<Image> {
    let arrows = |tip| [PAPER[1], GOLD[2], WORN[3]].map(|color| arrow(tip, color));
    let rows: [Vec<Piece>; 5] = [
        vec![
            raised(BARK, SOOT),
            raised(POLISHED, SOOT),
            raised(POLISHED, GOLD[2]),
            pushed(BARK, GOLD[1]),
            raised(WORN, BOARD[0]),
            raised(GOLD, SOOT),
            raised(BRIGHT, SOOT),
            raised(BRIGHT, 0xffffff),
            pushed(GOLD, SOOT),
        ],
        vec![
            hollow([SOOT, BARK[1]]),
            hollow([BARK[2], BARK[3]]),
            hollow([GOLD[2]; 2]),
            flat(BARK[1], BARK[1]),
            flat(GOLD[2], BARK[1]),
            framed(16, vec![[SOOT; 2], [PAPER[3], PAPER[1]]], |_| PAPER[2]),
        ],
        vec![
            bar([SOOT, BARK[1], SOOT, SOOT]),
            bar(GOLD),
            bar(POLISHED),
            bar(WORN),
            stud(PAPER),
            stud(WORN),
        ],
        vec![socket(None), socket(Some(GOLD)), socket(Some(WORN))],
        [IVec2::NEG_X, IVec2::X, IVec2::Y]
            .into_iter()
            .flat_map(arrows)
            .collect(),
    ];
    let (panel, panel_pos) = (panel(), uvec2(6, 1) * CELL);
    Ok(Image::from_fn(uvec2(9, 5) * CELL, |pixel| {
        let cell = pixel / CELL;
        let color = match rows[cell.y as usize].get(cell.x as usize) {
            Some(piece) => piece((pixel % CELL).as_ivec2()),
            None => panel(pixel.as_ivec2() - panel_pos.as_ivec2()),
        };
        color.map_or(Color::CLEAR, Color::hex)
    })?)
}

/// A block of wood that is struck: two modes that die quickly, and the click of the blow.
fn knock(pitch: f32, seconds: f32) -> impl FnMut(f32) -> f32 {
    let mut click = noise(3);
    move |time| {
        let modes = sine(pitch * time) + 0.5 * sine(pitch * 2.76 * time) * exp(-time * 60.0);
        modes * exp(-time * 6.0 / seconds) + 0.6 * click(time) * exp(-time * 300.0)
    }
}

pub(crate) fn sounds() -> Result<[(&'static str, Vec<u8>); 3]> {
    let track = |seconds| Track::silence(seconds, 22_050);
    let mut press = track(0.2);
    press
        .add(0.0, 0.1, knock(330.0, 0.1))
        .add(0.03, 0.17, pluck(79, 0.35, 28.0));
    let all = [
        (
            "ui/tick.wav",
            track(0.05)
                .add(0.0, 0.05, knock(880.0, 0.05))
                .to_wav(0.25)?,
        ),
        (
            "ui/knock.wav",
            track(0.12)
                .add(0.0, 0.12, knock(240.0, 0.12))
                .to_wav(0.45)?,
        ),
        ("ui/press.wav", press.to_wav(0.45)?),
    ];
    Ok(all)
}
