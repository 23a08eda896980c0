//! Takes off what forums, mail, chat programs and web pages put around a pattern.
//!
//! Only the marks go. The words between them stay, on the lines that they had.

use std::borrow::Cow;
use std::ops::Range;

use super::lines::{LINE_ENDS, SOFT_BREAK, head, is_comment, is_gap};

/// What copied text is littered with.
const LITTER: [(&str, &str); 14] = [
    ("\u{200b}", ""),
    ("\u{ad}", ""),
    ("\u{feff}", ""),
    ("\u{a0}", " "),
    ("\u{2026}", "..."),
    ("&nbsp;", " "),
    ("&gt;", ">"),
    ("&#36;", "$"),
    ("&amp;", "&"),
    ("Code: Select all", ""),
    ("CODE: SELECT ALL", ""),
    ("Code: Select All", ""),
    ("code: select all", ""),
    ("Code:Select all", ""),
];

/// Tags of HTML, BBCode and wikis, by what they do to the text.
const CODE_TAGS: [&str; 5] = ["code", "pre", "tt", "nowiki", "syntaxhighlight"];
const PARAGRAPH_TAGS: [&str; 5] = ["p", "div", "quote", "blockquote", "spoiler"];
const STYLE_TAGS: [&str; 9] = ["b", "i", "u", "em", "strong", "span", "font", "color", "size"];
/// The commands of LifeViewer that change the cells or their rule.
const CELL_COMMANDS: [&str; 4] = ["RULE", "PASTE", "RANDOMIZE", "KILLGLIDERS"];

/// Later blocks are searched only as a part of the whole text.
const MAX_CODE_BLOCKS: usize = 64;
const MAX_TAG_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct Unwrapped<'a> {
    pub(super) text: Cow<'a, str>,
    /// The parts that were marked as code.
    pub(super) code_blocks: Vec<Range<usize>>,
    /// The first command of a LifeViewer script that would have changed what happens, and its place.
    pub(super) cell_command: Option<(usize, &'static str)>,
}

pub(super) fn unwrap(text: &str) -> Unwrapped<'_> {
    let mut text = Cow::from(text);
    for (litter, meaning) in LITTER {
        if text.contains(litter) {
            text = text.replace(litter, meaning).into();
        }
    }
    // A string out of a program or of JSON.
    if !text.trim().contains('\n') && text.contains("\\n") {
        text = text.replace("\\r", "").replace("\\n", "\n").into();
    }
    if !MARKS.iter().any(|mark| text.contains(*mark)) {
        return Unwrapped { text, ..Unwrapped::default() };
    }

    let (mut writer, mut rest) = (Writer::default(), &*text);
    while let Some(at) = rest.find(MARKS) {
        writer.write(&rest[..at]);
        rest = writer.take_mark(&rest[at..]);
    }
    writer.write(rest);
    writer.done
}

/// What markup begins with.
const MARKS: [char; 4] = ['`', '~', '[', '<'];

#[derive(Default)]
struct Writer {
    done: Unwrapped<'static>,
    line_start: usize,
    /// Where the open block of code began.
    block_start: Option<usize>,
    /// Where the last code in single backticks ended.
    inline_end: Option<usize>,
}

impl Writer {
    fn write(&mut self, text: &str) {
        if let Some(at) = text.rfind(LINE_ENDS) {
            self.line_start = self.end() + at + 1;
        }
        self.done.text.to_mut().push_str(text);
    }

    fn end(&self) -> usize {
        self.done.text.len()
    }

    /// How the line that is being written begins.
    fn line(&self) -> &str {
        head(&self.done.text[self.line_start..], MAX_TAG_BYTES).trim_start_matches(is_gap)
    }

    /// Deals with the mark that `text` begins with, and returns the rest.
    fn take_mark<'a>(&mut self, text: &'a str) -> &'a str {
        let mark = char::from(text.as_bytes()[0]);
        let (marks, after_marks) = text.split_at(text.len() - text.trim_start_matches(mark).len());
        // A pattern's own comments may quote code.
        let is_quoted = is_comment(self.line()) && self.block_start.is_none();
        let rest = match (mark, marks.len()) {
            ('[', 2) => self.script(after_marks),
            ('[' | '<', 1) => self.tag(mark, after_marks, is_quoted),
            _ if is_quoted => None,
            ('`', 3..) => Some(self.fence(after_marks)),
            ('~', 3) if self.line().is_empty() => Some(self.fence(after_marks)),
            ('`', _) => self.inline_code(marks, after_marks),
            _ => None,
        };
        rest.unwrap_or_else(|| {
            self.write(marks);
            after_marks
        })
    }

    fn fence<'a>(&mut self, rest: &'a str) -> &'a str {
        let opens = self.block_start.is_none();
        self.set_code(opens);
        let (language, _) = head(rest, 16).split_once('\n').unwrap_or_default();
        let is_language = language.bytes().all(|letter| letter.is_ascii_lowercase())
            && language.contains(|letter| !"box".contains(letter));
        if opens && is_language { &rest[language.len()..] } else { rest }
    }

    fn set_code(&mut self, opens: bool) {
        if !opens && let Some(start) = self.block_start.take() {
            self.add_block(start);
        }
        self.break_line();
        if opens && self.block_start.is_none() {
            self.block_start = Some(self.end());
        }
    }

    fn break_line(&mut self) {
        if !self.line().is_empty() {
            self.done.text.to_mut().push(SOFT_BREAK);
            self.line_start = self.end();
        }
    }

    fn add_block(&mut self, start: usize) {
        if self.done.code_blocks.len() < MAX_CODE_BLOCKS {
            self.done.code_blocks.push(start..self.end());
        }
    }

    fn inline_code<'a>(&mut self, marks: &str, rest: &'a str) -> Option<&'a str> {
        let (code, rest) = rest.split_at(rest.find('`')?);
        let (rest, start) = (rest.strip_prefix(marks)?, self.end());
        let is_whole_line = self.line().is_empty() && (rest.is_empty() || rest.starts_with('\n'));
        self.write(code);
        let end = self.end();
        // In chat, each line of a pattern may have backticks of its own.
        let previous = self.inline_end.replace(end);
        let previous = previous.filter(|it| self.done.text[*it..start].chars().all(is_gap));
        match self.done.code_blocks.last_mut() {
            Some(block) if Some(block.end) == previous => block.end = end,
            _ if is_whole_line || code.contains(['$', '\n']) => self.add_block(start),
            _ => {}
        }
        Some(rest)
    }

    fn tag<'a>(&mut self, mark: char, rest: &'a str, is_quoted: bool) -> Option<&'a str> {
        let close = if mark == '[' { ']' } else { '>' };
        let end = head(rest, MAX_TAG_BYTES).find([close, mark, '\n', '$'])?;
        let (tag, rest) = (&rest[..end], rest[end..].strip_prefix(close)?);
        let name = tag.trim_start_matches('/').split([' ', '=', '/']).next()?.to_ascii_lowercase();
        let ends_line = rest.is_empty() || rest.starts_with('\n');
        match name.as_str() {
            "br" if ends_line => {}
            "br" => self.write("\n"),
            name if PARAGRAPH_TAGS.contains(&name) && !is_quoted => {
                if !ends_line {
                    self.break_line();
                }
            }
            name if CODE_TAGS.contains(&name) && !is_quoted => self.set_code(!tag.starts_with('/')),
            name if STYLE_TAGS.contains(&name) && !is_quoted => {}
            _ => return None,
        }
        Some(rest)
    }

    /// A script for LifeViewer, such as `[[ ZOOM 4 ]]`.
    fn script<'a>(&mut self, rest: &'a str) -> Option<&'a str> {
        let reach = rest.find("[[").map_or(rest, |next| &rest[..next]);
        let script = &reach[..reach.find("]]")?];
        let mut words = script.split(is_gap).filter(|word| !word.is_empty());
        let command =
            words.clone().find_map(|word| CELL_COMMANDS.into_iter().find(|it| *it == word));
        self.done.cell_command = self.done.cell_command.or(command.map(|it| (self.end(), it)));

        let first = words.next()?;
        let is_script = first.starts_with('"') || first.bytes().all(|it| it.is_ascii_uppercase());
        // Comments are skipped anyway, and brackets that were left open must not swallow cells.
        let may_hold_cells = script.contains('$') && command.is_none();
        if !is_script || may_hold_cells || is_comment(self.line()) {
            return None;
        }
        script.matches('\n').for_each(|line_end| self.write(line_end));
        Some(&rest[script.len() + 2..])
    }
}
