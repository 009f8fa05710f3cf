//! GIF, BMP, TGA, QOI and WebP.

use stage_assets::{Limits, decode_image};

macro_rules! samples {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../samples/images/", $name)).as_slice())),*]
    };
}

const WITH_ALPHA: [(&str, &[u8]); 6] = samples![
    "flag.gif",
    "flag.qoi",
    "flag.webp",
    "flag.tga",
    "packed.tga",
    "turned.webp"
];
const OPAQUE: [(&str, &[u8]); 3] = samples!["opaque.bmp", "palette.bmp", "palette.tga"];

#[cfg(not(feature = "image"))]
#[test]
fn without_the_feature_the_error_names_it() {
    for (name, bytes) in WITH_ALPHA.into_iter().chain(OPAQUE) {
        let error = decode_image(bytes, &Limits::default()).unwrap_err();
        let kind = name.rsplit('.').next().unwrap();
        assert_eq!(
            error.to_string().to_lowercase(),
            format!("a {kind} without the `image` feature is not supported")
        );
    }
}

#[cfg(feature = "image")]
mod with_the_feature {
    use stage_assets::{AsepriteSheet, Assets, Cause, Memory};
    use stage_core::glam::uvec2;
    use stage_core::{Color, Filter, Image, Place, Resources, Rng, Stage};

    use super::*;

    const LOSSY: [(&str, &[u8]); 1] = samples!["lossy.webp"];
    const WALKS: [(&str, &[u8]); 2] = samples!["walk.gif", "walk.webp"];

    fn all() -> impl Iterator<Item = (&'static str, &'static [u8])> {
        let stills = WITH_ALPHA.into_iter().chain(OPAQUE);
        stills.chain(LOSSY).chain(WALKS)
    }

    fn decode(bytes: &[u8]) -> Result<Image, Cause> {
        decode_image(bytes, &Limits::default())
    }

    fn flag(corner: Color) -> Image {
        let color = |x, y| match (x, y) {
            (0..4, 0..2) => Color::RED,
            (7, 3) => corner,
            _ => Color::BLUE,
        };
        Image::from_fn(uvec2(8, 4), |at| color(at.x, at.y)).unwrap()
    }

    fn sheet(bytes: &[u8], limits: Limits) -> Result<(AsepriteSheet, Resources), String> {
        let (files, mut resources) = (Memory::new(), Resources::new());
        files.insert("walk", bytes);
        let mut assets = Assets::without_thread(files);
        assets.set_limits(limits);
        assets.set_filter(Filter::Nearest);
        let sheet = assets.load_now::<AsepriteSheet>("walk", &mut resources);
        Ok((sheet.map_err(|error| error.to_string())?.clone(), resources))
    }

    #[test]
    fn each_kind_gives_the_pixels_that_were_saved() {
        for (name, bytes) in WITH_ALPHA {
            assert_eq!(decode(bytes), Ok(flag(Color::CLEAR)), "{name}");
        }
        for (name, bytes) in OPAQUE {
            assert_eq!(decode(bytes), Ok(flag(Color::BLUE)), "{name}");
        }
        let lossy = decode(LOSSY[0].1).unwrap();
        let [red, blue] = [8 * 64 + 16, 24 * 64 + 48].map(|at| lossy.pixels()[at]);
        assert!(red[0] > 245 && red[2] < 10 && blue[0] < 10 && blue[2] > 245);
    }

    #[test]
    fn a_tga_whose_fourth_channel_is_not_alpha_is_opaque() {
        let tga = |alpha_bits| {
            let header = [
                0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, alpha_bits,
            ];
            decode(&[&header[..], &[3, 2, 1, 0]].concat()).unwrap()
        };
        assert_eq!(tga(0).pixels(), [[1, 2, 3, 255]]);
        assert_eq!(tga(8).pixels(), [[1, 2, 3, 0]]);
    }

    #[test]
    fn an_animation_is_a_sheet_with_its_own_timing() {
        for (name, bytes) in WALKS {
            let (sheet, resources) = sheet(bytes, Limits::default()).unwrap();
            assert_eq!(sheet.frames().len(), 3, "{name}");
            for (index, frame) in sheet.frames().iter().enumerate() {
                let covered = frame.covered(frame.size());
                assert_eq!(frame.size().as_uvec2(), uvec2(8, 4));
                assert_eq!((covered.min.x, covered.size().x), (2.0 * index as f32, 2.0));
                let (texture, at) = (
                    resources.texture(frame.texture()).unwrap(),
                    frame.texels().pos(),
                );
                let texel = texture.texels()[(at.y * texture.size().x + at.x) as usize];
                assert_eq!(texel, [255, 0, 0, 255]);
            }

            // The second frame asks for 10 ms, which browsers take as 100.
            let mut stage = Stage::new();
            let node = stage.root_add(Place::default());
            stage
                .play(node, sheet.sequences(), AsepriteSheet::ALL_FRAMES)
                .unwrap();
            for (seconds, frame) in [
                (0.04, 0),
                (0.02, 1),
                (0.08, 1),
                (0.02, 2),
                (0.18, 2),
                (0.02, 0),
            ] {
                stage.advance(seconds);
                let shown = stage.node(node).unwrap().content().clone();
                assert_eq!(shown, (&sheet.frames()[frame]).into(), "{name}");
            }

            let first = decode(bytes).unwrap();
            assert_eq!([first.pixels()[1][3], first.pixels()[2][3]], [255, 0]);
        }
    }

    #[test]
    fn a_still_gif_or_webp_is_a_sheet_of_one_frame_and_other_kinds_are_none() {
        for (name, bytes) in WITH_ALPHA {
            let frames = sheet(bytes, Limits::default()).map(|(sheet, _)| sheet.frames().len());
            match name.ends_with(".gif") || name.ends_with(".webp") {
                true => assert_eq!(frames, Ok(1)),
                false => assert!(frames.unwrap_err().contains("has no frames; load it as")),
            }
        }
    }

    #[test]
    fn a_file_that_is_cut_off_or_too_large_says_so() {
        for (name, bytes) in all() {
            let limits = Limits {
                image_pixels: 31,
                ..Limits::default()
            };
            let error = decode_image(bytes, &limits).unwrap_err().to_string();
            assert!(error.contains("`image_pixels` is 31"), "{name}: {error}");

            let error = decode(&bytes[..19.max(bytes.len() / 4)]).unwrap_err();
            assert!(error.to_string().contains("cut off"), "{name}: {error}");
        }
    }

    #[test]
    fn the_frames_of_an_animation_count_together() {
        for (_, bytes) in WALKS {
            let limits = Limits {
                blended_pixels: 95,
                ..Limits::default()
            };
            let error = sheet(bytes, limits).unwrap_err();
            assert!(error.starts_with("walk: too large") && error.contains("`blended_pixels`"));
        }
    }

    #[test]
    fn the_frames_of_an_animation_are_counted() {
        for (_, bytes) in WALKS {
            let with = |tag_frames| Limits {
                tag_frames,
                ..Limits::default()
            };
            assert!(sheet(bytes, with(2)).unwrap_err().contains("`tag_frames`"));
            assert!(sheet(bytes, with(3)).is_ok());
        }
    }

    #[test]
    fn a_frame_may_overhang_its_canvas_but_not_dwarf_it() {
        let gif = |side: u8| {
            // Each pixel follows a code that clears the table, so all codes are one byte long.
            let row = [&[2 * side][..], &[128, 0].repeat(side.into())].concat();
            let canvas = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0";
            let frame = [b',', 0, 0, 0, 0, side, 0, side, 0, 0, 7];
            let end = [1, 129, 0, b';'];
            let bytes = [&canvas[..], &frame, &row.repeat(side.into()), &end].concat();
            sheet(&bytes, Limits::default()).map(|(sheet, _)| sheet.frames().len())
        };
        assert_eq!(gif(16), Ok(1));
        let error = "walk: a frame of the GIF is far larger than its canvas";
        assert_eq!(gif(100), Err(error.into()));
    }

    #[test]
    fn a_mutated_file_gives_an_image_within_the_limits_or_an_error() {
        let mut rng = Rng::new(3);
        let limits = Limits {
            image_pixels: 10_000,
            ..Limits::default()
        };
        for (name, original) in all() {
            let mut refused = 0;
            for _ in 0..400 {
                let mut bytes = original.to_vec();
                for _ in 0..=rng.below(3) {
                    bytes[rng.below(original.len())] = rng.next_u64() as u8;
                }
                match decode_image(&bytes, &limits) {
                    Ok(image) => assert!(image.pixels().len() <= 10_000),
                    Err(_) => refused += 1,
                }
                if name.starts_with("walk")
                    && let Err(error) = sheet(&bytes, limits.clone())
                {
                    assert!(!error.contains("panicked"), "{name}: {error}");
                }
            }
            assert!(refused > 20, "{name}: {refused}");
        }
    }
}
