//! Squares of cells as a quadtree in which equal squares are one node.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::huge_pages;
use super::node_index::NodeIndex;

/// Names a leaf or a node. A square of level `n` is 2ⁿ cells wide.
pub(super) type Id = u32;
/// Empty space, at any level.
pub(super) const EMPTY: Id = 0;
/// Marks a leaf's id, so that nodes of different levels never have the same quarters.
const LEAF: Id = 1 << 31;
pub(super) const LEAF_LEVEL: u32 = 4;
pub(super) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// One bit of a leaf's cells, row by row.
pub(super) type LeafPlane = [u16; LEAF_SIDE];
pub(super) const BLANK_LEAF: LeafPlane = [0; LEAF_SIDE];

/// Top left, top right, bottom left and bottom right.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Node {
    pub(super) quarters: Quarters,
    /// Its middle half after as many generations as its level allows, once that is known.
    pub(super) future: Option<Id>,
    /// The same after fewer, and a mark that tells how many. No such mark is 0.
    pub(super) near_future: (Id, u8),
}

pub(super) struct Tree {
    /// The planes of a leaf.
    pub(super) depth: usize,
    nodes: Vec<Node>,
    node_ids: NodeIndex,
    leaves: Vec<LeafPlane>,
    leaf_ids: HashTable<Id>,
}

#[inline(always)]
fn hash_of_quarters([a, b, c, d]: Quarters) -> u32 {
    let [top, bottom] =
        [[a, b], [c, d]].map(|[left, right]| u64::from(left) << 32 | u64::from(right));
    let product =
        u128::from(top ^ 0x9E37_79B9_7F4A_7C15) * u128::from(bottom ^ 0xBF58_476D_1CE4_E5B9);
    let folded = (product >> 64) as u64 ^ product as u64;
    (folded.wrapping_mul(0x94D0_49BB_1331_11EB) >> 32) as u32
}

impl Tree {
    pub(super) fn new(depth: usize) -> Self {
        let (node_ids, leaf_ids) = Default::default();
        Self {
            depth,
            nodes: vec![Node::default()],
            node_ids,
            leaves: vec![BLANK_LEAF; depth],
            leaf_ids,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // A table may be a little under half full, and its old copy lasts while it grows.
        let tables = NodeIndex::BYTES_PER_ID * self.nodes.len() + 18 * self.leaf_ids.len();
        size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..]) + tables
    }

    #[inline(always)]
    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline(always)]
    pub(super) fn planes(&self, leaf: Id) -> &[LeafPlane] {
        &self.leaves[(leaf & !LEAF) as usize * self.depth..][..self.depth]
    }

    #[inline]
    pub(super) fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let (nodes, id) = (&self.nodes, self.nodes.len() as Id);
        let is_it = |id: Id| nodes[id as usize].quarters == quarters;
        let found = self.node_ids.find_or_add(hash_of_quarters(quarters), is_it, id);
        if found == id {
            if self.nodes.len() == self.nodes.capacity() {
                self.nodes.reserve(1);
                huge_pages::advise(&self.nodes);
            }
            self.nodes.push(Node { quarters, ..Node::default() });
        }
        found
    }

    /// Faster than one by one, since all the nodes are fetched from memory at once.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(&mut self, all: [Quarters; N]) -> [Id; N] {
        let (mut ids, mut is_right) = ([EMPTY; N], [false; N]);
        for (id, quarters) in ids.iter_mut().zip(all) {
            *id = self.node_ids.guess(hash_of_quarters(quarters));
        }
        for at in 0..N {
            is_right[at] = self.node(ids[at]).quarters == all[at];
        }
        for at in (0..N).filter(|at| !is_right[*at]) {
            ids[at] = self.join(all[at]);
        }
        ids
    }

    /// It takes as many `planes` as it is deep.
    #[inline]
    pub(super) fn leaf(&mut self, planes: &[LeafPlane]) -> Id {
        let planes = &planes[..self.depth];
        if planes.iter().all(|plane| *plane == BLANK_LEAF) {
            return EMPTY;
        }
        let (leaves, depth) = (&self.leaves, self.depth);
        let (stored, id) =
            (|id: &Id| &leaves[*id as usize * depth..][..depth], (leaves.len() / depth) as Id);
        let hash = |planes: &[LeafPlane]| FxBuildHasher.hash_one(planes.as_flattened());
        let entry =
            self.leaf_ids.entry(hash(planes), |id| stored(id) == planes, |id| hash(stored(id)));
        let found = *entry.or_insert(id).get();
        if found == id {
            self.leaves.extend_from_slice(planes);
        }
        found | LEAF
    }

    /// The middle half of the square with these quarters, which are of `level`.
    #[inline]
    pub(super) fn middle(&mut self, quarters: Quarters, level: u32) -> Id {
        if level > LEAF_LEVEL {
            return self.join(std::array::from_fn(|at| self.node(quarters[at]).quarters[3 - at]));
        }
        let mut planes = [BLANK_LEAF; 8];
        for (bit, plane) in planes.iter_mut().enumerate().take(self.depth) {
            *plane = middle_of(&self.rows(quarters, bit));
        }
        self.leaf(&planes)
    }

    /// One bit of the cells of four leaves.
    #[inline(always)]
    pub(super) fn rows(&self, leaves: Quarters, bit: usize) -> [u32; 2 * LEAF_SIDE] {
        let mut rows = [0; 2 * LEAF_SIDE];
        for half in 0..2 {
            let (left, right) =
                (&self.planes(leaves[2 * half])[bit], &self.planes(leaves[2 * half + 1])[bit]);
            for y in 0..LEAF_SIDE {
                rows[half * LEAF_SIDE + y] = u32::from(left[y]) | u32::from(right[y]) << LEAF_SIDE;
            }
        }
        rows
    }

    /// The square of the next level that has this one in its middle.
    pub(super) fn enlarged(&mut self, id: Id) -> Id {
        let quarters = self.node(id).quarters;
        let corner =
            |at: usize| std::array::from_fn(|own| if own == 3 - at { quarters[at] } else { EMPTY });
        let quarters = std::array::from_fn(|at| self.join(corner(at)));
        self.join(quarters)
    }

    /// Whether all its cells lie in its middle half. It is at least two levels above the leaves.
    pub(super) fn has_empty_rim(&self, id: Id) -> bool {
        let inner = self.node(id).quarters.map(|quarter| self.node(quarter).quarters);
        (0..16).all(|at| at / 4 + at % 4 == 3 || inner[at / 4][at % 4] == EMPTY)
    }

    /// Forgets all but one square and its parts, and gives that square's new id.
    pub(super) fn keep_only(&mut self, root: Id) -> Id {
        fn copy(old: &mut Tree, new: &mut Tree, id: Id) -> Id {
            match id {
                EMPTY => EMPTY,
                LEAF.. => new.leaf(old.planes(id)),
                _ if let (copied, COPIED) = old.node(id).near_future => copied,
                _ => {
                    let quarters = old.node(id).quarters.map(|quarter| copy(old, new, quarter));
                    old.node_mut(id).near_future = (new.join(quarters), COPIED);
                    old.node(id).near_future.0
                }
            }
        }
        const COPIED: u8 = u8::MAX;
        let mut old = std::mem::replace(self, Self::new(self.depth));
        (old.node_ids, old.leaf_ids) = Default::default();
        copy(&mut old, self, root)
    }
}

#[inline(always)]
pub(super) fn middle_of(rows: &[u32; 2 * LEAF_SIDE]) -> LeafPlane {
    std::array::from_fn(|y| (rows[LEAF_SIDE / 2 + y] >> (LEAF_SIDE / 2)) as u16)
}
