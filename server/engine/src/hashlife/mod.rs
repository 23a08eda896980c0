//! HashLife: the future of each distinct square is worked out once, from those of its parts.
//!
//! A step can be broken off at any point. All that it has found stays known, so taking it again goes
//! on where it stopped.

mod cells;
mod huge_pages;
mod leaves;
mod node_index;
mod tree;
mod writer;

use lifepool_protocol::{Refusal, Size};

use crate::grid::Grid;
use crate::pattern::Pattern;
use crate::rules::Ruleset;
use crate::scene::check_state;
use crate::species::{MAX_SPECIES, SpeciesSet};
pub use cells::Overflow;
use cells::Root;
use tree::{EMPTY, Id, LEAF_LEVEL, Quarters, Tree};

/// This many nodes take as long as a unit of [`World::step`](crate::World::step)'s work.
const NODES_PER_WORK: u64 = 6;
/// The first step is two to this power. Each later one may be twice as long as the last.
const FIRST_EXPONENT: u32 = 8;
const MAX_EXPONENT: u32 = 62;
/// Keeps ids within their bits.
const MAX_BYTES: u64 = 1 << 35;
/// Golly puts the middle of a macrocell file at this cell.
pub(crate) const MACROCELL_MIDDLE: [i32; 2] = [0, 1];

/// Cells on a plane with no edge, which can go far ahead at once if they are regular.
pub struct HashLife {
    rules: Ruleset,
    tree: Tree,
    root: Root,
    /// The cell at whose top left corner the root's middle lies.
    middle: [i32; 2],
    generation: u64,
    /// That of the longest step that it tries next.
    exponent: u32,
    max_bytes: usize,
    /// The memory in use when the step that is under way began.
    bytes_before: Option<usize>,
    /// What is left of a call's budget, in nodes.
    budget: u64,
}

/// Why a step has not ended.
enum Break {
    BudgetSpent,
    MemoryFull,
}

/// Even one generation of these cells takes more memory than is allowed.
#[derive(Debug)]
pub struct OutOfMemory;

fn tree_for(rules: &Ruleset) -> Tree {
    Tree::new((rules.palette().species.len() - 1).ilog2() as usize + 1)
}

impl HashLife {
    /// Whether it can run these cells. Rules of chance do not matter if they can never apply.
    pub fn runs(rules: &Ruleset, cells: &Grid) -> bool {
        let species = cells.tiles().fold(SpeciesSet::VOID, |all, (_, tile)| all | tile.species());
        rules.depends_only_on_nearest(species) && !rules.fills_empty_space()
    }

    /// The same for a pattern, which may be a tree.
    pub fn runs_pattern(rules: &Ruleset, pattern: &Pattern) -> bool {
        let Some(file) = pattern.macrocell() else { return Self::runs(rules, pattern.grid()) };
        let count = file.highest_state().min(MAX_SPECIES as u32 - 1) + 1;
        Self::runs(rules, &Grid::from_fn(Size { width: count, height: 1 }, |x, _| x as u8))
    }

    pub(crate) fn new(rules: Ruleset, max_bytes: usize) -> Self {
        let (root, middle, generation, bytes_before, budget) = Default::default();
        let (tree, max_bytes) = (tree_for(&rules), MAX_BYTES.min(max_bytes as u64) as usize);
        Self {
            rules,
            tree,
            root,
            middle,
            generation,
            exponent: FIRST_EXPONENT,
            max_bytes,
            bytes_before,
            budget,
        }
    }

    /// The cells of a pattern where its file puts them, or else around 0, 0.
    pub fn of(pattern: &Pattern, rules: Ruleset, max_bytes: usize) -> Result<Self, Refusal> {
        let mut life = Self::new(rules, max_bytes);
        (life.middle, life.generation) =
            (MACROCELL_MIDDLE, pattern.is_inverted_under(&life.rules).into());
        if let Some(file) = pattern.macrocell() {
            check_state(file.highest_state(), &life.rules)?;
            life.root = life.tree.add_macrocell(file);
        } else {
            check_state(pattern.grid().highest_species().into(), &life.rules)?;
            let grid = pattern.on_endless_plane(Size::default())?;
            life.root = life
                .tree
                .add_grid(&grid.moved_into(grid.emptied(), MACROCELL_MIDDLE.map(|it| -it)));
        }
        Ok(life)
    }

    /// Takes other cells, and keeps what it knows of squares.
    pub(crate) fn show(&mut self, grid: &Grid, generation: u64) {
        (self.root, self.generation, self.bytes_before) =
            (self.tree.add_grid(grid), generation, None);
    }

    /// That of its cells.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    /// How far its next step goes, if it may go at `most` so far.
    pub(crate) fn next_span(&self, most: u64) -> u64 {
        // What is known of squares holds from even generations on.
        let is_odd = self.rules.palette().alternates && self.generation % 2 == 1;
        1 << if is_odd { 0 } else { self.exponent.min(most.max(1).ilog2()) }
    }

    /// Makes its next steps shorter than `span`.
    pub(crate) fn stay_below(&mut self, span: u64) {
        self.exponent = span.ilog2().saturating_sub(1);
    }

    /// Works on one step of 1 to `most` generations. Returns how many, or 0 if it is not done yet.
    pub fn step(&mut self, most: u64, budget: &mut u64) -> Result<u64, OutOfMemory> {
        let (span, mut root) = (self.next_span(most), self.root);
        let bytes_before = *self.bytes_before.get_or_insert(self.tree.bytes());
        while root.level < span.ilog2() + 2 || !self.tree.has_empty_rim(root.id) {
            root = Root { id: self.tree.enlarged(root.id), level: root.level + 1 };
        }
        let with_room = self.tree.enlarged(root.id);

        // With less, a call might spend all on finding where the last one stopped.
        self.budget = budget.saturating_mul(NODES_PER_WORK).max(4 * u64::from(root.level));
        let future = self.future(with_room, root.level + 1, span.ilog2());
        *budget = budget.saturating_sub(1).min(self.budget / NODES_PER_WORK);
        match future {
            Ok(id) => {
                (self.root, self.bytes_before) = (self.tree.shrunk(Root { id, ..root }), None);
                self.generation += span;
                if span >> self.exponent == 1
                    && self.tree.bytes() - bytes_before < self.max_bytes / 4
                {
                    self.exponent = MAX_EXPONENT.min(self.exponent + 1);
                }
                Ok(span)
            }
            Err(Break::BudgetSpent) => Ok(0),
            Err(Break::MemoryFull) => {
                (self.root.id, self.bytes_before) = (self.tree.keep_only(self.root.id), None);
                // If it had half of the free memory or more, the step itself is too long.
                let had_room = 2 * bytes_before <= self.max_bytes + self.tree.bytes();
                if self.tree.bytes() >= self.max_bytes
                    || span == 1 && bytes_before <= self.tree.bytes()
                {
                    return Err(OutOfMemory);
                }
                if had_room {
                    self.stay_below(span);
                }
                Ok(0)
            }
        }
    }

    /// The middle half of a square after two to the power of `exponent` generations, or after as many
    /// as its level allows if those are fewer.
    #[inline]
    fn future(&mut self, id: Id, level: u32, exponent: u32) -> Result<Id, Break> {
        let (node, is_full_step) = (self.tree.node(id), exponent + 2 >= level);
        let mark = if exponent == 0 { 1 + self.generation as u8 % 2 } else { 2 + exponent as u8 };
        match (node.future, node.near_future) {
            _ if id == EMPTY => Ok(EMPTY),
            (Some(known), _) if is_full_step => Ok(known),
            (_, (known, its_mark)) if its_mark == mark && !is_full_step => Ok(known),
            _ => {
                let found = self.work_out(node.quarters, level, exponent.min(level - 2))?;
                let node = self.tree.node_mut(id);
                if is_full_step {
                    node.future = Some(found)
                } else {
                    node.near_future = (found, mark)
                }
                Ok(found)
            }
        }
    }

    fn work_out(&mut self, quarters: Quarters, level: u32, exponent: u32) -> Result<Id, Break> {
        self.budget = self.budget.checked_sub(1).ok_or(Break::BudgetSpent)?;
        if level == LEAF_LEVEL + 1 {
            let first = self.generation % 2;
            let (leaf, work) =
                leaves::step(&mut self.tree, quarters, &self.rules, first..first + (1 << exponent));
            self.budget = self.budget.saturating_sub(work);
            return Ok(leaf);
        }
        if self.tree.bytes() > self.max_bytes {
            return Err(Break::MemoryFull);
        }
        let inner = quarters.map(|quarter| self.tree.node(quarter).quarters);
        let sixteenth = |x: usize, y: usize| inner[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        let parts = |at: usize| {
            let (x, y) = (at % 3, at / 3);
            [sixteenth(x, y), sixteenth(x + 1, y), sixteenth(x, y + 1), sixteenth(x + 1, y + 1)]
        };
        let mut nine;
        if exponent + 2 < level {
            nine = std::array::from_fn(|at| self.tree.middle(parts(at), level - 2));
        } else {
            let [top, left, middle, right, bottom] = self.tree.join_all([1, 3, 4, 5, 7].map(parts));
            let [a, b, c, d] = quarters;
            nine = [a, top, b, left, middle, right, c, bottom, d];
            for square in &mut nine {
                *square = self.future(*square, level - 1, exponent)?;
            }
        }
        let parts = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
        let mut four = self.tree.join_all([0, 1, 3, 4].map(parts));
        for square in &mut four {
            *square = self.future(*square, level - 1, exponent)?;
        }
        Ok(self.tree.join(four))
    }

    /// Its cells as an endless grid of `size`, if they fit one of `max_bytes`.
    pub fn to_grid(&self, size: Size, max_bytes: usize) -> Result<Grid, Overflow> {
        let grid = self.tree.to_grid(self.root, size, max_bytes)?;
        Ok(if self.middle == [0, 0] { grid } else { grid.moved_into(grid.emptied(), self.middle) })
    }

    /// Its cells as a macrocell file. `comments` are whole lines.
    pub fn to_macrocell(&self, comments: &str) -> String {
        macrocell_of(&self.tree, self.root, (&self.rules, ""), self.generation, comments)
    }
}

fn macrocell_of(
    tree: &Tree,
    root: Root,
    (rules, surface): (&Ruleset, &str),
    generation: u64,
    comments: &str,
) -> String {
    let palette = rules.palette();
    let generation = if generation == 0 { String::new() } else { format!("#G {generation}\n") };
    let squares = tree.to_macrocell(root, palette.species.len() == 2);
    format!("[M2] (lifepool)\n#R {}{surface}\n{generation}{comments}{squares}", palette.rle_name())
}

impl crate::Scene {
    /// Its cells lie where Golly has them: as they are if it is endless, and else around the middle.
    pub(crate) fn to_macrocell(&self) -> String {
        let (size, mut tree) = (self.grid.size(), tree_for(&self.laws.rules));
        let is_endless = self.laws.edges == lifepool_protocol::Edges::Endless;
        let middle =
            [size.width, size.height].map(|side| if is_endless { 0 } else { side as i32 / 2 });
        let by = [0, 1].map(|axis| -middle[axis] - MACROCELL_MIDDLE[axis]);
        let root = tree.add_grid(&self.grid.moved_into(Grid::endless(size), by));
        let rule = (&self.laws.rules, &*self.laws.edges.rle_suffix(self.laws.shift, size));
        macrocell_of(&tree, root, rule, self.generation, &self.credit().to_rle())
    }
}
