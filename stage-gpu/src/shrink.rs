//! Makes a picture small enough for the device.

use std::borrow::Cow;

use stage_core::glam::UVec2;

/// Premultiplied pixels with no side longer than `max_side`, and their size. Each is the mean of
/// those that it stands for.
///
/// # Panics
///
/// `bytes` must have four for each pixel of `size`.
#[doc(hidden)]
pub fn shrink(size: UVec2, bytes: &[u8], max_side: u32) -> (UVec2, Cow<'_, [u8]>) {
    let small = size.min(UVec2::splat(max_side.max(1)));
    if small == size {
        return (size, Cow::Borrowed(bytes));
    }
    let covered = |index: u32, axis: usize| {
        let edge =
            |index| (u64::from(index) * u64::from(size[axis]) / u64::from(small[axis])) as usize;
        edge(index)..edge(index + 1)
    };
    let (pixels, width) = (bytes.as_chunks::<4>().0, size.x as usize);
    let mut shrunk = Vec::with_capacity(small.element_product() as usize * 4);
    for y in 0..small.y {
        let rows = covered(y, 1);
        for x in 0..small.x {
            let (columns, mut sums) = (covered(x, 0), [0_u64; 4]);
            let count = (rows.len() * columns.len()) as u64;
            for pixel in rows
                .clone()
                .flat_map(|row| &pixels[row * width..][columns.clone()])
            {
                sums = std::array::from_fn(|channel| sums[channel] + u64::from(pixel[channel]));
            }
            shrunk.extend(sums.map(|sum| ((sum + count / 2) / count) as u8));
        }
    }
    (small, Cow::Owned(shrunk))
}
