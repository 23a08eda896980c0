//! A ruleset as one of Golly's rule trees, found by letting the engine step every neighbourhood.

use std::collections::HashMap;

use anyhow::Result;
use lifepool_engine::{Edges, Grid, Physics, Ruleset, World};

use crate::workloads::square;

struct Tree {
    rules: Ruleset,
    states: u8,
    /// Children come before their parents, as Golly wants them.
    lines: Vec<String>,
    by_neighbours: HashMap<Vec<u8>, usize>,
}

/// A cell that chance decides gets one of its outcomes.
pub(crate) fn rule_file(name: &str) -> Result<String> {
    let rules = Ruleset::parse(name)?;
    let states = rules.palette().species.len() as u8;
    let mut tree = Tree { rules, states, lines: Vec::new(), by_neighbours: HashMap::new() };
    tree.node(Vec::new())?;
    let (count, lines) = (tree.lines.len(), tree.lines.join("\n"));
    Ok(format!(
        "@RULE {name}\n@TREE\nnum_states={states}\nnum_neighbors=8\nnum_nodes={count}\n{lines}\n"
    ))
}

impl Tree {
    /// The number of the node that these neighbours lead to, in whatever order.
    fn node(&mut self, mut neighbours: Vec<u8>) -> Result<usize> {
        neighbours.sort_unstable();
        if let Some(known) = self.by_neighbours.get(&neighbours) {
            return Ok(*known);
        }
        let mut line = (9 - neighbours.len()).to_string();
        for state in 0..self.states {
            let cells = [&neighbours[..], &[state]].concat();
            let child = if cells.len() == 9 { self.outcome(cells)? } else { self.node(cells)? };
            line += &format!(" {child}");
        }
        let number = self.lines.iter().position(|known| *known == line).unwrap_or_else(|| {
            self.lines.push(line);
            self.lines.len() - 1
        });
        self.by_neighbours.insert(neighbours, number);
        Ok(number)
    }

    /// Of the last of nine cells, with the others around it.
    fn outcome(&self, mut cells: Vec<u8>) -> Result<usize> {
        cells.swap(4, 8);
        let cell = |x, y| if x < 3 && y < 3 { cells[(3 * y + x) as usize] } else { 0 };
        let laws = Physics::new(self.rules.clone(), Edges::Dead, 0);
        let mut world = World::new(laws, Grid::from_fn(square(8), cell))?;
        world.step();
        Ok(world.grid().get(1, 1).into())
    }
}
