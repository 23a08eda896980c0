//! Worlds as text: rows separated by spaces, a character per cell.

use lifepool_engine::{Edges, Edit, Grid, Pattern, Physics, Refusal, Ruleset, Size, Sketch, World};
use lifepool_protocol::{Figure, Paint};

/// Void, standard, parasite, builder, brick, water, sand.
const LEGEND: &str = ".oPB#~:";

pub(crate) const SMALLEST: Size = Size { width: 8, height: 8 };

pub(crate) fn grid_of(size: Size, species: impl Fn(u32, u32) -> u8) -> Grid {
    let cell = |x, y| char::from(b".ABCDEFGHIJKLMNO"[usize::from(species(x, y))]);
    let row = |y| (0..size.width).map(|x| cell(x, y)).collect::<String>() + "$";
    let body: String = (0..size.height).map(row).collect();
    let rle = format!("x = {}, y = {}, rule = classic\n{body}!", size.width, size.height);
    Pattern::read(rle.as_bytes(), None, size.width.max(size.height))
        .unwrap()
        .centred_in(size)
        .unwrap()
}

pub(crate) fn classic(grid: Grid) -> World {
    World::new(Physics::new(Ruleset::parse("classic").unwrap(), Edges::Dead, 0), grid).unwrap()
}

/// The smallest classic world, with `picture` in its top left corner.
pub(crate) fn world_of(picture: &str) -> World {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    classic(grid_of(SMALLEST, |x, y| {
        let symbol = rows.get(y as usize).and_then(|row| row.chars().nth(x as usize));
        LEGEND.find(symbol.unwrap_or('.')).unwrap() as u8
    }))
}

pub(crate) fn picture_of(grid: &Grid) -> String {
    let cell = |x, y| char::from(LEGEND.as_bytes()[usize::from(grid.get(x, y))]);
    let row = |y| (0..grid.size().width).map(|x| cell(x, y)).collect::<String>();
    (0..grid.size().height).map(row).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub(crate) fn assert_shows(grid: &Grid, picture: &str) {
    assert_eq!(picture_of(grid), picture_of(world_of(picture).grid()));
}

pub(crate) fn sketch<'a>(world: &'a World, figures: &[Figure]) -> Result<Sketch<'a>, Refusal> {
    Sketch::of(figures, world.scene(), |text| {
        Pattern::read(text.as_bytes(), Some(&world.laws().rules), 1024)
    })
}

pub(crate) fn stroke(
    world: &World,
    species: u8,
    size: u32,
    points: &[[i32; 2]],
) -> Result<Edit, Refusal> {
    let paint = Paint::builder().species(species).size(size).points(points).build();
    Ok(sketch(world, &[Figure::Paint(paint)])?.to_edit())
}
