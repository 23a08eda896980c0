//! 64 by 64 cells as bit planes.

use std::sync::Arc;

use lifepool_protocol::codec::{Plane, TILE_SIDE};

use crate::species::{MAX_SPECIES, SpeciesSet};

pub(crate) const SIDE: usize = TILE_SIDE as usize;
pub(crate) const BLANK: Plane = [0; SIDE];

/// Room for any tile's cells.
pub(crate) type Planes = [Plane; 4];

/// The planes of a tile that is full of one species, which such tiles borrow.
static UNIFORM: [Planes; MAX_SPECIES] = {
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
    /// Exactly the species that occur inside the world.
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
    pub(crate) fn new(mut planes: Planes, extent: Extent) -> Self {
        let inside = extent.mask();
        for plane in &mut planes {
            (0..SIDE).for_each(|row| plane[row] &= inside[row]);
        }
        let depth = planes.iter().rposition(|plane| *plane != BLANK).map_or(0, |bit| bit + 1);
        let occurs = |species: &u8| cells_of(*species, &planes[..depth], inside) != BLANK;
        let mut tile = Self::VOID.clone();
        tile.overwrite((0..1 << depth).filter(occurs).collect(), &planes[..depth], extent);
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
    pub(crate) fn unpacked(&self) -> Planes {
        let mut planes = [BLANK; 4];
        planes[..self.species.depth()].copy_from_slice(self.planes());
        planes
    }

    /// Itself with the cells in `mask` taken from `other`, unless that changes nothing.
    pub(crate) fn overlaid(&self, other: &Self, mask: &Plane, extent: Extent) -> Option<Self> {
        let (old, new) = (self.unpacked(), other.unpacked());
        let plane =
            |bit: usize| std::array::from_fn(|y| old[bit][y] & !mask[y] | new[bit][y] & mask[y]);
        match std::array::from_fn(plane) {
            planes if planes == old => None,
            planes if planes == new => Some(other.clone()),
            planes => Some(Self::new(planes, extent)),
        }
    }

    /// Adds its cells to those of each species but empty space.
    pub(crate) fn count_into(&self, population: &mut [u64; MAX_SPECIES]) {
        for species in self.species.iter().filter(|species| *species != 0) {
            population[usize::from(species)] += u64::from(count(species, self.planes()));
        }
    }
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
