//! Finds a pattern's rule in the lines around it, where it has no header that gives one.

use std::sync::LazyLock;

use lifepool_protocol::{Preset, Refusal};

use super::lines::{Source, is_comment, lines};
use super::metadata::Metadata;
use super::rle_header;
use crate::rules::Ruleset;

/// What one line says about the rule.
enum Statement<'a> {
    /// It gives the rule, as a header does.
    Gives(&'a str),
    /// It names one in a sentence, which may or may not be the pattern's.
    Mentions(&'a str),
    Unreadable(&'a str),
}

/// Decides the rule. `own` is that of the header, and `meta` has that of the comments.
pub(super) fn settle(
    source: Source,
    own: Option<&str>,
    [before, header, after]: [&str; 3],
    rules: Option<&Ruleset>,
    meta: &mut Metadata,
) -> Result<(), Refusal> {
    let nearest_first = lines(header).chain(lines(before).rev()).chain(lines(after));
    let statements = nearest_first.filter_map(statement);
    let mut given = statements.clone().filter_map(|it| match it {
        Statement::Gives(rule) if Some(rule) != own => Some(rule),
        _ => None,
    });

    let in_comment = meta.rule.clone();
    if let Some(rule) = own.or_else(|| in_comment.is_none().then(|| given.next())?) {
        meta.set_rule(rule);
    }
    meta.recognise_marks(rules);
    if meta.rule.is_some() {
        let others = in_comment.as_deref().into_iter().chain(given.next());
        meta.warn_if_overruled(others);
        return Ok(());
    }

    for statement in statements.clone() {
        if let Statement::Unreadable(line) = statement {
            let cause = "this may be a header, but its rule cannot be read: write rule = B3/S23";
            return Err(source.refuse(line, cause));
        }
    }
    if let Some(Statement::Mentions(rule)) = statements.clone().next()
        && !is_played(rule, rules)
    {
        let cause = format!(
            "{rule:.60} is mentioned, but not as the pattern's rule. If it is that, put \
             \"rule = {rule:.60}\" on a line above the cells"
        );
        meta.warnings.push(source.remark(rule, cause));
    }
    Ok(())
}

/// Whether a pattern that names no rule will run under this one anyway.
fn is_played(rule: &str, rules: Option<&Ruleset>) -> bool {
    let Ok(named) = Ruleset::parse(rule) else { return false };
    let name = &named.palette().name;
    rules.map(Ruleset::palette).map_or(name == "B3/S23", |played| {
        played.name == *name || played.life_like.as_ref() == Some(name)
    })
}

pub(super) fn gives_rule(line: &str) -> bool {
    matches!(statement(line), Some(Statement::Gives(_)))
}

pub(super) fn is_about_rule(line: &str) -> bool {
    statement(line).is_some()
}

fn statement(line: &str) -> Option<Statement<'_>> {
    if let Some(rule) = line.strip_prefix("#R ").or(line.strip_prefix("#r ")) {
        return rule.contains('/').then(|| Statement::Gives(rule.trim()));
    }
    let comment = ["#C", "#c", "#D"].iter().find_map(|mark| line.strip_prefix(mark));
    let text = comment.unwrap_or(line);
    let bare = text.trim_matches(|symbol| symbol != '/' && is_decoration(symbol));
    if is_rulestring(bare) {
        return Some(Statement::Gives(bare));
    }
    after_the_word_rule(line, text).or_else(|| {
        let is_alone = is_title(bare)
            || is_digits_and_slashes(bare)
                && Ruleset::parse(bare).is_ok_and(|it| it.family().is_none());
        // Most titles are common words, and count only on a line of their own.
        let is_rule = |word: &&str| is_rulestring(word) || word.eq_ignore_ascii_case("HighLife");
        let mut words = text.split(|it: char| !it.is_alphanumeric() && !"/-".contains(it));
        is_alone.then_some(bare).or_else(|| words.find(is_rule)).map(Statement::Mentions)
    })
}

/// `text` is `line` without the mark of a comment.
fn after_the_word_rule<'a>(line: &'a str, text: &'a str) -> Option<Statement<'a>> {
    let at = text.to_ascii_lowercase().rfind("rule")?;
    let (lead, rest) = (&text[..at], &text[at + "rule".len()..]);
    let rest = rest.strip_prefix("string").or(rest.strip_prefix('s')).unwrap_or(rest);
    let rest = rest.trim_start_matches(['*', '"', ' ', '\t']);
    let sign = rest.chars().next().filter(|sign| "=:".contains(*sign));
    let rest = rest[sign.map_or(0, char::len_utf8)..].trim_start_matches('*');
    let value = rle_header::value(rest, true).0.trim_end_matches(['.', ':', ')', '}', ',', ';']);
    let first_word = value.split(' ').next().unwrap_or(value).trim_end_matches(',');

    let follows_size = lead.contains('=')
        || lead.trim_end_matches([',', ' ', '"']).ends_with(|it: char| it.is_ascii_digit());
    let follows_label = sign == Some('=') && !lead.ends_with(' ');
    let is_field = lead.chars().all(is_decoration) || follows_size || follows_label;
    // A name has capitals after its first word, and prose after "Rule:" has not.
    let is_name = value.starts_with(char::is_alphabetic)
        && value.split(' ').skip(1).all(|word| !word.starts_with(char::is_lowercase));
    let is_spelled_out = |rule: &str| is_rulestring(rule) || is_digits_and_slashes(rule);
    let is_all_rule = is_title(value) || is_spelled_out(&value.replace(" / ", "/"));
    match sign {
        _ if is_field && is_all_rule => Some(Statement::Gives(value)),
        Some(_) if is_field && is_spelled_out(first_word) => Some(Statement::Gives(first_word)),
        Some(_) if is_field && is_name => Some(Statement::Gives(value)),
        Some('=') if is_field && !is_comment(line) => Some(Statement::Unreadable(line)),
        Some('=') if !first_word.is_empty() => Some(Statement::Mentions(first_word)),
        _ => is_spelled_out(first_word).then_some(Statement::Mentions(first_word)),
    }
}

/// What may stand around a rule on a line of its own, in a comment, a list or a table.
fn is_decoration(symbol: char) -> bool {
    "#!*_-|/\"'()[]{}.,:; \t".contains(symbol)
}

fn is_title(text: &str) -> bool {
    static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(Ruleset::presets);
    !text.is_empty() && PRESETS.iter().any(|preset| preset.title.eq_ignore_ascii_case(text))
}

/// Such as `23/36`, which could be a date if nothing said that it is a rule.
fn is_digits_and_slashes(word: &str) -> bool {
    let rule = word.split(':').next().unwrap_or(word);
    rule.contains('/')
        && rule.contains(|it: char| it.is_ascii_digit())
        && rule.bytes().all(|byte| byte == b'/' || byte.is_ascii_digit())
}

/// Such as `B36/S23`, `b3s23` or `B2-a/S12:T9,9`, whether or not Lifepool runs it.
pub(super) fn is_rulestring(word: &str) -> bool {
    let rule = word.split(':').next().unwrap_or(word).as_bytes();
    let begins_half = |at: usize, letter: u8| rule[at].eq_ignore_ascii_case(&letter);
    let has_halves =
        |first, second| begins_half(0, first) && (2..rule.len()).any(|at| begins_half(at, second));
    rule.get(1).is_some_and(|it| it.is_ascii_digit() || *it == b'/')
        && rule.iter().any(u8::is_ascii_digit)
        && rule.iter().all(|it| it.is_ascii_alphanumeric() || b"/-".contains(it))
        && !word.contains([' ', '$'])
        && (has_halves(b'b', b's') || has_halves(b's', b'b'))
}
