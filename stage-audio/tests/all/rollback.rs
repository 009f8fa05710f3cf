//! What a player hears when ticks run again.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use allocation_counter::measure;
use stage_audio::{Bus, Mixer, MixerMark, Play, Sound, VoiceState};

use crate::measure::*;

const TICK: usize = 800;

/// Runs ticks with no time passing, as a rerun does.
fn rerun(mixer: &mut Mixer, ticks: RangeInclusive<u64>, mut game: impl FnMut(&mut Mixer, u64)) {
    for tick in ticks {
        mixer.set_tick(tick);
        game(mixer, tick);
    }
}

/// Runs ticks, and gives what is heard.
fn run(
    mixer: &mut Mixer,
    ticks: RangeInclusive<u64>,
    mut game: impl FnMut(&mut Mixer, u64),
) -> Vec<f32> {
    let mut heard = Vec::new();
    rerun(mixer, ticks, |mixer, tick| {
        game(mixer, tick);
        heard.extend(left(mixer, TICK));
    });
    heard
}

fn idle(_: &mut Mixer, _: u64) {}

fn at(when: u64, mut call: impl FnMut(&mut Mixer)) -> impl FnMut(&mut Mixer, u64) {
    move |mixer, tick| {
        if tick == when {
            call(mixer);
        }
    }
}

fn restore(mixer: &mut Mixer, mark: &MixerMark) {
    mixer.roll_back(mark);
    mixer.settle();
}

/// Its first sample is its only loud one, so the sum of a mix counts the times that it started.
fn punch() -> Sound {
    let mut samples = vec![0.0; 3 * TICK];
    samples[0] = 0.125;
    Sound::from_samples(&samples, 48_000, 1).unwrap()
}

fn punches(heard: &[f32]) -> f32 {
    (heard.iter().sum::<f32>() / 0.125).round()
}

#[test]
fn forty_eight_punches_are_heard_forty_eight_times() {
    let count = |tells_the_mixer: bool| {
        let (sound, mut mixer, mut dice) = (punch(), Mixer::offline(), Dice(18));
        let (mut marks, mut heard) = (Vec::new(), Vec::new());
        // A punch is guessed at every 20th tick. Four ticks on, it proves to be up to 2 ticks off.
        let shifts: Vec<u64> = (0..48).map(|_| dice.below(5) as u64).collect();
        for now in 1..=48 * 20 + 19 {
            let mut game = |mixer: &mut Mixer, tick: u64| {
                for (guess, shift) in (1..).map(|n| n * 20).zip(&shifts) {
                    let is_known = now >= guess + 4;
                    if tick == if is_known { guess + shift - 2 } else { guess } {
                        mixer.play(&sound);
                    }
                }
            };
            if now > 8 && now % 2 == 0 {
                if tells_the_mixer {
                    mixer.roll_back(&marks[now as usize - 9]);
                }
                marks.truncate(now as usize - 9);
                for tick in now - 8..now {
                    marks.push(mixer.mark());
                    rerun(&mut mixer, tick..=tick, &mut game);
                }
                mixer.settle();
            }
            marks.push(mixer.mark());
            heard.extend(run(&mut mixer, now..=now, game));
        }
        punches(&heard)
    };
    assert_eq!(count(true), 48.0);
    assert!(count(false) >= 189.0);
}

#[test]
fn a_play_is_new_if_it_is_another_sound_one_more_or_over_six_ticks_off() {
    let (sound, other) = (punch(), constant(0.0));
    for (first, again, expected) in [
        (&sound, &[2][..], 0.0),
        (&sound, &[8], 0.0),
        (&sound, &[9], 1.0),
        (&sound, &[2, 2], 1.0),
        (&sound, &[1, 2, 3], 2.0),
        (&other, &[2], 1.0),
    ] {
        let mut mixer = Mixer::offline();
        let mark = mixer.mark();
        run(&mut mixer, 1..=10, at(2, |mixer| _ = mixer.play(first)));
        mixer.roll_back(&mark);
        rerun(&mut mixer, 1..=10, |mixer, tick| {
            for _ in again.iter().filter(|&&when| when == tick) {
                // A game may well make its sound in the tick that plays it.
                mixer.play(&punch());
            }
        });
        mixer.settle();
        assert_eq!(punches(&left(&mut mixer, TICK)), expected, "{again:?}");
    }
}

#[test]
fn a_play_from_before_the_mark_does_not_stand_for_one_after_it() {
    let (sound, mut mixer) = (punch(), Mixer::offline());
    let _older = mixer.mark();
    run(&mut mixer, 1..=4, at(1, |mixer| _ = mixer.play(&sound)));
    let mark = mixer.mark();
    run(&mut mixer, 5..=5, idle);
    mixer.roll_back(&mark);
    rerun(&mut mixer, 5..=5, |mixer, _| _ = mixer.play(&sound));
    mixer.settle();
    assert_eq!(punches(&left(&mut mixer, TICK)), 1.0);
}

#[test]
fn a_voice_that_is_taken_over_obeys_its_handle_in_the_rerun() {
    let (hum, mut mixer) = (constant(0.25), Mixer::offline());
    let mark = mixer.mark();
    run(&mut mixer, 1..=3, at(1, |mixer| _ = mixer.play(&hum)));
    mixer.roll_back(&mark);
    mixer.set_tick(1);
    let (new, old) = (mixer.play(&constant(0.5)), mixer.play(&hum));
    mixer.settle();
    assert_eq!(mixer.playhead(new), Some(0.0));
    assert_eq!(mixer.playhead(old), Some(0.05));
    mixer.stop(old);
    assert_near(left(&mut mixer, TICK)[TICK - 1], 0.5, 1e-4);
}

#[test]
fn a_dropped_voice_fades_out_in_50_ms_and_later_ticks_sound_anew() {
    let (hum, mut mixer) = (constant(0.5), Mixer::offline());
    let mark = mixer.mark();
    let voice = mixer.play(&hum);
    run(&mut mixer, 1..=5, idle);
    restore(&mut mixer, &mark);
    assert_eq!(mixer.state(voice), VoiceState::Ended);
    assert_eq!(mixer.voice_count(), 0);
    let heard = left(&mut mixer, 4 * TICK);
    assert!(heard[0] > 0.49 && largest_step(&heard) < 0.001 && is_silent(&heard[2_450..]));

    assert_eq!(mixer.play(&hum), voice);
    assert_near(left(&mut mixer, TICK)[100], 0.5, 1e-4);
}

#[test]
fn a_dropped_voice_on_a_bus_that_was_paused_is_never_heard() {
    let mut mixer = Mixer::offline();
    let mark = mixer.mark();
    mixer.pause_bus(Bus::EFFECTS);
    mixer.play(&constant(0.5));
    run(&mut mixer, 1..=2, idle);
    restore(&mut mixer, &mark);
    assert!(!mixer.is_bus_paused(Bus::EFFECTS) && is_silent(&left(&mut mixer, TICK)));
}

#[test]
fn music_that_the_dropped_future_stopped_plays_on_from_where_it_would_be() {
    for (rerun_to, position) in [(12, 0.2), (30, 0.5)] {
        let mut mixer = Mixer::offline();
        let music = mixer.play_with(&constant(0.5), Play::music());
        run(&mut mixer, 1..=12, idle);
        let mark = mixer.mark();
        run(&mut mixer, 13..=30, at(14, |mixer| mixer.stop(music)));
        assert_eq!(mixer.state(music), VoiceState::Ended);
        mixer.roll_back(&mark);
        rerun(&mut mixer, 13..=rerun_to, idle);
        mixer.settle();
        assert!(mixer.is_playing(music));
        assert_near(mixer.playhead(music).unwrap(), position, 1e-3);
        let heard = left(&mut mixer, 4 * TICK);
        assert!(heard[0] < 0.01 && largest_step(&heard) < 0.001 && heard[3_000] > 0.499);
    }
}

#[test]
fn a_crossfade_that_is_called_off_goes_back_with_no_jump() {
    let mut mixer = Mixer::offline();
    let music = mixer.play_with(&tone(100.0, 48_000), Play::music());
    let mark = mixer.mark();
    mixer.crossfade(music, &constant(0.25), Play::music(), 1.0);
    let mut heard = run(&mut mixer, 1..=20, idle);
    restore(&mut mixer, &mark);
    heard.extend(run(&mut mixer, 1..=70, idle));
    assert!(largest_step(&heard) < 0.008);
    let wave = sine(100.0, 48_000, heard.len());
    assert!(largest_difference(&heard[24 * TICK..], &wave[24 * TICK..]) < 1e-3);
}

#[test]
fn calls_that_come_two_ticks_later_in_the_rerun_are_not_made_again() {
    let heard = |rolls_back: bool| {
        let (mut mixer, next) = (Mixer::offline(), tone(330.0, 48_000));
        let [music, engine] = [110.0, 220.0].map(|hertz| mixer.play(&tone(hertz, 48_000)));
        let calls = |mixer: &mut Mixer| {
            mixer.crossfade(music, &next, Play::music(), 0.5);
            mixer.seek(engine, 0.3);
            mixer.set_volume(engine, 0.1);
            mixer.fade_volume(engine, 0.6, 0.4);
            mixer.fade_bus_volume(Bus::MASTER, 0.2, 0.5);
        };
        let mark = mixer.mark();
        run(&mut mixer, 1..=8, at(2, calls));
        if rolls_back {
            mixer.roll_back(&mark);
            rerun(&mut mixer, 1..=8, at(4, calls));
            mixer.settle();
        }
        run(&mut mixer, 9..=40, idle)
    };
    assert!(heard(true) == heard(false));
}

#[test]
fn a_fade_and_a_seek_that_are_undone_go_on_as_they_were() {
    let mut mixer = Mixer::offline();
    let (_older, voice) = (mixer.mark(), mixer.play(&constant(0.5)));
    run(
        &mut mixer,
        1..=15,
        at(1, |m| m.fade_volume(voice, 0.0, 1.0)),
    );
    let mark = mixer.mark();
    mixer.set_volume(voice, 2.0);
    mixer.seek(voice, 0.0);
    run(&mut mixer, 16..=20, idle);
    restore(&mut mixer, &mark);
    assert_near(mixer.playhead(voice).unwrap(), 0.25, 1e-3);
    assert_near(left(&mut mixer, 12_000)[11_999], 0.25, 0.01);
}

#[test]
fn a_sound_that_ran_to_its_end_is_not_brought_back_unless_it_is_music() {
    for (bus, returns) in [(Bus::EFFECTS, false), (Bus::MUSIC, true)] {
        let mut mixer = Mixer::offline();
        let play = Play {
            bus,
            ..Play::default()
        };
        let voice = mixer.play_with(&constant(0.5), play);
        let mark = mixer.mark();
        run(&mut mixer, 1..=70, idle);
        restore(&mut mixer, &mark);
        assert_eq!(mixer.is_playing(voice), returns);
    }
}

#[test]
fn a_long_rerun_does_not_end_in_a_burst_of_its_old_sounds() {
    let (sound, mut mixer) = (punch(), Mixer::offline());
    let mark = mixer.mark();
    mixer.roll_back(&mark);
    let speech = mixer.play(&Sound::from_samples(&[0.0; 3_000], 1_000, 1).unwrap());
    rerun(&mut mixer, 1..=119, |mixer, tick| {
        if tick % 10 == 0 {
            mixer.play(&sound);
        }
    });
    mixer.settle();
    assert_near(mixer.playhead(speech).unwrap(), 2.0, 0.02);
    assert_eq!(punches(&left(&mut mixer, TICK)), 1.0);
}

#[test]
fn buses_of_a_dropped_future_are_not_used_up() {
    let (hum, mut mixer) = (constant(0.5), Mixer::offline());
    mixer.set_bus_volume(Bus::MUSIC, 0.5);
    let mark = mixer.mark();
    for (parent, level) in [(Bus::MUSIC, 0.25), (Bus::EFFECTS, 0.5)].repeat(40) {
        let bus = mixer.add_bus(parent).unwrap();
        mixer.play_with(
            &hum,
            Play {
                bus,
                ..Play::default()
            },
        );
        assert_near(left(&mut mixer, 4 * TICK)[3_000], level, 1e-4);
        mixer.set_bus_volume(bus, 0.0);
        restore(&mut mixer, &mark);
    }
}

#[cfg(feature = "wav")]
#[test]
fn a_stream_is_known_by_its_bytes_and_plays_on_after_a_dropped_stop() {
    use stage_audio::{SoundOptions, Storage, encode_wav};
    let load = |level: f32| {
        let (storage, file) = (Storage::Stream, encode_wav(&[level; 24_000], 48_000, 1));
        let options = SoundOptions {
            storage,
            ..SoundOptions::default()
        };
        Sound::from_bytes_with(file.unwrap(), options).unwrap()
    };
    for (level, position) in [(0.25, 0.1), (0.5, 0.0)] {
        let mut mixer = Mixer::offline();
        let mark = mixer.mark();
        mixer.set_tick(1);
        let music = mixer.play_with(&load(0.25), Play::music());
        run(&mut mixer, 1..=6, at(3, |mixer| mixer.stop(music)));
        mixer.roll_back(&mark);
        rerun(
            &mut mixer,
            1..=6,
            at(1, |m| _ = m.play_with(&load(level), Play::music())),
        );
        mixer.settle();
        assert_near(mixer.playhead(music).unwrap(), position, 0.02);
        assert_near(left(&mut mixer, 4 * TICK)[3_000], level.into(), 1e-3);
    }
}

#[test]
fn a_burst_of_voices_does_not_leave_a_history_large() {
    let (hum, mut mixer, mut history) = (constant(0.0), Mixer::offline(), VecDeque::new());
    let mut turn_over = |mixer: &mut Mixer| {
        rerun(mixer, 1..=250, |mixer, _| {
            history.truncate(99);
            history.push_front(mixer.mark());
        });
    };
    (0..256).for_each(|_| _ = mixer.play(&hum));
    let grown = measure(|| turn_over(&mut mixer)).bytes_current;
    mixer.stop_bus(Bus::MASTER, 0.0);
    left(&mut mixer, TICK);
    let freed = -measure(|| turn_over(&mut mixer)).bytes_current;
    assert!(freed > grown * 3 / 4, "{freed} of {grown}");
}

#[test]
fn a_mark_of_another_mixer_is_ignored() {
    let mut mixer = Mixer::offline();
    let (_own, voice) = (mixer.mark(), mixer.play(&constant(0.5)));
    restore(&mut mixer, &Mixer::offline().mark());
    assert!(mixer.is_playing(voice));
}

#[test]
fn marks_and_reruns_allocate_nothing_once_warm() {
    let (hum, mut mixer, mut marks) = (constant(0.1), Mixer::offline(), VecDeque::new());
    let voices = [(); 20].map(|()| mixer.play_with(&hum, Play::looped()));
    let mut frame = |now: u64| {
        let game = |mixer: &mut Mixer, tick| mixer.set_pan(voices[tick as usize % 20], 0.5);
        if marks.len() == 8 {
            mixer.roll_back(&marks[0]);
            for (mark, tick) in marks.iter_mut().zip(now - 8..) {
                *mark = mixer.mark();
                rerun(&mut mixer, tick..=tick, game);
            }
            mixer.settle();
            marks.pop_front();
        }
        marks.push_back(mixer.mark());
        rerun(&mut mixer, now..=now, game);
        mixer.fill(&mut [0.0; 64]);
    };
    (1..20).for_each(&mut frame);
    assert_eq!(measure(|| (20..60).for_each(frame)).count_total, 0);
}

#[test]
fn the_journal_is_bounded_by_the_history_or_by_its_cap_and_goes_with_the_last_mark() {
    let (blip, mut mixer) = (
        Sound::from_samples(&[0.1], 48_000, 1).unwrap(),
        Mixer::offline(),
    );
    let play = |mixer: &mut Mixer, _| {
        mixer.play(&blip);
        mixer.fill(&mut [0.0; 8]);
    };
    rerun(&mut mixer, 1..=10, play);
    let (mut history, mut kept) = (VecDeque::new(), None);
    let short = measure(|| {
        rerun(&mut mixer, 11..=2_000, |mixer, tick| {
            history.truncate(7);
            history.push_front(mixer.mark());
            play(mixer, tick);
        });
    });
    assert!(short.bytes_current < 32_000, "{short:?}");

    let long = measure(|| {
        kept = Some(mixer.mark());
        rerun(&mut mixer, 2_001..=7_000, play);
    });
    assert!(
        (500_000..1_500_000).contains(&long.bytes_current),
        "{long:?}"
    );
    let later = measure(|| rerun(&mut mixer, 7_001..=12_000, play));
    assert!(later.bytes_current < 4_000, "{later:?}");
    let freed = measure(|| {
        drop((history, kept));
        mixer.set_tick(12_001);
    });
    assert!(
        long.bytes_current + freed.bytes_current < 32_000,
        "{freed:?}"
    );
}
