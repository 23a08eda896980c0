//! The built web client. A release build holds its files; a debug build reads them from disk.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "$LIFEPOOL_WEB_DIST"]
struct Dist;

/// The media type and content of a file such as `index.html`.
pub fn file(path: &str) -> Option<(String, Cow<'static, [u8]>)> {
    Dist::get(path).map(|file| (file.metadata.mimetype().to_owned(), file.data))
}
