use std::f32::consts::{FRAC_PI_2, TAU};

use crate::math;

/// Declares the three variants of each curve, which is given as it eases in.
macro_rules! eases {
    ($($in:ident $out:ident $in_out:ident $doc:literal $curve:expr;)*) => {
        /// How a change is spread over its time: `In` starts gently, `Out` ends gently, and
        /// `InOut` does both.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Ease {
            /// At one speed.
            #[default]
            Linear,
            $(
                #[doc = concat!("Starts ", $doc, ".")]
                $in,
                #[doc = concat!("Ends ", $doc, ".")]
                $out,
                #[doc = concat!("Starts and ends ", $doc, ".")]
                $in_out,
            )*
        }

        impl Ease {
            /// Every easing.
            pub const ALL: &[Self] = &[Self::Linear, $(Self::$in, Self::$out, Self::$in_out),*];

            fn between_ends(self, t: f32) -> f32 {
                match self {
                    Self::Linear => t,
                    $(
                        Self::$in => eased_in($curve, t),
                        Self::$out => 1.0 - eased_in($curve, 1.0 - t),
                        Self::$in_out if t < 0.5 => eased_in($curve, 2.0 * t) / 2.0,
                        Self::$in_out => 1.0 - eased_in($curve, 2.0 - 2.0 * t) / 2.0,
                    )*
                }
            }
        }
    };
}

eases! {
    InSine OutSine InOutSine "along a sine wave, the gentlest curve" |t| 1.0 - math::cos(t * FRAC_PI_2);
    InQuad OutQuad InOutQuad "along a square" |t| t * t;
    InCubic OutCubic InOutCubic "along a cube" |t| t * t * t;
    InQuart OutQuart InOutQuart "along a fourth power" |t| t * t * t * t;
    InQuint OutQuint InOutQuint "along a fifth power" |t| t * t * t * t * t;
    InExpo OutExpo InOutExpo "along an exponential" swell;
    InCirc OutCirc InOutCirc "along a quarter circle" |t| 1.0 - (1.0 - t * t).sqrt();
    InBack OutBack InOutBack "with a small overshoot" back;
    InElastic OutElastic InOutElastic "swinging like a spring" elastic;
    InBounce OutBounce InOutBounce "with three bounces" bounce;
}

impl Ease {
    /// The share of the way covered after a share `t` of the time.
    ///
    /// It is exactly 0 up to 0 (and for NaN) and exactly 1 from 1. `Back` and `Elastic` leave that
    /// range in between.
    ///
    /// ```
    /// assert_eq!(stage_core::Ease::OutQuad.apply(0.5), 0.75);
    /// ```
    pub fn apply(self, t: f32) -> f32 {
        if t >= 1.0 {
            1.0
        } else if t > 0.0 {
            self.between_ends(t)
        } else {
            0.0
        }
    }
}

#[inline]
fn eased_in(curve: impl Fn(f32) -> f32, t: f32) -> f32 {
    curve(t)
}

/// Doubles ten times, lowered so that it starts from zero without a step.
fn swell(t: f32) -> f32 {
    (math::pow(2.0, 10.0 * t) - 1.0) / 1023.0
}

fn back(t: f32) -> f32 {
    /// Overshoots by a tenth.
    const PULL: f32 = 1.70158;
    t * t * (t + PULL * (t - 1.0))
}

fn elastic(t: f32) -> f32 {
    const PERIOD: f32 = 0.3;
    swell(t) * math::cos((1.0 - t) * TAU / PERIOD)
}

/// Parabolas under one gravity, each twice as long as the last. The fourth stops at its top.
fn bounce(t: f32) -> f32 {
    let x = t * 11.0;
    let (start, half) = match x {
        ..1.0 => (0.0, 0.5),
        ..3.0 => (1.0, 1.0),
        ..7.0 => (3.0, 2.0),
        _ => (7.0, 4.0),
    };
    (x - start) * (start + 2.0 * half - x) / 16.0
}
