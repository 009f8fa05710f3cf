use stage_audio::{Mixer, Sound, SoundError, SoundOptions, Storage, WavWriter, encode_wav};

use crate::measure::*;
use crate::ogg;

pub(crate) const FLAC: &[u8] = include_bytes!("../fixtures/tones.flac");
pub(crate) const MP3: &[u8] = include_bytes!("../fixtures/tones.mp3");
pub(crate) const UNTAGGED_MP3: &[u8] = include_bytes!("../fixtures/untagged.mp3");

/// The same tones in each format.
pub(crate) fn files() -> [(&'static str, Vec<u8>); 4] {
    let [left, right] = [440.0, 660.0].map(|hertz| sine(hertz, 32_000, 48_000));
    let both: Vec<_> = left
        .into_iter()
        .zip(right)
        .flat_map(<[f32; 2]>::from)
        .collect();
    let wav = encode_wav(&both, 32_000, 2).unwrap();
    [
        ("wav", wav),
        ("ogg", ogg::TONES.into()),
        ("flac", FLAC.into()),
        ("mp3", MP3.into()),
    ]
}

pub(crate) fn load(bytes: &[u8], storage: Storage) -> Result<Sound, SoundError> {
    let name = "tune".into();
    Sound::from_bytes_with(
        bytes.to_vec(),
        SoundOptions {
            name,
            storage,
            ..Default::default()
        },
    )
}

fn wav(tag: u16, channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let mut file = encode_wav(&[], 8000, 1).unwrap();
    let frame = channels * bits / 8;
    for (at, value) in [
        (4, 36 + data.len() as u16),
        (20, tag),
        (22, channels),
        (28, 8000_u16.wrapping_mul(frame)),
        (32, frame),
        (34, bits),
        (40, data.len() as u16),
    ] {
        file[at..at + 2].copy_from_slice(&value.to_le_bytes());
    }
    [&file, data].concat()
}

fn samples(sound: &Sound) -> Vec<f32> {
    let peaks = sound.peaks(sound.frame_count() as usize).unwrap();
    peaks.into_iter().map(|[low, _]| low).collect()
}

#[test]
fn each_format_has_its_length_pitch_level_and_sides() {
    for (name, bytes) in files() {
        let sound = Sound::from_bytes(bytes).unwrap();
        assert_eq!(
            (sound.duration().as_secs_f64(), sound.channels()),
            (1.5, 2),
            "{name}"
        );
        assert!(!sound.is_streamed());
        let mut mixer = Mixer::offline();
        mixer.play(&sound);
        for (side, hertz) in stereo(&mut mixer, 72_000).iter().zip([440.0, 660.0]) {
            // In phase too, so an encoder's delay has been trimmed.
            let error =
                largest_difference(&side[2000..70_000], &sine(hertz, 48_000, 70_000)[2000..]);
            assert!(error < 0.04, "{name} is out by {error}");
        }
    }
}

#[test]
fn wav_samples_of_every_width_are_read_exactly() {
    for (tag, bits, data) in [
        (1, 8, vec![192, 0]),
        (1, 16, vec![0, 64, 0, 128]),
        (1, 24, vec![0, 0, 64, 0, 0, 128]),
        (1, 32, vec![0, 0, 0, 64, 0, 0, 0, 128]),
        (3, 32, [0.5_f32, -1.0].map(f32::to_le_bytes).concat()),
        (3, 64, [0.5_f64, -1.0].map(f64::to_le_bytes).concat()),
    ] {
        assert_eq!(
            samples(&Sound::from_bytes(wav(tag, 1, bits, &data)).unwrap()),
            [0.5, -1.0]
        );
    }
}

#[test]
fn a_wav_written_to_a_pipe_is_as_long_as_its_data() {
    for (riff, data) in [(u32::MAX, u32::MAX), (0x7fff_f024, 0x7fff_f000)] {
        let mut file = encode_wav(&[0.5; 5000], 8000, 1).unwrap();
        file[4..8].copy_from_slice(&riff.to_le_bytes());
        file[40..44].copy_from_slice(&data.to_le_bytes());
        assert_eq!(samples(&Sound::from_bytes(file).unwrap()), [0.5; 5000]);
    }
}

#[test]
fn an_mp3_that_states_no_length_is_counted_and_not_guessed() {
    let sound = Sound::from_bytes(UNTAGGED_MP3).unwrap();
    assert_near(sound.duration().as_secs_f64(), 1.56, 0.06);
    assert_near(
        level(&samples(&sound)[15_000..33_000], 440.0, 22_050),
        0.0,
        0.5,
    );
}

#[test]
fn tags_around_a_file_are_passed_over() {
    let before = [b"ID3\x04\0\0\0\0\x01\x02".as_slice(), &[0xff; 130]].concat();
    let after = [b"TAG".as_slice(), &[b' '; 125]].concat();
    for (name, bytes) in files() {
        let tagged = Sound::from_bytes([&before[..], &bytes, &after].concat());
        let tagged = tagged.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(
            samples(&tagged) == samples(&Sound::from_bytes(bytes).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn zeros_before_an_mp3_are_passed_over() {
    let plain = samples(&Sound::from_bytes(MP3).unwrap());
    let tag = b"ID3\x04\0\0\0\0\0\x02ab".as_slice();
    for before in [&[&[0][..]][..], &[&[0; 4000]], &[&[0; 9], tag, &[0; 700]]] {
        let sound = Sound::from_bytes([&before.concat(), MP3].concat()).unwrap();
        assert!(samples(&sound) == plain);
    }
    for other in [vec![0; 500], b"\0\0\0\x20ftypM4A ".into()] {
        assert_eq!(
            Sound::from_bytes(other).err(),
            Some(SoundError::UnknownFormat)
        );
    }
}

#[test]
fn joined_mp3s_play_one_after_another_with_no_gap() {
    // A picture in a tag, with bytes that look like the start of a frame.
    let art = [b"ID3\x04\0\0\0\0\x08\0".as_slice(), &MP3[..4].repeat(256)].concat();
    let old_tag = [b"TAG".as_slice(), &[b' '; 125]].concat();
    let once = samples(&Sound::from_bytes(MP3).unwrap());
    for between in [vec![], vec![0; 300], [old_tag, art.clone()].concat()] {
        let joined = [MP3, &between, MP3, &between, MP3].concat();
        for storage in [Storage::Memory, Storage::Stream] {
            assert!(samples(&load(&joined, storage).unwrap()) == once.repeat(3));
        }
    }

    let once = samples(&Sound::from_bytes(UNTAGGED_MP3).unwrap());
    let joined = Sound::from_bytes([UNTAGGED_MP3, &art, UNTAGGED_MP3].concat());
    assert!(samples(&joined.unwrap()) == once.repeat(2));
}

#[test]
fn an_mp3_with_no_header_plays_after_one_that_states_its_length() {
    let mut headless = MP3.to_vec();
    let mark = headless.windows(4).position(|bytes| bytes == b"Xing");
    headless[mark.unwrap()..][..4].fill(0);
    let [first, second] =
        [MP3, &headless].map(|bytes| samples(&load(bytes, Storage::Auto).unwrap()));
    let joined = Sound::from_bytes([MP3, &headless].concat()).unwrap();
    assert!(samples(&joined) == [first, second].concat());
}

#[test]
fn what_cannot_be_played_says_why() {
    let second_stream = ogg::pages(ogg::TONES).into_iter().flat_map(|mut page| {
        page[14] ^= 1;
        ogg::seal(&mut page);
        page
    });
    let chained = ogg::TONES.iter().copied().chain(second_stream).collect();
    for (bytes, message) in [
        (vec![], "the sound is empty"),
        (wav(1, 1, 16, &[]), "the sound is empty"),
        (
            b"<html>404</html>".into(),
            "not a WAV, Ogg Vorbis, FLAC or MP3 file",
        ),
        (
            wav(1, 6, 16, &[0; 12]),
            "a sound must be mono or stereo, not 6 channels",
        ),
        (wav(0x55, 1, 16, &[0; 2]), "unsupported sound: "),
        (
            [MP3, UNTAGGED_MP3].concat(),
            "unsupported sound: its rate or channels change part way",
        ),
        (chained, "unsupported sound: it holds more than one stream"),
    ] {
        let error = Sound::from_bytes(bytes).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn over_the_limit_a_sound_streams_or_is_refused() {
    let with = |storage, max_decoded_bytes| {
        let options = SoundOptions {
            storage,
            max_decoded_bytes,
            ..Default::default()
        };
        Sound::from_bytes_with(FLAC, options).map(|sound| sound.is_streamed())
    };
    let size = 33_075 * 2 * 4;
    assert_eq!(with(Storage::Memory, size), Ok(false));
    assert_eq!(
        with(Storage::Memory, size - 1),
        Err(SoundError::TooLarge(size - 1))
    );
    assert_eq!(with(Storage::Auto, size - 1), Ok(true));
}

#[test]
fn peaks_cover_every_frame_of_both_channels() {
    let file = encode_wav(&[0.5, 0.0, 0.0, -0.25, 0.125, 0.125], 8000, 2).unwrap();
    let frames = [[0.0, 0.5], [-0.25, 0.0], [0.125, 0.125]];
    for storage in [Storage::Memory, Storage::Stream] {
        let sound = load(&file, storage).unwrap();
        assert!(sound.peaks(0).unwrap().is_empty());
        assert_eq!(sound.peaks(1).unwrap(), [[-0.25, 0.5]]);
        assert_eq!(sound.peaks(2).unwrap(), [[0.0, 0.5], [-0.25, 0.125]]);
        assert_eq!(
            sound.peaks(6).unwrap(),
            [0, 0, 1, 1, 2, 2].map(|n| frames[n])
        );
    }
}

#[test]
fn a_wav_written_in_pieces_is_the_one_encoded_whole_and_clamps() {
    let input = [0.25, 2.0, -2.0, f32::NAN].repeat(1500);
    let mut writer = WavWriter::new(std::io::Cursor::new(Vec::new()), 11_025, 1).unwrap();
    input
        .chunks(777)
        .for_each(|piece| writer.write(piece).unwrap());
    let file = writer.finish().unwrap().into_inner();
    assert_eq!(file, encode_wav(&input, 11_025, 1).unwrap());
    let sound = Sound::from_bytes(file).unwrap();
    assert_eq!(sound.sample_rate(), 11_025);
    assert_eq!(
        samples(&sound),
        [0.25, 32_767.0 / 32_768.0, -1.0, 0.0].repeat(1500)
    );
    assert!(encode_wav(&[0.0], 8000, 2).is_err() && encode_wav(&[], u32::MAX, 2).is_err());
}

#[test]
fn a_wav_that_is_never_finished_is_whole_up_to_its_last_flush() {
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, 8_000, 1).unwrap();
    for _ in 0..3 {
        writer.write(&[0.25; 10]).unwrap();
        writer.flush().unwrap();
    }
    assert_eq!(*file.get_ref(), encode_wav(&[0.25; 30], 8_000, 1).unwrap());
}

#[test]
fn a_wav_that_fills_the_disk_keeps_the_pieces_that_fitted() {
    let mut disk = [0; 74];
    let mut writer = WavWriter::new(std::io::Cursor::new(&mut disk[..]), 8_000, 1).unwrap();
    writer.write(&[0.25; 10]).unwrap();
    writer.write(&[0.5; 10]).unwrap_err();
    writer.finish().unwrap();
    assert_eq!(disk[..64], encode_wav(&[0.25; 10], 8_000, 1).unwrap());
}
