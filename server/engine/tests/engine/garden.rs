//! What the `garden` ruleset promises a player.

use lifepool_engine::{Edges, Grid, Physics, Ruleset, Size, World};

const SIZE: Size = Size { width: 48, height: 64 };
const FLOOR: u32 = SIZE.height - 1;

struct Garden(World);

impl Garden {
    /// Each part is a species, and its left, top, right and bottom.
    fn of(parts: &[(&str, [u32; 4])]) -> Self {
        let rules = Ruleset::parse("garden").unwrap();
        let grid = Grid::from_fn(SIZE, |x, y| {
            let covers = |[left, top, right, bottom]: [u32; 4]| {
                (left..=right).contains(&x) && (top..=bottom).contains(&y)
            };
            parts.iter().rfind(|part| covers(part.1)).map_or(0, |part| number(&rules, part.0))
        });
        Self(World::new(Physics::new(rules, Edges::Dead, 1), grid).unwrap())
    }

    fn wait(&mut self, seconds: u32) {
        let speed = self.0.laws().rules.book().speed.unwrap();
        (0..seconds * speed).for_each(|_| _ = self.0.step());
    }

    /// The height above the floor of each cell of a species.
    fn heights(&self, species: &str) -> Vec<u32> {
        let species = number(&self.0.laws().rules, species);
        let cells = (0..SIZE.height).flat_map(|y| (0..SIZE.width).map(move |x| (x, y)));
        cells.filter(|(x, y)| self.0.grid().get(*x, *y) == species).map(|it| FLOOR - it.1).collect()
    }

    fn count(&self, species: &str) -> usize {
        self.heights(species).len()
    }

    fn highest(&self, species: &str) -> u32 {
        self.heights(species).into_iter().max().unwrap()
    }
}

fn number(rules: &Ruleset, name: &str) -> u8 {
    rules.palette().species.iter().position(|it| it.name == name).unwrap() as u8
}

#[test]
fn sand_piles_up_with_no_grain_lost_and_water_lies_level() {
    let blob = [19, 5, 28, 14];
    let (mut sand, mut water) = (Garden::of(&[("sand", blob)]), Garden::of(&[("water", blob)]));
    sand.wait(4);
    water.wait(4);
    assert_eq!(sand.count("sand"), 100);
    assert!((6..12).contains(&sand.highest("sand")), "{}", sand.highest("sand"));
    assert!(water.count("water") > 90 && water.highest("water") <= 2);
}

#[test]
fn rain_falls_and_plants_grow_up_from_wet_soil_only() {
    let soil = ("soil", [0, FLOOR - 2, 47, FLOOR]);
    let (mut dry, mut wet) = (Garden::of(&[soil]), Garden::of(&[soil, ("cloud", [4, 2, 43, 6])]));
    dry.wait(20);
    wet.wait(20);
    assert_eq!(dry.0.grid().occupied(), 3 * 48);
    assert!(wet.count("rain") > 20 && wet.count("flower") > 2 && wet.highest("stem") > 8);
}

#[test]
fn fire_climbs_a_tower_and_goes_out() {
    let mut tower = Garden::of(&[("wood", [22, 20, 26, FLOOR]), ("fire", [20, 60, 21, FLOOR])]);
    tower.wait(20);
    assert!(tower.count("wood") < 20, "{}", tower.count("wood"));
    assert_eq!(tower.count("fire"), 0);
}

#[test]
fn nothing_grows_into_a_solid_block_even_under_a_sky_full_of_rain() {
    let rules = Ruleset::parse("garden").unwrap();
    for species in &rules.palette().species {
        let parts = [("soil", [0, 60, 23, FLOOR]), ("cloud", [0, 0, 47, 3])];
        let mut garden = Garden::of(&[parts[0], parts[1], (&species.name, [14, 30, 33, 49])]);
        garden.wait(if species.name == "water" { 600 } else { 30 });
        let taken = garden.0.grid().occupied();
        assert!(taken < u64::from(SIZE.width * SIZE.height) / 2, "{}: {taken}", species.name);
    }
}
