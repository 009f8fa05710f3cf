/// A kind of ship. Lengths are in pixels, and times in seconds.
#[derive(Debug, PartialEq)]
pub struct Model {
    /// What it is called, and the name of its sheet.
    pub name: &'static str,
    pub(super) motto: &'static str,
    /// How many hits wreck it.
    pub hull: u32,
    /// Half the side of its box.
    pub radius: f32,
    /// Its engine's acceleration.
    pub thrust: f32,
    /// The share of its speed that it loses in a second.
    pub drag: f32,
    /// Radians in a second.
    pub turn: f32,
    /// The hardest that it can meet a wall unharmed.
    pub safe_speed: f32,
    /// From how far it draws cargo in.
    pub(super) magnet: f32,
    pub(super) reload: f32,
    /// The angle of each gun from its nose.
    pub(super) guns: &'static [f32],
}

/// The ships on offer.
pub static MODELS: [Model; 2] = [
    Model {
        name: "dart",
        motto: "Quick, sharp and fragile",
        hull: 4,
        radius: 7.0,
        thrust: 205.0,
        drag: 1.05,
        turn: 4.5,
        safe_speed: 100.0,
        magnet: 30.0,
        reload: 0.17,
        guns: &[0.0],
    },
    Model {
        name: "mule",
        motto: "Slow, with a wide magnet",
        hull: 7,
        radius: 9.0,
        thrust: 145.0,
        drag: 1.1,
        turn: 3.0,
        safe_speed: 80.0,
        magnet: 58.0,
        reload: 0.6,
        guns: &[-0.13, 0.0, 0.13],
    },
];

/// A level.
#[derive(Debug, PartialEq)]
pub struct Cavern {
    /// What it is called.
    pub name: &'static str,
    /// What its files' names start with.
    pub(super) stem: &'static str,
    pub(super) grade: &'static str,
}

/// The levels, from the easiest.
pub static CAVERNS: [Cavern; 3] = [
    Cavern {
        name: "Moss Hollow",
        stem: "caverns/moss",
        grade: "Easy",
    },
    Cavern {
        name: "Glass Deep",
        stem: "caverns/glass",
        grade: "Tricky",
    },
    Cavern {
        name: "Ember Core",
        stem: "caverns/ember",
        grade: "Hard",
    },
];

/// Where to fly, and in what.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mission {
    /// Where.
    pub cavern: &'static Cavern,
    /// In what.
    pub model: &'static Model,
}

impl Mission {
    /// The next cavern in the same ship, if there is one.
    pub(super) fn next(self) -> Option<Self> {
        let cavern = CAVERNS
            .iter()
            .skip_while(|&cavern| cavern != self.cavern)
            .nth(1)?;
        Some(Self { cavern, ..self })
    }
}
