//! Text as editors and other systems save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Reads UTF-8, UTF-16 with a byte-order mark, or else Latin-1. Lines end in `\n` afterwards.
pub fn decode_text(file: &[u8]) -> Cow<'_, str> {
    let is_utf8 = Encoding::utf8_valid_up_to(file) == file.len();
    let (text, ..) = if is_utf8 { UTF_8 } else { WINDOWS_1252 }.decode(file);
    if !text.contains('\r') && !text.contains('\x1a') {
        return text;
    }
    // DOS ended a file with Ctrl-Z.
    let text = text.split('\x1a').next().unwrap_or_default();
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}
