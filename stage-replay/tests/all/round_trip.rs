use std::time::Duration;

use stage_input::glam::uvec2;
use stage_input::{Event, Key, vec2};
use stage_loop::Step;
use stage_replay::{Hashes, Header, Part, ReadError, Reader, RecordedTick, Writer};

/// What `write_sample` wrote when version 2 was new. It has every kind of line and every part.
pub(crate) const SAMPLE: &str = include_str!("../samples/version-2.replay");

const PARTS: [Part; 10] = {
    use Part::*;
    [
        Nodes, Clocks, Views, Text, Shapes, Particles, Tiles, Random, Loop, Game,
    ]
};

fn header() -> Header {
    let mut header = Header::new("Zwölf \"Äpfel\"\n");
    (header.seed, header.step, header.start_tick) = (u64::MAX, Step::Variable, 5);
    let saves = [
        ("empty", &b""[..]),
        ("photo", &[255, 0, 1]),
        ("runs", b"(41)\n"),
    ];
    header.saves = saves
        .map(|(slot, bytes)| (slot.into(), bytes.into()))
        .into();
    header
}

fn first_hashes() -> Hashes {
    let parts = PARTS.into_iter().zip(1..);
    parts.fold(Hashes::new(), |hashes, (part, hash)| {
        hashes.with(part, hash)
    })
}

const EVENTS: [Event; 3] = [
    Event::KeyDown(Key::Up),
    Event::Text('é'),
    Event::MouseMove(vec2(0.1, -2.0)),
];

fn write_sample() -> std::io::Result<Vec<u8>> {
    let mut writer = Writer::new(Vec::new(), &header())?;
    writer.surface(uvec2(640, 360))?;
    writer.delta(0.1, 0.25)?;
    writer.real_dt(Duration::from_millis(17))?;
    writer.events(&EVENTS)?;
    writer.end_tick(&first_hashes())?;
    writer.end_paused(&first_hashes())?;
    writer.end_tick(&first_hashes().with(Part::Tiles, u32::MAX))?;
    writer.finish()
}

pub(crate) fn read(bytes: &[u8]) -> Result<(Header, Vec<RecordedTick>), ReadError> {
    let reader = Reader::new(bytes)?;
    Ok((reader.header().clone(), reader.collect::<Result<_, _>>()?))
}

#[test]
fn the_frozen_sample_of_version_2_reads_by_value() {
    let (found, ticks) = read(SAMPLE.as_bytes()).unwrap();
    assert_eq!(found, header());
    let [first, paused, last] = &ticks[..] else {
        panic!("{ticks:?}")
    };
    assert_eq!(
        (
            &first.events[..],
            first.surface,
            first.delta,
            first.real_dt.as_millis()
        ),
        (&EVENTS[..], Some(uvec2(640, 360)), Some((0.1, 0.25)), 17)
    );
    assert_eq!(
        [first, paused, last].map(|tick| tick.paused),
        [false, true, false]
    );
    assert_eq!([&first.hashes, &paused.hashes], [&first_hashes(); 2]);
    assert_eq!(last.hashes, first_hashes().with(Part::Tiles, u32::MAX));
    assert!(last.events.is_empty() && last.surface.is_none() && !last.broke_off);
}

#[test]
fn what_is_written_today_is_the_sample() {
    assert_eq!(String::from_utf8(write_sample().unwrap()).unwrap(), SAMPLE);
}

#[test]
fn version_1_has_its_saves_in_the_header_and_one_hash() {
    let text = "stage replay 1\n\
        (game:\"A\",seed:3,step:Fixed(30.0),start_tick:0,saves:{\"a\":Text(\"x\")})\n\
        Input([KeyDown(Up)])\nTick(7)\nPaused(8)\nEnd\n";
    assert_eq!(Reader::new(text.as_bytes()).unwrap().version(), 1);
    let (header, ticks) = read(text.as_bytes()).unwrap();
    assert_eq!(
        (header.step, &header.saves["a"][..]),
        (Step::Fixed { rate: 30.0 }, &b"x"[..])
    );
    let outcomes = ticks
        .iter()
        .map(|tick| (tick.paused, tick.hashes.get(Part::Version1)));
    assert!(outcomes.eq([(false, Some(7)), (true, Some(8))]));
}

#[test]
fn only_parts_that_both_sides_hashed_can_differ() {
    let recorded = Hashes::new()
        .with(Part::Nodes, 1)
        .with(Part::Text, 2)
        .with(Part::Game, 3);
    let played = Hashes::new()
        .with(Part::Nodes, 1)
        .with(Part::Tiles, 9)
        .with(Part::Game, 4);
    assert!(recorded.differing(&played).eq([Part::Game]));
    assert!(played.differing(&recorded).eq([Part::Game]));
}

#[test]
fn a_delta_that_a_reader_would_refuse_is_not_written() {
    let mut writer = Writer::new(Vec::new(), &Header::new("A")).unwrap();
    for (dt, time) in [(3_600.0, 0.0), (f32::NAN, 0.0), (0.1, f64::INFINITY)] {
        assert!(writer.delta(dt, time).is_err());
    }
    assert_eq!(read(&writer.finish().unwrap()).unwrap().1, []);
}

#[test]
fn the_frozen_sample_with_physics_reads_by_value() {
    let (_, ticks) = read(include_bytes!("../samples/version-2-physics.replay")).unwrap();
    let expected = Hashes::new().with(Part::Nodes, 1).with(Part::Physics, 2);
    assert!(ticks.iter().map(|tick| &tick.hashes).eq([&expected]));
}
