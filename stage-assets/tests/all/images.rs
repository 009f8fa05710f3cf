use png::{BitDepth, ColorType};
use stage_assets::{Cause, Limits, decode_image, encode_png, read_image, write_png};
use stage_core::glam::uvec2;
use stage_core::{Color, Image, Rng};

fn decode(bytes: &[u8]) -> Result<Image, Cause> {
    decode_image(bytes, &Limits::default())
}

/// Two pixels in a row.
fn png(color: ColorType, depth: BitDepth, samples: &[u8], transparent: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6]);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(samples)
        .unwrap();
    bytes
}

/// 32x16: a red top left quarter, and blue elsewhere.
fn flag() -> Image {
    Image::from_fn(uvec2(32, 16), |at| {
        if at.x < 16 && at.y < 8 {
            Color::RED
        } else {
            Color::BLUE
        }
    })
    .unwrap()
}

fn jpeg(set_up: impl FnOnce(&mut jpeg_encoder::Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 95);
    set_up(&mut encoder);
    encoder
        .encode(flag().bytes(), 32, 16, jpeg_encoder::ColorType::Rgba)
        .unwrap();
    bytes
}

#[test]
fn every_kind_of_png_becomes_rgba() {
    let cases = [
        (
            png(ColorType::Grayscale, BitDepth::One, &[0b0100_0000], &[]),
            [[0, 0, 0, 255], [255; 4]],
        ),
        (
            png(ColorType::Grayscale, BitDepth::Eight, &[7, 9], &[0, 9]),
            [[7, 7, 7, 255], [9, 9, 9, 0]],
        ),
        (
            png(
                ColorType::GrayscaleAlpha,
                BitDepth::Sixteen,
                &[1, 1, 2, 2, 3, 3, 4, 4],
                &[],
            ),
            [[1, 1, 1, 2], [3, 3, 3, 4]],
        ),
        (
            png(ColorType::Indexed, BitDepth::Four, &[0x10], &[9]),
            [[4, 5, 6, 255], [1, 2, 3, 9]],
        ),
        (
            png(ColorType::Rgb, BitDepth::Eight, &[1, 2, 3, 4, 5, 6], &[]),
            [[1, 2, 3, 255], [4, 5, 6, 255]],
        ),
    ];
    for (bytes, want) in cases {
        assert_eq!(decode(&bytes).unwrap().pixels(), want);
    }
}

#[test]
fn baseline_progressive_and_grey_jpegs_decode() {
    for bytes in [jpeg(|_| {}), jpeg(|encoder| encoder.set_progressive(true))] {
        let image = decode(&bytes).unwrap();
        assert!(
            image
                .bytes()
                .iter()
                .zip(flag().bytes())
                .all(|(got, want)| got.abs_diff(*want) <= 4)
        );
    }
    let mut grey = Vec::new();
    jpeg_encoder::Encoder::new(&mut grey, 100)
        .encode(&[100; 64], 8, 8, jpeg_encoder::ColorType::Luma)
        .unwrap();
    assert_eq!(decode(&grey).unwrap().pixels(), [[100, 100, 100, 255]; 64]);
}

#[test]
fn a_jpeg_is_turned_upright() {
    // The corner that the stored top left ends up in, for orientations 1 to 8.
    let corners = [
        (0, 0),
        (1, 0),
        (1, 1),
        (0, 1),
        (0, 0),
        (1, 0),
        (1, 1),
        (0, 1),
    ];
    for (orientation, (right, bottom)) in (1..).zip(corners) {
        let exif = [
            b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[orientation, 0, 0, 0, 0, 0, 0][..],
        ]
        .concat();
        let image = decode(&jpeg(|encoder| encoder.add_app_segment(1, &exif).unwrap())).unwrap();
        let size = image.size();
        assert_eq!(
            size,
            if orientation < 5 {
                uvec2(32, 16)
            } else {
                uvec2(16, 32)
            }
        );
        assert!(
            image
                .pixel((size.x - 1) * right, (size.y - 1) * bottom)
                .unwrap()[0]
                > 200,
            "orientation {orientation}"
        );
    }
}

#[test]
fn a_file_is_known_by_its_bytes_and_not_its_name() {
    let folder = crate::files::folder("names");
    std::fs::write(folder.join("photo.png"), jpeg(|_| {})).unwrap();
    write_png(folder.join("flag.JPG"), &flag()).unwrap();
    assert_eq!(
        read_image(folder.join("photo.png"), &Limits::default())
            .unwrap()
            .size(),
        uvec2(32, 16)
    );
    assert_eq!(
        read_image(folder.join("flag.JPG"), &Limits::default()),
        Ok(flag())
    );
    assert!(
        write_png(folder.join("none/flag.png"), &flag())
            .unwrap_err()
            .to_string()
            .contains("flag.png: cannot write it")
    );
}

#[test]
fn an_empty_wrong_or_cut_off_file_says_so() {
    let message = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
    assert_eq!(message(b""), "the file is empty");
    assert_eq!(
        message(b"<html>"),
        "this is not a PNG, JPEG, GIF, BMP, TGA, QOI, WebP or Aseprite image"
    );
    let (png, jpeg) = (encode_png(&flag()).unwrap(), jpeg(|_| {}));
    assert_eq!(message(&png[..png.len() / 2]), "the PNG is cut off");
    for length in [3, jpeg.len() / 2, jpeg.len() - 20] {
        assert!(message(&jpeg[..length]).starts_with("the JPEG is broken or cut off"));
    }
}

#[test]
fn an_image_over_a_limit_is_refused() {
    for bytes in [encode_png(&flag()).unwrap(), jpeg(|_| {})] {
        let message = |limits| decode_image(&bytes, &limits).unwrap_err().to_string();
        assert_eq!(
            message(Limits {
                image_side: 31,
                ..Limits::default()
            }),
            "too large at 32x16 pixels: the limit `image_side` is 31"
        );
        assert!(
            message(Limits {
                image_pixels: 511,
                ..Limits::default()
            })
            .contains("`image_pixels` is 511")
        );
    }
}

#[test]
fn mutated_images_give_an_image_within_the_limits_or_an_error() {
    let (mut rng, limits) = (
        Rng::new(1),
        Limits {
            image_pixels: 10_000,
            ..Limits::default()
        },
    );
    for original in [
        encode_png(&flag()).unwrap(),
        jpeg(|_| {}),
        jpeg(|encoder| encoder.set_progressive(true)),
    ] {
        let mut refused = 0;
        for _ in 0..1_000 {
            let mut bytes = original.clone();
            for _ in 0..=rng.below(3) {
                bytes[rng.below(original.len())] = rng.next_u64() as u8;
            }
            match decode_image(&bytes, &limits) {
                Ok(image) => assert!(image.pixels().len() <= 10_000),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 100);
    }
}
