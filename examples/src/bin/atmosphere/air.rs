//! Every effect of the scene, each with a switch.

use stage::effects::{Bloom, Blur, ColorGrade, Fog, Vignette};
use stage::prelude::*;
use stage::tree::{DepthCue, Ease, Interpolate, PostEffect, PostId, PostScope, Sway};

use super::scenery::{FERNS, HUD, Meadow, PEAKS, PINES, RIDGE, WOODS};

pub(crate) const SWITCHES: [(Key, &str); 5] = [
    (Key::Digit1, "Fog"),
    (Key::Digit2, "Blur"),
    (Key::Digit3, "Depth cue"),
    (Key::Digit4, "Sway"),
    (Key::Digit5, "Bloom, grade"),
];

const FOGS: [(i32, u32, f32); 4] = [
    (PEAKS, 0xe8909c, 0.42),
    (RIDGE, 0xd8809c, 0.46),
    (WOODS, 0xb8709c, 0.52),
    (PINES, 0x8c609c, 0.42),
];
const BLURS: [(i32, f32); 3] = [(PEAKS, 2.0), (RIDGE, 1.4), (FERNS, 6.0)];

/// A post effect that can fade between two settings.
struct Fader<T> {
    post: PostId,
    off_and_on: [T; 2],
}

impl<T: PostEffect + Interpolate + Clone> Fader<T> {
    fn add(stage: &mut Stage, layers: impl Into<PostScope>, off: T, on: T) -> Result<Self> {
        Ok(Self {
            post: stage.post_add(layers, on.clone())?,
            off_and_on: [off, on],
        })
    }

    fn turn(&self, stage: &mut Stage, on: bool) -> Result {
        let to = self.off_and_on[usize::from(on)].clone();
        Ok(stage.post_tween(self.post, to, 0.4, Ease::InOutSine)?)
    }
}

pub(crate) struct Air {
    on: [bool; SWITCHES.len()],
    meadow: Meadow,
    fogs: Vec<Fader<Fog>>,
    blurs: Vec<Fader<Blur>>,
    bloom: Fader<Bloom>,
    grade: Fader<ColorGrade>,
}

impl Air {
    pub(crate) fn add(stage: &mut Stage, meadow: Meadow) -> Result<Self> {
        let fogs = FOGS.map(|(layer, color, density)| {
            let fog = |density| Fog::new(Color::hex(color), density);
            Fader::add(stage, layer..=layer, fog(0.0), fog(density))
        });
        let blurs = BLURS.map(|(layer, radius)| {
            Fader::add(stage, layer..=layer, Blur::new(0.0), Blur::new(radius))
        });
        let bloom = |strength| Bloom {
            threshold: 0.74,
            radius: 56.0,
            color: Color::hex(0xffd8a8),
            ..Bloom::new(strength)
        };
        let dusk = ColorGrade {
            contrast: 0.1,
            saturation: 0.08,
            shadows: Color::hex(0x080418),
            ..ColorGrade::default()
        };
        let air = Self {
            on: [true; SWITCHES.len()],
            meadow,
            fogs: fogs.into_iter().collect::<Result<_>>()?,
            blurs: blurs.into_iter().collect::<Result<_>>()?,
            bloom: Fader::add(stage, ..HUD, bloom(0.0), bloom(1.6))?,
            grade: Fader::add(stage, ..HUD, ColorGrade::default(), dusk)?,
        };
        stage.post_add(..HUD, Vignette::new(0.4))?;
        air.set_depth_cue(stage, true)?;
        air.set_sway(stage, true)?;
        Ok(air)
    }

    /// Flips one of the [`SWITCHES`], and returns whether it is now on.
    pub(crate) fn toggle(&mut self, stage: &mut Stage, switch: usize) -> Result<bool> {
        let on = !self.on[switch];
        self.on[switch] = on;
        match switch {
            0 => self.fogs.iter().try_for_each(|fog| fog.turn(stage, on))?,
            1 => self
                .blurs
                .iter()
                .try_for_each(|blur| blur.turn(stage, on))?,
            2 => self.set_depth_cue(stage, on)?,
            3 => self.set_sway(stage, on)?,
            _ => (self.bloom.turn(stage, on)).and(self.grade.turn(stage, on))?,
        }
        Ok(on)
    }

    fn set_depth_cue(&self, stage: &mut Stage, on: bool) -> Result {
        let cue = DepthCue {
            far_scale: 0.4,
            haze: Color::hex(0x80588c),
            far_haze: 0.5,
            ..DepthCue::new(45.0, 100.0)
        };
        stage
            .node_mut(self.meadow.root)?
            .set_depth_cue(on.then_some(cue));
        Ok(())
    }

    fn set_sway(&self, stage: &mut Stage, on: bool) -> Result {
        for (plants, amplitude, speed) in self.meadow.beds {
            let sway = Sway {
                speed,
                pinned: true,
                separately: true,
                ..Sway::new(amplitude)
            };
            stage.node_mut(plants)?.set_sway(on.then_some(sway));
        }
        Ok(())
    }
}
