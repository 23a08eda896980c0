//! Says what is wrong with a TOML file, in words that its writer can act on.

use crate::rules::spelling;

pub(crate) fn line_at(source: &str, byte: usize) -> u32 {
    1 + source.bytes().take(byte).filter(|byte| *byte == b'\n').count() as u32
}

/// The byte at which it is, and the cause. `what` is the kind of file.
pub(crate) fn explain(error: &toml::de::Error, source: &str, what: &str) -> (usize, String) {
    let (at, message) = (error.span().map_or(0, |span| span.start), error.message());
    // What a chat or a word processor does to a file, the parser has no words for.
    let line = source.lines().nth(line_at(source, at) as usize - 1).unwrap_or_default();
    if line.trim_start().starts_with("```") {
        return (at, format!("remove the lines with ``` around the {what}"));
    }
    if line.contains(['\u{a0}', '“', '”']) {
        let advice = "The line has curly quotes or a no-break space: type it again";
        return (at, format!("{message}. {advice}"));
    }
    // Such a message quotes the field, and then those that there are.
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next().filter(|_| message.starts_with("unknown field")) {
        Some(field) => (at, format!("{message}{}", spelling::ending(field, quoted))),
        None => (at, message.into()),
    }
}
