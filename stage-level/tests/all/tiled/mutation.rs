use stage_core::{Rng, Stage};
use stage_level::*;

use super::{Project, compress, map, packed};

const MAP: &str = r##"<map version="1.10" renderorder="left-up" width="2" height="2" tilewidth="2" tileheight="2" parallaxoriginx="3">
<tileset firstgid="1" source="set.tsx"/>
<group offsetx="1" opacity="0.5" tintcolor="#ff8080" parallaxx="0.5">
 <layer width="2" height="2" x="1"><data encoding="csv">1,2,0,536870913</data></layer>
 <layer><data><chunk x="-16" y="16" width="2" height="1"><tile gid="1"/><tile/></chunk></data></layer>
 <imagelayer repeatx="1" repeaty="0" offsety="2"><image source="tiles.png" trans="050000"/></imagelayer>
</group>
<objectgroup><object id="1" template="box.tx" x="1" y="2" rotation="30"/>
 <object x="4" width="3"><polygon points="0,0 1,1 2,0"/></object></objectgroup>
</map>"##;
const TILESET: &str = r#"<tileset tilewidth="2" tileheight="2" margin="0" spacing="0" objectalignment="top">
<tileoffset x="1" y="-1"/><image source="tiles.png" width="4"/>
<tile id="1" x="0" width="1"><image source="tiles.png"/></tile>
<tile id="0"><animation><frame tileid="1" duration="50"/><frame tileid="0" duration="9"/></animation></tile></tileset>"#;
const TEMPLATE: &str = r#"<template><tileset firstgid="7" source="set.tsx"/><object gid="7" width="4" height="4">
<properties><property name="é" type="class"><properties><property name="n" type="int" value="1"/></properties>
</property></properties></object></template>"#;

const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "7",
    "-1",
    "0.001",
    "99999",
    "2147483647",
    "-2147483648",
    "4294967295",
    "3e38",
    "NaN",
];

pub(super) fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.below(bytes.len());
    let end = (at + rng.below(40)).min(bytes.len() - 1);
    match rng.below(10) {
        0 => bytes[at] = rng.next_u64() as u8,
        1 => drop(bytes.drain(at..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        3 => bytes.truncate(at + 1),
        _ => {
            // A value follows a quote in XML, and a colon and a space in JSON.
            let is_value = |before: &[u8]| before.ends_with(b"\"") || before.ends_with(b": ");
            let starts =
                (1..bytes.len()).filter(|&at| bytes[at].is_ascii_digit() && is_value(&bytes[..at]));
            if let Some(&start) = rng.choose(&starts.collect::<Vec<_>>()) {
                let digits = bytes[start..]
                    .iter()
                    .take_while(|byte| !b"\",}".contains(byte))
                    .count();
                bytes.splice(start..start + digits, rng.choose(&NUMBERS).unwrap().bytes());
            }
        }
    }
}

/// Whether the map loaded. One that does is built and run too.
pub(super) fn survives(project: &mut Project) -> bool {
    let level = match project.open("map.tmx") {
        Ok(level) => level,
        Err(error) => {
            // The store turns a loader's panic into an error.
            assert!(!error.to_string().contains("panicked"), "{error}");
            return false;
        }
    };
    project.world.stage = Stage::new();
    if level
        .build(&mut project.world.stage, &BuildOptions::default())
        .is_ok()
    {
        level.picture_bounds();
        advance_levels(&mut project.world.stage, 0.055);
        project.world.look(-4, -4, 16, 16);
    }
    true
}

#[test]
fn mutated_files_load_or_fail_without_a_panic() {
    let (mut rng, mut loaded) = (Rng::new(5), 0);
    for round in 0..3000 {
        let mut project = Project::new();
        for (index, (path, text)) in [("map.tmx", MAP), ("set.tsx", TILESET), ("box.tx", TEMPLATE)]
            .into_iter()
            .enumerate()
        {
            let mut bytes = Vec::from(text);
            if round % 3 == index {
                (0..=rng.below(3)).for_each(|_| mutate(&mut rng, &mut bytes));
            }
            project.files.insert(path, bytes);
        }
        loaded += usize::from(survives(&mut project));
    }
    assert!((300..2700).contains(&loaded), "{loaded}");
}

#[test]
fn mutated_compressed_data_loads_or_fails_without_a_panic() {
    let (mut rng, mut project, mut refused) = (Rng::new(6), Project::new(), 0);
    let cells: Vec<u8> = (0..400)
        .flat_map(|_| (rng.below(3) as u32).to_le_bytes())
        .collect();
    for method in ["zlib", "gzip", "zstd"] {
        let clean = compress(method, &cells);
        for round in 0..700 {
            let mut bytes = clean.clone();
            for _ in 0..round % 4 {
                bytes[rng.below(clean.len())] ^= 1 << rng.below(8);
            }
            let layer = packed(method, &bytes).replace("<layer", "<layer width=\"400\"");
            project.files.insert("map.tmx", map("", &layer));
            let loaded = survives(&mut project);
            assert!(loaded || bytes != clean);
            refused += usize::from(!loaded);
        }
    }
    assert!(refused > 1400, "{refused}");
}
