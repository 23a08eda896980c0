//! How a grid looks from afar to those who ask for density, and in thumbnails.

use lifepool_engine::{Edges, Grid, Physics, Pyramid, Ruleset, Size, World};

const SIZE: Size = Size { width: 1024, height: 512 };

fn seen_at(grid: &Grid, level: u8) -> Grid {
    let mut pyramid = Pyramid::keeping_density();
    pyramid.show(grid);
    pyramid.level(level).clone()
}

fn percent_of(species: usize, grid: &Grid) -> u64 {
    grid.population()[species] * 100 / u64::from(grid.size().width * grid.size().height)
}

fn soup(percent: u32) -> Grid {
    let is_set =
        |x, y| fastrand::Rng::with_seed(u64::from(y * SIZE.width + x)).u32(..100) < percent;
    Grid::from_fn(SIZE, |x, y| u8::from(is_set(x, y)))
}

/// The species of each pixel.
fn thumbnail_of(grid: Grid) -> Vec<u8> {
    let laws = Physics::new(Ruleset::parse("B3/S23").unwrap(), Edges::Dead, 0);
    let file = World::new(laws, grid).unwrap().scene().thumbnail();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn sparse_dense_and_full_regions_differ_at_every_level_and_in_thumbnails() {
    for (percent, expected) in [(10, 9..=15), (30, 25..=35), (100, 100..=100)] {
        let grid = soup(percent);
        for level in 1..=5 {
            let seen = percent_of(1, &seen_at(&grid, level));
            assert!(expected.contains(&seen), "{percent}% is {seen}% at level {level}");
        }
        let pixels = thumbnail_of(grid);
        let seen = pixels.iter().filter(|it| **it == 1).count() * 100 / pixels.len();
        assert!(expected.contains(&(seen as u64)), "{percent}% is {seen}% in a thumbnail");
    }
}

#[test]
fn stripes_of_two_species_show_both() {
    let stripes: [fn(u32, u32) -> u32; 3] = [|x, _| x, |_, y| y, |x, y| x + y];
    for stripe in stripes {
        let seen = seen_at(&Grid::from_fn(SIZE, |x, y| [5, 10][stripe(x, y) as usize % 2]), 2);
        assert!([5, 10].iter().all(|species| (45..=55).contains(&percent_of(*species, &seen))));
    }
}

#[test]
fn a_lone_cell_is_kept_in_its_place_wherever_it_is() {
    let (size, mut random) = (Size { width: 201, height: 75 }, fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let (at, species) =
            ((random.u32(..size.width), random.u32(..size.height)), random.u8(1..16));
        let level = random.u8(1..=8);
        let seen = seen_at(&Grid::from_fn(size, |x, y| species * u8::from((x, y) == at)), level);
        assert_eq!((seen.occupied(), seen.get(at.0 >> level, at.1 >> level)), (1, species));
    }
    let lone = Grid::from_fn(SIZE, |x, y| u8::from((x, y) == (701, 333)));
    assert_eq!(thumbnail_of(lone).iter().filter(|it| **it == 1).count(), 1);
}
