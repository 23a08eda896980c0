//! From a text to its cells. Each line goes either to a format's reader or through `skipped`.

use lifepool_protocol::{ErrorCode::BadPattern, Refusal};

use super::builder::Builder;
use super::lines::{Source, data_lines};
use super::locate::{self, Format};
use super::metadata::Metadata;
use super::{
    apgcode, blocks, macrocell, markup, mcell, pasted_rules, picture, picture_doubts, rle, skipped,
};
use crate::grid::Grid;
use crate::rules::Ruleset;

/// How a pattern file is read.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    /// Those that the cells are meant for, where the text names none.
    pub rules: Option<&'a Ruleset>,
    /// The most cells that it may span each way. It bounds the file's length too.
    pub max_side: u32,
    /// It may span more, if its cells take no more than this in an endless world.
    pub endless_bytes: Option<usize>,
    /// A pattern of a History rule keeps all its states.
    pub keeps_marks: bool,
    /// A macrocell file stays a tree, for [`HashLife`](crate::HashLife), and gives an empty grid.
    pub keeps_tree: bool,
}

pub(super) fn read(text: &str, reading: Reading) -> Result<(Grid, Metadata), Refusal> {
    let Reading { rules, max_side, endless_bytes, keeps_marks, keeps_tree } = reading;
    let (text, rule_files) = pasted_rules::take_out(text);
    let unwrapped = markup::unwrap(&text);
    let text = &*unwrapped.text;
    let source = Source(text);
    let code = unwrapped.code_blocks.iter().map(|block| &text[block.clone()]);
    let found = locate::choose(text, code).ok_or_else(|| match rule_files.is_empty() {
        true => no_pattern(source),
        false => BadPattern.because("This is a rule file with no pattern. Give it as the rules."),
    })?;

    let mut meta = match found.format {
        Format::MCell => mcell::examine(source, found.cells, rules)?,
        _ => skipped::examine(source, &found, rules)?,
    };
    meta.take_rule_file(&rule_files);
    meta.base_rule.take_if(|_| keeps_marks);
    if let Some((at, command)) = unwrapped.cell_command {
        let cause = format!("LifeViewer's {command} changes what happens, and scripts are not run");
        meta.warnings.push(source.remark(&text[at..], cause));
    }

    let (mut grid, cells) =
        (Builder::new(max_side, endless_bytes, meta.base_rule.is_some()), found.cells);
    match found.format {
        Format::Rle(header) => rle::read(source, header, cells, rules, &mut meta, &mut grid),
        Format::Macrocell => macrocell::read(source, cells, keeps_tree, &mut meta, &mut grid),
        Format::MCell => mcell::read(source, cells, &mut grid),
        Format::List => blocks::read_list(source, cells, &mut grid),
        Format::Blocks => blocks::read_blocks(source, cells, &mut grid),
        Format::Picture { dead } => {
            picture_doubts::check_rows(source, found.region, cells, dead, &mut meta)?;
            picture::read(source, cells, dead, &mut grid)
        }
        Format::Apgcode => apgcode::read(source, cells, &mut meta, &mut grid),
    }?;
    if grid.dropped_killing_cells() {
        meta.warnings.push(
            "This pattern has cells in state 6, which kill their live neighbours. It is read \
             without them, so it may act differently."
                .into(),
        );
    }
    Ok((grid.finish(), meta))
}

fn no_pattern(source: Source) -> Refusal {
    let mut data = data_lines(source.0);
    if let Some(line) = data.clone().find(|line| picture_doubts::is_drawing(line)) {
        return source.refuse(line, picture_doubts::OTHER_SIGNS);
    }
    let Some(line) = data.next() else {
        return BadPattern.because("There is no pattern here: the text is empty, or all comments.");
    };
    let formats = "RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode";
    let shown: String = line.chars().take(24).collect();
    source.refuse(line, format_args!("{shown:?} does not begin {formats}"))
}
