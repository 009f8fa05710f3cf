//! Writing 16-bit WAV files.

use std::io::{self, Cursor, ErrorKind, Seek, SeekFrom, Write};

use crate::SoundError;
use crate::samples::Spec;

const HEADER_BYTES: u32 = 44;

/// Writes a 16-bit WAV file a piece at a time. Players see its samples up to the latest
/// [`flush`](Self::flush) or [`finish`](Self::finish).
///
/// ```
/// # use stage_audio::WavWriter;
/// let mut wav = WavWriter::new(std::io::Cursor::new(Vec::new()), 48_000, 2)?;
/// wav.write(&[0.5, -0.5])?;
/// assert_eq!(wav.finish()?.into_inner().len(), 48);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct WavWriter<W> {
    out: W,
    spec: Spec,
    /// Where the header is. A write that fails leaves `out` at no known distance from it.
    start: u64,
    data_bytes: u32,
}

impl<W: Write + Seek> WavWriter<W> {
    /// Starts a mono or stereo file at the position of `out`.
    pub fn new(mut out: W, rate: u32, channels: usize) -> io::Result<Self> {
        let spec = Spec::new(rate, channels).map_err(invalid)?;
        let start = out.stream_position()?;
        out.write_all(&header(spec, 0))?;
        Ok(Self {
            out,
            spec,
            start,
            data_bytes: 0,
        })
    }

    /// Adds whole frames, clamped to -1 to 1. Refuses those that would pass the format's 4 GB.
    pub fn write(&mut self, samples: &[f32]) -> io::Result<()> {
        if !samples.len().is_multiple_of(self.spec.channels) {
            return Err(invalid(SoundError::PartialFrame));
        }
        let total = u64::from(self.data_bytes) + 2 * samples.len() as u64;
        if total > u64::from(u32::MAX - HEADER_BYTES) {
            let message = "a WAV file cannot hold more than 4 GB";
            return Err(io::Error::new(ErrorKind::FileTooLarge, message));
        }
        let mut bytes = [[0; 2]; 2048];
        for piece in samples.chunks(bytes.len()) {
            for (pair, sample) in bytes.iter_mut().zip(piece) {
                *pair = ((sample * 32_768.0).round() as i16).to_le_bytes();
            }
            self.out.write_all(bytes[..piece.len()].as_flattened())?;
        }
        self.data_bytes = total as u32;
        Ok(())
    }

    /// Makes the file whole as it stands, so that it plays if the process ends without
    /// [`finish`](Self::finish). More can be written afterwards.
    pub fn flush(&mut self) -> io::Result<()> {
        // The samples go first, so that the header never promises more than is there.
        self.out.flush()?;
        self.out.seek(SeekFrom::Start(self.start))?;
        self.out.write_all(&header(self.spec, self.data_bytes))?;
        let end = self.start + u64::from(HEADER_BYTES + self.data_bytes);
        self.out.seek(SeekFrom::Start(end))?;
        self.out.flush()
    }

    /// Writes the length into the header, flushes, and gives the writer back.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        Ok(self.out)
    }
}

/// The bytes of a 16-bit WAV file of those samples. In stereo they alternate, left first.
pub fn encode_wav(samples: &[f32], rate: u32, channels: usize) -> io::Result<Vec<u8>> {
    let mut writer = WavWriter::new(Cursor::new(Vec::new()), rate, channels)?;
    writer.write(samples)?;
    Ok(writer.finish()?.into_inner())
}

fn header(spec: Spec, data_bytes: u32) -> Vec<u8> {
    let (pcm, bits, channels) = (1_u16, 16_u16, spec.channels as u16);
    let frame_bytes = channels * bits / 8;
    [
        b"RIFF".as_slice(),
        &(HEADER_BYTES - 8 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &spec.rate.to_le_bytes(),
        &(spec.rate * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ]
    .concat()
}

fn invalid(error: SoundError) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_file_refuses_more() {
        let mut writer = WavWriter::new(io::empty(), 48_000, 1).unwrap();
        writer.data_bytes = u32::MAX - HEADER_BYTES - 3;
        writer.write(&[0.0]).unwrap();
        assert_eq!(
            writer.write(&[0.0]).unwrap_err().kind(),
            ErrorKind::FileTooLarge
        );
        writer.finish().unwrap();
    }
}
