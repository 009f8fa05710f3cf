//! The stored form of a tween: its parts in the order that they play, each group after its members.

use glam::{Vec2, Vec4Swizzles};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use stage_shader::Value;

use super::property::Property;
use super::stored_time::StoredTime;
use super::timeline::{Change, Part, Plays, Track};
use crate::{Color, Ease, Tween};

/// Loading a tween and playing it both search its uniforms for each part.
const MAX_PARTS: usize = 4_096;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tween", deny_unknown_fields)]
struct StoredTween {
    parts: Vec<StoredPart>,
    removes: bool,
    additive: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Part", deny_unknown_fields)]
struct StoredPart {
    does: Action,
    start: StoredTime,
    length: StoredTime,
    ease: Ease,
    plays: Plays,
    yoyo: bool,
}

/// Each but `Group` has the name of the call that makes it.
#[derive(Serialize, Deserialize)]
enum Action {
    /// Holds this many of the parts before it.
    Group(usize),
    Wait,
    Pos(Vec2),
    MoveBy(Vec2),
    Rotation(f32),
    TurnBy(f32),
    Scale(Vec2),
    Origin(Vec2),
    Size(Vec2),
    Alpha(f32),
    Color(Color),
    Depth(f32),
    Overlay(Color),
    Value(String, Vec<f32>),
}

impl Action {
    fn of(part: &Part, tween: &Tween) -> Self {
        let (change, to) = match part.change {
            Some(change) => (change, change.target),
            None if part.members > 0 => return Self::Group(part.members),
            None => return Self::Wait,
        };
        let color = Color::rgba(to.x, to.y, to.z, to.w);
        match change.track {
            Track::Property(property) => match property {
                Property::Pos if change.relative => Self::MoveBy(to.xy()),
                Property::Pos => Self::Pos(to.xy()),
                Property::Rotation if change.relative => Self::TurnBy(to.x),
                Property::Rotation => Self::Rotation(to.x),
                Property::Scale => Self::Scale(to.xy()),
                Property::Origin => Self::Origin(to.xy()),
                Property::Size => Self::Size(to.xy()),
                Property::Alpha => Self::Alpha(to.x),
                Property::Color => Self::Color(color),
                Property::Depth => Self::Depth(to.x),
                Property::Overlay => Self::Overlay(color),
            },
            Track::Uniform(index) => {
                let uniform = &tween.uniforms[index as usize];
                Self::Value(uniform.name.clone(), to.to_array()[..uniform.lanes].into())
            }
        }
    }

    /// The change that it makes as a part of `tween`, which learns of any uniform that it names.
    fn change_in(&self, tween: &mut Tween) -> Option<Change> {
        let alone = match *self {
            Self::Group(_) | Self::Wait => return None,
            Self::Pos(to) => Tween::pos(to, 0.0),
            Self::MoveBy(offset) => Tween::move_by(offset, 0.0),
            Self::Rotation(to) => Tween::rotation(to, 0.0),
            Self::TurnBy(angle) => Tween::turn_by(angle, 0.0),
            Self::Scale(to) => Tween::scale(to, 0.0),
            Self::Origin(to) => Tween::origin(to, 0.0),
            Self::Size(to) => Tween::size(to, 0.0),
            Self::Alpha(to) => Tween::alpha(to, 0.0),
            Self::Color(to) => Tween::color(to, 0.0),
            Self::Depth(to) => Tween::depth(to, 0.0),
            Self::Overlay(to) => Tween::overlay(to, 0.0),
            Self::Value(ref name, ref numbers) => Tween::value(name, value_of(numbers), 0.0),
        };
        let mut change = alone.parts().first()?.change?;
        if let Some(uniform) = alone.uniforms.first() {
            change.track = tween.track_of(uniform);
        }
        Some(change)
    }
}

fn value_of(numbers: &[f32]) -> Value {
    match *numbers {
        [x] => Value::Scalar(x),
        [x, y] => Value::Vec2([x, y]),
        [x, y, z] => Value::Vec3([x, y, z]),
        [x, y, z, w] => Value::Vec4([x, y, z, w]),
        _ => Value::List(numbers.into()),
    }
}

impl Serialize for Tween {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let store = |part: &Part| StoredPart {
            does: Action::of(part, self),
            start: StoredTime(part.start),
            length: StoredTime(part.length),
            ease: part.change.map_or(Ease::Linear, |change| change.ease),
            plays: part.plays,
            yoyo: part.yoyo,
        };
        let stored = StoredTween {
            parts: self.parts().iter().map(store).collect(),
            removes: self.removes,
            additive: self.adds,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tween {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredTween::deserialize(deserializer)?;
        if !(1..=MAX_PARTS).contains(&stored.parts.len()) {
            let message = format_args!("a stored tween must have from 1 to {MAX_PARTS} parts");
            return Err(Error::custom(message));
        }
        let mut tween = Self::without_parts();
        (tween.removes, tween.adds) = (stored.removes, stored.additive);
        for (index, part) in stored.parts.iter().enumerate() {
            (part.add_to(&mut tween))
                .map_err(|fault| Error::custom(format_args!("part {index} of a tween {fault}")))?;
        }
        Ok(tween)
    }
}

impl StoredPart {
    fn add_to(&self, tween: &mut Tween) -> Result<(), &'static str> {
        let mut change = self.does.change_in(tween);
        if let Some(change) = &mut change {
            change.ease = self.ease;
        }
        if change.is_some_and(|change| !change.is_finite()) {
            return Err("needs a finite target");
        }
        if self.plays == Plays::Times(0) {
            return Err("must play at least once");
        }
        let mut part = Part::new(self.length.0, change);
        (part.start, part.plays, part.yoyo) = (self.start.0, self.plays, self.yoyo);
        if let Action::Group(members) = self.does {
            if members == 0 || part.length != tween.end() || !gather(tween.parts_mut(), members) {
                return Err("is a group that does not fit the parts before it");
            }
            part.members = members;
        }
        tween.push(part);
        Ok(())
    }
}

/// Makes the last `members` parts those of a group that is to follow. False if that is more parts
/// than there are, or would cut through another group.
fn gather(parts: &mut [Part], members: usize) -> bool {
    let len = parts.len();
    let mut gathered = 0;
    while gathered < members.min(len) {
        let part = &mut parts[len - 1 - gathered];
        part.group = gathered + 1;
        gathered += 1 + part.members;
    }
    gathered == members
}
