//! Golly's macrocell format: a quadtree, a node to a line, the root last.
//!
//! A small file can stand for an enormous pattern, so each node is measured as it is read.

use lifepool_protocol::Refusal;

use super::blocks::to_its_end;
use super::builder::Builder;
use super::lines::{Source, data_lines};
use super::metadata::Metadata;
use crate::hashlife::MACROCELL_MIDDLE;

const MAX_NODES: usize = 1 << 21;
/// For a tree that is kept. The length of the file bounds it too.
const MAX_KEPT_NODES: usize = 1 << 26;
/// A node of level `n` is 2ⁿ cells wide.
const MAX_LEVEL: u32 = 62;
const LEAF_LEVEL: u32 = 3;

/// Left, top, right and bottom of the live cells, the last two exclusive.
type Bounds = [u64; 4];

/// The nodes of a file. The last is the root.
#[derive(Debug)]
pub(crate) struct Macrocell {
    pub(crate) nodes: Vec<Node>,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) level: u32,
    bounds: Option<Bounds>,
    content: Content,
}

#[derive(Debug)]
enum Content {
    /// A byte for each of 8 rows.
    Leaf([u8; 8]),
    /// North-west, north-east, south-west, south-east: states at level 1, and else nodes, from 1.
    Quarters([u32; 4]),
}

fn union(bounds: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    bounds.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// The quarters that are not empty, each with its top left cell.
fn quarters(level: u32, quarters: [u32; 4]) -> impl Iterator<Item = (u64, u64, u32)> {
    let placed = (0..)
        .zip(quarters)
        .map(move |(at, part)| ((at % 2) << (level - 1), (at / 2) << (level - 1), part));
    placed.filter(|(.., part)| *part != 0)
}

fn cells(rows: [u8; 8]) -> impl Iterator<Item = (u64, u64)> {
    (0..64).filter(move |at| u64::from_le_bytes(rows) >> at & 1 == 1).map(|at| (at % 8, at / 8))
}

pub(super) fn find(region: &str) -> Option<&str> {
    data_lines(region).find(|line| line.starts_with("[M2]")).map(|first| to_its_end(region, first))
}

pub(super) fn read(
    source: Source,
    cells: &str,
    keeps_tree: bool,
    meta: &mut Metadata,
    grid: &mut Builder,
) -> Result<(), Refusal> {
    let most = if keeps_tree { MAX_KEPT_NODES } else { MAX_NODES };
    let (mut nodes, mut last) = (Vec::new(), cells);
    for line in data_lines(cells).skip(1) {
        let is_leaf = line.starts_with(['.', '*', '$']);
        let node = if is_leaf { leaf(line) } else { branch(line, &nodes, grid) };
        nodes.push(node.map_err(|cause| source.refuse(line, cause))?);
        if nodes.len() > most {
            let cause = format!("a macrocell file may have {most} nodes at most");
            return Err(source.refuse(line, cause));
        }
        last = line;
    }
    let file = Macrocell { nodes };
    let root = file.nodes.last().ok_or_else(|| source.refuse(last, "no cells follow [M2]"))?;
    if has_loose_nodes(&file.nodes) {
        let cause = "this last node does not hold all the others, so the file may be cut off";
        meta.warnings.push(source.remark(last, cause));
    }
    if keeps_tree {
        meta.macrocell = Some(file.into());
        return Ok(());
    }
    let Some([left, top, right, bottom]) = root.bounds else { return Ok(()) };
    let (half, [x, y]) = (1 << (root.level - 1), MACROCELL_MIDDLE.map(i64::from));
    meta.set_position([left as i64 - half + x, top as i64 - half + y]);

    // Places wrap around, so that those of the live cells count from their own top left.
    let corner = [left, top].map(u64::wrapping_neg);
    grid.allow(right - left, bottom - top)
        .and_then(|()| {
            file.for_each_cell(root, corner, &mut |x, y, state| grid.fill(x, y, 1, state))
        })
        .map_err(|cause| source.refuse(last, cause))
}

/// Whether a node with cells, other than the root, is a part of none.
fn has_loose_nodes(nodes: &[Node]) -> bool {
    let mut is_loose: Vec<bool> = nodes.iter().map(|node| node.bounds.is_some()).collect();
    for node in nodes.iter().filter(|node| node.level > 1) {
        if let Content::Quarters(parts) = node.content {
            quarters(node.level, parts).for_each(|(.., part)| is_loose[part as usize - 1] = false);
        }
    }
    is_loose.iter().rev().skip(1).any(|is_loose| *is_loose)
}

fn leaf(line: &str) -> Result<Node, String> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for symbol in line.chars() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(symbol == '*') << x;
                x += 1;
            }
            _ => return Err("a leaf is at most 8 rows of 8 . or *, each ended by $".into()),
        }
    }
    let bounds = union(cells(rows).map(|(x, y)| [x, y, x + 1, y + 1]));
    Ok(Node { level: LEAF_LEVEL, bounds, content: Content::Leaf(rows) })
}

fn branch(line: &str, earlier: &[Node], grid: &mut Builder) -> Result<Node, String> {
    let numbers: Option<Vec<u32>> =
        line.split_whitespace().take(6).map(|number| number.parse().ok()).collect();
    let Some(&[level @ 1..=MAX_LEVEL, a, b, c, d]) = numbers.as_deref() else {
        return Err(format!("a node is a level from 1 to {MAX_LEVEL} and four numbers"));
    };
    let own = [a, b, c, d].map(|part| if level == 1 { grid.species(part) } else { part });
    let mut parts = Vec::new();
    for (x, y, part) in quarters(level, own) {
        let bounds = match earlier.get(part as usize - 1) {
            _ if level == 1 => Some([0, 0, 1, 1]),
            Some(node) if node.level == level - 1 => node.bounds,
            _ => return Err(format!("{part} is no earlier node of level {}", level - 1)),
        };
        parts.extend(
            bounds.map(|[left, top, right, bottom]| [x + left, y + top, x + right, y + bottom]),
        );
    }
    Ok(Node { level, bounds: union(parts.into_iter()), content: Content::Quarters(own) })
}

impl Node {
    /// Numbers of earlier nodes, from 1. At level 1 they are states.
    pub(crate) fn quarters(&self) -> Option<[u32; 4]> {
        if let Content::Quarters(parts) = self.content { Some(parts) } else { None }
    }
}

impl Macrocell {
    pub(crate) fn highest_state(&self) -> u32 {
        let smallest = self.nodes.iter().filter(|node| node.level == 1);
        smallest.filter_map(Node::quarters).flatten().max().unwrap_or(1)
    }

    /// Calls `found` with the place and the state of each cell of a node that is not empty.
    pub(crate) fn for_each_cell<E>(
        &self,
        node: &Node,
        [left, top]: [u64; 2],
        found: &mut impl FnMut(u64, u64, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let place = |x: u64, y: u64| [left.wrapping_add(x), top.wrapping_add(y)];
        match node.content {
            _ if node.bounds.is_none() => Ok(()),
            Content::Leaf(rows) => {
                cells(rows).map(|(x, y)| place(x, y)).try_for_each(|[x, y]| found(x, y, 1))
            }
            Content::Quarters(parts) => quarters(node.level, parts).try_for_each(|(x, y, part)| {
                let [x, y] = place(x, y);
                match node.level {
                    1 => found(x, y, part),
                    _ => self.for_each_cell(&self.nodes[part as usize - 1], [x, y], found),
                }
            }),
        }
    }
}
