//! A test for each rule of the game's description, under its letter and number.

use lifepool_engine::Size;

use crate::pictures::{assert_shows, classic, grid_of, world_of};

/// Each picture is the generation after the one before it.
#[track_caller]
fn film(pictures: &[&str]) {
    let mut world = world_of(pictures[0]);
    for picture in &pictures[1..] {
        world.step();
        assert_shows(world.grid(), picture);
    }
}

#[test]
fn a_void_does_nothing() {
    film(&["...", "..."]);
}

#[test]
fn b_standard_cells_play_conways_life() {
    film(&["... ooo ...", ".o. .o. .o.", "... ooo ..."]);
    film(&[".o. ..o ooo ...", "... o.o .oo .o.", "... ..o o.o .oo"]);
}

#[test]
fn c1_a_standard_cell_cures_a_parasite() {
    film(&["oP", "Po", "oP"]);
}

#[test]
fn c2_a_parasite_infects_standard_and_builder_cells() {
    film(&["PB", "PP"]);
    film(&["o.. .P. ..B", "P.. .o. ..P"]);
}

#[test]
fn c3_a_parasite_with_no_other_cell_nearby_dies() {
    film(&["P..P#", "...P#"]);
}

#[test]
fn d_a_builder_dies_of_overpopulation_only_with_five_neighbours() {
    film(&["B#B #B# B#B", ".#. #B# .#."]);
    film(&["o#o #o# o#o", ".#. #.# .#."]);
    film(&["BBB #B# B#B", "BBB #.# .#."]);
}

#[test]
fn e_bricks_neither_die_nor_reproduce() {
    film(&["#..###", "#..###", "#..###"]);
}

#[test]
fn f1_beside_water_two_standard_neighbours_give_birth() {
    film(&["o#o #.# #~# ###", ".#. #o# #~# ###"]);
    film(&["o#o #.# ### ###", ".#. #.# ### ###"]);
}

#[test]
fn f2_water_grows_into_living_cells() {
    film(&["o~B# ####", "~~~# ####"]);
}

#[test]
fn f3_water_does_not_die_of_overpopulation() {
    film(&["~~~# ~~~# ~~~# ####", "~~~# ~~~# ~~~# ####"]);
}

#[test]
fn f4_water_spreads_in_all_eight_directions() {
    film(&["..... ..... ..~..", "..... .~~~. .~~~. .~~~.", "~~~~~ ~~~~~ ~~~~~ ~~~~~ ~~~~~"]);
}

#[test]
fn f5_a_parasite_in_water_neither_starves_nor_drowns() {
    film(&["P~# ###", "P~# ###", "P~# ###"]);
}

#[test]
fn f6_sand_spreads_through_the_water_that_it_touches() {
    film(&[":~~# ####", "::~# ####", ":::# ####"]);
}

#[test]
fn g1_sand_with_no_neighbours_dies_three_times_in_ten() {
    let grains = 128.0 * 128.0;
    let apart = |x, y| if x % 2 == 0 && y % 2 == 0 { 6 } else { 0 };
    let mut world = classic(grid_of(Size { width: 256, height: 256 }, apart));
    for survival in [0.7, 0.49, 0.343] {
        world.step();
        let deviation = f64::sqrt(grains * survival * (1.0 - survival));
        let left = world.grid().population()[6] as f64;
        assert!((left - grains * survival).abs() < 4.0 * deviation, "{left} grains are left");
    }
    film(&[":#.::"; 30]);
}

#[test]
fn g2_sand_replaces_all_neighbouring_water() {
    film(&["~~~# ~:~# ~~~# ####", ":::# :::# :::# ####"]);
}
