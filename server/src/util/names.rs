//! Names of players and worlds.

use lifepool_engine::Author;
use lifepool_protocol::{ErrorCode, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

const MOODS: [&str; 24] = [
    "Amber", "Bold", "Breezy", "Bright", "Calm", "Clever", "Cosy", "Curious", "Dapper", "Eager",
    "Gentle", "Glad", "Jolly", "Keen", "Lively", "Lucky", "Merry", "Misty", "Nimble", "Plucky",
    "Quiet", "Sunny", "Swift", "Wise",
];
const CREATURES: [&str; 24] = [
    "Axolotl", "Beaver", "Coral", "Crab", "Dolphin", "Egret", "Frog", "Heron", "Koi", "Limpet",
    "Manta", "Minnow", "Narwhal", "Newt", "Octopus", "Otter", "Pelican", "Penguin", "Puffin",
    "Seahorse", "Seal", "Starfish", "Turtle", "Urchin",
];

/// For a player who has chosen no name. The same author always gets the same one.
pub(crate) fn generated(Author(number): Author) -> String {
    let pick = |words: &[&'static str], number: u64| words[(number % words.len() as u64) as usize];
    format!("{} {}", pick(&MOODS, number), pick(&CREATURES, number >> 32))
}

/// `name` without surrounding space, if it is one line of 1 to `limit` characters.
pub(crate) fn checked(name: &str, limit: usize) -> Result<String, Refusal> {
    one_line("A name", name, limit)
}

/// `what` starts the refusal. Characters that would turn the text around it backwards are dropped.
pub(crate) fn one_line(what: &str, text: &str, limit: usize) -> Result<String, Refusal> {
    let text =
        text.replace(|it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "");
    let text = text.trim();
    let breaks_line = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
    if !text.is_empty() && is_blank(text) {
        return Err(
            ErrorCode::OutOfRange.because(format!("{what} needs a character that can be seen."))
        );
    }
    if (1..=limit).contains(&text.chars().count()) && !text.contains(breaks_line) {
        return Ok(text.to_owned());
    }
    Err(ErrorCode::OutOfRange.because(format!("{what} is 1 to {limit} characters on one line.")))
}

/// As [`one_line`], but it may be empty. Line breaks become spaces, since people paste paragraphs.
pub(crate) fn paragraph(what: &str, text: &str, limit: usize) -> Result<String, Refusal> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if is_blank(&text) { Ok(String::new()) } else { one_line(what, &text, limit) }
}

fn is_invisible(letter: char) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    const HANGUL_FILLER: char = '\u{115f}';
    letter.is_whitespace()
        || letter.width() == Some(0)
        || matches!(letter, BLANK_BRAILLE | HANGUL_FILLER)
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(is_invisible)
}

/// The same for names that differ only in case, spacing, invisible characters or styled letters.
pub(crate) fn normalized(name: &str) -> String {
    name.nfkc().filter(|letter| !is_invisible(*letter)).flat_map(char::to_lowercase).collect()
}
