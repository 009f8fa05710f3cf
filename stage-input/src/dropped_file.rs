/// A file or a folder that the player dropped on the window.
///
/// Its contents come with it, so a game reads them in the same way in a page and in a replay.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DroppedFile {
    /// Its name, without the folder.
    pub name: String,
    /// Its whole path. A page is not told this. A replay has the path, but not what lies there.
    pub path: Option<String>,
    /// Its bytes, or why they were not read: it is a folder, say, or too large.
    pub contents: Result<Vec<u8>, String>,
}

impl DroppedFile {
    /// The largest file that is read, which is 16 MiB.
    pub const MAX_BYTES: usize = 16 << 20;

    /// A file with no path. Contents over [`MAX_BYTES`](Self::MAX_BYTES) become an error.
    pub fn new(name: impl Into<String>, contents: Result<Vec<u8>, String>) -> Self {
        let file = Self {
            name: name.into(),
            path: None,
            contents,
        };
        file.within_limit()
    }

    /// A file that was left unread because it is over [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn too_large(name: impl Into<String>) -> Self {
        let (name, most) = (name.into(), Self::MAX_BYTES >> 20);
        let cause = format!("{name} is larger than {most} MiB, the limit for a dropped file");
        Self::new(name, Err(cause))
    }

    pub(crate) fn within_limit(self) -> Self {
        match &self.contents {
            Ok(bytes) if bytes.len() > Self::MAX_BYTES => Self {
                path: self.path,
                ..Self::too_large(self.name)
            },
            _ => self,
        }
    }
}

impl std::fmt::Debug for DroppedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DroppedFile")
            .field("name", &self.name)
            .field("path", &self.path)
            .field("bytes", &self.contents.as_ref().map(Vec::len))
            .finish()
    }
}
