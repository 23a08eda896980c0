//! Writes a tree in Golly's macrocell format.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::cells::Root;
use super::tree::{EMPTY, Id, LEAF_LEVEL, Tree};

/// Under rules of two states, a square of this level is written as a picture.
const PICTURE_LEVEL: u32 = 3;

struct Writer<'a> {
    tree: &'a Tree,
    has_two_states: bool,
    text: String,
    /// Lines are numbered from 1.
    number_of_line: FxHashMap<String, usize>,
    number_of_id: FxHashMap<Id, usize>,
}

impl Tree {
    /// The lines that follow a file's header.
    pub(super) fn to_macrocell(&self, root: Root, has_two_states: bool) -> String {
        let (text, number_of_line, number_of_id) = Default::default();
        let mut writer = Writer { tree: self, has_two_states, text, number_of_line, number_of_id };
        if writer.square(root.id, root.level) == 0 {
            writer.line(format!("{LEAF_LEVEL} 0 0 0 0"));
        }
        writer.text
    }
}

impl Writer<'_> {
    /// Each of these gives the number of a line, or 0 for empty space.
    fn square(&mut self, id: Id, level: u32) -> usize {
        if let Some(number) = self.number_of_id.get(&id).copied().or((id == EMPTY).then_some(0)) {
            return number;
        }
        let number = match level {
            LEAF_LEVEL => self.part_of_leaf(id, [0, 0], level),
            _ => {
                let quarters = self.tree.node(id).quarters.map(|it| self.square(it, level - 1));
                self.node(level, quarters)
            }
        };
        self.number_of_id.insert(id, number);
        number
    }

    /// At level 0 it gives the cell's state.
    fn part_of_leaf(&mut self, leaf: Id, [left, top]: [usize; 2], level: u32) -> usize {
        let planes = self.tree.planes(leaf);
        if level == 0 {
            return planes
                .iter()
                .rev()
                .fold(0, |state, it| state << 1 | usize::from(it[top] >> left & 1));
        }
        if level == PICTURE_LEVEL && self.has_two_states {
            let row = |cells: u8| {
                let signs = (0..8 - cells.leading_zeros())
                    .map(move |x| if cells >> x & 1 == 1 { '*' } else { '.' });
                signs.chain(['$'])
            };
            let picture: String =
                planes[0][top..top + 8].iter().flat_map(|it| row((it >> left) as u8)).collect();
            return picture.rfind('*').map_or(0, |last| self.line(picture[..last + 2].into()));
        }
        let half = 1 << (level - 1);
        let corners = [0, 1, 2, 3].map(|at| [left + at % 2 * half, top + at / 2 * half]);
        let quarters = corners.map(|corner| self.part_of_leaf(leaf, corner, level - 1));
        self.node(level, quarters)
    }

    fn node(&mut self, level: u32, quarters @ [a, b, c, d]: [usize; 4]) -> usize {
        if quarters == [0; 4] { 0 } else { self.line(format!("{level} {a} {b} {c} {d}")) }
    }

    fn line(&mut self, line: String) -> usize {
        let next = self.number_of_line.len() + 1;
        *self.number_of_line.entry(line).or_insert_with_key(|line| {
            _ = writeln!(self.text, "{line}");
            next
        })
    }
}
