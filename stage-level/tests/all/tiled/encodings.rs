use stage_core::Rect;
use stage_core::glam::ivec2;
use stage_level::Tile;

use super::{Project, compress, csv, map, packed};

#[test]
fn every_encoding_gives_the_same_cells() {
    let gids = [2_u32, 0x8000_0001];
    let bytes = gids.map(u32::to_le_bytes).concat();
    let mut layers = vec![
        csv("", "\n2,2147483649\n"),
        csv("", "2, <!-- flipped -->-2147483647,"),
        r#"<layer><data><tile gid="2"/><tile gid="2147483649"/></data></layer>"#.into(),
    ];
    layers.extend(
        ["", "zlib", "gzip", "zstd"].map(|method| packed(method, &compress(method, &bytes))),
    );
    for layer in layers {
        assert_eq!(
            Project::new().draw(map("", &layer)),
            ["eeba", "eedc"],
            "{layer}"
        );
    }
}

#[test]
fn the_top_bits_of_a_number_flip_its_tile() {
    let [h, v, d, hexagonal] = [1_u32 << 31, 1 << 30, 1 << 29, 1 << 28];
    let cases = [
        (d, ["ac..", "bd.."]),
        (d | h, ["ca..", "db.."]),
        (d | v, ["bd..", "ac.."]),
        (d | h | v, ["db..", "ca.."]),
        (hexagonal, ["ab..", "cd.."]),
    ];
    for (flags, want) in cases {
        assert_eq!(
            Project::new().draw(map("", &csv("", &format!("{},{flags}", flags | 1)))),
            want
        );
    }
}

#[test]
fn a_chunk_at_negative_cells_is_drawn_there() {
    let mut project = Project::new();
    project.png("big.png", &["aaaaaaaaaaaaaaaa"; 16]);
    let level = project.load(format!(
        r#"<map infinite="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="big.png"/></tileset>
            <layer name="ground" width="30" height="20"><data encoding="csv">
              <chunk x="-16" y="-16" width="16" height="16">{}1</chunk>
            </data></layer>
            <layer width="30" height="20"><data encoding="base64" compression="zlib"/></layer>
        </map>"#,
        "0,".repeat(255)
    ));
    let level = level.unwrap();
    let cells: Vec<_> = level
        .layer("ground")
        .unwrap()
        .grid()
        .unwrap()
        .iter()
        .collect();
    assert_eq!(cells, [(ivec2(-1, -1), Tile::new(0))]);
    assert_eq!(level.bounds(), Rect::new(-16.0, -16.0, 16.0, 16.0));
    project.world.build(&level);
    assert_eq!(project.world.look(-17, -17, 2, 2), ["..", ".a"]);
    assert_eq!(project.world.look(-1, -1, 2, 2), ["a.", ".."]);
}

#[test]
fn data_that_is_short_long_or_damaged_is_refused() {
    let mut project = Project::new();
    for method in ["zlib", "gzip", "zstd"] {
        let layer = |bytes: &[u8]| map("", &packed(method, bytes));
        project.refuses(
            layer(&compress(method, &vec![0; 1 << 20])),
            "it holds more cells than the layer has",
        );
        project.refuses(
            layer(&compress(method, &[0; 4])),
            ":3:8: this data holds 1 cells, but must hold 2 x 1",
        );
        project.refuses(
            layer(&compress(method, &[0; 7])),
            "ends in the middle of a cell",
        );
        let mut bytes = compress(method, &[0; 8]);
        project.refuses(layer(&bytes[..bytes.len() - 5]), "data is broken");
        let sum = bytes.len() - if method == "gzip" { 5 } else { 1 };
        bytes[sum] ^= 1;
        project.refuses(layer(&bytes), "checksum");
    }
    project.refuses(
        map("", &csv("", "1,\n1,\n 1")),
        ":5:2: this data holds more than its 2 x 1 cells",
    );
    project.refuses(
        map("", &csv("", "1,\r\nx")),
        ":4:1: \"x\" is not the number of a tile",
    );
    project.refuses(
        map("", &csv("", "5,3")).replace("firstgid=\"1", "firstgid=\"5"),
        "cell (1, 0) holds tile 3, which no tileset has",
    );
    project.refuses(
        map("", r#"<layer><data encoding="base64">!</data></layer>"#),
        "it is not base64",
    );
}
