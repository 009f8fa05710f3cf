use std::time::Duration;

use stage_audio::{Bus, Mixer, Play, VoiceState};

use crate::measure::*;

fn on(bus: Bus) -> Play {
    Play {
        bus,
        ..Play::looped()
    }
}

#[test]
fn volumes_multiply_down_the_tree_from_the_first_frame() {
    let mut mixer = Mixer::offline();
    mixer.set_bus_volume(Bus::MASTER, 0.5);
    mixer.play_with(&constant(0.5), on(Bus::MUSIC));
    let steps = mixer.add_bus(Bus::EFFECTS).unwrap();
    mixer.set_bus_volume(Bus::EFFECTS, 0.5);
    mixer.set_bus_volume(steps, 0.25);
    mixer.play_with(&constant(1.0), on(steps));
    assert_eq!(left(&mut mixer, 2), [0.25 + 0.0625; 2]);
    assert_eq!(mixer.bus_volume(steps), 0.25);
}

#[test]
fn a_paused_bus_holds_its_own_voices_and_no_others() {
    let mut mixer = Mixer::offline();
    let steps = mixer.add_bus(Bus::EFFECTS).unwrap();
    let step = mixer.play_with(&constant(0.25), on(steps));
    let held = mixer.play(&constant(0.0625));
    mixer.play_with(&constant(0.5), Play::music());
    mixer.pause(held);
    mixer.pause_bus(Bus::EFFECTS);
    let late = mixer.play(&constant(0.125));
    mixer.resume(step);
    assert_eq!(left(&mut mixer, 1000), [0.5; 1000]);
    assert!(mixer.is_bus_paused(steps) && !mixer.is_bus_paused(Bus::MUSIC));
    assert_eq!(
        (mixer.state(step), mixer.playhead(late)),
        (VoiceState::Paused, Some(0.0))
    );

    mixer.resume_bus(Bus::EFFECTS);
    assert_eq!(left(&mut mixer, 1000)[999], 0.875);
    mixer.stop_bus(Bus::EFFECTS, 0.0);
    assert_eq!(left(&mut mixer, 1000)[999], 0.5);
    assert_eq!(mixer.voice_count(), 1);
}

#[test]
fn a_bus_fades_in_a_line_whether_or_not_anything_plays() {
    let mut mixer = Mixer::offline();
    mixer.fade_bus_volume(Bus::MUSIC, 0.0, 2.0);
    mixer.skip_to(Duration::from_secs(1));
    mixer.play_with(&constant(1.0), Play::music());
    let heard = left(&mut mixer, 48_001);
    assert_near(heard[0], 0.5, 1e-4);
    assert_near(heard[24_000], 0.25, 1e-4);
    assert_eq!(heard[48_000], 0.0);
}

#[test]
fn buses_run_out_at_32_and_a_strange_one_is_the_master() {
    let mut mixer = Mixer::offline();
    let added: Vec<_> =
        std::iter::successors(Some(Bus::MUSIC), |&bus| mixer.add_bus(bus)).collect();
    assert_eq!(added.len(), 30);
    for mut mixer in [mixer, Mixer::offline()] {
        mixer.play_with(&constant(0.5), on(added[29]));
        assert_eq!(left(&mut mixer, 1), [0.5]);
    }
}
