use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{
    ClockEvent, Mask, NodeId, Place, Region, Sequence, SequenceError, Sequences, Sheet, Stage,
    StageError,
};

use crate::support::texture;

fn frames(count: u32) -> Vec<Region> {
    Sheet::grid(texture(count * 4, 4), uvec2(4, 4))
        .unwrap()
        .frames()
        .to_vec()
}

fn set(sequence: Sequence) -> Sequences {
    Sequences::new([("a", sequence)]).unwrap()
}

struct Player {
    stage: Stage,
    node: NodeId,
}

impl Player {
    fn new(sequences: &Sequences) -> Self {
        let mut stage = Stage::new();
        let node = stage.root_add(Place::default());
        stage.play(node, sequences, "a").unwrap();
        Self { stage, node }
    }

    fn of(sequence: Sequence) -> Self {
        Self::new(&set(sequence))
    }

    /// The place in its sheet of the frame that the node shows.
    fn shown(&self) -> u32 {
        let stage_core::Content::Sprite(region) = self.stage.node(self.node).unwrap().content()
        else {
            panic!("no sprite");
        };
        region.texels().pos().x / 4
    }

    fn after(&mut self, dt: f32) -> u32 {
        self.stage.advance(dt);
        self.shown()
    }

    /// The frame now, and after each further tenth of a second.
    fn run(&mut self, count: usize) -> Vec<u32> {
        (0..count)
            .map(|step| self.after(if step == 0 { 0.0 } else { 0.1 }))
            .collect()
    }

    fn events_after(&mut self, dt: f32) -> Vec<String> {
        self.stage.advance(dt);
        let describe = |event| match event {
            ClockEvent::Marker { name, frame, .. } => format!("{name}@{frame}"),
            ClockEvent::SequenceLooped { sequence, .. } => format!("{sequence} looped"),
            ClockEvent::SequenceEnded { sequence, .. } => format!("{sequence} ended"),
            other => panic!("{other:?}"),
        };
        self.stage.clock_events().map(describe).collect()
    }
}

#[test]
fn each_way_of_playing_has_its_order() {
    let four = || Sequence::new(frames(4), 10.0);
    let cases = [
        (four(), [0, 1, 2, 3, 0, 1, 2, 3, 0, 1]),
        (four().once(), [0, 1, 2, 3, 3, 3, 3, 3, 3, 3]),
        (four().repeat(2), [0, 1, 2, 3, 0, 1, 2, 3, 3, 3]),
        (four().reverse().once(), [3, 2, 1, 0, 0, 0, 0, 0, 0, 0]),
        (four().ping_pong(), [0, 1, 2, 3, 2, 1, 0, 1, 2, 3]),
        (four().ping_pong().once(), [0, 1, 2, 3, 2, 1, 0, 0, 0, 0]),
        (four().ping_pong().reverse(), [3, 2, 1, 0, 1, 2, 3, 2, 1, 0]),
        (
            Sequence::new(frames(2), 10.0).ping_pong(),
            [0, 1, 0, 1, 0, 1, 0, 1, 0, 1],
        ),
        (Sequence::new(frames(1), 10.0).ping_pong(), [0; 10]),
    ];
    for (sequence, want) in cases {
        assert_eq!(Player::of(sequence).run(10), want);
    }
}

#[test]
fn a_tag_of_a_sheet_runs_as_ping_pong_or_in_reverse() {
    let tag = || Sequence::new(&frames(5)[1..=3], 10.0);
    assert_eq!(Player::of(tag().ping_pong()).run(6), [1, 2, 3, 2, 1, 2]);
    assert_eq!(Player::of(tag().reverse()).run(4), [3, 2, 1, 3]);
}

#[test]
fn frames_keep_their_own_milliseconds() {
    let seconds = [1000_u16, 50, 50].map(|millis| f32::from(millis) / 1000.0);
    let sequences = set(Sequence::timed(frames(3).into_iter().zip(seconds)));
    assert_eq!(sequences.duration("a"), Ok(1.1));
    for (millis, want) in [
        (999_u16, 0),
        (1000, 1),
        (1049, 1),
        (1050, 2),
        (1099, 2),
        (1100, 0),
    ] {
        assert_eq!(
            Player::new(&sequences).after(f32::from(millis) / 1000.0),
            want
        );
        let mut stepped = Player::new(&sequences);
        (0..millis).for_each(|_| stepped.stage.advance(0.001));
        assert_eq!(stepped.shown(), want, "{millis} ms");
    }
}

#[test]
fn eight_tenths_reach_frame_eight() {
    assert_eq!(
        Player::of(Sequence::new(frames(10), 10.0)).run(9),
        [0, 1, 2, 3, 4, 5, 6, 7, 8]
    );
}

#[test]
fn no_frame_comes_a_tick_early_or_late_in_an_hour() {
    let cases = [
        (30, 10, 1, 1),
        (50, 12, 1, 2),
        (60, 10, 1, 1),
        (60, 24, 1, 3),
        (120, 17, 3, 2),
        (144, 60, 7, 10),
        (59, 19, 1, 1),
    ];
    for (hertz, rate, faster, slower) in cases {
        let mut player = Player::of(Sequence::new(frames(7), rate as f32));
        player
            .stage
            .playback_mut(player.node)
            .unwrap()
            .set_speed(faster as f32 / slower as f32);
        for tick in 1..=hertz * 3600_u64 {
            let want = tick * rate * faster / (hertz * slower) % 7;
            assert_eq!(
                player.after(1.0 / hertz as f32),
                want as u32,
                "tick {tick} at {hertz} Hz"
            );
        }
    }
}

#[test]
fn playing_the_same_name_carries_on_and_replay_starts_again() {
    let sequences = set(Sequence::new(frames(4), 10.0).once());
    let mut player = Player::new(&sequences);
    for want in [1, 2, 3, 3, 3] {
        player.stage.play(player.node, &sequences, "a").unwrap();
        assert_eq!(player.after(0.1), want);
    }
    assert!(
        player
            .stage
            .play(player.node, &sequences, "a")
            .unwrap()
            .has_ended()
    );
    player
        .stage
        .play_from_start(player.node, &sequences, "a")
        .unwrap();
    assert_eq!(player.run(2), [0, 1]);
}

#[test]
fn the_same_name_from_another_set_keeps_its_place() {
    let mut player = Player::of(Sequence::new(frames(4), 10.0));
    player.after(0.25);
    player
        .stage
        .play(player.node, &set(Sequence::new(&frames(8)[4..], 10.0)), "a")
        .unwrap();
    assert_eq!((player.shown(), player.after(0.05)), (6, 7));
}

#[test]
fn a_switch_starts_afresh_or_keeps_the_phase() {
    let run = Sequence::new(frames(8), 40.0)
        .marker(0, "left")
        .marker(6, "right");
    let sequences = Sequences::new([("a", Sequence::new(frames(4), 10.0)), ("run", run)]).unwrap();
    let mut player = Player::new(&sequences);
    player.after(0.65);
    let playback = player
        .stage
        .play_in_phase(player.node, &sequences, "run")
        .unwrap();
    assert_eq!(
        (playback.name(), playback.frame(), playback.phase()),
        ("run", 5, 0.625)
    );
    assert_eq!(player.events_after(0.025), ["right@6"]);
    player.stage.play(player.node, &sequences, "a").unwrap();
    assert_eq!(player.shown(), 0);
}

#[test]
fn pausing_stopping_and_bad_speeds_hold_the_frame() {
    let mut player = Player::of(Sequence::new(frames(4), 10.0));
    player
        .stage
        .playback_mut(player.node)
        .unwrap()
        .set_paused(true);
    assert_eq!(player.after(0.1), 0);
    player
        .stage
        .playback_mut(player.node)
        .unwrap()
        .set_paused(false);
    assert_eq!(player.after(0.1), 1);
    for bad in [-1.0, f32::NAN, f32::NEG_INFINITY] {
        assert_eq!(player.after(bad), 1);
    }
    for bad in [0.0, -1.0, f32::NAN] {
        player
            .stage
            .playback_mut(player.node)
            .unwrap()
            .set_speed(bad);
        assert_eq!(player.after(0.1), 1);
    }
    player
        .stage
        .playback_mut(player.node)
        .unwrap()
        .set_speed(2.0);
    assert_eq!(player.after(0.1), 3);
    assert!(player.stage.stop_playing(player.node));
    assert_eq!(player.after(0.1), 3);
    assert!(!player.stage.stop_playing(player.node));
}

#[test]
fn markers_loops_and_the_end_are_each_reported_once_and_in_order() {
    let mut player = Player::of(
        Sequence::new(frames(3), 10.0)
            .marker(0, "up")
            .marker(2, "down")
            .repeat(2),
    );
    assert_eq!(player.events_after(0.05), ["up@0"]);
    assert_eq!(player.stage.clock_events().len(), 1);
    assert_eq!(player.events_after(0.1), [""; 0]);
    assert_eq!(player.events_after(0.15), ["down@2", "a looped", "up@0"]);
    assert_eq!(player.events_after(0.29), ["down@2"]);
    assert_eq!(player.events_after(0.01), ["a ended"]);
    assert_eq!(player.events_after(1.0), [""; 0]);

    let mut player = Player::of(Sequence::new(frames(3), 10.0).ping_pong().once());
    assert_eq!(player.events_after(0.49), [""; 0]);
    assert_eq!(player.events_after(0.01), ["a ended"]);
}

#[test]
fn a_huge_delta_reports_no_more_than_one_round() {
    let instant = Sequence::timed(frames(3).into_iter().map(|frame| (frame, 0.0)));
    let rated = [10.0, 1e9, f32::INFINITY].map(|rate| Sequence::new(frames(3), rate));
    for sequence in rated.into_iter().chain([instant]) {
        let mut player = Player::of(sequence.marker(1, "hit"));
        player
            .stage
            .playback_mut(player.node)
            .unwrap()
            .set_speed(f32::INFINITY);
        for dt in [3600.0, 1e9, f32::MAX] {
            let mut events = player.events_after(dt);
            events.sort();
            assert_eq!(events, ["a looped", "hit@1"]);
        }
        assert!(player.events_after(f32::MAX).len() <= 2);
    }
}

#[test]
fn a_wrong_sequence_is_refused_by_name() {
    let refusal = |sequence| Sequences::new([("jump", sequence)]).unwrap_err();
    assert_eq!(
        refusal(Sequence::new(&frames(1)[..0], 10.0)),
        SequenceError::Empty("jump".into())
    );
    for bad in [0.0, -1.0, f32::NAN] {
        assert_eq!(
            refusal(Sequence::new(frames(2), bad)),
            SequenceError::BadTiming("jump".into())
        );
        assert_eq!(
            refusal(Sequence::timed([(texture(1, 1), bad - 1.0)])),
            SequenceError::BadTiming("jump".into())
        );
    }
    assert_eq!(
        refusal(Sequence::new(frames(2), 1.0).marker(2, "land")).to_string(),
        "the sequence \"jump\" has a marker on frame 2, but only 2 frames, counted from 0"
    );
    let twice = ["jump"; 2].map(|name| (name, Sequence::new(frames(2), 1.0)));
    assert_eq!(
        Sequences::new(twice),
        Err(SequenceError::Duplicate("jump".into()))
    );
}

#[test]
fn an_unknown_name_lists_the_known_ones_and_changes_nothing() {
    let sequences =
        Sequences::new(["a", "b"].map(|name| (name, Sequence::new(frames(4), 10.0)))).unwrap();
    let mut player = Player::new(&sequences);
    let error = player
        .stage
        .play(player.node, &sequences, "rnu")
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"no sequence is named "rnu"; the set has ["a", "b"]"#
    );
    assert_eq!(player.after(0.1), 1);
}

#[test]
fn frames_set_the_size_unless_one_was_chosen() {
    let sequences = set(Sequence::new(
        [texture(4, 4), texture(8, 8), texture(2, 2)],
        10.0,
    ));
    let first = || Place::sprite(sequences.first_frame("a").unwrap());
    let cases = [
        (Place::default(), [4.0, 8.0, 2.0, 4.0]),
        (first(), [4.0, 8.0, 2.0, 4.0]),
        (
            Place {
                size: vec2(8.0, 8.0),
                ..first()
            },
            [8.0; 4],
        ),
        (
            Place {
                size: vec2(4.0, 4.0),
                ..Place::default()
            },
            [4.0; 4],
        ),
    ];
    for (place, sides) in cases {
        let mut stage = Stage::new();
        let node = stage.root_add(place);
        stage.play(node, &sequences, "a").unwrap();
        for side in sides {
            assert_eq!(stage.node(node).unwrap().size(), Vec2::splat(side));
            stage.advance(0.1);
        }
        stage.node_mut(node).unwrap().set_size(vec2(30.0, 20.0));
        stage.advance(0.1);
        stage.play_from_start(node, &sequences, "a").unwrap();
        assert_eq!(stage.node(node).unwrap().size(), vec2(30.0, 20.0));
    }
}

#[test]
fn the_mask_follows_the_frame() {
    let mask = Mask::from_fn(uvec2(8, 4), |texel| texel.x >= 4).unwrap();
    let sheet = Sheet::grid(Region::from(texture(8, 4)).with_mask(mask), uvec2(4, 4)).unwrap();
    let mut player = Player::of(Sequence::new(sheet.frames(), 10.0));
    assert_eq!(player.stage.pick(vec2(1.0, 1.0)), None);
    player.after(0.1);
    assert_eq!(player.stage.pick(vec2(1.0, 1.0)), Some(player.node));
}

#[test]
fn a_sequence_is_cloned_and_removed_with_its_node() {
    let sequences = set(Sequence::new(frames(4), 10.0).once());
    let mut player = Player::new(&sequences);
    let mut twin = Player {
        stage: player.stage.clone(),
        node: player.node,
    };
    player.stage.node_remove(player.node).unwrap();
    let heir = player.stage.root_add(Place::default());
    assert_eq!(player.events_after(1.0), [""; 0]);
    assert!(player.stage.playback(heir).is_none());
    assert_eq!(
        player.stage.play(player.node, &sequences, "a").unwrap_err(),
        StageError::StaleNode(player.node)
    );
    assert_eq!(twin.events_after(1.0), ["a ended"]);
}

#[test]
fn a_playback_knows_its_set_from_an_equal_one() {
    let own = set(Sequence::new(frames(1), 1.0));
    let twin = set(Sequence::new([own.first_frame("a").unwrap()], 1.0));
    assert_eq!(own, twin);
    let mut stage = Stage::new();
    let node = stage.root_add(Place::default());
    let playback = stage.play(node, &own, "a").unwrap();
    assert!(playback.is_from(&own.clone()));
    assert!(!playback.is_from(&twin));
}
