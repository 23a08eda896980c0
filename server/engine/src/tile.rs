//! 64 by 64 cells as bit planes.

use std::sync::Arc;

use lifepool_protocol::codec::{Plane, TILE_SIDE};

use crate::species::{MAX_SPECIES, MAX_STATES, SpeciesSet};

pub(crate) const SIDE: usize = TILE_SIDE as usize;
pub(crate) const BLANK: Plane = [0; SIDE];

/// The planes that hold 16 species. A tile with more is called wide.
pub(crate) const NARROW: usize = 4;
pub(crate) type NarrowPlanes = [Plane; NARROW];

/// The planes of a tile that is full of one species, which such tiles borrow.
static UNIFORM: [NarrowPlanes; MAX_SPECIES] = {
    let mut tiles = [[BLANK; 4]; MAX_SPECIES];
    let mut index = 0;
    while index < MAX_SPECIES * 4 {
        let (species, bit) = (index / 4, index % 4);
        tiles[species][bit] = [spread(species as u64 >> bit); SIDE];
        index += 1;
    }
    tiles
};

/// A word that is all copies of the lowest bit of `bits`.
#[inline(always)]
pub(crate) const fn spread(bits: u64) -> u64 {
    (bits & 1).wrapping_neg()
}

/// The part of a tile that lies inside the world. The cells beyond it are always 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Extent {
    pub(crate) const FULL: Self = Self { width: SIDE, height: SIDE };

    #[inline(always)]
    pub(crate) fn columns(self) -> u64 {
        u64::MAX >> (SIDE - self.width)
    }

    #[inline(always)]
    pub(crate) fn mask(self) -> Plane {
        std::array::from_fn(|row| if row < self.height { self.columns() } else { 0 })
    }
}

/// A square of cells, which copies of a grid share until one of them changes it.
#[derive(Clone, Debug, Eq)]
pub struct Tile {
    /// Exactly the species that occur inside the world, or in a wide tile all of the set.
    species: SpeciesSet,
    /// As many as the highest species needs. A uniform tile stores none.
    planes: Option<Arc<[Plane]>>,
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.shares(other) || self.is(other.species, other.planes())
    }
}

impl Tile {
    pub(crate) const VOID: &Self = &Self { species: SpeciesSet::VOID, planes: None };

    /// The tile with these cells, cut to `extent`.
    pub(crate) fn new(mut planes: impl AsMut<[Plane]>, extent: Extent) -> Self {
        let (species, depth) = cut_to(extent, planes.as_mut());
        let mut tile = Self::VOID.clone();
        tile.overwrite(species, &planes.as_mut()[..depth], extent);
        tile
    }

    /// `planes` are cut already, and as many as `species` need. They go where the old ones were,
    /// unless those are shared.
    #[inline(always)]
    pub(crate) fn overwrite(&mut self, species: SpeciesSet, planes: &[Plane], extent: Extent) {
        self.species = species;
        if species == SpeciesSet::VOID || (species.len() == 1 && extent == Extent::FULL) {
            return self.planes = None;
        }
        match self.planes.as_mut().and_then(Arc::get_mut) {
            Some(own) if own.len() == planes.len() => own.copy_from_slice(planes),
            _ => self.planes = Some(planes.into()),
        }
    }

    #[inline(always)]
    pub(crate) fn is(&self, species: SpeciesSet, planes: &[Plane]) -> bool {
        self.species == species && self.planes() == planes
    }

    /// Whether it is equal to `other` for sure, which takes no look at the cells.
    #[inline]
    pub(crate) fn shares(&self, other: &Self) -> bool {
        self.species == other.species && std::ptr::eq(self.planes(), other.planes())
    }

    /// Its cells: a plane for each bit of the species' numbers, without the unused high ones.
    #[inline]
    pub fn planes(&self) -> &[Plane] {
        let uniform = || &UNIFORM[usize::from(self.species.highest())][..self.species.depth()];
        self.planes.as_deref().unwrap_or_else(uniform)
    }

    #[inline]
    pub(crate) fn species(&self) -> SpeciesSet {
        self.species
    }

    #[inline(always)]
    pub(crate) fn is_void(&self) -> bool {
        self.species == SpeciesSet::VOID
    }

    #[inline]
    fn is_wide(&self) -> bool {
        self.planes().len() > NARROW
    }

    /// False only if no cell has that species.
    pub(crate) fn may_hold(&self, species: u8) -> bool {
        u32::from(species) >> self.planes().len() == 0
            && (self.is_wide() || self.species.contains(species))
    }

    pub(crate) fn highest_species(&self) -> u8 {
        if !self.is_wide() {
            return self.species.highest();
        }
        let mut leading = [u64::MAX; SIDE];
        self.planes().iter().rev().fold(0, |highest, plane| {
            let set = std::array::from_fn(|y| leading[y] & plane[y]);
            if set != BLANK {
                leading = set;
            }
            highest << 1 | u8::from(set != BLANK)
        })
    }

    /// Calls `found` with each species but empty space that it holds, and the cells of that.
    pub(crate) fn for_each_species(&self, mut found: impl FnMut(u8, &Plane)) {
        fn split(planes: &[Plane], high: u8, among: &Plane, found: &mut dyn FnMut(u8, &Plane)) {
            let Some((top, lower)) = planes.split_last() else { return found(high, among) };
            for bit in [0, 1] {
                let cells = cells_of(bit, std::slice::from_ref(top), *among);
                if cells != BLANK {
                    split(lower, high << 1 | bit, &cells, found);
                }
            }
        }
        if !self.planes().is_empty() {
            split(self.planes(), 0, &occupied(self.planes()), &mut found);
        }
    }

    /// The cells of a tile that is not wide.
    #[inline(always)]
    pub(crate) fn narrow_planes(&self) -> NarrowPlanes {
        std::array::from_fn(|bit| *plane_at(self.planes(), bit))
    }

    /// Itself with the cells in `mask` taken from `other`, unless that changes nothing.
    pub(crate) fn overlaid(&self, other: &Self, mask: &Plane, extent: Extent) -> Option<Self> {
        let (old, new) = (self.planes(), other.planes());
        let differing = differences(old, new);
        let plane = |bit: usize| -> Plane {
            let (old, new) = (plane_at(old, bit), plane_at(new, bit));
            std::array::from_fn(|y| old[y] & !mask[y] | new[y] & mask[y])
        };
        match std::array::from_fn(|y| differing[y] & mask[y]) {
            BLANK => None,
            changed if changed == differing => Some(other.clone()),
            _ => Some(Self::new(Vec::from_iter((0..old.len().max(new.len())).map(plane)), extent)),
        }
    }

    /// Adds its cells to those of each species but empty space.
    pub(crate) fn count_into(&self, population: &mut [u64; MAX_STATES]) {
        let mut add =
            |species: u8, cells: u32| population[usize::from(species)] += u64::from(cells);
        if self.is_wide() {
            return self.for_each_species(|species, cells| {
                add(species, count(1, std::slice::from_ref(cells)))
            });
        }
        for species in self.species.iter().filter(|species| *species != 0) {
            add(species, count(species, self.planes()));
        }
    }

    /// How many of its cells are not empty.
    pub(crate) fn occupied(&self) -> u32 {
        match self.planes() {
            [] => 0,
            planes => (SIDE * SIDE) as u32 - count(0, planes),
        }
    }
}

/// Empties the cells beyond `extent`. Gives the set of species for a tile of these cells, and how
/// many of the planes it needs.
#[inline(always)]
pub(crate) fn cut_to(extent: Extent, planes: &mut [Plane]) -> (SpeciesSet, usize) {
    let (inside, mut depth) = (extent.mask(), 0);
    for (bit, plane) in planes.iter_mut().enumerate() {
        for y in 0..SIDE {
            plane[y] &= inside[y];
        }
        if any(plane) {
            depth = bit + 1;
        }
    }
    if depth > NARROW {
        return (SpeciesSet::ALL, depth);
    }
    let mut species = SpeciesSet::default();
    for one in 0..1 << depth {
        if any(&cells_of(one, &planes[..depth], inside)) {
            species.insert(one);
        }
    }
    (species, depth)
}

/// Whether any bit is set. It has no early exit, so that it becomes vector code.
#[inline(always)]
pub(crate) fn any(words: &[u64]) -> bool {
    let mut all = 0;
    for word in words {
        all |= word;
    }
    all != 0
}

#[inline(always)]
pub(crate) fn plane_at(planes: &[Plane], bit: usize) -> &Plane {
    planes.get(bit).unwrap_or(&BLANK)
}

/// The cells that are not empty.
#[inline(always)]
pub(crate) fn occupied(planes: &[Plane]) -> Plane {
    differences(planes, &[])
}

/// The cells that have different species.
#[inline(always)]
pub(crate) fn differences(these: &[Plane], those: &[Plane]) -> Plane {
    let mut cells = BLANK;
    for bit in 0..these.len().max(those.len()) {
        let (this, that) = (plane_at(these, bit), plane_at(those, bit));
        for y in 0..SIDE {
            cells[y] |= this[y] ^ that[y];
        }
    }
    cells
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
fn count(species: u8, planes: &[Plane]) -> u32 {
    let mut count = 0;
    for row in cells_of(species, planes, [u64::MAX; SIDE]) {
        count += row.count_ones();
    }
    count
}

/// Those of the cells in `among` that hold `species`, which `planes` must be deep enough for.
#[inline(always)]
pub(crate) fn cells_of<const N: usize>(
    species: u8,
    planes: &[[u64; N]],
    mut among: [u64; N],
) -> [u64; N] {
    for (bit, plane) in planes.iter().enumerate() {
        let flip = !spread(u64::from(species >> bit));
        for row in 0..N {
            among[row] &= plane[row] ^ flip;
        }
    }
    among
}
