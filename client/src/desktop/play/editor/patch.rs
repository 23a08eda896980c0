//! A rectangle of cells, taken out of the world.

use lifepool_protocol::{Area, Ghost, Palette, Replica, Size, codec, common::area};

use crate::desktop::render::{Cell, MOST_DOTS, Orientation, cells_of, read_cells};

#[derive(Clone)]
pub(super) struct Patch {
    /// Where in the world it lies.
    pub(super) area: Area,
    /// Row by row.
    cells: Vec<u8>,
    /// The one that it was read in.
    generation: u64,
}

impl Patch {
    pub(super) fn empty(area: Area) -> Self {
        Self { area, cells: vec![0; area.width as usize * area.height as usize], generation: 0 }
    }

    /// The area is inside the world.
    pub(super) fn read(replica: &Replica, area: Area) -> Self {
        Self { area, cells: read_cells(replica, area), generation: replica.generation() }
    }

    fn size(&self) -> Size {
        Size { width: self.area.width, height: self.area.height }
    }

    /// A cell beyond it is left out.
    fn set(&mut self, [x, y]: Cell, species: u8) {
        let [x, y] = [x.wrapping_sub(self.area.x), y.wrapping_sub(self.area.y)].map(|it| it as u32);
        if x < self.area.width && y < self.area.height {
            self.cells[(y * self.area.width + x) as usize] = species;
        }
    }

    /// Those that are not empty, counted from its own corner.
    fn filled(&self) -> impl Iterator<Item = (Cell, u8)> {
        cells_of(area::whole(self.size())).zip(self.cells.iter().copied()).filter(|it| it.1 != 0)
    }

    /// The part that is not empty, counted from its own corner.
    pub(super) fn bounds(&self) -> Option<Area> {
        let corners = self.filled().map(|(cell, _)| (cell, cell));
        let (first, last) = corners.reduce(|(first, last), ([x, y], _)| {
            ([first[0].min(x), first[1].min(y)], [last[0].max(x), last[1].max(y)])
        })?;
        Some(area::between(first, last))
    }

    pub(super) fn erase(&mut self, erased: Area) {
        area::overlap(self.area, erased)
            .into_iter()
            .flat_map(cells_of)
            .for_each(|it| self.set(it, 0));
    }

    pub(super) fn paste(&mut self, other: &Self) {
        let Area { x: left, y: top, .. } = other.area;
        other.filled().for_each(|([x, y], species)| self.set([left + x, top + y], species));
    }

    /// The ghost has a dot for each cell.
    pub(super) fn lay_over(&mut self, ghost: &Ghost) {
        let drawn = cells_of(ghost.area).zip(ghost.dots());
        drawn
            .filter_map(|(cell, dot)| Some((cell, dot?)))
            .for_each(|(cell, it)| self.set(cell, it));
    }

    /// Its cells, turned so that they fill `area`.
    pub(super) fn turned(&self, orientation: Orientation, area: Area) -> Self {
        let mut turned = Self { generation: self.generation, ..Self::empty(area) };
        for (cell, species) in self.filled() {
            let [x, y] = orientation.turn(cell, self.size());
            turned.set([area.x + x, area.y + y], species);
        }
        turned
    }

    pub(super) fn ghost(&self) -> Ghost {
        let Size { width, height } = self.size();
        let scale = width.max(height).div_ceil(MOST_DOTS as u32);
        let across = width.div_ceil(scale);
        // Each dot is a run of one.
        let mut runs = vec![(1, 0); (across * height.div_ceil(scale)) as usize];
        for ([x, y], species) in self.filled() {
            runs[(y as u32 / scale * across + x as u32 / scale) as usize] =
                (1, 1 + u16::from(species));
        }
        Ghost::of_runs(self.area, scale, &runs)
    }

    pub(super) fn to_rle(&self, palette: &Palette) -> String {
        let cells = self.filled().map(|(cell, species)| (cell.map(|it| it as u32), species));
        codec::rle_phase(palette, self.generation).to_owned()
            + &codec::write_excerpt(self.size(), cells, palette)
    }
}
