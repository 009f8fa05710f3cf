//! Files that are built into the executable.

/// A [`Memory`](crate::Memory) of files that are built into the executable: all of a folder of the
/// calling crate, or the paths within it that are listed.
///
/// ```
/// let some = stage_assets::embed!("src", ["lib.rs", "source/embed.rs"]);
/// # #[cfg(feature = "embed")]
/// let all = stage_assets::embed!("src");
///
/// let mut assets = stage_assets::Assets::new(some);
/// let code = assets.load_now::<String>("lib.rs", &mut Default::default())?;
/// assert!(code.starts_with("//!"));
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
///
/// A whole folder needs the `embed` feature. Names that start with a dot are left out of it, and so
/// is what editors and file managers leave behind, such as `map.tmx~` and `Thumbs.db`.
///
/// Cargo builds the crate again when an embedded file changes or is removed. It notices a new file
/// only if the crate has a `build.rs` with this line in its `main`:
///
/// ```
/// println!("cargo::rerun-if-changed=assets");
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:literal $(,)?) => {
        $crate::Memory::embedded(
            $crate::__embedded_files!($folder),
            // A release should not carry the path of the folder that it was built in.
            if ::core::cfg!(debug_assertions) {
                ::core::option::Option::Some(::core::concat!(
                    ::core::env!("CARGO_MANIFEST_DIR"), "/", $folder
                ))
            } else {
                ::core::option::Option::None
            },
        )
    };
    ($folder:literal, [$($path:literal),* $(,)?]) => {
        $crate::Memory::new()$(.with_static($path, ::core::include_bytes!(
            ::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $path)
        )))*
    };
}

#[cfg(not(feature = "embed"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __embedded_files {
    ($folder:literal) => {
        ::core::compile_error!("embedding a whole folder needs the `embed` feature")
    };
}
