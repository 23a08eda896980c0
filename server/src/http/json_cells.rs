//! Cells as JSON, for programs that would rather not read a pattern file.

use std::collections::BTreeMap;

use lifepool_engine::Scene;
use lifepool_protocol::{Area, ErrorCode, Refusal};
use serde::Serialize;
use utoipa::ToSchema;

/// About 3 MB of text.
const MAX_CELLS: usize = 250_000;

/// The `[x, y]` of the cells of each species but empty space, by name, row by row.
#[derive(Serialize, ToSchema)]
#[schema(value_type = BTreeMap<String, Vec<Vec<i32>>>)]
pub(super) struct CellsBySpecies(BTreeMap<String, Vec<[i32; 2]>>);

/// The cells of one generation.
#[derive(Serialize, ToSchema)]
pub(super) struct JsonCells {
    pub(super) generation: u64,
    pub(super) cells: CellsBySpecies,
}

impl CellsBySpecies {
    /// Cells keep their places in the world, also those of a part of it.
    pub(super) fn of(scene: &Scene, part: Option<Area>) -> Result<Self, Refusal> {
        let species = &scene.laws.rules.palette().species;
        let (mut lists, mut count) = (vec![Vec::new(); species.len()], 0);
        scene.grid.for_each_cell(part.unwrap_or(scene.grid.area()), |cell, species| {
            count += 1;
            if let Some(list) = lists.get_mut(usize::from(species)).filter(|_| count <= MAX_CELLS) {
                list.push(cell);
            }
        });
        if count > MAX_CELLS {
            return Err(ErrorCode::OutOfRange.because(format!(
                "That is {count} cells, and JSON gives {MAX_CELLS} at most. Ask for a part with x, y, width and height."
            )));
        }
        lists.iter_mut().for_each(|list| list.sort_unstable_by_key(|[x, y]| (*y, *x)));
        Ok(Self(species.iter().map(|it| it.name.clone()).zip(lists).skip(1).collect()))
    }
}
