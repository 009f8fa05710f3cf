use std::fmt;

/// Any error, as the hooks of a [`BasicContext`](crate::BasicContext) return it.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// Why a stack could not go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneError {
    /// Scenes kept asking for changes as they entered or left. It holds the type of the last one.
    EndlessChanges(&'static str),
    /// A level's gate failed, for the reason given.
    LoadFailed(String),
    /// The material of a wipe has no `uniform float progress`. It holds the shader's name.
    BadWipe(String),
    /// A snapshot met a scene that has no [`cloner`](crate::Scene::cloner). It holds its type.
    UncopiedScene(&'static str),
    /// A snapshot met a result that waits behind a fade, and was not given to
    /// [`pop_with_cloneable`](crate::SceneRequests::pop_with_cloneable). It holds its type.
    UncopiedResult(&'static str),
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EndlessChanges(scene) => write!(
                f,
                "scenes keep changing within one tick; the last to enter was {scene}"
            ),
            Self::LoadFailed(cause) => write!(f, "a level could not load: {cause}"),
            Self::BadWipe(shader) => write!(f, "{shader}: a wipe needs a `uniform float progress`"),
            Self::UncopiedScene(scene) => write!(
                f,
                "a snapshot cannot copy the scene {scene}: derive `Clone`, and have its `cloner` return `Some(Cloner::new())`"
            ),
            Self::UncopiedResult(result) => write!(
                f,
                "a snapshot cannot copy the result {result}: derive `Clone`, and use `pop_with_cloneable`"
            ),
        }
    }
}

impl std::error::Error for SceneError {}
