use stage_input::{Event, Key};
use stage_replay::{Hashes, Header, Part, Reader, Writer};

use crate::round_trip::read;

#[test]
fn large_saves_and_floods_of_input_come_back_whole_from_short_lines() {
    let mut header = Header::new("A");
    // Three bytes to a letter, so that pieces end within letters.
    header
        .saves
        .insert("text".into(), "語".repeat(100_000).into());
    header.saves.insert("raw".into(), vec![255; 200_000]);
    let events = vec![Event::KeyDown(Key::A); 50_000];

    let mut writer = Writer::new(Vec::new(), &header).unwrap();
    writer.events(&events).unwrap();
    writer.end_tick(&Hashes::new()).unwrap();
    let file = writer.finish().unwrap();

    assert!(
        file.split(|&byte| byte == b'\n')
            .all(|line| line.len() < 300_000)
    );
    let (found, ticks) = read(&file).unwrap();
    assert!(found == header && ticks[0].events == events);
}

#[test]
fn writing_allocates_nothing_and_reading_holds_one_tick_at_a_time() {
    let mut writer = Writer::new(Vec::with_capacity(1 << 22), &Header::new("A")).unwrap();
    let mut write = |ticks: std::ops::Range<u32>| {
        for tick in ticks {
            writer.events(&[Event::KeyDown(Key::A)]).unwrap();
            writer
                .end_tick(&Hashes::new().with(Part::Nodes, tick))
                .unwrap();
        }
    };
    assert_eq!(
        allocation_counter::measure(|| write(0..50_000)).count_total,
        0
    );
    let file = writer.finish().unwrap();

    let held = allocation_counter::measure(|| {
        let ticks = Reader::new(file.as_slice()).unwrap();
        let hashes = ticks.map(|tick| tick.unwrap().hashes.get(Part::Nodes));
        assert!(hashes.eq((0..50_000).map(Some)));
    });
    assert!(
        held.bytes_max < 32 << 10 && file.len() > 1 << 20,
        "{held:?}"
    );
}
