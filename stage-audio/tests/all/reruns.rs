//! Random games that roll back, against the same games in a run that never does.

use std::time::Duration;

use stage_audio::{Bus, Mixer, MixerOptions, Output, Play, Sound, Voice, VoiceState};

use crate::measure::*;

/// Makes every kind of call. Its input decides which.
#[derive(Clone, Debug, Default, PartialEq)]
struct Game {
    tick: u64,
    voices: Vec<Voice>,
    loops: Vec<Voice>,
    buses: Vec<Bus>,
}

impl Game {
    fn tick(&mut self, mixer: &mut Mixer, sounds: &[Sound], input: u64) {
        self.tick += 1;
        mixer.set_tick(self.tick);
        let dice = &mut Dice(input.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ self.tick << 32);
        for _ in 0..dice.below(4) {
            self.call(mixer, sounds, dice);
        }
    }

    fn call(&mut self, mixer: &mut Mixer, sounds: &[Sound], dice: &mut Dice) {
        let recent = self.voices.iter().rev().nth(dice.below(8));
        let voice = recent.copied().unwrap_or_default();
        let buses = [&[Bus::MASTER, Bus::MUSIC, Bus::EFFECTS], &self.buses[..]].concat();
        let (bus, sound) = (buses[dice.below(buses.len())], &sounds[dice.below(3)]);
        let value = (1 + dice.below(10)) as f32 / 10.0;
        let seconds = [0.0, 0.03, 0.15, 0.5][dice.below(4)];
        let play = Play {
            bus,
            volume: value,
            fade_in: seconds,
            priority: dice.below(2) as i32,
            ..Play::default()
        };
        let looped = Play {
            repeat: Play::looped().repeat,
            ..play.clone()
        };
        match dice.below(24) {
            0..=3 => self.voices.push(mixer.play_with(sound, play)),
            4..=6 => self.keep_loop(mixer.play_with(sound, looped)),
            7 => self.keep_loop(mixer.crossfade(voice, sound, looped, seconds)),
            8 => mixer.fade_out(voice, seconds),
            9 => mixer.pause(voice),
            10 => mixer.resume(voice),
            11 => mixer.seek(voice, seconds),
            12 => mixer.set_volume(voice, value),
            13 => mixer.fade_volume(voice, value, seconds),
            14 => mixer.set_pitch(voice, 0.5 + value),
            15 => mixer.set_pan(voice, value - 0.5),
            16 => mixer.set_pos(voice, [value, 0.0]),
            17 => mixer.set_listener([value, 0.0], 1.0),
            18 => mixer.set_bus_volume(bus, value),
            19 => mixer.fade_bus_volume(bus, value, seconds),
            20 if value < 0.35 => mixer.pause_bus(bus),
            21 if value < 0.25 => mixer.stop_bus(bus, seconds),
            22 if value < 0.45 => self.buses.extend(mixer.add_bus(bus)),
            _ => mixer.resume_bus(bus),
        }
    }

    fn keep_loop(&mut self, voice: Voice) {
        self.voices.push(voice);
        self.loops.push(voice);
    }

    fn all_buses(&self) -> impl Iterator<Item = Bus> {
        let standard = [Bus::MASTER, Bus::MUSIC, Bus::EFFECTS];
        standard.into_iter().chain(self.buses.iter().copied())
    }

    fn bus_answers(&self, mixer: &Mixer) -> Vec<(f32, bool)> {
        let answer = |bus| (mixer.bus_volume(bus), mixer.is_bus_paused(bus));
        self.all_buses().map(answer).collect()
    }

    fn answers(&self, mixer: &Mixer) -> impl PartialEq + std::fmt::Debug + use<> {
        let states: Vec<_> = self.voices.iter().map(|&v| mixer.state(v)).collect();
        (states, mixer.voice_count(), self.bus_answers(mixer))
    }

    fn playheads(&self, mixer: &Mixer) -> Vec<Option<f32>> {
        self.voices.iter().map(|&v| mixer.playhead(v)).collect()
    }

    /// What each loop is doing. One that is stopping may be a few ticks ahead or behind.
    fn loop_states(&self, mixer: &Mixer) -> Vec<VoiceState> {
        let state = |&voice| match mixer.state(voice) {
            VoiceState::Stopping => VoiceState::Ended,
            state => state,
        };
        self.loops.iter().map(state).collect()
    }

    fn render(&self, mixer: &mut Mixer, out: &mut Vec<f32>) {
        mixer.render_to(Duration::from_secs(self.tick) / 60, out);
    }
}

fn mixer(voices: usize) -> Mixer {
    let mut mixer = Mixer::with_options(MixerOptions {
        output: Output::Offline,
        voices,
        ..MixerOptions::default()
    });
    mixer.set_sample_rate(3_000);
    mixer
}

/// The first is over within a tick.
fn sounds(samples: impl Fn(usize, usize) -> Vec<f32>) -> [Sound; 3] {
    let sound = |(n, frames)| Sound::from_samples(&samples(n, frames), 3_000, 1).unwrap();
    [(1, 30), (2, 300), (3, 2_000)].map(sound)
}

fn tones() -> [Sound; 3] {
    sounds(|n, frames| sine(100.0 * n as f64, 3_000, frames))
}

#[test]
fn running_every_tick_three_times_changes_no_sample_handle_or_answer() {
    let sounds = tones();
    for seed in 0..16 {
        let limit = [6, 256][seed as usize / 2 % 2];
        let (mut plain, mut checked) = (mixer(limit), mixer(limit));
        let (mut game, mut expected, mut heard) = (Game::default(), Vec::new(), Vec::new());
        for _ in 0..150 {
            let (before, mark) = (game.clone(), checked.mark());
            game.tick(&mut plain, &sounds, seed);
            for run in 0..3 {
                if run > 0 {
                    checked.roll_back(&mark);
                }
                let mut again = before.clone();
                again.tick(&mut checked, &sounds, seed);
                assert_eq!(again, game);
                assert_eq!(game.answers(&checked), game.answers(&plain), "seed {seed}");
                assert_eq!(game.playheads(&checked), game.playheads(&plain));
                // A host may mix after each run, or only once it has settled.
                if seed % 2 == 0 {
                    game.render(&mut checked, &mut heard);
                }
            }
            checked.settle();
            game.render(&mut checked, &mut heard);
            game.render(&mut plain, &mut expected);
        }
        assert!(heard == expected && !is_silent(&heard), "seed {seed}");
    }
}

#[test]
fn reruns_of_any_length_that_ask_for_the_same_change_nothing() {
    let sounds = tones();
    for seed in 0..16 {
        let limit = [6, 256][seed as usize % 2];
        let (mut plain, mut rolled, mut dice) = (mixer(limit), mixer(limit), Dice(seed));
        let (mut game, mut expected, mut heard) = (Game::default(), Vec::new(), Vec::new());
        let (mut history, mut answers) = (Vec::new(), Vec::new());
        for now in 1..=150 {
            history.push((game.clone(), rolled.mark()));
            game.clone().tick(&mut rolled, &sounds, seed);
            game.tick(&mut plain, &sounds, seed);
            answers.push(game.answers(&plain));
            game.render(&mut rolled, &mut heard);
            game.render(&mut plain, &mut expected);
            // Later reruns start from marks that earlier ones took, before a settle and after.
            for _ in 0..dice.below(3) {
                let from = now - 1 - dice.below(now.min(12));
                let mut again = history[from].0.clone();
                rolled.roll_back(&history[from].1);
                for tick in from..now {
                    history[tick].1 = rolled.mark();
                    again.tick(&mut rolled, &sounds, seed);
                    assert_eq!(again.answers(&rolled), answers[tick], "seed {seed}");
                }
                assert_eq!(again, game);
            }
            rolled.settle();
        }
        assert!(heard == expected && !is_silent(&heard), "seed {seed}");
    }
}

/// Lets every fade and single play finish. Loops of a constant then sum to the same level wherever
/// their playheads are.
fn steady_level(game: &Game, mixer: &mut Mixer) -> [f32; 2] {
    game.all_buses().for_each(|bus| mixer.resume_bus(bus));
    game.voices.iter().for_each(|&voice| mixer.resume(voice));
    stereo(mixer, 6_000).map(|side| side[5_999])
}

fn assert_same_level(game: &Game, [mixer, plain]: [&mut Mixer; 2], seed: u64) -> bool {
    let (level, expected) = (steady_level(game, mixer), steady_level(game, plain));
    let difference = largest_difference(&level, &expected);
    assert!(difference < 2e-5, "seed {seed}: {level:?} {expected:?}");
    assert_eq!(mixer.voice_count(), plain.voice_count(), "seed {seed}");
    expected[0] > 1e-3
}

fn constants() -> [Sound; 3] {
    sounds(|n, frames| vec![0.01 * n as f32; frames])
}

#[test]
fn wrong_guesses_that_are_corrected_end_as_a_run_that_never_guessed() {
    let (sounds, mut audible) = (constants(), 0);
    for seed in 0..60 {
        let (mut plain, mut rolled, mut dice) = (mixer(256), mixer(256), Dice(seed));
        let (mut game, mut out) = (Game::default(), Vec::new());
        for _ in 0..12 {
            let (start, mark, ticks) = (game.clone(), rolled.mark(), 1 + dice.below(12));
            let mut guess = |guessed: &mut Game, mixer: &mut Mixer| {
                guessed.tick(mixer, &sounds, seed + 100 * dice.below(3) as u64);
                guessed.render(mixer, &mut out);
            };
            for run in 0..3 {
                if run > 0 {
                    rolled.roll_back(&mark);
                }
                let mut guessed = start.clone();
                (0..ticks).for_each(|_| guess(&mut guessed, &mut rolled));
                if run == 1 {
                    rolled.settle();
                }
            }
            rolled.roll_back(&mark);
            let mut corrected = start;
            for _ in 0..ticks {
                corrected.tick(&mut rolled, &sounds, seed);
                game.tick(&mut plain, &sounds, seed);
                game.render(&mut plain, &mut out);
            }
            rolled.settle();
            assert_eq!(corrected, game);
            assert_eq!(
                game.loop_states(&rolled),
                game.loop_states(&plain),
                "{seed}"
            );
            assert_eq!(game.bus_answers(&rolled), game.bus_answers(&plain));
        }
        audible += u32::from(assert_same_level(&game, [&mut rolled, &mut plain], seed));
    }
    assert!(audible > 40, "{audible}");
}

#[test]
fn a_restore_to_any_mark_of_any_future_brings_back_its_loops_and_buses() {
    let (sounds, mut audible) = (constants(), 0);
    for seed in 0..60 {
        let (mut rolled, mut dice) = (mixer(256), Dice(seed));
        let (mut game, mut inputs, mut marks) = (Game::default(), Vec::new(), Vec::new());
        for _ in 0..8 {
            for _ in 0..dice.below(40) + 1 {
                inputs.push(dice.below(1_000) as u64);
                game.tick(&mut rolled, &sounds, inputs[inputs.len() - 1]);
                stereo(&mut rolled, 50);
                let states = game.loop_states(&rolled);
                marks.push((game.clone(), inputs.clone(), states, rolled.mark()));
            }
            let (saved, its_inputs, states, mark) = &marks[dice.below(marks.len())];
            (game, inputs) = (saved.clone(), its_inputs.clone());
            rolled.roll_back(mark);
            rolled.settle();
            assert_eq!(&game.loop_states(&rolled), states, "seed {seed}");
        }
        let (mut plain, mut straight) = (mixer(256), Game::default());
        for input in inputs {
            straight.tick(&mut plain, &sounds, input);
            stereo(&mut plain, 50);
        }
        assert_eq!(game, straight);
        assert_eq!(game.bus_answers(&rolled), game.bus_answers(&plain));
        audible += u32::from(assert_same_level(&game, [&mut rolled, &mut plain], seed));
    }
    assert!(audible > 30, "{audible}");
}
