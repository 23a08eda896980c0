//! A pattern as it is copied out of a page or a message.

use std::borrow::Cow;

/// What marks a piece of code in Markdown, in a forum and on a web page.
const FENCES: [(&str, &str); 4] =
    [("```", "```"), ("[code]", "[/code]"), ("<pre>", "</pre>"), ("`", "`")];

/// What web pages and chat programs leave in copied text.
const LITTER: [(&str, &str); 10] = [
    ("\u{200b}", ""),
    ("\u{ad}", ""),
    ("\u{feff}", ""),
    ("\u{a0}", " "),
    ("&nbsp;", " "),
    ("\u{2026}", "..."),
    ("<br>\n", "\n"),
    ("<br>", "\n"),
    ("<code>", ""),
    ("</code>", ""),
];

/// The text without that litter. If it has a code block, only the first, on the lines that it had.
pub(super) fn without_wrapping(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    for (litter, meaning) in LITTER {
        if text.contains(litter) {
            text = text.replace(litter, meaning).into();
        }
    }
    FENCES.iter().find_map(|fence| code_block(&text, *fence)).map_or(text, Cow::from)
}

fn code_block(text: &str, (open, close): (&str, &str)) -> Option<String> {
    let (before, rest) = text.split_once(open)?;
    let (mut block, _) = rest.split_once(close)?;
    // A pattern's own comments, and the prose after its end, may quote code too.
    let in_comment = before.rsplit('\n').next().is_some_and(|line| line.starts_with(['#', '!']));
    let is_picture = block.contains('\n') && block.chars().all(|symbol| ".O*\n".contains(symbol));
    if in_comment || before.contains('$') || (open == "`" && !block.contains('$') && !is_picture) {
        return None;
    }
    if let Some(language) =
        ["rle", "text", "txt", "life"].iter().find(|name| block.starts_with(&format!("{name}\n")))
    {
        block = &block[language.len()..];
    }
    Some("\n".repeat(before.matches('\n').count()) + block)
}
