//! Reads the `@TABLE` section of a `.rule` file: transitions with variables and symmetries.

use std::collections::BTreeMap;

use super::RuleTree;
use super::rule_file::{Fault, Line, checked_states};
use super::table_compiler::{Compiler, SetId};

/// Each neighbourhood's cells in the order of a transition: the cell, then clockwise from north.
const NEIGHBOURHOODS: [(&str, &[[i32; 2]]); 4] = [
    ("Moore", &[[0, 0], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]]),
    ("vonNeumann", &[[0, 0], [0, -1], [1, 0], [0, 1], [-1, 0]]),
    ("hexagonal", &[[0, 0], [0, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1]]),
    ("oneDimensional", &[[0, 0], [-1, 0], [1, 0]]),
];

#[derive(Clone, Copy)]
enum Symmetry {
    Permute,
    Turns { count: usize, mirrors: bool },
}

struct Table<'a> {
    states: usize,
    cells: &'static [[i32; 2]],
    symmetry: Symmetry,
    variables: BTreeMap<&'a str, Vec<u8>>,
    compiler: Compiler,
}

/// `heading` is the section's first line, and `lines` are the others.
pub(super) fn read(heading: Line, lines: &[Line]) -> Result<RuleTree, Fault> {
    let setting = |names: &[&str]| {
        let found = lines.iter().find_map(|line| {
            let (key, value) = line.text.split_once(':')?;
            names.contains(&&*key.trim().to_lowercase()).then_some((*line, value.trim()))
        });
        found.ok_or_else(|| heading.fault(format!("the table does not give {}", names[0])))
    };
    let (line, states) = setting(&["n_states"])?;
    let states = checked_states(line, line.number_in(states)?)?;
    let (line, name) = setting(&["neighborhood", "neighbourhood"])?;
    let (_, cells) =
        NEIGHBOURHOODS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
            line.fault(format!(
                "the neighbourhood {name:.40} is not Moore, vonNeumann, hexagonal or oneDimensional"
            ))
        })?;
    let (line, name) = setting(&["symmetries"])?;
    let symmetry = Symmetry::named(line, name, cells.len() - 1)?;

    let compiler = Compiler::new(states, cells);
    let mut table = Table { states, cells, symmetry, variables: BTreeMap::new(), compiler };
    for line in lines {
        match line
            .text
            .split_once(':')
            .map(|(key, value)| (key.trim().to_lowercase(), value.trim()))
        {
            Some((key, name)) if key == "symmetries" => {
                table.symmetry = Symmetry::named(*line, name, cells.len() - 1)?;
            }
            Some((key, _)) if ["n_states", "neighborhood", "neighbourhood"].contains(&&*key) => {}
            _ if line.text.starts_with("var")
                && line.text[3..].starts_with(char::is_whitespace) =>
            {
                table.define_variable(*line)?;
            }
            _ => table.add_transition(*line)?,
        }
    }
    table.compiler.finish().map_err(|cause| heading.fault(cause))
}

impl Symmetry {
    fn named(line: Line, name: &str, neighbours: usize) -> Result<Self, Fault> {
        let lower = name.to_lowercase();
        let turns = lower.strip_suffix("reflect_horizontal").or(lower.strip_suffix("reflect"));
        let count = match turns.unwrap_or(&lower) {
            "permute" => return Ok(Self::Permute),
            "" | "none" => Some(1),
            turns => turns.strip_prefix("rotate").and_then(|count| count.parse().ok()),
        };
        let count = count.filter(|count| *count > 0 && neighbours.is_multiple_of(*count));
        count
            .map(|count| Self::Turns { count, mirrors: turns.is_some() })
            .ok_or_else(|| line.fault(format!("{name:.40} is no symmetry of this neighbourhood")))
    }

    /// Calls `add` with each image of a transition's inputs, of which the first stays in place.
    fn for_each_image<E>(
        self,
        mut row: Vec<SetId>,
        mut add: impl FnMut(&[SetId]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self::Turns { count, mirrors } = self else {
            row[1..].sort_unstable();
            add(&row)?;
            while next_permutation(&mut row[1..]) {
                add(&row)?;
            }
            return Ok(());
        };
        let neighbours = row.len() - 1;
        for _ in 0..=usize::from(mirrors) {
            for _ in 0..count {
                add(&row)?;
                row[1..].rotate_left(neighbours / count);
            }
            // North lies on the mirror, except in one dimension.
            row[if neighbours == 2 { 1 } else { 2 }..].reverse();
        }
        Ok(())
    }
}

/// Puts `items` in the next higher order, if there is one.
fn next_permutation(items: &mut [SetId]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    items[pivot + 1..].reverse();
    let higher = pivot + 1 + items[pivot + 1..].partition_point(|item| *item <= items[pivot]);
    items.swap(pivot, higher);
    true
}

/// Commas and spaces part words, except between braces.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_braces = false;
    let parts = text.split(move |symbol: char| {
        is_in_braces = symbol == '{' || is_in_braces && symbol != '}';
        !is_in_braces && (symbol == ',' || symbol.is_whitespace())
    });
    parts.filter(|word| !word.is_empty())
}

impl<'a> Table<'a> {
    /// The states that a list of states and variables stands for, in order.
    fn states_in(&self, line: Line, list: &str) -> Result<Vec<u8>, Fault> {
        let (mut states, mut is_taken) = (Vec::new(), [false; 256]);
        for word in list.split(|it: char| ",{}".contains(it) || it.is_whitespace()) {
            let more = match (self.variables.get(word), word.parse::<usize>()) {
                _ if word.is_empty() => continue,
                (Some(states), _) => states,
                (None, Ok(state)) if state < self.states => &vec![state as u8],
                (None, Ok(state)) => {
                    let last = self.states - 1;
                    return Err(line.fault(format!("there is no state {state}, only 0 to {last}")));
                }
                _ => return Err(line.fault(format!("{word:.40} is no state and no variable"))),
            };
            states.extend(
                more.iter().filter(|it| !std::mem::replace(&mut is_taken[usize::from(**it)], true)),
            );
        }
        (!states.is_empty()).then_some(states).ok_or_else(|| line.fault("a list has no states"))
    }

    fn define_variable(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let parts =
            line.text["var".len()..].trim().split_once(|it: char| it == '=' || it.is_whitespace());
        let (name, list) = parts.ok_or_else(|| line.fault("write a variable as var a={0,1}"))?;
        self.variables
            .insert(name, self.states_in(line, list.trim_start().trim_start_matches('='))?);
        Ok(())
    }

    fn add_transition(&mut self, line: Line) -> Result<(), Fault> {
        let count = self.cells.len() + 1;
        let mut words: Vec<&str> = words(line.text).take(count).collect();
        let is_packed =
            |word: &str| word.len() == count && word.bytes().all(|it| it.is_ascii_digit());
        if let Some(packed) =
            words.first().copied().filter(|word| self.states <= 10 && is_packed(word))
        {
            words = (0..count).map(|at| &packed[at..=at]).collect();
        }
        if words.len() < count {
            return Err(line.fault(format!("a transition here is {count} states or variables")));
        }
        let lists =
            words.iter().map(|word| self.states_in(line, word)).collect::<Result<Vec<_>, _>>()?;

        // A variable that comes twice has the same state each time. They take their turns in the
        // order of their names, which decides where transitions overlap.
        let is_bound = |word: &&str| {
            self.variables.contains_key(word) && words.iter().filter(|it| *it == word).count() > 1
        };
        let mut bound: Vec<&str> = words.iter().copied().filter(is_bound).collect();
        bound.sort_unstable();
        bound.dedup();
        if lists[count - 1].len() > 1 && !bound.contains(&words[count - 1]) {
            return Err(line.fault("the outcome is a variable that is not among the inputs"));
        }
        let slots: Vec<_> =
            words.iter().map(|word| bound.iter().position(|it| it == word)).collect();
        let sizes: Vec<_> = bound.iter().map(|name| self.variables[name].len()).collect();
        let free: Vec<_> = lists.iter().map(|states| self.compiler.set_of(states)).collect();
        let mut choices = vec![0; bound.len()];
        loop {
            let state = |at: usize| lists[at][slots[at].map_or(0, |slot| choices[slot])];
            let row = (0..count - 1).map(|at| slots[at].map_or(free[at], |_| state(at).into()));
            let add = |image: &[SetId]| self.compiler.add(image, state(count - 1));
            self.symmetry.for_each_image(row.collect(), add).map_err(|cause| line.fault(cause))?;
            let Some(slot) = (0..bound.len()).find(|slot| choices[*slot] + 1 < sizes[*slot]) else {
                return Ok(());
            };
            choices[..slot].fill(0);
            choices[slot] += 1;
        }
    }
}
