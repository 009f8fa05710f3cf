use stage_audio::{Bus, Mixer, Play, Sound, Voice};

use crate::measure::*;

#[test]
fn every_change_to_a_constant_signal_is_a_ramp() {
    type Change = fn(&mut Mixer, Voice);
    let changes: [(&str, Change, f32); 13] = [
        ("stop", Mixer::stop, 0.0),
        ("pause", Mixer::pause, 0.0),
        ("mute", |m, v| m.set_volume(v, 0.0), 0.0),
        ("fade in no time", |m, v| m.fade_volume(v, 0.0, 0.0), 0.0),
        ("pan", |m, v| m.set_pan(v, 1.0), 0.0),
        ("seek", |m, v| m.seek(v, 0.75), -0.5),
        ("seek to the end", |m, v| m.seek(v, 1.0), 0.0),
        ("move away", |m, v| m.set_pos(v, [0.0, 1e6]), 0.0),
        (
            "mute the bus",
            |m, _| m.set_bus_volume(Bus::EFFECTS, 0.0),
            0.0,
        ),
        (
            "mute the master",
            |m, _| m.set_bus_volume(Bus::MASTER, 0.0),
            0.0,
        ),
        ("pause the bus", |m, _| m.pause_bus(Bus::EFFECTS), 0.0),
        ("stop the bus", |m, _| m.stop_bus(Bus::MASTER, 0.0), 0.0),
        (
            "stop and mute",
            |m, v| {
                m.stop(v);
                m.set_bus_volume(Bus::MASTER, 0.0);
            },
            0.0,
        ),
    ];
    let samples = [[0.5; 24_000], [-0.5; 24_000]].concat();
    let sound = Sound::from_samples(&samples, 48_000, 1).unwrap();
    for (name, change, settled) in changes {
        for block in [1, 37, 512] {
            let mut mixer = Mixer::offline();
            mixer.set_listener([0.0, 0.0], 100.0);
            let voice = mixer.play(&sound);
            let mut heard = left(&mut mixer, 101);
            change(&mut mixer, voice);
            heard.extend((0..2048 / block).flat_map(|_| left(&mut mixer, block)));
            let step = largest_step(&heard);
            assert!(step < 0.02, "{name} in {block}s steps by {step}");
            assert_eq!(
                (heard[100], heard[1200]),
                (0.5, settled),
                "{name} in {block}s"
            );
        }
    }
}

#[test]
fn resuming_and_starting_part_way_are_ramps() {
    let mut mixer = Mixer::offline();
    let mut heard = left(&mut mixer, 1);
    let voice = mixer.play_with(
        &constant(0.5),
        Play {
            start: 0.1,
            ..Play::default()
        },
    );
    for change in [Mixer::pause, Mixer::resume, Mixer::pause, Mixer::resume] {
        heard.extend(left(&mut mixer, 700));
        change(&mut mixer, voice);
    }
    assert_eq!((heard[700], heard[1400], heard[2100]), (0.5, 0.0, 0.5));
    assert!(largest_step(&heard) < 0.002);
}

#[test]
fn many_loud_voices_are_turned_down_and_not_clipped() {
    let (mut mixer, sound) = (Mixer::offline(), tone(200.0, 48_000));
    for _ in 0..64 {
        mixer.play(&sound);
    }
    let heard = left(&mut mixer, 48_000);
    assert_near(level(&heard, 200.0, 48_000), 6.02, 0.1);
    // Clipping would put the third harmonic 10 dB under the tone.
    assert!(level(&heard, 600.0, 48_000) < -60.0);

    left(&mut mixer, 48_000);
    mixer.play(&constant(0.5));
    assert_eq!(left(&mut mixer, 10), [0.5; 10]);
}
