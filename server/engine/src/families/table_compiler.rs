//! Turns a list of transitions into a tree, so that a step costs the same however long the list is.
//!
//! A node of the tree stands for the transitions that can still match, in order, each without the
//! inputs that have been decided. Equal lists share a node.

use rustc_hash::FxHashMap;

use super::RuleTree;
use super::transition_list::{MAX_LISTED, TransitionList};

/// Transitions, once their symmetries and repeated variables are spelt out.
const MAX_TRANSITIONS: usize = 1 << 20;
/// These bound the compiler to about a second and 100 MB, and the tree to 8 MB.
const MAX_WORK: usize = 1 << 27;
const MAX_REMEMBERED: usize = 1 << 23;
const MAX_ENTRIES: usize = 1 << 21;

const TOO_MANY: &str =
    "with its symmetries and variables, the table has over 1,048,576 transitions";
const TOO_INTRICATE: &str = "the table has over 16,384 transitions with its symmetries and variables, and is too intricate for a tree of 8 MB";

/// Names a set of states. That of a single state is the state's number.
pub(super) type SetId = u32;
type Set = [u64; 4];

/// The end of a transition: some of its last inputs, and its outcome.
#[derive(Clone, Copy)]
struct Tail {
    first: SetId,
    /// The tail after the first input.
    rest: u32,
    outcome: u8,
    matches_anything: bool,
}

#[derive(Default)]
pub(super) struct Compiler {
    states: usize,
    inputs: &'static [[i32; 2]],
    sets: Vec<Set>,
    set_ids: FxHashMap<Set, SetId>,
    /// The set of all states.
    anything: SetId,
    /// The first are the outcomes alone.
    tails: Vec<Tail>,
    tail_ids: FxHashMap<(SetId, u32), u32>,
    transitions: Vec<u32>,
    /// By tail: the value of `work` when it was last put in a list.
    last_listed: Vec<usize>,
    node_of_list: FxHashMap<Vec<u32>, u32>,
    node_of_entries: FxHashMap<Vec<u32>, u32>,
    nodes: Vec<u32>,
    work: usize,
    remembered: usize,
}

impl Compiler {
    /// The first of `inputs` is the cell itself.
    pub(super) fn new(states: usize, inputs: &'static [[i32; 2]]) -> Self {
        let mut compiler = Self { states, inputs, ..Self::default() };
        let all: Vec<u8> = (0..=u8::MAX).take(states).collect();
        for &outcome in &all {
            compiler.set_of(&[outcome]);
            compiler.tails.push(Tail { first: 0, rest: 0, outcome, matches_anything: true });
        }
        compiler.anything = compiler.set_of(&all);
        compiler
    }

    pub(super) fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut set = Set::default();
        states.iter().for_each(|state| set[usize::from(state / 64)] |= 1 << (state % 64));
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    /// Of the transitions that match a cell, the first decides.
    pub(super) fn add(&mut self, inputs: &[SetId], outcome: u8) -> Result<(), &'static str> {
        if self.transitions.len() >= MAX_TRANSITIONS || self.tails.len() >= 2 * MAX_TRANSITIONS {
            return Err(TOO_MANY);
        }
        let whole = inputs.iter().rev().fold(outcome.into(), |rest: u32, &first| {
            *self.tail_ids.entry((first, rest)).or_insert_with(|| {
                let matches_anything =
                    first == self.anything && self.tails[rest as usize].matches_anything;
                self.tails.push(Tail { first, rest, outcome, matches_anything });
                self.tails.len() as u32 - 1
            })
        });
        self.transitions.push(whole);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<RuleTree, &'static str> {
        // A cell that matches no transition stays as it is.
        let mut inputs = vec![self.anything; self.inputs.len()];
        for state in (0..=u8::MAX).take(self.states) {
            inputs[0] = state.into();
            self.add(&inputs, state)?;
        }
        (self.tail_ids, self.last_listed) = (FxHashMap::default(), vec![0; self.tails.len()]);
        let all = std::mem::take(&mut self.transitions);
        let (root, nodes, list) = match self.node(all.clone(), self.inputs.len()) {
            Ok(root) => (root, std::mem::take(&mut self.nodes), None),
            Err(_) if all.len() <= MAX_LISTED => (0, Vec::new(), Some(self.list(&all))),
            Err(cause) => return Err(cause),
        };
        Ok(RuleTree { states: self.states, inputs: self.inputs.into(), nodes, root, list })
    }

    fn list(&self, transitions: &[u32]) -> TransitionList {
        let tails = |whole: &u32| {
            std::iter::successors(Some(self.tails[*whole as usize]), |it| {
                Some(self.tails[it.rest as usize])
            })
        };
        let sets = |whole| Vec::from_iter(tails(whole).take(self.inputs.len()).map(|it| it.first));
        let sets: Vec<_> = transitions.iter().map(sets).collect();
        let outcomes =
            transitions.iter().map(|whole| self.tails[*whole as usize].outcome).collect();
        let takes =
            |transition: usize, input: usize, state| self.has(sets[transition][input], state);
        TransitionList::new((self.inputs.len(), self.states), outcomes, takes)
    }

    /// Where the node for some tails of `length` inputs begins, or with no inputs their outcome.
    fn node(&mut self, list: Vec<u32>, length: usize) -> Result<u32, &'static str> {
        if length == 0 {
            return Ok(list[0]);
        }
        if let Some(node) = self.node_of_list.get(&list) {
            return Ok(*node);
        }
        let mut sets: Vec<SetId> =
            list.iter().map(|tail| self.tails[*tail as usize].first).collect();
        sets.sort_unstable();
        sets.dedup();
        // States that are in the same sets lead to the same node.
        let (mut entries, mut alike) = (Vec::new(), FxHashMap::<Vec<bool>, u32>::default());
        for state in 0..self.states {
            let membership: Vec<_> = sets.iter().map(|set| self.has(*set, state)).collect();
            self.work += sets.len() + 16;
            let child = match alike.get(&membership) {
                Some(child) => *child,
                None => self.after(&list, state).and_then(|rest| self.node(rest, length - 1))?,
            };
            alike.insert(membership, child);
            entries.push(child);
        }
        let node = *self.node_of_entries.entry(entries).or_insert_with_key(|entries| {
            self.nodes.extend(entries);
            (self.nodes.len() - entries.len()) as u32
        });
        self.remembered += list.len() + 16;
        self.node_of_list.insert(list, node);
        Ok(node)
    }

    fn has(&self, set: SetId, state: usize) -> bool {
        self.sets[set as usize][state / 64] >> (state % 64) & 1 == 1
    }

    /// What is left of `list` once its first input is `state`, in a form that is the same for many
    /// lists that mean the same.
    fn after(&mut self, list: &[u32], state: usize) -> Result<Vec<u32>, &'static str> {
        self.work += list.len() + 64;
        if self.work > MAX_WORK
            || self.remembered > MAX_REMEMBERED
            || self.nodes.len() > MAX_ENTRIES
        {
            return Err(TOO_INTRICATE);
        }
        let mut left: Vec<u32> = Vec::new();
        for &Tail { first, rest, outcome, .. } in
            list.iter().map(|tail| &self.tails[*tail as usize])
        {
            if !self.has(first, state)
                || std::mem::replace(&mut self.last_listed[rest as usize], self.work) == self.work
            {
                continue;
            }
            if self.tails[rest as usize].matches_anything {
                while left.pop_if(|last| self.tails[*last as usize].outcome == outcome).is_some() {}
                left.push(rest);
                break;
            }
            left.push(rest);
        }
        let outcome = |tail: &u32| self.tails[*tail as usize].outcome;
        left.chunk_by_mut(|a, b| outcome(a) == outcome(b)).for_each(<[u32]>::sort_unstable);
        self.work += 4 * left.len();
        Ok(left)
    }
}
