//! Tells the words that may be RLE from those of prose.
//!
//! Mostly is enough, so that a word with a slip in it is an error rather than one to pass over.

use super::lines::{head, is_gap, tail};
use super::rule_lines::is_rulestring;

const STATES: &str = ".ABCDEFGHIJKLMNO";
/// A longer word is judged by a part of this length.
const MAX_WORD_BYTES: usize = 1024;

pub(super) fn is_rle(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o' | b'.' | b'p'..=b'y' | b'$' | b'!'))
}

/// The words of a line, without the quotes and brackets around them. Each ends at its first `!`.
pub(super) fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = line.split(|symbol| is_gap(symbol) || "\"'`“‘«([{:=|*,".contains(symbol));
    words.filter_map(|word| word.split_inclusive('!').next())
}

pub(super) fn has_count(word: &str) -> bool {
    word.contains(|symbol: char| symbol.is_ascii_digit())
}

/// Whether at least so many twelfths of it are counts, `tags` and the ends of rows.
fn is_mostly(word: &str, twelfths: usize, tags: &str) -> bool {
    let is_tag = |it: &char| it.is_ascii_digit() || "$!".contains(*it) || tags.contains(*it);
    12 * word.chars().filter(is_tag).count() >= twelfths * word.chars().count()
}

/// Whether it is nothing but runs, of which some have the two letters of a state above 24.
fn has_high_states(word: &str) -> bool {
    let is_prefix = |byte: &u8| byte.is_ascii_lowercase();
    let mut pairs = word.as_bytes().windows(2).filter(|pair| is_prefix(&pair[0])).peekable();
    is_rle(word) && pairs.peek().is_some() && pairs.all(|pair| pair[1].is_ascii_uppercase())
}

/// Runs of cells with no `$` among them.
pub(super) fn is_piece_of_row(word: &str) -> bool {
    let word = head(word, MAX_WORD_BYTES);
    let is_long = word.len() >= 8;
    let has_two_states =
        word.contains(['b', 'o']) && is_mostly(word, if has_count(word) { 9 } else { 12 }, "bo");
    let has_more = word.contains(char::is_uppercase)
        && (has_count(word) || is_long && word.contains('.'))
        && (is_mostly(word, if is_long { 11 } else { 12 }, STATES)
            || is_long && has_high_states(word));
    (has_two_states || has_more) && !is_rulestring(word)
}

/// Runs of cells with a `$` among them, which is no price and no variable of a shell.
pub(super) fn has_rows(word: &str) -> bool {
    // The first row may be longer than that by itself.
    let first_row = word.find('$').unwrap_or(0);
    let word = tail(head(word, first_row + MAX_WORD_BYTES / 2), MAX_WORD_BYTES);
    let Some((currency, amount)) = word.split_once('$') else { return false };
    let is_price = currency.bytes().all(|letter| letter.is_ascii_uppercase())
        && has_count(amount)
        && is_mostly(amount, 12, ".kKM");
    let is_variable = currency.is_empty()
        && amount.len() > 2
        && amount.bytes().all(|letter| letter.is_ascii_alphabetic())
        && !is_mostly(amount, 12, "bo");
    let has_two_states = word.contains('o') && is_mostly(word, 8, "boxy");
    let has_more =
        word.contains(char::is_uppercase) && (is_rle(word) || is_mostly(word, 10, STATES));
    (has_two_states || has_more) && !is_price && !is_variable
}

/// Whether the first word of `text` may be RLE.
pub(super) fn begins(text: &str) -> bool {
    let word = head(text, MAX_WORD_BYTES).split(is_gap).find(|word| !word.is_empty());
    word.and_then(|word| word.split_inclusive('!').next()).is_some_and(|word| {
        has_rows(word) || is_piece_of_row(word) || is_rle(word) && word.contains(['$', '!'])
    })
}
