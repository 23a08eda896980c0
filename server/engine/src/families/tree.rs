//! Any rule on the nearest cells as a decision tree, and the `@TREE` section that spells one out.

use super::rule_file::{Fault, Line, checked_states};
use super::transition_list::TransitionList;

/// The cells that a tree of four and of eight neighbours asks for, in order.
const ORDER: [[i32; 2]; 9] =
    [[-1, -1], [1, -1], [-1, 1], [1, 1], [0, -1], [-1, 0], [1, 0], [0, 1], [0, 0]];

#[derive(Debug)]
pub(crate) struct RuleTree {
    pub(crate) states: usize,
    /// The cells that it asks for, in order.
    pub(crate) inputs: Vec<[i32; 2]>,
    /// A node is an entry for each state: where the next node begins, or at the end the outcome.
    pub(super) nodes: Vec<u32>,
    pub(super) root: u32,
    /// In place of the nodes, for a table whose tree would be too large.
    pub(crate) list: Option<TransitionList>,
}

impl RuleTree {
    /// `species` are those of its inputs.
    #[inline(always)]
    pub(crate) fn look_up(&self, species: impl Iterator<Item = u8>) -> u8 {
        if let Some(list) = &self.list {
            return list.look_up(species);
        }
        let mut at = self.root;
        for one in species {
            at = *self.nodes.get(at as usize + usize::from(one)).unwrap_or(&0);
        }
        at as u8
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.inputs.len() == 7
    }

    /// `heading` is the section's first line, and `lines` are the others.
    pub(super) fn read(heading: Line, lines: &[Line]) -> Result<Self, Fault> {
        let (settings, nodes): (Vec<Line>, Vec<Line>) =
            lines.iter().partition(|it| it.text.contains('='));
        let setting = |name: &str| {
            let mut pairs = settings.iter().filter_map(|it| Some((*it, it.text.split_once('=')?)));
            let (line, (_, value)) = pairs
                .find(|(_, (key, _))| key.trim() == name)
                .ok_or_else(|| heading.fault(format!("the tree does not give {name}")))?;
            Ok((line, line.number_in(value)?))
        };
        let states =
            setting("num_states").and_then(|(line, states)| checked_states(line, states))?;
        let inputs = match setting("num_neighbors")? {
            (_, count @ (4 | 8)) => ORDER[8 - count..].to_vec(),
            (line, _) => return Err(line.fault("a tree has 4 or 8 neighbours")),
        };
        let (line, count) = setting("num_nodes")?;
        if count != nodes.len() {
            let found = nodes.len();
            return Err(
                line.fault(format!("the tree has {found} nodes and not {count}, as if cut off"))
            );
        }

        let (mut tree, mut depths) =
            (Self { states, inputs, nodes: Vec::new(), root: 0, list: None }, Vec::new());
        for line in &nodes {
            let numbers = line.text.split_whitespace().map(|word| line.number_in(word));
            let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
            let Some((&depth, children)) = numbers.split_first().filter(|it| it.1.len() == states)
            else {
                return Err(line.fault(format!("a node is its depth and {states} more numbers")));
            };
            tree.root = tree.nodes.len() as u32;
            for &child in children {
                tree.nodes.push(match depth {
                    1 if child < states => child as u32,
                    1 => return Err(line.fault(format!("there is no state {child}"))),
                    _ if depths.get(child).is_some_and(|it| it + 1 == depth) => {
                        (child * states) as u32
                    }
                    _ => {
                        return Err(
                            line.fault(format!("{child} is no earlier node of the depth below"))
                        );
                    }
                });
            }
            depths.push(depth);
        }
        if depths.last() != Some(&tree.inputs.len()) {
            let line = nodes.last().unwrap_or(&heading);
            return Err(line.fault(format!("the last node must have depth {}", tree.inputs.len())));
        }
        Ok(tree)
    }
}
