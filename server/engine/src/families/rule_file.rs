//! Golly's `.rule` files: a table or a tree, and the colours and names of its states.

use std::fmt::Display;

use lifepool_protocol::limits::{MAX_RULE_NAME, MAX_RULE_SENTENCE};
use lifepool_protocol::{Finding, SpeciesRules};

use super::{Definition, Family, RuleTree, table};
use crate::species::MAX_STATES;

const MAX_NAME: usize = 120;

/// A line that says something, without its comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: u32,
    pub(super) text: &'a str,
}

pub(super) type Fault = Finding;

impl Line<'_> {
    pub(super) fn fault(self, cause: impl Display) -> Fault {
        let message = format!("Line {} of the rule file: {cause}.", self.number);
        Finding::builder().message(message).line(self.number).build()
    }

    pub(super) fn number_in(self, word: &str) -> Result<usize, Fault> {
        word.trim()
            .parse()
            .map_err(|_| self.fault(format!("{:.40} is no whole number", word.trim())))
    }
}

pub(super) fn checked_states(line: Line, states: usize) -> Result<usize, Fault> {
    let is_allowed = (2..=MAX_STATES).contains(&states);
    is_allowed
        .then_some(states)
        .ok_or_else(|| line.fault(format!("a rule has 2 to {MAX_STATES} states")))
}

/// They end at a fence or a tag that closes a block of code.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let trimmed = text.lines().map(|line| {
        let line = line.split('#').next().unwrap_or(line);
        line.trim_start_matches(|it: char| it == '>' || it == '\u{feff}' || it.is_whitespace())
            .trim_end()
    });
    let all = (1..).zip(trimmed).map(|(number, text)| Line { number, text });
    let is_end = |line: &Line| ["```", "[/code]"].iter().any(|end| line.text.starts_with(end));
    let from_heading = all.skip_while(|line| !line.text.starts_with("@RULE"));
    from_heading.filter(|line| !line.text.is_empty()).take_while(move |line| !is_end(line))
}

pub(crate) fn is_rule_file(text: &str) -> bool {
    text.contains("@RULE") && lines(text).next().is_some() && !text.contains("[[species]]")
}

/// Whether a file may be called this, and `.rule`.
pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphanumeric()) && name.chars().all(suits_a_name)
}

fn suits_a_name(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || "-_.+".contains(symbol)
}

pub(crate) fn read(text: &str) -> Result<Definition, Finding> {
    let lines: Vec<_> = lines(text).collect();
    let is_heading = |line: &Line| {
        line.text
            .strip_prefix('@')
            .is_some_and(|it| it.starts_with(|it: char| it.is_ascii_uppercase()))
    };
    let sections: Vec<_> = lines.chunk_by(|_, next| !is_heading(next)).collect();
    let section = |names: &[&str]| {
        let is_it = |heading: &Line| names.iter().any(|name| heading.text.starts_with(name));
        sections.iter().filter_map(|lines| lines.split_first()).find(|(heading, _)| is_it(heading))
    };
    let body = |name| section(&[name]).map_or(&[][..], |(_, lines)| lines);

    let first = lines.first().copied().unwrap_or(Line { number: 1, text: "" });
    let name = first.text.trim_start_matches("@RULE").split_whitespace().next();
    let name = name.ok_or_else(|| first.fault("@RULE is followed by the rule's name"))?;
    let name = format!("{:.MAX_NAME$}", name.replace(|it| !suits_a_name(it), "-"));
    let tree = match section(&["@TABLE", "@TREE"]) {
        Some((heading, lines)) if heading.text.starts_with("@TABLE") => {
            table::read(*heading, lines)?
        }
        Some((heading, lines)) => RuleTree::read(*heading, lines)?,
        None => {
            return Err(
                first.fault("it has no @TABLE and no @TREE, so it says only how a rule looks")
            );
        }
    };
    let looks =
        names(body("@NAMES"), tree.states).into_iter().zip(colors(body("@COLORS"), tree.states));
    let species = looks.map(|(name, [red, green, blue])| {
        SpeciesRules::builder().name(name).color(format!("#{red:02x}{green:02x}{blue:02x}")).build()
    });
    let about = body("@RULE").iter().take(8).map(|line| line.text).collect::<Vec<_>>().join(" ");
    let about = plain(&about, MAX_RULE_SENTENCE);
    Ok(Definition { name, about, species: species.collect(), family: Family::Table(tree) })
}

/// On one line, and cut after a word if it is too long.
fn plain(text: &str, most: usize) -> String {
    let text = text.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() <= most {
        return text;
    }
    let kept: String = text.chars().take(most - 1).collect();
    format!("{}…", kept.rsplit_once(' ').map_or(&*kept, |(words, _)| words))
}

/// No two are the same, since species go by their names.
fn names(lines: &[Line], states: usize) -> Vec<String> {
    let mut given = vec![None; states];
    for (state, name) in lines.iter().filter_map(|line| line.text.split_once(char::is_whitespace)) {
        if let Some(slot) = state.parse().ok().and_then(|state: usize| given.get_mut(state)) {
            *slot = Some(plain(name, MAX_RULE_NAME)).filter(|name| !name.is_empty());
        }
    }
    let mut names: Vec<String> = Vec::new();
    for (state, name) in given.into_iter().enumerate() {
        let mut name =
            name.unwrap_or(if state == 0 { "void".into() } else { format!("state {state}") });
        while names.contains(&name) {
            name += &format!(" ({state})");
        }
        names.push(name);
    }
    names
}

fn colors(lines: &[Line], states: usize) -> Vec<[u8; 3]> {
    let mut colors: Vec<_> = (0..states).map(usual_color).collect();
    for line in lines {
        let words =
            line.text.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty());
        match *words.map_while(|word| word.parse().ok()).take(6).collect::<Vec<u8>>() {
            [r, g, b, to_r, to_g, to_b] => {
                let steps = (states - 2).max(1);
                for (done, color) in colors[1..].iter_mut().enumerate() {
                    let blend = |from: u8, to: u8| {
                        usize::from(from) * (steps - done) + usize::from(to) * done
                    };
                    *color = [blend(r, to_r), blend(g, to_g), blend(b, to_b)]
                        .map(|it| (it / steps) as u8);
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colors[usize::from(state)] = [red, green, blue];
            }
            _ => {}
        }
    }
    colors
}

/// Successive states lie far apart on the colour wheel.
fn usual_color(state: usize) -> [u8; 3] {
    match state {
        0 => [0x0e, 0x10, 0x16],
        1 => [0xeb, 0xee, 0xf5],
        _ => [0, 120, 240].map(|turn| {
            let from_primary = ((state * 137 + 300 + 360 - turn) % 360).abs_diff(180);
            (70 + from_primary.saturating_sub(60).min(70) * 180 / 70) as u8
        }),
    }
}
