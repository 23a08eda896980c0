//! Finds the `.rule` files that are pasted before or after a pattern.

use std::borrow::Cow;

use super::lines::{Source, is_comment, is_gap, lead};

/// Further ones are taken for a part of the last.
const MAX_FILES: usize = 8;
const ENDS_OF_CODE: [&str; 4] = ["```", "[/code]", "</pre>", "</code>"];

/// The text with empty lines in place of those files, and the name and text of each.
pub(super) fn take_out(text: &str) -> (Cow<'_, str>, Vec<(&str, &str)>) {
    let (mut kept, mut files, mut rest) = (String::new(), Vec::new(), text);
    while files.len() < MAX_FILES
        && let Some(file) = first_file(rest)
    {
        files.push((file["@RULE".len()..].split_whitespace().next().unwrap_or_default(), file));
        kept += Source(rest).before(file);
        kept.extend(file.matches('\n'));
        rest = Source(rest).after(file);
    }
    (if files.is_empty() { text.into() } else { (kept + rest).into() }, files)
}

fn first_file(text: &str) -> Option<&str> {
    let mut starts = text.match_indices("@RULE").map(|(at, _)| at).take(MAX_FILES);
    let file = &text[starts.find(|at| !is_comment(lead(&text[..*at]).trim()))?..];
    // Its description may show patterns of its own.
    let transitions = ["@TABLE", "@TREE"].iter().filter_map(|name| file.find(name)).min()?;
    let begins_pattern = |line: &&str| {
        let line = line.trim_start_matches(is_gap);
        let is_header = line.strip_prefix('x').is_some_and(|it| it.trim_start().starts_with('='));
        is_header || ["@RULE", "[M2]", "#CXRLE"].iter().any(|it| line.starts_with(it))
    };
    let pattern =
        file[transitions..].lines().find(begins_pattern).map(|it| Source(file).before(it).len());
    let ends =
        ENDS_OF_CODE.iter().filter_map(|end| Some(transitions + file[transitions..].find(end)?));
    Some(&file[..ends.chain(pattern).min().unwrap_or(file.len())])
}
