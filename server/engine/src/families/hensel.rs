//! Hensel's letters, each of which stands for a set of neighbours, however it is turned or mirrored.

use std::sync::LazyLock;

use super::shape::{CENTRE, bit_at, symmetries};

/// For one to four neighbours: each letter, with its neighbours as on a numeric keypad.
const LETTERS: [&str; 4] = [
    "c7 e8",
    "c79 e84 a78 i46 k76 n91",
    "c791 e846 a784 i789 k861 n794 j894 q891 r746 y761",
    "c7913 e8462 a7894 i7946 k7861 n7891 j8461 q8961 r7846 y7961 t7461 w8941 z9461",
];

/// By a shape's index. It is a space for no neighbour and for all eight.
static LETTER_OF: LazyLock<[u8; 512]> = LazyLock::new(|| {
    let mut letters = [b' '; 512];
    for entry in LETTERS.iter().flat_map(|entries| entries.split(' ')) {
        let keys = entry.bytes().skip(1).map(|key| i32::from(key - b'1'));
        let index = keys.fold(0, |index, key| index | bit_at([key % 3 - 1, 1 - key / 3]));
        for image in symmetries(index) {
            // A letter after 5, 6 or 7 is the complement of the same after 3, 2 or 1.
            let complement = if image.count_ones() < 4 { image ^ 511 ^ CENTRE } else { image };
            for index in [image, complement] {
                (letters[index], letters[index | CENTRE]) =
                    (entry.as_bytes()[0], entry.as_bytes()[0]);
            }
        }
    }
    letters
});

pub(super) fn letter_of(index: usize) -> char {
    LETTER_OF[index].into()
}

/// Those that may follow a count, in the order of the alphabet.
pub(super) fn letters_after(count: usize) -> String {
    let Some(entries) = count.min(8 - count).checked_sub(1) else { return " ".into() };
    let mut letters: Vec<_> = LETTERS[entries].chars().filter(char::is_ascii_alphabetic).collect();
    letters.sort_unstable();
    letters.into_iter().collect()
}

/// Half a rulestring, such as `2-a3`: the letters that it takes for each count.
#[derive(Default)]
pub(super) struct Half([String; 9]);

impl Half {
    pub(super) fn parse(mut text: &str) -> Option<Self> {
        let mut half = Self::default();
        while let Some(digit) = text.chars().next() {
            let count = digit.to_digit(9)? as usize;
            let end =
                text[1..].find(|it: char| it.is_ascii_digit()).map_or(text.len(), |at| at + 1);
            let (given, all) = (text[1..end].strip_prefix('-'), letters_after(count));
            let (is_negated, given) = (given.is_some() || end == 1, given.unwrap_or(&text[1..end]));
            if !given.chars().all(|letter| all.contains(letter)) {
                return None;
            }
            let is_taken =
                |it: &char| given.contains(*it) != is_negated || half.0[count].contains(*it);
            half.0[count] = all.chars().filter(is_taken).collect();
            text = &text[end..];
        }
        Some(half)
    }

    pub(super) fn takes(&self, count: usize, letter: char) -> bool {
        self.0[count].contains(letter)
    }

    /// The counts that it takes, if it takes each with all its letters.
    pub(super) fn counts(&self) -> Option<Vec<usize>> {
        let taken = (0..=8).filter(|count| !self.0[*count].is_empty());
        taken.map(|count| (self.0[count] == letters_after(count)).then_some(count)).collect()
    }

    /// In its shortest spelling, as Golly writes it.
    pub(super) fn text(&self) -> String {
        let taken = self.0.iter().enumerate().filter(|(_, letters)| !letters.is_empty());
        let spell = |(count, letters): (usize, &String)| match letters_after(count)
            .replace(|it| letters.contains(it), "")
        {
            others if others.is_empty() => count.to_string(),
            others if others.len() + 1 < letters.len() => format!("{count}-{others}"),
            _ => format!("{count}{letters}"),
        };
        taken.map(spell).collect()
    }
}
