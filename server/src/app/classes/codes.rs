//! Codes that people copy by hand.

use lifepool_protocol::limits::CODE_ALPHABET;
use lifepool_protocol::{ErrorCode, Refusal};

use crate::util::task_failed;

pub(super) fn new_code(length: usize) -> Result<String, Refusal> {
    let letter = |_| {
        let number = getrandom::u32().map_err(task_failed)? as usize;
        Ok(char::from(CODE_ALPHABET.as_bytes()[number % CODE_ALPHABET.len()]))
    };
    (0..length).map(letter).collect()
}

/// What was typed, in capitals and with nothing between them. `what` starts the refusal.
pub(super) fn read_code(what: &str, typed: &str, length: usize) -> Result<String, Refusal> {
    let code: String = typed.chars().filter(|it| it.is_alphanumeric()).collect();
    let code = code.to_ascii_uppercase();
    let message = match code.chars().find(|it| !CODE_ALPHABET.contains(*it)) {
        Some(stray) => format!("{what} never has “{stray}” in it. Look at it again."),
        None if code.len() != length => format!("{what} has {length} letters and digits."),
        None => return Ok(code),
    };
    Err(ErrorCode::NotFound.because(message))
}
