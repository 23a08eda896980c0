//! The cells of a plane as a tree, and the ways between that and a grid.

use std::collections::BTreeMap;

use lifepool_protocol::Size;
use lifepool_protocol::limits::ENDLESS_REACH;
use rustc_hash::FxHashMap;

use super::tree::{BLANK_LEAF, EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, LeafPlane, Tree};
use crate::grid::{Grid, LEAST_TILE_BYTES};
use crate::pattern::{Macrocell, MacrocellNode};
use crate::place::Place;
use crate::tile::{BLANK, Extent, SIDE, Tile};

const TILE_LEVEL: u32 = SIDE.ilog2();
/// That of an endless world.
const WORLD_LEVEL: u32 = ENDLESS_REACH.ilog2() + 1;

/// A square whose middle lies at the top left corner of the cell at 0, 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Root {
    pub(super) id: Id,
    pub(super) level: u32,
}

/// Why a tree's cells make no grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    /// Some lie beyond the reach of an endless world.
    TooFar,
    /// They would take more memory than is allowed.
    TooMany,
}

/// Where a leaf lies in a tile, by the quarter that it is in and its own among that quarter's.
fn leaf_corner(outer: usize, inner: usize) -> (usize, usize) {
    ((outer % 2 * 2 + inner % 2) * LEAF_SIDE, (outer / 2 * 2 + inner / 2) * LEAF_SIDE)
}

impl Tree {
    pub(super) fn add_grid(&mut self, grid: &Grid) -> Root {
        let mut squares: BTreeMap<_, _> =
            grid.tiles().map(|(at, tile)| (at, self.add_tile(tile))).collect();
        let mut level = TILE_LEVEL;
        let quarters_of = |squares: &BTreeMap<_, _>, places: [Place; 4]| {
            places.map(|it| *squares.get(&it).unwrap_or(&EMPTY))
        };
        let middle = Place::default().quarters().map(|place| place.beside(-1, -1));
        while squares.keys().any(|place| !middle.contains(place)) {
            let larger = squares.keys().map(|place| place.halved());
            squares =
                larger.map(|it| (it, self.join(quarters_of(&squares, it.quarters())))).collect();
            level += 1;
        }
        Root { id: self.join(quarters_of(&squares, middle)), level: level + 1 }
    }

    fn add_tile(&mut self, tile: &Tile) -> Id {
        let quarters = std::array::from_fn(|outer| {
            let leaves = std::array::from_fn(|inner| {
                let ((left, top), mut planes) = (leaf_corner(outer, inner), [BLANK_LEAF; 8]);
                for (own, plane) in planes.iter_mut().zip(tile.planes()) {
                    *own = std::array::from_fn(|y| (plane[top + y] >> left) as u16);
                }
                self.leaf(&planes)
            });
            self.join(leaves)
        });
        self.join(quarters)
    }

    pub(super) fn add_macrocell(&mut self, file: &Macrocell) -> Root {
        let mut ids = vec![EMPTY];
        for node in &file.nodes {
            let id = match node.quarters() {
                _ if node.level < LEAF_LEVEL => EMPTY,
                Some(quarters) if node.level > LEAF_LEVEL => {
                    self.join(quarters.map(|it| ids[it as usize]))
                }
                _ => self.leaf(&leaf_with(file, node)),
            };
            ids.push(id);
        }
        let Some(last) = file.nodes.last() else {
            return Root { id: EMPTY, level: TILE_LEVEL + 1 };
        };
        let id = if last.level < LEAF_LEVEL {
            self.leaf(&leaf_with(file, last))
        } else {
            ids[file.nodes.len()]
        };
        let mut root = Root { id, level: last.level.max(LEAF_LEVEL) };
        if root.level == LEAF_LEVEL {
            let corners = std::array::from_fn(|at| {
                std::array::from_fn(|own| if own == 3 - at { id } else { EMPTY })
            });
            let quarters = corners.map(|corner| self.middle(corner, LEAF_LEVEL));
            root = Root { id: self.join(quarters), level: LEAF_LEVEL + 1 };
        }
        while root.level <= TILE_LEVEL {
            root = Root { id: self.enlarged(root.id), level: root.level + 1 };
        }
        root
    }

    /// The smallest square with the same cells that holds whole tiles.
    pub(super) fn shrunk(&mut self, mut root: Root) -> Root {
        while root.level > TILE_LEVEL + 1 && self.has_empty_rim(root.id) {
            root = Root {
                id: self.middle(self.node(root.id).quarters, root.level - 1),
                level: root.level - 1,
            };
        }
        root
    }

    /// An endless grid of `size`, in at most `max_bytes` as [`Grid::bytes`] counts them.
    pub(super) fn to_grid(
        &self,
        root: Root,
        size: Size,
        max_bytes: usize,
    ) -> Result<Grid, Overflow> {
        if root.level > WORLD_LEVEL {
            return Err(Overflow::TooFar);
        }
        let (mut grid, mut known, mut bytes) = (Grid::endless(size), FxHashMap::default(), 0);
        let middle = Place::default().quarters().map(|place| place.beside(-1, -1));
        let mut left: Vec<_> = self
            .node(root.id)
            .quarters
            .into_iter()
            .zip(middle)
            .map(|it| (it, root.level - 1))
            .collect();
        while let Some(((id, place), level)) = left.pop() {
            if id == EMPTY {
                continue;
            }
            if level > TILE_LEVEL {
                left.extend(
                    self.node(id)
                        .quarters
                        .into_iter()
                        .zip(place.quarters())
                        .map(|it| (it, level - 1)),
                );
                continue;
            }
            let tile = known.entry(id).or_insert_with(|| self.to_tile(id));
            bytes += size_of::<Tile>() + size_of_val(tile.planes()).max(LEAST_TILE_BYTES);
            if bytes > max_bytes {
                return Err(Overflow::TooMany);
            }
            grid.set(place, tile.clone());
        }
        Ok(grid)
    }

    fn to_tile(&self, id: Id) -> Tile {
        let mut planes = vec![BLANK; self.depth];
        for (outer, quarter) in self.node(id).quarters.into_iter().enumerate() {
            for (inner, leaf) in self.node(quarter).quarters.into_iter().enumerate() {
                let (left, top) = leaf_corner(outer, inner);
                for (plane, own) in planes.iter_mut().zip(self.planes(leaf)) {
                    (0..LEAF_SIDE).for_each(|y| plane[top + y] |= u64::from(own[y]) << left);
                }
            }
        }
        Tile::new(planes, Extent::FULL)
    }
}

/// A node that is no larger than a leaf, in the middle of one.
fn leaf_with(file: &Macrocell, node: &MacrocellNode) -> [LeafPlane; 8] {
    let (mut planes, margin) = ([BLANK_LEAF; 8], (LEAF_SIDE as u64 - (1 << node.level)) / 2);
    let mut set = |x: u64, y: u64, state: u32| {
        planes
            .iter_mut()
            .enumerate()
            .for_each(|(bit, it)| it[y as usize] |= (state as u16 >> bit & 1) << x);
        Ok::<_, std::convert::Infallible>(())
    };
    let Ok(()) = file.for_each_cell(node, [margin; 2], &mut set);
    planes
}
