//! Names of players and worlds.

use lifepool_engine::Author;
use lifepool_protocol::{ErrorCode, Refusal};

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
pub(crate) fn made_up(Author(number): Author) -> String {
    let pick = |words: &[&'static str], number: u64| words[(number % words.len() as u64) as usize];
    format!("{} {}", pick(&MOODS, number), pick(&CREATURES, number >> 32))
}

/// `name` without surrounding space, if it is one line of 1 to `limit` characters.
pub(crate) fn checked(name: &str, limit: usize) -> Result<String, Refusal> {
    let name = name.trim();
    if (1..=limit).contains(&name.chars().count()) && !name.contains(char::is_control) {
        return Ok(name.to_owned());
    }
    Err(ErrorCode::OutOfRange.because(format!("A name is 1 to {limit} characters on one line.")))
}
