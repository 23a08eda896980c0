//! MCell's files, in which every line begins with a keyword.

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::credit;
use super::lines::{Source, lines};
use super::metadata::Metadata;
use crate::rules::Ruleset;

/// The games whose `#RULE` is a rulestring.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(super) fn find(region: &str) -> Option<&str> {
    let first =
        region.contains("#MCell").then(|| lines(region).find(|it| it.starts_with("#MCell")));
    first.flatten().map(|first| Source(region).starting_at(first))
}

/// What follows a keyword, on each line that has it.
fn values<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = lines(text).filter_map(move |line| line.strip_prefix(keyword));
    rests.filter(|rest| rest.starts_with(char::is_whitespace)).map(str::trim)
}

pub(super) fn examine(
    source: Source,
    text: &str,
    rules: Option<&Ruleset>,
) -> Result<Metadata, Refusal> {
    let (mut meta, value) = (Metadata::default(), |keyword| values(text, keyword).next());
    meta.credit = credit::read(lines(text).filter(|line| line.starts_with("#D")), false);
    match (value("#GOLLY"), value("#GAME")) {
        (Some(rule), _) => meta.set_rule(rule),
        (None, Some(game)) if !GAMES.iter().any(|it| it.eq_ignore_ascii_case(game)) => {
            if rules.is_none() {
                let cause =
                    format!("Lifepool does not run MCell's game {game:.40}, so give it the rules");
                return Err(source.refuse(game, cause));
            }
            meta.set_rule(&format!("MCell {game}"));
        }
        _ => meta.set_rule(&values(text, "#RULE").collect::<String>()),
    }
    meta.recognise_marks(rules);
    if let Some(board) = value("#BOARD") {
        let (width, height) = board
            .split_once(['x', 'X'])
            .ok_or_else(|| source.refuse(board, "a board is written as 100x60"))?;
        let kind = if value("#WRAP") == Some("1") { 'T' } else { 'P' };
        meta.surface.get_or_insert(format!("{kind}{:.10},{:.10}", width.trim(), height.trim()));
    }
    Ok(meta)
}

pub(super) fn read(source: Source, text: &str, grid: &mut Builder) -> Result<(), Refusal> {
    let (mut x, mut y, mut count, mut page) = (0u64, 0u64, None::<u64>, 0);
    let mut last = None;
    for line in values(text, "#L") {
        for symbol in line.chars().filter(|symbol| !symbol.is_whitespace()) {
            let state = match symbol {
                '0'..='9' => {
                    let tens = count.unwrap_or(0).saturating_mul(10);
                    count = Some(tens.saturating_add(symbol as u64 - '0' as u64));
                    continue;
                }
                '$' => {
                    (x, y) = (0, y.saturating_add(count.take().unwrap_or(1)));
                    continue;
                }
                'a'..='j' => {
                    page = 24 * (symbol as u32 - 'a' as u32 + 1);
                    continue;
                }
                '.' => 0,
                'A'..='X' => std::mem::take(&mut page) + symbol as u32 - 'A' as u32 + 1,
                _ => {
                    return Err(
                        source.refuse(line, format_args!("{symbol:?} has no meaning in MCell"))
                    );
                }
            };
            let (length, species) = (count.take().unwrap_or(1), grid.species(state));
            grid.fill(x, y, length, species).map_err(|cause| source.refuse(line, cause))?;
            x = x.saturating_add(length);
        }
        last = Some(line);
    }
    match last {
        None => Err(source.refuse(text, "no line of cells follows, which would begin with #L")),
        Some(line) if count.is_some() => {
            Err(source.refuse(line, "it is cut off in the middle of a run"))
        }
        _ => Ok(()),
    }
}
